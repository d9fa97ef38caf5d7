"""A sheet: its headings, checked inputs, results, messages and print set-up."""

import math
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name, xl_rowcol_to_cell

from xlfuncs.templates.kit.cells import Cells, define_names, sheet_prefix
from xlfuncs.templates.kit.inputs import NumberInput, Rule
from xlfuncs.templates.kit.shared_formulas import SHORTEST_RUN, can_be_shared, copy_of
from xlfuncs.templates.kit.style import FONT, Styles
from xlfuncs.translation import _

_ROW_HEIGHT = 18  # tall enough for a finger
_LINE_HEIGHT = 15


class Tone(IntEnum):
    """The colour of a message. In a formula it is a number."""

    PLAIN = 0
    GOOD = 1
    WARNING = 2
    BAD = 3


class Notice(NamedTuple):
    """The two formulas of a message, built up from its usual text to the most urgent."""

    text: object
    tone: object = Tone.PLAIN

    def unless(self, condition: str, text: object, tone: object = Tone.PLAIN) -> "Notice":
        return Notice(f"IF({condition},{text},{self.text})", f"IF({condition},{tone},{self.tone})")


def _corners(address: str) -> tuple[int, int, int, int]:
    """Top, left, bottom and right, counted from 0."""
    first, _colon, last = address.partition(":")
    return (*xl_cell_to_rowcol(first), *xl_cell_to_rowcol(last or first))


