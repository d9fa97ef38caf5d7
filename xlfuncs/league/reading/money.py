"""What each column of money means. Headers suggest it, and nights that balance prove it."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product

import numpy as np

from xlfuncs import numerals
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, question
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import columns, labels, proofs, roles
from xlfuncs.reading.column import LARGEST_COUNT, added
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.recipe import role_name
from xlfuncs.reading.sums import CLOSE, agree
from xlfuncs.reading.table import Table
from xlfuncs.translation import _

# What a column can mean -> the role that it is shown with. Those in COUNTS are how many.
ROLE_OF = {
    **{name: name for name in ("buy_in", "entries", "total_spend", "fee", "prize", "bounty")},
    **{name: name for name in ("knockouts", "paid", "rebuy", "add_on")},
    **{"rebuys": "rebuy", "add_ons": "add_on", "cost": "fee", "rake": "fee", "total_won": "prize"},
    "rebuys_paid_for": "rebuy",  # counted, with their cost in another column
    "add_ons_paid_for": "add_on",
}
COUNTS = ("entries", "rebuys", "add_ons", "knockouts", "rebuys_paid_for", "add_ons_paid_for")
UNUSED = ""
# Bounds the search in a table with very many columns.
_MOST_READINGS = 3000
_MOST_UNKNOWN = 4
_PRICE_IN_HEADER = re.compile(r"R?[$€£] ?\d[\d.,]*|\d[\d.,]* ?[$€£]|(?<=@) ?\d[\d.,]*")


@dataclass(frozen=True)
class Money:
    """One reading of a table's money. Each array has an item for each row."""

    meanings: Mapping[int, str]  # by column
    values: Mapping[int, Floats]
    nights: Groups
    prices: Prices
    stated_profit: Floats | None
    games: Floats  # 1, unless a row of standings stands for several

    def has(self, *meanings: str) -> bool:
        return any(meaning in meanings for meaning in self.meanings.values())

    def of(self, *meanings: str) -> Floats:
        """The columns with these meanings, added up. A blank is 0, and no such column is NaN."""
        own = [self.values[n] for n, meaning in self.meanings.items() if meaning in meanings]
        return np.nan_to_num(added(own)) if own else np.full(len(self.games), np.nan)

    @cached_property
    def buy_ins(self) -> Floats:
        """A blank one costs the stated price, or what its night's only buy-in does."""
        own = [self.values[n] for n, meaning in self.meanings.items() if meaning == "buy_in"]
        amounts = added(own) if own else self.of("buy_in")
        if self.prices.buy_in is not None:
            return np.where(np.isnan(amounts), self.prices.buy_in * self.games, amounts).astype(
                float
            )
        if not own:
            return amounts
        is_once = self.nights.count(~np.isnan(amounts)) == 1
        usual = np.where(is_once, self.nights.add_up(amounts), 0)[self.nights.codes]
        return np.where(np.isnan(amounts), usual, amounts)

    @property
    def rebuys(self) -> Floats:
        counted = self.of("rebuys", "rebuys_paid_for")
        return added([counted, np.maximum(self.of("entries") - self.games, 0)])

    @cached_property
    def spend(self) -> Floats:
        if self.has("total_spend"):
            return self.of("total_spend")
        each: Floats = self.buy_ins / np.maximum(self.games, 1)
        again = np.nan_to_num(self.of("rebuys")) + np.nan_to_num(
            np.maximum(self.of("entries") - self.games, 0)
        )
        rebuys = again * (each if self.prices.rebuy is None else self.prices.rebuy)
        add_ons = np.nan_to_num(self.of("add_ons")) * (
            each if self.prices.add_on is None else self.prices.add_on
        )
        return (
            self.buy_ins
            + rebuys
            + add_ons
            + np.nan_to_num(self.of("rebuy", "add_on", "cost", "fee"))
        )

    @property
    def prizes(self) -> Floats:
        return self.of("prize" if self.has("prize") else "total_won")

    @property
    def knockout_price(self) -> float:
        """0 unless bounties are worked out from it."""
        is_needed = self.has("knockouts") and not self.has("bounty", "total_won")
        return (self.prices.knockout or 0) * is_needed

    @cached_property
    def winnings(self) -> Floats:
        if self.has("total_won"):
            return self.of("total_won")
        bounties = (
            np.nan_to_num(self.of("bounty"))
            + np.nan_to_num(self.of("knockouts")) * self.knockout_price
        )
        return self.prizes + bounties

    @property
    def profits(self) -> Floats:
        return np.round(self.winnings - self.spend, 9)

    @property
    def kept_aside(self) -> Floats:
        """For each night, the fees that never went into its pot."""
        return self.nights.add_up(self.of("fee", "rake"))

    @cached_property
    def support(self) -> tuple[int, int]:
        """How many nights bear it out exactly, and how many do with a steady cut."""
        profits, nights = self.profits, self.nights
        if np.isnan(profits).any():
            return 0, 0
        if self.stated_profit is not None:
            agreeing = int((nights.count(np.abs(profits - self.stated_profit) > CLOSE) == 0).sum())
            return agreeing, agreeing
        kept, paid_in = -nights.add_up(profits) - self.kept_aside, nights.add_up(self.spend)
        is_even = (np.abs(kept) < proofs.ROUNDING) | (np.abs(kept - self.knockout_price) < CLOSE)
        is_even &= paid_in > 0
        players = np.bincount(nights.codes).astype(float)
        return int(is_even.sum()), int((is_even | proofs.steady_cut(paid_in, kept, players)).sum())

    @property
    def is_borne_out(self) -> bool:
        return 2 * self.support[1] >= len(self.nights.names) and self.support[1] > 0


