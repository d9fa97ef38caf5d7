"""The workbook's formulas and the commands, on the same random seasons."""

import json
import random
from pathlib import Path

import pytest

from tests.support.league_book import calculated, typed_copy
from tests.support.libreoffice import convert
from tests.support.recalculation import stored_results, with_inputs
from tests.support.seasons import as_columns, random_season
from xlfuncs.templates.catalog import BUILT

pytestmark = pytest.mark.slow

HEADERS = {"KOs": "Knockouts", "Average": "Avg Points", "Final stack": "Final Stack"}
FORMULAS = (
    "field - place + 1 + 2*knockouts",
    "round(10*sqrt(field)/sqrt(place)*(1+log(buy_in+0.25)))+2*knockouts",
    "if(place<=3, 10/place, 1) - rebuys/2 + (place=1) + floor(field/3) + ceil(field/4)",
    "-place^2 + max(0; 10-place*1,5; rebuys) + min(knockouts; 2)^2",
)


def filled(values):
    return [value for value in values if value is not None]


def assert_same_standings(book, report):
    headers, *rows = book["StandingsTable"]
    shown = [dict(zip(headers, row, strict=True)) for row in rows if row[2] is not None]
    assert [row["Player"] for row in shown] == [row["Player"] for row in report["standings"]]
    for in_workbook, row in zip(shown, report["standings"], strict=True):
        for header in filter(None, headers):
            expected = row[HEADERS.get(header, header)]
            assert in_workbook[header] == pytest.approx(expected, abs=1e-6), (row["Player"], header)
    assert book["SeasonPot"] == pytest.approx(report["season_pot"])
    for cells, nights in zip(book["ByNight"], report["night_by_night"], strict=False):
        dropped = [index for index, cell in enumerate(cells) if str(cell).startswith("(")]
        figures = [None if cell == "-" else float(str(cell).strip("()")) for cell in filled(cells)]
        assert dropped == nights["dropped"]
        assert figures == pytest.approx(nights["figures"], abs=0.00501)


def assert_same(run, book, path, *options):
    assert not book.errors
    assert book["Message"].startswith("After")
    report = json.loads(run("league", path, "--json", *options).out)
    assert {finding["code"] for finding in report["findings"]} <= {"final-tie"}
    assert_same_standings(book, report)
    assert book["ChatText"] + "\n" == run("league", path, "--text", *options).out
    assert book["PaymentsText"] + "\n" == run("settle", path, "--text", "--strict").out
    (money,) = json.loads(run("settle", path, "--json").out)["money"]
    assert book["NightPool"] == money["pool"]
    prizes = book["NightLadder"].replace(",", "").split()[1::2]
    assert list(map(float, prizes)) == [prize for prize in money["prizes"] if prize]


@pytest.mark.parametrize("seed", range(12))
def test_random_seasons_in_ironcalc(run, seed):
    season = random_season(seed)
    assert_same(run, calculated(season), typed_copy(season, Path("league.xlsx")))


def test_a_pub_league_recalculated_and_saved_by_libreoffice(run):
    season = random_season(7, players=150, nights=54, most_seated=46)
    assert len(season["ResultPlayers"]) > 1_800
    (saved,) = convert([with_inputs(BUILT["league"].path, season, Path("pub.xlsx"))], Path("saved"))
    assert_same(run, stored_results(saved), saved)


@pytest.mark.parametrize(("seed", "formula"), list(enumerate(FORMULAS, 21)))
def test_a_season_moves_whole_with_an_own_formula(run, seed, formula):
    old = typed_copy(random_season(seed) | {"ChosenNight": None}, Path("old.xlsx"))
    moved = run("league", old, "--points", formula, "--live", "-o", "new.xlsx", "--json")
    assert {finding["code"] for finding in json.loads(moved.out)["findings"]} <= {"final-tie"}
    book = stored_results("new.xlsx")
    assert_same(run, book, old, "--points", formula)
    assert run("league", "new.xlsx", "--text").out == book["ChatText"] + "\n"


def round_nets(count):
    chance = random.Random(count)
    nets = [5 * chance.randint(-12, 12) for _ in range(count - 1)]
    return [*nets, -sum(nets)]


@pytest.mark.parametrize(
    "nets", [[15, -12, 17, -10, -5, 13, -1, -19, 2], *map(round_nets, (8, 12, 14, 16, 20, 30))]
)
def test_the_payments_are_the_same_where_many_groups_add_up_to_0(run, nets):
    rows = [(1, f"P{n}", *[None] * 4, 500 + net) for n, net in enumerate(nets)]
    inputs = {"PlayerNames": [row[1] for row in rows], "BuyInPrice": 500} | as_columns(rows)
    text = run("settle", typed_copy(inputs, Path("league.xlsx")), "--text").out
    assert calculated(inputs)["PaymentsText"] + "\n" == text
