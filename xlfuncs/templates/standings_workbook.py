"""The finished standings, as a workbook that an organiser sends to the league."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from xlfuncs.league.notes import all_notes
from xlfuncs.league.progress import night_by_night, race
from xlfuncs.league.standings import COLUMNS, Standings
from xlfuncs.league.standings_file import AUTHOR
from xlfuncs.templates.kit import N_, Page, Series, Styles, _, add_chart, build_as_drawn, style

_HEADER_ROW = 4
_LEADERS_CHARTED = len(style.SERIES)
_NIGHTS_SHOWN = 200  # the latest, since a grid of thousands is of no use
_TEXT = "@"
# Header of the Results sheet -> the figure of a result.
_FIGURES = {
    "Points": "points",
    "Knockouts": "knockouts",
    "Spend": "spend",
    "Winnings": "winnings",
    "Profit": "profit",
    "ICM Value": "icm_value",
    "Won vs ICM": "won_vs_icm",
}


class _TableColumn(NamedTuple):
    header: str
    number_format: str
    values: Sequence[Any]

    @property
    def is_text(self) -> bool:
        return self.number_format == _TEXT

    @property
    def width(self) -> int:
        shown = self.values if self.is_text else [f"{value:,.2f}" for value in self.values]
        return min(40, max(map(len, [self.header, *shown])) + 3)


def _add_table(
    workbook: Workbook, styles: Styles, name: str, subtitle: str, columns: Sequence[_TableColumn]
) -> Page:
    """A sheet whose headers, and whose columns up to the last of text, stay in sight."""
    widths = [column.width for column in columns]
    page = Page(
        workbook, styles, name, widths, margin=False, landscape=True, one_page=False, protect=False
    )
    page.title(_(name))
    page.text("A2", subtitle, styles("note"))
    page.height(_HEADER_ROW, 22)
    page.freeze(_HEADER_ROW, 1 + max(i for i, column in enumerate(columns) if column.is_text))
    for position, column in enumerate(columns):
        side = "left" if column.is_text or position == 0 else "right"
        page.sheet.write_string(_HEADER_ROW - 1, position, column.header, styles("header", side))
        plain = styles("cell", side, num_format=column.number_format)
        banded = styles("cell", side, num_format=column.number_format, bg_color=style.PANEL)
        for row, value in enumerate(column.values, _HEADER_ROW):
            look = banded if row % 2 else plain
            if column.is_text:
                page.sheet.write_string(row, position, value, look)
            else:
                page.sheet.write(row, position, None if math.isnan(value) else value, look)
    return page


def _add_standings(
    workbook: Workbook, styles: Styles, standings: Standings, left_out: Sequence[str]
) -> None:
    columns = [
        _TableColumn(header, formats.spreadsheet, [row[header] for row in standings.rows])
        for header, formats in standings.shown_columns().items()
    ]
    subtitle, *notes = all_notes(standings)
    page = _add_table(workbook, styles, N_("Standings"), subtitle, columns)
    if left_out:
        alarm = _("Incomplete: could not read {files}.").format(files=", ".join(left_out))
        page.text("A3", alarm, styles(bold=True, font_color=style.BAD))
    for row, note in enumerate(notes, _HEADER_ROW + len(standings.rows) + 2):
        page.text(f"A{row}", note, styles("note"))


def _add_nights(workbook: Workbook, styles: Styles, standings: Standings) -> None:
    scores = {player: own[-_NIGHTS_SHOWN:] for player, own in night_by_night(standings).items()}
    number_format = standings.shown_columns()[standings.ranked_by].spreadsheet
    totals = [row[standings.ranked_by] for row in standings.rows]
    columns = [
        _TableColumn("Player", _TEXT, list(scores)),
        _TableColumn(standings.ranked_by, number_format, totals),
    ]
    dropped = []
    for index, night in enumerate(standings.scored_nights[-_NIGHTS_SHOWN:]):
        gains = [own[index] for own in scores.values()]
        dropped += [
            (row, len(columns), g.figure) for row, g in enumerate(gains) if g and g.is_dropped
        ]
        figures = [gain.figure if gain else math.nan for gain in gains]
        columns.append(_TableColumn(night.name, number_format, figures))
    subtitle = _("What each night gave. Those in brackets are dropped.") if dropped else ""
    page = _add_table(workbook, styles, N_("By night"), subtitle, columns)
    struck = styles("cell", "right", num_format=f"({number_format})", font_color=style.MUTED)
    for row, column, figure in dropped:
        page.sheet.write_number(_HEADER_ROW + row, column, figure, struck)


def _add_season(workbook: Workbook, styles: Styles, standings: Standings) -> None:
    """The chart has a sheet to itself, so that no page break or frozen pane can cut it."""
    chart_page = Page(workbook, styles, N_("Chart"), [14] * 8, landscape=True, protect=False)
    title = _("{figure} through the season").format(figure=standings.ranked_by)
    chart_page.title(title)

    number_format = standings.shown_columns()[standings.ranked_by].spreadsheet
    leaders = race(standings, _LEADERS_CHARTED)
    nights = [_("Start"), *(night.name for night in standings.scored_nights)]
    columns = [
        _TableColumn(_("Night"), _TEXT, nights),
        *(_TableColumn(name, number_format, figures) for name, figures in leaders.items()),
    ]
    subtitle = _("The leaders' {figure} after each night.")
    page = _add_table(
        workbook, styles, N_("Season"), subtitle.format(figure=standings.ranked_by.lower()), columns
    )

    labels, *lines = (page.cells(i, _HEADER_ROW + 1, len(nights)) for i in range(len(columns)))
    series = [Series(page.cells(line.column, _HEADER_ROW), labels, line) for line in lines]
    add_chart(
        chart_page, "B2:I24", "line", series, title, category_axis={"position_axis": "on_tick"}
    )


def _add_results(workbook: Workbook, styles: Styles, standings: Standings) -> None:
    nights = [night.name for night in standings.nights for _result in night.results]
    results = [result for night in standings.nights for result in night.results]
    figures = [_TableColumn("Place", "0", [result.place for result in results])]
    for header, figure in _FIGURES.items():
        values = [getattr(result, figure) for result in results]
        figures.append(_TableColumn(header, COLUMNS[header].spreadsheet, values))
    columns = [
        _TableColumn(_("Night"), _TEXT, nights),
        _TableColumn("Player", _TEXT, [result.player for result in results]),
        *(column for column in figures if not all(map(math.isnan, column.values))),
    ]
    _add_table(workbook, styles, N_("Results"), _("Every player's result on every night."), columns)


def build(standings: Standings, left_out: Sequence[str]) -> bytes:
    """`left_out` names the files that could not be read, so that no reader is misled."""

    def draw(workbook: Workbook) -> None:
        workbook.set_properties({"title": _("League standings"), "author": AUTHOR})
        styles = Styles(workbook)
        _add_standings(workbook, styles, standings, left_out)
        if standings.rows:
            _add_nights(workbook, styles, standings)
            _add_season(workbook, styles, standings)
        _add_results(workbook, styles, standings)

    return build_as_drawn(draw)
