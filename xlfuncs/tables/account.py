"""The account of how a file was read, the same for every command."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xlfuncs.formats.sheet import Document, Sheet, column_letters
from xlfuncs.numerals import counted
from xlfuncs.tables.locate import is_ignored
from xlfuncs.tables.settings import ReadingSettings, role_name
from xlfuncs.tables.table import Break, Table

# A printed list stops after this many items. The JSON has them all.
_ITEMS_SHOWN = 12


@dataclass
class Account:
    file: str
    tables: Sequence[Table] = ()
    unused_sheets: Mapping[str, str] = field(default_factory=dict)  # name -> why
    layout: str = ""  # of a file that is no table

    def summary(self) -> str:
        return self.lines()[0]

    def lines(self) -> list[str]:
        lines = [line for table in self.tables for line in _lines(table)]
        if not self.tables:
            lines.append(f"{self.file}: {self.layout or 'not read'}")
        if self.unused_sheets:
            sheets = [f"'{name}' ({why})" for name, why in self.unused_sheets.items()]
            lines.append(f"  sheets not used: {_listed(sheets)}")
        return lines

    def as_json(self) -> dict[str, Any]:
        layouts = dict.fromkeys(table.layout for table in self.tables if table.layout)
        return {
            "file": self.file,
            "layout": self.layout or "; ".join(layouts) or None,
            "tables": [_as_json(table) for table in self.tables],
            "unused_sheets": [{"sheet": s, "why": why} for s, why in self.unused_sheets.items()],
        }


def account_for(
    document: Document, tables: Sequence[Table], why_unused: Mapping[Sheet, str] | None = None
) -> Account:
    """Call it once the tables have been read, since reading settles their columns' roles."""
    settings = tables[0].settings if tables else ReadingSettings()
    read = {table.sheet.name for table in tables}
    unused = {
        sheet.name: (why_unused or {}).get(sheet) or _why_unused(sheet, settings)
        for sheet in document.sheets
        if sheet.name and sheet.name not in read and any(sheet.columns.values())
    }
    return Account(str(document.path), tables, unused)


def _why_unused(sheet: Sheet, settings: ReadingSettings) -> str:
    if is_ignored(sheet, settings):
        return "ignored"
    if settings.sheet is not None:
        return "not chosen"
    return "hidden" if sheet.hidden else "no results found"


def _uses(table: Table) -> dict[int, str]:
    """What each column that was read was taken for, from left to right."""
    uses = dict(table.uses)
    for role, column in table.roles.items():
        uses |= dict.fromkeys([column, *table.joined.get(column, ())], role)
    return dict(sorted(uses.items()))


def _unused_columns(table: Table) -> list[int]:
    """With those that have cells beside the table's rows, but no header."""
    unheaded = (c for c in table.sheet.columns if c not in table.headers and table.has_values(c))
    return sorted({*table.headers, *unheaded} - _uses(table).keys())


def _why_break(found: Break) -> str:
    if found.is_header:
        return "header"
    if found.is_total:
        return "total"
    return "title" if found.title else "note"


def _unused_rows(table: Table) -> dict[str, list[int]]:
    """Why -> rows."""
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for found in table.breaks:
        rows[_why_break(found)].append(found.row)
    for row, why in sorted(table.left_out.items()):
        rows[why].append(row)
    return rows


def _listed(items: Sequence[str]) -> str:
    more = len(items) - _ITEMS_SHOWN
    return ", ".join(items[:_ITEMS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _runs(rows: Iterable[int]) -> list[str]:
    """`2-5` for 2, 3, 4 and 5."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and runs[-1][1] == row - 1:
            runs[-1][1] = row
        else:
            runs.append([row, row])
    return [str(first) if first == last else f"{first}-{last}" for first, last in runs]


def _lines(table: Table) -> list[str]:
    lines = [f"{table.sheet.title}: {table.layout}" if table.layout else str(table.sheet.title)]
    by_use: defaultdict[str, list[str]] = defaultdict(list)
    for column, use in _uses(table).items():
        by_use[role_name(use)].append(table.describe(column))
    lines.append("  columns: " + ", ".join(f"{u} {_listed(cs)}" for u, cs in by_use.items()))
    if any(table.groups):
        lines.append(f"  {counted(len(table.groups), table.group_noun)}: {_listed(table.groups)}")
    if columns := _unused_columns(table):
        lines.append(f"  columns not used: {_listed(list(map(table.describe, columns)))}")
    if rows := _unused_rows(table):
        reasons = (f"{_listed(_runs(numbers))} ({why})" for why, numbers in rows.items())
        lines.append(f"  rows not used: {'; '.join(reasons)}")
    return lines + [f"  {note}" for note in table.notes]


def _as_json(table: Table) -> dict[str, Any]:
    def named(column: int) -> dict[str, str]:
        return {"column": column_letters(column), "header": table.headers.get(column, "")}

    groups = {f"{table.group_noun}s": table.groups} if table.group_noun else {}
    return {
        "sheet": table.sheet.name or None,
        "layout": table.layout or None,
        "header_row": table.header_row or None,
        "rows": len(table.rows),
        **groups,
        "columns": [named(column) | {"role": use} for column, use in _uses(table).items()],
        "unused_columns": list(map(named, _unused_columns(table))),
        "unused_rows": [{"why": why, "rows": rows} for why, rows in _unused_rows(table).items()],
        "notes": list(map(str, table.notes)),
    }
