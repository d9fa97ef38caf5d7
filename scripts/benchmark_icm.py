"""The benchmark's lines for calls from Python or from a cell."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from unittest import mock

import benchmark_peers as peers
import numpy as np
import pandas as pd
from measuring import Calls, Process, Row, error, faster, in_turns, times
from numpy.typing import ArrayLike

import xlfuncs
from xlfuncs.engine import race

RANDOM = np.random.default_rng(0)
PRIZES = [500.0, 300.0, 200.0]

Field = tuple[list[float], list[float]]
Valuer = Callable[[list[float], list[float]], ArrayLike]


def ladder(paid: int) -> list[float]:
    return [1000 / place for place in range(1, paid + 1)]


def field(players: int, paid: int) -> Field:
    """New lognormal stacks, and prizes proportional to 1 / place."""
    return RANDOM.lognormal(9, 0.8, players).tolist(), ladder(paid)


def season(seats: Sequence[int]) -> pd.DataFrame:
    """An event for each number of seats."""
    events = np.repeat(np.arange(len(seats)), seats)
    return pd.DataFrame(
        {
            "Event": [f"Game {number}" for number in events + 1],
            "Player": [f"Player {number}" for number in np.arange(len(events)) % 997 + 1],
            "Chips": RANDOM.lognormal(9, 0.8, len(events)).round().astype(int),
        }
    )


def icm_value(stacks: list[float], prizes: list[float]) -> ArrayLike:
    values: ArrayLike = xlfuncs.icm_value(stacks, None, prizes)
    return values


def add_icm(frame: pd.DataFrame) -> pd.DataFrame:
    return xlfuncs.add_icm(frame, payouts=[50, 30, 20], pool=1000)


def _error_of(valuer: Valuer, stacks: list[float], prizes: list[float]) -> float:
    sample = np.argsort(stacks)[[0, len(stacks) // 2, -1]]
    right = [peers.reference_value(stacks, prizes, player) for player in sample]
    return error(np.asarray(valuer(stacks, prizes))[sample], right)


def one_field(players: int, paid: int, folder: Path, rounds: int) -> Iterator[Row]:
    small = players < 10
    peer: Valuer = peers.pokerkit_icm if small else peers.monte_carlo
    new = partial(field, players, paid)
    # Every batch lasts about 20 ms or more.
    batches = (1000, 1) if small and paid > 3 else (1000, 1000) if small else (5, 1)
    ours, theirs = in_turns(rounds, Calls(icm_value, new, batches[0]), Calls(peer, new, batches[1]))
    stacks, prizes = new()
    errors = (
        f"{_error_of(icm_value, stacks, prizes):.0e} (peer {_error_of(peer, stacks, prizes):.0e})"
    )
    result = faster(ours, theirs)
    if players >= 10_000:
        script = f"import xlfuncs; xlfuncs.icm_value({stacks}, None, {prizes})"
        (folder / "one_call.py").write_text(script)
        (whole,) = in_turns(2, Process(folder, sys.executable, "one_call.py"))
        result += f", {whole.memory} in all"
    name = "pokerkit" if small else "Monte Carlo"
    yield Row(f"{players:,} players, {paid:,} paid", ours, name, theirs, result, errors)


def middle_fields(folder: Path, rounds: int) -> Iterator[Row]:
    sizes = ((18, 9), (27, 9), (45, 7), (90, 15), (200, 30))
    calls = [Calls(icm_value, partial(field, *size), 200) for size in ((9, 9), *sizes)]
    final_table, *costs = in_turns(rounds, *calls)
    for (players, paid), ours in zip(sizes, costs, strict=True):
        result = f"{times(ours.seconds / final_table.seconds)} the time"
        wrong = f"{_error_of(icm_value, *field(players, paid)):.0e}"
        yield Row(
            f"{players} players, {paid} paid", ours, "our 9 and 9", final_table, result, wrong
        )


def small_events(folder: Path, rounds: int) -> Iterator[Row]:
    def new() -> list[pd.DataFrame]:
        return [season([9] * 10_000)]

    loop = partial(peers.pokerkit_loop, prizes=PRIZES)
    ours, theirs = in_turns(rounds, Calls(add_icm, new, 3), Calls(loop, new))
    (frame,) = new()
    wrong = error(add_icm(frame)["ICM Value"], loop(frame)["ICM Value"])
    work = "`add_icm`, 10,000 nine-handed events"
    yield Row(work, ours, "pokerkit loop", theirs, faster(ours, theirs), f"{wrong:.0e}")


def middle_events(folder: Path, rounds: int) -> Iterator[Row]:
    def new(events: int = 10_000) -> list[pd.DataFrame]:
        seats = RANDOM.integers(18, 46, events).tolist()
        paid = RANDOM.integers(7, 10, events).tolist()
        ladders = [ladder(k) + [np.nan] * (n - k) for n, k in zip(seats, paid, strict=True)]
        return [season(seats).assign(Payout=np.concatenate(ladders))]

    ours, small = in_turns(
        min(rounds, 2), Calls(xlfuncs.add_icm, new), Calls(add_icm, lambda: [season([9] * 10_000)])
    )
    result = f"{times(ours.seconds / small.seconds)} the time"
    yield Row(
        "`add_icm`, 10,000 events of 18 to 45, 7 to 9 paid", ours, "nine-handed", small, result
    )


def bubble_matrix(folder: Path, rounds: int) -> Iterator[Row]:
    new = partial(field, 30, 9)
    ours, one = in_turns(rounds, Calls(xlfuncs.icm_bubble_factor, new), Calls(icm_value, new, 100))
    result = f"{times(ours.seconds / one.seconds)} the time, for 870 all-ins"
    yield Row("Bubble factors of 30 players, 9 paid", ours, "one `icm_value`", one, result)


def cell_per_player(folder: Path, rounds: int) -> Iterator[Row]:
    from xlfuncs import udfs

    def by_udf(stacks: list[float], prizes: list[float]) -> list[float]:
        columns = [[[number] for number in numbers] for numbers in (stacks, prizes)]
        udf = vars(udfs)["ICM_VALUE"]
        return [udf(columns[0], None, columns[1], [[seat + 1.0]]) for seat in range(len(stacks))]

    def uncached(stacks: list[float], prizes: list[float]) -> list[float]:
        return [xlfuncs.icm_value(stacks, None, prizes, seat + 1) for seat in range(len(stacks))]

    new = partial(field, 1000, 150)
    ours, theirs = in_turns(min(rounds, 2), Calls(by_udf, new), Calls(uncached, new))
    stacks, prizes = new()
    with mock.patch.object(race, "values", wraps=race.values) as engine:
        cells = by_udf(stacks, prizes)
    result = f"evaluations of the field: {engine.call_count}"
    wrong = f"{error(cells, icm_value(stacks, prizes)):.0e}"
    yield Row("1,000 cells, one player each", ours, "no cache", theirs, result, wrong)
