"""The logs of one file. People keep a sheet a year, and others that only sum those up."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from xlfuncs.bankroll import currencies
from xlfuncs.bankroll.own_log.log import Fullness, Log, fullness, read_log
from xlfuncs.bankroll.own_log.regions import find_logs
from xlfuncs.bankroll.records import Record
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, FindingError, finding_of, question
from xlfuncs.formats.sheet import Sheet
from xlfuncs.reading import selection
from xlfuncs.reading.choosing import choose
from xlfuncs.reading.recipe import Recipe, name_of, skipping
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import Table, named_column
from xlfuncs.request import Request
from xlfuncs.translation import _, number

_SUMMARY = "the sum of the others"


@dataclass
class Logs:
    read: list[Log] = field(default_factory=list)
    why_unused: dict[Sheet, str] = field(default_factory=dict)

    @property
    def records(self) -> list[Record]:
        return [record for log in self.read for record in log.source.records]


def read_logs(sheets: Sequence[Sheet], recipe: Recipe, *, is_alone: bool) -> Logs:
    """`is_alone` is false if the run has other files, or sheets that are a site's export."""
    return choose(
        lambda tried: _read([s for s in sheets if not tried.ignores(s)], tried, is_alone),
        recipe,
        outcome=_outcome,
        meaning=_meaning,
    )


def _outcome(logs: Logs) -> object:
    return [(r.date, r.is_game, r.cost, r.change, r.hours, r.own_rate) for r in logs.records]


def _meaning(logs: Logs) -> str:
    records = logs.records
    home = currencies.commonest(records, {})
    games = [currencies.convert(record, home, {}) for record in records if record.is_game]
    counted = [game for game in games if game]
    if not counted:
        return ""
    text = _("{games} played, profit {profit}")
    if hours := math.fsum(game.hours or 0 for game in counted):
        text = _("{games} played, profit {profit}, {hours} hours")
    profit = number(_profit(counted), "+,.2f")
    return text.format(
        games=number(len(counted), ",.0f"), profit=profit, hours=number(hours, ",.1f")
    )


def _read(sheets: Sequence[Sheet], recipe: Recipe, is_alone: bool) -> Logs:
    tables = [_with_own_choice(table) for sheet in sheets for table in find_logs(sheet, recipe)]
    rank_of = {table: rank for table in tables if (rank := fullness(table))}
    best = max(rank_of.values(), default=Fullness.NOTHING)
    # Beside a log that has dates, a table that has none is a summary.
    wanted = (
        table for table in rank_of if rank_of[table] > Fullness.UNDATED or rank_of[table] == best
    )
    ranked = sorted(wanted, key=lambda table: -rank_of[table])
    logs, chosen = Logs(), []
    for table in ranked:
        is_lesser = rank_of[table] < best or (not is_alone and rank_of[table] <= Fullness.FIGURES)
        log = _read_or_ask(table, is_lesser)
        if log is None:
            continue
        chosen.append(replace(table, rows=log.account.rows, left_out=log.account.unused_rows))
        if not log.source.records and table.roles:
            raise XlfuncsError.at(table.sheet.title, _("no row has a result in those columns"))
        if not log.source.records:
            continue
        if rank_of[table] < best and _repeats(table, log.source.records, logs.records):
            logs.why_unused[table.sheet] = _SUMMARY
        else:
            logs.read.append(log)
    if chosen:
        selection.refuse_empty_selection(chosen)
    for log in list(logs.read) if len(logs.read) > 1 else ():
        others = [r for other in logs.read if other is not log for r in other.source.records]
        if len(log.source.records) < len(others) and _sums_up(log.source.records, others):
            logs.read.remove(log)
            logs.why_unused[log.account.sheet] = _SUMMARY
    return logs


def _with_own_choice(table: Table) -> Table:
    """--only holds for the logs that have its column."""
    settings = tuple(
        setting
        for setting in table.recipe.request.settings
        if setting.name != "only" or named_column(table.headers, setting.typed.partition("=")[0])
    )
    return replace(table, recipe=Recipe(Request(settings)))


def _leaving_out(table: Table) -> Answer:
    sheet = table.sheet
    if 2 * len(table.rows) < len(sheet.used_rows()) - 2:  # it is a small part of its sheet
        return Answer(_("Leave this table out"), (skipping(sheet, table.rows),), is_lasting=False)
    return Answer(
        _("Leave out {name}").format(name=name_of(sheet)), (Setting("ignore", name_of(sheet)),)
    )


def _read_or_ask(table: Table, is_lesser: bool) -> Log | None:
    """A table that may be no log can be left out instead, and so can a row that has a slip."""
    try:
        return read_log(table)
    except XlfuncsError as error:
        finding = finding_of(error)
        cell = finding.location.cell if finding.location else ""
        row = int("".join(filter(str.isdecimal, cell)) or 0)
        answers = list(finding.answers)
        if not answers and row in table.rows and len(table.rows) > 1:
            label = _("Leave out row {row}").format(row=row)
            answers = [Answer(label, (skipping(table.sheet, [row]),), is_lasting=False)]
        if is_lesser:
            # Last, or each other answer would be tried with it, and seem to change nothing.
            answers.append(_leaving_out(table))
        if not answers:
            raise
        raise FindingError(replace(finding, level="question", answers=tuple(answers))) from None


def _repeats(table: Table, records: Sequence[Record], others: Sequence[Record]) -> bool:
    """Profits or balances alone may be older games, the same games seen another way, or a goal."""
    name = name_of(table.sheet)
    if not (_months(records) and _months(others)) or name in table.recipe.keep:
        return False
    if _sums_up(records, others) or table.roles:  # columns are stated for a table that is wanted
        return not table.roles
    answers = [
        Answer(_("They are games of their own"), (Setting("keep", name),)),
        _leaving_out(table),
    ]
    text = _("These may be no games of their own, but a summary or a plan. Which are they?")
    raise question("repeated-games", Message.at(table.where(0, 0), text), answers)


def _months(records: Iterable[Record]) -> set[tuple[int, int]]:
    return {(record.date.year, record.date.month) for record in records if record.is_game}


def _profit(records: Iterable[Record]) -> float:
    return math.fsum(record.change for record in records if record.is_game)


def _sums_up(records: Sequence[Record], others: Sequence[Record]) -> bool:
    """A year can match the year before by chance, but a summary spans the games that it sums up."""
    months, profit = _months(records), _profit(records)
    within = [record for record in others if (record.date.year, record.date.month) in months]
    return bool(within and profit) and any(
        abs(profit - _profit(o)) < CLOSE for o in (others, within)
    )
