// Starts the engine, and connects the header: examples, files, links and downloads.

import startBrotli, { decompress } from "brotli-dec-wasm/web";
import brotli from "brotli-dec-wasm/web/bg.wasm";
import examples from "built:examples";
import { find, make, notify, Switch } from "./dom";
import { NEW_GRAPH } from "./drawing/graph-keys";
import { NEW_MAZE } from "./drawing/maze-keys";
import { Engine, Stopped } from "./engine/engine";
import { Playground } from "./playground";
import { decode, fromBase64 } from "./work/bytes";
import { offerDownloads } from "./work/downloads";
import { openFiles } from "./work/opening";
import { fromAddress, linkTo, restore } from "./work/saving";
import { LAST_STEP, newWork, textFile, type Work } from "./work/work";

const FIRST_EXAMPLE = { path: "romania/astar.toml", step: 3 };

const menu = find<HTMLSelectElement>("#examples");

function example(path: string): Work {
  const files = examples.find((it) => it.path === path)?.files ?? [];
  return newWork(files.map(({ name, text }) => textFile(name, text)));
}

function connectLayout(): void {
  const narrow = matchMedia("(max-width: 899px)");
  const apply = (value: string) => (find("main").dataset.layout = value);
  const layout = new Switch("#layout", "", apply);
  const fit = () => layout.show(apply(narrow.matches ? "search" : "both"));
  narrow.addEventListener("change", fit);
  fit();
  new Switch("#editors", "text", (shown) => {
    for (const id of ["text", "drawing"]) find(`#${id}`).hidden = id !== shown;
  });
  find("#notice button").addEventListener("click", () => notify(""));
}

/** Shows the work, and selects it in the menu if it is an example. */
function show(playground: Playground, work: Work): void {
  const spec = decode(work.files[0].bytes);
  menu.value = examples.find(({ files }) => files[0].text === spec)?.path ?? "";
  playground.open(work);
}

/** Shows the work in the view that is chosen now. */
function begin(playground: Playground, work: Work): void {
  notify("");
  show(playground, { ...work, view: playground.work.view });
  playground.save();
}

function connectExamples(playground: Playground): void {
  const { domains } = playground.catalogue;
  const own = Object.assign(new Option("Your last edited spec", "edited"), { disabled: !restore("edited") });
  const folders = Map.groupBy(examples, ({ path }) => path.replace(/\/?[^/]*$/, ""));
  menu.append(
    Object.assign(new Option("Examples", ""), { disabled: true }),
    own,
    make("optgroup", { label: "Begin a new spec" }, ...domains.map(({ name }) => new Option(`New ${name}`, name))),
    ...[...folders].map(([label, specs]) => make("optgroup", { label }, ...specs.map((it) => new Option(it.title, it.path)))),
  );
  menu.addEventListener("change", () => {
    const { value } = menu;
    const domain = domains.find(({ name }) => name === value);
    const work = value === "edited" ? restore("edited") : domain ? newWork([textFile(`${value}.toml`, domain.template)]) : example(value);
    if (work) begin(playground, work);
    // The arrow keys go on from here.
    menu.value = value;
  });
  playground.onEdit = () => {
    own.disabled = false;
    menu.value = "";
  };
  for (const [name, spec] of Object.entries({ maze: NEW_MAZE, graph: NEW_GRAPH })) {
    const work = () => ({ ...newWork([textFile(`${name}.toml`, spec)]), step: LAST_STEP });
    find(`#new-${name}`).addEventListener("click", () => begin(playground, work()));
  }
  find("#undo").addEventListener("click", () => playground.editor.undo());
}

function connectFiles(playground: Playground): void {
  const open = async (chosen: File[]) => {
    if (chosen.length === 0) return;
    playground.engine.stop();
    try {
      const files = await openFiles(chosen, playground.work.files, playground.engine);
      begin(playground, newWork(files));
    } catch (error) {
      if (!(error instanceof Stopped)) notify((error as Error).message);
    }
  };
  const chooser = find<HTMLInputElement>("#chooser");
  find("#open").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    void open([...(chooser.files ?? [])]);
    chooser.value = "";
  });

  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  let timer = 0;
  const over = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // While this class is set, the frames let the drop through to this page.
    document.body.classList.add("dropping");
    clearTimeout(timer);
    timer = window.setTimeout(() => document.body.classList.remove("dropping"), 600);
  };
  const drop = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    // The editor would otherwise insert the file's text.
    event.stopPropagation();
    document.body.classList.remove("dropping");
    void open([...(event.dataTransfer?.files ?? [])]);
  };
  for (const type of ["dragenter", "dragover"] as const) addEventListener(type, over, true);
  addEventListener("drop", drop, true);
}

async function copyLink(work: Work): Promise<void> {
  const link = await linkTo(work);
  if (link === undefined) {
    notify("The files are too large for a link. Download them instead.");
    return;
  }
  const local = location.protocol === "file:" ? " Someone else needs a copy of this page, and the part of the link from # on." : "";
  try {
    await navigator.clipboard.writeText(link);
    notify(`The link is copied. It holds the spec and the step.${local}`, link);
  } catch {
    notify(`Copy this link. It holds the spec and the step.${local}`, link);
    find<HTMLInputElement>("#link").select();
  }
}

async function linkedWork(): Promise<Work | undefined> {
  try {
    return await fromAddress();
  } catch {
    notify("This link is damaged. Perhaps only a part of it was copied.");
    return undefined;
  }
}

async function start(): Promise<void> {
  connectLayout();
  // Not every browser has a decoder for Brotli that a script can use.
  await startBrotli({ module_or_path: brotli });
  const module = new Uint8Array(decompress(fromBase64(find("#module").textContent)));
  const engine = new Engine(await WebAssembly.compile(module));
  const playground = new Playground(engine, await engine.ask("catalogue", { files: [], seconds: 60 }, {}));
  connectExamples(playground);
  connectFiles(playground);
  offerDownloads(engine, () => playground.shown());
  find("#share").addEventListener("click", () => copyLink(playground.work));
  addEventListener("hashchange", async () => {
    const work = await linkedWork();
    if (work) show(playground, work);
  });
  show(playground, (await linkedWork()) ?? restore("current") ?? { ...example(FIRST_EXAMPLE.path), step: FIRST_EXAMPLE.step });
}

start().catch((error: Error) => notify(`The playground cannot start in this browser. Try a newer one.\n${error.message}`));
