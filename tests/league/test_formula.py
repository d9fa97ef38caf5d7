"""What a points formula refuses. Its arithmetic is tested beside the workbook's reading of it."""

import pytest

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.formula import PointsFormula

VALUES = {"place": 2, "field": 9, "knockouts": 1, "rebuys": 0, "buy_in": 20}


def points(text):
    return PointsFormula(text, Setting("points"))(VALUES)


@pytest.mark.parametrize(
    "text",
    [
        *("open('notes.txt', 'w')", "print(1)", "place.real", "sqrt.__name__", "(1)(2)", "sqrt"),
        *("[place][0]", "'a' * 9", "(x for x in field)", "lambda: 1", "(x := 1)", "import os"),
        *("place; field", "round(number=1)", "max(*field)", "1j", "True", "1 << 9", "place # 1"),
    ],
)
def test_nothing_but_arithmetic_gets_through(text):
    with pytest.raises(XlfuncsError) as refusal:
        PointsFormula(text, Setting("points"))
    assert refusal.value.message.settings == [Setting("points")]


@pytest.mark.parametrize(
    "text",
    [
        *("9**9**9**9", "field^99999999999", "exp(exp(field))", "round(1, 10^9)", "1e999 * place"),
        *("9" * 299, "-" * 290 + "1/0", "(" * 400 + "1" + ")" * 400, "round(5, -400)"),
        *("1/rebuys", "sqrt(-place)", "(-place)^0.5", "ln(rebuys)", "floor(1e999)"),
    ],
)
def test_runaway_work_and_impossible_numbers_are_refused(text):
    with pytest.raises(XlfuncsError, match=r"no usable number|over the limit"):
        points(text)


def test_pythons_own_spellings_are_respelled_for_the_workbook():
    formula = PointsFormula("max(1, 2.50, place**2) if place == 2 else +0.5", Setting("points"))
    assert formula(VALUES) == 4
    assert formula.in_spreadsheet_style() == "if(place = 2, max(1, max(2.5, place^2)), 0.5)"
    assert formula.in_spreadsheet_style(decimal_comma=True).endswith("max(2,5; place^2)); 0,5)")
