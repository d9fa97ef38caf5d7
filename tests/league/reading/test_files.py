"""Invented files in the layouts that leagues use, each with an answer worked out beforehand.

A case that `asks` must reach its standings within two answers. Any other needs no help.
"""

import json
import random
import re
from itertools import takewhile
from pathlib import Path

import pytest

from tests.support.leagues import csv_of, figures, on_disk, outcomes, run_league
from xlfuncs.formats.load import parse
from xlfuncs.formats.sheet import as_text
from xlfuncs.league.reading.labels import is_header

FOLDER = Path(__file__).parents[2] / "data" / "league"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))
# What no offered answer may lead to, unless the file has that slip however it is read.
IMPOSSIBLE = {"odd-places", "unbalanced", "too-many-knockouts"}


def name_of(case):
    return case["arguments"][0]


def files_and_options(case):
    names = list(takewhile(lambda word: not word.startswith("--"), case["arguments"]))
    return on_disk(*(FOLDER / name for name in names)), case["arguments"][len(names) :]


def is_right(result, case):
    return not result.has_failed and all(
        figures(result, header) == pytest.approx(expected, abs=0.005)
        for header, expected in case["standings"].items()
    )


def said_in(result):
    found = [finding for finding in result.findings if finding.level != "note"]
    options = (word for each in found for answer in each.answers for word in answer.options)
    return " ".join([*(finding.message for finding in found), *options])


@pytest.mark.parametrize("case", [c for c in CASES if "asks" not in c], ids=name_of)
def test_a_file_gives_its_standings_with_no_help(case):
    result = run_league(*files_and_options(case))
    assert is_right(result, case) or (result.at_level("error") and not case["standings"])
    assert all(words in said_in(result) for words in case["says"])
    assert bool(said_in(result)) == bool(case["says"]), said_in(result)


@pytest.mark.parametrize("case", [c for c in CASES if "asks" in c], ids=name_of)
def test_a_doubtful_file_is_asked_about_and_every_answer_runs(case):
    (_none, first), *answered = outcomes(*files_and_options(case))
    assert first.figures is None
    assert [finding.code for finding in first.findings] == [case["asks"]]
    finished = [result for _options, result in answered if not result.at_level("question")]
    assert not any(result.has_failed for result in finished)
    right = [result for result in finished if is_right(result, case)]
    said = " ".join(map(said_in, [first, *right]))
    assert right
    assert all(words in said for words in case["says"])
    if not case["says"]:
        assert not {f.code for result in finished for f in result.findings} & IMPOSSIBLE


def test_four_files_in_five_need_no_help():
    assert 5 * sum("asks" in case for case in CASES) <= len(CASES)


@pytest.mark.slow
@pytest.mark.parametrize("case", [c for c in CASES if c["says"] and "asks" not in c], ids=name_of)
def test_each_answer_to_a_warning_settles_it(case):
    files, options = files_and_options(case)
    for warning in run_league(files, options).at_level("warning"):
        for answer in warning.answers:
            result = run_league(files, [*options, *answer.options])
            assert not result.has_failed
            assert warning.code not in [finding.code for finding in result.findings]


def rows_of(file):
    (sheet,) = parse(file.content, Path(file.name), is_header).sheets
    columns = range(1, max(sheet.columns) + 1)
    rows = range(1, sheet.used_rows()[-1] + 1)
    return [[as_text(sheet.cell(row, column)) for column in columns] for row in rows]


def with_notes_above(rows, _names):
    return [["Kept by Dave since 2019"], ["Ask him before changing anything"], [], *rows]


def with_a_margin(rows, _names):
    return [[], *(["", *row] for row in rows)]


def with_remarks(rows, _names):
    remarks = ["Notes", "late", *[""] * len(rows)]
    return [[*row, remark] for row, remark in zip(rows, remarks, strict=False)]


def with_columns_reversed(rows, _names):
    return [row[::-1] for row in rows]


def with_players_renamed(rows, names):
    pattern = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in names))
    return [[pattern.sub(lambda found: names[found[0]], cell) for cell in row] for row in rows]


