"""Reading a league's files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.findings import Finding, finding_of
from xlfuncs.formats.load import parse
from xlfuncs.formats.sheet import Document, Sheet
from xlfuncs.league.live import reader
from xlfuncs.league.reading.long_table import ROLES
from xlfuncs.league.reading.season import Season
from xlfuncs.league.reading_options import make_league_options
from xlfuncs.request import Files, Request
from xlfuncs.tables.locate import sheets_to_read
from xlfuncs.templates.standings_workbook import SHEET_NAMES, is_standings_workbook
from xlfuncs.tournaments.settings import tournament_settings_from


def _skip_standings(season: Season, document: Document) -> None:
    """Earlier standings are no loss, but a sheet that somebody has added to them may be."""
    season.skip(str(Location.of(document.path)), "it holds standings that xlfuncs wrote")
    for sheet in sheets_to_read(document, season.options.reading):
        if sheet.name not in SHEET_NAMES and sheet.used_rows():
            season.warnings.append(
                Message.at(
                    sheet.title,
                    "this sheet is skipped, as it is in standings that xlfuncs wrote; move it to "
                    "a file of its own, or give ",
                    Setting("ignore", sheet.name),
                )
            )


def _empty_season(request: Request, files: Files) -> Season:
    stated: dict[str, Any] = {name: request.text(name) for name in ("grid", "rebuys", "unplaced")}
    prices = dict(request.pairs("price", "buy-in=20"))
    options = make_league_options(tournament_settings_from(request, files), prices=prices, **stated)
    return Season(options, prices=options.prices)


def read_frame(request: Request, sheet: Sheet, files: Files) -> Season:
    """Like `read_season`, for a DataFrame's sheet. It raises what would leave a file out."""
    season = _empty_season(request, files)
    season.add_sheets(sheet.file, [sheet])
    return _finished(season)


def read_season(request: Request, files: Files) -> Season:
    """A file that cannot be read is left out, with an error among the findings."""
    season = _empty_season(request, files)
    options = season.options
    for file in files.inputs:
        try:
            if isinstance(file, XlfuncsError):
                raise file
            document = parse(file.content, Path(file.name), ROLES.match, options.reading.encoding)
            if is_standings_workbook(document):
                _skip_standings(season, document)
            elif live := reader.read_league(document):
                season.add_live(file.name, live)
                season.options = replace(options, prices=options.prices.over(live.prices))
            else:
                season.add_document(document)
        except XlfuncsError as error:
            season.findings.append(finding_of(error))
            where = (
                error.message.location if isinstance(file, XlfuncsError) else Path(file.name).name
            )
            season.left_out.append(str(where))
    return _finished(season)


def _finished(season: Season) -> Season:
    season.finish()
    of_live = {warning for live in season.live for warning in getattr(live, "warnings", ())}
    for warning in season.warnings:
        code = "unbalanced" if "--accept unbalanced" in warning else "reading"
        season.findings += [Finding("warning", code, warning)] * (warning not in of_live)
    return season
