"""The extension in a real LibreOffice, installed by the real command into private folders."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
import xlsxwriter

from tests.support import libreoffice
from tests.support.live_calc import LiveCalc, add_extension, private_folders
from tests.support.newer_arguments import lay_out_with_them
from tests.support.recalculation import with_inputs
from xlfuncs.functions import FUNCTIONS
from xlfuncs.hosts import checks
from xlfuncs.hosts.libreoffice import office
from xlfuncs.templates import tour
from xlfuncs.templates.catalog import TEMPLATES

PLANTED = -987654321

INPUTS = {
    "A1": [1000, 2500, 1500],
    "B1": [50, 30, 20],
    "C1": [1000, None, 2500, 1500],
    "D1": [1000, "2500", '=""', 1500],
    "E1": [1000, "Ann", 1500],
    "F1": [1000, "=1/0", 1500],
    "G1": [1000, "=NA()", 1500],
    "H1": [1000, -2500, 1500],
    "I1": [1000, "2.500", 1500],
    "J1": [1000, "Zoë \U0001f0a1", 1500],
    "K1": ["=KELLY_FRACTION(55)"],
    "L1": [1],
    "M1": [None, 0.5],
}
# Z1 is blank.
CASES = {
    "ICM_VALUE(C1:C4,1000,B1:B3)": [[288.57], [None], [383.93], [327.5]],
    "ICM_VALUE(D1:D4,1000,B1:B9)": [[288.57], [383.93], [None], [327.5]],
    "ICM_VALUE(C1:C4,1000,B1:B3,2)": [[None]],
    "ICM_VALUE(A1:A3,1000,B1:B3,Z1)": [[288.57], [383.93], [327.5]],
    "ICM_VALUE({60,40},,{50,30,20})": [[42, 38]],
    "SUM(ICM_VALUE(C1:C4,1000,B1:B3))": [[1000]],
    "RUIN_PROB(0.55,1,KELLY_FRACTION(0.55))": [[0.13]],
    'RANGE_TEXT(RANGE_GRID("QQ+,AKs"))': [["QQ+,AKs"]],
    "RANGE_TEXT(L1:X13)": [["AA,KK:0.5"]],
    "RANGE_TEXT(77)": [["77"]],
    'PUSH_FOLD({10,10},,20,{0.5,1},,,,PUSH_FOLD({10,10},,20,{0.5,1}),"values")': [[9.95, 10.05]],
    'SETTLE_UP({"=1+1","Zoë"},{-5,5})': [["=1+1", "Zoë", 5]],
    'SETTLE_UP({"Ann","Bo"},{0,0})': [[None]],
    "ICM_VALUE(E1:E3,1000,B1:B3)": [["#VALUE!"]] * 3,
    "ICM_VALUE(F1:F3,1000,B1:B3)": [["#VALUE!"]] * 3,
    "ICM_VALUE(G1:G3,1000,B1:B3)": [["#VALUE!"]] * 3,
    "ICM_VALUE(I1:I3,1000,B1:B3)": [["#VALUE!"]] * 3,
    "ICM_VALUE(J1:J3,1000,B1:B3)": [["#VALUE!"]] * 3,
    "ICM_VALUE(A1:B3,1000,B1:B3)": [["#VALUE!"]],
    "ICM_VALUE(A1:A3,1000)": [["#VALUE!"]],
    "ICM_VALUE(H1:H3,1000,B1:B3)": [["#NUM!"]] * 3,
    "ICM_VALUE(A1:A3,Z1,B1:B3)": [["#NUM!"]],
    "KELLY_FRACTION(55)": [["#NUM!"]],
    "2*KELLY_FRACTION(55)": [["#NUM!"]],
    "ERROR.TYPE(K1)": [[6]],
    'IFERROR(KELLY_FRACTION(55),"caught")': [["caught"]],
    # Calc passes these errors on by itself. An error must never count as "left out".
    "ICM_VALUE(A1:A3,F2,B1:B3)": [["#DIV/0!"]],
    "ICM_VALUE(F1:F3*1,1000,B1:B3)": [["#DIV/0!"]],
}
REASONS = {
    "KELLY_FRACTION(55)": "win_prob is 55, but a chance runs from 0 to 1; type 55% or 0.55",
    "KELLY_FRACTION(60)": "win_prob is 60",
    "ROUND(KELLY_FRACTION(Cases!B1),2)": "win_prob is 50",
    "KELLY_FRACTION(0.6,Z1)": "odds is 0 or blank",
    "ICM_VALUE(Cases!E1:E3,1000,Cases!$B$1:$B$3)": 'stacks item 2 is the text "Ann"',
    "ICM_VALUE(Cases!H1:H3,1000,Cases!B1:B3)": "stacks item 2 is -2500",
    "ICM_VALUE(Cases!C1:C4,,{50,30,20},ROW()+90)": "player is 97",
    'ICM_DEAL(Cases!A1:A3,,Cases!B1:B3,"a;b)")': 'method is "a;b)"',
    "RUIN_PROB(0.55,1,KELLY_FRACTION(65))": "win_prob is 65",
    "BANKROLL_NEEDED(1-2,5)": "win_rate is -1",
    "BANKROLL_NEEDED(1-3,5)": "Probably: win_rate is -2",
    "KELLY_FRACTION(0.55)": "",
    "1/0": "No reason is known",
    "ICM_VALUE(Cases!F1:F3,1000,Cases!B1:B3)": "No reason is known. Look for an error",
}

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="drives LibreOffice with POSIX tools"),
]


def write_workbook(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Examples")
        for check in lay_out_with_them():
            for (row, column), value in check.inputs.items():
                sheet.write(row - 1, column - 1, value)
            corners = [index - 1 for index in (*check.first, *check.last)]
            sheet.write_array_formula(*corners, check.formula, None, PLANTED)
        sheet.write_formula("M2", "=ICM_VALUE(A2:A5,B2,C2:C4)", None, PLANTED)
        sheet = book.add_worksheet("Cases")
        for address, values in INPUTS.items():
            sheet.write_column(address, values)
        for number, (formula, expected) in enumerate(CASES.items()):
            top = 20 + 5 * number
            corners = (top, 0, top + len(expected) - 1, len(expected[0]) - 1)
            sheet.write_array_formula(*corners, f"={formula}", None, PLANTED)
        sheet = book.add_worksheet("Reasons")
        for row, formula in enumerate(REASONS, 1):
            # The reason comes first, so Calc meets it before the cell that it is about.
            sheet.write_formula(f"A{row}", f"=XLFUNCS_WHY(B{row})", None, PLANTED)
            sheet.write_formula(f"B{row}", f"={formula}", None, PLANTED)


def xlfuncs(*arguments, every_example=True):
    module = "xlfuncs" if every_example else "tests.support.few_examples"
    command = [sys.executable, "-m", module, *arguments]
    return subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[3])


def drive(path):
    """What the driver saw in a live Calc, and what `install` said meanwhile."""
    with LiveCalc() as calc:
        wait_for((office.profile_folder() / ".lock").exists)
        refusal = xlfuncs("install", "libreoffice")
        seen = calc.drive("calc_driver.py", path, calc.process.pid)
        seen["engine_ended"] = wait_for(lambda: not is_running(seen["engines_after"][0]))
    return seen, refusal


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


@pytest.fixture(scope="module")
def life(tmp_path_factory):
    """One installation from start to end, since each LibreOffice run takes seconds."""
    folder = tmp_path_factory.mktemp("life")
    workbook, life = folder / "book.xlsx", SimpleNamespace()
    write_workbook(workbook)
    # Every stored result is made wrong, so a right one was calculated.
    planted_tour = with_inputs(TEMPLATES["addin-tour"].path, {}, folder / "tour.xlsx")
    with private_folders(folder):
        # It starts as an installation whose virtual environment has been deleted.
        add_extension(folder, folder / "gone" / "python")
        life.stale_doctor = xlfuncs("doctor", every_example=False)

        life.install = xlfuncs("install", "libreoffice", every_example=False)
        life.doctor = xlfuncs("doctor", "--json")
        saved, saved_tour = libreoffice.convert([workbook, planted_tour], folder / "with")
        life.tour = openpyxl.load_workbook(saved_tour, data_only=True)
        life.values = openpyxl.load_workbook(saved, data_only=True)
        life.formulas = openpyxl.load_workbook(saved)
        life.seen, life.refusal = drive(workbook)

        life.uninstall = xlfuncs("uninstall", "libreoffice")
        saved, saved_tour = libreoffice.convert([workbook, planted_tour], folder / "without")
        life.tour_afterwards = openpyxl.load_workbook(saved_tour, data_only=True)
        life.afterwards = openpyxl.load_workbook(saved, data_only=True)
    return life


def test_a_missing_python_is_a_real_error_that_the_doctor_explains(life):
    assert life.stale_doctor.returncode == 1
    assert "=ICM_VALUE(A2:A5,B2,C2:C4) gave #N/A in place of 310.14" in life.stale_doctor.stdout
    assert "cannot start the Python that it was installed from" in life.stale_doctor.stdout


def test_install_replaces_an_older_copy_and_proves_itself(life):
    assert (life.install.returncode, life.install.stderr) == (0, "")
    assert "=ICM_VALUE(A2:A5,B2,C2:C4) gave 310.14" in life.install.stdout


def test_doctor_runs_every_example(life):
    (route,) = (r for r in json.loads(life.doctor.stdout)["routes"] if r["name"] == "libreoffice")
    assert (route["installed"], route["examples_run"], route["faults"]) == (
        True,
        len(checks.lay_out()),
        [],
    )


def test_the_plain_formula_computes_and_is_saved_under_its_own_name(life):
    assert life.values["Examples"]["M2"].value == pytest.approx(310.14, abs=0.005)
    assert life.formulas["Examples"]["M2"].value.text == "=ICM_VALUE(A2:A5,B2,C2:C4)"


def test_every_example(life):
    sheet = life.values["Examples"]
    for check in lay_out_with_them():
        found = check.read(lambda row, column: sheet.cell(row, column).value)
        assert check.fault(found) is None


def test_the_tour_calculates_and_says_whether_the_extension_answers(life):
    assert life.tour["Start"]["B2"].value == tour.WORKING
    assert life.tour_afterwards["Start"]["B2"].value == tour.MISSING
    formulas = openpyxl.load_workbook(TEMPLATES["addin-tour"].path)
    for name in FUNCTIONS:
        areas = [cell.value.ref for row in formulas[name] for cell in row if cell.data_type == "f"]
        for check, area in zip(checks.lay_out([name]), areas, strict=True):
            rows = life.tour[name][area if ":" in area else f"{area}:{area}"]
            assert check.fault([[cell.value for cell in row] for row in rows]) is None


def test_why_gives_each_cell_s_reason(life):
    sheet = life.values["Reasons"]
    for row, (formula, reason) in enumerate(REASONS.items(), 1):
        found = sheet.cell(row, 1).value or ""
        assert found.startswith(reason) and bool(found) == bool(reason), (formula, found)
    assert life.seen["why"][0].startswith("win_prob is 70")
    assert life.seen["why"][1].startswith("win_prob is 80")


def test_blanks_text_and_errors(life):
    sheet, found = life.values["Cases"], {}
    for number, (formula, expected) in enumerate(CASES.items()):
        top = 21 + 5 * number
        rows = list(sheet.iter_rows(top, top + len(expected) - 1, 1, len(expected[0])))
        found[formula] = [
            [round(cell.value, 2) if type(cell.value) is float else cell.value for cell in row]
            for row in rows
        ]
        is_error = str(expected[0][0]).startswith("#")
        assert (rows[0][0].data_type == "e") == is_error, f"{formula}: text is not an error"
    assert found == CASES


def test_an_engine_killed_between_recalculations_is_replaced(life):
    seen, values = life.seen, [310.14, 310.14, 269.16, 110.56]
    assert [value for (value,) in seen["before"]] == pytest.approx(values, abs=0.005)
    assert [value / 2 for (value,) in seen["after"]] == pytest.approx(values, abs=0.005)
    assert len(seen["engines_before"]) == len(seen["engines_after"]) == 1
    assert seen["engines_before"] != seen["engines_after"]


def test_the_engine_ends_with_libreoffice(life):
    assert life.seen["engine_ended"]


def test_a_typed_formula_and_the_name_that_ods_files_hold(life):
    assert life.seen["typed"] == ["=KELLY_FRACTION(55%)", pytest.approx(0.1)]
    assert life.seen["saved_name"] == "=ORG.XLFUNCS.FUNCTIONS.KELLY_FRACTION(55%)"


def test_what_an_error_cell_in_a_range_looks_like_on_screen(life):
    assert life.seen["error_in_range"] == "Err:504"  # Calc's own; in an .xlsx it is #VALUE!


def test_the_function_wizard_has_the_help(life):
    wizard = life.seen["wizard"]
    for name, function in FUNCTIONS.items():
        assert wizard[name][0].startswith(function.summary)
        assert wizard[name][1] == [[a.name, a.help] for a in function.arguments]
    assert wizard["XLFUNCS_WHY"][1] == [["cell", "The cell that shows the error."]]


def test_install_refuses_while_libreoffice_is_open(life):
    assert life.refusal.returncode == 2
    assert "LibreOffice is open" in life.refusal.stderr


def test_uninstall_takes_the_functions_away(life):
    assert (life.uninstall.returncode, life.uninstall.stderr) == (0, "")
    assert life.afterwards["Examples"]["M2"].value == "#NAME?"
