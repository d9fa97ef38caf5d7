"""The sums that a reading of a table's money columns gives, and how well they balance."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import balance
from xlfuncs.league.reading.figures import CLOSE, Figures
from xlfuncs.tournaments.events import Events

# What a column may be taken for. A "fee" is paid on top of the buy-in and "rake" comes out of it;
# neither goes into the pot. A "part" is already in another column, and "" is not read.
Meaning = Literal[
    "buy_in",
    "total_spend",
    "cost",
    "fee",
    "rake",
    "entries",
    "rebuys",
    "add_ons",
    "knockouts",
    "prize",
    "bounty",
    "chips",
    "part",
    "",
]
Meanings = Mapping[Figures, Meaning]
COUNTS = ("entries", "rebuys", "add_ons", "knockouts")
# Fewer nights than this share a cut by chance.
_FEWEST_STEADY = 3


@dataclass
class MoneySums:
    """Each array has an item for each row, NaN throughout if no column holds it."""

    meanings: Meanings
    events: Events
    played: Bools
    prices: Prices

    def of(self, meaning: Meaning) -> Floats:
        """The columns with this meaning, added up. Some files write what is paid as negative."""
        columns = [column for column, meant in self.meanings.items() if meant == meaning]
        if not columns:
            return np.full(len(self.played), np.nan)
        values = np.array([f.values if meaning in COUNTS else f.amounts for f in columns])
        total = np.nansum(values if meaning in ("prize", "bounty") else np.abs(values), axis=0)
        is_blank = np.isnan(values).all(axis=0) & (meaning in ("buy_in", "total_spend", "entries"))
        return np.where(is_blank, np.nan, total)

    def has(self, *meanings: Meaning) -> bool:
        return any(meant in meanings for meant in self.meanings.values())

    def buy_ins(self) -> Floats:
        """One that is written once, at the top of its night, is everybody's."""
        amounts, events = self.of("buy_in"), self.events
        first = amounts[events.first_rows()]
        is_written_once = (events.count(~np.isnan(amounts)) == 1) & ~np.isnan(first)
        amounts = np.where(is_written_once[events.codes], first[events.codes], amounts)
        if self.prices.buy_in is None:
            return amounts
        return np.where(np.isnan(amounts), self.prices.buy_in, amounts)

    def rebuys(self) -> Floats:
        """With every entry after the first."""
        if not self.has("entries"):
            return self.of("rebuys")
        again = np.maximum(np.nan_to_num(self.of("entries")) - 1, 0)
        return again + np.nan_to_num(self.of("rebuys"))

    def extras_paid(self) -> Floats:
        return np.nan_to_num(self.of("cost")) + np.nan_to_num(self.of("fee"))

    def spend(self) -> Floats:
        """As `prices.work_out_money` will find it, for all the rows at once."""
        if self.has("total_spend"):
            return np.nan_to_num(self.of("total_spend"))
        buy_ins = np.nan_to_num(self.buy_ins())
        spend = buy_ins + self.extras_paid()
        for counts, price in (
            (self.rebuys(), self.prices.rebuy),
            (self.of("add_ons"), self.prices.add_on),
        ):
            spend += np.nan_to_num(counts) * (buy_ins if price is None else price)
        return spend

    def winnings(self) -> Floats:
        bounties = self.of("bounty")
        if not self.has("bounty"):
            bounties = self.of("knockouts") * (self.prices.knockout or 0)
        return np.nan_to_num(self.of("prize")) + np.nan_to_num(bounties)

    def by_night(self, amounts: Floats) -> Floats:
        """For the nights that were played."""
        sums = self.events.add_up(np.where(self.played, amounts, 0))
        return sums[self.events.count(self.played) > 0]

    def paid_in(self) -> Floats:
        held_back = np.nan_to_num(self.of("fee")) + np.nan_to_num(self.of("rake"))
        return self.by_night(self.spend() - held_back)

    def fit(self, profit: Floats | None) -> tuple[bool, int, bool]:
        """Larger for a better reading: by the stated profits, by nights that balance, by a cut."""
        has_buy_in = self.has("buy_in", "total_spend") or self.prices.buy_in is not None
        if not has_buy_in or not self.has("prize"):
            return False, 0, False
        agrees = False
        if profit is not None:
            differs = np.abs(self.winnings() - self.spend() - profit)[self.played] > CLOSE
            agrees = differs.sum() <= len(differs) // 20
        paid_in, paid_out = self.paid_in(), self.by_night(self.winnings())
        exact = int((balance.is_exact(paid_in, paid_out) & (paid_in > 0)).sum())
        if 2 * exact > len(paid_in):
            return bool(agrees), exact, True
        heads = {"player": self.by_night(np.ones(len(self.played)))}
        cut = balance.steadiest_cut(paid_in, paid_out, heads)
        fewest = _FEWEST_STEADY - (cut.is_round and cut.fits.all())
        is_steady = cut.fits.sum() >= max(fewest, 0.75 * len(paid_in)) and paid_in.all()
        return bool(agrees), 0, bool(is_steady)
