import numpy as np
import pytest

from xlfuncs.reading.sums import agree, parts_of


@pytest.mark.parametrize("parts", [2, 20])
def test_a_column_that_adds_up_others(parts):
    figures = np.random.default_rng(1).integers(1, 99, (parts + 1, 60)).astype(float)
    total = figures[1:].sum(axis=0)
    assert parts_of(total, dict(enumerate(figures))) == list(range(1, parts + 1))
    total[-1] += 1
    assert parts_of(total, dict(enumerate(figures))) == []


def test_a_cent_of_rounding_is_allowed_and_two_are_not():
    assert agree(np.array([1.0, np.nan]), np.array([1.01, 0]))
    assert not agree(np.array([1.0]), np.array([1.02]))
