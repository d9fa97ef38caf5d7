"""From a long table to its nights."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from xlfuncs.errors import XlfuncsError
from xlfuncs.league.night import Night
from xlfuncs.league.reading import (
    ledger,
    long_table,
    night_columns,
    place_column,
    roles,
)
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.results import read_results
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables import dates
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events, find_events
from xlfuncs.tournaments.payouts.sources import Ladders


@dataclass
class TableNights:
    """The nights that have been played, each with its rows of the table."""

    nights: list[Night] = field(default_factory=list)
    rows: list[list[int]] = field(default_factory=list)


def _date_nights(table: Table, nights: list[Night], events: Events) -> None:
    """Dates only order the nights, and where they are in doubt the file's order will do."""
    if table.has_values("date") or labels.is_dates(table.cells("event")[:200]):
        with suppress(XlfuncsError):
            days = table.dates("date" if table.has_values("date") else "event")
            for night, index in zip(nights, events.first_rows().tolist(), strict=True):
                night.date = days[index]
    elif len(nights) == 1 and re.search(r"\d{4}", nights[0].name):  # as in results-2026-01-09.csv
        day_first, month_first = dates.parse(nights[0].name)
        if day_first == month_first or not (day_first and month_first):
            nights[0].date = day_first or month_first


def read_nights(
    table: Table, default_name: str, options: LeagueOptions, ladders: Ladders | None, *, guess: bool
) -> TableNights:
    """With `guess`, results may be told by their shape alone."""
    if not table.rows:
        return TableNights()
    long_table.join_names(table)
    place_column.drop_venue(table)
    roles.leave_out_funds(table)
    is_ledger = ledger.is_ledger(table)
    if is_ledger and not table.roles.keys() & {"event", "date"}:
        events = Events(np.zeros(len(table.rows), np.intp), [""])
    else:
        night_columns.settle_nights(table)
        events = find_events(table, table.labels("player")[0], options.tournament.blocks)
    is_unnamed = events.names in ([""], [table.sheet.name]) and not table.has_values("event")
    names = [default_name] if is_unnamed else events.names
    nights = [Night(name, table.sheet.title) for name in names]
    if is_ledger:
        table.layout = "a PokerNow ledger"
        ledger.read_sittings(table, events, nights)
    else:
        read_results(table, events, nights, options, ladders, guess=guess)
    _date_nights(table, nights, events)

    found = TableNights()
    for night, indices in zip(nights, events.rows_of_each(), strict=True):
        for result in night.results:
            if not result.player:
                raise XlfuncsError.at(result.where, "this result has no name; add the player's")
        rows = [table.rows[index] for index in indices]
        if night.results:
            found.nights.append(night)
            found.rows.append(rows)
    return found
