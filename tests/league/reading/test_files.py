"""Invented files in the layouts that leagues use, each with an answer worked out beforehand."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "data" / "league"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["arguments"][0])
def test_a_file_gives_its_standings(run, monkeypatch, case):
    monkeypatch.chdir(FOLDER)
    result = run("league", *case["arguments"], "--json")
    report = json.loads(result.out)
    for header, expected in case["standings"].items():
        found = {row["Player"]: row[header] for row in report.get("standings", ())}
        assert found == pytest.approx(expected, abs=0.005)
    errors = [each["text"] for each in report["findings"] if each["level"] == "error"]
    said = "\n".join(report.get("warnings", []) + errors)
    assert all(words in said for words in case["says"])
    assert bool(said) == bool(case["says"]), said


def test_earlier_standings_are_skipped_and_a_sheet_added_to_them_is_named(run, monkeypatch):
    monkeypatch.chdir(FOLDER)
    result = run("league", "night.csv", "standings-with-own-sheet.xlsx")
    assert "standings-with-own-sheet.xlsx: skipped" in result.out
    assert "sheet 'Week 2': this sheet is skipped" in result.err


def test_the_account_of_a_reshaped_sheet_is_in_its_own_cells(run, monkeypatch):
    monkeypatch.chdir(FOLDER)
    (reading,) = json.loads(run("league", "wide-standing.csv", "--json").out)["reading"]
    (table,) = reading["tables"]
    assert table["layout"] == "a grid of places, with a column per night"
    assert table["nights"] == ["Week 1", "Week 2", "Week 3"]
    assert [column["role"] for column in table["columns"]] == ["player", "place", "place", "place"]
    assert table["unused_columns"] == [{"column": "E", "header": "Standing"}]


def test_the_account_names_what_was_left_out_as_a_sum(run, monkeypatch):
    monkeypatch.chdir(FOLDER)
    assert "'Leaderboard' (standings)" in run("league", "sheet-names-a.xlsx").out
    assert "rows not used: " in run("league", "totals-block-d.csv").out
    assert (
        "table-c.csv: not counted (the sum of other nights)"
        in run("league", "jan-c.csv", "feb-c.csv", "table-c.csv").out
    )
