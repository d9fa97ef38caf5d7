"""The arguments and results. tests/engine/cards/ proves the solutions."""

from unittest import mock

import numpy as np
import pytest

from tests.support.cards import each_figure
from tests.support.refusals import refused
from xlfuncs import push_fold, push_fold_hand, range_equity, range_grid
from xlfuncs.engine.cards import solver

THREE = {"stacks": [10, 15, 8], "payouts": [50, 30, 20], "blinds": [0, 0.5, 1], "antes": [0.1] * 3}
FIVE = {"stacks": [9] * 5, "blinds": [0, 0, 0, 0.5, 1], "antes": None}


def test_rows_are_pushes_then_calls_then_overcalls_and_count_empty_seats():
    spot = {"stacks": [10, None, 15, 8, None], "blinds": [0, None, 0.5, 1, None]}
    spot |= {"payouts": [50, 30, 20], "antes": [0.1, None, 0.1, 0.1, 0]}
    rows = push_fold(**spot)
    assert [row[:3] for row in rows] == [
        [1, None, None], [3, None, None], [3, 1, None], [4, 1, None], [4, 3, None], [4, 1, 3]
    ]  # fmt: skip
    assert [row[3:] for row in rows] == [row[3:] for row in push_fold(**THREE)]
    assert np.isnan(push_fold(**spot, show="values")).tolist() == [0, 1, 0, 0, 1]


@each_figure("blinds_with_given_ranges")
def test_two_blinds_with_given_ranges_are_exact(case):
    inputs, expected = case["inputs"], case["expected"]
    small, big, *folded = inputs["stacks"]
    stacks, first = [*folded, small, big], len(folded) + 1
    given = [[seat, None, None, "none"] for seat in range(1, first)]
    given += [[first, None, None, inputs["push"]], [first + 1, first, None, inputs["call"]]]
    spot = {"stacks": stacks, "payouts": inputs.get("payouts", [sum(stacks)]), "given": given}
    spot["blinds"] = [*[0] * len(folded), *inputs["blinds"]]

    values = np.roll(push_fold(**spot, show="values"), 2)
    assert values == pytest.approx(expected["values"], abs=1e-5)
    for key, player, pusher in ("push_gain", first, None), ("call_gain", first + 1, first):
        for hand, gain in expected[key].items():
            found = push_fold_hand(**spot, player=player, pusher=pusher, hand=hand)
            assert found == pytest.approx(gain, abs=1e-5)


@each_figure("push_fold_hand")
def test_hand_values_among_three(case):
    spot = case["inputs"] | {"given": [list(row.values()) for row in case["inputs"]["given"]]}
    found = {hand: push_fold_hand(**spot, hand=hand) for hand in case["expected"]}
    assert found == pytest.approx(case["expected"], abs=case["tolerance"])


def test_a_result_can_be_given_back():
    rows = push_fold(**THREE)
    with_blanks = [*rows, [None] * 5]
    assert push_fold(**THREE, given=with_blanks) == rows
    for show in "values", "gap":
        assert push_fold(**THREE, given=rows, show=show) == pytest.approx(
            push_fold(**THREE, show=show)
        )


def test_the_others_reply_to_a_given_range():
    spot = {"stacks": [10, 10], "payouts": [1], "blinds": [0.5, 1], "given": [[1, 0, 0, 0.2]]}
    pushed, called = (row[4] for row in push_fold(**spot))
    # Calling risks 9 to win a pot of 20.
    assert (range_grid(called) == (range_equity("any", pushed, "grid") > 0.45)).all()


def test_a_clear_gain_is_played_and_a_clear_loss_is_not():
    for player, pusher, caller, _, text in push_fold(**THREE):
        gains = push_fold_hand(**THREE, player=player, pusher=pusher, caller=caller)
        is_clear = np.abs(gains) > 0.05
        assert (range_grid(text) == (gains > 0))[is_clear].all()


def test_ranges_that_cannot_be_dealt_together_still_have_values():
    given = [[*row[:3], "AA"] for row in push_fold(**THREE)]
    assert push_fold(**THREE, given=given, show="values").sum() == pytest.approx(100)
    assert np.isfinite(push_fold_hand(**THREE, given=given, player=3, pusher=1, caller=2)).all()


def test_bounties_alone_are_something_at_stake():
    assert push_fold(**THREE | {"payouts": [10, 10, 10]}, bounties=[5] * 3)[0][3] > 0.1


def test_a_stack_shorter_than_the_ante_wins_only_what_it_can_match():
    values = push_fold([10, 0.1], None, [10.1], [0.5, 1], [0.5, 0.5], show="values")
    assert values == pytest.approx([10, 0.1])


def test_on_a_satellite_bubble_even_aces_fold():
    spot = {"stacks": [1, 30, 25], "payouts": [1, 1], "blinds": [0, 0.5, 1]}
    assert push_fold_hand(**spot, player=3, pusher=2, hand="AhAd") < 0


@pytest.mark.slow
def test_a_short_stack_posts_what_it_has():
    spot = {"stacks": [10, 15, 1.4], "payouts": [50, 30, 20], "blinds": [0, 0.5, 1]}
    rows = push_fold(**spot, antes=[0, 0, 1])
    assert [row[:3] for row in rows] == [[1, None, None], [2, None, None], [2, 1, None]]
    values = push_fold(**spot, antes=[0, 0, 1], show="values")
    assert values == pytest.approx(push_fold(**spot, antes=[0, 0, 0.4], show="values"))


