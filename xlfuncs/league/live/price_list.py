"""A league's prices through its season."""

import datetime
from dataclasses import dataclass, field, replace

from xlfuncs.league.prices import Prices


@dataclass(frozen=True)
class PriceList:
    first: Prices = field(default_factory=Prices)
    # From a date on, in order. A price that is None there stays as it was.
    changes: tuple[tuple[datetime.datetime, Prices], ...] = ()

    def on(self, date: datetime.datetime | None) -> Prices:
        """With no date, the latest prices."""
        prices = self.first
        for start, changed in self.changes:
            if date is None or start <= date.replace(tzinfo=None):
                prices = changed.over(prices)
        return prices

    def overridden(self, stated: Prices) -> "PriceList":
        """With these prices on every night."""
        changes = tuple((start, stated.over(changed)) for start, changed in self.changes)
        return PriceList(stated.over(self.first), changes)

    def changed_from(self, start: datetime.datetime, stated: Prices) -> "PriceList":
        if stated.over(self.on(start)) == self.on(start):
            return self
        changes = sorted([*self.changes, (start, stated)], key=lambda change: change[0])
        return replace(self, changes=tuple(changes))


def at_the_final(prices: Prices) -> Prices:
    return replace(prices, buy_in=0, knockout=None)
