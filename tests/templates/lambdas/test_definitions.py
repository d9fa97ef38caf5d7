"""The named LAMBDAs of functions.xlsx, run in IronCalc and held against the engine."""

import functools
import itertools
import random
from fractions import Fraction

import ironcalc
import numpy as np
import pytest
from xlsxwriter.utility import xl_range

from tests.support.formula_calls import BAD_SIDE_DEALS, BLANK, as_grids, gap_from_engine, side_deals
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions import FUNCTIONS
from xlfuncs.functions.grids import example_grids
from xlfuncs.templates.catalog import TEMPLATES

NAMES = ("ICM_VALUE", "ICM_PLACE_PROB", "ICM_SAVE", "LAST_LONGER", "KELLY_FRACTION", "RUIN_PROB")
S, P = [1000, 2500, 1500], [50, 30, 20]
# A hundredth of what docs/lambdas.md promises.
ACCURACY = 1e-11
_ARGUMENT_SPACING = 1010

pytestmark = pytest.mark.slow


@functools.cache
def _names_alone():
    """The built workbook with an empty sheet in place of its own, as after carrying the names."""
    model = ironcalc.load_from_xlsx(str(TEMPLATES["functions"].path))
    sheets = len(model.get_worksheets_properties())
    model.add_sheet("Mine")
    for _ in range(sheets):
        model.delete_sheet(0)
    return model.to_bytes()


def _enter(model, row, column, value):
    if isinstance(value, bool):
        model.update_cell_with_bool(0, row, column, value)
    elif value in ("#N/A", "#DIV/0!", "#NUM!"):
        model.update_cell_with_formula(0, row, column, f"={value}")
    elif isinstance(value, str):
        model.update_cell_with_text(0, row, column, value)
    elif value is not None:
        model.update_cell_with_number(0, row, column, value)


def evaluate(formula, model=None):
    """What a formula in A1 spills, with None for empty text, or the name of its error."""
    model = model or ironcalc.load_from_bytes(_names_alone())
    model.update_cell_with_formula(0, 1, 1, formula)
    model.evaluate()

    def extent(cell):
        return next(n for n in itertools.count() if model.get_cell_value(0, *cell(n + 1)) is None)

    rows, columns = extent(lambda n: (n, 1)), extent(lambda n: (1, n))
    grid = [[model.get_cell_value(0, r + 1, c + 1) for c in range(columns)] for r in range(rows)]
    if model.get_cell_type(0, 1, 1) == ironcalc.CellType.ErrorValue:
        assert (rows, columns) == (1, 1), "an error must not spill"
        return grid[0][0]
    return [[None if value == "" else value for value in row] for row in grid]


def in_ironcalc(name, grids):
    model, references = ironcalc.load_from_bytes(_names_alone()), []
    for number, grid in enumerate(grids, 1):
        top = number * _ARGUMENT_SPACING
        for down, row in enumerate(grid or ()):
            for across, value in enumerate(row):
                _enter(model, top + down + 1, across + 1, value)
        references.append(xl_range(top, 0, top + len(grid) - 1, len(grid[0]) - 1) if grid else "")
    return evaluate(f"={name}({','.join(references)})", model)


def gap(name, *arguments):
    """The largest difference from the engine, as a share of the pool. Errors must be the same."""
    grids = as_grids(arguments)
    got = in_ironcalc(name, grids)
    try:
        return gap_from_engine(name, grids, got)
    except XlfuncsError as error:
        assert got == error.kind, (arguments, str(error))
        return 0.0


@pytest.fixture
def agrees(request):
    """Check a call against the engine. `pytest -rP` shows each test's largest gap."""
    gaps = []

    def agrees(name, *arguments):
        gaps.append(gap(name, *arguments))
        assert gaps[-1] <= ACCURACY, arguments

    yield agrees
    print(f"{request.node.name}: {len(gaps)} calls, largest gap {max(gaps):.1e}")


@pytest.mark.parametrize("name", NAMES)
def test_declared_examples(name):
    for example in FUNCTIONS[name].examples:
        grids, expected = example_grids(FUNCTIONS[name], example)
        got, expected = np.array(in_ironcalc(name, grids), float), np.array(expected, float)
        assert got == pytest.approx(expected, abs=example.tolerance, nan_ok=True)


