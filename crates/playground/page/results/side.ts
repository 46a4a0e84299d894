// One column of results: its menus, and what the chosen view shows for its search.

import { find, fromTemplate, make } from "../dom";
import type { Engine } from "../engine/engine";
import type { Blocks, Catalogue, Input, Overview } from "../engine/messages";
import type { Choice, Work } from "../work/work";
import { documentOf } from "./blocks";
import { Frame } from "./frame";
import { Menus } from "./menus";
import { Practice } from "./practice";
import { Question } from "./question";

/** What a side needs from the page. */
export interface Owner {
  engine: Engine;
  catalogue: Catalogue;
  work: Work;
  /** Changes the work, and shows the results again. */
  change(part: Partial<Work>): void;
  choose(side: Side, choice: Choice): void;
  stepped(side: Side, step: number): void;
}

export class Side {
  readonly element = fromTemplate("#side");
  readonly menus: Menus;
  readonly frame: Frame;
  readonly question = new Question((lists) => this.owner.change({ lists }));
  readonly practice = new Practice((done) => this.owner.change({ practised: done }));
  private readonly output = find(".output", this.element);

  constructor(private readonly owner: Owner) {
    this.menus = new Menus(this.element, owner.catalogue, (choice) => owner.choose(this, choice));
    this.frame = new Frame(this.output, () => owner.work.step, (step) => owner.stepped(this, step));
  }

  set isBusy(isBusy: boolean) {
    this.output.ariaBusy = String(isBusy);
  }

  /** Throws what the engine throws. */
  async show(input: Input, choice: Choice, overview: Overview): Promise<void> {
    const { engine, work } = this.owner;
    if (work.view === "steps" && this.menus.hasSteps(choice, overview)) {
      const page = await engine.ask("page", input, {});
      this.frame.show(page.text, `Steps of search ${work.choices.indexOf(choice) + 1}`);
      this.warn(page.warnings);
    } else if (work.view === "steps" || work.view === "result") {
      this.showBlocks(await engine.ask("summary", input, {}));
    } else if (work.view === "table" || work.view === "audit") {
      this.showBlocks(await engine.ask(work.view, input, {}));
    } else if (work.view === "practice") {
      this.practice.show(await engine.ask("practice", input, { done: work.practised }));
      this.put(this.practice.element);
    } else if (Object.keys(work.lists).length === 0) {
      this.put();
    } else {
      this.showBlocks(await engine.ask("explain", input, { lists: work.lists, only_chosen: !this.question.triesAll }));
    }
  }

  showText(text: string, isError: boolean): void {
    this.put(make(isError ? "pre" : "p", { className: isError ? "mistake" : "help", role: "status" }, text));
  }

  private showBlocks({ blocks, warnings }: Blocks): void {
    this.put(documentOf(blocks));
    this.warn(warnings);
  }

  /** An element that is already there is left in place, so that it keeps the focus. */
  private put(...content: HTMLElement[]): void {
    const wanted = this.owner.work.view === "explain" ? [this.question.form, ...content] : content;
    for (const old of [...this.output.children]) if (!wanted.includes(old as HTMLElement)) old.remove();
    this.output.append(...wanted.filter((element) => !element.isConnected));
    this.warn([]);
  }

  private warn(warnings: string[]): void {
    const list = find(".warnings", this.element);
    list.replaceChildren(...warnings.map((warning) => make("li", {}, `warning: ${warning}`)));
    list.hidden = warnings.length === 0;
  }
}
