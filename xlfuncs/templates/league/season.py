"""The workings that every sheet of figures draws on."""

from dataclasses import dataclass

from xlfuncs.templates.kit import Cells, Page, Workings, WorkingsTable, _
from xlfuncs.templates.league.entry_pages import ResultColumns
from xlfuncs.templates.league.formula_parser import read_formula
from xlfuncs.templates.league.layout import MOST_RESULTS, MOST_STEPS
from xlfuncs.templates.league.nights import Nights
from xlfuncs.templates.league.points import MOST_TIED_PLACES, add_points
from xlfuncs.templates.league.results import ResultRows
from xlfuncs.templates.league.settings import Roster, Settings, Slips


@dataclass
class SeasonWorkings:
    workings: Workings
    settings: Settings
    roster: Roster
    nights: Nights
    results: ResultRows
    # Columns of the results.
    points: Cells
    spend: Cells
    winnings: Cells


def _stacked_tables(page: Page, first_row: int, sizes: dict[str, int]) -> list[WorkingsTable]:
    tables = []
    for heading, size in sizes.items():
        tables.append(WorkingsTable(page, first_row, size))
        tables[-1].constants(heading, range(1, size + 1))
        first_row += size + 2
    return tables


def work_out_season(
    workings: Workings,
    rows_page: Page,
    typed: ResultColumns,
    settings: Settings,
    roster: Roster,
    slips: Slips,
) -> SeasonWorkings:
    """The long tables share `rows_page` with the formula's steps, for short references."""
    rows_page.text("A3", _("Header row"), rows_page.styles())
    rows_page.put("B3", f"={typed.header_row}", rows_page.styles("left"))
    sizes = {_("Step"): MOST_STEPS, _("Result"): MOST_RESULTS, _("Tied place"): MOST_TIED_PLACES}
    steps, rows, ties = _stacked_tables(rows_page, 6, sizes)

    program = read_formula(workings, steps, settings, slips)
    nights = Nights(workings)
    results = ResultRows(rows, typed, rows_page.cells("B", 3), roster, nights.time)
    nights.count_players(results)
    nights.weigh(settings)
    points = add_points(workings, results, ties, nights.weight, program, settings, slips)
    spend, winnings = results.add_money(settings)
    nights.add_up(results, spend, winnings, settings)
    return SeasonWorkings(workings, settings, roster, nights, results, points, spend, winnings)
