// The SVG for the nodes and edges of a graph that is being drawn.

import { makeSvg } from "../dom";
import type { Edge, Graph, Node } from "./graph-keys";

export type Point = [x: number, y: number];

const HALF_HEIGHT = 14;
const BEND = 26;

const shortened = (name: string) => ([...name].length > 10 ? `${[...name].slice(0, 9).join("")}…` : name);
const halfWidth = (text: string) => Math.max(HALF_HEIGHT, 3.6 * [...text].length + 6);

export function nodeShape(node: Node, [x, y]: Point): SVGElement {
  const [name, roles] = [shortened(node.name), [node.isStart ? "start" : "", node.isGoal ? "goal" : ""].filter(Boolean)];
  const [half, h] = [halfWidth(name), node.h === "" ? [] : [`h = ${node.h}`]];
  const label = [`Node ${node.name}`, ...roles, ...h].join(", ");
  return makeSvg(
    "g",
    { class: `node ${roles.join(" ")}`, transform: `translate(${x} ${y})`, tabindex: 0, role: "button", "aria-label": label },
    makeSvg("rect", { x: -half, y: -HALF_HEIGHT, width: 2 * half, height: 2 * HALF_HEIGHT, rx: HALF_HEIGHT }),
    makeSvg("text", {}, name),
    makeSvg("text", { class: "note", y: -HALF_HEIGHT - 8 }, roles.join(", ")),
    makeSvg("text", { class: "note", y: HALF_HEIGHT + 9 }, ...h),
  );
}

/** The line, its arrowhead if it has one, and the cost, which can be selected. */
export function edgeShapes(graph: Graph, edge: Edge, place: (node: Node) => Point): { lines: SVGElement[]; cost: SVGElement } {
  const [[x1, y1], [x2, y2]] = [place(edge.from), place(edge.to)];
  const joins = ({ from, to }: Edge) => (from === edge.from && to === edge.to) || (from === edge.to && to === edge.from);
  const parallel = graph.edges.filter(joins);
  let [path, middle, control]: [string, Point, Point] = ["", [0, 0], [0, 0]];
  if (edge.from === edge.to) {
    const reach = 60 + BEND * parallel.indexOf(edge);
    [middle, control] = [[x1 + 0.75 * reach, y1], [x1 + reach, y1 + 40]];
    path = `M${x1} ${y1}C${x1 + reach} ${y1 - 40} ${control.join(" ")} ${x1} ${y1}`;
  } else {
    // Edges between the same two nodes bend apart.
    const side = edge.from === parallel[0].from ? 1 : -1;
    const bend = (side * BEND * (parallel.indexOf(edge) - (parallel.length - 1) / 2)) / (Math.hypot(x2 - x1, y2 - y1) || 1);
    const across = (times: number): Point => [(x1 + x2) / 2 + (y1 - y2) * bend * times, (y1 + y2) / 2 + (x2 - x1) * bend * times];
    [middle, control] = [across(1), across(2)];
    path = `M${x1} ${y1}Q${control.join(" ")} ${x2} ${y2}`;
  }
  const lines = [makeSvg("path", { d: path })];
  if (graph.isDirected) {
    const angle = Math.atan2(y2 - control[1], x2 - control[0]);
    const border = Math.min(halfWidth(shortened(edge.to.name)) / Math.abs(Math.cos(angle)), HALF_HEIGHT / Math.abs(Math.sin(angle)));
    const transform = `translate(${x2} ${y2}) rotate(${(angle * 180) / Math.PI}) translate(${-border} 0)`;
    lines.push(makeSvg("polygon", { points: "0,0 -12,-5 -12,5", transform }));
  }
  const [half, label] = [3.6 * edge.cost.length + 5, `Edge ${edge.from.name} to ${edge.to.name}, cost ${edge.cost}`];
  const cost = makeSvg(
    "g",
    { class: "cost", transform: `translate(${middle.join(" ")})`, tabindex: 0, role: "button", "aria-label": label },
    makeSvg("rect", { x: -half, y: -10, width: 2 * half, height: 20, rx: 5 }),
    makeSvg("text", {}, edge.cost),
  );
  return { lines, cost };
}