def _could_be_counts(table: Table, number: int, values: Floats) -> bool:
    is_money = table[number].currency or labels.says(
        _PRICE_IN_HEADER.sub("", table.headers[number]), "money"
    )
    is_small = np.isin(proofs.known(values), range(LARGEST_COUNT + 1)).all() or "games" in table
    return table[number].ticks is not None or bool(
        is_small and not is_money and (proofs.known(values) % 1 == 0).all()
    )


def _meanings_of_extra(table: Table, number: int, role: str, values: Floats) -> list[str]:
    """Of a column of rebuys or add-ons."""
    stated, header = table.recipe.choice("rebuys", ("count", "cost")), table.headers[number]
    counted, paid_for = f"{role}s", f"{role}s_paid_for"
    if not _could_be_counts(table, number, values):
        return (
            [counted] if stated == "count" and not labels.says(header, "money") else [role, UNUSED]
        )
    others = (n for n, h in table.headers.items() if n != number and labels.role_of(h) == role)
    if any(
        (v := columns.figures(table, n)) is not None and not _could_be_counts(table, n, v)
        for n in others
    ):
        return [paid_for]
    if table[number].ticks is not None or labels.says(header, "count") or stated == "count":
        return [counted] if stated else [counted, paid_for]
    if stated == "cost":
        return [role]
    return (
        [counted, role, paid_for]
        if (values == 1).any() or not np.nansum(values)
        else [role, counted]
    )


def _meanings(table: Table, number: int, role: str, values: Floats, nights: Groups) -> list[str]:
    """What a column with this role could mean, the likeliest first."""
    header, is_count = table.headers[number], _could_be_counts(table, number, values)
    is_total, is_ticks = labels.says(header, "total"), table[number].ticks is not None
    if role in ("rebuy", "add_on"):
        return _meanings_of_extra(table, number, role, values)
    if role in ("knockouts", "bounty"):
        is_few = is_count and (nights.add_up(values) <= 2 * np.bincount(nights.codes)).all()
        is_round = (proofs.known(values) % 5 == 0).all() and np.nansum(values) > 0
        is_money = table[number].currency or (not is_few and (role == "bounty" or is_round))
        return ["bounty", UNUSED, "cost"] if is_money else ["knockouts", "bounty"]
    if (
        role == "buy_in"
        and is_count
        and (np.isin(values, (1, 2, 3)).any() or labels.says(header, "count"))
    ):
        return ["entries"] if is_ticks else ["entries", "buy_in"]
    if is_ticks:
        return ["paid"] if role == "paid" else [UNUSED]
    return {
        "buy_in": ["total_spend", "buy_in"] if is_total else ["buy_in", "total_spend", UNUSED],
        "prize": ["total_won", "prize"] if is_total else ["prize", "total_won", UNUSED],
        "fee": ["fee", "rake"],
    }.get(role, [UNUSED])


