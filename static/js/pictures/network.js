// @ts-check
// Draws who appears with whom, or who speaks to whom.

import { GREY, colourOf, frame, legend, resize, write } from "./canvas.js";
import { keepInside, place } from "./layout.js";

/** @typedef {import("./canvas.js").Actor & { key: string }} Actor */
/** @typedef {Actor & import("./layout.js").Placed} Node */
/** @typedef {{ source: Node, target: Node, weight: number, url: string, thickness: number }} Edge */
/** @typedef {{ directed: boolean, nodes: Actor[], edges: { source: string, target: string, weight: number, url: string }[] }} Network */

/**
 * @param {HTMLElement} box
 * @param {Network} network
 */
export function drawNetwork(box, network) {
  const width = box.clientWidth;
  const height = Math.round(Math.min(860, 150 + (network.nodes.length * 17000) / Math.max(width, 600) + (width < 600 ? 90 : 50)));
  const radius = d3.scaleSqrt([0, d3.max(network.nodes, (node) => node.mentions) ?? 1], [3, width < 600 ? 16 : 22]);
  const thickness = d3.scaleSqrt([1, Math.max(4, ...network.edges.map((edge) => edge.weight))], [1.2, 6]);
  const nodes = network.nodes.map((node) => ({ ...node, x: NaN, y: NaN, radius: radius(node.mentions), half: 0 }));
  const named = Object.fromEntries(nodes.map((node) => [node.key, node]));
  const edges = network.edges.map((edge) => ({ ...edge, source: named[edge.source], target: named[edge.target], thickness: thickness(edge.weight) }));

  const svg = frame(box);
  // A wide, unseen band makes a thin line easy to hit. All bands lie under all lines.
  const [bands, lines] = ["band", "edge"].map((name) => {
    const links = svg.append("g").selectAll().data(edges.toReversed()).join("a").attr("class", name).attr("href", (edge) => edge.url).attr("tabindex", -1);
    links.append("title").text((edge) => `${edge.source.label} ${network.directed ? "→" : "–"} ${edge.target.label}: ${edge.weight}`);
    return links.on("mouseenter", (_event, edge) => pick(edge)).on("mouseleave", () => pick(null));
  });
  bands.append("path").attr("fill", "none").attr("stroke", GREY).attr("stroke-opacity", 0).attr("stroke-width", 14);
  lines.append("path").attr("class", "line").attr("fill", "none").attr("stroke", GREY).attr("stroke-opacity", 0.5).attr("stroke-width", (edge) => edge.thickness);
  if (network.directed) lines.append("path").attr("class", "tip").attr("fill", GREY);

  const dots = svg.append("g").selectAll().data(nodes).join("a").attr("class", "node").attr("href", (node) => node.url).attr("tabindex", -1);
  dots.append("title").text((node) => `${node.label}: ${node.mentions}`);
  dots.append("circle").attr("class", "halo").attr("r", (node) => node.radius).attr("fill", colourOf).attr("stroke", "white").attr("stroke-width", 1.5);
  dots.append("text").attr("class", "halo").attr("y", (node) => node.radius + 16).attr("text-anchor", "middle")
    .attr("stroke", "white").attr("stroke-width", 4).attr("stroke-linejoin", "round").attr("paint-order", "stroke")
    .each((node, at, texts) => (node.half = Math.max(node.radius, write(texts[at], node.label, width < 600 ? 84 : 140) / 2)));

  function move() {
    dots.attr("transform", (node) => `translate(${node.x.toFixed(1)} ${node.y.toFixed(1)})`);
    lines.select(".tip").attr("d", (edge) => arrow(edge).tip);
    for (const links of [bands, lines]) {
      links.select("path").attr("d", (edge) => (network.directed ? arrow(edge).shaft : `M${point(edge.source)}L${point(edge.target)}`));
    }
  }

  /** @param {Edge | null} edge */
  function pick(edge) {
    lines.classed("picked", (other) => other === edge);
  }

  /** @param {Node | null} node */
  function stress(node) {
    const own = edges.filter((edge) => edge.source === node || edge.target === node);
    lines.classed("aside", (edge) => node !== null && !own.includes(edge));
    dots.classed("aside", (other) => node !== null && !own.some((edge) => edge.source === other || edge.target === other));
  }

  dots.on("mouseenter", (_event, node) => stress(node)).on("mouseleave", () => stress(null));
  const dragging = /** @type {d3.DragBehavior<any, Node, unknown>} */ (d3.drag()).touchable(false).clickDistance(4);
  dots.call(dragging.on("drag", (event, node) => {
    [node.x, node.y] = [event.x, event.y];
    keepInside(node, width, height);
    move();
  }));
  place(nodes, edges, width, height);
  move();
  resize(svg, width, legend(svg, nodes, width, height));
}

/** @param {{ x: number, y: number }} at */
const point = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

/**
 * An arrow bends to its right, so that the answer does not hide it.
 * @param {Edge} edge
 */
function arrow({ source, target, thickness }) {
  const bend = { x: (source.x + target.x) / 2 - (target.y - source.y) / 7, y: (source.y + target.y) / 2 + (target.x - source.x) / 7 };
  const angle = Math.atan2(bend.y - target.y, bend.x - target.x);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const before = (/** @type {number} */ back, aside = 0) => point({ x: target.x + back * cos - aside * sin, y: target.y + back * sin + aside * cos });
  const end = target.radius + (sin > 0.6 ? 24 : 3); // from below, it stops at the label
  const [base, half] = [end + 8 + thickness, 3.5 + thickness * 0.6];
  return { shaft: `M${point(source)}Q${point(bend)} ${before(base)}`, tip: `M${before(end)}L${before(base, half)}L${before(base, -half)}Z` };
}
