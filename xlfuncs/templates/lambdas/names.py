"""From the commented sources beside this file to defined names as an .xlsx stores them.

A source is a list of `NAME = LAMBDA(...);` with `//` comments. A helper has a `/** ... */` line
that says what it does. Functions are in capitals, and parameters and LET names in lower case.
"""

import re
from collections.abc import Collection
from importlib.resources import files
from typing import NamedTuple

from xlfuncs.functions import FUNCTIONS

_SOURCES = ("icm.txt", "side_deals.txt", "bankroll.txt", "cells.txt")

# Excel stores every function newer than 2007 with a prefix, and shows #NAME? if it is missing.
# So a function must be on one of these lists before a source may use it.
_PLAIN = (
    "ABS AND ATAN COLUMNS COS EXACT EXP FIND IF IFERROR INDEX INT ISERROR ISLOGICAL ISNUMBER LEFT "
    "LEN LN LOWER MAX MID MIN MMULT NOT OR PI REPT RIGHT ROWS SIGN SIN SQRT SUBSTITUTE SUM TAN "
    "TRANSPOSE TRIM VALUE"
)
_PREFIXED = (
    "CHOOSECOLS CHOOSEROWS DROP EXPAND ISOMITTED LAMBDA LET MAP REDUCE SCAN SEQUENCE TAKE TOCOL "
    "UNICHAR VSTACK"
)
_DEFINITION = re.compile(r"^(?:/\*\* (.+) \*/\n)?(\w+) = ((?s:.+?));$", re.MULTILINE)
_TOKEN = re.compile(
    r"""(?P<skip>\s+|//.*)
    |(?P<literal>"[^"]*"|\#NUM!|\#VALUE!|\d+(?:\.\d+)?(?:E[-+]\d+)?|[-+*/^&=<>(),])
    |\[(?P<optional>[a-z_]+)\]
    |(?P<local>[a-z_]+)
    |(?P<function>[A-Z_]+)
    |(?P<other>.)""",
    re.VERBOSE,
)


class DefinedName(NamedTuple):
    formula: str
    comment: str  # Excel shows it as the name is typed


def stored_form(source: str, names: Collection[str] = ()) -> str:
    """A formula with the file format's prefixes, and without comments or spaces."""

    def store(token: re.Match[str]) -> str:
        kind, text = token.lastgroup, token[0]
        if kind == "skip":
            return ""
        if kind == "optional":
            return f"_xlop.{token[kind]}"
        if kind == "local":
            return f"_xlpm.{text}"
        if text in _PREFIXED.split():
            return f"_xlfn.{text}"
        if kind == "literal" or text in _PLAIN.split() or text in names:
            return text
        raise ValueError(f"the stored form of {text} is not known")

    return _TOKEN.sub(store, source)


def defined_names() -> dict[str, DefinedName]:
    """The functions and their helpers."""
    folder = files("xlfuncs.templates.lambdas")
    text = "\n".join(folder.joinpath(source).read_text("utf-8") for source in _SOURCES)
    found = {name: (about, source) for about, name, source in _DEFINITION.findall(text)}
    return {
        name: DefinedName(
            stored_form(source, found),
            FUNCTIONS[name].summary if name in FUNCTIONS else f"Part of xlfuncs; keep it. {about}",
        )
        for name, (about, source) in found.items()
    }
