"""Finding the long table of a sheet, and its players."""

from collections.abc import Mapping
from dataclasses import replace

from xlfuncs.formats.sheet import Sheet, as_text, column_letters
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import HEADER_ROW, PLAYER_COLUMN, Reshaped
from xlfuncs.league.reading.layouts.view import figure, is_most
from xlfuncs.tables.header_row import named_column
from xlfuncs.tables.headers import Vocabulary
from xlfuncs.tables.locate import find_table
from xlfuncs.tables.settings import NO_COLUMN, ReadingSettings
from xlfuncs.tables.table import Table
from xlfuncs.tournaments import tournament_words

# A bounty on a head is for valuing stacks; in a league's results a bounty is one that was won.
_SHARED_ROLES = {
    role: headers for role, headers in tournament_words.ROLES.roles.items() if role != "head_bounty"
}
ROLES = Vocabulary(
    **_SHARED_ROLES,
    entries="number of entries",
    knockouts="number of knockouts",
    bonus="extra points",
    exit_order="elimination order",
    field="field size",
    league="league name",
)
_SCHEMA = replace(
    tournament_words.SCHEMA,
    words=ROLES,
    text_roles=(*tournament_words.SCHEMA.text_roles, "league"),
)
_ROWS_SEARCHED = 40


def _has_players(roles: Mapping[str, int]) -> bool:
    return "player" in roles


def _with_player(settings: ReadingSettings, column: int) -> ReadingSettings:
    return replace(settings, columns={**settings.columns, "player": (column_letters(column),)})


def of_reshaped(long: Reshaped, settings: ReadingSettings) -> Table | None:
    """Its layout has found the nights and players, so only the other stated columns apply."""
    headers = long.row(HEADER_ROW)
    stated = {
        role: names
        for role, names in settings.columns.items()
        if role not in ("player", "event")
        and all(name.lower() == NO_COLUMN or named_column(headers, name) for name in names)
    }
    # A letter means a column of the user's sheet, and the layout has left it out.
    ignore = tuple(name for name in settings.ignore if not (name.isupper() and len(name) < 2))
    players = tuple(set(map(as_text, long.columns[PLAYER_COLUMN].values())))  # none is a total
    accept = (*settings.accept, "lone-players")  # no night's name can have been mistyped
    settings = replace(settings, columns=stated, ignore=ignore, keep=players, accept=accept)
    return find_table(long, _SCHEMA, _has_players, settings, header_row=HEADER_ROW)


def _by_shape(sheet: Sheet, settings: ReadingSettings, *, guess: bool) -> Table | None:
    """The players are in the column with most names, under the first row of nothing but words."""
    rows = sheet.used_rows()[:_ROWS_SEARCHED]
    for row in rows:
        cells = sheet.row(row)
        if len(cells) < 2 or any(figure(cell) is not None for cell in cells.values()):
            continue
        names = {}
        for column, header in cells.items():
            below = [sheet.cell(other, column) for other in rows if other > row]
            if labels.holds_names(below) and not labels.heads_nights(header):
                names[column] = len(set(below))
        headed = [column for column in names if labels.heads_players(cells[column])]
        if not (headed or (guess and names)):
            continue
        column = max(headed or names, key=names.__getitem__)
        table = find_table(
            sheet, _SCHEMA, _has_players, _with_player(settings, column), header_row=row
        )
        if table and not headed and sorted(names.values())[-2:].count(names[column]) > 1:
            table.warn(
                column,
                None,
                f'"{table.headers[column]}" is taken for the players; give ',
                table.setting_for("player", column),
                " if that is right, or name another column",
            )
        return table
    return None


def find(sheet: Sheet, settings: ReadingSettings, *, guess: bool) -> Table | None:
    """With `guess`, the header of the players may be any word."""
    table = find_table(sheet, _SCHEMA, _has_players, settings)
    if "player" in settings.columns:
        return table
    if table is None or (table.rows and not labels.holds_names(table.cells("player")[:200])):
        table = _by_shape(sheet, settings, guess=guess and table is None) or table
    return table


def join_names(table: Table) -> None:
    """Ana Diaz is not Ana Roe. The first name comes first."""
    player = table.roles["player"]
    halves = {
        column: words.ideas(table.headers[column]) & {"first_name", "surname"}
        for column in table.spare()
        if labels.holds_names(table.cells(column)[:_ROWS_SEARCHED])
    }
    found = [column for column, half in halves.items() if half]
    if not found and "first_name" in words.ideas(table.headers[player]):
        found = [column for column in halves if labels.heads_players(table.headers[column])]
    # With both halves beside it, or one inside it, the player's name is whole already.
    if len(found) != 1 or player in table.joined:
        return
    (other,) = found
    pairs = zip(table.texts(player), table.texts(other), strict=True)
    if not is_most(half in name for name, half in pairs if half):
        first, second = (other, player) if "first_name" in halves[other] else (player, other)
        table.roles["player"] = first
        table.join("player", second)
