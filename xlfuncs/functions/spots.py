"""The arguments that PUSH_FOLD and PUSH_FOLD_HAND share, and the solution that they share."""

from functools import lru_cache

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import solver
from xlfuncs.engine.cards.endings import Spot
from xlfuncs.engine.cards.future import MOST_HANDS
from xlfuncs.engine.cards.tree import MOST_ALL_IN, Decision
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.bounties import (
    read_cash_share,
    read_for_players,
    refuse_shares_against_money,
)
from xlfuncs.functions.bubble import NOTHING_AT_STAKE
from xlfuncs.functions.cells import is_given, read_block, read_whole
from xlfuncs.functions.field import read_others
from xlfuncs.functions.hand_ranges import read_hand_range
from xlfuncs.functions.tournament import Seats, read_prizes

MAX_PLAYERS = 10
_MOST_HANDS_EVER = max(MOST_HANDS.values())


@lru_cache(maxsize=32)
def _solve(spot: Spot, given: frozenset[tuple[Decision, bytes]]) -> solver.Solution:
    return solver.solve(spot, {decision: np.frombuffer(weights) for decision, weights in given})


def _check_model(spot: Spot) -> None:
    has_bounties = any(spot.bounties)
    if spot.prizes[0] == spot.prizes[-1] and not has_bounties:
        raise XlfuncsError(NOTHING_AT_STAKE)
    if has_bounties and spot.others:
        raise XlfuncsError(
            "bounties cannot be valued with others, whose own bounties are not known; leave one out"
        )
    if not spot.future_hands:
        return
    if has_bounties or spot.others:
        raise XlfuncsError(
            "future_hands is for a last table with no bounties; leave it out, or "
            + ("others" if spot.others else "bounties")
        )
    most = MOST_HANDS.get(len(spot.stacks), 0)
    if spot.future_hands > most:
        raise XlfuncsError(
            f"future_hands is {spot.future_hands}, and the limit for {len(spot.stacks)} players "
            f"is {most}; give fewer"
        )
    if spot.blinds[-1] < spot.blinds[-2]:
        raise XlfuncsError("future_hands needs the big blind in full; give that in blinds")


