"""Which columns of a long table hold the places, the points and the like. Money has its own."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.league.reading import columns, labels, proofs
from xlfuncs.league.reading.labels import is_most
from xlfuncs.league.reading.layout import NoResultsError
from xlfuncs.league.reading.nights import each_night
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.sums import agree, parts_of
from xlfuncs.reading.table import Table

_UNKNOWN = ("", "total", "result")


def spare_figures(table: Table) -> dict[int, Floats]:
    """The figures of each column that has no role yet."""
    found = {
        column.number: columns.figures(table, column.number)
        for column in table.spare
        if not column.shows_percent
    }
    return {number: values for number, values in found.items() if values is not None}


def _role(table: Table, number: int) -> str:
    return labels.role_of(table.headers[number])


def _worded(table: Table, figures: Mapping[int, Floats], role: str) -> list[int]:
    if role in table or columns.is_ruled_out(table, role):
        return []
    return [
        n
        for n in figures
        if _role(table, n) == role and table.headers[n] and n in {c.number for c in table.spare}
    ]


def is_of_season(table: Table, number: int, figures: Mapping[int, Floats]) -> bool:
    """Each player's total of another column, so far or in all, written on each of their rows."""
    players, own = table["player"].labels[0] + 1, np.nan_to_num(figures[number])
    order = np.argsort(players, kind="stable")
    starts = np.searchsorted(players[order], players[order])
    for other, values in figures.items():
        values = np.nan_to_num(values)
        if other != number and own.any() and not agree(own, values):
            running = np.append(0, np.cumsum(values[order]))
            if agree(own, np.bincount(players, values).astype(float)[players]) or agree(
                own[order], running[1:] - running[starts]
            ):
                return True
    return False


def _falls_with(places: Floats, values: Floats, nights: Groups) -> bool:
    """Whether, in most nights, the winner has the most and the last has less."""
    pairs = zip(each_night(nights, places), each_night(nights, np.nan_to_num(values)), strict=True)
    placed = [(p, v) for p, v in pairs if (p > 1).any() and (p == 1).any()]
    return is_most(v[p == 1].max() == v.max() > v[np.nanargmax(p)] for p, v in placed)


def _with_places(table: Table, nights: Groups, figures: Mapping[int, Floats]) -> Table:
    if table.roles.keys() & {"place", "exit_order"} or columns.is_ruled_out(table, "place"):
        return table

    def ranks(number: int) -> bool:
        return proofs.are_rankings(each_night(nights, figures[number]))

    worded = [n for n in _worded(table, figures, "place") if np.nan_to_num(figures[n]).any()]
    worded = [n for n in worded if not (figures[n] < 0).any() and not table[n].currency]
    results = [
        n
        for n in figures
        if _role(table, n) == "result" and (ranks(n) or columns.are_places(table, n))
    ]
    rivals = [n for n in worded + results if ranks(n)] or worded + results
    rivals = [
        n for n in rivals if not labels.says(table.headers[n], "standing", "season")
    ] or rivals
    if len(rivals) > 1 and not all(agree(figures[n], figures[rivals[0]]) for n in rivals):
        raise columns.which_is(table, "place", rivals)
    if rivals:
        return table.with_role("place", rivals[:1], "header")
    if exits := _worded(table, figures, "exit_order"):
        return table.with_role("exit_order", exits[:1], "header")
    for number in (
        n for n in figures if not _role(table, n) and not labels.says(table.headers[n], "money")
    ):
        others = [values for other, values in figures.items() if other != number]
        is_row_number = table.headers[number] in ("", "#") or labels.says(
            table.headers[number], "count"
        )
        has_money = any(_role(table, other) in ("profit", "buy_in") for other in figures)
        is_first = number < table.number("player") and not others
        is_borne_out = (
            ranks(number)
            and not (is_row_number and has_money)
            and (
                (is_row_number and is_first)
                or any(_falls_with(figures[number], v, nights) for v in others)
            )
        )
        if columns.are_places(table, number) or is_borne_out:
            return table.with_role("place", [number], "cells")
    return table


def _follows_places(table: Table, values: Floats) -> bool:
    """One place always has the same figure, and some place comes twice."""
    seen = defaultdict(set)
    places = columns.figures(table, table.number("place")) if "place" in table else None
    for place, value in zip(
        [] if places is None else places.tolist(), values.tolist(), strict=False
    ):
        seen[place].add(value)
    return 0 < len(seen) < len(values) and all(len(own) == 1 for own in seen.values())


def _with_points(table: Table, nights: Groups, figures: Mapping[int, Floats]) -> Table:
    if "points" in table or columns.is_ruled_out(table, "points"):
        return table
    used = {
        n: v for n, v in figures.items() if np.nan_to_num(v).any() and n != table.number("place")
    }
    points, bonuses = _worded(table, used, "points"), _worded(table, used, "bonus")
    totals = (
        [n for n in _worded(table, used, "total") if not table[n].currency]
        if points or bonuses
        else []
    )
    rivals = [
        n for n in points + totals if len(points + totals) == 1 or not is_of_season(table, n, used)
    ]
    for total in rivals:
        parts = parts_of(used[total], {n: values for n, values in used.items() if n != total})
        is_before_penalty = any(
            labels.says(table.headers[n], "penalty") and (used[n] > 0).any() for n in parts
        )
        if (
            parts
            and not is_before_penalty
            and all(n in parts or agree(used[n], used[total]) for n in rivals if n != total)
        ):
            return table.with_role("points", [total], "sums")
    rivals = [
        n
        for n in rivals
        if n in points or not parts_of(used[n], {o: used[o] for o in used if o != n})
    ]
    if not points:
        return table
    if not all(agree(used[n], used[rivals[0]]) for n in rivals):
        added = [columns.stating(table, "points", n) for n in rivals if n in points]
        raise columns.which_is(table, "points", rivals, added)
    if proofs.are_zero_sum(each_night(nights, used[rivals[0]])) and not _worded(
        table, used, "profit"
    ):
        raise columns.what_is(table, rivals[0], ("profit", "points"), may_be_unused=False)
    is_total = labels.says(table.headers[rivals[0]], "total")
    table = table.with_role("points", rivals[:1], "header")
    if bonuses and not is_total:
        are_points = all(
            labels.says(table.headers[n], "points") and not labels.says(table.headers[n], "penalty")
            for n in bonuses
        )
        if not (are_points and _follows_places(table, used[rivals[0]])):
            raise columns.what_is(table, bonuses[0], ("bonus",))
        table = table.with_role("bonus", bonuses, "sums")
    return table


