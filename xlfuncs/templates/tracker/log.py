"""The Log sheet, where games and transfers are typed."""

from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.format import Format

from xlfuncs.bankroll.records import CASH, GAME_KINDS, TOURNAMENT, TRANSFERS
from xlfuncs.bankroll.tracker.examples import EXAMPLES
from xlfuncs.bankroll.tracker.layout import (
    EARLIEST_DAY,
    FIRST_ROW,
    HEADER_ROW,
    LATEST_DAY,
    LOG_FIELDS,
    MOST_MONEY,
)
from xlfuncs.templates.kit import (
    N_,
    Page,
    Rule,
    Styles,
    _,
    date_rule,
    length_rule,
    list_rule,
    number_rule,
    phrase,
)
from xlfuncs.templates.kit.style import INPUT_RULE, MUTED
from xlfuncs.templates.tracker import settings, summary
from xlfuncs.templates.tracker.addresses import (
    DEPOSIT_CODE,
    DRAWN_ROWS,
    LOG,
    ROW,
    log_letter,
    named,
    whole,
)
from xlfuncs.templates.tracker.looks import MONEY, WHOLE, redden_losses

_PRINTED_ROWS = 45


class _Column(NamedTuple):
    heading: str
    width: float
    number_format: str = ""  # none for text


_COLUMNS = {
    "date": _Column(N_("Date"), 11.5, "yyyy-mm-dd"),
    "kind": _Column(N_("Kind"), 12.5),
    "buy_in": _Column(N_("Buy-in"), 10.5, MONEY),
    "cash_out": _Column(N_("Cash-out"), 11, MONEY),
    # As text, so that 6:00 and 0.25 stay apart.
    "hours": _Column(N_("Hours"), 7, "@"),
    "site": _Column(N_("Site"), 13),
    "entries": _Column(N_("Entries"), 7.5, "0"),
    "sold": _Column(N_("Sold %"), 7.5, "0.0%"),
    "markup": _Column(N_("Markup"), 8, "0.00"),
    "rakeback": _Column(N_("Rakeback"), 9.5, MONEY),
    "notes": _Column(N_("Notes"), 22),
    "profit": _Column(N_("Profit"), 12, MONEY),
    "title": _Column(N_("Tournament"), 26),
    "start": _Column(N_("Start"), 7, "h:mm"),
    "place": _Column(N_("Place"), 7, WHOLE),
    "entrants": _Column(N_("Entrants"), 9, WHOLE),
    "bounty": _Column(N_("Bounties"), 10, MONEY),
    "bought": _Column(N_("Bought %"), 9.5, "0.0%"),
    "import_id": _Column(N_("Import ID"), 30),
}


def example_block() -> str:
    """The cells to clear to be rid of the examples."""
    return f"A{FIRST_ROW}:{log_letter('notes')}{HEADER_ROW + len(EXAMPLES)}"


def add_page(workbook: Workbook, styles: Styles) -> Page:
    widths = [column.width for column in _COLUMNS.values()]
    # Protection would stop the owner from sorting and deleting rows.
    return Page(
        workbook, styles, LOG, widths, margin=False, landscape=True, protect=False, one_page=False
    )


def draw(page: Page, whole_log: summary.WholeLog) -> None:
    looks = {field: _look(page.styles, field) for field in LOG_FIELDS}
    for index, field in enumerate(LOG_FIELDS):
        page.sheet.set_column(index, index, _COLUMNS[field].width, looks[field])
    _draw_heading(page, whole_log)
    _draw_examples(page, looks)

    profits = page.cells(log_letter("profit"), FIRST_ROW, DRAWN_ROWS)
    code = f"INDEX({named(page, 'RowCodes', whole(ROW.code))},ROW())"
    change = f"INDEX({named(page, 'RowChanges', whole(ROW.change))},ROW())"
    mark = f"INDEX({named(page, 'FaultMarks', whole_log.fault_marks)},-{code})"
    profit = f'IF({code}<0,{mark},IF(AND({code}>0,{code}<{DEPOSIT_CODE}),{change},""))'
    # In Google Sheets, a row that is inserted here pushes the last one past the workings' end.
    page.fill(profits, f'IFERROR({profit},"")', looks["profit"])
    last_row, top = profits.rows[-1], f"${profits.column}{FIRST_ROW}"
    is_faulty = f'=AND(ISTEXT({top}),{top}<>"")'
    last_column = log_letter("import_id")
    page.styles.highlight_when(
        page.sheet, f"A{FIRST_ROW}:{last_column}{last_row}", is_faulty, "bad"
    )
    rounded = page.workbook.add_format({"num_format": "0.0#"})
    hours = profits.beside(log_letter("hours"))
    is_number = f"=ISNUMBER({hours.column}{FIRST_ROW})"
    page.sheet.conditional_format(
        hours.local, {"type": "formula", "criteria": is_number, "format": rounded}
    )
    page.sheet.ignore_errors({"number_stored_as_text": hours.local})
    redden_losses(page, profits.local)
    for field, rule in _rules(whole_log).items():
        page.validate(profits.beside(log_letter(field)).local, rule)

    page.sheet.autofilter(f"A{HEADER_ROW}:{last_column}{last_row}")
    page.freeze(HEADER_ROW)
    page.sheet.set_selection(f"A{FIRST_ROW}")
    page.print_only(f"A1:{log_letter('bought')}{HEADER_ROW + _PRINTED_ROWS}")
    footer = _("The first {count} rows. For others, print a selection.")
    page.sheet.set_footer("&L&8 " + footer.format(count=_PRINTED_ROWS))


