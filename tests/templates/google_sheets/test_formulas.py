"""The Google Sheets formulas, run in other programs and held against the engine."""

import itertools
import random
import re

import pytest
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from tests.support.formula_calls import BAD_SIDE_DEALS, BLANK, as_grids, gap_from_engine, side_deals
from tests.support.recalculation import recalculate
from xlfuncs.functions import FUNCTIONS
from xlfuncs.functions.grids import call
from xlfuncs.templates.google_sheets.definitions import DEFINITIONS
from xlfuncs.templates.google_sheets.formulas import LEFT_OUT, cell_formula, named_function

S, T, P = [1000, 2500, 1500], [12000, 12000, 9000, 3000], [50, 30, 20]
ACCURACY = 1e-11
QUOTED = r'"[^"]*"'

# Each is in Google's "Google Sheets function list". Look a function up there before adding it.
IN_SHEETS = {
    *("ABS", "AND", "ARRAYFORMULA", "COLUMNS", "COUNT", "EXP", "FACT", "IF", "IFERROR", "INDEX"),
    *("INT", "LET", "LN", "MAX", "MIN", "MMULT", "OR", "ROWS", "SEQUENCE", "SIGN", "SUM", "TANH"),
    *("ISNUMBER", "LOWER", "NOT", "TRANSPOSE", "TRIM", "VALUE"),
}


# The worst that IF may do in Sheets: stretch whichever result it picks to the size of both.
STRETCHING_IF = (
    "=ARRAYFORMULA(LET(down,MAX(IFERROR(ROWS(yes),1),IFERROR(ROWS(nay),1)),"
    "across,MAX(IFERROR(COLUMNS(yes),1),IFERROR(COLUMNS(nay),1)),"
    "IF(down*across=1,IF(test,yes,nay),IF(test+0*SEQUENCE(down,across),yes,nay))))"
)


def random_tables(rng, count):
    for _ in range(count):
        stacks = [rng.choice([None, 0, *[10 ** rng.uniform(2, 6)] * 5]) for _ in range(9)]
        stacks = stacks[: rng.randint(0, 9)]
        stacks.insert(rng.randint(0, len(stacks)), 777)
        players = sum(stack is not None for stack in stacks)
        payouts = sorted(rng.choices(range(1, 900), k=rng.randint(1, players)), reverse=True)
        shape, other_shape = rng.choices([list, tuple], k=2)
        player = rng.choice([None, 0, rng.randint(1, len(stacks))])
        place = rng.choice([None, rng.randint(1, players)])
        pool = rng.choice([None, rng.uniform(10, 1e6)])
        yield "ICM_VALUE", shape(stacks), pool, other_shape([*payouts, None]), player
        yield "ICM_PLACE_PROB", shape(stacks), player, place


def random_bets(rng, count):
    for _ in range(count):
        odds, bankroll = 10 ** rng.uniform(-2, 3), 10 ** rng.uniform(0, 3)
        chance = min(1, (1 + rng.choice([-1, 1]) * 10 ** rng.uniform(-4, -0.1)) / (odds + 1))
        yield "RUIN_PROB", chance, bankroll, 1, rng.choice([None, 0, bankroll * 1.7]), odds
        yield "KELLY_FRACTION", chance, odds, rng.choice([None, 0.25])


GOOD = [
    ("ICM_VALUE", T, 1000, P),
    ("ICM_VALUE", [100, 0, 0], 100, P),
    ("ICM_VALUE", [60, 40], 80, P),
    ("ICM_VALUE", [60, 40], None, P),
    ("ICM_VALUE", [7], 1000, [1]),
    ("ICM_VALUE", S, 1000, [50, 50, 50], BLANK),
    ("ICM_VALUE", S, 1000, [100, 0, 0]),
    ("ICM_VALUE", [None] * 97 + S, 1000, P + [None] * 97),
    ("ICM_VALUE", [5000] * 10, None, [100] * 9),
    ("ICM_PLACE_PROB", [30**seat for seat in range(10)]),
    ("ICM_PLACE_PROB", [1, *[1e12] * 9]),
    ("ICM_PLACE_PROB", (5, None, 0, 0), 2),
    ("ICM_PLACE_PROB", S, BLANK),
    ("ICM_PLACE_PROB", tuple(S), BLANK, 2),
    ("ICM_VALUE", (5, None, 3), 100, (70, 30), 2),
    # Here, payouts that are given must hold a prize.
    *(each for each in side_deals(random.Random(5), 12) if each[3:4] not in ((BLANK,), (0,))),
    *(("KELLY_FRACTION", chance) for chance in (0, 0.4, 0.55, 1)),
    *(
        ("RUIN_PROB", chance, bankroll, 7, target, odds)
        for chance in (0, 0.25, 0.5, 0.55, 1)
        for bankroll, target in ((0, None), (20, None), (20, BLANK), (20, 20), (20, 33), (20, 1e9))
        for odds in (None, 3)
    ),
    ("RUIN_PROB", 0.55, 1000),
    ("RUIN_PROB", 0.55, 1000, 50, 2000, 1),
    ("RUIN_PROB", 0.5 + 1e-7, 40_000, 1, 100_000),
    *random_tables(random.Random(4), 25),
    *random_bets(random.Random(2), 20),
]


