// The menu of downloads.

import { find, make, notify } from "../dom";
import { type Engine, Stopped } from "../engine/engine";
import type { Input, Written } from "../engine/messages";

/** The first side's search, and the step at which its frame stands. */
export type Shown = () => { input: Input; step?: number };

export function offerDownloads(engine: Engine, shown: Shown): void {
  const menu = find<HTMLDetailsElement>("#downloads");
  const close = () => (menu.open = false);
  const offer = (label: string, download: () => Promise<void> | void) => {
    const onclick = async () => {
      close();
      find("summary", menu).focus();
      try {
        await download();
      } catch (error) {
        if (!(error instanceof Stopped)) notify((error as Error).message);
      }
    };
    find("div", menu).append(make("button", { onclick }, label));
  };
  const offerWritten = (label: string, ending: string, write: (input: Input, step?: number) => Promise<Written>) =>
    offer(label, async () => {
      const { input, step } = shown();
      saveAs(input.files[0].name.replace(/\.toml(\.txt)?$/i, "") + ending, (await write(input, step)).text);
    });

  offer("Spec (TOML)", () => shown().input.files.forEach(({ name, bytes }) => saveAs(name, bytes)));
  offerWritten("Picture (SVG)", ".svg", (input, step) => engine.ask("picture", input, { step, tree: false }));
  offerWritten("Search tree (SVG)", "-tree.svg", (input, step) => engine.ask("picture", input, { step, tree: true }));
  offerWritten("Step-through page (HTML)", ".html", (input) => engine.ask("page", input, {}));
  for (const [format, extension] of Object.entries({ CSV: "csv", Markdown: "md", LaTeX: "tex", text: "txt" })) {
    offerWritten(`Table (${format})`, `-table.${extension}`, (input) => engine.ask("trace", input, { extension }));
  }
  // Unless a menu overrides the spec, there is a report for each of its searches.
  const everySearch = (input: Input) => (input.flags?.length ? input : { ...input, search: undefined });
  offerWritten("Reports (JSON)", ".json", (input) => engine.ask("reports", everySearch(input), {}));

  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    close();
    find("summary", menu).focus();
  });
  addEventListener("click", ({ target }) => menu.contains(target as Node) || close());
  addEventListener("blur", close);
}

function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
