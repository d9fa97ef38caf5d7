"""Warnings of the columns that were not read, where they could change the standings."""

import numpy as np

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.league.reading import night_columns, words
from xlfuncs.league.reading.figures import Figures
from xlfuncs.tables import labelling
from xlfuncs.tables.table import Table
from xlfuncs.tables.unused import SpareColumn, warn_of_column
from xlfuncs.tournaments.events import Events

_HARMLESS_ROLES = ("statistic", "pool", "field", "place", "total", "part")
_LABEL_IDEAS = frozenset(("aside", "chips", "table", "night", "date", "group"))
_ROLE_TO_GIVE = {"fee": "buy_in", "total_spend": "total_spend", "cost": "rebuy"}


def _could_matter(column: Figures, read: list[Floats], events: Events, players: Ints) -> bool:
    if column.role in _HARMLESS_ROLES or not column.filled.any() or any(map(column.equals, read)):
        return False
    if column.are_ticks:
        return "settled" not in column.ideas and column.filled.std() > 0
    if column.role or column.is_money:
        return True
    if column.ideas & _LABEL_IDEAS or column.ideas in ({"count"}, {"count", "player"}):
        return False
    is_serial = len(column.values) > 2 and (np.diff(column.values) == 1).all()
    is_filled = not np.isnan(column.values).any()
    is_about_night = len(events.names) > 1 and is_filled and column.is_fixed_within(events.codes)
    is_about_player = len(events.names) > 2 and is_filled and column.is_fixed_within(players)
    return not (is_serial or is_about_player or (is_about_night and column.filled.std() > 0))


def _likely_role(column: Figures, table: Table) -> str:
    if column.role:
        return _ROLE_TO_GIVE.get(column.role, column.role)
    if column.are_ticks:
        return "add_on"
    if column.is_money:
        return "bounty" if "prize" in table.roles else "prize"
    return "bonus" if "points" in table.roles else "points"


def warn_of_figures(table: Table, figures: list[Figures], places: Floats, events: Events) -> None:
    spare = table.spare()
    read = [places, *(column.values for column in figures if column.column not in spare)]
    players = table.labels("player")[0]
    for column in figures:
        if column.column in spare and _could_matter(column, read, events, players):
            holds = (
                "ticks" if column.are_ticks else "counts" if column.could_be_counts else "amounts"
            )
            found = SpareColumn(column.column, column.header, holds, None, is_constant=False)  # type: ignore[arg-type]
            warn_of_column(table, found, _likely_role(column, table))


def _values_each(owners: Ints, codes: Ints) -> Ints:
    """How many different codes each owner has."""
    known = (owners >= 0) & (codes >= 0)
    pairs = np.unique(np.column_stack([owners[known], codes[known]]), axis=0)
    return np.bincount(pairs[:, 0], minlength=owners.max() + 1)


def _tells_namesakes_apart(codes: Ints, players: Ints) -> bool:
    """Like a surname or an id: most players keep theirs, and one name has two."""
    each = _values_each(players, codes)[np.bincount(players[players >= 0]) > 1]
    if (codes >= 0).mean() < 0.8 or not (each > 1).any():
        return False
    is_personal = (_values_each(codes, players) == 1).mean() >= 0.75
    return bool(is_personal and (each == 1).mean() >= 0.5)


def warn_of_labels(table: Table, events: Events) -> None:
    """Of a second name, and of a club or season."""
    players = table.labels("player")[0]
    has_regulars = len(players) >= 1.5 * (players.max() + 1)
    for column in [*table.spare(), *filter(None, [table.column("player_id")])]:
        codes, names = labelling.encode(table.cells(column))
        found = words.ideas(table.headers[column])
        if len(names) < 2 or words.suggested_role(table.headers[column]):
            continue
        groups = labelling.carried_down(codes)
        is_per_night = (_values_each(events.codes, groups) <= 1).all()
        if "group" in found or (
            is_per_night
            and has_regulars
            and len(names) < len(events.names)
            and night_columns.has_own_players(groups + 1, players)
        ):
            night_columns.warn_of_leagues(table, column, ", which are ranked together")
        elif _tells_namesakes_apart(codes, players) and not found & {"by", "table"}:
            table.warn(
                column,
                None,
                f'"{table.headers[column]}" differs between rows with one name, which count as one '
                "player; give ",
                table.setting_to_ignore(column),
                " if that is right, or ",
                table.setting_for("player", "player"),
                " ",
                table.setting_for("player", column),
            )
