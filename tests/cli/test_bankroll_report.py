"""xlfuncs bankroll report."""

import json
import math
import re
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.support.recalculation import with_inputs
from tests.support.tracker import LOG, log_of_results, short_tracker

HEADER = "Date,Buy-in,Cash-out"
TEN_RESULTS = [-10] * 7 + [0, 20, 80]


@pytest.fixture
def report(run):
    def report(*arguments):
        done = run("bankroll", "report", *arguments, "--json")
        assert done.code == 0, done.err
        return json.loads(done.out)

    return report


def table(*lines, name="games.csv"):
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def net(document):
    return document["total"]["games"], document["total"]["profit"], document["currency"]


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ((HEADER, "2026-01-02,10,0"), ("--rate", "EUR"), "is not a rate"),
        ((HEADER, "2026-01-02,10,0"), ("--risk", "5"), "--risk is 5"),
        ((HEADER, "2026-01-02,10,0"), ("--bankroll", "-1"), '--bankroll: "-1" is negative'),
        ((HEADER, "2026-01-02,10,0"), ("--withdrawal", "5%"), "is a percentage"),
        ((HEADER, "2026-01-02,10,0"), ("--bankroll", "nan"), "not a number"),
        ((HEADER, "2026-01-02,10,0"), ("--kind", "Bingo"), "one of All games, Cash"),
        ((HEADER, "2026-01-02,10,0"), ("--last", "0"), "--last is 0"),
        ((HEADER, "2026-01-02,10,0"), ("--since", "01/02/2026"), "either of two days"),
        ((HEADER, "2026-01-02,10,0"), ("--since", "spring"), "is not a date"),
    ],
)
def test_what_is_in_doubt_is_refused_in_one_line(run, lines, options, message):
    done = run("bankroll", "report", table(*lines), *options)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


def test_options_take_numbers_as_people_type_them(report):
    games = table(HEADER, "2026-01-02,10,0")
    assert report(games, "--bankroll", "$2,500")["bankroll"] == 2500
    assert report(games, "--bankroll", "2.500", "--decimal", "comma")["bankroll"] == 2500
    plan = report(games, "--risk", "2,5%", "--kelly", "0.125", "--withdrawal", "1k")["plan"]
    assert (plan["risk"], plan["kelly"], plan["withdrawal"]) == (0.025, 0.125, 1000)


def printed(run, *arguments):
    return [
        " ".join(line.split()) for line in run("bankroll", "report", *arguments).out.split("\n")
    ]


@pytest.mark.slow
def test_the_printed_report_has_one_risk_and_the_rest_on_request(run):
    games = table(
        HEADER, *(f"2026-01-{day:02},10,{10 + x}" for day, x in enumerate(TEN_RESULTS, 1))
    )
    lines = printed(run, games, "--bankroll", 200)
    assert "All games 10 +30.00 +30.0% 30.0%" in lines
    (ruin,) = (line for line in lines if "ruin" in line.lower())
    assert re.fullmatch(r"Risk of ruin 4\d.\d%", ruin)

    lines = printed(run, games, "--bankroll", 200, "--withdrawal", 5, "--details")
    assert "Risk of ruin, from your own results 14.0% 100.0%" in lines
    assert "Bankroll for 5% risk, own results 305 cannot tell yet" in lines
    assert any(line.startswith("Ruin within 100 games, own results 10.") for line in lines)


@pytest.mark.slow
def test_twelve_tournaments_condemn_nobody(run):
    rows = (f"2026-01-{day:02},22,{40 * (day == 5)},MTT" for day in range(1, 13))
    games = table(f"{HEADER},Kind", *rows)
    text = " ".join(printed(run, games, "--bankroll", 1000, "--details"))
    assert "cannot tell whether you win or lose" in text
    assert "Risk of ruin cannot tell yet" in text
    assert "move down now" not in text
    assert "You are losing" in " ".join(printed(run, games, "--entrants", "Tournament=2"))


def test_kind_filters_the_breakdowns(report):
    games = table(f"{HEADER},Kind", "2026-01-02,10,0,MTT", "2026-02-02,10,35,Cash")
    document = report(games, "--kind", "mtt")
    assert (net(document)[:2], list(document["by_month"])) == ((1, -10), ["2026-01"])


@pytest.mark.parametrize(
    ("cell", "hours", "warning"),
    [("6:00", 6, ""), ("0,25", 0.25, ""), (2.5 / 24, 2.5, ""), (0.25, 0.25, "a time of 6:00")],
)
def test_a_time_under_hours_is_read_or_named(report, tmp_path, cell, hours, warning):
    inputs = {LOG: [[datetime(2026, 1, 2), "MTT", 10, 0, cell]], "StartingBankroll": 50}
    document = report(with_inputs(short_tracker(tmp_path / "short.xlsx"), inputs, "tracker.xlsx"))
    assert document["by_kind"]["Tournament"]["hours"] == hours
    assert [warning in each for each in document["warnings"]] == [True] * bool(warning)


