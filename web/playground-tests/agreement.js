// The playground gives what the command gives.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { download, example, pageTest, reports, ROOT, settled, statewalk, tab, type } from "./support.js";

/** A spec is left out if one of its searches takes the command longer than this. */
const MOST_SECONDS = "2";

/** The text of the reports is compared, so that every digit counts. @param {string} lines */
const withoutTimes = (lines) => lines.replace(/"seconds":[\d.e-]+/g, "");

pageTest("the reports equal the command's for every spec in problems/ that is small enough", async (page) => {
  const paths = readdirSync(join(ROOT, "problems"), { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(".toml"));
  await page.selectOption("#seconds", "600");
  // This view runs no search until it is asked to.
  await tab(page, "Explain");
  const large = [];
  for (const path of paths) {
    const { stdout, stderr } = await statewalk(["solve", `problems/${path}`, "--format", "json", "--max-seconds", MOST_SECONDS]);
    assert.notEqual(stdout, "", stderr);
    if (reports(stdout).some((it) => it.limit === "seconds")) {
      large.push(path);
      continue;
    }
    await example(page, path);
    assert.equal(withoutTimes(await download(page, "Reports")), withoutTimes(stdout), path);
  }
  console.log(`${paths.length - large.length} of ${paths.length} specs were compared. Too large: ${large.join(", ")}`);
  assert.ok(large.length < paths.length / 5);
});

pageTest("the menus offer the command's domains and algorithms", async (page) => {
  const list = JSON.parse((await statewalk(["list", "--format", "json"])).stdout);
  const values = (/** @type {string} */ group) =>
    page.locator(`optgroup[label="${group}"]`).first().locator("option").evaluateAll((all) => all.map((it) => it.getAttribute("value")));
  const names = (/** @type {{ name: string }[]} */ items) => items.map((it) => it.name).sort();
  assert.deepEqual((await values("Begin a new spec")).sort(), names(list.domains), "see `registry` in crates/playground");
  const forPaths = await values("Another algorithm");
  await example(page, "games/three-by-three.toml");
  assert.deepEqual([...forPaths, ...(await values("Another algorithm"))].sort(), names(list.algorithms));
});

pageTest("the menus act as flags, and tables and pictures are the command's", async (page) => {
  await page.locator("[name=algorithm]").first().selectOption("bfs");
  await settled(page);
  await page.locator("[name=preset]").first().selectOption("aima3");
  await tab(page, "Table");
  const flags = ["problems/romania/astar.toml", "--algorithm", "bfs", "--preset", "aima3"];
  for (const [name, format] of [["CSV", "csv"], ["Markdown", "markdown"], ["LaTeX", "latex"]]) {
    assert.equal(await download(page, name), (await statewalk(["trace", ...flags, "--format", format])).stdout);
  }
  assert.match(await page.locator("tbody tr").nth(1).innerText(), /^1\s+Arad\s+Sibiu/);

  const folder = mkdtempSync(join(tmpdir(), "playground-"));
  const drawn = async (/** @type {string} */ file) => {
    await statewalk(["draw", ...flags, "-o", join(folder, file)]);
    return readFileSync(join(folder, file), "utf8");
  };
  assert.ok(await download(page, "Picture") === await drawn("run.svg"));
  // The page holds usize::MAX, which has 32 bits in WebAssembly.
  const wanted = (await drawn("run.html")).replaceAll(String(2n ** 64n - 1n), String(2 ** 32 - 1));
  assert.ok(await download(page, "Step-through") === wanted);
  rmSync(folder, { recursive: true });
});

pageTest("an error is marked in place, with the command's message", async (page) => {
  const spec = 'domain = "graph"\n[problem]\ndirected = true\nedges = [["😀", "Sibiu"]]\nstart = "😀"\ngoal = ["😀", "Sibu"]\n';
  await type(page, spec);
  await settled(page);
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), '"Sibu"');
  const folder = mkdtempSync(join(tmpdir(), "playground-"));
  writeFileSync(join(folder, "astar.toml"), spec);
  assert.equal(await page.locator("#mistake").textContent(), (await statewalk(["solve", "astar.toml"], folder)).stderr.trimEnd());
  rmSync(folder, { recursive: true });

  await type(page, spec.replace("Sibu", "Sibiu"));
  await settled(page);
  assert.equal(await page.locator(".cm-lintRange-error, #mistake:visible").count(), 0);
});
