// A deal in words, in the page's language.

import { sum } from "./rounding.js";

/**
 * What the builder gives the script.
 * @typedef {Record<"words" | "methods" | "titles" | "saves", Record<string, string>>
 *   & {example: object}} Setup
 * @typedef {import("./deal.js").Deal} Deal
 * @typedef {import("./entries.js").Table} Table
 */

export class Wording {
  /**
   * @param {Setup} setup
   * @param {string} language
   * @param {string} sign Of the currency.
   */
  constructor(setup, language, sign) {
    this.setup = setup;
    this.sign = sign.trim();
    const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
    this.cents = new Intl.NumberFormat(language, digits).format;
    this.chips = new Intl.NumberFormat(language, { maximumFractionDigits: 6 }).format;
  }

  /** @param {number} amount */
  money(amount) {
    return this.sign + this.cents(amount);
  }

  /** @param {number} amount */
  gain(amount) {
    const inCents = Number(amount.toFixed(2));
    return (inCents < 0 ? "-" : "+") + this.money(Math.abs(inCents));
  }

  /**
   * @param {string} sentence
   * @param {Record<string, string | number>} figures Numbers are money.
   */
  fill(sentence, figures) {
    return sentence.replace(/\{(\w+)\}/g, (_braces, name) => {
      const figure = figures[name];
      return typeof figure === "number" ? this.money(figure) : figure;
    });
  }

  /**
   * @param {string} name Of one of the builder's sentences.
   * @param {Record<string, string | number>} figures
   */
  say(name, figures = {}) {
    return this.fill(this.setup.words[name], figures);
  }

  /**
   * @param {Table} table
   * @param {Deal} deal
   */
  save({ terms }, deal) {
    const figures = { place: `${deal.prizes.length}`, amount: terms.save, share: deal.eachPutsIn };
    return terms.save ? this.fill(this.setup.saves[terms.savePaidBy], figures) : "";
  }

  /**
   * The lines that `xlfuncs icm --text` prints.
   * @param {Table} table
   * @param {Deal} deal
   */
  chatText(table, deal) {
    const { players, terms } = table;
    const isAgreed = terms.agreed.some((amount) => amount !== null);
    const title = isAgreed ? this.say("asAgreed") : this.setup.titles[terms.method];
    const lines = [
      sum(terms.bounties) ? `${title}, ${this.say("withBounties")}` : title,
      ...players.map(({ name }, index) => {
        const line = `${name}: ${this.money(deal.amounts[index])}`;
        const gain = this.gain(deal.againstIcm[index]);
        return isAgreed ? `${line} ${this.say("againstIcm", { gain })}` : line;
      }),
      this.say("total", { amount: sum(deal.amounts) }),
      deal.reserve ? this.say("leftForWinner", { amount: deal.reserve }) : "",
      this.save(table, deal),
    ];
    return lines.filter(Boolean).join("\n");
  }

  /**
   * What stands beside the amounts, and how urgent it is.
   * @param {Table} table
   * @param {Deal} deal
   */
  status(table, deal) {
    const { players, terms, alreadyPaid } = table;
    if (deal.overpaid) {
      const figures = { amount: Math.abs(deal.overpaid), due: deal.due };
      return {
        level: "error",
        text: this.say(deal.overpaid > 0 ? "overpaid" : "underpaid", figures),
      };
    }
    const leader = terms.stacks.indexOf(Math.max(...terms.stacks));
    const bounties = (sum(terms.bounties) * terms.stacks[leader]) / sum(terms.stacks);
    const aboveFirst = deal.amounts[leader] - bounties + deal.reserve - deal.prizes[0];
    if (terms.method === "chips" && terms.agreed[leader] === null && aboveFirst > 0.01) {
      return { level: "warning", text: this.say("aboveFirst", { name: players[leader].name }) };
    }
    const sentences = [
      this.save(table, deal),
      deal.reserve ? this.say("playGoesOn", { amount: deal.reserve }) : "",
      alreadyPaid.length ? this.say("paidBefore", { amount: sum(alreadyPaid) }) : "",
    ];
    return { level: "plain", text: sentences.filter(Boolean).join(" ") };
  }
}
