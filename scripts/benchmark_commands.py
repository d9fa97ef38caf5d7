"""The benchmark's lines for whole commands, and for growth with the size of the input."""

import shutil
import sys
import sysconfig
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import benchmark_peers as peers
import numpy as np
import pandas as pd
from benchmark_icm import PRIZES, RANDOM, add_icm, field, icm_value, season
from measuring import Calls, Process, Row, Work, error, faster, in_turns, times

XLFUNCS = shutil.which("xlfuncs", path=sysconfig.get_path("scripts")) or "xlfuncs"
LADDER_OPTIONS = ("--payouts", "50/30/20", "--pool", "1000")


def season_workbook(folder: Path, rows: int) -> tuple[pd.DataFrame, Path]:
    """Ten-handed events in eight columns of text, dates and numbers."""
    frame = season([10] * (rows // 10)).assign(
        Date=pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(rows) // 100, "D"),
        Country=RANDOM.choice(["Brazil", "Canada", "Germany", "Japan"], rows),
        Hands=RANDOM.integers(20, 400, rows),
        Minutes=RANDOM.integers(30, 300, rows),
        VPIP=RANDOM.random(rows).round(3),
    )
    path = folder / f"season-{rows}.xlsx"
    frame.to_excel(path, index=False, engine="xlsxwriter")
    return frame, path


def results_log(path: Path, games: int) -> Path:
    buy_ins = RANDOM.choice([11, 22, 55], games)
    log = {
        "Date": (pd.Timestamp("2020-01-01") + pd.to_timedelta(np.arange(games) // 20, "D")).date,
        "Buy-in": buy_ins,
        "Cash-out": (buy_ins * RANDOM.pareto(2, games) * 7 * (RANDOM.random(games) < 0.15)).round(
            2
        ),
    }
    pd.DataFrame(log).to_csv(path, index=False)
    return path


def league_file(folder: Path, nights: int) -> Path:
    results = season([10] * nights).drop(columns="Chips")
    results["Player"] = [f"Player {n}" for _ in range(nights) for n in RANDOM.permutation(30)[:10]]
    results["Place"] = np.tile(np.arange(1, 11), nights)
    results["Buy-in"] = 20
    results["Prize"] = np.tile([100, 60, 40, *[0] * 7], nights)
    results.to_csv(folder / f"league-{nights}.csv", index=False)
    return folder / f"league-{nights}.csv"


def fill(path: Path) -> Process:
    filled = path.with_name("filled.xlsx")
    command = (XLFUNCS, "fill", path, "-o", filled, *LADDER_OPTIONS)
    return Process(path.parent, *command, before_each=partial(filled.unlink, missing_ok=True))


def large_workbook(folder: Path, rounds: int) -> Iterator[Row]:
    frame, path = season_workbook(folder, 100_000)
    engines = {
        "pandas with openpyxl": ("openpyxl", "openpyxl"),
        "pandas with calamine and XlsxWriter": ("calamine", "xlsxwriter"),
    }
    round_trip = (sys.executable, "-c", peers.PANDAS_ROUND_TRIP, path)
    round_trips = [Process(folder, *round_trip, *pair) for pair in engines.values()]
    ours, *costs = in_turns(max(2, rounds // 2), fill(path), *round_trips)
    filled = pd.read_excel(folder / "filled.xlsx", engine="calamine")
    wrong = error(filled["ICM Value"], peers.pokerkit_loop(frame, PRIZES)["ICM Value"])
    for name, theirs in zip(engines, costs, strict=True):
        result = f"{faster(ours, theirs)}, {ours.peak_bytes / theirs.peak_bytes:.0%} of the memory"
        work = "`xlfuncs fill`, 100,000 rows of 8 columns"
        yield Row(work, ours, name, theirs, result, f"{wrong:.0e}")


def waits(folder: Path, rounds: int) -> Iterator[Row]:
    """What people wait for, at its usual size and at ten times that."""
    made = folder / "made.xlsx"

    def command(*arguments: str | Path) -> Process:
        return Process(
            folder, XLFUNCS, *arguments, before_each=partial(made.unlink, missing_ok=True)
        )

    def live(nights: int) -> Process:
        return command("league", league_file(folder, nights), "--live", "-o", made)

    def standings(rows: int) -> Process:
        return command("league", league_file(folder, rows // 10))

    def imported(games: int) -> Process:
        log = results_log(folder / f"log-{games}.csv", games)
        return command("bankroll", "import", log, "--into", made)

    def report(games: int) -> Process:
        log = results_log(folder / f"log-{games}.csv", games)
        return command("bankroll", "report", log, "--bankroll", "5000")

    numpy = Process(folder, sys.executable, "-c", "import numpy")
    for label, work_of, usual in (
        ("`league --live`, {:,} nights", live, 5),
        ("`league`, {:,} rows", standings, 5000),
        ("`bankroll import`, {:,} games", imported, 120),
        ("`bankroll import`, {:,} games", imported, 5000),
        ("`bankroll report`, {:,} games", report, 5000),
        ("`fill`, {:,} rows", lambda rows: fill(season_workbook(folder, rows)[1]), 10_000),
    ):
        sizes = (usual, 10 * usual)
        peer, *costs = in_turns(min(rounds, 3), numpy, *map(work_of, sizes))
        for size, ours in zip(sizes, costs, strict=True):
            result = f"{times(ours.seconds / peer.seconds)} the time"
            yield Row(label.format(size), ours, "`import numpy`", peer, result)


def start_up(folder: Path, rounds: int) -> Iterator[Row]:
    peer, *costs = in_turns(
        4 * rounds,
        Process(folder, sys.executable, "-c", "import numpy"),
        Process(folder, XLFUNCS, "icm", "12000", "12000", "9000", "3000", *LADDER_OPTIONS),
        Process(folder, XLFUNCS, "--help"),
    )
    for command, ours in zip(("icm", "--help"), costs, strict=True):
        result = f"{times(ours.seconds / peer.seconds)} the time"
        yield Row(f"`xlfuncs {command}`", ours, "`import numpy`", peer, result)


def scaling(folder: Path, rounds: int) -> Iterator[Row]:
    def players(count: int) -> Work:
        return Calls(icm_value, partial(field, count, count * 15 // 100), 3)

    def events(count: int) -> Work:
        return Calls(add_icm, lambda: [season([9] * count)])

    for label, work_of, count in (
        ("{:,} players", players, 100_000),
        ("`add_icm`, {:,} events", events, 100_000),
    ):
        ours, tenth = in_turns(min(rounds, 3), work_of(count), work_of(count // 10))
        time, memory = ours.seconds / tenth.seconds, ours.peak_bytes / tenth.peak_bytes
        result = f"{times(time)} the time, {times(memory)} the memory"
        yield Row(label.format(count), ours, "a tenth of it", tenth, result)