class Page:
    """A new last sheet. `name` is in English, and `widths` follow a margin in column A.

    It prints one page wide, and on one page unless `one_page` is false.
    """

    def __init__(
        self,
        workbook: Workbook,
        styles: Styles,
        name: str,
        widths: Sequence[float],
        *,
        margin: bool = True,
        landscape: bool = False,
        one_page: bool = True,
        protect: bool = True,
    ) -> None:
        self.workbook, self.styles, self.name = workbook, styles, name
        self.sheet = workbook.add_worksheet(_(name))
        self._widths = [1, *widths] if margin else list(widths)
        self._heights: dict[int, float] = {}
        self._first_column = "B" if margin else "A"
        for column, width in enumerate(self._widths):
            self.sheet.set_column(column, column, width)
        self.sheet.set_default_row(_ROW_HEIGHT)
        self.sheet.hide_gridlines(2)
        self._set_up_printing(landscape, one_page)
        if protect:
            # No password. A column that shows #### must be open to widening.
            self.sheet.protect("", {"format_columns": True, "format_rows": True})

    def _set_up_printing(self, landscape: bool, one_page: bool) -> None:
        self.sheet.fit_to_pages(1, 1 if one_page else 0)
        self.sheet.center_horizontally()
        self.sheet.set_margins(0.6, 0.6, 0.6, 0.7)
        self.sheet.set_footer(f'&L&"{FONT}"&8&A&R&"{FONT}"&8' + _("Made with xlfuncs"))
        if landscape:
            self.sheet.set_landscape()

    def cells(self, column: str | int, first_row: int, count: int = 1) -> Cells:
        """Cells of this sheet. A column is its letter, or its number counted from 0."""
        letter = column if isinstance(column, str) else xl_col_to_name(column)
        return Cells(self.name, letter, first_row, count)

    def put(self, address: str, content: object, style: Format, name: str = "") -> None:
        """Write a value or an =formula to one cell, or to a range as one merged cell."""
        top, left, bottom, right = _corners(address)
        if (top, left) != (bottom, right):
            self.sheet.merge_range(top, left, bottom, right, "", style)
        self.sheet.write(top, left, content, style)
        if name:
            self.define(name, xl_rowcol_to_cell(top, left))

    def text(self, address: str, text: str, style: Format) -> None:
        """Like `put`, for text that must stay text even if it starts with =."""
        self.put(address, "", style)
        if text:
            self.sheet.write_string(*_corners(address)[:2], text, style)

    def fill(self, cells: Cells, formula: str, style: Format) -> None:
        """Fill a formula, given without its =, down the cells."""
        column = _corners(cells.local)[1]
        formulas = cells.filled_with(formula)
        first_row, first = next(formulas)
        self.sheet.write_formula(first_row - 1, column, first, style)
        if cells.count >= SHORTEST_RUN and can_be_shared(formula, first):
            # Writing the last copy makes the sheet that long. The others can then be the same cell.
            self.sheet.write_formula(cells.rows[-1] - 1, column, copy_of(first_row), style)
            copy = self.sheet.table[cells.rows[-1] - 1][column]
            for row in cells.rows[1:]:
                self.sheet.table[row - 1][column] = copy
        else:
            for row, own in formulas:
                self.sheet.write_formula(row - 1, column, own, style)

    def mark_end(self, address: str, text: str) -> None:
        """Say where a long list ends, in a cell below the last row that formulas read.

        In Google Sheets a sheet ends at row 1,000 unless a cell lies further down, and every range
        ends with it.
        """
        self.text(address, text, self.styles("note"))

    def define(self, name: str, address: str) -> None:
        """Give a cell or a range of this sheet a defined name."""
        corners = (xl_cell_to_rowcol(corner) for corner in address.split(":"))
        fixed = ":".join(xl_rowcol_to_cell(row, column, True, True) for row, column in corners)
        define_names(self.workbook, {name: sheet_prefix(self.name) + fixed})

    def height(self, row: int, points: float) -> None:
        self._heights[row] = points
        self.sheet.set_row(row - 1, points)

    def pixels(self, address: str) -> tuple[int, int]:
        """The width and height of a range, with the row heights set so far."""
        top, left, bottom, right = _corners(address)
        width = sum(int(7 * digits + 0.5) + 5 for digits in self._widths[left : right + 1])
        points = (self._heights.get(row + 1, _ROW_HEIGHT) for row in range(top, bottom + 1))
        return width, sum(int(height * 4 / 3) for height in points)

    def title(self, text: str) -> None:
        self.height(1, 32)
        self.text(f"{self._first_column}1", text, self.styles("title"))

    def section(self, row: int, columns: Sequence[str], text: str) -> None:
        self.height(row, 28)
        for column in columns:
            self.put(f"{column}{row}", text if column == columns[0] else "", self.styles("section"))

    def headers(self, row: int, headings: Mapping[str, str], left: Sequence[str] = "B") -> None:
        for column, heading in headings.items():
            side = "left" if column in list(left) else "right"
            self.put(f"{column}{row}", heading, self.styles("header", side))

    def paragraph(self, address: str, text: str, style: Format | None = None) -> None:
        """Wrapped text in a row made tall enough, which previews do not do by themselves."""
        top, left, _bottom, right = _corners(address)
        lines = math.ceil(len(text) / sum(self._widths[left : right + 1]))
        self.height(top + 1, _LINE_HEIGHT * max(1, lines) + 5)
        self.text(address, text, style or self.styles(text_wrap=True))

    def message(self, address: str, text: object, tone: object, name: str = "") -> None:
        """A message and its `Tone`, both formulas. The cell to its left must be free."""
        self.put(address, f"={text}", self.styles("message"), name)
        top, left, _bottom, _right = _corners(address)
        self.colour(address, tone, xl_rowcol_to_cell(top, left - 1))

    def colour(self, address: str, tone: object, spare_cell: str) -> None:
        """Colour cells by a formula that gives a `Tone`, which is kept unseen in a spare cell.

        Google Sheets lets a conditional format look at its own sheet only.
        """
        self.put(spare_cell, f"={tone}", self.styles(num_format=";;;"))
        kept = xl_rowcol_to_cell(*xl_cell_to_rowcol(spare_cell), True, True)
        for shown in (Tone.GOOD, Tone.WARNING, Tone.BAD):
            self.styles.highlight_when(self.sheet, address, f"={kept}={shown}", shown.name.lower())

    def validate(self, address: str, rule: Rule) -> None:
        if self.sheet.data_validation(address, {"error_title": _("Check this entry"), **rule}):
            raise ValueError(f"{self.name}!{address}: Excel would refuse this rule")

    def inputs(
        self, cells: Cells, values: Sequence[object], style: Format, rule: Rule, name: str = ""
    ) -> None:
        """Cells to type in, of which the first hold `values`."""
        for index, row in enumerate(cells.rows):
            value = values[index] if index < len(values) else ""
            if isinstance(value, str):
                self.text(f"{cells.column}{row}", value, style)
            else:
                self.put(f"{cells.column}{row}", value, style)
        self.validate(cells.local, rule)
        if name:
            self.define(name, cells.local)

    def number_input(self, address: str, number: NumberInput) -> None:
        style = self.styles("input", "right", num_format=number.number_format)
        self.put(address, number.default, style, number.name)
        self.validate(address, number.rule)

    def results(self, cells: Cells, source: Cells, shown: Cells, style: Format) -> None:
        """Show each of the workings' results where `shown` is 1, and nothing elsewhere."""
        for index, row in enumerate(cells.rows):
            flag = shown[index if shown.count > 1 else 0]
            self.put(f"{cells.column}{row}", f'=IF({flag}=1,{source[index]},"")', style)

    def freeze(self, rows: int, columns: int = 0) -> None:
        """Keep the first rows and columns in sight, and repeat the rows on each printed page."""
        self.sheet.freeze_panes(rows, columns)
        if rows:
            self.sheet.repeat_rows(0, rows - 1)

    def print_only(self, address: str) -> None:
        self.sheet.print_area(address)
