"""The columns of the log, and those of the workings beside each of its rows."""

from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from xlfuncs.bankroll.records import GAME_KINDS, TRANSFERS
from xlfuncs.bankroll.tracker.layout import FIRST_ROW, LOG_FIELDS, OWN_KINDS
from xlfuncs.templates.kit import N_, Cells, Page, define_names, sheet_prefix

LOG, ROWS = N_("Log"), N_("Rows")
DRAWN_ROWS = 100  # enough for the builder to store each filled-down formula once

# A row's code is its kind's place in the list of kinds, 0 if it is blank, or minus a fault's place.
CASH_CODE = 1
GAME_KIND_COUNT = len(GAME_KINDS) + OWN_KINDS
DEPOSIT_CODE, WITHDRAWAL_CODE, ADJUSTMENT_CODE = (
    GAME_KIND_COUNT + place for place in range(1, len(TRANSFERS) + 1)
)
# A sort key is the row's minute times this, plus its number.
KEY_BASE = 100_000
KEYS_PER_DAY = 1440 * KEY_BASE
UNKNOWN_STAKE = UNKNOWN_KIND = BAD_HOURS = -1


def _column(letter: str) -> Cells:
    return Cells(ROWS, letter, FIRST_ROW, DRAWN_ROWS)


class RowColumns(NamedTuple):
    """An empty column stands before each that needs a figure drawn from those to its left.

    LibreOffice works out neighbouring columns together, and would take that for a circle.
    """

    kind: Cells = _column("A")
    typed_hours: Cells = _column("B")
    code: Cells = _column("C")
    change: Cells = _column("D")
    number: Cells = _column("E")
    key: Cells = _column("F")
    stake: Cells = _column("G")
    price: Cells = _column("H")
    cashed: Cells = _column("I")
    chosen_key: Cells = _column("J")
    sites_seen: Cells = _column("L")
    site: Cells = _column("M")
    result: Cells = _column("O")
    size: Cells = _column("Q")
    implied: Cells = _column("R")
    # Each row of these is for the next row of the log in date order, which `source` finds.
    source: Cells = _column("T")
    drawdown: Cells = _column("U")
    begins: Cells = _column("V")
    length: Cells = _column("W")
    reach: Cells = _column("X")
    opened: Cells = _column("Y")
    apart: Cells = _column("Z")
    share: Cells = _column("AB")
    # In the log's own order again.
    hours: Cells = _column("AD")


ROW = RowColumns()


def log_letter(field: str) -> str:
    letter: str = xl_col_to_name(list(LOG_FIELDS).index(field))
    return letter


def log_column(field: str) -> str:
    """A whole column of the log, a reference that survives deleting and sorting rows."""
    return f"{sheet_prefix(LOG)}${log_letter(field)}:${log_letter(field)}"


def whole(cells: Cells) -> str:
    return f"{sheet_prefix(cells.sheet)}${cells.column}:${cells.column}"


def typed(field: str, row: str = "ROW()") -> str:
    """A cell of the log, for the Rows sheet."""
    return f"INDEX({_column_name(field)},{row})"


def _column_name(field: str) -> str:
    return f"{LOG_FIELDS[field]}Column"


def name_log_columns(workbook: Workbook) -> None:
    read = (field for field in LOG_FIELDS if field not in ("notes", "profit", "title", "import_id"))
    define_names(workbook, {_column_name(field): log_column(field) for field in read})


def named(page: Page, name: str, cells: Cells | str) -> str:
    """For a formula that is filled down a long way, which may be shared if it names no sheet."""
    define_names(page.workbook, {name: cells})
    return name
