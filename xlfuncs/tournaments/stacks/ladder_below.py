"""Payouts that are listed under the players, in the same columns."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from xlfuncs import numerals
from xlfuncs.formats.sheet import Sheet, as_text
from xlfuncs.reading.body import says_total
from xlfuncs.reading.cells import is_number
from xlfuncs.reading.finding import ROWS_SEARCHED
from xlfuncs.reading.recipe import Recipe
from xlfuncs.tournaments.ladders import in_text
from xlfuncs.tournaments.ladders.ladder import Ladder
from xlfuncs.tournaments.subject import STACKS, WORDS


@dataclass(frozen=True)
class LadderBelow:
    sheet: Sheet
    lines: dict[int, str]  # by row, from the top down

    def sheet_above(self) -> Sheet:
        above = {
            column: {row: cell for row, cell in cells.items() if row not in self.lines}
            for column, cells in self.sheet.columns.items()
        }
        return replace(self.sheet, columns=defaultdict(dict, above))

    def read(self, recipe: Recipe) -> Ladder:
        ladder = in_text.from_lines(self.lines, self.sheet.title, recipe.decimal, "row")
        if not (recipe.units == "cents" if recipe.units else recipe.cents):
            return ladder
        amounts = ladder.amounts if ladder.is_percent else ladder.amounts / 100
        return replace(ladder, amounts=amounts, pool=ladder.pool / 100)


def find(sheet: Sheet) -> LadderBelow | None:
    """The last rows, if they are prizes under a heading such as Payouts, or that name places."""
    rows = sheet.used_rows()[-ROWS_SEARCHED:]
    last_rows: dict[int, list[str]] = {}
    for row in reversed(rows):
        texts = list(map(as_text, sheet.row(row).values()))
        if not _may_belong(texts):
            break
        last_rows[row] = texts
    first = _first_row(sheet, last_rows)
    if first is None or first == rows[0]:
        return None
    row_above = sheet.row(rows[rows.index(first) - 1])
    lines = {row: ": ".join(last_rows[row]) for row in rows if row >= first}
    has_prizes = re.search(r"\d", "".join(lines.values()))
    is_under_stacks = any(map(is_number, row_above.values()))
    return LadderBelow(sheet, lines) if has_prizes and is_under_stacks else None


def _first_row(sheet: Sheet, last_rows: dict[int, list[str]]) -> int | None:
    if headings := [row for row, texts in last_rows.items() if _is_heading(texts)]:
        return min(headings)
    placed = [row for row, texts in last_rows.items() if in_text.names_places(texts[0])]
    if len(placed) < 2:
        return None
    # A player may be called Primo, so a place in words must follow an empty row.
    first = min(placed)
    return first if re.search(r"\d", last_rows[first][0]) or not sheet.row(first - 1) else None


def _is_heading(texts: list[str]) -> bool:
    roles = set(map(WORDS.role, texts))
    is_of_players = not roles.isdisjoint(("player", "chips")) or any(map(is_number, texts))
    return not (is_of_players or roles.isdisjoint(("payout", "prize")))


def _may_belong(texts: list[str]) -> bool:
    line = ": ".join(texts)
    if _is_heading(texts) or says_total(texts[0], STACKS) or WORDS.role(texts[0]) == "pool":
        return True
    return bool(numerals.parse(line)) or in_text.is_prize(line)
