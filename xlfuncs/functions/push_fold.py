"""Equilibrium ranges when every player either goes all-in or folds."""

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, notation
from xlfuncs.engine.cards.hands import SIDE
from xlfuncs.engine.cards.tree import Decision
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Grid, Range, read_choice
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, When, declare
from xlfuncs.functions.hand_ranges import read_hand
from xlfuncs.functions.ranges import example_grid
from xlfuncs.functions.spots import SpotArguments

_SPOT = {
    "stacks": Kind.LIST,
    "prize_pool": Kind.NUMBER | Kind.OPTIONAL,
    "payouts": Kind.LIST,
    "blinds": Kind.LIST,
    "antes": Kind.LIST | Kind.OPTIONAL,
    "bounties": Kind.LIST | Kind.OPTIONAL,
    "cash_share": Kind.NUMBER | Kind.OPTIONAL,
    "given": Kind.BLOCK | Kind.OPTIONAL,
}
_BEYOND = {"others": Kind.LIST | Kind.OPTIONAL, "future_hands": Kind.NUMBER | Kind.OPTIONAL}
_HEADS_UP = ([10, 10], None, [20], [0.5, 1], None, None, None)
_TIGHT_PLAY = [[1, None, None, "22+,A2+,K9+"], [2, 1, None, "55+,AT+"]]


@declare(
    takes={**_SPOT, "show": Kind.TEXT | Kind.OPTIONAL, **_BEYOND},
    gives=Shape.TABLE,
    unless=[
        When("show", equals="values", gives=Shape.PER_PLAYER),
        When("show", equals="gap", gives=Shape.VALUE),
    ],
    seats="stacks",
    examples=[
        ExampleCall(
            "Heads-up with 10 big blinds each",
            _HEADS_UP[:4],
            [[1, None, None, 0.583, ...], [2, 1, None, 0.374, ...]],
            0.005,
        ),
        ExampleCall(
            "What each is worth, in big blinds", (*_HEADS_UP, None, "values"), [9.95, 10.05], 0.005
        ),
        ExampleCall(
            "What tight play gives away", (*_HEADS_UP, _TIGHT_PLAY, "gap"), 0.7516, 0.00005
        ),
    ],
)
def push_fold(
    stacks: Range,
    prize_pool: float | None = None,
    payouts: Range | None = None,
    blinds: Range | None = None,
    antes: Range | None = None,
    bounties: Range | None = None,
    cash_share: float | None = None,
    given: Range | None = None,
    show: str | None = None,
    others: Range | None = None,
    future_hands: int | None = None,
) -> Grid | Floats | float:
    """The hands that each player should push or call with, as a Nash equilibrium under ICM.

    Each player goes all-in or folds, once, and after three are all-in the rest fold. A hand that
    gains nothing by going all-in folds. If a player could still gain more than 0.002% of what
    the table's stacks are worth by changing a solved range, the result is #NUM!. So is a spot with
    nothing at stake. Cells that ask about the same spot share one solution.

    Args:
        stacks: The chips at the table, 2 to 10 players, from the start of the hand. List them
            in order of action, with the big blind last.
        prize_pool: The prize money still to be shared. Leave it out if the payouts are amounts.
        payouts: The prizes from first place down. One prize equal to all the chips gives values
            in chips.
        blinds: Each seat's blind: 0 for all but the last two. A short stack posts what it has.
        antes: Each seat's ante. A big-blind ante goes in the last seat alone.
        bounties: The whole amount on each seat's head, in prize money.
        cash_share: The part of a bounty that is paid at once: 50% (the default) for progressive
            bounties, or 100% for plain ones.
        given: Ranges to fix while the others are solved, as rows of player, pusher, caller and
            range. Rows copied from the result will do.
        show: "ranges" (the default), "values" or "gap".
        others: The stacks of everyone left at the other tables, as from FIELD_STACKS. They stand
            still during the hand. Not with bounties.
        future_hands: How many later hands to play out before ICM takes over: up to 6 for two or
            three players, 3 for four, and 1 for five or six. Not with bounties or others.

    Returns:
        A row for each push, call and overcall: player, pusher, caller (empty if none), share of
        hands and range. With "values", each seat's worth before the deal. With "gap", the most that
        anyone gains by leaving their ranges, given ones included.
    """
    shown = read_choice(show, "show", ("ranges", "values", "gap"), "ranges")
    asked = SpotArguments(
        stacks,
        prize_pool,
        payouts,
        blinds,
        antes,
        bounties,
        cash_share,
        given,
        others,
        future_hands,
    )
    if shown == "gap":
        return asked.attempt().gap
    solution = asked.solution()
    if shown == "values":
        return asked.seats.spread(solution.values.copy())
    return [
        [*asked.named(decision), hands.share(weights), notation.write(weights)]
        for decision, weights in zip(solution.tree.decisions, solution.ranges, strict=True)
    ]


