// @ts-check
// Draws presence: a strip for each actor or document, shaded where there are mentions.

import { FAINT, GREY, colourOf, frame, legend, resize, write } from "./canvas.js";

/** @typedef {[part: number, mentions: number, where: string, url: string]} Cell */
/** @typedef {import("./canvas.js").Actor & { parts: number, cells: Cell[] }} Row */
/** @typedef {{ rows: Row[], ticks: [part: number, label: string][], ruled: boolean }} Strips */

const ROW = 26;
const TOTALS = 44;

/**
 * @param {HTMLElement} box
 * @param {Strips} strips
 */
export function drawStrips(box, { rows, ticks, ruled }) {
  const width = box.clientWidth;
  const top = ticks.length ? 24 : 0;
  const bottom = top + rows.length * ROW;
  const svg = frame(box);
  const lines = svg.selectAll().data(rows).join("g").attr("transform", (_row, at) => `translate(0 ${top + at * ROW})`);

  const names = lines.append("a").attr("href", (row) => row.url).attr("tabindex", -1);
  names.append("title").text((row) => row.label);
  const widths = names.append("text").attr("y", 18).nodes().map((text, at) => write(text, rows[at].label, Math.min(190, width / 4)));
  const left = Math.max(...widths) + 12;
  const x = d3.scaleLinear([0, 1], [left, width - TOTALS]);
  const strength = d3.scaleSqrt([1, Math.max(2, ...rows.flatMap((row) => row.cells.map((cell) => cell[1])))], [0.4, 1]);

  lines.append("rect").attr("x", left).attr("y", 3).attr("width", x(1) - left).attr("height", ROW - 6).attr("fill", GREY).attr("fill-opacity", 0.1);
  lines.append("text").attr("class", "faint").attr("fill", FAINT).attr("x", width - 1).attr("y", 17).attr("font-size", 12).attr("text-anchor", "end").text((row) => row.mentions);
  lines.each((row, at, groups) => {
    const step = (x(1) - left) / row.parts;
    const cells = d3.select(groups[at]).selectAll().data(row.cells).join("a").attr("class", "cell").attr("href", (cell) => cell[3]).attr("tabindex", -1);
    cells.append("title").text(([, mentions, where]) => `${row.label} · ${where} (${mentions})`);
    cells.append("rect").attr("x", ([part]) => (left + part * step).toFixed(1)).attr("y", 3).attr("width", (step - (step > 6 ? 1 : 0)).toFixed(1)).attr("height", ROW - 6)
      .attr("fill", colourOf(row)).attr("fill-opacity", ([, mentions]) => strength(mentions).toFixed(2));
  });

  const starts = ticks.map(([part]) => x(part / rows[0].parts));
  const labelled = starts.reduce((kept, start, at) => {
    const free = !kept.length || start - starts[kept[kept.length - 1]] >= 64;
    return free && width - start >= 64 ? [...kept, at] : kept;
  }, /** @type {number[]} */ ([]));
  labelled.forEach((at, nth) => {
    const text = svg.append("text").attr("class", "faint").attr("fill", FAINT).attr("x", starts[at] + 3).attr("y", 15).attr("font-size", 12);
    write(/** @type {SVGTextElement} */ (text.node()), ticks[at][1], (starts[labelled[nth + 1]] ?? width) - starts[at] - 8);
  });
  starts.forEach((start, at) => {
    const isLabelled = labelled.includes(at);
    if (!ruled && !isLabelled) return;
    svg.append("path").attr("d", `M${(start - 0.5).toFixed(1)} ${isLabelled ? 4 : top}V${ruled ? bottom : top}`).attr("stroke", GREY).attr("stroke-opacity", isLabelled ? 0.7 : 0.25).attr("pointer-events", "none");
  });
  resize(svg, width, legend(svg, rows, width, bottom));
}
