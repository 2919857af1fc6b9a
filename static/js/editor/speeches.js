// @ts-check
// Finds a layer's direct speech by its place in the text.

import { overlap } from "./text.js";

/**
 * @import { Layer } from "./layer.js"
 * @import { Text } from "./text.js"
 * @import { Spans, Speech } from "./types.js"
 */

export const ROLES = /** @type {const} */ (["speaker", "addressee"]);

/** What a speech goes by in the text, and in a review. */
export const speechKey = (/** @type {Speech} */ { id }) => `speech:${id}`;

/** What a speech goes by while it is only suggested. */
export const suggestedKey = (/** @type {Spans} */ spans) => `speech@${spans}`;

/** @type {(outer: Spans, inner: Spans) => boolean} */
export const holds = (outer, [[start, end]]) => outer.some(([from, to]) => from <= start && start < to && end <= to);

const length = (/** @type {Speech} */ { spans }) => spans[spans.length - 1][1] - spans[0][0];

export class Speeches {
  /** @type {Map<number, Speech[]>} */
  #bySentence = new Map();
  /** @type {Speech[]} */
  #all = [];
  #asOf = -1;

  /** @param {{text: Text, layer: Layer}} parts */
  constructor({ text, layer }) {
    this.text = text;
    this.layer = layer;
  }

  #catchUp() {
    if (this.#asOf === this.layer.changes) return;
    this.#asOf = this.layer.changes;
    /** @type {Speech[]} */
    const all = [...this.layer.attached("speeches").values()];
    if (all.length === this.#all.length && all.every((one, place) => one === this.#all[place])) return;
    [this.#all, this.#bySentence] = [all, new Map()];
    for (const one of all.toSorted((a, b) => length(a) - length(b))) {
      const [first, last] = this.text.sentencesOf(one.spans);
      for (let sentence = first; sentence <= last; sentence++) this.#bySentence.set(sentence, [...(this.#bySentence.get(sentence) ?? []), one]);
    }
  }

  /**
   * Lists those that reach into a sentence, the shortest first.
   * @param {number} sentence
   */
  in(sentence) {
    this.#catchUp();
    return this.#bySentence.get(sentence) ?? [];
  }

  /** @param {Spans} spans */
  #near(spans) {
    return this.in(this.text.sentencesOf(spans)[0]);
  }

  /** @param {Spans} spans */
  at(spans) {
    return this.#near(spans).find((one) => String(one.spans) === String(spans));
  }

  /**
   * Gives the innermost that holds these words.
   * @param {Spans} spans
   */
  around(spans) {
    return this.#near(spans).find((one) => holds(one.spans, spans));
  }

  /** @param {Spans} spans */
  overlaps(spans) {
    return spans.some((span) => this.text.sentencesOf([span]).some((sentence) => this.in(sentence).some((one) => overlap(one.spans, [span]))));
  }

  /** @param {string} key */
  byKey(key) {
    this.#catchUp();
    return this.#all.find((one) => speechKey(one) === key);
  }
}
