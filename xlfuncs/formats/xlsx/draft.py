"""A workbook whose parts can be changed many times and packed once."""

import io

from xlfuncs.formats.xlsx import markup
from xlfuncs.formats.xlsx.package import Package


class Draft:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.sheet_parts = {sheet.name: sheet.part for sheet in package.sheets}
        self._read: dict[str, str] = {}
        self._changed: dict[str, str] = {}

    def __getitem__(self, part: str) -> str:
        if part in self._changed:
            return self._changed[part]
        if part not in self._read:
            self._read[part] = markup.without_comments(self.package.xml(part).decode())
        return self._read[part]

    def __setitem__(self, part: str, xml: str) -> None:
        if xml != self[part]:
            self._changed[part] = markup.without_comments(xml)

    def copy(self) -> "Draft":
        twin = Draft(self.package)
        twin._read, twin._changed = self._read, dict(self._changed)
        return twin

    def packed(self) -> bytes:
        stream = io.BytesIO()
        self.package.save(stream, {part: [xml.encode()] for part, xml in self._changed.items()})
        return stream.getvalue()
