"""One hand of push or fold, solved finely and tidied into ranges that can be written down."""

import sys
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from xlfuncs import progress
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.engine.cards import endings, future, hands, three_way
from xlfuncs.engine.cards.endings import Spot
from xlfuncs.engine.cards.payoffs import Payoffs
from xlfuncs.engine.cards.search import Search
from xlfuncs.engine.cards.tree import Decision, Tree, tree_for
from xlfuncs.translation import _

# A solution's gap must be under this share of what the table's stacks are worth.
GAP_BOUND = 2e-5
# The search ends at this share for each player: small tables are cheap to solve more finely.
_GAP_WANTED = 1e-7
# The gap is measured after each of these. The clock plays no part, so results can be repeated.
_CHECKS = (150, 240, 360, 510, 720, 990)
# Until this step the ranges are rough, so a rough count of three-way showdowns will do.
_ROUGH_STEPS, _ROUGH_RANK = 80, 24
_STEPS_BETWEEN_REPORTS = 10
# A hand that gains or loses this share of the table's worth is no borderline case.
_PLAIN_GAIN = 3e-4
# With more hands played part of the time, a range's text may not fit a cell in Excel.
_MOST_MIXED = 8
# Solved weights are rounded to twentieths.
_WEIGHT_STEPS = 20


class Solution(NamedTuple):
    """Gains, values and gaps are in money."""

    tree: Tree
    ranges: Floats  # (decisions, classes)
    gains: Floats  # (decisions, classes): all-in less fold
    values: Floats
    gap: float  # the most that any player gains by playing otherwise
    solved_gap: float  # the same, keeping to the given ranges

    @property
    def worth(self) -> float:
        """Of all the table's stacks. At the last table, that is all the money."""
        return max(float(self.values.sum()), sys.float_info.min)  # gains are divided by it


def tree_of(spot: Spot) -> Tree:
    """The decisions of a spot in which at most one player is all-in from posting."""
    return tree_for(len(spot.stacks), next(iter(spot.all_in_from_posting()), None))


class _Judge:
    """Measures ranges against the values of a spot's outcomes."""

    def __init__(self, tree: Tree, values: Floats, is_given: Bools) -> None:
        self._tree, self._values, self._is_given = tree, values, is_given
        self._scale = max(float(values[0].sum()), sys.float_info.min)
        self.payoffs = Payoffs(tree, values[:, None] / self._scale)

    def measure(self, ranges: Floats) -> Solution:
        payoffs, at_one_table = self.payoffs, ranges[:, None]
        payoffs.renew(at_one_table)
        gains = payoffs.gains(at_one_table)[:, 0] * self._scale
        reach = payoffs.reach(at_one_table)[:, 0]
        # Nobody decides twice in a hand, so a player's best reply mends each decision by itself.
        missed = (np.maximum(gains, 0) - ranges * gains) * reach @ hands.SIZES / hands.HANDS
        gap, solved_gap = (
            float(np.bincount(self._tree.deciders, counted, minlength=1).max())
            for counted in (missed, missed * ~self._is_given)
        )
        chances = payoffs.outcome_chances(at_one_table)[:, 0]
        values = chances @ self._values / chances.sum()
        return Solution(self._tree, ranges, gains, values, gap, solved_gap)


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def solve(spot: Spot, given: Mapping[Decision, Floats]) -> Solution:
    """The given ranges stay as they are. Check `solved_gap` before trusting the others."""
    # The products are small. Threads gain nothing, and on a busy machine they mostly wait for
    # each other, which can take twenty times as long.
    with _thread_pools().limit(limits=1, user_api="blas"):
        return _solve(spot, given)


def _solve(spot: Spot, given: Mapping[Decision, Floats]) -> Solution:
    tree = tree_of(spot)
    start = np.full((len(tree.decisions), hands.CLASSES), 0.5)
    is_given = np.zeros(len(tree.decisions), bool)
    for decision, weights in given.items():
        start[tree.number[decision]] = weights
        is_given[tree.number[decision]] = True

    after, values = endings.chips_and_values(spot, tree.ranks)
    if spot.future_hands:
        values = future.outcome_values(spot, tree, after, values)
    judge = _Judge(tree, values, is_given)
    if is_given.all():
        return judge.measure(start)

    def measure(solved: Floats) -> Solution:
        return judge.measure(np.where(is_given[:, None], start, solved))

    search = Search(judge.payoffs, start[:, None], is_given)
    tries = []
    for step in range(_STEPS_BETWEEN_REPORTS, _CHECKS[-1] + 1, _STEPS_BETWEEN_REPORTS):
        progress.report(_("Solving"))
        search.run_to(step, _ROUGH_RANK if step <= _ROUGH_STEPS else three_way.FULL_RANK)
        if step not in _CHECKS:
            continue
        rounded = measure(np.round(search.average[:, 0] * _WEIGHT_STEPS) / _WEIGHT_STEPS)
        tidied = measure(_tidy(rounded.ranges, rounded.gains / rounded.worth))
        if tidied.solved_gap <= _GAP_WANTED * tree.players * tidied.worth:
            return tidied
        tries += [tidied, rounded]
    return min(tries, key=lambda solution: solution.solved_gap)


def _tidy(ranges: Floats, gains: Floats) -> Floats:
    """The average mixes more hands than it needs to, most of all in rare decisions."""
    ranges = np.where(np.abs(gains) > _PLAIN_GAIN, gains > 0, ranges)
    # The hands nearest to an even mix stay mixed.
    places = np.abs(ranges - 0.5).argsort(axis=1, kind="stable").argsort(axis=1)
    return np.where(places < _MOST_MIXED, ranges, ranges.round())
