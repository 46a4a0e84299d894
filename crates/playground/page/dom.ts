// Finding and making elements. Text only ever enters the page as text nodes, never as markup.

type Child = Node | string;

export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const found = within.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function makeSvg(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function fromTemplate<T extends Element = HTMLElement>(selector: string): T {
  return document.importNode(find<T>("*", find<HTMLTemplateElement>(selector).content), true);
}

/** A row of buttons or tabs, of which one is chosen. */
export class Switch {
  value = "";
  private readonly buttons: HTMLButtonElement[];
  private readonly isTabs: boolean;

  constructor(selector: string, value: string, onChoose: (value: string) => void = () => {}) {
    const row = find(selector);
    this.buttons = [...row.querySelectorAll("button")];
    this.isTabs = row.getAttribute("role") === "tablist";
    this.buttons.forEach((button, index) => {
      button.addEventListener("click", () => {
        this.show(button.value);
        onChoose(button.value);
      });
      button.addEventListener("keydown", ({ key }) => {
        if (!this.isTabs || (key !== "ArrowLeft" && key !== "ArrowRight")) return;
        const next = this.buttons.at((index + (key === "ArrowLeft" ? -1 : 1)) % this.buttons.length);
        next?.focus();
        next?.click();
      });
    });
    this.show(value);
  }

  show(value: string): void {
    this.value = value;
    for (const button of this.buttons) {
      button.setAttribute(this.isTabs ? "aria-selected" : "aria-pressed", String(button.value === value));
      if (this.isTabs) button.tabIndex = button.value === value ? 0 : -1;
    }
  }
}

/** Shows a message below the header. An empty one hides it. */
export function notify(message: string, link = ""): void {
  find("#notice").hidden = message === "";
  find("#notice p").textContent = message;
  Object.assign(find("#link"), { value: link, hidden: link === "" });
}

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** The change in x and y, with y pointing down. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
