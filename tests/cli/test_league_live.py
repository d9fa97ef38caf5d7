"""Moving a league into the live workbook, and reading that workbook."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from xlfuncs.templates.league.chat_words import standings_text

from tests.support.books import assert_refused
from tests.support.league_book import calculated, typed_copy
from tests.support.seasons import as_columns
from xlfuncs.formats.load import load
from xlfuncs.league.live.moving import contents_of
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading.season import Season
from xlfuncs.league.reading_options import make_league_options
from xlfuncs.league.rules import make_rules
from xlfuncs.league.standings import make_standings
from xlfuncs.tournaments.settings import make_tournament_settings

HEADS_UP = {"PlayerNames": ["Ana", "Ben"], "BuyInPrice": 20, "BestNights": 1} | as_columns(
    [(1, "Ana", 1, 0, 0, 0, 40), (1, "Ben", 2), (2, "Ben", 1, 0, 0, 0, 40), (2, "Ana", 2)]
)


def figures(result, *headers):
    assert result.code == 0, result.err
    rows = json.loads(result.out)["standings"]
    return {row["Player"]: tuple(row[header] for header in headers) for row in rows}


def test_old_files_become_a_workbook_with_their_standings_stored(run, samples):
    Path("old.csv").write_text((samples / "season.csv").read_text().replace("Eli", "=Eli"))
    rules = ("--points", "10 if place == 1 else field - place", "--drop", 1, "--double", "Week 2")
    moved = run("league", "old.csv", *rules, "--live", "-o", "league.xlsx", "--strict", "--json")
    # Week by week: Ana 3, 4, 3; Ben 10, 0, 2; Cy 1, 20, 1; Dee 2, -, 10; Eli 0, 2, 0.
    expected = {
        "Cy": (21, -10),
        "Ben": (12, 25),
        "Dee": (12, 75),
        "Ana": (7, 60),
        "=Eli": (2, -150),
    }
    assert figures(moved, "Points", "Profit") == expected
    assert (
        figures(run("league", "league.xlsx", "--strict", "--json"), "Points", "Profit") == expected
    )

    book = openpyxl.load_workbook("league.xlsx", data_only=True, read_only=True)
    stored = {
        row[3]: (row[4], row[8]) for row in book.worksheets[0].iter_rows(4, 8, values_only=True)
    }
    book.close()
    assert stored == expected
    again = run("league", "league.xlsx", "--live", "-o", "league.xlsx")
    assert_refused(again, "reads that file")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Player,Week 1,Week 2|Ana,25.5,-5|Ben,-25.5,5", {}),
        (
            "Game,Player,Points|A,Ana,7|A,Ben,5|B,Ben,9|B,Ana,1",
            {"double": "B", "attendance_points": 1},
        ),
        ("Player,Place,Entrants|Ana,1,40|Ben,T2,40|Cy,T2,40", {"points": "sqrt", "guests": "Cy"}),
        (
            "Date,Game,Player,Place,Buy-in,Prize|2026-01-09,A,Ana,1,10,20|2026-01-09,A,Ben,2,10,0"
            "|2026-01-09,B,Ana,2,50,0|2026-01-09,B,Ben,1,50,100",
            {"rank_by": "profit", "season_pot": 0.1},
        ),
    ],
    ids=["profits alone", "listed points", "part of a field", "two games on one day"],
)
def test_what_has_no_column_of_its_own_still_arrives(tmp_path, text, rules):
    path = tmp_path / "old.csv"
    path.write_text(text.replace("|", "\n"))
    season = Season(make_league_options(make_tournament_settings()))
    season.add_document(load(path))
    season.finish()
    standings = make_standings(season.nights, make_rules(**rules))
    inputs = {
        name: list(values)
        for name, values in contents_of(standings, Prices(), None, decimal_comma=False).items()
    }
    choices = {"PointsRule": {2: "Square root", 5: "None"}, "RankBy": {1: "Profit"}}
    for name, words in choices.items():
        inputs[name] = words.get(inputs[name][0])
    assert calculated(inputs)["ChatText"].splitlines() == standings_text(standings)


def test_what_the_workbook_cannot_hold_is_refused(run, samples):
    shutil.copy(samples / "season.csv", ".")
    assert_refused(run("league", "season.csv", "--live"), "--output league.xlsx")
    rows = "".join(f"Player {n},{n}\n" for n in range(1, 62))
    Path("big.csv").write_text(f"Name,Place\n{rows}")
    assert_refused(run("league", "big.csv", "--live", "-o", "l.xlsx"), "61 players", "room for 60")
    assert_refused(run("league", "season.csv", "gone.csv", "--live", "-o", "l.xlsx"), "gone.csv")
    long_formula = ("--points", "+".join(["place"] * 14))
    assert_refused(run("league", "season.csv", *long_formula, "--live", "-o", "l.xlsx"), "13 op")
    assert not Path("l.xlsx").exists()


def test_options_override_the_workbooks_rules(run):
    path = typed_copy(HEADS_UP, Path("league.xlsx"))
    own = run("league", path, "--json", "--strict")
    assert figures(own, "Points", "Spend") == {"Ana": (2, 40), "Ben": (2, 40)}
    assert json.loads(own.out)["nights"] == ["Night 1", "Night 2"]
    others = run("league", path, "--json", "--drop", 0, "--price", "buy-in=25")
    assert figures(others, "Points", "Spend") == {"Ana": (3, 50), "Ben": (3, 50)}


def test_a_later_format_is_refused(run):
    path = typed_copy(HEADS_UP | {"LeagueFormat": 2}, Path("league.xlsx"))
    assert_refused(run("league", path), "format 2", "upgrade xlfuncs")


def test_the_first_format_still_opens_whole(run, samples):
    result = run("league", samples.parent / "frozen" / "league-v1.xlsx", "--json", "--strict")
    # Night by night: Ana 9, 2, 3; Ben 8, 7, 2; Cy 3, 7, 8; Eli -, 22, -. The worst is dropped.
    assert figures(result, "Rank", "Points", "Profit", "Final Stack") == {
        "Cy": (1, 15, 3, 6500),
        "Ben": (2, 15, -40, 6500),
        "Ana": (3, 12, 0, None),
        "Eli": (None, 22, 31, None),
    }
    assert json.loads(result.out)["season_pot"] == 26
