"""What a league charges, and the money that follows from it."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.night import Night, Result, or_zero
from xlfuncs.reading import typed
from xlfuncs.reading.recipe import Mark
from xlfuncs.reading.vocabulary import key

_NAMES = {
    "buyin": "buy_in",
    "rebuy": "rebuy",
    "addon": "add_on",
    "knockout": "knockout",
    "bounty": "knockout",
}


@dataclass(frozen=True)
class Prices:
    """None for a price that is not stated."""

    buy_in: float | None = None  # all that is paid to sit down, with any bounty
    rebuy: float | None = None  # the buy-in, unless stated
    add_on: float | None = None  # likewise
    knockout: float | None = None  # won for each knockout, out of the buy-ins

    def over(self, others: "Prices") -> "Prices":
        """These prices, and the others' where these state none."""
        stated = {name: price for name, price in asdict(self).items() if price is not None}
        return Prices(**asdict(others) | stated)


def make_prices(given: Mapping[str, float | str] | None, decimal: Mark | None = None) -> Prices:
    """From names such as `buy-in` and amounts as they were typed or passed."""
    amounts = {}
    for name, amount in (given or {}).items():
        if key(name) not in _NAMES:
            raise XlfuncsError.at(
                Setting("price"),
                f'"{name}" has no price; name buy-in, rebuy, add-on or knockout, as in ',
                Setting("price", "20", "buy-in"),
            )
        amounts[_NAMES[key(name)]] = typed.amount(
            amount, Setting("price", str(amount), name), decimal
        )
    return Prices(**amounts)


def _cost(count: float, price: float | None, usual_price: float) -> float:
    if not count > 0:
        return 0.0
    return count * (usual_price if price is None else price)


def _spend(result: Result, buy_in: float, prices: Prices) -> float:
    extras = _cost(result.rebuys, prices.rebuy, buy_in) + _cost(
        result.add_ons, prices.add_on, buy_in
    )
    return buy_in + extras


def charge(night: Night, prices: Prices) -> None:
    """Work out the money of results that hold only counts, a prize and any buy-in of their own."""
    night.bounty = prices.knockout or 0
    for result in night.results:
        if math.isnan(result.buy_in):
            result.buy_in = prices.buy_in or 0
        result.prize = or_zero(result.prize)
        result.spend = _spend(result, result.buy_in, prices)
        result.winnings = round(result.prize + night.bounty * result.knockouts, 9)
        result.profit = round(result.winnings - result.spend, 9)


def reprice(night: Night, used: Prices, right: Prices) -> None:
    """For a night that was read at the league's usual prices, and may have others."""
    lists_bounties = not night.bounty and any(r.winnings > r.prize for r in night.results)
    more_bounty = 0 if lists_bounties else (right.knockout or 0) - night.bounty
    night.bounty += more_bounty
    for result in night.results:
        old = result.buy_in
        if old == used.buy_in and right.buy_in is not None and not result.has_own_price:
            result.buy_in = right.buy_in
        more = or_zero(_spend(result, result.buy_in, right) - _spend(result, old, used))
        won = more_bounty * or_zero(result.knockouts)
        result.spend += more
        result.winnings += won
        result.profit += won - more
