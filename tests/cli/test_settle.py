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


def answers(result):
    (finding,) = json.loads(result.out)["findings"]
    assert (result.code, finding["level"]) == (2, "question")
    return [answer["options"] for answer in finding["answers"]]


SHORT = ("Marta=+45", "Priya=15.01", "Tom=-40", "Owen=-20")


def test_a_pot_that_is_short_is_asked_about_and_each_answer_settles_it(run):
    due = {
        options[1]: json.loads(run("settle", *SHORT, *options, "--json").out)["due"]
        for options in answers(run("settle", *SHORT, "--json"))
    }
    borne_by_marta = {"Marta": 44.99, "Priya": 15.01, "Tom": -40, "Owen": -20}
    assert due == dict.fromkeys(("winners", "everyone", "Marta"), borne_by_marta)


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("winners", [39, 13, -40, -12]),
        ("everyone", [43, 13, -42, -14]),
        ("owen", [45, 15, -40, -20]),
    ],
)
def test_who_bears_a_difference(run, who, expected):
    nets = ("Marta=+45", "Priya=15", "Tom=-40", "Owen=-12")
    due = json.loads(run("settle", *nets, "--difference", who, "--json").out)["due"]
    assert list(due.values()) == expected


def test_every_home_that_is_offered_for_money_left_over_settles_it(settle):
    offered = answers(settle(NIGHT, "--json"))
    assert ["--season-pot", "8.00/night"] in offered
    for options in offered:
        assert sum(amount for *_, amount in payments(settle(NIGHT, "--json", *options))) >= 36


def test_a_small_difference_may_be_shared_out_without_asking(run):
    assert run("settle", *SHORT, "--share-out-up-to", "0.01").code == 0
    assert run("settle", *SHORT, "Bo=0.01", "--share-out-up-to", "0.01").code == 2


CASH = "Name,Buy in,Cash out,{}|Marta,40,85,{}|Big Tom,60,0,{}|Priya,20,55,{}|Owen,40,20,{}"


def test_what_is_paid_already_is_taken_off(settle):
    ticks = CASH.format("Paid?", "yes", "yes", "no", "no")
    assert answers(settle(ticks, "--json")) == [["--paid-means", m] for m in ("buy-in", "settled")]
    paid_in = settle(ticks, "--json", "--paid-means", "buy-in", "--banker", "Zed")
    assert payments(paid_in) == [("Owen", "Zed", 20), ("Zed", "Marta", 85), ("Zed", "Priya", 35)]
    in_part = settle(ticks, "--json", "--paid-means", "settled", "--paid", "Owen:Priya=5")
    assert payments(in_part) == [("Owen", "Priya", 15), ("The bank", "Priya", 15)]


def test_pizza_is_shared_by_all(settle):
    expected = {"Marta": 37, "Big Tom": -36, "Priya": 27, "Owen": -28}
    in_a_column = settle(CASH.format("Pizza", "", 32, "", ""), "--json")
    stated = settle(CASH.format("Notes", *[""] * 4), "--json", "--shared", "big tom=32")
    assert json.loads(in_a_column.out)["due"] == json.loads(stated.out)["due"] == expected


def test_a_banker_may_hold_the_money_and_the_payments_still_be_few(run):
    nets = ("Ana=10", "Ben=-10", "--banker", "Cy", "--json")
    assert payments(run("settle", *nets)) == [("Ben", "Cy", 10), ("Cy", "Ana", 10)]
    assert payments(run("settle", *nets, "--fewest")) == [("Ben", "Ana", 10)]


@pytest.mark.parametrize(
    ("options", "keeper"), [(("--keeper", "Zed"), "Zed"), (("--guest", "Ana"), "Ben"), ((), "Ana")]
)
def test_the_pot_stays_with_its_keeper_and_never_with_a_guest(settle, options, keeper):
    text = settle(NIGHT, "--season-pot", "2/player", "--text", *options).out
    assert text.endswith(f"{keeper} keeps 8.00 for the pot\n")


@pytest.mark.parametrize("knockouts", [1, 2], ids=["true", "with their own"])
def test_the_winner_keeps_their_own_bounty(settle, knockouts):
    night = f"Player,Place,Knockouts|Ana,1,{knockouts}|Ben,2,1|Cy,3,0"
    prices = ("--price", "buy-in=20", "--price", "bounty=5", "--prizes", "60/40")
    nets = json.loads(settle(night, *prices, "--json", "--strict").out)["nets"]
    assert nets == {"Ana": 27 + 10 - 20, "Ben": 18 + 5 - 20, "Cy": -20}


def test_a_bare_amount_off_the_top_is_asked_about(settle):
    offered = answers(settle(NIGHT, "--costs", "2", "--json"))
    assert [options[1] for options in offered] == ["2/night", "2/player", "2%"]
    answered = settle(NIGHT, "--costs", "2", *offered[1], "--json")
    assert json.loads(answered.out)["costs"] == 8


@pytest.mark.parametrize(
    ("english", "portuguese"),
    [
        (("--night", "last"), ("--night", "a Última")),
        (("--night", "all"), ("--night", "todas")),
        (("--final-night", "last"), ("--final-night", "ultima")),
        (("--costs", "2/player+3/night"), ("--costs", "2 por jogador + 3/noite")),
    ],
)
@pytest.mark.parametrize("bearers", [("winners", "ganhadores"), ("everyone", "Todos")])
def test_the_words_of_options_may_be_portuguese(run, samples, english, portuguese, bearers):
    settled = [
        payments(
            run(
                "settle",
                samples / "league-money.csv",
                *options,
                "--difference",
                who,
                "--json",
                "--strict",
            )
        )
        for options, who in zip((english, portuguese), bearers, strict=True)
    ]
    assert settled[0] == settled[1]


@pytest.mark.parametrize(
    ("who", "is_doubted"), [("Matra", True), ("marta", False), ("The house", False)]
)
def test_a_stranger_who_bears_a_difference_is_doubted(run, who, is_doubted):
    assert ("nobody is called" in run("settle", *SHORT, "--difference", who).err) == is_doubted


@pytest.mark.parametrize(
    "options",
    [("3/night+5/night",), ("4%+6%",), ("1/player", "--costs", "9/night", "--costs", "4/night")],
)
def test_cuts_that_are_joined_add_up_and_a_later_one_replaces_its_kind(settle, options):
    assert json.loads(settle(NIGHT, "--json", "--costs", *options).out)["costs"] == 8


def test_costs_that_leave_no_prizes_are_asked_about(settle):
    rules = ("--price", "buy-in=5", "--prizes", "100", "--costs", "15/night")
    assert "pays out 5.00 more" in settle("Player,Place|Ana,1|Ben,2", *rules).err
