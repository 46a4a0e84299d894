// All that a link holds and that survives a reload, and its form as JSON.

import type { NamedFile } from "../engine/messages";
import { decode, encode, fromBase64, toBase64 } from "./bytes";

export const VIEWS = ["steps", "result", "table", "audit", "explain", "practice"] as const;
export type View = (typeof VIEWS)[number];

/** Any step beyond the last one shows the last one. */
export const LAST_STEP = Number.MAX_SAFE_INTEGER;

/** What the menus of one side say. An empty text leaves the choice to the spec. */
export interface Choice {
  /** The index of one of the spec's searches. An algorithm replaces it. */
  search: number;
  algorithm: string;
  preset: string;
  /** The value of the key without which the algorithm cannot run. */
  required: string;
}

export interface Work {
  /** The spec, and then its data files. */
  files: NamedFile[];
  /** One, or two for side by side. */
  choices: Choice[];
  view: View;
  step: number;
  /** The visits that are done in practice. */
  practised: number;
  /** What is typed into the form of `explain`. */
  lists: Record<string, string>;
}

export const FIRST_SEARCH: Choice = { search: 0, algorithm: "", preset: "", required: "" };

export const textFile = (name: string, text: string): NamedFile => ({ name, bytes: encode(text) });

export function newWork(files: NamedFile[]): Work {
  return { files, choices: [FIRST_SEARCH], view: "steps", step: 0, practised: 1, lists: {} };
}

export function toJson(work: Work): string {
  const files = work.files.map(({ name, bytes }) => {
    const text = decode(bytes);
    return text.includes("\ufffd") ? { name, base64: toBase64(bytes) } : { name, text };
  });
  return JSON.stringify({ ...work, files });
}

/** The JSON may come from anyone, so every value is checked. Throws if there is no spec in it. */
export function fromJson(json: string): Work {
  const work = record(JSON.parse(json));
  const files = records(work.files).map((file) => ({
    name: string(file.name).replace(/.*\//s, "") || "spec.toml",
    bytes: "base64" in file ? fromBase64(string(file.base64)) : encode(string(file.text)),
  }));
  if (files.length === 0 || files.length > 100) throw new Error("there is no spec");
  const choices = records(work.choices).map((choice) => ({
    search: count(choice.search),
    algorithm: string(choice.algorithm),
    preset: string(choice.preset),
    required: string(choice.required),
  }));
  return {
    files,
    choices: choices.length > 0 ? choices.slice(0, 2) : [FIRST_SEARCH],
    view: VIEWS.find((view) => view === work.view) ?? "steps",
    step: count(work.step),
    practised: Math.min(count(work.practised), 100_000),
    lists: Object.fromEntries(Object.entries(record(work.lists)).map(([key, list]) => [key, string(list)])),
  };
}

const record = (value: unknown) => (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
const records = (value: unknown) => (Array.isArray(value) ? value.map(record) : []);
const string = (value: unknown) => (typeof value === "string" ? value.toWellFormed() : "");
const count = (value: unknown) => (Number.isSafeInteger(value) ? Math.max(0, value as number) : 0);
