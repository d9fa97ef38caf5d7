"""Formulas typed, filled and pasted in a real Calc, as a person would."""

import json
import os
import sys
from typing import NamedTuple

import pytest
import xlsxwriter

from tests.support import libreoffice
from tests.support.books import FOUR_VALUES
from tests.support.live_calc import LiveCalc, add_extension, private_folders
from tests.support.recalculation import stored_results

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="drives LibreOffice with POSIX tools"),
]

TABLE = [[12000, 1000, 50], [12000, "", 30], [9000, "", 20], [3000, "", ""]]
CALL = "ICM_VALUE($A$2:$A$5,$B$2,$C$2:$C$4)"
ICM = f"={CALL}"
ONE_PLAYER = "=ICM_VALUE(A$2:A$5,B$2,C$2:C$4,ROWS(A$2:A2))"
ERROR = "#VALUE!"
NOTHING = [""] * 4
UNDO, REDO = ("command", "Undo"), ("command", "Redo")


class See(NamedTuple):
    """A step that looks, and what it must find."""

    step: tuple
    expected: object


def shows(address, *values):
    return See(("read", address), list(values))


def holds(address, formula):
    return See(("formula", address), formula)


def clear(address):
    return ("command", "ClearContents", address)


def fill_down(address):
    return ("command", "FillDown", address)


def why(address, reason):
    return [("type", "Z1", f"=XLFUNCS_WHY({address})"), shows("Z1", reason)]


SPILLED = shows("D2:D6", *FOUR_VALUES, "")
EMPTY = shows("D2:D5", *NOTHING)
BLOCKED = [("type", "D4", "mine"), ("type", "D2", ICM)]
STILL_BLOCKED = shows("D2:D5", ERROR, "", "mine", "")
BALANCES = [
    ("put", "F2:G4", [["Ann", -5], ["Bo", 5], ["Cy", 0]]),
    ("type", "G3", "=-G2-G4"),
    ("type", "I2", "=SETTLE_UP(F2:F4,G2:G4)"),
]
ONE_PAYMENT = shows("I2:K3", "Ann", "Bo", 5, "", "", "")

