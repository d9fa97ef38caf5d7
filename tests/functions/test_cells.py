"""The rules that every function applies to its cells."""

import datetime
import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.refusals import refused
from xlfuncs import XlfuncsError, chip_ev, icm_value, kelly_fraction, ruin_prob_history
from xlfuncs.engine import simulation
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.functions.cells import read_block
from xlfuncs.functions.declaration import Shape


@pytest.mark.parametrize(
    "stacks",
    [
        (1, 3),
        range(1, 4, 2),
        [[1, 3]],
        [[1], [3]],
        np.array([1, 3], np.int8),
        np.array([[1.0], [3.0]], np.float32),
        pd.Series([1, 3], index=[9, 4]),
        pd.DataFrame({"chips": [1, 3]}),
        {"Ann": 1, "Bo": 3}.values(),
        [Decimal("0.5"), Fraction(3, 2)],
        ["12000", " 36000 "],
        ["0,5", "1.5"],
        ["1,000,000", "3.000.000"],
        ["25%", "75%"],
    ],
    ids=str,
)
def test_a_range_may_take_any_form(stacks):
    assert chip_ev(stacks, 100).tolist() == pytest.approx([25, 75])


@pytest.mark.parametrize(
    "stacks",
    [
        [1, None, 3],
        [1, "", 3],
        [1, "  ", 3],
        [1, math.nan, 3],
        pd.Series([1, None, 3], dtype="Int64"),
        [1, pd.NA, 3],
        np.ma.array([1, 99, 3], mask=[False, True, False]),
    ],
    ids=str,
)
def test_a_blank_keeps_its_position(stacks):
    assert chip_ev(stacks, 100).tolist() == pytest.approx([25, math.nan, 75], nan_ok=True)
    assert chip_ev(stacks, 100, 3) == pytest.approx(75)
    assert math.isnan(chip_ev(stacks, 100, 2))


@pytest.mark.parametrize(
    "content",
    [
        "12.000",
        "12,000",
        "out",
        "12k",
        "nan",
        "inf",
        "1_000",
        "#N/A",
        True,
        np.False_,
        datetime.date(2024, 1, 2),
        datetime.timedelta(1),
        pd.Timestamp("2024-01-02"),
        np.datetime64("2024-01-02"),
        1j,
        b"12",
    ],
    ids=repr,
)
def test_what_is_not_a_number_is_value(content):
    with refused("#VALUE!", "^stacks item 2 is "):
        icm_value([10, content, 30], None, [1])
    with refused("#VALUE!", "^odds is "):
        kelly_fraction(0.6, content)


@pytest.mark.parametrize("array", [np.array([True, True]), np.array([1, 2], "datetime64[ns]")])
def test_an_array_of_booleans_or_dates_is_value(array):
    with refused("#VALUE!", "^stacks item 1 is "):
        chip_ev(array, 100)


@pytest.mark.parametrize(
    "content", [-1, "-5", math.inf, -math.inf, 10**400, "1e999"], ids=lambda c: str(c)[:9]
)
def test_an_impossible_number_is_num(content):
    with refused("#NUM!", "^stacks item 2 is "):
        icm_value([10, content, 30], None, [1])
    with refused("#NUM!", "^odds is "):
        kelly_fraction(0.6, content)


def test_huge_results_cannot_hide_by_cancelling():
    with refused("#NUM!", "results item 1 is infinite"):
        ruin_prob_history([10**400, -(10**400)], 5)


@pytest.mark.parametrize("stacks", [[[1, 2], [3, 4]], np.ones((2, 2)), [[1], [2, 3]]], ids=str)
def test_a_block_is_not_a_range(stacks):
    with refused("#VALUE!", "one row or one column"):
        chip_ev(stacks, 100)


def test_a_range_is_not_a_single_number():
    with refused("#VALUE!", "prize_pool must be a single cell"):
        chip_ev([1, 3], [100, 200])


def test_the_caller_s_lists_are_left_alone():
    stacks, payouts = [3.0, 0.0, 1.0], [70.0, 30.0, 0.0]
    icm_value(stacks, 10, payouts)
    assert (stacks, payouts) == ([3, 0, 1], [70, 30, 0])


@pytest.mark.parametrize(
    ("value", "rows"),
    [
        (" AA ", [["AA"]]),
        (np.eye(2), [[1, 0], [0, 1]]),
        ([(1, ""), ("#1", math.nan)], [[1, None], ["#1", None]]),
    ],
)
def test_a_block_holds_trimmed_text_numbers_and_blanks(value, rows):
    assert read_block(value, "given") == rows


@pytest.mark.parametrize(
    ("cell", "words"), [("#N/A", "the error #N/A"), ("#NUM! why", "the error"), (True, "TRUE")]
)
def test_a_block_refuses_errors_and_truth_values_by_their_place(cell, words):
    with refused("#VALUE!", f"given row 2, column 1 is {words}"):
        read_block([[1, 2], [cell, 4]], "given")


EXTREMES = [0.0, 5e-324, 1e-300, 1e-17, 0.5, 1 - 1e-16, 1.0, 2.0, 3.0, 1e17, 1e300, 1.7e308]
odd_cells = st.sampled_from([*EXTREMES, -1.0, -1e-300, -1e300, 2.5, None, "", "x", "2", True])


@pytest.mark.slow
@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=list(FUNCTIONS))
@settings(max_examples=60)
@given(data=st.data())
def test_odd_cells_give_numbers_or_one_clear_line(function, data):
    """An example with a few cells changed. A RuntimeWarning fails every test."""
    arguments, _ = grids.example_grids(function, data.draw(st.sampled_from(function.examples)))
    arguments += [None] * (len(function.arguments) - len(arguments))
    for _ in range(data.draw(st.integers(1, 3))):
        position = data.draw(st.integers(0, len(arguments) - 1))
        grid = arguments[position] = arguments[position] or [[None]]
        data.draw(st.sampled_from(grid))[0] = data.draw(odd_cells)
    result, message = [[None]], ""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(simulation, "_CAREERS", 100)
        try:
            result = grids.call(function, arguments)
        except XlfuncsError as error:
            message = str(error)
    if message:
        assert "\n" not in message
        assert len(message) <= 247  # with its kind, it fits an Excel cell
        assert any(argument.name in message for argument in function.arguments)
        return
    numbers = [number for row in result for number in row if isinstance(number, float)]
    assert all(map(math.isfinite, numbers))
    may_have_gaps = function.seats or function.shapes & {Shape.MATRIX, Shape.TABLE}
    assert may_have_gaps or None not in result[0]
    if "PROB" in function.name or "EQUITY" in function.name:
        assert all(0 <= number <= 1 for number in numbers)
