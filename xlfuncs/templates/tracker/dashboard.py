"""The Dashboard sheet: a notice across the top, and results on the left."""

from xlsxwriter import Workbook

from xlfuncs.bankroll.tracker.layout import CURRENCY
from xlfuncs.templates.kit import (
    N_,
    Page,
    Series,
    Styles,
    Tone,
    Workings,
    _,
    add_chart,
    literal,
    phrase,
)
from xlfuncs.templates.tracker.addresses import GAME_KIND_COUNT, log_column
from xlfuncs.templates.tracker.groups import Grouping
from xlfuncs.templates.tracker.log import example_block
from xlfuncs.templates.tracker.looks import (
    MONEY,
    SIGNED,
    TOTALS_FORMATS,
    draw_tile,
    redden_losses,
    totals_headings,
)
from xlfuncs.templates.tracker.settings import TRIAL_BANKROLL
from xlfuncs.templates.tracker.summary import WholeLog

_SLOW_WHEN_UNSORTED = 1500
_KINDS_TOP, _MONEY_TOP = 19, 29


def add_page(workbook: Workbook, styles: Styles) -> Page:
    widths = [15, 8, 13, 9, 9, 10, 12, 2, 22, 22, 24]
    return Page(workbook, styles, N_("Dashboard"), widths, landscape=True)


def draw(page: Page, workings: Workings, whole_log: WholeLog, kinds: Grouping) -> None:
    page.title(_("Bankroll tracker"))
    _draw_notice(page, workings, whole_log)
    _draw_tiles(page, whole_log, kinds)
    _draw_chart(page, whole_log)
    _draw_kinds(page, kinds)
    _draw_money(page, whole_log, kinds)


def _draw_notice(page: Page, workings: Workings, whole_log: WholeLog) -> None:
    examples = _(
        "These figures include {count} rows marked Example. To start your own log, select "
        "{block} on the Log sheet and press Delete."
    )
    no_bankroll = _(
        "What is your bankroll? Profit is not one. Type a starting bankroll on Settings, or log "
        "your deposits, to see your risk of ruin."
    )
    first_steps = _("Type your first deposit and games on the Log sheet. This page follows.")
    sort = _("Sort the log by date, oldest first and with no gaps, to make this workbook quicker.")
    must_sort = _(
        "Sort the log by date and start, oldest first and with no gaps. Until then, games that "
        "have a start time count no hours."
    )
    in_doubt = _(
        "Row {row} of the log counts {hours} hours, which is also how a time of {clock} is stored. "
        "Type that cell again to settle it."
    )
    hours = f"INDEX({log_column('hours')},{whole_log.doubtful_row})"
    clock = f'INT({hours}*24)&":"&RIGHT("0"&MOD(ROUND({hours}*1440,0),60),2)'
    notices = (
        (f'{whole_log.problem}<>""', str(whole_log.problem)),
        (f'{whole_log.room_notice}<>""', str(whole_log.room_notice)),
        (f"{whole_log.good_rows}=0", literal(first_steps)),
        (
            f"{whole_log.doubtful_row}>0",
            phrase(in_doubt, row=whole_log.doubtful_row, hours=hours, clock=clock),
        ),
        (f"{whole_log.last_step}=0", literal(must_sort)),
        (
            f"{whole_log.examples}>0",
            phrase(examples, count=whole_log.examples, block=literal(example_block())),
        ),
        (
            f"NOT(OR({whole_log.has_bankroll},ISNUMBER({TRIAL_BANKROLL.name})))",
            literal(no_bankroll),
        ),
        (
            f"AND({whole_log.good_rows}>{_SLOW_WHEN_UNSORTED},NOT({whole_log.is_in_order}))",
            literal(sort),
        ),
    )
    formula = '""'
    for condition, text in reversed(notices):
        formula = f"IF({condition},{text},{formula})"
    workings.section(_("Dashboard"))
    notice = workings.value(_("Notice"), formula)
    page.height(2, 24)
    page.put("B2:L2", f"={notice}", page.styles("note", "left", indent=1, text_wrap=True), "Notice")
    tone = f'IF({whole_log.problem}<>"",{Tone.BAD},IF({notice}="",{Tone.PLAIN},{Tone.WARNING}))'
    page.colour("B2:L2", tone, "A2")


