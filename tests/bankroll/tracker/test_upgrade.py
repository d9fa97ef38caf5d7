"""xlfuncs bankroll upgrade."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName

from tests.support.recalculation import with_inputs
from tests.support.tracker import (
    FORMAT_1,
    FORMAT_2,
    LOG,
    TRACKER,
    log_rows,
    random_log,
    short_tracker,
)
from xlfuncs.bankroll.tracker.tracker_file import read_tracker
from xlfuncs.bankroll.tracker.upgrade import SETTINGS

pytestmark = pytest.mark.slow


def opened(path):
    return read_tracker(Path(path).read_bytes(), Path(path))


@pytest.mark.parametrize("path", [FORMAT_1, FORMAT_2])
def test_every_row_and_setting_is_carried(run, samples, path):
    done = run("bankroll", "upgrade", path, "-o", "new.xlsx")
    assert (done.code, "not carried" in done.err) == (0, False), done.err
    old, new = opened(path), opened("new.xlsx")
    assert (new.format, new.records(), new.plan) == (3, old.records(), old.plan)
    for name in (*SETTINGS, "Bankroll", "Profit", "Deposits", "LargestDrawdown"):
        assert new.names.values(name) == old.names.values(name) or (
            new.names.value(name) == pytest.approx(old.names.value(name))
        ), name

    again = run("bankroll", "import", samples / "sharkscope-en.csv", "--into", "new.xlsx", "--json")
    assert json.loads(again.out)["duplicates"] == 4


def test_what_cannot_be_carried_is_named(run, tmp_path):
    workbook = load_workbook(short_tracker(tmp_path / "old.xlsx", FORMAT_1))
    log, day = workbook["Log"], datetime(2026, 6, 1)
    log["K3"], log["K30"], log["L3"], log["L30"] = "Venue", "Dockside", "Paid on", day
    for column, value in zip("ABCDE", (day, "Tournament", None, 12, 2.5 / 24), strict=True):
        log[f"{column}30"] = value
    log["A31"], log["B31"], log["C31"] = "yesterday", "Cash", "=20+5"
    log["D30"].comment = Comment("Ran well", "Ana")
    workbook["Dashboard"]["N5"] = "my target"
    workbook.create_sheet("Goals")["A1"] = 1
    workbook.defined_names["Target"] = DefinedName("Target", attr_text="Goals!$A$1")
    workbook.save("old.xlsx")
    before = Path("old.xlsx").read_bytes()

    done = json.loads(run("bankroll", "upgrade", "old.xlsx", "--json").out)
    assert (done["written"], Path("old.xlsx").read_bytes()) == ("old-v3.xlsx", before)
    assert done["not_carried"] == [
        "the sheet 'Goals'",
        "on 'Dashboard', what you added in N5",
        "on 'Log', the formulas (their results were carried) in C31",
        "on 'Log', the errors or missing results (now \"?\") in C31",
        "on 'Log', the comments in D30",
        "the defined name Target",
    ]
    assert "cell A31" in done["warnings"][-2]
    freeroll, faulty = log_rows("old-v3.xlsx", range(1, 7))[-2:]
    assert freeroll == [day, "Tournament", 0, 12, 2.5, "Dockside"]
    assert faulty[:3] == ["yesterday", "Cash", "?"]
    assert log_rows("old-v3.xlsx", [20, 21])[-2][-1] == day


def test_notes_and_columns_beside_the_log_are_carried(run, tmp_path):
    workbook = load_workbook(short_tracker(tmp_path / "old.xlsx", FORMAT_2))
    log = workbook["Log"]
    log["N5"], log["O3"], log["O5"], log["P3"], log["P5"] = "a note", "Field", 45, "Place", "3rd"
    workbook.save("old-v2.xlsx")
    assert run("bankroll", "upgrade", "old-v2.xlsx").code == 0
    assert log_rows("old-v3.xlsx", [15, 16, 20, 21])[1] == [None, 45, "a note", "3rd"]


def test_a_deleted_import_stays_deleted(run, tmp_path):
    old = short_tracker(tmp_path / "old.xlsx", FORMAT_2)
    Path("games.csv").write_text("Date,Kind,Buy-in,Cash-out\n2026-06-02,Cash,20,45")
    run("bankroll", "import", "games.csv", "--into", old)
    row = opened(old).rows[-1]
    with_inputs(old, {f"Log!A{row}:K{row}": [], f"Log!M{row}": None}, "deleted.xlsx")
    assert "not carried" not in run("bankroll", "upgrade", "deleted.xlsx").err
    assert len(opened("deleted-v3.xlsx").deleted_import_ids) == 1


def test_a_full_tracker_gets_more_room(run, tmp_path):
    rows = random_log(1, 170)
    inputs = {LOG: rows[:160], "Log!A164:E190": rows[160:]}
    with_inputs(short_tracker(tmp_path / "short.xlsx"), inputs, "full.xlsx")
    assert "Made room" in run("bankroll", "upgrade", "full.xlsx").out
    assert opened("full.xlsx").names.value("RiskGames") == 170


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TRACKER,), "has format 3 already"),
        ((TRACKER.with_name("deal-sheet.xlsx"),), "not a bankroll tracker"),
        ((FORMAT_1, "-o", "new.csv"), "must end in .xlsx"),
    ],
)
def test_refusals(run, arguments, message):
    done = run("bankroll", "upgrade", *arguments)
    assert (done.code, message in done.err) == (2, True)
