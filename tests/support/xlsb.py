"""Writing .xlsb, which no program here can save."""

import struct

from tests.support.books import parts, write_parts


def _record(kind, data=b""):
    return (
        (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7]))
        + bytes([len(data)])
        + data
    )


def _wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def make_xlsb(path, book, rows):
    """Records as [MS-XLSB] lays them out."""
    cells = b""
    for r, row in rows:
        cells += _record(0, struct.pack("<IIHBBBI", r, 0, 300, 0, 0, 0, 0))
        for c, value in row:
            kind, data = (
                (3, b"\x07")
                if value is None
                else (6, _wide(value))
                if isinstance(value, str)
                else (5, struct.pack("<d", value))
            )
            cells += _record(kind, struct.pack("<II", c, 0) + data)
    size = _record(148, struct.pack("<IIII", 0, 4, 0, 2))
    listing = _record(156, struct.pack("<II", 0, 1) + _wide("rId1") + _wide("Night"))
    links = parts(book)
    return write_parts(
        path,
        {
            "_rels/.rels": links["_rels/.rels"].replace(b"workbook.xml", b"workbook.bin"),
            "xl/_rels/workbook.bin.rels": links["xl/_rels/workbook.xml.rels"].replace(
                b"1.xml", b"1.bin"
            ),
            "xl/workbook.bin": _record(131)
            + _record(143)
            + listing
            + _record(144)
            + _record(157, bytes(26))
            + _record(132),
            "xl/worksheets/sheet1.bin": _record(129)
            + size
            + _record(145)
            + cells
            + _record(146)
            + _record(130),
        },
    )
