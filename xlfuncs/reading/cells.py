"""What one cell is, judged by itself."""

import datetime
import re
from enum import IntEnum
from functools import lru_cache

from xlfuncs import numerals
from xlfuncs.formats.sheet import Cell, Unreadable
from xlfuncs.reading import dates, places
from xlfuncs.reading.vocabulary import common, key

_DASHES = frozenset(("-", "--", "---", "–", "—"))
_TICKS = {**dict.fromkeys("✓✔✅☑", 1.0), **dict.fromkeys("☐❌✘✗✖", 0.0)}
_TIME = re.compile(r"\d\d?[:h]\d\d(?::\d\d)? ?(?:[ap]\.?m\.?)?", re.IGNORECASE)


class Kind(IntEnum):
    BLANK = 0
    MARK = 1  # a dash, a tick, or a word for an absence
    NUMBER = 2
    PLACE = 3  # written as one: 1st, T3, a medal
    DATE = 4
    TIME = 5
    TEXT = 6
    ERROR = 7


def is_number(cell: Cell | None) -> bool:
    return isinstance(cell, float) or (isinstance(cell, str) and bool(numerals.parse(cell)))


def means_nothing(text: str) -> bool:
    """A dash or the like, also as the accounting format shows it: `$ -`."""
    bare = text.casefold().strip("$€£ \u00a0").removeprefix("r$").strip()
    return bare in _DASHES or key(bare) in common("nothing")


def is_absence(text: str) -> bool:
    return key(text) in common("absent")


def tick(cell: Cell) -> float | None:
    """1 for a yes, 0 for a no or a dash, and None for anything else."""
    if isinstance(cell, bool):
        return float(cell)
    if not isinstance(cell, str):
        return None
    if key(cell) in common("yes"):
        return 1.0
    if key(cell) in common("no") or means_nothing(cell):
        return 0.0
    return _TICKS.get(cell.strip(" \ufe0f"))


@lru_cache(maxsize=16_384)
def _kind_of_text(text: str) -> Kind:
    if not re.search(r"[\d🥇🥈🥉]", text):
        # One letter may as well be somebody's initial. Only a whole column shows that it is a tick.
        is_initial = len(text) == 1 and text.isalpha() and not is_absence(text)
        is_mark = is_absence(text) or (tick(text) is not None and not is_initial)
        return Kind.MARK if is_mark else Kind.TEXT
    if numerals.parse(text):
        return Kind.NUMBER
    if _TIME.fullmatch(text):
        return Kind.TIME
    if dates.is_date(text):
        return Kind.DATE
    return Kind.PLACE if places.parse(text) else Kind.TEXT


def kind_of(cell: Cell | None) -> Kind:
    if isinstance(cell, str):
        return Kind.NUMBER if cell.isdecimal() else _kind_of_text(cell)
    if isinstance(cell, float):
        return Kind.NUMBER
    if cell is None:
        return Kind.BLANK
    if isinstance(cell, bool):
        return Kind.MARK
    if isinstance(cell, Unreadable):
        return Kind.ERROR
    return Kind.DATE if isinstance(cell, datetime.datetime) else Kind.TIME
