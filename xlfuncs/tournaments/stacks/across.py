"""Sheets that have the players' names across the top, and their counts underneath."""

from collections import defaultdict
from dataclasses import dataclass

from xlfuncs.errors import Location, Message
from xlfuncs.formats.sheet import Cell, Sheet, as_text
from xlfuncs.reading.body import says_total
from xlfuncs.reading.cells import is_number, means_nothing
from xlfuncs.reading.recipe import Recipe
from xlfuncs.reading.table import TITLE
from xlfuncs.tournaments.stacks.lines import names_seat
from xlfuncs.tournaments.stacks.listed import ListSheet, Stack, StackList
from xlfuncs.tournaments.subject import STACKS, WORDS
from xlfuncs.translation import _


class _Turned(Sheet):
    """Its rows are a sheet's columns. Messages name the cells where they really are."""

    def where(self, row: int, column: int) -> Location:
        return super().where(column, row)


def row_of_names(sheet: Sheet) -> int | None:
    """The first row that has several cells, if it may be one."""
    for row in sheet.used_rows():
        if len(cells := sheet.row(row).values()) > 1:
            is_other = any(is_number(cell) or WORDS.hint(cell) == "chips" for cell in cells)
            return None if is_other else row
    return None


def turned(sheet: Sheet, top: int) -> Sheet | None:
    """A row for each player, if headers such as Chips and Prize run down the first column."""
    left = min(column for column, cells in sheet.columns.items() if cells)
    headers = [as_text(cell) for row, cell in sheet.columns[left].items() if row > top]
    known = [h for h in headers if WORDS.hint(h) or WORDS.says_only("within_event", h)]
    names = [name for column, name in sheet.row(top).items() if column > left]
    has_chips = "chips" in map(WORDS.role, known) and 2 * len(known) >= len(headers)
    if not has_chips or len(names) < 2:
        return None
    columns = defaultdict(dict, {row: sheet.row(row) for row in sheet.used_rows() if row >= top})
    columns[top] = dict(sorted((columns[top] | {left: "Player"}).items()))
    return _Turned(sheet.file, sheet.name, columns=columns, delimiter=sheet.delimiter)


@dataclass(frozen=True)
class Counts:
    """Rows of counts under the names: of one event as it went on, or of an event each."""

    sheet: Sheet
    names: dict[int, str]  # by column
    labels: dict[int, str]  # by row

    def listed(self, rows: list[int], recipe: Recipe) -> StackList:
        listed = StackList(ListSheet(self.sheet.file, self.sheet.name, unit="column"))
        for row in rows:
            title = listed.add_row(0, self.labels[row])
            listed.event_titles[title], listed.left_out[title] = self.labels[row], TITLE
            for column, name in self.names.items():
                count = as_text(self.sheet.cell(row, column))
                if count and not means_nothing(count):
                    listed.stacks[listed.add_row(column, name)] = Stack(name, count)
                elif len(self.labels) == 1:
                    text = _("{player} has no chips and no place, and so is left out; type one")
                    message = Message.at(self.sheet.where(row, column), text.format(player=name))
                    listed.findings += recipe.oddity("blank-stacks", message)
        return listed


def counts(sheet: Sheet, top: int, recipe: Recipe) -> Counts | None:
    """If the top row may be names, over nothing but figures and a label for each row."""
    rows = {row: sheet.row(row) for row in recipe.rows_of(sheet) if row > top}
    if not rows:
        return None
    heads = sheet.row(top)
    left = min(map(min, (heads, *rows.values())))
    corner = as_text(heads.get(left))
    has_labels = not corner or WORDS.hint(corner) or WORDS.says_only("within_event", corner)
    labels = {
        row: as_text(cells.pop(left, None)) if has_labels else "" for row, cells in rows.items()
    }
    columns = set(heads).union(*rows.values()) - ({left} if has_labels else set())
    names = {column: as_text(heads.get(column)) for column in sorted(columns)}
    names = {column: name for column, name in names.items() if not says_total(name, STACKS)}
    labels = {row: label for row, label in labels.items() if not says_total(label, STACKS)}
    are_figures = all(_is_count(cell) for cells in rows.values() for cell in cells.values())
    are_names = len(names) > 1 and not any(map(WORDS.match, names.values()))
    are_moments = all(_names_moment(label, corner) for label in labels.values())
    if not (labels and are_figures and are_names and are_moments):
        return None
    return Counts(sheet, names, {row: f"{label or row}" for row, label in labels.items()})


def _is_count(cell: Cell) -> bool:
    return is_number(cell) or means_nothing(as_text(cell))


def _names_moment(label: str, corner: str) -> bool:
    """`Week 2`, `21:30` or `First break`, but no player's name or seat."""
    if not (label and {"event", "title"}.isdisjoint(WORDS.ideas(label))):
        return True
    lists_players = WORDS.role(corner) in ("player", "place") or names_seat(f"{corner} 1:")
    return any(map(str.isdigit, label)) and not lists_players
