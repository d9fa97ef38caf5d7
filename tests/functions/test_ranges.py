import numpy as np
import pytest

from tests.support.cards import GRID_NAMES, each_figure
from tests.support.refusals import refused
from xlfuncs import range_equity, range_grid, range_share, range_text


def held(text):
    weights = zip(GRID_NAMES, range_grid(text).ravel(), strict=True)
    return {name for name, weight in weights if weight}


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("77", "77"),
        (77, "77"),
        (27.0, "72s 72o"),
        ("kA", "AKs AKo"),
        ("JJ+", "JJ QQ KK AA"),
        ("JJ-99", "JJ TT 99"),
        ("99 – JJ", "JJ TT 99"),
        ("A3s-A5s", "A5s A4s A3s"),
        ("T9s-87s", "T9s 98s 87s"),
        ("KTo+", "KTo KJo KQo"),
        ("76s+", "76s"),
        ("4x", "43s 42s 43o 42o"),
        ("5xs", "54s 53s 52s"),
        ("A10s; 1010  QQ,", "ATs TT QQ"),
        ("JJ+,KK:0", "JJ QQ AA"),
        ("AA:0, 55", "55"),
        ("none", ""),
        ("top 1 %", "AA KK"),
        (0.01, "AA KK"),
    ],
)
def test_notation(text, hands):
    assert held(text) == set(hands.split())


@pytest.mark.parametrize("text", ["any", "Any Two", "random", "100%", 1, "22+ 3x+"])
def test_all_hands(text):
    assert (range_share(text), range_text(text)) == (1, "any")


@pytest.mark.parametrize(
    ("text", "combinations", "standard"),
    [
        ("KTo+ A2s+ 22+", 162, "22+,A2s+,KTo+"),
        ("15%", 200, "55+,A5s+,K9s+,QJs,A9o+,KJo+"),
        ("Qx+,Qxo:0", 132 + 276, "A2s+,K2s+,Q2s+,A2o+,K2o+"),
        ("JJ-88,AA,A5s-A2s:50%,A4s", 40, "AA,JJ-88,A5s:0.5,A4s,A3s-A2s:0.5"),
    ],
)
def test_share_and_standard_text(text, combinations, standard):
    assert range_share(text) == pytest.approx(combinations / 1326)
    assert range_text(text) == standard


def test_text_reads_back_unchanged():
    for grid in np.random.default_rng(0).choice([0, 0, 1, 1, 1, 0.35, 1e-7], (50, 13, 13)):
        assert range_grid(range_text(grid)).tolist() == grid.tolist()


def test_a_blank_in_a_grid_is_0():
    grid = [[None] * 13 for _ in range(13)]
    grid[0][1], grid[1][0], grid[2][2] = 1, 0.5, ""
    assert range_text(grid) == "AKs,AKo:0.5"
    grid[3][4] = 50
    with refused("#NUM!", "range row 4, column 5 is 50"):
        range_text(grid)
    with refused("#VALUE!", "13 rows of 13"):
        range_text(grid[1:])


@pytest.mark.parametrize(
    "item",
    ["AKx", "AAs", "A", "2x", "A5s-K2s", "A5s-A2o", "AA-AK", "A5s:2", "A5s:", "101%", "AsKs", "15"],
)
def test_a_bad_item_is_named(item):
    with refused("#VALUE!", f'villain has "{item}"'):
        range_equity("AA", f"KK+, {item}, 22")


@pytest.mark.parametrize("value", ["", " , ", [[None]], 0, 15, 100, 22.5, -0.5, True])
def test_other_cells_are_refused(value):
    with refused("#VALUE!", "^range "):
        range_share(value)


@pytest.mark.parametrize("text", ["AA,A5s:0,55", "22,5%"])
def test_a_decimal_comma_adds_no_hand(text):
    with refused("#VALUE!", "decimal mark"):
        range_share(text)


@each_figure("equity")
def test_published_equities(case):
    assert range_equity(**case["inputs"]) == pytest.approx(case["expected"], abs=case["tolerance"])


@each_figure("deal_counts", "win_tie_lose")
def test_wins_ties_and_losses(case):
    counts = np.array([case["expected"][key] for key in ("win", "tie", "lose")])
    found = range_equity(**case["inputs"], show="detail")
    assert found == pytest.approx(counts / counts.sum(), abs=case["tolerance"] + 1e-15)


@each_figure("three_way_equity")
def test_published_three_way_equities(case):
    a, b, c = case["inputs"]["ranges"]
    found = [range_equity(x, y, third=z) for x, y, z in ((a, b, c), (b, a, c), (c, a, b))]
    assert found == pytest.approx(case["expected"], abs=0.004)
    assert sum(found) == pytest.approx(1, abs=1e-3)


def test_a_weight_counts_as_that_part_of_the_hands():
    kings, queens = range_equity("22", "KK"), range_equity("22", "Q2s")
    assert range_equity("22", "KK:0.5,Q2s") == pytest.approx((3 * kings + 2 * queens) / 5)


def test_cards_may_be_typed_as_shown():
    assert range_equity("10♥ A♠", "ks,KD") == range_equity("AsTh", "KsKd")


def test_a_grid_is_empty_where_a_hand_cannot_be_dealt():
    grid = range_equity("any", "AA", "grid", "AA").ravel()
    assert np.isnan(grid).tolist() == ["A" in name for name in GRID_NAMES]


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        (("AsKs", "AsQd"), "#NUM!", "same card"),
        (("AsAs", "KK"), "#VALUE!", "same card twice"),
        (("AA", "none"), "#NUM!", "villain holds no hands"),
        (("AA", "AA", None, "AKs"), "#NUM!", "more cards of one rank"),
        (("AsKs", "QQ", None, "JJ"), "#VALUE!", "names suits"),
        (("AA", "KK", "odds"), "#VALUE!", "show"),
    ],
)
def test_refusals(arguments, kind, message):
    with refused(kind, message):
        range_equity(*arguments)


@pytest.mark.parametrize(
    ("text", "message"), [("1" * 30_000, "is not a hand"), ("AA," * 20_000, "the limit is 32,767")]
)
def test_a_text_past_the_limits_is_refused_unread(text, message):
    with refused("#VALUE!", message):
        range_grid(text)
