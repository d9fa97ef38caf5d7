import pytest

from xlfuncs import XlfuncsError, settle_up


def test_three_payments_where_largest_first_takes_four():
    payments = settle_up(list("ABCDE"), [-40, -35, -25, 60, 40])
    assert payments == [["A", "E", 40], ["B", "D", 35], ["C", "D", 25]]


def test_blanks_repeated_names_and_names_that_are_numbers():
    players = ["Ana", None, "ana ", 7, "Ben", "Cy"]
    assert settle_up(players, [-10.1, None, -0.2, 10.3, None, 0]) == [["Ana", "7", 10.3]]


def test_a_square_game_needs_no_payment():
    assert settle_up(["Ana", "Ben"], [0, 0]) == []


def test_thirds_are_settled_to_the_cent():
    payments = settle_up(list("ABCD"), [100 / 3, 100 / 3, 100 / 3, -100])
    assert sorted(amount for *_, amount in payments) == [33.33, 33.33, 33.34]


@pytest.mark.parametrize(
    ("players", "nets", "kind", "words"),
    [
        (["A", "B"], [10, -9.99], "#NUM!", "add up to 0.01"),
        (["A", "B"], [10, -25], "#NUM!", "add up to -15.00"),
        (["A", None], [10, -10], "#VALUE!", "players item 2"),
        (["A", "B"], [10, "owes"], "#VALUE!", "nets item 2"),
        (["A", "B", "C"], [10, -10], "#VALUE!", "3 cells"),
        (["A", "B"], [1e15, -1e15], "#NUM!", "trillion"),
    ],
)
def test_refusals(players, nets, kind, words):
    with pytest.raises(XlfuncsError, match=words) as refusal:
        settle_up(players, nets)
    assert refusal.value.kind == kind


def test_a_composed_and_a_decomposed_accent_are_one_person():
    payments = settle_up(["Jos\u00e9", "Jose\u0301", "Ana"], [10, 5, -15])
    assert [list(payment) for payment in payments] == [["Ana", "Jos\u00e9", 15]]
