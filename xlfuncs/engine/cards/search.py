"""Ranges that nobody can improve on alone, by discounted counterfactual regret minimisation.

See Brown and Sandholm, "Solving Imperfect-Information Games via Discounted Regret Minimization".
Regrets are not weighted by the chance of reaching a decision, so rare decisions settle too.
"""

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.engine.cards.payoffs import Payoffs

# Three-way showdowns cost the most, so they are worked out again only at some steps.
_EARLY_RENEWALS = (1, 2, 3, 5, 7, 14, *range(11, 150, 10))
# Later the ranges move slowly, and this many steps lie between renewals.
_RENEWAL_STEPS = 30


class Search:
    """`average` nears an equilibrium. The decisions marked in `is_fixed` keep their `start`."""

    def __init__(self, payoffs: Payoffs, start: Floats, is_fixed: Bools) -> None:
        self._payoffs, self._start, self._is_fixed = payoffs, start, is_fixed
        self._ranges, self.average = start, start.copy()
        # For not going all-in, and for not folding.
        self._regrets = np.zeros((2, *start.shape), start.dtype)
        self._steps = self._total_weight = 0

    def run_to(self, last_step: int, rank: int) -> None:
        """`rank` is how finely three-way showdowns are counted.

        After a multiple of thirty steps, the payoffs are free for other uses.
        """
        while self._steps < last_step:
            self._steps += 1
            if self._steps in _EARLY_RENEWALS or self._steps % _RENEWAL_STEPS == 1:
                # The latest ranges swing too much for this, and their average lags.
                self._payoffs.renew((self._ranges + self.average) / 2, rank)
            self._step()

    def _step(self) -> None:
        step, regrets = self._steps, self._regrets
        gains = self._payoffs.gains(self._ranges)
        played = gains * self._ranges
        regrets[0] += gains - played
        regrets[1] -= played
        wishes = np.maximum(regrets, 0)
        self._ranges = wishes[0] / (wishes[0] + wishes[1] + np.finfo(gains.dtype).tiny)
        self._ranges[self._is_fixed] = self._start[self._is_fixed]

        # The paper's discounts of 1.5, 0 and 3: old regrets fade, and those below 0 are halved.
        wishes *= step**1.5 / (step**1.5 + 1) - 1 / 2
        regrets /= 2
        regrets += wishes
        self._total_weight += step**3
        self.average += (self._ranges - self.average) * (step**3 / self._total_weight)
