"""The real error of the simulated careers, against exact Markov chains."""

import tracemalloc

import numpy as np
import pytest

from tests.support import exact
from xlfuncs.engine import simulation

# The reference promises 0.005, and reports this as measured.
MEASURED_ERROR = 0.002


def tournament_career():
    """5,000 results in buy-ins: 85% losses and a long tail of cashes."""
    random = np.random.default_rng(1)
    cashes = np.minimum(random.pareto(1.1, 5000) * 2 + 1, 400).astype(int)
    return np.where(random.random(5000) < 0.15, cashes, -1).tolist()


HISTORIES = {
    "coin": [-1, 1],
    "ten results": [-1] * 7 + [0, 2, 8],
    "tournaments": tournament_career(),
    "one jackpot": [-1] * 499 + [550],
    "one disaster": [1] * 199 + [-190],
}


def share_at_most(sample, limits):
    return np.sort(sample).searchsorted(limits, "right") / len(sample)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("coin", 5000),
        ("ten results", 100),
        ("tournaments", 5000),
        ("one jackpot", 1000),
        ("one disaster", 777),
    ],
)
def test_ruin_at_every_bankroll_and_the_total_at_every_confidence(name, games):
    results = HISTORIES[name]
    careers = simulation.careers(np.array(results, float), games)
    reach = int(4 * np.std(results) * games**0.5)
    ruin = exact.ruin_by_bankroll(results, games, 2 * reach)[:reach]
    assert ruin[0] > 0.5 > 0.01 > ruin[-1]
    simulated = share_at_most(careers.low, -np.arange(1, reach + 1))
    assert np.abs(simulated - ruin).max() < MEASURED_ERROR
    totals, chances = exact.total_profit(results, games)
    assert np.abs(share_at_most(careers.profit, totals) - chances.cumsum()).max() < MEASURED_ERROR


@pytest.mark.slow
def test_a_rare_result_keeps_its_chance_over_the_longest_horizon():
    results, games = np.append(np.zeros(499_999), -1), 1_000_000
    never = np.mean(simulation.careers(results, games).low == 0)
    assert never == pytest.approx((1 - 1 / len(results)) ** games, abs=MEASURED_ERROR)


def test_a_longer_horizon_continues_the_same_careers(monkeypatch):
    monkeypatch.setattr(simulation, "_CAREERS", 500)
    results = np.array([-3.0, -1, 7])
    shorter = simulation.careers(results, 1)
    for games in range(2, 70):
        longer = simulation.careers(results, games)
        assert np.isin(longer.profit - shorter.profit, results).all()
        assert (longer.low == np.minimum(shorter.low, longer.profit)).all()
        shorter = longer


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_memory_does_not_grow_with_the_horizon():
    assert peak_bytes(lambda: simulation.careers(np.array([-1.0, 2]), 999_999)) < 80e6
    assert (
        peak_bytes(lambda: simulation.staking_ruin(0.55, 10, 0.1, 1, bets=3000, paths=2000, seed=0))
        < 1e6
    )
