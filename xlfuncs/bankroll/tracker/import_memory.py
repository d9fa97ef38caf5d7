"""What imports have put in a tracker, so that a row that its owner deleted does not come back.

It is kept as JSON in a hidden column of the Settings sheet, which trackers of every format have
and every spreadsheet program keeps.
"""

import json
from collections.abc import Mapping
from typing import NamedTuple

from xlfuncs.formats.archive import DamageError
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import Sheet, column_letters
from xlfuncs.formats.xlsx import markup


class AsImported(NamedTuple):
    """A row as its file last gave it, in the file's own currency."""

    cost: float | None
    cash_out: float  # for a transfer, its signed amount
    trust: int  # of that file
    title: str = ""  # where the ID alone does not tell the game
    last_id: str = ""  # its ID in that file, if a correction has changed it


# For a row that an import took out again, and that its owner therefore did not delete.
NO_GAME = AsImported(None, 0, -1)
# By import ID. Nothing but the ID is known of a row that an earlier release imported.
Imported = Mapping[str, AsImported | None]

_HEADING = "Imported by xlfuncs"
_FIRST_FREE_COLUMN = 8
_CELL_LENGTH = 30_000  # a cell holds 32,767 characters


def column_of(sheet: Sheet) -> int:
    """The column that holds the memory, or else a free one."""
    for column, cell in sheet.row(1).items():
        if cell == _HEADING:
            return column
    taken = [column for column, cells in sheet.columns.items() if cells]
    return max(_FIRST_FREE_COLUMN, max(taken, default=0) + 2)


def read(sheet: Sheet) -> Imported:
    """A memory that was damaged is forgotten, and the log's own IDs start a new one."""
    cells = sheet.columns.get(column_of(sheet), {})
    text = "".join(str(cells[row])[1:-1] for row in sorted(cells) if row > 1)
    try:
        return {key: entry and AsImported(*entry) for key, entry in json.loads(text).items()}
    except (ValueError, AttributeError, LookupError, TypeError):
        return {}


def edit(sheet: Sheet, imported: Imported) -> ColumnEdit:
    column, text = column_of(sheet), json.dumps(imported, separators=(",", ":"))
    # The brackets keep a program from trimming a piece, or taking it for a number.
    pieces = [f"[{text[at : at + _CELL_LENGTH]}]" for at in range(0, len(text), _CELL_LENGTH)]
    emptied = dict.fromkeys(sheet.columns.get(column, ()))
    return ColumnEdit(column, emptied | dict(enumerate([_HEADING, *pieces], 1)), width=9)


def hidden(xml: str, column: int) -> str:
    """The sheet with that column hidden. `edit` has given it settings of its own."""
    for found in markup.element("col").finditer(xml):
        if markup.get(found["attributes"], "min") == str(column):
            return markup.with_attributes(xml, found, hidden=1)
    raise DamageError(f"no settings for column {column_letters(column)}")
