"""Filling the ICM columns of files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import BinaryIO

from xlfuncs import files
from xlfuncs.disk.inputs import FILLED_MARK, is_filled_copy
from xlfuncs.disk.outputs import write_output
from xlfuncs.errors import Location, Setting, XlfuncsError
from xlfuncs.files import identity
from xlfuncs.formats.load import TEXT_SUFFIXES, load
from xlfuncs.formats.save import save, suffix_when_saved
from xlfuncs.formats.sheet import Document
from xlfuncs.tables import added_columns
from xlfuncs.tables.account import Account
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.icm_columns import BOUNTY_EV, WITH_BOUNTIES, Valuation
from xlfuncs.tournaments.settings import TournamentSettings
from xlfuncs.tournaments.stacks import finding, listed
from xlfuncs.tournaments.stacks.valuing import value_stacks
from xlfuncs.tournaments.tournament_words import ROLES


@dataclass
class Filled:
    path: Path
    valuations: list[Valuation]
    account: Account
    written: Path | None = None
    backup: Path | None = None  # of the file that was there
    stale: str | None = None  # what a check found

    @property
    def warnings(self) -> list[str]:
        tables = (valuation.entrants.table for valuation in self.valuations)
        return list(dict.fromkeys(warning for table in tables for warning in table.warnings))


def _write(document: Document, valuations: list[Valuation], stream: BinaryIO) -> None:
    edits = {
        valuation.entrants.table.sheet.name: added_columns.edits(
            valuation.entrants.table, valuation.columns
        )
        for valuation in valuations
    }
    first_table = valuations[0].entrants.table
    mark = first_table.written_decimal_mark() if document.format == "csv" else "."
    save(document, edits, mark, stream)


@dataclass
class FillJob:
    """One run over any number of files."""

    settings: TournamentSettings
    places: int = 0
    output: Path | None = None  # a file, or a folder
    in_place: bool = False
    check: bool = False
    strict: bool = False
    also_read: Sequence[Path] = ()  # such as a file of payouts
    bounties: str | None = None
    _claimed: dict[str, Path] = field(default_factory=dict)

    def reserve(self, inputs: Iterable[Path]) -> None:
        """No input may be overwritten by another's output."""
        self._claimed.update({identity(path): path for path in inputs})

    def _target(self, document: Document) -> Path:
        path, suffix = document.path, suffix_when_saved(document)
        name = path.stem + ("" if is_filled_copy(path) else FILLED_MARK) + suffix
        if self.output:
            target = self.output / name if self.output.is_dir() else self.output
        else:
            target = path if self.in_place else path.with_name(name)
        kinds = {suffix.lower(), target.suffix.lower()}
        if len(kinds) > 1 and not kinds <= set(TEXT_SUFFIXES):
            raise XlfuncsError.at(
                Location.of(target),
                f"the result for {path.name} is a {suffix} file; give ",
                Setting("output", target.stem + suffix),
            )
        owner = self._claimed.setdefault(identity(target), path)
        if owner != path:
            raise XlfuncsError.at(
                Location.of(path),
                f"its result would replace {target}, which belongs to {owner}; "
                "fill it by itself with ",
                Setting("output"),
            )
        return target

    def _first_stale(self, document: Document, filled: Filled) -> str | None:
        tables = {v.entrants.table.sheet.name: v.entrants.table for v in filled.valuations}
        if self.output:
            target = self._target(document)
            if not target.exists():
                return f"{target}: the filled file is missing"
            copy = load(target, ROLES.match, encoding=self.settings.reading.encoding)
            tables = {t.sheet.name: t for t in finding.in_document(copy, self.settings).tables}
        for valuation in filled.valuations:
            source = valuation.entrants.table
            if source.sheet.name not in tables:
                return f"{self.output}: the sheet '{source.sheet.name}' is missing"
            table = tables[source.sheet.name]
            columns = valuation.columns
            if self.bounties is None and BOUNTY_EV not in table.headers.values():
                # A file that was filled without its bounties is still right.
                columns = [c for c in columns if c.header not in (BOUNTY_EV, WITH_BOUNTIES)]
            if stale := added_columns.first_stale(table, source.rows, columns):
                return stale
        return None

    def _save(self, document: Document, filled: Filled) -> None:
        target = self._target(document)
        write = partial(_write, document, filled.valuations)
        if identity(target) == identity(document.path):
            with files.updating(target, document.content) as stream:
                write(stream)
        else:
            filled.backup = write_output(target, "fill", write, self.also_read)
        filled.written = target

    def _as_table(self, path: Path, table: Table) -> Document:
        """A pasted list is written as a new table, which must not take the list's place."""
        document = Document(path, listed.as_csv(table), "csv", [table.sheet], "utf-8")
        if not self.check and identity(self._target(document)) == identity(path):
            raise XlfuncsError.at(
                Location.of(path),
                "a list without headers is filled into a new file; name one with ",
                Setting("output"),
            )
        return document

    def run(self, path: Path) -> Filled:
        document = load(path, ROLES.match, encoding=self.settings.reading.encoding)
        found = finding.in_document(document, self.settings)
        valuations = [
            value_stacks(table, found.settings, found.ladders, self.places, self.bounties)
            for table in found.tables
        ]
        filled = Filled(path, valuations, finding.account_of(document, found))
        if found.is_pasted:
            document = self._as_table(path, found.tables[0])
        if self.check:
            filled.stale = self._first_stale(document, filled)
        elif not (self.strict and filled.warnings):
            self._save(document, filled)
        return filled
