"""The files in workbooks/: up to date, and fit to be sent to someone with no add-in."""

import re
import zipfile

import pytest
from openpyxl import load_workbook
from openpyxl.worksheet.cell_range import CellRange

from scripts.build_workbooks import differing_parts
from tests.support.recalculation import recalculate, stored_results
from xlfuncs.templates.catalog import BUILT

pytestmark = pytest.mark.slow

# Each of these is in Excel 2007 and later, Google Sheets, Numbers and LibreOffice.
CLASSIC_FUNCTIONS = {
    *("ABS", "AND", "CHOOSE", "COUNTIF", "FIXED", "IF", "INDEX", "INT", "ISERROR", "ISNUMBER"),
    *("LOG", "LOG10", "LOWER", "MATCH", "MAX", "MIN", "MOD", "OR", "POWER", "RANK", "ROUND"),
    *("ROUNDDOWN", "SUM", "SUMIF", "SUMPRODUCT", "TRIM", "IFERROR", "LEFT", "CHAR", "NOT"),
    *("FIND", "LEN", "LN", "MID", "SUBSTITUTE", "SUMIFS"),
}
QUOTED = r'"[^"]*"'

shared = pytest.mark.parametrize("name", ["deal", "deal-pt", "call-or-fold"])


@pytest.mark.parametrize("name", BUILT)
def test_the_file_matches_its_builder(name):
    template = BUILT[name]
    stale = differing_parts(template.path.read_bytes(), template.build())
    assert not stale, f"run: python scripts/build_workbooks.py {name}"


@shared
def test_formulas_are_classic_and_within_excels_limits(name):
    with zipfile.ZipFile(BUILT[name].path) as archive:
        sheets = [part for part in archive.namelist() if part.startswith("xl/worksheets/sheet")]
        xml = "".join(archive.read(part).decode() for part in sheets)
    assert 't="array"' not in xml
    formulas = "\n".join(re.findall("<f(?: [^>]*[^/])?>([^<]*)</f>", xml))
    assert max(map(len, re.findall(QUOTED, formulas))) <= 255
    assert set(re.findall(r"([\w.]+)\(", re.sub(QUOTED, "", formulas))) <= CLASSIC_FUNCTIONS


@shared
def test_only_inputs_are_unlocked_and_there_is_no_password(name):
    for sheet in load_workbook(BUILT[name].path):
        assert sheet.protection.sheet
        assert not sheet.protection.password
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        if sheet.title in ("Agreement", "Termo", "ICM", "Matchups"):  # free text, and no inputs
            continue
        inputs = [rule.sqref for rule in sheet.data_validations.dataValidation]
        if sheet.title == "Range":
            inputs.append(CellRange("H3:AC3"))  # a pasted range is free text
        for row in sheet.iter_rows():
            for cell in row:
                is_input = any(cell.coordinate in cells for cells in inputs)
                assert is_input != cell.protection.locked, f"{sheet.title}!{cell.coordinate}"


@shared
def test_gnumeric_arrives_at_every_stored_result(name, tmp_path):
    path = BUILT[name].path
    fresh = recalculate(path, {"as built": {}}, "gnumeric", tmp_path)["as built"]
    for sheet, stored in stored_results(path).values.items():
        # The workings show rounding error, before it is rounded away.
        if sheet not in ("Workings", "Cálculos"):
            assert fresh.values[sheet] == pytest.approx(stored), sheet
