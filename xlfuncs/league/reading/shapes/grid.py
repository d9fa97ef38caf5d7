"""A grid: players along one side and nights along the other, with one figure or a block each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, Level, question
from xlfuncs.league.reading import labels, layout, proofs
from xlfuncs.league.reading.layout import NIGHT, PLAYER, Layout, OwnTotals, Record, Spot
from xlfuncs.league.reading.regions import Region
from xlfuncs.league.reading.shapes import axes, lines
from xlfuncs.league.reading.shapes.axes import Grid
from xlfuncs.league.reading.shapes.holds import HOLDS, holds
from xlfuncs.league.reading.shapes.lines import PLAIN, Line
from xlfuncs.reading.cells import Kind, kind_of
from xlfuncs.reading.column import added
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.sums import agree, parts_of
from xlfuncs.translation import _

# A longer table is some other data, and would take minutes to weigh as a grid.
MOST_PLAYERS = 3000
MOST_NIGHTS = 5000  # a longer table is of something else, and would take minutes to rule out


def _without_ignored(region: Region, own: Sequence[Line]) -> list[Line]:
    ignored = set(map(name_key, region.recipe.ignore))
    return [line for line in own if name_key(line.label) not in ignored]


def _beside(region: Region, label_columns: Sequence[int]) -> list[Line]:
    taken = {*label_columns, lines.measure_column(region)}
    own = region.with_columns([column for column in region.columns if column not in taken])
    return _without_ignored(region, lines.column_lines(own)) if own.columns else []


def with_night_columns(region: Region, names: Sequence[int]) -> Grid:
    """`names` are the columns that together hold a player's name."""
    players = [
        replace(line, label=" ".join(filter(None, (region.text(line.row, c) for c in names))))
        for line in lines.row_lines(region, names)
    ]
    return Grid(region, _without_ignored(region, players), _beside(region, names), False)


def night_label_columns(region: Region) -> list[int]:
    """Those at the left that could name the rows, the one that names them best first."""
    stated = layout.stated_columns(region, "event") + layout.stated_columns(region, "date")
    columns = []
    for column in region.columns:
        header = region.headers[column]
        is_label = labels.says(header, "event", "date", "count", "season") and labels.is_label(
            header
        )
        is_label &= labels.role_of(header) in ("", "aside")
        if header.isalpha() and not labels.says(header, "event", "date", "season"):
            is_label &= axes.is_numbering(
                np.array(list(map(labels.loose_figure, region.sample(column))))
            )
        is_label &= list(region.headers.values()).count(header) == 1  # or it is in every block
        if not (is_label or (region.sample(column) and not region.holds_figures(column))):
            break
        columns += [column] * (column != lines.measure_column(region))

    def merit(column: int) -> tuple[bool, bool]:
        texts = list(map(str, region.sample(column)))
        return labels.is_most(map(labels.names_night, texts)), len(set(texts)) == len(texts)

    return list(stated) or sorted(columns, key=merit, reverse=True)


def with_night_rows(region: Region) -> Grid:
    columns = night_label_columns(region)
    nights = lines.row_lines(region, columns)
    return Grid(region, _beside(region, columns), _without_ignored(region, nights), True)


def _facts(whole: Grid, grid: Grid) -> list[Line]:
    """The lines that cross the nights and tell of each: its date, its buy-in or its field."""
    region = grid.region
    if grid.has_night_rows:
        across = [Line(h, {PLAIN: c}, region.header_row, c) for c, h in region.headers.items()]
    else:
        first = region.columns[0]
        rows = [row for row in (*region.label_rows, region.header_row) if row]
        above = [Line(region.text(row, first), {PLAIN: row}, row, first) for row in rows]
        across = [*above, *(line for line in whole.players if not line.is_block)]
    taken = {index for player in grid.players for index in player.at.values()}
    return [line for line in across if line.first not in taken]


def _told(grid: Grid, night: Line, facts: Sequence[Line]) -> Iterator[tuple[str, Spot]]:
    for fact in facts:
        spots = (grid.spot(night, fact, measure) for measure in night.at)
        spot = next((spot for spot in spots if spot and spot.cell is not None), None)
        if spot and (header := layout.fact_header(grid.region, fact.label, spot)):
            yield header, spot


