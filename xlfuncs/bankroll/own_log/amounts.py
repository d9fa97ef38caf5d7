"""A log's columns as the numbers that each role needs."""

import re

import numpy as np

from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.own_log.arithmetic import UNREAD, Figures
from xlfuncs.bankroll.own_log.judges import FirstReading
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.tables.headers import key
from xlfuncs.tables.table import Table

_COUNTS = ("entries", "rebuy_count")
# People write costs with a minus sign or without, but not both ways in one column.
_COSTS = (
    "buy_in",
    "total_cost",
    "fee",
    "rebuy_cost",
    "rebuy_price",
    "add_on",
    "bounty_cost",
    "expenses",
)
_WIN = re.compile(r"w|wins?|won|up|profit|v|vitoria|ganh.*|gana.*|gagn.*|gain|gew.*|vint.*|\+")
_LOSS = re.compile(r"l|loss|lost|lose|down|derrota|perd.*|pert.*|pers.*|verl.*|prejuizo|-")


def read_figures(table: Table, reading: FirstReading, games: Bools) -> Figures:
    """Each column in its role and in every role that it could have; 0 in rows that are no game."""
    figures = {}
    for column, role in reading.roles.items():
        for possible in {role, *reading.choices.get(column, ())} - {UNREAD}:
            figures[column, possible] = np.where(games, _read(table, column, possible, games), 0)
    return figures


def _read(table: Table, column: int, role: str, games: Bools) -> Floats:
    if (ticks := table.ticks(column)) is not None and role not in ("buy_in", "cash_out"):
        return np.nan_to_num(ticks)
    if role in _COUNTS:
        return np.abs(np.nan_to_num(table.numbers(column, signed=True)))
    if role in ("sold", "kept"):
        return _shares(table, column)
    if role == "markup":
        return _markups(table, column)
    amounts = np.nan_to_num(columns.read_money(table, column, signed=True))
    if role in _COSTS and (amounts[games] <= 0).all():
        return np.abs(amounts)
    if (is_negative := (amounts < 0) & games).any():
        cell = table.cells(column)[int(is_negative.argmax())]
        table.refuse(column, cell or "", "is negative; it must be 0 or more")
    return amounts


def _shares(table: Table, column: int) -> Floats:
    """From 0 to 1, whether written as 40%, 0.4 or 40."""
    values = np.nan_to_num(table.numbers(column))
    has_sign = np.array(["%" in text for text in table.texts(column)], bool)
    if (values[~has_sign] > 1).any():
        values = np.where(has_sign, values, values / 100)
    if (is_too_much := values > 1).any():
        raise XlfuncsError.at(
            table.where(column, int(is_too_much.argmax())),
            "a share cannot be over 100%; type it as a percentage, or give ",
            table.setting_to_ignore(column),
        )
    return values


def _markups(table: Table, column: int) -> Floats:
    """As a factor, whether written as 1.2, 120%, 120, 20% or 20."""
    values = np.nan_to_num(table.numbers(column))
    values = np.where(values > 3, values / 100, values)
    return np.where(values <= 0.5, 1 + values, values)


def stated_profit(table: Table) -> Floats:
    """NaN where the log gives none."""
    profit = columns.read_money(table, "profit", signed=True)
    if "loss" in table.roles:
        # A column for wins and one for losses.
        won = columns.read_money(
            table, "profit" if "profit" in table.roles else "cash_out", signed=True
        )
        lost = np.abs(columns.read_money(table, "loss", signed=True))
        is_blank = np.isnan(won) & np.isnan(lost)
        profit = np.where(is_blank, np.nan, np.nan_to_num(won) - np.nan_to_num(lost))
        return np.where(won < 0, won, profit)
    if "outcome" in table.roles and not (profit < 0).any():
        return profit * _signs(table, profit)
    return profit


def _signs(table: Table, profit: Floats) -> Floats:
    """From a column that says whether each amount was won or lost."""
    words = [key(text) or text for text in table.texts("outcome")]
    signs = np.array([1 if _WIN.fullmatch(w) else -1 if _LOSS.fullmatch(w) else 0 for w in words])
    if not (signs < 0).any():
        return np.ones(len(words))
    if (is_unclear := (signs == 0) & (profit > 0)).any():
        where = table.where("outcome", int(is_unclear.argmax()))
        raise XlfuncsError.at(where, "this says neither Win nor Loss; type one")
    return signs.astype(float)
