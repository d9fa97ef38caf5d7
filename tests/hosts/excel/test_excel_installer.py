"""The Excel installer, through xlwings' real Windows code and a strict stand-in for Excel."""

import json
import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from importlib import metadata
from pathlib import Path

import pytest
from pyopenvba import ExcelFile

from tests.support import fake_excel, fake_windows
from tests.support.xlwings_harness import ERRORS, load_windows_xlwings
from xlfuncs.functions import FUNCTIONS

EXAMPLES = sum(len(function.examples) for function in FUNCTIONS.values())
DLL = f"xlwings64-{metadata.version('xlwings')}.dll"
VIA_XLWINGS = "install excel --via-xlwings"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def child():
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, initializer=load_windows_xlwings) as executor:
        yield executor


class Machine:
    def __init__(self, child, folder):
        self.child, self.folder = child, folder
        self.add_in = folder / "Excel" / "XLSTART" / "xlfuncs.xlam"
        self.make_environment("venv")

    def make_environment(self, name):
        """A virtual environment as pip leaves it on Windows."""
        self.python = self.folder / name / "Scripts" / "python.exe"
        self.python.parent.mkdir(parents=True)
        self.python.touch()
        (self.folder / name / DLL).touch()

    def run(self, command, **options):
        job = (fake_windows.run, command.split(), self.python, self.add_in.parent)
        result = self.child.submit(*job, **options).result()
        assert result.running == 0, "a hidden Excel was left behind"
        assert not result.ended_other_excels
        return result

    def saved(self):
        return json.loads(self.add_in.read_text())

    def settings(self):
        return {key.upper(): value for key, value in self.saved()["sheets"]["myaddin.conf"]}

    def routes(self, **options):
        result = self.run("doctor --json", **options)
        return {route["name"]: route for route in json.loads(result.out)["routes"]}


@pytest.fixture
def machine(child, tmp_path):
    return Machine(child, tmp_path)


def assert_refused(result, *words):
    assert (result.code, result.out) == (2, "")
    assert len(result.err.splitlines()) == 1
    for word in words:
        assert word in result.err


@pytest.mark.parametrize(("command", "trusted"), [("install excel", False), (VIA_XLWINGS, True)])
def test_install_enters_the_formula_and_reads_it_back(machine, command, trusted):
    result = machine.run(command, trusted=trusted, every_example=True)
    assert ("untick" in result.out) == trusted
    assert (result.code, result.err) == (0, "")
    assert result.formulas[0] == "=ICM_VALUE(A2:A5,B2,C2:C4)"
    assert len(result.formulas) == EXAMPLES
    assert "=ICM_VALUE(A2:A5,B2,C2:C4) gave 310.14" in result.out
    assert result.out.startswith(f"Installed {machine.add_in}")
    assert list(machine.add_in.parent.iterdir()) == [machine.add_in]


def test_xlwings_add_in_holds_every_function_with_its_help(machine):
    machine.run(VIA_XLWINGS)
    saved = machine.saved()
    assert saved["is_add_in"]
    assert set(re.findall(r"^Function (\w+)", saved["vba"], re.MULTILINE)) >= set(FUNCTIONS)
    for name, function in FUNCTIONS.items():
        assert saved["help"][name] == [function.summary, *(a.help for a in function.arguments)]


def test_xlwings_add_in_has_every_setting_that_it_reads_for_a_call(machine):
    machine.run(VIA_XLWINGS)
    settings = machine.settings()
    assert settings["INTERPRETER_WIN"] == str(machine.python)
    assert settings["UDF MODULES"] == "xlfuncs.udfs"
    assert settings["ADD_WORKBOOK_TO_PYTHONPATH"] is False

    source = metadata.distribution("xlwings").locate_file("xlwings/xlwings_custom_addin.bas")
    vba = Path(source).read_text("latin-1")
    assert 'PROJECT_NAME As String = "myaddin"' in vba
    start_up = re.search(r"Function XLPyCommand.*?End Function", vba, re.DOTALL)[0]
    read = set(re.findall(r'GetConfig\("([^"]+)"', start_up))
    assert read - set(settings) == {"INTERPRETER"}  # the old name of INTERPRETER_WIN


def test_a_second_install_replaces_the_first(machine):
    machine.run(VIA_XLWINGS)
    machine.make_environment("newer venv")
    assert machine.run("install excel").code == 0
    with ExcelFile(machine.add_in) as book:
        assert str(machine.python) in book.get_module("Engine")


def test_uninstall_removes_the_add_in_alone(machine):
    machine.run("install excel")
    personal = machine.add_in.with_name("PERSONAL.XLSB")
    personal.touch()
    assert machine.run("uninstall excel").out == f"Removed {machine.add_in}.\n"
    assert list(machine.add_in.parent.iterdir()) == [personal]
    again = machine.run("uninstall excel")
    assert again.code == 0
    assert "not installed" in again.out


@pytest.mark.parametrize("command", ["install excel", "uninstall excel"])
@pytest.mark.parametrize(
    ("excel", "words"),
    [
        ("open", ["Excel is open", "close"]),
        ("absent", ["Invalid class string", "xlfuncs new functions"]),
        ("no pywin32", ["pywin32", "install xlfuncs afresh"]),
    ],
)
def test_a_machine_that_is_not_ready_is_told_the_mend(machine, command, excel, words):
    result = machine.run(command, excel=excel)
    assert_refused(result, *words)
    assert result.started == 0


