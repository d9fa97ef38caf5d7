"""Every workbook on a grid that ends, as in Google Sheets."""

import re
import shutil

import pytest

from tests.support.books import make_workbook, parts
from tests.support.finite_grid import RowChange, on_finite_grid
from tests.support.recalculation import stored_results
from xlfuncs.templates.catalog import BUILT, WORKBOOKS

# The tour needs the add-in, which Google Sheets cannot have.
IN_SHEETS = [name for name in WORKBOOKS if name != "addin-tour"]
# The sheets in which people add rows, and an unused row of each.
LISTS = [("league", "Results", 500), ("bankroll", "Log", 900)]
# They run among the samples, and each builds a workbook of another kind.
COMMANDS = [
    "league season.csv",
    "league season.csv --live",
    "push-fold 10 12 --payouts 70/30 --blinds 0.5/1",
    "bankroll outlook --entrants 9 --buy-in 10 --roi 10% --games 100 --bankroll 200",
]


def differences(book, expected, sheets):
    return {
        f"{sheet} {at}": (book.values[sheet].get(at), expected.values[sheet].get(at))
        for sheet in sheets
        for at in book.values[sheet].keys() | expected.values[sheet].keys()
        if not is_same(book.values[sheet].get(at), expected.values[sheet].get(at))
    }


def is_same(value, stored):
    if value == stored or not isinstance(stored, str | int | float | None):  # or a date
        return True
    return isinstance(stored, int | float) and value == pytest.approx(stored, abs=1e-9)


def pages(path):
    """The sheets that people read. A sheet of workings is hidden, or prints only its heading."""
    workbook = parts(path)["xl/workbook.xml"].decode()
    workings = re.findall(r"Print_Area[^>]*>'?([^<!']+)'?!\$A\$1:\$F\$2<", workbook)
    workings += re.findall('<sheet name="([^"]*)"[^>]* state="hidden"', workbook)
    return [name for name in re.findall('<sheet name="([^"]*)"', workbook) if name not in workings]


@pytest.mark.slow
@pytest.mark.parametrize("name", IN_SHEETS)
def test_a_workbook_opens_with_the_same_figures(name, tmp_path):
    path = BUILT[name].path
    book, stored = on_finite_grid(path, tmp_path), stored_results(path)
    assert differences(book, stored, pages(path)) == {}
    assert book.errors == stored.errors


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_so_does_what_a_command_builds(command, run, samples, tmp_path):
    shutil.copy(samples / "season.csv", tmp_path)
    path = tmp_path / "built.xlsx"
    assert run(*command.split(), "-o", path).code == 0
    book, stored = on_finite_grid(path, tmp_path), stored_results(path)
    assert differences(book, stored, pages(path)) == {}
    assert book.errors == stored.errors


@pytest.mark.slow
@pytest.mark.parametrize("step", [1, -1], ids=["inserted", "deleted"])
@pytest.mark.parametrize(("name", "sheet", "row"), LISTS)
def test_an_empty_row_changes_no_figure(name, sheet, row, step, tmp_path):
    path = BUILT[name].path
    book, stored = on_finite_grid(path, tmp_path, RowChange(sheet, row, step)), stored_results(path)
    assert differences(book, stored, set(pages(path)) - {sheet}) == {}
    assert book.errors == stored.errors


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (None, [1000, 999, 1200, 26, 7, "#REF!"]),
        (RowChange("My list", 2, +1), [1001, 999, 1200, 26, 7, "#REF!"]),
        (RowChange("My list", 3, +1), [1001, 1000, 1200, 26, 7, "#REF!"]),
        (RowChange("My list", 2, -1), [999, 998, 1200, 26, 7, "#REF!"]),
        (RowChange("My list", 3, -1), [999, 998, 1200, 26, "#REF!", "#REF!"]),
    ],
)
def test_the_simulation(change, expected, tmp_path):
    formulas = ["ROWS('My list'!A:A)", "ROWS('My list'!$A$2:$A$2007)", "ROWS(Long!$A:$A)"]
    formulas += ["COLUMNS(Long!A1:AZ1)", "'My list'!A3", "'My list'!A1001"]
    sheets = {
        "Sums": [[(f"={formula}", 0)] for formula in formulas],
        "My list": [["Head"], [5], [7]],
        "Long": [[]] * 1199 + [["End"]],
    }
    path = make_workbook(tmp_path / "book.xlsx", sheets)
    assert on_finite_grid(path, tmp_path, change)["Sums!A1:A6"] == expected
