"""Side pots, places and bounties after a showdown."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cards import each_figure, settle
from xlfuncs.engine.cards import endings
from xlfuncs.engine.cards.endings import FOLDED, Spot


def spot_of(inputs):
    nothing = [0] * len(inputs["stacks"])
    prizes = [*inputs["payouts"], *nothing][: len(nothing)]
    others = (tuple(inputs.get(key, nothing)) for key in ("blinds", "antes", "bounties"))
    return Spot(tuple(inputs["stacks"]), tuple(prizes), *others, inputs.get("cash_share", 0.5))


def values_after(spot, *ranks):
    return endings.chips_and_values(spot, np.array(ranks))[1]


@each_figure("showdown")
def test_worked_showdowns(case):
    spot, ranks = spot_of(case["inputs"]), [*case["inputs"]["hand_ranks"], FOLDED]
    expected = case["expected"]
    after, values = endings.chips_and_values(spot, np.array([ranks]))
    assert after[0] * spot.unit == pytest.approx(expected["stacks_after"])
    in_prizes = values_after(spot._replace(bounties=(0,) * len(ranks)), ranks)[0]
    assert in_prizes == pytest.approx(expected["prize_values"], abs=1e-4)
    assert values[0] == pytest.approx(expected["with_bounties"], abs=1e-4)


def test_equal_stacks_that_go_out_together_share_their_prizes():
    spot = spot_of({"stacks": [5, 5, 9], "payouts": [50, 30, 20], "blinds": [0, 0.5, 1]})
    assert values_after(spot, [2, 3, 1])[0] == pytest.approx([25, 25, 50])


def test_decimals_leave_no_crumb_of_a_stack():
    # 10.1 - 0.2 and 10 - 0.1 differ in floating point.
    inputs = {"stacks": [10, 10.1], "payouts": [1], "blinds": [0.5, 1], "antes": [0.1, 0.2]}
    spot = spot_of(inputs | {"bounties": [4, 6]})
    after, values = endings.chips_and_values(spot, np.array([[1, 2], [2, 1]]))
    assert (after == 0).tolist() == [[False, True], [True, False]]
    assert values.tolist() == [[11, 0], [0, 11]]


@pytest.mark.parametrize(
    ("antes", "ranks", "expected"),
    [
        ([0.5] * 4, [1, FOLDED, FOLDED, 2], [0.4, 9.5, 9, 11.2]),
        ([0.5] * 4, [1, 2, FOLDED, 3], [0.4, 20.7, 9, 0]),
        ([0.5] * 4, [2, FOLDED, FOLDED, 1], [0, 9.5, 9, 11.6]),
        ([0, 0, 0, 2], [1, FOLDED, FOLDED, 2], [2.3, 10, 9.5, 8.3]),
    ],
)
def test_only_a_big_blind_ante_goes_whole_to_a_stack_shorter_than_it(antes, ranks, expected):
    inputs = {"stacks": [0.1, 10, 10, 10], "payouts": [1], "blinds": [0, 0, 0.5, 1]}
    spot = spot_of(inputs | {"antes": antes})
    after, _ = endings.chips_and_values(spot, np.array([ranks]))
    assert after[0] * spot.unit == pytest.approx(expected)


@pytest.mark.slow
@given(st.data())
def test_any_showdown_matches_a_count_in_fractions(data):
    players = data.draw(st.integers(2, 5))

    def per_seat(*choices):
        return data.draw(st.lists(st.sampled_from(choices), min_size=players, max_size=players))

    stacks = [*per_seat(0.4, 0.9, 3, 3.1, 8)[:-2], *per_seat(1.5, 3, 3.1, 8)[-2:]]
    inputs = {
        "stacks": stacks,
        "payouts": [40, 25, 20, 10, 5][: data.draw(st.integers(1, players))],
        "blinds": [*[0] * (players - 2), 0.5, 1],
        "antes": per_seat(0, 0.1, 0.2),
        "bounties": per_seat(0, 7, 20),
        "cash_share": data.draw(st.sampled_from([0.5, 1])),
    }
    seats = data.draw(st.sets(st.integers(0, players - 1), min_size=2, max_size=3))
    ranks = [rank if seat in seats else FOLDED for seat, rank in enumerate(per_seat(1, 2, 3))]
    bets = [
        Fraction(str(stack)) - Fraction(str(ante)) if rank < FOLDED else Fraction(blind)
        for stack, ante, blind, rank in zip(
            stacks, inputs["antes"], inputs["blinds"], ranks, strict=True
        )
    ]
    expected = settle(inputs, bets, {seat: -ranks[seat] for seat in seats})
    assert values_after(spot_of(inputs), ranks)[0] == pytest.approx(expected)
