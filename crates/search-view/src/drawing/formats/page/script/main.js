// Shows one step of one search, and moves between the steps. Nothing is searched here.
import { data } from "./data.js";
import { byId, clamp, control, element } from "./elements.js";
import { makePanes } from "./panes.js";
import { reserveRoom, showInDialog, showLists, showSentence } from "./words.js";

// In a frame, the address belongs to the page around it. The two talk by messages instead.
const isFramed = parent !== window;

let search = data.searches[0];
/** A place in `search.steps`. A long run skips some, so it can differ from the step's number. */
let step = 0;
/** @type {ReturnType<typeof makePanes> | null} */
let panes = null;
/** @type {number | undefined} */
let timer;
/** @type {number | undefined} */
let addressTimer;

const lastStep = () => search.steps.length - 1;

/** @param {number} moment */
const stepAt = (moment) => search.steps.findLastIndex((shown) => shown.moment <= moment);

function address() {
  const which = data.searches.length > 1 ? `search=${data.searches.indexOf(search) + 1}&` : "";
  return `#${which}step=${search.steps[step].moment}`;
}

/** The pictures come last, because they get the room that the words leave. */
function draw() {
  panes?.choose(step);
  showSentence(search, search.steps[step].sentence);
  showLists(search, step);
  panes?.show(step);
}

function fit() {
  panes?.choose(step);
  reserveRoom(search);
  draw();
}

/**
 * @param {number} wanted
 * @param {boolean} asked Whether the page around this one asked for the step.
 */
function showStep(wanted, asked = false) {
  step = clamp(wanted, 0, lastStep());
  const { moment } = search.steps[step];
  Object.assign(control("slider"), { max: lastStep(), value: step });
  byId("link").textContent = `Step ${moment}${search.of_all}`;
  // A button that is disabled while it has the focus would swallow the keys, so it is only marked.
  byId("first").ariaDisabled = byId("back").ariaDisabled = String(step === 0);
  byId("last").ariaDisabled = byId("forward").ariaDisabled = String(step === lastStep());
  draw();
  if (isFramed) parent.postMessage({ step: moment, steps: search.steps[lastStep()].moment, asked }, "*");
  else byId("link").setAttribute("href", address());
}

/** @param {number} index */
function showSearch(index) {
  if (panes && search === data.searches[index]) return;
  search = data.searches[index];
  step = 0;
  control("search").value = String(index);
  panes = makePanes(search, fit);
  byId("legend").replaceChildren(...search.legend.map(([sample, meaning]) => {
    const entry = element("li", meaning);
    entry.insertAdjacentHTML("afterbegin", sample);
    return entry;
  }));
  panes.choose(step);
  reserveRoom(search);
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
  // Browsers limit how often the address may change, so it is written only once the page is at rest.
  clearTimeout(addressTimer);
  if (!isFramed) addressTimer = setTimeout(() => history.replaceState(null, "", address()), 300);
}

function play() {
  clearInterval(timer);
  if (step === lastStep()) showStep(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    showStep(step + 1);
    if (step === lastStep()) pause();
  }, Number(control("speed").value));
}

const togglePlay = () => (timer === undefined ? play() : pause());

/** @param {number} wanted */
function goTo(wanted, asked = false) {
  showStep(wanted, asked);
  pause();
}

function openAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  showSearch(clamp(Math.trunc(Number(wanted.get("search"))), 1, data.searches.length) - 1);
  goTo(stepAt(Number(wanted.get("step") ?? data.step)));
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => goTo(step - 1),
  ArrowRight: () => goTo(step + 1),
  PageUp: () => goTo(step - 1),
  PageDown: () => goTo(step + 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  " ": togglePlay,
};

// Space presses a control only for a reader who went to it with the Tab key.
let isTabbing = false;

/** @param {KeyboardEvent} event */
function isForThePage(event) {
  const isOnControl = event.target instanceof Element && event.target.matches("button, select");
  if (byId("dialog").hasAttribute("open") || (event.key === " " && isTabbing && isOnControl)) return false;
  return event.key in KEYS && !(event.altKey || event.ctrlKey || event.metaKey);
}

addEventListener("keydown", (event) => {
  isTabbing ||= event.key === "Tab";
  if (!isForThePage(event)) return;
  event.preventDefault();
  KEYS[event.key]();
});
// Firefox presses a button when the space bar comes up.
addEventListener("keyup", (event) => isForThePage(event) && event.preventDefault());
addEventListener("pointerdown", () => (isTabbing = false));
addEventListener("message", ({ source, data: message }) => {
  if (isFramed && source === parent && typeof message?.step === "number") goTo(stepAt(message.step), true);
});
addEventListener("hashchange", openAddress);
addEventListener("resize", fit);
byId("first").addEventListener("click", KEYS.Home);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("play").addEventListener("click", togglePlay);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("last").addEventListener("click", KEYS.End);
byId("slider").addEventListener("input", () => goTo(control("slider").valueAsNumber));
byId("speed").addEventListener("change", () => timer !== undefined && play());
byId("search").addEventListener("change", () => {
  showSearch(Number(control("search").value));
  goTo(0);
});
byId("explain").addEventListener("click", () => {
  const legend = element("ul", "", "legend");
  legend.append(...byId("legend").cloneNode(true).childNodes);
  showInDialog(legend);
});
byId("close").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("dialog")).close());

document.title = byId("title").textContent = data.title || search.name;
byId("search").append(...data.searches.map(({ name }, index) => new Option(`${index + 1}. ${name}`, `${index}`)));
byId("switch").hidden = data.searches.length < 2;
byId("only").textContent = data.searches.length < 2 && data.title ? search.name : "";
openAddress();
