"""What each choice is worth to each hand, given everyone's ranges, at many tables at once.

A showdown allows for the cards of all who are in it. The chance of each other player's choice
allows for the deciding player's cards alone.
"""

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, three_way, two_way
from xlfuncs.engine.cards.hands import CLASSES
from xlfuncs.engine.cards.tree import Showdowns, Tree

# Every range keeps this tiny part of the best hands, so that a reply to it still has a value.
_SLIP = 1e-12
# A smaller gain is rounding error: the two choices are worth the same.
_NO_GAIN = 1e-11


class Payoffs:
    """Ranges and gains are (decisions, tables, classes).

    `values` is (outcomes, tables, seats), in shares of a table's worth. The work is done in its
    precision. Call `renew` before the other methods.
    """

    def __init__(self, tree: Tree, values: Floats) -> None:
        self.tree = tree
        # Only differences count, and they keep more of their digits near 0.
        self._values = values - values[0]
        self._precision = precision = values.dtype
        self._matchups = two_way.Matchups(*(m.T.astype(precision) for m in two_way.matchups()))
        self._blockers = [matrix.astype(precision) for matrix in two_way.blockers()]
        slips = _SLIP * np.exp(-100 * two_way.percentiles())
        self._slips = np.where(slips > _SLIP**2, slips, 0).astype(precision)

        own_pairs = self._own_values(tree.pairs)
        own_pairs[:, 1] = own_pairs[:, 1, :, ::-1]  # now win, tie, lose for both players
        win, tie, self._loss = np.moveaxis(own_pairs, 3, 0)[..., None]
        self._win_over_loss, self._tie_over_loss = win - self._loss, tie - self._loss
        self._own_triples = self._own_values(tree.triples)
        self._opposed, opponents = np.unique(tree.pairs.ranges[:, ::-1], return_inverse=True)
        self._opponents = opponents.reshape(-1, 2)

        # What each ending is worth to each seat, for each class that the seat may hold.
        shape = tree.players, tree.ending_count, values.shape[1], CLASSES
        self._worth = np.empty(shape, precision)

    def _own_values(self, showdowns: Showdowns) -> Floats:
        """(endings, players, tables, orders): the values of those who are in the showdown."""
        own: Floats = self._values[showdowns.outcomes[:, None, :], :, showdowns.seats[:, :, None]]
        return own.transpose(0, 1, 3, 2).copy()

    def _held(self, ranges: Floats) -> Floats:
        """The ranges with none of them empty, and a last row for a player who has no choice."""
        held = np.ones((len(ranges) + 1, *ranges.shape[1:]), self._precision)
        np.add(ranges, self._slips, out=held[:-1])
        return held

    def _meets(self, held: Floats) -> Floats:
        """For each class, the chance that another player holds a hand of each range."""
        to_ranks, to_classes = self._blockers
        meets = _times(_times(held, to_ranks), to_classes)
        meets += held / two_way.OPPONENTS
        return meets

    def renew(self, ranges: Floats, rank: int = three_way.FULL_RANK) -> None:
        """Work out the terms that change slowly as ranges change, and cost the most."""
        tree, held = self.tree, self._held(ranges)
        ties = _times(held[self._opposed], self._matchups.tie)
        wins, meets = _times(held[self._opposed], self._matchups.win), self._meets(held)
        meets = meets[self._opposed]
        self._in_ties = self._loss + self._tie_over_loss * (ties / meets)[self._opponents]

        results = np.stack([wins, ties, meets - wins - ties], axis=2)[self._opponents[:, 0]]
        dealt = held[tree.pairs.ranges[:, 0]] * hands.SIZES.astype(self._precision)
        of_pairs = np.einsum("etoc,etc->eto", results, dealt)
        of_triples, in_triples = three_way.showdowns(
            held, tree.triples.ranges, self._own_triples, rank
        )
        of_alone = np.ones((len(tree.alone.endings), held.shape[1], 1))
        # Each is (endings, tables, orders).
        self._order_chances = [
            (showdowns, chances / chances.sum(axis=2, keepdims=True))
            for showdowns, chances in (
                (tree.alone, of_alone),
                (tree.pairs, of_pairs),
                (tree.triples, of_triples),
            )
        ]

        for showdowns, chances in self._order_chances:
            averages = np.einsum("eots,eto->set", self._values[showdowns.outcomes], chances)
            self._worth[:, showdowns.endings] = averages[..., None]
        self._worth[tree.triples.seats, tree.triples.endings[:, None]] = in_triples
        self._open_worth = self._worth[:, : tree.open_count].copy()

    def gains(self, ranges: Floats) -> Floats:
        """All-in less fold."""
        tree, held, worth = self.tree, self._held(ranges), self._worth
        meets = self._meets(held)
        wins = _times(held[self._opposed], self._matchups.win) / meets[self._opposed]
        worth[:, : tree.open_count] = self._open_worth
        in_pairs = self._in_ties + self._win_over_loss * wins[self._opponents]
        worth[tree.pairs.seats, tree.pairs.endings[:, None]] = in_pairs

        # From the last seat back, each turn is averaged into what the earlier seats can expect.
        gains = np.empty_like(ranges)
        for seat, decisions, after_fold, after_all_in in reversed(tree.turns):
            changes = worth[: seat + 1, after_all_in]
            changes -= worth[: seat + 1, after_fold]
            gains[decisions] = changes[seat]
            changes[:seat] *= meets[decisions]
            worth[:seat, after_fold] += changes[:seat]
        gains[np.abs(gains) < _NO_GAIN] = 0
        return gains

    def reach(self, ranges: Floats) -> Floats:
        """For each decision and class, the chance of having to decide."""
        all_in = self._meets(self._held(ranges))[:-1]
        return self.tree.chances(all_in, 1 - all_in)[0]

    def outcome_chances(self, ranges: Floats) -> Floats:
        """(outcomes, tables). Choices after a push allow for the pusher's cards."""
        tree, held = self.tree, self._held(ranges)[:-1]
        all_in = self._meets(held)
        dealt = hands.SIZES / hands.HANDS
        is_push = np.array([not decision.facing for decision in tree.decisions], bool)
        # The last axis is the pusher's class. It means nothing until someone pushes.
        all_in[is_push] = held[is_push]
        fold = 1 - all_in
        fold[is_push] = fold[is_push] @ dealt[:, None]
        of_endings = tree.chances(all_in, fold)[1] @ dealt

        chances = np.empty(self._values.shape[:2])
        for showdowns, orders in self._order_chances:
            of_these = of_endings[showdowns.endings, None]
            chances[showdowns.outcomes] = of_these * orders.transpose(0, 2, 1)
        return chances.clip(min=0)


def _times(rows: Floats, matrix: Floats) -> Floats:
    """One product for all the tables, where `@` would make one for each."""
    product = rows.reshape(-1, len(matrix)) @ matrix
    return product.reshape(*rows.shape[:-1], matrix.shape[1])
