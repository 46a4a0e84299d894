// Shows a search tree at one step: it moves the nodes that Rust drew, and joins them with edges.
import { LEVEL_GAP, NODE_GAP, arrange, inRows } from "./arrange.js";

/** @import {Box, Tree} from "./data.js" */
/** @import {Place} from "./arrange.js" */

/** New children that do not fit when they are this many times smaller keep their size, and scroll. */
const MOST_SHRINKING = 2;

/**
 * @typedef {object} Shot A picture at one step.
 * @property {Box} whole
 * @property {Box} needed What must be in view, even if the picture has to shrink for it.
 * @property {Box[]} wanted What should be in view too, as far as it fits, in order.
 */

/**
 * @param {Box} one
 * @param {Box} other
 * @returns {Box}
 */
export function union(one, other) {
  const { min, max } = Math;
  return [min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])];
}

/**
 * @param {Place} parent
 * @param {number} height Of the parent's card.
 * @param {Place} child
 */
function edge(parent, height, { x, y, top, trunk }) {
  const start = `M${parent.x} ${parent.y + height}`;
  if (trunk !== null) {
    return `${start}v${LEVEL_GAP / 2}H${trunk}V${top - LEVEL_GAP / 3}H${x}V${y}`;
  }
  const [leaves, middle] = [top - LEVEL_GAP, top - LEVEL_GAP * 0.65];
  return `${start}V${leaves}C${parent.x} ${middle} ${x} ${middle} ${x} ${top}V${y}`;
}

/**
 * @param {Tree} tree
 * @param {SVGSVGElement} svg
 * @returns {(moment: number, width: number, height: number) => Shot} It takes the size of the window, in
 *   the picture's units, at the smallest scale that is easy to read.
 */
export function makeTree(tree, svg) {
  const groups = [...svg.children];
  const lines = ["faint", "plain", "path"].map((kind) => {
    const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
    line.classList.add("edges", kind);
    return line;
  });
  svg.prepend(...lines);

  /**
   * The width of a row of new children: as wide as the window, unless they must shrink to fit in it.
   * It is null if they would have to shrink too much.
   * @param {number[]} fresh
   * @param {number} width
   * @param {number} height
   */
  function rowWidth(fresh, width, height) {
    const leaves = fresh.map((index) => tree.nodes[index]);
    for (let most = width - NODE_GAP; most > 0 && most < width * MOST_SHRINKING; most *= 1.04) {
      const block = inRows(leaves, most);
      if (block.rows === 1 || block.height / height <= (most + NODE_GAP) / width) return most;
    }
    return null;
  }

  return (moment, width, height) => {
    const nodes = tree.nodes.filter((node) => node.from <= moment);
    const isAdded = nodes.map(({ from, parent }) => from === moment && parent !== null);
    const fresh = [...nodes.keys()].filter((index) => isAdded[index]);
    const fitting = rowWidth(fresh, width, height);
    const places = arrange(nodes, fresh, fitting ?? width - NODE_GAP);

    groups.forEach((group, index) => {
      group.classList.toggle("absent", index >= nodes.length);
      group.classList.toggle("new", isAdded[index] === true);
    });
    const edges = ["", "", ""];
    const boxes = nodes.map(({ parent, box, dropped, is_on_path: isOnPath }, index) => {
      const { x, y } = places[index];
      groups[index].setAttribute("transform", `translate(${x} ${y})`);
      const isFaint = dropped.some(([from, until]) => from <= moment && moment < until);
      const kind = isOnPath && moment >= tree.end ? 2 : Number(!isFaint);
      if (parent !== null) edges[kind] += edge(places[parent], nodes[parent].height, places[index]);
      return /** @type {Box} */ ([x + box[0], y + box[1], x + box[2], y + box[3]]);
    });
    lines.forEach((line, kind) => line.setAttribute("d", edges[kind]));

    const goal = moment >= tree.end ? nodes.findLastIndex((node) => node.is_on_path) : -1;
    const visited = tree.visits[Math.min(moment, tree.visits.length) - 1] ?? 0;
    const chain = [goal >= 0 && fresh.length === 0 ? goal : visited];
    for (let node = nodes[chain[0]]; node && node.parent !== null; node = nodes[node.parent]) {
      chain.push(node.parent);
    }
    /** @type {Box} */
    const nothing = [0, 0, 1, 1];
    const wanted = chain.map((index) => boxes[index] ?? nothing);
    const added = fresh.map((index) => boxes[index]);
    const block = added.reduce(union, added[0] ?? wanted[0]);
    // This is room for the line that joins several rows.
    if (added.length > 0) block[0] -= NODE_GAP;
    const whole = boxes.reduce(union, block);
    return fitting === null ? { whole, needed: wanted[0], wanted: added } : { whole, needed: block, wanted };
  };
}
