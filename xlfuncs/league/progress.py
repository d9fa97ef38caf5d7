"""How the figure that ranks a player moved through the season."""

import math
from bisect import insort
from itertools import accumulate

from xlfuncs.league.night import Result
from xlfuncs.league.points import or_zero
from xlfuncs.league.standings import USUAL_MEASURES, Standings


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


def running_figures(standings: Standings, player: str) -> list[float]:
    """At the start, and after each night."""
    results = [
        next((result for result in night.results if result.player == player), None)
        for night in standings.nights
    ]
    if standings.ranked_by in ("Points", "Avg Points"):
        return _running_points(results, standings)
    if standings.ranked_by == "Games":
        return list(accumulate((result is not None for result in results), initial=0.0))
    figure = USUAL_MEASURES[standings.ranked_by]
    gains = (or_zero(getattr(result, figure)) if result else 0.0 for result in results)
    return list(accumulate(gains, initial=0.0))
