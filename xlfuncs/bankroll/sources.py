"""What goes into the reading of a player's files, and what comes out of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from os.path import commonpath
from typing import NamedTuple, Self

from xlfuncs.bankroll.records import Record
from xlfuncs.findings import Finding
from xlfuncs.numerals import counted
from xlfuncs.tables.account import Account
from xlfuncs.tables.settings import ReadingSettings
from xlfuncs.tables.table import Table

_ITEMS_LISTED = 6


@dataclass(frozen=True)
class ResultsOptions:
    """What the user has said about the files."""

    currency: str = ""
    rates: dict[str, float] = field(default_factory=dict)
    default_kind: str = ""
    reading: ReadingSettings = field(default_factory=ReadingSettings)


class Trust(IntEnum):
    """Where two sources hold one game, the one that comes first here is believed."""

    LEDGER = 0
    SUMMARY = 1
    EXPORT = 2
    OWN_LOG = 3


class OpeningBalance(NamedTuple):
    """What an account held before its first row."""

    date: datetime
    site: str
    currency: str
    amount: float


@dataclass
class ResultsSource:
    """The records of one table, or of all the files from one site, and how they were read."""

    name: str
    layout: str
    trust: Trust
    records: list[Record] = field(default_factory=list)
    opening_balances: list[OpeningBalance] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # By import ID, what an earlier release read where that was wrong. Such a row is no correction.
    misread: dict[str, Record] = field(default_factory=dict)
    # The import IDs of tournaments that were refunded or in play money, which a log may hold.
    no_games: set[str] = field(default_factory=set)

    def take_from(self, table: Table) -> None:
        """What was noted while a table of this source was read."""
        table.layout = table.layout or self.layout
        self.tables.append(table)
        self.notes += table.notes
        self.warnings += table.warnings

    @property
    def table_lines(self) -> list[str]:
        """The use of each column and row, under the table's name if there are several."""
        without_notes = [replace(table, notes=[]) for table in self.tables]
        lines = Account(self.name, without_notes).lines() if self.tables else []
        return lines[1:] if len(self.tables) == 1 else lines

    @classmethod
    def of_files(cls, files: Sequence[str], layout: str, trust: Trust) -> Self:
        """Named after its file, or after the folder that holds them all."""
        if len(files) == 1:
            return cls(files[0], layout, trust)
        try:
            folder = commonpath(files)
        except ValueError:  # on different drives, or some given in full and some not
            folder = ""
        count = counted(len(files), "file")
        return cls(f"{folder} ({count})" if folder else count, layout, trust)


def listed(items: Sequence[str]) -> str:
    """The first few, for a message."""
    return ", ".join(items[:_ITEMS_LISTED]) + ", ..." * (len(items) > _ITEMS_LISTED)
