"""Ruin and downswings during a run, from seeded simulated runs.

Runs of 2, 4, 8... games are made by joining random pairs of half the length, so the work grows
with log(games). Changing skill is followed in stretches, each played at its own average skill.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.outlook.schedule import Schedule, Tournament

# Many stretches average out one another's sampling error, so they need fewer runs.
_RUNS_OF_FEW_STRETCHES, _RUNS_OF_MANY = 2**19, 2**18
# How far a stretch may bend the expected profit, as a share of the spread of the profit so far.
_BEND = 0.006
# Sums of decimal amounts miss an exact 0 by rounding error.
_SLACK = 1e-7


class Falls(NamedTuple):
    ruin: float
    downswings: list[float]  # the chance of a fall from a peak of at least each depth


class _Runs(NamedTuple):
    """For each run: its final profit, its lowest after any game, its highest, its deepest fall."""

    profit: Floats
    low: Floats
    high: Floats | None  # these two are kept only when downswings are asked for
    fall: Floats | None


def falls(schedule: Schedule, bankroll: float, depths: Sequence[float] = ()) -> Falls:
    parts = stretches(schedule)
    count = _RUNS_OF_FEW_STRETCHES if len(parts) <= 3 else _RUNS_OF_MANY
    simulator = _Simulator(count, with_downswings=bool(depths))
    each = (simulator.rounds(schedule, start, length) for start, length in parts)
    runs = reduce(simulator.join, each)
    ruin = float(np.mean(runs.low <= -bankroll * (1 - _SLACK)))
    if runs.fall is None:
        return Falls(ruin, [])
    return Falls(ruin, [float(np.mean(runs.fall >= depth * (1 - _SLACK))) for depth in depths])


def stretches(schedule: Schedule) -> list[tuple[int, int]]:
    """The first round and the length of each. A power of two is the cheapest length."""
    if not schedule.gain_per_round:
        return [(0, schedule.rounds)]
    spread_per_round = _ordinary_spread(schedule)
    found, start, length = [], 0, 1
    while start < schedule.rounds:
        while length < schedule.rounds - start:
            bend = abs(schedule.gain_per_round) * (2 * length) ** 2 / 8
            if bend > _BEND * spread_per_round * (start + length) ** 0.5:
                break
            length *= 2
        found.append((start, min(length, schedule.rounds - start)))
        start += length
    return found


def _ordinary_spread(schedule: Schedule) -> float:
    """The spread of one round, without the prizes that are too rare to be seen in most runs."""
    variance = 0.0
    for tournament in schedule.tournaments:
        chance = tournament.cash_chance(0.5)
        cashes = chance * tournament.per_round * schedule.rounds
        rarest = int(np.searchsorted(np.cumsum(tournament.shares), 1 / (1 + cashes)))
        usual = tournament.capped(tournament.prizes[min(rarest, len(tournament.prizes) - 1)])
        of_game = chance * usual.prize_variance + chance * (1 - chance) * usual.mean_prize**2
        variance += tournament.per_round * max(float(of_game), (tournament.cost / 4) ** 2)
    return float(variance**0.5)


class _Simulator:
    def __init__(self, count: int, *, with_downswings: bool) -> None:
        self._count, self._with_downswings = count, with_downswings
        self._random = np.random.default_rng(0)
        # One shuffle, entered at a new place each time, is as good as many and far quicker.
        self._shuffled = np.tile(self._random.permutation(count), 2)

    def rounds(self, schedule: Schedule, start: int, length: int) -> _Runs:
        progress = schedule.progress(start, length)
        games = (self._repeat(self._game(t, progress), t.per_round) for t in schedule.tournaments)
        return self._repeat(reduce(self.join, games), length)

    def join(self, first: _Runs, second: _Runs) -> _Runs:
        """Each of the first runs, followed by another of the second."""
        shift = self._random.integers(self._count)
        partner = self._shuffled[shift : shift + self._count]
        later_low = first.profit + second.low.take(partner)
        high = fall = None
        if first.high is not None and second.high is not None:
            assert first.fall is not None and second.fall is not None
            high = np.maximum(first.high, first.profit + second.high.take(partner))
            fall = np.maximum(first.fall, second.fall.take(partner))
            np.maximum(fall, first.high - later_low, out=fall)
        profit = first.profit + second.profit.take(partner)
        return _Runs(profit, np.minimum(first.low, later_low, out=later_low), high, fall)

    def _repeat(self, runs: _Runs, times: int) -> _Runs:
        if times == 1:
            return runs
        half = self._repeat(runs, times // 2)
        doubled = self.join(half, half)
        return self.join(doubled, runs) if times % 2 else doubled

    def _game(self, tournament: Tournament, progress: float) -> _Runs:
        """Each run holds the average of an equal slice of the outcomes, so the mean is exact."""
        chance = tournament.cash_chance(progress)
        runs_per_prize = self._count * chance * tournament.shares
        paid_runs = min(self._count, int(self._count * chance) + 1)
        won_so_far = np.interp(
            np.arange(paid_runs + 1),
            np.append(0, np.cumsum(runs_per_prize)),
            np.append(0, np.cumsum(tournament.prizes * runs_per_prize)),
        )
        profit = np.full(self._count, -tournament.cost, float)
        profit[:paid_runs] += np.diff(won_so_far)
        if not self._with_downswings:
            return _Runs(profit, profit, None, None)
        return _Runs(profit, profit, np.maximum(profit, 0), np.maximum(-profit, 0))
