"""The workbook's reading of a points formula, in a small workbook that holds nothing else."""

import math
import random

import ironcalc
import pytest

from xlfuncs.errors import XlfuncsError
from xlfuncs.league.formula import PointsFormula
from xlfuncs.league.live.layout import MOST_STEPS
from xlfuncs.templates.kit import Styles, Workings, build_as_drawn
from xlfuncs.templates.league import formula_steps
from xlfuncs.templates.league.formula_parser import read_formula
from xlfuncs.templates.league.settings import Slips

VALUES = {"place": 3, "field": 8, "knockouts": 2, "rebuys": 0, "buy_in": 12.5}


class OwnFormulaChosen(dict):
    def scores_by(self, _rule):
        return "TRUE"


@pytest.fixture(scope="module")
def in_workbook(tmp_path_factory):
    """A function from a formula's text to its points, or to the message about it."""
    cells = []

    def draw(workbook):
        workings, slips = Workings(workbook, Styles(workbook)), Slips()
        text = workings.reserve("Text")
        steps = workings.table("Step", range(1, MOST_STEPS + 1))
        program = read_formula(workings, steps, OwnFormulaChosen(PointsFormula=text), slips)
        table = workings.table("Row", [1])
        empty = table.reserve("Empty")
        *_, last = (table.constants(name, [value]) for name, value in VALUES.items())
        points = table.column("Points", formula_steps.run(program, table, empty, last, 1))
        message = workings.first_message("Slip", slips.to_fix)
        cells.extend((text, workings.value("Outcome", f'IF({message}="",{points},{message})')))

    path = tmp_path_factory.mktemp("parser") / "parser.xlsx"
    path.write_bytes(build_as_drawn(draw))
    model = ironcalc.load_from_xlsx(str(path))

    def work_out(text):
        model.update_cell_with_text(0, cells[0].first_row, 2, text)
        model.evaluate()
        return model.get_cell_value(0, cells[1].first_row, 2)

    return work_out


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("field - place + 1 + 2*knockouts", 10),
        ("=FIELD-Place-1", 4),
        ("5", 5),
        ("((place))", 3),
        ("field/2/2", 2),
        ("-knockouts^2", -4),
        ("2^-knockouts", 0.25),
        ("2**place**2", 512),
        ("place*-2 - -1", -5),
        ("round(buy_in) + round(2/3, 2)", 13.67),
        ("floor(log(1000)) + ceil(0.1*3*10)", 6),
        ("ln(exp(2)) * sqrt(field*2)", 8),
        ("max(place, min(field, 5)) + abs(1-place) + pow(2, 3)", 15),
        ("if(rebuys > 0, 1/rebuys, 7)", 7),
        ("(place<=3) + (place<3) + (place=3) + (place<>3) + (place>=4) + (field!=8)", 2),
        ("max(0; 10-place*1,5)", 5.5),
        (".5*field", 4),
    ],
)
def test_both_give_the_figure_worked_out_by_hand(in_workbook, text, expected):
    assert in_workbook(text) == pytest.approx(expected)
    assert PointsFormula(text, "formula")(VALUES) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    [
        *("", "place +", "2 place", "2(place)", "(place", "place)", "sqrt place", "sqrt()"),
        *("sqrt(1, 2)", "if(1, 2)", "0,5*field", "1<place<3", "places", "1.2.3", "5%", "* 2"),
    ],
)
def test_both_refuse_what_is_no_formula(in_workbook, text):
    assert in_workbook(text).startswith("Fix: the own formula")
    with pytest.raises(XlfuncsError):
        PointsFormula(text, "formula")


def test_one_operation_too_many_is_named(in_workbook):
    assert in_workbook("+".join(["1"] * 13)) == 13
    assert "12 operations" in in_workbook("+".join(["1"] * 14))


def random_formula(chance, operations):
    if not operations:
        return chance.choice((*VALUES, "2", "0.5", "10"))
    on_left = chance.randrange(operations)
    a, b = random_formula(chance, on_left), random_formula(chance, operations - 1 - on_left)
    shape = chance.choice(
        ("{}+{}", "{} - {}", "{}*{}", "{}/{}", "({}+{})", "({}-{})", "max({}, {})", "min({},{})")
    )
    return shape.format(a, b)


def test_random_formulas_agree_with_python_itself(in_workbook):
    chance = random.Random(1)
    for _ in range(60):
        inner = random_formula(chance, chance.randint(1, 9))
        text = chance.choice(("{}", "-({})", "floor({}) + 1", "abs({})**0.5")).format(inner)
        try:
            expected = eval(text, {"floor": lambda x: math.floor(round(x, 9)), **VALUES})
        except ZeroDivisionError:
            assert in_workbook(text).startswith("#"), text
        else:
            assert in_workbook(text) == pytest.approx(expected), text
