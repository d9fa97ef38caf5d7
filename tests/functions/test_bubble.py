"""Bubble factors and calling equities, against exact fractions: the right figure or #NUM!."""

from fractions import Fraction
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import exact
from tests.support.refusals import refused
from xlfuncs import XlfuncsError, icm_bubble_factor, icm_call_equity, icm_risk_premium
from xlfuncs.engine import icm
from xlfuncs.engine.all_in import outcomes

T, P = [12000, 12000, 9000, 3000], [50, 30, 20]


def exact_bubble_factor(stacks, payouts):
    """Seat 1 against seat 2."""
    hero, villain, *rest = map(Fraction, stacks)
    risk = min(hero, villain)
    lose, fold, win = (
        exact.values([hero + change, villain - change, *rest], payouts)[0]
        for change in (-risk, 0, risk)
    )
    return float((fold - lose) / (win - fold))


def test_the_satellite_where_plain_subtraction_fails():
    stacks, seats = [20, 2] + [1] * 98, [1] * 99
    assert icm_bubble_factor(stacks, seats, 1, 2) == pytest.approx(36.4, abs=0.05)


@pytest.mark.parametrize(
    ("stacks", "payouts"),
    [
        ([20, 2] + [1] * 98, [1] * 99),
        ([60, 3] + [1] * 58, [1] * 59),
        ([50, 2] + [1] * 58, [1] * 50),
        ([200, 2] + [1] * 58, [1] * 20),
        ([30, 30] + [1] * 48, [1] * 49),
        ([2, 20] + [1] * 58, [1] * 59),
        ([40, 2] + [1] * 48, [100] * 45 + [30]),
        ([40, 2] + [1] * 48, [101] * 49 + [100]),
        ([1, 1] + [10**6] * 20, [5, 3, 2]),
        ([1, 2] + [10**9] * 5, [1]),
        ([10**4, 1, 1, 2, 3], [1] * 4),
        ([10**12, 1, 1], [70, 30]),
        ([8, 2] + [1] * 298, [1] * 299),
    ],
)
@pytest.mark.slow
def test_satellites_and_their_kin(stacks, payouts):
    expected = exact_bubble_factor(stacks, payouts)
    assert icm_bubble_factor(stacks, payouts, 1, 2) == pytest.approx(expected, rel=1e-6)
    equity = icm_call_equity(stacks, payouts, 1, 2)
    assert equity == pytest.approx(expected / (1 + expected), rel=1e-6)


sizes = st.builds(lambda m, e: m * 10**e, st.integers(1, 30), st.sampled_from([0, 0, 1, 3, 6, 12]))


@settings(max_examples=150)
@given(st.lists(sizes, min_size=4, max_size=4), st.integers(0, 3), st.integers(1, 16), st.data())
@pytest.mark.slow
def test_never_noise(sizes, some, many, data):
    stacks = sizes[:2] + sizes[2:3] * some + sizes[3:] * many
    prize = st.sampled_from([1, 1, 2, 10**6])
    payouts = sorted(data.draw(st.lists(prize, min_size=1, max_size=len(stacks) - 1)))[::-1]
    try:
        result = icm_bubble_factor(stacks, payouts, 1, 2)
    except XlfuncsError as error:
        assert (error.kind, "too little" in str(error)) == ("#NUM!", True)
        assert max(stacks) > 10**5 * min(stacks[:2])
    else:
        assert result == pytest.approx(exact_bubble_factor(stacks, payouts), rel=1e-6)


def test_a_change_too_small_to_measure_is_refused():
    with refused("#NUM!", "too little"):
        icm_bubble_factor([10**13, 1, 10**13], [1], 1, 2)


def test_a_large_field_costs_three_evaluations_and_matches_its_chain():
    def value(hero, others):
        return exact.two_cluster_places(hero, 1, 1, others)[0, :150] @ payouts

    payouts = 1 / np.arange(1, 151)
    fold = payouts.sum() / 1000
    with mock.patch.object(icm.race, "values", wraps=icm.race.values) as spy:
        result = icm_bubble_factor([1] * 1000, payouts, 1, 2)
    assert result == pytest.approx(fold / (value(2, 998) - fold), rel=1e-9)
    assert spy.call_count == 3


@pytest.mark.slow
@pytest.mark.parametrize("seats", [300, 900])
def test_the_leader_of_a_large_satellite_gets_a_figure(seats):
    def risk(leader, others):
        """Relative digits survive, as the chain only adds and multiplies."""
        return exact.two_cluster_places(leader, 1, 1, others)[0, seats:].sum()

    stacks = [60] + [1] * 999
    factor = icm_bubble_factor(stacks, [1] * seats, 1, 2)
    fold, gain = risk(60, 999), risk(60, 999) - risk(61, 998)
    assert fold < 1e-8
    # The chain has two sizes only: villain's doubled stack lies between one stack of 1 and two.
    assert risk(59, 999) - fold < factor * gain < risk(59, 1000) - fold


