"""A league's nights, gathered from all its files, and the account of how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xlfuncs.errors import Location
from xlfuncs.findings import Finding
from xlfuncs.formats.sheet import Document, Sheet
from xlfuncs.league.live.reader import LiveLeague
from xlfuncs.league.night import Night
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import checks, summaries
from xlfuncs.league.reading.sheets import read_sheets
from xlfuncs.league.reading.source import ResultSource
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.account import Account, account_for
from xlfuncs.tables.headers import key
from xlfuncs.tables.locate import sheets_to_read


@dataclass
class _File:
    name: str
    sources: list[ResultSource] = field(default_factory=list)
    document: Document | None = None
    layout: str = ""  # of a file that is not read as tables

    def account(self) -> Account:
        read = [source for source in self.sources if source.found.nights]
        tables = [table for source in read for table in source.account_tables()]
        unread = [source for source in self.sources if not source.found.nights]
        why = {source.part.sheet.name: source.why_unused for source in unread if source.why_unused}
        for source in unread:
            beside = [table for table in tables if table.sheet.name == source.part.sheet.name]
            if beside:
                reason = source.why_unused or "no results found"
                beside[-1].notes.append(f'table not used: "{source.name}" ({reason})')
        if self.document is None or self.layout:
            return Account(self.name, tables, layout=self.layout)
        reasons = {sheet: why[sheet.name] for sheet in self.document.sheets if sheet.name in why}
        account = account_for(self.document, tables, reasons)
        if not tables:
            account.layout = f"not counted ({next(iter(why.values()), 'no results yet')})"
        return account


@dataclass
class Season:
    """Add each file, and then call `finish`."""

    options: LeagueOptions
    nights: list[Night] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)  # why each file was left out
    live: list[LiveLeague] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    prices: Prices = field(default_factory=Prices)
    _files: list[_File] = field(default_factory=list)

    def add_document(self, document: Document) -> None:
        """All of the file, or none of it if it raises."""
        sheets = sheets_to_read(document, self.options.reading)
        self.add_sheets(str(Location.of(document.path)), sheets, document)

    def add_live(self, name: str, league: LiveLeague) -> None:
        """A live league workbook has its own reader, and its own checks."""
        self.live.append(league)
        self._files.append(_File(name, layout="a live league workbook"))

    def add_sheets(
        self, name: str, sheets: Sequence[Sheet], document: Document | None = None
    ) -> None:
        sources, warnings = read_sheets(name, sheets, self.options, document)
        self._files.append(_File(name, sources, document))
        self.warnings += warnings

    def skip(self, name: str, why: str) -> None:
        self._files.append(_File(name, layout=f"skipped, as {why}"))

    def _leave_out_summaries(self, sources: list[ResultSource]) -> None:
        owners = [number for number, source in enumerate(sources) for _ in source.found.nights]
        nights = [night for source in sources for night in source.found.nights]
        ignored = set(map(key, self.options.reading.ignore))
        why_not = summaries.find_summaries(nights, owners)
        kept = set(map(key, self.options.reading.keep))
        why_not = {n: why for n, why in why_not.items() if key(nights[n].name) not in kept}
        why_not |= {n: "ignored" for n, night in enumerate(nights) if key(night.name) in ignored}
        for n, why in why_not.items():
            sources[owners[n]].leave_out(nights[n], why)

    def _check(self, sources: list[ResultSource]) -> None:
        accepted = self.options.reading.accept
        if summaries.HIGH_POINTS not in accepted:
            self.warnings += summaries.warn_of_likely_summaries(self.nights)
        if checks.ODD_PLACES not in accepted:
            self.warnings += checks.check_places(self.nights)
        unbalanced, cut = checks.check_money(self.nights)
        if checks.UNBALANCED not in accepted:
            self.warnings += unbalanced
        if cut and sources[-1].table:
            note = f"not paid out: {cut}, taken as a cut for the house or a season pot"
            sources[-1].table.notes.append(note)

    def finish(self) -> None:
        """Leave out the standings among the nights, and check those that remain."""
        sources = [source for file in self._files for source in file.sources]
        self._leave_out_summaries(sources)
        sources = [source for source in sources if source.found.nights]
        self.nights = [night for source in sources for night in source.found.nights]
        self.warnings += [warning for source in sources for warning in source.warnings]
        self._check(sources)
        for live in self.live:
            self.nights += live.nights
        self.accounts = [file.account() for file in self._files]

    def account(self) -> list[dict[str, Any]]:
        """For JSON."""
        return [account.as_json() for account in self.accounts]
