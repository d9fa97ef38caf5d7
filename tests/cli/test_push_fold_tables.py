"""Which table push-fold solves: pasted hands, the order of action, units, and who else is left."""

import json
from pathlib import Path

import pytest

import xlfuncs
from tests.support.hand_histories import GGPOKER, POKERSTARS, WINAMAX, hand

HANDS = Path(__file__).parents[1] / "data" / "hands"
PRIZES = ("--payouts", "500/300/200")
TABLE = ("10", "25", "6", "--blinds", "1")
LADDER = [40, 25, 15, 12, 8]
FIVE_PAID = ("--payouts", "40/25/15/12/8")


@pytest.fixture
def report(run):
    return lambda *arguments: json.loads(run("push-fold", *arguments, "--json").out)


def column(report, key):
    return [player[key] for player in report["players"]]


def codes(report):
    return [finding["code"] for finding in report["findings"]]


def answers(report):
    return [answer["options"] for answer in report["findings"][0]["answers"]]


@pytest.mark.parametrize("text", [POKERSTARS, GGPOKER, WINAMAX], ids=["stars", "gg", "winamax"])
def test_a_pasted_hand_gives_heros_decision(run, text):
    spot = [900, 4000, 2500], None, [500, 300, 200], [0, 100, 200], [25] * 3
    gain = xlfuncs.push_fold_hand(*spot, player=3, pusher=1, caller=2, hand="QQ")
    result = run("push-fold", text, *PRIZES)
    assert (result.code, result.err) == (0, "")
    assert "3 players, blinds 100/200, ante 25" in result.out
    assert f"Call QQ as Cy (BB), against Ana (BTN) and Ben (SB): it gains {gain:.2f}" in result.out


def test_the_button_of_a_hand_is_read_and_its_seats_alone_are_a_question(report):
    whole = report(HANDS / "whole-hand.txt", *PRIZES, "--hand", "K9o")
    assert column(whole, "player") == ["Charlie", "Delta", "Echo", "Alpha", "Hero", "Bravo77"]
    assert [(row["player"], row["verdict"]) for row in whole["decisions"]] == [("Hero", "push")]
    assert codes(whole) == ["faulty-hands"]  # its pot is 2,500 too large

    seats = HANDS / "seats-only.txt", *PRIZES, "--blinds", "2500/5000", "--ante", "600"
    assert answers(report(*seats))[0] == ["--button", "Alpha"]
    assert report(*seats, "--button", "Alpha")["players"] == whole["players"]


def test_what_is_stated_outranks_the_hand(report):
    found = report(POKERSTARS, *PRIZES, "--blinds", "150/300", "--hero", "Ana")
    assert (column(found, "blind"), column(found, "ante")) == ([0, 150, 300], [25] * 3)
    assert (found["hand"], len(found["decisions"])) == (None, 1)


def test_a_hand_that_was_not_push_or_fold_says_so(report):
    found = report(hand(1, {"Ana": 900, "Hero": 800, "Cy": 700}, (200, 0, 0)), *PRIZES)
    assert (codes(found), len(found["decisions"])) == (["not-push-or-fold"], 2)


def test_a_finishing_place_shows_that_more_are_left(report):
    found = report(hand(1, {"Ana": 900, "Hero": 800, "Cy": 700}, (0, 0), place=40), *PRIZES)
    assert codes(found) == ["players-left"]
    assert ["--left", "3"] not in answers(found)


def test_the_bounties_of_a_hand_follow_their_players(report):
    text = GGPOKER.replace("(900 in chips)", "(900 in chips, $30 bounty)")
    assert column(report(text, *PRIZES, "--shown-bounties", "half"), "bounty") == [60, 0, 0]
    assert column(report(GGPOKER, *PRIZES, "--bounties", "Ben=7"), "bounty") == [0, 7, 0]
    assert codes(report(text, *PRIZES, "--left", "5")) == ["bounties-left-out"]


@pytest.mark.parametrize(
    ("stacks", "order"),
    [
        (("BB=3", "btn=4", "SB=5"), [4, 5, 3]),
        (("SB=3", "MP=4", "BB=5", "Button=6"), [4, 6, 3, 5]),
        (("BB=3", "Hero=4", "BTN=5"), [5, 4, 3]),
        (("Ana (BB)=3", "Ben (BTN)=4"), [4, 3]),
        (("CO=3", "Ana=4"), [3, 4]),
        (("Ana=3", "Ben=4", "Cy=5", "Di=6", "--button", "Ana"), [6, 3, 4, 5]),
        (("3", "4", "--button", "2"), [4, 3]),
        (("Seat 1: Ana 3\nSeat 2: Ben 4", "--button", "2"), [4, 3]),
    ],
)
def test_the_order_of_action(report, stacks, order):
    found = report(*stacks, "--blinds", "1", "--chip-ev")
    assert (column(found, "chips"), codes(found)) == (order, [])


