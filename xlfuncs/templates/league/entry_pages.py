"""The Players and Results sheets, where the host types."""

import datetime
from dataclasses import dataclass

from xlsxwriter.utility import xl_col_to_name

from xlfuncs.formats.sheet import MAX_ROW
from xlfuncs.league.live import layout
from xlfuncs.league.live.layout import Contents
from xlfuncs.templates.kit import (
    Cells,
    Page,
    Rule,
    _,
    date_rule,
    define_names,
    length_rule,
    list_rule,
    sheet_prefix,
)
from xlfuncs.templates.league.tags import UNSEEN, head_list, limits_rule

PLAYERS_WIDTHS = (28, 21)
PLAYERS_MESSAGE = "B2:C2"
RESULTS_WIDTHS = (11, 19, 7, 8, 8, 6, 10, 8, 10, 12, 10, 11, 11)
MESSAGE_HEIGHT = 48
_HEADER_ROW = 4
_ROWS_ON_A_PAGE = 40


def night_rule() -> Rule:
    return date_rule(_("Type the night's date."), 1, layout.LAST_DAY)


def printed_rows(contents: Contents) -> int:
    """How many players a list prints. Its rows beyond them would print as empty pages."""
    return max(_ROWS_ON_A_PAGE, len(contents.get("PlayerNames", ())))


def draw_players(page: Page, contents: Contents) -> tuple[Cells, Cells]:
    """Returns the names, and the marks of the guests."""
    page.title(_("Players"))
    head_list(page, "B", _HEADER_ROW, "PlayerNames", _("Name"), "left")
    head_list(page, "C", _HEADER_ROW, "PlayerGuests", _("Guest? Type x"), "center")
    page.freeze(_HEADER_ROW)
    page.print_only(f"A1:C{_HEADER_ROW + printed_rows(contents)}")
    names = page.cells("B", _HEADER_ROW + 1, layout.MOST_PLAYERS)
    guests = names.beside("C")
    short = length_rule(_("This is too long."), 60)
    page.inputs(
        names, contents.get("PlayerNames", ()), page.styles("input", "text"), short, "PlayerNames"
    )
    mark = list_rule([layout.TICK], _("Type x for a guest, or leave it blank."))
    page.inputs(
        guests,
        contents.get("PlayerGuests", ()),
        page.styles("input", "center"),
        mark,
        "PlayerGuests",
    )
    return names, guests


def result_headings() -> dict[str, str]:
    headings = (
        *(_("Date"), _("Player"), _("Place"), _("Rebuys"), _("Add-on"), _("KOs"), _("Prize")),
        *(_("Extra points"), _("Buy-in, if different"), _("Field, if not all are listed")),
        *(_("Already paid"), _("Laid out for everyone"), _("Takes from the pool")),
    )
    return dict(zip(layout.RESULT_COLUMNS, headings, strict=True))


@dataclass(frozen=True)
class ResultColumns:
    """Formulas look at whole columns, so that rows can be added, deleted, moved and sorted."""

    page: Page
    room: int  # how many rows are read

    @property
    def header_row(self) -> str:
        return f"ROW({self.page.cells('B', _HEADER_ROW)})"

    def letter(self, name: str) -> str:
        return str(xl_col_to_name(1 + layout.RESULT_COLUMNS.index(name)))

    def cell(self, name: str, row: object) -> str:
        """By a defined name, since a formula that names a sheet cannot be stored just once."""
        return f"INDEX({name}Column,{row})"

    def show_message(self, text: Cells, tone: Cells, faulty_row: Cells) -> None:
        """Its formulas stay out of the columns that are read, where they would make a circle."""
        page, styles = self.page, self.page.styles
        page.height(2, MESSAGE_HEIGHT)
        page.put("A2:H2", f"={text}", styles("message"))
        page.colour("A2:H2", tone, spare_cell="A3")
        page.put("A1", f"={faulty_row}", styles(num_format=UNSEEN))
        last_column = self.letter(layout.RESULT_COLUMNS[-1])
        rows = f"B{_HEADER_ROW + 1}:{last_column}{_HEADER_ROW + self.room}"
        styles.highlight_when(page.sheet, rows, "=ROW()=$A$1", "bad")


def _result_rules(players: Cells) -> dict[str, Rule]:
    """A place and a tick are typed as text, and a name may be typed without its accents."""
    limited = {
        n: limits_rule(each) for n, each in layout.RESULT_LIMITS.items() if not each.takes_tick
    }
    return {"ResultDates": night_rule(), "ResultPlayers": names_offered(players), **limited}


def names_offered(players: Cells) -> Rule:
    return list_rule(players, "") | {"show_error": False}


def draw_results(page: Page, contents: Contents, players: Cells) -> ResultColumns:
    columns = ResultColumns(page, layout.room_for_results(contents))
    page.title(_("Results"))
    page.freeze(_HEADER_ROW)
    page.height(_HEADER_ROW, 46)
    page.mark_end(f"A{_HEADER_ROW + columns.room + 4}", _("There is no room below this."))
    page.print_only(f"B1:{columns.letter(layout.RESULT_COLUMNS[-1])}{MAX_ROW}")
    rules = _result_rules(players)
    traits = {
        "ResultDates": "date",
        "ResultPlayers": "text",
        **dict.fromkeys(("ResultPrizes", "ResultBuyIns", "ResultPaid"), "money"),
        **dict.fromkeys(("ResultShared", "ResultCosts"), "money"),
    }
    for (name, heading), width in zip(result_headings().items(), RESULTS_WIDTHS, strict=True):
        letter, trait = columns.letter(name), traits.get(name, "right")
        for row in range(1, _HEADER_ROW - 1):
            if (letter, row) != ("B", 1):
                page.put(f"{letter}{row}", "", page.styles())
        side = "left" if trait in ("date", "text") else "right"
        head_list(page, letter, _HEADER_ROW, name, heading, side)
        # Empty rows take their look from the column, so that they do not print.
        look = page.styles("input", trait)
        page.sheet.set_column(f"{letter}:{letter}", width, look)
        cells = page.cells(letter, _HEADER_ROW + 1, columns.room)
        page.define(name, cells.local)
        whole_column = f"{sheet_prefix(page.name)}${letter}:${letter}"
        define_names(page.workbook, {f"{name}Column": whole_column})
        if name in rules:
            page.validate(cells.local, rules[name])
        for row, value in zip(cells.rows, contents.get(name, ()), strict=False):
            if isinstance(value, str):
                page.text(f"{letter}{row}", value, look)
            elif trait == "date" and not isinstance(value, datetime.datetime):
                page.put(f"{letter}{row}", value, page.styles("input", "left"))
            else:
                page.put(f"{letter}{row}", value, look)
    return columns
