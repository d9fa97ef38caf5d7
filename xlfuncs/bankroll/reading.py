"""Reading a run's files, whatever each holds: a site's export, a zip, a tracker or an own log."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll.importers.shared.site_files import SiteFiles, is_site_header
from xlfuncs.bankroll.own_log import finding, sheets, words
from xlfuncs.bankroll.sources import ResultsSource, Trust, listed
from xlfuncs.bankroll.stated import StatedSettings
from xlfuncs.bankroll.tracker.tracker_file import Tracker, read_tracker
from xlfuncs.errors import Location, Message, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.formats import archive, load
from xlfuncs.formats.sheet import Document
from xlfuncs.formats.text import read_text
from xlfuncs.numerals import counted
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import Files, Request
from xlfuncs.tables import locate, selection
from xlfuncs.tables.account import Account, account_for
from xlfuncs.tables.settings import ReadingSettings, reading_from

TABLE_SUFFIXES = (*load.WORKBOOK_SUFFIXES, ".csv", ".tsv")
SUFFIXES = (*TABLE_SUFFIXES, ".txt", ".eml", ".ots", ".zip", ".htm", ".html")

_HAND_HISTORY = re.compile(
    r"(?:Hand|Game) #\w*\d|HandId: #|#Game No|Hand History|Game started at", re.IGNORECASE
)
_CHARACTERS_SEARCHED = 400


@dataclass
class FilesRead:
    sources: list[ResultsSource] = field(default_factory=list)
    tracker: Tracker | None = None
    accounts: list[Account] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def read_sources(request: Request, files: Files, *, keeps_tracker: bool = False) -> FilesRead:
    """The records in `files.inputs`. Bad input and questions are raised.

    With `keeps_tracker`, the first tracker is set aside as `tracker` and is no source.
    """
    reader = ResultsReader(reading_from(request), request, keeps_tracker=keeps_tracker)
    for file in files.inputs:
        if isinstance(file, XlfuncsError):
            raise file
        reader.read(Path(file.name), file.content, is_named=len(files.inputs) == 1)
    sources = reader.finish()
    findings = [Finding("warning", "file-not-read", warning) for warning in reader.warnings]
    findings += [Finding("note", "file-not-read", note) for note in reader.notes]
    return FilesRead(sources, reader.tracker, reader.accounts, findings)


def _is_header(text: str) -> bool:
    return is_site_header(text) or bool(words.WORDS.match(text))


class _NoResultsError(XlfuncsError):
    """The file is of no kind that holds results, as opposed to holding faulty ones."""


class ResultsReader:
    """Call `read` for each file, and then `finish`.

    With `keeps_tracker`, the first tracker is set aside as `tracker` and is no source.
    """

    def __init__(
        self,
        settings: ReadingSettings,
        request: Request | None = None,
        *,
        keeps_tracker: bool = False,
    ) -> None:
        settings.check_roles(words.SCHEMA.words.roles)
        self.tracker: Tracker | None = None
        self.accounts: list[Account] = []
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._stated = StatedSettings(settings, Recipe(request or Request()))
        self._keeps_tracker = keeps_tracker
        self._sources: list[ResultsSource] = []
        self._sites = SiteFiles(self._stated)
        self._skipped: list[tuple[Path, XlfuncsError]] = []

    def read(self, path: Path, content: bytes, *, is_named: bool) -> None:
        """A file that was only found, in a folder or a zip, is skipped if it holds no results."""
        try:
            if archive.holds_files(content, path):
                self._read_zip(path, content)
            else:
                self._read_file(path, content, is_named)
        except _NoResultsError as error:
            if is_named:
                raise
            self._skipped.append((path, error))

    def finish(self) -> list[ResultsSource]:
        sources = [*self._sites.sources(), *self._sources]
        self.accounts += self._sites.accounts
        if self._skipped and not sources and not self.tracker:
            raise self._skipped[0][1]
        self._stated.refuse_unused()
        self._describe_skipped()
        return sources

    def _read_zip(self, path: Path, content: bytes) -> None:
        found = 0
        for name, member in archive.members(path, content):
            if name.suffix.lower() not in SUFFIXES:
                continue
            found += 1
            # Zips within zips would multiply the limit on what one unpacks to.
            if archive.holds_files(member, name):
                raise XlfuncsError.at(Location.of(name), "this zip is inside another; unpack that")
            self.read(name, member, is_named=False)
        if not found:
            raise _NoResultsError.at(
                Location.of(path),
                "this is a zip with no summaries or tables in it, or another program's document; "
                "save the table as .xlsx or CSV",
            )

    def _read_file(self, path: Path, content: bytes, is_named: bool) -> None:
        if tracker := read_tracker(content, path):
            self._take_tracker(tracker)
            return
        encoding = self._stated.settings.encoding
        if content and not load.is_workbook(content, path):
            text, encoding = read_text(path, content, encoding)
            if self._read_summaries(path, text):
                return
        try:
            document = load.parse(content, path, _is_header, encoding)
        except XlfuncsError as error:
            if path.suffix.lower() in TABLE_SUFFIXES and content:
                raise
            raise _NoResultsError(error.message) from None
        self._read_tables(document, is_named)

    def _read_summaries(self, path: Path, text: str) -> bool:
        where = Location.of(path)
        found = self._sites.read_text(where.file, text)
        is_table = path.suffix.lower() in TABLE_SUFFIXES
        if not found and not is_table and _HAND_HISTORY.search(text[:_CHARACTERS_SEARCHED]):
            raise _NoResultsError.at(
                where,
                "this is a hand history, which is not read; give the tournament summaries or the "
                "cashier's history",
            )
        return found

    def _take_tracker(self, tracker: Tracker) -> None:
        file = Location.of(tracker.document.path).file
        self.accounts.append(Account(file, layout="a tracker"))
        self.warnings += tracker.warnings
        if self._keeps_tracker and self.tracker is None:
            self.tracker = tracker
            return
        records = [
            replace(record, import_id=record.import_id or import_ids.by_amounts(record))
            for record in tracker.records(examples=False)
        ]
        is_typed = any(record.import_id.startswith(import_ids.OWN_LOG) for record in records)
        source = ResultsSource(
            file, "a tracker", Trust.OWN_LOG if is_typed else Trust.EXPORT, records
        )
        if tracker.starting_bankroll:
            source.warnings.append(f"{file}: only its log was read, not its starting bankroll")
        self._sources.append(source)

    def _read_tables(self, document: Document, is_named: bool) -> None:
        candidates = locate.sheets_to_read(document, self._stated.settings)
        exports = self._sites.read_sheets(document)
        others = {s: self._stated.for_own_log(s) for s in candidates if s not in exports}
        logs = sheets.read_logs(others, is_alone=not exports, is_named=is_named)
        tables = [table for source in logs.sources for table in source.tables]
        if exports and not tables:
            return
        if not tables:
            refusal = finding.refusal(document.path, candidates, self._stated.settings)
            raise _NoResultsError(refusal.message)
        selection.refuse_empty_selection(tables)
        if not any(table.rows for table in tables):
            where = Location.of(document.path)
            raise _NoResultsError.at(
                where, "there are no results under its headers; check the file"
            )
        self._sources += [source for source in logs.sources if source.records]
        self.warnings += logs.warnings
        account = account_for(document, tables, logs.why_unused)
        self.accounts.append(account)
        if unused := [f"'{name}' ({why})" for name, why in account.unused_sheets.items()]:
            self.notes.append(f"{account.file}: sheets not used: {listed(unused)}")

    def _describe_skipped(self) -> None:
        """Only a table could have held results, so a text or a page is no cause for a warning."""
        others = []
        for path, error in self._skipped:
            self.accounts.append(Account(Location.of(path).file))
            if path.suffix.lower() in TABLE_SUFFIXES:
                self.warnings.append(Message("skipped ", error.message))
            else:
                others.append(Location.of(path.name).file)
        if others:
            count = counted(len(others), "file")
            self.notes.append(
                f"skipped {count} with no summary or table of results: {listed(others)}"
            )
