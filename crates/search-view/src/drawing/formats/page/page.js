// Shows one step of one search. The pictures hold the marks of every step, each group with the steps
// at which it shows, so nothing is searched or laid out here.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

const LARGEST_SCALE = 1.7;
const READABLE_SCALE = 0.62;

// In a frame, the address belongs to the page around it. The two talk by messages instead.
const isFramed = parent !== window;

let search = null;
let step = 0;
let panes = [];
let timer = null;

// `step` is a place in `search.steps`. A long run skips some, so it can differ from the step's number.
const moment = () => search.steps[step].moment;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function fromTemplate(id) {
  return byId(id).content.firstElementChild.cloneNode(true);
}

function clamp(number, least, most) {
  return Math.min(Math.max(Math.trunc(number) || least, least), most);
}

function makePane(picture) {
  const section = fromTemplate("pane");
  const view = section.querySelector(".window");
  const zoom = section.querySelector(".zoom");
  section.querySelector("h2").textContent = picture.heading;
  section.querySelector(".note").textContent = picture.note;
  view.innerHTML = picture.svg;
  const svg = view.firstElementChild;
  svg.setAttribute("aria-label", picture.heading);
  const box = svg.viewBox.baseVal;
  const groups = [...svg.querySelectorAll("[data-from]")].map((group) => ({
    group,
    from: Number(group.dataset.from),
    until: Number(group.dataset.until ?? Infinity),
  }));
  let whole = picture.whole;
  let scale = 1;

  function resize() {
    const textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const fitting = Math.min((view.offsetWidth - 2) / box.width, (view.offsetHeight - 2) / box.height);
    const cramped = fitting < READABLE_SCALE * textScale;
    scale = cramped && !whole ? 0.8 * textScale : Math.min(fitting, LARGEST_SCALE * textScale);
    svg.style.width = `${box.width * scale}px`;
    svg.style.height = `${box.height * scale}px`;
    zoom.hidden = !cramped;
    zoom.textContent = whole ? "Zoom in" : "Show all";
    follow();
  }

  // Scrolls only when the node being visited nears an edge.
  function follow() {
    const focus = picture.focus[step];
    if (!focus) return;
    const scrolled = (at, start, length) =>
      at > start + length * 0.15 && at < start + length * 0.7 ? start : at - length * 0.4;
    view.scrollTo(
      scrolled((focus[0] - box.x) * scale, view.scrollLeft, view.clientWidth),
      scrolled((focus[1] - box.y) * scale, view.scrollTop, view.clientHeight),
    );
  }

  function show() {
    for (const { group, from, until } of groups) {
      group.classList.toggle("absent", moment() < from || moment() >= until);
    }
    follow();
  }

  zoom.addEventListener("click", () => {
    whole = !whole;
    resize();
  });
  return { section, resize, show };
}

function makeList([name, order], index) {
  const { items, left_out: leftOut } = search.steps[step].lists?.[index] ?? { items: [] };
  const before = new Set(search.steps[step - 1]?.lists?.[index].items);
  const section = fromTemplate("list");
  section.dataset.name = name;
  section.querySelector("h2").append(name, " ", element("small", `· ${order}`));
  const list = section.querySelector("ol");
  for (const item of items) {
    const [label, score] = search.entries[item];
    const entry = element("li", "", before.has(item) ? "" : "new");
    entry.append(element("span", label, "label"));
    if (score) entry.append(element("small", score));
    list.append(entry);
  }
  // The first list is read from its start, and the second from its end.
  if (leftOut > 0 && index === 0) list.append(element("li", `and ${leftOut} more`, "more"));
  if (leftOut > 0 && index > 0) list.prepend(element("li", `${leftOut} earlier`, "more"));
  if (items.length === 0) list.append(element("li", search.steps[step].lists ? "empty" : "not kept", "more"));
  return section;
}

function address() {
  const which = data.searches.length > 1 ? `search=${data.searches.indexOf(search) + 1}&` : "";
  return `#${which}step=${moment()}`;
}

function showStep(wanted, asked = false) {
  const last = search.steps.length - 1;
  step = clamp(wanted, 0, last);
  byId("sentence").textContent = search.steps[step].sentence;
  byId("lists").replaceChildren(...search.lists.map(makeList));
  byId("lists").querySelectorAll("ol")[1].scrollTop = 1e6;
  panes.forEach((pane) => pane.show());
  Object.assign(byId("slider"), { max: last, value: step });
  byId("link").textContent = `Step ${moment()}${search.of_all}`;
  if (isFramed) parent.postMessage({ step: moment(), steps: search.steps[last].moment, asked }, "*");
  else byId("link").href = address();
  byId("back").disabled = step === 0;
  byId("forward").disabled = step === last;
}

function showSearch(index) {
  if (search === data.searches[index]) return;
  search = data.searches[index];
  step = 0;
  byId("search").value = index;
  panes = search.pictures.map(makePane);
  byId("panes").replaceChildren(...panes.map((pane) => pane.section));
  byId("legend").replaceChildren(...search.legend.map(([sample, meaning]) => {
    const entry = element("li", meaning);
    entry.insertAdjacentHTML("afterbegin", sample);
    return entry;
  }));
}

// Browsers limit how often the address may change, so it is written only once the page is at rest.
let addressTimer = null;
function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
  clearTimeout(addressTimer);
  if (!isFramed) addressTimer = setTimeout(() => history.replaceState(null, "", address()), 300);
}

function play() {
  clearInterval(timer);
  if (step === search.steps.length - 1) showStep(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    showStep(step + 1);
    if (step === search.steps.length - 1) pause();
  }, Number(byId("speed").value));
}

const togglePlay = () => (timer === null ? play() : pause());

function goTo(wanted, asked = false) {
  showStep(wanted, asked);
  pause();
}

function openAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  showSearch(clamp(Number(wanted.get("search")), 1, data.searches.length) - 1);
  const number = Number(wanted.get("step") ?? data.step);
  goTo(search.steps.findLastIndex((shown) => shown.moment <= number));
  resize();
}

const resize = () => panes.forEach((pane) => pane.resize());

const KEYS = {
  ArrowLeft: () => goTo(step - 1),
  ArrowRight: () => goTo(step + 1),
  PageUp: () => goTo(step - 1),
  PageDown: () => goTo(step + 1),
  Home: () => goTo(0),
  End: () => goTo(Infinity),
  " ": togglePlay,
};

addEventListener("keydown", (event) => {
  const pressesAControl = event.key === " " && event.target.matches("button, select");
  if (event.altKey || event.ctrlKey || event.metaKey || pressesAControl || !KEYS[event.key]) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("message", ({ source, data: message }) => {
  if (!isFramed || source !== parent || typeof message?.step !== "number") return;
  goTo(search.steps.findLastIndex((shown) => shown.moment <= message.step), true);
});
addEventListener("hashchange", openAddress);
addEventListener("resize", resize);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("forward").addEventListener("click", KEYS.ArrowRight);
byId("play").addEventListener("click", togglePlay);
byId("slider").addEventListener("input", (event) => goTo(event.target.valueAsNumber));
byId("speed").addEventListener("change", () => timer !== null && play());
byId("search").addEventListener("change", (event) => {
  showSearch(Number(event.target.value));
  goTo(0);
  resize();
});

document.title = byId("title").textContent = data.title || data.searches[0].name;
byId("search").append(...data.searches.map(({ name }, index) => new Option(`${index + 1}. ${name}`, index)));
byId("switch").hidden = data.searches.length < 2;
byId("only").textContent = data.searches.length < 2 ? data.searches[0].name : "";
openAddress();