def test_the_trust_setting_is_named_with_its_place(machine):
    result = machine.run(VIA_XLWINGS, trusted=False)
    assert_refused(result, "Trust access to the VBA project object model", "Macro Settings")
    assert not machine.add_in.exists()


def test_a_missing_dll_is_found_before_excel_starts(machine):
    (machine.folder / "venv" / DLL).unlink()
    result = machine.run("install excel")
    assert_refused(result, DLL, "Installing xlfuncs")
    assert result.started == 0


@pytest.mark.parametrize("build", ["win32", "win-arm64"])
def test_a_python_that_gets_no_dll_is_told_which_one_does(machine, build):
    (machine.folder / "venv" / DLL).unlink()
    assert_refused(machine.run("install excel", build=build), "64-bit", "windows-x86_64")


def test_the_python_from_the_store_is_refused(machine):
    store = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12"
    assert_refused(machine.run("install excel", base=store), "Microsoft Store", "python.org")


@pytest.mark.parametrize(
    ("command", "name", "works"),
    [
        ("install excel", "João's 100%", True),
        ("install excel", "Иван", False),
        ("install excel", "$(x)", False),
        (VIA_XLWINGS, "100%", False),
    ],
)
def test_the_path_of_python_must_survive_the_command_line(machine, command, name, works):
    machine.make_environment(name)
    result = machine.run(command)
    assert (result.code, "a plain name" in result.err) == ((0, False) if works else (2, True))


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("install excel", {"breaks": {"open": "error"}}, "Excel failed (The open went wrong)"),
        ("install excel", {"breaks": {"formula": "error"}}, "The formula went wrong"),
        ("install excel", {"breaks": {"open": "hang"}, "timeout": 0.2}, "Excel stopped answering"),
        ("install excel", {"start_failure": "Access is denied"}, "did not start (Access is denied"),
        ("install excel", {"says": ERRORS["#NAME?"]}, "did not run the add-in's macros"),
        ("install excel", {"says": 310.0}, "gave 310 in place of 310.14"),
        (VIA_XLWINGS, {"breaks": {"import": "error"}}, "Cannot run the macro"),
        (VIA_XLWINGS, {"breaks": {"save": "error", "quit": "error"}}, "The save went wrong"),
        (VIA_XLWINGS, {"says": "Could not activate Python"}, "gave Could not activate Python"),
    ],
)
def test_a_failure_ends_excel_and_keeps_the_old_add_in(machine, command, options, words):
    machine.add_in.parent.mkdir(parents=True)
    machine.add_in.write_text("the old one")
    result = machine.run(command, **options)
    assert_refused(result, words)
    assert (VIA_XLWINGS in result.err) == (command != VIA_XLWINGS)
    assert result.started == 1
    assert machine.add_in.read_text() == "the old one"


def test_ctrl_c_ends_excel(machine):
    result = machine.run("install excel", breaks={"formula": "interrupt"})
    assert (result.code, result.started) == (130, 1)
    assert not machine.add_in.exists()


def test_an_excel_that_will_not_quit_is_killed(machine):
    assert machine.run("install excel", breaks={"quit": "error"}).code == 0


def test_doctor_follows_the_add_in_through_its_life(machine):
    assert not machine.routes(excel="absent")["excel"]["available"]
    before = machine.routes()["excel"]
    assert (before["available"], before["installed"], before["faults"]) == (True, False, [])

    machine.run("install excel")
    working = machine.routes(excel="open", every_example=True)["excel"]
    assert (working["installed"], working["examples_run"]) == (True, EXAMPLES)
    assert working["faults"] == []

    machine.python.unlink()
    broken = machine.run("doctor")
    assert broken.code == 1
    assert "0 of 1 right" in broken.out  # it stops there, since each such call is slow
    assert "Could not create Python process" in broken.out
    assert "xlfuncs install excel" in broken.out


def test_doctor_tries_the_lambdas_in_excel(machine):
    # The stand-in knows no LAMBDA, like Excel 2021.
    old = machine.routes()["lambdas"]
    assert (old["available"], old["faults"]) == (False, [])
    wrong = machine.routes(says=-1.0)["lambdas"]
    assert "checked in Excel" in wrong["note"]
    assert len(wrong["faults"]) == wrong["examples_run"] == 1


def test_the_stand_in_refuses_what_excel_lacks(tmp_path):
    excel = fake_excel.Application(tmp_path)
    book = excel.Workbooks.Add()
    with pytest.raises(TypeError):
        book.IsAddIn = False
    with pytest.raises(TypeError):
        excel.Close()
    with pytest.raises(TypeError):
        book.Close(save_changes=False)


@pytest.mark.parametrize("system", ["Darwin", "Linux"])
@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_other_systems_are_told_their_routes(run, monkeypatch, system, command):
    monkeypatch.setattr("platform.system", lambda: system)
    assert_refused(run(command, "excel"), "xlfuncs new functions", "xlfuncs install libreoffice")
