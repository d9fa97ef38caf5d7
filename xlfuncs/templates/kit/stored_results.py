"""Building a workbook that holds the result of every formula.

Phone previews, Protected View, pandas and LibreOffice show what is stored without calculating.
IronCalc does not spread ISNUMBER or ROUND over a range, so formulas must not ask for that.
"""

import io
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from itertools import product
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.packager import Packager
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name, xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from xlfuncs.templates.kit.shared_formulas import copy_of, filled_runs

_CREATED = datetime(2026, 1, 1, tzinfo=UTC)
# These mean that IronCalc could not follow a formula, so there is no result to store.
_NOT_EVALUATED = {"#ERROR!", "#N/IMPL!", "#NAME?", "#CIRC!", "#REF!", "#SPILL!"}
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Worksheet(Worksheet):  # type: ignore[misc]
    def _write_sheet_data(self) -> None:
        columns: dict[int, dict[int, str]] = defaultdict(dict)
        self._spilled: set[str] = set()
        for row, cells in self.table.items():
            for column, cell in cells.items():
                if hasattr(cell, "range"):
                    self._spilled.update(xl_rowcol_to_cell(*at) for at in _cells_in(cell.range))
                elif hasattr(cell, "formula"):
                    columns[column][row + 1] = cell.formula
        runs = [
            (column, rows)
            for column, formulas in sorted(columns.items())
            for rows in filled_runs(formulas)
        ]
        # Address -> the number of its run, and the run's range if it starts there.
        self._shared: dict[str, tuple[int, str]] = {}
        # A column and what its copies hold -> its letter and the number of their run.
        self._copies: dict[tuple[int, str], tuple[str, int]] = {}
        for number, (column, rows) in enumerate(runs):
            letter = xl_col_to_name(column)
            self._shared[f"{letter}{rows[0]}"] = number, f"{letter}{rows[0]}:{letter}{rows[-1]}"
            self._copies[column, copy_of(rows[0])] = letter, number
        super()._write_sheet_data()

    def _write_cell(self, row: int, col: int, cell: Any) -> None:
        """Most cells are copies that give a number or nothing, and these are written at once."""
        if run := self._copies.get((col, cell[0])):
            address, number = f"{run[0]}{row + 1}", run[1]
            if cell.value == "" or type(cell.value) in (int, float):
                kind = ' t="str"' if cell.value == "" else ""
                start = f'<c r="{address}" s="{cell.format._get_xf_index()}"{kind}>'
                self.fh.write(f'{start}<f t="shared" si="{number}"/><v>{cell.value}</v></c>')
                return
            self._shared[address] = number, ""
        super()._write_cell(row, col, cell)

    def _xml_string_element(self, index: int, attributes: Any = ()) -> None:
        if dict(attributes)["r"] not in self._spilled:
            super()._xml_string_element(index, attributes)
            return
        # As Excel stores a result. Stored like typed text, it would stand in its own formula's way.
        self._xml_start_tag("c", [*attributes, ("t", "str")])
        self._write_cell_value(self.str_table.string_array[index])
        self._xml_end_tag("c")

    def _xml_formula_element(self, formula: str, result: object, attributes: Any = ()) -> None:
        # XlsxWriter writes the result "" as if there were none, which a preview may show as 0.
        attributes = [*attributes, ("t", "str")] if result == "" else attributes
        address = dict(attributes)["r"]
        if address not in self._shared:
            super()._xml_formula_element(formula, result, attributes)
            return
        number, area = self._shared[address]
        group = [("t", "shared"), ("si", number)]
        self._xml_start_tag("c", attributes)
        if area:
            self._xml_data_element("f", formula, [*group, ("ref", area)])
        else:
            self._xml_empty_tag("f", group)
        self._write_cell_value(result)
        self._xml_end_tag("c")


class _Packager(Packager):  # type: ignore[misc]
    def _create_package(self) -> list[tuple[Any, str, bool]]:
        # XlsxWriter escapes control characters in typed text, but not in results or in charts.
        return [
            (content if is_binary else _fit_for_xml(content), name, is_binary)
            for content, name, is_binary in super()._create_package()
        ]


class _Workbook(Workbook):  # type: ignore[misc]
    worksheet_class = _Worksheet

    def _get_packager(self) -> Packager:
        return _Packager()


def _cells_in(area: str) -> Iterator[tuple[int, int]]:
    first, _, last = area.partition(":")
    (top, left), (bottom, right) = xl_cell_to_rowcol(first), xl_cell_to_rowcol(last or first)
    return product(range(top, bottom + 1), range(left, right + 1))


def _fit_for_xml(part: io.StringIO) -> io.StringIO:
    return io.StringIO(_NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", part.getvalue()))


def build_as_drawn(draw: Callable[[Workbook], None]) -> bytes:
    """The workbook that `draw` fills, with only those results that it stores itself."""
    return _build(draw, None)


def build_with_results(draw: Callable[[Workbook], None]) -> bytes:
    """The workbook that `draw` fills, with IronCalc's results stored. `draw` is called twice."""
    import ironcalc

    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.xlsx")
        draft.write_bytes(build_as_drawn(draw))
        model = ironcalc.load_from_xlsx(str(draft))
    model.evaluate()
    return _build(draw, model)


def _build(draw: Callable[[Workbook], None], model: Any) -> bytes:
    stream = io.BytesIO()
    workbook = _Workbook(stream, {"in_memory": True, "strings_to_urls": False})
    draw(workbook)
    workbook.set_properties({"author": "xlfuncs", **workbook.doc_properties, "created": _CREATED})
    if model is not None:
        for sheet in workbook.worksheets():
            _store_results(sheet, model)
    workbook.close()
    return stream.getvalue()


def _store_results(sheet: Worksheet, model: Any) -> None:
    def result(row: int, column: int) -> Any:
        value = model.get_cell_value(sheet.index, row + 1, column + 1)
        if value in _NOT_EVALUATED:
            raise ValueError(f"{sheet.name}!{xl_rowcol_to_cell(row, column)} gives {value}")
        return "" if value is None else value

    formulas = [
        (row, column, cell)
        for row, cells in sheet.table.items()
        for column, cell in cells.items()
        if hasattr(cell, "formula")
    ]
    for top, left, cell in formulas:
        if ":" in getattr(cell, "range", ""):
            for row, column in _cells_in(cell.range):
                value = result(row, column)
                write = sheet.write_string if isinstance(value, str) else sheet.write
                write(row, column, value, sheet.table[row].get(column, cell).format)
        sheet.table[top][left] = cell._replace(value=result(top, left))
