"""Reading one table's stacks and prizes: typed, pasted, or in a file.

Whatever only a file needs is imported late, so that typed stacks are answered quickly.
"""

import math
from dataclasses import dataclass, replace
from pathlib import Path

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.jobs.job import Reading
from xlfuncs.request import Files, Request
from xlfuncs.tables import typed
from xlfuncs.tables.account import Account
from xlfuncs.tables.settings import reading_from
from xlfuncs.tournaments.settings import TournamentSettings, tournament_settings_from
from xlfuncs.tournaments.stacks import arguments
from xlfuncs.tournaments.stacks.listed import in_list
from xlfuncs.tournaments.stacks.one_table import FinalTable, read_final_table
from xlfuncs.tournaments.tournament_words import ROLES

_PERCENT = 100


@dataclass(frozen=True)
class TableRead:
    table: FinalTable
    findings: list[Finding]
    reading: list[Reading]
    summary: str  # one line of account; empty for typed stacks, which need none


def stated_amount(request: Request, name: str) -> float | None:
    """The money or chips that a setting gives."""
    text = request.text(name)
    decimal = reading_from(request).decimal
    return None if text is None else typed.amount(text, Setting(name), decimal)


def read_table(request: Request, files: Files, *, shares_will_do: bool = False) -> TableRead:
    """From the only file of `files.inputs`, or else from `request.arguments`.

    With `shares_will_do`, percentages need no pool, unless there are bounties to weigh against it.
    """
    settings = tournament_settings_from(request, files)
    ladder = (settings.ladders or {}).get("")
    has_pool = settings.pool is not None or (ladder and not math.isnan(ladder.pool))
    if not shares_will_do or ladder is None or has_pool:
        return _read(request, files, settings)
    total = round(ladder.amounts.sum())
    if ladder.is_percent or total == 1:
        read = _read(request, files, replace(settings, pool=_PERCENT, pool_is="whole"))
        if read.table.heads is None:
            return read
    read = _read(request, files, settings)
    if total == _PERCENT and read.table.heads is not None:
        advice = "they were taken as money, like the bounties; if they are shares, give "
        message = Message.at(Setting("payouts"), advice, Setting("pool"))
        read.findings.append(Finding("warning", "payouts-as-money", message))
    return read


def _read(request: Request, files: Files, settings: TournamentSettings) -> TableRead:
    bounties = request.text("bounties")
    if files.inputs:
        from xlfuncs.formats import load
        from xlfuncs.tournaments.stacks import finding

        file = files.inputs[0]
        if isinstance(file, XlfuncsError):
            raise file
        document = load.parse(file.content, Path(file.name), ROLES.match, settings.reading.encoding)
        found = finding.in_document(document, settings)
        table = read_final_table(found, bounties)
        account, was_typed = finding.account_of(document, found), False
    else:
        listed = arguments.read(request.arguments, settings.reading)
        found = in_list(listed, settings)
        table = read_final_table(found, bounties)
        account, was_typed = Account(listed.source, found.tables), listed.unit == "item"
    findings = [Finding("warning", "reading", warning) for warning in found.tables[0].warnings]
    return TableRead(table, findings, [account], "" if was_typed else account.lines()[0])
