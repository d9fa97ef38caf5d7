"""The LAMBDAs in pyOpenVBA's formula engine, which shares no code with IronCalc.

Unlike Excel's, its ISOMITTED misses an argument left empty between commas, so no call has one.
"""

import pytest
from pyopenvba.apps.excel import ExcelApplication
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from tests.support.formula_calls import as_grids, gap_from_engine
from xlfuncs.templates.catalog import TEMPLATES
from xlfuncs.templates.lambdas.checks import CHECKS

P = [50, 30, 20]
ERRORS = {"VALUE error": "Error 2015", "NUM error": "Error 2036"}

pytestmark = pytest.mark.slow

# It trusts stored results, so each formula is entered afresh on a new sheet.
MACROS = """
Sub AddSheet()
    Worksheets.Add.Name = "Mine"
End Sub
Sub Enter(formula)
    Worksheets("Mine").Range("A1").Formula2 = formula
End Sub
"""


@pytest.fixture(scope="module")
def excel():
    application = ExcelApplication.open(TEMPLATES["functions"].path, with_vba=False)
    application.add_module(MACROS, name="Typing")
    application.run("AddSheet")
    return application


def test_the_checks_come_out_right(excel):
    sheet = excel.sheet("Mine")
    # A hundred players would take it minutes.
    runnable = [check for check in CHECKS if ",," not in check[1] and "SEQUENCE" not in check[1]]
    assert len(runnable) >= 14
    for title, call, expected in runnable:
        excel.run("Enter", "=" + call.replace("BLANK", "Y1"))
        if expected in ERRORS:
            assert str(sheet.value("A1")) == ERRORS[expected], title
        else:
            assert sheet.value("A1") == pytest.approx(expected, abs=1e-6), title


@pytest.mark.parametrize(
    ("name", "arguments", "size"),
    [
        ("ICM_VALUE", ([9100, None, 15000, 0, 42000, 1800, 7250], 5000, P), (7, 1)),
        ("ICM_VALUE", ((1e4, 1, "3"), 100, (*P, None)), (1, 3)),
        ("ICM_PLACE_PROB", ([12000, 12000, None, 3000, 0],), (5, 4)),
        ("ICM_SAVE", ([9100, None, 15000, 0, 42000, 1800], 5000, P, 300, "All"), (6, 1)),
        ("LAST_LONGER", ((9100, None, 0, 42000, 1800), (5, None, 5, 0, 20), [70, 30]), (1, 5)),
        ("KELLY_FRACTION", (0.55, 1.5, 0.5), (1, 1)),
        ("RUIN_PROB", (0.55, 1000, 50, 2000), (1, 1)),
        ("RUIN_PROB", (0.2, 30, 1, 100, 3.5), (1, 1)),
    ],
)
def test_calls_agree_with_the_engine(excel, name, arguments, size):
    sheet, grids, addresses = excel.sheet("Mine"), as_grids(arguments), []
    sheet.set_value("A1", None)  # or each input would set off the last formula again
    for number, grid in enumerate(grids, 1):
        top = 100 * number
        for down, row in enumerate(grid):
            for across, value in enumerate(row):
                sheet.set_value(xl_rowcol_to_cell(top + down, across), value)
        addresses.append(xl_range(top, 0, top + len(grid) - 1, len(grid[0]) - 1))
    excel.run("Enter", f"={name}({','.join(addresses)})")
    rows, columns = size
    got = [[sheet.value(xl_rowcol_to_cell(r, c)) for c in range(columns)] for r in range(rows)]
    got = [[None if value == "" else value for value in row] for row in got]
    assert gap_from_engine(name, grids, got) <= 1e-11
