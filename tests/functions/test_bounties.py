from fractions import Fraction

import numpy as np
import pytest

from tests.support.cards import each_figure, settle
from tests.support.refusals import refused
from xlfuncs import bounty_call_equity, bounty_value, icm_call_equity

STACKS, PAYOUTS, HEADS = [12000, 12000, 9000, 3000], [500, 300, 200], [100, 50, 200, 50]


def test_values_add_up_to_all_the_money_and_keep_their_seats():
    values = bounty_value([60, None, 40, 0], None, [50, 30, 20], [10, None, 30, 0])
    assert values == pytest.approx([42 + 24, np.nan, 38 + 16, 20], nan_ok=True)


@each_figure("bounty_call_equity")
def test_worked_calls(case):
    assert bounty_call_equity(**case["inputs"]) == pytest.approx(case["expected"], abs=1e-6)


@each_figure("first_hand_bounty_in_starting_stacks")
def test_a_first_hand_bounty_is_worth_a_quarter_of_a_stack(case):
    given = case["inputs"]
    stacks, heads = ([given[key]] * given["players"] for key in ("stack", "bounty"))
    needed = bounty_call_equity(stacks, None, given["payouts"], heads, 1, 2)
    assert 1 / needed - 2 == pytest.approx(case["expected"], abs=case["tolerance"])


@pytest.mark.parametrize("cash_share", [0.5, 1])
@pytest.mark.parametrize(("hero", "villain"), [(4, 1), (4, 2), (3, 2), (2, 1)])
def test_a_call_with_blinds_and_antes(hero, villain, cash_share):
    spot = {"stacks": [12, 3.3, 9, 3.4], "payouts": PAYOUTS, "bounties": HEADS}
    spot |= {"blinds": [0, 0, 0.5, 1], "antes": [0.1, 0.1, 0.1, 0.2], "cash_share": cash_share}

    def worth(strength):
        bets = [Fraction(blind) for blind in spot["blinds"]]
        for seat in strength:
            bets[seat] = Fraction(str(spot["stacks"][seat])) - Fraction(str(spot["antes"][seat]))
        return settle(spot, bets, strength)[hero - 1]

    fold = worth({villain - 1: 1})
    win, lose = (worth({villain - 1: 1, hero - 1: own}) for own in (2, 0))
    needed = bounty_call_equity(**spot, hero=hero, villain=villain)
    assert needed == pytest.approx((fold - lose) / (win - lose))


def test_without_bounties_it_is_the_icm_figure():
    needed = bounty_call_equity(STACKS, None, PAYOUTS, [0] * 4, 3, 1)
    assert needed == icm_call_equity(STACKS, PAYOUTS, 3, 1)


def test_bounties_are_at_stake_when_the_prizes_are_not():
    # Folding keeps 3/4 of 20, losing 1/2 of it, and winning all of it.
    assert bounty_call_equity([30, 10], None, [50, 50], [10, 10], 1, 2) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("changes", "kind", "message"),
    [
        ({"stacks": [12000, 0, 9000, 3000]}, "#NUM!", "bounties item 2 is on a seat with no chips"),
        ({"stacks": [12000, None, 9000, 3000]}, "#NUM!", "bounties item 2"),
        ({"bounties": [100, 50]}, "#NUM!", "bounties has 2 items"),
        ({"bounties": None}, "#VALUE!", "bounties is missing"),
        ({"cash_share": 50}, "#NUM!", "cash_share is 50"),
        ({"cash_share": 0}, "#NUM!", "cash_share is 0"),
    ],
)
def test_refusals(changes, kind, message):
    arguments = {"stacks": STACKS, "payouts": PAYOUTS, "bounties": HEADS, "hero": 3, "villain": 4}
    with refused(kind, message):
        bounty_call_equity(**arguments | changes)


@pytest.mark.parametrize("shares", [[0.5, 0.3, 0.2], [50, 30, 20], [0.3, 0.2, 0.14, 0.1]])
def test_shares_with_no_pool_are_not_added_to_bounties(shares):
    table = [12000, 12000, 9000, 3000], None, shares, [100, 50, 200, 50]
    with refused("#NUM!", "give prize_pool"):
        bounty_call_equity(*table, 3, 4)
    with refused("#NUM!", "give prize_pool"):
        bounty_value(*table)


def test_small_bounties_may_go_with_prizes_that_happen_to_add_up_to_100():
    assert bounty_value([10, 10], None, [65, 35], [5, 5]) == pytest.approx([55, 55])
