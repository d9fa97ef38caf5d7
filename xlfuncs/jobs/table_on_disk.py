"""Reading one table's stacks from the command line, a pasted list or a file.

Whatever only a file needs is imported late, so that typed stacks are answered quickly.
"""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from xlfuncs.formats.sheet import Document
from xlfuncs.tournaments.settings import TournamentSettings
from xlfuncs.tournaments.stacks import arguments
from xlfuncs.tournaments.stacks.listed import FoundStacks, in_list
from xlfuncs.tournaments.stacks.one_table import FinalTable, read_final_table
from xlfuncs.tournaments.tournament_words import ROLES

if TYPE_CHECKING:
    from xlfuncs.tables.account import Account

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class TableRead:
    table: FinalTable
    found: FoundStacks
    document: Document | None
    was_typed: bool  # as one argument for each stack, which needs no account

    @property
    def warnings(self) -> list[str]:
        return self.found.tables[0].warnings

    @property
    def account(self) -> "Account":
        from xlfuncs.tables.account import Account
        from xlfuncs.tournaments.stacks.finding import account_of

        if self.document:
            return account_of(self.document, self.found)
        return Account(self.found.tables[0].sheet.file, self.found.tables)


def _names_file(argument: str) -> bool:
    has_suffix = re.fullmatch(r"[^\n=]*[^\s.]\.(?:md|[A-Za-z]{3,4})", argument)
    return argument == STANDARD_INPUT or bool(has_suffix) or os.path.isfile(argument)  # noqa: PTH113


def read_table(
    stacks: Sequence[str], settings: TournamentSettings, bounties: str | None
) -> TableRead:
    if len(stacks) == 1 and _names_file(stacks[0]):
        from xlfuncs import files
        from xlfuncs.formats import load
        from xlfuncs.tournaments.stacks import finding

        is_piped = stacks[0] == STANDARD_INPUT
        path = Path("stacks") if is_piped else files.typed_path(stacks[0])
        content = sys.stdin.buffer.read() if is_piped else files.read_bytes(path)
        document = load.parse(content, path, ROLES.match, settings.reading.encoding)
        found = finding.in_document(document, settings)
        return TableRead(read_final_table(found, bounties), found, document, was_typed=False)
    listed = arguments.read(stacks, settings.reading)
    found = in_list(listed, settings)
    return TableRead(read_final_table(found, bounties), found, None, listed.unit == "item")
