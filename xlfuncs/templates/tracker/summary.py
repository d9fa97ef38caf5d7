"""Workings for the whole log: its kinds, its faults, the bankroll and the points of its chart."""

from dataclasses import dataclass

from xlfuncs.bankroll.figures.sample import DIGITS
from xlfuncs.bankroll.records import GAME_KINDS
from xlfuncs.bankroll.tracker import layout
from xlfuncs.bankroll.tracker.hours import EITHER_WAY
from xlfuncs.bankroll.tracker.layout import FIRST_ROW, HEADER_ROW, LOG_FIELDS, OWN_KINDS
from xlfuncs.templates.kit import (
    N_,
    Cells,
    InputCheck,
    Workings,
    _,
    phrase,
    sheet_prefix,
)
from xlfuncs.templates.tracker.addresses import (
    ADJUSTMENT_CODE,
    DEPOSIT_CODE,
    DRAWN_ROWS,
    KEYS_PER_DAY,
    LOG,
    ROW,
    ROWS,
    WITHDRAWAL_CODE,
    log_column,
    log_letter,
)
from xlfuncs.templates.tracker.settings import EXAMPLE_WORDS, KIND_WORDS, STARTING_BANKROLL

# The mark beside a faulty row, and the end of the sentence "Row 5 of the log ...".
FAULTS = {
    "date": (N_("Date?"), N_("needs a date, typed like 2026-03-31.")),
    "kind": (N_("Kind?"), N_("needs a kind from the list. Add kinds of your own on Settings.")),
    "amount": (N_("Amount?"), N_("needs a buy-in or a cash-out, as a number of 0 or more.")),
    "both": (N_("One amount"), N_("is a deposit or a withdrawal, so give only one amount.")),
    "hours": (N_("Hours?"), N_("needs hours like 2.5 or 2:30, or none.")),
    "extras": (
        N_("Number?"),
        N_("needs numbers or nothing from Entries to Rakeback, and from Place to Bought %."),
    ),
    "share": (N_("Share?"), N_("may have Sold % or Bought %, of up to 100%, but not both.")),
    "start": (N_("Start?"), N_("needs a start like 18:30, or none.")),
    "bounty": (N_("Bounties?"), N_("has more in bounties than its cash-out, which includes them.")),
}
_CHART_STEPS = 160
_NEARLY_FULL = 200  # rows left
_MAKE_ROOM = N_(
    "To make room, close this file and give it to the web app, or to: xlfuncs bankroll upgrade"
)


@dataclass(frozen=True)
class WholeLog:
    coded_kinds: Cells  # by a row's code
    log_menu: Cells
    risk_menu: Cells
    fault_marks: Cells
    length: Cells
    good_rows: Cells
    last_row: Cells
    room_notice: Cells  # empty until the log is nearly full
    examples: Cells
    doubtful_row: Cells  # one whose hours may be a time, or 0
    problem: Cells
    is_ready: Cells
    is_in_order: Cells
    last_step: Cells  # the last row of the drawdowns, or 0 if the log must be sorted first
    start: Cells
    deposits: Cells
    withdrawals: Cells
    adjustments: Cells
    has_bankroll: Cells
    bankroll: Cells
    first_day: Cells
    last_day: Cells
    chart_x: Cells
    chart_y: Cells


