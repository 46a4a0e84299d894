// Chooses the pictures that are shown: side by side if there is room, and otherwise one at a time.
import { byId, clamp, element, find } from "./elements.js";
import { makePane, readableScales } from "./pane.js";
import { makeSolutions } from "./words.js";

/** @import {Search} from "./data.js" */

const BOTH = "Both";

/** The picture that the reader has chosen. It holds for the other searches too. */
let chosen = "";

/**
 * @param {Search} search
 * @param {() => void} onChoice
 */
export function makePanes(search, onChoice) {
  const { pictures, solutions, steps } = search;
  const panes = pictures.map(makePane);
  const headings = pictures.map((picture) => picture.heading);
  const solution = solutions.shown.length > 0 ? makeSolutions(search) : null;
  const solutionHeading = solution && find(solution, "h2").textContent;
  // The last step opens with the solutions if no picture has them all.
  let wantsSolution = solutions.shown.length > 1 || pictures.every((picture) => picture.note !== "");
  byId("panes").replaceChildren(...panes.map((pane) => pane.section), ...(solution ? [solution] : []));

  /** The names of the tabs, and the one that is pressed. */
  function tabs() {
    const hasRoom = getComputedStyle(document.body).getPropertyValue("--side-by-side").trim() === "yes";
    const names = hasRoom && panes.length > 1 ? [...headings, BOTH] : headings;
    // On a small screen, a search tree is better than a corner of a large graph.
    const isLarge = pictures[0].has_names && panes[0].width * readableScales().least > byId("panes").offsetWidth;
    const usual = hasRoom || (isLarge && pictures.at(-1)?.tree) ? names[names.length - 1] : names[0];
    return { names, pressed: names.includes(chosen) ? chosen : usual };
  }

  /**
   * Shows and hides the panes, which decides how much room everything has.
   * @param {number} step
   */
  function choose(step) {
    const { names, pressed } = tabs();
    const offered = solutionHeading && step === steps.length - 1 ? [...names, solutionHeading] : names;
    const showsSolution = wantsSolution && offered !== names;
    panes.forEach(({ section }, index) => {
      section.hidden = pressed === BOTH ? showsSolution && index > 0 : showsSolution || headings[index] !== pressed;
    });
    if (solution) solution.hidden = !showsSolution;
    document.body.classList.toggle("one-picture", pressed !== BOTH);

    if (byId("tabs").textContent !== offered.join("")) byId("tabs").replaceChildren(...offered.map(makeTab));
    for (const tab of byId("tabs").children) {
      tab.ariaPressed = String(tab.textContent === (showsSolution ? solutionHeading : pressed));
    }
    byId("limit").textContent = steps[step].limit;

    // The problem takes more than half of the width if it can then be read whole.
    const share = (panes[0].width * readableScales().least + 36) / byId("panes").offsetWidth;
    panes[0].section.style.flex = pressed === BOTH ? `0 0 ${100 * (share > 0.6 ? 0.5 : clamp(share, 0.45, 1))}%` : "";
  }

  /** @param {string} name */
  function makeTab(name) {
    const tab = element("button", name);
    tab.addEventListener("click", () => {
      wantsSolution = name === solutionHeading;
      if (!wantsSolution) chosen = name;
      onChoice();
    });
    return tab;
  }

  /** @param {number} step */
  function show(step) {
    for (const pane of panes.filter(({ section }) => !section.hidden)) pane.show(steps[step], step);
  }

  return { choose, show };
}
