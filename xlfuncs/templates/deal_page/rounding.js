// Rounding that adds up, by the rules of engine/deals.py.

// Past this many units in the total, a float cannot tell one unit from the next.
const MAX_UNITS = 1e13;
// Counted in a coin this many decimals small, all sums are exact.
const COIN_DECIMALS = 40;

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * The decimals that were typed, without the float's last, noisy digits.
 * @param {number} amount
 */
function toCoins(amount) {
  const [digits, exponent] = amount.toExponential(13).split("e");
  const shift = Number(exponent) - 13 + COIN_DECIMALS;
  return shift < 0 ? 0n : BigInt(digits.replace(".", "")) * 10n ** BigInt(shift);
}

/** @type {(a: bigint, b: bigint) => bigint} */
const smaller = (a, b) => (a < b ? a : b);
/** @type {(a: bigint, b: bigint) => bigint} */
const larger = (a, b) => (a > b ? a : b);

/**
 * Who is rounded up first: the largest remainder, then the larger stack, then the earlier seat.
 * @param {number[]} remainders
 * @param {number[]} stacks
 * @param {number} noise Remainders this close are tied.
 */
function orderOfClaims(remainders, stacks, noise) {
  const seats = [...remainders.keys()];
  const falling = [...seats].sort((a, b) => remainders[b] - remainders[a]);
  const ranks = seats.map(() => 0);
  falling.slice(1).forEach((seat, position) => {
    const above = falling[position];
    ranks[seat] = ranks[above] + Number(remainders[above] - remainders[seat] > noise);
  });
  return seats.sort((a, b) => ranks[a] - ranks[b] || stacks[b] - stacks[a] || a - b);
}

/**
 * Round everyone down, then up again in order for as long as the money lasts. Nobody is rounded
 * below the lowest prize in play, nor up past first prize.
 * @param {number[]} amounts For the players who have chips.
 * @param {number[]} stacks
 * @param {number[]} prizes One for each of those players.
 * @param {number} reserve
 * @param {number} unit
 */
export function rounded(amounts, stacks, prizes, reserve, unit) {
  if (!unit || sum(prizes) / unit > MAX_UNITS) return amounts;
  const noise = Math.min((1e-13 * Math.max(...amounts)) / unit, 1e-3);
  const wholeUnits = amounts.map((amount) => {
    const whole = Math.floor(amount / unit);
    // A hair over a multiple may really be a hair under, and must not use up a missing unit.
    return whole > 0 && amount / unit - whole <= noise ? whole - 1 : whole;
  });
  const remainders = amounts.map((amount, seat) => amount / unit - wholeUnits[seat]);

  const ceilings = [prizes[0] - reserve, prizes[0]];
  const lowest = toCoins(Math.min(prizes[prizes.length - 1], ceilings[0]));
  const money = toCoins(sum(prizes)) - toCoins(reserve);
  const step = toCoins(unit);
  const paid = wholeUnits.map((count) => larger(BigInt(count) * step, lowest));
  let spare = paid.reduce((left, each) => left - each, money);
  for (const seat of orderOfClaims(remainders, stacks, noise)) {
    // A prize of a third has no exact decimals, and what that leaves over is no money.
    if (spare <= money / BigInt(10 * MAX_UNITS)) break;
    const ceiling = ceilings.find((limit) => limit >= amounts[seat] - noise * unit);
    const nextMultiple = BigInt(wholeUnits[seat] + 1) * step;
    const highest = ceiling === undefined ? nextMultiple : smaller(nextMultiple, toCoins(ceiling));
    const rise = smaller(larger(highest - paid[seat], 0n), spare);
    paid[seat] += rise;
    spare -= rise;
  }
  return paid.map((coins) => Number(`${coins}e-${COIN_DECIMALS}`));
}
