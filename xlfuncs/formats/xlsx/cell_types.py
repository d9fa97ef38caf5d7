"""What the text in a cell means, given its type and style. openpyxl supplies formats and dates."""

import datetime
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from xlfuncs.formats.archive import required, whole_number
from xlfuncs.formats.sheet import Cell, Percent, Unreadable
from xlfuncs.formats.xlsx.package import Package

Converter = Callable[[str], Cell | None]


def is_percent_format(number_format: str) -> bool:
    return "%" in re.sub(r'".*?"|\\.', "", number_format)


@lru_cache(maxsize=64)  # a night's rows share their date
def _from_serial(epoch: datetime.datetime, is_length: bool, text: str) -> Cell:
    number = float(text)
    try:
        moment: Any = from_excel(number, epoch, timedelta=is_length)
    except (OverflowError, ValueError):
        return number
    cell: Cell = moment
    return cell


def _from_iso_date(text: str) -> Cell:
    moment: Any = from_ISO8601(text)
    is_day = type(moment) is datetime.date
    cell: Cell = datetime.datetime.combine(moment, datetime.time()) if is_day else moment
    return cell


def _plain_text(text: str) -> str | None:
    return text.strip() or None


_BY_TYPE: dict[str, Converter] = {
    "e": Unreadable.error,
    "b": lambda text: text in ("1", "true"),
    "d": _from_iso_date,
}


def _number_formats(package: Package) -> dict[str | None, str]:
    """By the number of each style that has one."""
    formats: dict[str | None, str] = {}
    for part in package.related(package.workbook_part, "styles"):
        styles = package.tree(part)
        codes: dict[int, Any] = dict(BUILTIN_FORMATS)
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[whole_number(required(custom.attrib, "numFmtId"))] = custom.get("formatCode")
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            code = codes.get(whole_number(style.get("numFmtId", 0)))
            if code and code.lower() not in ("general", "@"):
                formats[str(number)] = code
    return formats


class CellTypes:
    """What all the sheets of a workbook share."""

    def __init__(self, package: Package, shared_strings: list[str]) -> None:
        properties = package.tree(package.workbook_part).find("{*}workbookPr")
        is_1904 = properties is not None and properties.get("date1904") in ("1", "true")
        self._epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        self._strings = list(map(_plain_text, shared_strings))
        self.number_formats = _number_formats(package)

    def _shared_string(self, index: str) -> str | None:
        return self._strings[int(index)]

    def converter(self, cell_type: str, style: str | None) -> Converter:
        if cell_type == "s":
            return self._shared_string
        if cell_type != "n":
            return _BY_TYPE.get(cell_type, _plain_text)
        number_format = self.number_formats.get(style, "")
        if is_date_format(number_format):
            return partial(_from_serial, self._epoch, is_timedelta_format(number_format))
        return Percent if is_percent_format(number_format) else float
