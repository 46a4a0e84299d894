// Stepping, practice, links, limits, untrusted text and phones.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { atStep, download, example, frame, pageTest, report, settled, tab, type } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

/** Picks a state in practice, and gives the verdict. @param {Page} page @param {string} state */
async function pick(page, state) {
  await page.locator(".choices").getByRole("button", { name: state, exact: true }).click();
  await settled(page);
  return page.locator(".verdict").innerText();
}

pageTest("two searches step together, and a link and a reload keep the work", async (page) => {
  await atStep(page, 3);
  await page.getByLabel("Side by side").check();
  await settled(page);
  await frame(page, 1).getByRole("button", { name: "Forward" }).click();
  await atStep(page, 4, 0);

  await type(page, (await download(page, "Spec")).replace("A* from Arad", "Mine: Arad"));
  await page.reload();
  await settled(page);
  await atStep(page, 4, 1);
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.locator("#link:visible").waitFor();
  const link = await page.inputValue("#link");

  await page.evaluate(() => [localStorage, sessionStorage].forEach((store) => store.clear()));
  const other = await page.context().newPage();
  await other.goto(link);
  await settled(other);
  await atStep(other, 4, 1);
  assert.match(await other.title(), /^Mine: Arad/);

  await other.goto(link.slice(0, -40));
  await other.getByText("This link is damaged").waitFor();
});

// The values of f are those of figure 3.24 in Russell and Norvig's third edition.
pageTest("practice gives a reason for each right and wrong choice", async (page) => {
  await tab(page, "Practice");
  assert.match(await pick(page, "Zerind"), /^Not right: you took Zerind with f = 449, but Sibiu with f = 393/);
  assert.match(await pick(page, "None: the search ends"), /^Not right/);
  assert.match(await pick(page, "Sibiu"), /^Right: Sibiu, with f = 393, has the lowest f .* Timisoara with f = 447/);
  assert.match(await pick(page, "Arad"), /^Not right: .*visited at step 1/);
  assert.doesNotMatch(decodeURIComponent((await page.locator(".practice img").getAttribute("src")) ?? ""), /next first/);
  for (const state of ["Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"]) assert.match(await pick(page, state), /^Right/);
  assert.match(await pick(page, "None: the search ends"), /^Right: .*visited the goal Bucharest/);
  await page.getByText("4 of 6 right at the first try").waitFor();

  const tree = 'domain = "game-tree"\n[problem]\nroot = "A"\nchildren = { A = ["B", "C"], C = ["D", "E"] }\nvalues = { B = 3, D = 2, E = 9 }\n';
  await type(page, tree);
  await settled(page);
  assert.match(await pick(page, "C"), /^Not right: .*B comes before C/);
  for (const state of ["B", "C", "D"]) assert.match(await pick(page, state), /^Right/);
  assert.match(await pick(page, "E"), /^Not right: E is pruned, because α = 3 ≥ β = 2 at C/);
});

pageTest("explain finds the step at which an answer goes wrong", async (page) => {
  await tab(page, "Explain");
  await page.getByLabel("Order of visits").fill("Arad, Sibiu, Fagaras, Bucharest");
  await page.keyboard.press("Enter");
  await page.getByText("you took Fagaras with f = 415, but Rimnicu Vilcea with f = 413").first().waitFor();
  await page.getByLabel("Try every algorithm").check();
  await page.getByRole("button", { name: "Explain my answer" }).click();
  await page.getByText(/It could be .*greedy/).waitFor();
});

pageTest("an endless search can be stopped, and else ends at a limit", async (page) => {
  const endless = `domain = "rules"
[problem]
state = { n = 0 }
goal = "n < 0"
moves = [{ name = "up", set = { n = "n + 1" } }]
[search]
algorithm = "iddfs"
max_seconds = 1e6
`;
  await tab(page, "Result");
  await page.selectOption("#seconds", "600");
  await type(page, endless);
  await page.waitForFunction(() => document.title.startsWith("astar.toml"));
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText("Stopped.").first().waitFor();
  await page.selectOption("#seconds", "2");
  assert.equal((await report(page)).limit, "seconds");
  await example(page, "romania/astar.toml");
  assert.equal((await report(page)).cost, 418);
});

pageTest("the text in a link stays text in every view", async (page) => {
  const odd = "</script><b id=odd>&amp;";
  const text = `title = "${odd}"\ndomain = "graph"\n[problem]\ndirected = true\nstart = "S"\ngoal = "G"
edges = [["S", "${odd}"], ["${odd}", "G"]]\nheuristic = { S = 0, G = 0, "${odd}" = 5 }\n[search]\nname = "${odd}"\n`;
  const work = { files: [{ name: "<b id=odd>.toml", text }], choices: [{ algorithm: odd, search: 7 }], step: "x", lists: { path: odd } };
  await page.goto(`${page.url()}#work=${gzipSync(JSON.stringify(work)).toString("base64url")}`);
  await page.waitForFunction((title) => document.title.startsWith(title), odd);
  await settled(page);
  assert.equal(await page.locator("iframe").getAttribute("sandbox"), "allow-scripts");
  await frame(page).getByText(odd).first().waitFor();
  assert.equal(await frame(page).locator("#odd").count(), 0);
  await tab(page, "Draw");
  for (const view of ["Result", "Table", "Audit", "Explain", "Practice"]) {
    await tab(page, view);
    const shown = view === "Explain" ? page.inputValue("[name=path]") : page.locator("#view").innerText();
    assert.ok((await shown).includes(odd), view);
    assert.equal(await page.locator("#odd").count(), 0, view);
  }
});

pageTest("on a phone nothing is wider than the screen, and a maze is painted by touch", async (page) => {
  const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const view of ["Result", "Table", "Audit", "Explain", "Practice", "Steps"]) {
    await tab(page, view);
    await fits();
  }
  await page.getByRole("button", { name: "Problem" }).tap();
  await fits();
  await tab(page, "Draw");
  await page.getByRole("button", { name: "New maze" }).tap();
  await page.locator("#cells").tap();
  await fits();
  // The wall lies on the straight way of 10 steps.
  assert.equal((await report(page)).cost, 12);
}, { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
