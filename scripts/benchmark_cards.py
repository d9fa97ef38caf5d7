"""The benchmark's lines for equities and push or fold."""

import sys
from collections.abc import Iterator
from functools import partial
from math import comb
from pathlib import Path
from typing import Any

import eval7
import numpy as np
from measuring import Calls, Process, Row, error, faster, in_turns, times

import xlfuncs
from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, two_way
from xlfuncs.engine.cards.future import MOST_HANDS
from xlfuncs.errors import Setting
from xlfuncs.jobs import review as review_job
from xlfuncs.request import Files, Request

RANDOM = np.random.default_rng(0)
FINAL_TABLE = [30, 20, 14, 10, 8, 6, 5, 4, 3]
DEALS_A_HAND = 1000
EVERY_HAND = "22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32"


def two_ranges() -> list[str]:
    return [xlfuncs.range_text(share) for share in RANDOM.uniform(0.1, 0.3, 2)]


def eval7_equities(hero: str, villain: str) -> list[float]:
    """The sampled equity of each of hero's hands."""
    ranges = eval7.HandRange(hero), eval7.HandRange(villain)
    return list(eval7.py_all_hands_vs_range(*ranges, [], DEALS_A_HAND).values())


def equity(folder: Path, rounds: int) -> Iterator[Row]:
    ours, theirs = in_turns(
        rounds, Calls(xlfuncs.range_equity, two_ranges, 100), Calls(eval7_equities, two_ranges, 3)
    )
    # OMPEval's count of every deal of aces against kings.
    exact = (50_371_344 + 285_228 / 2) / 61_642_944
    found = xlfuncs.range_equity("AA", "KK"), np.mean(eval7_equities("AA", "KK"))
    errors = "{:.0e} (peer {:.0e})".format(*(error(each, exact) for each in found))
    peer = f"eval7, {DEALS_A_HAND:,} deals a hand"
    yield Row("`RANGE_EQUITY`, two ranges", ours, peer, theirs, faster(ours, theirs), errors)


def spot(players: int) -> list[Any]:
    """New stacks of 5 to 25 big blinds, with a big-blind ante and everyone paid."""
    early = [0] * (players - 2)
    stacks = RANDOM.uniform(5, 25, players).tolist()
    return [stacks, None, FINAL_TABLE[:players], [*early, 0.5, 1], [*early, 0, 1]]


def fictitious_play(stack: float, gap_wanted: float) -> Floats:
    """The textbook heads-up solver in plain NumPy, on our table of equities."""
    win, tie, _, meet = two_way.matchups()
    showdown = (2 * win + tie - meet) * stack
    push_gains_when_called, call_gains = showdown - meet, showdown + meet
    push, call = np.full(hands.CLASSES, 0.5), np.full(hands.CLASSES, 0.5)
    for step in range(2, 100_000):
        gains = 1.5 + push_gains_when_called @ call, call_gains @ push
        missed = (np.maximum(g, 0) - own * g for g, own in zip(gains, (push, call), strict=True))
        if max(each @ hands.SIZES / hands.HANDS for each in missed) < gap_wanted:
            break
        push += ((gains[0] > 0) - push) / step
        call += ((gains[1] > 0) - call) / step
    return push


def heads_up(folder: Path, rounds: int) -> Iterator[Row]:
    def solve(stack: float) -> object:
        return xlfuncs.push_fold([stack, stack], None, [2 * stack], [0.5, 1])

    def plain(stack: float) -> object:
        return fictitious_play(stack, gap_wanted=2e-7 * 2 * stack)

    def new() -> list[float]:
        return [RANDOM.uniform(5, 20)]

    ours, theirs = in_turns(rounds, Calls(solve, new, 5), Calls(plain, new, 5))
    peer = "fictitious play in NumPy, to the same gap"
    yield Row("`PUSH_FOLD`, 2 players", ours, peer, theirs, faster(ours, theirs))


