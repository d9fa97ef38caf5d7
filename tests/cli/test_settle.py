import json
from pathlib import Path

import pytest

from tests.support.books import assert_refused

NIGHT = "Player,Buy-in,Prize|Ana,20,50|Ben,20,22|Cy,20,0|Dee,20,0"  # 8 is left over


@pytest.fixture
def settle(run):
    def settle(text, *arguments):
        Path("night.csv").write_text(text.replace("|", "\n"), encoding="utf-8")
        return run("settle", "night.csv", *arguments)

    return settle


def payments(result):
    assert result.code == 0, result.err
    return [tuple(payment.values()) for payment in json.loads(result.out)["payments"]]


def test_a_ledger_with_two_sittings_for_one_player(run, samples):
    result = run("settle", samples / "pokernow-ledger.csv", "--cents", "--json", "--strict")
    assert payments(result) == [("ana", "cy", 15), ("07", "cy", 10)]


def test_the_fewest_payments_as_text(settle):
    result = settle("Name,Net|Ana,-40|Ben,-35|Cy,-25|Dee,60|Eli,40", "--text")
    assert result.out.splitlines() == [
        "Settling up: night",
        *("Ana pays Eli 40.00", "Ben pays Dee 35.00", "Cy pays Dee 25.00"),
    ]


def test_all_nights_together_or_one(run, samples):
    path = samples / "league-money.csv"
    assert payments(run("settle", path, "--json")) == [("Cy", "Ben", 35), ("Cy", "Áine", 5)]
    assert "--night last" in run("settle", path).out
    for night in ("last", "2"):
        one = run("settle", path, "--json", "--night", night)
        assert payments(one) == [("Áine", "Ben", 50), ("Cy", "Ben", 10)]
    assert_refused(run("settle", path, "--night", "Xmas"), '"Xmas"')


def test_money_left_over_goes_to_the_house_or_the_pot(settle):
    for_the_house = payments(settle(NIGHT, "--json", "--house", "Pub"))
    assert sum(amount for _, payee, amount in for_the_house if payee == "Pub") == 8
    kept = settle(NIGHT, "--text", "--season-pot", "10%", "--keeper", "ben")
    assert kept.out.splitlines()[1:] == [
        *("Cy pays Ana 20.00", "Dee pays Ana 10.00", "Dee pays Ben 10.00"),
        "Ben keeps 8.00 for the pot",
    ]


@pytest.mark.parametrize(
    ("text", "arguments", "words"),
    [
        ("Player,Place|Ana,1|Ben,2", (), "what Ana won or lost"),
        ("Player,Net|Ana,5|Ben,-5", ("--text", "--json"), "keep one"),
    ],
)
def test_refusals(settle, text, arguments, words):
    assert_refused(settle(text, *arguments), words)


def test_nothing_is_settled_without_one_of_the_files(run, samples):
    result = run("settle", samples / "league-money.csv", "missing.csv")
    assert_refused(result, "missing.csv")
    assert not result.out
