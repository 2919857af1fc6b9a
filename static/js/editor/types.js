// @ts-check
// The shapes of what the API sends and takes. This module holds only types.

/**
 * @typedef {[number, number][]} Spans
 * @typedef {{id: string, spans: Spans, entity: string, kind: string | null}} Mention
 * @typedef {{id: string, type: string | null, canonical: string, members: string[]}} Entity
 * @typedef {{mention: string, other: string | null}} Rejection
 * @typedef {{check: string, spans: Spans}} Dismissal
 * @typedef {{mentions: Mention[], entities: Entity[], rejections: Rejection[], dismissals: Dismissal[]}} Annotation
 * @typedef {{before: Annotation, after: Annotation}} Delta
 * @typedef {{op: string, target?: string}} Command
 * @typedef {{key: string, command: Command}} Operation
 */

export {};
