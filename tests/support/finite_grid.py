"""A workbook as Google Sheets is documented to hold it, calculated by IronCalc.

There a sheet has 1,000 rows and 26 columns unless cells lie further out. Every range ends with its
sheet, also a whole column, so inserting or deleting a row changes the length of a whole column.

    on_finite_grid(path, tmp_path)["Status"]
    on_finite_grid(path, tmp_path, RowChange("Log", 300, +1)).errors
"""

import html
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, get_column_letter

from tests.support.books import parts, write_parts
from tests.support.recalculation import recalculate
from xlfuncs.formats.xlsx.shared_formulas import filler

LEAST_ROWS, LEAST_COLUMNS = 1000, 26

# A cell with nothing but a style is not known to lengthen a sheet.
_FILLED_CELL = re.compile(r'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_SHARING_CELL = re.compile(
    r'(<c r="[A-Z]+(\d+)"[^>]*>)<f t="shared"[^>]*? si="(\d+)"[^>]*?(?:/>|>([^<]*)</f>)'
)
_FORMULA = re.compile(r"(<(?:f|definedName)(?: [^>]*)?(?<!/)>)([^<]+)")
_REFERENCE = re.compile(
    r""" "[^"]*" | (?<![\w.$]) (?:(?P<sheet>'[^']+'|[\w.]+)!)?
    (?: \$?(?P<left>[A-Z]{1,3}) \$?(?P<top>\d+) (?::\$?(?P<right>[A-Z]{1,3}) \$?(?P<bottom>\d+))?
      | \$?(?P<first>[A-Z]{1,3}) : \$?(?P<last>[A-Z]{1,3}) ) (?![\w.(])""",
    re.VERBOSE,
)


class RowChange(NamedTuple):
    """A row inserted above this one (+1), or this row deleted (-1)."""

    sheet: str
    row: int
    step: int

    def moved(self, top, bottom):
        stays_put = top < self.row or (top == self.row and self.step < 0)
        return top if stays_put else top + self.step, bottom + self.step * (bottom >= self.row)


def on_finite_grid(source, folder, change=None):
    """The workbook's results, as a `Book`."""
    content = parts(source)
    workbook = content["xl/workbook.xml"].decode()
    names = map(html.unescape, re.findall('<sheet name="([^"]*)"', workbook))
    part_of = {name: f"xl/worksheets/sheet{number}.xml" for number, name in enumerate(names, 1)}
    sheets = {name: content[part].decode() for name, part in part_of.items()}
    sizes = {name: _size(xml) for name, xml in sheets.items()}
    for name, xml in sheets.items():
        if change and change.sheet == name:
            xml = _with_rows_moved(_without_sharing(xml), change)
        content[part_of[name]] = _with_references(xml, name, sizes, change)
    content["xl/workbook.xml"] = _with_references(workbook, None, sizes, change)
    path = write_parts(Path(folder, "finite.xlsx"), content)
    return recalculate(path, {"": {}}, "ironcalc", folder)[""]


def _size(xml):
    cells = _FILLED_CELL.findall(xml)
    columns = map(column_index_from_string, {column for column, _ in cells})
    return max([LEAST_ROWS, *(int(row) for _, row in cells)]), max([LEAST_COLUMNS, *columns])


def _without_sharing(xml):
    fillers = {}

    def with_own_formula(cell):
        start, row, group, text = cell.groups()
        if text:
            fillers[group] = filler(html.unescape(text), int(row))
        return f"{start}<f>{fillers[group](int(row))}</f>"

    return _SHARING_CELL.sub(with_own_formula, xml)


def _with_rows_moved(xml, change):
    if change.step < 0:
        xml = re.sub(rf'<row r="{change.row}"[^>]*?(?:/>|>.*?</row>)', "", xml, flags=re.DOTALL)

    def moved(address):
        row = int(address[2])
        return f"{address[1]}{row + change.step * (row >= change.row)}"

    return re.sub(r'(<(?:row|c) r="[A-Z]*)(\d+)', moved, xml)


def _with_references(xml, home, sizes, change):
    @cache
    def on_the_grid(text):
        found = _REFERENCE.fullmatch(text)
        sheet = html.unescape(found["sheet"] or home or "").strip("'")
        if text.startswith('"') or sheet not in sizes:
            return text
        rows, columns = sizes[sheet]
        left = column_index_from_string(found["left"] or found["first"])
        right = column_index_from_string(found["right"] or found["last"] or found["left"])
        top, bottom = int(found["top"] or 1), int(found["bottom"] or found["top"] or rows)
        typed = top, bottom, right
        bottom, right = min(bottom, rows), min(right, columns)
        if change and change.sheet == sheet:
            top, bottom = change.moved(top, bottom)
        if top > bottom or left > right:
            return "#REF!"
        if found["top"] and (top, bottom, right) == typed:
            return text
        first, last = f"${get_column_letter(left)}${top}", f"${get_column_letter(right)}${bottom}"
        prefix = f"{found['sheet']}!" if found["sheet"] else ""
        return prefix + (first if first == last else f"{first}:{last}")

    def with_references(formula):
        text = formula[2].replace("&quot;", '"')
        return formula[1] + _REFERENCE.sub(lambda found: on_the_grid(found[0]), text)

    return _FORMULA.sub(with_references, xml)
