"""Inputs as the reader of the workbook finds them, and formulas that read inputs safely."""

from xlfuncs.templates.kit import Page, Rule, _, number_rule
from xlfuncs.templates.league import layout
from xlfuncs.templates.league.layout import Limits

UNSEEN = ";;;"


def put_tag(page: Page, address: str, name: str) -> None:
    page.text(address, layout.TAG + name, page.styles(num_format=UNSEEN))


def head_list(page: Page, column: str, row: int, name: str, heading: str, side: str) -> None:
    """A list's heading, with its tag in a hidden row above."""
    put_tag(page, f"{column}{row - 1}", name)
    page.sheet.set_row(row - 2, None, None, {"hidden": True})
    page.put(f"{column}{row}", heading, page.styles("header", side))


def wanted(limits: Limits) -> str:
    """What a cell must hold, to end a sentence."""
    if limits.most < 1:
        return _("a percentage from 0% to 99%")
    if limits.whole:
        return _("a whole number from {least} to {most}").format(**limits._asdict())
    return _("a number") if limits.least < 0 else _("a number, 0 or more")


def limits_rule(limits: Limits) -> Rule:
    advice = _("Type {wanted}.").format(wanted=wanted(limits))
    return number_rule(advice, limits.most, limits.least, limits.whole)


def is_outside(cell: object, limits: Limits) -> str:
    """Whether a cell holds anything but a blank or a number within the limits."""
    tests = [f"{cell}<{limits.least}", f"{cell}>{limits.most}"]
    if limits.whole:
        tests.append(f"{cell}<>INT({cell})")
    return f'IFERROR(IF(ISNUMBER({cell}),OR({",".join(tests)}),TRIM({cell})<>""),TRUE)'


def night_in_minutes(cell: object, if_blank: object) -> str:
    """A date or a night's number as whole minutes, which compare exactly; -1 if it is neither."""
    is_date = f"AND({cell}>={layout.FIRST_DAY},{cell}<={layout.LAST_DAY})"
    is_number = f"AND({cell}>=1,{cell}<={layout.LAST_NIGHT_NUMBER},{cell}=INT({cell}))"
    minutes = f"IF(OR({is_date},{is_number}),ROUND({cell}*{layout.MINUTES_A_DAY},0),-1)"
    return f'IFERROR(IF(ISNUMBER({cell}),{minutes},IF(TRIM({cell})="",{if_blank},-1)),-1)'


def name_key(cell: object) -> str:
    """A name without its spaces, and without the signs that MATCH takes for wildcards."""
    text = f'"_"&{cell}'
    for sign, stand_in in ((" ", ""), ("\u00a0", ""), ("~", "¬"), ("*", "×"), ("?", "¿")):
        text = f'SUBSTITUTE({text},"{sign}","{stand_in}")'
    return text
