"""The share of each night's money that is held back for the end of the season."""

from xlfuncs.league.formula import round_half_up
from xlfuncs.league.night import Night, add_known
from xlfuncs.league.points import or_zero


def paid_in(night: Night) -> float:
    return or_zero(add_known(*(result.spend for result in night.results)))


def held_back(night: Night, share: float) -> float:
    return round_half_up(share * paid_in(night), 2)
