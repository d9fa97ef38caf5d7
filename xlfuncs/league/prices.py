"""What a league charges, and the money that follows from it."""

import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.night import Result, add_known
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


def work_out_money(
    result: Result, prices: Prices, *, extras_paid: float = 0.0, bounties_won: float = math.nan
) -> None:
    """Set the result's buy-in, spend, winnings and profit, where it does not state them.

    `extras_paid` and `bounties_won` are money that the file gives in place of counts.
    """
    if math.isnan(result.buy_in) and prices.buy_in is not None:
        result.buy_in = prices.buy_in
    if math.isnan(result.spend):
        rebuys = _cost(result.rebuys, prices.rebuy, result.buy_in)
        add_ons = _cost(result.add_ons, prices.add_on, result.buy_in)
        result.spend = result.buy_in + rebuys + add_ons + extras_paid
    if math.isnan(bounties_won) and prices.knockout is not None:
        bounties_won = result.knockouts * prices.knockout
    if math.isnan(result.winnings) and not math.isnan(result.prize):
        result.winnings = add_known(result.prize, bounties_won)
    if math.isnan(result.winnings):
        result.winnings = result.spend + result.profit
    elif not math.isnan(result.spend):
        result.profit = round(result.winnings - result.spend, 9)
