"""Players whose true win rate is known, to see that intervals and chances mean what they say."""

from datetime import datetime

import numpy as np
import pytest

from xlfuncs.bankroll.figures.plan import USUAL_ENTRANTS
from xlfuncs.bankroll.figures.risk import headline_risk
from xlfuncs.bankroll.figures.sample import sample
from xlfuncs.bankroll.records import Record

pytestmark = pytest.mark.slow

DAY = datetime(2026, 1, 1)
PLAYERS = 400


def prizes(entrants):
    """In buy-ins, after a tenth of rake. It is not the ladder that the product assumes."""
    shares = np.array([50, 30, 20]) if entrants == 9 else np.arange(1, entrants // 7 + 1) ** -0.9
    return 0.9 * entrants * shares / shares.sum()


def returns(random, entrants, roi, size):
    """What each buy-in of 1 brings back. No entrants is a cash game, in which stacks are lost."""
    if not entrants:
        return random.gamma(2, (1 + roi) / 2, size)
    ladder = prizes(entrants)
    return random.choice(ladder, size) * (random.random(size) < (1 + roi) / ladder.mean())


def judged(cash_outs, entrants, is_stated=True):
    kind = {0: "Cash", 9: "Sit & Go"}.get(entrants, "Tournament")
    field = entrants if is_stated else None
    games = [Record(DAY, kind, 1.0, cash_out, entrants=field) for cash_out in cash_outs.tolist()]
    return sample(games, USUAL_ENTRANTS)


def players(entrants, roi, games, is_stated=True, count=PLAYERS):
    logs = returns(np.random.default_rng(entrants + games), entrants, roi, (count, games))
    return [judged(log, entrants, is_stated) for log in logs]


@pytest.mark.parametrize("games", [12, 100, 500])
@pytest.mark.parametrize(
    ("entrants", "is_stated", "most_misses"),
    [(0, True, 0.09), (9, True, 0.07), (45, True, 0.06), (2000, True, 0.05), (2000, False, 0.08)],
)
def test_the_interval_holds_the_true_win_rate(entrants, is_stated, most_misses, games):
    found = players(entrants, 0.2, games, is_stated)
    misses = np.mean([not each.win_rate_low <= 0.2 <= each.win_rate_high for each in found])
    print(f"{misses:.1%} missed")
    assert misses <= most_misses
    assert np.mean([each.verdict == "losing" for each in found]) <= 0.015
    if entrants < 10 and games > 12:  # nor is it needlessly wide
        assert misses >= 0.02


@pytest.mark.parametrize(("entrants", "least"), [(0, 1), (9, 1), (45, 1), (500, 0.9), (2000, 0.6)])
def test_1000_games_at_minus_50_per_cent_are_called_losing(entrants, least):
    found = players(entrants, -0.5, 1000, count=100)
    called_losing = np.mean([each.verdict == "losing" for each in found])
    print(f"{called_losing:.0%} called losing")
    assert called_losing >= least


@pytest.mark.parametrize(("entrants", "spread"), [(0, 0.2), (9, 0.35), (500, 0.5)])
def test_the_chance_of_being_a_winner(entrants, spread):
    """Among players of many skills, those who are told 90% or more win that often, and so on."""
    random = np.random.default_rng(entrants)
    rois = random.uniform(-spread, spread, 2 * PLAYERS) * 1.8
    told = np.array(
        [judged(returns(random, entrants, roi, 200), entrants).winning_chance for roi in rois]
    )
    for low, high in ((0, 0.1), (0.1, 0.5), (0.5, 0.9), (0.9, 1)):
        group = (low <= told) & (told <= high)
        print(low, high, group.sum(), told[group].mean(), (rois[group] > 0).mean())
        assert (rois[group] > 0).mean() == pytest.approx(told[group].mean(), abs=0.12)


@pytest.mark.parametrize(("entrants", "bankroll"), [(0, 10), (9, 25), (180, 80)])
def test_the_risk_of_ruin_is_how_often_players_go_broke(entrants, bankroll):
    random = np.random.default_rng(entrants)
    told, broke = [], []
    for roi in random.uniform(-0.3, 0.6, PLAYERS) * (1 if entrants else 0.4):
        so_far = judged(returns(random, entrants, roi, 400), entrants)
        if so_far.win_rate > 0:
            told.append(headline_risk(so_far, bankroll, 0.05, so_far.win_rate).ruin_uncertain)
            career = np.cumsum(returns(random, entrants, roi, 30_000) - 1)
            broke.append(career.min() <= -bankroll)
    print(np.mean(told), np.mean(broke))
    assert np.mean(told) == pytest.approx(np.mean(broke), abs=0.06)
