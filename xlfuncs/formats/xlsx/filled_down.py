"""Sheets of filled-down formulas: filling them further, and cutting off their idle rows."""

import html
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from itertools import count, groupby

from xlfuncs.formats.sheet import Area, column_letters, column_number
from xlfuncs.formats.xlsx import markup
from xlfuncs.formats.xlsx.draft import Draft
from xlfuncs.formats.xlsx.shared_formulas import filler, names_a_sheet

_ROW, _CELL = markup.element("row"), markup.element("c")
_FORMULA, _RESULT = markup.element("f"), markup.element("v")
_ROW_START = re.compile(rf"""<{markup.PREFIX}row\s(?:[^>]*?\s)?r=["'](\d+)""")
_ROW_NUMBER = re.compile(r"""\sr\s*=\s*["'](\d+)""")
_SPANS = re.compile(r"""\sspans\s*=\s*["'][^"']*["']""")
_CELL_START = re.compile(rf"(?=<{markup.PREFIX}c[\s/>])")
_LETTERS = re.compile(r"""[^>]*?\sr\s*=\s*["']([A-Z]+)""")
_column_number = cache(column_number)
_DATA_START = re.compile(rf"<({markup.PREFIX})sheetData\b")


def tag_prefix(xml: str) -> str:
    """The namespace prefix of a sheet's rows and cells, which is usually empty."""
    found = _DATA_START.search(xml)
    return found[1] if found else ""


def end_of_rows(xml: str) -> int:
    """Where in a sheet's XML all its rows end."""
    end = xml.rfind(f"</{tag_prefix(xml)}sheetData")
    return end if end >= 0 else len(xml)


def end_of_row(xml: str, row: int) -> int:
    """Where in a sheet's XML the rows after this one start."""
    end = end_of_rows(xml)

    def is_past(position: int) -> bool:
        found = _ROW_START.search(xml, position, end)
        return not found or int(found[1]) > row

    following = _ROW_START.search(xml, bisect_left(range(end), True, key=is_past), end)
    return following.start() if following else end


def last_formula_row(xml: str) -> int:
    prefix, end = tag_prefix(xml), end_of_rows(xml)
    while (start := xml.rfind(f"<{prefix}row ", 0, end)) >= 0:
        if _FORMULA.search(xml, start, end) and (found := _ROW_START.match(xml, start)):
            return int(found[1])
        end = start
    return 0


def lengthen(draft: Draft, sheet: str, last_row: int) -> None:
    """Fill the sheet's last formulas down to a row, and stretch the ranges that ended on them."""
    part = draft.sheet_parts[sheet]
    old_last = last_formula_row(draft[part])
    if 0 < old_last < last_row:
        _move_range_ends(draft, sheet, old_last, last_row)
        fill(draft, sheet, old_last, range(old_last + 1, last_row + 1))


def fill(
    draft: Draft, sheet: str, model_row: int, rows: Sequence[int], columns: Collection[int] = ()
) -> None:
    """Copy a row's formulas, or those in some columns, to these rising rows.

    Each copy keeps the model's style and stored result. The filter, validations and conditional
    formats that ended with the formulas still do.
    """
    part, workbook = draft.sheet_parts[sheet], draft.package.workbook_part
    old_last = last_formula_row(draft[part])
    xml = _filled(draft[part], model_row, rows, columns)
    if rows[-1] > old_last:
        ending = rf"(\d:\$?[A-Z]+\$?){old_last}\b"
        end = end_of_rows(xml)
        xml = xml[:end] + re.sub(rf'{ending}(?=[ "])', rf"\g<1>{rows[-1]}", xml[end:])
        filter_name = rf"(_FilterDatabase[^>]*>[^<]*?{_sheet_pattern(sheet)}[^<]*){ending}"
        draft[workbook] = re.sub(filter_name, rf"\1\g<2>{rows[-1]}", draft[workbook])
    draft[part] = xml


def cut(draft: Draft, sheet: str, last_row: int, *, move_ranges: bool) -> None:
    """Drop the rows after one. With `move_ranges`, ranges that ended with them end there."""
    part = draft.sheet_parts[sheet]
    xml = draft[part]
    draft[part] = xml[: end_of_row(xml, last_row)] + xml[end_of_rows(xml) :]
    if move_ranges and last_row < (old_last := last_formula_row(xml)):
        _move_range_ends(draft, sheet, old_last, last_row)


def bound_columns(draft: Draft, sheet: str, last_row: int, within: Collection[str]) -> None:
    """In some sheets' formulas, end references to this sheet's whole columns at a row."""
    whole_column = re.compile(rf"({_sheet_pattern(sheet)}\$[A-Z]+)(:\$[A-Z]+)(?![\w$])")
    for part in (draft.sheet_parts[name] for name in within):
        draft[part] = whole_column.sub(rf"\1$1\2${last_row}", draft[part])


def _sheet_pattern(sheet: str) -> str:
    """The end of a reference's sheet name. It starts with the name, which is quick to find."""
    name = re.escape(html.escape(sheet, quote=False))
    return rf"{name}(?<![\w. ]{name})(?:'|&apos;)?!"


