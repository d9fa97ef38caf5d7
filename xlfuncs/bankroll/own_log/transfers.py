"""A log's deposits, withdrawals and adjustments, and its own record of the bankroll."""

from collections.abc import Sequence

import numpy as np

from xlfuncs.bankroll import columns
from xlfuncs.bankroll.kinds import adjustment_sign, standard_kind
from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import RESULTS, UNREAD
from xlfuncs.bankroll.records import ADJUSTMENT, DEPOSIT, WITHDRAWAL, tidy
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import typed_name
from xlfuncs.translation import _, number


def read_steps(draft: Draft) -> Floats:
    """What each row changed the log's balance by. NaN where that is not known."""
    column = draft.first("balance", "running_profit")
    if column and not draft.first("cash_out", "profit", "loss"):
        columns.read_money(draft.table[column], signed=True)
        _ask_of_several_accounts(draft)
    values, starts = draft.amounts(column), draft.amounts(draft.first("start_balance"))
    steps = draft.steps(values, np.nan if draft.first("balance") else 0)
    return np.where(np.isnan(starts), steps, values - starts)


def _ask_of_several_accounts(draft: Draft) -> None:
    """From one site's balance to another's is no game's result."""
    column = draft.first("site")
    sites = draft.table[column].labels[1]
    if len(sites) > 1 and not draft.first("start_balance"):
        header = typed_name(draft.table.headers, column)
        answers = [Answer(_("They are one bankroll"), (draft.setting(column, UNREAD),))]
        answers += [Answer(site, (Setting("only", site, key=header),)) for site in sites[:10]]
        text = _("These may be the balances of several sites. Which should be read?")
        raise draft.question("several-balances", column, text, answers)


def read_transfers(draft: Draft, kinds: Sequence[str], steps: Floats) -> dict[str, Floats]:
    """Kind -> what each row changes the bankroll by. `kinds` are the rows' own words."""

    def total(*roles: str) -> Floats:
        return sum(
            (np.nan_to_num(draft.amounts(c)) for c in draft.columns(*roles)), np.zeros(len(kinds))
        )

    deposits = columns.add_up(draft.table, *draft.columns("deposit"), signed=True)
    withdrawals = np.abs(columns.add_up(draft.table, *draft.columns("withdrawal"), signed=True))
    # A minus sign among the deposits is a withdrawal.
    transfers = {
        DEPOSIT: np.maximum(deposits, 0),
        WITHDRAWAL: np.minimum(deposits, 0) - withdrawals,
        ADJUSTMENT: np.zeros(len(kinds)),
    }
    paid = np.abs(total("buy_in" if draft.first("buy_in") else "total_cost"))
    returned = total("cash_out")
    elsewhere = [*map(total, (*RESULTS, "rakeback", "expenses")), np.nan_to_num(steps)]
    for index in draft.not_games:
        kind = standard_kind(kinds[index])
        if deposits[index] or withdrawals[index]:
            continue
        if kind != ADJUSTMENT and paid[index] and returned[index]:
            where = draft.table.where(draft.first("cash_out"), index)
            raise XlfuncsError.at(where, "a deposit or withdrawal has two amounts; keep one")
        stated = next((values[index] for values in elsewhere if values[index]), 0.0)
        amount = returned[index] - paid[index] or stated
        sign = {DEPOSIT: 1, WITHDRAWAL: -1}.get(kind) or adjustment_sign(kinds[index])
        transfers[kind][index] = sign * abs(amount) if sign else amount
    return transfers


def check_balance(draft: Draft, *moves: Floats) -> tuple[float, list[Finding]]:
    """The opening bankroll, and a warning unless one of the ways to count leads to the last."""
    column = draft.first("balance", "running_profit")
    order = slice(None, None, -1 if draft.is_newest_first else 1)
    stated = draft.amounts(column)[order]
    filled = np.flatnonzero(~np.isnan(stated))
    if not len(filled):
        return 0, []
    # The opening balance that each row implies.
    implied = [(stated - np.cumsum(moved[order]))[filled] for moved in moves]
    opening = tidy(float(implied[0][0])) if draft.first("balance") else 0
    if any(abs(each[-1] - each[0]) < CLOSE for each in implied):
        return opening, []
    jump = filled[int((np.abs(implied[0] - implied[0][0]) > CLOSE).argmax())]
    where = draft.table.where(column, range(len(stated))[order][jump])
    gap = float(implied[0][-1] - implied[0][0])
    text = _(
        "from here the balance does not follow from the results, and it ends {gap} away from "
        "them; used the results, so add any deposit or game that is missing"
    ).format(gap=number(gap, "+,.2f"))
    return opening, draft.table.recipe.oddity("balances", Message.at(where, text), abs(gap))
