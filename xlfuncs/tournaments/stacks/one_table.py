"""The stacks of a file or a list, as one table."""

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.bounties import Bounties, on_heads
from xlfuncs.tournaments.entrants import Entrants, read_entrants
from xlfuncs.tournaments.final_table import FinalTable as FinalTable
from xlfuncs.tournaments.prizes import find_prizes, of_one_event
from xlfuncs.tournaments.settings import TournamentSettings
from xlfuncs.tournaments.stacks.listed import FoundStacks


def read_final_table(found: FoundStacks, stated: Bounties | None) -> FinalTable:
    table, *others = found.tables
    if others:
        raise XlfuncsError.at(
            table.sheet.file,
            "several sheets hold stacks; use xlfuncs fill, or choose one, as with ",
            Setting("sheet", table.sheet.name),
        )
    if found.is_pasted:
        entrants = read_entrants(table, found.settings)
        heads = on_heads(entrants, stated)
    else:
        entrants, heads = _read_file_table(table, found.settings, stated)
    prizes = find_prizes(entrants, found.settings, found.ladders)
    table.notes.append(f"payouts: {prizes.source}")
    rows = np.flatnonzero(entrants.is_in)
    names = table.texts("player")
    return FinalTable(
        [names[row] for row in rows],
        entrants.chips[rows],
        of_one_event(entrants, prizes),
        None if heads is None else heads[rows],
        tuple(prizes.top(np.zeros(1, np.intp), prizes.ladders.lengths[0])[0, len(rows) :].tolist()),
    )


def _read_file_table(
    table: Table, settings: TournamentSettings, stated: Bounties | None
) -> tuple[Entrants, Floats | None]:
    # Imported late, so that typed stacks are answered quickly.
    from xlfuncs.tournaments import unvalued
    from xlfuncs.tournaments.stacks.valuing import read_stacks

    entrants, heads = read_stacks(table, settings, stated)
    _refuse_several_events(entrants)
    unvalued.warn_of_rows(entrants, np.ones(1, bool))
    return entrants, heads


def _refuse_several_events(entrants: Entrants) -> None:
    table, names = entrants.table, entrants.events.names
    if len(names) == 1:
        return
    problem = f"it holds {len(names):,} events; use xlfuncs fill"
    for role in ("event", "date"):
        if table.has_values(role):
            choice = Setting("only", table.labels(role)[1][0], key=table.typed_name(role))
            raise XlfuncsError.at(table.sheet.title, problem, ", or choose one, as with ", choice)
    raise XlfuncsError.at(table.sheet.title, problem, ", or give ", Setting("blocks", "one"))
