"""The Breakdown sheet: results by site, buy-in, kind and month, each with a chart."""

from xlsxwriter import Workbook

from xlfuncs.bankroll.tracker.layout import EARLIEST_DAY, LATEST_DAY
from xlfuncs.templates.kit import (
    N_,
    Cells,
    Page,
    Series,
    Styles,
    _,
    add_chart,
    date_rule,
    list_rule,
)
from xlfuncs.templates.kit.style import ACCENT, BAD
from xlfuncs.templates.tracker.groups import BREAKDOWN_KIND, MONTHS_UP_TO, Grouping, Groupings
from xlfuncs.templates.tracker.looks import TOTALS_FORMATS, redden_losses, totals_headings
from xlfuncs.templates.tracker.settings import ALL_GAMES_WORD

_FIGURE_COLUMNS = "CDEFGH"


def add_page(workbook: Workbook, styles: Styles) -> Page:
    return Page(workbook, styles, N_("Breakdown"), [22, 8, 13, 10, 9, 10, 13, 50])


def draw(page: Page, tables: Groupings, menu: Cells) -> None:
    page.title(_("Where the profit comes from"))
    note = _("Each rate counts the games for which it is known. In the money leaves out Cash.")
    page.put("B2", note, page.styles("note"))
    page.put("B3", _("Kind of game"), page.styles("cell"))
    chosen = page.styles("input", "text", "right", bold=True, shrink=True)
    page.put("C3:D3", _(ALL_GAMES_WORD), chosen, BREAKDOWN_KIND)
    page.validate("C3", list_rule(menu, _("Choose a kind of game from the list.")))
    page.put("E3", _("For sites, buy-ins and months"), page.styles("note", "left", indent=1))
    row = 4
    for heading, grouping, name in (
        (_("Site or venue"), tables.sites, "BySite"),
        (_("Buy-in"), tables.bands, "ByBuyIn"),
        (_("Kind"), tables.kinds, "ByKindPlayed"),
    ):
        row = _draw_table(page, row, heading, grouping, name)
    page.put(f"B{row + 1}", _("Show months up to"), page.styles("cell"))
    page.put(f"C{row + 1}:D{row + 1}", "", page.styles("input", "date", "right"), MONTHS_UP_TO)
    advice = _("Type a date, like 2026-03-31.")
    page.validate(f"C{row + 1}", date_rule(advice, EARLIEST_DAY, LATEST_DAY))
    hint = _("A date, or empty for the latest")
    page.put(f"E{row + 1}", hint, page.styles("note", "left", indent=1))
    _draw_table(page, row + 2, _("Month"), tables.months, "ByMonth")


def _draw_table(page: Page, top: int, heading: str, grouping: Grouping, name: str) -> int:
    """Returns the first free row."""
    page.height(top, 8)
    headings = dict(zip(_FIGURE_COLUMNS, totals_headings(), strict=True))
    page.headers(top + 1, {"B": heading, **headings})
    page.put(f"I{top + 1}", _("Profit"), page.styles("header", "center"))
    lines = page.cells("B", top + 2, grouping.on_show.count)
    for index, row in enumerate(lines.rows):
        group = grouping.on_show[index]
        style = page.styles("cell", shrink=True)
        page.put(f"B{row}", f'=IF({group}>0,{grouping.names.at(group)},"")', style)
        figures = grouping.sums_at(group).figures()
        for column, figure, pattern in zip(_FIGURE_COLUMNS, figures, TOTALS_FORMATS, strict=True):
            style = page.styles("cell", "right", num_format=pattern)
            page.put(f"{column}{row}", f'=IF({group}>0,{figure},"")', style)
    first, last = lines.rows[0], lines.rows[-1]
    page.define(name, f"B{first}:H{last}")
    redden_losses(page, f"C{first}:H{last}")

    # Each bar lies beside its line of the table, which labels it.
    series = [
        Series(_("Profit"), lines, grouping.gains, ACCENT),
        Series(_("Loss"), lines, grouping.losses, BAD),
    ]
    chart = add_chart(
        page,
        f"I{first}:I{last + 1}",
        "bar",
        series,
        _("Profit by {group}").format(group=heading),
        category_axis={"reverse": True, "label_position": "none"},
        value_axis={"label_position": "high"},
    )
    chart.series_overlap_1 = 100
    chart.set_legend({"none": True})
    # The chart's last row is for its axis.
    share = (lines.count - 0.1) / (lines.count + 0.7)
    chart.set_plotarea({"layout": {"x": 0.06, "y": 0.001, "width": 0.88, "height": share}})
    return last + 2
