"""Finding the stacks in a file: under headers that are known or not, or in a pasted list."""

import re
from dataclasses import replace
from itertools import islice, pairwise

from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, question
from xlfuncs.formats.sheet import Document, Sheet, as_text, column_letters, column_number
from xlfuncs.reading.account import Account, TableAccount
from xlfuncs.reading.cells import is_number
from xlfuncs.reading.finding import (
    ROWS_SEARCHED,
    NoTableError,
    bare_table,
    find_table,
    find_tables,
    with_own_rows,
)
from xlfuncs.reading.recipe import Recipe, column_setting, scoped
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.ladders import in_files
from xlfuncs.tournaments.stacks import across, ladder_below, pasted
from xlfuncs.tournaments.stacks.listed import ListSheet, StackList
from xlfuncs.tournaments.stacks.reader import PAYOUTS, Found
from xlfuncs.tournaments.subject import STACKS, WORDS, names_table
from xlfuncs.translation import _


def find_stacks(document: Document, recipe: Recipe) -> tuple[list[Found], Sheet | None]:
    """A table from each sheet that has one, and the sheet that gave their payouts, if one did."""
    sheets = recipe.sheets_of(document)
    of_players = [sheet for sheet in sheets if not in_files.is_payout_sheet(sheet.name)] or sheets
    only = of_players[0] if len(of_players) == 1 else None
    if only and (names_across := _names_across(only, recipe)):
        found = [names_across]
    elif only and (listed := _as_list(document, only, recipe)):
        found = [pasted.found_in(listed, recipe)]
    else:
        found = _in_tables(document, only, recipe)
    if recipe.request.flag("payouts"):
        return found, None
    read = {each.table.sheet.name for each in found}
    taken = [sheet for sheet in document.sheets if sheet.name in read]
    if sheet := in_files.sheet_of_payouts(document, recipe, taken):
        ladders = in_files.from_sheet(sheet, recipe)
        found = [replace(each, ladders=ladders) for each in found]
    return found, sheet


def account_so_far(document: Document, recipe: Recipe) -> Account:
    """Of a file that could not be read to the end, for a page to show beside the reason."""
    try:
        found = find_stacks(document, recipe)[0]
    except XlfuncsError:
        unread = dict.fromkeys(document.sheets, _("not read"))
        return Account(Location.of(document.path).file, unused_sheets=unread)
    return Account.of(document, [TableAccount.of(each.table) for each in found], recipe)


def _in_tables(document: Document, only: Sheet | None, recipe: Recipe) -> list[Found]:
    below = {s.name: rows for s in recipe.sheets_of(document) if (rows := ladder_below.find(s))}
    above = [below[s.name].sheet_above() if s.name in below else s for s in document.sheets]
    for sheet in recipe.sheets_of(document):
        _refuse_tables_side_by_side(sheet, recipe)
    mend = Message(
        _("no column of chips found; head it Chips, or give "), Setting("chips", "HEADER")
    )
    try:
        tables = find_tables(replace(document, sheets=above), STACKS, recipe, mend)
    except NoTableError:
        if only and "chips" not in recipe.on(only).columns:
            _ask_for_chips(above[document.sheets.index(only)], recipe)
        raise
    _ask_if_sheets_are_one_event(tables, recipe)
    found = []
    for table in map(_with_names, tables):
        ladders = None
        if ladder := below.get(table.sheet.name):
            left_out = {**table.left_out, **dict.fromkeys(ladder.lines, PAYOUTS)}
            table = replace(table, sheet=ladder.sheet, left_out=left_out)
            ladders = None if recipe.request.flag("payouts") else {"": ladder.read(table.recipe)}
        found.append(Found(table, ladders))
    return found


