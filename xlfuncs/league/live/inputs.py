"""Finding the league workbook's inputs by their tags, and reading them as its formulas do."""

import datetime
import math
from typing import NamedTuple

from xlfuncs.errors import Location, XlfuncsError
from xlfuncs.formats.sheet import Cell, Document, Sheet, Unreadable, as_text
from xlfuncs.league.live import layout
from xlfuncs.league.live.layout import DAY_ZERO, MINUTES_A_DAY, Limits


class Input(NamedTuple):
    sheet: Sheet
    row: int
    column: int
    has_excels_calendar: bool

    @property
    def where(self) -> Location:
        return self.sheet.where(self.row, self.column)

    @property
    def content(self) -> Cell | None:
        cell = self.sheet.cell(self.row, self.column)
        if isinstance(cell, Unreadable):
            raise self.error(f"it {cell.problem}")
        return None if isinstance(cell, str) and not cell.strip() else cell

    @property
    def text(self) -> str:
        return as_text(self.content)

    def error(self, problem: str) -> XlfuncsError:
        return XlfuncsError.at(self.where, problem)

    def number(self, limits: Limits) -> float:
        """NaN for a blank."""
        cell = self.content
        if cell is None:
            return math.nan
        if not isinstance(cell, float) or not limits.allow(cell):
            kind = "a whole number" if limits.whole else "a number"
            raise self.error(
                f'"{self.text}" will not do; type {kind} from {limits.least:,} to {limits.most:,}'
            )
        return float(cell)

    def night(self) -> int | None:
        """A date, or a night's number, in minutes from day 0. None for a blank."""
        days = self.content
        if days is None:
            return None
        if isinstance(days, datetime.datetime):
            # Excel's calendar has a 29 February 1900, which shifts the days before it.
            is_shifted = self.has_excels_calendar and days < datetime.datetime(1900, 3, 1)
            days = (days - DAY_ZERO) / datetime.timedelta(days=1) - is_shifted
        if isinstance(days, float):
            is_number = Limits(1, layout.LAST_NIGHT_NUMBER, whole=True).allow(days)
            if is_number or layout.FIRST_DAY <= days <= layout.LAST_DAY:
                return round(days * MINUTES_A_DAY)
        raise self.error(f'"{self.text}" is not a date; type it again')

    def choice(self) -> int:
        """Its position in the list along its row, counted from 0. A blank is the first."""
        first = self.column - layout.TAG_DISTANCE + layout.CHOICES_DISTANCE
        along = self.sheet.row(self.row)
        choices = [as_text(cell).lower() for column, cell in along.items() if column >= first]
        if self.text and self.text.lower() not in choices:
            raise self.error(f'"{self.text}" is not on the list; pick one of {", ".join(choices)}')
        return choices.index(self.text.lower()) if self.text else 0


class TaggedInputs:
    def __init__(self, document: Document) -> None:
        self._file = Location.of(document.path)
        self._tags: dict[str, list[Input]] = {}
        for sheet in document.sheets:
            for column, cells in sheet.columns.items():
                for row, cell in cells.items():
                    if isinstance(cell, str) and cell.startswith(layout.TAG):
                        name = cell.removeprefix(layout.TAG)
                        tag = Input(sheet, row, column, document.format != "ods")
                        self._tags.setdefault(name, []).append(tag)

    def __bool__(self) -> bool:
        return bool(self._tags)

    def rule(self, name: str) -> Input:
        tag = self._tag(name)
        return tag._replace(column=tag.column + layout.TAG_DISTANCE)

    def listed(self, name: str, count: int) -> list[Input]:
        """The first cells of a list."""
        tag = self._tag(name)
        first = tag.row + layout.TAG_DISTANCE
        return [tag._replace(row=row) for row in range(first, first + count)]

    def _tag(self, name: str) -> Input:
        match self._tags.get(name, []):
            case [tag]:
                return tag
            case [first, second, *_]:
                raise XlfuncsError.at(
                    second.sheet.title,
                    f"this repeats the inputs of sheet '{first.sheet.name}'; "
                    "move the copy to another workbook",
                )
        raise XlfuncsError.at(
            self._file,
            f"this league workbook lacks its input {name}; name the whole workbook, "
            "or copy its rows into a new one from: xlfuncs new league",
        )
