"""A league's rows read as a file would be, without the file."""

from xlfuncs.formats.sheet import Sheet
from xlfuncs.league.reading.season import Season
from xlfuncs.league.reading_options import make_league_options
from xlfuncs.tournaments.settings import make_tournament_settings


def read_rows(rows, **stated):
    sheet = Sheet("league.csv")
    for row, cells in enumerate(rows, 1):
        for column, cell in enumerate(cells, 1):
            if cell != "":
                sheet.columns[column][row] = cell if isinstance(cell, str) else float(cell)
    season = Season(make_league_options(make_tournament_settings(), **stated))
    season.add_sheets("league.csv", [sheet])
    season.finish()
    return season
