"""Knockout tournaments: what stacks are worth, and what a call needs, with money on heads."""

import math

import numpy as np

from xlfuncs.engine import bounties as bounty_maths
from xlfuncs.engine import icm
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.bubble import AllInTable
from xlfuncs.functions.cells import Range, read_positive
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, When, declare
from xlfuncs.functions.icm import FOUR_STACKS, LADDER
from xlfuncs.functions.tournament import Seats, read_ladder, read_prizes

PROGRESSIVE = 0.5
# Published percentages are rounded, so they may miss their total by this much of it.
_SHARES_SLACK = 0.01
_HEADS = [100, 50, 200, 50]


def read_for_players(seats: Seats, amounts: object, name: str) -> Floats:
    """A number for each seat, which must be 0 or blank where the seat has no chips."""
    given = seats.amounts(amounts, name)
    stray = np.flatnonzero((given > 0) & ~(seats.spread(seats.array) > 0))
    if len(stray):
        raise XlfuncsError(
            f"{name} item {stray[0] + 1} is on a seat with no chips; clear it, or give that stack"
        )
    if given.max() > 1e300 / len(given):
        raise XlfuncsError(f"{name} are too large to add up; use smaller units")
    return given


def _read_bounties(seats: Seats, bounties: object) -> Floats:
    if bounties is None:
        raise XlfuncsError("bounties is missing; give the amount on each head", "#VALUE!")
    return read_for_players(seats, bounties, "bounties")


def refuse_shares_against_money(payouts: object, prize_pool: object, bounties: Floats) -> None:
    """With no pool, payouts are money like the bounties. Some can only be shares."""
    if prize_pool is not None or not bounties.any():
        return
    total = sum(read_ladder(payouts))
    is_whole = math.isclose(total, 1, rel_tol=_SHARES_SLACK)
    may_be_shares = total < 1 or math.isclose(total, 100, rel_tol=_SHARES_SLACK)
    if is_whole or (may_be_shares and bounties.sum() > total):
        raise XlfuncsError(
            f"payouts adds up to {total:g}, as shares do, but bounties is money; "
            "give prize_pool, the prize money still to be shared"
        )


def read_cash_share(value: object) -> float:
    share = read_positive(value, "cash_share", PROGRESSIVE)
    if share > 1:
        raise XlfuncsError(
            f"cash_share is {share:g}; give 50% for progressive bounties, or 100% for plain ones"
        )
    return share


@declare(
    takes={
        "stacks": Kind.LIST,
        "prize_pool": Kind.NUMBER | Kind.OPTIONAL,
        "payouts": Kind.LIST,
        "bounties": Kind.LIST,
        "player": Kind.NUMBER | Kind.OPTIONAL,
    },
    gives=Shape.PER_PLAYER,
    unless=[When("player", gives=Shape.VALUE)],
    seats="stacks",
    picks_seat="player",
    examples=[
        ExampleCall(
            "1,000 in prizes and 400 on heads",
            (FOUR_STACKS, 1000, LADDER, _HEADS),
            [443.48, 443.48, 369.16, 143.89],
            0.005,
        ),
        ExampleCall("The short stack alone", (FOUR_STACKS, 1000, LADDER, _HEADS, 4), 143.89, 0.005),
    ],
)
def bounty_value(
    stacks: Range,
    prize_pool: float | None = None,
    payouts: Range | None = None,
    bounties: Range | None = None,
    player: int | None = None,
) -> Floats | float:
    """What each stack is worth in prizes and in bounties still to be won.

    It is the ICM value plus the player's share of the chips times all the bounties on heads. The
    champion collects their own, so the values add up to all the money.

    Args:
        stacks: Each player's chips, in one row or column. A blank is an empty seat.
        prize_pool: The prize money still to be shared, without the bounties. Leave it out if the
            payouts are amounts.
        payouts: The prizes from first place down, as shares of the pool or as amounts.
        bounties: The whole amount on each seat's head, in prize money. Some sites show only the
            half that is paid in cash: double that.
        player: A position in stacks, counted from 1, to get that player's value alone.

    Returns:
        A value for each player, or one player's.
    """
    seats = Seats(stacks)
    prizes = read_prizes(payouts, prize_pool, len(seats.chips))
    on_heads = _read_bounties(seats, bounties)
    refuse_shares_against_money(payouts, prize_pool, on_heads)
    values = icm.values(seats.chips, prizes) + bounty_maths.expected(seats.array, on_heads)
    return seats.pick(values, seats.position(player))


@declare(
    takes={
        "stacks": Kind.LIST,
        "prize_pool": Kind.NUMBER | Kind.OPTIONAL,
        "payouts": Kind.LIST,
        "bounties": Kind.LIST,
        "hero": Kind.NUMBER,
        "villain": Kind.NUMBER,
        "blinds": Kind.LIST | Kind.OPTIONAL,
        "antes": Kind.LIST | Kind.OPTIONAL,
        "cash_share": Kind.NUMBER | Kind.OPTIONAL,
    },
    gives=Shape.VALUE,
    examples=[
        ExampleCall(
            "Calling the short stack, which needs 0.5304 without bounties",
            (FOUR_STACKS, 1000, LADDER, _HEADS, 3, 4),
            0.4810,
            0.00005,
        )
    ],
)
def bounty_call_equity(
    stacks: Range,
    prize_pool: float | None = None,
    payouts: Range | None = None,
    bounties: Range | None = None,
    hero: int | None = None,
    villain: int | None = None,
    blinds: Range | None = None,
    antes: Range | None = None,
    cash_share: float | None = None,
) -> float:
    """The chance of winning that hero needs to call villain's all-in, counting bounties.

    It is ICM_CALL_EQUITY with each outcome valued as BOUNTY_VALUE does, plus the cash that hero
    takes for a knockout. Prizes and bounties must be in the same money.

    Args:
        stacks: Each player's chips at the start of the hand, in one row or column.
        prize_pool: The prize money still to be shared, without the bounties. Leave it out if the
            payouts are amounts.
        payouts: The prizes from first place down, as shares of the pool or as amounts.
        bounties: The whole amount on each seat's head, in prize money.
        hero: The position in stacks, counted from 1, of the player who may call.
        villain: The position in stacks of the player who is all-in.
        blinds: Each seat's live bets so far, which count toward the all-in.
        antes: Each seat's dead money, which does not count toward the all-in.
        cash_share: The part of a bounty that is paid at once: 50% (the default) for progressive
            bounties, where the rest goes on the winner's head, or 100% for plain ones.

    Returns:
        A chance from 0 to 1.
    """
    table = AllInTable(stacks, payouts)
    prizes = np.array(read_prizes(payouts, prize_pool, len(table.seats.chips)), float)
    on_heads = _read_bounties(table.seats, bounties)[table.live]
    refuse_shares_against_money(payouts, prize_pool, on_heads)
    share = read_cash_share(cash_share)
    pair = table.contenders(hero, villain, prizes_matter=not on_heads.any())
    after = table.outcomes(pair, blinds, antes)
    if not on_heads.any():
        return table.stakes.call_equity(pair[0], after)
    live = table.chips - table.seats.amounts(antes, "antes")[table.live]
    return bounty_maths.call_equity(after, pair[0], live, prizes, on_heads, share)
