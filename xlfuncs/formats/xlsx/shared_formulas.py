"""Shared formulas, which store a filled-down formula once, and where Excel refuses them.

Excel never shares a formula that names a sheet, and has called files that do so corrupt.
"""

import html
import re
from collections.abc import Callable
from functools import cache

from xlfuncs.formats.sheet import column_number
from xlfuncs.formats.xlsx import markup
from xlfuncs.formats.xlsx.draft import Draft
from xlfuncs.formats.xlsx.package import Package

_TEXT = re.compile(r'"[^"]*"')
# Text, quoted sheet names and table columns are matched only so that they are passed over.
_MOVING_ROW = re.compile(
    r""" "[^"]*" | '[^']*' | \[[^][]*\]
    | (?<![\w.$]) \$?[A-Z]{1,3} (?P<of_cell>\d+) (?![\w.(!])
    | (?<![\w.$]) (?P<first_row>\d+) (?=:\$?\d)
    | (?<=\d:) (?P<last_row>\d+)""",
    re.VERBOSE,
)
_SHARED = rf"""<(?P<prefix>{markup.PREFIX})f(?P<attributes>\s[^>]*?\bt=["']shared["'][^>]*?)"""
_FIRST_OF_GROUP = re.compile(rf"{_SHARED}(?<!/)>(?P<text>[^<]+)</")
_CELL_IN_GROUP = re.compile(
    rf"""(?P<start><{markup.PREFIX}c\s(?:[^>]*?\s)?r=["'](?P<column>[A-Z]+)(?P<row>\d+)[^>]*>\s*)"""
    rf"{_SHARED}(?:/>|>(?P<text>[^<]*)</(?P=prefix)f\s*>)"
)
_GROUP_NUMBER = re.compile(r"""\ssi=["'](\d+)""")


def names_a_sheet(formula: str) -> bool:
    return "!" in _TEXT.sub("", formula)


def moves_with_its_row(formula: str) -> bool:
    """True if it holds an address, such as A1, that changes as it is filled down."""
    return any(found.lastgroup for found in _MOVING_ROW.finditer(formula))


def filler(formula: str, row: int) -> Callable[[int], str]:
    """Gives the XML text of this row's formula as it reads in any other row of its column.

    openpyxl's Translator does the same, but takes many seconds over a tracker's 100,000 cells.
    """
    pieces, offsets, start = [], [], 0
    for found in _MOVING_ROW.finditer(formula):
        if found.lastgroup:
            pieces.append(formula[start : found.start(found.lastgroup)])
            offsets.append(int(found[found.lastgroup]) - row)
            start = found.end()
    pieces.append(formula[start:])
    pattern = "%d".join(html.escape(piece, quote=False).replace("%", "%%") for piece in pieces)
    return lambda other_row: pattern % tuple(other_row + offset for offset in offsets)


def unshare(draft: Draft) -> None:
    """Give each cell its own copy of any shared formula that names a sheet."""
    for part in draft.sheet_parts.values():
        xml = draft[part]
        if any(names_a_sheet(html.unescape(f["text"])) for f in _FIRST_OF_GROUP.finditer(xml)):
            draft[part] = _unshared(xml)


def unshared(content: bytes, name: str) -> bytes:
    """`unshare` for a workbook's bytes. `name` is for messages."""
    draft = Draft(Package(content, name))
    unshare(draft)
    return draft.packed()


def _unshared(xml: str) -> str:
    first_cells: dict[str, re.Match[str]] = {}  # by the number of their group

    @cache
    def filler_in(group: str, column: str) -> Callable[[int], str]:
        first = first_cells[group]
        formula = html.unescape(first["text"])
        if column != first["column"]:
            from openpyxl.formula.translate import Translator  # slow to import

            across = column_number(column) - column_number(first["column"])
            formula = Translator(f"={formula}", "A1").translate_formula(col_delta=across)[1:]
        return filler(formula, int(first["row"]))

    def with_own_formula(cell: re.Match[str]) -> str:
        number = _GROUP_NUMBER.search(cell["attributes"])
        group = number[1] if number else ""
        if cell["text"] and names_a_sheet(html.unescape(cell["text"])):
            first_cells.setdefault(group, cell)
        if group not in first_cells:
            return cell[0]
        text = filler_in(group, cell["column"])(int(cell["row"]))
        return cell["start"] + markup.tag(cell["prefix"], "f", "", text)

    return _CELL_IN_GROUP.sub(with_own_formula, xml)
