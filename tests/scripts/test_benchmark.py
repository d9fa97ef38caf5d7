"""The benchmark runs, and its peers compute what they claim. No time is judged here."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from scripts import benchmark_peers as peers
from tests.support import exact

STACKS, PRIZES = [9, 7, 7, 4, 2], [50, 30, 20]
VALUES = np.array(exact.values(STACKS, PRIZES), float)


def test_the_reference_integral_is_exact():
    assert peers.reference_value(STACKS, PRIZES, 4) == pytest.approx(VALUES[4], rel=1e-12)


def test_the_monte_carlo_is_within_its_sampling_error():
    assert peers.monte_carlo(STACKS, PRIZES) == pytest.approx(VALUES, abs=0.8)


def test_the_pokerkit_loop_keeps_events_apart():
    frame = pd.DataFrame({"Event": ["a", "b"] * 5, "Chips": np.repeat(STACKS, 2)})
    values = peers.pokerkit_loop(frame, PRIZES)["ICM Value"].to_numpy()
    assert values == pytest.approx(np.repeat(VALUES, 2))


@pytest.mark.slow
def test_a_named_line_prints_one_row_of_the_table():
    script = Path(__file__).parents[2] / "scripts" / "benchmark.py"
    command = [sys.executable, "-X", "utf8", script, "4-3", "--rounds", "1"]
    lines = subprocess.check_output(command, encoding="utf-8").splitlines()
    header, _, row = (line.strip("| ").split(" | ") for line in lines if line.startswith("|"))
    cells = dict(zip(header, row, strict=True))
    assert cells["Work"] == "4 players, 3 paid"
    assert float(cells["Relative error"].split()[0]) < 1e-12
