"""ICM against the prizes really won in 2,500 tournaments, and the figures in docs/models.md.

Kim, IEEE CoG 2025 (arXiv 2506.00180). Set XLFUNCS_REAL_FIELDS to the folder "scripts" of
github.com/uoftcprg/icmpp, which holds the data and the published results.
"""

import json
import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from xlfuncs.engine import icm

FOLDER = os.environ.get("XLFUNCS_REAL_FIELDS")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not FOLDER, reason="XLFUNCS_REAL_FIELDS names no folder of Kim's data"),
]


class Field(NamedTuple):
    """All are shares, of the chips or of the prizes that are left."""

    stacks: np.ndarray
    prizes: np.ndarray
    won: np.ndarray
    values: np.ndarray


def read(name):
    return json.loads(Path(FOLDER, f"{name}.json").read_text())


@pytest.fixture(scope="module")
def fields():
    events = [
        tuple(map(tuple, event))
        for data in (read("wsop.com"), read("pokernews"))
        for event in zip(data["chip_counts"], data["payouts"], data["places"], strict=True)
    ]
    found = []
    for chips, payouts, places in dict.fromkeys(events):
        prizes = np.array([*payouts, *[0] * len(chips)][: len(chips)])
        stacks, prizes = np.array(chips) / sum(chips), prizes / prizes.sum()
        # Some real ladders rise, which ICM_VALUE would refuse.
        found.append(Field(stacks, prizes, prizes[list(places)], icm.values(stacks, prizes)))
    return found


@pytest.fixture(scope="module")
def tables(fields):
    return [field for field in fields if len(field.stacks) <= 10]


def joined(fields):
    return Field(*map(np.concatenate, zip(*fields, strict=True)))


def test_the_published_squared_errors(fields):
    published, everyone = read("experiment"), joined(fields)
    assert (len(fields), len(everyone.won)) == (2500, 33478)
    # The paper sampled the values of fields above ten players.
    assert np.mean((everyone.won - everyone.values) ** 2) == pytest.approx(
        published["icm_squared_error"]["mean"], abs=1e-6
    )


def test_the_published_errors_by_size_of_stack(tables):
    published, everyone = read("experiment2"), joined(tables)
    errors = (everyone.won - everyone.values)[np.argsort(everyone.stacks, kind="stable")]
    quarter = len(errors) // 4
    parts = np.split(errors, [quarter, len(errors) - quarter])
    expected = [
        published[f"{size}_stacks"]["error"]["mean"] for size in ("small", "medium", "large")
    ]
    assert len(tables) == 1504
    assert [part.mean() for part in parts] == pytest.approx(expected, abs=1e-12)
