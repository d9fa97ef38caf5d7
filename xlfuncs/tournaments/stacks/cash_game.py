"""Telling a cash game's ledger, where each stack is the money that it would be cashed out for."""

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message
from xlfuncs.findings import Answer, question
from xlfuncs.reading.column import Column
from xlfuncs.reading.finding import ROWS_SEARCHED
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.subject import WORDS
from xlfuncs.translation import _


def ask_if_ledger(table: Table) -> None:
    if "chips" in table.recipe.columns:
        return
    if _is_like_ledger(table.part(range(min(len(table.rows), ROWS_SEARCHED)))):
        text = _(
            "This looks like a cash game, whose stacks are money and have no ICM value; "
            "use xlfuncs settle or xlfuncs league. Or are they tournament chips?"
        )
        answer = Answer(_("They are tournament chips"), (table.setting_for("chips", "chips"),))
        raise question("cash-game", Message.at(table.where("chips", None), text), [answer])


def _is_like_ledger(table: Table) -> bool:
    stacks = _amounts(table["chips"])
    if not (stacks > 0).any():
        return False
    if "buy_in" in table:
        paid_in = sum(_amounts(table[role]) for role in ("buy_in", "rebuy", "add_on"))
        profits = stacks + _amounts(table["prize"]) - paid_in
        is_balanced = abs(profits.sum()) < CLOSE
        return "buy_out" in table or is_balanced or bool(_holding(profits, table, stacks))
    # A tournament may list starting stacks and changes too, but not as money.
    costs = (amounts for amounts in map(_amounts, table.spare) if (amounts > 0).all())
    results = [column for cost in costs for column in _holding(stacks - cost, table, stacks)]
    names_money = any(WORDS.hint(column.header) in ("profit", "prize") for column in results)
    return bool(results) and (names_money or bool((stacks % 1).any()))


def _holding(profits: Floats, table: Table, stacks: Floats) -> list[Column]:
    """The columns that hold these profits, for most of those who have a stack."""
    has_stack = stacks > 0
    return [
        column
        for column in (table["profit"], *table.spare)
        if profits[has_stack].any()
        and (np.abs(_amounts(column) - profits) < CLOSE)[has_stack].mean() > 1 / 2
    ]


def _amounts(column: Column) -> Floats:
    """0 throughout, unless it is all numbers."""
    figures = column.figures
    return np.zeros(len(column.cells)) if figures is None else np.nan_to_num(figures)
