"""What each of a table's columns of money means. Those with which the nights balance count."""

import math
from dataclasses import replace
from itertools import product

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.league.reading.figures import (
    CLOSE,
    SPENT_ROLES,
    WON_ROLES,
    Figures,
    sums_among,
    with_role,
)
from xlfuncs.league.reading.layouts.view import is_most
from xlfuncs.league.reading.money_sums import Meaning, Meanings, MoneySums
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tournaments.events import Events

_MOST_READINGS = 600
_MOST_KNOCKOUTS_EACH = 3


def find_profit(figures: list[Figures], events: Events) -> Figures | None:
    """By its role, by losses in a column of winnings, or by nights that add up to nothing."""
    if not with_role(figures, "profit"):
        for column in with_role(figures, "prize", "", "place", "statistic"):
            if (column.values < 0).any() and not column.is_stated:
                balances = is_most(np.abs(events.add_up(column.values)) < CLOSE)
                if column.role == "prize" or (balances and "statistic" not in column.ideas):
                    column.role = "profit"
                    break
    return next(iter(with_role(figures, "profit")), None)


def mark_money_totals(figures: list[Figures]) -> None:
    """A total is left aside, and its parts, whatever they are called, are amounts on its side."""
    for total, parts in sums_among(figures):
        roles = {total.role, *(part.role for part in parts)}
        if not roles <= SPENT_ROLES | WON_ROLES | {"", "profit", "bonus", "knockouts"}:
            continue
        if any((part.values < 0).any() for part in (total, *parts)) or "profit" in roles:
            for part in with_role([total, *parts], ""):
                if (part.values < 0).any():
                    part.role = "total"  # winnings less spend
            continue
        is_spent, is_won = bool(roles & SPENT_ROLES), bool(roles & WON_ROLES)
        if is_spent and not is_won and not any(part.could_be_counts for part in parts):
            total.role = "total_spend"
            for part in with_role(parts, "", "bonus"):
                part.role = "cost"
        elif is_won and not is_spent and not total.is_stated:
            total.role = "total"
            for part in parts:
                part.role = part.role if part.role in WON_ROLES else "prize"
                part.is_stated = part.is_money = True


def _of_extra(column: Figures, options: LeagueOptions, others: list[Figures]) -> list[Meaning]:
    """A column of rebuys or add-ons holds how many there were, or what they cost."""
    count: Meaning = "rebuys" if column.role == "rebuy" else "add_ons"
    twins = [other for other in with_role(others, column.role) if other is not column]
    if column.are_ticks or (options.rebuys == "count" and not (twins and column.is_money)):
        return [count]
    if options.rebuys == "cost" or not column.could_be_counts:
        return ["cost"]
    has_price = getattr(options.prices, column.role) is not None
    if has_price or "count" in column.ideas or not column.filled.any():
        return [count]
    return [count, "cost"]


def _of_buy_in(column: Figures, options: LeagueOptions, others: list[Figures]) -> list[Meaning]:
    is_first = column is with_role(others, "buy_in")[0]
    if column.are_ticks:
        return ["entries"]
    won = sum(prize.filled.sum() for prize in with_role(others, "prize"))
    is_too_little = (column.values == 1).any() or won > 2 * column.filled.sum() > 0
    if not (column.could_be_counts and is_too_little):
        amounts = [f for f in with_role(others, "buy_in") if not f.could_be_counts]
        return ["buy_in"] if is_first or amounts[:1] == [column] else ["cost", "part"]
    if len(with_role(others, "buy_in")) > 1:
        return ["entries", "part"]
    if options.prices.buy_in is not None:
        return ["entries"]
    return ["buy_in"] if column.is_stated else ["entries", "buy_in"]


def _of_bounty(
    column: Figures, options: LeagueOptions, others: list[Figures], events: Events
) -> list[Meaning]:
    if column.is_stated:
        return ["bounty"]
    if column.are_ticks:
        return ["knockouts"]
    if "buy_in" in column.ideas or "fee" in column.ideas or _is_same_for_all(column, events):
        return ["cost", "part"]  # what each player puts up
    if column.could_be_counts and column.ideas.isdisjoint({"prize"}):
        return ["knockouts"] if options.prices.knockout else ["knockouts", "bounty"]
    prizes = [prize.filled for prize in with_role(others, "prize")]
    may_be_in_prize = any((prize >= column.filled).all() for prize in prizes)
    return ["bounty", "part"] if may_be_in_prize else ["bounty"]


def _of_knockouts(column: Figures, others: list[Figures], events: Events) -> list[Meaning]:
    """Even with rebuys, a night has only so many knockouts."""
    if column.could_be_counts or column.is_stated:
        return ["knockouts"]
    if column.filled.sum() <= _MOST_KNOCKOUTS_EACH * len(events.codes):
        return ["knockouts", "bounty"]
    return ["bounty"] if with_role(others, "prize") else [""]


