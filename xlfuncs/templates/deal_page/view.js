// Putting entries and figures on the page. Whatever was typed goes in as text, never as markup.

import { MOST_PLAYERS, SEAT_FIELDS, TEXT_FIELDS } from "./entries.js";
import { sum } from "./rounding.js";

/**
 * @typedef {import("./deal.js").Deal} Deal
 * @typedef {import("./entries.js").Entries} Entries
 * @typedef {import("./entries.js").Table} Table
 * @typedef {import("./wording.js").Wording} Wording
 */

/**
 * Typed as an input, since that has every property that the script uses.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
  return /** @type {HTMLInputElement} */ (within.querySelector(selector));
}

/** @param {string} id */
function copyOfTemplate(id) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}

/**
 * @param {string} tag
 * @param {string} text
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * There is always an empty box for one more prize.
 * @param {Entries} entries
 * @param {Wording} wording
 */
export function addPayoutBoxes({ payouts }, wording) {
  const lastTyped = payouts.findLastIndex((text) => text.trim());
  const wanted = Math.min(Math.max(lastTyped + 2, 3), MOST_PLAYERS);
  for (let place = find("#payouts").children.length; place < wanted; place++) {
    const box = copyOfTemplate("payout");
    find(".place", box).textContent = wording.say("place", { place: `${place + 1}` });
    Object.assign(find("input", box), { id: `payout-${place}`, value: payouts[place] ?? "" });
    find("#payouts").append(box);
  }
}

/**
 * @param {Entries} entries
 * @param {Wording} wording
 */
export function showEntries(entries, wording) {
  const rows = entries.seats.map((typed, seat) => {
    const row = copyOfTemplate("seat");
    const label = wording.say("seat", { number: `${seat + 1}` });
    row.setAttribute("aria-label", label);
    for (const field of SEAT_FIELDS) {
      const input = find(`[data-field=${field}]`, row);
      Object.assign(input, { id: `${field}-${seat}`, value: typed[field] });
    }
    find("[data-field=name]", row).placeholder = label;
    find(".remove", row).id = `remove-${seat}`;
    find("label:first-child", row).hidden = !entries.hasBounties;
    find("label:last-child", row).hidden = !entries.hasAgreed;
    find(".extras", row).hidden = !entries.hasBounties && !entries.hasAgreed;
    return row;
  });
  find("#seats").replaceChildren(...rows);
  find("#add").disabled = rows.length >= MOST_PLAYERS;
  find("#payouts").replaceChildren();
  addPayoutBoxes(entries, wording);
  for (const field of TEXT_FIELDS) find(`#${field}`).value = entries[field];
  find("#hasAgreed").checked = entries.hasAgreed;
  find("#hasBounties").checked = entries.hasBounties;
}

/**
 * @param {string} level
 * @param {string} text
 * @param {[string, () => void][]} answers Each a label, and what choosing it does.
 */
export function showStatus(level, text, answers = []) {
  // A screen reader says it again whenever it is replaced.
  if (!answers.length && find("#status").textContent === text) return;
  const actions = element("div", "", "actions");
  for (const [label, onclick] of answers) {
    actions.append(Object.assign(element("button", label), { type: "button", onclick }));
  }
  const message = element("div", text, `message ${level}`);
  if (answers.length) message.append(actions);
  find("#status").replaceChildren(...(text ? [message] : []));
}

/** @param {Wording} wording */
export function clearFigures(wording) {
  const figures = ".amount, .gain, .prize, #total-chips, #total-taken, #comparison, #copied";
  for (const figure of document.querySelectorAll(figures)) figure.replaceChildren();
  for (const input of document.querySelectorAll("input")) input.removeAttribute("aria-invalid");
  find("#chat").textContent = wording.say("noDeal");
  find("#copy-text").disabled = true;
  find("#compare").hidden = true;
}

/**
 * @param {Table} table
 * @param {Deal} deal
 * @param {Wording} wording
 */
function showComparison({ players, terms }, deal, wording) {
  const columns = Object.entries(deal.byMethod).map(([method, amounts]) => ({
    heading: wording.setup.methods[method],
    cells: amounts.map((amount) => wording.cents(amount)),
    look: method === terms.method ? "chosen" : "",
  }));
  if (terms.save) {
    const cells = deal.saveGains.map((gain) => wording.gain(gain));
    columns.push({ heading: wording.say("saveGain"), cells, look: "" });
  }
  const table = /** @type {HTMLTableElement} */ (document.getElementById("comparison"));
  const headings = columns.map(({ heading }) => element("th", heading));
  const headingRow = table.createTHead().insertRow();
  headingRow.append(element("th", wording.say("player")), ...headings);
  const body = table.createTBody();
  players.forEach(({ name }, index) => {
    const cells = columns.map((column) => element("td", column.cells[index], column.look));
    body.insertRow().append(Object.assign(element("th", name), { scope: "row" }), ...cells);
  });
  find("#compare").hidden = false;
}

/**
 * @param {Table} table
 * @param {Deal} deal
 * @param {Wording} wording
 */
export function showFigures(table, deal, wording) {
  const { players, terms, alreadyPaid } = table;
  const differsFromIcm = terms.method !== "icm" || terms.agreed.some((amount) => amount !== null);
  players.forEach(({ seat }, index) => {
    const row = find("#seats").children[seat];
    find(".amount", row).textContent = wording.money(deal.amounts[index]);
    const gain = `ICM ${wording.gain(deal.againstIcm[index])}`;
    find(".gain", row).textContent = differsFromIcm ? gain : "";
  });
  find("#total-chips").textContent = wording.chips(sum(terms.stacks));
  find("#total-taken").textContent = wording.money(sum(deal.amounts));
  const prizes = deal.prizes.map((prize) => wording.money(prize));
  prizes.push(...alreadyPaid.map(() => wording.say("alreadyPaid")));
  document.querySelectorAll(".prize").forEach((box, place) => box.append(prizes[place] ?? ""));
  showComparison(table, deal, wording);

  const { level, text } = wording.status(table, deal);
  showStatus(level, text);
  if (!deal.overpaid) {
    find("#chat").textContent = wording.chatText(table, deal);
    find("#copy-text").disabled = false;
  }
}
