"""Calls of a function, written once for the engine and for a formula.

An argument that is a list is a column, a tuple a row, a list of lists a block, and None left out.
"""

import numpy as np

from xlfuncs.functions import FUNCTIONS
from xlfuncs.functions.grids import call

BLANK = [None]
_T, _P = [12000, 12000, 9000, 3000], [50, 30, 20]

BAD_SIDE_DEALS = [
    ("ICM_SAVE", _T[:3], 1000, _P, 10),
    ("ICM_SAVE", [*_T[:2], None, None], None, _P, 10),
    ("ICM_SAVE", _T, 1000, _P, 200.01),
    ("ICM_SAVE", _T, 1000, [40, 35, 25], 50.01),
    ("ICM_SAVE", _T, 1000, [1], 500.01),
    ("ICM_SAVE", _T, 1000, _P, 166.67, "all"),
    ("ICM_SAVE", _T, 1000, _P, 200.01, "pockets"),
    ("ICM_SAVE", _T, 1000, [20, 30], 1),
    ("ICM_SAVE", _T, 0, _P, 1),
    *(("ICM_SAVE", _T, 1000, _P, 1, payer) for payer in ("second", BLANK, 0, 1, True, "#N/A")),
    ("ICM_SAVE", _T, 1000, _P, 1, ["all", "all"]),
    ("LAST_LONGER", _T, [20, 20, 20]),
    ("LAST_LONGER", _T[:3], [20, 20, 20, None]),
    ("LAST_LONGER", _T, 20),
    ("LAST_LONGER", _T, [20, 0, None, None]),
    ("LAST_LONGER", [5, None, 5], [20, 20, 20]),
    ("LAST_LONGER", [0, 0, 5], [20, 20, None]),
    ("LAST_LONGER", _T, [20, 20, None, 0], _P),
    ("LAST_LONGER", _T, [20] * 4, [30, 70]),
    ("LAST_LONGER", _T, [20] * 4, [None, None]),
]


def side_deals(rng, count):
    """Good calls: the largest saves that are allowed, and then random ones."""
    yield "ICM_SAVE", _T, 1000, _P, 200
    yield "ICM_SAVE", _T, 1000, [40, 35, 25], 50
    yield "ICM_SAVE", _T[:2], 1000, [1], 500
    yield "ICM_SAVE", _T, 1000, _P, 500 / 3, "all"
    yield "ICM_SAVE", _T, None, _P, 20, " Pockets "
    yield "ICM_SAVE", _T, None, _P, 0
    yield "LAST_LONGER", _T, [20] * 4, BLANK
    yield "LAST_LONGER", _T, [20] * 4, 0
    yield "LAST_LONGER", list(range(1, 31)), [5, *[None] * 28, 7]
    for _ in range(count):
        stacks = [rng.choice([None, 0, *[10 ** rng.uniform(2, 6)] * 5]) for _ in range(8)]
        stacks = [777, *stacks[: rng.randint(0, 8)], rng.choice([0, 5000])]
        shape, other_shape = rng.choices([list, tuple], k=2)
        players = sum(stack is not None for stack in stacks)
        payouts = [1000, *sorted(rng.choices(range(100, 900), k=players), reverse=True)]
        ladder = other_shape([*payouts[: rng.randint(1, players - 1)], None])
        pool, payer = rng.choice([None, 25_000]), rng.choice([None, "first", "all", "pockets"])
        yield "ICM_SAVE", shape(stacks), pool, ladder, rng.uniform(1, 50), payer
        stakes = [None if stack is None else rng.choice([None, 0, 5, 20]) for stack in stacks]
        stakes[0], stakes[-1] = 20, 7
        shares = rng.choice([None, shape(payouts[: rng.randint(1, sum(map(bool, stakes)))])])
        yield "LAST_LONGER", shape(stacks), other_shape(stakes), shares


def as_grids(arguments):
    def as_grid(value):
        if isinstance(value, list):
            return value if isinstance(value[0], list) else [[item] for item in value]
        return [list(value) if isinstance(value, tuple) else [value]]

    return [None if value is None else as_grid(value) for value in arguments]


def gap_from_engine(name, grids, got):
    """The largest difference from the engine's result, as a share of the pool."""
    wanted = np.array(call(FUNCTIONS[name], grids), float)
    assert not isinstance(got, str), (grids, got)
    got = np.array(got, float)
    assert np.array_equal(np.isnan(got), np.isnan(wanted)), (grids, got)
    pool = 1
    if name in ("ICM_VALUE", "ICM_SAVE"):
        pool = np.nansum(FUNCTIONS["ICM_VALUE"].twin(*grids[:3]))
    elif name == "LAST_LONGER":
        pool = np.nansum(np.array(grids[1], float))
    return np.nan_to_num(abs(got - wanted)).max() / pool
