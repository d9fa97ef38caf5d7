"""The account of a reshaped table, in terms of the sheet as the user sees it."""

from collections import Counter, defaultdict

from xlfuncs.formats.sheet import Sheet, as_text
from xlfuncs.league.reading.layouts.reshaped import (
    HEADER_ROW,
    NIGHT_COLUMN,
    PLAYER_COLUMN,
    Reshaped,
)
from xlfuncs.league.reading.layouts.view import PlacedCell
from xlfuncs.tables.table import Table


def _header_row(long: Reshaped, sheet: Sheet, spots: list[tuple[int, PlacedCell]]) -> int:
    """The last row in use above the first result."""
    first = min(
        (spot.row for column, spot in spots if column == PLAYER_COLUMN + 1),
        default=min(spot.row for _, spot in spots),
    )
    return long.source_header or max((row for row in sheet.used_rows() if row < first), default=0)


def own_tables(long: Reshaped, table: Table) -> list[Table]:
    """One for each sheet that the long table came from."""
    read = set(table.rows)
    uses = {column: role for role, column in table.roles.items()} | table.uses
    by_sheet: defaultdict[Sheet, list[tuple[int, PlacedCell]]] = defaultdict(list)
    for (row, column), spot in long.origins.items():
        if row != HEADER_ROW and row in read and column in uses:
            by_sheet[spot.sheet].append((column, spot))
    found = []
    for sheet, spots in by_sheet.items():
        header_row = _header_row(long, sheet, spots)
        headers = {column: as_text(cell) for column, cell in sheet.row(header_row).items()}
        own = Table(sheet, header_row, headers, {}, table.settings, layout=long.layout)
        own.group_noun, own.groups = table.group_noun, table.groups
        # The letters in the long table's notes are not the user's.
        own.notes = [*long.notes, *(note for note in table.notes if '" (' not in note)]
        counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for column, spot in spots:
            if spot.row > header_row and sheet.cell(spot.row, spot.column) is not None:
                weight = 2 if column in (NIGHT_COLUMN, PLAYER_COLUMN) else 1
                counts[spot.column][uses[column]] += weight
        own.uses = {column: roles.most_common(1)[0][0] for column, roles in counts.items()}
        own.rows = sorted({spot.row for _, spot in spots if spot.row > header_row})
        if long.source_uses:
            own.uses = {column: use for column, use in long.source_uses.items() if column}
            own.rows = [row for row in sheet.used_rows() if row > header_row]
        taken = {header_row, *own.rows, *(spot.row for _, spot in spots)}
        own.left_out = {row: "no result" for row in sheet.used_rows() if row not in taken}
        found.append(own)
    return found
