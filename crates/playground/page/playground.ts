// Holds the work, and brings the editor, the drawing and the results up to date when it changes.

import { find, notify, Switch } from "./dom";
import { Drawing } from "./drawing/drawing";
import { type Engine, Refused, Stopped } from "./engine/engine";
import type { Catalogue, Input, Mistake, Overview } from "./engine/messages";
import { secondChoice } from "./results/menus";
import { type Owner, Side } from "./results/side";
import { Editor } from "./spec/editor";
import { forgetAddress, save } from "./work/saving";
import { type Choice, LAST_STEP, newWork, textFile, type View, type Work } from "./work/work";

/** The pause in typing after which the spec is run, in milliseconds. */
const PAUSE = 250;

const PAIRED_VIEWS: View[] = ["steps", "result", "table"];

export class Playground implements Owner {
  work = newWork([]);
  onEdit = () => {};
  readonly editor = new Editor((index, text) => this.edited(index, text));
  private readonly drawing = new Drawing(this.editor, () => (this.work.step = LAST_STEP));
  private readonly views = new Switch("#views", "steps", (view) => this.change({ view: view as View }));
  private readonly two = find<HTMLInputElement>("#two");
  private readonly seconds = find<HTMLSelectElement>("#seconds");
  private readonly sides: Side[];
  /** Undefined until the files have been loaded without an error. */
  private overview?: Overview;
  private timer = 0;
  /** Counts the runs, so that one that was overtaken shows nothing. */
  private runs = 0;

  constructor(
    readonly engine: Engine,
    readonly catalogue: Catalogue,
  ) {
    this.sides = [new Side(this), new Side(this)];
    find("#view").append(...this.sides.map((side) => side.element));
    this.two.addEventListener("change", () => {
      const [first] = this.work.choices;
      this.change({ choices: this.two.checked ? [first, secondChoice(first, this.overview)] : [first] });
    });
    this.seconds.value = "10";
    this.seconds.addEventListener("change", () => this.run());
    const button = find("#run");
    button.addEventListener("click", () => (button.classList.contains("stop") ? engine.stop() : this.run()));
    engine.onBusy = (isBusy) => {
      button.classList.toggle("stop", isBusy);
      button.textContent = isBusy ? "Stop" : "Run";
    };
  }

  open(work: Work): void {
    [this.work, this.overview] = [work, undefined];
    this.editor.open(work.files);
    this.drawing.forget();
    this.sides[0].question.show(work.lists);
    this.sides[0].practice.reset();
    void this.run();
  }

  change(part: Partial<Work>): void {
    Object.assign(this.work, part);
    this.save();
    void this.run();
  }

  choose(side: Side, choice: Choice): void {
    this.sides[0].practice.reset();
    this.change({ choices: this.work.choices.with(this.sides.indexOf(side), choice), practised: 1 });
  }

  stepped(side: Side, step: number): void {
    this.work.step = step;
    this.save();
    for (const other of this.sides) if (other !== side) other.frame.goTo(step);
  }

  save(): void {
    if (save("current", this.work)) forgetAddress();
    else notify("This browser cannot keep the work after a reload, or the files are too large. Download the spec to keep it.");
  }

  /** The search of the first side, and its step if it shows one. */
  shown(): { input: Input; step?: number } {
    return { input: this.input(0), step: this.work.view === "steps" ? this.sides[0].frame.step : undefined };
  }

  private input(side?: number): Input {
    const flags = side === undefined ? {} : this.sides[side].menus.flags(this.work.choices[side]);
    return { files: this.work.files, seconds: Number(this.seconds.value), ...flags };
  }

  private edited(index: number, text: string): void {
    const { work } = this;
    work.files = work.files.with(index, textFile(work.files[index].name, text));
    work.practised = 1;
    this.sides[0].practice.reset();
    if (index > 0) this.drawing.forget();
    this.save();
    save("edited", work);
    this.onEdit();
    this.overview = undefined;
    this.cancel();
    this.timer = window.setTimeout(() => this.run(), PAUSE);
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.runs++;
    this.engine.stop();
    for (const side of this.sides) side.isBusy = true;
  }

  private async run(): Promise<void> {
    this.cancel();
    const [run, { work }] = [this.runs, this];
    const isPaired = PAIRED_VIEWS.includes(work.view);
    const sides = this.sides.slice(0, isPaired ? work.choices.length : 1);
    this.views.show(work.view);
    this.two.checked = work.choices.length === 2;
    this.two.disabled = !isPaired;
    for (const side of this.sides) side.element.hidden = !sides.includes(side);

    let mistake: Mistake | undefined;
    const fail = (error: unknown, failed: Side[]) => {
      if (run !== this.runs) return;
      if (!(error instanceof Refused || error instanceof Stopped)) throw error;
      const isError = error instanceof Refused;
      for (const side of failed) side.showText(isError ? error.message : "Stopped. Press Run to start again.", isError);
      const isInFile = isError && work.files.some(({ name }) => name === error.mistake.place?.file);
      if (isError && (isInFile || !this.overview)) mistake ??= error.mistake;
    };
    try {
      this.overview ??= await this.engine.ask("overview", this.input(), {});
    } catch (error) {
      fail(error, sides);
    }
    if (run !== this.runs) return;
    const { overview } = this;
    this.drawing.show(overview);
    this.editor.mark(mistake);
    if (overview) {
      document.title = `${overview.title ?? work.files[0].name} · statewalk playground`;
      work.choices = work.choices.map((choice, index) => ({ ...this.sides[index].menus.suited(choice, overview) }));
      const shown = sides.map(async (side, index) => {
        side.menus.show(work.choices[index], overview);
        await side.show(this.input(index), work.choices[index], overview).catch((error) => fail(error, [side]));
        if (run === this.runs) side.isBusy = false;
      });
      await Promise.all(shown);
      if (run !== this.runs) return;
      if (mistake) this.editor.mark(mistake);
    }
    for (const side of this.sides) side.isBusy = false;
  }
}
