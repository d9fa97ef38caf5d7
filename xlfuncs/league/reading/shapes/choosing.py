"""Which shape a region has. Known headers over cells that fit them come first, then proof."""

from dataclasses import replace
from typing import get_args

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.league.reading import labels, layout, proofs
from xlfuncs.league.reading.labels import is_most
from xlfuncs.league.reading.layout import Layout, NoResultsError, Shape
from xlfuncs.league.reading.nights import RE_ENTRIES
from xlfuncs.league.reading.regions import Region
from xlfuncs.league.reading.shapes import axes, grid, lines, log, podium
from xlfuncs.league.reading.shapes.lines import Line
from xlfuncs.reading.cells import Kind, kind_of
from xlfuncs.reading.finding import ROWS_SEARCHED
from xlfuncs.reading.recipe import scoped
from xlfuncs.reading.sums import agree, parts_of
from xlfuncs.translation import N_, _

SHAPES: dict[Shape, str] = {
    "long": N_("A row per player and night"),
    "night-columns": N_("A row per player, and a column per night"),
    "night-rows": N_("A row per night, and a column per player"),
    "podium": N_("Names under or beside their places"),
    "log": N_("A log of what happened"),
}


def headed_names(region: Region) -> list[int]:
    """The column that its header shows to hold the players, or their first name and surname."""
    if stated := layout.stated_columns(region, "player"):
        return list(stated)
    headers = {c: h for c, h in region.headers.items() if region.holds_names(c)}
    matches = {column: labels.WORDS.match(header) for column, header in headers.items()}
    whole = sorted((m, c) for c, m in matches.items() if m and m.role == "player")
    names = [column for _match, column in whole]
    names = names or [
        c for c, h in headers.items() if labels.says(h, "player") and labels.is_label(h)
    ]
    first = [c for c, h in headers.items() if labels.WORDS.says_only("first_name", h)]
    last = [c for c, h in headers.items() if labels.WORDS.says_only("surname", h)]
    if first or last:
        others = [column for column in names if column not in first + last]
        pair = [*(first or others)[:1], *(last or others)[:1]]
        if len(pair) == 2:
            return pair
    numbered = (
        c
        for c, h in region.headers.items()
        if labels.WORDS.says_only("player", h) or labels.WORDS.role(h) == "player_id"
    )
    is_alone = not any(region.holds_names(column) for column in region.columns)
    return (
        names[:1]
        or [c for c in numbered if is_alone and labels.role_of(region.headers[c]) != "field"][:1]
    )


def _holds_words(region: Region, column: int) -> bool:
    """Such as Place and Points, as against names."""
    texts = map(str, region.sample(column))
    return is_most(
        (labels.role_of(text) and not labels.may_be_name(text)) or labels.is_label(text)
        for text in texts
    )


def _likely_names(region: Region) -> list[int]:
    """Each column of texts that no header explains, the one with the most different first."""
    columns = [
        column
        for column, header in region.headers.items()
        if region.holds_names(column)
        and not labels.says(
            header, "aside", "id", "event", "date", "by", "winner", "club", "season"
        )
        and not _holds_words(region, column)
        and not is_most(labels.may_name_night(str(cell)) for cell in region.sample(column))
    ]
    return sorted(columns, key=lambda column: -len(set(region.sample(column))))


def name_columns(region: Region) -> list[int]:
    if names := headed_names(region) or _likely_names(region)[:1]:
        return names
    # The corner of a grid may be headed Date, for the row of dates beside it.
    has_nights = sum(labels.names_night(line.label) for line in lines.column_lines(region)) > 1
    texts = [c for c in region.columns if region.holds_names(c) and not _holds_words(region, c)]
    return texts[:1] if has_nights else []


def _are_listed_once(region: Region, names: list[int]) -> bool:
    top = replace(region, rows=region.rows[:ROWS_SEARCHED])
    texts = [tuple(region.text(line.row, c) for c in names) for line in lines.row_lines(top, names)]
    named = [text for text in texts if any(text)]
    return len(named) - len(set(named)) <= RE_ENTRIES * len(named)


