"""Each ruin formula against something that does not use it."""

import math
from collections import defaultdict
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import exact
from tests.support.refusals import refused
from xlfuncs import (
    bankroll_needed,
    bankroll_var,
    ruin_prob,
    ruin_prob_history,
    ruin_prob_normal,
    ruin_prob_sim,
)

TEN_RESULTS = [-10] * 7 + [0, 20, 80]


def ruin_by_chain(chance, odds, target):
    """Solve the Markov chain: the ruin of every bankroll from 0 to below the target."""
    system = np.eye(target) - (1 - chance) * np.eye(target, k=-1) - chance * np.eye(target, k=odds)
    system[0] = start_broke = np.eye(target)[0]
    return np.linalg.solve(system, start_broke)


def integral(function, low, high, steps=200_001):
    """Simpson's rule."""
    x, width = np.linspace(low, high, steps, retstep=True)
    y = function(x)
    return (y[:-1:2] + 4 * y[1::2] + y[2::2]).sum() * width / 3


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((0.55, 1000, 100), 0.134431),
        ((0.45, 20), 1),
        ((0.5, 20), 1),
        ((0.25, 20, 1, None, 3), 1),
        ((0.55, 1000, 50, 0), 0.018072),
        ((0.9, 0), 1),
        ((1, 0), 1),
        ((0.1, 100, 1, 100), 0),
        ((0, 101, 1, 100), 0),
        ((0.1, 1e300, 1e-300, 1e200), 0),
        ((1, 5), 0),
        ((0, 5, 1, 10), 1),
        ((0.25, 30, 1, 100, 3), 0.7),
        ((0.4, 5e6, 1, 5e6 + 1), 1 / 3),
    ],
)
def test_fixed_bets(arguments, expected):
    assert ruin_prob(*arguments) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize("chance", [0.1, 0.45, 0.5 - 1e-13, 0.5, 0.5 + 1e-9, 0.55, 0.99])
def test_even_odds_match_a_markov_chain(chance):
    result = [ruin_prob(chance, bets * 25, 25, 1000) for bets in range(40)]
    assert result == pytest.approx(ruin_by_chain(chance, 1, 40), abs=1e-12)


@pytest.mark.slow
@pytest.mark.parametrize(("chance", "odds"), [(0.4, 2), (0.9, 2), (0.2, 5), (0.06, 30)])
def test_whole_odds_match_a_markov_chain(chance, odds):
    result = [ruin_prob(chance, bets, odds=odds) for bets in range(30)]
    assert result == pytest.approx(ruin_by_chain(chance, odds, 700)[:30], abs=1e-11)


def test_a_losing_game_at_odds_lies_between_the_chains_of_its_overshoots():
    chain = ruin_by_chain(0.3, 2, 30)[20]
    assert ruin_prob(0.3, 20, 1, 30, 2) < chain < ruin_prob(0.3, 20, 1, 31, 2)


@pytest.mark.parametrize(
    ("chance", "odds", "bets"),
    [
        (0.5 + 1e-7, 1, 3e6),
        (0.5 + 2**-53, 1, 1e15),
        (1 / 3 + 1e-9, 2, 1e8),
        (0.5, 1e12, 3),
        (0.99, 0.02, 2),
    ],
)
def test_digits_survive_a_thin_edge_and_long_odds(chance, odds, bets):
    with localcontext(prec=80):
        p, low, high = Decimal(chance), Decimal(0), Decimal(1)
        for _ in range(120):
            r = (low + high) / 2
            low, high = (r, high) if p * r ** (Decimal(odds) + 1) + 1 - p > r else (low, r)
        expected = float(r ** Decimal(bets))
    assert ruin_prob(chance, bets, odds=odds) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("rate", "spread", "bankroll", "horizon"),
    [(2.5, 100, 1000, 100), (0, 80, 500, 40), (-3, 60, 900, 250), (-50, 10, 5000, 100)],
)
def test_a_horizon_matches_the_integral_of_the_first_passage_time(rate, spread, bankroll, horizon):
    def density(t):
        variance = spread**2 * t
        bell = np.exp(-((bankroll + rate * t) ** 2) / (2 * variance))
        return bankroll / t * bell / np.sqrt(2 * np.pi * variance)

    expected = integral(density, 1e-9, horizon)
    assert ruin_prob_normal(rate, spread, bankroll, horizon) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("horizon", [None, 500])
