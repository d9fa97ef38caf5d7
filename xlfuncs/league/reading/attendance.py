"""Which rows of a long table are games that were played."""

from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.league.reading import words
from xlfuncs.league.reading.figures import SPENT_ROLES, Figures, with_role
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.entrants import Entrants


class Attendance(NamedTuple):
    rows: Bools
    warnings: list[str]


def _filled(columns: list[Floats], length: int) -> Bools:
    filled = np.zeros(length, bool)
    for values in columns:
        filled |= ~np.isnan(values)
    return filled


def _not_zero(columns: list[Floats], length: int) -> Bools:
    return _filled([np.where(values == 0, np.nan, values) for values in columns], length)


def _values(figures: list[Figures], *roles: str) -> list[Floats]:
    return [column.values for column in with_role(figures, *roles)]


def _marked_present(table: Table) -> Bools | None:
    """By a column of ticks such as Played."""
    for column, header in table.headers.items():
        if words.is_only("present", header) and column not in table.ignored:
            marks = table.ticks(column)
            marks = table.try_numbers(column) if marks is None else marks
            if marks is not None and np.nan_to_num(marks).max() == 1:
                table.roles.pop("games", None)
                table.use(column, "played")
                return np.isin(marks, [1])
    return None


def _lists_everybody(entrants: Entrants) -> bool:
    """Whether each night has a row for each member, who may not have come."""
    listed = entrants.events.count(entrants.players >= 0)
    return len(listed) > 1 and bool((listed == len(entrants.names)).all())


def _warning(entrants: Entrants, rows: Bools, outcome: str) -> list[str]:
    if not rows.any():
        return []
    table, first, more = entrants.table, int(rows.argmax()), int(rows.sum()) - 1
    who = entrants.name(first) + (f" and {more:,} more have" if more else " has")
    where = table.where("place" if "place" in table.roles else "player", first)
    mend = Message(Setting("unplaced", "played"), " or ", Setting("unplaced", "absent"))
    return [Message.at(where, f"{who} no result, which counts as {outcome}; give ", mend)]


def who_played(
    entrants: Entrants, places: Floats, figures: list[Figures], options: LeagueOptions
) -> Attendance:
    """Those with a result and, on a night that is over, those who paid to play."""
    table, events, length = entrants.table, entrants.events, len(places)
    results = [places, entrants.chips, *_values(figures, "score", "prize", "profit")]
    if not _filled(results, length).any():  # their roles are still to be found
        results = _values(figures, "", "place")
    has_places = bool((places > 0).any())
    has_paid = _not_zero(_values(figures, *SPENT_ROLES, "entries", "knockouts", "bounty"), length)

    # A night with nothing but buy-ins, or formulas that give 0, is still to come.
    played = _not_zero(results, length)
    is_over = events.count(played)[events.codes] > 0
    is_listed = is_over & (entrants.players >= 0)
    played |= is_listed & has_paid
    if (is_present := _marked_present(table)) is not None:
        return Attendance(played | (is_listed & is_present), [])

    is_marked_absent = np.array([cell is not None for cell in table.cells("place")])
    paid_nothing = _filled(_values(figures, "buy_in", "entries"), length) & has_paid.any()
    rest = is_listed & ~played & ~is_marked_absent & ~paid_nothing
    has_zero = rest & _filled(results, length)
    if options.unplaced == "played":
        return Attendance(played | rest, [])
    if options.unplaced == "absent":
        return Attendance(played if has_places else played | has_zero, [])

    # A last place beyond those who have a result shows that the others played.
    last = np.zeros(len(events.names))
    np.fmax.at(last, events.codes, places)
    are_needed = (last > events.count(played)) & (last <= events.count(played | rest))
    doubtful = rest & ~are_needed[events.codes]
    warnings = _warning(entrants, doubtful & ~has_zero, "absent")
    if has_places and _lists_everybody(entrants):
        warnings += _warning(entrants, doubtful & has_zero, "a game played")
    return Attendance(played | has_zero | (rest & ~doubtful), warnings)
