"""Reading a weekly mix: a table with a row for each tournament that is played every week."""

import math
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from xlfuncs import numerals
from xlfuncs.bankroll.outlook.planned import Planned
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Location, Message, Part, Setting, XlfuncsError
from xlfuncs.formats.load import load
from xlfuncs.formats.sheet import Percent
from xlfuncs.tables import locate
from xlfuncs.tables.account import Account, account_for
from xlfuncs.tables.headers import Vocabulary
from xlfuncs.tables.schema import Schema
from xlfuncs.tables.settings import Mark, ReadingSettings
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.payouts import sources

MOST_TOURNAMENTS = 30

_SCHEMA = Schema(
    Vocabulary(
        name="name, tournament, game, event",
        entrants="entrants, field, field size, players, runners, average field",
        buy_in="buy-in, stake",
        fee="fee, rake",
        roi="roi, roi %",
        final_roi="final roi, final roi %",
        payouts="payouts, prizes, ladder",
        paid="paid, paid %, places paid, paid places, itm, itm %",
        per_week="per week, games per week, games a week, times a week, weekly, games, count",
    ),
    text_roles=("name", "payouts"),
    name_role="name",
)
_MEND = "a weekly mix needs the columns Entrants and Buy-in, and may have Fee, ROI and Per week"


def read_ladder(text: str, decimal: Mark | None, where: Part) -> Floats:
    """A typed list of payouts, or the name of a file that holds one."""
    ladders = sources.from_option(text, decimal, source=where)
    if len(ladders) > 1:
        raise XlfuncsError.at(where, "it holds the payouts of several events; keep one")
    return next(iter(ladders.values())).amounts


def refuse_bare_percentage(roi: float, where: Part) -> None:
    """10 would be an ROI of 1,000%, which a large field allows."""
    if abs(roi) >= 1:
        raise XlfuncsError.at(where, f"type this ROI with its sign, as in {roi:g}%")


def read_mix(
    path: Path, stated: Planned, settings: ReadingSettings
) -> tuple[dict[Planned, Location], Account, list[str]]:
    """Each row and its place, how the file was read, and warnings. `stated` fills empty cells."""
    settings.check_roles(_SCHEMA.words.roles)
    document = load(path, _SCHEMA.words.match, settings.encoding)
    table, *others = locate.find_tables(document, _SCHEMA, _is_enough, settings, _MEND)
    if others:
        mend = Message(
            "several sheets hold a mix; choose one with ", Setting("sheet", table.sheet.name)
        )
        raise XlfuncsError.at(Location.of(path), mend)
    if not 0 < len(table.rows) <= MOST_TOURNAMENTS:
        fault = f"it lists {len(table.rows):,} tournaments; give from 1 to {MOST_TOURNAMENTS}"
        raise XlfuncsError.at(table.sheet.title, fault)

    numbers = {role: table.money(role).tolist() for role in ("buy_in", "fee")}
    numbers |= {role: table.numbers(role).tolist() for role in ("entrants", "per_week")}
    numbers |= {role: _shares(table, role) for role in ("roi", "final_roi", "paid")}
    planned = {}
    for index, (name, payouts) in enumerate(
        zip(*map(table.texts, ("name", "payouts")), strict=True)
    ):
        given = {role: each[index] for role, each in numbers.items() if not math.isnan(each[index])}
        if payouts:
            given["payouts"] = read_ladder(payouts, settings.decimal, table.where("payouts", index))
        elif "paid" in given:
            given["payouts"] = None
        row = Location(table.sheet.file, table.sheet.name, str(table.rows[index]), unit="row")
        planned[replace(stated, name=name or f"Row {row.cell}", **given)] = row
    for column in filter(table.has_values, table.spare()):
        table.warn(column, None, "this column is not read; give ", table.setting_to_ignore(column))
    return planned, account_for(document, [table]), list(table.warnings)


def _is_enough(roles: Collection[str]) -> bool:
    return "entrants" in roles and "buy_in" in roles


def _shares(table: Table, role: str) -> list[float]:
    """As fractions, whether the % is in the cell or in its header."""
    in_header = "%" in table.headers.get(table.column(role), "")
    shares = table.numbers(role, signed=role != "paid").tolist()
    for index, cell in enumerate(table.cells(role)):
        numeral = numerals.parse(cell) if isinstance(cell, str) else None
        if isinstance(cell, Percent) or (numeral and numeral.percent):
            continue
        if in_header:
            shares[index] /= 100
        elif role != "paid":
            refuse_bare_percentage(shares[index], table.where(role, index))
    return list(shares)
