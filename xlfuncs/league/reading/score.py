"""Which of a table's columns of points is each player's score."""

from itertools import permutations

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.league.reading.figures import (
    SPENT_ROLES,
    WON_ROLES,
    Figures,
    sums_among,
    with_role,
)
from xlfuncs.tournaments.events import Events


def _total(figures: list[Figures]) -> tuple[Figures, list[Figures]] | None:
    """The column that adds up the points, and its parts."""
    points = with_role(figures, "points", "bonus")
    labelled = [f for f in with_role(figures, "points") if f.ideas & {"total", "special"}]
    sums = [
        (total, parts)
        for total, parts in sums_among(figures)
        if total.role in ("points", "") and not total.is_money and {total, *parts} & set(points)
    ]
    for product, factor in permutations(with_role(figures, "points", ""), 2):
        is_weighted = product.role == "points" and factor.role == "" and (factor.filled > 1).any()
        if is_weighted and any(product.equals(base.filled * factor.filled) for base in points):
            return product, [*points, factor]
    for _, parts in sums:  # points less a penalty
        if any("penalty" in part.ideas for part in parts) and not labelled:
            labelled = with_role(parts, "points", "")[-1:]
    if labelled:
        parts = next((parts for total, parts in sums if total is labelled[-1]), [])
        return labelled[-1], parts + points
    bare = [f for f in with_role(figures, "") if f.ideas == {"total"} and not f.is_money]
    if sums and not (bare and bare[-1] in sums[-1][1]):
        total, parts = max(sums, key=lambda found: len(found[1]))
        return total, parts
    if bare and points and not with_role(figures, *SPENT_ROLES, *WON_ROLES, "profit"):
        return bare[-1], points
    return None


def _is_for_place_alone(points: Figures, extra: Figures, places: Floats, events: Events) -> bool:
    """Whether equal places in equal fields got equal points, even where the extra differs."""
    placed = ~np.isnan(places)
    sizes = events.count(placed)[events.codes]
    for keys in (np.nan_to_num(places), np.nan_to_num(places) * (sizes.max() + 1) + sizes):
        groups = np.unique(keys, return_inverse=True)[1]
        if placed.any() and points.is_fixed_within(groups):
            extras = Figures(extra.column, extra.header, extra.filled, extra.role)
            return not extras.is_fixed_within(groups)
    return False


def read_score(figures: list[Figures], places: Floats, events: Events) -> Floats:
    """NaN throughout for a table without points. The columns that count get the role "score"."""
    points = with_role(figures, "points")
    total = None if any(f.is_stated for f in points) else _total(figures)
    if total:
        counted, parts = [total[0]], total[1]
    elif points:
        parts = []
        counted = points[:1] + [
            extra
            for extra in with_role(figures, "points", "bonus")
            if extra is not points[0]
            and (extra.is_stated or extra.role == "bonus" or not points[0].is_stated)
            and (extra.is_stated or _adds_to(points[0], extra, places, events))
        ]
    else:
        return np.full(len(places), np.nan)
    for part in parts:
        if part.role != "knockouts" and part not in counted:
            part.role = "part"
    for column in counted:
        column.role = "score"
    scores = np.array([column.values for column in counted])
    return np.where(np.isnan(scores).all(axis=0), np.nan, np.nansum(scores, axis=0))


def _adds_to(points: Figures, extra: Figures, places: Floats, events: Events) -> bool:
    """A bonus counts where the points cannot hold it already."""
    is_bonus = (
        extra.role == "bonus"
        and not extra.are_ticks
        and "points" in extra.ideas
        and "penalty" not in extra.ideas
    )
    return is_bonus and _is_for_place_alone(points, extra, places, events)
