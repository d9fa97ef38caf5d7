"""What a tournament typically pays, where its own payouts are not known."""

import math

import numpy as np

from xlfuncs.engine.arrays import Floats

USUAL_SHARE_PAID = 0.15
# Fields of up to so many entrants -> their usual payouts, in per cent.
SIT_AND_GO_PAYOUTS = {4: [100], 6: [65, 35], 10: [50, 30, 20], 20: [40, 30, 20, 10]}
_USUAL_LOWEST_PRIZE = 1.8  # in buy-ins


def places_paid(entrants: int, share: float) -> int:
    return max(1, math.ceil(round(share * entrants, 6)))


def usual_ladder(entrants: int, paid: int | None = None) -> Floats:
    """Prizes in buy-ins: a lowest one of up to 1.8, and the rest in proportion to 1 / place."""
    if paid is None:
        for most, percentages in SIT_AND_GO_PAYOUTS.items():
            if entrants <= most:
                return np.array([each / 100 * entrants for each in percentages])
        paid = places_paid(entrants, USUAL_SHARE_PAID)
    if paid == 1:
        return np.array([float(entrants)])
    lowest = min(_USUAL_LOWEST_PRIZE, 0.8 * entrants / paid)
    above_lowest = 1 / np.arange(1, paid + 1) - 1 / paid
    ladder: Floats = lowest + (entrants - paid * lowest) * above_lowest / above_lowest.sum()
    return ladder


def usual_variance(entrants: int) -> float:
    """Of one entry's result in buy-ins, for a player who is as likely to take any place."""
    return float((usual_ladder(entrants) ** 2).sum()) / entrants - 1
