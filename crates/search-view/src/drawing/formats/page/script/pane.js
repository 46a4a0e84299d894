// One picture in its window. It is shown whole if it can then be read, and otherwise follows the search.
import { clamp, find, fromTemplate } from "./elements.js";
import { makeTree, union } from "./tree.js";

/** @import {Box, Picture, Step} from "./data.js" */
/** @import {Shot} from "./tree.js" */

/** The size of scores and of α and β, in a picture's units. Names are larger. */
const SMALL_PRINT = 12;
/** A problem that almost fits is shown whole, down to this share of the least scale. */
const WHOLE_PROBLEM = 0.86;
const MARGIN = 5;
const SCROLL_BAR = 12;

/** The scales between which a picture is easy to read. The style sheet gives the least size of text. */
export function readableScales() {
  const least = parseFloat(getComputedStyle(find(document, "#least-text")).fontSize) / SMALL_PRINT;
  return { least, most: least * 1.75 };
}

/** @param {Picture} picture */
export function makePane(picture) {
  const section = fromTemplate("pane");
  const [view, zoom, note] = [".window", ".zoom", ".note"].map((name) => find(section, name));
  find(section, "h2").textContent = picture.heading;
  view.innerHTML = picture.svg;
  const svg = /** @type {SVGSVGElement} */ (view.firstElementChild);
  svg.setAttribute("aria-label", picture.heading);
  const { x, y, width, height } = svg.viewBox.baseVal;
  const groups = [...svg.querySelectorAll("[data-from]")].map((group) => ({
    group,
    from: Number(group.getAttribute("data-from")),
    until: Number(group.getAttribute("data-until") ?? Infinity),
  }));
  const placeTree = picture.tree && makeTree(picture.tree, svg);
  let isWhole = !picture.has_names;
  let showAgain = () => {};

  /**
   * @param {number} index
   * @returns {Shot}
   */
  function fixedShot(index) {
    /** @type {Box} */
    const whole = [x, y, x + width, y + height];
    /** @type {Box[]} */
    const wanted = (picture.focus?.[index] ?? []).map(([across, down]) => [
      Math.max(across - 80, whole[0]),
      Math.max(down - 65, whole[1]),
      Math.min(across + 80, whole[2]),
      Math.min(down + 65, whole[3]),
    ]);
    return { whole, needed: wanted[0] ?? [x, y, x + 1, y + 1], wanted };
  }

  /**
   * @param {Shot} shot
   * @param {number} scale
   */
  function scrollTo({ whole, needed, wanted }, scale) {
    const room = [view.clientWidth, view.clientHeight].map((length) => length - 2 * MARGIN);
    const [left, top] = [view.scrollLeft, view.scrollTop].map((start, axis) => {
      /** @param {Box} box */
      const fits = (box) => (box[axis + 2] - box[axis]) * scale <= room[axis];
      const box = wanted.reduce((soFar, it) => (fits(union(soFar, it)) ? union(soFar, it) : soFar), needed);
      const [first, last] = [box[axis], box[axis + 2]].map((at) => (at - whole[axis]) * scale);
      // A picture whose parts keep their places moves only when it must.
      const stays = !placeTree && start <= first && last <= start + room[axis];
      return stays ? start : (first + last - room[axis]) / 2;
    });
    view.scrollTo(left, top);
  }

  /**
   * @param {Step} step
   * @param {number} index Its place among the steps.
   */
  function show(step, index) {
    showAgain = () => show(step, index);
    note.textContent = step.moment >= (picture.note_from ?? Infinity) ? picture.note : "";
    for (const { group, from, until } of groups) {
      group.classList.toggle("absent", step.moment < from || step.moment >= until);
    }
    const [across, down] = [view.offsetWidth, view.offsetHeight].map((it) => Math.max(it - 2 * MARGIN - 1, 40));
    /** @param {Box} box */
    const fitting = ([left, top, right, bottom], bar = 0) =>
      Math.min((across - bar) / (right - left), (down - bar) / (bottom - top));
    const { least, most } = readableScales();
    const shot = placeTree?.(step.moment, (across - SCROLL_BAR) / least, (down - SCROLL_BAR) / least) ?? fixedShot(index);

    const isCramped = fitting(shot.whole) < least * (picture.heading === "Problem" ? WHOLE_PROBLEM : 1);
    let scale = Math.min(fitting(shot.whole), most);
    if (isCramped && !isWhole) {
      scale = placeTree ? clamp(fitting(shot.needed, SCROLL_BAR), scale, least) : least;
    }
    zoom.hidden = !isCramped;
    zoom.textContent = isWhole ? "Zoom in" : "Show all";
    const [left, top, right, bottom] = shot.whole;
    const margin = MARGIN / scale;
    const size = [right - left + 2 * margin, bottom - top + 2 * margin];
    svg.setAttribute("viewBox", [left - margin, top - margin, ...size].join(" "));
    Object.assign(svg.style, { width: `${size[0] * scale}px`, height: `${size[1] * scale}px` });
    scrollTo(shot, scale);
  }

  zoom.addEventListener("click", () => {
    isWhole = !isWhole;
    showAgain();
  });
  return { section, show, width, height };
}
