"""The first columns of the Rows sheet: what a row of the log is, or what is wrong with it."""

from xlfuncs.bankroll.tracker.hours import WHOLE_WITHIN
from xlfuncs.bankroll.tracker.layout import EARLIEST_DAY, LATEST_DAY, MOST_HOURS, MOST_MONEY
from xlfuncs.templates.kit import Cells, Page
from xlfuncs.templates.tracker import kind_words
from xlfuncs.templates.tracker.addresses import (
    BAD_HOURS,
    DEPOSIT_CODE,
    ROW,
    UNKNOWN_KIND,
    WITHDRAWAL_CODE,
    named,
    typed,
)
from xlfuncs.templates.tracker.summary import FAULTS, WholeLog

_LONGEST_WORD = 40
_EXTRAS = ("entries", "sold", "markup", "rakeback", "place", "entrants", "bounty", "bought")


def kind(page: Page, whole_log: WholeLog, words: tuple[Cells, str]) -> str:
    """A word on the menu, or else one of `words`: the whole cell, or its first or last word."""
    menu = named(page, "CodedKinds", whole_log.coded_kinds)
    listed, table = named(page, "OtherKindWords", words[0]), named(page, "OtherKindCodes", words[1])
    word = bare = f"TRIM({typed('kind')})"
    for mark in kind_words.IGNORED_MARKS:
        bare = f'SUBSTITUTE({bare},"{mark}","")'
    column = f"IF(SUM({typed('buy_in')})>0,{kind_words.WITH_BUY_IN},{kind_words.WITHOUT_BUY_IN})"
    as_whole = f"INDEX({table},MATCH({bare},{listed},0),{column})"

    spaced = f'SUBSTITUTE({word}," ",REPT(" ",{_LONGEST_WORD}))'
    places = ",".join(
        f"IFERROR(MATCH(TRIM({end}({spaced},{_LONGEST_WORD})),{listed},0),{words[0].count + 1})"
        for end in ("LEFT", "RIGHT")
    )
    in_part = f"INDEX({table},MIN({places}),{kind_words.AMONG_OTHER_WORDS})"
    code = f"IFERROR(MATCH({word},{menu},0),IFERROR({as_whole},{in_part}))"
    code = f'IFERROR(IF({word}="",{UNKNOWN_KIND},{code}),{UNKNOWN_KIND})'

    needed = ",".join(map(typed, ("date", "kind", "buy_in", "cash_out")))
    # In Google Sheets the log ends, and deleting a row brings its end nearer.
    length = named(page, "LogLength", whole_log.length)
    return f"IF(ROW()>{length},0,IF(COUNTA({needed})=0,0,{code}))"


def typed_hours() -> str:
    """As in bankroll.tracker.hours."""
    cell = typed("hours")
    is_time = (
        f"AND(ABS({cell}*1440-ROUND({cell}*1440,0))<{WHOLE_WITHIN:f},"
        f"ABS({cell}*100-ROUND({cell}*100,0))>={WHOLE_WITHIN:f})"
    )
    of_number = f"IF({cell}>=1,{cell},IF({is_time},{cell}*24,{cell}))"
    colon, decimal_mark = f'FIND(":",{cell})', 'MID(0.5&"",2,1)'
    minutes = f"VALUE(MID({cell},{colon}+1,2))"
    of_time = f"IF({minutes}>59,{BAD_HOURS},VALUE(LEFT({cell},{colon}-1))+{minutes}/60)"
    of_digits = f'VALUE(SUBSTITUTE(SUBSTITUTE({cell},",",{decimal_mark}),".",{decimal_mark}))'
    # VALUE alone would take 3 pm, or 90%, for a part of an hour.
    ends_badly = f"ISERROR(VALUE(RIGHT(TRIM({cell}),1)))"
    of_text = f"IF({ends_badly},{BAD_HOURS},IF(ISNUMBER({colon}),{of_time},{of_digits}))"
    of_text = f'IF(TRIM({cell})="",0,{of_text})'
    return f"IF({ROW.kind}=0,0,IF(ISNUMBER({cell}),{of_number},IFERROR({of_text},{BAD_HOURS})))"


def _first_fault(tests: list[tuple[str, str]], otherwise: str) -> str:
    """IF, unlike AND and OR, leaves out the tests that a row does not need."""
    for fault, test in reversed(tests):
        otherwise = f"IF({test},-{list(FAULTS).index(fault) + 1},{otherwise})"
    return otherwise


def _numbers_among(*cells: str) -> str:
    return "+".join(f"ISNUMBER({cell})" for cell in cells)


def code() -> str:
    date, buy_in, cash_out, start = map(typed, ("date", "buy_in", "cash_out", "start"))
    sold, bought, bounty = map(typed, ("sold", "bought", "bounty"))
    amounts, extras = f"{buy_in},{cash_out}", [typed(field) for field in _EXTRAS]
    unsigned = ",".join(typed(field) for field in _EXTRAS if field != "rakeback")
    of_extras = [
        ("extras", f"{_numbers_among(*extras)}<COUNTA({','.join(extras)})"),
        ("extras", f"MIN({unsigned})<0"),
        ("share", f"OR(MAX({sold},{bought})>1,{sold}*{bought}>0)"),
        ("bounty", f"AND(ISNUMBER({buy_in}),{bounty}>{cash_out}+0)"),
    ]
    is_payment = f"OR({ROW.kind}={DEPOSIT_CODE},{ROW.kind}={WITHDRAWAL_CODE})"
    # With no buy-in, the cash-out is the profit, and may be negative.
    may_not_be_negative = f"OR(ISNUMBER({buy_in}),{is_payment},{cash_out}<-{MOST_MONEY})"
    of_any_row = [
        ("date", f"IF(ISNUMBER({date}),OR({date}<{EARLIEST_DAY},{date}>={LATEST_DAY}),TRUE)"),
        ("kind", f"{ROW.kind}={UNKNOWN_KIND}"),
        ("amount", f"{_numbers_among(buy_in, cash_out)}<MAX(1,COUNTA({amounts}))"),
        ("amount", f"IF(MIN({amounts})<0,{may_not_be_negative},MAX({amounts})>{MOST_MONEY})"),
        ("both", f"IF({is_payment},{buy_in}*{cash_out}>0,FALSE)"),
        ("hours", f"OR({ROW.typed_hours}<0,{ROW.typed_hours}>{MOST_HOURS})"),
        ("start", f"IF(ISNUMBER({start}),OR({start}<0,{start}>=1),COUNTA({start})>0)"),
    ]
    kind = str(ROW.kind)
    if_plain = f"IF(COUNTA({','.join(extras)})=0,{kind},{_first_fault(of_extras, kind)})"
    return f"IF({kind}=0,0,{_first_fault(of_any_row, if_plain)})"
