"""Who pays whom, in whole cents, in as few payments as possible.

A group of players whose nets add up to 0 can settle among themselves in one payment fewer than
they number. The fewest payments therefore come from the most such groups.

Equal and opposite nets pair off in their order, and then the smallest groups are taken first. The
league workbook's formulas do the same, but cannot look ahead to see that a group spoils two others.
"""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# The search looks at every set of players, so each one more doubles its work.
MOST_SEARCHED = 16


class Payment(NamedTuple):
    payer: int  # a position in the nets
    payee: int
    cents: int


def _nearest(cents: float) -> int:
    """Halves go away from 0, as in a spreadsheet."""
    return int(math.copysign(math.floor(abs(cents) + 0.5), cents))


def whole_cents(amounts: Sequence[float]) -> list[int]:
    """Amounts to the cent that add up as the amounts do, by largest remainder."""
    exact = [round(amount * 100, 6) for amount in amounts]
    cents = [_nearest(amount) for amount in exact]
    excess = sum(cents) - _nearest(round(math.fsum(exact), 4))
    step = 1 if excess > 0 else -1
    most_rounded = sorted(range(len(cents)), key=lambda i: step * round(exact[i] - cents[i], 4))
    for player in most_rounded[: abs(excess)]:
        cents[player] -= step
    return cents


def fewest_payments(nets: Sequence[int], *, looks_ahead: bool = True) -> list[Payment]:
    """Nobody both pays and is paid. The nets must add up to 0."""
    groups, others = _opposite_pairs(nets)
    if len(others) <= MOST_SEARCHED:
        groups += _most_groups(others, nets, looks_ahead)
    else:
        groups.append(others)
    return sorted(payment for group in groups for payment in _settle_group(group, nets))


def _opposite_pairs(nets: Sequence[int]) -> tuple[list[list[int]], list[int]]:
    """Pairs who cancel out, and the others. Some best answer holds all of these pairs."""
    waiting: defaultdict[int, deque[int]] = defaultdict(deque)
    pairs = []
    for player, net in enumerate(nets):
        if waiting[-net]:
            pairs.append([waiting[-net].popleft(), player])
        elif net:
            waiting[net].append(player)
    return pairs, sorted(player for players in waiting.values() for player in players)


def _most_groups(players: list[int], nets: Sequence[int], looks_ahead: bool) -> list[list[int]]:
    """Split the players into as many groups as possible that each add up to 0."""
    # A set of players is a number with a bit for each.
    totals, sizes = np.zeros(1, np.int64), np.zeros(1, np.int64)
    for player in players:
        totals = np.concatenate([totals, totals + nets[player]])
        sizes = np.concatenate([sizes, sizes + 1])

    # The most times that a set's total can be 0 as its players leave one by one.
    bits = 1 << np.arange(len(players))
    most = np.zeros(len(totals), np.int8)
    for size in range(1, len(players) + 1):
        sets = np.flatnonzero(sizes == size)
        without_one = sets[:, None] & ~bits
        most[sets] = most[without_one].max(axis=1) + (totals[sets] == 0)

    balanced = np.flatnonzero(totals == 0)[1:]
    balanced = balanced[np.argsort(sizes[balanced], kind="stable")]
    groups = []
    remaining = len(totals) - 1
    while remaining:
        inside = balanced[balanced & ~remaining == 0]
        if looks_ahead:
            inside = inside[most[remaining ^ inside] == most[remaining] - 1]
        group = int(inside[0])
        groups.append([player for index, player in enumerate(players) if group >> index & 1])
        remaining ^= group
    return groups


def _settle_group(group: list[int], nets: Sequence[int]) -> list[Payment]:
    """The largest debts go to the largest winners. Each payment squares at least one player."""
    left = {player: abs(nets[player]) for player in group}
    largest_last = sorted(group, key=lambda player: (left[player], -player))
    payers = [player for player in largest_last if nets[player] < 0]
    payees = [player for player in largest_last if nets[player] > 0]
    payments = []
    while payers:
        payer, payee = payers[-1], payees[-1]
        cents = min(left[payer], left[payee])
        payments.append(Payment(payer, payee, cents))
        for queue in (payers, payees):
            left[queue[-1]] -= cents
            if not left[queue[-1]]:
                queue.pop()
    return payments
