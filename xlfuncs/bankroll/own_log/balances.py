"""A column of bankrolls or running profits, as the change that each row made."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.own_log.arithmetic import matches
from xlfuncs.bankroll.records import HALF_A_CENT, tidy
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.numerals import counted
from xlfuncs.tables.table import Table


class Steps(NamedTuple):
    column: int
    changes: Floats  # NaN for a row with no balance, or with none before it
    first_row: int


def steps_of(values: Floats, order: Sequence[int], start: float = np.nan) -> Floats:
    """Each row's value less the last one before it. `order` has the rows' indices, oldest first."""
    filled = [index for index in order if not np.isnan(values[index])]
    changes = np.full(len(values), np.nan)
    changes[filled] = np.diff(values[filled], prepend=start)
    return changes


def read_steps(table: Table, days: Sequence[datetime], order: Sequence[int]) -> Steps | None:
    role = next((role for role in ("balance", "running_profit") if role in table.roles), None)
    if role is None or not table.has_values(role):
        return None
    values = columns.read_money(table, role, signed=True)
    first = next((index for index in order if not np.isnan(values[index])), None)
    if first is None:
        return None
    if table.roles.keys().isdisjoint(("cash_out", "profit", "loss", "start_balance")):
        _refuse_several_accounts(table, days)
    if "start_balance" in table.roles:
        starts = columns.read_money(table, "start_balance", signed=True)
        changes = np.where(np.isnan(starts), steps_of(values, order), values - starts)
    else:
        changes = steps_of(values, order, 0 if role == "running_profit" else np.nan)
    return Steps(table.column(role), changes, first)


def _refuse_several_accounts(table: Table, days: Sequence[datetime]) -> None:
    """From one site's balance to another's is no game's result."""
    codes, sites = table.labels("site")
    if len(sites) > 1 and len(set(zip(days, codes.tolist(), strict=True))) > len(set(days)):
        raise XlfuncsError.at(
            table.where("site", None),
            "these seem to be the balances of several sites; if they are one bankroll give ",
            table.setting_to_ignore("site"),
            ", or else read them one at a time, as with ",
            Setting("only", sites[0], key=table.typed_name("site")),
        )


def check(table: Table, steps: Steps, moved: Floats, order: Sequence[int]) -> float:
    """Warn where the rows do not lead from one balance to the next; returns the opening balance."""
    running = np.zeros(len(moved))
    running[list(order)] = np.cumsum(moved[list(order)])
    stated = columns.read_money(table, steps.column, signed=True)
    implied = stated - running  # the opening balance that each row implies
    drift = steps_of(implied, order)
    jumps = [
        index for index in order if not np.isnan(drift[index]) and not matches(drift[index], 0)
    ]
    difference = float(np.nansum(drift))
    if jumps and abs(difference) > HALF_A_CENT:
        table.warn(
            steps.column,
            jumps[0],
            f"in {counted(len(jumps), 'row')} the balance does not follow from the results, and it "
            f"ends {abs(difference):,.2f} {'higher' if difference > 0 else 'lower'} than they add "
            "up to; used the results. Add any missing deposit or game, or give ",
            table.setting_to_ignore(steps.column),
        )
    is_bankroll = steps.column == table.column("balance")
    return tidy(float(implied[steps.first_row])) if is_bankroll else 0.0
