"""A damaged file is one clear line, and a fault of ours is never blamed on the file."""

import io
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from tests.support.books import make_workbook, parts, write_parts
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats import load, ods
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.save import save
from xlfuncs.formats.sheet import Document, Sheet
from xlfuncs.formats.xlsx import reader, sheet_patch

EDITS = [ColumnEdit(3, {1: "Value", 2: 0.5, 3: None}, 2, "0.00%", width=9, header_row=1)]
ODS = {
    "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
    "content.xml": b'<d><table name="S"><table-row number-rows-repeated="2">'
    b'<table-cell value-type="float" value="3" number-columns-spanned="2"/>'
    b'<table-cell value-type="date" date-value="2026-01-09" number-columns-repeated="1"/>'
    b"</table-row></table></d>",
}


@pytest.fixture
def book(tmp_path):
    def decorate(book):
        sheet = book.worksheets()[0]
        sheet.add_table("A1:B3", {"columns": [{"header": "Player"}, {"header": "Chips"}]})
        sheet.set_column("B:B", 9, book.add_format({"num_format": "#,##0.0"}))
        sheet.merge_range("A5:B5", "Note")

    rows = [["Player", "Chips"], ["Ana", 3], ["Ben", ("=2-1", 1)]]
    return parts(make_workbook(tmp_path / "a.xlsx", {"S": rows}, decorate))


def packed(content):
    return write_parts(io.BytesIO(), content).getvalue()


def read_and_write(content):
    document = load.parse(content, Path("a.xlsx"))
    save(document, {sheet.name: EDITS for sheet in document.sheets}, ".", io.BytesIO())


def refusals(files):
    """Any other exception fails the test."""
    found = []
    for content in files:
        try:
            read_and_write(content)
        except XlfuncsError as error:
            found.append(str(error))
    return found


def with_each_value_spoilt(content):
    for name, xml in content.items():
        yield packed({other: data for other, data in content.items() if other != name})
        if "theme" not in name and "docProps" not in name and "Content_Types" not in name:
            for value in re.finditer(rb'\w+(?==")|(?<==")[^"]*(?=")|(?<=<v>)[^<]*', xml):
                yield packed(content | {name: xml[: value.start()] + b"x" + xml[value.end() :]})


@pytest.mark.slow
def test_each_spoilt_value_is_read_or_refused(book):
    for content in (book, ODS):
        assert any("damaged" in line for line in refusals(with_each_value_spoilt(content)))


@pytest.mark.slow
def test_spoilt_bytes_are_read_or_refused(book):
    whole, chance = packed(book), random.Random(1)
    positions = [len(whole) - 1 - chance.randrange(900) for _ in range(150)]
    spoilt = (whole[:at] + chance.randbytes(1) + whole[at + 1 :] for at in positions)
    assert any("damaged" in line for line in refusals(spoilt))


@pytest.mark.parametrize("fault", [KeyError, IndexError, ValueError])
@pytest.mark.parametrize(
    ("module", "name"), [(reader, "_limit_cells"), (sheet_patch, "_with_widths"), (ods, "_value")]
)
def test_a_fault_of_ours_is_not_damage(book, monkeypatch, module, name, fault):
    def fail(*_):
        raise fault("ours")

    monkeypatch.setattr(module, name, fail)
    with pytest.raises(fault, match="ours"):
        read_and_write(packed(ODS if module is ods else book))


@pytest.mark.parametrize("text", ["A\x01\x0b\x1fna", "A\udc80\uffffna", "<r>A&na</r>", "_x0041_"])
def test_users_text_never_makes_bad_xml(book, text):
    sheet = Sheet("a", text)
    sheet.columns[1][1] = text
    edits = [ColumnEdit(3, {1: text}, 2, header_row=1)]
    for document in (Document(Path("a"), b"", "ods", [sheet]), load.parse(packed(book), Path("a"))):
        save(document, {document.sheets[0].name: edits}, ".", stream := io.BytesIO())
        for xml in parts(stream).values():
            ElementTree.fromstring(xml)
        assert openpyxl.load_workbook(stream).active["C1"].value
