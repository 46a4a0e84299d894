// Turns the engine's headings, paragraphs, fields and tables into elements.

import { make } from "../dom";
import type { Block, Cell, Table } from "../engine/messages";

export function documentOf(blocks: Block[]): HTMLElement {
  return make("article", { className: "document" }, ...blocks.map(element));
}

function element(block: Block): HTMLElement {
  if ("heading" in block) return make("h2", {}, ...lines(block.heading));
  if ("paragraph" in block) return make("p", {}, ...lines(block.paragraph));
  if ("verbatim" in block) return make("pre", {}, block.verbatim);
  if ("fields" in block) {
    return make("dl", {}, ...block.fields.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, ...lines(value))]));
  }
  return table(block);
}

function table({ headers, numbers, rows }: Table): HTMLElement {
  const className = (column: number) => (numbers[column] ? "number" : "");
  const head = make("tr", {}, ...headers.map((header, column) => make("th", { className: className(column) }, header)));
  const body = make("tbody");
  for (const row of rows) {
    const cells =
      "section" in row
        ? [make("th", { colSpan: headers.length }, ...lines(row.section))]
        : row.cells.map((cell, column) => make("td", { className: className(column) }, ...lines(cell)));
    body.append(make("tr", {}, ...cells));
  }
  return make("table", {}, make("thead", {}, head), body);
}

const lines = (cell: Cell) => cell.map(({ text, tone }) => make("div", { className: tone }, text));
