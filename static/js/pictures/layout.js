// @ts-check
// Places a network's nodes in a box, so that neighbours are near and labels do not overlap.

/**
 * `half` is half the width of the node or its label, which hangs under it.
 * @typedef {{ x: number, y: number, radius: number, half: number }} Placed
 */

const LABEL = 22;
const GAP = 10;

/**
 * @param {Placed} node
 * @param {number} width
 * @param {number} height
 */
export function keepInside(node, width, height) {
  node.x = Math.max(node.half + 2, Math.min(width - node.half - 2, node.x));
  node.y = Math.max(node.radius + 2, Math.min(height - node.radius - LABEL, node.y));
}

/**
 * The same network always gets the same places.
 * @template {Placed} Node
 * @param {Node[]} nodes
 * @param {{ source: Node, target: Node }[]} edges
 * @param {number} width
 * @param {number} height
 */
export function place(nodes, edges, width, height) {
  const slim = Math.sqrt(height / width);
  d3.forceSimulation(nodes)
    .force("link", d3.forceLink(edges.map((edge) => ({ ...edge }))).distance(90))
    .force("charge", d3.forceManyBody().strength(-600))
    .force("x", d3.forceX().strength(0.14 * slim))
    .force("y", d3.forceY().strength(0.14 / slim))
    .stop()
    .tick(300);
  const spread = Math.min(width / 2 - 45, 110 * Math.sqrt(nodes.length) + 20);
  const x = d3.scaleLinear(/** @type {number[]} */ (d3.extent(nodes, (node) => node.x)), [width / 2 - spread, width / 2 + spread]);
  const y = d3.scaleLinear(/** @type {number[]} */ (d3.extent(nodes, (node) => node.y)), [28, height - 48]);
  for (const node of nodes) [node.x, node.y] = [x(node.x), y(node.y)];
  for (let round = 0; round < 200; round++) {
    nodes.forEach((one, at) => nodes.slice(at + 1).forEach((other) => separate(one, other)));
    for (const node of nodes) keepInside(node, width, height);
  }
}

/**
 * Moves two nodes apart the shorter way, if they or their labels overlap.
 * @param {Placed} one
 * @param {Placed} other
 */
function separate(one, other) {
  const across = one.half + other.half + GAP - Math.abs(one.x - other.x);
  const down = one.radius + other.radius + LABEL + GAP - Math.abs(one.y - other.y);
  if (across <= 0 || down <= 0) return;
  const axis = across < down ? "x" : "y";
  const step = (Math.min(across, down) / 2) * (one[axis] < other[axis] ? 1 : -1);
  one[axis] -= step;
  other[axis] += step;
}
