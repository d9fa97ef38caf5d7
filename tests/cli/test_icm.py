import json

import pokerkit
import pytest

from tests.support.books import FOUR_VALUES, assert_refused

TABLE = ("icm", "12000", "12k", "Cy=9,000", "3000", "--pool", "1000", "--payouts", "50/30/20")


def figures(result, name):
    return [round(player[name], 2) for player in json.loads(result.out)["players"]]


def test_table(run):
    lines = [line.split() for line in run(*TABLE).out.splitlines()]
    assert ["Cy", "9,000", "25.00%", "269.16", "26.92%", "+1.92", "1.08"] in lines
    assert ["Total", *["1,000.00"] * 4] in lines


def test_deals(run):
    result = run(*TABLE, "--round-to", 5, "--json")
    assert figures(result, "icm_value") == FOUR_VALUES
    assert figures(result, "deal_icm") == [310, 310, 270, 110]
    result = run("icm", 60, 25, 15, "--payouts", "100/60/40", "--reserve", 15, "--json")
    assert figures(result, "deal_icm") == [73.12, 59.63, 52.25]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5, "x", "--payouts", 9), "stacks, item 2"),
        ((0, 0, "--payouts", 9), "nobody has chips"),
        ((6, 4, "--payouts", "70/30", "--reserve", 50), "at most 40"),
        ((6, 4, "--payouts", "70/30", "--save", 5), "no bubble"),
        ((6, 4, 2, "--payouts", "70/30", "--save", 35), "save at most 30.00"),
        ((6, 4, "--payouts", "70/30", "--agreed", 51), "2.00 more than the 100.00"),
        ((6, 4, "--payouts", "70/30", "--agreed", "1/2/3"), "3 amounts for 2 players"),
        ((6, 4, "--payouts", "70/30", "--agreed", "Al=5"), 'no player is called "Al"'),
        ((6, 4, "--payouts", "70/30", "--method", "even", "--reserve", 101), "only 100.00"),
        ((6, 4, "--payouts", "70/30", "--reserve", "10%"), '--reserve: "10%" is a percentage'),
        ((6, 4, "--payouts", "70/30", "--pool", "100%"), '--pool: "100%" is a percentage'),
    ],
)
def test_bad_input(run, arguments, message):
    assert_refused(run("icm", *arguments), message)


def test_text_for_a_group_chat(run):
    arguments = ("Ana=60", "Ben=25", 15, "--payouts", "1000/600/400", "--reserve", 150, "--text")
    assert run("icm", *arguments, "--method", "chips").out.splitlines() == [
        "Deal by chip chop",
        "Ana: 790.00",
        "Ben: 562.50",
        "Seat 3: 497.50",
        "Total: 1,850.00",
        "Left for the winner: 150.00",
    ]


def test_a_save_changes_the_prizes(run):
    result = run(*TABLE, "--save", 50, "--json")
    assert json.loads(result.out)["prizes"] == [450, 300, 200, 50]
    assert figures(result, "save_gain") == [-11.5, -11.5, -4.22, 27.22]
    expected = pokerkit.calculate_icm([450, 300, 200, 50], [12000, 12000, 9000, 3000])
    assert figures(result, "icm_value") == [round(value, 2) for value in expected]
    assert "first puts in 12.50" in run(*TABLE, "--save", 50, "--save-paid-by", "pockets").out


@pytest.mark.parametrize("agreed", ["310.14/300.14/279.16/110.56", "ben=300.14/Cy=279.16"])
def test_agreed_amounts_against_icm(run, agreed):
    table = ("icm", "12000", "Ben=12k", *TABLE[3:], "--agreed", agreed)
    assert figures(run(*table, "--json"), "against_icm") == [0, -10, 10, 0]
    assert "Cy: 279.16 (+10.00 against ICM)" in run(*table, "--text").out


def test_what_agreed_amounts_leave_may_be_played_for(run):
    each = ("icm", 5, 4, 3, 2, "--payouts", "320/190/130", "--agreed", 110, "--json")
    (finding,) = json.loads(run(*each).out)["findings"]
    assert (finding["level"], finding["answers"][0]["label"]) == (
        "question",
        "Leave 200.00 for the winner",
    )
    assert figures(run(*each, *finding["answers"][0]["options"]), "takes_now") == [110] * 4


def test_portuguese(run):
    printed = run(*TABLE, "--language", "pt", "--currency", "R$", "--text").out.splitlines()
    assert (printed[0], printed[-1]) == ("Acordo pelo ICM", "Total: R$1.000,00")
    assert "Jogador" in run(*TABLE, "--language", "pt").out


def test_a_player_who_has_busted_is_not_rounded(run):
    result = run("icm", 5200, 2800, 0, "--payouts", "105/63/42", "--round-to", 5, "--json")
    for method in ("icm", "chips", "capped", "even"):
        deal = figures(result, f"deal_{method}")
        assert (deal[2], sum(deal)) == (42, 210)


def test_a_file(run, samples):
    assert figures(run("icm", samples / "mesa-final.csv", "--json"), "icm_value") == FOUR_VALUES
    assert 'chips "Fichas" (B)' in run("icm", samples / "mesa-final.csv", "--explain").out
    assert '--only "Event=Week 1"' in run("icm", samples / "season.csv").err
    result = run("icm", samples / "season.csv", "--only", "Event=Week 3", "--json")
    assert figures(result, "icm_value") == [105, 95]


STACKS = (84500, 41000, 22500)


@pytest.mark.parametrize(
    "arguments",
    [
        (*STACKS, "--payouts", 320, 190, 130),
        (*STACKS, "--payouts=320", 190, 130, "--round-to", 1),
        (*STACKS, "--payouts", "$320,", "$190,", "$130"),
        (*STACKS, "--payouts", 320, "/", 190, "/", 130),
        ("--payouts", 320, 190, 130, "A=84500", "B=41000", "C=22500"),
        ("--payouts", "320/190/130", *STACKS),
    ],
)
def test_payouts_typed_with_spaces_are_a_ladder(run, arguments):
    expected = pokerkit.calculate_icm([320, 190, 130], STACKS)
    assert figures(run("icm", *arguments, "--json"), "icm_value") == [round(v, 2) for v in expected]


def test_stacks_may_follow_a_single_prize(run):
    assert figures(run("icm", "--payouts", 100, 300, 100, "--json"), "icm_value") == [75, 25]


def test_agreed_amounts_typed_with_spaces(run):
    result = run("icm", *STACKS, "--payouts", 150, 110, 70, "--agreed", 110, 110, 110, "--json")
    assert (figures(result, "chips"), figures(result, "takes_now")) == ([*STACKS], [110] * 3)


def test_bounties_typed_with_spaces(run):
    result = run("icm", 3, 1, "--payouts", "70/30", "--bounties", 10, 30, "--json")
    assert figures(result, "bounty") == [10, 30]


@pytest.mark.parametrize(
    "arguments",
    [
        ("--payouts", 320, 190, 130, *STACKS),
        (*STACKS, "--payouts", "320/190", 130),
        ("--agreed", 110, 110, 110, *STACKS, "--payouts", "150/110/70"),
        ("--bounties", 10, 30, 300, 100, "--payouts", "70/30"),
    ],
)
def test_a_figure_that_could_be_a_prize_or_a_stack_is_refused(run, arguments):
    assert_refused(run("icm", *arguments), "an amount or a stack")
