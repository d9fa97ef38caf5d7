"""The tournaments to be played, and the mean and spread of their profit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from xlfuncs.engine.arrays import Floats


@dataclass(frozen=True, eq=False)
class Tournament:
    """A prize comes with the chance that gives the player's ROI."""

    cost: float
    prizes: Floats  # the largest first
    roi: float
    final_roi: float
    per_round: int = 1
    # How often each prize comes, as a spin's multipliers do. Without them, all are equally likely.
    frequencies: Floats | None = None

    @cached_property
    def shares(self) -> Floats:
        """The chance of each prize, for a player who wins one."""
        frequencies = np.ones(len(self.prizes)) if self.frequencies is None else self.frequencies
        return frequencies / float(frequencies.sum())

    @cached_property
    def mean_prize(self) -> float:
        return float(np.average(self.prizes, weights=self.frequencies))

    @cached_property
    def prize_variance(self) -> float:
        return float(self.shares @ (self.prizes - self.mean_prize) ** 2)

    def capped(self, most: float) -> Self:
        """With each prize as likely as before, and none above `most`."""
        lower = replace(self, prizes=np.minimum(self.prizes, most))
        kept = lower.mean_prize / self.mean_prize
        roi, final_roi = (kept * (1 + each) - 1 for each in (self.roi, self.final_roi))
        return replace(lower, roi=roi, final_roi=final_roi)

    def cash_chance(self, progress: float) -> float:
        """The chance of any prize, when `progress` has gone from 0 at the start to 1 at the end."""
        roi = self.roi + (self.final_roi - self.roi) * progress
        return min(1.0, self.cost * (1 + roi) / self.mean_prize)

    @property
    def best_roi(self) -> float:
        """That of a player who is paid every time."""
        return self.mean_prize / self.cost - 1


@dataclass(frozen=True)
class Schedule:
    """Rounds of the same tournaments. A round is one game, or a week of several."""

    tournaments: Sequence[Tournament]
    rounds: int

    @property
    def games_per_round(self) -> int:
        return sum(tournament.per_round for tournament in self.tournaments)

    @property
    def cost_per_round(self) -> float:
        return math.fsum(tournament.cost * tournament.per_round for tournament in self.tournaments)

    @property
    def gain_per_round(self) -> float:
        """How much more each round is expected to make than the one before."""
        change = sum(t.per_round * t.cost * (t.final_roi - t.roi) for t in self.tournaments)
        return change / max(1, self.rounds - 1)

    def capped(self, most: float) -> Self:
        return replace(self, tournaments=[each.capped(most) for each in self.tournaments])

    def progress(self, start: int, length: int) -> float:
        """How far the change of skill has gone in the middle of these rounds."""
        return (start + (length - 1) / 2) / max(1, self.rounds - 1)

    def mean(self, played: int) -> float:
        """The expected profit of the first rounds."""
        middle = self.progress(0, played)
        return played * math.fsum(
            t.per_round * t.cost * (t.roi + (t.final_roi - t.roi) * middle)
            for t in self.tournaments
        )

    def std_dev(self, played: int) -> float:
        """The standard deviation of the profit of the first rounds."""
        variance = 0.0
        for tournament in self.tournaments:
            first = tournament.cash_chance(0)
            last = tournament.cash_chance(self.progress(played - 1, 1))
            chances = np.linspace(first, last, played)
            of_prize = chances.sum() * tournament.prize_variance
            of_cashing = (chances * (1 - chances)).sum() * tournament.mean_prize**2
            variance += tournament.per_round * float(of_prize + of_cashing)
        return math.sqrt(variance)
