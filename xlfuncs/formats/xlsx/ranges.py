"""Growing Excel tables and filters over the columns added beside them."""

import re
from collections.abc import Sequence

from xlfuncs.formats.archive import whole_number
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import Area, Sheet, column_letters
from xlfuncs.formats.xlsx import markup

_FILTER = markup.element("autoFilter")


def _headers_beside(area: Area, edits: Sequence[ColumnEdit]) -> list[str]:
    """The headers of the new columns that carry on from the area's right edge.

    An area without the column that they are modelled on is a neighbour, and stays as it is.
    """
    added = {
        edit.column: str(edit.values[area.top])
        for edit in edits
        if edit.header_row == area.top and area.left <= (edit.like or area.left) <= area.right
    }
    headers: list[str] = []
    while (column := area.right + len(headers) + 1) in added:
        headers.append(added[column])
    return headers


def _widened(
    xml: str, found: re.Match[str] | None, edits: Sequence[ColumnEdit]
) -> tuple[str, list[str]]:
    reference = markup.get(found["attributes"], "ref") if found else None
    if not found or not reference:
        return xml, []
    area = Area.parse(reference)
    headers = _headers_beside(area, edits)
    wider = area._replace(right=area.right + len(headers))
    return (markup.with_attributes(xml, found, ref=wider) if headers else xml), headers


def widen_filter(xml: str, edits: Sequence[ColumnEdit]) -> str:
    """For a table part, or for what follows a worksheet's cells."""
    return _widened(xml, _FILTER.search(xml), edits)[0]


def widen_filter_name(workbook: str, sheet: str, edits: Sequence[ColumnEdit]) -> str:
    """Excel repeats a sheet's filter range in a hidden defined name."""
    for found in markup.element("definedName").finditer(workbook):
        owner, _, reference = (found["content"] or "").rpartition("!")
        is_filter = markup.get(found["attributes"], "name") == "_xlnm._FilterDatabase"
        if is_filter and owner.strip("'").replace("''", "'") == markup.cell_text(sheet):
            area = Area.parse(reference) if ":" in reference else Area(0, 0, 0, 0)
            if headers := _headers_beside(area, edits):
                corner = f"${column_letters(area.right + len(headers))}${area.bottom}"
                start, end = found.span("content")
                return (
                    f"{workbook[:start]}{owner}!{reference.split(':')[0]}:{corner}{workbook[end:]}"
                )
    return workbook


def _has_room(area: Area, sheet: Sheet, edits: Sequence[ColumnEdit]) -> bool:
    """Excel repairs a file whose table overlaps another or merged cells."""
    count = len(_headers_beside(area, edits))
    gained = area._replace(left=area.right + 1, right=area.right + count)
    if any(map(gained.overlaps, (*sheet.excel_tables, *sheet.merged, *sheet.spills))):
        return False
    columns = range(gained.left, gained.right + 1)
    rows_in_use = (row for column in columns for row in sheet.columns.get(column, ()))
    return not any(area.top <= row <= area.bottom for row in rows_in_use)


def widen_table(xml: str, sheet: Sheet, edits: Sequence[ColumnEdit]) -> str:
    table = markup.element("table").search(xml)
    # The columns of a table that a query fills are listed in the query too, so it stays as it is.
    if not table or markup.get(table["attributes"], "tableType") not in (None, "worksheet"):
        return xml
    if not _has_room(Area.parse(markup.get(table["attributes"], "ref") or "A1"), sheet, edits):
        return xml
    wider, headers = _widened(xml, table, edits)
    wider = widen_filter(wider, edits)
    listing = markup.element("tableColumns").search(wider)
    if not headers or not listing:
        return xml
    prefix, content = listing["prefix"], listing["content"] or ""
    columns = markup.element("tableColumn").finditer(content)
    ids = [whole_number(markup.get(column["attributes"], "id") or 0) for column in columns]
    for number, header in enumerate(headers, max(ids, default=0) + 1):
        content += markup.tag(prefix, "tableColumn", markup.put("", id=number, name=header))
    attributes = markup.put(listing["attributes"], count=len(ids) + len(headers))
    return markup.splice(wider, listing, markup.tag(prefix, "tableColumns", attributes, content))
