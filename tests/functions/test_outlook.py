"""TOURNAMENT_OUTLOOK and its engine, against exact chains and brute force."""

import itertools
import math

import numpy as np
import pytest

from xlfuncs.engine.outlook import falls, final_profit
from xlfuncs.engine.outlook.ladders import usual_ladder
from xlfuncs.engine.outlook.schedule import Schedule, Tournament
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.outlook import tournament_outlook

SIT_AND_GO = (9, 10, 1, [50, 30, 20])


def chain(prizes, cost, rois, bankroll):
    """Every figure from the exact chances of each whole sum of prizes, game by game."""
    won, alive = np.ones(1), np.ones(1)
    for played, roi in enumerate(rois, 1):
        chance = cost * (1 + roi) / np.mean(prizes)
        game = np.bincount(prizes) * chance / len(prizes)
        game[0] += 1 - chance
        won, alive = np.convolve(won, game), np.convolve(alive, game)
        alive[bankroll + np.arange(len(alive)) - played * cost <= 1e-9] = 0
    profits = np.arange(len(won)) - len(rois) * cost
    mean = won @ profits
    low, high = profits[np.searchsorted(np.cumsum(won), [0.025, 0.975])]
    spread = math.sqrt(won @ (profits - mean) ** 2)
    return [mean, spread, won[profits < -1e-9].sum(), low, high, 1 - alive.sum()]


def figures(*arguments):
    return [value for _, value in tournament_outlook(*arguments)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("prizes", "entrants", "fee", "roi", "final_roi", "games", "bankroll"),
    [
        ([5, 3, 2], 10, 0.1, 0.1, None, 1, 1.1),
        ([5, 3, 2], 10, 0, 0.0, None, 37, 5),  # the bankroll and the profit can both be exactly 0
        ([5, 3, 2], 10, 0.1, -0.2, 0.3, 1500, 70),
        ([5, 3, 2], 10, 0.1, 0.3, 0.0, 2000, 6),
        ([2], 2, 0.04, 0.02, None, 3000, 20),
        ([2] * 5, 10, 0, 1.0, None, 20, 1),  # paid every time
        ([5, 3, 2], 10, 0, -1.0, None, 20, 20),  # never paid
        ([120, 60, 30, 20, 10, *[4] * 5, *[2] * 20], 300, 0.1, -0.1, 0.4, 150, 40),
    ],
)
def test_against_an_exact_chain(prizes, entrants, fee, roi, final_roi, games, bankroll):
    rois = np.linspace(roi, roi if final_roi is None else final_roi, games)
    *final, ruin = chain(prizes, 1 + fee, rois, bankroll)
    found = figures(entrants, 1, fee, prizes, roi, games, bankroll, final_roi)
    assert found[:5] == pytest.approx(final, abs=1e-4)
    assert found[5] == pytest.approx(ruin, abs=0.004)


def test_the_check_values_with_changing_skill():
    expected = [550, 511.08, 0.1419, -443, 1555, 0.5077]
    assert figures(*SIT_AND_GO, -0.05, 1000, 300, 0.15) == pytest.approx(expected, abs=0.005)


@pytest.mark.slow
def test_a_large_field_against_plain_simulation():
    prizes, games, runs = usual_ladder(5000, 750) * 10, 200, 40_000
    random = np.random.default_rng(1)
    paid = random.random((runs, games)) < 11 * 1.2 / prizes.mean()
    paths = np.cumsum(paid * random.choice(prizes, (runs, games)) - 11, axis=1)
    _, _, loss, low, high, ruin = figures(5000, 10, 1, prizes, 0.2, games, 700)
    final = paths[:, -1]
    simulated = [final < 0, final <= low, final <= high, paths.min(axis=1) <= -700]
    assert [loss, 0.025, 0.975, ruin] == pytest.approx(np.mean(simulated, axis=1), abs=0.008)


def test_a_mix_and_its_downswings_against_every_outcome():
    """Breaking even is possible, and the top prize shares no unit with the others."""
    small = Tournament(1, np.array([2.0]), 0.1, 0.1, per_round=2)
    large = Tournament(2, np.array([1000 * math.pi / 100, 4.0]), 0.5, 0.5)
    schedule = Schedule([small, large], 3)

    def outcomes(tournament):
        chance = tournament.cost * (1 + tournament.roi) / tournament.prizes.sum()
        paid = [(prize - tournament.cost, chance) for prize in tournament.prizes]
        return [*paid, (-tournament.cost, 1 - chance * len(paid))]

    runs = np.array(list(itertools.product(*map(outcomes, [small, small, large] * 3))))
    paths, chances = np.cumsum(runs[..., 0], axis=1), runs[..., 1].prod(axis=1)
    deepest = (np.maximum.accumulate(np.maximum(paths, 0), axis=1) - paths).max(axis=1)
    found = falls.falls(schedule, 4, [3, 6])
    assert found.ruin == pytest.approx(chances @ (paths.min(axis=1) <= -4), abs=0.003)
    expected = [chances @ (deepest >= depth - 1e-9) for depth in (3, 6)]
    assert found.downswings == pytest.approx(expected, abs=0.003)
    assert final_profit.loss_chance(schedule) == pytest.approx(chances @ (paths[:, -1] < 0))
    mean = chances @ paths[:, -1]
    assert schedule.mean(3) == pytest.approx(mean)
    assert schedule.std_dev(3) ** 2 == pytest.approx(chances @ (paths[:, -1] - mean) ** 2)


def test_ruin_is_empty_without_a_bankroll_and_a_final_roi_of_0_counts():
    assert tournament_outlook(*SIT_AND_GO, 0.1, 10)[-1] == ["ruin", None]
    assert tournament_outlook(*SIT_AND_GO, 0.1, 10, None, 0, " Profit") == pytest.approx(5.5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*SIT_AND_GO, 10, 100), "type ten per cent as 10%"),
        ((*SIT_AND_GO, 0.1, 100, None, -1.5), "final_roi is -150%"),
        ((2, 10, 1, [50, 30, 20], 0.1, 100), "3 paid places but entrants is 2"),
        ((*SIT_AND_GO, 0.1, 100_001), "games is 100001"),
        ((*SIT_AND_GO, 0.1, 100, None, None, "ruin"), "bankroll is missing"),
        ((*SIT_AND_GO, 0.1, 100, None, None, "median"), 'show is "median"'),
        ((*SIT_AND_GO, -1, 100_000, 500, 1.5), "too far from roi"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(XlfuncsError, match=message):
        tournament_outlook(*arguments)


@pytest.mark.slow
def test_a_lone_payout_below_the_whole_pool_is_the_share_that_is_paid():
    def outlook(payouts):
        return tournament_outlook(200, 10, 1, payouts, 0.1, 100)

    assert outlook(0.15) == outlook(usual_ladder(200, 30))
    assert outlook(1) == outlook(2000) != outlook(0.15)
    with pytest.raises(XlfuncsError, match="payouts is a lone 15"):
        outlook(15)
