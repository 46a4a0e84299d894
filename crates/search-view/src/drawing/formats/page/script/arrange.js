// Places the nodes that a search tree has at one step. Nodes of later steps take no room.

/** @import {TreeNode} from "./data.js" */

export const NODE_GAP = 10;
export const LEVEL_GAP = 22;
const TREE_GAP = 40;

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} top Where its level begins.
 * @property {number | null} trunk If its siblings fill several rows, the x of the line that joins them.
 */

/** @typedef {[left: number, right: number][]} Outline How far a subtree reaches on each of its levels. */

/**
 * Puts subtrees side by side, as close as their outlines allow.
 * @param {Outline[]} outlines
 * @param {number} gap
 */
function sideBySide(outlines, gap) {
  /** @type {Outline} */
  const whole = [];
  const shifts = outlines.map((outline) => {
    const needs = outline.slice(0, whole.length).map(([left], level) => whole[level][1] + gap - left);
    const shift = Math.max(0, ...needs);
    outline.forEach(([left, right], level) => {
      whole[level] = [whole[level]?.[0] ?? left + shift, right + shift];
    });
    return shift;
  });
  return { whole, shifts };
}

/**
 * Breaks leaves into rows of at most `most` units. Each row has at least one leaf.
 * @param {TreeNode[]} leaves
 * @param {number} most
 */
export function inRows(leaves, most) {
  let [row, next, width] = [0, 0, 0];
  const heights = [0];
  const places = leaves.map(({ box: [left, top, right, bottom] }) => {
    if (next > 0 && next + right - left > most) [row, next] = [row + 1, 0];
    const x = next - left;
    width = Math.max(width, x + right);
    heights[row] = Math.max(heights[row] ?? 0, bottom - top);
    next = x + right + NODE_GAP;
    return { row, x };
  });
  const height = heights.reduce((sum, own) => sum + own + LEVEL_GAP, 0);
  return { places, rows: heights.length, width, height };
}

/**
 * @param {TreeNode[]} nodes Parents come before their children.
 * @param {number[]} fresh The children that the step adds. They stay together, right below their parent.
 * @param {number} rowWidth The most that a row of them may take.
 * @returns {Place[]}
 */
export function arrange(nodes, fresh, rowWidth) {
  const isFresh = new Set(fresh);
  /** @type {number[][]} */
  const children = nodes.map(() => []);
  /** @type {number[]} */
  const roots = [];
  nodes.forEach(({ parent }, index) => {
    if (!isFresh.has(index)) (parent === null ? roots : children[parent]).push(index);
  });
  const block = inRows(fresh.map((index) => nodes[index]), rowWidth);
  const visited = nodes[fresh[0]]?.parent;
  const margin = block.rows > 1 ? NODE_GAP : 0;

  // From the leaves up, each node gets its distance from its parent.
  const offsets = nodes.map(() => 0);
  /** @type {Map<number, Outline>} */
  const outlines = new Map();
  /** @param {number} index */
  const takeOutline = (index) => {
    const outline = outlines.get(index) ?? [];
    outlines.delete(index);
    return outline;
  };
  for (let index = nodes.length - 1; index >= 0; index--) {
    const parts = children[index].map(takeOutline);
    if (index === visited) parts.push(Array(block.rows).fill([-margin, block.width]));
    const { whole, shifts } = sideBySide(parts, NODE_GAP);
    const last = shifts.at(-1) ?? 0;
    const middle = index === visited ? last + block.width / 2 : last / 2;
    children[index].forEach((child, rank) => (offsets[child] = shifts[rank] - middle));
    /** @type {Outline} */
    const below = whole.map(([left, right]) => [left - middle, right - middle]);
    outlines.set(index, [[nodes[index].box[0], nodes[index].box[2]], ...below]);
  }
  const levels = nodes.map(() => 0);
  fresh.forEach((index, rank) => {
    offsets[index] = block.places[rank].x - block.width / 2;
    levels[index] = block.places[rank].row;
  });
  let next = 0;
  for (const root of roots) {
    const edges = takeOutline(root).flat();
    offsets[root] = next - Math.min(...edges);
    next = offsets[root] + Math.max(...edges) + TREE_GAP;
  }

  // The cards of a level line up at their tops. Below a parent, each row is a level.
  /** @type {[above: number, below: number][]} */
  const reach = [];
  nodes.forEach(({ parent, box }, index) => {
    if (parent !== null) {
      levels[index] += levels[parent] + 1;
      offsets[index] += offsets[parent];
    }
    const [above, below] = reach[levels[index]] ?? [0, 0];
    reach[levels[index]] = [Math.max(above, -box[1]), Math.max(below, box[3])];
  });
  const tops = [0];
  reach.forEach(([above, below], level) => tops.push(tops[level] + above + below + LEVEL_GAP));
  const trunk = margin ? offsets[visited ?? 0] - block.width / 2 - margin / 2 : null;
  return levels.map((level, index) => ({
    x: offsets[index],
    y: tops[level] + reach[level][0],
    top: tops[level],
    trunk: isFresh.has(index) ? trunk : null,
  }));
}
