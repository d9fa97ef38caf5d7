"""A sheet seen by its rows or by its columns, so that a layout and its mirror image are one."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from xlfuncs import numerals
from xlfuncs.errors import Location
from xlfuncs.formats.sheet import Cell, Sheet, as_text, column_letters
from xlfuncs.league.reading import words
from xlfuncs.tables import places
from xlfuncs.tables.headers import key
from xlfuncs.tables.ticks import means_nothing

_LINES_SEARCHED = 40
_POINTS = re.compile(
    r"(?<=\d) ?(?:pts?|pkt|ptos|points?|pontos|punt[oi]s?|punkte)\.?$", re.IGNORECASE
)
# Short for "did not play", without any points or strokes.
_ABSENT = frozenset(("", "np", "nj", "ns", "nt", "nd", "f", "faltou", "aus", "ass", "abs", "abw"))


class PlacedCell(NamedTuple):
    """A value, and the cell of the user's sheet that it stands for."""

    cell: Cell | None
    sheet: Sheet
    row: int
    column: int

    @property
    def text(self) -> str:
        return as_text(self.cell)

    @property
    def where(self) -> Location:
        return self.sheet.where(self.row, self.column)

    def holding(self, cell: Cell | None) -> "PlacedCell":
        return PlacedCell(cell, self.sheet, self.row, self.column)


class View:
    """Lines are rows, and positions columns; the other way round when it is `flipped`."""

    def __init__(self, sheet: Sheet, ignored: Iterable[str], *, flipped: bool = False) -> None:
        self.sheet, self.flipped = sheet, flipped
        self._ignored = set(ignored)
        self._ignored_keys = set(map(key, self._ignored)) - {""}
        found: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
        for column, cells in sorted(sheet.columns.items()):
            for row in sorted(cells):
                line, position = (column, row) if flipped else (row, column)
                found[line][position] = cells[row]
        self.lines = dict(sorted(found.items()))
        self.first_lines = list(self.lines)[:_LINES_SEARCHED]

    def cell(self, line: int, position: int) -> Cell | None:
        return self.lines.get(line, {}).get(position)

    def spot(self, line: int, position: int) -> PlacedCell:
        row, column = (position, line) if self.flipped else (line, position)
        return PlacedCell(self.cell(line, position), self.sheet, row, column)

    def after(self, line: int) -> list[int]:
        return [other for other in self.lines if other > line]

    def beside(self, line: int) -> list[int]:
        """The lines that a line of labels heads: those after it or, for the last column, before."""
        return self.after(line) or [other for other in self.lines if self.flipped and other < line]

    def is_ignored(self, label: PlacedCell) -> bool:
        return (
            key(label.text) in self._ignored_keys or column_letters(label.column) in self._ignored
        )

    def labels(self, line: int) -> dict[int, PlacedCell]:
        """The line's cells by position, without those that the user ignores."""
        spots = {position: self.spot(line, position) for position in self.lines.get(line, ())}
        return {position: spot for position, spot in spots.items() if not self.is_ignored(spot)}


def is_blank(cell: Cell | None) -> bool:
    """Also a dash, or a mark of absence other than 0."""
    if not isinstance(cell, str):
        return cell is None
    is_marked = cell.casefold().replace("/", "").strip(" .·") in _ABSENT
    is_marked = is_marked or (len(cell) > 3 and words.is_only("absent", cell))
    return is_marked or means_nothing(cell) or (cell != "0" and places.is_absence(cell))


def without_points(text: str) -> str:
    """25 from `25 pts`."""
    return _POINTS.sub("", text)


@lru_cache(maxsize=4096, typed=True)
def figure(cell: Cell | None) -> float | None:
    """A cell's number or place, near enough to tell a layout by but not to be a result."""
    if not isinstance(cell, str):
        return cell if isinstance(cell, float) else None
    if numeral := numerals.parse(without_points(cell)):
        return max((reading for reading in numeral[:2] if reading is not None), key=abs)
    span = places.parse(cell)
    return float(span.first) if span else None


def has_currency(cell: Cell | None) -> bool:
    numeral = numerals.parse(cell) if isinstance(cell, str) else None
    return bool(numeral and numeral.currency)


def is_most(flags: Iterable[bool]) -> bool:
    """Whether more than half are true."""
    found = list(flags)
    return 2 * sum(found) > len(found)


def is_ranking(numbers: Iterable[float]) -> bool:
    """1, 2, 3 in any order, or with ties as in 1, 2, 2, 4."""
    found = sorted(numbers)
    follows = all(place in (n + 1, found[n - 1]) for n, place in enumerate(found))
    return len(found) > 1 and found[0] == 1 and found[-1] > 1 and follows
