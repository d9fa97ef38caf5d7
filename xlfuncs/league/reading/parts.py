"""Reading one file: each of its tables, and what is left out of it and why."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from xlfuncs.errors import Location, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, FindingError, question
from xlfuncs.formats.sheet import Document, Sheet, as_text
from xlfuncs.formats.text import read_text
from xlfuncs.league.night import Night
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import checks, labels, overlaps
from xlfuncs.league.reading.chips import Payouts
from xlfuncs.league.reading.layout import NoResultsError, OwnTotals
from xlfuncs.league.reading.regions import Region, regions_of
from xlfuncs.league.reading.results import Part, read_part
from xlfuncs.league.reading.shapes import text
from xlfuncs.league.reading.shapes.choosing import lay_out, name_columns
from xlfuncs.reading import selection
from xlfuncs.reading.account import IGNORED
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import Recipe, name_of
from xlfuncs.reading.table import named_column
from xlfuncs.tournaments.ladders.in_files import sheet_of_payouts
from xlfuncs.translation import N_, _

NO_RESULTS, NOT_CHOSEN = N_("no results found"), N_("not chosen")
# A longer text is a table, and no list that somebody typed.
_MOST_LINES_IN_LIST = 5000


@dataclass
class ReadFile:
    document: Document
    parts: list[Part] = field(default_factory=list)
    unused: list[tuple[Region, str]] = field(default_factory=list)  # with why
    left_out: dict[int, str] = field(default_factory=dict)  # why, by the `id` of a part's night
    findings: list[Finding] = field(default_factory=list)

    def nights_of(self, part: Part) -> list[Night]:
        return [night for night in part.nights if id(night) not in self.left_out]

    @property
    def nights(self) -> list[Night]:
        return [night for part in self.parts for night in self.nights_of(part)]


def _lines(document: Document, sheet: Sheet) -> Mapping[int, str]:
    """Of a text file or a single column, as they were typed."""
    if (
        document.format == "csv"
        and document.content
        and len(sheet.row_lengths) <= _MOST_LINES_IN_LIST
    ):
        lines = (
            read_text(document.path, document.content, document.encoding)[0]
            .lstrip("\ufeff")
            .splitlines()
        )
        return {row: line.rstrip() for row, line in enumerate(lines, 1) if line.strip()}
    columns = [cells for cells in sheet.columns.values() if cells]
    return (
        {row: as_text(cell) for row, cell in sorted(columns[0].items())}
        if len(columns) == 1
        else {}
    )


def is_called(region: Region, names: Sequence[str]) -> bool:
    own = {name_key(region.handle), *map(name_key, region.titles)}
    return not own.isdisjoint(map(name_key, names))


def _without_ignored(region: Region) -> Region:
    ignored = {name_key(name) for name in region.recipe.ignore}
    lettered = {named_column(region.headers, name) for name in region.recipe.ignore}
    kept = [
        c for c, h in region.headers.items() if c not in lettered and name_key(h) not in ignored
    ]
    return region if len(kept) in (0, len(region.columns)) else region.with_columns(kept)


def _may_be_night(region: Region) -> bool:
    is_titled = any(labels.names_night(title) for title in region.titles[:1])
    return (
        is_titled and bool(name_columns(region)) and any(map(region.holds_figures, region.columns))
    )


def _read_tables(
    read: ReadFile,
    sheets: Sequence[Sheet],
    recipe: Recipe,
    prices: Prices,
    payouts: Payouts,
    is_alone: bool,
) -> Iterator[tuple[Region, XlfuncsError]]:
    """Each table that cannot be read, with why."""
    regions = []
    for sheet in sheets:
        lines, stem = _lines(read.document, sheet), sheet.name or PurePath(sheet.file).stem
        shape = recipe.on(sheet).request.text("shape")
        if lines and (shape == "list" or (not shape and text.is_list(lines))):
            read.parts.append(
                read_part(text.read_list(sheet, lines, recipe, stem), stem, prices, payouts)
            )
            continue
        is_lined_up = (
            len([c for c in sheet.columns.values() if c]) == 1
            or read.document.path.suffix == ".txt"
        )
        regions += regions_of(
            (is_lined_up and sheet.delimiter != "\t" and text.lined_up(sheet, lines)) or sheet,
            recipe,
        )
    chosen = recipe.request.texts("table")
    chosen = chosen if any(is_called(region, chosen) for region in regions) else ()
    for region in regions:
        if is_called(region, region.recipe.ignore) or (chosen and not is_called(region, chosen)):
            read.unused.append((region, NOT_CHOSEN if chosen else IGNORED))
            continue
        is_meant = (is_alone and len(regions) == 1) or any(
            s.typed.endswith(f"@{name_of(region.sheet)}")
            for s in recipe.request.settings
            if s.name in ("grid", "shape")
        )
        try:
            layout = lay_out(_without_ignored(region), region.name, is_alone=is_meant)
            read.parts.append(
                read_part(replace(layout, region=region), region.name, prices, payouts)
            )
        except XlfuncsError as error:
            yield region, error


def _settle_failures(read: ReadFile, failures: Sequence[tuple[Region, XlfuncsError]]) -> None:
    """A table that cannot be read is left out only if it holds no results, or is standings."""
    has_nights = any(part.nights for part in read.parts)
    has_season = sum(len(part.nights) for part in read.parts) > 1
    doubts = []
    for region, error in failures:
        is_empty = isinstance(error, NoResultsError)
        has_games = any(
            labels.role_of(h) in ("games", "statistic") for h in region.headers.values()
        )
        is_summary = labels.names_standings(region.name) or has_games or not region.header_row
        has_outcome = any(labels.role_of(h) in labels.OUTCOMES for h in region.headers.values())
        is_list = isinstance(error, FindingError) and error.finding.code in (
            "lone-dates",
            "column-role",
            "repeated-names",
        )
        is_empty |= has_nights and is_list and not has_outcome
        is_grid = isinstance(error, FindingError) and error.finding.code.startswith(
            ("grid", "running")
        )
        if (is_empty or (has_season and is_summary and not is_grid)) and not (
            has_nights and _may_be_night(region)
        ):
            read.unused.append((region, NO_RESULTS if is_empty else overlaps.STANDINGS))
        else:
            doubts.append((region, error))
    if not doubts:
        return
    region, error = max(doubts, key=lambda doubt: _size(doubt[0]))
    if not has_nights and len(doubts) == 1:
        raise error
    finding = error.finding if isinstance(error, FindingError) else None
    answers = list(finding.answers if finding else ())
    if has_nights:
        label = _("Leave out {table}").format(table=overlaps.called([r for r, _error in doubts]))
        answers.append(
            Answer(label, tuple(Setting("ignore", r.handle) for r, _error in doubts), False)
        )
    if len(read.parts) > 1:
        answers.append(overlaps.only([max(read.parts, key=_results_in).layout.region]))
    if not has_nights:
        answers += [
            overlaps.only([r]) for r in sorted((r for r, _error in doubts), key=_size)[:-3:-1]
        ]
    raise question(
        finding.code if finding else "unread-table",
        finding.message if finding else error.message,
        answers,
    )


def _results_in(part: Part) -> int:
    return sum(len(night.results) for night in part.nights) * len(part.table.roles)


def _size(region: Region) -> int:
    return len(region.rows) * len(region.columns)


def _nothing_found(document: Document, unused: Sequence[tuple[Region, str]]) -> XlfuncsError:
    widest = max((region for region, _why in unused), key=lambda r: len(r.columns), default=None)
    headers = [h[:20] for h in widest.headers.values() if h][:10] if widest else []
    text = _("no results found; head the columns as in Player, Place, or name them as in ")
    found = " " + _("(found: {headers})").format(headers=", ".join(headers))
    return NoResultsError.at(
        Location.of(document.path),
        text,
        Setting("column", "HEADER", "player"),
        found * bool(headers),
    )


def read_file(
    document: Document, recipe: Recipe, prices: Prices, payouts: Payouts, *, is_alone: bool
) -> ReadFile:
    """`is_alone` if no other file is read. It raises a question wherever it is in doubt."""
    read, sheets = ReadFile(document), recipe.sheets_of(document)
    if document.content and len(sheets) > 1:
        has_stacks = [
            s
            for s in sheets
            if any(
                labels.heads_players(as_text(c))
                for r in s.used_rows()[:20]
                for c in s.row(r).values()
            )
        ]
        payouts = replace(payouts, sheet=sheet_of_payouts(document, recipe, has_stacks))
    _settle_failures(read, list(_read_tables(read, sheets, recipe, prices, payouts, is_alone)))
    if not read.parts:
        raise _nothing_found(document, read.unused)
    selection.refuse_empty_selection([part.table for part in read.parts])
    ignored = set(map(name_key, recipe.ignore))
    read.left_out = overlaps.summaries(read.parts, recipe)
    read.left_out |= {
        id(n): IGNORED
        for p in read.parts
        for n in p.nights
        if ignored and name_key(n.name) in ignored
    }
    if len(read.parts) > 1:
        read.left_out |= overlaps.join_views(read.parts, read.left_out, recipe)
        overlaps.refuse_mixtures(read.parts, read.left_out, recipe)
    standings = [
        (p, n)
        for p in read.parts
        for n in p.nights
        if read.left_out.get(id(n)) == overlaps.STANDINGS
    ]
    for part in read.parts:
        if any(read.left_out.get(id(n)) in (None, overlaps.REPEAT) for n in part.nights):
            read.findings += part.findings
        if len(read.nights_of(part)) == len(part.nights) and not recipe.only:
            read.findings += _against_best(part.layout.own_totals, part.nights, part, recipe)
    if len(standings) == 1 and not (
        recipe.only or ignored & {name_key(n.name) for p in read.parts for n in p.nights}
    ):
        read.findings += _against_best(
            list(checks.totals_in(*standings[0])), read.nights, standings[0][0], recipe
        )
    return read


def _against_best(
    totals: Sequence[OwnTotals], nights: Sequence[Night], part: Part, recipe: Recipe
) -> list[Finding]:
    """One line of totals that agrees is enough, as the others may be of something else."""
    outcomes: list[list[Finding] | FindingError] = []
    for own in totals:
        try:
            outcomes.append(checks.against_own(own, nights, part, recipe))
        except FindingError as error:
            outcomes.append(error)
    best = min(
        outcomes, key=lambda found: 2 if isinstance(found, FindingError) else len(found), default=[]
    )
    if isinstance(best, FindingError):
        raise best
    return best