@pytest.mark.parametrize(("rate", "error"), [(1.5, 17 / 15), (-1, 2), (5, 0.3), (1, 40)])
def test_an_uncertain_win_rate_matches_the_average_over_it(rate, error, horizon):
    def weighted(rates):
        bell = np.exp(-(((rates - rate) / error) ** 2) / 2) / (error * math.sqrt(2 * math.pi))
        return bell * [ruin_prob_normal(w, 17, 300, horizon) for w in rates.tolist()]

    edges = sorted([rate - 12 * error, -8, 0, 8, rate + 12 * error])
    expected = sum(integral(weighted, *edges[i : i + 2], 1001) for i in range(4))
    assert ruin_prob_normal(rate, 17, 300, horizon, error) == pytest.approx(expected, rel=1e-6)


def test_the_normal_formula_is_the_limit_of_small_bets_and_of_long_horizons():
    endless = ruin_prob_normal(0.02, math.sqrt(1 - 0.02**2), 30)
    assert endless == pytest.approx(ruin_by_chain(0.51, 1, 600)[30], rel=1e-3)
    assert ruin_prob_normal(1.5, 17, 300, 1e9) == pytest.approx(ruin_prob_normal(1.5, 17, 300))


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((0, 17, 300), 1),
        ((-1, 17, 300), 1),
        ((5, 17, 0), 1),
        ((1, 0, 300), 0),
        ((0, 0, 300), 0),
        ((-1, 0, 300), 1),
        ((-1, 0, 300, 299), 0),
        ((-1, 0, 300, 300), 1),
        ((0, 0, 300, 0, 1), 0.5),
        ((1.5, 17, 300, 0, 0), 0.04441),
    ],
)
def test_normal_edge_cases(arguments, expected):
    assert ruin_prob_normal(*arguments) == pytest.approx(expected, abs=5e-6)


@given(st.floats(0.01, 100), st.floats(1, 1000), st.floats(1e-6, 0.99))
def test_the_bankroll_needed_has_that_risk(rate, spread, risk):
    bankroll = bankroll_needed(rate, spread, risk)
    assert ruin_prob_normal(rate, spread, bankroll) == pytest.approx(risk)


@given(
    st.floats(-10, 10),
    st.floats(1, 200),
    st.lists(st.floats(0, 1e4), min_size=2, max_size=2).map(sorted),
    st.lists(st.floats(0.1, 1e5), min_size=2, max_size=2).map(sorted),
    st.just(0) | st.floats(0, 5),
)
def test_normal_ruin_falls_with_the_bankroll_and_rises_with_time(rate, spread, money, time, error):
    richer, base, longer, endless = (
        ruin_prob_normal(rate, spread, money[i], horizon, error)
        for i, horizon in ((1, time[0]), (0, time[0]), (0, time[1]), (0, None))
    )
    assert np.diff([0, richer, base, longer, endless, 1]).min() > -1e-12


@given(st.floats(0, 1), st.floats(0, 500), st.floats(0, 500), st.floats(0.1, 9), st.booleans())
def test_fixed_bet_ruin_falls_with_the_bankroll(chance, bankroll, more, odds, stops):
    richer, base = (ruin_prob(chance, b, 1, 600 * stops, odds) for b in (bankroll + more, bankroll))
    assert np.diff([0, richer, base, 1]).min() > -1e-12


@pytest.mark.slow
def test_the_endless_history_figure_is_exact_for_equal_losses_and_a_bound_otherwise():
    chain = exact.ruin_by_bankroll([result // 10 for result in TEN_RESULTS], 8000, 300)
    assert ruin_prob_history(TEN_RESULTS, 200) == pytest.approx(chain[19], rel=1e-6)
    uneven = [-5, -3, -1, 2, 11]
    chain = exact.ruin_by_bankroll(uneven, 4000, 400)
    assert ruin_prob_history(uneven, 24) < chain[19] < ruin_prob_history(uneven, 20)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (([0, 5, 20], 1), 0),
        (([0, 0], 1), 0),
        (([0, 5], 1, 100), 0),
        (([1e9, -5e-324], 1), 0),
        (([-1, 1], 1e9), 1),
        (([0.1, 0.2, -0.3], 50), 1),
        (([-3, 1], 50), 1),
        (([5], 0), 1),
        (([-0.1], 0.8, 7), 0),
        (([-0.1], 0.8, 8), 1),
        (([None, *TEN_RESULTS, ""], 200, 0), 0.14008),
    ],
)
def test_history_edge_cases(arguments, expected):
    assert ruin_prob_history(*arguments) == pytest.approx(expected, abs=5e-6)


@pytest.mark.slow
def test_history_ruin_falls_with_the_bankroll_and_rises_with_time():
    by_time = [ruin_prob_history(TEN_RESULTS, 200, games) for games in (255, 256, 257, 2000, None)]
    by_money = [ruin_prob_history(TEN_RESULTS, money, 255) for money in (200.01, 200, 199.99)]
    assert by_time == sorted(by_time)
    assert by_money == sorted(by_money)
    assert by_time[0] == pytest.approx(
        exact.ruin_by_bankroll(TEN_RESULTS, 255, 4000)[199], abs=0.002
    )


