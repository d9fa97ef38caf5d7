"""Which columns tell a long table's nights apart."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from xlfuncs.engine.arrays import Bools, Ints
from xlfuncs.errors import Setting
from xlfuncs.formats.sheet import Cell, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.view import figure
from xlfuncs.tables import labelling
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import repeats


def _rewrite(table: Table, column: int, cells: Sequence[Cell | None]) -> None:
    """In a copy of the sheet, so that messages still name the user's cells."""
    columns = defaultdict(dict, table.sheet.columns)
    pairs = zip(table.rows, cells, strict=True)
    columns[column] = columns[column] | {row: cell for row, cell in pairs if cell is not None}
    table.sheet = replace(table.sheet, columns=columns)


def _codes(table: Table, column: int | str) -> Ints:
    """Where a label is written once, it covers the rows below."""
    return labelling.carried_down(labelling.encode(table.cells(column))[0]) + 1


def _combined(first: Ints, second: Ints) -> Ints:
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


class _Clashes:
    """Signs that a group of rows is several nights: a player listed again, or another winner."""

    def __init__(self, table: Table) -> None:
        self.players = table.labels("player")[0]
        cells = table.cells("place")
        is_first = {cell: figure(cell) == 1 for cell in set(cells)}
        self._winners: Bools = np.array([is_first[cell] for cell in cells])

    def count(self, groups: Ints) -> int:
        winners = np.where(self._winners, 0, -1)
        return len(repeats(groups, self.players)) + 2 * len(repeats(groups, winners))

    def are_nights(self, groups: Ints) -> bool:
        """Whether nearly every group has several players, and a winner if the table names any."""
        sizes = np.bincount(groups)
        has_winner = np.bincount(groups, self._winners) > 0 if self._winners.any() else True
        return bool(((sizes > 1) & has_winner)[sizes > 0].mean() >= 0.75)


def _nights_so_far(table: Table) -> Ints:
    """By the event and date columns or, without them, by the gaps between rows."""
    if table.has_values("event") or table.has_values("date"):
        return _combined(_codes(table, "event"), _codes(table, "date"))
    return np.append(0, np.cumsum(np.diff(table.rows) > 1))


def _names_nights(table: Table, column: int) -> bool:
    cells = table.cells(column)[:200]
    is_named = labels.heads_nights(table.headers[column])
    return is_named or (labels.is_dates(cells) and not words.ideas(table.headers[column]))


def _splitting_column(table: Table, nights: Ints, clashes: _Clashes) -> int:
    """The spare column that does away with nearly all the clashes, in the fewest nights."""
    before = clashes.count(nights)
    found = []
    for column in table.spare() if before else ():
        header = table.headers[column]
        is_hinted = bool(words.ideas(header) & {"night", "date", "group", "table"})
        if not is_hinted and (before < 2 or words.suggested_role(header)):
            continue
        groups = _combined(nights, _codes(table, column))
        if 4 * clashes.count(groups) <= before and clashes.are_nights(groups):
            found.append((clashes.count(groups), not is_hinted, int(groups.max()), column))
    return min(found)[-1] if found else 0


def has_own_players(groups: Ints, players: Ints) -> bool:
    """Whether those who play more than once nearly all stay in one group."""
    named = players >= 0
    games = np.bincount(players[named])
    again = np.bincount(players[repeats(groups, players)], minlength=len(games))
    return (
        len(np.unique(groups)) > 1
        and bool(named.any())
        and bool((games - again == 1).mean() >= 0.75)
    )


def _split_by(table: Table, column: int) -> None:
    """Make the column the event's, with the names that the nights had so far."""
    before = [role for role in ("event", "date") if table.has_values(role)][:1]
    if before:
        parts = []
        for source in (column, table.column(before[0])):
            codes, names = table.labels(source)
            parts.append(
                [names[code] if code >= 0 else "" for code in labelling.carried_down(codes)]
            )
        if not labels.holds_names(table.cells(column)):
            parts = [parts[1], [f"({label})" for label in parts[0]]]
        _rewrite(table, column, [" ".join(pair) for pair in zip(*parts, strict=True)])
    if "event" in table.roles:
        table.use(table.roles["event"], "event")
    table.roles["event"] = column


def warn_of_leagues(table: Table, column: int, outcome: str) -> None:
    names = labelling.encode(table.cells(column))[1]
    listed = ", ".join(names[:3]) + "..." * (len(names) > 3)
    table.warn(
        column,
        None,
        f'"{table.headers[column]}" holds {len(names)} leagues or seasons ({listed}){outcome}; '
        "rank them together with ",
        table.setting_for("league", column),
        ", or choose one with ",
        Setting("only", names[0], key=table.typed_name(column)),
    )


def settle_nights(table: Table) -> None:
    """Give the table an event column that tells its nights apart, where it needs one."""
    clashes = _Clashes(table)
    may_choose = "event" not in table.settings.columns
    if may_choose and not (table.has_values("event") or table.has_values("date")):
        for column in table.spare():
            if _names_nights(table, column) and clashes.are_nights(_codes(table, column)):
                table.roles["date" if labels.is_dates(table.cells(column)) else "event"] = column
                break
    if table.has_values("league") and clashes.count(_nights_so_far(table)):
        _split_by(table, table.roles.pop("league"))
    if "event" in table.settings.columns and "event" not in table.roles:
        return
    while column := _splitting_column(table, _nights_so_far(table), clashes):
        found = words.ideas(as_text(table.headers[column]))
        is_league = "group" in found or (
            found.isdisjoint({"night", "date", "table"})
            and bool(table.roles.keys() & {"event", "date"})
            and has_own_players(_codes(table, column), clashes.players)
        )
        if is_league:
            warn_of_leagues(table, column, ", whose games are scored apart but ranked together")
        _split_by(table, column)
