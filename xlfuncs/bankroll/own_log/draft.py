"""A log whose reading is being settled: its table, and what each column is claimed to be."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from xlfuncs import numerals
from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log import amounts, headers
from xlfuncs.bankroll.own_log.headers import AMOUNTS, DESCRIBES, NO_MONEY, UNKNOWN, UNREAD
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.formats.sheet import Cell, Unreadable, as_text, column_letters
from xlfuncs.reading import dates
from xlfuncs.reading.cells import Kind, is_number
from xlfuncs.reading.column import LARGEST_COUNT, Column
from xlfuncs.reading.recipe import NO_COLUMN, scoped
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import Evidence, Table
from xlfuncs.reading.vocabulary import key

# Any log has a slip or two, so a sum that holds in this share of its rows is no chance.
SHARE_THAT_PROVES = 0.8
CELLS_SAMPLED = 50
# With fewer games, one column passes for the running total of another by chance.
FEWEST_RUNNING = 3
_ADDED_UP = (*headers.FURTHER_COSTS, *headers.FURTHER_GAINS)
_FIGURES = (*AMOUNTS, *headers.COUNTS, *headers.SHARES, "rate", "games", "knockouts", UNKNOWN)


@dataclass(frozen=True, eq=False)
class Draft:
    table: Table
    claims: Mapping[int, str]
    proved: frozenset[int] = frozenset()  # the columns whose claim the log's own sums bear out
    not_games: Sequence[int] = ()  # indexes of its rows
    is_newest_first: bool = False
    _numbers: dict[int, Floats] = field(default_factory=dict)

    def given(self, claims: Mapping[int, str], *, by_sums: bool = False) -> Self:
        proved = self.proved.union(claims) if by_sums else self.proved
        return replace(self, claims={**self.claims, **claims}, proved=proved)

    def with_table(self, table: Table) -> Self:
        return self if table is self.table else replace(self, table=table, _numbers={})

    def with_cells(self, column: int, cells: Iterable[Cell | None]) -> Self:
        """One for each row."""
        table, sheet = self.table, self.table.sheet
        new = {row: cell for row, cell in zip(table.rows, cells, strict=True) if cell is not None}
        if table.header_row in sheet.columns.get(column, ()):
            new[table.header_row] = sheet.columns[column][table.header_row]
        columns = sheet.columns.copy()
        columns[column] = new
        return self.with_table(replace(table, sheet=replace(sheet, columns=columns)))

    def with_numbers(self, column: int, values: Floats) -> Self:
        return self.with_cells(column, (None if math.isnan(v) else v for v in values.tolist()))

    def columns(self, *claims: str) -> list[int]:
        """In the order of the claims."""
        return [c for claim in claims for c, own in self.claims.items() if own == claim]

    def first(self, *claims: str) -> int:
        """0 if there is none, which `table` and `numbers` take for a blank column."""
        return next(iter(self.columns(*claims)), 0)

    def is_stated(self, column: int) -> bool:
        return any(column in columns for columns in self.table.roles.values())

    def evidence(self, column: int) -> Evidence:
        if self.is_stated(column):
            return "stated"
        is_named = headers.claim_of(self.table.headers[column]) != UNKNOWN
        return "sums" if column in self.proved else "header" if is_named else "cells"

    def says(self, idea: str, column: int) -> bool:
        return WORDS.says(idea, self.table.headers.get(column, ""))

    @cached_property
    def games(self) -> Bools:
        games = np.ones(len(self.table.rows), bool)
        games[list(self.not_games)] = False
        return games

    def numbers(self, column: int) -> Floats:
        """For a look: NaN for all that is no number. What is used is checked in the end."""
        if column not in self._numbers:
            cells = self.table[column]
            values = cells.figures
            if values is None:
                values = cells.ticks
            if values is None:
                number_of = {cell: _number(cell) for cell in set(cells.cells)}
                values = np.array([number_of[cell] for cell in cells.cells], float)
            self._numbers[column] = values
        return self._numbers[column]

    def amounts(self, column: int) -> Floats:
        return self.numbers(column) / (100 if self.table[column].is_in_cents else 1)

    def of_games(self, column: int) -> Floats:
        """Its amounts, with 0 for a blank and for a row that is no game."""
        return np.where(self.games, np.nan_to_num(self.amounts(column)), 0)

    def in_use(self, *claims: str) -> list[int]:
        return [column for column in self.columns(*claims) if self.of_games(column).any()]

    @property
    def candidates(self) -> list[int]:
        """The columns of figures that no header has claimed for certain."""
        columns = self.in_use("result", "amount", UNKNOWN, DESCRIBES)
        return [column for column in columns if self.table[column].holds != "serial"]

    def is_signed(self, column: int) -> bool:
        return bool((self.of_games(column) < 0).any())

    def steps(self, values: Floats, start: float = np.nan) -> Floats:
        """Each row's value less the last one before it."""
        filled = np.flatnonzero(~np.isnan(values))[:: -1 if self.is_newest_first else 1]
        changes = np.full(len(values), np.nan)
        changes[filled] = np.diff(values[filled], prepend=start)
        return changes

    def setting(self, column: int, role: str) -> Setting:
        """A header means the same in every sheet, but a letter does not."""
        table = self.table
        is_unread = role == UNREAD
        setting = table.setting_to_ignore(column) if is_unread else table.setting_for(role, column)
        if setting.value == as_text(table.sheet.cell(table.header_row, column)):
            return setting
        return scoped(replace(setting, value=column_letters(column)), table.sheet)

    def question(
        self, code: str, column: int, text: str, answers: Iterable[Answer], row: int | None = None
    ) -> FindingError:
        index = 0 if row is None and not self.table.header_row else row
        return question(code, Message.at(self.table.where(column, index), text), list(answers))