def test_places_match_a_sum_over_finishing_orders():
    stacks = [12000, 12000, 9000, 3000, 7]
    exact = np.zeros((5, 5), object)
    for order in itertools.permutations(range(5)):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        exact[order, range(5)] += chance
    got = in_ironcalc("ICM_PLACE_PROB", as_grids([stacks]))
    assert np.array(got) == pytest.approx(exact.astype(float), abs=ACCURACY)


def test_random_tables_with_zero_and_blank_stacks(agrees):
    rng = random.Random(4)
    for _ in range(150):
        seats = rng.randint(1, 12)
        stacks = [rng.choice([None, 0, *[10 ** rng.uniform(2, 6)] * 5]) for _ in range(seats)]
        payouts = sorted((rng.randint(1, 900) for _ in range(rng.randint(1, seats))), reverse=True)
        shape, other_shape = rng.choice([list, tuple]), rng.choice([list, tuple])
        pool = rng.choice([None, rng.uniform(10, 1e6)])
        player, place = (rng.choice([None, 0, rng.randint(1, seats)]) for _ in range(2))
        agrees("ICM_VALUE", shape(stacks), pool, other_shape([*payouts, None]), player)
        agrees("ICM_PLACE_PROB", shape(stacks), player, place)


def test_saves_and_last_longer_bets(agrees):
    for name, *arguments in side_deals(random.Random(5), 60):
        agrees(name, *arguments)
    agrees("LAST_LONGER", list(range(1, 201)), [5, 5, *[None] * 198])  # only the bettors count


@pytest.mark.parametrize("bad_call", BAD_SIDE_DEALS, ids=str)
def test_an_impossible_side_deal_is_the_engines_error(bad_call):
    name, *arguments = bad_call
    assert in_ironcalc(name, as_grids(arguments)) in ("#NUM!", "#VALUE!")
    assert gap(name, *arguments) == 0


FIELDS = {
    "equal": lambda n, rng: [5000] * n,
    "usual": lambda n, rng: [round(rng.lognormvariate(10, 1)) for _ in range(n)],
    "one giant": lambda n, rng: [1e12] + [rng.uniform(1, 3) for _ in range(n - 1)],
    "one dwarf": lambda n, rng: [1] + [1e15] * (n - 1),
    "two clusters": lambda n, rng: [rng.uniform(1, 2) * 1e9 ** (i % 2) for i in range(n)],
    "every size": lambda n, rng: [10 ** rng.uniform(0, 15) for _ in range(n)],
}


@pytest.mark.parametrize("field", FIELDS)
def test_fields_up_to_the_limit(agrees, field):
    rng = random.Random(field)
    for players in (2, 3, 6, 9, 17, 30, 50, 100):
        stacks = FIELDS[field](players, rng)
        agrees("ICM_PLACE_PROB", stacks)
        if players <= 50:
            agrees("ICM_VALUE", stacks, 1e6, [0.8**place for place in range(players)])
            agrees("ICM_VALUE", stacks, None, [100] * (players - 1))  # a satellite


@pytest.mark.parametrize("unit", [1e-200, 1e-20, 1e200])
def test_units_do_not_matter(agrees, unit):
    agrees("ICM_VALUE", [unit * s for s in [*S, 0]], None, [unit * p for p in P])
    agrees("ICM_VALUE", S, unit, [unit * p for p in [20, 30]])
    agrees("RUIN_PROB", 0.55, 20 * unit, unit, 30 * unit)


def test_chances_stay_between_0_and_1():
    chances = np.array(evaluate("=ICM_PLACE_PROB(1000^SEQUENCE(6,1,0))"))
    assert chances.min() >= 0
    assert chances.max() <= 1


@pytest.mark.parametrize(
    "formula",
    [
        "=ICM_VALUE(SEQUENCE(101),,1)",
        "=ICM_VALUE(VSTACK(SEQUENCE(2),SEQUENCE(99,1,0,0)),,1)",
        "=ICM_PLACE_PROB(SEQUENCE(1,101),1,1)",
        "=ICM_VALUE({1,2E+15},,1)",
        "=ICM_VALUE({1E-300,1E+300},,1)",
        "=ICM_VALUE({1,2},,SEQUENCE(1001,1,1,0))",
        "=ICM_VALUE(C:C,,1,1)",
    ],
)
def test_work_past_a_limit_is_refused(formula):
    assert evaluate(formula) == "#NUM!"


