"""XLFUNCS_WHY in Calc.

Calc never tells an add-in which cell is calling. So each refusal is kept with its arguments, and a
cell's is found by reading its formula and looking at the cells that the formula names.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .formula_text import calls_in, why_no_room

UNKNOWN = (
    "No reason is known. Look for an error in the cells that the formula uses, "
    "or press Ctrl+Shift+F9 to calculate it again."
)

_REFUSALS_KEPT = 2000
# An argument that only Calc can work out, such as ROWS(A$2:A2).
_ANYTHING = object()


def _fingerprint(argument: Any) -> int:
    """Far smaller than a range. Calc passes one cell as its value, and as 0 if it is blank."""
    if isinstance(argument, tuple) and len(argument) == len(argument[0]) == 1:
        argument = argument[0][0]
    return hash(repr(0.0 if argument == "" else argument))


def _value(text: str, sheet: Any, document: Any) -> Any:
    """What Calc passes for an argument that is a plain number, text or reference."""
    if not text:
        return None
    if re.fullmatch(r'"[^"]*"', text):
        return text[1:-1]
    if re.fullmatch(r"-?\d*\.?\d+", text):
        return float(text)
    with suppress(Exception):  # UNO has several for "no such range"
        if "." in text:
            (cells,) = document.Sheets.getCellRangesByName(text)
        else:
            cells = sheet.getCellRangeByName(text)
        return cells.getDataArray()
    return _ANYTHING


class Refusals:
    """The latest calls that gave an error."""

    def __init__(self) -> None:
        self._reasons: dict[tuple[str, tuple[int, ...]], str] = {}

    def keep(self, name: str, arguments: tuple[Any, ...], reason: str) -> None:
        key = name, tuple(map(_fingerprint, arguments))
        self._reasons.pop(key, None)  # so that it becomes the latest
        self._reasons[key] = reason
        if len(self._reasons) > _REFUSALS_KEPT:
            del self._reasons[next(iter(self._reasons))]

    def why(self, document: Any, cells: Any) -> str:
        cell = cells.getCellByPosition(0, 0)
        if not cell.getError():
            return ""
        formula, sheet = cell.getFormula(), cell.getSpreadsheet()
        if reason := why_no_room(formula):
            return reason
        # A call inside another comes later in the text, and its error is the cause of both.
        for call in reversed(calls_in(formula)):
            values = [_value(text, sheet, document) for text in call.arguments]
            reasons = list(self._fitting(call.name, values))
            if reasons:
                return reasons[-1] if len(set(reasons)) == 1 else f"Probably: {reasons[-1]}"
        return UNKNOWN

    def _fitting(self, name: str, values: list[Any]) -> Iterator[str]:
        known = {
            at: _fingerprint(value) for at, value in enumerate(values) if value is not _ANYTHING
        }
        left_out = _fingerprint(None)
        for (refused, passed), reason in self._reasons.items():
            if (
                refused == name
                and known.items() <= set(enumerate(passed))
                and set(passed[len(values) :]) <= {left_out}
            ):
                yield reason
