// Reads and rewrites keys of [problem], and leaves the rest of the spec's text as it is.

import { type AST, parseTOML } from "toml-eslint-parser";

/** A number or a boolean is kept as it is written, so that no digit is lost. */
export type Value = string | Value[] | Map<string, Value>;

/** The TOML for each key, or undefined to remove the key. */
export type Changes = Record<string, string | undefined>;

/** JSON's escapes are also TOML's, but TOML needs one for the character DEL too. */
export const quoted = (text: string) => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

export const asKey = (name: string) => (/^[\w-]+$/.test(name) ? name : quoted(name));

/** Items on as few lines as fit. */
export function wrapped(items: string[]): string {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + item.length < 48) lines[last] += ` ${item},`;
    else lines.push(`  ${item},`);
  }
  return items.length === 0 ? "[]" : `[\n${lines.join("\n")}\n]`;
}

export function inlineTable(pairs: [string, string][]): string | undefined {
  return pairs.length === 0 ? undefined : `{ ${pairs.map(([key, value]) => `${asKey(key)} = ${value}`).join(", ")} }`;
}

interface Entry {
  path: string[];
  node: AST.TOMLKeyValue | AST.TOMLTable;
}

const parts = (key: AST.TOMLKey) => key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));

/** Every table and every key, with its whole path. Throws if the text is not TOML. */
function entries(text: string): Entry[] {
  return parseTOML(text, { tomlVersion: "1.1" }).body[0].body.flatMap((node): Entry[] => {
    const path = parts(node.key);
    const keys = node.type === "TOMLTable" ? node.body : [];
    return [{ path, node }, ...keys.map((key) => ({ path: [...path, ...parts(key.key)], node: key }))];
  });
}

const isProblem = ({ path, node }: Entry) => node.type === "TOMLTable" && path.join(".") === "problem";

/** The domain and the keys of [problem]. Undefined if the text is not TOML or has no such table. */
export function readProblem(text: string): { domain?: Value; keys: Map<string, Value> } | undefined {
  const read = (node: AST.TOMLContentNode): Value => {
    if (node.type === "TOMLArray") return node.elements.map(read);
    if (node.type === "TOMLValue") return node.kind === "string" ? node.value : text.slice(...node.range);
    const table = new Map<string, Value>();
    for (const { key, value } of node.body) put(table, parts(key), read(value));
    return table;
  };
  try {
    const [all, top] = [entries(text), new Map<string, Value>()];
    for (const { path, node } of all) if (node.type === "TOMLKeyValue") put(top, path, read(node.value));
    const keys = top.get("problem");
    return all.some(isProblem) && keys instanceof Map ? { domain: top.get("domain"), keys } : undefined;
  } catch {
    return undefined;
  }
}

function put(top: Map<string, Value>, path: string[], value: Value): void {
  let table = top;
  for (const key of path.slice(0, -1)) {
    const inner = table.get(key);
    table.set(key, (table = inner instanceof Map ? inner : new Map()));
  }
  table.set(path[path.length - 1], value);
}

/** The text must be one that `readProblem` reads. Expected results are removed, as they no longer hold. */
export function changeProblem(spec: string, changes: Changes): string {
  const isExpected = (path: string[]) => path[0] === "expect" || (path[0] === "search" && path[1] === "expect");
  let text = without(spec, ({ path }) => isExpected(path));
  for (const [key, value] of Object.entries(changes)) {
    const isOwn = ({ path }: Entry) => path[0] === "problem" && path[1] === key;
    const own = entries(text).find((entry) => isOwn(entry) && entry.path.length === 2)?.node;
    if (value !== undefined && own?.type === "TOMLKeyValue") {
      text = text.slice(0, own.value.range[0]) + value + text.slice(own.value.range[1]);
      continue;
    }
    text = without(text, isOwn);
    if (value === undefined) continue;
    const end = lineEnd(text, entries(text).find(isProblem)?.node.range[1] ?? text.length);
    text = `${text.slice(0, end)}\n${key} = ${value}${text.slice(end)}`;
  }
  return text;
}

function without(text: string, isUnwanted: (entry: Entry) => boolean): string {
  let [kept, from] = ["", 0];
  for (const { node } of entries(text).filter(isUnwanted)) {
    // The keys of a table go with it.
    if (node.range[0] < from) continue;
    kept += text.slice(from, text.lastIndexOf("\n", node.range[0]) + 1);
    if (node.type === "TOMLTable") kept = kept.replace(/\n\n$/, "\n");
    from = lineEnd(text, node.range[1]) + 1;
  }
  return kept + text.slice(from);
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}
