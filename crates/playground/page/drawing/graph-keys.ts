// A drawn graph, read from the keys of [problem] and written back to them.

import type { Overview } from "../engine/messages";
import { type Changes, inlineTable, quoted, type Value, wrapped } from "../spec/keys";

export interface Node {
  name: string;
  /** In the spec's units, with y pointing up. */
  x: number;
  y: number;
  /** Empty if it has none. */
  h: string;
  isStart: boolean;
  isGoal: boolean;
}

export interface Edge {
  from: Node;
  to: Node;
  cost: string;
  name?: string;
}

export interface Graph {
  isDirected: boolean;
  nodes: Node[];
  /** Children are generated in this order. */
  edges: Edge[];
}

/** These give the edges in another way, or say how to read a file of them. */
const OUTDATED = ["successors", "file", "format", "columns", "header", "counts", "decimal", "unit", "exact_names", "no_edge"];

export const NEW_GRAPH = `title = "My graph"
domain = "graph"

[problem]
directed = false
start = "S"
goal = "G"
edges = []
nodes = ["S", "G"]
positions = { S = [0, 0], G = [400, 0] }

[search]
algorithm = "astar"
`;

/** Undefined if the graph has something that cannot be drawn here. */
export function readGraph(keys: Map<string, Value>, loaded: NonNullable<Overview["graph"]>): Graph | undefined {
  const entry = (key: string, name: string) => {
    const table = keys.get(key);
    return table instanceof Map ? table.get(name) : undefined;
  };
  const positions = loaded.nodes.map(({ name }) => [entry("positions", name) ?? []].flat().map(Number));
  const hasPositions = positions.every((it) => it.length === 2 && it.every(Number.isFinite));
  const nodes = loaded.nodes.map(({ name, position }, index) => {
    const [x, y] = hasPositions ? positions[index] : position.map(Math.round);
    const isIn = (key: string) => [keys.get(key)].flat().includes(name);
    return { name, x, y, h: String(entry("heuristic", name) ?? ""), isStart: isIn("start"), isGoal: isIn("goal") };
  });
  // The engine's list of two-way edges is not in the order in which they were written.
  const written = keys.get("edges");
  const rows = Array.isArray(written) ? written : loaded.edges.map((it) => [it.from, it.to, it.cost ?? "1", it.name ?? undefined]);
  const edges: Edge[] = [];
  for (const row of rows) {
    const [first, second, cost = "1", name] = Array.isArray(row) ? row : [];
    const [from, to] = [first, second].map((end) => nodes.find((node) => node.name === end));
    if (!from || !to || typeof cost !== "string") return undefined;
    edges.push({ from, to, cost, name: typeof name === "string" ? name : undefined });
  }
  const isPlain = !keys.has("value") && nodes.some((node) => node.isStart);
  return isPlain ? { isDirected: loaded.directed, nodes, edges } : undefined;
}

export function graphKeys({ isDirected, nodes, edges }: Graph): Changes {
  const list = (some: Node[]) => `[${some.map((node) => quoted(node.name)).join(", ")}]`;
  const oneOrList = (some: Node[]) => (some.length === 1 ? quoted(some[0].name) : list(some));
  const alone = nodes.filter((node) => !edges.some(({ from, to }) => from === node || to === node));
  const row = ({ from, to, cost, name }: Edge) =>
    `[${[quoted(from.name), quoted(to.name), cost, ...(name === undefined ? [] : [quoted(name)])].join(", ")}]`;
  const hasHeuristic = nodes.some((node) => node.h !== "");
  return {
    directed: String(isDirected),
    start: oneOrList(nodes.filter((node) => node.isStart)),
    goal: oneOrList(nodes.filter((node) => node.isGoal)),
    edges: wrapped(edges.map(row)),
    nodes: alone.length > 0 ? list(alone) : undefined,
    heuristic: inlineTable(hasHeuristic ? nodes.map((node) => [node.name, node.h || "0"]) : []),
    positions: inlineTable(nodes.map((node) => [node.name, `[${node.x}, ${node.y}]`])),
    ...Object.fromEntries(OUTDATED.map((key) => [key, undefined])),
  };
}

/** The first of A, B, …, Z, A1, B1, … that no node has. */
export function freeName({ nodes }: Graph): string {
  for (let count = 0; ; count++) {
    const name = String.fromCharCode(65 + (count % 26)) + (count < 26 ? "" : Math.floor(count / 26));
    if (!nodes.some((node) => node.name === name)) return name;
  }
}
