"""A tracker's defined names, and the cells that they point to."""

import re
from collections.abc import Mapping
from datetime import datetime

from xlfuncs.bankroll.tracker.layout import NumberSetting
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.sheet import Area, Cell, Document, Sheet, as_text

_REFERENCE = re.compile(r"(.+)!(\$?[A-Z]+\$?\d+(?::\$?[A-Z]+\$?\d+)?)")


def sheet_named_in(reference: str) -> str:
    return reference.rpartition("!")[0].strip("'").replace("''", "'")


class NamedCells:
    """A name that its owner has deleted reads as one blank cell."""

    def __init__(self, document: Document, references: Mapping[str, str]) -> None:
        self._sheets = {sheet.name: sheet for sheet in document.sheets}
        self.references = references

    def locate(self, name: str) -> tuple[Sheet, Area] | None:
        found = _REFERENCE.fullmatch(self.references.get(name, ""))
        sheet = self._sheets.get(sheet_named_in(found[0])) if found else None
        return (sheet, Area.parse(found[2])) if found and sheet else None

    def values(self, name: str) -> list[Cell | None]:
        """The cells of a named column."""
        if (found := self.locate(name)) is None:
            return [None]
        sheet, area = found
        return [sheet.cell(row, area.left) for row in range(area.top, area.bottom + 1)]

    def value(self, name: str) -> Cell | None:
        return self.values(name)[0]

    def texts(self, name: str) -> list[str]:
        return [as_text(value) for value in self.values(name)]

    def number(self, setting: NumberSetting) -> float | None:
        return self.numbers(setting)[0]

    def numbers(self, setting: NumberSetting) -> list[float | None]:
        numbers: list[float | None] = []
        for index, value in enumerate(self.values(setting.name)):
            if value is None and (setting.may_be_empty or not self.locate(setting.name)):
                numbers.append(None)
            elif isinstance(value, float) and setting.accepts(value):
                numbers.append(float(value))
            else:
                raise self.refusal(setting.name, setting.wanted, index)
        return numbers

    def day(self, name: str) -> datetime | None:
        value = self.value(name)
        if value is None or isinstance(value, datetime):
            return value
        raise self.refusal(name, "a date, or empty")

    def refusal(self, name: str, wanted: str, index: int = 0) -> XlfuncsError:
        found = self.locate(name)
        assert found, "a missing name is a blank, which is never refused"
        sheet, area = found
        where = sheet.where(area.top + index, area.left)
        return XlfuncsError.at(where, f"this must be {wanted}; correct it in the workbook")
