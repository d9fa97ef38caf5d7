// What has been typed: kept in the address, and read as the terms of a deal.

import { Problem } from "./deal.js";
import { sum } from "./rounding.js";
import { readNumber } from "./typed.js";

export const MOST_PLAYERS = 16;
export const SEAT_FIELDS = /** @type {const} */ (["name", "chips", "bounty", "agreed"]);
export const TEXT_FIELDS = /** @type {const} */ ([
  "pool",
  "method",
  "reserve",
  "roundTo",
  "currency",
  "save",
  "savePaidBy",
]);
const FLAGS = /** @type {const} */ (["hasAgreed", "hasBounties", "areShares"]);

/**
 * @typedef {Record<(typeof SEAT_FIELDS)[number], string>} Seat
 * @typedef {{seats: Seat[], payouts: string[]} & Record<(typeof TEXT_FIELDS)[number], string>
 *   & Record<(typeof FLAGS)[number], boolean>} Entries
 * @typedef {ReturnType<typeof readEntries>} Table
 */

/** @param {unknown} value */
const asText = (value) => (typeof value === "string" ? value.slice(0, 200) : "");

/**
 * @param {any} given
 * @returns {Seat}
 */
export function seatOf(given) {
  const [name, chips, bounty, agreed] = SEAT_FIELDS.map((field) => asText(given?.[field]));
  return { name, chips, bounty, agreed };
}

/**
 * Entries with every field, from some of them. It throws on anything else, such as a forged link.
 * @param {any} given
 * @returns {Entries}
 */
export function entriesOf(given) {
  if (Math.max(given.seats.length, given.payouts.length) > MOST_PLAYERS) throw new RangeError();
  return {
    ...Object.fromEntries(FLAGS.map((flag) => [flag, given[flag] === true])),
    .../** @type {any} */ (Object.fromEntries(TEXT_FIELDS.map((f) => [f, asText(given[f])]))),
    method: ["chips", "capped", "even"].includes(given.method) ? given.method : "icm",
    savePaidBy: ["all", "pockets"].includes(given.savePaidBy) ? given.savePaidBy : "first",
    seats: given.seats.map(seatOf),
    payouts: given.payouts.map(asText),
  };
}

/**
 * In letters and digits that no chat app takes for the end of a link.
 * @param {Entries} entries
 */
export function toFragment(entries) {
  const json = JSON.stringify(entries, (key, value) =>
    value || /^\d/.test(key) ? value : undefined,
  );
  const base64 = btoa(String.fromCharCode(...new TextEncoder().encode(json)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment */
export function fromFragment(fragment) {
  const bytes = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const json = new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  return entriesOf(JSON.parse(json));
}

/**
 * @param {string} text
 * @param {string} field
 * @param {boolean} mayBePercent
 */
function numberIn(text, field, mayBePercent = false) {
  const number = readNumber(text);
  if (Number.isNaN(number) || (text.includes("%") && !mayBePercent)) {
    throw new Problem("notANumber", { text: text.trim() }, field);
  }
  return number;
}

/**
 * The money for every paid place, with those of players who are out.
 * @param {Entries} entries
 */
function readPrizes({ payouts, pool: typedPool, areShares }) {
  const ladder = payouts.map((text, place) => numberIn(text, `payout-${place}`, true) ?? 0);
  const pool = numberIn(typedPool, "pool");
  const rise = ladder.findIndex((prize, place) => prize > ladder[place - 1]);
  if (rise > 0) {
    throw new Problem(
      "risingPayouts",
      { place: `${rise + 1}`, above: `${rise}` },
      `payout-${rise}`,
    );
  }
  const paid = ladder.filter(Boolean);
  const total = Number(sum(paid).toPrecision(12));
  if (!total) throw new Problem("noPayouts");
  const mayBeShares = total === 100 || total === 1;
  if (!pool) {
    if (mayBeShares || payouts.join().includes("%")) throw new Problem("noPool", { total }, "pool");
    return paid;
  }
  if (total === pool) return paid;
  if (!mayBeShares && !areShares) throw new Problem("oddTotal", { total, pool }, "pool");
  return paid.map((share) => (share / total) * pool);
}

/**
 * @param {Entries} entries
 * @param {(seat: number) => string} nameOf
 */
export function readEntries(entries, nameOf) {
  const players = [];
  for (const [seat, typed] of entries.seats.entries()) {
    const name = nameOf(seat);
    const chips = numberIn(typed.chips, `chips-${seat}`);
    const bounty = entries.hasBounties ? numberIn(typed.bounty, `bounty-${seat}`) : null;
    const agreed = entries.hasAgreed ? numberIn(typed.agreed, `agreed-${seat}`) : null;
    if (chips === null) {
      const isEmpty = !typed.name.trim() && bounty === null && agreed === null;
      if (isEmpty) continue;
      throw new Problem("noChipCount", { name }, `chips-${seat}`);
    }
    if (bounty && !chips) throw new Problem("strayBounty", { name }, `bounty-${seat}`);
    players.push({ seat, name, chips, bounty: bounty ?? 0, agreed });
  }
  if (!players.length) throw new Problem("noPlayers");
  if (!players.some(({ chips }) => chips)) throw new Problem("noChips");

  const ladder = readPrizes(entries);
  return {
    players,
    alreadyPaid: ladder.slice(players.length),
    terms: {
      stacks: players.map(({ chips }) => chips),
      bounties: players.map(({ bounty }) => bounty),
      agreed: players.map(({ agreed }) => agreed),
      prizes: ladder.slice(0, players.length),
      method: entries.method,
      reserve: numberIn(entries.reserve, "reserve") ?? 0,
      roundTo: numberIn(entries.roundTo, "roundTo") ?? 0.01,
      save: numberIn(entries.save, "save") ?? 0,
      savePaidBy: entries.savePaidBy,
    },
  };
}
