"""Showdowns between two hands, counted exactly over every board."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.engine.cards import hands

PATH = Path(__file__).with_name("two_way.npz")
# The five-card boards that two hands leave, and the hands that one hand leaves.
BOARDS = 1_712_304
OPPONENTS = 1225


class Matchups(NamedTuple):
    """Given a hand of the row's class: the chance that the opponent has the column's, and..."""

    win: Floats  # ...that the row's hand wins
    tie: Floats
    lose: Floats
    meet: Floats  # ...whatever the result


@cache
def _boards_won() -> Ints:
    """On how many boards the first hand of each class beats each of the 1,326 hands."""
    with np.load(PATH) as stored:
        wins: Ints = stored["wins"]
    return wins


def deals_won() -> Floats:
    """The boards that one hand of the row's class wins, over all the column's hands."""
    return hands.sum_by_class(_boards_won())


@cache
def matchups() -> Matchups:
    cards = hands.cards()
    deals = hands.sum_by_class(hands.apart(cards[hands.STARTS], cards)) * BOARDS
    wins = deals_won()
    losses = (wins * hands.SIZES[:, None]).T / hands.SIZES[:, None]
    counts = wins, deals - wins - losses, losses, deals
    return Matchups(*(count / (BOARDS * OPPONENTS) for count in counts))


@cache
def blockers() -> tuple[Floats, Floats]:
    """Two thin matrices, by way of the 13 ranks, whose product is nearly `matchups().meet.T`.

    A hand meets all of a range, less those that hold one of its cards. That takes away its own two
    cards twice, so 1 / `OPPONENTS` is missing from the diagonal.
    """
    ranks = hands.cards()[hands.STARTS] // 4
    cards_of_rank = (ranks[:, :, None] == np.arange(hands.SIDE)).sum(axis=1)
    return hands.SIZES[:, None] * (1 / 2 - cards_of_rank / 4), cards_of_rank.T / OPPONENTS


def results_by_class(villain: Floats) -> Floats:
    """(3, classes): the chances to meet villain's range and win, tie or lose."""
    win, tie, lose, _ = matchups()
    return np.array([win @ villain, tie @ villain, lose @ villain])


def results_of_cards(hero: tuple[int, int], villain: tuple[int, int]) -> Floats:
    """The chances that two particular cards win, tie and lose against two others."""
    wins, losses = _wins_of_cards(hero, villain), _wins_of_cards(villain, hero)
    return np.array([count / BOARDS for count in (wins, BOARDS - wins - losses, losses)])


def _wins_of_cards(hero: tuple[int, int], villain: tuple[int, int]) -> int:
    # Rename the suits so that hero holds the first hand of the class: spades, then hearts.
    suits = list(dict.fromkeys([*(card % 4 for card in sorted(hero)), *range(4)]))
    first, second = (card - card % 4 + suits.index(card % 4) for card in villain)
    return int(_boards_won()[hands.class_of_cards(*hero), hands.numbers()[first, second]])


@cache
def percentiles() -> Floats:
    """For each class, the share of hands that fare as well or better against a random one."""
    win, tie, _ = results_by_class(np.ones(hands.CLASSES))
    best_first = np.argsort(-(win + tie / 2))
    shares = np.empty(hands.CLASSES)
    shares[best_first] = np.cumsum(hands.SIZES[best_first]) / hands.HANDS
    return shares


@cache
def entry_shares() -> Floats:
    """For each class, the share above which the nearest range of best hands includes it."""
    return percentiles() - hands.SIZES / hands.HANDS / 2


def best_hands(share: float) -> Floats:
    """The range of whole classes, best first, that comes nearest to a share of all hands."""
    return (entry_shares() < share).astype(float)
