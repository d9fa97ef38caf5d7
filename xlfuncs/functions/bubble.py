"""Whether an all-in is worth it."""

from collections.abc import Sequence

import numpy as np

from xlfuncs.engine import all_in
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Range, read_whole
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, When, declare
from xlfuncs.functions.field import read_others
from xlfuncs.functions.icm import FOUR_STACKS, LADDER, THREE_STACKS
from xlfuncs.functions.tournament import Seats, read_ladder

MAX_MATRIX_PLAYERS = 30
# Pairs times players. Stakes that are nearly nothing need a slow sum for each pair.
_MOST_SLOW_WORK = 20_000
NOTHING_AT_STAKE = (
    "payouts gives all these players the same prize, so nothing is at stake; check the payouts"
)

_FACING_AN_ALL_IN = {
    "stacks": Kind.LIST,
    "payouts": Kind.LIST,
    "hero": Kind.NUMBER,
    "villain": Kind.NUMBER,
    "blinds": Kind.LIST | Kind.OPTIONAL,
    "antes": Kind.LIST | Kind.OPTIONAL,
    "others": Kind.LIST | Kind.OPTIONAL,
}


class AllInTable:
    """The seats with chips. Those without have already taken the last places.

    `chips` holds their stacks, followed by those at the other tables.
    """

    def __init__(self, stacks: object, payouts: object, others: object = None) -> None:
        self.seats = Seats(stacks)
        self.all_chips = self.seats.spread(self.seats.array)
        self.live = np.flatnonzero(self.all_chips > 0)
        seated = self.all_chips[self.live]
        self.chips = np.append(seated, read_others(others, seated))
        if self.chips.max() > 1e300 / len(self.chips):
            raise XlfuncsError("stacks are too large to add up; use smaller units")
        self.stakes = all_in.Stakes(len(self.chips), np.array(read_ladder(payouts), float))

    def contender(self, position: object, name: str) -> int:
        seat = read_whole(position, name, 1, self.seats.count)
        if not self.all_chips[seat - 1] > 0:
            raise XlfuncsError(f"{name} is seat {seat}, which has no chips; choose one that has")
        return int(self.live.searchsorted(seat - 1))

    def contenders(
        self, hero: object, villain: object, *, prizes_matter: bool = True
    ) -> tuple[int, int]:
        pair = self.contender(hero, "hero"), self.contender(villain, "villain")
        if pair[0] == pair[1]:
            raise XlfuncsError("hero and villain are the same seat; choose two players")
        if prizes_matter and not self.stakes.matter:
            raise XlfuncsError(NOTHING_AT_STAKE)
        return pair

    def outcomes(self, pair: tuple[int, int], blinds: object, antes: object) -> all_in.Outcomes:
        bets, dead = self.seats.amounts(blinds, "blinds"), self.seats.amounts(antes, "antes")
        over = np.flatnonzero(bets > np.nan_to_num(self.all_chips) * (1 + 1e-12) - dead)
        if len(over):
            raise XlfuncsError(
                f"blinds and antes item {over[0] + 1} come to more than that stack; "
                "give the stacks from the start of the hand"
            )
        elsewhere = 0, len(self.chips) - len(self.live)
        dead = np.minimum(np.pad(dead[self.live], elsewhere), self.chips)
        bets = np.minimum(np.pad(bets[self.live], elsewhere), self.chips - dead)
        return all_in.outcomes(self.chips, *pair, bets, dead)

    def bubble_factors(self, heroes: Sequence[int], villains: Sequence[int]) -> Floats:
        """A row for each hero, with NaN where hero is villain."""
        seated, is_pair = len(self.live), np.not_equal.outer(heroes, villains)
        if len(self.chips) <= MAX_MATRIX_PLAYERS:
            rows = np.array([self.stakes.bubble_factors(self.chips, hero) for hero in heroes])
        else:
            rows = self.stakes.bubble_factors_in_field(*np.split(self.chips, [seated]))[heroes]
        factors: Floats = rows[:, villains]
        missing = np.argwhere(np.isnan(factors) & is_pair)
        if len(missing) * len(self.chips) > _MOST_SLOW_WORK:
            raise XlfuncsError(all_in.TOO_LITTLE_AT_STAKE)
        for row, column in missing:
            pair = heroes[row], villains[column]
            factors[row, column] = self.stakes.bubble_factor(self.chips, *pair)
        return factors


