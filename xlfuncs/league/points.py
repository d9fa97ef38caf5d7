"""Points for finishing places."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.league.formula import VARIABLES, PointsFormula
from xlfuncs.league.night import Night, Result, or_zero
from xlfuncs.reading import typed
from xlfuncs.translation import _

BUILT_IN = {
    "linear": "field - place + 1",
    "sqrt": "10 * sqrt(field / place)",
    "log": "100 * log10((field + 1) / place)",
}
_POINTS = Setting("points")


@dataclass(frozen=True)
class Scoring:
    """A formula, or else a table from first place down."""

    description: str
    table: tuple[float, ...] = ()
    formula: PointsFormula | None = None
    built_in: str = ""  # the formula's name, if it has one
    refusal: XlfuncsError | None = None  # why it can give no points

    def uses(self, variable: str) -> bool:
        return self.formula is not None and variable in self.formula.variables

    @cached_property
    def share(self) -> Callable[..., float]:
        """The points of each of those tied from a place on, given a formula's other variables."""

        @cache
        def share(first: int, tied: int, *others: float) -> float:
            places = range(first, first + tied)
            if formula := self.formula:
                cases = (dict(zip(VARIABLES, (place, *others), strict=True)) for place in places)
                return fmean(map(formula, cases))
            return sum(self.table[first - 1 : places[-1]]) / tied

        return share


def built_in_scoring(name: str) -> Scoring:
    formula = PointsFormula(BUILT_IN[name], _POINTS)
    return Scoring(f"{name}: {BUILT_IN[name]}", formula=formula, built_in=name)


def formula_scoring(formula: PointsFormula) -> Scoring:
    text = str(formula)
    return Scoring(text + _(", with log to base 10") * ("log(" in text), formula=formula)


def table_scoring(table: Iterable[float]) -> Scoring:
    table = tuple(table)
    listed = "/".join(f"{value:g}" for value in table)
    return Scoring(_("{points} from 1st place down").format(points=listed), table)


def make_scoring(points: str | Iterable[float]) -> Scoring:
    """From a built-in rule's name, a formula, or a table such as `10/6/4/3/2`."""
    if not isinstance(points, str):
        return _typed_table([str(value) for value in points])
    name = points.strip().lower()
    if name in BUILT_IN:
        return built_in_scoring(name)
    if name.isalpha() and name not in VARIABLES:
        raise XlfuncsError.at(
            _POINTS,
            f'"{points}" is unknown; give a table such as 10/6/4/3/2, '
            f"a formula such as field - place + 1, or one of {', '.join(BUILT_IN)}",
        )
    if not re.search("[a-z]{2}", name):
        return _typed_table(typed.split(points, _POINTS))
    if "place" not in name and re.search(r"\d\s*/\s*\d", name):  # as in 10/6/4 + knockouts
        raise XlfuncsError.at(
            _POINTS,
            "a formula cannot hold a table; give the table alone, with ",
            Setting("knockout_points"),
            " or ",
            Setting("attendance_points"),
        )
    return formula_scoring(PointsFormula(points, _POINTS))


def _typed_table(items: list[str]) -> Scoring:
    table = typed.numbers(items, _POINTS, ".").tolist()
    if not table or table != sorted(table, reverse=True):
        raise XlfuncsError.at(
            _POINTS, _("a lower place gets more; list the points from 1st place down")
        )
    return table_scoring(table)


def award(night: Night, scoring: Scoring) -> list[Finding]:
    """Set the night's points, with ties sharing those of their places. Returns warnings.

    A player without a place gets 0, unless nobody has a place.
    """
    if scoring.refusal:
        raise scoring.refusal
    tied = Counter(int(result.place) for result in night.results if result.place > 0)
    last_places = (place + count - 1 for place, count in tied.items())
    field = max(len(night.results), night.entrants, *last_places)

    uses_others = any(map(scoring.uses, VARIABLES[2:]))
    warnings = []
    for result in night.results:
        if not result.place > 0:
            result.points = 0.0 if tied else math.nan
            continue
        place, others = int(result.place), _others(result, scoring) if uses_others else (0, 0, 0)
        result.points = scoring.share(place, tied[place], field, *others)
        if tied[place] > 1 and tied[place + 1]:
            problem = _(
                "{player} shares place {place}, yet place {next} is taken too; check the places"
            ).format(player=result.player, place=place, next=place + 1)
            warnings.append(Finding("warning", "tie-overlaps", Message.at(result.where, problem)))
    return warnings


def _others(result: Result, scoring: Scoring) -> tuple[float, float, float]:
    if scoring.uses("buy_in") and math.isnan(result.buy_in):
        raise XlfuncsError.at(
            result.where,
            f"the points formula needs {result.player}'s buy-in; add a Buy-in column, or give ",
            Setting("price", "20", "buy-in"),
        )
    return or_zero(result.knockouts), or_zero(result.rebuys), or_zero(result.buy_in)
