// Runs in the step-through page, for `browser.rs`.

/**
 * Goes through every step of every search, in each picture, and lists what does not fit.
 * @param {number} leastText The least size of any text in a picture, in pixels.
 */
// eslint-disable-next-line no-unused-vars
function pageFaults(leastText) {
  /** @param {string} selector */
  const seen = (selector, within = document.documentElement) =>
    /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]).filter(
      (it) => !it.closest(".absent, [hidden]"),
    );
  /**
   * @param {Element} inner
   * @param {Element} outer Its scroll bars do not count as room.
   */
  function isInside(inner, outer) {
    const [one, { left, top }] = [inner.getBoundingClientRect(), outer.getBoundingClientRect()];
    const [right, bottom] = [left + outer.clientWidth + outer.clientLeft, top + outer.clientHeight];
    return one.left >= left - 1 && one.top >= top - 1 && one.right <= right + 1 && one.bottom <= bottom + 1;
  }
  const page = document.documentElement;
  const { searches } = JSON.parse(document.getElementById("data")?.textContent ?? "");
  const menu = /** @type {HTMLSelectElement} */ (document.getElementById("search"));
  /** @type {string[]} */
  const faults = [];
  let children = 0;

  /**
   * @param {{items: number[], left_out: number}[] | null} lists
   * @param {(isRight: boolean, fault: string) => void} expect
   */
  function check(lists, expect) {
    expect(page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight, "the page scrolls");
    const [sentence] = seen("#sentence");
    expect(isInside(sentence.children[0], sentence), "the sentence is cut");
    expect(seen("#sentence, .list, .pane, nav > *, #bar *").every((it) => isInside(it, page)), "a box is off the page");
    seen("#lists .list").forEach((list, which) => {
      const [entries, [more]] = [seen("li:not(.remark)", list), seen(".more", list)];
      const rows = seen("ol", list)[0];
      expect(isInside(rows, list) && entries.every((it) => isInside(it, rows)), "an entry is cut");
      const { items, left_out: leftOut } = lists?.[which] ?? { items: [], left_out: 0 };
      const counted = more ? parseInt(more.textContent ?? "") : leftOut;
      expect(entries.length + counted === items.length + leftOut, "entries are hidden and not counted");
      expect(entries.length > 0 || items.length === 0, "a list shows nothing");
    });
    for (const view of seen(".pane:not(.solutions) .window")) {
      const added = seen(".node.new", view);
      children += added.length;
      expect(added.every((it) => isInside(it, view)), "a new child is out of view");
      const svg = /** @type {SVGSVGElement} */ (view.firstElementChild);
      const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
      // The numbers of visits are bold, and may be a little smaller.
      const texts = seen("text:not([font-weight])", view);
      // So may a problem's, when that lets the whole of it be seen.
      const isWholeProblem = svg.ariaLabel === "Problem" && isInside(svg, view);
      const least = Math.min(...texts.map((it) => Number(it.getAttribute("font-size")) * scale));
      expect(least >= leastText * (isWholeProblem ? 0.85 : 0.995), `a text is ${least.toFixed(1)} px high`);
    }
  }

  for (const [index, { name, steps }] of searches.entries()) {
    menu.value = index;
    menu.dispatchEvent(new Event("change"));
    const tabs = seen("#tabs button").map((it) => it.textContent);
    for (const tab of tabs.includes("Both") ? ["Both"] : tabs) {
      dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));
      seen("#tabs button").find((it) => it.textContent === tab)?.click();
      for (const { moment, lists } of steps) {
        check(lists, (isRight, fault) => isRight || faults.push(`${name}, ${tab}, step ${moment}: ${fault}`));
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      }
    }
  }
  return { faults, children };
}
