"""The sheets that show the figures: Standings, Night, Pot and Final."""

from collections.abc import Sequence
from typing import NamedTuple

from xlsxwriter.format import Format

from xlfuncs.league import chat as chat_words
from xlfuncs.templates.kit import (
    Cells,
    Page,
    Series,
    _,
    add_chart,
    list_rule,
    literal,
    money_text,
    phrase,
    style,
)
from xlfuncs.templates.league.entry_pages import MESSAGE_HEIGHT
from xlfuncs.templates.league.payments import NightPayments
from xlfuncs.templates.league.ranking import Leaders
from xlfuncs.templates.league.rules_page import measure_names
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.tags import put_tag

STANDINGS_WIDTHS = (6, 5, 19, 10, 7, 9, 5, 10, 10, 10, 2, *[10] * 6)
STANDINGS_MESSAGE = "B2:F2"
NIGHT_WIDTHS = (19, 19, 11, 2, 19, 10, 10, 10)
NIGHT_MESSAGE = "B2:D2"
POT_WIDTHS = (16, 11, 12, 11, 10)
FINAL_WIDTHS = (6, 20, 10, 12)
POT_MESSAGE = FINAL_MESSAGE = "B2:E2"


class _Shown(NamedTuple):
    """A column of a sheet, which shows a column of the workings."""

    heading: str  # or an =formula
    source: Cells
    trait: str
    name: str = ""


def _show(page: Page, first_column: int, header_row: int, columns: Sequence[_Shown]) -> None:
    """A table whose rows are ruled only as far as its last column is filled."""
    shown = [
        page.cells(first_column + index, header_row + 1, column.source.count)
        for index, column in enumerate(columns)
    ]
    for column, cells in zip(columns, shown, strict=True):
        side = column.trait if column.trait in ("left", "center") else "right"
        page.put(f"{cells.column}{header_row}", column.heading, page.styles("header", side))
        for index, row in enumerate(cells.rows):
            page.put(f"{cells.column}{row}", f"={column.source[index]}", page.styles(column.trait))
        if column.name:
            page.define(column.name, cells.local)
    first, last = shown[0], shown[-1]
    ruled: Format = page.workbook.add_format({"bottom": 1, "bottom_color": style.RULE})
    is_filled = f'=${last.column}{last.first_row}<>""'
    page.sheet.conditional_format(
        f"{first.column}{first.first_row}:{last.column}{last.rows[-1]}",
        {"type": "formula", "criteria": is_filled, "format": ruled},
    )


def _measure(leaders: Leaders, number: str) -> _Shown:
    """The column for the measure whose number a formula gives."""
    headings = ",".join(map(literal, measure_names()))
    figures = ",".join(measure.at(leaders.player) for measure in leaders.now.measures)
    source = leaders.table.column(
        _("Figure"), f'IF({leaders.player}=0,"",CHOOSE({number},{figures}))'
    )
    return _Shown(f"=CHOOSE({number},{headings})", source, "money")


def draw_standings(
    page: Page, season: SeasonWorkings, leaders: Leaders, title: Cells, lines: list[Series]
) -> None:
    """The figure that ranks the players stands next to their names, where a phone shows it."""
    page.height(1, 32)
    page.put("B1:K1", f"={title}", page.styles("title"))
    ranked_by, now = season.settings["RankBy"], leaders.now

    def count(heading: str, figure: Cells, name: str) -> _Shown:
        return _Shown(heading, leaders.table.column(heading, leaders.own(figure)), "right", name)

    others = (f"IF({ranked_by}>{number},{number},{number + 1})" for number in (1, 2, 3))
    columns = [
        _Shown(_("Rank"), leaders.rank, "center", "Ranks"),
        _Shown("", leaders.move, "left", "Moves"),
        _Shown(_("Player"), leaders.name, "left", "Leaders"),
        _measure(leaders, str(ranked_by)),
        count(_("Games"), now.games, "Games"),
        count(_("Wins"), now.wins, "Wins"),
        count(_("KOs"), now.knockouts, "Knockouts"),
        *(_measure(leaders, number) for number in others),
    ]
    _show(page, 1, 3, columns)
    last_row = 3 + leaders.player.count
    page.define("StandingsTable", f"B3:K{last_row}")
    for arrow, colour in (("▲", style.ACCENT), ("▼", style.BAD)):
        coloured = page.workbook.add_format({"font_color": colour})
        rule = {"type": "formula", "criteria": f'=LEFT($C4,1)="{arrow}"', "format": coloured}
        page.sheet.conditional_format(f"C4:C{last_row}", rule)
    page.freeze(3)

    heading = _("The leaders, night by night")
    page.put("M3:R3", heading, page.styles("header", "left"))
    nights_axis = {"min": 0, "num_format": '[<1]"";General'}
    add_chart(page, "M4:R21", "scatter", lines, heading, category_axis=nights_axis)


