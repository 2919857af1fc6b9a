// @ts-check
// Places the labels that stand over suggestions, and cuts them so that none reaches the next.

import { firstLetters } from "./text.js";

/**
 * @import { Text } from "./text.js"
 * @import { Spans } from "./types.js"
 * @typedef {{spans: Spans, label?: string | false, short?: string}} Note `short` stands in for a label that is not to be cut.
 * @typedef {{words: string, size: number}} Label Its size is in ems of the text.
 */

const SIZE = 0.55;
const OVERHANG = 1.4; // the padding of a block, at the end of a line
const GAP = 0.1;
const PIXELS = 100;

/** @type {Map<number, CanvasRenderingContext2D>} */
const pens = new Map();

/**
 * The width of some words in ems, in the font of the text.
 * @param {string} words
 * @param {number} weight
 */
function widthOf(words, weight) {
  let pen = pens.get(weight);
  if (!pen) {
    pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    pen.font = `${weight} ${PIXELS}px ${getComputedStyle(/** @type {Element} */ (document.getElementById("text"))).fontFamily}`;
    pens.set(weight, pen);
  }
  return pen.measureText(words).width / PIXELS;
}

/**
 * An entity's tag is never cut, and neither is a name's first letter. They shrink instead.
 * @param {string} label
 * @param {string | undefined} short
 * @param {number} room
 * @returns {Label}
 */
function fit(label, short, room) {
  const tag = label.match(/^[^\s\d]+\d+(?= )/)?.[0];
  const fits = (/** @type {string} */ words) => SIZE * widthOf(words, 500) <= room;
  if (fits(`${label}?`)) return { words: `${label}?`, size: SIZE };
  let words = short ?? tag ?? `${label}?`;
  for (let length = short ? 0 : Math.min(label.length - 1, 40); length > 0; length--) {
    const cut = firstLetters(label, length).trimEnd();
    if (!cut || cut.length <= (tag?.length ?? 0)) break;
    if (fits(`${cut}…`)) return { words: `${cut}…`, size: SIZE };
    words = tag ?? `${cut}…`;
  }
  return { words, size: Math.min(SIZE, room / widthOf(words, 500)) };
}

/**
 * Gives a sentence's labels by the offset at which each begins. Of two suggestions that begin
 * together, the longer has its label over the first of its words that the shorter leaves out.
 * @param {Text} text
 * @param {Note[]} notes
 * @param {number} sentenceEnd
 */
export function labelsOf(text, notes, sentenceEnd) {
  const placed = notes.flatMap(({ label, short, spans: [[start, end]] }) => {
    const inner = notes.map(({ spans }) => spans[0]).filter(([from, to]) => from === start && to < end);
    const after = inner.length && text.tokens[text.tokenAt(Math.max(...inner.map(([, to]) => to)) - 1) + 1];
    return label ? [{ label, short, end, at: after && after.start < end ? after.start : start }] : [];
  });
  return new Map(placed.map(({ label, short, end, at }) => {
    const next = Math.min(sentenceEnd, ...placed.map((other) => other.at).filter((other) => other > at));
    const under = (/** @type {number} */ to) => widthOf(text.slice(at, to).replace(/\s+/g, " "), 400);
    return [at, fit(label, short, Math.min(under(next) - GAP, under(end) + OVERHANG))];
  }));
}
