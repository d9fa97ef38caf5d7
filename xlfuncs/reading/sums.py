"""A file's own arithmetic: which figures are the sums of others."""

from collections.abc import Mapping
from itertools import combinations
from typing import TypeVar

import numpy as np

from xlfuncs.engine.arrays import Floats

# Amounts that were each rounded to the cent can miss their total by a little.
CLOSE = 0.011
# Among more columns than this, a total's parts are looked for only side by side.
_MOST_COLUMNS_COMBINED = 9

_Key = TypeVar("_Key")


def agree(first: Floats, second: Floats, tolerance: float = CLOSE) -> bool:
    """In every row. A blank is 0."""
    return bool((np.abs(np.nan_to_num(first) - np.nan_to_num(second)) <= tolerance).all())


def parts_of(total: Floats, columns: Mapping[_Key, Floats]) -> list[_Key]:
    """The most columns, two or more, that add up to the total in every row. A blank is 0."""
    total = np.nan_to_num(total)
    filled = {name: np.nan_to_num(values) for name, values in columns.items()}
    names = [name for name, values in filled.items() if values.any()]
    if not total.any():
        return []
    # One row rules out nearly every group.
    row = int(np.abs(total).argmax())
    in_row = [float(filled[name][row]) for name in names]
    for group in _groups_that_reach(float(total[row]), in_row):
        if agree(np.sum([filled[names[index]] for index in group], axis=0), total):
            return [names[index] for index in group]
    return []


def _groups_that_reach(total: float, values: list[float]) -> list[tuple[int, ...]]:
    """Longest first."""
    if len(values) <= _MOST_COLUMNS_COMBINED:
        return [
            group
            for size in range(len(values), 1, -1)
            for group in combinations(range(len(values)), size)
            if abs(sum(values[index] for index in group) - total) <= CLOSE
        ]
    running = np.append(0, np.cumsum(values))
    starts, ends = np.nonzero(np.abs(running - running[:, None] - total) <= CLOSE)
    spans = zip(starts.tolist(), ends.tolist(), strict=True)
    return sorted((tuple(range(a, b)) for a, b in spans if b > a + 1), key=len, reverse=True)
