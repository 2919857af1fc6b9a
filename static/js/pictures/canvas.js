// @ts-check
// What every picture has: its frame, its colours, its labels and its legend.

/** @typedef {d3.Selection<SVGSVGElement, unknown, null, undefined>} Svg */
/** @typedef {{ label: string, type: string, colour: string, mentions: number, url: string }} Actor */

export const FAINT = "#66625a";
export const GREY = "#8d8a83";
export const FONT_SIZE = 14;

/**
 * Each stands out on both white and black.
 * @type {Record<string, string>}
 */
const COLOURS = {
  blue: "#4d74d6", green: "#35965c", orange: "#d9802b", violet: "#9565d1",
  teal: "#1f9aa0", pink: "#d160a0", yellow: "#b39a16", red: "#d5524a",
};

/** @param {Actor} actor */
export const colourOf = (actor) => COLOURS[actor.colour] ?? GREY;

/**
 * Screen readers and the keyboard get the table beside it.
 * @param {HTMLElement} box
 * @returns {Svg}
 */
export function frame(box) {
  d3.select(box).select("svg").remove();
  return d3.select(box).append("svg").attr("aria-hidden", "true").attr("font-size", FONT_SIZE).attr("fill", "currentColor");
}

/**
 * @param {Svg} svg
 * @param {number} width
 * @param {number} height
 */
export function resize(svg, width, height, origin = 0) {
  svg.attr("width", width).attr("height", height).attr("viewBox", [origin, origin, width, height].join(" "));
}

/**
 * Writes as many of the words as fit, never cuts a conjunct, and gives their width.
 * @param {SVGTextElement} text
 * @param {string} words
 * @param {number} widest
 */
export function write(text, words, widest) {
  const letters = Array.from(new Intl.Segmenter().segment(words.slice(0, 100)), (one) => one.segment);
  text.textContent = letters.join("");
  for (let width; (width = text.getComputedTextLength()) > widest && letters.length > 1;) {
    letters.length = Math.max(1, Math.min(letters.length - 1, Math.floor((letters.length * widest) / width)));
    text.textContent = `${letters.join("").trimEnd()}…`;
  }
  return text.getComputedTextLength();
}

/**
 * Names the colours under a picture, and gives the height of both.
 * @param {Svg} svg
 * @param {Actor[]} actors
 * @param {number} width
 * @param {number} top
 */
export function legend(svg, actors, width, top) {
  const types = d3.groups(actors.filter((actor) => actor.type), (actor) => actor.type);
  let [x, y] = [0, top + 18];
  for (const [type, [actor]] of types) {
    const entry = svg.append("g");
    entry.append("circle").attr("cx", 6).attr("r", 5).attr("fill", colourOf(actor));
    const text = entry.append("text").attr("class", "faint").attr("fill", FAINT).attr("x", 16).attr("y", 4).attr("font-size", 12);
    const taken = 32 + write(/** @type {SVGTextElement} */ (text.node()), type, 150);
    if (x + taken > width) [x, y] = [0, y + 20];
    entry.attr("transform", `translate(${x} ${y})`);
    x += taken;
  }
  return types.length ? y + 10 : top;
}
