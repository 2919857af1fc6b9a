// @ts-check
// Ways to compare what an edit showed with what it did.

/** @import { Annotation, Delta } from "./types.js" */

/** @param {Delta} delta */
export const isEmpty = ({ before, after }) =>
  [before, after].every((side) => !(side.mentions.length || side.entities.length || side.rejections.length || side.dismissals.length));

/**
 * Each record as a string. A mention's kind is left out, because only the server can guess it.
 * @param {Annotation} annotation
 */
const describe = ({ mentions, entities, rejections, dismissals }) =>
  new Set([
    ...mentions.map(({ id, spans, entity }) => `mention ${id} ${spans} ${entity}`),
    ...entities.map(({ id, type, canonical, members }) => `entity ${id} ${type} ${canonical} ${members}`),
    ...rejections.map(({ mention, other }) => `rejection ${mention} ${other}`),
    ...dismissals.map(({ check, spans }) => `dismissal ${check} ${spans}`),
  ]);

/**
 * A number that is the same for the same change to the same revision of the text (32-bit FNV-1a).
 * It is stored with each waiting edit, where the change itself could fill the browser's storage.
 * @param {Delta | null} delta
 * @param {number} revision
 */
export function fingerprint(delta, revision) {
  const [before, after] = delta ? [describe(delta.before), describe(delta.after)] : [new Set(), new Set()];
  /** @type {(one: Set<string>, other: Set<string>) => string[]} */
  const onlyIn = (one, other) => [...one].filter((record) => !other.has(record)).sort();
  const written = JSON.stringify([revision, onlyIn(before, after), onlyIn(after, before)]);
  let hash = 0x811c9dc5;
  for (let place = 0; place < written.length; place++) hash = Math.imul(hash ^ written.charCodeAt(place), 0x01000193);
  return hash;
}
