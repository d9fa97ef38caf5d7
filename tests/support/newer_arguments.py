"""Calls with the arguments that no declared example has, to be carried through each host.

The engine's own result is expected, since only the passing of the arguments is in question.
"""

from dataclasses import replace
from unittest import mock

from xlfuncs.functions import FUNCTIONS
from xlfuncs.functions.declaration import ExampleCall
from xlfuncs.hosts import checks

_TABLE, _LADDER, _OTHERS = [12, 9, 3], [50, 30, 20, 10], [20, 7]
_SPOT = ([10, 10], 100, [70, 30], [0.5, 1], None, None, None, None)
CALLS = {
    "ICM_BUBBLE_FACTOR": (_TABLE, _LADDER, 1, 2, _OTHERS),
    "ICM_CALL_EQUITY": (_TABLE, _LADDER, 1, 2, [1, 0.5, 0], [0.1, 0.1, 0.1], _OTHERS),
    "ICM_RISK_PREMIUM": (_TABLE, _LADDER, 1, 2, [1, 0.5, 0], [0.1, 0.1, 0.1], _OTHERS),
    "FIELD_STACKS": (5, 10, _TABLE, 0.3),
    "RANGE_EQUITY": ("AA", "KK", "equity", "QQ"),
    "PUSH_FOLD": (*_SPOT, "values", _OTHERS),
    "PUSH_FOLD_HAND": (*_SPOT, 2, 1, None, "KTs", None, 1),
}


def _with_one_more_example(function):
    arguments = CALLS[function.name]
    example = ExampleCall("", arguments, function.twin(*arguments), 1e-9)
    return replace(function, examples=(*function.examples, example))


def lay_out_with_them():
    extended = {name: _with_one_more_example(FUNCTIONS[name]) for name in CALLS}
    with mock.patch.object(checks, "FUNCTIONS", {**FUNCTIONS, **extended}):
        return checks.lay_out()
