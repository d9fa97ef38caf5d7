"""What the results so far say about the player."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from xlfuncs.bankroll.figures import fields
from xlfuncs.bankroll.figures.totals import own_stake
from xlfuncs.bankroll.records import Record
from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.roots import bisect

FEWEST_GAMES = 10  # for any risk figure
SMALL_SAMPLE = 100
# Sums of decimal amounts miss an exact 0 by rounding error.
DIGITS = 9

# With "small_sample" and "unproven" the 95% interval holds 0, so the games cannot tell.
Verdict = Literal["too_few", "no_losses", "small_sample", "unproven", "losing", "winning"]


@dataclass(frozen=True)
class Sample:
    """A figure that does not exist is NaN or None."""

    games: int
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    std_dev: float  # never less than the tournaments' fields imply
    observed_std_dev: float
    assumed_entrants: dict[str, int]  # by kind, for games that state no field
    average_stake: float  # 0 if none is known
    largest_drawdown: float
    verdict: Verdict
    winning_chance: float  # that the true win rate is above 0
    games_needed: int | None  # in all, until the 95% interval leaves out 0, if results go on

    @property
    def error(self) -> float:
        """The standard error of the win rate."""
        return self.std_dev / math.sqrt(self.games)


def results_of(games: Sequence[Record]) -> Floats:
    return np.array([game.change for game in games], float)


def sample(games: Sequence[Record], usual_entrants: Mapping[str, int]) -> Sample:
    results = results_of(games)
    count = len(results)
    mean = math.fsum(results) / count if count else math.nan
    assumed = fields.assumed_fields(games, usual_entrants)
    observed = spread = margin = math.nan
    if count > 1:
        implied = np.array([fields.implied_variance(game, assumed) for game in games])
        observed, spread = float(results.std(ddof=1)), _deviation(results - mean, implied)
        margin = _student_t_95(count - 1) * spread / math.sqrt(count)

    stakes = [stake for stake in map(own_stake, games) if stake is not None]
    average_stake = math.fsum(stakes) / max(1, len(stakes))
    # Nobody loses more than they stake.
    worst_rate = min(mean, -average_stake) if len(stakes) == count else -math.inf
    running = np.cumsum([0.0, *results])
    drawdown = float((np.maximum.accumulate(running) - running).max()) if count else math.nan
    can_judge = count >= FEWEST_GAMES and round(spread, DIGITS) > 0
    return Sample(
        games=count,
        win_rate=mean,
        win_rate_low=max(mean - margin, worst_rate) if count > 1 else math.nan,
        win_rate_high=mean + margin,
        std_dev=spread,
        observed_std_dev=observed,
        assumed_entrants=assumed,
        average_stake=average_stake,
        largest_drawdown=drawdown,
        verdict=_verdict(results, mean, margin),
        winning_chance=NormalDist().cdf(mean / spread * count**0.5) if can_judge else math.nan,
        games_needed=_games_needed(count, mean, spread, margin) if can_judge else None,
    )


def _deviation(from_mean: Floats, implied: Floats) -> float:
    """The tournaments' part of the variance is raised by itself, so that cash cannot hide it."""
    parts = from_mean**2 / (len(from_mean) - 1)
    of_tournaments = max(parts[implied > 0].sum(), implied.mean())
    return math.sqrt(parts[implied == 0].sum() + of_tournaments)


def _games_needed(played: int, mean: float, spread: float, margin: float) -> int | None:
    if round(mean, DIGITS) == 0:
        return None
    needed = math.ceil((NormalDist().inv_cdf(0.975) * spread / mean) ** 2)
    # Student's interval is a little wider, and may not leave out 0 yet.
    return max(needed, played + 1 if abs(mean) <= margin else FEWEST_GAMES)


def _verdict(results: Floats, mean: float, margin: float) -> Verdict:
    if len(results) < FEWEST_GAMES:
        return "too_few"
    if results.min() >= 0 and mean > 0:
        return "no_losses"
    if round(abs(mean) - margin, DIGITS) <= 0:
        return "small_sample" if len(results) < SMALL_SAMPLE else "unproven"
    return "winning" if mean > 0 else "losing"


def _student_t_95(freedom: int) -> float:
    """The t that leaves 2.5% in each tail, by the finite series for whole degrees of freedom."""
    odd = freedom % 2
    powers = np.arange(odd, freedom - 1, 2)
    weights = np.cumprod([1.0, *((powers[1:] - 1) / powers[1:])])[: len(powers)]

    def central_share(angle: float) -> float:
        series = math.sin(angle) * float(weights @ math.cos(angle) ** powers)
        return (angle + series) * 2 / math.pi if odd else series

    return math.sqrt(freedom) * math.tan(bisect(lambda a: central_share(a) < 0.95, math.pi / 2))
