"""A file's sheets read into tables of nights."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.formats.sheet import Document, Sheet
from xlfuncs.league.reading import (
    layouts,
    long_table,
    parts,
    titled_summaries,
    words,
)
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import figure
from xlfuncs.league.reading.nights import read_nights
from xlfuncs.league.reading.source import ResultSource
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables import locate, selection
from xlfuncs.tables.headers import key
from xlfuncs.tables.settings import column_setting
from xlfuncs.tournaments.payouts.sources import Ladders
from xlfuncs.tournaments.tournament_file import payouts_sheet
from xlfuncs.tournaments.tournament_words import is_payout_sheet

# Rules and notes have fewer figures than a night's results.
_FEWEST_FIGURES = 3
_RESULT_ROLES = frozenset(("place", "points", "prize", "profit", "chips", "buy_out"))


def _sources(sheets: Sequence[Sheet], options: LeagueOptions) -> list[ResultSource]:
    sources: list[ResultSource] = []
    ignored = set(map(key, options.reading.ignore))
    for sheet in sheets:
        default = sheet.name or PurePath(sheet.file).stem
        found = parts.split(sheet)
        for number, part in enumerate(found, 1):
            source = ResultSource(
                part, part.title or (f"{default} ({number})" if len(found) > 1 else default)
            )
            sources.append(source)
            if key(source.name) in ignored and len(found) > 1:
                source.why_unused = "ignored"
                continue
            source.reshaped = layouts.reshape(part.sheet, options)
    return _join_grids(sources)


def _join_grids(sources: list[ResultSource]) -> list[ResultSource]:
    """Grids of one season's places, prizes and so on are read as one."""
    grids = {source: source.reshaped for source in sources if source.reshaped}
    kept: list[Reshaped] = []
    for grid in sorted(grids.values(), key=lambda grid: -grid.last_row):
        if not any(other.absorb(grid) for other in kept):
            kept.append(grid)
    return [source for source in sources if source not in grids or grids[source] in kept]


def _find_table(source: ResultSource, options: LeagueOptions, *, guess: bool) -> None:
    """A grid whose headers are not like nights is first tried as one night's results."""
    source.long = (
        source.reshaped if source.reshaped and (guess or not source.reshaped.is_guess) else None
    )
    if source.long:
        source.table = long_table.of_reshaped(source.long, options.reading)
    else:
        source.table = long_table.find(source.part.sheet, options.reading, guess=guess)


def _is_roster(source: ResultSource, options: LeagueOptions) -> bool:
    """Whether it lists players and no results, and so need not have a column to choose rows by."""
    if source.reshaped or not options.reading.only:
        return False
    table = long_table.find(source.part.sheet, replace(options.reading, only={}), guess=False)
    return table is not None and _RESULT_ROLES.isdisjoint(table.roles)


def _read(
    sources: list[ResultSource], options: LeagueOptions, document: Document | None, *, guess: bool
) -> None:
    errors: dict[ResultSource, XlfuncsError] = {}
    for source in sources:
        try:
            _find_table(source, options, guess=guess)
        except XlfuncsError as error:
            errors[source] = error
    tables = [source.table for source in sources if source.table]
    ladders: Ladders | None = None
    if tables:
        selection.refuse_empty_selection(tables)
        if document and any("chips" in table.roles for table in tables):
            taken = {table.sheet.name for table in tables}
            others = [sheet for sheet in document.sheets if sheet.name not in taken]
            ladders = payouts_sheet(replace(document, sheets=others), options.tournament, [])
    for source in sources:
        try:
            if source.table:
                source.found = read_nights(source.table, source.name, options, ladders, guess=guess)
        except XlfuncsError as error:
            errors[source] = error
    # A fault in the league's own standings does no harm, as they are not counted.
    has_nights = any(source.found.nights and not source.is_summary for source in sources)
    for source, fault in errors.items():
        if not (has_nights and (source.is_summary or _is_roster(source, options))):
            raise fault


def _warn_of_unread(source: ResultSource, options: LeagueOptions) -> Message | None:
    """A sheet that is named like a night, or that would be read if it stood alone."""
    sheet = source.part.sheet
    if source.found.nights or source.why_unused or is_payout_sheet(sheet.name):
        return None
    if source.table and source.table.left_out:
        return None
    if labels.is_night(source.name) and not (source.table and len(source.table.roles) > 1):
        cells = (cell for column in sheet.columns.values() for cell in column.values())
        has_results = sum(bool(figure(cell)) for cell in cells) >= _FEWEST_FIGURES
    else:
        trial = ResultSource(source.part, source.name, source.reshaped)
        try:
            _read([trial], options, None, guess=True)
        except XlfuncsError:
            return None
        has_results = bool(trial.found.nights) and not words.ideas(source.name) & {
            "player",
            "aside",
        }
    if not has_results:
        return None
    said = f'"{source.name}" is not read, as its headers are unknown; give it the others\', or '
    return Message.at(sheet.title, said, Setting("ignore", source.name))


def _no_results(file: str, sources: list[ResultSource], options: LeagueOptions) -> XlfuncsError:
    table = next((source.table for source in sources if source.table), None)
    if table is None:
        mend = Message(
            "no column of players found; head it Player, or give ",
            column_setting("player", "HEADER"),
        )
        return locate.missing_table(file, [s.part.sheet for s in sources], options.reading, mend)
    spare = [column for column in table.spare() if any(map(figure, table.cells(column)))]
    name = table.typed_name(spare[-1]) if spare else "HEADER"
    return XlfuncsError.at(
        table.sheet.title,
        "no results found; add a Place, Points, Prize or Profit column, or name one with ",
        column_setting("place", name),
        " or ",
        column_setting("prize" if "buy_in" in table.roles else "points", name),
    )


def _awaits_results(source: ResultSource) -> bool:
    """A table that has been made ready for a night still to come."""
    return bool(source.long and not source.long.columns) or bool(
        source.table and _RESULT_ROLES & source.table.roles.keys()
    )


def read_sheets(
    file: str, sheets: Sequence[Sheet], options: LeagueOptions, document: Document | None = None
) -> tuple[list[ResultSource], list[str]]:
    """Every table of the sheets, and warnings of those that could not be read."""
    options.reading.check_roles(long_table.ROLES.roles)
    sources = _sources(sheets, options)
    wanted = [source for source in sources if not source.why_unused]
    for guess in (False, True):
        _read(wanted, options, document, guess=guess)
        if any(source.found.nights for source in sources):
            break
    else:
        if not any(map(_awaits_results, sources)):
            raise _no_results(file, sources, options)
        return sources, []
    warnings: list[str] = [*titled_summaries.set_aside(wanted, options)]
    warnings += filter(None, (_warn_of_unread(source, options) for source in wanted))
    return sources, warnings
