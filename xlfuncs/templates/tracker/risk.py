"""Workings for the risk of going broke, as the player plays and with a regular withdrawal."""

from dataclasses import dataclass

from xlfuncs.bankroll.figures import wording
from xlfuncs.bankroll.figures.sample import DIGITS
from xlfuncs.templates.kit import Cells, Workings, _, literal
from xlfuncs.templates.tracker import headline
from xlfuncs.templates.tracker.addresses import ROW
from xlfuncs.templates.tracker.decay import decay_rate
from xlfuncs.templates.tracker.sample import Judged
from xlfuncs.templates.tracker.settings import (
    ACCEPTED_RISK,
    CONFIDENCE,
    GAMES_AHEAD,
    KELLY_MULTIPLIER,
    WITHDRAWAL,
)


@dataclass(frozen=True)
class RiskCells:
    is_shown: Cells
    win_rate: Cells
    headline: headline.Headline
    ruin_history: Cells
    ruin_normal: Cells
    needed_history: Cells
    needed_normal: Cells
    value_at_risk: Cells
    kelly: Cells
    move_down: Cells


def work_out(workings: Workings, judged: Judged) -> list[RiskCells]:
    workings.section(_("Risk, as you play"))
    as_played = _risk(workings, judged, "0", "TRUE")
    workings.section(_("Risk, with the withdrawal"))
    amount = f"IF(ISNUMBER({WITHDRAWAL.name}),{WITHDRAWAL.name},0)"
    return [as_played, _risk(workings, judged, amount, f"{amount}>0")]


def _risk(workings: Workings, judged: Judged, withdrawal: str, is_wanted: str) -> RiskCells:
    value, variance, at_risk = workings.value, judged.variance, judged.at_risk
    taken = value(_("Taken off every result"), withdrawal)
    is_shown = value(_("Shown?"), f"AND({judged.games}>0,{is_wanted})")
    rate = value(_("Win rate"), f"{judged.mean}-{taken}")
    has_edge = value(
        _("Enough games, and winning?"), f"AND({judged.is_enough},ROUND({rate},{DIGITS})>0)"
    )
    worst = value(_("Worst loss"), f"{taken}-{judged.lowest}")
    decay = _decay(workings, judged, taken, rate, worst, f"AND({is_shown},{has_edge},{worst}>0)")

    is_losing = value(_("Losing beyond doubt?"), f"ROUND({rate}+{judged.margin},{DIGITS})<0")
    not_found, none_is_enough = (
        literal(_("not found")),
        headline.in_words(is_losing, wording.NONE_IS_ENOUGH),
    )
    from_decay = f"IF({decay}>0,EXP(-MIN(700,{decay}*MAX(0,{at_risk}))),{not_found})"
    ruin_normal = value(
        _("Ruin, by the normal formula"),
        f"IF({judged.is_steady},IF({worst}>0,1,0),"
        f"IF({has_edge},EXP(-MIN(700,2*{rate}*MAX(0,{at_risk})/{variance})),1))",
    )
    surprise = f"-LN({ACCEPTED_RISK.name})"
    needed_history = f"IF({worst}<=0,0,IF({decay}>0,{surprise}/{decay},{not_found}))"
    swing = f"NORMSINV({CONFIDENCE.name})*SQRT({variance}*{GAMES_AHEAD.name})"
    move_down_now = headline.in_words(is_losing, wording.MOVE_DOWN)
    move_down = value(
        _("Bankroll that suits these stakes"),
        f"IF({has_edge},{variance}/({KELLY_MULTIPLIER.name}*{rate}),{move_down_now})",
    )
    stake = judged.average_stake
    kelly = f"IF({stake}=0,{literal(_('no buy-ins'))},{at_risk}*{stake}/MAX({stake},{move_down}))"
    return RiskCells(
        is_shown=is_shown,
        win_rate=rate,
        headline=headline.work_out(workings, judged, rate, is_losing, ruin_normal),
        ruin_history=value(
            _("Ruin, from your own results"), f"IF({worst}<=0,0,IF({has_edge},{from_decay},1))"
        ),
        ruin_normal=ruin_normal,
        needed_history=value(
            _("Bankroll needed, from your own results"),
            f"IF({has_edge},{needed_history},{none_is_enough})",
        ),
        needed_normal=value(
            _("Bankroll needed, by the normal formula"),
            f"IF({has_edge},{surprise}*{variance}/(2*{rate}),{none_is_enough})",
        ),
        value_at_risk=value(
            _("Value at risk, by the normal formula"),
            f"IF({judged.is_enough},{swing}-{rate}*{GAMES_AHEAD.name},0)",
        ),
        kelly=value(
            _("Kelly buy-in"),
            f"IF({has_edge},{kelly},{headline.in_words(is_losing, wording.NO_STAKE)})",
        ),
        move_down=move_down,
    )


def _decay(
    workings: Workings, judged: Judged, taken: Cells, rate: Cells, worst: Cells, has_root: str
) -> Cells:
    games = judged.games
    exists = workings.value(_("Is there a decay rate to find?"), has_root)
    ceiling = workings.value(_("The decay rate is at most"), f"IF({exists},LN({games})/{worst},0)")
    # Exact in the limit of no edge, where the steps have too few digits to improve on it.
    guess = f"2*{rate}/({judged.observed_variance}*(1-1/{games})+{rate}^2)"
    # Other rows get the result 0 and the weight 0.
    weight = f"({ROW.chosen_key.all}>={judged.first_key})"
    result = f"({ROW.change.all}-{taken})*{weight}"
    return decay_rate(
        workings,
        exists,
        guess,
        ceiling,
        average=lambda a: f"SUMPRODUCT(EXP(-{a}*{result})*{weight})/{games}",
        slope=lambda a: f"-SUMPRODUCT(EXP(-{a}*{result})*{result})/{games}",
    )
