"""Check figures for cards, and hands played out with eval7. Nothing here uses xlfuncs."""

import json
import warnings
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # about its use of pyparsing
    eval7 = pytest.importorskip("eval7")

RANKS = "AKQJT98765432"
CARD_NAMES = [rank + suit for rank in RANKS for suit in "shdc"]
DECK = [eval7.Card(name) for name in CARD_NAMES]
EVERY_HAND = np.array([(a, b) for a in range(52) for b in range(a)])
GRID_NAMES = [
    row + column + "s" * (i < j) if i <= j else column + row + "o"
    for i, row in enumerate(RANKS)
    for j, column in enumerate(RANKS)
]

_FIGURES = json.loads((Path(__file__).parents[1] / "data" / "card-figures.json").read_text())


def each_figure(*kinds):
    cases = [case for case in _FIGURES if case["kind"] in kinds]
    assert cases
    return pytest.mark.parametrize("case", cases)


def grid_cells(first, second):
    """Where hands of two cards lie in a flattened 13×13 grid."""
    high, low = np.minimum(first, second) // 4, np.maximum(first, second) // 4
    return np.where(first % 4 == second % 4, 13 * high + low, 13 * low + high)


def strengths(holdings, boards):
    """(deals, players), from cards (deals, players, 2) and boards (deals, 5)."""
    deck = np.array(DECK, object)
    found = np.empty(holdings.shape[:2], int)
    for player in range(holdings.shape[1]):
        # Zipping the columns makes one hand at a time, which spares the garbage collector.
        columns = deck[np.hstack([holdings[:, player], boards]).T].tolist()
        found[:, player] = list(map(eval7.evaluate, zip(*columns, strict=True)))
    return found


def deal_classes(names, deals, random):
    """The strengths of one random hand of each class, on random boards."""
    cells = grid_cells(*EVERY_HAND.T)
    drawn = [
        random.choice(EVERY_HAND[cells == GRID_NAMES.index(name)], 8 * deals) for name in names
    ]
    held = np.hstack(drawn)
    held = held[np.diff(np.sort(held)).all(axis=1)][:deals]
    order = random.random((len(held), 52))
    np.put_along_axis(order, held, 2, axis=1)
    return strengths(held.reshape(len(held), -1, 2), order.argpartition(5)[:, :5])


def _add_icm(worth, chips, prizes, chance=1.0):
    """Go through every order of the paid places. `chips` maps seats to stacks."""
    total = sum(chips.values())
    for seat, stack in chips.items():
        worth[seat] += chance * stack / total * prizes[0]
        if prizes[1:]:
            others = {other: held for other, held in chips.items() if other != seat}
            _add_icm(worth, others, prizes[1:], chance * stack / total)


def settle(spot, bets, strength):
    """Everyone's worth after a showdown, chip by chip. `strength` has those who did not fold."""
    seats = range(len(spot["stacks"]))
    stacks, antes, heads = (
        [Fraction(str(amount)) for amount in spot.get(key, [0] * len(seats))]
        for key in ("stacks", "antes", "bounties")
    )
    after = [stacks[seat] - antes[seat] - bets[seat] for seat in seats]
    winners_at, below, dead = {}, 0, sum(antes)
    for level in sorted(set(bets)):
        payers = [seat for seat in seats if bets[seat] >= level]
        contenders = [seat for seat in payers if seat in strength]
        best = max((strength[seat] for seat in contenders), default=None)
        winners_at[level] = [seat for seat in contenders if strength[seat] == best] or payers
        for seat in winners_at[level]:
            after[seat] += ((level - below) * len(payers) + dead) / len(winners_at[level])
        below, dead = level, 0

    prizes = [*spot["payouts"], *[0] * len(seats)]
    left = {seat: float(after[seat]) for seat in seats if after[seat]}
    worth = np.zeros(len(seats))
    _add_icm(worth, left, spot["payouts"])
    out = sorted(set(seats) - set(left), key=lambda seat: -stacks[seat])
    on_heads = float(sum(heads))
    for seat in out:
        places = [len(left) + at for at, other in enumerate(out) if stacks[other] == stacks[seat]]
        worth[seat] += np.mean([prizes[place] for place in places])
        cash = float(heads[seat]) * spot.get("cash_share", 0.5)
        worth[winners_at[bets[seat]]] += cash / len(winners_at[bets[seat]])
        on_heads -= cash
    return worth + on_heads * np.array(after, float) / float(sum(after))


class RealDeals:
    """Shuffled decks, played by ranges keyed by (player, pusher, caller), counted from 1."""

    def __init__(self, spot, ranges, deals):
        self.spot, self.ranges, self.players = spot, ranges, len(spot["stacks"])
        random = np.random.default_rng(self.players)
        decks = random.permuted(np.tile(np.arange(52, dtype=np.int8), (deals, 1)), axis=1)
        holdings = decks[:, 5 : 5 + 2 * self.players].reshape(deals, -1, 2).astype(int)
        self.cells = grid_cells(holdings[..., 0], holdings[..., 1])
        self._strengths = strengths(holdings, decks[:, :5])
        self._coins = random.random(self.cells.shape)
        self._blinds = [Fraction(str(blind)) for blind in spot["blinds"]]
        antes = spot.get("antes", [0] * self.players)
        self._live = [
            Fraction(str(stack)) - Fraction(str(ante))
            for stack, ante in zip(spot["stacks"], antes, strict=True)
        ]
        self._posted_all = np.equal(self._live, self._blinds).astype(bool)
        self._worth = cache(self._worth)

    def play(self, deviator=None, goes_all_in=None):
        """Everyone's worth after each deal, and each decision's deals."""
        entered = np.zeros(len(self.cells), int)  # a bit for each player who has gone all-in
        reached = {}
        for key, weights in sorted(self.ranges.items(), key=lambda item: item[0][0]):
            seat = key[0] - 1
            reached[key] = entered == sum(1 << player for player in key[1:] if player)
            here = np.flatnonzero(reached[key])
            chooses = self._coins[here, seat] < weights[self.cells[here, seat]]
            entered[here] += (goes_all_in if key[0] == deviator else chooses) << key[0]
        all_in = (entered[:, None] >> np.arange(1, self.players + 1)) % 2 == 1

        shows = all_in | self._posted_all
        shows[:, -1] |= entered == 0
        best = np.sort(np.where(shows, self._strengths, -1))
        beaten = (self._strengths < best[:, -1:]).astype(int) + (self._strengths < best[:, -2:-1])
        states = np.where(shows, 1 + beaten + 3 * all_in, 0)
        _, first, kind = np.unique(states @ 7 ** np.arange(self.players), True, True)
        worth = [self._worth(tuple(state)) for state in states[first].tolist()]
        return np.array(worth)[kind], reached

    def _worth(self, states):
        bets = [self._live[s] if state > 3 else self._blinds[s] for s, state in enumerate(states)]
        strength = {seat: -((state - 1) % 3) for seat, state in enumerate(states) if state}
        return settle(self.spot, bets, strength)
