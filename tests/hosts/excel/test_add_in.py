"""The add-in's own VBA: linted, and run in an interpreter over xlwings' real call path."""

import re
import subprocess
import sys
import zipfile

import numpy as np
import pytest
from lxml import etree
from pyopenvba import ExcelFile
from pyvbaanalysis import analyze_office_file

from tests.support import fake_vba
from tests.support.newer_arguments import lay_out_with_them
from tests.support.xlwings_harness import ERRORS, OMITTED, Reference, Xlwings, cell, column, row
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.hosts import why
from xlfuncs.hosts.excel import add_in

FOLDER = r"C:\Users\Иван O'Neil & 100%" + r"\Покерные программы" * 10
PYTHON = rf"{FOLDER}\Scripts\python.exe"
LADDER = column(50, 30, 20)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("add-in") / add_in.FILE_NAME
    path.write_bytes(add_in.build(PYTHON))
    return path


@pytest.fixture(scope="module")
def source(path):
    with ExcelFile(path) as book:
        return {name: book.get_module(name) for name in book.module_names()}


@pytest.fixture(scope="module")
def xlwings():
    with Xlwings() as process:
        yield process


@pytest.fixture
def windows(xlwings):
    def has_file(name):
        return name == PYTHON or bool(re.fullmatch(re.escape(FOLDER) + r"\\xlwings64-.*dll", name))

    return fake_vba.Windows(xlwings.call_udf, has_file)


@pytest.fixture
def excel(path, windows):
    return fake_vba.AddIn(path, windows)


def entered(excel, address, name, *arguments):
    """A cell with this formula in it."""
    place = {"address": address, "formula": f"={name}(...)"}
    return Reference([[excel.call(name, *arguments, caller=Reference([[None]], **place))]], **place)


def test_the_vba_passes_the_linter(path):
    problems = analyze_office_file(path)
    assert {"Engine", "Functions"} <= problems.keys()
    assert [problem.message for found in problems.values() for problem in found] == []


def test_lines_are_within_the_compiler_s_limits(source):
    code = "\n".join(source.values())
    assert max(map(len, code.splitlines())) <= 1023
    assert not re.search(r"(?m)(^.* _\r?\n){25}", code)


def test_every_declared_example(excel):
    for check in lay_out_with_them():
        arguments, _ = grids.example_grids(check.function, check.example)
        references = [OMITTED if grid is None else Reference(grid) for grid in arguments]
        result = np.array(excel.call(check.function.name, *references), object, ndmin=2)
        assert check.fault(result.tolist()) is None


def test_workbooks_find_the_functions_that_xlwings_gave_them(source, xlwings):
    declared = r"^(?:Public )?Function (\w+\(.*\))"
    ours = re.findall(declared, source["Functions"].replace(" As Variant", ""), re.MULTILINE)
    assert set(ours) == set(re.findall(declared, xlwings.import_udfs().vba, re.MULTILINE))
    assert add_in.FILE_NAME == "xlfuncs.xlam"


def test_constants_and_blanks_reach_python(excel):
    result = excel.call("ICM_VALUE", (60.0, "", 40.0), OMITTED, LADDER)
    assert result == pytest.approx([42, "", 38])


@pytest.mark.parametrize(
    ("call", "error", "reason"),
    [
        (("KELLY_FRACTION", 55.0), "#NUM!", "win_prob is 55, but a chance runs from 0 to 1"),
        (("CHIP_EV", row(1, "x"), 9.0), "#VALUE!", 'stacks item 2 is the text "x"'),
        (("CHIP_EV", row(1, ERRORS["#N/A"]), 9.0), "#VALUE!", "stacks item 2 is the error #N/A"),
        (("KELLY_FRACTION", 0.6, ERRORS["#REF!"]), "#VALUE!", "odds is the error #REF!"),
        (("ICM_VALUE", row(1, 2), 9.0), "#VALUE!", "payouts is missing"),
        (("CHIP_EV", Reference([[1, 2]], areas=2), 9.0), "#VALUE!", "a range is in several pieces"),
    ],
)
def test_a_refusal_is_a_real_error_with_a_reason(excel, call, error, reason):
    refused = entered(excel, "D2", *call)
    assert refused.Value == ERRORS[error]
    assert excel.call("XLFUNCS_WHY", refused).startswith(reason)
    assert excel.call(*call) == ERRORS[error]  # from a macro


