"""Finishing places in a column whose header does not say so."""

import numpy as np

from xlfuncs import numerals
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.league.reading import words
from xlfuncs.league.reading.figures import Figures, with_role
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.view import figure, is_most, is_ranking
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events

_NIGHTS_SAMPLED = 50


def drop_venue(table: Table) -> None:
    """A column headed Place may say where the game was."""
    if "place" in table.roles and "place" not in table.settings.columns:
        cells = [cell for cell in table.cells("place") if cell is not None]
        has_other = any(any(map(figure, table.cells(column))) for column in table.spare())
        if len(cells) > 1 and all(map(labels.is_name, cells)) and has_other:
            del table.roles["place"]


def _try_places(table: Table, column: int) -> Floats | None:
    try:
        places = table.places(column)
    except XlfuncsError:
        return None
    return None if np.isnan(places).all() else places


def _nights(values: Floats, events: Events) -> list[Floats]:
    found = (values[rows] for rows in events.rows_of_each()[:_NIGHTS_SAMPLED])
    return [night for night in found if not np.isnan(night).all()]


def _is_ranking_but_for_a_slip(night: Floats) -> bool:
    return (
        len(night) > 2 and len(set(night).intersection(range(1, len(night) + 1))) >= len(night) - 1
    )


def _are_rankings(places: Floats, events: Events) -> bool:
    nights = [night[~np.isnan(night)] for night in _nights(places, events)]
    return is_most(map(is_ranking, nights)) or all(map(_is_ranking_but_for_a_slip, nights))


def _winner_has_most(places: Floats, results: Figures, events: Events) -> bool:
    """Whether the column has its largest figure beside place 1, night after night."""
    agree = []
    for rows in events.rows_of_each()[:_NIGHTS_SAMPLED]:
        night = results.filled[rows]
        if night.std() > 0 and (places[rows] == 1).any():
            agree.append(night[places[rows] == 1].max() == night.max())
    return bool(agree) and np.mean(agree) >= 0.75


def _is_vouched_for(
    table: Table, column: int, places: Floats, events: Events, figures: list[Figures]
) -> bool:
    """By ordinals such as 1st, or by the prizes and points, unless it may be a row's number."""
    if any(figure(text) and not numerals.parse(text) for text in set(table.texts(column))):
        return True
    if words.ideas(table.headers[column]) & {"count", "player"}:
        return False
    others = [f for f in with_role(figures, "prize", "points", "") if f.column != column]
    return any(_winner_has_most(places, results, events) for results in others)


def places_from_exits(table: Table, events: Events) -> Floats:
    """The first one out is last. The winner may have no number, never having gone out."""
    order = table.places("exit_order")
    named = table.labels("player")[0] >= 0
    numbered = events.count(~np.isnan(order))
    lone_blank = events.count(np.isnan(order) & named) == 1
    field = (numbered + lone_blank)[events.codes]
    winners = named & (lone_blank & (numbered > 0))[events.codes]
    return np.where(
        np.isnan(order), np.where(winners, 1.0, np.nan), np.maximum(field + 1 - order, 1)
    )


def find_places(table: Table, events: Events, figures: list[Figures], *, guess: bool) -> None:
    """With `guess`, a ranking will do where the table has no other result, with a warning."""
    if table.roles.keys() & {"place", "exit_order"} or "place" in table.settings.columns:
        return
    unsure = []
    for column in table.spare():
        header = table.headers[column]
        role = words.suggested_role(header)
        if role == "statistic" and "standing" in words.ideas(header):
            role = ""
        if role not in ("", "place", "exit_order") or words.ideas(header) & {"aside", "table"}:
            continue
        places = _try_places(table, column)
        if places is None or not _are_rankings(places, events):
            continue
        if role or _is_vouched_for(table, column, places, events, figures):
            table.roles[role or "place"] = column
            return
        unsure.append(column)
    if unsure and guess and not with_role(figures, "prize", "profit", "points"):
        column = unsure[-1]
        if len(unsure) > 1 or table.headers[column] != "#":
            table.warn(
                column,
                None,
                f'"{table.headers[column]}" is taken for finishing places; give ',
                table.setting_for("place", column),
                " if that is right, or ",
                table.setting_for("points", column),
            )
        table.roles["place"] = column
