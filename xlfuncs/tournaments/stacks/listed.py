"""Chip counts that were listed without a header, made into a table like any other."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from xlfuncs.errors import Location
from xlfuncs.findings import Finding
from xlfuncs.formats.sheet import Cell, Sheet
from xlfuncs.reading import selection, typed
from xlfuncs.reading.recipe import Recipe
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.ladders import stated
from xlfuncs.tournaments.ladders.ladder import Ladder
from xlfuncs.tournaments.subject import STACKS

_HEADERS = {"event": "Event", "player": "Player", "chips": "Chips", "head_bounty": "Bounty on head"}
# Labels and titles have been told from players already.
_LISTED = replace(STACKS, labels_figure=lambda _name: False)


class Stack(NamedTuple):
    name: str
    chips: str
    bounty: str = ""
    is_marked: bool = True  # something more than a space stands between the name and the count


@dataclass(eq=False)
class ListSheet(Sheet):
    """A row for each line, or for each player where a line has several. Messages name the line."""

    unit: str = "line"  # or "item", "row" or "column"
    numbers: dict[int, int] = field(default_factory=dict)  # by row

    def where(self, row: int, column: int) -> Location:
        return Location(self.file, self.name, str(self.numbers.get(row, "")), self.unit)


@dataclass
class StackList:
    """All is by row."""

    sheet: ListSheet
    texts: dict[int, str] = field(default_factory=dict)
    stacks: dict[int, Stack] = field(default_factory=dict)
    ladder_lines: dict[int, str] = field(default_factory=dict)
    pool_line: tuple[int, str] | None = None
    event_titles: dict[int, str] = field(default_factory=dict)
    left_out: dict[int, str] = field(default_factory=dict)  # -> why
    # The rows that may be players, each with its stack if it can be read as one.
    doubts: dict[int, Stack | None] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def add_row(self, number: int, text: str) -> int:
        row = max(number, next(reversed(self.texts), 0) + 1)
        self.sheet.numbers[row], self.texts[row] = number, text
        return row

    def where(self, row: int) -> Location:
        return self.sheet.where(row, 1)

    def ladder(self, recipe: Recipe) -> Ladder | None:
        if not self.ladder_lines:
            return None
        (row, first), *others = self.ladder_lines.items()
        if not others:
            return stated.from_typed(first, self.where(row), recipe.decimal)
        from xlfuncs.tournaments.ladders import in_text

        return in_text.from_lines(self.ladder_lines, self.sheet.title, recipe.decimal)

    def pool(self, recipe: Recipe) -> float:
        if self.pool_line is None:
            return math.nan
        row, text = self.pool_line
        return typed.amount(text, self.where(row), recipe.decimal)

    def _numbers(self, texts: list[str], recipe: Recipe, *, ratios: bool) -> list[float]:
        sheet, numbering = self.sheet, [self.sheet.numbers[row] for row in self.stacks]
        column = typed.as_column(texts, sheet.title, sheet.unit, recipe.decimal, numbering)
        values: list[float] = column.numbers(ratios=ratios).tolist()
        return values

    def _columns(self, recipe: Recipe) -> dict[str, Sequence[Cell]]:
        """By role."""
        stacks = self.stacks.values()
        columns: dict[str, Sequence[Cell]] = {}
        starts, titles = list(self.event_titles), ["First", *self.event_titles.values()]
        events = [titles[bisect(starts, row)] for row in self.stacks]
        is_one = recipe.choice("blocks", ("events", "one")) == "one" or "event" in recipe.columns
        if len(set(events)) > 1 and not is_one:
            columns["event"] = events
        if any(stack.name for stack in stacks):
            columns["player"] = [stack.name for stack in stacks]
        columns["chips"] = self._numbers([stack.chips for stack in stacks], recipe, ratios=True)
        if any(stack.bounty for stack in stacks):
            bounties = [stack.bounty or "0" for stack in stacks]
            columns["head_bounty"] = self._numbers(bounties, recipe, ratios=False)
        return columns

    def table(self, recipe: Recipe) -> Table:
        """It has no row of headers, and its lines that are no stacks stand in the first column."""
        sheet, columns = self.sheet, self._columns(recipe)
        sheet.columns[1] = {row: t for row, t in self.texts.items() if row not in self.stacks}
        for number, cells in enumerate(columns.values(), 1):
            by_row = zip(self.stacks, cells, strict=True)
            sheet.columns[number].update((row, cell) for row, cell in by_row if cell != "")
        table = Table(
            sheet,
            _LISTED,
            # The lines have been parted into events already, so a gap in them means nothing.
            recipe.adding(Recipe.stating(blocks="one").request.settings),
            header_row=0,
            headers={number: _HEADERS[role] for number, role in enumerate(columns, 1)},
            rows=list(self.stacks),
            roles={role: (number,) for number, role in enumerate(columns, 1)},
            left_out=self.left_out,
            findings=tuple(self.findings),
        )
        return selection.chosen_rows(table)