def spoiled_calls():
    good_calls = [
        ("ICM_VALUE", S, 1000, P, 1),
        ("ICM_PLACE_PROB", S, 1, 1),
        ("ICM_SAVE", T, 1000, P, 10, "all"),
        ("LAST_LONGER", S, [5, 5, 5], P),
        ("KELLY_FRACTION", 0.4, 1, 1),
        ("RUIN_PROB", 1, 0, 1, 10, 1),  # a short cut to the answer must not skip the checks
    ]
    for good, bad in itertools.product(good_calls, ("out", "1", " ", True, "#N/A", -1)):
        for at, value in enumerate(good[1:], 1):
            spoiled = [*value[:-1], bad] if isinstance(value, list) else bad
            yield *good[:at], spoiled, *good[at + 1 :]


BAD = [
    *spoiled_calls(),
    *BAD_SIDE_DEALS,
    ("LAST_LONGER", [9] * 11, [5] * 11),
    ("ICM_PLACE_PROB", S, None, BLANK),
    ("ICM_VALUE", [0, 0, None], 100, P),
    ("ICM_VALUE", [None, None], 100, P),
    ("ICM_VALUE", ["Chips", *S], 100, P),
    ("ICM_VALUE", S, 0, P),
    ("ICM_VALUE", S, BLANK, P),
    ("ICM_VALUE", S, [100, None], P),
    ("ICM_VALUE", S, P, 1000),
    ("ICM_VALUE", S, 100, [0, None]),
    ("ICM_VALUE", S, 100, [20, 30, 50]),
    ("ICM_VALUE", S, 100, (50, None, 20)),
    ("ICM_VALUE", S, 100, [None, 50, 20]),
    ("ICM_VALUE", S, None, [50, 30, 20, 25]),
    ("ICM_VALUE", [60, 40, None], 1000, P),
    ("ICM_VALUE", [1] * 10 + [0], 100, P),
    ("ICM_VALUE", S + [None] * 98, 100, P),
    ("ICM_VALUE", [[1, 2], [3, 4]], 100, P),
    ("ICM_VALUE", S, 100, [[4, 3], [2, 1]]),
    ("ICM_VALUE", S, 100, P, 4),
    ("ICM_VALUE", S, 100, P, 1.5),
    ("ICM_PLACE_PROB", tuple(range(1, 12))),
    ("ICM_PLACE_PROB", [*S, None], 1, 4),
    ("KELLY_FRACTION", 55),
    ("KELLY_FRACTION", BLANK),
    ("KELLY_FRACTION", [0.5, 0.6]),
    ("KELLY_FRACTION", 0.55, 0),
    ("RUIN_PROB", 0.55, BLANK),
    ("RUIN_PROB", 0.55, 10, BLANK),
]


def as_stored(formula):
    """As an .xlsx holds it. There, an array formula does the work of ARRAYFORMULA."""
    prefixed = re.sub(
        rf"({QUOTED})|\b([a-z][a-z_0-9]*)|\b(LET|SEQUENCE)\b",
        lambda found: found[1] or (f"_xlpm.{found[2]}" if found[2] else f"_xlfn.{found[3]}"),
        formula,
    )
    return prefixed.removeprefix("=ARRAYFORMULA(").removesuffix(")")


def write_arguments(sheet, top, grids):
    """Write the grids below one another, and return their addresses and the next free row."""
    addresses = []
    for grid in grids:
        if grid is None:
            addresses.append("")
            continue
        for down, row in enumerate(grid):
            sheet.write_row(top + down, 0, ["=NA()" if cell == "#N/A" else cell for cell in row])
        addresses.append(xl_range(top, 0, top + len(grid) - 1, len(grid[0]) - 1))
        top += len(grid)
    return addresses, top


