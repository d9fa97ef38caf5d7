"""Writing a fresh .xlsx, for results and for files that cannot be written back whole."""

import datetime
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, BinaryIO

import xlsxwriter

from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import Cell, Document, Percent, Unreadable
from xlfuncs.formats.xlsx.markup import NOT_IN_XML


@contextmanager
def workbook(stream: BinaryIO) -> Iterator[Any]:
    """An XlsxWriter workbook in which text stays text."""
    buffer = io.BytesIO()
    book = xlsxwriter.Workbook(
        buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    )
    yield book
    book.close()
    stream.write(buffer.getvalue())


def write_text(sheet: Any, row: int, column: int, text: str, *look: Any) -> None:
    """Users' text into an XlsxWriter sheet, whose rows and columns count from 0."""
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *look)
    else:
        sheet.write_string(row, column, text, *look)


def _number_format(cell: Cell) -> str | None:
    if isinstance(cell, datetime.datetime):
        return "yyyy-mm-dd" if cell.time() == datetime.time() else "yyyy-mm-dd hh:mm"
    if isinstance(cell, datetime.time | datetime.timedelta):
        return "[h]:mm:ss"
    return "0.00%" if isinstance(cell, Percent) else None


def _add_sheet(book: Any, name: str) -> Any:
    """OpenDocument allows sheet names that Excel does not."""
    name = re.sub(rf"[][:*?/\\]|{NOT_IN_XML}", " ", name)[:31].strip("' ") or "Sheet"
    taken = {sheet.name.lower() for sheet in book.worksheets()}
    return book.add_worksheet(f"{name[:26]} {len(taken) + 1}" if name.lower() in taken else name)


def write_values(
    document: Document, edits: Mapping[str, Sequence[ColumnEdit]], stream: BinaryIO
) -> None:
    """The values of every sheet, with these edits by sheet name."""
    with workbook(stream) as book:
        formats: dict[str | None, Any] = {None: None}

        def put(target: Any, row: int, column: int, cell: Cell | None, code: str | None) -> None:
            if code not in formats:
                formats[code] = book.add_format({"num_format": code})
            if isinstance(cell, Unreadable):
                target.write_formula(row - 1, column - 1, "=NA()", None, "#N/A")
            elif isinstance(cell, str):
                write_text(target, row - 1, column - 1, cell)
            elif cell is not None:
                target.write(row - 1, column - 1, cell, formats[code])

        for sheet in document.sheets:
            target = _add_sheet(book, sheet.name)
            edited = {edit.column: edit for edit in edits.get(sheet.name, ())}
            for column, cells in sheet.columns.items():
                for row, cell in cells.items():
                    if column not in edited or row not in edited[column].values:
                        put(target, row, column, cell, _number_format(cell))
            for column, edit in edited.items():
                for row, value in edit.values.items():
                    put(target, row, column, value, edit.number_format)
            target.set_column(0, max([1, *sheet.columns, *edited]) - 1, 14)
