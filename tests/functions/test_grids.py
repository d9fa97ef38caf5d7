"""The shapes of results in a sheet, and the cache of whole fields."""

from collections import OrderedDict
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from tests.support.refusals import refused
from xlfuncs import icm_value
from xlfuncs.engine import icm
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.functions.declaration import Shape

ROW, COLUMN = [[5.0, None, 3.0, 2.0]], [[5.0], [None], [3.0], [2.0]]
LADDER = [[70.0], [30.0]]


def call(name, *arguments):
    as_grids = [a if a is None or isinstance(a, list) else [[a]] for a in arguments]
    return grids.call(FUNCTIONS[name], as_grids)


@pytest.fixture
def engine_calls(monkeypatch):
    monkeypatch.setattr(grids, "_fields", OrderedDict())
    with mock.patch.object(icm, "values", wraps=icm.values) as spy:
        yield spy


@pytest.mark.parametrize(
    ("name", "arguments", "from_row", "from_column"),
    [
        ("ICM_VALUE", (None, LADDER), (1, 4), (4, 1)),
        ("ICM_VALUE", (None, LADDER, 1), (1, 1), (1, 1)),
        ("ICM_VALUE", (None, LADDER, [[None]]), (1, 4), (4, 1)),
        ("CHIP_EV", (100,), (1, 4), (4, 1)),
        ("ICM_DEAL", (None, LADDER), (1, 4), (4, 1)),
        ("ICM_PLACE_PROB", (), (4, 3), (4, 3)),
        ("ICM_PLACE_PROB", (1,), (1, 3), (1, 3)),
        ("ICM_PLACE_PROB", (2,), (1, 3), (1, 3)),
        ("ICM_PLACE_PROB", (None, 2), (1, 4), (4, 1)),
        ("ICM_PLACE_PROB", ([[None]], 2), (1, 4), (4, 1)),
        ("ICM_PLACE_PROB", (1, 2), (1, 1), (1, 1)),
        ("ICM_BUBBLE_FACTOR", (LADDER,), (4, 4), (4, 4)),
        ("ICM_BUBBLE_FACTOR", (LADDER, 1), (1, 4), (1, 4)),
        ("ICM_BUBBLE_FACTOR", (LADDER, None, 1), (1, 4), (4, 1)),
    ],
)
def test_shapes(name, arguments, from_row, from_column):
    across, down = call(name, ROW, *arguments), call(name, COLUMN, *arguments)
    assert (np.shape(across), np.shape(down)) == (from_row, from_column)
    assert np.ravel(across).tolist() == np.ravel(down).tolist()


def test_an_empty_seat_is_an_empty_cell():
    assert call("CHIP_EV", ROW, 10) == [pytest.approx([5, None, 3, 2])]
    assert call("CHIP_EV", ROW, 10, 2) == [[None]]


def test_the_standard_error_is_beside_the_estimate():
    assert call("RUIN_PROB_SIM", 0, 1, 0, 1, 1) == [[1, 0]]


@pytest.mark.slow
def test_one_player_per_cell_computes_the_field_once(engine_calls):
    stacks = np.random.default_rng(0).lognormal(0, 0.8, (1000, 1))
    payouts = 1 / np.arange(1, 151)[:, None]
    cells = [
        call("ICM_VALUE", stacks.tolist(), 1000, payouts.tolist(), seat)[0][0]
        for seat in range(1, 1001)
    ]
    assert engine_calls.call_count == 1
    assert cells == icm_value(stacks, 1000, payouts).tolist()


def test_any_change_gives_a_new_answer(engine_calls):
    assert call("ICM_VALUE", [[1, 3]], None, LADDER, 1) == [[pytest.approx(40)]]
    assert call("ICM_VALUE", [[1, 1]], None, LADDER, 1) == [[pytest.approx(50)]]
    assert call("ICM_VALUE", [[1, 3]], 200, LADDER, 1) == [[pytest.approx(80)]]
    assert call("ICM_VALUE", [[1, 3]], None, [[100]], 1) == [[pytest.approx(25)]]
    with refused("#VALUE!", "stacks item 1 is TRUE"):
        call("ICM_VALUE", [[True, 3]], None, LADDER, 1)
    with refused("#NUM!", "player is 3"):
        call("ICM_VALUE", [[1, 3]], None, LADDER, 3)


def test_two_functions_with_like_arguments_keep_fields_of_their_own(engine_calls):
    chips = FUNCTIONS["CHIP_EV"]
    doubled = replace(chips, name="TWICE", twin=lambda **cells: 2 * chips.twin(**cells))
    arguments = [[[1, 3]], [[100]], [[1]]]
    assert grids.call(chips, arguments) == [[25]]
    assert grids.call(doubled, arguments) == [[50]]


def test_a_result_that_belies_its_declaration_is_never_shown():
    with pytest.raises(TypeError, match="declared to give one number or text"):
        grids.call(replace(FUNCTIONS["CHIP_EV"], shape=Shape.VALUE), [ROW, [[100]]])


def test_the_cache_keeps_only_the_latest_fields(engine_calls):
    for stack in range(1, 51):
        call("ICM_VALUE", [[stack, 100]], None, LADDER, 1)
        call("ICM_VALUE", ROW, None, LADDER, 1)
    assert engine_calls.call_count == 51
    call("ICM_VALUE", [[1, 100]], None, LADDER, 1)
    assert engine_calls.call_count == 52


def test_one_player_s_places_are_not_held_to_the_limit_of_the_matrix():
    assert call("ICM_PLACE_PROB", [[1.0] * 2000], 5) == [pytest.approx([0.0005] * 2000)]