@pytest.mark.slow
@pytest.mark.parametrize(("games", "confidence"), [(1, 0.5), (30, 0.99), (2000, 0.95), (50, 0.1)])
def test_value_at_risk_has_the_confidence_asked_for(games, confidence):
    results = [result // 10 for result in TEN_RESULTS]
    loss = bankroll_var(results, games, confidence)
    totals, chances = exact.total_profit(results, games)
    assert chances[-totals < loss].sum() - 0.002 < confidence
    assert chances[-totals <= loss].sum() + 0.002 > confidence


def test_value_at_risk_is_negative_when_even_that_case_is_a_profit():
    assert bankroll_var([5], 10) == -50


def test_breaking_even_is_exactly_zero():
    assert bankroll_var([-0.3, 0.1, 0.1, 0.1], 4, 0.5) == 0


def test_a_fixed_stake_approaches_gambler_s_ruin():
    estimate, error = ruin_prob_sim(0.55, 1000, 0, 100, 2000)
    assert error == pytest.approx(math.sqrt(0.134431 * (1 - 0.134431) / 10_000), rel=0.05)
    assert estimate == pytest.approx(0.134431, abs=3 * error)


def test_a_proportional_stake_matches_every_sequence_of_bets():
    chance, share, odds = Fraction(2, 5), Fraction(3, 10), 2
    alive = {Fraction(5): Fraction(1)}
    for _ in range(12):
        after = defaultdict(Fraction)
        for money, likelihood in alive.items():
            stake = max(share * money, 1)
            after[money + odds * stake] += likelihood * chance
            after[money - stake] += likelihood * (1 - chance)
        alive = {money: likelihood for money, likelihood in after.items() if money >= 1}
    estimate, error = ruin_prob_sim(chance, 50, share, 10, 12, odds, paths=200_000)
    assert estimate == pytest.approx(float(1 - sum(alive.values())), abs=3 * error)


def test_simulated_ruin_falls_with_the_bankroll_and_rises_with_the_bets():
    by_money = [ruin_prob_sim(0.5, 20 - i / 10, 0.2, 1, 50, paths=200)[0] for i in range(100)]
    by_bets = [ruin_prob_sim(0.5, 20, 0.2, 1, bets, paths=200)[0] for bets in range(1, 100)]
    for estimates in (by_money, by_bets):
        assert estimates == sorted(estimates)
        assert estimates[0] < estimates[-1]


def test_simulation_edge_cases():
    assert ruin_prob_sim(1, 0.99, 0.1, 1, 5).tolist() == [1, 0]
    assert ruin_prob_sim(1, 10, 1, 1, 3000, 5, paths=10).tolist() == [0, 0]
    assert ruin_prob_sim(0, 0.3, 0, 0.1, 2).tolist() == [0, 0]
    assert ruin_prob_sim(0, 0.3, 0, 0.1, 3).tolist() == [1, 0]
    assert len({ruin_prob_sim(0.5, 5, 0, 1, 50, seed=seed)[0] for seed in (None, 0, 1)}) == 2


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ruin_prob, (55, 100), "type 55%"),
        (ruin_prob, (0.55, -1), "bankroll is -1"),
        (ruin_prob, (0.55, 100, 0), "bet is 0"),
        (ruin_prob, (0.55, 100, 1, 50, 0), "odds is 0"),
        (ruin_prob_normal, (1, -17, 300), "std_dev is -17"),
        (ruin_prob_normal, (1, 17, 300, -1), "horizon is -1"),
        (bankroll_needed, (0, 17), "no bankroll is enough"),
        (bankroll_needed, (1, 17, 5), "type 5%"),
        (bankroll_needed, (1, 17, 0), "risk is 0"),
        (bankroll_needed, (1e-300, 1e300), "too large"),
        (ruin_prob_history, ([None], 100), "results holds 0 numbers"),
        (ruin_prob_history, ([1, -1], 100, 2.5), "horizon is 2.5"),
        (ruin_prob_history, ([1, -1], 100, 1_000_001), "to 1,000,000"),
        (ruin_prob_sim, (0.5, 10, 10, 1, 100), "fraction is 10"),
        (ruin_prob_sim, (0.5, 10, 0, 0, 100), "min_bet is 0"),
        (ruin_prob_sim, (0.5, 10, 0, 1, 100_000), "paths of at most 2,500"),
        (bankroll_var, ([1, -1], 0), "horizon is 0"),
        (bankroll_var, ([1, -1], 10, 1), "confidence is 1"),
    ],
)
def test_refusals(function, arguments, message):
    with refused("#NUM!", message):
        function(*arguments)
