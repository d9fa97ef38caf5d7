"""The distribution of the profit after some rounds, by Fourier transform and with no sampling.

Prizes lie on a grid. It is exact where they are all multiples of one amount, as round prizes are.
Otherwise each is shared between its two neighbours on a fine grid, which keeps the mean.
"""

import math
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Complexes, Floats
from xlfuncs.engine.outlook.schedule import Schedule

FINE, COARSE = 2**18, 2**15  # points on the grid
_SKILL_STEPS = 32
_NEGLIGIBLE = 1e-12
# The grid leaves out a chance of at most exp(-this) at each end.
_TAIL = 14


class Distribution(NamedTuple):
    profits: Floats  # rising
    at_most: Floats  # the chance of each profit or less

    def point(self, share: float) -> float:
        """The lowest profit that this share of all runs does not exceed."""
        return float(self.profits[np.searchsorted(self.at_most, share - 1e-9)])


def distribution(schedule: Schedule, played: int, points: int = FINE) -> Distribution:
    """It is good up to its 99% point."""
    if any(tournament.frequencies is not None for tournament in schedule.tournaments):
        # A jackpot would stretch the grid, and any prize above that point has the same effect.
        rough = _on_one_grid(schedule, played, COARSE)
        step = float(rough.profits[1] - rough.profits[0])
        winnings = rough.point(0.99) + played * schedule.cost_per_round
        schedule = schedule.capped(10 ** math.ceil(math.log10(2 * max(winnings, step))))
    return _on_one_grid(schedule, played, points)


def _on_one_grid(schedule: Schedule, played: int, points: int) -> Distribution:
    least, most = _range_of_winnings(schedule, played)
    step = _grid_step(schedule, (most - least) / (points - 2))
    first = math.floor(least / step)
    size = 1 << math.ceil(most / step - first).bit_length()
    # The transform wraps around, so the grid can start at the least that is likely to be won.
    chances = np.roll(np.fft.irfft(_spectrum(schedule, played, step, size), size), -first)
    profits = (first + np.arange(size)) * step - played * schedule.cost_per_round
    return Distribution(profits, np.maximum.accumulate(np.cumsum(chances)))


def loss_chance(schedule: Schedule) -> float:
    """The chance of ending below 0."""
    # Any prize that pays for the whole run has the same effect, and a lower one refines the grid.
    whole_cost = schedule.rounds * schedule.cost_per_round
    schedule = schedule.capped(whole_cost)
    capped = [tournament.prizes for tournament in schedule.tournaments]
    profits, at_most = _on_one_grid(schedule, schedule.rounds, FINE)

    # Breaking even is no loss, even where sharing has put part of it just below 0.
    step = float(profits[1] - profits[0])
    is_exact = all(np.allclose(p / step, np.round(p / step), rtol=0, atol=1e-5) for p in capped)
    margin = 1e-9 * whole_cost if is_exact else 3 * step
    losing = int(np.searchsorted(profits, -margin))
    return min(1.0, max(0.0, round(float(at_most[losing - 1]), 12))) if losing else 0.0


def _range_of_winnings(schedule: Schedule, played: int) -> tuple[float, float]:
    """Bounds on the sum of the prizes, by Bernstein's inequality."""
    top = max(float(tournament.prizes.max()) for tournament in schedule.tournaments)
    expected = schedule.mean(played) + played * schedule.cost_per_round
    jump = _TAIL * top / 3
    reach = jump + math.sqrt(jump**2 + 2 * _TAIL * schedule.std_dev(played) ** 2)
    return max(0.0, expected - reach), min(
        played * schedule.games_per_round * top, expected + reach
    )


def _grid_step(schedule: Schedule, finest: float) -> float:
    """The largest amount of which every prize is a multiple, or else the finest step."""
    prizes = np.unique(np.concatenate([tournament.prizes for tournament in schedule.tournaments]))
    lowest, parts = float(prizes[0]), 1
    for ratio in (prizes / lowest).tolist():
        fraction = Fraction(ratio).limit_denominator(FINE)
        parts = math.lcm(parts, fraction.denominator)
        if lowest / parts < finest or not math.isclose(fraction, ratio, rel_tol=1e-13):
            return finest
    return lowest / parts


def _spectrum(schedule: Schedule, played: int, step: float, size: int) -> Complexes:
    """The transform of the sum of all prizes: the product of the games' transforms."""
    steps = min(played, _SKILL_STEPS) if schedule.gain_per_round else 1
    starts = [played * number // steps for number in range(steps + 1)]
    product = np.ones(size // 2 + 1, complex)
    alive = np.arange(len(product))  # the frequencies that have not yet died away
    for tournament in schedule.tournaments:
        of_prize = np.fft.rfft(_on_grid(tournament.prizes / step, tournament.shares, size))
        for start, end in pairwise(starts):
            chance = tournament.cash_chance(schedule.progress(start, end - start))
            of_game = 1 - chance + chance * of_prize[alive]
            product[alive] *= of_game ** ((end - start) * tournament.per_round)
            alive = alive[np.abs(product[alive]) > _NEGLIGIBLE]
    spectrum = np.zeros_like(product)
    spectrum[alive] = product[alive]
    return spectrum


def _on_grid(positions: Floats, shares: Floats, size: int) -> Floats:
    """The chance of each grid point, from the chances of these positions."""
    below = np.floor(positions + 1e-7).astype(np.intp)
    upper_share = np.maximum(positions - below, 0)
    chances = np.bincount(below % size, shares * (1 - upper_share), size)
    chances += np.bincount((below + 1) % size, shares * upper_share, size)
    return np.asarray(chances, float)