def _question(region: Region, shapes: list[Shape], is_alone: bool) -> FindingError:
    settings = [Setting("shape", shape) for shape in shapes]
    if not is_alone:
        settings = [scoped(setting, region.sheet) for setting in settings]
    answers = [
        Answer(_(SHAPES[s]), (setting,)) for s, setting in zip(shapes, settings, strict=True)
    ]
    where = region.sheet.where(region.area.top, region.area.left)
    return question("shape", Message.at(where, _("How is this table laid out?")), answers)


def _count_finishes(region: Region, nights: list[Line], figures: list[Line]) -> bool:
    """In standings, 1st, 2nd and 3rd say how often. As nights they would add up to the total."""
    if not nights or any(kind_of(line.label) != Kind.PLACE or line.is_block for line in nights):
        return False

    def column(line: Line) -> Floats:
        return np.array(
            [labels.loose_figure(region.sheet.cell(r, line.first)) for r in region.rows]
        )

    totals = [line for line in figures if labels.role_of(line.label) in ("points", "total")]
    sums = np.nansum(list(map(column, nights)), axis=0)
    has_none = any((column(line) == 0).any() for line in nights)
    return has_none and bool(totals) and not any(agree(column(line), sums) for line in totals)


def _is_worded_night(region: Region, line: lines.Line) -> bool:
    """Such as `Bounty night`, over figures that add up to 0."""
    figures = np.array([labels.loose_figure(cell) for cell in region.sample(line.first)])
    is_result = labels.role_of(line.label) in (*labels.OUTCOMES - {"chips"}, "total")
    return " " in line.label and not is_result and proofs.is_zero_sum(figures)


def _shape_of(region: Region, is_alone: bool) -> Shape | None:
    """None if it holds nobody's results."""
    headed, names = headed_names(region), name_columns(region)
    # Buy-in and Cash-out may head the rows of a grid, across its nights or its players.
    is_grid = lines.measure_column(region) and (
        any(map(labels.may_name_night, region.headers.values()))
        or sum(
            region.holds_figures(c) and not labels.is_label(h) for c, h in region.headers.items()
        )
        > 2
    )
    if not is_grid and log.action_column(region):
        return "log"
    others = [column for column in region.columns if column != lines.measure_column(region)]
    is_one_night = is_grid and not any(map(labels.may_name_night, region.headers.values()))
    if is_one_night and all(map(region.holds_figures, others)):
        return "night-rows"  # with its players across the top
    slots = podium.name_columns(region)
    is_plain = headed and headed[0] not in slots
    if podium.order_column(region) or (len(slots) > 1 and not is_plain):
        return "podium"
    across = [line for line in lines.column_lines(region) if line.first not in names]
    figures = [line for line in across if any(map(region.holds_figures, line.at.values()))]
    nights = [line for line in across if labels.may_name_night(line.label) and line.label]
    nights = [line for line in nights if line in figures or not region.sample(line.first)]
    if sum(labels.names_night(str(cell)) for cell in region.sample(region.columns[0])) > 1:
        # The nights run down the side, so Jan and Marco are players.
        nights = [line for line in nights if not line.label.isalpha()]
    if _count_finishes(region, nights, figures):
        figures, nights = [line for line in figures if line not in nights], []
    worded = [line for line in figures if _is_worded_night(region, line)]
    named = (line.label for line in figures if line not in worded)
    roles = {labels.role_of(label) for label in named if not labels.may_be_name(label)}
    roles |= {role for role in region.recipe.columns if layout.stated_columns(region, role)}
    unknown = [
        line
        for line in figures
        if line.label and line not in nights
        if not labels.is_label(line.label) or line in worded
    ]
    unheaded = [line for line in figures if not line.label and names and line.first > names[0]]
    unknown += unheaded if len(unheaded) > 2 else []
    is_once = bool(names) and _are_listed_once(region, names)
    # Short codes such as T1 are nights only if they outnumber the known results.
    has_nights = any(line in figures for line in nights)
    has_nights &= any(labels.names_night(line.label) for line in nights) or len(nights) > len(
        roles & labels.OUTCOMES
    )
    has_outcome = bool(roles & labels.OUTCOMES)
    is_dated = sum(labels.names_night(line.label) for line in nights) > 2 and "total" not in roles
    if has_nights and (len(nights) > 1 or not has_outcome if is_once else is_dated and bool(names)):
        return "night-columns"
    blocks = [line for line in figures if line.is_block]
    if has_outcome and not any(line.row != region.header_row for line in blocks):
        blocks = []  # such as Average profit and Best profit
    if blocks and (headed or not grid.night_label_columns(region)) and is_once:
        return "night-columns"
    if headed and not (len(unknown) > 1 and is_once):
        return "long" if figures else None
    if not headed and len(unknown) + sum(labels.may_be_name(line.label) for line in figures) < 2:
        return "long" if names and figures else "podium" if slots else None
    return _by_proof(region, names if is_once else [], bool(headed), roles, is_alone)