SCENES = {
    # First, since the extension is then loaded in the middle of opening a file.
    "a filled-down file": [("open", "filled.xlsx"), SPILLED],
    "a column": [("type", "D2", ICM), SPILLED],
    "a row": [
        ("put", "F1:G1", [[60, 40]]),
        ("type", "F2", "=icm_value(F1:G1,100,{70,30})"),
        shows("F2:H3", 54, 46, "", "", "", ""),
    ],
    "a matrix": [("type", "E2", "=ICM_PLACE_PROB(A4:A5)"), shows("E2:F3", 0.75, 0.25, 0.25, 0.75)],
    "a grid": [("type", "E2", '=RANGE_GRID("AA,22")'), shows("E2", 1), shows("Q14:R14", 1, "")],
    "one value stays plain": [("type", "D2", ONE_PLAYER), holds("D2", ONE_PLAYER)],
    "inside ROUND": [("type", "D2", f"=ROUND({CALL},0)"), shows("D2:D5", 310, 310, 269, 111)],
    "inside IFERROR": [("type", "D2", f'=IFERROR({CALL},"")'), SPILLED],
    "inside SUM": [("type", "D2", f"=SUM({CALL})"), shows("D2:D3", 1000, "")],
    "inside both": [("type", "D2", f"=SUM(ROUND({CALL},-1))"), shows("D2:D3", 1000, "")],
    "a player's number left blank": [
        ("type", "D2", "=ICM_VALUE(A2:A5,B2,C2:C4,E2)"),
        SPILLED,
        ("type", "E2", "3"),
        shows("D2:D3", FOUR_VALUES[2], ""),
    ],
    "inside INDEX": [
        ("type", "D2", f"=INDEX({CALL},ROWS(A$2:A2))"),
        fill_down("D2:D5"),
        SPILLED,
    ],
    "Calc's own formulas are left alone": [("type", "D2", "=A2:A5"), shows("D2:D3", 12000, "")],
    "undo and redo": [("type", "D2", ICM), UNDO, EMPTY, REDO, SPILLED, UNDO, EMPTY],
    "redo of an array of constants": [
        ("type", "D2", "=ICM_VALUE(A2:A5,1000,{50;30;20})*1.0"),
        UNDO,
        REDO,
        SPILLED,
    ],
    "undo brings back what was typed over": [
        ("type", "D2", "old"),
        ("type", "D2", ICM),
        UNDO,
        shows("D2:D5", "old", "", "", ""),
    ],
    "filled down": [("type", "D2", ICM), fill_down("D2:D5"), SPILLED],
    "filled further down": [("type", "D2", ICM), fill_down("D2:D7"), shows("D2:D5", *FOUR_VALUES)],
    "dragged down": [
        ("type", "D2", ICM),
        ("command", "AutoFill", "D2", {"EndCell": "D5"}),
        SPILLED,
    ],
    "pasted": [
        ("type", "D2", ICM),
        ("copy", "D2:D5", "F2"),
        shows("F2:F5", *FOUR_VALUES),
        UNDO,
        shows("F2:F5", *NOTHING),
    ],
    "pasted down a column": [
        *BLOCKED,
        ("copy", "D2", "F2:F5"),
        shows("F2:F6", *FOUR_VALUES, ""),
        UNDO,
        shows("F2:F5", *NOTHING),
    ],
    "pasted down too long a column": [
        *BLOCKED,
        ("copy", "D2", "F2:F7"),
        shows("F2:F8", *FOUR_VALUES, ERROR, ERROR, ""),
    ],
    "on a copy of the sheet": [*BLOCKED, ("copy_sheet",), STILL_BLOCKED, clear("D4"), SPILLED],
    "moved by a new row": [
        *BALANCES,
        ("command", "InsertRowsBefore", "A1"),
        ("type", "G5", "-3"),
        shows("I3:K4", "Ann", "Bo", 5, "Cy", "Bo", 3),
    ],
    "deleted and brought back": [
        *BLOCKED,
        ("command", "DeleteRows", "A2"),
        UNDO,
        clear("D4"),
        SPILLED,
    ],
    "a save and a bet": [
        ("type", "D2", "=ICM_SAVE(A2:A5,B2,C2:C4,50)"),
        ("type", "E2", "=LAST_LONGER(A2:A5,{20;0;20;20})"),
        shows("D2:E5", -11.5, 10, -11.5, "", -4.22, 2.5, 27.22, -12.5),
    ],
    "a field": [("type", "D2", "=FIELD_STACKS(3,100,,0)"), shows("D2:D5", 100, 100, 100, "")],
    "set by a macro": [("set_by_macro", "D2", ICM), SPILLED],
    "a cell in the way": [
        *BLOCKED,
        STILL_BLOCKED,
        *why("D2", "The result needs D2:D5. Clear D4, or move the formula"),
        clear("D4"),
        SPILLED,
        UNDO,
        STILL_BLOCKED,
    ],
    "undo of a formula with no room": [*BLOCKED, UNDO, shows("D2:D5", "", "", "mine", "")],
    "a formula that looks empty is in the way": [
        ("type", "D5", '=""'),
        ("type", "D2", ICM),
        shows("D2:D3", ERROR, ""),
        holds("D5", '=""'),
    ],
    "merged cells": [("merge", "C5:D5"), ("type", "D2", ICM), shows("D2:D3", ERROR, "")],
    "the end of the sheet": [("type", "D1048575", ICM), shows("D1048575", ERROR)],
    "locked cells": [("protect", "D2"), ("type", "D2", ICM), shows("D2:D3", ERROR, "")],
    "unlocked cells": [("protect", "D2:D5"), ("type", "D2", ICM), SPILLED],
    "filled before the stacks are typed": [
        ("type", "A2", "soon"),
        ("type", "D2", ICM),
        fill_down("D2:D5"),
        ("type", "A2", "12000"),
        SPILLED,
    ],
    "copies that differ": [
        ("type", "A2", "soon"),
        ("type", "D2", f"={CALL}-E2"),
        fill_down("D2:D5"),
        ("type", "A2", "12000"),
        shows("D2:D6", ERROR, ERROR, ERROR, ERROR, ""),
    ],
    "bad input keeps the cells": [
        ("type", "D2", ICM),
        ("type", "A3", "-1"),
        shows("D2:D5", *["#NUM!"] * 4),
        UNDO,
        SPILLED,
    ],
    "a table grows and shrinks": [
        *BALANCES,
        ONE_PAYMENT,
        ("type", "G4", "-3"),
        shows("I2:K4", "Ann", "Bo", 5, "Cy", "Bo", 3, "", "", ""),
        ("type", "G4", "0"),
        ONE_PAYMENT,
    ],
    "a table is never cut short": [
        *BALANCES,
        ("type", "J3", "mine"),
        ("type", "G4", "-3"),
        shows("I2:K3", ERROR, "", "", "", "mine", ""),
        UNDO,
        shows("I2:K3", "Ann", "Bo", 5, "", "mine", ""),
    ],
    "a title row above one formula": [
        ("type", "D2", ICM),
        ("command", "InsertRowsBefore", "A1"),
        shows("D3:D6", *FOUR_VALUES),
    ],
    "Calc refuses a row inside a result": [
        ("type", "D2", ICM),
        ("command", "InsertRowsBefore", "A4"),
        SPILLED,
    ],
    "a title row above a formula for each player": [
        ("type", "D2", ONE_PLAYER),
        fill_down("D2:D5"),
        ("command", "InsertRowsBefore", "A1"),
        shows("D3:D6", *FOUR_VALUES),
    ],
    **{
        f"saved as {suffix}": [
            *BLOCKED,
            ("type", "F2", ICM),
            ("reopen", suffix),
            See(("is_modified",), False),
            shows("F2:F5", *FOUR_VALUES),
            STILL_BLOCKED,
            clear("D4"),
            SPILLED,
        ]
        for suffix in ("ods", "xlsx")
    },
    "a read-only file": [("open", "filled.xlsx", True), SPILLED],
    "a protected file": [("open", "protected.xlsx"), shows("D2:D5", *[ERROR] * 4)],
}


