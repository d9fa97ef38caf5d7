"""Telling whether stakes have moved, so that older games misjudge today's risk.

Each kind is compared with itself over whole weeks, since most players have a weekly round of
cheap and dear games. The comparison is of geometric means, which one big shot hardly moves.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from xlfuncs.bankroll.figures.sample import FEWEST_GAMES
from xlfuncs.bankroll.figures.totals import own_stake
from xlfuncs.bankroll.records import Record

# The last so many weeks are compared with those before them, where those are at least as many.
RECENT_WEEKS = (1, 2, 3, 4, 6, 8, 11, 16, 22, 32, 45, 64, 90, 128)
LEAST_RATIO = 1.5
LEAST_STANDARD_ERRORS = 3.5
ROUNDING = 1e-9  # so that a step from 10 to 15 is always enough


@dataclass(frozen=True)
class StakesMove:
    """The `games` of this kind from the day `since` were at `ratio` times its earlier stakes."""

    kind: str
    weeks: int
    games: int
    since: date
    ratio: float


def stakes_move(games: Sequence[Record]) -> StakesMove | None:
    """The clearest move among games that are in date order."""
    if not games:
        return None
    last_day = games[-1].date.date()
    whole_weeks = ((last_day - games[0].date.date()).days + 1) // 7
    # Where no buy-in is known, the size of the results stands for the stakes.
    sizes = np.array([own_stake(game) or 0.0 for game in games])
    if not sizes.any():
        sizes = np.abs([game.change for game in games])
    weeks_ago = np.array([(last_day - game.date.date()).days // 7 for game in games])
    kinds = np.array([game.kind for game in games])

    def moves(kind: str) -> Iterator[tuple[float, StakesMove]]:
        """Each with its size in standard errors."""
        counted = (kinds == kind) & (sizes > 0) & (weeks_ago < whole_weeks)
        logs = np.log(sizes[counted])
        for weeks in (weeks for weeks in RECENT_WEEKS if 2 * weeks <= whole_weeks):
            is_recent = weeks_ago[counted] < weeks
            recent, earlier = logs[is_recent], logs[~is_recent]
            if min(len(recent), len(earlier)) < FEWEST_GAMES:
                continue
            rise = float(recent.mean() - earlier.mean())
            if abs(rise) >= math.log(LEAST_RATIO) - ROUNDING:
                error = logs.std(ddof=1) * math.sqrt(1 / len(recent) + 1 / len(earlier))
                since = last_day - timedelta(days=7 * weeks - 1)
                move = StakesMove(kind, weeks, len(recent), since, math.exp(rise))
                yield round(abs(rise) / error, 6), move

    found = [move for kind in dict.fromkeys(kinds.tolist()) for move in moves(kind)]
    score, clearest = max(found, key=lambda move: move[0], default=(0, None))
    return clearest if score >= LEAST_STANDARD_ERRORS else None
