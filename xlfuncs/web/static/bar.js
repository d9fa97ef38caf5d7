// The bar at the foot of the screen: progress while work runs, or else one line to read.

import { one } from "./setup.js";

const bar = one("#bar");
const progress = /** @type {HTMLProgressElement} */ (one("progress", bar));
let timer = 0;

/** @param {string} text */
export function announce(text) {
  one("#announced").textContent = text;
}

/**
 * @param {"working" | "told" | "failed"} state
 * @param {string} text
 */
function show(state, text) {
  clearTimeout(timer);
  if (text !== one("#said").textContent) announce(text);
  bar.hidden = false;
  bar.className = state;
  one("#said").textContent = text;
}

export function hideBar() {
  bar.hidden = true;
  one("#said").textContent = "";
}

/** @type {import("./engine.js").Watcher} */
export function showProgress(doing, finished) {
  show("working", doing);
  if (typeof finished === "number") progress.value = finished;
  else progress.removeAttribute("value");
}

/** @param {string} text */
export function tell(text) {
  show("told", text);
  timer = setTimeout(hideBar, 4000);
}

/** @param {string} text */
export function showFailure(text) {
  show("failed", text);
}

one("#dismiss").addEventListener("click", hideBar);
