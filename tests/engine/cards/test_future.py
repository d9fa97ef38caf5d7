"""Future hands, against single solves, another program, and a published game."""

from itertools import product

import numpy as np
import pytest

from tests.support.cards import each_figure
from xlfuncs import icm_value, progress, push_fold
from xlfuncs.engine.cards import endings, future
from xlfuncs.engine.cards.tree import tree_for

PRIZES = [50, 30, 20]


@each_figure("future_hands")
@pytest.mark.slow
def test_another_program_agrees(case):
    spot, expected = case["inputs"], case["expected"]
    assert push_fold(**spot, show="values") == pytest.approx(expected["values"], abs=0.05)
    pushes = [row[3] for row in push_fold(**spot) if row[1] is None]
    assert pushes == pytest.approx(expected["push_shares"], abs=0.03)


def given_play(*pushes):
    """Nobody calls, so the first of these players who holds any hand takes the blinds."""
    rows = push_fold([9] * (len(pushes) + 1), None, [1], [*[0] * (len(pushes) - 1), 0.5, 1])
    return [[*row[:3], "none" if row[1] else pushes[row[0] - 1]] for row in rows]


@pytest.mark.parametrize(
    ("antes", "next_hand"),
    [([0, 0, 0, 1], [9, 3.5, 6, 7.5]), ([0.25] * 4, [8.75, 3.25, 6.75, 7.25])],
)
@pytest.mark.slow
def test_the_first_to_act_posts_the_next_big_blind(antes, next_hand):
    level = {"payouts": PRIZES, "blinds": [0, 0, 0.5, 1], "antes": antes, "show": "values"}
    steal = given_play("any", "none", "none")
    found = push_fold([5, 9, 4, 8], **level, given=steal, future_hands=1)
    assert found == pytest.approx(np.roll(push_fold(next_hand, **level), 1), abs=0.02)


@pytest.mark.slow
def test_a_short_stack_that_is_left_all_in_by_the_next_blinds_keeps_its_chance():
    level = {"payouts": PRIZES, "blinds": [0, 0.5, 1], "antes": [0.25] * 3, "show": "values"}
    found = push_fold([0.35, 9, 7], **level, given=given_play("none", "any"), future_hands=1)
    assert found == pytest.approx(np.roll(push_fold([10.5, 5.75, 0.1], **level), 1), abs=0.02)


def test_progress_rises_and_can_cancel():
    seen = []

    def watch(_doing, finished):
        seen.append(finished)
        if finished > 0.6:
            raise KeyboardInterrupt

    with progress.watching(watch), pytest.raises(KeyboardInterrupt):
        push_fold([7, 8, 9], None, PRIZES, [0, 0.5, 1], future_hands=2)
    assert len(seen) > 3
    assert seen == sorted(seen)


@pytest.mark.slow
def test_six_hands_come_near_the_whole_game():
    found = push_fold([4500] * 3, None, PRIZES, [0, 300, 600], show="values", future_hands=6)
    assert found == pytest.approx([33.712, 33.43, 32.859], abs=0.15)


@pytest.mark.slow
def test_the_whole_three_player_game_of_ganzfried_and_sandholm():
    """AAMAS 2008: 13,500 chips in units of 300, blinds 300/600. ICM is 0.37 off on average."""
    states = np.array(
        [(a, b, 45 - a - b) for a, b in product(range(1, 44), repeat=2) if a + b < 45]
    )
    state_of = np.zeros((46, 46), int)
    state_of[states[:, 0], states[:, 1]] = np.arange(len(states))
    tree, unit = tree_for(3, None), 1000.0
    posted = endings.post(states * unit, np.array([0, 1, 2]) * unit, np.zeros(3))
    after, _ = endings.settle(*posted, tree.ranks[:, None])
    before = np.broadcast_to(posted[0], after.shape).reshape(-1, 3)
    by_icm = endings.prize_values(before, after.reshape(-1, 3), np.array(PRIZES), np.empty(0))
    by_icm = by_icm.reshape(after.shape)
    # A split pot may leave half a unit. Rounding the running total keeps all the chips.
    chips = np.diff(np.round(after.cumsum(axis=2) / unit).astype(int), prepend=0)
    goes_on = chips.all(axis=2, keepdims=True)
    next_state = state_of[chips[..., 1], chips[..., 2]]

    def outcome_values(values):
        return np.where(goes_on, np.roll(values, 1, axis=1)[next_state], by_icm)

    values = icm = np.array([icm_value(state, None, PRIZES) for state in states])
    for _round in range(4):
        batches = np.array_split(outcome_values(values), 12, axis=1)
        chances = np.hstack([future.outcome_chances(tree, batch) for batch in batches])
        for _hand in range(60):
            values = np.einsum("ot,ots->ts", chances, outcome_values(values))

    assert len(states) == 946
    assert np.abs(values - icm).mean() == pytest.approx(0.37, abs=0.02)
    assert values[state_of[15, 15]] == pytest.approx([33.712, 33.43, 32.859], abs=0.05)
    assert values[state_of[3, 21]] == pytest.approx([24.142, 38.26, 37.599], abs=0.05)
