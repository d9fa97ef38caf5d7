import io
import os
import re
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

from tests.support import libreoffice
from tests.support.books import load, make_workbook, parts, write_parts
from xlfuncs import XlfuncsError
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import NO_RESULT
from xlfuncs.formats.xlsx import writer

SHEET = "xl/worksheets/sheet1.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def patch(source, edits, target):
    with Path(target).open("wb") as stream:
        writer.write(load(source), edits, stream)
    return target


@st.composite
def sheets(draw):
    """Numbers by (row, column), and XML for them in one of the ways that programs write it."""
    places = st.tuples(st.integers(1, 6), st.integers(1, 6))
    cells = draw(st.dictionaries(places, st.one_of(st.none(), st.integers(1, 99))))
    p, quote = draw(st.sampled_from(["", "x:"])), draw(st.sampled_from("\"'"))
    gap, terse = draw(st.sampled_from(["", "\n  ", "<!-- <c> -->"])), draw(st.booleans())
    rows, last_row = "", 0
    for row in sorted({r for r, _ in cells}):
        content, last = "", 0
        for column in sorted(c for r, c in cells if r == row):
            at = "" if terse and column == last + 1 else f' r="{chr(64 + column)}{row}"'
            value, last = cells[row, column], column
            content += gap + (
                f'<{p}c s="0"{at}/>' if value is None else f"<{p}c{at}><{p}v>{value}</{p}v></{p}c>"
            )
        at, last_row = "" if terse and row == last_row + 1 else f' r="{row}" spans="1:6"', row
        rows += f"{gap}<{p}row{at}>{content}{gap}</{p}row>"
    data = f"<{p}sheetData>{rows}</{p}sheetData>" if rows else f"<{p}sheetData/>"
    widths = draw(st.sampled_from(["", f'<{p}cols><{p}col min="1" max="9" width="5"/></{p}cols>']))
    content = f'<{p}dimension ref="A1"/>{widths}{data}'
    xml = f'<{p}worksheet xmlns{":x" * bool(p)}="{MAIN}">{content}</{p}worksheet>'
    return {k: v for k, v in cells.items() if v is not None}, xml.replace('"', quote)


VALUES = st.one_of(st.none(), st.floats(-1e9, 1e9), st.text('=+<&"_x0\x07é ', min_size=1))


@pytest.mark.slow
@given(sheets(), st.dictionaries(st.integers(1, 8), st.dictionaries(st.integers(1, 8), VALUES)))
def test_any_edit_of_any_sheet_reads_back_in_openpyxl(drawn, changes):
    expected, xml = drawn
    with tempfile.TemporaryDirectory() as folder:
        source = make_workbook(Path(folder, "a.xlsx"), {"S": []})
        write_parts(source, parts(source) | {SHEET: xml})
        edits = [
            ColumnEdit(c, v, like=1, number_format="0.0", width=12) for c, v in changes.items()
        ]
        target = patch(source, {"S": edits}, Path(folder, "b.xlsx"))
        result, patched = (
            openpyxl.load_workbook(io.BytesIO(target.read_bytes()))["S"],
            parts(target),
        )
    expected |= {(r, c): value for c, values in changes.items() for r, value in values.items()}
    cells = [cell for row in result.iter_rows() for cell in row if cell.value is not None]
    found = {(c.row, c.column): unescape(c.value) if c.data_type == "s" else c.value for c in cells}
    assert found == {place: value for place, value in expected.items() if value is not None}
    assert "f" not in {cell.data_type for cell in cells}
    tree = ElementTree.fromstring(patched[SHEET])
    addresses = [(int(r[1:]), r[0]) for c in tree.iterfind(".//{*}c") if (r := c.get("r"))]
    assert addresses == sorted(set(addresses))
    ends = [int(col.get(end)) for col in tree.iterfind(".//{*}col") for end in ("min", "max")]
    assert ends == sorted(ends)


