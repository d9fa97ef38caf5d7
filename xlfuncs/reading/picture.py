"""A file's sheets as plain data for a page to draw: each cell with its role, and the taps on it.

A tap is a list of options, as an answer's are. Running the job again with them added applies it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from xlfuncs.errors import Setting
from xlfuncs.formats.sheet import Sheet, as_text, column_letters
from xlfuncs.reading.account import IGNORED, Account, TableAccount, UnusedTable
from xlfuncs.reading.recipe import role_name

HEADER = "header"
# A page shows no more than this of a sheet.
MOST_ROWS, MOST_COLUMNS = 200, 60
# A column with more different texts than this is no list of clubs or seasons.
_MOST_VALUES = 8


def _tap(settings: Iterable[Setting]) -> list[str]:
    return [word for setting in settings for word in setting.arguments]


def _values_to_keep(table: TableAccount, column: int) -> list[str]:
    cells = [table.sheet.cell(row, column) for row in table.rows]
    values = list(dict.fromkeys(as_text(cell) for cell in cells if cell is not None))
    is_grouping = 1 < len(values) <= min(_MOST_VALUES, len(cells) // 2)
    return values if is_grouping and table.uses.get(column) in (None, "league", "event") else []


def _column(table: TableAccount, column: int) -> dict[str, Any]:
    return {
        "letter": column_letters(column),
        "header": table.headers.get(column, ""),
        "role": role_name(table.uses.get(column, "")) or None,
        "why_unused": table.unused_columns.get(column),
        "set_role": {role_name(r): _tap([table.setting_for(r, column)]) for r in table.roles},
        "switch_off": _tap([table.setting_to_ignore(column)]),
        "keep_only": {
            value: _tap([table.setting_to_read_only(column, value)])
            for value in _values_to_keep(table, column)
        },
    }


def _table(table: TableAccount) -> dict[str, Any]:
    columns = sorted({*table.uses, *table.unused_columns})[:MOST_COLUMNS]
    return {
        "layout": table.layout,
        "header_rows": list(table.header_rows),
        "columns": [_column(table, column) for column in columns],
        "read_as": {label: _tap(settings) for label, settings in table.taps.items()},
    }


def _unused_table(table: UnusedTable) -> dict[str, Any]:
    counting = table.setting_to_count
    return table.as_json() | {"switch_on": counting and _tap([counting])}


def _roles(tables: Sequence[TableAccount], shown: set[int]) -> dict[tuple[int, int], str]:
    roles = {}
    for table in tables:
        for column, use in table.uses.items():
            roles |= {(row, column): role_name(use) for row in shown.intersection(table.rows)}
            roles |= {(r, column): table.header_uses.get(column, HEADER) for r in table.header_rows}
    return roles


def _sheet(sheet: Sheet, account: Account) -> dict[str, Any]:
    tables = [table for table in account.tables if table.sheet.name == sheet.name]
    used = sheet.used_rows()
    rows = used[:MOST_ROWS]
    columns = sorted(column for column, cells in sheet.columns.items() if cells)[:MOST_COLUMNS]
    roles = _roles(tables, set(rows))
    why_unused = {row: why for table in tables for row, why in table.unused_rows.items()}
    why_off = None if tables else account.unused_sheets.get(sheet)
    switch = Setting("ignore" if tables else "keep", sheet.name)
    return {
        "name": sheet.name or None,
        "why_unused": why_off,
        "switch": _tap([switch]) if sheet.name and why_off != IGNORED else None,
        "letters": list(map(column_letters, columns)),
        "rows": [
            {
                "number": row,
                "texts": [as_text(sheet.cell(row, column)) for column in columns],
                "roles": [roles.get((row, column)) for column in columns],
                "why_unused": why_unused.get(row),
                "switch_off": _tap([tables[0].setting_to_skip([row])]) if tables else None,
            }
            for row in rows
        ],
        "rows_not_shown": len(used) - len(rows),
        "tables": list(map(_table, tables)),
        "unused_tables": [
            _unused_table(table)
            for table in account.unused_tables
            if table.sheet.name == sheet.name
        ],
    }


def picture(account: Account) -> dict[str, Any]:
    """Ready for JSON. A sheet's `switch` leaves it out if it is read, and otherwise counts it."""
    sheets = {table.sheet.name: table.sheet for table in account.tables}
    for sheet in (*account.unused_sheets, *(table.sheet for table in account.unused_tables)):
        sheets.setdefault(sheet.name, sheet)
    return {"file": account.file, "sheets": [_sheet(sheet, account) for sheet in sheets.values()]}
