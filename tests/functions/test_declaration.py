import doctest
import inspect
import subprocess
import sys

import numpy as np
import pytest

import xlfuncs
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.functions.declaration import DECLARED, Kind, Shape, When, declare
from xlfuncs.hosts import checks

# Workbooks depend on these names and this order, so they never change.
SIGNATURES = [
    "ICM_VALUE(stacks, [prize_pool], payouts, [player])",
    "ICM_PLACE_PROB(stacks, [player], [place])",
    "CHIP_EV(stacks, prize_pool, [player])",
    "ICM_DEAL(stacks, [prize_pool], payouts, [method], [reserve], [round_to])",
    "ICM_BUBBLE_FACTOR(stacks, payouts, [hero], [villain], [others])",
    "ICM_CALL_EQUITY(stacks, payouts, hero, villain, [blinds], [antes], [others])",
    "ICM_RISK_PREMIUM(stacks, payouts, hero, villain, [blinds], [antes], [others])",
    "KELLY_FRACTION(win_prob, [odds], [multiplier])",
    "KELLY_OUTCOMES(probabilities, net_returns, [multiplier])",
    "RUIN_PROB(win_prob, bankroll, [bet], [target], [odds])",
    "RUIN_PROB_NORMAL(win_rate, std_dev, bankroll, [horizon], [win_rate_se])",
    "BANKROLL_NEEDED(win_rate, std_dev, [risk])",
    "RUIN_PROB_HISTORY(results, bankroll, [horizon])",
    "RUIN_PROB_SIM(win_prob, bankroll, fraction, min_bet, bets, [odds], [paths], [seed])",
    "BANKROLL_VAR(results, horizon, [confidence])",
]

each_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=list(FUNCTIONS))


def test_names_and_argument_order_are_fixed():
    assert set(SIGNATURES) <= {function.signature for function in FUNCTIONS.values()}


@each_function
def test_examples_hold_in_python_and_from_a_sheet(function):
    assert function.examples
    for check in checks.lay_out([function.name]):
        in_sheet = grids.call(function, grids.example_grids(function, check.example)[0])
        assert check.fault(in_sheet) is None
        result = function.twin(*check.example.arguments)
        assert type(result) in (float, str, np.ndarray, list)
        # The same to the last digit, so simulations are seeded too.
        in_python = [None if c != c or c == "" else c for c in np.array(result, object).ravel()]
        assert [cell for row in in_sheet for cell in row] == (in_python or [None])


@each_function
def test_examples_give_the_kinds_that_are_declared(function):
    for example in function.examples:
        for argument, value in zip(function.arguments, example.arguments, strict=False):
            if value is None:
                assert argument.optional
            elif np.ndim(value):
                assert argument.kind & (Kind.BLOCK if np.ndim(value) == 2 else Kind.LIST)
            else:
                kind = Kind.TEXT if isinstance(value, str) else Kind.NUMBER
                assert argument.kind & (kind | Kind.LIST)


@pytest.mark.parametrize(
    ("name", "parameter", "changes", "words"),
    [
        ("pot_odds", "call", {}, "VBA reserves the name call"),
        ("pot_odds", "Currency", {}, "VBA reserves the name Currency"),
        ("scale", "pot", {}, "VBA reserves the name SCALE"),
        ("pot_odds", "_pot", {}, "VBA wants a letter"),
        ("pot", "pot", {}, "its function's name"),
        ("pot_odds", "pot", {"takes": {"bet": Kind.NUMBER}}, "must list its parameters"),
        ("pot_odds", "pot", {"unless": [When("show", gives=Shape.ROW)]}, "no argument show"),
        ("pot_odds", "pot", {"gives": Shape.PER_PLAYER}, "needs `seats`"),
        ("icm_value", "pot", {}, "xlfuncs.functions.icm declares that name too"),
    ],
)
def test_a_declaration_that_a_host_could_not_carry_is_refused(name, parameter, changes, words):
    before, namespace = dict(DECLARED), {}
    exec(f"def {name}({parameter}): ...", namespace)
    settings = {"takes": {parameter: Kind.NUMBER}, "gives": Shape.VALUE, "examples": [], **changes}
    with pytest.raises(TypeError, match=words):
        declare(**settings)(namespace[name])
    assert before == DECLARED


@each_function
def test_each_has_a_public_twin(function):
    assert function.name.lower() in xlfuncs.__all__
    assert getattr(xlfuncs, function.name.lower()) is function.twin


@each_function
def test_help_is_whole_and_fits_excel(function):
    for text in (function.summary, function.returns, *(a.help for a in function.arguments)):
        assert 10 < len(text) <= 255
        assert text.endswith(".")
    parameters = inspect.signature(function.twin).parameters
    for argument in function.arguments:
        has_default = parameters[argument.name].default is not inspect.Parameter.empty
        assert has_default or not argument.optional
        assert argument.help.count("Optional.") == argument.optional


def test_the_package_docstring_is_true():
    outcome = doctest.testmod(xlfuncs)
    assert outcome.attempted and not outcome.failed


def test_importing_loads_nothing_heavier_than_numpy():
    script = (
        "import sys, numpy; before = set(sys.modules); import xlfuncs;"
        "xlfuncs.icm_value([3, 2, 1], 100, [70, 30]);"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert set(loaded) - sys.stdlib_module_names - {"numpy"} == {"xlfuncs"}


@pytest.mark.parametrize(
    ("statement", "unloaded"),
    [
        ("import xlfuncs", "numpy"),
        ("from xlfuncs import files", "xlfuncs.functions"),
        ("from xlfuncs import icm_value", "xlfuncs.functions.ruin"),
    ],
)
def test_functions_are_loaded_only_when_they_are_used(statement, unloaded):
    script = f"import sys; {statement}; print(*sys.modules)"
    assert (
        unloaded not in subprocess.check_output([sys.executable, "-c", script], text=True).split()
    )


@pytest.mark.slow
def test_without_pandas_and_ironcalc_only_the_dataframe_functions_fail():
    script = (
        "import sys; sys.modules.update(pandas=None, ironcalc=None);"
        "from xlfuncs import *; print(kelly_fraction(0.75)); add_icm([])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "0.5\n"
    assert done.stderr.splitlines()[-1].startswith("ImportError: add_icm needs pandas; install it")
    assert done.stderr.count("Traceback") == 1


@pytest.mark.parametrize("name", ["icm_values", "ICM_VALUE", "a.b", "", "__wrapped__"])
def test_other_names_are_not_in_the_package(name):
    assert not hasattr(xlfuncs, name)