def test_the_matrix_holds_each_pair_and_is_empty_elsewhere():
    stacks = [5, None, 3, 0, 2]
    matrix = icm_bubble_factor(stacks, P)
    expected = np.full((5, 5), np.nan)
    for hero, villain, other in [(0, 2, 4), (0, 4, 2), (2, 4, 0)]:
        for a, b in ((hero, villain), (villain, hero)):
            expected[a, b] = exact_bubble_factor([stacks[a], stacks[b], stacks[other]], P)
    np.testing.assert_allclose(matrix, expected)
    np.testing.assert_array_equal(icm_bubble_factor(stacks, P, 3), matrix[2])
    np.testing.assert_array_equal(icm_bubble_factor(stacks, P, None, 3), matrix[:, 2])


def test_winner_takes_all_is_a_chip_game():
    assert icm_bubble_factor(T, [1], 3, 1) == pytest.approx(1)
    premium = icm_risk_premium(T, [1], 3, 1, [0, 0, 1000, 500], [100] * 4)
    assert premium == 0


def test_equal_prizes_leave_nothing_at_stake():
    assert np.isnan(icm_bubble_factor([3, 2, 1], [5, 5, 5, 1])).all()
    for function in (icm_bubble_factor, icm_call_equity, icm_risk_premium):
        with refused("#NUM!", "nothing is at stake"):
            function([3, 2, 1], [5, 5, 5, 1], 1, 2)


@pytest.mark.parametrize(
    ("stacks", "blinds", "antes", "lose", "fold", "win"),
    [
        # Hero in the big blind covers villain, and everyone antes.
        ([90, 40, 70], [10, 0, 5], [1, 1, 1], [50, 86, 64], [79, 57, 64], [136, 0, 64]),
        # Villain's own blind is part of his all-in.
        ([30, 80, 70], [10, 5, 0], [0, 0, 0], [0, 110, 70], [20, 90, 70], [60, 50, 70]),
        # A big-blind ante is dead, so villain need not match it.
        ([30, 80, 70], [10, 0, 0], [10, 0, 0], [0, 110, 70], [10, 100, 70], [50, 60, 70]),
        # Hero is shorter than the folded blind, and wins only what he can match.
        ([6, 80, 70], [5, 0, 10], [0, 0, 0], [0, 96, 60], [1, 95, 60], [18, 78, 60]),
        # Hero's blind already covers villain, so the call is free.
        ([50, 8, 70], [10, 0, 5], [0, 0, 0], [42, 21, 65], [42, 21, 65], [63, 0, 65]),
    ],
)
def test_hands_played_out_chip_by_chip(stacks, blinds, antes, lose, fold, win):
    low, middle, high = (exact.values(table, [65, 35])[0] for table in (lose, fold, win))
    equity, in_chips = (middle - low) / (high - low), (fold[0] - lose[0]) / (win[0] - lose[0])
    arguments = stacks, [65, 35], 1, 2, blinds, antes
    assert icm_call_equity(*arguments) == pytest.approx(float(equity))
    assert icm_risk_premium(*arguments) == pytest.approx(equity - in_chips)


def test_blinds_line_up_with_seats_and_may_be_blank():
    stacks, blinds = [12000, None, 12000, 9000, 3000], [None, None, None, 1000, 500]
    assert icm_call_equity(stacks, P, 4, 1, blinds, [[None]]) == pytest.approx(0.6731, abs=5e-5)


def test_pot_odds_survive_a_stack_that_swallows_the_bet():
    assert icm_risk_premium([1e20, 1], [70, 30], 1, 2) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((T, P, 2, 2), "the same seat"),
        ((T, P, 0, 2), "hero is 0"),
        ((T, P, 1, 5), "villain is 5"),
        (([5, None, 3], P, 1, 2), "villain is seat 2, which has no chips"),
        (([0, 5, 3], P, 1, 2), "hero is seat 1, which has no chips"),
        ((T, P, 1, 2, [100, 200]), "blinds has 2 items but stacks has 4"),
        ((T, P, 1, 2, None, 100), "antes has 1 item but stacks has 4"),
        ((T, P, 1, 2, [0, 0, 0, 2000], [0, 0, 0, 1001]), "item 4 come to more than that stack"),
    ],
)
def test_refusals(arguments, message):
    with refused("#NUM!", message):
        icm_call_equity(*arguments)


def test_the_limits_of_the_matrix():
    assert np.isfinite(icm_bubble_factor(range(1, 31), [1])).sum() == 30 * 29
    with refused("#NUM!", "the limit for a matrix of bubble factors is 30"):
        icm_bubble_factor(range(1, 32), P)
    with refused("#NUM!", "select the players' cells alone"):
        icm_bubble_factor(T + [None] * 2000, P)


def test_a_stack_shorter_than_the_ante_wins_only_what_it_can_match():
    stacks, antes, blinds = np.array([0.1, 10, 10]), np.array([0.1, 0.5, 0.5]), np.zeros(3)
    as_hero, as_villain = (outcomes(stacks, *pair, blinds, antes) for pair in ((0, 1), (1, 0)))
    for after in as_hero.win, as_villain.lose:
        assert after == pytest.approx([0.3, 10.3, 9.5])
    for after in as_hero.lose, as_villain.win:
        assert after == pytest.approx([0, 10.6, 9.5])