def write_calls(path, form):
    """A workbook with every call in it. Returns the cell and the size of each result."""
    places, top = [], 0
    with Workbook(path) as workbook:
        sheet = workbook.add_worksheet("Calls")
        stretching = f"_xlfn.LAMBDA(_xlpm.test,_xlpm.yes,_xlpm.nay,{as_stored(STRETCHING_IF)})"
        workbook.define_name("STRETCHING_IF", f"={stretching}")
        for number, (name, *arguments) in enumerate(GOOD + BAD):
            grids = as_grids(arguments)
            expected = call(FUNCTIONS[name], grids) if number < len(GOOD) else [[None]]
            addresses, top = write_arguments(sheet, top, grids)
            formula = as_stored(cell_formula(name, addresses))
            if form == "named":
                made = named_function(name, addresses)
                placeholders = [f"_xlpm.{placeholder}" for placeholder in made.placeholders]
                parts = ",".join([*placeholders, as_stored(made.definition)])
                workbook.define_name(f"{name}_{number}", f"=_xlfn.LAMBDA({parts})")
                formula = made.use.replace(name, f"{name}_{number}")
            rows, columns = len(expected), len(expected[0])
            if form == "stretching" and number < len(GOOD):
                formula = re.sub(r"\bIF\(", "STRETCHING_IF(", formula)
                size = f"IFERROR(ROWS({formula})*COLUMNS({formula}),1)"
                formula = f"IF({size}={rows * columns},{formula},NA())"
            sheet.write_array_formula(top, 0, top + rows - 1, columns - 1, formula)
            places.append((top, rows, columns))
            top += rows
    return places


# LibreOffice has no named functions.
@pytest.fixture(
    scope="module",
    params=["libreoffice-cell", "ironcalc-cell", "ironcalc-named", "ironcalc-stretching"],
)
def results(request, tmp_path_factory):
    engine, form = request.param.split("-")
    folder = tmp_path_factory.mktemp("sheets")
    places = write_calls(folder / "calls.xlsx", form)
    values = recalculate(folder / "calls.xlsx", {"": {}}, engine, folder)[""].values["Calls"]
    return [
        [[values.get((top + r + 1, c + 1)) for c in range(columns)] for r in range(rows)]
        for top, rows, columns in places
    ]


@pytest.mark.slow
def test_good_input_agrees_with_the_engine(results):
    gaps = []
    for (name, *arguments), got in zip(GOOD, results, strict=False):
        gaps.append(gap_from_engine(name, as_grids(arguments), got))
        assert gaps[-1] <= ACCURACY, (name, arguments)
    print(f"{len(gaps)} calls, largest gap {max(gaps):.1e}")


@pytest.mark.slow
def test_bad_input_is_an_error_and_never_a_number(results, request):
    for bad_call, got in zip(BAD, results[len(GOOD) :], strict=True):
        if "libreoffice" in request.node.name and "True" in repr(bad_call):
            continue  # there, unlike in Sheets, TRUE is the number 1
        assert got == [["#VALUE!"]], bad_call


def every_choice_of_arguments():
    for name in DEFINITIONS:
        choices = [("B2", LEFT_OUT) if a.optional else ("B2",) for a in FUNCTIONS[name].arguments]
        for cells in itertools.product(*choices):
            yield name, cells


def test_the_formulas_use_only_what_sheets_has():
    for name, cells in every_choice_of_arguments():
        formula = re.sub(QUOTED, "", cell_formula(name, cells))
        assert set(re.findall(r"([\w.]+)\(", formula)) <= IN_SHEETS
        assert not set(formula) & set(".{}[];")
        for step in re.findall(r"\b[a-z]\w*", formula):
            assert step.upper() not in IN_SHEETS
            assert not re.fullmatch(r"[a-z]{1,3}\d+", step), f"{step} reads as a cell"


def test_the_semicolon_form_differs_in_its_separators_alone():
    for name, cells in every_choice_of_arguments():
        usual, other = cell_formula(name, cells), cell_formula(name, cells, semicolons=True)
        assert "," not in other
        assert other.replace(";", ",") == usual
        assert re.findall(QUOTED, other) == re.findall(QUOTED, usual)
