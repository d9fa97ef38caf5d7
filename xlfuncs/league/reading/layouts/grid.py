"""One figure for each player on each night: players down and nights across, or the reverse."""

from xlfuncs.errors import Setting
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import axes, grid_corner, grid_figures, labels
from xlfuncs.league.reading.layouts.grid_corner import Corner
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import (
    PlacedCell,
    View,
    figure,
    is_blank,
    is_ranking,
    without_points,
)
from xlfuncs.league.reading_options import LeagueOptions

# Of the names. Where more repeat, the rows are those of several nights.
_FEWEST_DISTINCT = 0.7
_RESULT_ROLES = frozenset(("place", "prize", "profit", "points"))


def _unnamed_nights(view: View, corner: Corner, named: list[int]) -> list[int]:
    """The positions that may be nights with a name of their own, such as "Christmas"."""
    lines = view.beside(corner.header)
    return [
        at
        for at, caption in corner.captions.items()
        if at > corner.names
        and at not in named
        and grid_corner.holds_figures(view, lines, at)
        and _may_name_night(caption.text)
    ]


def _may_name_night(text: str) -> bool:
    found = words.ideas(text)
    if found & {"total", "statistic", "standing", "points", "group"} or not words.plain(text):
        return False
    if found & {"special", "night"} and not found & {"count", "place"}:
        return True
    return not (words.suggested_role(text) or labels.labels_figure(text) or "player" in found)


def _is_clearly_night(view: View, corner: Corner, at: int, named: list[int]) -> bool:
    """By its words or by where it stands. In a column of dates, whatever follows on is a night."""
    if not named or words.ideas(corner.captions[at].text) & {"special", "night"}:
        return True
    return min(named) < at < max(named)


def _choose_nights(
    long: Reshaped,
    view: View,
    corner: Corner,
    grid: grid_figures.GridFigures,
    options: LeagueOptions,
) -> list[int]:
    """Those that are named as nights, and the others that the sums or their shape vouch for."""
    named = grid.nights
    unnamed = _unnamed_nights(view, corner, named)
    if summed := grid.summed_with(unnamed):
        return summed
    unnamed = [
        at for at in unnamed if not grid.is_row_sum(at, [n for n in named + unnamed if n != at])
    ]
    nights = named + [at for at in unnamed if _is_clearly_night(view, corner, at, named)]
    for at in unnamed:
        if at in nights or not (options.grid or is_ranking(grid.figures(at))):
            continue
        if not options.grid:
            if view.flipped and at - 1 not in corner.captions:
                continue
            long.warn(
                corner.captions[at],
                f'"{corner.captions[at].text}" counts as a night, as it holds a ranking; give ',
                Setting("ignore", corner.captions[at].text),
                " if it is none, or else ",
                Setting("grid", "places"),
            )
        nights.append(at)
    return sorted(nights)


def _player_facts(view: View, corner: Corner, players: list[int]) -> dict[str, int]:
    """Header -> the position of a second name, a club or the like."""
    return {
        caption.text: at
        for at, caption in corner.captions.items()
        if words.ideas(caption.text) & {"surname", "first_name", "group", "player"}
        and not labels.is_night(caption.cell)
        and labels.holds_names(view.cell(line, at) for line in players)
    }


def _named_nights(view: View, corner: Corner) -> list[int]:
    lines = view.beside(corner.header)
    return [
        at
        for at in labels.nights_among(corner.captions)
        if not labels.holds_names(view.cell(line, at) for line in lines)
    ]


def _is_one_night(corner: Corner, named: list[int]) -> bool:
    """Whether the headers are those of one night's results. A grid may have a total of points."""
    roles = {words.suggested_role(c.text) for at, c in corner.captions.items() if at not in named}
    return len(named) < 2 and bool(roles & (_RESULT_ROLES - {"points"} if named else _RESULT_ROLES))


def _results(
    grid: grid_figures.GridFigures, header: str, bonus: int
) -> dict[int, dict[int, PlacedCell]]:
    """By night and then by player, without those who were absent."""
    zero_is_absent = header == "Place" or (header == "Points" and not grid.has_blanks())
    found: dict[int, dict[int, PlacedCell]] = {night: {} for night in grid.nights}
    for line in grid.players:
        spots = {night: grid.view.spot(line, night) for night in grid.nights}
        if extra := figure(grid.view.cell(line, bonus)):
            best = max(spots, key=lambda night: figure(spots[night].cell) or 0)
            spots[best] = spots[best].holding((figure(spots[best].cell) or 0) + extra)
        for night, spot in spots.items():
            if not (is_blank(spot.cell) or (zero_is_absent and figure(spot.cell) == 0)):
                is_text = isinstance(spot.cell, str)
                found[night][line] = spot.holding(without_points(spot.text)) if is_text else spot
    return found


def _read(view: View, corner: Corner, options: LeagueOptions) -> Reshaped | None:
    named = _named_nights(view, corner)
    if not view.flipped and _is_one_night(corner, named):
        return None
    candidates = named or _unnamed_nights(view, corner, named)
    lines = axes.player_lines(view, corner.header, corner.names, candidates, options)
    names = {view.cell(line, corner.names) for line in lines.players}
    if len(names) < 2 or len(candidates) < (1 if named else 2):
        return None
    if len(named) < 2 and len(names) < _FEWEST_DISTINCT * len(lines.players):
        return None

    long = Reshaped.of(view.sheet, "")
    buy_ins = (n for fact, n in lines.facts.items() if words.suggested_role(fact) == "buy_in")
    grid = grid_figures.GridFigures(
        view, corner.names, lines.players, corner.captions, named, next(buy_ins, 0)
    )
    grid.nights = list(filter(grid.figures, _choose_nights(long, view, corner, grid, options)))
    totals = [at for at in grid.others() if grid.is_row_sum(at, grid.nights)]
    long.is_guess = not (named or view.flipped or totals or options.grid)
    header = grid_figures.choose_header(long, grid, corner.header, options)
    side = "a row per night and a column per player" if view.flipped else "a column per night"
    long.layout = f"a grid of {grid_figures.IN_WORDS.get(header, header)}, with {side}"
    if bonus := grid.bonus() if header == "Points" else 0:
        name = corner.captions[bonus].text
        long.notes.append(f'"{name}" is part of the total, and is added to each best night')

    facts = _player_facts(view, corner, lines.players)
    for night, spots in _results(grid, header, bonus).items():
        shared = {fact: view.spot(line, night) for fact, line in lines.facts.items()}
        results = []
        for line, spot in spots.items():
            own = {fact: view.spot(line, at) for fact, at in facts.items()}
            results.append((view.spot(line, corner.names), {header: spot} | own | shared))
        long.add_night(corner.captions[night], results)

    axes.warn_of_others(long, view, lines, corner.names, grid.nights)
    for at, caption in corner.captions.items():
        if at > min([corner.names, *grid.nights]) and at not in (*grid.nights, *totals, bonus):
            long.pass_over(caption, [view.cell(line, at) for line in lines.players])
    return long


def reshape(view: View, options: LeagueOptions) -> Reshaped | None:
    corner = (
        None if view.flipped else grid_corner.by_players_header(view, options)
    ) or grid_corner.by_nights(view)
    return _read(view, corner, options) if corner else None


def reshape_unlabelled(view: View, options: LeagueOptions) -> Reshaped | None:
    """For a grid in which no word tells the nights from the players."""
    corner = grid_corner.by_fit(view)
    return _read(view, corner, options) if corner else None