def _refuse_tables_side_by_side(sheet: Sheet, recipe: Recipe) -> None:
    """Either one alone would leave out players who may share its prizes."""
    row = _header_row(sheet) or 0
    roles = list(map(WORDS.role, sheet.row(row).values()))
    if min(map(roles.count, ("player", "chips"))) > 1 and "chips" not in recipe.on(sheet).columns:
        problem = _("tables stand side by side; put one under the other, or choose one with ")
        raise XlfuncsError.at(sheet.title, problem, Setting("player"), " ", Setting("chips"))


def _with_names(table: Table) -> Table:
    """The names may be in several columns, or under a header that is not known."""
    if "player" in table.recipe.columns:
        return table
    parts = [column.number for column in table.spare if WORDS.says_only("name_part", column.header)]
    if "player" in table and not parts:
        return table
    texts = (
        column.number
        for column in table.spare
        if column.holds == "text"
        and column.filled.all()
        and not (WORDS.hint(column.header) or WORDS.says("within_event", column.header))
    )
    names = sorted([*table.roles.get("player", ()), *parts]) or list(islice(texts, 1))
    if not names:
        return table
    # Titles and totals are told by the names, so the rows are sorted out afresh.
    bare = bare_table(table.sheet, STACKS, table.recipe, table.header_row)
    bare = replace(bare, roles=table.roles, evidence=table.evidence)
    return with_own_rows(bare.with_role("player", names, "header" if parts else "cells"))


def _ask_if_sheets_are_one_event(tables: list[Table], recipe: Recipe) -> None:
    parts = [table.sheet for table in tables if names_table(table.sheet.name)]
    if len(parts) > 1 and recipe.on(parts[0]).choice("blocks", ("events", "one")) != "events":
        text = _("Does each sheet have its own prizes? If they share them, put all on one sheet")
        answer = Answer(_("An event each"), (Setting("blocks", "events"),))
        raise question("blocks", Message.at(parts[0].title, text), [answer])


def _ask_for_chips(sheet: Sheet, recipe: Recipe, *others: Answer) -> None:
    """No header says so, but any column of figures that is not known as something else may be."""
    header_row = _header_row(sheet)
    if header_row:
        table = bare_table(sheet, STACKS, recipe, header_row)
    else:
        letters = {c: column_letters(c) for c, cells in sorted(sheet.columns.items()) if cells}
        table = Table(sheet, STACKS, recipe, 0, letters, recipe.rows_of(sheet))
    answers = []
    for column in table.spare:
        figures = [cell for cell in column.cells[:ROWS_SEARCHED] if is_number(cell)]
        is_unknown = not (header_row and WORDS.match(column.header))
        are_thousands = "000" in figures  # the ends of counts that a comma has cut in two
        if is_unknown and len(figures) > 1 and column.holds != "serial" and not are_thousands:
            setting = table.setting_for("chips", column.number)
            if header_row:
                answers.append(Answer(table.describe(column.number), (setting,)))
            else:
                letter = column_letters(column.number)
                label = f"{letter} ({as_text(figures[0])}, {as_text(figures[1])})"
                answers.append(Answer(label, (scoped(column_setting("chips", letter), sheet),)))
    if answers or others:
        text = _("No column is headed Chips. Which holds the chip counts?")
        raise question("which-column", Message.at(sheet.title, text), [*answers, *others])


def _top_rows(sheet: Sheet) -> list[int]:
    """Without a pass over all the cells of a long sheet, whose columns are kept in row order."""
    tops = (islice(cells, ROWS_SEARCHED) for cells in sheet.columns.values())
    return sorted(set().union(*tops))[:ROWS_SEARCHED]


def _header_row(sheet: Sheet) -> int | None:
    """The first row of two or more words that holds a known header, or has figures under it."""
    for row, row_below in pairwise(_top_rows(sheet)):
        cells, below = sheet.row(row).values(), sheet.row(row_below).values()
        if len(cells) < 2 or any(map(is_number, cells)):
            continue
        has_name_below = any(not re.search(r"\d", as_text(cell)) for cell in below)
        if any(map(WORDS.match, cells)) or (has_name_below and any(map(is_number, below))):
            return row
    return None


