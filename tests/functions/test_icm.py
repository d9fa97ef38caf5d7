"""ICM_VALUE, ICM_PLACE_PROB and CHIP_EV, with the rules for stacks and payouts."""

import math

import numpy as np
import pytest

from tests.support import exact
from tests.support.refusals import refused
from xlfuncs import chip_ev, icm_place_prob, icm_value

S, T, P = [1000, 2500, 1500], [12000, 12000, 9000, 3000], [50, 30, 20]
EMPTY = math.nan


@pytest.mark.parametrize(
    ("stacks", "pool", "payouts", "expected"),
    [
        (S, 1000, P, [288.57, 383.93, 327.50]),
        (T, 1000, P, [310.14, 310.14, 269.16, 110.56]),
        (S, 1000, [0.5, 0.3, 0.2], [288.57, 383.93, 327.50]),
        (S, 1000, [500, 300, 200], [288.57, 383.93, 327.50]),
        (S, None, [500, 300, 200], [288.57, 383.93, 327.50]),
        (S, 1000, [50, 30, 20, None, "", 0], [288.57, 383.93, 327.50]),
        (S, 1000, [50, 50, 50], [333.33, 333.33, 333.33]),
        (S, 1000, [100, 0, 0], [200, 500, 300]),
        (S, 1000, 1, [200, 500, 300]),
        ([50, 50, 0], 100, P, [40, 40, 20]),
        ([100, 0, 0], 100, P, [50, 25, 25]),
        ([100, 0, 0, 0, 0], 100, P, [50, 12.5, 12.5, 12.5, 12.5]),
        ([60, 40], None, P, [42, 38]),
        ([60, 40], 80, P, [42, 38]),
        ([None, 60, None, 40], 80, P, [EMPTY, 42, EMPTY, 38]),
        ([60, 40], 0.3, [0.2, 0.1, 0.05], [0.16, 0.14]),
        ([5], None, P, [50]),
        ([1e308, 1e308], 10, [1], [5, 5]),
        ([5e-324, 1e-323], 9, [1], [3, 6]),
    ],
)
def test_values(stacks, pool, payouts, expected):
    values = icm_value(stacks, pool, payouts)
    assert values.tolist() == pytest.approx(expected, abs=0.005, nan_ok=True)
    one_by_one = [icm_value(stacks, pool, payouts, seat + 1) for seat in range(len(stacks))]
    np.testing.assert_array_equal(one_by_one, values)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 0, None], 100, P), "stacks holds no chips"),
        (([], 100, P), "stacks holds no chips"),
        ((S, 0, P), "prize_pool is 0 or blank"),
        ((S, [[None]], P), "prize_pool is 0 or blank"),
        ((S, -5, P), "prize_pool is -5"),
        ((S, math.nan, P), "prize_pool is nan"),
        ((S, 100, [50, None, 20]), "payouts item 2 is blank"),
        ((S, 100, [None, 50]), "payouts item 1 is blank"),
        ((S, 100, [30, 50, 20]), "payouts item 2 is larger than item 1"),
        ((S, 100, [50, 0, 20]), "payouts item 3 is larger than item 2"),
        ((S, 100, [50, -1]), "payouts item 2 is -1"),
        ((S, 100, [0, None]), "payouts holds no prize"),
        (([60, 40], 1000, P), "a stack of 0 for each player who is out, or list only the payouts"),
        (([60, None, 40], 100, P), "3 paid places but stacks has 2 players"),
        ((S, 100, P, 4), "player is 4; give a whole number from 1 to 3"),
        ((S, 100, P, 1.5), "player is 1.5"),
        ((S, 100, P, -1), "player is -1"),
        (([1] * 100_001, 100, P), "the limit for a field is 100,000"),
    ],
)
def test_refusals(arguments, message):
    with refused("#NUM!", message):
        icm_value(*arguments)


def test_payouts_are_required():
    with refused("#VALUE!", "payouts is missing"):
        icm_value(S, 1000)


@pytest.mark.slow
def test_the_limit_counts_players_and_not_empty_seats():
    assert icm_value([1] * 100_000 + [None], None, P, 1) == pytest.approx(0.001)


def test_zero_means_left_out():
    assert icm_value(S, 1000, P, 0).tolist() == icm_value(S, 1000, P).tolist()
    assert icm_place_prob(S, 0, 0).tolist() == icm_place_prob(S).tolist()


@pytest.mark.parametrize("stacks", [S, [4, 0, 2, 0, 1], [9, 5, 0] * 7], ids=str)
def test_every_shape_of_place_chances_with_an_empty_seat(stacks):
    expected = np.insert(np.array(exact.places(stacks), float), 1, EMPTY, axis=0)
    seats = [stacks[0], None, *stacks[1:]]

    def same(result, wanted):
        return result == pytest.approx(wanted, abs=1e-12, nan_ok=True)

    assert same(icm_place_prob(seats), expected)
    for seat in (1, 2, 3, len(seats)):
        assert same(icm_place_prob(seats, seat), expected[seat - 1])
        assert same(icm_place_prob(seats, seat, 2), expected[seat - 1, 1])
    for place in range(1, len(stacks) + 1):
        assert same(icm_place_prob(seats, None, place), expected[:, place - 1])


def test_places_run_to_the_number_of_players():
    with refused("#NUM!", "place is 3; give a whole number from 1 to 2"):
        icm_place_prob([1, None, 2], None, 3)


@pytest.mark.slow
def test_only_the_matrix_of_places_stops_at_1000_players():
    assert icm_place_prob([1] * 1000) == pytest.approx(0.001, abs=1e-12)
    with refused("#NUM!", "the limit for a matrix of places is 1,000"):
        icm_place_prob([1] * 1001)
    assert icm_place_prob([1] * 2000, 7) == pytest.approx(0.0005, abs=1e-12)
    assert icm_place_prob([1] * 2000, None, 7) == pytest.approx(0.0005, abs=1e-12)


def test_a_whole_column_is_refused_for_a_matrix():
    with refused("#NUM!", "select the players' cells alone"):
        icm_place_prob([1] * 1000 + [None] * 50_000)


def test_chip_ev():
    assert chip_ev(S, 1000, 1) == pytest.approx(200)
    assert chip_ev([1e308, 0, 1e308], 10).tolist() == [5, 0, 5]
    with refused("#NUM!", "prize_pool is 0"):
        chip_ev(S, 0)
