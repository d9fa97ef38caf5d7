"""Which rows of a long table are results, and which of its columns label them."""

from dataclasses import replace

import numpy as np

from xlfuncs.league.reading import columns, labels
from xlfuncs.league.reading.layout import Unfolded
from xlfuncs.reading import selection
from xlfuncs.reading.cells import Kind
from xlfuncs.reading.column import Column
from xlfuncs.reading.finding import ROWS_SEARCHED, with_own_rows
from xlfuncs.reading.table import NOTE, Table

NO_RESULT = "no result"


def _label_role(column: Column) -> str:
    """A date, a night or a player's id, by its header. `Session start` is none of them."""
    header = column.header
    if labels.WORDS.role(header) == "player_id":
        return "player_id"
    about = labels.WORDS.ideas(header) - {"count", "player", "special", "id"}
    if "date" in about and about <= {"date", "event"}:
        return "date"
    is_event = about == {"event"} and labels.is_label(header) and column.holds != "times"
    if column.holds == "dates" and (is_event or not header):
        return "date"
    return "event" if is_event else ""


def _with_labels(table: Table) -> Table:
    is_one_night = columns.is_ruled_out(table, "event")
    for column in table.spare:
        role = _label_role(column)
        is_wanted = role == "player_id" or (role and not is_one_night)
        if is_wanted and columns.is_open(table, role) and column.filled.any():
            table = table.with_role(role, [column.number], "header")
    return table


def _without_unused_rows(table: Table) -> Table:
    """Those at the end that are ready for later results: nameless, and all the same."""
    named = np.flatnonzero(table["player"].filled)
    rest = table.rows[named[-1] + 1 :] if len(named) else []
    forms = {str(table.sheet.row(row)) for row in rest[-ROWS_SEARCHED:]}
    return table.without_rows(dict.fromkeys(rest if len(rest) > len(forms) == 1 else (), NO_RESULT))


def _without_notes(table: Table) -> Table:
    """A row such as `Season pot` has a figure's label for a name, and no place."""
    codes, names = table["player"].labels
    kept = {name.casefold() for name in table.recipe.keep}
    notes = [
        code
        for code in np.unique(codes[~table["place"].filled & (codes >= 0)]).tolist()
        if labels.role_of(names[code]) not in ("", "aside") and labels.is_label(names[code])
        if names[code].casefold() not in kept
    ]
    indexes = np.flatnonzero(np.isin(codes, notes) & ~table["place"].filled).tolist()
    return table.without_rows({table.rows[index]: NOTE for index in indexes})


def own_rows(table: Table) -> Table:
    """Without its titles, its totals and its rows of money that is nobody's."""
    table = _with_labels(table)
    if isinstance(table.sheet, Unfolded):
        return selection.chosen_rows(table)
    # Totals are told by the columns' likely roles, which are settled only afterwards.
    likely = {column.number: labels.role_of(column.header) for column in table.spare}
    places = table.roles.get("place") or [n for n, role in likely.items() if role == "place"][:1]
    figures = [
        number
        for number, role in likely.items()
        if role not in ("", "aside", "statistic", "place") and table[number].is_mostly(Kind.NUMBER)
    ]
    marked = table.with_role("place", places, "header").with_role("figures", figures, "header")
    marked = _without_notes(with_own_rows(_without_unused_rows(marked)))
    return replace(marked, roles=table.roles, evidence=table.evidence)
