"""Giving one formula the cells that its result needs, as Excel does.

Calc shows only the first of several results, unless the formula is an array formula of the right
size. So a formula is made one, or made to show an error where there is no room.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from .formula_text import as_typed, calls_in, without_room

_COLUMNS_IN_A_SHEET = 2**14
_ANY_CONTENT = 1 | 2 | 4 | 16  # com.sun.star.sheet.CellFlags: numbers, dates, text and formulas

_A_COPY = (
    "This copy would start again with the first result. Delete it: the first formula gives them all"
)


class Size(NamedTuple):
    rows: int
    columns: int


ONE_CELL = Size(1, 1)


def _name(cells: Any) -> str:
    return str(cells.AbsoluteName).rpartition(".")[2].replace("$", "")


class Formula:
    """A formula where it stands: in one cell, or as an array formula over several."""

    def __init__(self, steps: Any, sheet: Any, row: int, column: int) -> None:
        """`steps` is the document's undo manager."""
        self._steps, self._sheet = steps, sheet
        self._cells = sheet.createCursorByRange(sheet.getCellByPosition(column, row))
        self.text: str = self._cells.getCellByPosition(0, 0).getFormula()
        self.is_array = self.text.startswith("{")
        if self.is_array:
            self._cells.collapseToCurrentArray()
        area = self._cells.RangeAddress
        self.top: int = area.StartRow
        self.left: int = area.StartColumn
        self.size = Size(area.EndRow - self.top + 1, area.EndColumn - self.left + 1)
        self.typed = as_typed(self.text)
        self.forms = [call.form for call in calls_in(self.typed)]

    @property
    def shows_error(self) -> bool:
        return bool(self._first_cell.getError())

    @property
    def _first_cell(self) -> Any:
        return self._sheet.getCellByPosition(self.left, self.top)

    def measure(self) -> Size:
        """The size of the whole result."""
        body = self.typed[1:]
        answer = self._ask(f"ROWS({body})*{_COLUMNS_IN_A_SHEET}+COLUMNS({body})-1")
        if answer is None:
            return self.size
        rows, further_columns = divmod(int(answer), _COLUMNS_IN_A_SHEET)
        return Size(rows, further_columns + 1) if rows else ONE_CELL  # ROWS refuses a single value

    def differs_as_an_array(self) -> bool:
        """As SUM(ROUND(...)) does, whose ROUND would otherwise take the first result alone."""
        plain = self._first_cell.getValue()
        return not math.isclose(self._ask(self.typed[1:]) or 0, plain, rel_tol=1e-9)

    def _ask(self, question: str) -> float | None:
        """Calc calculates only in cells, so this formula's cells hold the question for a moment.

        An error gives 0. There is no answer from an array formula in locked cells.
        """
        write = self._cells.setArrayFormula if self.is_array else self._first_cell.setFormula
        try:
            # SUMPRODUCT makes Calc work on whole ranges, as in an array formula.
            self._past_undo(write, f"=SUMPRODUCT({question})")
            was_written = self._first_cell.getFormula() != self.text
            return float(self._first_cell.getValue()) if was_written else None
        finally:
            self._past_undo(write, self.typed if self.is_array else self.text)

    def _past_undo(self, write: Callable[[str], None], formula: str) -> None:
        """One write at a time, since calculating a cell lifts the lock."""
        self._steps.lock()
        try:
            write(formula)
        finally:
            self._steps.unlock()

    def wanted_text(self, size: Size) -> str:
        """What the first cell should hold for a result of this size."""
        if size == ONE_CELL and not self.is_array and not self.differs_as_an_array():
            return self.typed
        if self.is_array and size == self.size and size != ONE_CELL:
            return self.text
        obstacle = self._obstacle(size)
        return without_room(self.typed, obstacle) if obstacle else f"{{{self.typed}}}"

    def rewrite(self, text: str, size: Size) -> None:
        if self.is_array:
            self._cells.clearContents(_ANY_CONTENT)
        if not text.startswith("{"):
            self._first_cell.setFormula(text)
            return
        # Redo cannot read the API's spelling of an array formula, so two other writes go on record.
        # Undoing the first clears the cells, and redoing the second restores what Undo found there.
        area = self._area(size)
        area.setArrayFormula("=0")
        area.setFormulaArray((("",) * size.columns,) * size.rows)
        self._past_undo(area.setArrayFormula, self.typed)

    def _area(self, size: Size) -> Any:
        bottom, right = self.top + size.rows - 1, self.left + size.columns - 1
        return self._sheet.getCellRangeByPosition(self.left, self.top, right, bottom)

    def _obstacle(self, size: Size) -> str:
        """Why the result cannot have its cells, if it cannot."""
        sheet = self._sheet
        if self._follows_a_copy(size):
            return _A_COPY
        room = Size(sheet.Rows.Count - self.top, sheet.Columns.Count - self.left)
        if size.rows > room.rows or size.columns > room.columns:
            return "The result would run off the sheet. Move the formula"
        area = self._area(size)
        needs = f"The result needs {_name(area)}"
        for cell in area.queryContentCells(_ANY_CONTENT).Cells:
            if not self._is_own(cell):
                return f"{needs}. Clear {_name(cell)}, or move the formula"
        if any(map(self._is_merged, area.CellFormatRanges)):
            return f"{needs}. Split the merged cells there, or move the formula"
        if sheet.isProtected() and any(c.CellProtection.IsLocked for c in area.CellFormatRanges):
            return f"{needs}. Unprotect the sheet, or move the formula"
        return ""

    def _is_own(self, cell: Any) -> bool:
        """A cell of this formula, or one that it was filled into and that will keep the formula."""
        row, column = cell.CellAddress.Row, cell.CellAddress.Column
        if row < self.top + self.size.rows and column < self.left + self.size.columns:
            return True
        other = Formula(self._steps, self._sheet, row, column)
        return other.typed == self.typed and other.size == ONE_CELL

    def _is_merged(self, cells: Any) -> bool:
        whole = self._sheet.createCursorByRange(cells.getCellByPosition(0, 0))
        whole.collapseToMergedArea()
        return bool(whole.Rows.Count * whole.Columns.Count > 1)

    def _follows_a_copy(self, size: Size) -> bool:
        """The last of a filled column has room below, but its row is not the first player's."""
        before = []
        if size.rows > 1 and self.top:
            before.append(self._sheet.getCellByPosition(self.left, self.top - 1))
        if size.columns > 1 and size.rows == 1 and self.left:
            before.append(self._sheet.getCellByPosition(self.left - 1, self.top))
        calls = calls_in(self.typed)
        return any(calls_in(as_typed(cell.getFormula())) == calls for cell in before)
