"""Typing into the league workbook quickly, for IronCalc and for the command alike.

Its workings are large, so one model stays loaded, and the command gets a copy without them.
"""

import datetime
import re
from functools import cache

from openpyxl.utils.datetime import to_excel

from tests.support.books import parts, write_parts
from tests.support.recalculation import Book, _Layout, _spread, with_inputs
from xlfuncs.templates.catalog import BUILT


@cache
def _loaded(name):
    import ironcalc

    path = BUILT[name].path
    return ironcalc.load_from_xlsx(str(path)), _Layout(path)


def _type(model, cell, value):
    if value in (None, ""):
        model.clear_cell_contents(*cell)
    elif value == "#N/A":
        model.update_cell_with_formula(*cell, "=NA()")
    elif isinstance(value, str):
        model.update_cell_with_text(*cell, value)
    else:
        number = to_excel(value) if isinstance(value, datetime.date) else value
        model.update_cell_with_number(*cell, number)


def calculated(inputs, name="league"):
    """IronCalc's results on the sheets that people look at."""
    model, layout = _loaded(name)
    before = {}
    for reference, given in inputs.items():
        sheet, grid = layout.locate(reference)
        for (row, column), value in _spread(given, grid):
            cell = layout.sheets.index(sheet), row, column
            if (old := model.get_cell_value(*cell)) != value:
                before[cell] = old
                _type(model, cell, value)
    model.evaluate()
    area = [(row, column) for row in range(1, 70) for column in range(1, 18)]
    values = {
        sheet: {at: model.get_cell_value(number, *at) for at in area}
        for number, sheet in enumerate(layout.sheets[:-1])
    }
    for cell, old in before.items():
        _type(model, cell, old)
    return Book(layout, values)


@cache
def _without_workings(name):
    content = parts(BUILT[name].path)
    count = len(_Layout(BUILT[name].path).sheets)
    part = f"xl/worksheets/sheet{count}.xml"
    content[part] = re.sub(rb"(?s)(?<=<sheetData>).*(?=</sheetData>)", b"", content[part])
    return content


def typed_copy(inputs, path, name="league"):
    """A file with these inputs, and with stale results that no reader may trust."""
    blank = write_parts(path.with_suffix(".blank"), _without_workings(name))
    with_inputs(blank, inputs, path)
    blank.unlink()
    return path
