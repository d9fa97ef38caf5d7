"""How the columns of a log add up to each game's result."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlfuncs.bankroll import columns
from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import COSTS, COUNTS, FURTHER_COSTS, MONEY, SHARES
from xlfuncs.engine.arrays import Floats

# In one row, which may stand for a day of spins.
MOST_ENTRIES = 1000
# No markup is larger, so a larger figure is in percent.
_LARGEST_MARKUP = 3

# Column -> its role.
Roles = Mapping[int, str]
# (column, role) -> its figures as that role reads them, with 0 for a blank.
Figures = Mapping[tuple[int, str], Floats]


@dataclass(frozen=True)
class Money:
    """An item for each row."""

    cost: Floats  # of all entries, rebuys and add-ons
    entries: Floats
    returned: Floats
    bounty: Floats
    expenses: Floats
    sold: Floats
    bought: Floats
    markup: Floats
    rakeback: Floats

    @property
    def own_share(self) -> Floats:
        return np.where(self.bought > 0, self.bought, 1 - self.sold)

    @cached_property
    def profit(self) -> Floats:
        paid = np.where(self.bought > 0, self.bought * self.markup, 1 - self.sold * self.markup)
        return self.returned * self.own_share - self.cost * paid - self.expenses + self.rakeback


def work_out(roles: Roles, figures: Figures, rows: int) -> Money:
    def total(*wanted: str) -> Floats:
        return sum((figures[item] for item in roles.items() if item[1] in wanted), np.zeros(rows))

    rebuys, rebuy_price = total("rebuy_count"), total("rebuy_price")
    # A rebuy with no price of its own is one more entry.
    entries = np.maximum(total("entries"), 1) + np.where(rebuy_price > 0, 0, rebuys)
    further = (
        total("rebuy_cost", "add_on")
        + np.maximum(rebuys, "rebuy_count" not in roles.values()) * rebuy_price
    )
    in_parts = total("buy_in", "fee", "bounty_cost") * entries + further
    stated_cost, kept, markup = total("total_cost"), total("kept"), total("markup")
    return Money(
        cost=np.where(stated_cost > 0, stated_cost, in_parts),
        entries=entries,
        returned=total("cash_out", "bounties_won"),
        bounty=total("bounties_won", "bounties_included"),
        expenses=total("expenses"),
        sold=np.where(kept > 0, 1 - kept, total("sold")),
        bought=total("bought"),
        markup=np.where(markup > 0, markup, 1.0),
        rakeback=total("rakeback"),
    )


def figures_as(draft: Draft, column: int, role: str) -> Floats:
    if role in MONEY:
        amounts = draft.of_games(column)
        if role == "cash_out":  # some write the buy-in that was lost, with a minus sign
            return np.maximum(amounts, 0)
        return np.abs(amounts) if role in (*COSTS, *FURTHER_COSTS) else amounts
    numbers = np.where(draft.games, np.abs(np.nan_to_num(draft.numbers(column))), 0)
    if role == "markup":  # as 1.2, 120%, 120, 20% or 20
        numbers = np.where(numbers > _LARGEST_MARKUP, numbers / 100, numbers)
        return np.where((numbers > 0) & (numbers <= 0.5), 1 + numbers, numbers)
    if role in SHARES:  # as 40%, 0.4 or 40
        is_bare = np.array(["%" not in str(cell) for cell in draft.table[column].cells])
        return np.where(is_bare & (numbers[is_bare] > 1).any(), numbers / 100, numbers)
    return numbers


def refuse_slips(draft: Draft, column: int, role: str) -> None:
    """In a column that is used."""
    cells, figures = draft.table[column], figures_as(draft, column, role)
    if cells.ticks is not None and role not in (*COSTS, "cash_out", "profit"):
        return
    values = columns.read_money(cells, signed=True) if role in MONEY else cells.numbers()
    values = np.where(draft.games, np.nan_to_num(values), 0)
    if role == "cash_out":
        is_faulty = (values < 0) & (values != -np.abs(draft.of_games(draft.first(*COSTS))))
        problem = "is negative; it must be 0 or more"
    elif role in (*COSTS, *FURTHER_COSTS):  # with a minus sign or without, but not both ways
        is_faulty, problem = (values < 0) & (values > 0).any(), "is negative; it must be 0 or more"
    elif role in COUNTS:
        is_faulty, problem = (
            figures > MOST_ENTRIES,
            f'under "{cells.header}" is no count of entries',
        )
    else:
        is_faulty = (figures > 1) & (role in SHARES and role != "markup")
        problem = "is over 100%; type the share as a percentage"
    if is_faulty.any():
        cells.refuse(cells.cells[int(is_faulty.argmax())] or "", problem)
