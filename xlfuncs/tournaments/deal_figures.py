"""A quick look at one table: ICM against chips, and every kind of deal."""

import numpy as np

from xlfuncs.engine import bounties, deals
from xlfuncs.engine.arrays import Floats
from xlfuncs.functions.deals import icm_deal
from xlfuncs.functions.icm import chip_ev, icm_value
from xlfuncs.tournaments.final_table import FinalTable

_METHOD_NAMES = {"icm": "ICM", "chips": "chip chop", "capped": "capped chop", "even": "even split"}


def figures(table: FinalTable, reserve: float, round_to: float) -> dict[str, Floats]:
    """Any bounties are shared by chips in every deal."""
    stacks, prizes = table.stacks, table.prizes
    pool = float(prizes.sum())
    values, by_chips = icm_value(stacks, None, prizes), chip_ev(stacks, pool)
    found = {
        "chips": stacks,
        "chip_share": by_chips / pool,
        "icm_value": values,
        "money_share": values / pool,
        "points": 100 * (values - by_chips) / pool,
        "chip_worth": values / np.where(by_chips > 0, by_chips, np.nan),
    }
    bounties_paid = np.zeros(len(stacks))
    if table.heads is not None:
        bounties_paid = expected = bounties.expected(stacks, table.heads)
        found |= {"bounty": table.heads, "bounty_ev": expected, "bounty_value": values + expected}
        if round_to and expected.any():
            bounties_paid = deals.rounded(
                expected, stacks, table.heads.sum(keepdims=True), 0, round_to
            )
    for method in deals.METHODS:
        deal = icm_deal(stacks, None, prizes, method, reserve, round_to)
        found[f"deal_{method}"] = (deal + bounties_paid).round(10) if bounties_paid.any() else deal
    return found


def chat_text(table: FinalTable, method: str, amounts: Floats, reserve: float) -> list[str]:
    """A deal in lines that fit a phone, the same as the deal sheet's."""
    has_bounties = table.heads is not None and table.heads.any()
    lines = [f"Deal by {_METHOD_NAMES[method]}{', with bounties' * bool(has_bounties)}"]
    for seat, (name, amount) in enumerate(zip(table.names, amounts, strict=True), 1):
        lines.append(f"{name or f'Seat {seat}'}: {amount:,.2f}")
    lines.append(f"Total: {amounts.sum():,.2f}")
    if reserve:
        lines.append(f"Left for the winner: {reserve:,.2f}")
    return lines
