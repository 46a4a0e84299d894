// Opening files, painting a maze and drawing a graph.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { download, example, pageTest, report, reports, ROOT, settled, statewalk, tab, type } from "./support.js";

/**
 * Drops files on the editor, and waits for the spec that is made of them.
 * @param {import("playwright-core").Page} page
 * @param {Record<string, string | Buffer>} files
 */
async function drop(page, files) {
  const named = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await page.evaluateHandle((all) => {
    document.querySelector(".output")?.removeAttribute("aria-busy");
    const transfer = new DataTransfer();
    for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, named);
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await page.locator(".output[aria-busy=false]:visible, #notice:visible").first().waitFor();
}

const problem = (/** @type {string} */ path) => readFileSync(join(ROOT, "problems", path));

pageTest("dropped files are read as the command reads them", async (page) => {
  await drop(page, { "my maze.txt": Buffer.from("\ufeffS.#\r\n#.#\r\n#.G\r\n", "utf16le") });
  assert.equal((await report(page)).cost, 4);

  await drop(page, { "board.txt": "1 2 3\n4 5 6\n0 7 8\n" });
  assert.match(await download(page, "Spec"), /domain = "tiles"/);

  await drop(page, { "yard.map": problem("mazes/yard.map"), "yard.map.scen": problem("mazes/yard.map.scen") });
  const costs = (/** @type {string} */ lines) => reports(lines).map((it) => it.cost);
  const { stdout } = await statewalk(["solve", "problems/mazes/yard.map.scen", "--format", "json"]);
  assert.deepEqual(costs(await download(page, "Reports")), costs(stdout));
  assert.equal(await page.locator("tbody tr").count(), costs(stdout).length);

  await drop(page, { "roads.dot": "digraph { a -> b [weight=2]; b -> c [weight=3] }" });
  await type(page, `${await download(page, "Spec")}start = "a"\ngoal = "c"\n`);
  assert.equal((await report(page)).cost, 5);

  await drop(page, { "maze.toml": problem("mazes/maze.toml") });
  assert.match(await page.locator("#mistake").innerText(), /there is no file `maze.txt`/);
  await drop(page, { "maze.txt": problem("mazes/maze.txt") });
  assert.equal((await report(page)).status, "solved");

  await drop(page, { "graph.json": '{"nodes": []}' });
  assert.match(await page.locator("#notice").innerText(), /graph.json cannot be opened.*JSON/s);
});

pageTest("the spec follows a painted maze, and the maze follows the spec", async (page) => {
  await type(page, 'domain = "maze"\n# kept\n[problem]\ngrid = ["S...", "....", "...G"]\n[search.expect]\ncost = 5\n');
  await tab(page, "Draw");
  const box = await page.locator("#cells").boundingBox();
  assert.ok(box);
  const at = (/** @type {number} */ row, /** @type {number} */ column) =>
    page.mouse.move(box.x + ((column + 0.5) * box.width) / 4, box.y + ((row + 0.5) * box.height) / 3);
  await at(0, 1);
  await page.mouse.down();
  await at(2, 1);
  await page.mouse.up();
  assert.equal((await report(page)).status, "no-solution");

  await page.getByRole("button", { name: "Terrain" }).click();
  await page.locator("#cells").focus();
  for (const key of ["ArrowUp", "Space"]) await page.keyboard.press(key);
  assert.equal((await report(page)).cost, 9);
  const spec = await download(page, "Spec");
  assert.equal(spec, 'domain = "maze"\n# kept\n[problem]\ngrid = """\nS#..\n.~..\n.#.G\n"""\nterrain = { "~" = 5 }\n');

  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal((await report(page)).status, "no-solution");
});

pageTest("a graph is drawn with a pointer", async (page) => {
  await tab(page, "Draw");
  await page.getByRole("button", { name: "New graph" }).click();
  await settled(page);
  const node = (/** @type {string} */ name) => page.getByRole("button", { name: `Node ${name}` });
  await page.locator("#network").click({ position: { x: 200, y: 60 } });
  for (const [from, to, cost] of [["S", "G", "9"], ["S", "A", "2.5"], ["A", "G", "3"]]) {
    await node(from).hover();
    await page.mouse.down();
    const box = await node(to).boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 3 });
    await page.mouse.up();
    await page.keyboard.type(`${cost}\n`);
  }
  await node("A").click();
  await page.locator("#selected [name=name]").fill('a "b"');
  await page.locator("#selected [name=h]").fill("7");
  await page.keyboard.press("Enter");
  // 2.5 + 7 is more than 9, so A* misses the cheaper path.
  assert.equal((await report(page)).cost, 9);
  await tab(page, "Audit");
  assert.match(await page.locator(".document").innerText(), /a "b"\s+7\s+3/);
});

pageTest("a graph is drawn with the keyboard alone", async (page) => {
  /** Presses Tab until the focus is on an element whose name matches. */
  const reach = async (/** @type {RegExp} */ name, key = "Tab") => {
    for (let presses = 0; presses < 60; presses++) {
      await page.keyboard.press(key);
      if (name.test(await page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? ""))) return;
    }
    assert.fail(`Tab does not reach ${name}`);
  };
  // Tab passes through the editor.
  await reach(/^Steps$/);
  await reach(/^Spec$/, "Shift+Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await reach(/^New graph$/);
  await page.keyboard.press("Enter");
  await settled(page);
  await reach(/^Node S/);
  await page.keyboard.press("Enter");
  await reach(/^Add edge$/);
  await page.keyboard.press("Enter");
  await page.keyboard.type("4\n");
  assert.equal((await report(page)).cost, 4);
});

pageTest("editing an example keeps the order of its children", async (page) => {
  await example(page, "romania/dfs.toml");
  const before = await report(page);
  await tab(page, "Draw");
  await page.getByRole("button", { name: "Add node" }).click();
  assert.match(await download(page, "Spec"), /nodes = \["A"\]/);
  const now = await report(page);
  assert.deepEqual([now.path, now.counts], [before.path, before.counts]);
});