def test_empty_seats_do_not_count_toward_the_limit(agrees):
    agrees("ICM_VALUE", [None] * 997 + S, 1000, P + [None] * 997)


def test_edges_of_the_rules(agrees):
    for arguments in [
        ([100, 0, 0], 100, P),
        ([60, 40], 80, P),
        ([60, 40], 80.00000001, P),
        ([60, 40], None, [50, 30, 0, None, 0]),
        ([60, 40], 1000, [50, 30, 0]),
        (S, 1000, [0.5, 0.3, 0.2]),
        (S, 1000, [50, 50, 50]),
        (S, 1000, [100, 0, 0]),
        (7, 1000, 1),
        ([7, " ", "", 3], None, 9, 2),
        (S, "1000", ["50", "30", "20"], "2"),
        (S, 1000, P, BLANK),
    ]:
        agrees("ICM_VALUE", *arguments)
    agrees("ICM_PLACE_PROB", S, BLANK, BLANK)
    agrees("ICM_PLACE_PROB", (5, None, 0, 0), 2)


BAD_CELLS = ["out", "12,000", "12.000", "$5", True, False, "#N/A", "#DIV/0!", "#NUM!", -1, "-3"]


@pytest.mark.parametrize("bad", BAD_CELLS)
def test_a_bad_cell_anywhere_is_the_engines_error(bad):
    good_calls = {
        "ICM_VALUE": (S, 1000, P, 1),
        "ICM_PLACE_PROB": (S, 1, 1),
        "ICM_SAVE": ([*S, 7], 1000, P, 10),
        "LAST_LONGER": (S, [5, 5, 5], P),
        "KELLY_FRACTION": (0.4, 1, 1),
        "RUIN_PROB": (1, 0, 1, 10, 1),  # a short cut to the answer must not skip the checks
    }
    kind = "#NUM!" if bad in (-1, "-3") else "#VALUE!"
    for name, good in good_calls.items():
        for at, value in enumerate(good):
            spoiled = [value[0], bad, value[2]] if isinstance(value, list) else bad
            arguments = (*good[:at], spoiled, *good[at + 1 :])
            assert in_ironcalc(name, as_grids(arguments)) == kind, (name, arguments)
            assert gap(name, *arguments) == 0


@pytest.mark.parametrize(
    ("kind", "name", "arguments"),
    [
        ("#NUM!", "ICM_VALUE", ([0, 0, None], 100, P)),
        ("#NUM!", "ICM_VALUE", (BLANK, 100, P)),
        ("#NUM!", "ICM_VALUE", (S, 0, P)),
        ("#NUM!", "ICM_VALUE", (S, BLANK, P)),
        ("#NUM!", "ICM_VALUE", (S, 100, [0, None])),
        ("#NUM!", "ICM_VALUE", (S, 100, [50, None, 20])),
        ("#NUM!", "ICM_VALUE", (S, 100, [None, 50, 20])),
        ("#NUM!", "ICM_VALUE", (S, 100, [50, 0, 20])),
        ("#NUM!", "ICM_VALUE", (S, None, [50, 30, 20, 25])),
        ("#NUM!", "ICM_VALUE", ([60, 40], 1000, P)),
        ("#NUM!", "ICM_VALUE", ([60, 40, None], 80.001, P)),
        ("#NUM!", "ICM_VALUE", (S, 100, P, 4)),
        ("#NUM!", "ICM_VALUE", (S, 100, P, 1.5)),
        ("#NUM!", "ICM_VALUE", ([-1, "out"], 100, P)),
        ("#VALUE!", "ICM_VALUE", (["out", -1], 100, P)),
        ("#VALUE!", "ICM_VALUE", ([[1, 2], [3, 4]], 100, P)),
        ("#VALUE!", "ICM_VALUE", (S, 100, [[4, 3], [2, 1]])),
        ("#VALUE!", "ICM_VALUE", (S, P)),
        ("#VALUE!", "ICM_VALUE", (S, P, 1000)),
        ("#VALUE!", "ICM_VALUE", (None, 100, P)),
        ("#VALUE!", "ICM_VALUE", (S, 100, P, [1, 2])),
        ("#NUM!", "ICM_PLACE_PROB", (S, 4)),
        ("#NUM!", "ICM_PLACE_PROB", ([*S, None], 1, 4)),
        ("#NUM!", "ICM_PLACE_PROB", (S, None, 0.5)),
        ("#VALUE!", "ICM_PLACE_PROB", (None, 1)),
        ("#NUM!", "KELLY_FRACTION", (55,)),
        ("#NUM!", "KELLY_FRACTION", (0.55, 0)),
        ("#NUM!", "KELLY_FRACTION", (0.55, 1, BLANK)),
        ("#VALUE!", "KELLY_FRACTION", (None, 2)),
        ("#VALUE!", "KELLY_FRACTION", ([0.5, 0.6],)),
        ("#NUM!", "RUIN_PROB", (1.01, 10)),
        ("#NUM!", "RUIN_PROB", (0.55, 10, BLANK)),
        ("#NUM!", "RUIN_PROB", (0.55, 10, 1, None, 0)),
        ("#VALUE!", "RUIN_PROB", (0.55, None, 1)),
    ],
)
def test_impossible_input_is_a_real_error(kind, name, arguments):
    assert in_ironcalc(name, as_grids(arguments)) == kind
    assert gap(name, *arguments) == 0