def _alignment(field: str) -> dict[str, object]:
    if field in ("date", "kind"):
        return {"align": "left"}
    return {"align": "right"} if _COLUMNS[field].number_format else {"align": "left", "indent": 1}


def _look(styles: Styles, field: str) -> Format:
    if field == "profit":
        return styles("cell", "signed")
    if field == "import_id":
        return styles("note", **_alignment(field))
    ruled = {"border": 0, "bottom": 1, "bottom_color": INPUT_RULE}
    # A kind or site such as 1/2 must not become a date.
    pattern = _COLUMNS[field].number_format or "@"
    return styles("input", num_format=pattern, **ruled, **_alignment(field))


def _draw_heading(page: Page, whole_log: summary.WholeLog) -> None:
    styles = page.styles
    # The third row is tall enough for the filter buttons to sit under the words.
    for row, height in enumerate((32, 32, 34)):
        page.sheet.set_row(row, height, styles())
    page.put("A1", _(LOG), styles("title"))
    next_row = phrase(_("Next free row: {row}"), row=f"(MAX({HEADER_ROW},{whole_log.last_row})+1)")
    # Above any column that the workings read, it would make a circle.
    corner, notice = f"{log_letter('profit')}1", whole_log.room_notice
    shown = f'=IFERROR(IF({notice}="",{next_row},{notice}),"")'
    page.put(corner, shown, styles("note", "right"))
    styles.highlight_when(page.sheet, corner, f'=ISNUMBER(FIND("xlfuncs",{corner}))', "bad")
    hint = _(
        "One row per game, deposit or withdrawal. Date, Kind and an amount are enough. Buy-in is "
        "for one entry, with rake and rebuys. If you know only the profit, leave Buy-in empty and "
        "type it under Cash-out, with a minus for a loss."
    )
    page.put(f"A2:{log_letter('notes')}2", hint, styles("note", "wrap"))
    hint = _(
        "Entrants tell how large your swings must be. With Start, hours at "
        "several tables count once. Bounties are part of the cash-out."
    )
    page.put(f"{log_letter('title')}2:{log_letter('bought')}2", hint, styles("note", "wrap"))
    for field, name in LOG_FIELDS.items():
        look = _alignment(field) | ({"bg_color": MUTED} if field in ("profit", "import_id") else {})
        style = styles("header", valign="top", **look)
        page.put(f"{log_letter(field)}{HEADER_ROW}", _(_COLUMNS[field].heading), style, name)


def _draw_examples(page: Page, looks: dict[str, Format]) -> None:
    words = (*settings.GAME_WORDS, *settings.TRANSFER_WORDS)
    kinds = dict(zip((*GAME_KINDS, *TRANSFERS), map(_, words), strict=True))
    sites = {CASH: _(settings.CASH_SITE), TOURNAMENT: _(settings.TOURNAMENT_SITE)}
    for row, example in enumerate(EXAMPLES, FIRST_ROW):
        cells = example._asdict() | {
            "kind": kinds[example.kind],
            "site": sites.get(example.kind),
            "notes": _(settings.EXAMPLE_MARK),
        }
        for field, value in cells.items():
            if value is not None:
                page.put(f"{log_letter(field)}{row}", value, looks[field])


def _rules(whole_log: summary.WholeLog) -> dict[str, Rule]:
    amount = _("Type an amount, with no currency sign.")
    count = _("Type a whole number.")
    return {
        "date": date_rule(_("Type a date, like 2026-03-31."), EARLIEST_DAY, LATEST_DAY),
        # Words such as MTT are taken too, and one that is not known marks its row.
        "kind": list_rule(whole_log.log_menu, "") | {"show_error": False},
        "buy_in": number_rule(_("Type an amount of 0 or more, with no currency sign.")),
        "cash_out": number_rule(amount, least=-MOST_MONEY),
        "entries": number_rule(_("Type how many times you entered."), 1000, 1, whole=True),
        "sold": number_rule(_("Type the share that you sold, from 0% to 100%."), 1),
        "markup": number_rule(_("Type the markup as a multiplier, such as 1.1."), 10, 0.5),
        "rakeback": number_rule(amount, least=-MOST_MONEY),
        "start": number_rule(_("Type the time of day, like 18:30."), 1),
        "place": number_rule(count, 10**7, 1, whole=True),
        "entrants": number_rule(count, 10**7, 2, whole=True),
        "bounty": number_rule(_("Type the part of the cash-out that came from knockouts.")),
        "bought": number_rule(_("Type the share that you bought, from 0% to 100%."), 1),
        "profit": length_rule(_("Profit is worked out for you. Type the buy-in and cash-out."), 0),
    }