def _candidates(table: Table, nights: Groups) -> dict[int, list[str]]:
    figures = roles.spare_figures(table)
    role_of = {
        n: labels.role_of(table.headers[n])
        for n in figures
        if np.nan_to_num(figures[n]).any()
        or labels.role_of(table.headers[n]) in ("prize", "knockouts", "rebuy", "add_on", "paid")
    }
    role_of = {n: role for n, role in role_of.items() if not columns.is_ruled_out(table, role)}
    totals = [n for n in role_of if labels.says(table.headers[n], "total")]
    role_of = {
        n: r
        for n, r in role_of.items()
        if not (n in totals and roles.is_of_season(table, n, figures))
    }
    found = {
        n: _meanings(table, n, r, figures[n], nights) for n, r in role_of.items() if r not in table
    }
    for role in (role for role in ROLE_OF.values() if role in table):
        for number in table.roles[role]:
            values = columns.figures(table, number)
            is_extra = role in ("rebuy", "add_on") and values is not None
            found[number] = (
                _meanings_of_extra(table, number, role, values)[:2]
                if is_extra and values is not None
                else [role]
            )
            found[number] = [meaning for meaning in found[number] if meaning]
    found |= {number: ["prize"] for number in table.roles.get("buy_out", ())}
    firsts = {meanings[0] for meanings in found.values()}
    lacking = [
        m
        for m, own in (("buy_in", {"buy_in", "total_spend"}), ("prize", {"prize", "total_won"}))
        if not own & firsts
    ]
    lacking = [meaning for meaning in lacking if not columns.is_ruled_out(table, meaning)]
    unknown = [
        n
        for n, r in role_of.items()
        if r in ("", "total", "result") and table[n].ticks is None and not (figures[n] < 0).any()
    ]
    unknown = [
        n
        for n in unknown
        if not labels.says(table.headers[n], "season", "event", "date")
        and table[n].holds != "serial"
        and not proofs.are_rankings([figures[n][nights.codes == 0]])
    ]
    asides = [n for n, role in role_of.items() if role in ("statistic", "aside", "chips", "bonus")]
    has_paid = "paid" in role_of.values()
    for number in [
        n
        for n in asides
        if lacking in ([], ["buy_in"] * has_paid)
        and (figures[n] == 0).sum() + np.isnan(figures[n]).sum()
        and not (figures[n] < 0).any()
        and table[n].ticks is None
    ][:2]:
        found[number] = [UNUSED, "bounty", "cost"]  # such as High hand, if the nights need it
    for number in unknown[:_MOST_UNKNOWN]:
        is_always_paid = (figures[number] > 0).all()
        found[number] = [UNUSED, *(m for m in lacking if m == "prize" or is_always_paid)]
        found[number] += [
            m for m, needed in (("bounty", "prize"), ("cost", "buy_in")) if needed not in lacking
        ]
    for number, role in role_of.items():
        if role == "paid" and table[number].ticks is None:
            found[number] = [*lacking, "paid"] if "buy_in" in lacking else ["paid", *lacking]
        elif role == "chips" and "player_id" in table and "prize" in firsts:
            found[number] = ["prize"]  # a ledger's stack is cash that is still on the table
        elif (
            role == "chips"
            and lacking
            and "place" not in table
            and not table.recipe.request.flag("payouts")
        ):
            found[number] = [
                UNUSED,
                *(
                    m
                    for m in lacking
                    if (m == "buy_in") == labels.says(table.headers[number], "start")
                ),
            ]
    return {n: meanings for n, meanings in found.items() if meanings != [UNUSED]}


def _prices_in_headers(table: Table, candidates: Mapping[int, list[str]]) -> Prices:
    """`Rebuys ($10)` over counts or ticks."""
    names = {"entries": "buy_in", "rebuys": "rebuy", "add_ons": "add_on", "knockouts": "knockout"}
    found = {}
    for number, meanings in candidates.items():
        written = _PRICE_IN_HEADER.search(table.headers[number])
        if written and meanings[0] in names and (numeral := numerals.parse(written[0].strip())):
            found[names[meanings[0]]] = numeral.only_value
    return Prices(**found)


