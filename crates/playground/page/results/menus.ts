// The menus that choose the algorithm and the preset of one side. They act as the command's flags do.

import { find, make } from "../dom";
import type { Catalogue, Input, Overview } from "../engine/messages";
import { type Choice, FIRST_SEARCH } from "../work/work";

/** A value to begin with, for each key that an algorithm requires. */
const FIRST_VALUES: Record<string, string | undefined> = { schedule: "{ start = 100, factor = 0.9, length = 50 }", node_limit: "6" };

export class Menus {
  private readonly algorithm: HTMLSelectElement;
  private readonly preset: HTMLSelectElement;
  private readonly required: HTMLInputElement;

  constructor(
    private readonly side: HTMLElement,
    private readonly catalogue: Catalogue,
    onChoose: (choice: Choice) => void,
  ) {
    this.algorithm = find("[name=algorithm]", side);
    this.preset = find("[name=preset]", side);
    this.required = find("[name=required]", side);
    const choose = (preset: string, required: string) => {
      const { value } = this.algorithm;
      const isOwn = /^\d+$/.test(value);
      onChoose({ search: isOwn ? Number(value) : 0, algorithm: isOwn ? "" : value, preset, required });
    };
    this.algorithm.addEventListener("change", () => {
      const key = this.find(this.algorithm.value)?.required?.key;
      choose(this.preset.value, key ? (FIRST_VALUES[key] ?? "3") : "");
    });
    for (const field of [this.preset, this.required]) {
      field.addEventListener("change", () => choose(this.preset.value, this.required.value));
    }
  }

  /** The choice without what does not suit this spec. */
  suited(choice: Choice, overview: Overview): Choice {
    const isKnown = this.find(choice.algorithm)?.is_for_games === overview.is_game;
    const suited = isKnown || (!choice.algorithm && choice.search < overview.searches.length) ? choice : FIRST_SEARCH;
    const isOffered = suited.preset === "default" || this.presets(suited, overview).some((it) => it.name === suited.preset);
    return isOffered ? suited : { ...suited, preset: "" };
  }

  show(choice: Choice, overview: Overview): void {
    const own = overview.searches.map(({ name, algorithm, preset }, index) => {
      const [title, details] = [this.find(algorithm)?.title ?? algorithm, name ?? preset];
      const number = overview.searches.length > 1 ? `${index + 1}. ` : "";
      return new Option(`${number}${title}${details && number ? ` (${details})` : ""}`, String(index));
    });
    const suitable = this.catalogue.algorithms.filter((it) => it.is_for_games === overview.is_game);
    this.algorithm.replaceChildren(
      make("optgroup", { label: "As in the spec" }, ...own),
      make("optgroup", { label: "Another algorithm" }, ...suitable.map((it) => new Option(`${it.title} (${it.name})`, it.name))),
    );
    this.algorithm.value = choice.algorithm || String(choice.search);

    const written = choice.algorithm ? null : overview.searches[choice.search].preset;
    this.preset.replaceChildren(
      new Option(written ? `${written}, as in the spec` : "no preset", ""),
      ...(written ? [new Option("no preset", "default")] : []),
      ...this.presets(choice, overview).map((it) => new Option(`${it.name}: ${it.source}`, it.name)),
    );
    this.preset.value = choice.preset === "default" && !written ? "" : choice.preset;

    const required = this.find(choice.algorithm)?.required;
    Object.assign(find(".required", this.side), { hidden: !required, title: required?.help ?? "" });
    find(".required span", this.side).textContent = required?.key ?? "";
    this.required.value = choice.required;
  }

  flags({ search, algorithm, preset, required }: Choice): Pick<Input, "search" | "flags"> {
    const flags: [string, string][] = [["algorithm", algorithm], ["preset", preset], [this.find(algorithm)?.required?.key ?? "", required]];
    return { search: algorithm ? undefined : search, flags: flags.filter(([key, value]) => key && value) };
  }

  hasSteps(choice: Choice, overview: Overview): boolean {
    return !overview.is_batch && this.find(nameOf(choice, overview))?.has_steps === true;
  }

  private find(name: string) {
    return this.catalogue.algorithms.find((algorithm) => algorithm.name === name);
  }

  private presets(choice: Choice, overview: Overview) {
    return this.catalogue.presets.filter((preset) => preset.algorithms.includes(nameOf(choice, overview)));
  }
}

const nameOf = (choice: Choice, overview: Overview) => choice.algorithm || overview.searches[choice.search].algorithm;

/** What to put beside the first search: the spec's next one, or else another algorithm. */
export function secondChoice(first: Choice, overview?: Overview): Choice {
  if (!overview) return first;
  if (!first.algorithm && overview.searches.length > 1) {
    return { ...FIRST_SEARCH, search: (first.search + 1) % overview.searches.length };
  }
  const [usual, other] = overview.is_game ? ["minimax", "alphabeta"] : ["bfs", "dfs"];
  return { ...FIRST_SEARCH, algorithm: nameOf(first, overview) === usual ? other : usual };
}
