"""Formulas that name a sheet are never shared, and are the same formulas once unshared."""

import html
import io

import pytest
from openpyxl import load_workbook
from openpyxl.formula.translate import Translator

from tests.support.books import make_workbook, parts, refused_by_excel, write_parts
from xlfuncs.formats.xlsx import filled_down
from xlfuncs.formats.xlsx.draft import Draft
from xlfuncs.formats.xlsx.package import Package
from xlfuncs.formats.xlsx.shared_formulas import filler, unshared

SHEET = "xl/worksheets/sheet1.xml"


@pytest.mark.parametrize(
    "formula",
    [
        "SUM($A$5:$A5)+A4*B$2+$C$3",
        'IF(Log!$A5<>"A5 & B6!",LOG10(A5),5%)',
        "'Week A1'!B5+SUM(5:6)+SUM($5:6)+SUM(A:A)",
        "Tier_2+Blinds2024+1E5+2.5E+3+A5",
    ],
)
def test_a_formula_is_filled_down_as_openpyxl_does(formula):
    expected = Translator(f"={formula}", "D5").translate_formula("D104")
    assert "=" + html.unescape(filler(formula, 5)(104)) == expected


def with_cells(tmp_path, rows):
    content = parts(make_workbook(tmp_path / "book.xlsx", {"Sums": [], "Log": []}))
    data = "".join(f'<row r="{number}">{cells}</row>' for number, cells in enumerate(rows, 1))
    content[SHEET] = (
        content[SHEET].decode().replace("<sheetData/>", f"<sheetData>{data}</sheetData>")
    )
    return write_parts(tmp_path / "book.xlsx", content)


@pytest.fixture
def sharing(tmp_path):
    return with_cells(
        tmp_path,
        [
            '<c r="A1"><f t="shared" ref="A1:B2" si="0">Log!A1&amp;$C$1</f><v>1</v></c>'
            '<c r="B1"><f t="shared" si="0"/><v>2</v></c>'
            '<c r="C1"><f t="shared" ref="C1:C2" si="1">A1&amp;"!"</f><v>3</v></c>',
            '<c r="A2"><f t="shared" si="0"/><v>4</v></c>'
            '<c s="0" r="B2"><f si="0" t="shared"></f><v>5</v></c>'
            '<c r="C2"><f t="shared" si="1"/><v>6</v></c>',
        ],
    )


def values(content, **options):
    return list(load_workbook(io.BytesIO(content), **options)["Sums"].values)


def test_unsharing_keeps_every_formula_and_result(sharing):
    before = sharing.read_bytes()
    assert len(refused_by_excel(sharing)) == 1
    sharing.write_bytes(after := unshared(before, "book.xlsx"))
    assert refused_by_excel(sharing) == []
    assert values(after) == values(before)
    assert values(after, data_only=True) == [(1, 2, 3), (4, 5, 6)]
    assert parts(sharing)[SHEET].count(b't="shared"') == 2


def test_filling_further_shares_only_what_names_no_sheet(sharing):
    draft = Draft(Package(unshared(sharing.read_bytes(), "book.xlsx"), "book.xlsx"))
    filled_down.lengthen(draft, "Sums", 5)
    sharing.write_bytes(draft.packed())
    assert refused_by_excel(sharing) == []
    assert values(draft.packed())[4] == ("=Log!A5&$C$1", "=Log!B5&$C$1", '=A5&"!"')
    assert parts(sharing)[SHEET].count(b't="shared"') == 5


@pytest.mark.slow
def test_a_released_league_keeps_its_formulas(samples, tmp_path):
    old, new = samples.with_name("frozen") / "league-v1.xlsx", tmp_path / "league.xlsx"
    new.write_bytes(unshared(old.read_bytes(), old.name))
    assert refused_by_excel(old)
    assert refused_by_excel(new) == []
    for before, after in zip(*(load_workbook(p, read_only=True) for p in (old, new)), strict=True):
        assert list(after.iter_rows(max_row=120, values_only=True)) == list(
            before.iter_rows(max_row=120, values_only=True)
        )
