"""The figures of a run of tournaments: TOURNAMENT_OUTLOOK's, its downswings, and its fan."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlfuncs.engine.outlook import falls, final_profit
from xlfuncs.engine.outlook.schedule import Schedule
from xlfuncs.functions.outlook import HIGH_SHARE, LOW_SHARE, limit_change_of_skill

FAN_SHARES = (LOW_SHARE, 0.15, 0.5, 0.85, HIGH_SHARE)

_FAN_STEPS = 40
_ROUND_DEPTHS = (2, 3, 5, *(n * 10**power for power in range(4) for n in (10, 20, 30, 50, 75)))
_DEPTHS_SHOWN = 7
_RAREST_SHOWN = 0.001


@dataclass(frozen=True)
class Played:
    """A line of the mix that a forecast is for. None is what is not known."""

    name: str | None
    entrants: int | None
    cost: float
    roi: float
    final_roi: float
    cash_chance: float
    per_week: float | None
    paid: int | None = None
    first_prize: float | None = None
    payouts_assumed: bool = False


@dataclass(frozen=True)
class Downswing:
    """A fall of at least `depth` from an earlier peak, at some time in the run."""

    depth: float
    buy_ins: float
    chance: float


@dataclass(frozen=True)
class Forecast:
    games: int
    average_cost: float
    bankroll: float | None
    profit: float
    std_dev: float
    loss_prob: float
    low: float
    high: float
    ruin: float | None
    downswings: list[Downswing]


class FanStep(NamedTuple):
    games: int
    mean: float
    points: list[float]  # for each of FAN_SHARES


def depths_to_try(asked: Sequence[float], cost: float) -> list[float]:
    return sorted(set(asked)) or [buy_ins * cost for buy_ins in _ROUND_DEPTHS]


def downswings_to_show(
    asked: Sequence[float], cost: float, chances: Sequence[float]
) -> list[Downswing]:
    """If none was asked about, round ones: from the likely to the barely possible."""
    downswings = [
        Downswing(depth, round(depth / cost, 9), chance)
        for depth, chance in zip(depths_to_try(asked, cost), chances, strict=True)
    ]
    in_doubt = [each for each in downswings if _RAREST_SHOWN <= each.chance <= 1 - _RAREST_SHOWN]
    return downswings if asked else in_doubt[-_DEPTHS_SHOWN:]


def fan_stops(rounds: int) -> list[int]:
    """After how many rounds the fan has a point."""
    stride = math.ceil(rounds / _FAN_STEPS)
    return [*range(stride, rounds, stride), rounds]


def forecast(schedule: Schedule, bankroll: float | None, depths: Sequence[float]) -> Forecast:
    limit_change_of_skill(schedule)
    cost = schedule.cost_per_round / schedule.games_per_round
    tried = depths_to_try(depths, cost)
    found = falls.falls(schedule, bankroll or 0, tried)
    spread = final_profit.distribution(schedule, schedule.rounds)
    return Forecast(
        games=schedule.rounds * schedule.games_per_round,
        average_cost=cost,
        bankroll=bankroll,
        profit=schedule.mean(schedule.rounds),
        std_dev=schedule.std_dev(schedule.rounds),
        loss_prob=final_profit.loss_chance(schedule),
        low=spread.point(LOW_SHARE),
        high=spread.point(HIGH_SHARE),
        ruin=found.ruin if bankroll else None,
        downswings=downswings_to_show(depths, cost, found.downswings),
    )


def fan(schedule: Schedule) -> list[FanStep]:
    """How the profit spreads out, from before the first game to after the last."""
    steps = [FanStep(0, 0.0, [0.0] * len(FAN_SHARES))]
    for played in fan_stops(schedule.rounds):
        grid = final_profit.FINE if played == schedule.rounds else final_profit.COARSE
        spread = final_profit.distribution(schedule, played, grid)
        points = [spread.point(share) for share in FAN_SHARES]
        steps.append(FanStep(played * schedule.games_per_round, schedule.mean(played), points))
    return steps