def _by_proof(
    region: Region, names: list[int], is_headed: bool, roles: set[str], is_alone: bool
) -> Shape | None:
    """For a table whose headers are unknown words, which may be nights, players or figures."""
    has_outcome = bool(roles & labels.OUTCOMES)
    by = grid.night_label_columns(region)
    row_labels = [region.text(row, by[0]) for row in region.rows[:ROWS_SEARCHED]] if by else []
    row_labels = [t for t in row_labels if labels.names_night(t) or not labels.is_label(t)]
    header = region.headers[by[0]] if by else ""
    are_nights = is_most(map(labels.names_night, row_labels)) or labels.says(
        header, "event", "date"
    )
    if not is_headed:
        rows = axes.by_labels(grid.with_night_rows(region))
        if (
            name_columns(region)
            and (has_outcome or (are_nights and 2 * len(set(row_labels)) <= len(row_labels)))
            and not any(line.is_block for line in rows.players)
            and not proofs.are_nights(rows.matrix)
        ):
            return "long"
        if are_nights or (len(rows.players) > 1 and proofs.are_nights(rows.matrix) and not names):
            return "night-rows"
    if not names:
        return "long" if name_columns(region) else None
    whole = grid.with_night_columns(region, names)
    columns = axes.by_labels(whole)
    every = {line: columns.of_night(line) for line in whole.nights}
    parts = (
        parts_of(every[total], {n: every[n] for n in columns.nights if n is not total})
        for total in every
    )
    has_total = any(len(own) >= len(columns.nights) - 1 for own in parts if own)
    fits = proofs.are_nights(columns.matrix) or has_total
    if has_outcome:
        is_grid = roles & labels.OUTCOMES <= {"profit", "place"} and proofs.are_zero_sum(
            columns.matrix
        )
        return "night-columns" if is_grid and has_total else "long"
    fits_across = not is_headed and proofs.are_nights(np.transpose(columns.matrix))
    if fits != fits_across:
        return "night-columns" if fits else "night-rows"
    shapes: list[Shape] = (
        ["night-columns", "long"] if is_headed else ["night-columns", "night-rows", "long"]
    )
    raise _question(region, shapes, is_alone)


def lay_out(region: Region, name: str, *, is_alone: bool) -> Layout:
    """`name` is for a night that has none. `is_alone` if the file has no other table."""
    shape = region.recipe.choice("shape", get_args(Shape)) or _shape_of(region, is_alone)
    names = name_columns(region) or region.columns[:1]
    if shape == "long":
        table = layout.as_table(region)
        table = table if "player" in table else table.with_role("player", names, "header")
        return Layout(region, "long", _("a row per player and night"), table)
    if shape == "night-columns":
        return grid.read(grid.with_night_columns(region, names), is_alone=is_alone)
    if shape == "night-rows":
        return grid.read(grid.with_night_rows(region), is_alone=is_alone)
    if shape == "podium":
        return podium.read(region)
    if shape == "log":
        return log.read(region, name)
    raise NoResultsError.at(region.sheet.title, "no results found")