def _draw_tiles(page: Page, whole_log: WholeLog, kinds: Grouping) -> None:
    total = kinds.total
    in_currency = phrase(_("Bankroll in {currency}"), currency=CURRENCY)
    label = f"IF(ISTEXT({CURRENCY}),{in_currency},{literal(_('Bankroll'))})"
    bankroll = f"IF({whole_log.has_bankroll},{whole_log.bankroll},{literal(_('not set'))})"
    draw_tile(page, "BC", label, f'IF({whole_log.is_ready},{bankroll},"")', MONEY, "Bankroll")
    profit = f'IF({total.games}>0,{total.profit},"")'
    draw_tile(page, "DE", literal(_("Profit")), profit, SIGNED, "Profit")
    # Exports of tournaments give no hours.
    label = f"IF({total.hours}>0,{literal(_('Per hour'))},{literal(_('Per game'))})"
    per_game = f'IF({total.games}>0,{total.profit}/{total.games},"")'
    rate = f"IF({total.hours}>0,{total.timed_profit}/{total.hours},{per_game})"
    draw_tile(page, "FH", label, rate, SIGNED)
    redden_losses(page, "B4:H4")


def _draw_chart(page: Page, whole_log: WholeLog) -> None:
    bankroll, profit = literal(_("Bankroll, game by game")), literal(_("Profit, game by game"))
    is_profit = f"AND({whole_log.is_ready},NOT({whole_log.has_bankroll}))"
    page.put("B5:H5", f"=IF({is_profit},{profit},{bankroll})", page.styles("section"))
    add_chart(
        page,
        f"B6:H{_KINDS_TOP - 3}",
        "scatter",
        [Series(_("Bankroll"), whole_log.chart_x, whole_log.chart_y)],
        _("The bankroll after each row of the log"),
        category_axis={"min": 0, "max": 1, "visible": False},
    )
    row, has_dates = _KINDS_TOP - 2, f"AND({whole_log.is_ready},{whole_log.good_rows}>0)"
    first, last = page.styles("note", "date", indent=4), page.styles("note", "date", "right")
    page.put(f"B{row}:C{row}", f'=IF({has_dates},{whole_log.first_day},"")', first)
    page.put(f"G{row}:H{row}", f'=IF({has_dates},{whole_log.last_day},"")', last)


def _draw_kinds(page: Page, kinds: Grouping) -> None:
    page.headers(_KINDS_TOP, dict(zip("BCDEFGH", [_("Kind"), *totals_headings()], strict=True)))
    lines = [(_("All games"), kinds.total, "result")]
    lines += [(f"={kinds.names[n]}", kinds.sums_at(n + 1), "cell") for n in range(GAME_KIND_COUNT)]
    for row, (name, sums, role) in enumerate(lines, _KINDS_TOP + 1):
        page.put(f"B{row}", name, page.styles(role, shrink=True))
        for column, figure, pattern in zip("CDEFGH", sums.figures(), TOTALS_FORMATS, strict=True):
            page.put(f"{column}{row}", f"={figure}", page.styles(role, "right", num_format=pattern))
    first, last = _KINDS_TOP + 1, _KINDS_TOP + len(lines)
    page.define("ByKind", f"B{first}:G{last}")
    page.define("InTheMoney", f"H{first}:H{last}")
    redden_losses(page, f"C{first}:H{last}")


def _draw_money(page: Page, whole_log: WholeLog, kinds: Grouping) -> None:
    page.section(_MONEY_TOP, "BCDEFGH", _("Your money"))
    lines = (
        (_("Starting bankroll (on Settings)"), whole_log.start, ""),
        (_("Plus deposits"), whole_log.deposits, "Deposits"),
        (_("Less withdrawals"), whole_log.withdrawals, "Withdrawals"),
        (_("Plus adjustments: bonuses and costs"), whole_log.adjustments, "Adjustments"),
        (_("Plus profit"), kinds.total.profit, ""),
    )
    for row, (label, amount, name) in enumerate(lines, _MONEY_TOP + 1):
        page.put(f"B{row}:F{row}", label, page.styles("cell"))
        shown = f'=IF(AND({whole_log.is_ready},{amount}<>0),{amount},"")'
        page.put(f"G{row}:H{row}", shown, page.styles("cell", "money"), name)
    row = _MONEY_TOP + len(lines) + 1
    page.put(f"B{row}:F{row}", _("Bankroll"), page.styles("total"))
    page.put(f"G{row}:H{row}", "=Bankroll", page.styles("total", "money"))
    redden_losses(page, f"G{_MONEY_TOP + 1}:H{row}")