class SpotArguments:
    """A checked spot. Positions count from 1 and include empty seats; `spot` leaves those out."""

    def __init__(
        self,
        stacks: object,
        prize_pool: object,
        payouts: object,
        blinds: object,
        antes: object,
        bounties: object,
        cash_share: object,
        given: object,
        others: object,
        future_hands: object,
    ) -> None:
        self.seats = Seats(stacks)
        self._occupied = np.flatnonzero(~np.isnan(self.seats.spread(self.seats.array)))
        self.positions: list[int] = (self._occupied + 1).tolist()
        chips = self._read_stacks()
        field = read_others(others, chips)
        players = len(chips) + len(field)
        prizes = read_prizes(payouts, prize_pool, players)
        dead = self._for_players(antes, "antes")
        on_heads = self._for_players(bounties, "bounties")
        refuse_shares_against_money(payouts, prize_pool, on_heads)
        self.spot = Spot(
            stacks=tuple(chips),
            prizes=(*prizes, *[0.0] * (players - len(prizes))),
            blinds=tuple(self._read_blinds(blinds, chips[-1] - dead[-1])),
            antes=tuple(dead),
            bounties=tuple(on_heads),
            cash_share=read_cash_share(cash_share),
            others=tuple(field.tolist()),
            future_hands=read_whole(future_hands, "future_hands", 0, _MOST_HANDS_EVER, default=0),
        )
        _check_model(self.spot)
        self._forced = [self.positions[seat] for seat in self.spot.all_in_from_posting()]
        if len(self._forced) > 1:
            raise XlfuncsError(
                f"stacks items {self._forced[0]} and {self._forced[1]} are both all-in from "
                "posting, and only one may be; check that stacks and blinds are in the same unit"
            )
        self.given = self._read_given(given)

    def _for_players(self, amounts: object, name: str) -> Floats:
        return read_for_players(self.seats, amounts, name)[self._occupied]

    def _read_stacks(self) -> Floats:
        self.seats.limit(MAX_PLAYERS, "push or fold", "give the rest as others")
        chips = self.seats.array
        smallest = self.positions[int(chips.argmin())]
        if not chips.all():
            raise XlfuncsError(f"stacks item {smallest} is 0; list only the players who are left")
        if len(chips) < 2:
            raise XlfuncsError("stacks holds one player; list the whole table, big blind last")
        if chips.min() < max(1e-9 * chips.max(), 1e-100):
            raise XlfuncsError(f"stacks item {smallest} is too small to play with; check it")
        return chips

    def _read_blinds(self, blinds: object, behind: float) -> Floats:
        """`behind` is what the big blind has after the ante."""
        if blinds is None:
            raise XlfuncsError("blinds is missing; give each seat's blind, or 0", "#VALUE!")
        bets = self._for_players(blinds, "blinds")
        mend = "list the players in order of action, with the big blind last"
        if bets[:-2].any():
            early = self.positions[np.flatnonzero(bets)[0]]
            raise XlfuncsError(f"blinds item {early} is not in the last two seats; {mend}")
        # A big blind who is all-in may be typed with the little that they could post.
        if bets[-1] >= behind * (1 - 1e-9):
            return bets
        if not bets[-1]:
            raise XlfuncsError(f"blinds item {self.positions[-1]} is 0 or blank; {mend}")
        if bets[-2] > bets[-1]:
            raise XlfuncsError(f"blinds item {self.positions[-2]} is the larger blind; {mend}")
        return bets

    def decision(self, player: object, pusher: object, caller: object, where: str = "") -> Decision:
        """The decision that three positions name. `where` starts each message."""
        if is_given(caller) and not is_given(pusher):
            raise XlfuncsError(f"{where}caller is given without a pusher; give both, or neither")
        all_in = ("pusher", pusher), ("caller", caller)
        facing = [self._seat(value, where + role) for role, value in all_in if is_given(value)]
        seat = self._seat(player, where + "player")
        decision = Decision(seat, tuple(facing))
        if decision in solver.tree_of(self.spot).number:
            return decision
        if not facing:
            reason = "is the big blind, who has no decision until someone pushes; give a pusher"
        elif facing != sorted(set(facing)) or facing[-1] >= seat:
            reason = "must act after the caller, and both after the pusher; check the positions"
        else:
            reason = f"folds, as {MOST_ALL_IN} are all-in with the one who posted all; omit caller"
        raise XlfuncsError(f"{where}player {self.positions[seat]} {reason}")

    def _seat(self, value: object, name: str) -> int:
        position = read_whole(value, name, 1, self.seats.count)
        if position not in self.positions:
            raise XlfuncsError(f"{name} is seat {position}, which is empty; choose another")
        if position in self._forced:
            raise XlfuncsError(
                f"{name} is seat {position}, which is all-in from posting and joins every "
                "showdown without a decision; leave it out"
            )
        return self.positions.index(position)

    def _read_given(self, given: object) -> dict[Decision, Floats]:
        ranges: dict[Decision, Floats] = {}
        for number, row in enumerate([] if given is None else read_block(given, "given"), 1):
            if not any(row):
                continue
            if len(row) not in (4, 5):
                raise XlfuncsError(
                    f"given row {number} has {len(row)} of 4 cells; give rows of player, pusher, "
                    "caller and range",
                    "#VALUE!",
                )
            decision = self.decision(row[0], row[1], row[2], f"given row {number}: ")
            if decision in ranges:
                raise XlfuncsError(f"given row {number} repeats an earlier decision; remove one")
            ranges[decision] = read_hand_range([[row[-1]]], f"given row {number}: range")
        return ranges

    def named(self, decision: Decision) -> list[int | None]:
        """The positions of the player, the pusher and the caller, with None where there is none."""
        named: list[int | None] = [self.positions[s] for s in (decision.player, *decision.facing)]
        return named + [None] * (MOST_ALL_IN - len(named))

    def attempt(self) -> solver.Solution:
        """The best that the solver found, however large its gap. Cells share it: change nothing."""
        given = ((decision, weights.tobytes()) for decision, weights in self.given.items())
        return _solve(self.spot, frozenset(given))

    def solution(self) -> solver.Solution:
        solution = self.attempt()
        bound = solver.GAP_BOUND * solution.worth
        if not solution.solved_gap <= bound:
            raise XlfuncsError(
                f"no stable ranges were found for these stacks: a player could still gain "
                f"{solution.solved_gap:.3g}, and the bound is {bound:.3g}; change a stack a "
                "little, or fix one of the ranges"
            )
        return solution
