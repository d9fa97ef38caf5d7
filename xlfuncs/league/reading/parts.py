"""Reading one file: each of its tables, and what is left out of it and why."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import PurePath

from xlfuncs.errors import Location, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, finding_of, question
from xlfuncs.formats.sheet import Document, Sheet, as_text
from xlfuncs.formats.text import read_text
from xlfuncs.league.night import Night
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import checks, labels, overlaps
from xlfuncs.league.reading.chips import Payouts
from xlfuncs.league.reading.layout import Layout, NoResultsError
from xlfuncs.league.reading.regions import Region, regions_of
from xlfuncs.league.reading.results import Part, read_part
from xlfuncs.league.reading.shapes import lists, text
from xlfuncs.league.reading.shapes.choosing import lay_out, name_columns
from xlfuncs.reading import selection
from xlfuncs.reading.account import IGNORED
from xlfuncs.reading.finding import ROWS_SEARCHED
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
    is_text = document.format == "csv" and document.content
    if is_text and len(sheet.row_lengths) <= _MOST_LINES_IN_LIST:
        whole = read_text(document.path, document.content, document.encoding).text
        lines = enumerate(whole.lstrip("\ufeff").splitlines(), 1)
        return {row: line.rstrip() for row, line in lines if line.strip()}
    first, *others = [cells for cells in sheet.columns.values() if cells] or [{}]
    return {} if others else {row: as_text(cell) for row, cell in sorted(first.items())}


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


def _is_meant(region: Region, recipe: Recipe) -> bool:
    """Whether its own sheet was said to have some shape or to hold something."""
    stated = (*recipe.request.texts("grid"), *recipe.request.texts("shape"))
    return any(value.endswith(f"@{name_of(region.sheet)}") for value in stated)


def _read_tables(
    read: ReadFile, recipe: Recipe, read_one: Callable[[Layout, str], Part], *, is_alone: bool
) -> Iterator[tuple[Region, XlfuncsError]]:
    """Each table that cannot be read, with why. The others are added to `read`."""
    regions = []
    for sheet in recipe.sheets_of(read.document):
        lines, shape = _lines(read.document, sheet), recipe.on(sheet).request.text("shape")
        if lines and (shape == "list" or (not shape and lists.is_list(lines))):
            name = sheet.name or PurePath(sheet.file).stem
            read.parts.append(read_one(lists.read_list(sheet, lines, recipe, name), name))
            continue
        is_typed = len(sheet.columns) == 1 or read.document.path.suffix == ".txt"
        lined_up = text.lined_up(sheet, lines) if is_typed and sheet.delimiter != "\t" else None
        regions += regions_of(lined_up or sheet, recipe)
    chosen = [region for region in regions if is_called(region, recipe.request.texts("table"))]
    for region in regions:
        if is_called(region, region.recipe.ignore) or (chosen and region not in chosen):
            read.unused.append((region, NOT_CHOSEN if chosen else IGNORED))
            continue
        is_meant = (is_alone and len(chosen or regions) == 1) or _is_meant(region, recipe)
        try:
            layout = lay_out(_without_ignored(region), region.name, is_alone=is_meant)
            read.parts.append(read_one(replace(layout, region=region), region.name))
        except XlfuncsError as error:
            yield region, error


def _why_it_can_go(region: Region, error: XlfuncsError, nights: int) -> str:
    """For a table that cannot be read, beside others that gave this many nights.

    Nothing, unless it holds no results or is standings.
    """
    roles = set(map(labels.role_of, region.headers.values()))
    has_players = name_columns(region) and any(map(region.holds_figures, region.columns))
    if nights and has_players and labels.names_night(region.name):
        return ""
    code = finding_of(error).code
    is_other_list = (
        code in ("lone-dates", "column-role", "repeated-names") and not roles & labels.OUTCOMES
    )
    if isinstance(error, NoResultsError) or (nights and is_other_list):
        return NO_RESULTS
    is_titled = labels.names_standings(region.name)
    if nights and is_titled and not region.header_row:
        return overlaps.STANDINGS
    is_summary = is_titled or roles & {"games", "statistic"} or not region.header_row
    is_grid = code.startswith(("grid", "running"))
    return overlaps.STANDINGS if nights > 1 and is_summary and not is_grid else ""


def _for_all_alike(finding: Finding, findings: Iterable[Finding]) -> Iterator[Answer]:
    """One answer for every table that draws the same question, such as a sheet for each year."""
    alike = [
        {a.label: a for a in other.answers} for other in findings if other.code == finding.code
    ]
    for answer in finding.answers if len(alike) > 1 else ():
        if all(answer.label in own for own in alike):
            settings = tuple(dict.fromkeys(s for own in alike for s in own[answer.label].settings))
            label = _("{answer} (all {count} tables)").format(answer=answer.label, count=len(alike))
            if settings != answer.settings:
                yield replace(answer, label=label, settings=settings)


def _settle_failures(read: ReadFile, failures: Sequence[tuple[Region, XlfuncsError]]) -> None:
    """Any that could hold results is asked about, with the ways to do without it."""
    nights, errors = sum(len(part.nights) for part in read.parts), {}
    for region, error in failures:
        if why := _why_it_can_go(region, error, nights):
            read.unused.append((region, why))
        else:
            errors[region] = error
    if not errors:
        return
    doubtful = sorted(errors, key=lambda region: -len(region.rows) * len(region.columns))
    if not nights and len(doubtful) == 1:
        raise errors[doubtful[0]]
    finding = finding_of(errors[doubtful[0]])
    answers = [*_for_all_alike(finding, map(finding_of, errors.values())), *finding.answers]
    if nights:
        label = _("Leave out {table}").format(table=overlaps.called(doubtful))
        answers.append(Answer(label, tuple(Setting("ignore", r.handle) for r in doubtful), False))
    if len(read.parts) > 1:
        answers.append(overlaps.only([max(read.parts, key=_results_in).layout.region]))
    if len(doubtful) > 1:
        answers += [overlaps.only([region]) for region in doubtful[:2]]
    raise question(finding.code, finding.message, answers)


def _results_in(part: Part) -> int:
    return sum(len(night.results) for night in part.nights) * len(part.table.roles)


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


def _sheet_of_payouts(document: Document, recipe: Recipe) -> Sheet | None:
    def has_players(sheet: Sheet) -> bool:
        tops = (islice(cells.values(), ROWS_SEARCHED) for cells in sheet.columns.values())
        return any(labels.heads_players(cell) for top in tops for cell in top if type(cell) is str)

    if len(document.sheets) < 2:
        return None
    return sheet_of_payouts(document, recipe, list(filter(has_players, document.sheets)))


def _checked_by_own_totals(read: ReadFile, recipe: Recipe) -> Iterator[Finding]:
    """A grid's line of totals, and the file's table of standings if it has just one."""
    if recipe.only or IGNORED in read.left_out.values():
        return
    standings = []
    for part in read.parts:
        if len(read.nights_of(part)) == len(part.nights):
            yield from checks.against_own(part.layout.own_totals, part.nights, part, recipe)
        standings += [
            (part, n) for n in part.nights if read.left_out.get(id(n)) == overlaps.STANDINGS
        ]
    if len(standings) == 1:
        part, night = standings[0]
        yield from checks.against_own(checks.totals_in(part, night), read.nights, part, recipe)


def read_file(
    document: Document, recipe: Recipe, prices: Prices, payouts: Payouts, *, is_alone: bool
) -> ReadFile:
    """`is_alone` if no other file is read. It raises a question wherever it is in doubt."""
    read = ReadFile(document)
    payouts = replace(payouts, sheet=_sheet_of_payouts(document, recipe))
    read_one = partial(read_part, prices=prices, payouts=payouts)
    _settle_failures(read, list(_read_tables(read, recipe, read_one, is_alone=is_alone)))
    if not read.parts:
        raise _nothing_found(document, read.unused)
    selection.refuse_empty_selection([part.table for part in read.parts])
    ignored = set(map(name_key, recipe.ignore))
    read.left_out = overlaps.summaries(read.parts, recipe)
    read.left_out |= {
        id(n): IGNORED for n in read.nights if ignored and name_key(n.name) in ignored
    }
    if len(read.parts) > 1:
        read.left_out |= overlaps.join_views(read.parts, read.left_out, recipe)
        overlaps.refuse_mixtures(read.parts, read.left_out, recipe)
    for part in read.parts:
        if any(read.left_out.get(id(n)) in (None, overlaps.REPEAT) for n in part.nights):
            read.findings += part.findings
    read.findings += _checked_by_own_totals(read, recipe)
    return read