def _is_same_for_all(column: Figures, events: Events) -> bool:
    return bool((column.filled > 0).mean() > 0.9) and column.is_fixed_within(events.codes)


def _of_prize(column: Figures, others: list[Figures]) -> list[Meaning]:
    """Of several, one may be the total of a second and of something that is not listed."""
    prizes = with_role(others, "prize")
    if len(prizes) == 1 or column.is_stated:
        return ["prize"]
    if any(prize.is_stated for prize in prizes):
        return ["", "prize"]
    covering = [
        p
        for p in prizes
        if "total" in p.ideas and all((p.filled >= o.filled).all() for o in prizes)
    ]
    if covering:
        return ["prize", "part"] if column is covering[0] else ["part", "prize"]
    return ["prize"] if column is prizes[0] else ["", "prize"]


def _of_unknown(column: Figures, others: list[Figures], events: Events) -> list[Meaning]:
    if (
        column.ideas & {"aside", "table", "night", "date", "group", "player"}
        and not column.is_money
    ):
        return [""]
    if not column.filled.any() or (column.values < 0).any():
        return [""]
    if column.are_ticks:
        return ["", "rebuys"]
    is_paid_by_all = (column.filled > 0).mean() > 0.9
    if is_paid_by_all and not with_role(others, "buy_in", "total_spend"):
        return ["", "buy_in", "cost"] + ["prize"] * (not _is_same_for_all(column, events))  # type: ignore[return-value]
    if _is_same_for_all(column, events):
        return ["", "cost"]
    won: Meaning = "bounty" if with_role(others, "prize") else "prize"
    return ["", "rebuys", won] if column.could_be_counts else ["", won, "cost"]


def _possible_meanings(
    column: Figures, figures: list[Figures], events: Events, options: LeagueOptions
) -> list[Meaning]:
    """The likeliest first."""
    match column.role:
        case "buy_in":
            return _of_buy_in(column, options, figures)
        case "rebuy" | "add_on":
            return _of_extra(column, options, figures)
        case "bounty":
            return _of_bounty(column, options, figures, events)
        case "prize":
            return _of_prize(column, figures)
        case "chips":
            return ["chips", "prize"]
        case "fee":
            return ["fee", "rake"]
        case "total_spend":
            is_count = column.could_be_counts and not column.is_stated
            return ["entries", "total_spend"] if is_count else ["total_spend"]
        case "knockouts":
            return _of_knockouts(column, figures, events)
        case "entries" | "cost":
            return [column.role]
        case "" | "bonus":
            return _of_unknown(column, figures, events)
    return []


def _without_twins(meanings: dict[Figures, Meaning]) -> dict[Figures, Meaning]:
    """Where both how many rebuys and what they cost are listed, the cost is what was paid."""
    costs = [column for column, meaning in meanings.items() if meaning == "cost"]
    for column, meaning in meanings.items():
        if meaning in ("rebuys", "add_ons") and column.filled.any():
            twins = (cost for cost in costs if cost.role == column.role)
            if any(np.array_equal(cost.filled != 0, column.filled != 0) for cost in twins):
                meanings[column] = "part"
    return meanings


def best_reading(
    sums: MoneySums, figures: list[Figures], profit: Floats | None, options: LeagueOptions
) -> MoneySums:
    """The likeliest meanings, unless others make the money add up better."""
    choices = {
        f: found for f in figures if (found := _possible_meanings(f, figures, sums.events, options))
    }
    for column in reversed(choices):
        if math.prod(map(len, choices.values())) > _MOST_READINGS:
            choices[column] = choices[column][:1]
    picks = sorted(
        product(*(range(len(found)) for found in choices.values())), key=np.count_nonzero
    )
    nights = int(np.count_nonzero(sums.events.count(sums.played)))
    best, best_fit = sums, (False, -1, False)
    for pick in picks:
        meanings: Meanings = _without_twins(
            {column: found[n] for (column, found), n in zip(choices.items(), pick, strict=True)}
        )
        tried = replace(sums, meanings=meanings)
        if (fit := tried.fit(profit)) > best_fit:
            best, best_fit = tried, fit
        if best_fit[:2] == (profit is not None, nights):
            break
    if not (best_fit[0] or best_fit[1]):  # nothing shows whether a fee is part of the buy-in
        unread: Meanings = {
            f: "" for f, meaning in best.meanings.items() if meaning in ("fee", "rake")
        }
        best = replace(best, meanings={**best.meanings, **unread})
    return best