AWKWARD = ["Dia", "Tom2", "Chip", "Marco", "Player 1", "May", "Won", "Max"]
PLAIN_CSV = [
    case
    for case in CASES
    if len(case["arguments"]) == 1 and name_of(case).endswith(".csv")
    if case["standings"] and not case["says"] and "asks" not in case
]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rewrite",
    [with_notes_above, with_a_margin, with_remarks, with_columns_reversed, with_players_renamed],
)
def test_a_harmless_rewrite_changes_no_result(rewrite):
    changed = []
    for case in PLAIN_CSV:
        (file,), _options = files_and_options(case)
        rows, (table, *others) = rows_of(file), run_league([file]).reading[0].tables
        is_one_long_table = (
            table.shape == "long" and not others and len(table.rows) == len(rows) - 1
        )
        if rewrite is with_columns_reversed and not is_one_long_table:
            continue
        if rewrite is with_remarks and (others or list(table.header_rows) != [1]):
            continue
        players = next(iter(case["standings"].values()))
        names = {name: name for name in players}
        if rewrite is with_players_renamed and not any(" " in name for name in players):
            names = dict(zip(players, AWKWARD, strict=False))
        expected = {
            header: {names[player]: figure for player, figure in own.items()}
            for header, own in case["standings"].items()
        }
        result = run_league([csv_of(rewrite(rows, names), file.name)])
        if not is_right(result, {"standings": expected}):
            changed.append((file.name, said_in(result)[:90]))
    assert changed == []


def test_a_ledger_whose_ids_look_like_other_things_settles(run):
    result = run("settle", FOLDER / "ledger-random-ids.csv", "--json", "--strict")
    rows = (FOLDER / "ledger-random-ids.csv").read_text().splitlines()[1:]
    nets = {row.split(",")[0].strip('"'): float(row.split(",")[-1]) for row in rows}
    assert json.loads(result.out)["nets"] == nets


def test_earlier_standings_are_skipped_and_a_sheet_added_to_them_is_named(run, monkeypatch):
    monkeypatch.chdir(FOLDER)
    result = run("league", "night.csv", "standings-with-own-sheet.xlsx")
    assert "standings-with-own-sheet.xlsx: skipped" in result.out
    assert "sheet 'Week 2': this sheet is skipped" in result.err


def test_the_account_of_a_grid_is_in_its_own_cells():
    result = run_league(on_disk(FOLDER / "wide-standing.csv"), ["--grid", "places"])
    (table,) = result.reading[0].as_json()["tables"]
    assert table["layout"] == "a grid of places, with a column per night"
    assert table["nights"] == ["Week 1", "Week 2", "Week 3"]
    assert [column["role"] for column in table["columns"]] == ["player", "place", "place", "place"]
    assert [(each["column"], each["header"]) for each in table["unused_columns"]] == [
        ("E", "Standing")
    ]


@pytest.mark.parametrize(
    ("names", "line"),
    [
        (["sheet-names-a.xlsx"], "'Leaderboard' (standings)"),
        (["totals-block-d.csv"], "rows not used: 8-10 (standings)"),
        (["totals-block-f.csv"], '"Situazione" (the sum of other nights)'),
        (["jan-c.csv", "feb-c.csv", "table-c.csv"], "table-c.csv: not counted (the sum of other"),
    ],
)
def test_the_account_names_what_was_left_out(names, line):
    accounts = run_league(on_disk(*(FOLDER / name for name in names))).reading
    assert line in "\n".join(text for account in accounts for text in account.lines())


def damaged(rows, chance):
    """With a few cells emptied or mistyped, and perhaps a row or a column lost."""
    rows = [list(row) for row in rows]
    for _slip in range(chance.randint(1, 4)):
        row = chance.choice(rows)
        row[chance.randrange(len(row))] = chance.choice(["", "", "0", "-5", "x", "Total", "3rd"])
    lost = chance.randrange(2 * len(rows[0]))
    return [row[:lost] + row[lost + 1 :] for row in rows if chance.random() < 0.9]


@pytest.mark.slow
def test_a_damaged_file_gives_figures_or_says_why_not():
    chance = random.Random(1)
    for case in PLAIN_CSV:
        (file,), _options = files_and_options(case)
        result = run_league([csv_of(damaged(rows_of(file), chance))])
        assert result.figures or result.has_failed


@pytest.mark.parametrize("name", ["wide-standing.csv", "podium-d.csv", "bounties-a.csv"])
def test_every_other_reading_that_the_account_offers_can_be_tried(name):
    files, options = on_disk(FOLDER / name), ["--grid", "places"]
    (table,) = run_league(files, options).reading[0].tables
    taps = [*table.taps.values(), *([table.setting_to_ignore(column)] for column in table.uses)]
    for tap in taps:
        result = run_league(files, [*options, *(word for each in tap for word in each.arguments)])
        assert result.figures or result.has_failed
