"""Exports that are tables: what knows one, and the reading of its columns."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from xlfuncs.bankroll import columns
from xlfuncs.bankroll.import_choices import note
from xlfuncs.bankroll.records import Record
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Location, Message
from xlfuncs.findings import Finding
from xlfuncs.reading.subject import Subject
from xlfuncs.reading.table import Table
from xlfuncs.reading.vocabulary import Vocabulary


def site_subject(
    words: Vocabulary,
    texts: Collection[str],
    is_enough: Callable[[Mapping[str, int]], bool],
) -> Subject:
    """A row with a date is no total, even if its tournament is called "Total"."""
    return Subject(words, is_enough, text_roles=("date", *texts), anchor_role="date")


def field_of(entrants: int | None, place: int | None) -> int | None:
    """With re-entries there are more places than players."""
    return max(entrants, place or 0) if entrants else None


@dataclass
class Export:
    """A site's table while it is read, with what there is to say about the reading."""

    table: Table
    notes: list[str] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)

    def texts(self, role: str) -> list[str]:
        return self.table[role].texts

    def dates(self, tidy: Callable[[str], str] | None = None) -> list[datetime]:
        """`tidy` rewrites a site's own way of writing them."""
        return columns.read_dates(self.table["date"].tidied(tidy) if tidy else self.table["date"])

    def balances(self) -> list[float]:
        return list(columns.read_money(self.table["balance"], signed=True).tolist())

    def total(self, *roles: str, signed: bool = True) -> Floats:
        return columns.add_up(self.table, *roles, signed=signed)

    def counts(self, role: str) -> list[int | None]:
        """Places or fields. They hold no money, so one that is odd is only passed over."""
        return [int(t) or None if t.isdecimal() and len(t) < 9 else None for t in self.texts(role)]

    def warn(self, oddity: str, where: Location, text: str) -> None:
        self.warnings += self.table.recipe.oddity(oddity, Message.at(where, text))

    def findings(self) -> list[Finding]:
        notes = (note(self.table.sheet.title, "reading", text) for text in self.notes)
        return [*self.table.findings, *self.warnings, *notes]


@dataclass(frozen=True)
class ExportImporter:
    """For a table with a row for each game."""

    layout: str
    subject: Subject
    read: Callable[[Export], list[Record]]
