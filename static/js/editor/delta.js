// @ts-check
// Compares records and deltas by their values, whatever kinds and fields they have.

/** @import { Annotation, Attachment, Delta } from "./types.js" */

/**
 * Lists the attachments of an annotation, or of a layer's state, by their kind.
 * @param {Annotation} annotation
 * @returns {[string, Attachment[]][]}
 */
export const attachmentsOf = (annotation) =>
  Object.entries(annotation).filter(([kind, records]) => Array.isArray(records) && kind !== "mentions" && kind !== "entities");

/** @param {Delta} delta */
export const isEmpty = ({ before, after }) => [before, after].every((side) => Object.values(side).every((records) => !records.length));

/** @param {unknown} value */
const isSet = (value) => Boolean(value && typeof value === "object" ? Object.keys(value).length : value);

/**
 * Gives the same string for equal records. Empty fields are left out, so a prediction need not set them.
 * @param {object} record
 */
export const keyOf = (record) =>
  JSON.stringify(record, (_name, value) =>
    value && typeof value === "object" && !Array.isArray(value) ? Object.fromEntries(Object.entries(value).filter(([, field]) => isSet(field)).sort()) : value,
  );

/**
 * Gives each record as a string. A mention's kind and base form are left out, because only the server can guess them.
 * So are the canonical mentions, if the change adds a mention, whose kind may make it one.
 * @param {Annotation} annotation
 * @param {boolean} adds
 */
function describe(annotation, adds) {
  const mentions = annotation.mentions.map((mention) => ({ ...mention, kind: null, base: null }));
  const entities = annotation.entities.map((entity) => (adds ? { ...entity, canonical: null } : entity));
  const kinds = Object.entries({ ...annotation, mentions, entities });
  return new Set(kinds.flatMap(([kind, records]) => records.map((record) => `${kind} ${keyOf(record)}`)));
}

/**
 * A number that is the same for the same change to the same revision of the text (32-bit FNV-1a).
 * It is stored with each waiting edit, where the change itself could fill the browser's storage.
 * @param {Delta | null} delta
 * @param {number} revision
 */
export function fingerprint(delta, revision) {
  const known = new Set(delta?.before.mentions.map(({ id }) => id));
  const adds = Boolean(delta?.after.mentions.some(({ id }) => !known.has(id)));
  const [before, after] = delta ? [describe(delta.before, adds), describe(delta.after, adds)] : [new Set(), new Set()];
  /** @type {(one: Set<string>, other: Set<string>) => string[]} */
  const onlyIn = (one, other) => [...one].filter((record) => !other.has(record)).sort();
  const written = JSON.stringify([revision, onlyIn(before, after), onlyIn(after, before)]);
  let hash = 0x811c9dc5;
  for (let place = 0; place < written.length; place++) hash = Math.imul(hash ^ written.charCodeAt(place), 0x01000193);
  return hash;
}
