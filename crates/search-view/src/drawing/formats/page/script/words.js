// The sentence, the lists and the solutions. A label is only ever set as text.
import { byId, element, find, fromTemplate, overflows } from "./elements.js";

/** @import {Search} from "./data.js" */

/** In a sentence, a board with a longer label is drawn. A shorter label stays in one piece. */
const LONGEST_BOARD_AS_TEXT = 12;
/** The shares of the page's height that the sentence may take at every step, and at a single step. */
const SENTENCE_SHARES = { kept: 0.17, most: 0.3 };
const LEAST_SENTENCE_PIXELS = 13;

/**
 * A state as its label, or as its board.
 * @param {Search} search
 * @param {string} label
 */
function state(search, label) {
  if (!Object.hasOwn(search.boards, label)) return element("span", label, "label");
  const board = element("span", label, "label board");
  board.dataset.rows = search.boards[label];
  board.classList.toggle("large", search.boards[label].split("\n").length > 5);
  board.classList.toggle("letters", !/\S\S/.test(search.boards[label]));
  return board;
}

/**
 * Fills the sentence's box.
 * @param {Search} search
 * @param {string} sentence
 */
function writeSentence(search, sentence) {
  const lengths = [...new Set(Object.keys(search.boards).map((it) => it.length))].sort((a, b) => b - a);
  const line = element("span", "");
  let written = 0;
  for (let at = 0; at < sentence.length; at++) {
    if (at > 0 && sentence[at - 1] !== " ") continue;
    const starts = lengths.map((length) => sentence.slice(at, at + length));
    const label = starts.find((it) => Object.hasOwn(search.boards, it));
    if (!label) continue;
    const isDrawn = label.length > LONGEST_BOARD_AS_TEXT;
    line.append(sentence.slice(written, at), isDrawn ? state(search, label) : element("span", label, "whole"));
    written = at + label.length;
    at = written - 1;
  }
  line.append(sentence.slice(written));
  byId("sentence").replaceChildren(line);
}

/**
 * Shows all of a sentence. Its box grows for it, and a very long one gets smaller letters.
 * @param {Search} search
 * @param {string} sentence
 */
export function showSentence(search, sentence) {
  const box = byId("sentence");
  writeSentence(search, sentence);
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  while (box.offsetHeight > innerHeight * SENTENCE_SHARES.most && size > LEAST_SENTENCE_PIXELS) {
    size = Math.max(size - 1, LEAST_SENTENCE_PIXELS);
    box.style.fontSize = `${size}px`;
  }
}

/**
 * The first list is read from its start, and the second from its end.
 * @param {Search} search
 * @param {number} step
 * @param {number} which
 */
function makeList(search, step, which) {
  const { items, left_out: leftOut } = search.steps[step].lists?.[which] ?? { items: [], left_out: 0 };
  const before = new Set(search.steps[step - 1]?.lists?.[which].items);
  const [name, order] = search.lists[which];
  const section = fromTemplate("list");
  section.dataset.name = name;
  find(section, "h2").append(name, " ", element("small", `· ${order}`));
  const list = find(section, "ol");
  const entries = items.map((item) => {
    const [label, score, isFromGoal] = search.entries[item];
    const entry = element("li", "", before.has(item) ? "" : "new");
    entry.append(state(search, label));
    if (score) entry.append(element("small", score));
    if (isFromGoal) entry.classList.add("from-goal");
    return entry;
  });
  list.append(...entries);
  if (items.length === 0) list.append(element("li", "empty", "remark"));
  if (leftOut > 0 && which === 0) list.append(element("li", `and ${leftOut} more`, "remark"));
  if (leftOut > 0 && which > 0) list.prepend(element("li", `${leftOut} earlier`, "remark"));
  return { section, list, entries, leftOut };
}

/**
 * Shows the entries that fit. A button counts the others, and opens the whole list.
 * @param {Search} search
 * @param {number} step
 */