def _move_range_ends(draft: Draft, sheet: str, old: int, new: int) -> None:
    """A range that ended one row short, to compare each row with the next, still does."""
    area = rf"[A-Z]+\$\d+:\$[A-Z]+\$({old}|{old - 1})\b"  # after its first $

    def moved(found: re.Match[str]) -> str:
        return f"{found[0].removesuffix(found[1])}{int(found[1]) - old + new}"

    for name, part in draft.sheet_parts.items():
        start = r"\$(?<!!\$)" if name == sheet else rf"{_sheet_pattern(sheet)}\$"
        draft[part] = re.sub(start + area, moved, draft[part])


def _filled(xml: str, model_row: int, rows: Sequence[int], columns: Collection[int]) -> str:
    start, end = end_of_row(xml, min(rows) - 1), end_of_row(xml, max(rows))
    old_rows = {
        int(_ROW_NUMBER.findall(r["attributes"])[0]): r for r in _ROW.finditer(xml, start, end)
    }
    copies = _copies(xml, model_row, rows, columns)
    new_cells = dict(zip(rows, zip(*copies.values(), strict=True), strict=False))
    prefix, pieces = tag_prefix(xml), []
    for row in sorted({*old_rows, *rows}):
        old, added = old_rows.get(row), new_cells.get(row, ())
        if old:
            cells = {_column_of(cell): cell for cell in _CELL_START.split(old["content"] or "")}
            cells |= zip(copies, added, strict=False)
            attributes = _SPANS.sub("", old["attributes"])
            content = "".join([cells[column] for column in sorted(cells)])
        else:
            attributes, content = f' r="{row}"', "".join(added)
        pieces.append(markup.tag(prefix, "row", attributes, content))
    return "".join((_with_dimension(xml[:start], max(rows)), *pieces, xml[end:]))


def _column_of(cell: str) -> int:
    """0 for whatever stands before a row's first cell."""
    found = _LETTERS.match(cell)
    return _column_number(found[1]) if found else 0


def _copies(
    xml: str, model_row: int, rows: Sequence[int], columns: Collection[int]
) -> dict[int, list[str]]:
    """By column, the new cell of each row."""
    model = _ROW.match(xml, end_of_row(xml, model_row - 1))
    group_numbers = count(max(map(int, set(re.findall(r'si="(\d+)"', xml))), default=0) + 1)
    copies: dict[int, list[str]] = {}
    runs = list(_runs(rows))
    for cell in _CELL.finditer(model["content"] or "" if model else ""):
        column, prefix = _column_of(cell[0]), cell["prefix"]
        text_in = _formula_of(xml, cell) if not columns or column in columns else None
        if text_in is None:
            continue
        letters, result = column_letters(column), _RESULT.search(cell["content"])
        opening, attributes = f'<{prefix}c r="{letters}', markup.put(cell["attributes"], r=None)
        closing = f"{result[0] if result else ''}</{prefix}c>"
        copies[column] = []
        for run in runs:
            formulas = _formula_tags(prefix, text_in, letters, run, next(group_numbers))
            copies[column] += [
                f'{opening}{row}"{attributes}>{formula}{closing}'
                for row, formula in zip(run, formulas, strict=True)
            ]
    return copies


def _formula_tags(
    prefix: str, text_in: Callable[[int], str], letters: str, run: list[int], group: int
) -> list[str]:
    """The formula of each row in a run. It is stored once where Excel allows."""
    if names_a_sheet(text_in(run[0])):
        return [markup.tag(prefix, "f", "", text_in(row)) for row in run]
    shared = f' t="shared" si="{group}"'
    area = f' ref="{letters}{run[0]}:{letters}{run[-1]}"'
    repeats = [markup.tag(prefix, "f", shared)] * (len(run) - 1)
    return [markup.tag(prefix, "f", shared + area, text_in(run[0])), *repeats]


def _runs(rows: Sequence[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(rows), lambda numbered: numbered[1] - numbered[0]):
        yield [row for _, row in run]


def _formula_of(xml: str, cell: re.Match[str]) -> Callable[[int], str] | None:
    """The text of the cell's formula in any row. It may be stored in the first cell to share it."""
    formula = _FORMULA.search(cell["content"] or "")
    if not formula:
        return None
    if not formula["content"]:
        group = markup.get(formula["attributes"], "si")
        first = xml.find(f' si="{group}"')
        owner = _CELL.match(xml, xml.rfind(f"<{cell['prefix']}c ", 0, max(0, first)))
        return _formula_of(xml, owner) if owner and owner[0] != cell[0] else None
    row = Area.parse(markup.get(cell["attributes"], "r") or "A1").top
    return filler(html.unescape(formula["content"]), row)


def _with_dimension(head: str, last_row: int) -> str:
    found = markup.element("dimension").search(head)
    if not found:
        return head
    area = Area.parse(markup.get(found["attributes"], "ref") or "A1")
    return markup.with_attributes(head, found, ref=area._replace(bottom=max(area.bottom, last_row)))