def test_each_cell_has_its_own_latest_reason(excel):
    entered(excel, "D2", "KELLY_FRACTION", 40.0)
    first = entered(excel, "D2", "KELLY_FRACTION", 55.0)
    second = entered(excel, "D3", "KELLY_FRACTION", 60.0)
    assert excel.call("XLFUNCS_WHY", first).startswith("win_prob is 55")
    assert excel.call("XLFUNCS_WHY", second).startswith("win_prob is 60")
    assert excel.call("XLFUNCS_WHY", entered(excel, "D2", "KELLY_FRACTION", 0.55)) == ""
    another = Reference([[ERRORS["#NUM!"]]], address="D2", formula="=SQRT(-1)")
    assert excel.call("XLFUNCS_WHY", another).startswith("No reason is known")
    assert excel.call("XLFUNCS_WHY", "D2") == why.NEEDS_A_CELL


def test_one_fixed_command_starts_python(excel, windows):
    for _ in range(3):
        assert excel.call("KELLY_FRACTION", cell(0.55)) == pytest.approx(0.1)
    assert set(windows.commands) == {add_in.command(PYTHON)}
    assert len(windows.loaded) == 1


def test_python_imports_nothing_from_the_current_folder(tmp_path):
    (tmp_path / "xlwings.py").write_text("")
    _, python, options, code, _ = add_in.command(sys.executable).split('"')
    where = code.replace("xlwings.serve('$(CLSID)')", "print(xlwings.__file__)")
    found = subprocess.check_output([python, *options.split(), where], cwd=tmp_path, text=True)
    assert found.strip().endswith("__init__.py")


def test_a_workbook_has_no_way_to_choose_or_run_a_program(source):
    # Cells can call all that an ordinary module holds, and nothing in a class.
    assert [name for name, text in source.items() if "Declare" in text] == ["Engine"]
    assert re.findall(r"^Public \w+ (\w+)", source["Engine"], re.MULTILINE) == ["Ask"]
    code = re.sub(r"""(?m)"[^"\n]*"|^\s*('|Attribute).*""", "", "\n".join(source.values()))
    assert not re.search(r"\b(Shell|Run|CreateObject|Environ|\w*Workbook|\w*[Ss]heets?)\b", code)


@pytest.mark.parametrize(
    ("fault", "words", "tries"),
    [
        ({"start_failure": "Python process exited"}, "Python process exited", 1),
        ({"has_file": lambda name: name.endswith(".dll")}, "cannot find the file", 1),
        ({"has_file": lambda name: False}, f"could not be loaded from {FOLDER}", 0),
    ],
)
def test_a_python_that_cannot_start_is_tried_once(excel, windows, fault, words, tries):
    vars(windows).update(fault)
    for address in ("D2", "D3", "D4"):
        failed = entered(excel, address, "KELLY_FRACTION", 0.55)
        assert failed.Value == ERRORS["#N/A"]
        reason = excel.call("XLFUNCS_WHY", failed)
        assert words in reason
        assert "xlfuncs has moved" in reason
    assert len(windows.commands) == tries


def test_one_call_s_failure_does_not_stop_the_next(excel, windows, xlwings):
    windows.call_udf = lambda *_: 1 / 0
    failed = entered(excel, "D2", "KELLY_FRACTION", 0.55)
    assert failed.Value == ERRORS["#N/A"]
    assert "division by zero" in excel.call("XLFUNCS_WHY", failed)
    windows.call_udf = xlwings.call_udf
    assert excel.call("KELLY_FRACTION", 0.55) == pytest.approx(0.1)


def test_the_function_wizard_has_all_the_help(path, source):
    with zipfile.ZipFile(path) as archive:
        workbook = etree.fromstring(archive.read("xl/workbook.xml"))
    (category,) = workbook.iter("{*}functionGroup")
    number = int(category.getparent().get("builtInGroupCount")) + 1
    assert category.get("name") == "xlfuncs"
    helps = {
        entry.get("name"): [argument.text for argument in entry.iter("{*}argumentDescription")]
        for entry in workbook.iter("{*}definedName")
    }
    assert helps.pop(why.NAME) == [why.ARGUMENT_HELP]
    assert helps == {name: [a.help for a in f.arguments] for name, f in FUNCTIONS.items()}
    for name, function in FUNCTIONS.items():
        summary = function.summary.replace('"', '""')
        assert f'Attribute {name}.VB_Description = "{summary}"' in source["Functions"]
        assert rf'{name}.VB_ProcData.VB_Invoke_Func = " \n{number}"' in source["Functions"]


def test_the_python_that_serves_excel_ends_no_other_excel(xlwings):
    xlwings.call("KELLY_FRACTION", cell(0.55))
    assert not xlwings.would_end_other_excels()