@pytest.mark.slow
def test_a_tracker_brings_its_own_choices(run, report, tmp_path):
    rows = log_of_results(TEN_RESULTS, "Home game") + log_of_results([-5], "cash")
    inputs = {
        LOG: rows,
        "OwnKinds": ["Home game"],
        "RiskKind": "Home game",
        "StartingBankroll": 175,
    }
    inputs |= {"Currency": "€", "GamesAhead": 2}
    short = short_tracker(tmp_path / "short.xlsx")
    tracker = with_inputs(short, inputs, "tracker.xlsx")
    document = report(tracker)
    assert (net(document), document["bankroll"]) == ((11, 25, "EUR"), 200)
    assert document["outlook"]["ruin_history"] == pytest.approx(0.14008, abs=5e-6)
    overruled = report(tracker, "--kind", "all", "--bankroll", "2k")
    assert (overruled["sample"]["games"], overruled["bankroll"]) == (11, 2000)

    unnamed = with_inputs(short, {LOG: rows[-1:]}, "unnamed.xlsx")
    together = report(unnamed, table(HEADER, "2026-02-02,$1,$3"))
    assert net(together) == (2, -3, "USD")
    assert "names no currency" in together["warnings"][0]

    faulty = with_inputs(short, {"Log!C9": "55"}, "faulty.xlsx")
    assert "cell C9" in run("bankroll", "report", faulty).err


@pytest.mark.slow
def test_lifetime_profit_is_no_bankroll(report, tmp_path):
    rows = log_of_results(TEN_RESULTS)
    tracker = with_inputs(short_tracker(tmp_path / "short.xlsx"), {LOG: rows}, "tracker.xlsx")
    document = report(tracker)
    assert (document["bankroll"], document["outlook"]["ruin_uncertain"]) == (None, None)
    assert "no bankroll is known" in document["warnings"][0]
    assert report(tracker, "--bankroll", 200)["warnings"] == []


@pytest.mark.slow
def test_risk_is_judged_on_present_stakes(report):
    low = [f"2025-{1 + n // 25:02}-{1 + n % 25:02},50,{20 + 70 * (n % 2)}" for n in range(200)]
    high = [f"2026-01-{1 + n:02},500,{200 + 610 * (n % 2)}" for n in range(24)]
    games = table(HEADER, *low, *high)
    (warning,) = report(games, "--bankroll", 4000)["warnings"]
    assert "they are 10 times those before" in warning
    assert warning.endswith("Those 24 games are too few to judge by themselves.")
    for period in (("--last", 24), ("--since", "2026"), ("--since", "1 Jan 2026", "--last", 99)):
        document = report(games, "--bankroll", 4000, *period)
        assert (document["total"]["games"], document["sample"]["games"]) == (224, 24)
        variance = 305**2 * 24 / 23
        assert document["outlook"]["ruin_normal"] == pytest.approx(math.exp(-10 * 4000 / variance))
        assert document["warnings"] == []
    assert report(games, "--since", "2030")["sample"]["verdict"] == "too_few"


def test_results_by_month_site_and_buy_in(run):
    games = table(
        "Date,Site,Buy-in,Cash-out,Hours",
        *("2026-01-31,Dockside,10,40,2", "2026-02-01,dockside,55,0,3", "2026-02-02,Harbour,11,0,"),
    )
    printed = run(
        "bankroll", "report", games, "--by", "month", "--by", "site", "--by", "buy-in"
    ).out
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert "2026-02 2 -66.00 -100.0% 3.0 -18.33 0.0%" in lines
    assert "Dockside 2 -25.00 -38.5% 5.0 -5.00 50.0%" in lines
    assert "10 to under 20 2 +19.00 +90.5% 2.0 +15.00 50.0%" in lines


@pytest.mark.slow
def test_enough_games_at_new_stakes_are_offered_as_a_window(run):
    days = (datetime(2026, 1, 1) + timedelta(n // 4) for n in range(448))
    rows = (f"{day:%F},{10 if n < 336 else 30},{n % 2 * 40},Cash" for n, day in enumerate(days))
    document = json.loads(run("bankroll", "report", table(f"{HEADER},Kind", *rows), "--json").out)
    (moved,) = (finding for finding in document["findings"] if finding["code"] == "stakes-moved")
    assert moved["answers"][0]["options"] == ["--kind", "Cash", "--since", "2026-03-26"]
