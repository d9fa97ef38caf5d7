from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import exact
from xlfuncs import XlfuncsError, icm_save, icm_value, last_longer

T, P = [12000, 12000, 9000, 3000], [500, 300, 200]
STACKS = st.lists(st.integers(1, 10**5), min_size=3, max_size=5)


def orders(stacks):
    """Each finishing order with its exact chance, the winner first."""
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for seat in order:
            chance *= Fraction(stacks[seat], left)
            left -= stacks[seat]
        yield order, chance


@pytest.mark.parametrize(
    ("paid_by", "ladder", "own_money"),
    [
        ("first", [450, 300, 200, 50], 0),
        ("all", [475, 285, 190, 50], 0),
        ("pockets", [*P, 50], 12.5),
    ],
)
def test_a_save_is_the_new_ladder_less_the_old(paid_by, ladder, own_money):
    gains = np.subtract(exact.values(T, ladder), exact.values(T, P)).astype(float) - own_money
    np.testing.assert_allclose(icm_save(T, None, P, 50, paid_by), gains, atol=1e-10)
    np.testing.assert_allclose(icm_save(T, 1000, [5, 3, 2], 50, paid_by.upper()), gains, atol=1e-10)


@given(STACKS, st.sampled_from(["first", "all", "pockets"]), st.integers(0, 20))
def test_gains_add_up_to_nothing(stacks, paid_by, amount):
    assert icm_save([*stacks, 0], None, [70, 30], amount, paid_by).sum() == pytest.approx(
        0, abs=1e-9
    )


def test_a_player_who_has_just_bubbled_gets_the_save_and_pays_nothing():
    gains = icm_save([5, None, 3, 0], None, [70, 30], 10, "pockets")
    np.testing.assert_allclose(gains, [-5, np.nan, -5, 10])


@pytest.mark.parametrize(
    ("prizes", "paid_by", "most"),
    [
        (P, "first", 200),
        ([400, 350, 250], "first", 50),
        ([90], "first", 45),
        (P, "all", 166.66),
        (P, "pockets", 200),
    ],
)
def test_the_ladder_may_not_rise(prizes, paid_by, most):
    assert icm_save(T, None, prizes, most, paid_by)[3] > 0
    with pytest.raises(XlfuncsError, match=f"save at most {most}$"):
        icm_save(T, None, prizes, most + 0.01, paid_by)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((T[:3], None, P, 5), "no bubble"),
        ((T[:2], None, P, 5), "no bubble"),
        ((T, None, P), "amount is missing"),
        ((T, None, P, -5), "negative"),
        ((T, None, P, 5, "house"), "paid_by"),
    ],
)
def test_a_save_that_cannot_be(arguments, words):
    with pytest.raises(XlfuncsError, match=words):
        icm_save(*arguments)


@pytest.mark.slow
@given(STACKS, st.data())
def test_a_last_longer_against_every_order_of_the_whole_table(stacks, data):
    stakes = [10, 25, *(data.draw(st.sampled_from([None, 0, 5])) for _ in stacks[2:])]
    pot = sum(filter(None, stakes))
    expected = [-float(stake) if stake else np.nan for stake in stakes]
    for order, chance in orders(stacks):
        last, next_to_last = [seat for seat in order if stakes[seat]][:2]
        expected[last] += float(chance) * pot * 0.7
        expected[next_to_last] += float(chance) * pot * 0.3
    np.testing.assert_allclose(last_longer(stacks, stakes, [70, 30]), expected, atol=1e-9)


def test_a_busted_players_stake_stays_in_the_pot():
    np.testing.assert_allclose(last_longer([3, 1, 0], [20, 20, 20], 0), [25, -5, -20])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((T, [20, None, None, None]), "needs two"),
        ((T, [20, 20]), "one for each seat"),
        (([5, None, 5], [1, 1, 1]), "stacks item 2 is blank"),
        (([5, 0, 0], [None, 1, 1]), "decided already"),
        ((T, [20, 20, None, None], [5, 3, 2]), "only 2 players"),
        ((T, [1e308] * 4), "too large"),
    ],
)
def test_a_last_longer_that_cannot_be(arguments, words):
    with pytest.raises(XlfuncsError, match=words):
        last_longer(*arguments)


def test_the_manuals_recipes():
    values = icm_value(T, None, P)
    assert 0.1 * values[0] / values[3] == pytest.approx(0.2805, abs=5e-5)
    # The chance that seat 4 makes the top two and seat 1 does not.
    merged = icm_value([T[0] + T[3], T[1], T[2]], None, [1, 1])[0]
    by_orders = sum(c for order, c in orders(T) if 3 in order[:2] and 0 not in order[:2])
    assert merged - icm_value(T, None, [1, 1])[0] == pytest.approx(float(by_orders), abs=1e-14)
