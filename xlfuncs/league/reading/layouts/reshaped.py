"""The long table that every layout becomes: a row for each player on each night."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from xlfuncs.errors import Location, Message, Part, Setting
from xlfuncs.formats.sheet import Cell, Sheet
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.view import PlacedCell
from xlfuncs.tables.labelling import name_key

HEADER_ROW = 1
NIGHT_COLUMN, PLAYER_COLUMN = 1, 2

# A player, and their figures by header.
Line = tuple[PlacedCell, Mapping[str, PlacedCell]]


@dataclass(eq=False)
class Reshaped(Sheet):
    """Its cells are named, in messages, by those of the user's sheet that they came from."""

    layout: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    is_guess: bool = False  # nothing but its shape says that it holds results
    origins: dict[tuple[int, int], PlacedCell] = field(default_factory=dict)
    column_of: dict[str, int] = field(default_factory=dict)
    last_row: int = HEADER_ROW
    # For a layout whose figures are worked out, and so have no cells of their own.
    source_header: int = 0
    source_uses: dict[int, str] = field(default_factory=dict)
    _night_names: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, source: Sheet, layout: str) -> Self:
        return cls(source.file, source.name, delimiter=source.delimiter, layout=layout)

    def where(self, row: int, column: int) -> Location:
        spot = self.origins.get((row, column)) or self.origins.get((row, PLAYER_COLUMN))
        return spot.where if spot else self.title

    def head(self, header: str, origin: PlacedCell) -> int:
        """The column with this header, which is added if it is new."""
        if header not in self.column_of:
            self.column_of[header] = len(self.column_of) + 1
            self._put(HEADER_ROW, self.column_of[header], origin.holding(header))
        return self.column_of[header]

    def _put(self, row: int, column: int, spot: PlacedCell) -> None:
        self.origins[row, column] = spot
        if spot.cell is not None:
            self.columns[column][row] = spot.cell

    def add_night(self, label: PlacedCell, lines: Iterable[Line]) -> None:
        name = label.text or f"Night {self._night_names.total() + 1}"
        self._night_names[name] += 1
        if self._night_names[name] > 1:
            name += f" ({self._night_names[name]})"
        for player, figures in lines:
            self.last_row += 1
            cells = {"Event": label.holding(name), "Player": player, **figures}
            for header, spot in cells.items():
                self._put(self.last_row, self.head(header, spot), spot)

    def warn(self, spot: PlacedCell, *parts: Part) -> None:
        self.warnings.append(Message.at(spot.where, *parts))

    def pass_over(self, label: PlacedCell, cells: list[Cell | None]) -> None:
        """A row or column that is not read."""
        if labels.could_matter(label.text, cells):
            self.warn(
                label,
                f'"{label.text}" holds figures that are not read; if they do not count, give ',
                Setting("ignore", label.text),
            )

    def _rows_by_result(self) -> dict[tuple[str, str], int]:
        nights, players = self.columns[NIGHT_COLUMN], self.columns[PLAYER_COLUMN]
        return {
            (name_key(str(nights[row])), name_key(str(players.get(row)))): row
            for row in range(HEADER_ROW + 1, self.last_row + 1)
        }

    def absorb(self, other: "Reshaped") -> bool:
        """Take in a grid with another figure of the same results, such as their prizes."""
        new = other.column_of.keys() - self.column_of.keys()
        mine, theirs = self._rows_by_result(), other._rows_by_result()
        if len(new) != 1 or not theirs.keys() <= mine.keys():
            return False
        (header,) = new
        for result, row in theirs.items():
            if spot := other.origins.get((row, other.column_of[header])):
                self._put(mine[result], self.head(header, spot), spot)
        self.layout += f", and {other.layout}"
        self.warnings += other.warnings
        return True
