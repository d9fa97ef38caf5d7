"""Small files for tests, and reading back what the commands wrote."""

import html
import json
import re
import zipfile
from pathlib import Path
from xml.parsers import expat

import xlsxwriter

from xlfuncs.formats.load import parse

FOUR_VALUES = [310.14, 310.14, 269.16, 110.56]


def make_workbook(path, sheets, extra=None):
    """`sheets` maps names to rows. A tuple is a formula and its stored result."""
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for r, row in enumerate(rows):
                for c, value in enumerate(row):
                    if isinstance(value, tuple):
                        sheet.write_formula(r, c, value[0], None, value[1])
                    else:
                        sheet.write(r, c, value)
        if extra:
            extra(book)
    return path


def load(path):
    return parse(Path(path).read_bytes(), Path(path))


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path, content):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return path


def column(result, header="ICM Value"):
    """One column of `fill --json`, to the cent."""
    assert result.code == 0, result.err
    (report,) = json.loads(result.out)["files"]
    values = [row[header] for table in report["tables"] for row in table["rows"]]
    return [round(value, 2) if isinstance(value, float) else value for value in values]


def warnings(result):
    return "\n".join(json.loads(result.out)["files"][0]["warnings"])


def assert_refused(result, *fragments):
    assert result.code == 2, result.out
    assert result.err.count("\n") == 1
    for fragment in fragments:
        assert fragment in result.err


def refused_by_excel(path):
    """What the SDK validator misses: unsound XML, and shared formulas that name a sheet."""
    found = []
    for name, content in parts(path).items():
        if name.endswith((".xml", ".rels")):
            try:
                expat.ParserCreate().Parse(content, True)
            except expat.ExpatError as error:
                found.append(f"{name}: {error}")
        for formula in re.findall(rb'<f [^>]*t="shared"[^>]*(?<!/)>([^<]+)', content):
            text = html.unescape(formula.decode())
            if "!" in re.sub('"[^"]*"', "", text):
                found.append(f"{name}: shares {text}")
    return found
