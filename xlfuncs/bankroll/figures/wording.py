"""What the dashboard, the commands and the web page all say about the figures."""

import math
from statistics import NormalDist
from typing import NamedTuple

from xlfuncs.bankroll.figures.risk import Risk
from xlfuncs.bankroll.figures.sample import DIGITS, FEWEST_GAMES, SMALL_SAMPLE, Sample, Verdict
from xlfuncs.translation import N_, _, number

_VERDICTS: dict[Verdict, str] = {
    "too_few": N_("Too few games to judge. Risk figures need at least {fewest}."),
    "no_losses": N_("You have no losing game yet, so these figures are far too kind."),
    "small_sample": N_(
        "These games cannot tell whether you win or lose: under {small} is a small sample."
    ),
    "unproven": N_("These games cannot tell whether you win or lose: luck could explain them."),
    "losing": N_("You are losing by more than luck is likely to explain."),
    "winning": N_("You are winning by more than luck is likely to explain."),
}
RUIN = N_("Risk of ruin")
NEEDED = N_("Bankroll for {risk}% risk")
STAKE = N_("Average stake for {risk}% risk")
# In place of a figure.
CANNOT_TELL = N_("cannot tell yet")
NONE_IS_ENOUGH = N_("none is enough")
NO_STAKE = N_("no stake")
MOVE_DOWN = N_("move down now")

DOUBT_OUTWEIGHS_RISK = N_(
    "No bankroll brings the risk down to {risk}% while there is a {doubt}% chance that you are "
    "not a winning player."
)
STAKES_MOVED = N_(
    "Your {kind} stakes have moved: in the last {days} days they are {ratio} times those before."
)
TOO_FEW_AT_NEW_STAKES = N_("Those {games} games are too few to judge by themselves.")


class Line(NamedTuple):
    """A figure of the headline. Where it has no `value`, `shown` says why."""

    key: str
    label: str
    value: float | None
    shown: str


def verdict_sentence(verdict: Verdict) -> str:
    return _(_VERDICTS[verdict]).format(fewest=FEWEST_GAMES, small=SMALL_SAMPLE)


def chance(value: float) -> str:
    """What is only very likely, or very unlikely, must not round to a promise."""
    if 0.999 < value < 1:
        return _("over 99.9%")
    if math.isnan(value):
        return ""
    return _("under 0.1%") if value < 0.001 else number(value, ".1%")


def is_losing(sample: Sample, risk: Risk) -> bool:
    """Beyond doubt, at the win rate that `risk` is for."""
    return round(risk.win_rate + sample.win_rate_high - sample.win_rate, DIGITS) < 0


def is_behind_in_doubt(sample: Sample, risk: Risk) -> bool:
    """Any risk figure would then only say that bad luck is going to last."""
    return round(risk.win_rate, DIGITS) <= 0 and not is_losing(sample, risk)


def headline(sample: Sample, risk: Risk, accepted: float) -> list[Line]:
    """One risk, one bankroll and one stake. What needs an unknown bankroll is left out."""
    if sample.verdict == "too_few":
        return []
    percent = number(100 * accepted, "g")

    def line(key: str, label: str, value: float, shown: str, if_losing: str = "") -> Line:
        if is_behind_in_doubt(sample, risk) or math.isnan(value):
            value_in_words = if_losing if is_losing(sample, risk) else CANNOT_TELL
            return Line(key, _(label).format(risk=percent), None, _(value_in_words))
        return Line(key, _(label).format(risk=percent), value, shown)

    money, stake = risk.bankroll_needed, risk.stake
    needed = line("bankroll_needed", NEEDED, money, number(money, ",.0f"), NONE_IS_ENOUGH)
    if math.isnan(risk.ruin_uncertain):
        return [needed]
    lines = [line("ruin", RUIN, risk.ruin_uncertain, chance(risk.ruin_uncertain)), needed]
    if sample.average_stake:
        lines.append(line("stake", STAKE, stake, number(stake), NO_STAKE))
    return lines


def why_no_bankroll(sample: Sample, risk: Risk, accepted: float) -> str:
    """For a player who is ahead, but not surely enough for any bankroll to be safe."""
    is_ahead = round(risk.win_rate, DIGITS) > 0 and not math.isnan(sample.winning_chance)
    if not (is_ahead and math.isnan(risk.bankroll_needed)):
        return ""
    doubt = number(100 * NormalDist().cdf(-risk.win_rate / sample.error), ".1f")
    return _(DOUBT_OUTWEIGHS_RISK).format(risk=number(100 * accepted, "g"), doubt=doubt)
