"""Cell styles that differ from an existing one only in their number format."""

from html import unescape

from xlfuncs.formats.archive import DamageError, whole_number
from xlfuncs.formats.xlsx import markup

_FIRST_CUSTOM_FORMAT = 164
_STYLE_LIST, _STYLE = markup.element("cellXfs"), markup.element("xf")
_FORMAT_LIST, _FORMAT = markup.element("numFmts"), markup.element("numFmt")


class StylesPart:
    def __init__(self, xml: str) -> None:
        """`xml` is empty for a workbook without styles, whose cells then stay plain."""
        self.xml = markup.without_comments(xml)
        self.changed = False
        self._derived: dict[tuple[str, str], str] = {}

    def with_format(self, style: str, number_format: str) -> str:
        """The number of such a style, which is added unless the workbook has it."""
        if (style, number_format) not in self._derived:
            self._derived[style, number_format] = self._derive(style, number_format)
        return self._derived[style, number_format]

    def _derive(self, style: str, number_format: str) -> str:
        listing = _STYLE_LIST.search(self.xml)
        styles = list(_STYLE.finditer(listing["content"] or "")) if listing else []
        if not styles:
            return style
        base = styles[whole_number(style) if whole_number(style) < len(styles) else 0]
        number = self._format_number(number_format, base["prefix"])
        attributes = markup.put(
            base["attributes"], numFmtId=number, applyNumberFormat=1, quotePrefix=None
        )
        wanted = markup.tag(base["prefix"], "xf", attributes, base["content"])
        known = [found[0] for found in styles]
        if wanted in known:
            return str(known.index(wanted))
        self._append("cellXfs", wanted, len(known) + 1)
        return str(len(known))

    def _format_number(self, code: str, prefix: str) -> int:
        listing = _FORMAT_LIST.search(self.xml)
        formats = list(_FORMAT.finditer(listing["content"] or "")) if listing else []
        for found in formats:
            its_code = markup.get(found["attributes"], "formatCode") or ""
            if unescape(its_code) == code:
                return whole_number(markup.get(found["attributes"], "numFmtId") or 0)
        root = markup.element("styleSheet").search(self.xml)
        if root and not listing:
            start = root.start("content")
            self.xml = self.xml[:start] + markup.tag(prefix, "numFmts") + self.xml[start:]
        # Conditional formats draw on the same numbers.
        taken = (markup.get(f["attributes"], "numFmtId") for f in _FORMAT.finditer(self.xml))
        number = max([_FIRST_CUSTOM_FORMAT, *(whole_number(used) + 1 for used in taken if used)])
        new = markup.tag(prefix, "numFmt", markup.put("", numFmtId=number, formatCode=code))
        self._append("numFmts", new, len(formats) + 1)
        return number

    def _append(self, list_name: str, item: str, count: int) -> None:
        found = markup.element(list_name).search(self.xml)
        if found is None:
            raise DamageError(list_name)
        attributes = markup.put(found["attributes"], count=count)
        longer = markup.tag(found["prefix"], list_name, attributes, (found["content"] or "") + item)
        self.xml, self.changed = markup.splice(self.xml, found, longer), True
