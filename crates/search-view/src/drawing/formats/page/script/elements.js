// Finding and making elements.

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
export const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} id */
export const byId = (id) => find(document, `#${id}`);

/** @param {string} id Of a button, a menu or a slider. */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} tag
 * @param {string} text
 */
export function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @param {string} id */
export function fromTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/** @param {HTMLElement} box */
export const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export const clamp = (number, least, most) => Math.min(Math.max(number || 0, least), most);
