"""Every result's points under the house rules."""

import math

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.league import points
from xlfuncs.league.night import Night, Result, add_known, or_zero
from xlfuncs.league.points import Scoring
from xlfuncs.league.rules import HouseRules
from xlfuncs.league.selection import find_nights
from xlfuncs.translation import _


def is_recorded(nights: list[Night], figure: str) -> bool:
    """Whether any result has this figure."""
    return any(not math.isnan(getattr(r, figure)) for night in nights for r in night.results)


def scoring_for(nights: list[Night], rules: HouseRules) -> Scoring | None:
    """How places earn points. None if the files list the points, or have no places."""
    if rules.points or is_recorded(nights, "points") or not is_recorded(nights, "place"):
        return rules.points
    return points.built_in_scoring("linear")


def score(nights: list[Night], scoring: Scoring | None, rules: HouseRules) -> list[Finding]:
    """Set each result's points. Returns warnings."""
    warnings = _missing_figures(nights, scoring, rules)
    doubled, unknown = doubled_nights(nights, rules)
    has_bonus = rules.attendance_points or rules.knockout_points
    for index, night in enumerate(nights):
        if scoring:
            warnings += points.award(night, scoring)
        for result in night.results:
            if has_bonus or not math.isnan(result.extra_points):
                bonus = _for_playing(result, rules) if has_bonus else math.nan
                result.points = add_known(result.points, result.extra_points, bonus)
            if index in doubled:
                result.points *= 2
    needs_points = rules.points or rules.best or rules.drop or rules.double or rules.final
    if needs_points and not is_recorded(nights, "points"):
        raise XlfuncsError.at(
            nights[0].source,
            "there are no finishing places to give points for; "
            "add a Place column, or leave out the options that need points",
        )
    for text in unknown:
        problem = _('no night is called "{name}"; give its name, date or number, such as {night}')
        message = Message.at(Setting("double"), problem.format(name=text, night=nights[-1].name))
        warnings.append(Finding("warning", "unknown-night", message))
    return warnings


def _for_playing(result: Result, rules: HouseRules) -> float:
    return rules.attendance_points + rules.knockout_points * or_zero(result.knockouts)


def _missing_figures(
    nights: list[Night], scoring: Scoring | None, rules: HouseRules
) -> list[Finding]:
    warnings = []
    if scoring is None and is_recorded(nights, "points"):
        for night in nights:
            if not is_recorded([night], "points"):
                mend = _('"{night}" has no points; add them, or give ').format(night=night.name)
                message = Message.at(night.source, mend, Setting("points", "linear"))
                warnings.append(Finding("warning", "no-points", message))
    is_needed = {name: bool(scoring and scoring.uses(name)) for name in ("knockouts", "rebuys")}
    is_needed["knockouts"] |= bool(rules.knockout_points) or "knockouts" in rules.tie_break
    problems = {
        "knockouts": _("the rules count knockouts, but no result has any; add a Knockouts column"),
        "rebuys": _("the rules count rebuys, but no result has any; add a Rebuys column"),
    }
    for figure, problem in problems.items():
        if is_needed[figure] and not is_recorded(nights, figure):
            message = Message.at(nights[0].source, problem)
            warnings.append(Finding("warning", f"no-{figure}", message))
    return warnings


def doubled_nights(nights: list[Night], rules: HouseRules) -> tuple[set[int], list[str]]:
    """The positions of the nights that count double, and the names that fit no night."""
    found: set[int] = set()
    unknown = []
    for text in rules.double:
        fitting = find_nights(nights, text)
        if fitting is None:
            unknown.append(text)
        found |= fitting or set()
    return found, unknown
