"""Where a grid's line of nights meets its players' names."""

from dataclasses import dataclass

from xlfuncs.league.reading.layouts import axes, labels
from xlfuncs.league.reading.layouts.view import (
    PlacedCell,
    View,
    figure,
    is_blank,
    is_most,
)
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.header_row import named_column

_LINES_SAMPLED = 60


@dataclass(frozen=True)
class Corner:
    header: int  # the line that names the nights
    names: int  # the position of the players' names
    captions: dict[int, PlacedCell]  # of the other positions


def _names_position(view: View, header: int, nights: list[int]) -> int:
    """Where most of the lines that have figures have a name."""
    lines = [
        line
        for line in view.beside(header)[:_LINES_SAMPLED]
        if any(figure(view.cell(line, night)) is not None for night in nights)
    ]
    before = sorted({at for line in lines for at in view.lines[line] if at < min(nights)})
    counts = {
        at: len(set(filter(labels.is_name, (view.cell(n, at) for n in lines)))) for at in before
    }
    best = max(counts, key=counts.__getitem__, default=0)
    return best if best and 2 * counts[best] >= len(lines) else 0


def by_players_header(view: View, options: LeagueOptions) -> Corner | None:
    """By a header such as Player, with the nights on its line or one nearby."""
    stated = options.reading.headers_for("player")
    for line in view.first_lines:
        cells = view.lines[line]
        heads = [at for at, cell in cells.items() if labels.heads_players(cell)]
        below = view.after(line)[:_LINES_SAMPLED]
        for at in filter(None, [named_column(cells, stated[0])]) if stated else heads:
            if stated or labels.holds_names(view.cell(other, at) for other in below):
                nearby = [line, line - 1, line - 2] + [line + 1] * (view.cell(line + 1, at) is None)
                nights = {n: len(labels.nights_among(view.labels(n))) for n in nearby}
                header = max(nearby, key=lambda n: max(nights[n], 1))
                captions = view.labels(line)
                captions |= {n: spot for n, spot in view.labels(header).items() if n > at}
                captions.pop(at, None)
                return Corner(max(header, line), at, captions)
    return None


def _may_be_results(view: View, line: int, captions: list[PlacedCell]) -> bool:
    """Bare numbers are places if they have names beside them, or stand in a row under names."""
    if any(figure(caption.cell) is None for caption in captions):
        return False
    others = view.beside(line) if view.flipped else [n for n in view.first_lines if n < line]
    filled = (view.lines[other] for other in others)
    return any(
        len(cells) >= len(captions) and labels.holds_names(cells.values()) for cells in filled
    )


def by_nights(view: View) -> Corner | None:
    """By a line of dates or the like, or by a header such as Date at the start of one."""
    headed = [n for n in view.first_lines if any(map(labels.heads_nights, view.lines[n].values()))]
    for line in (*(headed if view.flipped else ()), *view.first_lines):
        captions = view.labels(line)
        nights = labels.nights_among(captions)
        heads = [at for at, caption in captions.items() if labels.heads_nights(caption.cell)]
        if heads and view.flipped:
            nights = nights or [at for at in captions if at > heads[0]]
        elif len(nights) < 2 or _may_be_results(view, line, [captions[at] for at in nights]):
            continue
        is_distinct = 2 * len({captions[at].text for at in nights}) >= len(nights)
        if nights and is_distinct and (at := _names_position(view, line, nights)):
            return Corner(line, at, {n: spot for n, spot in captions.items() if n > at})
    return None


def by_fit(view: View) -> Corner | None:
    """With names on both sides, the nights are those that are rankings or add up to nothing."""
    line = next((line for line in view.first_lines if len(view.lines[line]) > 2), 0)
    nights = [at for at in view.labels(line) if holds_figures(view, view.after(line), at)]
    if len(nights) < 2 or not (at := _names_position(view, line, nights)):
        return None
    if 2 * axes.LineFigures(view, nights).nights_that_fit(view.after(line)) <= len(nights):
        return None
    return Corner(line, at, {n: spot for n, spot in view.labels(line).items() if n > at})


def holds_figures(view: View, lines: list[int], at: int) -> bool:
    cells = (view.cell(line, at) for line in lines)
    return is_most(figure(cell) is not None for cell in cells if not is_blank(cell))