def test_an_error_in_place_of_an_argument_is_a_value_error():
    assert evaluate("=ICM_VALUE(NA(),,1)") == "#VALUE!"
    assert evaluate("=KELLY_FRACTION(1/0)") == "#VALUE!"


def test_text_is_read_as_the_engine_reads_it(agrees):
    texts = (
        "12000| 12 |12.5|12,5|0.550|0,550|.5|5.|1,234.56|1.234,56|1,234,567|1.234.567|1 234|"
        "1\u00a0234,5|1\u202f234|1'234.5|1 234,567|1,23,456|1234.567|55%|55 %|+7|- 7|-0|1e3|1.5E-2|"
        "1e999|1e|e3|1e1e1|1e1.5|1,2,3|1 2|01,234.5|1,234 567|12k|(5)|5-|1/2|12:30|Jan 1|"
        "2026-01-01|%|-|.|5%%|TRUE|1_000|0.000|" + "1" * 61
    )
    rng = random.Random(1)
    typed = ("".join(rng.choices("001159.., '-+%e", k=rng.randint(1, 9))) for _ in range(600))
    for text in (*texts.split("|"), *typed):
        # Prizes are returned as they are, so the gap is relative to the number read.
        agrees("ICM_VALUE", 1, None, text)


def test_kelly(agrees):
    for chance, odds, share in itertools.product(
        (0, 0.1, 0.5, 0.55, 1, BLANK), (None, 0.01, 2.5, 1e6), (None, 0.25, 2)
    ):
        agrees("KELLY_FRACTION", chance, odds, share)


def test_ruin(agrees):
    for arguments in itertools.product(
        (0, 1e-9, 0.25, 0.45, 0.5, 0.55, 1 - 1e-9, 1),
        (0, 0.5, 20),
        (None, 7),
        (None, 20, 33, 1e9),
        (None, 0.2, 3),
    ):
        agrees("RUIN_PROB", *arguments)
    rng = random.Random(2)
    for _ in range(200):
        odds, bankroll = 10 ** rng.uniform(-2, 3), 10 ** rng.uniform(0, 3)
        chance = min(1, (1 + rng.choice([-1, 1]) * 10 ** rng.uniform(-4, -0.1)) / (odds + 1))
        agrees("RUIN_PROB", chance, bankroll, 1, rng.choice([0, bankroll * 1.7]), odds)


def test_ruin_next_to_a_fair_game_with_millions_of_bets(agrees):
    for edge, target in itertools.product((1e-4, 1e-7, 1e-10, 1e-15), (None, 1e7)):
        agrees("RUIN_PROB", 0.5 + edge, 4e6, 1, target)
        agrees("RUIN_PROB", 0.5 - edge, 4e6, 1, target)


def test_arguments_may_be_the_results_of_formulas():
    assert evaluate("=KELLY_FRACTION(0.75*SEQUENCE(1))") == [[0.5]]
    (row,) = evaluate('=ICM_VALUE(IF({1,0,1},{60,5,40},""),,{50;30},SEQUENCE(1,1,0))')
    assert row == pytest.approx([42, None, 38])


def test_ruin_with_millions_of_bets_at_other_odds():
    # Rounding the edge costs about 1e-16 for each bet in the bankroll.
    for odds in (0.3, 1.5, 2, 35):
        assert gap("RUIN_PROB", 1 / (odds + 1) + 1e-7, 4e6, 1, None, odds) <= 1e-9
