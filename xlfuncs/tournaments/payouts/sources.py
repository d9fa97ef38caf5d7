"""The ladder that an option gives: typed, as numbers, or as the name of a file.

The readers of files and of looser text are imported only when needed, as they are slow to start.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Part, Setting
from xlfuncs.files import read_bytes, typed_path
from xlfuncs.functions.cells import read_range
from xlfuncs.request import File
from xlfuncs.tables import typed
from xlfuncs.tables.places import Span
from xlfuncs.tables.settings import Mark
from xlfuncs.tournaments.payouts import ladders
from xlfuncs.tournaments.payouts.ladders import Ladder

# Ladders by the `name_key` of their event; one for every event has the key "".
Ladders = dict[str, Ladder]
Payouts = str | File | PathLike[str] | Iterable[float]

_OPTION = Setting("payouts")


def file_named(payouts: Payouts | None) -> Path | None:
    """The file that an option's value names, unless the value is the ladder itself."""
    if not isinstance(payouts, str):
        return Path(payouts) if isinstance(payouts, PathLike) else None
    has_suffix = re.search(r"[^\s.]\.(?:md|[A-Za-z]{3,8})$", payouts)
    has_word = re.search(r"[^\W\d]{4}", payouts)
    is_a_name = has_word and (os.path.isfile(payouts) or not re.search(r"\d", payouts))  # noqa: PTH113
    return typed_path(payouts) if has_suffix or is_a_name else None


def _listed(amounts: Floats, source: Part, *, is_percent: bool) -> Ladder:
    spans = [Span(place, place) for place in range(1, len(amounts) + 1)]
    ladder = ladders.build(
        amounts, spans, lambda i: Message(source, f", item {i + 1}"), is_percent=is_percent
    )
    return replace(ladder, where=source, source=source)


def from_option(
    payouts: Payouts, decimal: Mark | None, structure: str | None = None, source: Part = _OPTION
) -> Ladders:
    """A typed list, the name of a file, or numbers."""
    if path := file_named(payouts):
        payouts = File(str(path), read_bytes(path))
    if isinstance(payouts, File):
        from xlfuncs.tournaments.payouts.ladder_files import from_file

        return from_file(payouts, decimal, structure)
    if not isinstance(payouts, str):
        amounts = np.array(read_range(payouts, "payouts"), float)
        return {"": _listed(amounts, "payouts", is_percent=False)}
    return from_typed(payouts, source, decimal)


def from_typed(text: str, source: Part, decimal: Mark | None) -> Ladders:
    """`50/30/20`, or `1st $500, 2nd $300`."""
    if not re.fullmatch(r"[\d/%]*", text):
        from xlfuncs.tournaments.payouts import ladder_text

        if ladder_text.names_places(text):
            return {"": ladder_text.with_places(text, source, decimal)}
    amounts = typed.numbers(typed.split(text, source), source, decimal)
    return {"": _listed(amounts, source, is_percent="%" in text)}
