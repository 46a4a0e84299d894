// Keeps the drawing and the spec in step. Each change to the drawing is written into the spec.

import { find } from "../dom";
import type { Overview } from "../engine/messages";
import type { Editor } from "../spec/editor";
import { changeProblem, type Changes, readProblem, type Value } from "../spec/keys";
import { GraphEditor } from "./graph";
import { graphKeys, readGraph } from "./graph-keys";
import { MazePainter } from "./maze";
import { hasTooManyCosts, mazeKeys } from "./maze-keys";

export class Drawing {
  private readonly painter = new MazePainter((maze) => this.write((keys) => mazeKeys(maze, keys)));
  private readonly graphEditor = new GraphEditor((graph) => this.write(() => graphKeys(graph)));
  /** The text that the drawing shows, and the keys that the drawing stands for. */
  private spec?: string;
  private written: Changes = {};

  constructor(
    private readonly editor: Editor,
    private readonly onChange: () => void,
  ) {}

  /** The next `show` reads the problem again, even if the spec is the same. */
  forget(): void {
    this.spec = undefined;
  }

  /** `overview` is that of the editor's spec, or undefined if the spec has an error. */
  show(overview?: Overview): void {
    const { spec } = this.editor;
    if (spec === this.spec) return;
    const keys = overview?.maze || overview?.graph ? readProblem(spec)?.keys : undefined;
    const maze = keys && overview?.maze && !hasTooManyCosts(overview.maze) ? overview.maze : undefined;
    const graph = keys && overview?.graph ? readGraph(keys, overview.graph) : undefined;
    find("#maze").hidden = !maze;
    find("#graph").hidden = !graph;
    find("#no-drawing").textContent = maze || graph ? "" : whyNot(overview);
    this.spec = maze || graph ? spec : undefined;
    if (keys && maze) {
      this.written = mazeKeys(maze, keys);
      this.painter.show(structuredClone(maze));
    } else if (graph) {
      this.written = graphKeys(graph);
      this.graphEditor.show(graph);
    }
  }

  private write(keysOfDrawing: (keys: Map<string, Value>) => Changes): void {
    const keys = this.editor.spec === this.spec && readProblem(this.spec)?.keys;
    if (!keys) return;
    const now = keysOfDrawing(keys);
    const hasChanged = (key: string) => now[key] !== this.written[key];
    if (!Object.keys(now).some(hasChanged)) return;
    // The keys of a maze depend on each other. Those of a graph keep their layout until they change.
    const isNeeded = ([key, value]: [string, string | undefined]) =>
      "grid" in now || hasChanged(key) || keys.has(key) !== (value !== undefined);
    this.spec = changeProblem(this.editor.spec, Object.fromEntries(Object.entries(now).filter(isNeeded)));
    this.written = now;
    this.onChange();
    this.editor.spec = this.spec;
  }
}

function whyNot(overview?: Overview): string {
  if (!overview) return "Fix the error in the spec first, or begin a new maze or graph.";
  if (overview.domain !== "maze" && overview.domain !== "graph") return "Only a maze or a graph can be drawn. Begin a new one.";
  return (
    "This problem cannot be edited here. A maze may have 10,000 cells. A graph may have 100 nodes and 500 edges, " +
    "and no values or edges with several targets. The keys must be in a table [problem]."
  );
}
