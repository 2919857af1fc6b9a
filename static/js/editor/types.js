// @ts-check
// The shapes of what the API sends and takes. This module holds only types.

/**
 * @typedef {[number, number][]} Spans
 * @typedef {{id: string, spans: Spans, entity: string, kind: string | null, base?: string, attributes?: Record<string, string>, note?: string, unsure?: boolean}} Mention
 * @typedef {{id: string, type: string | null, canonical: string, members: string[], name?: string | null, character?: string | null, attributes?: Record<string, string>}} Entity
 * @typedef {{id: string, spans: Spans, speaker: string | null, addressee: string | null}} Speech
 * @typedef {Record<string, any>} Attachment A record on mentions or on words, whose value is its identity.
 * @typedef {{mention: string, other: string | null}} Rejection
 * @typedef {{mentions: Mention[], entities: Entity[], [kind: string]: Attachment[]}} Annotation
 * @typedef {{before: Annotation, after: Annotation}} Delta
 * @typedef {{op: string, target?: string}} Command
 * @typedef {{key: string, command: Command}} Operation
 */

export {};
