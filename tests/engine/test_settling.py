import random

import pytest

from xlfuncs.engine.settling import fewest_payments, whole_cents


def fewest_by_search(nets):
    """Hand the first open balance to each player of the other sign in turn."""
    first, *others = [net for net in nets if net] or [0]
    if not first:
        return 0
    return 1 + min(
        fewest_by_search([*others[:i], net + first, *others[i + 1 :]])
        for i, net in enumerate(others)
        if net * first < 0
    )


def assert_settles(nets, payments):
    left = list(nets)
    for payer, payee, cents in payments:
        assert nets[payer] < 0 < nets[payee]
        assert cents > 0
        left[payer] += cents
        left[payee] -= cents
    assert not any(left)


@pytest.mark.parametrize("players", range(1, 10))
def test_as_few_as_a_full_search_finds(players):
    chance = random.Random(players)
    for _ in range(40):
        nets = [chance.randint(-9, 9) for _ in range(players - 1)]
        nets.append(-sum(nets))
        payments = fewest_payments(nets)
        assert_settles(nets, payments)
        assert len(payments) == fewest_by_search(nets)


def test_sixteen_players_in_five_hidden_groups():
    # Each group has one winner, and a winner is the least that a group needs.
    debts = [[101, 233], [307, 419], [523, 631], [743, 859], [967, 1087, 1193]]
    nets = [net for group in debts for net in (sum(group), *(-debt for debt in group))]
    random.Random(1).shuffle(nets)
    payments = fewest_payments(nets)
    assert_settles(nets, payments)
    assert len(payments) == 16 - 5


def test_a_large_game_takes_fewer_payments_than_players():
    chance = random.Random(2)
    nets = [chance.randint(-50_000, 50_000) for _ in range(999)]
    nets.append(-sum(nets))
    payments = fewest_payments(nets)
    assert_settles(nets, payments)
    assert len(payments) < len(nets)


@pytest.mark.parametrize(
    ("amounts", "cents"),
    [
        ([0.1, 0.2, -0.3], [10, 20, -30]),
        ([100 / 3, 100 / 3, 100 / 3, -100], [3334, 3333, 3333, -10000]),
        ([0.006, 0.007, 0.007, -0.02], [0, 1, 1, -2]),
    ],
)
def test_whole_cents_still_add_up(amounts, cents):
    assert whole_cents(amounts) == cents


def test_the_first_small_group_may_spoil_two_others():
    nets = [15, -12, 17, -10, -5, 13, -1, -19, 2]
    hasty = fewest_payments(nets, looks_ahead=False)
    assert_settles(nets, hasty)
    assert (len(fewest_payments(nets)), len(hasty)) == (6, 7)