@declare(
    takes={
        **_SPOT,
        "player": Kind.NUMBER,
        "pusher": Kind.NUMBER | Kind.OPTIONAL,
        "caller": Kind.NUMBER | Kind.OPTIONAL,
        "hand": Kind.TEXT | Kind.NUMBER | Kind.OPTIONAL,
        **_BEYOND,
    },
    gives=Shape.MATRIX,
    unless=[When("hand", gives=Shape.VALUE)],
    examples=[
        ExampleCall(
            "Calling a tight pusher with KTs, in big blinds",
            (*_HEADS_UP, _TIGHT_PLAY, 2, 1, None, "KTs"),
            -0.4304,
            0.00005,
        ),
        ExampleCall(
            "Pushing each hand at a tight caller",
            (*_HEADS_UP, _TIGHT_PLAY, 1),
            example_grid({"AA": 1.9171, "A5s": 1.1254, "32o": 0.8718}),
            0.00005,
        ),
    ],
)
def push_fold_hand(
    stacks: Range,
    prize_pool: float | None = None,
    payouts: Range | None = None,
    blinds: Range | None = None,
    antes: Range | None = None,
    bounties: Range | None = None,
    cash_share: float | None = None,
    given: Range | None = None,
    player: int | None = None,
    pusher: int | None = None,
    caller: int | None = None,
    hand: str | None = None,
    others: Range | None = None,
    future_hands: int | None = None,
) -> Floats | float:
    """How much more a hand is worth all-in than folded, in money. Above 0, push or call.

    The others play the ranges of PUSH_FOLD, which has the same first eight and last two arguments.

    Args:
        stacks: The chips at the table, in order of action, with the big blind last.
        prize_pool: The prize money still to be shared. Leave it out if the payouts are amounts.
        payouts: The prizes from first place down.
        blinds: Each seat's blind: 0 for all but the last two.
        antes: Each seat's ante. A big-blind ante goes in the last seat alone.
        bounties: The whole amount on each seat's head, in prize money.
        cash_share: The part of a bounty that is paid at once: 50% (the default) or 100%.
        given: Ranges to fix, as rows of player, pusher, caller and range.
        player: The position in stacks, counted from 1, of the player who decides.
        pusher: The position of the first player who went all-in. Leave it out if all have folded.
        caller: The position of a player who has called the pusher.
        hand: One hand, such as "A5s" or "As5s".
        others: The stacks of everyone left at the other tables, as from FIELD_STACKS.
        future_hands: How many later hands to play out before ICM takes over.

    Returns:
        A 13×13 grid with AA top left and suited hands above the diagonal, or one hand's figure.
    """
    asked = SpotArguments(
        stacks,
        prize_pool,
        payouts,
        blinds,
        antes,
        bounties,
        cash_share,
        given,
        others,
        future_hands,
    )
    decision = asked.decision(player, pusher, caller)
    hand_class = None if hand is None else read_hand(hand, "hand")
    for order, (role, seat) in enumerate(zip(("pusher", "caller"), decision.facing, strict=False)):
        weights = asked.given.get(Decision(seat, decision.facing[:order]))
        if weights is not None and not weights.any():
            raise XlfuncsError(f"{role} is given no hands, so this cannot happen; widen that range")
    solution = asked.solution()
    gains = solution.gains[solution.tree.number[decision], :]
    return gains.reshape(SIDE, SIDE).copy() if hand_class is None else float(gains[hand_class])
