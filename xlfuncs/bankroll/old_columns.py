"""What the readers of every table share: its dates, amounts and currencies."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

import numpy as np

from xlfuncs import numerals
from xlfuncs.bankroll import currencies
from xlfuncs.bankroll.tracker.layout import EARLIEST_DAY, LATEST_DAY, MOST_MONEY
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.tables import dates, selection
from xlfuncs.tables.table import ColumnKey, Table

_EPOCH = datetime(1899, 12, 30)
_EARLIEST, _LATEST = (_EPOCH + timedelta(days) for days in (EARLIEST_DAY, LATEST_DAY))


def rewrite(table: Table, role: str, tidied: Callable[[str], str]) -> None:
    """Bring a site's own way of writing a column into a form that tables can read."""
    cells = table.sheet.columns[table.column(role)]
    for row, cell in cells.items():
        if row > table.header_row and isinstance(cell, str):
            cells[row] = tidied(cell)


def keep_dated_rows(table: Table) -> None:
    """A row with a date is no total or title, even if a tournament is called "Total"."""
    cells = table.sheet.columns[table.column("date")]
    dated = {b.row for b in table.breaks if b.row in cells and any(dates.parse(cells[b.row]))}
    if dated:
        table.breaks = [found for found in table.breaks if found.row not in dated]
        table.rows = sorted([*table.rows, *dated])
        selection.select_rows(table)


def read_dates(table: Table) -> list[datetime]:
    found = []
    for index, date in enumerate(table.dates("date")):
        if date is None or not _EARLIEST <= date < _LATEST:
            raise XlfuncsError.at(
                table.where("date", index),
                f"this row needs a date from {_EARLIEST.year} to {_LATEST.year - 1}; "
                "type one, or delete the row if it is no game",
            )
        found.append(date.replace(tzinfo=None))
    return found


def read_money(table: Table, column: ColumnKey, *, signed: bool = False) -> Floats:
    """NaN for a blank."""
    amounts = table.money(column, signed=signed)
    if (huge := np.abs(amounts) > MOST_MONEY).any():
        raise XlfuncsError.at(table.where(column, int(huge.argmax())), "it is too large; check it")
    return amounts


def add_up(table: Table, *columns: ColumnKey, signed: bool = False) -> Floats:
    """The sum of these columns, with 0 for a blank or a missing column."""
    total = np.zeros(len(table.rows))
    for column in columns:
        total += np.nan_to_num(read_money(table, column, signed=signed))
    return total


def read_profits(table: Table, role: str) -> Floats:
    """Signed amounts, of which none may be missing."""
    amounts = read_money(table, role, signed=True)
    if (blank := np.isnan(amounts)).any():
        where = table.where(role, int(blank.argmax()))
        raise XlfuncsError.at(where, "the result is missing; fill it in, or delete the row")
    return amounts


def read_currencies(table: Table, money: Sequence[ColumnKey]) -> list[str]:
    """Each row's currency, from its own column, the signs on its amounts, or their headers."""
    columns = list(filter(None, map(table.column, money)))
    in_headers = {currency_in_header(table.headers[column]) for column in columns}
    signs = [_signs(table, column) for column in columns]
    rows = list(zip(table.texts("currency"), *signs, strict=True))
    currency_of = {}
    for row in dict.fromkeys(rows):
        stated, *own = row
        home = currencies.code(stated)
        named = {currencies.code(sign, home): sign for sign in (*in_headers, *own, stated) if sign}
        if len(named) > 1:
            raise XlfuncsError.at(
                table.where(columns[0], rows.index(row)),
                f"this row is in both {' and '.join(sorted(named))}; give each row in one currency",
            )
        name, sign = named.popitem() if named else ("", "")
        currency_of[row] = sign if sign == "$" else name
    found = [currency_of[row] for row in rows]
    distinct = set(found) - {""}
    if len(distinct) > 1 and "" in found:
        raise XlfuncsError.at(
            table.where(columns[0], found.index("")),
            f"this row names no currency, and others are in {' and '.join(sorted(distinct))}; "
            "add it",
        )
    return [*distinct] * len(found) if len(distinct) == 1 else found


def _signs(table: Table, column: int) -> list[str]:
    cells = table.cells(column)
    sign_of = {cell: _sign(cell) for cell in set(cells)}
    return [sign_of[cell] for cell in cells]


def _sign(cell: object) -> str:
    numeral = numerals.parse(cell) if isinstance(cell, str) else None
    return numeral.currency if numeral else ""


def currency_in_header(header: str) -> str:
    signs = (_sign(f"{word} 1") for word in re.split(r"[\s()\[\]_]+", header))
    return next(filter(None, signs), "")
