"""Names that differ only in case or spacing are one name."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from xlfuncs.engine.arrays import Ints
from xlfuncs.formats.sheet import Cell, as_text

# No spreadsheet cell can hold it, so many names can be joined by it and treated at once.
SEPARATOR = "\0"


def name_key(name: str) -> str:
    folded = name.casefold()
    if not folded.isascii():
        folded = unicodedata.normalize("NFKC", folded).replace("\u200b", "")
    for space in " \t\r\n":
        folded = folded.replace(space, "")
    return folded


def merge(spellings: list[str]) -> tuple[Ints, list[str]]:
    """A code for each spelling, and the first spelling of each code."""
    if not spellings:
        return np.zeros(0, np.intp), []
    keys = name_key(SEPARATOR.join(spellings)).split(SEPARATOR)
    if len(keys) != len(spellings):
        keys = list(map(name_key, spellings))
    if len(set(keys)) == len(keys):
        return np.arange(len(keys)), spellings
    code_of = {key: code for code, key in enumerate(dict.fromkeys(keys))}
    first = dict(zip(keys[::-1], spellings[::-1], strict=True))
    return np.array([code_of[key] for key in keys]), [first[key] for key in code_of]


def as_texts(cells: list[Any]) -> list[str]:
    """`as_text` of each. Texts that are already tidy, as most are, cost next to nothing."""
    if set(map(type, cells)) == {str}:
        joined = " ".join(cells)
        if " ".join(joined.split()) == joined:
            return cells
    return list(map(as_text, cells))


def encode(
    cells: Sequence[Cell | None], distinct: list[Cell] | None = None
) -> tuple[Ints, list[str]]:
    """A code for each cell, or -1 if blank, and each code's name. Give `distinct` if at hand."""
    if distinct is None:
        distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
    codes, names = merge(as_texts(distinct))
    if len(distinct) == len(cells):
        return codes, names
    code_of: dict[Cell | None, int] = dict(zip(distinct, codes.tolist(), strict=True))
    code_of[None] = -1
    return np.fromiter(map(code_of.__getitem__, cells), np.intp, len(cells)), names


def carried_down(codes: Ints) -> Ints:
    """The codes, with each blank taking the one above it."""
    last_named = np.maximum.accumulate(np.where(codes >= 0, np.arange(len(codes)), 0))
    return codes[last_named]
