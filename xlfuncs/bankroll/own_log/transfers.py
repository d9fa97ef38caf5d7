"""A log's deposits, withdrawals and adjustments, in rows or columns of their own."""

from collections.abc import Sequence

import numpy as np

from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.kinds import adjustment_sign, standard_kind
from xlfuncs.bankroll.records import ADJUSTMENT, DEPOSIT, TRANSFERS, WITHDRAWAL
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.tables.table import Table

# Kind -> what each row changes the bankroll by.
Transfers = dict[str, Floats]


def read_transfers(table: Table, kinds: Sequence[str], steps: Floats) -> Transfers:
    """`kinds` are the rows' own words. `steps` give the amount where a row has only a balance."""
    deposits = columns.add_up(table, "deposit", signed=True)
    withdrawals = np.abs(columns.add_up(table, "withdrawal", signed=True))
    # A minus sign among the deposits is a withdrawal.
    transfers = {
        DEPOSIT: np.maximum(deposits, 0),
        WITHDRAWAL: np.minimum(deposits, 0) - withdrawals,
        ADJUSTMENT: np.zeros(len(kinds)),
    }
    rows = [index for index, kind in enumerate(kinds) if standard_kind(kind) in TRANSFERS]
    if not rows:
        return transfers
    paid = columns.add_up(table, "buy_in" if "buy_in" in table.roles else "total_cost", signed=True)
    returned = columns.add_up(table, "cash_out", signed=True)
    others = ("profit", "result", "amount", "loss", "rakeback", "expenses")
    elsewhere = [columns.add_up(table, role, signed=True) for role in others]
    elsewhere.append(np.nan_to_num(steps))
    for index in rows:
        kind = standard_kind(kinds[index])
        if deposits[index] or withdrawals[index]:
            continue
        if kind != ADJUSTMENT and paid[index] and returned[index]:
            where = table.where("cash_out", index)
            raise XlfuncsError.at(where, "a deposit or withdrawal has two amounts; keep one")
        stated = next((values[index] for values in elsewhere if values[index]), 0.0)
        amount = returned[index] - abs(paid[index]) or stated
        sign = {DEPOSIT: 1, WITHDRAWAL: -1}.get(kind) or adjustment_sign(kinds[index])
        transfers[kind][index] = sign * abs(amount) if sign else amount
    return transfers
