"""Moving what an older tracker holds into a blank one of the present format."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from xlfuncs.bankroll.records import TRANSFERS
from xlfuncs.bankroll.tracker import format1, layout
from xlfuncs.bankroll.tracker.changes import TrackerChanges
from xlfuncs.bankroll.tracker.hours import as_day_fraction, unlike_a_time
from xlfuncs.bankroll.tracker.log import Log, LogCells
from xlfuncs.bankroll.tracker.tracker_file import Tracker
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import Cell, Percent, Unreadable, as_text

SETTINGS = (*format1.SETTINGS, layout.RISK_SINCE, "RiskLastGames", "MonthsUpTo")
# The heading of a column that the owner added -> the field that takes its place, and the type
# that all its cells must have for that.
_NOW_BUILT_IN: dict[str, tuple[str, type]] = {
    **dict.fromkeys(("site", "venue"), ("site", object)),
    **dict.fromkeys(("name", "tournament"), ("title", object)),
    **dict.fromkeys(("place", "finish", "position"), ("place", float)),
    **dict.fromkeys(("entrants", "field"), ("entrants", float)),
    **dict.fromkeys(("start", "start time"), ("start", time)),
}


def carry_over(old: Tracker, blank: Tracker) -> TrackerChanges:
    """Every cell goes as it was typed and into the same row, so a faulty one can be mended."""
    changes = TrackerChanges(blank)
    columns, own_columns = dict(old.log.columns), []
    for column in _own_columns(old.log):
        field = _field_for(old.log, column)
        if field and field not in columns:
            columns[field] = column
        else:
            own_columns.append(column)

    used = [row for row in old.log.sheet.used_rows() if row > layout.HEADER_ROW]
    typed = {row: _cells(old.log, row, columns, blank.log) for row in used}
    typed = {
        row: cells for row, cells in typed.items() if any(v is not None for v in cells.values())
    }
    changes.set_rows({row: {} for row in blank.rows} | typed)
    changes.last_row = max(typed, default=0)
    for target, source in enumerate(own_columns, max(blank.log.columns.values()) + 1):
        changes.edits[blank.log.sheet.name].append(_own_column(old.log, source, target, blank.log))
    for name in SETTINGS:
        if old.names.locate(name):
            values = old.names.values(name)[: len(blank.names.values(name))]
            changes.set_named(name, *(_writable(value, blank.log) for value in values))
    changes.remember(old.imported)
    return changes


def _own_columns(log: Log) -> Iterator[int]:
    """Those that the owner added."""
    for column, cells in sorted(log.sheet.columns.items()):
        if column not in log.columns.values() and max(cells, default=0) >= layout.HEADER_ROW:
            yield column


def _field_for(log: Log, column: int) -> str | None:
    cells = log.sheet.columns[column]
    heading = as_text(cells.get(layout.HEADER_ROW)).lower()
    field, wanted = _NOW_BUILT_IN.get(heading, (None, object))
    values = (cell for row, cell in cells.items() if row > layout.HEADER_ROW)
    return field if all(isinstance(cell, wanted) for cell in values) else None


def _cells(old: Log, row: int, columns: dict[str, int], new: Log) -> LogCells:
    cells = {field: _writable(old.sheet.cell(row, at), new) for field, at in columns.items()}
    cells.pop("profit", None)
    if "site" in columns:
        cells["site"] = as_text(old.sheet.cell(row, columns["site"])) or None
    # The new dashboard asks about the hours that are in doubt.
    if row in old.hours.meant and row not in old.hours.in_doubt:
        cells["hours"] = unlike_a_time(old.hours.meant[row])
    # In format 1 an empty buy-in meant 0. Now it means that it is not known.
    is_game = old.kind_of(old.cell(row, "kind")) not in TRANSFERS
    if old.format == 1 and is_game and cells["buy_in"] is None and cells["cash_out"] is not None:
        cells["buy_in"] = 0.0
    return cells


def _own_column(old: Log, source: int, target: int, new: Log) -> ColumnEdit:
    cells = {r: cell for r, cell in old.sheet.columns[source].items() if r >= layout.HEADER_ROW}
    patterns = {datetime: "yyyy-mm-dd", time: "h:mm", timedelta: "[h]:mm", Percent: "0.0%"}
    special = next(
        (patterns[type(cell)] for cell in cells.values() if type(cell) in patterns), None
    )
    return ColumnEdit(
        target,
        {row: _writable(cell, new) for row, cell in cells.items()},
        number_format=special or old.sheet.number_formats.get(source),
        width=14,
        header_row=layout.HEADER_ROW if layout.HEADER_ROW in cells else None,
    )


def _writable(cell: Cell | None, log: Log) -> float | str | None:
    if isinstance(cell, datetime):
        return log.day_number(cell)
    if isinstance(cell, time | timedelta):
        return as_day_fraction(cell)
    if isinstance(cell, bool):
        return str(cell).upper()
    # An empty cell would count as 0, and hide that the value is missing.
    return "?" if isinstance(cell, Unreadable) else cell
