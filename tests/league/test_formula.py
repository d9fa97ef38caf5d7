"""A points formula: its arithmetic, what it refuses, and its spelling in a cell."""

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


@pytest.mark.parametrize(
    ("text", "expected", "in_a_cell"),
    [
        (
            "max(1, 2.50, place**2) if place == 2 else +0.5",
            4,
            "IF(B5=2,MAX(1,2.5,POWER(B5,2)),0.5)",
        ),
        ("-place^2 + (field > 8)", -3, "-POWER(B5,2)+IF(C5>8,1,0)"),
        ("round(2,5) * log(100) + round(1,25; 1)", 7.3, "ROUND(2.5,0)*LOG10(100)+ROUND(1.25,1)"),
        ("floor(field / place) - ceil(0.1)", 3, "INT(ROUND(C5/B5,9))--INT(-ROUND(0.1,9))"),
        ("2^3^2 / (field - 1)", 64, "POWER(2,POWER(3,2))/(C5-1)"),
    ],
)
def test_arithmetic_and_its_spelling_in_a_cell(text, expected, in_a_cell):
    assert points(text) == pytest.approx(expected)
    formula = PointsFormula(text, Setting("points"))
    assert formula.in_cells({"place": "B5", "field": "C5"}) == in_a_cell
    assert points(formula.in_cells({"place": "place", "field": "field"})) == points(text)
