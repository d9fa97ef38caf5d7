"""Saves and last-longer bets."""

import math
from collections.abc import Sequence

import numpy as np

from xlfuncs.engine import side_deals
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Range, is_given, read_choice, read_number, read_range
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, declare
from xlfuncs.functions.icm import FOUR_STACKS, LADDER
from xlfuncs.functions.tournament import Seats, read_ladder, read_prizes
from xlfuncs.numerals import counted


def is_too_large_a_save(prizes: Sequence[float], amount: float, paid_by: str) -> bool:
    return amount > side_deals.largest_save(prizes, paid_by) + 1e-12 * prizes[0]


def in_whole_cents(limit: float) -> float:
    """A limit rounded down, so that typing it is allowed."""
    return math.floor(round(limit * 100, 4)) / 100


@declare(
    takes={
        "stacks": Kind.LIST,
        "prize_pool": Kind.NUMBER | Kind.OPTIONAL,
        "payouts": Kind.LIST,
        "amount": Kind.NUMBER,
        "paid_by": Kind.TEXT | Kind.OPTIONAL,
    },
    gives=Shape.PER_PLAYER,
    seats="stacks",
    examples=[
        ExampleCall(
            "50 for the bubble, off first prize",
            (FOUR_STACKS, 1000, LADDER, 50),
            [-11.50, -11.50, -4.22, 27.22],
            0.005,
        ),
        ExampleCall(
            "Everyone puts in for it",
            (FOUR_STACKS, 1000, LADDER, 50, "pockets"),
            [-7.33, -7.33, -4.22, 18.89],
            0.005,
        ),
    ],
)
def icm_save(
    stacks: Range,
    prize_pool: float | None = None,
    payouts: Range | None = None,
    amount: float | None = None,
    paid_by: str | None = "first",
) -> Floats:
    """What each player gains or loses by a save, in which the first unpaid place gets an amount.

    It is each stack's ICM value with the save, less its value without. A save also changes how
    people play, which this leaves out. There is no save once everyone is paid, and no place may
    come to pay more than the one above it.

    Args:
        stacks: Each player's chips, in one row or column. A blank is an empty seat, and 0 is a
            player who has just busted.
        prize_pool: The money still to be shared among these players. Leave it out if
            the payouts are amounts.
        payouts: The prizes from first place down, as shares of the pool (50, 30, 20) or as
            amounts.
        amount: What the first unpaid place is to get.
        paid_by: "first" (the default) takes it off first prize, "all" off every prize in
            proportion, and "pockets" equally from everyone who has chips.

    Returns:
        A gain for each seat, negative for a loss. They add up to 0.
    """
    seats = Seats(stacks)
    prizes = read_prizes(payouts, prize_pool, len(seats.chips))
    saved = read_number(amount, "amount")
    payer = read_choice(paid_by, "paid_by", side_deals.SAVE_PAYERS, "first")
    if len(prizes) == len(seats.chips):
        raise XlfuncsError(
            "payouts already pays every player in stacks, so there is no bubble to save; "
            "list all the players who are left"
        )
    if is_too_large_a_save(prizes, saved, payer):
        most = in_whole_cents(side_deals.largest_save(prizes, payer))
        raise XlfuncsError(
            f"amount is {saved:.12g}, so a place would pay more than the one above it; "
            f"save at most {most:.12g}"
        )
    return seats.spread(side_deals.save_gains(seats.chips, prizes, saved, payer))


@declare(
    takes={"stacks": Kind.LIST, "stakes": Kind.LIST, "payouts": Kind.LIST | Kind.OPTIONAL},
    gives=Shape.PER_PLAYER,
    seats="stacks",
    examples=[
        ExampleCall(
            "Three players bet 20 each",
            (FOUR_STACKS, [20, None, 20, 20]),
            [10, None, 2.5, -12.5],
            1e-9,
        ),
        ExampleCall(
            "The last two share it",
            (FOUR_STACKS, [20, None, 20, 20], [70, 30]),
            [7.69, None, 3.46, -11.15],
            0.005,
        ),
    ],
)
def last_longer(stacks: Range, stakes: Range, payouts: Range | None = None) -> Floats:
    """What each player can expect from a last-longer bet, less their stake.

    Only the stacks of those in the bet matter, so the rest of the field need not be listed. When
    the last one standing takes all, stakes in proportion to the stacks are fair.

    Args:
        stacks: Each player's chips, in one row or column. A player on 0 is out, and their stake
            stays in the pot.
        stakes: What each seat puts in. A seat with a blank or 0 is not in the bet.
        payouts: How the pot is shared, from the last one standing down, such as 70, 30. Left
            out, the last one standing takes all.

    Returns:
        A gain for each seat in the bet, negative for a loss. They add up to 0.
    """
    seats = Seats(stacks)
    staked = np.nan_to_num(np.array(read_range(stakes, "stakes"), float))
    if len(staked) != seats.count:
        raise XlfuncsError(
            f"stakes has {counted(len(staked), 'item')} but stacks has {seats.count}; "
            "give one for each seat, with a blank for a player who is not in the bet"
        )
    chips, is_in = seats.spread(seats.array), staked > 0
    bettors = int(np.count_nonzero(is_in))
    if bettors < 2:
        raise XlfuncsError("stakes holds fewer than two stakes; a bet needs two players")
    if staked.max() > 1e300 / bettors:
        raise XlfuncsError("stakes is too large to add up; use smaller units")
    if (has_no_stack := is_in & np.isnan(chips)).any():
        raise XlfuncsError(
            f"stacks item {has_no_stack.argmax() + 1} is blank, but that seat has a stake; "
            "type the chips, or 0 for a player who is out"
        )
    if not chips[is_in].any():
        raise XlfuncsError("stacks has no chips for anyone in the bet, so it is decided already")
    shares = read_ladder(payouts) if is_given(payouts) else [1.0]
    if len(shares) > bettors:
        raise XlfuncsError(
            f"payouts has {len(shares)} paid places but only {bettors} players are in the bet; "
            "list fewer"
        )
    gains = np.full(seats.count, np.nan)
    gains[is_in] = side_deals.last_longer_gains(
        chips[is_in], staked[is_in], np.array(shares, float)
    )
    return gains