def larger_tables(folder: Path, rounds: int) -> Iterator[Row]:
    """No package solves these, so the peer does a part of one step of the search."""

    def one_step(players: int) -> None:
        for _ in range(players - 1 + comb(players, 2)):
            eval7_equities(EVERY_HAND, two_ranges()[0])

    for players in 3, 6, 9:
        new = partial(spot, players)
        peer = Calls(partial(one_step, players), list)
        ours, theirs = in_turns(min(rounds, 2), Calls(xlfuncs.push_fold, new, 5), peer)
        arguments = new()
        gap = np.asarray(xlfuncs.push_fold(*arguments, show="gap")) / sum(arguments[2])  # type: ignore[misc]
        name = "eval7, every hand against each push and call, once"
        work = f"`PUSH_FOLD`, {players} players"
        yield Row(work, ours, name, theirs, faster(ours, theirs), f"gap {gap:.0e}")


def with_a_field(folder: Path, rounds: int) -> Iterator[Row]:
    """The same tables with and without the others, since some take more steps than the rest."""
    ladder = (1 / np.arange(1, 1501)).tolist()
    tables = [spot(9) for _ in range(5)]

    def solve_all(others: Floats | None, nudge: float) -> None:
        for stacks, _pool, payouts, blinds, antes in tables:
            prizes = payouts if others is None else ladder
            xlfuncs.push_fold(np.array(stacks) + nudge, None, prizes, blinds, antes, others=others)

    def new() -> list[float]:
        return [RANDOM.uniform(0, 1e-6)]  # so that no solution is reused

    field = xlfuncs.field_stacks(9991, 15)
    ours, alone = in_turns(
        rounds, Calls(partial(solve_all, field), new), Calls(partial(solve_all, None), new)
    )
    result = f"{times(ours.seconds / alone.seconds)} the time"
    yield Row("`PUSH_FOLD`, five tables of 9, 10,000 left", ours, "the tables alone", alone, result)


def future_hands(folder: Path, rounds: int) -> Iterator[Row]:
    for players, hands_ahead in MOST_HANDS.items():
        new = partial(spot, players)
        ahead = partial(xlfuncs.push_fold, future_hands=hands_ahead)
        ours, alone = in_turns(
            min(rounds, 2), Calls(ahead, new, 2), Calls(xlfuncs.push_fold, new, 5)
        )
        work = f"`PUSH_FOLD`, {players} players, `future_hands` {hands_ahead}"
        result = f"{times(ours.seconds / alone.seconds)} the time"
        yield Row(work, ours, "the present hand alone", alone, result)


def folded_hand(number: int) -> str:
    """A six-handed history in which everyone folds."""
    stacks = RANDOM.multinomial(6000, RANDOM.dirichlet([3] * 6)) + 300
    return "\n".join(
        [
            f"PokerStars Hand #{number}: Tournament #1, Hold'em No Limit - Level V (50/100)",
            *(f"Seat {seat}: P{seat} ({stack} in chips)" for seat, stack in enumerate(stacks, 1)),
            "P5: posts small blind 50\nP6: posts big blind 100\nDealt to P4 [Kh 9c]",
            *(f"P{seat}: folds" for seat in range(1, 6)),
            "P6 collected 150 from pot",
        ]
    )


def review(folder: Path, rounds: int) -> Iterator[Row]:
    def new() -> list[object]:
        pasted = tuple(map(folded_hand, range(10)))
        return [Request((Setting("payouts", "30/20/14/10/8/6"),), pasted), Files()]

    ours, one = in_turns(
        min(rounds, 2), Calls(review_job.run, new), Calls(xlfuncs.push_fold, partial(spot, 6), 10)
    )
    result = f"{times(ours.seconds / one.seconds)} the time"
    yield Row("`review`, 10 six-handed decisions", ours, "one `PUSH_FOLD`", one, result)


def first_call(folder: Path, rounds: int) -> Iterator[Row]:
    """A new process, which has to load the tables."""
    peer, *costs = in_turns(
        rounds,
        Process(folder, sys.executable, "-c", "import numpy"),
        *(
            Process(folder, sys.executable, "-c", f"import xlfuncs; xlfuncs.{call}")
            for call in (
                "push_fold([10, 15, 8], None, [50, 30, 20], [0, 0.5, 1])",
                "range_equity('AKs', 'QQ', third='20%')",
            )
        ),
    )
    for name, ours in zip(("`PUSH_FOLD`", "`RANGE_EQUITY`"), costs, strict=True):
        result = f"{times(ours.seconds / peer.seconds)} the time"
        yield Row(f"A new process and {name}, 3 players", ours, "`import numpy`", peer, result)
