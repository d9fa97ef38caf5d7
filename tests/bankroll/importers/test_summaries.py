"""The tournament summaries of PokerStars, PokerTracker, Winamax, 888poker and GGPoker."""

import shutil

import pytest

from tests.support.results import SITES, asked, net, read, refusal, write

NO_OWNER = SITES / "pokerstars-no-owner.txt"
STARS = (
    "PokerStars Tournament #1, No Limit Hold'em",
    "Buy-In: $4.70/$0.30 USD",
    "Tournament started 2026/03/19 19:18:27 CET",
)


@pytest.mark.parametrize(
    ("folder", "games"),
    [
        (
            "pokerstars",
            [(530, 2, 1762.5), (220, 1, 0), (10, 1, 0), (3.3, 1, 11), (5, 1, 12.42)],
        ),
        ("pokertracker", [(41, 1, 0), (30, 1, 1485), (27, 1, 0)]),
        ("winamax", [(5, 1, 10), (40, 1, 0), (10, 2, 37.91), (2, 1, 3.68), (0, 1, 0)]),
        ("888", [(8.8, 1, 71.25), (11.1, 1, 0), (0, 1, 0.45), (5, 1, 9.45)]),
        ("ggpoker", [(10.8, 3, 1043.7), (25, 1, 0), (5, 1, 50), (5, 2, 0), (0, 1, 1.5)]),
    ],
)
def test_each_games_buy_in_entries_and_prize(folder, games):
    records = read(SITES / f"{folder}-summaries").records
    assert [(game.buy_in, game.entries, game.cash_out) for game in records] == games


def test_winamax_gives_the_hours_to_the_end_of_the_last_entry():
    comete = read(SITES / "winamax-summaries").records[2]
    assert comete.hours == pytest.approx((3 * 3600 + 2 * 60 + 48) / 3600)


def test_another_summary_can_say_who_the_owner_is():
    assert net(read(NO_OWNER, SITES / "pokerstars-summaries" / "mailed.txt")) == (2, -0.58)


def test_only_a_clients_own_folder_names_the_owner(tmp_path):
    lines = *STARS, "  1: wren (Peru), $9.00", "  2: poker (Peru),"
    assert net(read(write(tmp_path, *lines, name="TournSummary/wren/a.txt"))) == (1, 4)
    assert asked(write(tmp_path, *lines, name="poker/a.txt")).code == "whose-results"


def test_a_tournament_that_was_only_watched_stops_no_others(tmp_path):
    watched = write(tmp_path, *STARS, "  1: wren (Peru), $9.00", "  2: gnu (Peru),", name="a.txt")
    results = read(watched, SITES / "pokerstars-summaries" / "mailed.txt")
    assert net(results) == (1, 7.42)
    assert results.warnings[0].endswith("--only Player=NAME")


def test_an_owner_below_the_listed_places_won_nothing(tmp_path):
    lines = *STARS, "  1: wren (Peru), $9.00", "You finished in 40th place."
    assert net(read(write(tmp_path, *lines, name="a.txt"))) == (1, -5)


def test_a_named_player_must_be_in_the_summary():
    assert "which player you are" in asked(NO_OWNER, only={"player": "nobody"}).text
    assert net(read(NO_OWNER, only={"player": "Tin badger"})) == (1, -109)


def test_an_888_summary_needs_the_date_in_its_name(tmp_path):
    dated = next((SITES / "888-summaries").glob("*Deep*"))
    renamed = shutil.copy(dated, tmp_path / "Deep (20260217).txt")
    assert "date only in the file's name" in refusal(renamed)
    shutil.copy(dated, tmp_path)
    (leave_out,) = asked(tmp_path).answers
    assert leave_out.options == ["--doubtful", "skip"]
    results = read(tmp_path, doubtful="skip")
    assert net(results) == (1, 62.45)
    assert results.warnings[0].startswith("left out")


def test_a_tournament_still_running_is_left_for_later(tmp_path):
    running = write(tmp_path, *STARS, "  1: wren (Peru), still playing", name="a.txt")
    results = read(running, only={"Player": "wren"})
    assert net(results) == (0, 0)
    assert "still playing" in results.notes[1]


def test_a_ticket_with_no_price_is_pointed_out(tmp_path):
    lines = *STARS, "  1: wren (Peru), Sunday Million ticket", "You finished in 1st place."
    results = read(write(tmp_path, *lines, name="a.txt"))
    assert net(results) == (1, -5)
    assert "ticket" in results.warnings[0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (STARS[:2], 'no line like "Tournament started'),
        (STARS, "lists no players"),
        ((*STARS, "  1: wren (Peru), €9.00", "You finished in 1st place."), "both USD and EUR"),
    ],
)
def test_a_summary_that_cannot_be_read_is_refused(tmp_path, lines, message):
    assert message in refusal(write(tmp_path, *lines, name="a.txt"))


def test_a_summary_that_went_through_a_word_processor(tmp_path):
    text = next((SITES / "winamax-summaries").glob("*COMETE*")).read_text(encoding="utf-8")
    pasted = write(tmp_path, text.replace(" - ", " – ").replace(" ", "\u00a0"), name="a.txt")
    assert net(read(pasted)) == (1, 17.91)
