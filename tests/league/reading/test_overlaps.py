"""Tables that tell of the same games count once, and rows count only where they belong."""

from collections import Counter

import pytest

from tests.support.books import make_workbook
from tests.support.leagues import csv_of, figures, on_disk, outcomes, run_league, season_of


def answered(files, header):
    """The figures that each answer to the first question leads to."""
    (_none, first), *others = outcomes(files, questions=1)
    assert first.figures is None
    return [figures(result, header) for _options, result in others]


def test_two_grids_that_differ_on_the_same_nights_are_asked_about():
    grids = "Ours|Player,W1,W2|A,5,-3|B,-5,3||Dave's|Player,W1,W2|A,7,-3|B,-7,3"
    assert answered([csv_of(grids)], "Profit") == [
        {"A": 2, "B": -2},
        {"A": 4, "B": -4},
        {"A": 6, "B": -6},
    ]


def test_files_of_each_weeks_standings_are_asked_about():
    weeks = ("A,9|B,5|C,2", "A,14|B,14|C,4", "A,16|B,19|C,13")
    files = [csv_of(f"Player,Points|{rows}", f"week {n}.csv") for n, rows in enumerate(weeks, 1)]
    assert answered(files, "Points") == [{"A": 16, "B": 19, "C": 13}, {"A": 39, "B": 38, "C": 19}]


@pytest.mark.parametrize(("cell", "games"), [("0", 1), ("", 2)])
def test_a_zero_in_a_grid_is_a_game_only_where_others_are_blank(cell, games):
    grid = f"Player,W1,W2|A,5,-3|B,-5,3|C,0,4|D,{cell},-4"
    assert figures(run_league([csv_of(grid)]), "Games")["C"] == games


def test_a_ledgers_sittings_are_one_night_though_they_end_together():
    rows = [["player_nickname", "player_id", "session_end_at", "buy_in", "buy_out"]]
    for hour in (21, 23):
        end = f"2026-01-09T{hour}:00:00Z"
        rows += [["A", "x1", end, 20, 30], ["B", "x2", end, 20, 10]]
    (night,) = season_of(rows).nights
    assert Counter(result.player for result in night.results) == {"A": 2, "B": 2}


@pytest.mark.parametrize(
    ("rows", "ignored", "players"),
    [
        ("Player,Points,Notes|A,9,guest|B,5,|C,2,", "Notes=guest", {"B", "C"}),
        ("Week,Player,Points|1,A,9|,B,5|2,C,9|,D,5", "Week=1", {"C", "D"}),
    ],
)
def test_only_a_nights_label_takes_the_rows_under_it_along(rows, ignored, players):
    assert set(figures(run_league([csv_of(rows)], ["--ignore", ignored]), "Points")) == players


def test_choosing_a_club_in_one_file_leaves_a_file_without_clubs_alone():
    clubs = csv_of("Club,Week,Player,Net|Dock,1,A,5|Dock,1,B,-5|Hill,1,A,2|Hill,1,B,-2", "a.csv")
    files = [clubs, csv_of("Player,Net|A,10|B,-10", "week 2.csv")]
    assert [profits["A"] for profits in answered(files, "Profit")] == [15, 12, 17]


def test_rows_left_out_of_one_workbook_stay_in_another_with_that_sheet(tmp_path):
    rows = [["Player", "Place"], ["A", 1], ["B", 2]]
    one = make_workbook(tmp_path / "one.xlsx", {"Sheet1": [*rows, [None, 3]]})
    two = make_workbook(tmp_path / "two.xlsx", {"Sheet1": [*rows, ["C", 3]]})
    assert answered(on_disk(one, two), "Games") == [{"A": 2, "B": 2, "C": 1}]