@pytest.mark.parametrize(
    ("arguments", "chips", "ante"),
    [
        (("40bb", "Ana=7.5BB"), [40, 7.5], 0),
        (("Ana 12 bb\nBen 9 bb", "--blinds", "200", "--ante", "0.1bb"), [2400, 1800], 20),
        (("22bb=900", "Ana=700", "--blinds", "100"), [900, 700], 0),
    ],
)
def test_stacks_in_big_blinds(report, arguments, chips, ante):
    found = report(*arguments, "--chip-ev")
    assert (column(found, "chips"), column(found, "ante")[0]) == (chips, ante)


def test_a_stack_under_the_ante_is_worth_what_it_can_win(report):
    found = report("10", "0.1", "--blinds", "0.5/1", "--ante", "0.5", "--chip-ev")
    assert column(found, "value") == pytest.approx([10, 0.1])
    assert (column(found, "blind"), column(found, "ante")) == ([0.5, 0], [0.5, 0.1])


def test_more_places_than_players_is_a_question(report):
    assert answers(report(*TABLE, *FIVE_PAID)) == [["--left", "3"], ["--left", "6"]]
    assert answers(report(*TABLE, "--payouts", "1-20: 530")) == [["--left", "21"]]
    assert sum(column(report(*TABLE, *FIVE_PAID, "--left", "3"), "value")) == pytest.approx(80)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "others", "scale"),
    [
        (("--left", "7", "--average", "20bb"), xlfuncs.field_stacks(7, 20, [10, 25, 6]), 1),
        (("--left", "6", "--pool", "300"), xlfuncs.field_stacks(6, 41 / 3, [10, 25, 6]), 3),
        (("--others", "9", "30", "4"), [9, 30, 4], 1),
        (("--others", "others.csv", "--left", "5"), [9, 30], 1),
        (("--others", "9", "--pool", "184", "--pool-is", "remaining"), [9], 2),
    ],
)
def test_the_other_tables(report, tmp_path, options, others, scale):
    (tmp_path / "others.csv").write_text("Player,Chips\nAna,9\nBen,0\nCy,30\n")
    found, left = report(*TABLE, *FIVE_PAID, *options), 3 + len(others)
    values = xlfuncs.push_fold(
        [10, 25, 6], None, LADDER[:left], [0, 0.5, 1], others=others, show="values"
    )
    assert (found["left"], codes(found)) == (left, [])
    assert column(found, "value") == pytest.approx(values * scale, rel=1e-4)


def test_future_hands(run, report):
    values = xlfuncs.push_fold(
        [10, 25, 6], None, [65, 35], [0, 0.5, 1], show="values", future_hands=1
    )
    assert column(report(*TABLE, "--payouts", "65/35", "--future", "1"), "value") == pytest.approx(
        values
    )
    assert "deep" in run("push-fold", "30bb", "26bb", "--chip-ev", "--future", "1").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((*TABLE, "--payouts", "1-20: 530", "--left", "3"), "nothing is at stake"),
        ((*TABLE, *FIVE_PAID, "--left", "2"), "from 3 to 100,000"),
        ((*TABLE, *FIVE_PAID, "--average", "9"), "how many are left too"),
        ((*TABLE, *FIVE_PAID, "--left", "6", "--average", "6"), "check the unit"),
        ((*TABLE, *FIVE_PAID, "--left", "6", "--others", "9"), "make 4"),
        ((*TABLE, *FIVE_PAID, "--left", "4", "--pool", "90"), "--pool-is remaining"),
        ((*TABLE, *PRIZES, "--left", "6", "--bounties", "5"), "--bounties: they cannot"),
        ((*TABLE, *PRIZES, "--left", "6", "--future", "1"), "--future: it is for a last table"),
        (("5", "5", *TABLE, *PRIZES, "--future", "2"), "limit for 5 players is 1"),
        (("10bb", "900", "--blinds", "100", "--chip-ev"), "bb after each"),
        (("1000", "900", "--chip-ev"), "--blinds: it is missing"),
        (("Seat 1: Ana 3\nSeat 2: Ben 4", "--blinds", "1", "--chip-ev"), "who has the button?"),
        (("Lugar 1: Ana 3\nLugar 2: Ben 4", "--blinds", "1", "--chip-ev"), "who has the button?"),
        (("Ana ( 900 )\nBen ( 800 )\nAna posts small blind [50]", *PRIZES), "type the stacks"),
        ((POKERSTARS + GGPOKER, *PRIZES), "it holds 2 hands"),
        ((POKERSTARS.replace("Hold'em", "Omaha"), *PRIZES), "no-limit hold'em"),
    ],
    ids=range(16),
)
def test_what_cannot_be_solved_says_why(run, arguments, message):
    result = run("push-fold", *arguments)
    assert (result.code, result.out) == (2, "")
    assert message in result.err
