"""Other tables. The oracle is plain ICM on the joined list."""

import numpy as np
import pytest

from tests.support.cards import each_figure
from tests.support.refusals import refused
from xlfuncs import (
    field_stacks,
    icm_bubble_factor,
    icm_call_equity,
    icm_risk_premium,
    icm_value,
    push_fold,
    push_fold_hand,
)
from xlfuncs.engine import table_in_field
from xlfuncs.engine.cards import endings
from xlfuncs.engine.cards.endings import FOLDED, Spot
from xlfuncs.functions import FUNCTIONS, grids

TABLE = {"stacks": [10, 25, 6, 14], "blinds": [0, 0, 0.5, 1]}


def falling(places):
    return 1 / np.arange(1, places + 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "others", "prizes"),
    [
        (2, [7], falling(2)),
        (9, [15], falling(10)),
        (9, field_stacks(18, 15), falling(24)),
        (10, field_stacks(171, 15), np.ones(179)),
        (30, field_stacks(50, 15, None, 2), np.ones(79)),
        (9, field_stacks(40, 1e-4), falling(45)),
        (9, field_stacks(40, 1e5), falling(45)),
        (9, field_stacks(9991, 15, None, 0), falling(9990)),
        (9, field_stacks(99_991, 15), falling(15_000)),
    ],
)
def test_every_version_of_a_table_has_the_values_of_the_joined_list(seats, others, prizes):
    tables = np.tile(np.random.default_rng(seats).uniform(1, 30, seats), (3, 1))
    for table, left in zip(tables[1:], (0.001, 0), strict=True):
        table[:2] = table[:2].sum() - left, left
    expected = [icm_value([*table, *others], None, prizes)[:seats] for table in tables]
    found = table_in_field.values(tables, np.array(others, float), prizes)
    assert found == pytest.approx(expected * (tables > 0), rel=1e-10, abs=0)


def test_players_who_go_out_rank_behind_the_whole_field():
    nothing = (0, 0, 0)
    spot = Spot((5, 4, 9), (50, 25, 12, 8, 5), (0, 0.5, 1), nothing, nothing, 0.5, others=(1, 30))
    _, values = endings.chips_and_values(spot, np.array([[3, 2, 1], [FOLDED, 2, 1]]))
    assert values[0] == pytest.approx([8, 5, icm_value([18, 1, 30], None, [50, 25, 12], 1)])
    assert values[1] == pytest.approx(icm_value([5, 0, 13, 1, 30], None, spot.prizes)[:3])


@each_figure("field_push_fold")
@pytest.mark.slow
def test_another_program_agrees(case):
    stacks, expected = case["inputs"]["stacks"], case["expected"]
    seats, payouts = len(stacks), falling(case["inputs"]["paid"])
    others = field_stacks(case["inputs"]["others"], 15)
    spot = stacks, 100_000, payouts, [*[0] * (seats - 2), 0.5, 1], [0.125] * seats
    values = push_fold(*spot, show="values", others=others)
    assert values == pytest.approx(expected["values"], abs=1e-4 * values.sum())
    assert push_fold(*spot, show="gap", others=others) < 2e-6 * values.sum()
    shares = {tuple(row[:3]): row[3] for row in push_fold(*spot, others=others)}
    assert list(shares.values())[: seats - 1] == pytest.approx(expected["push_shares"], abs=0.02)
    assert shares[seats, seats - 1, None] == pytest.approx(expected["last_call"], abs=0.02)

    pair = stacks, payouts, seats, seats - 1
    assert icm_call_equity(*pair, others=others) == pytest.approx(expected["call_equity"], abs=1e-6)
    factor = icm_bubble_factor(*pair, others=others)
    assert factor == pytest.approx(expected["bubble_factor"], abs=1e-5)


def test_with_one_prize_a_field_changes_no_range():
    in_field = push_fold(**TABLE, payouts=[1], others=field_stacks(5000, 15))
    for row, for_chips in zip(in_field, push_fold(**TABLE, payouts=[1]), strict=True):
        assert row[3] == pytest.approx(for_chips[3], abs=0.003)


def test_the_order_of_others_and_its_blanks_change_nothing():
    spot = TABLE | {"payouts": falling(6), "player": 4, "pusher": 2, "hand": "AKo"}
    gain = push_fold_hand(**spot, others=[3, 40, 12])
    assert push_fold_hand(**spot, others=[[12], [None], [3], [0], [40]]) == gain
    for nobody in 0, [None], [[0]]:
        assert push_fold_hand(**spot, others=nobody) == push_fold_hand(**spot) != gain


def test_a_pool_is_shared_by_the_table_and_the_others():
    values = push_fold(**TABLE, prize_pool=600, payouts=[1] * 6, others=[9] * 3, show="values")
    assert values.sum() == pytest.approx(600 * 4 / 7, rel=0.05)
    with refused("#NUM!", "6 paid places"):
        push_fold(**TABLE, prize_pool=600, payouts=falling(6), others=[9])


def test_a_call_counts_the_others_as_more_seats():
    others, blinds = [3, 40, 12], [0, None, 0, 0.5, 1]
    stacks = [10, None, 0, 6, 14]
    for function in icm_call_equity, icm_risk_premium:
        joined = function([*stacks, *others], falling(5), 5, 1, [*blinds, 0, 0, 0])
        assert function(stacks, falling(5), 5, 1, blinds, None, others) == pytest.approx(joined)


@pytest.mark.parametrize(
    ("others", "payouts"),
    [([3, 40], falling(4)), (field_stacks(60, 15), falling(55)), ([1] * 97, [1] * 99)],
    ids=["small", "large", "too close for subtraction"],
)
def test_the_bubble_matrix_covers_the_table(others, payouts):
    stacks = [20, None, 2, 1]
    matrix = icm_bubble_factor(stacks, payouts, others=others)
    expected = np.full((4, 4), np.nan)
    for hero, villain in (1, 3), (1, 4), (3, 1), (3, 4), (4, 1), (4, 3):
        factor = icm_bubble_factor([*stacks, *others], payouts, hero, villain)
        expected[hero - 1, villain - 1] = factor
    assert matrix == pytest.approx(expected, rel=1e-6, nan_ok=True)
    column = icm_bubble_factor(stacks, payouts, None, 3, others)
    assert column == pytest.approx(expected[:, 2], rel=1e-6, nan_ok=True)


def test_field_stacks_fill_a_column_and_may_be_equal():
    cells = grids.call(FUNCTIONS["FIELD_STACKS"], [[[4]], [[10]], [[7, None, 0, 3]], [[0]]])
    assert cells == [[15], [15]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((2, 10, [5, 5]), "nobody is at another table"),
        ((3, 10, [25, 5]), "check the average"),
        ((5.5, 10), "whole number"),
        ((100_001, 10), "to 100,000"),
        ((5, 0), "average is 0"),
        ((5, 1e308), "too large"),
        ((5, 10, None, 70), "spread is 70"),
    ],
)
def test_field_stacks_refusals(arguments, message):
    with refused("#NUM!", message):
        field_stacks(*arguments)