def _does_zero_play(grid: Grid, header: str) -> bool:
    """Where no cell is blank, a 0 is how an absence is written. It asks if a buy-in hangs on it."""
    recipe, has_blanks = grid.region.recipe, bool(np.isnan(grid.matrix).any())
    if has_blanks or header == layout.PLACE or not (grid.matrix == 0).any():
        return has_blanks and header != layout.PLACE
    stated = recipe.choice("unplaced", ("played", "absent"))
    if header == "Prize" and recipe.request.flag("price") and not stated:
        answers = [
            Answer(_("They played"), (Setting("unplaced", "played"),)),
            Answer(_("They were absent"), (Setting("unplaced", "absent"),)),
        ]
        text = _("Did those who have a 0 play?")
        raise question("unplaced", Message.at(grid.region.sheet.title, text), answers)
    return stated == "played"


def _records(whole: Grid, grid: Grid, header: str) -> list[Record]:
    """`header` heads the figures, if each cell has one. A cell that says nothing is an absence."""
    facts, records = _facts(whole, grid), []
    unnamed = (f"Night {number}" for number in range(1, len(grid.nights) + 1))
    names = [night.label or name for night, name in zip(grid.nights, unnamed, strict=True)]
    if len(names) == 1 and not grid.nights[0].label:
        names = [grid.region.name]
    zero_plays = _does_zero_play(grid, header)
    for night, name in zip(grid.nights, layout.distinct_names(names), strict=True):
        told = dict(_told(grid, night, facts))
        for player in grid.players:
            spots = {m or header: s for m in grid.measures if (s := grid.spot(night, player, m))}
            figures = proofs.known(np.array(list(grid.figures(night, player))))
            has_words = any(
                kind_of(spot.cell) in (Kind.TEXT, Kind.ERROR) for spot in spots.values()
            )
            if has_words or figures.any() or (zero_plays and len(figures)):
                own = {NIGHT: Spot(name, night.row, night.column)}
                own[PLAYER] = Spot(player.label, player.row, player.column)
                if place := spots.get(layout.PLACE):
                    cell, prize = labels.place_and_prize(place.cell)
                    spots[layout.PLACE] = place._replace(cell=cell)
                    spots |= {"Prize": place._replace(cell=prize)} if prize else {}
                records.append(told | own | spots)
    return records


def _bonuses(grid: Grid, others: Mapping[str, Floats]) -> Floats | None:
    """Points for the whole season, which the grid's total adds to the nights."""
    total, region = np.nan_to_num(added(list(grid.matrix))), grid.region
    others = {h: -np.abs(v) if labels.says(h, "penalty") else v for h, v in others.items()}
    stated = [region.headers[column] for column in layout.stated_columns(region, "bonus")]
    if stated:
        return added([total * 0, *(others[label] for label in stated if label in others)])
    if any(agree(values, total) for values in others.values()):
        return None
    for label, values in others.items():
        rest = {other: figures for other, figures in others.items() if other != label}
        if PLAIN in parts_of(values, {PLAIN: total, **rest}):
            return np.nan_to_num(values) - total
    for column, header in region.headers.items():
        if header in others and labels.role_of(header) == "bonus":
            text = _('Are the figures under "{header}" added to the points?').format(header=header)
            answers = [
                Answer(_("Yes, add them"), (layout.setting_for(region, "bonus", column),)),
                Answer(_("No, leave out"), (layout.setting_to_ignore(region, column),)),
            ]
            where = region.sheet.where(region.header_row, column)
            raise question("bonus", Message.at(where, text), answers)
    return None


def _own_totals(grid: Grid, others: Mapping[Line, Floats], role: str) -> Iterator[OwnTotals]:
    for line, values in others.items():
        measure = labels.role_of(line.label)
        measure = role if measure == "total" else measure
        if measure in ("points", "profit") and role in ("", measure):
            by_player = {p.label: v for p, v in zip(grid.players, values.tolist(), strict=True)}
            where = grid.region.sheet.where(line.row, line.column)
            yield OwnTotals(line.label, where, measure, by_player)


def _is_in_cents(grid: Grid, others: Mapping[str, Floats]) -> bool:
    """The grid's own total is in money, and is a hundredth of the nights' sum."""
    total = np.nansum(grid.matrix, axis=0)
    return total.any() and any(agree(values, total / 100) for values in others.values())