def _values(table: Table, number: int, meanings: list[str]) -> Floats:
    figures = columns.figures(table, number)
    if figures is not None and table[number].ticks is not None:
        return np.nan_to_num(figures)
    if figures is not None and meanings[0] == UNUSED:
        return figures / (100 if table[number].is_in_cents else 1)
    column = columns.checked(table, number)
    values = column.numbers(signed=True) if meanings[0] in COUNTS else column.money(signed=True)
    if (values < 0).any() and not ((values > 0).any() or ROLE_OF[meanings[0]] in ("prize", "paid")):
        return -values  # costs may be written as losses
    return (
        values
        if meanings[0] == "paid"
        else column.numbers()
        if meanings[0] in COUNTS
        else column.money()
    )


def _readings(first: Money, candidates: Mapping[int, list[str]]) -> Iterator[tuple[int, Money]]:
    """Each with how far it strays from the headers."""
    for choice in islice(
        product(*(range(len(own)) for own in candidates.values())), _MOST_READINGS
    ):
        meanings = {
            n: own[index] for (n, own), index in zip(candidates.items(), choice, strict=True)
        }
        yield sum(map(bool, choice)), replace(first, meanings=meanings)


def _solved_prices(money: Money) -> Prices | None:
    """The prices of rebuys and add-ons with which every night balances, if there are such."""
    counts = {"rebuy": money.rebuys, "add_on": money.of("add_ons")}
    counts = {
        n: money.nights.add_up(v)
        for n, v in counts.items()
        if np.nansum(v) and getattr(money.prices, n) is None
    }
    free = replace(money, prices=Prices(**dict.fromkeys(counts, 0.0)).over(money.prices))
    if not counts or np.isnan(free.profits).any():
        return None
    matrix, missing = np.column_stack(list(counts.values())), money.nights.add_up(free.profits)
    prices, _residues, rank, _values = np.linalg.lstsq(matrix, missing, rcond=None)
    prices = (prices * 2).round() / 2
    is_solved = (
        rank == len(counts)
        and (prices > 0).all()
        and agree(matrix @ prices, missing, proofs.ROUNDING)
    )
    return Prices(**dict(zip(counts, prices.tolist(), strict=True))) if is_solved else None


def _ask_what_is_open(table: Table, money: Money, candidates: Mapping[int, list[str]]) -> None:
    """Where the nights do not bear the reading out, each column that could change it is a doubt."""
    firsts = {number: meanings[0] for number, meanings in candidates.items()}
    for meaning in ("prize", "buy_in"):
        rivals = [n for n, own in firsts.items() if own == meaning and len(candidates[n]) > 1]
        is_numbered = all(
            re.search(r"\d", table.headers[n]) or labels.says(table.headers[n], "bounty")
            for n in rivals[1:]
        )
        if (
            len(rivals) > 1
            and not is_numbered
            and not money.has("total_won" if meaning == "prize" else "total_spend")
        ):
            both = {
                _("All of them, added up"): [columns.stating(table, meaning, n) for n in rivals]
            }
            raise columns.which_is(table, meaning, rivals, both)
    if np.isnan(money.spend).all() and np.isnan(money.winnings).all():
        return
    for number, meanings in candidates.items():
        role, column = ROLE_OF.get(meanings[0], ""), table[number]
        is_priced = getattr(money.prices, role, None) is not None or np.isnan(money.spend).all()
        if (
            role in ("rebuy", "add_on")
            and {role, f"{role}s"} <= set(meanings)
            and not is_priced
            and np.nansum(money.values[number])
            and not money.has("total_spend")
        ):
            answers = [Answer(_("How many, each at the buy-in"), (Setting("rebuys", "count"),))]
            if (solved := _solved_prices(money)) and (price := getattr(solved, role)):
                label = _("How many, each at {price:g}").format(price=price)
                answers.insert(0, Answer(label, (Setting("price", f"{price:g}", role_name(role)),)))
            answers.append(Answer(_("What they cost"), (Setting("rebuys", "cost"),)))
            text = _("Is {column} how many there were, or what they cost?").format(
                column=columns.called(table, number)
            )
            raise question("count-or-cost", Message.at(table.where(number, None), text), answers)
        is_money = (column.currency or labels.says(column.header, "money")) and labels.role_of(
            column.header
        ) not in ("statistic", "aside")
        is_wanted = (
            {"prize", "buy_in"} & set(meanings)
            and labels.role_of(column.header) != "chips"
            and not table.roles.keys() & {"place", "points"}
        )
        if (
            not role
            and (is_money or is_wanted)
            and money.stated_profit is None
            and not np.isnan(money.spend).all()
        ):
            raise columns.what_is(table, number, [ROLE_OF[meaning] for meaning in meanings[1:]])


