"""Writing columns into a CSV. Every other field keeps its own bytes."""

import re
from collections.abc import Callable, Sequence
from typing import BinaryIO

from xlfuncs.formats import delimited
from xlfuncs.formats.edits import ColumnEdit
from xlfuncs.formats.sheet import Document


def _raw_fields(line: str, delimiter: str) -> list[str]:
    """The fields as they are written, with their quotes."""
    if '"' not in line:
        return line.split(delimiter)
    mark = re.escape(delimiter)
    return re.findall(rf'((?: *"(?:[^"]|"")*+")?[^{mark}]*){mark}', line + delimiter)


def _field_writer(edit: ColumnEdit, mark: str, delimiter: str) -> Callable[[int], str | None]:
    """From a row to the edit's field in it; None where the edit leaves the row alone."""
    pattern = "z.2%" if "%" in (edit.number_format or "") else "z.2f"

    def field(row: int) -> str | None:
        try:
            value = edit.values[row]
        except KeyError:
            return None
        if value is None:
            return ""
        text = value if isinstance(value, str) else format(value, pattern).replace(".", mark)
        return f'"{text}"' if delimiter in text else text

    return field


def write(document: Document, edits: Sequence[ColumnEdit], mark: str, stream: BinaryIO) -> None:
    """The edits' text is our own headers, which need no escaping."""
    if not edits:
        stream.write(document.content)
        return
    (sheet,) = document.sheets
    delimiter = sheet.delimiter
    text = document.content.decode(document.encoding, "surrogateescape")
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    header_width = sheet.row_lengths[min(min(edit.values) for edit in edits) - 1]
    width = max(header_width, *(edit.column for edit in edits))
    writers = [(edit.column - 1, _field_writer(edit, mark, delimiter)) for edit in edits]
    lines = [bom]
    for row, record in enumerate(delimited.records(text[len(bom) :], delimiter, document.path), 1):
        line = record.text.rstrip("\r\n")
        own = [(index, new) for index, field in writers if (new := field(row)) is not None]
        # Titles and totals that were as wide as the header stay so.
        if own or len(record.fields) == header_width > 1:
            fields = _raw_fields(line, delimiter)
            fields += [""] * (width - len(fields))
            for index, new in own:
                fields[index] = new
            lines.append(delimiter.join(fields) + record.text[len(line) :])
        else:
            lines.append(record.text)
    stream.write("".join(lines).encode(document.encoding, "surrogateescape"))
