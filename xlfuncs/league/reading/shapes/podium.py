"""Several columns of names: one for each place, for each night, or for each seat."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from xlfuncs.league.reading import labels, layout
from xlfuncs.league.reading.labels import is_most
from xlfuncs.league.reading.layout import NIGHT, PLACE, PLAYER, Layout, Record, Spot
from xlfuncs.league.reading.regions import Region
from xlfuncs.league.reading.shapes import grid
from xlfuncs.league.reading.shapes.list_line import FIGURE, read_item
from xlfuncs.reading import places
from xlfuncs.reading.cells import Kind, kind_of
from xlfuncs.reading.vocabulary import header_words
from xlfuncs.translation import _

_TWO_NAMES = re.compile(r"[,;>/]\s*[^\W\d]")


def _place(header: str) -> int:
    """Also from `1st Place Name`."""
    words = [word for word in re.split(r"[\s_]+", header) if not labels.heads_players(word)]
    is_seat = header_words(header)[-1:] == words and len(words) < len(header.split())  # Player 1
    return 0 if is_seat else labels.place_named(" ".join(words))


def _is_seat(header: str) -> bool:
    return labels.heads_players(re.sub(r"[\d#]+", "", header))


def name_columns(region: Region) -> list[int]:
    """The columns of names whose headers are alike: all places, all nights or all `Player`."""
    named = {c: h for c, h in region.headers.items() if region.holds_names(c)}
    for is_alike in (_place, labels.may_name_night, _is_seat):
        columns = [column for column, header in named.items() if is_alike(header)]
        forms = {re.sub(r"[\d\s]", "", named[column].casefold()) for column in columns}
        if len(columns) > 1 and (is_alike is not _is_seat or len(forms) == 1):
            return columns
    return [column for column, header in named.items() if _place(header) == 1]


def order_column(region: Region) -> int:
    """The column that holds each night's names in one cell."""
    for column, header in region.headers.items():
        has_lists = is_most(_TWO_NAMES.search(str(cell)) for cell in region.sample(column))
        if labels.says(header, "order") and has_lists and not region.holds_figures(column):
            return column
    return 0


def _own_columns(region: Region, names: Sequence[int]) -> list[dict[str, int]]:
    """For each column of names, its figures by header. They follow it, or name its place."""
    figures = [column for column in region.columns if region.holds_figures(column)]
    is_before = region.columns[0] in figures and region.columns[-1] in names
    is_before &= names[1:] != [] and region.headers.get(names[1] - 1) == region.headers.get(
        names[0] - 1
    )
    edges = [0, *names] if is_before else [*names, region.columns[-1] + 1]
    own: list[dict[str, int]] = [{} for _column in names]
    for index, (left, right) in enumerate(pairwise(edges)):
        for column in (column for column in figures if left < column < right):
            header = region.headers[column]
            if _is_seat(region.headers[names[index]]):  # Player 1, Net 1
                header = header.rstrip("0123456789 _#")
            words = re.split(r"[\s_]+", header)
            place = next(filter(None, map(labels.place_named, words)), 0)
            rest = [
                w
                for w in words
                if not (labels.place_named(w) or re.fullmatch(places.WORD, w, re.I))
            ]
            slots = [
                n for n, name in enumerate(names) if place and _place(region.headers[name]) == place
            ]
            header = " ".join(rest if place else words)
            own[slots[0] if slots else index][header or "Figure"] = column
    shared = {h for h in own[-1] if len(names) > 1 and not any(h in other for other in own[:-1])}
    own[-1] = {header: column for header, column in own[-1].items() if header not in shared}
    return own


def _spot(region: Region, row: int, column: int) -> Spot:
    return Spot(region.sheet.cell(row, column), row, column)


def _named(name: Spot) -> Record:
    """The player, and any prize or count that is written with the name: `Ana ($50)`."""
    item = read_item(str(name.cell))
    if item is None or not item.cells.keys().isdisjoint((PLACE, FIGURE)):
        return {PLAYER: name}
    cells = {PLAYER: item.player, **item.cells}
    return {header: name._replace(cell=cell) for header, cell in cells.items()}


def _night_above(region: Region, column: int, own: Sequence[int]) -> Spot | None:
    for row in (region.header_row, *reversed(region.above)):
        for spot in (_spot(region, row, c) for c in (column, *own)):
            text = region.text(spot.row, spot.column)
            if text and (labels.may_name_night(text) or (row != region.header_row)):
                return spot._replace(cell=text)
    return None


