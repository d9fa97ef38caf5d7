"""Stack values that know about position and the coming blinds, by playing out the next hands.

An outcome is worth what the next hand is worth at the table that it leaves, and ICM takes over
after the last hand. A table is a row of stacks in order of action, with any empty seats first.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from xlfuncs import progress
from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.engine.cards import endings
from xlfuncs.engine.cards.endings import Spot
from xlfuncs.engine.cards.hands import CLASSES
from xlfuncs.engine.cards.payoffs import Payoffs
from xlfuncs.engine.cards.search import Search
from xlfuncs.engine.cards.tree import Tree, tree_for
from xlfuncs.translation import _

# By the number of players.
MOST_HANDS = {2: 6, 3: 6, 4: 3, 5: 1, 6: 1}

# A later hand needs only its values, which settle long before its ranges do.
_STEPS, _RANK = 30, 16
# Tables are solved in batches of about this many decisions, which fit the processor's cache.
_BATCH_DECISIONS = 400
# After the next hand, a table with less weight than this keeps its ICM value.
_LEAST_WEIGHT = 0.0005
# So does any but this many of the weightiest, which bounds the time.
_MOST_TABLES = 600

_NOBODY = np.empty(0)


def outcome_chances(tree: Tree, values: Floats) -> Floats:
    """The chance of each outcome when everyone plays well: (outcomes, tables).

    `values` is (outcomes, tables, seats).
    """
    shares = (values / values[0, 0].sum()).astype(np.float32)
    payoffs = Payoffs(tree, shares)
    start = np.full((len(tree.decisions), values.shape[1], CLASSES), 0.5, np.float32)
    search = Search(payoffs, start, is_fixed=np.zeros(len(start), bool))  # type: ignore[arg-type]
    search.run_to(_STEPS, _RANK)
    payoffs.renew(search.average, _RANK)
    chances = payoffs.outcome_chances(search.average)
    chances /= chances.sum(axis=0)
    return chances


class _Hands(NamedTuple):
    """One hand at each of several tables, which have the same number of players."""

    tree: Tree
    rows: Ints  # of the list of all tables
    after: Floats  # (outcomes, tables, seats), with the empty seats too
    values: Floats  # the same


class _Future:
    def __init__(self, spot: Spot) -> None:
        _stacks, self._blinds, self._antes = spot.in_whole_units()
        self._prizes = np.array(spot.prizes)
        self._hands = spot.future_hands
        self._passes = 0

    def revalue(self, after: Floats, values: Floats, weights: Floats, hand: int) -> Floats:
        """Better values for the rows of `after`, which are the chips before that future hand."""
        # Those who are out leave the order, and the first to act becomes the big blind.
        is_in = after > 0
        is_first = is_in & (is_in.cumsum(axis=1) == 1)
        order = np.argsort(is_in.astype(int) + is_first, axis=1, kind="stable")
        moved = np.take_along_axis(after, order, axis=1)
        tables, table_of_row = np.unique(moved, axis=0, return_inverse=True)
        table_of_row = table_of_row.ravel()

        weights = np.bincount(table_of_row, weights).astype(float)
        is_played = np.count_nonzero(tables, axis=1) > 1
        if hand > 1:
            is_played &= weights >= _LEAST_WEIGHT
            is_played[np.argsort(-weights * is_played, kind="stable")[_MOST_TABLES:]] = False
        if not is_played.any():
            return values

        worth = np.zeros_like(tables)
        worth[is_played] = self._play(tables[is_played], weights[is_played], hand)
        by_seat = np.take_along_axis(worth[table_of_row], np.argsort(order, axis=1), axis=1)
        return np.where(is_in & is_played[table_of_row, None], by_seat, values)

    def _play(self, tables: Floats, weights: Floats, hand: int) -> Floats:
        """What each seat is worth before the deal."""
        batches = list(self._deal(tables))
        if hand < self._hands:
            self._look_further(batches, weights, hand)
        worth = np.zeros_like(tables)
        for batch, chances in self._solved(batches):
            worth[batch.rows] = np.einsum("ot,ots->ts", chances, batch.values)
        return worth

    def _look_further(self, batches: list[_Hands], weights: Floats, hand: int) -> None:
        """Change the batches' values. Play under ICM shows which outcomes matter."""
        seats = len(self._blinds)
        chances = [(found * weights[batch.rows]).ravel() for batch, found in self._solved(batches)]
        after = np.vstack([batch.after.reshape(-1, seats) for batch in batches])
        values = np.vstack([batch.values.reshape(-1, seats) for batch in batches])
        values = self.revalue(after, values, np.concatenate(chances), hand + 1)
        ends = np.cumsum([len(of_batch) for of_batch in chances])
        for batch, own in zip(batches, np.split(values, ends[:-1]), strict=True):
            batch.values[:] = own.reshape(batch.values.shape)

    def _deal(self, tables: Floats) -> Iterator[_Hands]:
        """A player who is all-in from posting gets a decision, in which folding never gains."""
        seats, counts = tables.shape[1], np.count_nonzero(tables, axis=1)
        for players in np.unique(counts).tolist():
            tree, alike = tree_for(players, None), np.flatnonzero(counts == players)
            size = _BATCH_DECISIONS // len(tree.decisions)
            for rows in np.split(alike, range(size, len(alike), size)):
                due = self._blinds[-players:], self._antes[-players:]
                stacks, blinds, antes = endings.post(tables[rows, -players:], *due)
                after, _pots = endings.settle(stacks, blinds, antes, tree.ranks[:, None])
                before = np.broadcast_to(stacks, after.shape).reshape(-1, players)
                values = endings.prize_values(
                    before, after.reshape(-1, players), self._prizes[:players], _NOBODY
                )
                empty_seats = (0, 0), (0, 0), (seats - players, 0)
                padded = (np.pad(x, empty_seats) for x in (after, values.reshape(after.shape)))
                yield _Hands(tree, rows, *padded)

    def _solved(self, batches: list[_Hands]) -> Iterator[tuple[_Hands, Floats]]:
        # Each hand but the last is solved twice: on the way out, and on the way back.
        all_passes = 2 * self._hands - 1
        for done, batch in enumerate(batches):
            finished = (self._passes + done / len(batches)) / all_passes
            progress.report(_("Playing the next hands"), finished)
            yield batch, outcome_chances(batch.tree, batch.values[..., -batch.tree.players :])
        self._passes += 1


def outcome_values(spot: Spot, tree: Tree, after: Floats, values: Floats) -> Floats:
    """From the chips and ICM values of each outcome of the present hand."""
    # Rare outcomes decide who may call, so they weigh more than their chance.
    weights = np.sqrt(outcome_chances(tree, values[:, None])[:, 0])
    return _Future(spot).revalue(after, values, weights, hand=1)