@pytest.mark.slow
def test_a_big_blind_who_is_all_in_from_the_ante_may_be_typed_as_posting_0():
    spot = THREE | {"stacks": [10, 15, 0.1]}
    assert push_fold(**spot | {"blinds": [0, 0.5, 0]}) == push_fold(**spot)


def test_a_hand_with_no_decision_is_a_showdown_of_random_cards():
    spot = {"stacks": [0.5, 9.5], "payouts": [10], "blinds": [0.5, 1]}
    assert push_fold(**spot) == []
    assert push_fold(**spot, show="values") == pytest.approx([0.5, 9.5])


def test_cells_share_one_solution_and_cannot_spoil_it():
    spot = THREE | {"stacks": [4, 5, 6]}
    with mock.patch.object(solver, "solve", wraps=solver.solve) as solve:
        push_fold(**spot, show="values")[:] = 0
        push_fold_hand(**spot, player=1)[:] = 0
        assert push_fold(**spot, show="values").sum() == pytest.approx(100)
        assert push_fold_hand(**spot, player=1, hand="AA") > 0
    assert solve.call_count == 1


def test_an_unsolved_spot_says_so(monkeypatch):
    monkeypatch.setattr(solver, "_CHECKS", (10,))
    monkeypatch.setattr(solver, "GAP_BOUND", 1e-7)
    spot = THREE | {"stacks": [7, 7.01, 7.02]}
    assert push_fold(**spot, show="gap") > 1e-7 * 100
    with refused("#NUM!", "no stable ranges"):
        push_fold(**spot)
    with refused("#NUM!", "no stable ranges"):
        push_fold_hand(**spot, player=1)


@pytest.mark.parametrize(
    ("changes", "kind", "message"),
    [
        ({"stacks": [10, 0, 8]}, "#NUM!", "stacks item 2 is 0"),
        ({"stacks": [10] * 11}, "#NUM!", "limit for push or fold is 10"),
        ({"stacks": [10]}, "#NUM!", "one player"),
        ({"blinds": [0.5, 1, 0]}, "#NUM!", "blinds item 1 is not in the last two seats"),
        ({"blinds": [0, 1, 0.5]}, "#NUM!", "blinds item 2 is the larger"),
        ({"blinds": [0, 1, 0]}, "#NUM!", "blinds item 3 is 0"),
        ({"blinds": [0, 500, 1000]}, "#NUM!", "both all-in from posting"),
        ({"payouts": [10] * 20}, "#NUM!", "nothing is at stake"),
        ({"payouts": [10] * 5, "others": [4, 9]}, "#NUM!", "nothing is at stake"),
        ({"payouts": [0.5, 0.3, 0.2], "bounties": [9] * 3}, "#NUM!", "give prize_pool"),
        ({"others": [5], "bounties": [9] * 3}, "#NUM!", "bounties cannot be valued with others"),
        ({"others": [5, "x"]}, "#VALUE!", "others item 2"),
        ({"others": [1e12]}, "#NUM!", "same unit"),
        ({"others": [5] * 99_998}, "#NUM!", "the limit is 100,000"),
        ({"future_hands": 7}, "#NUM!", "future_hands is 7"),
        ({"future_hands": 1.5}, "#NUM!", "whole number"),
        ({"future_hands": 1, "others": [5]}, "#NUM!", "leave it out, or others"),
        ({"future_hands": 1, "bounties": [9] * 3}, "#NUM!", "leave it out, or bounties"),
        (FIVE | {"future_hands": 2}, "#NUM!", "the limit for 5 players is 1"),
        ({"stacks": [9, 9, 0.3], "blinds": [0, 0.5, 0.2], "future_hands": 1}, "#NUM!", "in full"),
        ({"blinds": None}, "#VALUE!", "blinds is missing"),
        ({"antes": 0.1}, "#NUM!", "antes has 1 item"),
        ({"given": [[1, None, None, "AA"]] * 2}, "#NUM!", "given row 2 repeats"),
        ({"given": [[1, 2, None, "AA"]]}, "#NUM!", "given row 1: player 1 must act after"),
        ({"given": [[1, None, None, "AZ"]]}, "#VALUE!", 'given row 1: range has "AZ"'),
        ({"given": [[1, "AA"]]}, "#VALUE!", "given row 1 has 2 of 4 cells"),
        ({"player": 3}, "#NUM!", "player 3 is the big blind"),
        ({"player": 3, "caller": 2}, "#NUM!", "caller is given without a pusher"),
        ({"player": 3, "pusher": 2, "caller": 1}, "#NUM!", "must act after"),
        ({"stacks": [10, 15, 1], "player": 3, "pusher": 1}, "#NUM!", "all-in from posting"),
        ({"player": 2, "pusher": 1, "given": [[1, 0, 0, "none"]]}, "#NUM!", "pusher is given no"),
        ({"hand": "AK"}, "#VALUE!", "hand is not one hand"),
        ({"hand": [[None]]}, "#VALUE!", "hand is blank; give one such as 77"),
        ({"hand": 0.004}, "#VALUE!", "hand is not one hand"),
    ],
)
def test_refusals(changes, kind, message):
    with refused(kind, message):
        push_fold_hand(**THREE | {"player": 1} | changes)
