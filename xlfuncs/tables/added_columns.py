"""Columns of ours in a user's table: where they go, how they look, and whether they are current."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from xlfuncs import numerals
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import MAX_COLUMN, MAX_ROW, Area, Cell, as_text
from xlfuncs.tables.headers import key
from xlfuncs.tables.table import Table

_MONEY, _SHARE = "#,##0.00", "0.00%"


@dataclass(frozen=True)
class Column:
    header: str
    values: Floats  # for each of the table's rows; NaN leaves the cell empty
    is_share: bool = False


class _Cells(Mapping[int, float | str | None]):
    """A column's cells by row, read from its array: a dict would take ten times the memory."""

    def __init__(self, rows: list[int], values: Floats, headers: dict[int, str]) -> None:
        self._rows, self._values, self._headers = rows, values, headers

    def __getitem__(self, row: int) -> float | str | None:
        index = bisect_left(self._rows, row)
        if index == len(self._rows) or self._rows[index] != row:
            return self._headers[row]
        value: float = self._values.item(index)
        return value if value == value else None

    def __iter__(self) -> Iterator[int]:
        return chain(self._headers, self._rows)

    def __len__(self) -> int:
        return len(self._headers) + len(self._rows)


def _existing(table: Table, header: str) -> int | None:
    return next((c for c, text in table.headers.items() if key(text) == key(header)), None)


def _free_columns(table: Table, needed: int) -> range:
    """The first run of columns right of the table with nothing beside the table's rows."""
    sheet = table.sheet
    top, bottom = table.header_row, table.rows[-1]
    start = max(table.headers) + 1
    # Past a stray cell far along the header row, nobody would find the columns.
    for column in sorted(table.headers):
        if column >= max(table.roles.values()) and not any(
            column < other <= column + needed + 20 for other in table.headers
        ):
            start = column + 1
            break
    for column in count(start):
        if column - start == needed:
            break
        strip = Area(top, column, bottom, column)
        rows = (*sheet.columns.get(column, ()), *sheet.formula_rows.get(column, ()))
        has_cells = any(top <= row <= bottom for row in rows)
        is_covered = any(map(strip.overlaps, (*sheet.merged, *sheet.spills)))
        # On the next run, an Excel table further down would be read as part of these columns.
        has_table = any(map(strip._replace(bottom=MAX_ROW).overlaps, sheet.excel_tables))
        if has_cells or is_covered or has_table:
            start = column + 1
    if start + needed - 1 > MAX_COLUMN:
        raise XlfuncsError.at(sheet.title, f"there is no room for {needed} more columns; free some")
    return range(start, start + needed)


def _money_format(table: Table) -> str:
    formats = (
        table.sheet.number_formats.get(table.column(role)) for role in table.schema.money_roles
    )
    found = next(filter(None, formats), _MONEY)
    # Whole-number prizes still have ICM values in cents.
    return (
        found
        if "0.0" in found
        else re.sub(r'("[^"]*"|\[[^]]*\]|\\.)|0(?![0#,])', lambda m: m[1] or "0.00", found)
    )


def _refuse_foreign_values(table: Table, column: int) -> None:
    for cell in set(table.cells(column)):
        is_number = isinstance(cell, float) or (type(cell) is str and numerals.parse(cell))
        if cell is not None and not is_number:
            problem = f"is in the way of {table.headers[column]}; rename that column or clear it"
            table.refuse(column, cell, problem)


def edits(table: Table, columns: Sequence[Column]) -> list[ColumnEdit]:
    """Update the columns that the table has under these headers, and add the others."""
    positions = [_existing(table, column.header) for column in columns]
    free = iter(_free_columns(table, positions.count(None)))
    header_rows = [table.header_row, *(found.row for found in table.breaks if found.is_header)]
    like = table.column(table.schema.main_role)
    result = []
    for column, position in zip(columns, positions, strict=True):
        if position:
            _refuse_foreign_values(table, position)
        unheaded = (row for row in header_rows if table.sheet.cell(row, position or 0) is None)
        cells = dict.fromkeys(unheaded, column.header) | dict(
            zip(table.rows, np.where(np.isnan(column.values), None, column.values).tolist())
        )
        largest = float(np.nanmax(np.abs(column.values), initial=0))
        result.append(
            ColumnEdit(
                position or next(free),
                cells,
                like=like,
                number_format=_SHARE if column.is_share else _money_format(table),
                width=None if position else max(len(column.header), len(f"{largest:,.2f}") + 2) + 3,
                header_row=None if position else table.header_row,
            )
        )
    return result


def _is_current(cell: Cell | None, value: float, tolerance: float) -> bool:
    if cell is None or value != value:
        return cell is None and value != value
    numeral = numerals.parse(cell) if type(cell) is str else None
    readings = numeral[:2] if numeral else [cell]
    return any(isinstance(r, float) and abs(r - value) <= tolerance for r in readings)


def first_stale(table: Table, rows: Sequence[int], columns: Sequence[Column]) -> str | None:
    """What is missing or out of date in the table, to the cent; None if nothing is."""
    for column in columns:
        position = _existing(table, column.header)
        if position is None:
            return f'{table.sheet.title}: the column "{column.header}" is missing'
        tolerance = 0.0000501 if column.is_share else 0.00501
        wanted = dict.fromkeys(table.rows, np.nan) | dict(
            zip(rows, column.values.tolist(), strict=True)
        )
        for row, value in wanted.items():
            cell = table.sheet.cell(row, position)
            if not _is_current(cell, value, tolerance):
                right = (
                    format(value, ".2%" if column.is_share else ".2f")
                    if value == value
                    else "empty"
                )
                return (
                    f"{table.sheet.where(row, position)}: {column.header} is stale "
                    f"({as_text(cell) or 'empty'}, and should be {right})"
                )
    return None
