"""A long table's columns of numbers and ticks, and which of them merely add up others."""

import re
from dataclasses import dataclass

import numpy as np

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.formats.sheet import Cell, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts.view import figure, has_currency, is_blank, is_most
from xlfuncs.tables import ticks
from xlfuncs.tables.headers import says_cents
from xlfuncs.tables.table import Table
from xlfuncs.tables.totals import summed_columns
from xlfuncs.tournaments.icm_columns import is_added

CLOSE = 0.011
SPENT_ROLES = frozenset(("buy_in", "total_spend", "rebuy", "add_on", "fee", "cost"))
WON_ROLES = frozenset(("prize", "bounty"))
_COUNTED_ROLES = frozenset(("buy_in", "entries", "rebuy", "add_on", "knockouts", "bounty", ""))
_FIGURE_ROLES = frozenset(
    {"buy_out", "profit", "points", "bonus", "entries", "knockouts", "field"}
    | SPENT_ROLES
    | WON_ROLES
)
_MOST_COUNTED = 20
_MOST_COLUMNS = 40


@dataclass(eq=False)
class Figures:
    column: int
    header: str
    values: Floats  # NaN for a blank
    role: str  # as its words suggest at first, and as the sums settle it
    is_stated: bool = False
    are_ticks: bool = False
    is_money: bool = False  # by a currency sign, or a word such as "amount"
    scale: float = 1.0  # from the file's units to whole ones, if it is money

    @property
    def ideas(self) -> frozenset[str]:
        return words.ideas(self.header)

    @property
    def filled(self) -> Floats:
        return np.nan_to_num(self.values)

    @property
    def amounts(self) -> Floats:
        return self.values * self.scale

    @property
    def could_be_counts(self) -> bool:
        found = self.filled[self.filled != 0]
        if self.is_money or (found % 1).any() or not len(found):
            return not len(found)
        return bool(0 < found.min() <= 3 and found.max() <= _MOST_COUNTED)

    def equals(self, values: Floats) -> bool:
        return bool((np.abs(self.filled - np.nan_to_num(values)) < CLOSE).all())

    def is_fixed_within(self, groups: Ints) -> bool:
        """Whether no group has two different values."""
        known = ~np.isnan(self.values)
        pairs = np.unique(np.column_stack([groups[known], self.values[known]]), axis=0)
        return len(pairs) == len(np.unique(groups[known]))


def _tally(cell: Cell | None) -> float | None:
    """A tick, a row of them such as `xx`, or a small number among them."""
    if cell is None:
        return np.nan
    if (tick := ticks.parse(cell)) is not None:
        return tick
    marks = as_text(cell).replace(" ", "")
    if re.fullmatch(r"[xXI|✓✔]+", marks):
        return float(len(marks))
    return float(marks) if re.fullmatch(r"\d", marks) else None


def _ticks(table: Table, column: int) -> Floats | None:
    cells = table.cells(column)
    distinct = {(type(cell), cell) for cell in cells}  # True is not 1.0
    has_tick = any(c is not None and figure(c) is None and _tally(c) for _, c in distinct)
    only_no = all(figure(cell) is None for _, cell in distinct)
    tallies = {cell: _tally(cell) for _, cell in distinct}
    if None in tallies.values() or not (has_tick or only_no):
        return None
    return np.array([tallies[cell] for cell in cells], float)


def _read(table: Table, column: int, role: str, *, is_needed: bool) -> Figures | None:
    """A needed column must be readable; another is passed over if it holds anything else."""
    header = table.headers[column]
    is_stated = role in table.settings.columns and table.column(role) == column
    if role in _COUNTED_ROLES and _ticks(table, column) is not None:
        parts = (_ticks(table, part) for part in (column, *table.joined.get(column, ())))
        counts = np.nansum([found for found in parts if found is not None], axis=0)
        return Figures(column, header, counts, role, is_stated, are_ticks=True)
    distinct = set(table.cells(column))
    if is_needed:
        values = table.numbers(role if table.column(role) == column else column, signed=True)
    elif (found := table.try_numbers(column)) is not None:
        values = found
    elif role in _FIGURE_ROLES and is_most(
        figure(c) is not None for c in distinct if not is_blank(c)
    ):
        values = table.numbers(column, signed=True)  # raises, and names the cell
    else:
        return None
    shown = table.sheet.number_formats.get(column, "").replace("[$-", "")
    is_money = any(map(has_currency, distinct)) or bool(re.search("[$€£]", shown))
    is_money |= "money" in words.ideas(header) and not re.search(r"\d", header)
    scale = 0.01 if table.settings.cents or says_cents(header) else 1.0
    return Figures(column, header, values, role, is_stated, False, is_money, scale)


def _suggested_role(table: Table, column: int) -> str:
    header = table.headers[column]
    if table.shows_percent(column) or is_added(header):
        return "statistic"
    role = words.suggested_role(header)
    if role == "buy_in" and "total" in words.ideas(header):
        role = "total_spend"
    # What the user has said of a role is the whole of it.
    return "" if table.settings.columns.get(role, ("",))[0].lower() == "none" else role


def read_figures(table: Table) -> list[Figures]:
    """Those with a role first, and then the spare columns from left to right."""
    found = [
        _read(table, column, role, is_needed=True)
        for role, column in table.roles.items()
        if role in _FIGURE_ROLES
    ]
    found += [
        _read(table, column, _suggested_role(table, column), is_needed=False)
        for column in table.spare()[:_MOST_COLUMNS]
        if table.has_values(column)
    ]
    figures = [column for column in found if column]
    for column in figures:
        if column.role == "buy_out":
            column.role = "prize"
        elif column.role == "knockouts" and column.is_money and not column.is_stated:
            column.role = "bounty"
        elif column.role == "bonus" and column.is_money and not column.is_stated:
            column.role = ""
    return figures


def with_role(figures: list[Figures], *roles: str) -> list[Figures]:
    return [column for column in figures if column.role in roles]


def _running_sums(values: Floats, players: Ints) -> tuple[Floats, Floats]:
    """Each player's sum up to each row, and over all the rows."""
    order = np.argsort(players, kind="stable")
    sums = np.bincount(players + 1, values).astype(float)
    running = np.empty(len(values))
    running[order] = np.cumsum(values[order]) - (np.cumsum(sums) - sums)[players[order] + 1]
    return running, sums[players + 1]


def mark_season_totals(figures: list[Figures], players: Ints) -> None:
    """A column that carries each player's season so far is no result of one night."""
    for source in figures:
        running, whole = _running_sums(source.filled, players)
        if source.equals(running):
            continue
        for column in figures:
            may_be_total = column is not source and not column.is_stated and column.filled.std() > 0
            if may_be_total and (column.equals(running) or column.equals(whole)):
                column.role = "total"


def sums_among(figures: list[Figures]) -> list[tuple[Figures, list[Figures]]]:
    """Each column that is the sum of others, with those others."""
    left_out = ("statistic", "total", "pool", "field", "place")
    by_column = {f.column: f for f in figures if f.role not in left_out and not f.are_ticks}
    found = summed_columns({column: f.values for column, f in by_column.items()})
    return [
        (by_column[total], [by_column[part] for part in parts]) for total, parts in found.items()
    ]