def read_money(table: Table, nights: Groups, prices: Prices, played: Bools) -> tuple[Table, Money]:
    """The table gains the roles of its money. Only the rows of those who `played` are weighed."""
    candidates = _candidates(table, nights)
    values = {number: _values(table, number, meanings) for number, meanings in candidates.items()}
    profit = columns.checked(table, "profit").money(signed=True) if "profit" in table else None
    games = (
        np.nan_to_num(columns.checked(table, "games").numbers(), nan=0)
        if "games" in table
        else np.ones(len(played))
    )
    meanings = {number: own[0] for number, own in candidates.items()}
    whole = Money(
        meanings, values, nights, prices.over(_prices_in_headers(table, candidates)), profit, games
    )
    paid = [v for n, v in values.items() if meanings[n] not in (UNUSED, "paid")]
    rows = np.flatnonzero(
        played
        | np.any(np.nan_to_num([np.zeros(len(played)), *paid]) > 0, axis=0)
        | (not played.any())
    )
    rows = rows[nights.codes[rows] < nights.codes[rows].min(initial=len(played)) + 500]
    best = Money(
        meanings,
        {n: v[rows] for n, v in values.items()},
        nights.of_rows(rows),
        whole.prices,
        None if profit is None else profit[rows],
        games[rows],
    )
    if best.support[0] < len(best.nights.names):
        readings = [
            (m.support, -strays, m) for strays, m in _readings(best, candidates) if m.is_borne_out
        ]
        top = max((reading[:2] for reading in readings), default=None)
        rivals = [money for support, strays, money in readings if (support, strays) == top]
        solved = _solved_prices(best)
        unknowns = [
            n
            for n, own in candidates.items()
            if own[0] == UNUSED and labels.role_of(table.headers[n]) != "chips"
        ]
        is_thin = (
            rivals
            and len(best.nights.names) == 1
            and profit is None
            and sum(bool(rivals[0].meanings[n]) for n in unknowns) > 1
        )
        if (
            solved
            and not (top and top[0][0])
            and len(best.nights.names) > sum(p is not None for p in vars(solved).values())
        ):
            best = replace(best, prices=solved.over(best.prices))
        elif not rivals:
            _ask_what_is_open(table, best, candidates)
        elif is_thin or not all(agree(money.profits, rivals[0].profits) for money in rivals):
            number = next(
                n
                for n in candidates
                if len({m.meanings[n] for m in rivals}) > 1
                or (is_thin and n in unknowns and rivals[0].meanings[n])
            )
            could_be = dict.fromkeys(
                ROLE_OF[m.meanings[number]] for m in rivals if m.meanings[number]
            )
            raise columns.what_is(
                table, number, [role for role in could_be if role in columns.MEANINGS]
            )
        else:
            best = rivals[0]
    for role in dict.fromkeys(ROLE_OF[meaning] for meaning in best.meanings.values() if meaning):
        numbers = [n for n, meaning in best.meanings.items() if ROLE_OF.get(meaning) == role]
        is_by_sums = any(best.meanings[n] != meanings[n] for n in numbers)
        table = table.with_role(
            role,
            numbers,
            table.evidence[role] if role in table else "sums" if is_by_sums else "header",
        )
        for number in (n for n in numbers if not meanings[n]):
            values[number] = columns.checked(table, number).money()
    return table, replace(whole, meanings=best.meanings, prices=best.prices)


def price_that_balances(money: Money) -> float | None:
    """Of a buy-in, if several nights agree on it. A cut for the house would hide in it."""
    entries = money.nights.add_up(replace(money, prices=Prices(1.0, 1.0, 1.0)).spend)
    each = money.nights.add_up(money.winnings) / np.maximum(entries, 1)
    is_shown = (
        len(each) > 1
        and each[0] > 0
        and np.ptp(each) < CLOSE
        and math.isclose(each[0], round(each[0]))
    )
    return round(each[0]) if is_shown else None