def _chips_to_money(grid: Grid, others: Mapping[str, Floats]) -> int:
    """20 if the grid's own total `In dollars` is a twentieth of the nights' sum. Otherwise 1."""
    total = np.nansum(grid.matrix, axis=0)
    for label, values in others.items():
        rate = round(np.abs(total).sum() / np.nansum(np.abs(values)))
        if labels.says(label, "money") and rate > 1 and agree(values, total / rate):
            return int(rate)
    return 1


def _in_money(record: Record, header: str, rate: int) -> Record:
    spot = record[header]
    figure = labels.loose_figure(spot.cell)
    return record | {header: spot._replace(cell=figure / rate)} if figure == figure else record


def _points_alone(grid: Grid) -> Grid | None:
    """Of a grid of blocks, if a total beside them could add up nothing but their points."""
    added_up = [m for m in grid.measures if labels.role_of(m) not in ("place", "knockouts")]
    if list(map(labels.role_of, added_up)) != ["points"]:
        return None

    def plain(own: Sequence[Line]) -> list[Line]:
        return [replace(n, at={PLAIN: n.at.get(added_up[0], 0)}) if n.is_block else n for n in own]

    return replace(grid, players=plain(grid.players), nights=plain(grid.nights))


def _lost_knockouts(grid: Grid, others: Iterable[Line]) -> list[Finding]:
    """A season's knockouts belong to no night. That matters most if they would score."""
    level: Level = "warning" if grid.region.recipe.request.flag("knockout_points") else "note"
    text = _('"{header}" is for the whole season, so it is not counted; give each night its own')
    return [
        Finding(
            level,
            "season-knockouts",
            Message.at(
                grid.region.sheet.where(line.row, line.column), text.format(header=line.label)
            ),
        )
        for line in others
        if labels.role_of(line.label) == "knockouts"
    ]


def read(whole: Grid, *, is_alone: bool) -> Layout:
    if len(whole.players) > MOST_PLAYERS:
        text = _("a grid may have {count:,} players at most").format(count=MOST_PLAYERS)
        raise XlfuncsError.at(whole.region.sheet.title, text)
    if len(whole.nights) > MOST_NIGHTS:
        text = _("a grid may have {count:,} nights at most").format(count=MOST_NIGHTS)
        raise XlfuncsError.at(whole.region.sheet.title, text)
    grid, region = axes.settled(whole), whole.region
    if not (grid.players and grid.nights):
        raise layout.NoResultsError.at(region.sheet.title, "no results found")
    spare = (line for line in whole.nights if line not in grid.nights and not line.is_block)
    points = _points_alone(grid)
    others = {line: (points or grid).of_night(line) for line in spare}
    others = {line: values for line, values in others.items() if np.nan_to_num(values).any()}
    by_label = {line.label or str(line.first): values for line, values in others.items()}
    role, header, what, bonuses, rate = "", "", _("blocks"), None, 1
    if grid.measures == [PLAIN]:
        held = holds(grid, by_label, is_alone=is_alone)
        role, header, what = HOLDS[held][0], HOLDS[held][0].capitalize(), _(HOLDS[held][1]).lower()
        bonuses = _bonuses(grid, by_label) if held == "points" else None
        if held == "profits" and not region.recipe.units and _is_in_cents(grid, by_label):
            region = replace(region, recipe=region.recipe.adding([Setting("units", "cents")]))
        elif held == "profits" and not region.recipe.units and not region.recipe.cents:
            rate = _chips_to_money(grid, by_label)
    elif points:
        bonuses = _bonuses(points, by_label)
    else:
        others = {}  # a block's total may be of any of its figures
    records = _records(whole, grid, header)
    if rate > 1:
        records, others = [_in_money(record, header, rate) for record in records], {}
        what = _("chips, {rate} for each 1 of money").format(rate=rate)
    table = layout.unfold(region, records, {role: header} if role else {})
    if role not in ("", "knockouts"):
        table = replace(table, findings=(*table.findings, *_lost_knockouts(grid, others)))
    words = _("a grid of {what}, with a row per night")
    words = words if grid.has_night_rows else _("a grid of {what}, with a column per night")
    names = [player.label for player in grid.players]
    return Layout(
        region,
        "night-rows" if grid.has_night_rows else "night-columns",
        words.format(what=what),
        table,
        own_totals=list(_own_totals(grid, others, "points" if points else role)),
        bonuses={} if bonuses is None else dict(zip(names, bonuses.tolist(), strict=True)),
    )
