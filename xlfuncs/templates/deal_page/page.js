// The deal page's behaviour: each change to the entries gives new figures and a new address.

import { makeDeal, Problem } from "./deal.js";
import {
  entriesOf,
  fromFragment,
  MOST_PLAYERS,
  readEntries,
  seatOf,
  toFragment,
} from "./entries.js";
import { readList, readPlayers } from "./typed.js";
import {
  addPayoutBoxes,
  clearFigures,
  find,
  showEntries,
  showFigures,
  showStatus,
} from "./view.js";
import { Wording } from "./wording.js";

// These invite the next entry, and are no one's mistake.
const INVITATIONS = ["noPlayers", "noPayouts", "noChipCount"];
// Safari allows a page only a few changes of its address each second.
const ADDRESS_DELAY_MS = 350;

const form = find("#deal");
/** @type {import("./wording.js").Setup} */
const setup = JSON.parse(form.dataset.setup ?? "");
let entries = entriesOf(setup.example);
let addressTimer = 0;

const currentWording = () => new Wording(setup, document.documentElement.lang, entries.currency);

function keepInAddress() {
  addressTimer = 0;
  history.replaceState(null, "", `#${toFragment(entries)}`);
}

/**
 * @param {Problem} problem
 * @param {Wording} wording
 */
function showProblem({ reason, figures, field }, wording) {
  /** @type {[string, () => void][]} */
  const answers = [];
  if ((reason === "noPool" || reason === "oddTotal") && !entries.payouts.join().includes("%")) {
    const pool = reason === "noPool" ? `${figures.total}` : "";
    answers.push([wording.say("useAmounts", figures), () => replaceEntries({ pool })]);
  }
  if (reason === "oddTotal") {
    answers.push([wording.say("useShares", figures), () => replaceEntries({ areShares: true })]);
  }
  const level = answers.length ? "question" : INVITATIONS.includes(reason) ? "plain" : "error";
  showStatus(level, wording.say(reason, figures), answers);
  if (field && level !== "plain") find(`#${field}`).setAttribute("aria-invalid", "true");
}

function recalculate() {
  const wording = currentWording();
  /** @param {number} seat */
  const nameOf = (seat) =>
    entries.seats[seat].name.trim() || wording.say("seat", { number: `${seat + 1}` });
  clearFigures(wording);
  try {
    const table = readEntries(entries, nameOf);
    showFigures(table, makeDeal(table.terms), wording);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showProblem(error, wording);
  }
}

function afterChange() {
  recalculate();
  // The first change is kept at once, and the last of a quick run soon after.
  if (!addressTimer) {
    keepInAddress();
    addressTimer = window.setTimeout(keepInAddress, ADDRESS_DELAY_MS);
  }
}

/** @param {Partial<import("./entries.js").Entries>} changes */
function replaceEntries(changes, focused = "") {
  entries = { ...entries, ...changes };
  showEntries(entries, currentWording());
  afterChange();
  if (focused) find(focused).focus();
}

/** @param {string} text */
function usePlayerList(text) {
  const seats = readPlayers(text).map(seatOf);
  if (seats.length > MOST_PLAYERS) {
    showStatus("error", currentWording().say("tooManyPlayers"));
  } else if (seats.length) {
    find("#pasting").removeAttribute("open");
    replaceEntries({ seats }, "#add:enabled, #clear");
  }
}

/**
 * A whole ladder in one box is spread over the boxes from there on.
 * @param {number} place
 * @param {string} text
 */
function spreadPayouts(place, text) {
  const items = readList(text);
  if (items.length < 2 || place + items.length > MOST_PLAYERS) return false;
  const payouts = [...entries.payouts.slice(0, place), ...items];
  replaceEntries({ payouts, areShares: false }, `#payout-${payouts.length - 1}`);
  return true;
}

/** @param {HTMLInputElement} input */
function takeInput({ id, type, value, checked }) {
  const [field, position] = id.split("-");
  if (type === "checkbox") return replaceEntries({ [field]: checked }, `#${id}`);
  if (field === "pasted") return;
  if (field === "payout") {
    entries.payouts = [...find("#payouts").querySelectorAll("input")].map((box) => box.value);
    entries.areShares = false;
    if (spreadPayouts(Number(position), value)) return;
    addPayoutBoxes(entries, currentWording());
  } else {
    Object.assign(position ? entries.seats[Number(position)] : entries, { [field]: value });
  }
  afterChange();
}

/**
 * @param {string} text
 * @param {string} success Names what to say.
 */
async function copy(text, success) {
  try {
    await navigator.clipboard.writeText(text);
    find("#copied").textContent = currentWording().say(success);
  } catch {
    getSelection()?.selectAllChildren(find("#chat"));
    find("#copied").textContent = currentWording().say("notCopied");
  }
}

/** @type {Record<string, (position: number) => void>} */
const BUTTONS = {
  add() {
    const seats = [...entries.seats, seatOf({})];
    replaceEntries({ seats }, `#name-${seats.length - 1}`);
  },
  remove(position) {
    replaceEntries({ seats: entries.seats.filter((_seat, at) => at !== position) }, "#add");
  },
  clear() {
    // The deal that is cleared stays one step back in the browser's history.
    keepInAddress();
    history.pushState(null, "");
    const { currency } = entries;
    replaceEntries(entriesOf({ seats: [{}, {}, {}], payouts: [], currency }), "#name-0");
  },
  use: () => usePlayerList(find("#pasted").value),
  text: () => copy(find("#chat").textContent ?? "", "copied"),
  link() {
    keepInAddress();
    const isLocal = ["", "localhost", "127.0.0.1"].includes(location.hostname);
    copy(location.href, isLocal ? "copiedLocalLink" : "copied");
  },
};

function openAddress() {
  let isDamaged = false;
  entries = entriesOf(setup.example);
  try {
    if (location.hash) entries = fromFragment(location.hash.slice(1));
  } catch {
    isDamaged = true;
  }
  showEntries(entries, currentWording());
  recalculate();
  if (isDamaged) showStatus("error", currentWording().say("badLink"));
}

form.addEventListener("input", ({ target }) => takeInput(/** @type {HTMLInputElement} */ (target)));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const [action, position] = target.id.replace("copy-", "").split("-");
  BUTTONS[action]?.(Number(position));
});
// A box of one line would run the lines of a pasted list together.
form.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").slice(0, 4000) ?? "";
  const [field, position] = /** @type {HTMLElement} */ (event.target).id.split("-");
  if (field === "payout" && spreadPayouts(Number(position), text)) {
    event.preventDefault();
  } else if (["name", "chips"].includes(field) && readPlayers(text).length > 1) {
    event.preventDefault();
    usePlayerList(text);
  }
});
window.addEventListener("hashchange", openAddress);

openAddress();
find("#preview").hidden = true;
form.hidden = false;
