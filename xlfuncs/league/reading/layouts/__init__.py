"""The layouts that leagues use. Each module reshapes one of them into the same long table."""

from xlfuncs.formats.sheet import Cell, Sheet, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import (
    blocks,
    clock_log,
    grid,
    labels,
    log_sentences,
    name_lists,
    numbered_list,
    podium,
)
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import View
from xlfuncs.league.reading_options import LeagueOptions

_RESULT_ROLES = ("place", "points", "prize", "profit", "chips")


def _headers_beside_players(rows: View) -> list[Cell]:
    """The row that has a header such as Player with names under it, if there is one."""
    for line in rows.first_lines:
        for at, cell in rows.lines[line].items():
            below = (rows.cell(other, at) for other in rows.first_lines if other > line)
            if labels.heads_players(cell) and labels.holds_names(below):
                return list(rows.lines[line].values())
    return []


def _is_long(headers: list[Cell], options: LeagueOptions) -> bool:
    """By a column of nights or of chips beside the players, or since the user names the results."""
    if not options.grid and any(map(options.reading.headers_for, _RESULT_ROLES)):
        return True
    if any(words.plain(as_text(header)) in ("chips", "stack") for header in headers):
        return True
    nights_across = sum(labels.is_night(header, short=False) for header in headers)
    return nights_across < 2 and any(map(labels.heads_nights, headers))


def reshape(sheet: Sheet, options: LeagueOptions) -> Reshaped | None:
    """None for a sheet that is long already, or that holds no results."""
    rows = View(sheet, options.reading.ignore)
    found = clock_log.reshape(rows, options) or podium.reshape(rows)
    if found := found or numbered_list.reshape(rows) or name_lists.reshape(rows):
        return found
    headers = _headers_beside_players(rows)
    if _is_long(headers, options):
        return None
    columns = View(sheet, options.reading.ignore, flipped=True)
    found = None if headers else podium.reshape(columns)
    found = found or blocks.reshape(rows, options) or blocks.reshape(columns, options)
    found = found or grid.reshape(rows, options)
    if found or headers:
        return found
    if told := log_sentences.in_columns(sheet):
        return clock_log.reshape(View(told, ()), options)
    found = grid.reshape(columns, options)
    return (
        found or grid.reshape_unlabelled(rows, options) or grid.reshape_unlabelled(columns, options)
    )
