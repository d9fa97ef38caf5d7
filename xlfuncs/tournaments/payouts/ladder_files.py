"""Ladders in a sheet or a file of their own."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from xlfuncs.errors import Location, XlfuncsError
from xlfuncs.formats import load
from xlfuncs.formats.sheet import Sheet, as_text
from xlfuncs.formats.text import read_text
from xlfuncs.request import File
from xlfuncs.tables.headers import Vocabulary
from xlfuncs.tables.labelling import name_key
from xlfuncs.tables.locate import ROWS_SEARCHED, find_table, sheets_to_read
from xlfuncs.tables.settings import Mark, ReadingSettings
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events, carry_down
from xlfuncs.tournaments.payouts import hrc, ladder_text
from xlfuncs.tournaments.payouts.ladder_columns import from_column, stated_pool
from xlfuncs.tournaments.payouts.ladders import Ladder
from xlfuncs.tournaments.payouts.sources import Ladders
from xlfuncs.tournaments.tournament_words import ROLES, SCHEMA, is_payout_sheet

_WORDS = Vocabulary(
    place=ROLES.roles["place"],
    event=ROLES.roles["event"],
    pool=ROLES.roles["pool"],
    amount=f"amount, valor, importe, montant, betrag, importo, {ROLES.roles['prize']}",
    payout=f"{ROLES.roles['payout']}, %, share, percent, percentage, porcentagem, porcentaje, "
    "pourcentage, prozent, anteil, percentuale",
)
_SCHEMA = replace(SCHEMA, words=_WORDS)


def _without_header(sheet: Sheet, settings: ReadingSettings) -> Ladder:
    """Amounts in the last column, and places in the one before it if there are two."""
    columns = sorted(column for column, cells in sheet.columns.items() if cells)
    if not 0 < len(columns) <= 2:
        raise XlfuncsError.at(sheet.title, "no payouts found; head two columns Place and Payout")
    amounts = sheet.columns[columns[-1]]
    rows = [row for row in sorted(amounts) if re.search(r"\d", as_text(amounts[row]) or "0")]
    table = Table(sheet, 0, dict.fromkeys(columns, ""), {}, settings, rows)
    return from_column(table, columns[-1], columns[0] if len(columns) == 2 else 0)


def from_sheet(sheet: Sheet, settings: ReadingSettings) -> Ladders:
    # What is stated about the players' columns and rows is not meant for this table.
    settings = ReadingSettings(decimal=settings.decimal, cents=settings.cents)
    pool = stated_pool(sheet, sheet.used_rows()[:ROWS_SEARCHED], settings)
    table = find_table(
        sheet, _SCHEMA, lambda roles: bool({"amount", "payout"} & {*roles}), settings
    )
    if table is None:
        return {"": replace(_without_header(sheet, settings), pool=pool)}
    column = "amount" if table.has_values("amount") else "payout"
    events = Events(np.zeros(len(table.rows), np.intp), [""])
    if table.has_values("event"):
        events = carry_down(table, "event")
    found = {}
    for name, indexes in zip(events.names, events.rows_of_each(), strict=True):
        part = table.part(indexes)
        own_pool = np.nanmax(part.money("pool"), initial=0) or pool
        found[name_key(name)] = replace(from_column(part, column, "place"), pool=float(own_pool))
    return found


def _has_headers(text: str) -> bool:
    rows = (re.split(r"[,;\t|]", line) for line in text.splitlines()[:50])
    return any(sum(bool(_WORDS.match(field)) for field in row) > 1 for row in rows)


def from_file(given: File, decimal: Mark | None, structure: str | None = None) -> Ladders:
    path, content, file = Path(given.name), given.content, Location.of(given.name)
    if not load.is_workbook(content, path):
        text = read_text(path, content).text
        kind = load.text_kind(text)
        if kind == "json":
            return {"": hrc.read_ladder(text, file, structure)}
        if kind == "plain" and not _has_headers(text):
            return {"": ladder_text.from_text(text, file, decimal)}
    sheets = sheets_to_read(load.parse(content, path, _WORDS.match))
    named = [sheet for sheet in sheets if is_payout_sheet(sheet.name)]
    return from_sheet((named or sheets or [Sheet(file.file)])[0], ReadingSettings(decimal=decimal))
