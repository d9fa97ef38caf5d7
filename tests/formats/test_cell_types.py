"""Dates and times in .xlsx cells are read as openpyxl reads them."""

import io
from datetime import datetime, time

import openpyxl
import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from xlfuncs.formats.xlsx import reader
from xlfuncs.formats.xlsx.package import Package

FORMATS = [
    *BUILTIN_FORMATS.values(),
    *("DD/MM/YYYY", "[$-416]d mmm;@", "[hh]:mm", "[mm]:ss", "[Red]0.0", "[$USD] 0.00"),
    *('0.0 "days"', r"0.0\h", "0_s", '0;"minus" 0', "0.00 [$R$-416]"),
]


def assert_read_alike(book):
    stream = io.BytesIO()
    book.save(stream)
    (sheet,) = reader.read(Package(stream.getvalue(), "book"))
    expected = list(openpyxl.load_workbook(stream).active.values)
    assert [tuple(sheet.row(row).values()) for row in sheet.used_rows()] == expected


@pytest.mark.parametrize("epoch", [WINDOWS_EPOCH, MAC_EPOCH])
def test_serial_numbers_in_every_kind_of_format(epoch):
    book = openpyxl.Workbook()
    book.epoch = epoch
    for row, pattern in enumerate(FORMATS, 1):
        for column, number in enumerate((0, 2.5 / 24, 1, 1.5, 59, 61, 46_000.770833333), 1):
            book.active.cell(row, column, number).number_format = pattern
    assert_read_alike(book)


def test_iso_dates():
    book = openpyxl.Workbook(iso_dates=True)
    book.active.append([datetime(2026, 3, 1, 18, 30, 5), time(6, 15)])
    assert_read_alike(book)