@declare(
    takes={
        "stacks": Kind.LIST,
        "payouts": Kind.LIST,
        "hero": Kind.NUMBER | Kind.OPTIONAL,
        "villain": Kind.NUMBER | Kind.OPTIONAL,
        "others": Kind.LIST | Kind.OPTIONAL,
    },
    gives=Shape.MATRIX,
    unless=[
        When("hero", "villain", gives=Shape.VALUE),
        When("hero", gives=Shape.ROW),
        When("villain", gives=Shape.PER_PLAYER),
    ],
    seats="stacks",
    examples=[
        ExampleCall("Third stack against a leader", (FOUR_STACKS, LADDER, 3, 1), 2.4556, 0.00005),
        ExampleCall(
            "In the money: the loser gets third prize",
            (THREE_STACKS, LADDER, 1, 3),
            1.1674,
            0.00005,
        ),
    ],
)
def icm_bubble_factor(
    stacks: Range,
    payouts: Range,
    hero: int | None = None,
    villain: int | None = None,
    others: Range | None = None,
) -> Floats | float:
    """The ICM value that hero loses by losing an all-in, divided by the value gained by winning.

    A factor of 1 means that chips are worth their face value; 2 means that a loss hurts twice as
    much as a win helps. Without both hero and villain the limit is 30 stacks. The figure is right
    to six digits, or else #NUM! where the two differences are too small to measure.

    Args:
        stacks: Each player's chips, in one row or column. A blank is an empty seat.
        payouts: The prizes from first place down, as shares or amounts.
        hero: The position in stacks, counted from 1, of the player who decides.
        villain: The position in stacks of the opponent.
        others: The stacks of everyone left at the other tables, as from FIELD_STACKS.

    Returns:
        One number; or a matrix with a row per hero and a column per villain, empty where nothing
        is at stake; or that matrix's row for one hero, or its figures against one villain.
    """
    table = AllInTable(stacks, payouts, others)
    if hero is not None and villain is not None:
        return table.stakes.bubble_factor(table.chips, *table.contenders(hero, villain))
    table.seats.limit(MAX_MATRIX_PLAYERS, "a matrix of bubble factors", "give hero and villain")
    everyone = list(range(len(table.live)))
    heroes = everyone if hero is None else [table.contender(hero, "hero")]
    villains = everyone if villain is None else [table.contender(villain, "villain")]
    table.seats.limit_cells(columns=table.seats.count)
    matrix = np.full((table.seats.count, table.seats.count), np.nan)
    if table.stakes.matter:
        seats = np.ix_(table.live[heroes], table.live[villains])
        matrix[seats] = table.bubble_factors(heroes, villains)
    if hero is not None:
        return matrix[int(table.live[heroes[0]]), :]
    return matrix if villain is None else matrix[:, table.live[villains[0]]]


@declare(
    takes=_FACING_AN_ALL_IN,
    gives=Shape.VALUE,
    examples=[
        ExampleCall("Third stack against a leader", (FOUR_STACKS, LADDER, 3, 1), 0.7106, 0.00005),
        ExampleCall(
            "From the big blind", (FOUR_STACKS, LADDER, 3, 1, [0, 0, 1000, 500]), 0.6731, 0.00005
        ),
        ExampleCall(
            "With a big-blind ante, against the short stack",
            (FOUR_STACKS, LADDER, 3, 4, [0, 0, 1000, 0], [0, 0, 1000, 0]),
            0.3191,
            0.00005,
        ),
    ],
)
def icm_call_equity(
    stacks: Range,
    payouts: Range,
    hero: int,
    villain: int,
    blinds: Range | None = None,
    antes: Range | None = None,
    others: Range | None = None,
) -> float:
    """The chance of winning that hero needs to call villain's all-in.

    It is (fold - lose) / (win - lose) in ICM values. Everyone else folds, and villain collects the
    blinds and antes if hero folds too. Nobody wins more of a bet or an ante than they can match.
    Split pots are left out. The figure is right to six digits, or else #NUM!.

    Args:
        stacks: Each player's chips at the start of the hand, in one row or column.
        payouts: The prizes from first place down, as shares or amounts.
        hero: The position in stacks, counted from 1, of the player who may call.
        villain: The position in stacks of the player who is all-in.
        blinds: Each seat's live bets so far, which count toward the all-in.
        antes: Each seat's dead money, which does not count toward the all-in.
        others: The stacks of everyone left at the other tables, as from FIELD_STACKS.

    Returns:
        A chance from 0 to 1.
    """
    table = AllInTable(stacks, payouts, others)
    pair = table.contenders(hero, villain)
    return table.stakes.call_equity(pair[0], table.outcomes(pair, blinds, antes))


@declare(
    takes=_FACING_AN_ALL_IN,
    gives=Shape.VALUE,
    examples=[
        ExampleCall("Third stack against a leader", (FOUR_STACKS, LADDER, 3, 1), 0.2106, 0.00005)
    ],
)
def icm_risk_premium(
    stacks: Range,
    payouts: Range,
    hero: int,
    villain: int,
    blinds: Range | None = None,
    antes: Range | None = None,
    others: Range | None = None,
) -> float:
    """How much more winning chance a call needs under ICM than it would for chips alone.

    Args:
        stacks: Each player's chips at the start of the hand, in one row or column.
        payouts: The prizes from first place down, as shares or amounts.
        hero: The position in stacks, counted from 1, of the player who may call.
        villain: The position in stacks of the player who is all-in.
        blinds: Each seat's live bets so far, which count toward the all-in.
        antes: Each seat's dead money, which does not count toward the all-in.
        others: The stacks of everyone left at the other tables, as from FIELD_STACKS.

    Returns:
        ICM_CALL_EQUITY minus the same figure in chips: 0.21 is 21 percentage points.
    """
    table = AllInTable(stacks, payouts, others)
    pair = table.contenders(hero, villain)
    after = table.outcomes(pair, blinds, antes)
    premium = table.stakes.call_equity(pair[0], after) - after.pot_odds
    return premium if abs(premium) > 1e-12 else 0.0  # a cell would show the rounding error
