// Drawing a graph with a pointer or the keyboard.

import { ARROWS, clamp, find, makeSvg, Switch } from "../dom";
import { type Actions, edgeForm, nodeForm } from "./graph-form";
import { type Edge, freeName, type Graph, type Node } from "./graph-keys";
import { edgeShapes, nodeShape, type Point } from "./graph-shapes";

/** In pixels. */
const MARGIN = 42;
const REACH = 26;
const LEAST_DRAG = 6;
const ARROW_STEP = 12;
/** A crowded graph gets a sheet that scrolls, so that its nodes are this far apart. */
const LEAST_GAP = 90;
const LARGEST_SHEET = 2400;

type Part = Node | Edge;

export class GraphEditor implements Actions {
  private graph: Graph = { isDirected: false, nodes: [], edges: [] };
  private readonly svg = find<SVGSVGElement>("#network");
  private readonly sheet = find("#graph .sheet");
  private readonly mode = new Switch("#drag", "connect");
  private readonly directed = find<HTMLInputElement>("#directed");
  private readonly form = find("#selected");
  private shapes = new Map<Element, Part>();
  private selected?: Part;
  private drag?: { part?: Part; from: Point; to?: Point };
  /** The point of the graph that is in the middle of the sheet, and the pixels for one of its units. */
  private centre: Point = [0, 0];
  private scale = 1;