def _with_eliminators(table: Table) -> Table:
    players = set(map(name_key, table["player"].labels[1]))
    for column in table.spare:
        if labels.says(column.header, "by") and is_most(
            name_key(n) in players for n in column.labels[1]
        ):
            return (
                table
                if "eliminated_by" in table
                else table.with_role("eliminated_by", [column.number], "header")
            )
    return table


def with_scores(table: Table, nights: Groups) -> Table:
    """With every role that needs no sums of money."""
    figures = spare_figures(table)
    table = _with_eliminators(_with_points(_with_places(table, nights, figures), nights, figures))
    for number in _worded(table, figures, "games")[:1]:
        if table[number].ticks is not None or (
            len(nights.names) > 1 and np.nanmax(figures[number]) <= 1
        ):
            table = table.with_role("present", [number], "header")
        elif len(nights.names) == 1 and np.nan_to_num(figures[number]).any():
            table = table.with_role("games", [number], "header")
    for number in _worded(table, figures, "field")[:1]:
        if all(
            len(set(proofs.known(own).tolist())) < 2 for own in each_night(nights, figures[number])
        ):
            table = table.with_role("field", [number], "header")
    for role in ("pool", "shared_cost"):
        table = (
            table.with_role(role, found[:1], "header")
            if (found := _worded(table, figures, role))
            else table
        )
    # Losses show a profit for what it is, under any header that allows it.
    profits = _worded(table, figures, "profit")
    signed = [n for n in spare_figures(table) if (figures[n] < 0).any() and (figures[n] > 0).any()]
    signed = [] if "profit" in table or columns.is_ruled_out(table, "profit") else signed
    profits = profits or [
        n
        for n in signed
        if _role(table, n) in ("prize", "result")
        or (
            _role(table, n) in _UNKNOWN
            and (table[n].currency or proofs.are_zero_sum(each_night(nights, figures[n])))
        )
    ]
    profits = [
        n
        for n in profits
        if np.nan_to_num(figures[n]).any() and not is_of_season(table, n, figures)
    ]
    profits = [n for n in profits if proofs.are_zero_sum(each_night(nights, figures[n]))] or profits
    if not all(agree(figures[n], figures[profits[0]]) for n in profits):
        every = [columns.stating(table, "profit", number) for number in profits]
        raise columns.which_is(table, "profit", profits, every)
    return table.with_role("profit", profits[:1], "header") if profits else table


def _could_be(table: Table, number: int, values: Floats, nights: Groups) -> list[str]:
    if (values < 0).any():
        return ["profit", "points"]
    if table[number].currency or labels.says(table.headers[number], "money"):
        return ["prize"]
    are_whole = (proofs.known(values) % 1 == 0).all() and "place" not in table
    return (
        ["place", "points"]
        if are_whole and proofs.are_rankings(each_night(nights, values))
        else ["points", "prize"]
    )


def with_the_rest(table: Table, nights: Groups) -> Table:
    """An unknown column that is the only result, or that rewards the winners, must be explained."""
    figures = spare_figures(table)
    unknown = [
        n for n, v in figures.items() if _role(table, n) in _UNKNOWN and np.nan_to_num(v).any()
    ]
    unknown = [
        n
        for n in unknown
        if table[n].ticks is None and not labels.says(table.headers[n], "season", "event", "date")
    ]
    if not table.roles.keys() & labels.OUTCOMES:
        for number, role in product(figures, ("profit", "points")):
            if labels.says(table.headers[number], role) and labels.says(
                table.headers[number], "running"
            ):
                return table.with_role(role, [number], "header")
        unknown = [
            n
            for n in unknown
            if not (table[n].holds == "serial" and n < table.number("player") and len(unknown) > 1)
        ]
        if not unknown or (
            "buy_in" in table
            and _role(table, unknown[0]) == ""
            and table[unknown[0]].holds == "serial"
        ):
            if "buy_in" in table:
                return table
            raise NoResultsError.at(table.sheet.title, "no results found")
        number = max(
            unknown,
            key=lambda n: (
                _role(table, n) != "",
                proofs.are_rankings(each_night(nights, figures[n])),
            ),
        )
        could_be = _could_be(table, number, figures[number], nights)
        could_be += ["buy_in"] * (
            len(unknown) > 1 and "prize" in could_be and "buy_in" not in table
        )
        raise columns.what_is(table, number, could_be)
    places = columns.figures(table, table.number("place")) if "place" in table else None
    for number in unknown if places is not None else ():
        roles = [
            role for role in _could_be(table, number, figures[number], nights) if role not in table
        ]
        if roles and places is not None and _falls_with(places, figures[number], nights):
            if roles == ["prize"] and _could_be(table, number, figures[number], nights) == roles:
                return table.with_role("prize", [number], "cells")
            if not table.roles.keys() & {"points", "profit"}:
                raise columns.what_is(table, number, roles)
    return table