def work_out(workings: Workings) -> WholeLog:
    coded_kinds, log_menu, risk_menu = _kinds(workings)
    faults = workings.table(_("Fault"), [_(mark) for mark, _advice in FAULTS.values()])
    advice = faults.constants(_("Advice"), [_(advice) for _mark, advice in FAULTS.values()])

    workings.section(_("The log"))
    good_rows = workings.value(_("Good rows"), f"COUNT({ROW.key.all})")
    problem = _problem(workings, good_rows, advice)
    has_start = f"ISNUMBER({STARTING_BANKROLL.name})"
    is_ready = workings.value(
        _("Is there something to show?"), f'AND({problem}="",OR({good_rows}>0,{has_start}))'
    )

    def moved_by(code: int) -> str:
        return f"SUMIFS({ROW.change.all},{ROW.code.all},{code})"

    start = workings.value(_("Starting bankroll"), f"IF({has_start},{STARTING_BANKROLL.name},0)")
    deposits = workings.value(_("Deposits"), moved_by(DEPOSIT_CODE))
    last_row = workings.value(_("Last good row"), f"MAX({ROW.number.all})")
    is_in_order = _is_in_order(workings, good_rows, last_row)
    in_order_to = f"IF({is_in_order},{last_row}-{HEADER_ROW},0)"
    chart_x, chart_y = _chart_points(workings, is_ready, good_rows, start, in_order_to)
    doubtful = workings.table(_("Hours that may be a time"), EITHER_WAY)
    hours, position = log_column("hours"), doubtful.position
    found = f'IF(COUNTIF({hours},{position})>0,MATCH({position},{hours},0),"")'
    rows = doubtful.column(_("First row"), f'IFERROR({found},"")')
    workings.section(_("The log, continued"))
    examples = f'COUNTIFS({log_column("notes")},{EXAMPLE_WORDS[0]},{log_column("date")},">0")'
    steps_if_unsorted = f"IF({good_rows}>{layout.MOST_UNSORTED_ROWS},0,{HEADER_ROW}+{good_rows})"
    left = workings.value(_("Rows left"), f"{layout.LAST_ROW_WITH_ROOM}-{last_row}")
    running_out = phrase(_("Rows left in the log: {count}.") + " " + _(_MAKE_ROOM), count=left)
    return WholeLog(
        coded_kinds=coded_kinds,
        log_menu=log_menu,
        risk_menu=risk_menu,
        fault_marks=faults.position,
        length=workings.value(_("Rows of its sheet"), f"ROWS({log_column('date')})"),
        good_rows=good_rows,
        last_row=last_row,
        room_notice=workings.value(_("Running out"), f'IF({left}>{_NEARLY_FULL},"",{running_out})'),
        examples=workings.value(_("Example rows"), examples),
        doubtful_row=workings.value(_("Row whose hours are in doubt"), f"MIN({rows.all})"),
        problem=problem,
        is_ready=is_ready,
        is_in_order=is_in_order,
        last_step=workings.value(
            _("Last row of the drawdowns"), f"IF({is_in_order},{last_row},{steps_if_unsorted})"
        ),
        start=start,
        deposits=deposits,
        withdrawals=workings.value(_("Withdrawals"), f"-{moved_by(WITHDRAWAL_CODE)}"),
        adjustments=workings.value(_("Adjustments"), moved_by(ADJUSTMENT_CODE)),
        has_bankroll=workings.value(_("Is the bankroll known?"), f"OR({has_start},{deposits}>0)"),
        bankroll=workings.value(_("Bankroll"), f"ROUND({start}+SUM({ROW.change.all}),{DIGITS})"),
        first_day=workings.value(_("First day"), f"INT(MIN({ROW.key.all})/{KEYS_PER_DAY})"),
        last_day=workings.value(_("Last day"), f"INT(MAX({ROW.key.all})/{KEYS_PER_DAY})"),
        chart_x=chart_x,
        chart_y=chart_y,
    )


def _kinds(workings: Workings) -> tuple[Cells, Cells, Cells]:
    """The kinds by code, the log's menu and the dashboard's."""
    all_games, *kinds = (KIND_WORDS[place] for place in range(KIND_WORDS.count))
    games, transfers = kinds[: len(GAME_KINDS)], kinds[len(GAME_KINDS) :]
    own = [f'IFERROR(TRIM(INDEX({layout.OWN_KIND_NAMES},{n + 1})),"")' for n in range(OWN_KINDS)]
    by_code = workings.table(_("Code"), range(1, ADJUSTMENT_CODE + 1))
    coded_kinds = by_code.column_of(_("Kind"), [*games, *own, *transfers])
    # The unused kinds come last, so that the menu has no gap.
    log_menu = by_code.column_of(_("Menu of the log"), [*games, *transfers, *own])
    choices = [all_games, *games, *own]
    menu = workings.table(_("Position"), range(1, len(choices) + 1))
    return coded_kinds, log_menu, menu.column_of(_("Menu of the dashboard"), choices)