def _row_facts(region: Region, row: int, columns: Sequence[int]) -> Record:
    spots = {region.headers[column]: _spot(region, row, column) for column in columns}
    facts = {layout.fact_header(region, header, spot): spot for header, spot in spots.items()}
    return {header: spot for header, spot in facts.items() if header}


def _by_rows(region: Region, names: Sequence[int], own: list[dict[str, int]]) -> Iterator[Record]:
    """A night in each row."""
    taken = {*names, *(column for columns in own for column in columns.values())}
    shared = region.with_columns([column for column in region.columns if column not in taken])
    by = grid.night_label_columns(shared)[:1] or names[:1]
    texts = [region.text(row, by[0]) if by[0] not in names else "" for row in region.rows]
    nights = layout.distinct_names(text or f"Night {n}" for n, text in enumerate(texts, 1))
    listed = order_column(region)
    known = {region.text(row, column) for row in region.rows for column in names}
    for row, night in zip(region.rows, nights, strict=True):
        facts = _row_facts(region, row, shared.columns) | {NIGHT: Spot(night, row, by[0])}
        for column, figures in zip(names, own, strict=True):
            text, place = region.text(row, column), _place(region.headers[column])
            if kind_of(text or None) != Kind.TEXT:
                continue
            is_shared = listed or (place and not figures)  # a tie is written as Ana / Ben
            parts = (
                re.split(r"\s*[,;>/]\s*" if listed else r"\s*[&/]\s*", text)
                if is_shared
                else [text]
            )
            # A comma may follow a surname, unless each name also stands alone.
            if is_shared and known.issuperset(tied := re.split(r"\s*,\s*", text)):
                parts = tied if len(tied) > 1 else parts
            for number, name in enumerate(filter(None, parts), 1):
                record = facts | {header: _spot(region, row, c) for header, c in figures.items()}
                if place or listed:
                    record[PLACE] = Spot(float(place or number), region.header_row, column)
                yield record | _named(Spot(name, row, column))


def _by_columns(
    region: Region, names: Sequence[int], own: list[dict[str, int]]
) -> Iterator[Record]:
    """A night in each column, with the places down the side or else from the top down."""
    taken = {column for columns in own for column in columns.values()}
    side = [
        c for c in region.columns if c < names[0] and c not in taken and region.holds_figures(c)
    ]
    side = side or [
        c for c in region.columns[:1] if labels.place_named(region.text(region.rows[0], c))
    ]
    above = [_night_above(region, c, list(f.values())) for c, f in zip(names, own, strict=True)]
    texts = (str(spot.cell) if spot else f"Night {n}" for n, spot in enumerate(above, 1))
    for column, figures, night in zip(names, own, layout.distinct_names(texts), strict=True):
        for row in region.rows:
            is_placed = not side or labels.place_named(region.text(row, side[0]))
            if kind_of(region.sheet.cell(row, column)) == Kind.TEXT and is_placed:
                record = {header: _spot(region, row, c) for header, c in figures.items()}
                record |= {PLACE: _spot(region, row, side[0])} if side else {}
                record[NIGHT] = Spot(night, region.header_row, column)
                yield record | _named(_spot(region, row, column))


def read(region: Region) -> Layout:
    listed = order_column(region)
    names = [listed] if listed else name_columns(region)
    names = names or [c for c in region.columns if region.holds_names(c)]
    if not names:
        raise layout.NoResultsError.at(region.sheet.title, "no columns of names found")
    own = [{}] if listed else _own_columns(region, names)
    headers = [region.headers[column] for column in names]
    is_seats = all(map(_is_seat, headers)) and len(set(headers)) > 1
    has_night_rows = listed or is_seats or any(_place(h) and not h.isdigit() for h in headers)
    if all(map(str.isdigit, headers)):  # 1, 2, 3 are places unless the places run down the side
        has_night_rows = labels.role_of(region.headers[region.columns[0]]) != "place"
    records = list((_by_rows if has_night_rows else _by_columns)(region, names, own))
    roles = {"place": PLACE} if any(PLACE in record for record in records) else {}
    words = _("names by place, with a row per night")
    words = words if has_night_rows else _("names by place, with a column per night")
    return Layout(region, "podium", words, layout.unfold(region, records, roles))
