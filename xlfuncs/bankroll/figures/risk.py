"""The risk of going broke if the results go on, and the stakes that a bankroll can bear.

The headline's model is a bankroll that drifts at the player's true win rate, which is known only
to within its standard error, and swings by the sample's deviation.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

from xlfuncs.bankroll.figures.plan import Plan
from xlfuncs.bankroll.figures.sample import DIGITS, FEWEST_GAMES, Sample, results_of
from xlfuncs.bankroll.records import Record
from xlfuncs.engine import ruin
from xlfuncs.engine.roots import bisect
from xlfuncs.functions.ruin import bankroll_var, ruin_prob_history

# In standard errors of the whole sample's profit. If this is not enough, no bankroll is.
LARGEST_BANKROLL = 10**8


@dataclass(frozen=True)
class Risk:
    """What does not exist is NaN."""

    win_rate: float
    # These three are the headline, and allow for an uncertain win rate.
    ruin_uncertain: float = math.nan
    bankroll_needed: float = math.nan  # at which ruin is the risk that is accepted
    stake: float = math.nan  # the average stake at which it is, with this bankroll
    # These take the win rate so far as certain.
    ruin_history: float = math.nan
    ruin_normal: float = math.nan
    ruin_history_within_horizon: float = math.nan
    ruin_normal_within_horizon: float = math.nan
    bankroll_needed_history: float = math.nan
    bankroll_needed_normal: float = math.nan
    value_at_risk_history: float = math.nan
    value_at_risk_normal: float = math.nan
    kelly_buy_in: float = math.nan
    move_down_below: float = math.nan


def headline_risk(sample: Sample, bankroll: float, accepted: float, win_rate: float) -> Risk:
    """The headline alone. Ruin and the stake need a bankroll above 0."""
    if sample.games < FEWEST_GAMES:
        return Risk(win_rate)

    def ruin_with(money: float) -> float:
        return ruin.normal(round(win_rate, 12), sample.std_dev, money, math.inf, sample.error)

    largest = LARGEST_BANKROLL * sample.games * sample.error
    needed = math.nan
    if largest and ruin_with(largest) <= accepted:
        needed = bisect(lambda money: ruin_with(money) > accepted, largest)
    if bankroll <= 0:
        return Risk(win_rate, bankroll_needed=needed)
    stake = (sample.average_stake or math.nan) * bankroll / needed
    return Risk(win_rate, ruin_with(bankroll), needed, stake)


def risk(
    games: Sequence[Record],
    sample: Sample,
    bankroll: float,
    plan: Plan,
    withdrawal: float = 0.0,
    *,
    simulate: bool = True,
) -> Risk:
    """Every figure, when `withdrawal` comes off every result.

    Two come from simulated careers, which take a moment; `simulate=False` goes without.
    """
    mean, spread = sample.win_rate - withdrawal, sample.std_dev
    headline = headline_risk(sample, bankroll, plan.risk, mean)
    if sample.games < FEWEST_GAMES:
        return headline
    results = results_of(games) - withdrawal
    swing = NormalDist().inv_cdf(plan.confidence) * spread * math.sqrt(plan.horizon)
    figures = {"value_at_risk_normal": swing - mean * plan.horizon}
    if simulate:
        figures["value_at_risk_history"] = bankroll_var(results, plan.horizon, plan.confidence)
    if simulate and bankroll > 0:
        figures["ruin_history_within_horizon"] = ruin_prob_history(results, bankroll, plan.horizon)
    if bankroll > 0:
        rate = round(mean, 12)
        figures |= {
            "ruin_history": ruin_prob_history(results, bankroll),
            "ruin_normal": ruin.normal(rate, spread, bankroll, math.inf, 0),
            "ruin_normal_within_horizon": ruin.normal(rate, spread, bankroll, plan.horizon, 0),
        }
    if round(mean, DIGITS) > 0:
        suits = spread**2 / (plan.kelly * mean)
        figures |= {
            "bankroll_needed_history": -math.log(plan.risk) / ruin.history_decay_rate(results),
            "bankroll_needed_normal": ruin.bankroll_needed(mean, spread, plan.risk),
            "move_down_below": suits,
        }
        if bankroll > 0 and (stake := sample.average_stake):
            figures["kelly_buy_in"] = bankroll * stake / max(stake, suits)
    return replace(headline, **figures)
