"""The ICM values of the stacks in a table of results."""

from dataclasses import dataclass

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message
from xlfuncs.findings import Finding
from xlfuncs.formats.sheet import Sheet
from xlfuncs.league.reading import columns, labels
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.ladders import in_columns, in_files, per_event
from xlfuncs.tournaments.ladders.stated import StatedMoney
from xlfuncs.tournaments.subject import WORDS
from xlfuncs.tournaments.valuing import columns as valuing
from xlfuncs.tournaments.valuing.entrants import Entrants, slips
from xlfuncs.tournaments.valuing.prizes import NoPayoutsError, find_prizes
from xlfuncs.translation import _


@dataclass(frozen=True)
class Payouts:
    stated: StatedMoney
    sheet: Sheet | None = None  # the file's own sheet of them


def with_chips(table: Table) -> Table:
    """With the column that `fill` would take for the stacks, if the money has not."""
    own = [
        c.number for c in table.spare if WORDS.role(c.header) == "chips" and c.holds != "nothing"
    ]
    stacks = table[own[0]].figures if own and columns.is_open(table, "chips") else None
    if stacks is not None and not (stacks < 0).any():
        return table.with_role("chips", own[:1], "header")
    return table


def values_of(
    table: Table, nights: Groups, places: Floats, prizes: Floats, payouts: Payouts
) -> tuple[dict[str, Floats], list[Finding]]:
    """By the field of a result."""
    if "chips" not in table or "games" in table:
        return {}, []
    chips, recipe = columns.checked(table, "chips").numbers(ratios=True), table.recipe
    prizes = np.where(table["prize"].filled, prizes, np.nan)
    entrants = Entrants(
        nights, *table["player"].labels, chips, places, prizes, table.where, table.sheet.title
    )
    ladders = None
    if "payout" in table:
        ladders = in_columns.beside_stacks(table, nights)
    elif payouts.sheet and not payouts.stated.ladders:
        ladders = per_event.for_events(in_files.from_sheet(payouts.sheet, recipe), nights.names)
    pools = np.full(len(nights.names), np.nan)
    np.fmax.at(pools, nights.codes, table["pool"].money())
    try:
        found = find_prizes(entrants, payouts.stated, recipe, ladders=ladders, pools=pools)
    except NoPayoutsError as error:
        if not table.roles.keys() & labels.OUTCOMES - {"chips"}:
            raise
        return {}, [Finding("note", "no-payouts", Message(error.message, _(", to get ICM totals")))]
    valued = valuing.value(entrants, found).columns
    values = {"icm_value": valued[valuing.ICM_VALUE]}
    values |= {"won_vs_icm": valued[valuing.WON_VS_ICM]} if valuing.WON_VS_ICM in valued else {}
    odd = (finding for finding in slips(entrants, recipe) if finding.code != "repeated-names")
    return values, [*found.findings, *odd]
