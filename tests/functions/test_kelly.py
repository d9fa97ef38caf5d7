import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.refusals import refused
from xlfuncs import kelly_fraction, kelly_outcomes


def best_on_a_grid(chances, returns):
    """The stake with the highest expected log growth, to 1/20,000 of the largest safe stake."""
    stakes = np.linspace(0, 1, 20_000, endpoint=False) / -min(returns)
    return stakes[(np.log1p(np.outer(stakes, returns)) @ chances).argmax()]


@pytest.mark.slow
@given(st.floats(0.01, 0.99), st.floats(0.05, 100))
def test_two_outcomes_maximise_log_growth(chance, odds):
    stake = kelly_fraction(chance, odds)
    assert stake == pytest.approx(best_on_a_grid([chance, 1 - chance], [odds, -1]), abs=1e-4)
    assert kelly_outcomes([chance, 1 - chance], [odds, -1]) == pytest.approx(stake, abs=1e-12)


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(1, 50), st.floats(-3, 200)), min_size=1, max_size=6))
def test_many_outcomes_maximise_log_growth(outcomes):
    weights, returns = np.array([*outcomes, (100, -1)]).T
    chances = weights / weights.sum()
    stake = kelly_outcomes(chances, returns)
    assert stake == pytest.approx(best_on_a_grid(chances, returns), abs=1e-4)
    assert kelly_outcomes(chances, returns, 0.25) == stake / 4


def test_certain_bets():
    assert (kelly_fraction(0), kelly_fraction(0.5), kelly_fraction(1)) == (0, 0, 1)
    assert kelly_outcomes([1], [0]) == 0


def test_a_fair_bet_is_exactly_zero():
    assert kelly_fraction(0.4, 1.5) == kelly_outcomes([0.4, 0.6], [1.5, -1]) == 0


def test_blank_rows_and_impossible_outcomes_are_skipped():
    assert kelly_outcomes([0.6, None, 0.4, 0], [1, None, -1, -50]) == pytest.approx(0.2)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (kelly_fraction, (55,), "win_prob is 55.*type 55%"),
        (kelly_fraction, (-0.1,), "win_prob is -0.1"),
        (kelly_fraction, (0.55, 0), "odds is 0"),
        (kelly_fraction, (0.55, 1, [[None]]), "multiplier is 0 or blank"),
        (kelly_outcomes, ([0.5, 0.4], [1, -1]), "add up to 0.9"),
        (kelly_outcomes, ([60, 40], [1, -1]), "as in 70%"),
        (kelly_outcomes, ([0.6, 0.4], [1, -1, 2]), "has 2 items but net_returns has 3"),
        (kelly_outcomes, ([0.6, 0.4], [1, None]), "net_returns item 2 is blank"),
        (kelly_outcomes, ([0.6, 0.4], [1, 0]), "no loss"),
    ],
)
def test_refusals(function, arguments, message):
    with refused("#NUM!", message):
        function(*arguments)
