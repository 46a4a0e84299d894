// The fields that change the selected node or edge.

import { make } from "../dom";
import type { Edge, Graph, Node } from "./graph-keys";

export interface Actions {
  changed(): void;
  connect(from: Node, to: Node): void;
  remove(part: Node | Edge): void;
}

const NUMBER = /^(0|[1-9]\d*)(\.\d+)?$/;

export function nodeForm(graph: Graph, node: Node, actions: Actions): HTMLElement[] {
  const name = field("Name", "name", node.name, (text) => {
    if (text === "") return "Give the node a name.";
    if (graph.nodes.some((other) => other !== node && other.name === text)) return "Another node has this name.";
    node.name = text;
    actions.changed();
    return "";
  });
  const h = field("h", "h", node.h, (text) => {
    if (!NUMBER.test(text) && text !== "" && text !== "inf") return "Give a number such as 4 or 2.5, or inf for a dead end.";
    node.h = text;
    actions.changed();
    return "";
  });
  const start = checkbox("Start", node.isStart, (box) => {
    // There is always a start, so it can only be moved to another node.
    box.checked = true;
    for (const other of graph.nodes) other.isStart = other === node;
    actions.changed();
  });
  const goal = checkbox("Goal", node.isGoal, (box) => {
    node.isGoal = box.checked;
    actions.changed();
  });
  const others = graph.nodes.filter((other) => other !== node);
  const target = make("select", {}, ...others.map((other) => new Option(other.name)));
  const disabled = others.length === 0;
  return [
    name,
    h,
    start,
    goal,
    make("label", {}, "Edge to", target),
    make("button", { disabled, onclick: () => actions.connect(node, others[target.selectedIndex]) }, "Add edge"),
    make("button", { disabled, onclick: () => actions.remove(node) }, "Delete"),
  ];
}

export function edgeForm(edge: Edge, actions: Actions): HTMLElement[] {
  const cost = field("Cost", "cost", edge.cost, (text) => {
    if (!NUMBER.test(text)) return "Give a number such as 4 or 2.5.";
    edge.cost = text;
    actions.changed();
    return "";
  });
  const ends = make("span", {}, `${edge.from.name} to ${edge.to.name}`);
  return [ends, cost, make("button", { onclick: () => actions.remove(edge) }, "Delete")];
}

/** `accept` returns what is wrong with the text, or an empty string. */
function field(label: string, name: string, value: string, accept: (text: string) => string): HTMLElement {
  const input = make("input", { name, value, autocomplete: "off", spellcheck: false });
  input.addEventListener("change", () => {
    input.setCustomValidity(accept(input.value.trim()));
    input.reportValidity();
  });
  return make("label", {}, label, input);
}

function checkbox(label: string, checked: boolean, onChange: (box: HTMLInputElement) => void): HTMLElement {
  const box = make("input", { type: "checkbox", checked, onchange: () => onChange(box) });
  return make("label", {}, box, label);
}