def agrees(one: Floats, other: Floats, tolerance: float = CLOSE) -> bool:
    """In nearly all of the rows where both are known, and either is not 0."""
    telling = ~np.isnan(one - other) & ((one != 0) | (other != 0))
    matches = np.abs(one - other)[telling] < tolerance
    return bool(telling.any() and matches.mean() >= SHARE_THAT_PROVES)


def are_counts(values: Floats) -> bool:
    return bool(np.isin(np.nan_to_num(values), range(LARGEST_COUNT + 1)).all())


def _number(cell: Cell | None) -> float | None:
    numeral = numerals.parse(cell) if isinstance(cell, str) else None
    if numeral:
        return numeral.with_comma if numeral.with_point is None else numeral.with_point
    return cell if isinstance(cell, float) else None


def first_draft(table: Table) -> Draft:
    """What the user stated, and for any other column what its header says, if its cells fit."""
    stated = {column: role for role, columns in table.roles.items() for column in columns}
    closed = {role for role in table.roles if role not in _ADDED_UP}
    closed |= {role for role, names in table.recipe.columns.items() if NO_COLUMN in names}
    claims = {column: headers.claim_of(header) for column, header in table.headers.items()}
    claims = {
        c: UNREAD if claim in closed or c in table.ignored else claim for c, claim in claims.items()
    }
    cells = table.sheet.columns.copy()
    for column, claim in (claims | stated).items():
        cells[column] = _tidied(cells[column], claim, table)
    table = replace(table, sheet=replace(table.sheet, columns=cells))
    # Of two columns with one claim, that with the better header comes first.
    ranks = {c: WORDS.match(header) for c, header in table.headers.items()}
    ranked = sorted(claims, key=lambda c: match[1:] if (match := ranks[c]) else (9, 0))
    return Draft(table, {c: stated.get(c) or _fitting(claims[c], table[c]) for c in ranked})


def _fitting(claim: str, column: Column) -> str:
    if claim == UNREAD or is_number(column.header):  # a figure in a box beside the log
        return UNREAD
    if column.is_mostly(Kind.DATE) and claim not in ("hours", "minutes", "kind", NO_MONEY):
        return claim if claim in ("date", "start", "end", "place") else "dates"
    if claim in ("buy_in", "cash_out", "place") and column.is_mostly(Kind.TIME):
        return "start" if claim == "buy_in" else "end"  # In, Out and Finish
    has_numbers = column.is_mostly(Kind.NUMBER)
    is_no_time = claim in ("start", "end") and key(column.header) != "time"
    if has_numbers and (claim == "player" or (is_no_time and not _are_moments(column))):
        return DESCRIBES
    if claim not in (*_FIGURES, DESCRIBES, NO_MONEY) or has_numbers or not column.kinds:
        return claim
    if claim in ("rebuys", "add_on") and column.holds == "ticks":
        return claim
    if claim in (*headers.COSTS, "cash_out", "profit") and column.kinds[Kind.NUMBER]:
        return claim  # so that the words among them are named as slips
    if claim == "result" and column.is_mostly(Kind.PLACE):
        return "place"
    return claim if claim in AMOUNTS and column.holds == "nothing" else "words"


def _are_moments(column: Column) -> bool:
    """As a computer counts them: parts of a day, or days or seconds since some year."""
    numbers = filter(None, map(_number, column.cells[:CELLS_SAMPLED]))
    return all(0 < number < 1 or any(dates.parse(number)) for number in numbers)


def _tidied(cells: dict[int, Cell], claim: str, table: Table) -> dict[int, Cell]:
    """An error cell matters only where it hides a figure that is used."""
    if claim not in AMOUNTS:
        is_harmless = claim in (*headers.TEXTS, "name", "place", "entrants", DESCRIBES, NO_MONEY)
        if is_harmless and Unreadable in set(map(type, cells.values())):
            return {row: cell for row, cell in cells.items() if not isinstance(cell, Unreadable)}
        return cells
    drops_words = "words" in table.recipe.accept
    new = amounts.rewritten(set(cells.values()), claim, drops_words=drops_words)
    if not new:
        return cells
    return {row: new.get(c, c) if row > table.header_row else c for row, c in cells.items()}
