"""Small edits to XML as text, which leave every other byte, prefix and namespace alone."""

import html
import re

NOT_IN_XML = r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]"
PREFIX = r"(?:[\w.-]+:)?"
# Attributes up to the end of a tag, where a quoted value may hold ">".
ATTRIBUTES = r"""(?:\s(?:[^>"'/]++|"[^"]*+"|'[^']*+')*+)?"""


def element(name: str) -> re.Pattern[str]:
    """Matches an element that never nests in itself. Groups: prefix, attributes, content."""
    return re.compile(
        rf"<(?P<prefix>{PREFIX}){name}(?P<attributes>{ATTRIBUTES})"
        rf"(?:/>|>(?P<content>.*?)</(?P=prefix){name}\s*>)",
        re.DOTALL,
    )


def _attribute(name: str) -> str:
    return rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)')"""


def get(attributes: str, name: str) -> str | None:
    found = re.search(_attribute(name), attributes)
    return found[found.lastindex or 0] if found else None


def put(attributes: str, **values: object) -> str:
    """Set attributes in place, add new ones last, and drop those given as None."""
    for name, value in values.items():
        new = "" if value is None else f' {name}="{quote(str(value))}"'
        found = re.search(_attribute(name), attributes)
        attributes = splice(attributes, found, new) if found else attributes + new
    return attributes


def tag(prefix: str, name: str, attributes: str = "", content: str | None = None) -> str:
    if content:
        return f"<{prefix}{name}{attributes}>{content}</{prefix}{name}>"
    return f"<{prefix}{name}{attributes}/>"


def splice(xml: str, match: re.Match[str], new: str) -> str:
    return xml[: match.start()] + new + xml[match.end() :]


def with_attributes(xml: str, match: re.Match[str], **values: object) -> str:
    """The XML with attributes set on an element that `element` matched."""
    start, end = match.span("attributes")
    return xml[:start] + put(match["attributes"], **values) + xml[end:]


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _coded(found: re.Match[str]) -> str:
    return f"_x{ord(found[0]):04X}_"


def quote(text: str) -> str:
    return _escaped(re.sub(NOT_IN_XML, _coded, text)).replace('"', "&quot;")


def cell_text(text: str) -> str:
    """Text for a cell, with what XML cannot hold in the format's own `_x0007_` escapes."""
    return _escaped(re.sub(rf"{NOT_IN_XML}|_(?=x[0-9A-Fa-f]{{4}}_)", _coded, text))


def without_comments(xml: str) -> str:
    """The same document with no comments or CDATA, either of which could hide a tag."""
    if "<!" not in xml:
        return xml
    hidden = r"<!--.*?-->|<!\[CDATA\[(.*?)\]\]>"
    return re.sub(hidden, lambda found: _escaped(found[1] or ""), xml, flags=re.DOTALL)