@pytest.mark.slow
@given(st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 9))
def test_a_damaged_part_is_refused_or_patched(position, noise, choice):
    with tempfile.TemporaryDirectory() as folder:
        source = make_workbook(Path(folder, "a.xlsx"), {"S": [["a", 1], [("=B1", 1), 2]]})
        content = parts(source)
        name = sorted(content)[choice % len(content)]
        at = position % len(content[name])
        content[name] = content[name][:at] + noise + content[name][at + 2 :]
        edits = {"S": [ColumnEdit(3, {1: 2.5}, number_format="0.0")]}
        try:
            target = patch(write_parts(source, content), edits, Path(folder, "b.xlsx"))
        except XlfuncsError as error:
            assert "a.xlsx" in str(error)
        else:
            assert all(s.cell(1, 3) == 2.5 for s in load(target).sheets if s.name == "S")


@pytest.mark.parametrize(
    ("obstacle", "message"),
    [
        (lambda sheet: sheet.merge_range("B2:C2", ""), "merged"),
        (lambda sheet: sheet.write_formula("C2", "=1", None, 1), "formula would be overwritten"),
        (lambda sheet: sheet.write_dynamic_array_formula("C1:C3", "=A1:A3", None, 1), "results"),
    ],
)
def test_obstacles_are_refused(tmp_path, obstacle, message):
    source = make_workbook(tmp_path / "a.xlsx", {"S": [[1]]}, lambda b: obstacle(b.worksheets()[0]))
    with pytest.raises(XlfuncsError, match=f"cell C2: .*{message}"):
        patch(source, {"S": [ColumnEdit(3, {2: 1.0})]}, tmp_path / "b.xlsx")


@pytest.mark.parametrize(
    ("formula", "asks"),
    [("=SUM('My data'!C:C)", True), ("='My data'!$B$1:$D$9", True), ("='My data'!A1+C2", False)],
)
def test_recalculation_is_asked_for_only_when_needed(tmp_path, formula, asks):
    source = make_workbook(tmp_path / "a.xlsx", {"My data": [[1]], "Other": [[(formula, 1)]]})
    content = parts(source)
    content["xl/workbook.xml"] = re.sub(rb"<calcPr.*?/>", b"", content["xl/workbook.xml"])
    edits = {"My data": [ColumnEdit(3, {2: 1.0})]}
    target = patch(write_parts(source, content), edits, tmp_path / "b.xlsx")
    assert (b'fullCalcOnLoad="1"' in parts(target)["xl/workbook.xml"]) is asks


def _cells_as_written(xml):
    return {ElementTree.tostring(c) for c in ElementTree.fromstring(xml).iterfind(".//{*}c")}


@pytest.mark.skipif("XLFUNCS_CORPUS" not in os.environ, reason="XLFUNCS_CORPUS names no folder")
def test_other_programs_workbooks_lose_nothing(tmp_path):
    sources = sorted(Path(os.environ["XLFUNCS_CORPUS"]).glob("*.xls[xm]"))
    added = {}
    for source in sources:
        sheet = max(load(source).sheets, key=lambda sheet: len(sheet.used_rows()))
        first = max([0, *sheet.columns, *(area.right for area in sheet.merged)]) + 30
        edits = [
            ColumnEdit(first + n, {1: f"New {n}", 2: 1.5}, 1, "0.00%", 12, 1) for n in range(2)
        ]
        target = patch(source, {sheet.name: edits}, tmp_path / source.name)
        before, after = parts(source), parts(target)
        assert list(before) == list(after)
        (changed,) = [
            n for n in before if before[n] != after[n] and not re.search("styles|workbook", n)
        ]
        assert _cells_as_written(before[changed]) < _cells_as_written(after[changed])
        added[source.stem] = sheet.name, first

        rows = CalamineWorkbook.from_path(source).get_sheet_by_name(sheet.name).to_python(False)
        for r, row in enumerate(rows, 1):
            for c, value in enumerate(row, 1):
                is_known = sheet.cell(r, c) is not NO_RESULT
                if is_known and type(value) in (float, str) and str(value).strip():
                    assert str(sheet.cell(r, c)).split() == str(value).split()
    for saved in libreoffice.convert([tmp_path / s.name for s in sources], tmp_path / "saved"):
        name, first = added[saved.stem]
        rows = CalamineWorkbook.from_path(saved).get_sheet_by_name(name).to_python(False)
        assert [row[first - 1] for row in rows[:2]] == ["New 0", 1.5], saved.name
    assert added
