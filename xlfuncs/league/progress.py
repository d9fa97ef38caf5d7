"""How each player's season went, night by night."""

import math
from bisect import insort
from itertools import accumulate
from typing import NamedTuple

from xlfuncs.league.night import Result, or_zero
from xlfuncs.league.standings import USUAL_MEASURES, Standings

_BY_POINTS = ("Points", "Avg Points")


class Score(NamedTuple):
    """What a night gave a player, in the figure that ranks the league."""

    figure: float
    is_dropped: bool = False
    place: float = math.nan


def _results(standings: Standings, players: list[str]) -> dict[str, list[Result | None]]:
    """Each player's result on each night that scores, or None for a missed one."""
    nights = standings.scored_nights
    found: dict[str, list[Result | None]] = {player: [None] * len(nights) for player in players}
    for index, night in enumerate(nights):
        for result in night.results:
            if result.player in found:
                found[result.player][index] = result
    return found


def _gain(result: Result, ranked_by: str) -> float:
    if ranked_by == "Games":
        return 1.0
    figure = "points" if ranked_by in _BY_POINTS else USUAL_MEASURES[ranked_by]
    return or_zero(getattr(result, figure))


def night_by_night(standings: Standings) -> dict[str, list[Score | None]]:
    """By player, in the order of the standings. Of equal scores, the later one is dropped."""
    ranked_by = standings.ranked_by
    counted = standings.rules.nights_that_count(len(standings.scored_nights))
    scores: dict[str, list[Score | None]] = {}
    for player, results in _results(standings, [row["Player"] for row in standings.rows]).items():
        gains = {i: _gain(result, ranked_by) for i, result in enumerate(results) if result}
        best_first = sorted(gains, key=lambda index: -round(gains[index], 9))
        dropped = set(best_first[counted:] if ranked_by in _BY_POINTS else ())
        scores[player] = [
            Score(gains[index], index in dropped, result.place) if result else None
            for index, result in enumerate(results)
        ]
    return scores


def _running_points(results: list[Result | None], standings: Standings) -> list[float]:
    scores: list[float] = []  # the best last
    figures = [0.0]
    for played, result in enumerate(results, 1):
        if result and not math.isnan(result.points):
            insort(scores, result.points)
        counted = scores[-standings.rules.nights_that_count(played) :]
        is_average = standings.ranked_by == "Avg Points" and counted
        figures.append(math.fsum(counted) / (len(counted) if is_average else 1))
    return figures


def race(standings: Standings, leaders: int) -> dict[str, list[float]]:
    """The figure that ranks each leader: at the start, and after each night."""
    results = _results(standings, [row["Player"] for row in standings.rows[:leaders]])
    if standings.ranked_by in _BY_POINTS:
        return {player: _running_points(own, standings) for player, own in results.items()}
    return {
        player: list(
            accumulate((_gain(r, standings.ranked_by) if r else 0 for r in own), initial=0)
        )
        for player, own in results.items()
    }
