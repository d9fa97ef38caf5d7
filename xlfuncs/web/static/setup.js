// What Python put into the page, and how to find the page's parts.

/**
 * @typedef {object} Setup
 * @property {string} language
 * @property {Record<string, string>} pages by language
 * @property {boolean} runsInBrowser
 * @property {number} mostBytes
 * @property {Record<string, string>} words
 * @property {Record<string, {name: string, text: string, fields: Record<string, string>}>} examples
 */

/** @type {Setup} */
export const setup = JSON.parse(document.body.dataset.setup ?? "");

/**
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function say(name, values = {}) {
  return setup.words[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function one(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}