def write_filled_down(path, protect=False):
    """As Calc saves it without spilling: the first player's figure in every row."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(TABLE, 1):
            sheet.write_row(row, 0, cells)
            sheet.write_formula(row, 3, ICM, None, FOUR_VALUES[0])
        if protect:
            sheet.protect("secret")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spilling")
    write_filled_down(folder / "filled.xlsx")
    write_filled_down(folder / "protected.xlsx", protect=True)
    with private_folders(folder):
        add_extension(folder, sys.executable)
        yield folder


@pytest.fixture(scope="module")
def seen(folder):
    scenes = {
        name: [("put", "A2:C5", TABLE), *(getattr(step, "step", step) for step in steps)]
        for name, steps in SCENES.items()
    }
    (folder / "scenes.json").write_text(json.dumps(scenes), "utf-8")
    with LiveCalc() as calc:
        return calc.drive("calc_user.py", folder / "scenes.json")


@pytest.mark.parametrize("name", SCENES)
def test_scene(seen, name):
    assert seen[name] == [step.expected for step in SCENES[name] if isinstance(step, See)]


def test_a_file_that_is_only_converted(folder):
    (converted,) = libreoffice.convert([folder / "filled.xlsx"], folder / "converted")
    assert stored_results(converted)["Sheet1!D2:D5"] == pytest.approx(FOUR_VALUES, abs=0.005)
