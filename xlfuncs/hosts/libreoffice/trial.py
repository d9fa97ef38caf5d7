"""Runs the examples in Calc.

The sheet is OpenDocument, because an older LibreOffice does not know the functions in an .xlsx.
"""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl

from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.grids import Grid
from xlfuncs.hosts.checks import SheetExample
from xlfuncs.hosts.libreoffice import office
from xlfuncs.hosts.libreoffice.formula_text import SERVICE

_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Examples">
{rows}
</table:table></office:spreadsheet></office:body></office:document>"""


def _input_cell(value: float | str) -> str:
    if isinstance(value, str):
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'


def _formula_cell(check: SheetExample) -> str:
    """With no stored result, so that Calc calculates whatever its settings say."""
    name, arguments = check.formula.removeprefix("=").split("(")
    arguments = re.sub(r"[\w:]+", r"[.\g<0>]", arguments).replace(":", ":.").replace(",", ";")
    return (
        f'<table:table-cell table:formula="of:={SERVICE.upper()}.{name}({arguments}" '
        f'table:number-matrix-rows-spanned="{len(check.expected)}" '
        f'table:number-matrix-columns-spanned="{len(check.expected[0])}"/>'
    )


def _document(examples: Sequence[SheetExample]) -> str:
    cells = {at: _input_cell(value) for check in examples for at, value in check.inputs.items()}
    cells |= {check.first: _formula_cell(check) for check in examples}
    height, width = map(max, zip(*cells, *(check.last for check in examples), strict=True))
    rows = (
        "".join(cells.get((row, column), "<table:table-cell/>") for column in range(1, width + 1))
        for row in range(1, height + 1)
    )
    return _DOCUMENT.format(rows="\n".join(f"<table:table-row>{r}</table:table-row>" for r in rows))


def calculate(soffice: Path, examples: Sequence[SheetExample], *, own_profile: bool) -> list[Grid]:
    """Each example's result. A profile of its own sees only extensions that are for all users."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, result = Path(folder, "examples.fods"), Path(folder, "examples.xlsx")
        source.write_text(_document(examples), "utf-8")
        options = ["--headless", "--convert-to", "xlsx", "--outdir", folder]
        if own_profile:
            options.append(f"-env:UserInstallation={Path(folder, 'profile').as_uri()}")
        office.run(soffice, *options, str(source))
        if not result.exists():  # the exit code is 0 all the same
            raise XlfuncsError(
                "LibreOffice could not open a spreadsheet; close it, check that Calc is installed "
                "(the package libreoffice-calc on Linux) and try again"
            )
        sheet = openpyxl.load_workbook(result, data_only=True).worksheets[0]
    return [check.read(lambda row, column: sheet.cell(row, column).value) for check in examples]
