"""The Rules sheet of the league workbook, read into house rules and prices."""

import math
from collections.abc import Mapping
from itertools import pairwise

from xlfuncs.errors import Message
from xlfuncs.league import points
from xlfuncs.league.final import Final
from xlfuncs.league.formula import PointsFormula
from xlfuncs.league.live import layout
from xlfuncs.league.live.inputs import TaggedInputs
from xlfuncs.league.night import Night
from xlfuncs.league.points import Scoring, or_zero
from xlfuncs.league.prices import Prices
from xlfuncs.league.rules import MEASURES, TIE_BREAKS, HouseRules


def _number(inputs: TaggedInputs, name: str) -> float:
    return inputs.rule(name).number(layout.RULE_LIMITS[name])


def read_prices(inputs: TaggedInputs) -> Prices:
    amounts = (_number(inputs, f"{name}Price") for name in ("BuyIn", "Rebuy", "AddOn", "Bounty"))
    return Prices(*(None if math.isnan(amount) else amount for amount in amounts))


def _table_scoring(inputs: TaggedInputs) -> Scoring:
    cells = inputs.listed("PointsTable", layout.MOST_PLAYERS)
    table = [or_zero(cell.number(layout.TABLE_LIMITS)) for cell in cells]
    for cell, (above, below) in zip(cells[1:], pairwise(table), strict=True):
        if below > above:
            raise cell.error("a lower place gets more; list the points from 1st place down")
    if not any(table):
        raise cells[0].error("the points table is empty; fill it in, or pick another rule")
    return points.table_scoring(value for value in table if value)


def _scoring(inputs: TaggedInputs, warnings: list[str]) -> Scoring:
    rule = layout.POINTS_RULES[inputs.rule("PointsRule").choice()]
    formula = inputs.rule("PointsFormula")
    unpicked = {"formula": formula, "table": inputs.listed("PointsTable", 1)[0]}
    for name, cell in unpicked.items():
        if name != rule and cell.text:
            warnings.append(
                Message.at(cell.where, f"this {name} is not used; pick it, or clear it")
            )
    if rule == "formula":
        decimal_comma = inputs.rule("DecimalMark").text == ","
        own = PointsFormula(formula.text, formula.where, decimal_comma=decimal_comma)
        return points.formula_scoring(own)
    if rule == "table":
        return _table_scoring(inputs)
    return Scoring("none for a place") if rule == "none" else points.built_in_scoring(rule)


def _double_nights(
    inputs: TaggedInputs, nights: Mapping[int, Night], warnings: list[str]
) -> tuple[str, ...]:
    """A date without a time doubles every game of that day."""
    names: list[str] = []
    for cell in inputs.listed("DoubleNights", layout.MOST_NIGHTS):
        if (listed := cell.night()) is None:
            continue
        found = [
            night.name
            for minutes, night in nights.items()
            if listed in (minutes, minutes - minutes % layout.MINUTES_A_DAY)
        ]
        if not found and listed < max(nights, default=0):
            warnings.append(Message.at(cell.where, "this night has no results; check its date"))
        names += found
    return tuple(names)


def read_rules(inputs: TaggedInputs, nights: Mapping[int, Night]) -> tuple[HouseRules, list[str]]:
    """`nights` are by their date in minutes. Returns warnings too."""
    typed = {name: or_zero(_number(inputs, name)) for name in layout.RULE_LIMITS}
    if typed["BestNights"] and typed["DropNights"]:
        raise inputs.rule("DropNights").error("count the best nights or drop the worst; clear one")
    tie_breaks = [("", *TIE_BREAKS)[inputs.rule(name).choice()] for name in layout.TIE_BREAK_NAMES]
    final = Final(typed["FinalBase"], typed["FinalPerPoint"], int(typed["FinalPlayers"]) or None)
    warnings: list[str] = []
    rules = HouseRules(
        points=_scoring(inputs, warnings),
        attendance_points=typed["AttendancePoints"],
        knockout_points=typed["KnockoutPoints"],
        double=_double_nights(inputs, nights, warnings),
        best=int(typed["BestNights"]) or None,
        drop=int(typed["DropNights"]) or None,
        season_pot=typed["SeasonPotShare"],
        rank_by=list(MEASURES)[inputs.rule("RankBy").choice()],
        tie_break=tuple(dict.fromkeys(filter(None, tie_breaks))),
        min_games=int(typed["MinGames"]),
        final=final if final.base or final.per_point else None,
    )
    return rules, warnings