def draw_night_choice(page: Page, season: SeasonWorkings) -> Cells:
    page.title(_("One night"))
    put_tag(page, "A3", "ChosenNight")
    page.text("B3", _("Night (blank: latest)"), page.styles("cell"))
    rule = list_rule(season.nights.label, _("Pick one from the list."))
    page.inputs(page.cells("C", 3), [], page.styles("input", "text"), rule, "ChosenNight")
    return page.cells("C", 3)


def draw_night(page: Page, season: SeasonWorkings, payments: NightPayments) -> None:
    nights, night = season.nights, payments.night
    page.height(2, MESSAGE_HEIGHT)
    page.message(NIGHT_MESSAGE, payments.message, payments.tone, "NightMessage")
    pool = nights.table.column(_("Prize pool"), f"{nights.paid_in}-{nights.bounties}-{nights.held}")
    figures = (
        (_("Players"), nights.players, "whole", "NightPlayers"),
        (_("Paid in"), nights.paid_in, "money", "NightPaidIn"),
        (_("Bounties"), nights.bounties, "money", "NightBounties"),
        (_("Season pot"), nights.held, "money", "NightHeld"),
        (_("Prize pool"), pool, "money", "NightPool"),
        (_("Prizes"), nights.prizes, "money", "NightPrizes"),
        (_("Left over"), nights.left_over, "money", "NightLeftOver"),
    )
    for row, (label, source, trait, name) in enumerate(figures, 4):
        role = "result" if source is pool else "cell"
        page.text(f"B{row}", label, page.styles(role))
        page.put(f"C{row}", f'=IF({night}=0,"",{source.at(night)})', page.styles(role, trait), name)

    keeps = phrase(_(chat_words.KEEPS), name=payments.keeper, amount=money_text(payments.held))
    is_kept = f"{payments.is_settled}*{payments.held}>0"
    page.put("B11:D11", f'=IF({is_kept},{keeps},"")', page.styles("note"))
    page.section(12, "BCD", _("Payments"))
    paying = (
        _Shown(_("Who pays"), payments.payer, "left", "Payers"),
        _Shown(_("To whom"), payments.payee, "left", "Payees"),
        _Shown(_("Amount"), payments.amount, "money", "PaymentAmounts"),
    )
    _show(page, 1, 13, paying)
    seats = payments.seats
    playing = (
        _Shown(_("Player"), seats.name, "left"),
        _Shown(_("Spend"), seats.paid_in, "money"),
        _Shown(_("Winnings"), seats.won, "money"),
        _Shown(_("Profit"), seats.net, "signed"),
    )
    page.section(12, "FGHI", _("Players"))
    _show(page, 5, 13, playing)


def draw_pot(page: Page, season: SeasonWorkings) -> None:
    nights = season.nights
    page.title(_("Season pot"))
    page.height(3, 36)
    page.put("B3:E3", f"=SUM({nights.held.all})", page.styles("headline", "money"), "SeasonPot")

    def played(heading: str, figure: Cells, trait: str) -> _Shown:
        return _Shown(
            heading, nights.table.column(heading, f'IF({nights.time}="","",{figure})'), trait
        )

    columns = (
        _Shown(_("Night"), nights.label, "left"),
        played(_("Players"), nights.players, "whole"),
        played(_("Paid in"), nights.paid_in, "money"),
        played(_("To the pot"), nights.held, "money"),
        played(_("Left over"), nights.left_over, "money"),
    )
    _show(page, 1, 5, columns)


def draw_final(page: Page, season: SeasonWorkings, leaders: Leaders) -> None:
    settings, table = season.settings, leaders.table
    base, per_point, seats = (settings[f"Final{name}"] for name in ("Base", "PerPoint", "Players"))
    is_planned = f"{base}+{per_point}>0"
    page.title(_("Season final"))
    has_seat = f"AND({is_planned},OR({seats}=0,{leaders.rank}<={seats}))"
    is_seated = table.column(_("Seats"), f'IF({leaders.rank}="",0,IF({has_seat},1,0))')

    def seated(heading: str, formula: object, trait: str, name: str = "") -> _Shown:
        return _Shown(
            heading, table.column(heading, f'IF({is_seated}=1,{formula},"")'), trait, name
        )

    points = leaders.now.points.at(leaders.player)
    stack = f"ROUND(ROUND({base}+{per_point}*MAX(0,{points}),6),0)"
    columns = (
        seated(_("Rank"), leaders.rank, "center"),
        seated(_("Player"), leaders.name, "left"),
        seated(_("Points"), points, "money"),
        seated(_("Stack"), stack, "whole", "FinalStacks"),
    )
    _show(page, 1, 4, columns)
    planned = phrase(_("{base} chips, and {more} more for each point."), base=base, more=per_point)
    tie = literal(" " + _("A tie for the last seat adds a player."))
    note = f'{planned}&IF(AND({seats}>0,SUM({is_seated.all})>{seats}),{tie},"")'
    unplanned = literal(_("Give the final's chips on the Rules sheet to see the stacks."))
    page.height(3, 30)
    page.put("B3:E3", f"=IF({is_planned},{note},{unplanned})", page.styles("note", text_wrap=True))
