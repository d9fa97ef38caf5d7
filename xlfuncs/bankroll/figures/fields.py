"""The swings that a tournament's field and buy-in imply.

A sample's own deviation is tiny until a big score arrives, and would call a winner a sure loser.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from xlfuncs.bankroll.records import CASH, TOURNAMENT, Record
from xlfuncs.engine.outlook.ladders import usual_variance

# A kind with no field of its own counts as tournaments if more than this share of its games lose.
LOSING_SHARE_OF_TOURNAMENTS = 0.75

# Fields are taken in bands of at most a ninth, so that the workbook can look them up.
_STEPS = (10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 24, 26, 28, 30, 33, 36, 40, 45, 50, 55, 60, 65)
_STEPS_TO_NEXT_POWER = (*_STEPS, 70, 75, 80, 90)
_LARGEST_IN_BAND = (
    *range(1, 10),
    *(step * 10**power for power in range(4) for step in _STEPS_TO_NEXT_POWER),
    100_000,
)
SMALLEST_IN_BAND = (0, *(largest + 1 for largest in _LARGEST_IN_BAND[:-1]))


@cache
def band_variance(band: int) -> float:
    """In buy-ins: that of the band's largest field."""
    return usual_variance(_LARGEST_IN_BAND[band])


def field_variance(entrants: int) -> float:
    return band_variance(bisect_right(SMALLEST_IN_BAND, entrants) - 1)


def stated_field(game: Record) -> int:
    """0 if there is none. A field of 1 is a slip for the number of entries."""
    return game.entrants if game.entrants and game.entrants > 1 else 0


def assumed_fields(games: Sequence[Record], usual: Mapping[str, int]) -> dict[str, int]:
    """For each kind, the field that is taken for its games that do not state one."""
    by_kind = defaultdict(list)
    for game in games:
        by_kind[game.kind].append(game)
    assumed = {}
    for kind, its_games in by_kind.items():
        if kind == CASH or all(map(stated_field, its_games)):
            continue
        losses = sum(game.change < 0 for game in its_games)
        if kind in usual:
            assumed[kind] = usual[kind]
        elif losses > LOSING_SHARE_OF_TOURNAMENTS * len(its_games):
            assumed[kind] = usual.get(TOURNAMENT, 0)
    return {kind: entrants for kind, entrants in assumed.items() if entrants > 1}


def implied_variance(game: Record, assumed: Mapping[str, int]) -> float:
    """Of the player's own share in a game. It is 0 for one that is no tournament."""
    if game.kind == CASH:
        return 0.0
    # Where only the profit is known, the buy-in was at least what was lost.
    price = max(0.0, -game.cash_out) if game.buy_in is None else game.buy_in
    entrants = stated_field(game) or assumed.get(game.kind, 0)
    return (price * game.own_share) ** 2 * game.entries * field_variance(entrants)
