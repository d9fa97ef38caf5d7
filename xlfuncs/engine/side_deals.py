"""Agreements that leave the game running: a save for the bubble, and a last-longer bet."""

from collections.abc import Sequence

import numpy as np

from xlfuncs.engine import icm
from xlfuncs.engine.arrays import Floats

# A save comes off first prize, off every prize in proportion, or from the players themselves.
SAVE_PAYERS = ("first", "all", "pockets")


def with_save(prizes: Sequence[float], amount: float, paid_by: str) -> list[float]:
    """The ladder once its first unpaid place gets the amount."""
    ladder = list(prizes)
    if paid_by == "first":
        ladder[0] -= amount
    elif paid_by == "all":
        kept = 1 - amount / sum(prizes)
        ladder = [prize * kept for prize in prizes]
    return [*ladder, amount]


def largest_save(prizes: Sequence[float], paid_by: str) -> float:
    """With any more, a place would pay more than the one above it."""
    first, last = prizes[0], prizes[-1]
    if paid_by == "first":
        return min(last, first - prizes[1]) if len(prizes) > 1 else first / 2
    if paid_by == "all":
        return last / (1 + last / sum(prizes))
    return last


def save_gains(stacks: list[float], prizes: Sequence[float], amount: float, paid_by: str) -> Floats:
    gains = icm.values(stacks, with_save(prizes, amount, paid_by)) - icm.values(stacks, prizes)
    if paid_by == "pockets":
        has_chips = np.array(stacks) > 0
        gains -= has_chips * (amount / np.count_nonzero(has_chips))
    return gains


def last_longer_gains(stacks: Floats, stakes: Floats, shares: Floats) -> Floats:
    """For those in the bet. Under ICM, nobody else affects the order in which they finish."""
    return icm.values(stacks, shares / shares.sum() * stakes.sum()) - stakes
