"""Which hands of a tournament had everyone left at the table. No history says so outright."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from xlfuncs.tournaments.hands.history import Hand

# Split pots are rounded.
_SLACK = 1


class LastTable(NamedTuple):
    hands: list[Hand]  # that may have been played there; the others were not
    is_proven: bool  # somebody went out in a place that shows it
    follows_other_tables: bool


def last_table(hands: Sequence[Hand]) -> LastTable:
    """`hands` are one tournament's, oldest first. A last table holds all the chips, to the end."""
    all_chips = hands[-1].chips
    run = list(takewhile(lambda hand: abs(hand.chips - all_chips) <= _SLACK, reversed(hands)))[::-1]
    if any(place > len(hand.players) for hand in run for place in hand.places):
        run = []
    return LastTable(
        [hand for hand in run if not hand.shows_more_players],
        is_proven=any(hand.places for hand in run),
        follows_other_tables=len(run) < len(hands),
    )
