"""What a run of tournaments may bring."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.outlook import falls, final_profit
from xlfuncs.engine.outlook.ladders import places_paid, usual_ladder
from xlfuncs.engine.outlook.schedule import Schedule, Tournament
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Range, read_choice, read_number, read_positive, read_whole
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, When, declare
from xlfuncs.functions.tournament import MAX_PLAYERS, read_ladder

MAX_OUTLOOK_GAMES = 100_000
LOW_SHARE, HIGH_SHARE = 0.025, 0.975

_FIGURES = ("profit", "std_dev", "loss_prob", "low", "high", "ruin")
_LEAST_MONEY, _MOST_MONEY = 1e-9, 1e15
_MOST_STRETCHES = 120
_LARGEST_SINGLE_TABLE = 10
_SIT_AND_GO = (9, 10, 1, [50, 30, 20])


def read_tournament(
    entrants: object, buy_in: object, fee: object, payouts: object, roi: object, final_roi: object
) -> Tournament:
    field = read_whole(entrants, "entrants", 2, MAX_PLAYERS)
    stake, rake = read_positive(buy_in, "buy_in"), read_number(fee, "fee")
    if not (stake >= _LEAST_MONEY and stake + rake <= _MOST_MONEY):
        raise XlfuncsError("buy_in or fee is too large or too small to work with; use other units")
    ladder = _ladder(read_ladder(payouts), field, stake)
    if len(ladder) > field:
        raise XlfuncsError(
            f"payouts has {len(ladder):,} paid places but entrants is {field:,}; "
            "list no more places than there are entrants"
        )
    first = read_number(roi, "roi", signed=True)
    last = read_number(final_roi, "final_roi", first, signed=True)
    tournament = Tournament(stake + rake, ladder / ladder.sum() * field * stake, first, last)
    limit_roi(tournament)
    return tournament


def _ladder(payouts: list[float], entrants: int, buy_in: float) -> Floats:
    """A lone payout that is not the whole pool was hardly meant as winner-take-all."""
    first, *others = payouts
    if others or first in (1, 100) or math.isclose(first, entrants * buy_in):
        return np.array(payouts)
    if first < 1:
        return usual_ladder(entrants, places_paid(entrants, first))
    if entrants > _LARGEST_SINGLE_TABLE:
        raise XlfuncsError(
            f"payouts is a lone {first:g}; list the prizes, give the share of the field that is "
            "paid (such as 15%), or give 100% if the winner takes all"
        )
    return np.array(payouts)


def limit_roi(tournament: Tournament) -> None:
    for name, value in (("roi", tournament.roi), ("final_roi", tournament.final_roi)):
        if not -1 <= value <= tournament.best_roi + 1e-12:
            raise XlfuncsError(
                f"{name} is {100 * value:.6g}%, but it can only be from -100% (never paid) to "
                f"{tournament.best_roi:.1%} (paid every time); type ten per cent as 10% or 0.1"
            )


def limit_change_of_skill(schedule: Schedule) -> None:
    if len(falls.stretches(schedule)) > _MOST_STRETCHES:
        raise XlfuncsError(
            "final_roi is too far from roi to follow over so many games; "
            "give fewer games, or a smaller change"
        )


@declare(
    takes={
        "entrants": Kind.NUMBER,
        "buy_in": Kind.NUMBER,
        "fee": Kind.NUMBER,
        "payouts": Kind.LIST,
        "roi": Kind.NUMBER,
        "games": Kind.NUMBER,
        "bankroll": Kind.NUMBER | Kind.OPTIONAL,
        "final_roi": Kind.NUMBER | Kind.OPTIONAL,
        "show": Kind.TEXT | Kind.OPTIONAL,
    },
    gives=Shape.TABLE,
    unless=[When("show", gives=Shape.VALUE)],
    examples=[
        ExampleCall(
            "1,000 sit-and-gos at an ROI of 10%",
            (*_SIT_AND_GO, 0.1, 1000, 300),
            [
                list(row)
                for row in zip(_FIGURES, (1100, 517.12, 0.0161, 97, 2122, 0.0708), strict=True)
            ],
            0.005,
            simulated=True,
        ),
        ExampleCall(
            "The chance of a loss, improving from -5% to 15%",
            (*_SIT_AND_GO, -0.05, 1000, None, 0.15, "loss_prob"),
            0.1419,
            5e-5,
        ),
    ],
)
def tournament_outlook(
    entrants: int,
    buy_in: float,
    fee: float,
    payouts: Range,
    roi: float,
    games: int,
    bankroll: float | None = None,
    final_roi: float | None = None,
    show: str | None = None,
) -> float | list[list[str | float | None]]:
    """What a run of like tournaments may bring: profit, its likely range, and the chance of ruin.

    The pool is entrants × buy_in. Every paid place is equally likely, with the chance that gives
    your ROI. An ROI that would need a prize more often than every time is #NUM!.

    The figures are profit (the average), std_dev, loss_prob (of ending below 0), low and high (the
    2.5% and 97.5% points of the final profit) and ruin (the bankroll reaches 0 or less after some
    game). Only ruin depends on the bankroll. The final profit's distribution comes from a Fourier
    transform, and ruin from at least 262,144 simulated runs with a fixed seed. Chances are good to
    0.005. The limits are 100,000 entrants and 100,000 games.

    Args:
        entrants: How many enter each tournament.
        buy_in: The part of the price that goes into the pool.
        fee: The rake on top of the buy-in, or 0.
        payouts: The prizes from first place down, as proportions of the pool. One share below
            100%, such as 15%, is the share of the field that is paid, with typical prizes.
        roi: Your average profit as a share of buy-in plus fee, such as 10% or 0.1.
        games: How many tournaments are played.
        bankroll: The money at the start. Without it, ruin is empty.
        final_roi: The ROI in the last game, reached in a straight line. 0 means an ROI of 0.
        show: One of "profit", "std_dev", "loss_prob", "low", "high" and "ruin".

    Returns:
        That figure or, without show, a row of name and value for each.
    """
    tournament = read_tournament(entrants, buy_in, fee, payouts, roi, final_roi)
    count = read_whole(games, "games", 1, MAX_OUTLOOK_GAMES)
    money = read_number(bankroll, "bankroll", 0)
    shown = read_choice(show, "show", _FIGURES, "")
    if shown == "ruin" and not money:
        raise XlfuncsError('bankroll is missing or 0, and "ruin" needs it; give an amount above 0')
    schedule = Schedule([tournament], count)
    if money and shown in ("", "ruin"):
        limit_change_of_skill(schedule)

    spread = cache(lambda: final_profit.distribution(schedule, count))
    figures: dict[str, Callable[[], float]] = {
        "profit": lambda: schedule.mean(count),
        "std_dev": lambda: schedule.std_dev(count),
        "loss_prob": lambda: final_profit.loss_chance(schedule),
        "low": lambda: spread().point(LOW_SHARE),
        "high": lambda: spread().point(HIGH_SHARE),
        "ruin": lambda: falls.falls(schedule, money).ruin,
    }
    if shown:
        return figures[shown]()
    return [[name, figures[name]() if money or name != "ruin" else None] for name in _FIGURES]
