"""The Compare sheet: the methods side by side, the chance of each place, and a chart."""

from xlfuncs.templates.deal_sheet import layout
from xlfuncs.templates.deal_sheet.currency import show_sign
from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.layout import METHOD_NAMES, Method
from xlfuncs.templates.deal_sheet.messages import Messages
from xlfuncs.templates.deal_sheet.reports import PlayerList
from xlfuncs.templates.deal_sheet.split import Split
from xlfuncs.templates.icm_sheet import Chances
from xlfuncs.templates.kit import Cells, Page, Series, _, add_chart, ordinal, style

WIDTHS = (16, *[11.5] * layout.SEATS)

_METHOD_COLUMNS = dict(zip(Method, "EFGH", strict=True))
_PLACE_COLUMNS = "CDEFGHIJKL"
_FINISHES_ROW = 35


def _is_possible(game: DealGame, method: Method) -> object:
    return 1 if method == Method.EVEN_SPLIT else game.reserve_fits


def draw_methods(page: Page, game: DealGame, split: Split, messages: Messages) -> None:
    styles = page.styles
    page.title(_("Compare the methods"))
    page.height(2, 44)
    page.message("B2:J2", *messages.comparison)
    page.height(3, 8)
    page.height(4, 32)
    rows = page.cells("B", 5, layout.SEATS)

    def draw(column: str, heading: str, source: Cells, kind: str, wanted: object = 1) -> None:
        shown = game.seats.column(heading, f"IF({wanted}>0,{messages.shown},0)")
        cells = rows.beside(column)
        page.headers(4, {column: heading})
        page.results(cells, source, shown, styles("cell", kind, shrink=True))
        has_total = kind in ("money", "percent")
        total = f'=IF(SUM({shown.all})>0,SUM({cells.local}),"")' if has_total else ""
        page.put(f"{column}{layout.TOTAL_ROW}", total, styles("total", kind, shrink=True))

    draw("B", _("Player"), game.name, "left")
    draw("C", _("Chip %"), game.share, "percent")
    draw("D", _("ICM value"), split.icm, "money")
    for method, column in _METHOD_COLUMNS.items():
        amounts = split.of_method[method]
        draw(column, _(METHOD_NAMES[method]), amounts, "money", _is_possible(game, method))
    draw("I", _("Share of the bounties"), split.bounty_value, "money", game.total_bounties)
    draw("J", _("Gain from the save"), split.save_gain, "signed", game.save)
    page.define("IcmValues", rows.beside("D").local)
    page.define("MethodAmounts", "E5:H14")
    page.define("SaveGains", rows.beside("J").local)
    show_sign(page, game, "A4", ["D5:I15"])


def draw_chart(page: Page, game: DealGame, split: Split, lines: PlayerList) -> None:
    """Bars that run across, so that whole names fit and the empty seats fall to the foot."""
    names = lines.table.column(_("Player"), f'IF({lines.seat}>0,{game.name.at(lines.seat)}," ")')
    series = []
    for method, values in split.of_method.items():
        name, is_shown = _(METHOD_NAMES[method]), f"{lines.seat}*{_is_possible(game, method)}>0"
        listed = lines.table.column(name, f"IF({is_shown},{values.at(lines.seat)},0)")
        series.append(Series(name, names, listed))
    add_chart(
        page,
        f"B{layout.TOTAL_ROW + 1}:J{_FINISHES_ROW - 1}",
        "bar",
        series,
        _("What each player takes by each method"),
        category_axis={"reverse": True},
        value_axis={"min": 0},
    )


def draw_finishes(page: Page, game: DealGame, chances: Chances, lines: PlayerList) -> None:
    styles, top = page.styles, _FINISHES_ROW + 2
    page.section(
        _FINISHES_ROW, "B" + _PLACE_COLUMNS, _("The chance of each place, if play goes on")
    )
    places = {column: ordinal(place) for place, column in enumerate(_PLACE_COLUMNS, 1)}
    page.headers(top - 1, {"B": _("Player"), **places})
    for line in range(layout.SEATS):
        row, seat = top + line, lines.seat[line]
        page.put(f"B{row}", lines.show(line, game.name), styles("cell", shrink=True))
        for place, column in enumerate(_PLACE_COLUMNS, 1):
            chance = f'=IF(AND({seat}>0,{place}<={game.players}),{chances.at(place, seat)},"")'
            page.put(f"{column}{row}", chance, styles("cell", "percent"))
    block = f"C{top}:L{top + layout.SEATS - 1}"
    shading = {"min_type": "num", "min_value": 0, "min_color": style.WHITE, "max_color": "#8CC7B3"}
    page.sheet.conditional_format(block, {"type": "2_color_scale", **shading})
    page.define("FinishChances", block)
