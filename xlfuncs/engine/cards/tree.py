"""Every way that a hand of push or fold can go. Seats are counted from 0, in order of action."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.engine.cards import three_way
from xlfuncs.engine.cards.endings import FOLDED

# Once this many are all-in, the rest fold.
MOST_ALL_IN = 3
# The ranks of the hands in a showdown of one, two and three players.
_ORDERS = ((1,),), ((1, 2), (1, 1), (2, 1)), three_way.ORDERS


class Decision(NamedTuple):
    """A player's choice, after the pusher and then the caller, if any, have gone all-in."""

    player: int
    facing: tuple[int, ...] = ()


class Turn(NamedTuple):
    """One seat's decisions. Each leads to one of two endings, if all who act later fold."""

    seat: int
    decisions: Ints
    after_fold: slice
    after_all_in: Ints


class Showdowns(NamedTuple):
    """The endings that have the same number of players."""

    endings: Ints
    seats: Ints  # (endings, players)
    # The decision that brought each of them here, or `Tree.any_hand` if they had no choice.
    ranges: Ints
    outcomes: Ints  # (endings, orders): rows of `Tree.ranks`


class Tree:
    """An ending is a set of seats that chose to go all-in. An outcome ranks their hands too.

    `forced` is a seat that is all-in from posting. It has no decision and joins every showdown.
    """

    def __init__(self, players: int, forced: int | None) -> None:
        self.players = players
        self._forced = () if forced is None else (forced,)
        choosers = [seat for seat in range(players) if seat != forced]
        most = MOST_ALL_IN - len(self._forced)
        endings = [all_in for size in range(most + 1) for all_in in combinations(choosers, size)]
        # The big blind has nothing to decide until someone pushes.
        self._endings = [all_in for all_in in endings if all_in != (players - 1,)]
        # In this order, the endings that a seat can join stand together at the start.
        self._endings.sort(key=lambda all_in: (len(all_in) == most, all_in[::-1]))
        self.ending_count = len(self._endings)
        self.open_count = sum(len(all_in) < most for all_in in self._endings)

        decisions = [Decision(all_in[-1], all_in[:-1]) for all_in in self._endings[1:]]
        self.decisions = sorted(decisions, key=lambda d: (len(d.facing), d.facing, d.player))
        self.number = {decision: number for number, decision in enumerate(self.decisions)}
        self.any_hand = len(self.decisions)
        self.deciders = np.array([decision.player for decision in self.decisions], np.intp)
        self.turns = [self._turn(seat) for seat in choosers if seat in self.deciders]

        self._ranks: list[Ints] = []
        self.alone, self.pairs, self.triples = (self._showdowns(size) for size in (1, 2, 3))
        # (outcomes, seats): the rank of each player's hand.
        self.ranks = np.array(self._ranks)

    def _turn(self, seat: int) -> Turn:
        decisions, after_fold, after_all_in = [], [], []
        for ending, all_in in enumerate(self._endings):
            if Decision(seat, all_in) in self.number:
                decisions.append(self.number[Decision(seat, all_in)])
                after_fold.append(ending)
                after_all_in.append(self._endings.index((*all_in, seat)))
        folds = slice(after_fold[0], after_fold[-1] + 1)
        return Turn(seat, np.array(decisions), folds, np.array(after_all_in))

    def _showdowns(self, size: int) -> Showdowns:
        orders = _ORDERS[size - 1]
        endings, seats, ranges = [], [], []
        first_outcome = len(self._ranks)
        for ending, all_in in enumerate(self._endings):
            # If nobody pushes, the big blind is still in.
            without_choice = self._forced if all_in else sorted({*self._forced, self.players - 1})
            if len(all_in) + len(without_choice) != size:
                continue
            chosen = [self.number[Decision(seat, all_in[:i])] for i, seat in enumerate(all_in)]
            endings.append(ending)
            seats.append([*all_in, *without_choice])
            ranges.append(chosen + [self.any_hand] * len(without_choice))
            for order in orders:
                self._ranks.append(np.full(self.players, FOLDED))
                self._ranks[-1][seats[-1]] = order
        seat_table, range_table = np.array([seats, ranges], np.intp).reshape(2, len(endings), size)
        outcomes = np.arange(first_outcome, len(self._ranks)).reshape(-1, len(orders))
        return Showdowns(np.array(endings, np.intp), seat_table, range_table, outcomes)

    def chances(self, all_in: Floats, fold: Floats) -> tuple[Floats, Floats]:
        """The chance of each decision and of each ending, from those of each choice.

        Further axes are kept.
        """
        of_decisions = np.empty_like(all_in)
        of_endings = np.ones((self.ending_count, *all_in.shape[1:]), all_in.dtype)
        for _, decisions, after_fold, after_all_in in self.turns:
            of_decisions[decisions] = of_endings[after_fold]
            of_endings[after_all_in] = of_endings[after_fold] * all_in[decisions]
            of_endings[after_fold] *= fold[decisions]
        return of_decisions, of_endings


@cache
def tree_for(players: int, forced: int | None) -> Tree:
    return Tree(players, forced)
