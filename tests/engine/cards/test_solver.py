"""Solutions, judged by values and best replies that are worked out apart from the solver."""

import numpy as np
import pytest

from tests.support.cards import EVERY_HAND, GRID_NAMES, RealDeals, each_figure, grid_cells
from xlfuncs import push_fold, push_fold_hand, range_equity, range_grid


def solved(spot):
    return {tuple(row[:3]): range_grid(row[4]).ravel() for row in push_fold(**spot)}


@each_figure("heads_up_shares")
def test_heads_up_shares(case):
    push, call = (row[3] for row in push_fold(**case["inputs"]))
    assert {"push": push, "call": call} == pytest.approx(case["expected"], abs=case["tolerance"])


@pytest.mark.slow
@each_figure("heads_up_deepest_stack")
def test_the_deepest_stack_that_pushes_a_hand(case):
    for hand, deepest in case["expected"].items():
        shallower, deeper = (
            solved({"stacks": [stack] * 2, "payouts": [1], "blinds": [0.5, 1]})[1, None, None]
            for stack in (deepest - case["tolerance"], deepest + case["tolerance"] + 0.05)
        )
        cell = GRID_NAMES.index(hand)
        assert shallower[cell] >= 0.5 > deeper[cell], hand


@pytest.mark.slow
@each_figure("push_fold")
def test_other_solvers_agree(case):
    spot, expected, tolerance = case["inputs"], case["expected"], case["tolerance"]
    values = push_fold(**spot, show="values")
    assert values == pytest.approx(expected["values"], abs=tolerance["value"])
    assert push_fold(**spot, show="gap") < 2e-6 * values.sum()
    shares = {tuple(row[:3]): row[3] for row in push_fold(**spot)}
    misses = [
        abs(shares[row["player"], row["pusher"], row["caller"]] - row["share"])
        for row in expected["decisions"]
    ]
    assert max(misses) < tolerance["share"]
    assert np.mean(misses) < 0.006


@pytest.mark.parametrize("stack", [3, 7.5, 20])
def test_no_heads_up_reply_gains(stack):
    spot = {"stacks": [stack, 25], "payouts": [stack + 25], "blinds": [0.5, 1]}
    push, call = solved(spot).values()
    cells = grid_cells(*EVERY_HAND.T)
    card_bits = (1 << EVERY_HAND).sum(axis=1)
    can_meet = (card_bits[:, None] & card_bits) == 0
    called, pushed = (can_meet @ weights[cells] / 1225 for weights in (call, push))

    def showdown(against):
        return stack * (2 * range_equity("any", against.reshape(13, 13), "grid").ravel() - 1)[cells]

    push_gains = (1 - called) + called * showdown(call) + 0.5
    call_gains = pushed * (showdown(push) + 1)
    missed = [
        np.mean(np.maximum(gains, 0) - weights[cells] * gains)
        for gains, weights in ((push_gains, push), (call_gains, call))
    ]
    assert max(missed) < 2e-6 * (stack + 25)
    assert push_fold(**spot, show="gap") == pytest.approx(max(missed), abs=1e-9)
    value = stack - 0.5 + np.mean(push[cells] * push_gains)
    assert push_fold(**spot, show="values") == pytest.approx([value, stack + 25 - value])


def table(stacks, payouts=(50, 30, 20), big_blind=1, **others):
    blinds = [*[0] * (len(stacks) - 2), 0.5, big_blind]
    return {"stacks": stacks, "payouts": payouts, "blinds": blinds, **others}


REAL_SPOTS = {
    "three, with bounties": (table([10, 15, 8], antes=[0.1] * 3, bounties=[20, 10, 30]), 100_000),
    "nine, big-blind ante": (table([12, 8, 20, 15, 6, 25, 10, 18, 9], antes=[0] * 8 + [1]), 60_000),
    "big blind all-in": (table([6, 9, 4, 0.3], big_blind=0.3, bounties=[5] * 4), 20_000),
    "small blind all-in": (table([6, 9, 0.5, 7]), 20_000),
    "all-in from the ante": (table([6, 0.2, 9, 7], antes=[0.2] * 4), 20_000),
}


@pytest.mark.parametrize(("spot", "count"), REAL_SPOTS.values(), ids=REAL_SPOTS)
@pytest.mark.slow
def test_real_deals_bear_the_solution_out(spot, count):
    ranges = solved(spot)
    deals = RealDeals(spot, ranges, count)
    worth, reached = deals.play()
    values = push_fold(**spot, show="values")
    model_error = 2e-4 * values.sum()
    # Players who fold leave better cards to the rest, which the model does not allow for.
    bunching = 5e-4 * (len(values) - 2) * values.sum()

    def noise(samples):
        return 4 * samples.std(axis=0) / len(samples) ** 0.5

    assert (np.abs(worth.mean(axis=0) - values) < noise(worth) + model_error).all()

    for player in {key[0] for key in ranges}:
        all_in, fold = (deals.play(player, choice)[0][:, player - 1] for choice in (True, False))
        gains, cells = all_in - fold, deals.cells[:, player - 1]
        is_training = np.arange(count) % 2 == 0
        reply_gains = np.zeros(count)
        for key in (key for key in ranges if key[0] == player):
            # The hands that the solver plays, and those that it folds, gain what it says they do.
            said = push_fold_hand(**spot, player=player, pusher=key[1], caller=key[2]).ravel()
            for is_played in True, False:
                group = reached[key] & ((ranges[key][cells] >= 0.5) == is_played)
                if group.sum() > 300:
                    errors = gains[group] - said[cells[group]]
                    assert abs(errors.mean()) < noise(errors) + bunching, (key, is_played)

            # A reply learnt on half of the deals is tried on the other half.
            learnt = reached[key] & is_training
            reply = np.bincount(cells[learnt], gains[learnt], 169) > 0
            reply_gains += reached[key] * (reply - ranges[key])[cells] * gains
        tried = reply_gains[~is_training]
        assert tried.mean() <= noise(tried) + 1e-12
