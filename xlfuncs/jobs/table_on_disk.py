"""`one_table` for a command that is no job yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from xlfuncs.disk.inputs import file_named
from xlfuncs.files import read_bytes
from xlfuncs.jobs import one_table
from xlfuncs.reading.account import Account
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import File, Request
from xlfuncs.tournaments.final_table import FinalTable
from xlfuncs.tournaments.ladders.stated import StatedMoney
from xlfuncs.tournaments.settings import TournamentSettings


@dataclass(frozen=True)
class TableRead:
    table: FinalTable
    warnings: list[str]
    account: Account
    was_typed: bool


def read_table(
    stacks: Sequence[str], settings: TournamentSettings, bounties: str | None
) -> TableRead:
    names = ("columns", "ignore", "only", "keep", "accept", "cents", "sheet", "decimal")
    stated = Recipe.stating(bounties=bounties, **{n: getattr(settings.reading, n) for n in names})
    recipe = Recipe(Request(stated.request.settings, tuple(stacks)))
    path = file_named(stacks[0]) if len(stacks) == 1 else None
    file = File(str(path), read_bytes(path)) if path else None
    document = one_table.parse_stacks_file(file, recipe) if file else None
    money = StatedMoney(cast("Any", settings.ladders), settings.pool, settings.pool_is)
    read = one_table._read(document, recipe, money, 0)[1]
    warnings = [finding.message for finding in read.findings]
    return TableRead(read.table, warnings, read.reading[0], not read.summary)
