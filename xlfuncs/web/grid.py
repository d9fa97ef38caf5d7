"""A file's sheets as they were read, for a page to draw: each cell's role, and the taps on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from xlfuncs.errors import Setting
from xlfuncs.findings import Answer, Finding
from xlfuncs.formats.sheet import Area, Sheet, as_text, column_letters
from xlfuncs.reading.account import IGNORED, Account, TableAccount
from xlfuncs.reading.recipe import column_setting, name_of, narrow, scoped
from xlfuncs.translation import _
from xlfuncs.web.roles import colour_of, role_label
from xlfuncs.web.taps import Tap

# A page shows no more than this of a sheet. Rows that were left out further down are shown too.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 100, 60, 80
# A column with more different texts than this is no list of clubs or seasons.
_MOST_VALUES = 12
_REFERENCE = re.compile(r"[A-Z]*\d+(:[A-Z]*\d+)?|[A-Z]+(:[A-Z]+)?")


class Cell(NamedTuple):
    text: str
    colour: str  # a class of the style sheet
    is_asked_about: bool


class Row(NamedTuple):
    number: int
    cells: list[Cell]
    why_unused: str
    switch_off: Tap | None


@dataclass
class Column:
    letter: str
    header: str = ""
    role: str = ""
    colour: str = "unused"
    roles: Sequence[tuple[str, Tap]] = ()
    rare_roles: Sequence[tuple[str, Tap]] = ()
    others: Sequence[Tap] = ()


@dataclass
class Grid:
    title: str
    layout: str
    columns: list[Column]
    rows: list[Row]
    rows_not_shown: int
    notes: list[str]
    taps: list[Tap]
    other_readings: list[Tap]


def _values_to_keep(table: TableAccount, column: int) -> list[str]:
    cells = [table.sheet.cell(row, column) for row in table.rows]
    values = list(dict.fromkeys(as_text(cell) for cell in cells if cell is not None))
    is_grouping = 1 < len(values) <= min(_MOST_VALUES, len(cells) // 2)
    is_text = all(isinstance(cell, str | None) for cell in cells)
    names_players = table.uses.get(column) == "player"
    return values if is_grouping and is_text and not names_players else []


def _tap(label: str, sheet: Sheet, setting: Setting) -> Tap:
    """A row's number or a column's letter means nothing in another file, whatever its sheets."""
    if not setting.typed.endswith(f"@{name_of(sheet).strip()}"):
        return Tap(label, (setting,), "headings")
    return Tap(label, narrow(Answer(label, (setting,)), sheet.file).settings, "file")


def _role_tap(name: str, role: str, sheet: Sheet, setting: Setting) -> tuple[str, Tap]:
    label = _("Column {column} is: {role}").format(column=name, role=role_label(role))
    return role_label(role), _tap(label, sheet, setting)


def _unread_column(sheet: Sheet, column: int, roles: Sequence[str]) -> Column:
    letter = column_letters(column)
    settings = {role: scoped(column_setting(role, letter), sheet) for role in roles}
    return Column(letter, roles=[_role_tap(letter, r, sheet, s) for r, s in settings.items()])


def _column(tables: Sequence[TableAccount], column: int, usual_roles: Sequence[str]) -> Column:
    letter = column_letters(column)
    table = next((each for each in tables if column in each.uses), tables[0])
    header, use = table.headers.get(column, "")[:_LONGEST_TEXT], table.uses.get(column, "")
    name = header or letter

    roles = {
        r: _role_tap(name, r, table.sheet, table.setting_for(r, column))
        for r in table.roles
        if r != use
    }
    usual = [roles.pop(role) for role in usual_roles if role in roles]
    rare = sorted(roles.values(), key=itemgetter(0))
    others = {
        _("Keep only {value}").format(value=value): table.setting_to_read_only(column, value)
        for value in _values_to_keep(table, column)
    }
    if table.unused_columns.get(column) != IGNORED:
        others[_("Leave out column {column}").format(column=name)] = table.setting_to_ignore(column)
    taps = [_tap(label, table.sheet, setting) for label, setting in others.items()]
    colour = colour_of(use) if use else "unused"
    return Column(
        letter, header, role_label(use) if use else _("not used"), colour, usual, rare, taps
    )


def _row(
    sheet: Sheet,
    number: int,
    columns: Sequence[int],
    tables: Sequence[TableAccount],
    asked_about: Sequence[Area],
) -> Row:
    colours: dict[int, str] = {}
    why_unused, switch_off = "", None
    for table in tables:
        if number in table.header_rows:
            colours |= dict.fromkeys([*table.uses, *table.unused_columns], "heading")
            colours |= {column: colour_of(use) for column, use in table.header_uses.items()}
        elif number in table.unused_rows:
            why_unused = _(table.unused_rows[number])
        elif number in table.rows:
            colours |= {column: colour_of(use) for column, use in table.uses.items()}
            label = _("Leave out row {row}").format(row=number)
            switch_off = _tap(label, sheet, table.setting_to_skip([number]))
    cells = [
        Cell(
            as_text(sheet.cell(number, column))[:_LONGEST_TEXT],
            colours.get(column, "unused"),
            any(area.overlaps(Area(number, column, number, column)) for area in asked_about),
        )
        for column in columns
    ]
    return Row(number, cells, why_unused, switch_off)


def _areas_asked_about(sheet: Sheet, stops: Sequence[Finding]) -> list[Area]:
    places = filter(None, (finding.location for finding in stops))
    here = (where for where in places if (where.file, where.sheet) == (sheet.file, sheet.name))
    return [Area.parse(where.cell) for where in here if _REFERENCE.fullmatch(where.cell)]


def _sheet_taps(sheet: Sheet, account: Account, tables: Sequence[TableAccount]) -> list[Tap]:
    taps = []
    for table in account.unused_tables:
        if table.sheet.name == sheet.name and table.setting_to_count:
            label = _("Count {table} too").format(table=table)
            taps.append(Tap(label, (table.setting_to_count,), "once"))
    if sheet.name and tables:
        label = _("Leave out the sheet {sheet}").format(sheet=sheet.name)
        taps.append(Tap(label, (Setting("ignore", sheet.name),), "headings"))
    elif sheet.name and account.unused_sheets.get(sheet) != IGNORED:
        label = _("Count the sheet {sheet}").format(sheet=sheet.name)
        taps.append(Tap(label, (Setting("keep", sheet.name),), "headings"))
    return taps


def _grid(sheet: Sheet, account: Account, stops: Sequence[Finding], roles: Sequence[str]) -> Grid:
    tables = [table for table in account.tables if table.sheet.name == sheet.name]
    used = sheet.used_rows()
    columns = sorted(column for column, cells in sheet.columns.items() if cells)[:_MOST_COLUMNS]
    left_out = sorted(row for table in tables for row in table.unused_rows)
    rows = sorted({*used[:_MOST_ROWS], *left_out[:_MOST_ROWS]})
    asked_about = _areas_asked_about(sheet, stops)

    notes = [str(note) for table in tables for note in table.notes]
    if account.tables and (why := account.unused_sheets.get(sheet)):
        notes.append(_("Not used: {why}").format(why=_(why)))
    for table in account.unused_tables:
        if table.sheet.name == sheet.name:
            notes.append(_("Not used: {why}").format(why=f"{table} ({_(table.why)})"))
    readings = {label: settings for table in tables for label, settings in table.taps.items()}
    return Grid(
        title=" · ".join(filter(None, (account.file, sheet.name))),
        layout="; ".join(dict.fromkeys(_(table.layout) for table in tables if table.layout)),
        columns=[
            _column(tables, c, roles) if tables else _unread_column(sheet, c, roles)
            for c in columns
        ],
        rows=[_row(sheet, row, columns, tables, asked_about) for row in rows],
        rows_not_shown=len(set(used).difference(rows)),
        notes=list(dict.fromkeys(notes)),
        taps=_sheet_taps(sheet, account, tables),
        other_readings=[Tap(label, tuple(each), "headings") for label, each in readings.items()],
    )


def grids(account: Account, stops: Sequence[Finding], roles: Sequence[str]) -> list[Grid]:
    """One for each sheet. The cells that `stops` name are marked, and `roles` are offered first."""
    sheets = {table.sheet.name: table.sheet for table in account.tables}
    for sheet in (*account.unused_sheets, *(table.sheet for table in account.unused_tables)):
        sheets.setdefault(sheet.name, sheet)
    return [_grid(sheet, account, stops, roles) for sheet in sheets.values()]
