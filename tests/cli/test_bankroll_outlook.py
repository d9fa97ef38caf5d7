"""xlfuncs bankroll outlook."""

import json
import zipfile
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from openpyxl import load_workbook

SIT_AND_GO = ("--entrants", 9, "--buy-in", 10, "--fee", 1, "--payouts", "50/30/20")


@pytest.fixture
def outlook(run):
    def outlook(*arguments):
        done = run("bankroll", "outlook", *arguments, "--json")
        assert done.code == 0, done.err
        return json.loads(done.out)

    return outlook


def mix(*lines):
    Path("week.csv").write_text("\n".join(lines), encoding="utf-8")
    return "week.csv"


@pytest.mark.slow
def test_one_tournament_and_its_workbook(outlook):
    found = outlook(*SIT_AND_GO, "--roi", "10%", "--bankroll", 300, "-o", "fan.xlsx")
    figures = [found[name] for name in ("profit", "std_dev", "loss_prob", "low", "high", "ruin")]
    assert figures == pytest.approx([1100, 517.12, 0.0161, 97, 2122, 0.0708], abs=0.005)
    chances = [downswing["chance"] for downswing in found["downswings"]]
    assert len(chances) >= 4
    assert chances == sorted(chances, reverse=True)

    fan = list(load_workbook("fan.xlsx")["Fan"].iter_rows(min_row=3, min_col=2, values_only=True))
    games, mean, low, *_, high = fan[-1][:7]
    assert (games, mean, low, high) == pytest.approx((1000, 1100, 97, 2122))
    assert fan[20][:2] == pytest.approx((500, 550))
    assert b"areaChart" in zipfile.ZipFile("fan.xlsx").read("xl/charts/chart1.xml")


def test_a_downswing_of_a_stated_depth(outlook):
    found = outlook(*SIT_AND_GO, "--roi", "0", "--games", 3, "--downswing", 33)
    assert found["downswings"][0]["chance"] == pytest.approx((1 - 11 / 30) ** 3, abs=0.003)
    assert found["ruin"] is None


@pytest.mark.slow
def test_a_weekly_mix(outlook):
    week = mix(
        "Tournament;Field;Buy-in;Rake;ROI %;Per week;Payouts",
        "=Major;5000;€100;9;20;1;",
        "Turbo;9;10;1;;20;50/30/20",
    )
    found = outlook(week, "--roi", "-5%", "--weeks", 10, "-o", "fan.xlsx")
    assert (found["games"], found["weeks"], found["warnings"]) == (210, 10, [])
    assert found["profit"] == pytest.approx(10 * (109 * 0.2 - 20 * 11 * 0.05))
    assert [(t["paid"], t["payouts_assumed"]) for t in found["tournaments"]] == [
        (750, True),
        (3, False),
    ]
    names = [cell for cell in load_workbook("fan.xlsx").active["B"] if cell.value == "=Major"]
    assert [cell.data_type for cell in names] == ["s"]


@pytest.mark.slow
def test_spins_agree_with_playing_them_out(outlook):
    multiples, chances = [2, 3, 5, 25, 1000], [0.7, 0.2, 0.09, 0.0097, 0.0003]
    table = "/".join(f"{m}={100 * c:g}%" for m, c in zip(multiples, chances, strict=True))
    found = outlook("--buy-in", 10, "--roi", "4%", "--multipliers", table, "--bankroll", 500)
    random, runs = np.random.default_rng(1), (6000, 1000)
    wins = random.random(runs) < 1.04 / np.dot(multiples, chances)
    money = np.cumsum(10 * (wins * random.choice(multiples, runs, p=chances) - 1), axis=1)
    assert found["profit"] == pytest.approx(400)
    assert found["ruin"] == pytest.approx((money.min(axis=1) <= -500).mean(), abs=0.025)
    assert found["loss_prob"] == pytest.approx((money[:, -1] < 0).mean(), abs=0.025)


def own_log(scale=1):
    """400 sit-and-gos, of which half was sold at a markup."""
    prizes = [0, 0, 45, 0, 27, 0, 0, 18, 0, 45]
    days = (date(2025, 1, 1) + timedelta(n) for n in range(400))
    rows = (
        f"{day},SNG,{10 * scale},{prize * scale},50%,1.1" for day, prize in zip(days, cycle(prizes))
    )
    return mix("Date,Kind,Buy-in,Cash-out,Sold %,Markup", *rows)