def _names_across(sheet: Sheet, recipe: Recipe) -> Found | None:
    own = recipe.on(sheet)
    if "chips" in own.columns or max(map(len, sheet.columns.values()), default=0) > ROWS_SEARCHED:
        return None
    top = across.row_of_names(sheet)
    if not top:
        return None
    if turned := across.turned(sheet, top):
        table = find_table(turned, STACKS, recipe)
        # With no row of headers it is filled as a list is, into a new table.
        return Found(replace(table, header_row=0)) if table else None
    counts = across.counts(sheet, top, recipe)
    if counts is None:
        return None
    rows, blocks = list(counts.labels), own.choice("blocks", ("events", "one"))
    if len(rows) > 1 and not blocks:
        readings = {
            "one": _("The names are across the top, and the last row holds"),
            "events": _("The names are across the top, and each row is an event"),
        }
        answers = [Answer(label, (Setting("blocks", each),)) for each, label in readings.items()]
        _ask_for_chips(sheet, recipe, *answers)
    listed = counts.listed(rows if blocks == "events" else rows[-1:], own)
    return pasted.found_in(listed, recipe)


def _stated_column(sheet: Sheet, recipe: Recipe, role: str) -> int:
    """By its letter, since there are no headers. 0 if none is stated."""
    letters = (name for name in recipe.on(sheet).headers_for(role) if name.isalpha())
    numbers = (column_number(name) for name in letters)
    return next((number for number in numbers if sheet.columns.get(number)), 0)


def _lines(document: Document, sheet: Sheet, recipe: Recipe) -> dict[int, str]:
    chips, names = (_stated_column(sheet, recipe, role) for role in ("chips", "player"))
    if document.format == "csv" and not chips:
        text = document.content.decode(document.encoding, "replace").lstrip("\ufeff")
        return dict(enumerate(text.splitlines(), 1))
    lines = {}
    for row in sheet.used_rows():
        cells = sheet.row(row)
        texts = list(map(as_text, cells.values()))
        if chips in cells:
            words = (text for text in texts if not is_number(text))
            texts = [as_text(cells.get(names)) if names else next(words, ""), as_text(cells[chips])]
        lines[row] = "\t".join(texts)
    return lines


def _may_be_two_columns(sheet: Sheet, listed: StackList) -> bool:
    """`Ana,200,300` may be, but not `Ana,12,000`, since no figure starts with a 0."""
    return sheet.delimiter == "," and all(
        re.search(r"[^\W\d],\d+,[1-9]\d\d$", listed.texts[row]) for row in listed.stacks
    )


def _as_list(document: Document, sheet: Sheet, recipe: Recipe) -> StackList | None:
    if _header_row(sheet):
        return None

    def read(numbered: dict[int, str], recipe: Recipe) -> StackList:
        unit = "line" if document.format == "csv" else "row"
        return pasted.read(numbered, ListSheet(sheet.file, sheet.name, unit=unit), recipe)

    lines = _lines(document, sheet, recipe)
    # Its first lines decide, so that a long file of something else is refused quickly.
    top = dict(islice(lines.items(), ROWS_SEARCHED))
    start = read(top, Recipe.stating(keep=recipe.keep))
    unread = sum(stack is None for stack in start.doubts.values())
    if len(start.stacks) + len(start.doubts) - unread <= max(1, unread):
        return None
    own = recipe.on(sheet)
    if _may_be_two_columns(sheet, start) and not (own.decimal or "chips" in own.columns):
        one_number = Answer(_("The commas mark thousands"), (Setting("decimal", "point"),))
        _ask_for_chips(sheet, recipe, one_number)
    nameless = sum(not stack.name for stack in start.stacks.values())
    if 2 * nameless > len(start.stacks) and any(map(WORDS.match, top.values())):
        return None  # a column of bare counts under its header is a table like any other
    return read(lines, recipe)
