"""Columns whose headers are clear, but whose figures do not look like what they say."""

import numpy as np

from xlfuncs.bankroll.currencies import parse_rate
from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log.amounts import without_words
from xlfuncs.bankroll.own_log.asking import what_it_holds, what_they_hold
from xlfuncs.bankroll.own_log.details import read_places
from xlfuncs.bankroll.own_log.draft import FEWEST_RUNNING, Draft, are_counts
from xlfuncs.bankroll.own_log.headers import COSTS
from xlfuncs.bankroll.own_log.rows import question_of_rows
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.findings import Answer
from xlfuncs.translation import _

# Hardly anyone gets back this many times what they paid, so their Buy-ins may be a count.
LARGEST_RETURN = 4
# Nor does anyone win a prize in this many games out of as many.
LONGEST_STREAK = 5
# In a cash book, what comes in is the prize, and more than this share of games have none.
SHARE_WITHOUT_PRIZE = 1 / 3
_USUAL_PRICES = [step * 10**power for power in range(5) for step in (1, 2, 5)] + [25, 30, 300]
_PRICES_OFFERED = 5


def _of_games(draft: Draft, column: int) -> Floats:
    return np.abs(draft.of_games(column)[draft.games])


def with_price(draft: Draft) -> Draft:
    """In a home game, Buy-ins are often how many, at a price that everyone knows."""
    column, cash_out = draft.first(*COSTS, "entries"), draft.first("cash_out")
    claim, counts = draft.claims.get(column), _of_games(draft, column)
    is_plural = claim == "buy_in" and draft.table.headers[column].lower().endswith("s")
    may_count = claim == "entries" or (is_plural and not draft.is_stated(column))
    if not (may_count and cash_out and counts.any() and are_counts(counts)):
        return draft
    if typed := draft.table.recipe.request.text("price"):
        if not (price := parse_rate(typed)):
            raise XlfuncsError.at(Setting("price", typed), "give an amount above 0, such as 20")
        return draft.with_numbers(column, price * draft.numbers(column)).given({column: "buy_in"})
    returned = _of_games(draft, cash_out).sum() / counts.sum()
    if draft.first("profit", "total_cost") or returned <= LARGEST_RETURN:
        return draft
    readings = [{column: "entries", other: "buy_in"} for other in draft.candidates]
    nearest = sorted(_USUAL_PRICES, key=lambda price: abs(np.log(price / returned)))
    prices = [
        Answer(_("Each buy-in is {price}").format(price=price), (Setting("price", str(price)),))
        for price in sorted(nearest[:_PRICES_OFFERED])
    ]
    hint = _("If it counts buy-ins at another price, give that as --price.")
    raise what_they_hold(draft, [*readings, {column: "buy_in"}], hint, prices)


def with_first_prizes(draft: Draft) -> Draft:
    """A log of spins may give the prize that was played for, whoever won it."""
    if not (column := draft.first("first_prize")):
        return draft
    if outcome := draft.first("outcome"):
        has_won = ["win" in WORDS.ideas(text) for text in draft.table[outcome].texts]
    else:
        has_won = [place == 1 for place, _entrants in read_places(draft)]
    cells = zip(draft.table[column].cells, has_won, draft.games, strict=True)
    draft = draft.with_cells(column, [c if won or not game else "0" for c, won, game in cells])
    return draft.given({column: "cash_out"})


def ask_if_odd(draft: Draft) -> None:
    for column in draft.columns(*COSTS, "cash_out"):
        _ask_of_words(draft, column)
    buy_in, cash_out, profit = map(draft.first, ("buy_in", "cash_out", "profit"))
    if profit and not (cash_out or draft.is_stated(profit) or profit in draft.proved):
        _ask_of_profit(draft, profit, buy_in)
    if buy_in and cash_out and not (profit or any(map(draft.is_stated, (buy_in, cash_out)))):
        _ask_of_cash_out(draft, cash_out, buy_in)


def _ask_of_words(draft: Draft, column: int) -> None:
    cells = draft.table[column].cells
    unread = np.flatnonzero(draft.table[column].filled & np.isnan(draft.numbers(column))).tolist()
    if worded := [index for index in unread if without_words(cells[index])]:
        cell = cells[worded[0]]
        text = _('"{cell}" is not a number. What is it worth?').format(cell=str(cell)[:40])
        counted = _("Count it as {amount}, and others likewise").format(amount=without_words(cell))
        raise question_of_rows(draft, "words", text, worded, counted, column=column)


def _ask_of_profit(draft: Draft, profit: int, buy_in: int) -> None:
    """One that is never below 0 may be the cash-out, or a running total."""
    paid = _of_games(draft, buy_in)
    has_losses = draft.is_signed(profit) or draft.first("loss", "outcome")
    if not has_losses and paid[_of_games(draft, profit) == 0].any():
        raise what_it_holds(draft, profit, "cash_out", "profit")
    if len(paid) >= FEWEST_RUNNING and (draft.says("all", profit) or not has_losses):
        other = "cash_out" if buy_in and not has_losses else "running_profit"
        raise what_it_holds(draft, profit, "profit", other)


def _ask_of_cash_out(draft: Draft, cash_out: int, buy_in: int) -> None:
    paid, returned = _of_games(draft, buy_in), _of_games(draft, cash_out)
    straight = {buy_in: "buy_in", cash_out: "cash_out"}
    if draft.first("loss") and draft.says("win", cash_out):
        raise what_it_holds(draft, cash_out, "profit", "cash_out")
    is_cash_book = WORDS.says_only("came_in", draft.table.headers[buy_in])
    if is_cash_book and returned.any() and not (paid * returned).any():
        raise what_they_hold(draft, [{buy_in: "profit", cash_out: "loss"}, straight])
    are_many_free = (paid == 0).sum() > max(1, SHARE_WITHOUT_PRIZE * len(paid))
    if paid.any() and returned.all() and are_many_free:
        raise what_they_hold(draft, [{cash_out: "buy_in", buy_in: "cash_out"}, straight])
    if len(paid) >= LONGEST_STREAK and (returned > paid).all() and draft.says("prize", cash_out):
        readings = [{cash_out: "cash_out"}, *({other: "cash_out"} for other in draft.candidates)]
        if draft.first("outcome", "place"):
            readings.append({cash_out: "first_prize"})
        if len(readings) > 1:
            raise what_they_hold(draft, readings)