def _problem(workings: Workings, good_rows: Cells, advice: Cells) -> Cells:
    typed = (field for field in LOG_FIELDS if field != "profit")
    heading_rows = ",".join(f"ROW({sheet_prefix(LOG)}${log_letter(f)}${HEADER_ROW})" for f in typed)
    fault = workings.value(_("Code of a fault, or 0"), f"IFERROR(MAX(0,-MIN({ROW.code.all})),0)")
    faulty_row = f"(MATCH(-{fault},{ROW.code.all},0)+{HEADER_ROW})"
    moved = _("The log must keep its columns, with their headings in row {row}. Undo that change.")
    beyond = _("The log has a date outside rows {first} to {last}.") + " " + _(_MAKE_ROOM)
    checks = [
        InputCheck(
            _("The headings have moved"),
            f"IFERROR(MAX({heading_rows}),0)<>{HEADER_ROW}",
            phrase(moved, row=HEADER_ROW),
        ),
        InputCheck(
            _("A row is faulty"),
            f"{fault}>0",
            phrase(_("Row {row} of the log {advice}"), row=faulty_row, advice=advice.at(fault)),
        ),
        InputCheck(
            _("The log is too long"),
            f'IFERROR(COUNTIF({log_column("date")},">0"),0)>{good_rows}',
            phrase(beyond, first=FIRST_ROW, last=layout.LAST_ROW_WITH_ROOM),
        ),
        STARTING_BANKROLL.check,
    ]
    return workings.first_message(_("What is wrong"), checks)


def _is_in_order(workings: Workings, good_rows: Cells, last_row: Cells) -> Cells:
    top = workings.value(_("First good row"), f"MIN({ROW.number.all})")
    above, below = (
        Cells(ROWS, ROW.key.column, first, DRAWN_ROWS - 1).all
        for first in (FIRST_ROW, FIRST_ROW + 1)
    )
    has_no_gap = f"{last_row}-{top}+1={good_rows}"
    # An unused row's key is text, which counts as more than any number.
    steps_down = f"SUMPRODUCT(({above}>{below})*1)"
    return workings.value(
        _("In date order, with no gaps?"),
        f"IFERROR(AND({has_no_gap},{steps_down}=IF({top}>{FIRST_ROW},1,0)),FALSE)",
    )


def _chart_points(
    workings: Workings, is_ready: Cells, good_rows: Cells, start: Cells, in_order_to: str
) -> tuple[Cells, Cells]:
    """A fixed number of points, which repeat when the log is short, so none is ever missing."""
    skipped = workings.value(
        _("Rows before the chart starts"), f"IF({start}=0,MIN(1,{good_rows}),0)"
    )
    span = f"({good_rows}-{skipped})"
    points = workings.table(_("Point of the chart"), range(_CHART_STEPS + 1))
    so_far = points.column(
        _("Rows so far"),
        f"IF({is_ready},{skipped}+ROUND({span}*{points.position}/{_CHART_STEPS},0),0)",
    )
    across = points.column(_("Share of the log"), f"MAX(0,{so_far}-{skipped})/MAX(1,{span})")
    # SMALL is slow, so a log in order goes without.
    in_order = ROW.key.at(f"{in_order_to}-{good_rows}+{so_far}")
    key = f"IF({in_order_to}>0,{in_order},SMALL({ROW.key.all},{so_far}))"
    change = f'IF({so_far}=0,0,SUMIFS({ROW.change.all},{ROW.key.all},"<="&{key}))'
    return across, points.column(_("Bankroll"), f"IF({is_ready},{start}+{change},0)")
