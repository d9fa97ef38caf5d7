// Numbers and lists as people type and paste them.

const SMALLEST = 1e-6;
const LARGEST = 1e12;
/** @type {Record<string, number>} */
const POWERS = { "": 0, k: 3, mil: 3, m: 6, mi: 6 };
const NUMERAL = /^(?:[a-z]{0,2}\p{Sc})? ?([\d.,' ]*\d)[.,]? ?(k|mil|mi|m)? ?(?:%|\p{Sc})?$/u;

/**
 * Digits with a point for the decimal mark and no other mark, or "" if they make no number.
 * Neither chips nor money have three decimals, so 17.500 and 17,500 are both thousands.
 * @param {string} digits
 * @param {boolean} isScaled By a k or an m, and then 1.250 does have three decimals.
 */
function withDecimalPoint(digits, isScaled) {
  const plain = /^(\d*)(?:[.,](\d+))?$/.exec(digits);
  const grouped = /^([1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(digits);
  if (grouped && !(plain && isScaled)) return `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? 0}`;
  return plain ? `${plain[1] || 0}.${plain[2] ?? 0}` : "";
}

/**
 * Null for a blank, and NaN for anything but a number from 0 to a trillion.
 * @param {string} text
 */
export function readNumber(text) {
  const tidy = text.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
  if (!tidy) return null;
  const [, digits = "", scale = ""] = NUMERAL.exec(tidy) ?? [];
  const number = Number(`${withDecimalPoint(digits, Boolean(scale))}e${POWERS[scale]}`);
  return digits && (number === 0 || (number >= SMALLEST && number <= LARGEST)) ? number : NaN;
}

const RANK = /^(?:[-*•]|#?\d{1,2}(?:[.):º°]|st|nd|rd|th)\.?|(?:seat|assento) \d+:)\s+(?=.*\d)/i;
const FIGURE = /(?<![\p{L}\d_.,])\d(?:[\d.,']*\d)?(?: ?(?:k|mil|mi|m))?(?![\p{L}\d_])/giu;
const FILLER = /\b(?:(?:in )?chips|(?:em )?fichas)\b|^[\s:=,;–—-]+|[\s:=,;()–—-]+$/gi;
const LABEL =
  /^(?:prizes?|prize ?pool|pool|pot|blinds?|antes?|level|buy-?in|average|prêmios?|premiação|pote|nível|média)$/i;
const HEADINGS = /^(?:players?|names?|jogador(?:es)?|nomes?)[\s,;]+(?:chips|stacks?|fichas)$/i;

/**
 * A line that could be read in two ways stays whole as the name, so that its chips are asked for.
 * @param {string} line
 */
function readLine(line) {
  const text = line.replace(RANK, "").replace(/(?<=\p{L}),(?=\d)/u, " ");
  const figures = [...text.matchAll(FIGURE)];
  // In "Player 1 5000" the first figure ends the name. "Player 1 500" could be 1,500.
  const nameEndsInFigure =
    figures.length === 2 && /^\D+ \d{1,2}(?: (?!\d{3}\b)| ?[\t:=–-])/.test(text);
  const chips = figures.length === 1 || nameEndsInFigure ? figures.at(-1) : undefined;
  if (!chips) return { name: text, chips: "" };
  const pieces = [text.slice(0, chips.index), text.slice(chips.index + chips[0].length)];
  const [before, after] = pieces.map((piece) => piece.replace(FILLER, "").replace(FILLER, ""));
  // "Ana 2 rebuys" holds no chip count, and "Ante 100" may or may not be a player.
  const isUnclear = (before && after) || LABEL.test(before || after);
  return isUnclear ? { name: text, chips: "" } : { name: before || after, chips: chips[0] };
}

/**
 * Names and chips: on lines of their own, or parted by commas.
 * @param {string} text
 */
export function readPlayers(text) {
  const separator = text.trim().includes("\n") ? /\n/ : /[;/]|,\s+(?=\p{L}|[\d.,k]+(?:,\s|$))/u;
  const lines = text.split(separator).map((line) => line.trim());
  const players = lines.filter((line) => line && !HEADINGS.test(line)).map(readLine);
  return players.filter(({ name }) => !/^(?:total|sum|soma)$/i.test(name));
}

/**
 * The items of 50/30/20, or of prizes on lines of their own.
 * @param {string} text
 */
export function readList(text) {
  const items = text.split(/[/;\n\t]|,\s+|(?<=%)\s+/).map((item) => item.trim().replace(RANK, ""));
  return items.filter(Boolean);
}