export function showLists(search, step) {
  const lists = search.lists.map((_, which) => makeList(search, step, which));
  byId("lists").replaceChildren(...lists.map(({ section }) => section));
  byId("lists").hidden = search.steps[step].lists === null;
  lists.forEach(({ section, list, entries, leftOut }, which) => {
    if (!overflows(list)) return;
    const more = find(section, ".more");
    const fromFirst = which === 0 ? entries : entries.toReversed();
    // In either direction, the same number of entries fills the rows.
    list.replaceChildren(...fromFirst);
    const bottom = list.getBoundingClientRect().bottom + 1;
    let count = fromFirst.filter((it) => it.getBoundingClientRect().bottom <= bottom).length + 1;
    do {
      count--;
      list.replaceChildren(...(which === 0 ? entries.slice(0, count) : entries.slice(entries.length - count)));
    } while (count > 0 && overflows(list));
    more.hidden = false;
    more.textContent = `+${entries.length - count + leftOut} ${which === 0 ? "more" : "earlier"}`;
    more.addEventListener("click", () => showInDialog(makeList(search, step, which).section));
  });
}

/** @param {Node} content */
export function showInDialog(content) {
  byId("detail").replaceChildren(content);
  /** @type {HTMLDialogElement} */ (byId("dialog")).showModal();
}

/**
 * Gives the sentence and the lists the height that their longest steps need, up to a limit. The
 * pictures then hold still from step to step.
 * @param {Search} search
 */
export function reserveRoom(search) {
  const [sentence, lists] = [byId("sentence"), byId("lists")];
  /** @param {(step: number) => number} size */
  const largest = (size) => [...search.steps.keys()].sort((a, b) => size(b) - size(a)).slice(0, 3);

  Object.assign(sentence.style, { minHeight: "", fontSize: "" });
  const last = search.steps.length - 1;
  const heights = largest((step) => (step === last ? 0 : search.steps[step].sentence.length)).map((step) => {
    writeSentence(search, search.steps[step].sentence);
    return sentence.offsetHeight;
  });
  sentence.style.minHeight = `${Math.min(Math.max(...heights), innerHeight * SENTENCE_SHARES.kept)}px`;

  lists.hidden = false;
  search.lists.forEach((_, which) => {
    const name = `--needed-${which}`;
    lists.style.removeProperty(name);
    const needs = largest((step) => search.steps[step].lists?.[which].items.length ?? 0).map((step) => {
      const made = search.lists.map((__, own) => makeList(search, step, own));
      lists.replaceChildren(...made.map(({ section }) => section));
      const rows = [...made[which].list.children].map((it) => it.getBoundingClientRect());
      const top = Math.min(...rows.map((it) => it.top));
      return [Math.max(...rows.map((it) => it.bottom)) - top, Math.max(...rows.map((it) => it.height))];
    });
    lists.style.setProperty(name, `${Math.ceil(Math.max(...needs.map(([all]) => all)))}px`);
    lists.style.setProperty(`--row-${which}`, `${Math.ceil(Math.max(...needs.map(([, row]) => row)))}px`);
  });
}

/** @param {Search} search */
export function makeSolutions(search) {
  const { shown, left_out: leftOut } = search.solutions;
  const section = fromTemplate("solutions");
  const isOne = shown.length + leftOut === 1;
  find(section, "h2").textContent = isOne ? "Solution" : "Solutions";
  const view = find(section, ".window");
  shown.forEach(({ summary, states }, index) => {
    const path = element("ol", "");
    for (const [action, label] of states) {
      const entry = element("li", "");
      if (path.children.length > 0) entry.append(element("small", `${action} →`.trimStart()));
      entry.append(state(search, label));
      path.append(entry);
    }
    view.append(element("h3", isOne ? summary : `Solution ${index + 1}: ${summary}`), path);
  });
  if (leftOut > 0) view.append(element("h3", `There are ${leftOut} more.`));
  return section;
}
