"""A sheet cut into the tables that stand side by side in it, or one above another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from xlfuncs.formats.sheet import MAX_COLUMN, MAX_ROW, Area, Cell, Sheet, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.view import figure
from xlfuncs.tables.headers import key

_TITLE_ROWS = 3


class Part(NamedTuple):
    sheet: Sheet  # with the cells of this part alone, each in its own place
    title: str = ""


def _player_headers(sheet: Sheet) -> list[tuple[int, int]]:
    """The row and column of each header such as Player, but not of a player called Nick."""
    found = []
    for column, cells in sheet.columns.items():
        heads = set(filter(labels.heads_players, set(cells.values())))
        for row in (row for row, cell in cells.items() if cell in heads) if heads else ():
            near = (sheet.cell(row, other) for other in (column - 1, column + 1))
            beside = [cell for cell in near if cell is not None]
            below = (cells.get(row + step) for step in range(1, 4))
            is_header = beside and all(figure(cell) is None for cell in beside)
            if is_header and (labels.holds_names(below) or not any(below)):
                found.append((row, column))
    return sorted(found)


def _cut(sheet: Sheet, area: Area) -> Sheet:
    columns = defaultdict[int, dict[int, Cell]](dict)
    for column in sheet.columns:
        if area.left <= column <= area.right:
            cells = sheet.columns[column]
            rows = (
                cells if area.bottom - area.top > len(cells) else range(area.top, area.bottom + 1)
            )
            columns[column] = {
                r: cells[r] for r in rows if r in cells and area.top <= r <= area.bottom
            }
    return replace(sheet, columns=columns)


def _columns_before(cells: dict[int, Cell], column: int, later: int) -> int:
    """How many headers repeat to the left of two headers of players."""
    count = 0
    while count + 1 < later - column:
        header = cells.get(column - count - 1)
        if header is None or header != cells.get(later - count - 1):
            break
        count += 1
    return count


def _first_columns(sheet: Sheet, headers: list[tuple[int, int]]) -> list[int]:
    """Of each table after the first: beyond an empty column, or where the headers start again."""
    firsts, before = [], None
    columns = sorted({column for _, column in headers})
    for column, later in pairwise(columns):
        empty = [c for c in range(column, later) if not sheet.columns.get(c)]
        rows = [row for row, c in headers if c == later and (row, column) in headers]
        if empty:
            firsts.append(empty[-1] + 1)
        elif rows and sheet.cell(rows[0], column) == sheet.cell(rows[0], later):
            if before is None:
                before = _columns_before(sheet.row(rows[0]), column, later)
            firsts.append(later - before)
    return firsts


def _share_places(strips: list[Sheet], header_row: int) -> None:
    """One column of places at the far left may serve every table beside it."""
    column = min(column for column, cells in strips[0].columns.items() if cells)
    cells = strips[0].columns[column]
    header = cells.get(header_row) or cells.get(header_row - 1)
    if words.suggested_role(as_text(header)) == "place" and header is not None:
        shared = {row: cell for row, cell in cells.items() if row > header_row}
        alike = [s for s in strips if header not in s.row(header_row).values() or s is strips[0]]
        for strip in alike if len(alike) == len(strips) else ():
            used = {row for c, others in strip.columns.items() if c != column for row in others}
            strip.columns[column] = {header_row: header} | {
                r: shared[r] for r in used & shared.keys()
            }


def _title(sheet: Sheet, header_row: int) -> tuple[int, str]:
    """The row where a table starts, and the title that stands there."""
    top, title = header_row, ""
    for row in range(header_row - 1, max(0, header_row - 1 - _TITLE_ROWS), -1):
        cells = list(sheet.row(row).values())
        named = [cell for cell in cells if labels.is_night(cell, short=False)]
        is_apart = not sheet.row(row - 1)
        if len(cells) > 1 and not (named and is_apart):
            break
        if cells and (not title or (named and not labels.is_night(title, short=False))):
            top, title = row, as_text((named or cells)[0])
    return top, title


def _is_one_table(sheet: Sheet, row: int, first: int) -> bool:
    """Whether a later header merely repeats the first, as over each night of a long table."""
    cells, model = sheet.row(row), sheet.row(first)
    is_same = all(key(as_text(cell)) == key(as_text(model.get(c))) for c, cell in cells.items())
    is_grid = sum(map(labels.is_night, cells.values())) > 1
    is_summary = any(labels.is_summary(_title(sheet, header)[1]) for header in (row, first))
    return is_same and not (is_grid or is_summary)


def _stacked(sheet: Sheet) -> Iterator[tuple[Sheet, str]]:
    headers = _player_headers(sheet)
    rows = sorted({row for row, _ in headers})
    starts = rows[:1]
    for row in rows[1:]:
        texts = list(map(as_text, sheet.row(row).values()))
        is_header = sum(bool(words.ideas(text)) or labels.is_night(text) for text in texts) > 1
        if is_header and (len(starts) > 1 or not _is_one_table(sheet, row, rows[0])):
            starts.append(row)
    titles = [_title(sheet, row) for row in starts]
    if len(starts) < 2:
        yield sheet, titles[0][1] if titles else ""
        return
    tops = [1, *(top for top, _ in titles[1:]), MAX_ROW + 1]
    for (top, below), (_, title) in zip(pairwise(tops), titles, strict=True):
        yield _cut(sheet, Area(top, 1, below - 1, MAX_COLUMN)), title


def split(sheet: Sheet) -> list[Part]:
    """A sheet with one table is one part, and has no title."""
    headers = _player_headers(sheet)
    firsts = _first_columns(sheet, headers)
    strips = [sheet]
    if firsts:
        edges = pairwise([1, *firsts, MAX_COLUMN + 1])
        strips = [_cut(sheet, Area(1, left, MAX_ROW, beyond - 1)) for left, beyond in edges]
        if all(sheet.columns.get(first - 1) for first in firsts):
            _share_places(strips, headers[0][0])
    parts = [Part(*part) for strip in strips for part in _stacked(strip)]
    return parts if len(parts) > 1 else [Part(sheet)]
