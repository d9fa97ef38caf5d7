"""The shipped showdown tables against eval7."""

import subprocess
import sys
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from tests.support.cards import (
    CARD_NAMES,
    DECK,
    GRID_NAMES,
    deal_classes,
    each_figure,
    eval7,
    grid_cells,
)
from xlfuncs import range_equity, range_grid
from xlfuncs.engine.cards import hands, three_way, two_way

DEALS = 20_000
NOISE = 4 * 0.5 / DEALS**0.5


def test_the_tables_are_small():
    assert two_way.PATH.stat().st_size + three_way.PATH.stat().st_size < 2_000_000


@pytest.mark.slow
def test_listing_the_functions_loads_no_table():
    code = (
        "import numpy, xlfuncs.functions; numpy.load = None; "
        "assert 'PUSH_FOLD' in list(xlfuncs.functions.FUNCTIONS)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_classes_lie_as_in_the_usual_grid():
    assert list(hands.NAMES) == GRID_NAMES
    assert np.bincount(grid_cells(*hands.cards().T)).tolist() == hands.SIZES.tolist()


@pytest.mark.slow
def test_a_cell_equals_a_count_of_every_board():
    hero, villain = ([eval7.Card(name) for name in hand] for hand in (("5d", "Ac"), ("6c", "5c")))
    rest = [card for card in DECK if card not in hero + villain]
    own, other = (
        np.fromiter(map(eval7.evaluate, map(tuple(hand).__add__, combinations(rest, 5))), int)
        for hand in (hero, villain)
    )
    margins = own - other
    counted = [(margins > 0).mean(), (margins == 0).mean(), (margins < 0).mean()]
    assert range_equity("5dAc", "6c5c", "detail") == pytest.approx(counted, abs=1e-15)


@pytest.mark.slow
@pytest.mark.parametrize("hero", ["Kd9c", "7c7h", "2dJd"])
def test_particular_cards_average_to_their_class(hero):
    others = [name for name in CARD_NAMES if name not in hero]
    by_class = {}
    for first, second in combinations(others, 2):
        cell = grid_cells(CARD_NAMES.index(first), CARD_NAMES.index(second))
        by_class.setdefault(int(cell), []).append(range_equity(hero, first + second))
    averages = [np.mean(by_class[cell]) for cell in range(169)]
    assert 1 - range_equity("any", hero, "grid").ravel() == pytest.approx(averages, abs=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_random_cells_match_random_deals(seed):
    random = np.random.default_rng(seed)
    names = random.choice(GRID_NAMES, 2).tolist()
    margins = -np.diff(deal_classes(names, DEALS, random))
    dealt = [(margins > 0).mean(), (margins == 0).mean(), (margins < 0).mean()]
    assert range_equity(*names, "detail") == pytest.approx(dealt, abs=NOISE)


def orders_of(ranges):
    hero, *others = (range_grid(text).ravel() for text in ranges)
    counts = three_way.orders_by_class(*others) @ (hero * hands.SIZES)
    return dict(zip(three_way.ORDERS, counts / counts.sum(), strict=True))


@pytest.mark.parametrize(
    "names",
    [
        *(text.split() for text in ("AKs AKo QQ", "AKo AKo AQs", "AA AA KK", "32o 32s 72o")),
        *np.random.default_rng(3).choice(GRID_NAMES, (4, 3)).tolist(),
    ],
    ids=" ".join,
)
@pytest.mark.slow
def test_three_way_cells_match_random_deals(names):
    dealt = deal_classes(names, DEALS, np.random.default_rng(0))

    def who_beats_whom(strengths):
        return np.sign(strengths - np.roll(strengths, 1, axis=-1))

    seen = who_beats_whom(dealt)
    expected = {
        order: (seen == who_beats_whom(-np.array(order))).all(axis=1).mean()
        for order in three_way.ORDERS
    }
    assert orders_of(names) == pytest.approx(expected, abs=NOISE)


@pytest.mark.slow
@each_figure("three_way_orders")
def test_all_13_orders_of_three_ranges(case):
    expected = {tuple(map(int, key)): chance for key, chance in case["expected"].items()}
    assert orders_of(case["inputs"]["ranges"]) == pytest.approx(expected, abs=0.003)


@pytest.mark.slow
@each_figure("three_way_winners")
def test_who_wins_among_three(case):
    winners = Counter()
    for order, chance in orders_of(case["inputs"]["ranges"]).items():
        winners["+".join(str(seat + 1) for seat in range(3) if order[seat] == 1)] += chance
    found = [winners[key] for key in case["inputs"]["winners"]]
    assert found == pytest.approx(case["expected"], abs=case["tolerance"])


def test_the_solvers_table_is_within_a_point_of_the_larger_one():
    texts = "30%", "88+,AJs+,AQo+", "JJ+,AK"
    ranges = np.array([range_grid(text).ravel() for text in texts])
    pot_shares = [[(o[seat] == 1) / o.count(1) for o in three_way.ORDERS] for seat in range(3)]
    values = np.array([pot_shares])[:, :, None]
    _, found = three_way.showdowns(ranges[:, None], np.array([[0, 1, 2]]), values)
    for seat in range(3):
        second, third = texts[:seat] + texts[seat + 1 :]
        larger = range_equity("any", second, "grid", third).ravel()
        assert found[0, seat, 0] == pytest.approx(larger, abs=0.01)
