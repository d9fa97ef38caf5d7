"""One table of a league's file, and what became of it."""

from dataclasses import dataclass, field

from xlfuncs.league.night import Night
from xlfuncs.league.reading import own_sheet, parts, words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.nights import TableNights
from xlfuncs.tables.table import Table


@dataclass(eq=False)
class ResultSource:
    part: parts.Part
    name: str  # of its night, if it has but one and no name for it
    reshaped: Reshaped | None = None
    long: Reshaped | None = None  # `reshaped`, if that is what was read
    table: Table | None = None
    found: TableNights = field(default_factory=TableNights)
    why_unused: str = ""

    @property
    def is_summary(self) -> bool:
        """By its title, or by a column that counts each player's games."""
        title = self.part.title or self.part.sheet.name
        if labels.is_night(title, short=False) or any(map(words.names_month, title.split())):
            return False
        counts_games = self.table is not None and self.long is None and "games" in self.table.roles
        return counts_games or labels.is_summary(title)

    @property
    def warnings(self) -> list[str]:
        found = [
            *(self.long.warnings if self.long else ()),
            *(self.table.warnings if self.table else ()),
        ]
        return list(dict.fromkeys(found))

    def leave_out(self, night: Night, why: str) -> None:
        index = next(n for n, other in enumerate(self.found.nights) if other is night)
        del self.found.nights[index]
        rows = self.found.rows.pop(index)
        self.why_unused = why
        if self.table:
            self.table.leave_out(rows, why)
        if self.long:
            self.long.notes.append(f'not counted: "{night.name}" ({why})')

    def account_tables(self) -> list[Table]:
        if self.table is None:
            return []
        self.table.group_noun = "night"
        self.table.groups = [night.name for night in self.found.nights]
        if self.long:
            return own_sheet.own_tables(self.long, self.table)
        several = len(self.found.nights) > 1
        self.table.layout = self.table.layout or ("a row per player" + " and night" * several)
        return [self.table]
