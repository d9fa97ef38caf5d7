"""The Rules sheet of the league workbook, read into house rules and prices."""

import datetime
import math
from collections.abc import Sequence
from itertools import pairwise

from xlfuncs.errors import Message
from xlfuncs.findings import Finding
from xlfuncs.league import points
from xlfuncs.league.cuts import Cut
from xlfuncs.league.final import Final
from xlfuncs.league.formula import PointsFormula
from xlfuncs.league.live import layout
from xlfuncs.league.live.inputs import Input, TaggedInputs
from xlfuncs.league.live.layout import DAY_ZERO, Limits
from xlfuncs.league.live.own_formula import own_scoring
from xlfuncs.league.live.price_list import PriceList
from xlfuncs.league.night import Night, or_zero
from xlfuncs.league.points import Scoring
from xlfuncs.league.prices import Prices
from xlfuncs.league.rules import MEASURES, TIE_BREAKS, HouseRules, percentages
from xlfuncs.translation import _


def _prices(cells: Sequence[Input]) -> Prices:
    amounts = (cell.number(layout.MONEY) for cell in cells)
    return Prices(*(None if math.isnan(amount) else amount for amount in amounts))


def read_prices(inputs: TaggedInputs) -> PriceList:
    changes: list[tuple[datetime.datetime, Prices]] = []
    for row in inputs.rows("LaterDates", *(later for _rule, later, _name in layout.PRICES)):
        date, *cells = row.values()
        start, prices = date.night(), _prices(cells)
        if prices == Prices():
            continue
        if start is None or (changes and start < changes[-1][0]):
            raise date.error("later prices need the date from which they hold, earliest first")
        changes.append((start, prices))
    first = _prices([inputs.rule(rule) for rule, _later, _name in layout.PRICES])
    return PriceList(first, tuple(changes))


def _by_place(cells: Sequence[Input], limits: Limits) -> list[float]:
    figures = [or_zero(cell.number(limits)) for cell in cells]
    for cell, (above, below) in zip(cells[1:], pairwise(figures), strict=True):
        if below > above:
            raise cell.error("a lower place gets more; fill in the list from 1st place down")
    return [figure for figure in figures if figure]


def _ladder(inputs: TaggedInputs, name: str) -> tuple[float, ...]:
    cells = inputs.by_place(name)
    shares = _by_place(cells, layout.PERCENTAGE)
    ladder = percentages(shares) if shares else ()
    if ladder is None:
        raise cells[0].error("these percentages do not add up to 100; correct them")
    return ladder


def _scoring(inputs: TaggedInputs, findings: list[Finding]) -> Scoring:
    rule = layout.POINTS_RULES[inputs.choice("PointsRule")]
    table = inputs.by_place("PointsTable")
    if rule != "table" and table and table[0].text:
        unused = Message.at(table[0].where, _("this table is not used; pick it, or clear it"))
        findings.append(Finding("warning", "unused-table", unused))
    if rule == "formula" and inputs.version > 1:
        return own_scoring(inputs)
    if rule == "formula":
        formula = inputs.rule("PointsFormula")
        decimal_comma = inputs.rule("DecimalMark").text == ","
        own = PointsFormula(formula.text, formula.where, decimal_comma=decimal_comma)
        return points.formula_scoring(own)
    if rule == "table":
        if listed := _by_place(table, layout.POINTS):
            return points.table_scoring(listed)
        raise inputs.rule("PointsRule").error("the points table is empty; fill it in")
    return Scoring(_("none for a place")) if rule == "none" else points.built_in_scoring(rule)


def _nights_named(cell: Input, nights: Sequence[Night], findings: list[Finding]) -> list[str]:
    """The games at a date, or the date itself if it is still to come. A day has all its games."""
    listed = cell.night()
    if listed is None:
        return []
    times = {night.date: night.name for night in nights if night.date}
    if found := [
        n for time, n in times.items() if listed in (time, time.replace(hour=0, minute=0))
    ]:
        return found
    if listed > max(times, default=DAY_ZERO):
        number = (listed - DAY_ZERO).days
        return [str(number) if number <= layout.LAST_NIGHT_NUMBER else listed.isoformat(" ")]
    message = Message.at(cell.where, _("this night has no results; check its date"))
    findings.append(Finding("warning", "unknown-night", message))
    return []


def read_rules(inputs: TaggedInputs, nights: Sequence[Night]) -> tuple[HouseRules, list[Finding]]:
    typed = {
        name: or_zero(inputs.rule(name).number(limits))
        for name, limits in layout.RULE_LIMITS.items()
    }
    if typed["BestNights"] and typed["DropNights"]:
        raise inputs.rule("DropNights").error("count the best nights or drop the worst; clear one")
    tie_breaks = [("", *TIE_BREAKS)[inputs.choice(name)] for name in layout.TIE_BREAK_NAMES]
    final = Final(
        typed["FinalBase"],
        typed["FinalPerPoint"],
        players=int(typed["FinalPlayers"]) or None,
        chip=int(typed["FinalChip"]) or 1,
    )
    findings: list[Finding] = []
    doubled = (row["DoubleNights"] for row in inputs.rows("DoubleNights"))
    final_games = _nights_named(inputs.rule("FinalNight"), nights, findings)
    rules = HouseRules(
        points=_scoring(inputs, findings),
        attendance_points=typed["AttendancePoints"],
        knockout_points=typed["KnockoutPoints"],
        double=tuple(name for cell in doubled for name in _nights_named(cell, nights, findings)),
        best=int(typed["BestNights"]) or None,
        drop=int(typed["DropNights"]) or None,
        rank_by=list(MEASURES)[inputs.choice("RankBy")],
        tie_break=tuple(dict.fromkeys(filter(None, tie_breaks))),
        min_games=int(typed["MinGames"]),
        season_pot=Cut(*(typed[name] for name in layout.CUTS["season_pot"])),
        pot_at_start=typed["PotAtStart"],
        costs=Cut(*(typed[name] for name in layout.CUTS["costs"])),
        prizes=_ladder(inputs, "PrizeShares"),
        round_prizes=max(0.01, typed["RoundPrizes"]),
        share_out_up_to=typed["ShareOutUpTo"],
        keeper=inputs.rule("PotKeeper").text,
        costs_to=inputs.rule("CostsPayee").text,
        banker=inputs.rule("Banker").text,
        fewest=bool(inputs.choice("BankerRule")),
        final=final if final.base or final.per_point else None,
        final_night=final_games[-1] if final_games else "",
        final_prizes=_ladder(inputs, "FinalShares"),
    )
    return rules, findings
