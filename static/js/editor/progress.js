// @ts-check
// Which sentences a person has read, as far as their work shows. Names prove nothing by being tagged,
// since the cast and "Tag others" tag them far ahead.

/**
 * @import { Layer } from "./layer.js"
 * @import { Text } from "./text.js"
 * @import { Spans } from "./types.js"
 */

// Someone who has worked on two sentences has read as many as this between them.
const LONGEST_GAP = 8;

/**
 * @param {number[]} worked
 * @returns {Set<number>} Those sentences, and the short gaps between them and before the first.
 */
function withGaps(worked) {
  const read = new Set();
  let previous = -1;
  for (const sentence of worked.toSorted((a, b) => a - b)) {
    if (sentence - previous - 1 <= LONGEST_GAP) while (++previous < sentence) read.add(previous);
    read.add((previous = sentence));
  }
  return read;
}

/**
 * A sentence is worked on if it has a tagged pronoun, or if an edit in this browser tagged words in it alone.
 * @param {{text: Text, layer: Layer}} parts
 * @param {string} identity
 * @returns {() => Set<number>} Gives the indexes of the sentences that have been read.
 */
export function trackProgress({ text, layer }, identity) {
  const key = `paatra:worked:1:${identity}`;
  /** @type {Set<number>} */
  const edited = new Set(JSON.parse(localStorage.getItem(key) ?? "[]"));
  const known = new Set(layer.mentions.keys());
  /** @param {{spans: Spans}} mention */
  const sentenceOf = ({ spans }) => text.sentencesOf(spans)[0];

  layer.addEventListener("change", (event) => {
    /** @type {string[]} */
    const added = [.../** @type {CustomEvent} */ (event).detail.mentions].filter((id) => !known.has(id) && layer.mentions.has(id));
    for (const id of added) known.add(id);
    const sentences = new Set(added.map((id) => sentenceOf(layer.mentions.get(id))));
    if (sentences.size === 1) edited.add([...sentences][0]);
  });
  document.addEventListener("visibilitychange", () => localStorage.setItem(key, JSON.stringify([...edited])));

  return () => withGaps([...edited, ...[...layer.mentions.values()].filter(({ kind }) => kind === "pronoun").map(sentenceOf)]);
}