@pytest.mark.slow
def test_moving_up_is_the_same_games_at_the_new_price(run, outlook):
    found = outlook(own_log(), "--buy-in", 110, "--bankroll", 2000)
    assert found["profit"] == pytest.approx(1000 * 11 * (13.5 / 2 - 4.5))
    dearer = run("bankroll", "report", own_log(11), "--bankroll", 2000, "--json")
    expected = [line["value"] for line in json.loads(dearer.out)["headline"]]
    assert [line["value"] for line in found["own"]["ahead"]["headline"]] == pytest.approx(expected)
    assert found["own"]["so_far"]["risk"]["ruin_uncertain"] < expected[0] / 10
    unsold = outlook(own_log(), "--buy-in", 110, "--sold", "0%", "--roi", "5%")
    assert unsold["profit"] == pytest.approx(1000 * 110 * 0.05)


@pytest.mark.slow
def test_a_new_buy_in_and_roi_are_for_the_tournaments_beside_cash_games(outlook):
    rows = [f"2026-01-{day:02},MTT,22,{100 * (day % 4 == 0)}" for day in range(1, 21)]
    rows += [f"2026-01-{day:02},Cash,500,{480 + 60 * (day % 2)}" for day in range(1, 21)]
    log = mix("Date,Kind,Buy-in,Cash-out", *rows)
    found = outlook(log, "--buy-in", 110, "--roi", "10%")
    assert {t["name"]: t["cost"] for t in found["tournaments"]} == {"Tournament": 110, "Cash": 500}
    assert [t["roi"] for t in found["tournaments"]] == pytest.approx([0.1, 0.02])
    assert found["profit"] == pytest.approx(500 * 11 + 500 * 10)
    assert "leave out: Cash" in found["warnings"][0]
    cash = outlook(log, "--buy-in", 1000, "--kind", "Cash")
    assert (cash["profit"], cash["warnings"]) == (pytest.approx(1000 * 20), [])


@pytest.mark.slow
def test_markup_comes_on_top_of_a_stated_roi(outlook):
    found = outlook(own_log(), "--buy-in", 100, "--roi", "10%", "--sold", "50%", "--markup", 1.2)
    assert found["profit"] == pytest.approx(1000 * (110 / 2 - (100 - 60)))


@pytest.mark.slow
@pytest.mark.parametrize("prize", [40, 400])
def test_a_dozen_tournaments_are_too_few_to_look_ahead_from(run, prize):
    rows = (f"2026-01-{day:02},MTT,22,{prize * (day == 5)}" for day in range(1, 13))
    log = mix("Date,Kind,Buy-in,Cash-out", *rows)
    assert "too few to look ahead" in run("bankroll", "outlook", log).out
    assert run("bankroll", "outlook", log, "-o", "fan.xlsx").code == 2
    assert "+2,200.00" in run("bankroll", "outlook", log, "--roi", "10%").out


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ((), ("--entrants", 9), "give --buy-in, --roi"),
        ((), ("--entrants", 5000, "--buy-in", 10, "--roi", 3), "as in 3%"),
        ((), (*SIT_AND_GO, "--roi", "300%"), "paid every time"),
        ((), (*SIT_AND_GO, "--roi", "5%", "--weeks", 4), "--weeks needs"),
        ((), (*SIT_AND_GO, "--roi", "5%", "-o", "fan.csv"), "must end in .xlsx"),
        (("Entrants,Buy-in,ROI", "180,10,15"), (), "cell C2"),
        (("Entrants,Buy-in,ROI", "180,10,15%", "9,10,"), (), "row 3: roi is missing"),
        (("Entrants,Buy-in,Per week", "9,10,5000"), ("--roi", "1%"), "the limit is 100,000"),
        (("Date,Profit", "2026-01-01,5"), (), "takes at least 10 games"),
        (("Colour,Size", "red,large"), (), "needs the columns Entrants and Buy-in"),
        ((), ("--buy-in", 5, "--roi", "3%", "--multipliers", "2=75%/3=20%"), "add up to 95"),
        ((), ("--buy-in", 5, "--roi", "3%", "--multipliers", "2=1/100=1"), "average 51"),
        ((), ("--buy-in", 5, "--roi", "3%", "--multipliers", "2=3/4=0"), "2: give a number"),
        ((), (*SIT_AND_GO, "--roi", "5%", "--sold", "50%"), "needs a tracker"),
    ],
)
def test_refusals(run, lines, options, message):
    done = run("bankroll", "outlook", *([mix(*lines)] if lines else []), *options)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_a_stated_roi_counts_every_entry_and_includes_rakeback(outlook):
    rows = (f"2026-01-{day:02},MTT,10,{90 * (day % 4 == 0)},2,1" for day in range(1, 21))
    log = mix("Date,Kind,Buy-in,Cash-out,Entries,Rakeback", *rows)
    found = outlook(log, "--roi", "10%", "--column", "entries=Entries")
    assert found["profit"] == pytest.approx(1000 * 20 * 0.1)
