"""The workbook of `xlfuncs bankroll outlook`: its figures as values, and a fan chart."""

import math
from collections.abc import Sequence
from itertools import pairwise

from xlsxwriter import Workbook

from xlfuncs.bankroll.outlook.forecast import FAN_SHARES, FanStep, Forecast, Played
from xlfuncs.templates.kit import N_, Page, Styles, _, build_as_drawn
from xlfuncs.templates.kit.style import ACCENT, CHART_FONT, RULE
from xlfuncs.templates.tracker.looks import MONEY, SIGNED, WHOLE, chance_format, redden_losses

_CHART_TOP, _FIGURES_TOP = 4, 22
_OUTER_BAND, _INNER_BAND = "#CFE5DD", "#8FC2B2"


def build(tournaments: Sequence[Played], figures: Forecast, fan: Sequence[FanStep]) -> bytes:
    def draw(workbook: Workbook) -> None:
        styles = Styles(workbook)
        page = Page(
            workbook, styles, N_("Outlook"), [30, 12, 11, 11, 11, 11, 11, 11], protect=False
        )
        data = Page(workbook, styles, N_("Fan"), [12] * 11, landscape=True, protect=False)
        page.title(_("What {games} games may bring").format(games=f"{figures.games:,}"))
        note = _("These are values. To try other choices, run xlfuncs bankroll outlook again.")
        page.put("B2", note, styles("note"))
        _draw_fan_table(data, fan)
        _draw_fan_chart(page, data, len(fan))
        last_row = _draw_figures(page, figures)
        _draw_tournaments(page, last_row + 2, tournaments)

    return build_as_drawn(draw)


def _draw_fan_table(page: Page, fan: Sequence[FanStep]) -> None:
    page.title(_("The points of the chart"))
    points = [_("{share} point").format(share=f"{100 * share:g}%") for share in FAN_SHARES]
    bands = [_("Band {number}").format(number=number) for number in range(1, len(FAN_SHARES))]
    headings = [_("Games"), _("Average"), *points, *bands]
    page.headers(2, dict(zip("BCDEFGHIJKL", headings, strict=True)), left="")
    for row, (games, mean, levels) in enumerate(fan, 3):
        page.put(f"B{row}", games, page.styles("cell", "whole"))
        widths = [upper - lower for lower, upper in pairwise(levels)]
        page.sheet.write_row(f"C{row}", [mean, *levels, *widths], page.styles("cell", "money"))


def _draw_fan_chart(page: Page, data: Page, steps: int) -> None:
    """The bands are stacked on an unseen area that reaches the lowest point."""
    page.section(_CHART_TOP - 1, "BCDEFGHI", _("Profit, game by game"))

    def series(column: str, name: str, **look: object) -> dict[str, object]:
        games, values = (f"={data.cells(letter, 3, steps).all}" for letter in ("B", column))
        return {"name": name, "categories": games, "values": values, **look}

    chart = page.workbook.add_chart({"type": "area", "subtype": "stacked"})
    chart.add_series(series("D", " ", fill={"none": True}))
    outer, inner = (_("95% of runs"), _OUTER_BAND), (_("70% of runs"), _INNER_BAND)
    for column, (name, colour) in zip("IJKL", (outer, inner, inner, outer), strict=True):
        chart.add_series(series(column, name, fill={"color": colour}))
    line = page.workbook.add_chart({"type": "line"})
    line.add_series(series("C", _("Average"), line={"color": ACCENT, "width": 2}))
    chart.combine(line)

    axis = {"num_font": CHART_FONT, "num_format": WHOLE, "major_tick_mark": "none"}
    across = {
        "name": _("Games"),
        "name_font": CHART_FONT | {"bold": False},
        "label_position": "low",
    }
    chart.set_x_axis(
        axis | across | {"num_font": CHART_FONT | {"rotation": -45}, "position_axis": "on_tick"}
    )
    grid = {"visible": True, "line": {"color": RULE, "width": 0.5}}
    chart.set_y_axis(axis | {"line": {"none": True}, "major_gridlines": grid})
    chart.set_legend({"position": "top", "font": CHART_FONT, "delete_series": [0, 3, 4]})
    chart.set_title({"none": True})
    chart.set_chartarea({"border": {"none": True}})
    width, height = page.pixels(f"B{_CHART_TOP}:I{_FIGURES_TOP - 1}")
    chart.set_size({"width": width - 4, "height": height - 8})
    description = _("The range within which the profit is likely to lie, widening with the games")
    page.sheet.insert_chart(f"B{_CHART_TOP}", chart, {"y_offset": 4, "description": description})


def _draw_figures(page: Page, figures: Forecast) -> int:
    """Returns the last row used."""
    styles, top, chance = page.styles, _FIGURES_TOP, chance_format()
    page.headers(top, {"B": _("At the end"), "C": ""})
    lines = [
        (_("Average profit"), figures.profit, SIGNED),
        (_("Standard deviation"), figures.std_dev, MONEY),
        (_("95% of runs end from"), figures.low, SIGNED),
        (_("95% of runs end up to"), figures.high, SIGNED),
        (_("Chance of a loss"), figures.loss_prob, chance),
    ]
    if figures.bankroll and figures.ruin is not None:
        lines.append((_("Bankroll"), figures.bankroll, MONEY))
        lines.append((_("Chance of ruin on the way"), figures.ruin, chance))
    for row, (label, figure, pattern) in enumerate(lines, top + 1):
        page.put(f"B{row}", label, styles("cell"))
        page.put(f"C{row}", figure, styles("cell", "right", num_format=pattern))
    redden_losses(page, f"C{top + 1}:C{top + len(lines)}")

    page.put(f"E{top}:G{top}", _("A downswing of at least"), styles("header", "right"))
    page.headers(top, {"H": _("Buy-ins"), "I": _("Chance")})
    nearly_sure = f'[>0.999]"{_("over 99.9%")}";{chance}'
    for row, downswing in enumerate(figures.downswings, top + 1):
        page.put(f"E{row}:G{row}", downswing.depth, styles("cell", "money"))
        page.put(f"H{row}", downswing.buy_ins, styles("cell", "whole"))
        page.put(f"I{row}", downswing.chance, styles("cell", "right", num_format=nearly_sure))
    return top + max(len(lines), len(figures.downswings))


def _draw_tournaments(page: Page, top: int, tournaments: Sequence[Played]) -> None:
    headings = [_("Tournament"), _("Entrants"), _("Price"), _("Paid"), _("First prize")]
    headings += [_("ROI"), _("Final ROI"), _("Per week")]
    page.headers(top, dict(zip("BCDEFGHI", headings, strict=True)))
    patterns = (WHOLE, MONEY, WHOLE, MONEY, "0.0%", "0.0%", WHOLE)
    for row, played in enumerate(tournaments, top + 1):
        page.text(f"B{row}", played.name or "", page.styles("cell", shrink=True))
        figures = [played.entrants, played.cost, played.paid, played.first_prize]
        figures += [played.roi, played.final_roi, played.per_week]
        for column, figure, pattern in zip("CDEFGHI", figures, patterns, strict=True):
            shown = None if figure is None or math.isnan(figure) else figure
            page.put(f"{column}{row}", shown, page.styles("cell", "right", num_format=pattern))