  constructor(private readonly onChange: (graph: Graph) => void) {
    const { svg } = this;
    svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.drag = { part: this.partAt(event), from: this.pointOf(event) };
      svg.setPointerCapture(event.pointerId);
    });
    // A finger scrolls the sheet, unless it starts on a node or a cost.
    svg.addEventListener("touchstart", (event) => this.drag?.part && event.preventDefault(), { passive: false });
    svg.addEventListener("pointermove", (event) => this.dragTo(this.pointOf(event)));
    svg.addEventListener("pointerup", () => this.release());
    svg.addEventListener("pointercancel", () => (this.drag = undefined));
    svg.addEventListener("keydown", (event) => this.press(event));
    this.directed.addEventListener("change", () => {
      this.graph.isDirected = this.directed.checked;
      this.changed();
    });
    find("#add-node").addEventListener("click", () => {
      this.add(this.emptiestPoint());
      this.focusForm();
    });
    new ResizeObserver(() => this.fit()).observe(this.sheet, { box: "border-box" });
  }

  show(graph: Graph): void {
    this.graph = graph;
    this.directed.checked = graph.isDirected;
    this.select(undefined);
    this.fit();
  }

  changed(): void {
    this.draw();
    this.onChange(this.graph);
  }

  connect(from: Node, to: Node): void {
    const { edges, isDirected } = this.graph;
    const same = edges.find((it) => (it.from === from && it.to === to) || (!isDirected && it.from === to && it.to === from));
    if (!same) edges.push({ from, to, cost: "1" });
    this.select(same ?? edges.at(-1));
    this.changed();
    this.focusForm();
  }

  remove(part: Part): void {
    const { graph } = this;
    if (graph.nodes.length === 1 && part === graph.nodes[0]) return;
    graph.nodes = graph.nodes.filter((node) => node !== part);
    graph.edges = graph.edges.filter((edge) => edge !== part && edge.from !== part && edge.to !== part);
    graph.nodes[0].isStart ||= !graph.nodes.some((node) => node.isStart);
    this.select(undefined);
    this.changed();
    find("#add-node").focus();
  }

  private add(point: Point): void {
    const node = { name: freeName(this.graph), x: 0, y: 0, h: "", isStart: false, isGoal: false };
    this.move(node, point);
    this.graph.nodes.push(node);
    this.select(node);
    this.changed();
  }

  private select(part?: Part): void {
    this.selected = part;
    // A field that loses the focus reports its change, which must happen before it is removed.
    if (this.form.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    this.form.replaceChildren(...(!part ? [] : "from" in part ? edgeForm(part, this) : nodeForm(this.graph, part, this)));
    this.draw();
  }

  private focusForm(): void {
    const input = find<HTMLInputElement>("input", this.form);
    input.focus();
    input.select();
  }

  private dragTo(point: Point): void {
    const { drag } = this;
    if (!drag || (!drag.to && distance(point, drag.from) < LEAST_DRAG)) return;
    drag.to = point;
    if (drag.part && "x" in drag.part && this.mode.value === "move") this.move(drag.part, point);
    this.draw();
  }

  private release(): void {
    if (!this.drag) return;
    const { part, from, to } = this.drag;
    this.drag = undefined;
    if (!to) {
      if (part || this.mode.value === "move") this.select(part);
      else this.add(from);
    } else if (part && "x" in part && this.mode.value === "move") {
      this.changed();
    } else {
      const target = this.nodeNear(to);
      if (part && "x" in part && target && target !== part) this.connect(part, target);
      else this.draw();
    }
  }

  private press(event: KeyboardEvent): void {
    const [part, arrow] = [this.shapes.get(event.target as Element), ARROWS[event.key]];
    if (part && (event.key === "Enter" || event.key === " ")) {
      this.select(part);
      this.focusForm();
    } else if (part && (event.key === "Delete" || event.key === "Backspace")) {
      this.remove(part);
    } else if (part && "x" in part && arrow) {
      const [x, y] = this.place(part);
      this.move(part, [x + arrow[0] * ARROW_STEP, y + arrow[1] * ARROW_STEP]);
      this.changed();
    } else {
      return;
    }
    event.preventDefault();
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const box = this.svg.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  /** A finger need not hit a node exactly. */
  private partAt(event: PointerEvent): Part | undefined {
    const shape = (event.target as Element).closest("g");
    return (shape && this.shapes.get(shape)) ?? this.nodeNear(this.pointOf(event));
  }

  private nodeNear(point: Point): Node | undefined {
    const away = (node: Node) => distance(point, this.place(node));
    const [nearest] = this.graph.nodes.toSorted((one, other) => away(one) - away(other));
    return away(nearest) <= REACH + 2 * Math.min(nearest.name.length, 10) ? nearest : undefined;
  }

  private emptiestPoint(): Point {
    const shares = [0.5, 0.3, 0.7, 0.12, 0.88];
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.sheet;
    const points = shares.flatMap((x) => shares.map((y): Point => [scrollLeft + x * clientWidth, scrollTop + y * clientHeight]));
    const room = (point: Point) => Math.min(120, ...this.graph.nodes.map((node) => distance(point, this.place(node))));
    return points.reduce((best, point) => (room(point) > room(best) ? point : best));
  }

  private place({ x, y }: Node): Point {
    const { svg, centre, scale } = this;
    return [svg.clientWidth / 2 + (x - centre[0]) * scale, svg.clientHeight / 2 - (y - centre[1]) * scale];
  }

  private move(node: Node, [x, y]: Point): void {
    const { centre, scale } = this;
    const { clientWidth: width, clientHeight: height } = this.svg;
    // No more digits are written than a pixel needs.
    const rounded = (value: number) => Number(value.toFixed(clamp(Math.round(Math.log10(scale)), 0, 12)));
    node.x = rounded(centre[0] + (clamp(x, 16, width - 16) - width / 2) / scale);
    node.y = rounded(centre[1] - (clamp(y, 16, height - 16) - height / 2) / scale);
  }

  private fit(): void {
    const { nodes } = this.graph;
    const { offsetWidth: width, offsetHeight: height } = this.sheet;
    if (nodes.length === 0 || width === 0) return;
    const [xs, ys] = [nodes.map((node) => node.x), nodes.map((node) => node.y)];
    const [left, right, bottom, top] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const filling = (wide: number, high: number) => Math.min(wide / (right - left), high / (top - bottom));
    const gaps = nodes.flatMap((one) => nodes.map((other) => distance([one.x, one.y], [other.x, other.y])));
    const roomy = Math.min(LEAST_GAP / Math.min(...gaps.filter((gap) => gap > 0)), filling(LARGEST_SHEET, LARGEST_SHEET));
    // The border and a scroll bar take some of the sheet.
    const scale = Math.max(roomy, filling(width - 2 * MARGIN - 20, height - 2 * MARGIN - 20));
    this.scale = Number.isFinite(scale) && scale > 0 ? scale : 1;
    this.svg.style.width = `${(right - left) * this.scale + 2 * MARGIN}px`;
    this.svg.style.height = `${(top - bottom) * this.scale + 2 * MARGIN}px`;
    this.centre = [(left + right) / 2, (bottom + top) / 2];
    this.draw();
  }

  private draw(): void {
    const { graph, drag } = this;
    const focused = document.activeElement && this.shapes.get(document.activeElement);
    const edges = graph.edges.map((edge) => ({ edge, ...edgeShapes(graph, edge, (node) => this.place(node)) }));
    const lines = edges.flatMap((it) => it.lines);
    edges.find(({ edge }) => edge === this.selected)?.lines[0].classList.add("selected");
    if (drag?.to && drag.part && "x" in drag.part) {
      lines.push(makeSvg("path", { class: "selected", d: `M${this.place(drag.part).join(" ")}L${drag.to.join(" ")}` }));
    }
    this.shapes = new Map<Element, Part>([
      ...edges.map(({ cost, edge }) => [cost, edge] as const),
      ...graph.nodes.map((node) => [nodeShape(node, this.place(node)), node] as const),
    ]);
    this.svg.replaceChildren(...lines, ...this.shapes.keys());
    for (const [shape, part] of this.shapes) {
      shape.classList.toggle("selected", part === this.selected);
      if (part === focused) (shape as SVGElement).focus({ preventScroll: true });
    }
  }
}

const distance = (one: Point, other: Point) => Math.hypot(one[0] - other[0], one[1] - other[1]);
