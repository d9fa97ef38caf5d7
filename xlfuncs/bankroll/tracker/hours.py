"""Hours typed as a time. A spreadsheet stores 2:30 as 0.104, a whole number of minutes of a day.

From format 3 on the column takes what is typed as text, so only a pasted number can be in doubt.
"""

import re
from collections.abc import Collection, Mapping
from datetime import time, timedelta
from typing import NamedTuple

from xlfuncs.formats.sheet import Cell

WHOLE_WITHIN = 1e-6
# Whole minutes of a day that someone might also type as hours: 0.25 is 6:00.
EITHER_WAY = tuple(twentieths / 20 for twentieths in range(1, 20))

_NUDGE = 1e-8
_AS_TEXT = re.compile(r"(\d+):([0-5]?\d)(?::\d\d)?|\d*[.,]?\d+", re.ASCII)


class Hours(NamedTuple):
    """What a log's cells of hours mean, by row."""

    meant: dict[int, float]  # without the cells that cannot be read
    times: set[int]  # the numbers that were taken for times
    in_doubt: set[int]  # the numbers that were taken for hours, and may be times


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < WHOLE_WITHIN


def _may_be_a_time(number: float) -> bool:
    return 0 < number < 1 and _is_whole(number * 1440)


def is_surely_a_time(number: float) -> bool:
    """Nobody types hours to more than two decimals."""
    return _may_be_a_time(number) and not _is_whole(number * 100)


def unlike_a_time(hours: float) -> float:
    """Hours to write to a log, in which a third of an hour must not be taken for 8:00."""
    return hours + _NUDGE if _may_be_a_time(hours) else hours


def as_day_fraction(clock: time | timedelta) -> float:
    if isinstance(clock, time):
        clock = timedelta(hours=clock.hour, minutes=clock.minute, seconds=clock.second)
    return clock / timedelta(days=1)


def read(cells: Mapping[int, Cell], imported: Collection[int], *, in_minutes: bool) -> Hours:
    """With `in_minutes`, the imported rows may hold whole minutes, such as a third of an hour."""
    meant, times, fractions = {}, set(), {}
    for row, cell in cells.items():
        if isinstance(cell, time | timedelta):
            meant[row] = round(as_day_fraction(cell) * 86_400) / 3600
            times.add(row)
        elif isinstance(cell, str) and (found := _AS_TEXT.fullmatch(cell.strip())):
            whole, minutes = found.groups()
            meant[row] = int(whole) + int(minutes) / 60 if whole else float(cell.replace(",", "."))
        elif isinstance(cell, float):
            meant[row] = round(cell - _NUDGE, 12) if _may_be_a_time(cell - _NUDGE) else float(cell)
            if _may_be_a_time(cell):
                fractions[row] = cell
    sure = {
        row
        for row, number in fractions.items()
        if is_surely_a_time(number)
        and not (in_minutes and row in imported and _is_whole(number * 60))
    }
    meant |= {row: round(fractions[row] * 1440) / 60 for row in sure}
    return Hours(meant, times | sure, fractions.keys() - sure - set(imported))
