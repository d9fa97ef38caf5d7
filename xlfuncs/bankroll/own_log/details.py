"""When each game started, how long it lasted, and the place in which it ended."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, time, timedelta
from typing import NamedTuple, TypeVar

import numpy as np

from xlfuncs import numerals
from xlfuncs.bankroll.own_log.asking import what_it_holds
from xlfuncs.bankroll.own_log.draft import FEWEST_RUNNING, Draft
from xlfuncs.bankroll.own_log.headers import LENGTHS, UNREAD
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message
from xlfuncs.findings import Finding
from xlfuncs.formats.sheet import Cell, as_text
from xlfuncs.reading import dates, places
from xlfuncs.reading.cells import Kind, means_nothing
from xlfuncs.reading.vocabulary import key
from xlfuncs.translation import _

_HOURS = r"(?:h|hrs?|hours?|horas?|heures?|or[ae]|std|stunden?)\.?"
_MINUTES = r"(?:m|mins?|minut\w+|')\.?"
_LENGTH = re.compile(rf"(\d{{1,3}}) ?(?::|{_HOURS}),? ?(?:([0-5]?\d) ?(?:{_MINUTES}|:\d\d|h)?)?")
_WITH_UNIT = re.compile(rf"(.*?) ?(?:(?P<hours>{_HOURS})|(?P<minutes>{_MINUTES}))?")
_CLOCK = re.compile(r"(\d\d?)(?:[:h.](\d\d)?)?(?::\d\d)? ?(?:([ap])\.?m?\.?|uhr)?")
_UP_TO_12 = re.compile(r"(?:[1-9]|1[0-2])[:.]\d\d")
_HOURS_IN = {"hours": 1, "minutes": 1 / 60, "days": 24, "hours_minutes": 1}
LONGEST_SESSION = 72
# Few play longer than this as a rule, so such figures may be minutes.
LONGEST_USUAL_SESSION = 16
# Beside sessions of some hours, one shorter than this may be a time stored as a part of a day.
SHORTEST_SESSION = 0.5

_Value = TypeVar("_Value")


class Times(NamedTuple):
    draft: Draft
    starts: list[time | None]
    hours: list[float | None]
    findings: list[Finding]


def _each(draft: Draft, column: int, read: Callable[[Cell], _Value]) -> list[_Value | None]:
    cells = draft.table[column].cells
    value_of = {cell: None if cell is None else read(cell) for cell in set(cells)}
    return [value_of[cell] for cell in cells]


def _lengths(draft: Draft, column: int, unit: str) -> Floats:
    lengths = np.array(_each(draft, column, lambda cell: _length(cell, _HOURS_IN[unit])), float)
    return np.where(draft.games, np.nan_to_num(lengths), 0)


def read_times(draft: Draft, days: Sequence[datetime]) -> Times:
    draft = _with_time_settled(draft)
    starts = np.array(_each(draft, draft.first("start"), _time_of_day), float)
    in_use = [c for c in draft.columns(*LENGTHS) if draft.table[c].filled.any()]
    hours, findings = _stated_hours(draft, in_use[0]) if in_use else (np.zeros(len(days)), [])
    if end := draft.first("end"):
        in_dates = [day.hour + day.minute / 60 or np.nan for day in days]
        began = starts if draft.first("start") else np.array(in_dates)
        # An end before its start is past midnight or, on a clock of 12 hours, past twelve.
        clock = 12 if _is_of_12_hours(draft, draft.first("start"), end) else 24
        between = (np.array(_each(draft, end, _time_of_day), float) - began) % clock
        if draft.table[end].is_mostly(Kind.DATE) and not draft.first("start"):
            ends = zip(_each(draft, end, dates.parse), days, strict=True)
            between += [24 * _whole_days(day, readings or ()) for readings, day in ends]
        pause = draft.first("break")
        has_fraction = (draft.numbers(pause) % 1 > 0).any() and not draft.says("minutes", pause)
        is_in_hours = draft.says("hours", pause) or has_fraction
        between -= _lengths(draft, pause, "hours" if is_in_hours else "minutes").clip(0)
        is_stated = draft.table[in_use[0] if in_use else 0].filled
        hours = np.where(is_stated, hours, np.nan_to_num(between).clip(0))
    clocks = {s: time(*divmod(round(s * 60) % 1440, 60)) for s in set(starts[~np.isnan(starts)])}
    lengths = [length or None for length in hours.round(6).tolist()]
    return Times(draft, list(map(clocks.get, starts.tolist())), lengths, findings)


def _is_of_12_hours(draft: Draft, *columns: int) -> bool:
    """Several games, with no am or pm, and no hour that is over 12 or starts with 0."""
    cells = [cell for column in columns for cell in draft.table[column].cells if cell is not None]
    return len(cells) >= 2 * FEWEST_RUNNING and all(
        1 <= cell.total_seconds() / 3600 < 13
        if isinstance(cell, timedelta)
        else _UP_TO_12.fullmatch(as_text(cell))
        for cell in cells
    )


def _whole_days(start: datetime, ends: Iterable[datetime | None]) -> int:
    """The end may be read day first or month first, but no session lasts for weeks."""
    spans = ((end - start).days for end in ends if end)
    return next((days for days in spans if 0 <= days < LONGEST_SESSION / 24), 0)


def _with_time_settled(draft: Draft) -> Draft:
    """A bare Time is when a game began, or how long it took."""
    column = draft.first("start")
    cells = draft.table[column]
    is_open = not (draft.is_stated(column) or draft.first("end", *LENGTHS))
    if not (is_open and key(cells.header) == "time" and cells.filled.any()):
        return draft
    lengths = _lengths(draft, column, "hours")
    if not cells.is_mostly(Kind.TIME) and lengths.min() >= 0:
        return draft.given({column: "hours"})
    if lengths.min() >= 0 and lengths.max() < 12:
        raise what_it_holds(draft, column, "hours", "start")
    return draft


def _stated_hours(draft: Draft, column: int) -> tuple[Floats, list[Finding]]:
    unit, cells = draft.claims[column], draft.table[column]
    hours, is_bare = _lengths(draft, column, unit), ~np.isnan(draft.numbers(column))
    minutes = np.nan_to_num(draft.numbers(draft.first("minutes")))
    if unit == "hours" and not (hours % 1).any() and (minutes < 60).all():
        hours = hours + minutes / 60  # they go on from the whole hours; any others repeat them
    usual = np.median(hours[hours > 0]) if (hours > 0).any() else 0
    if unit == "hours" and is_bare.any() and not draft.is_stated(column):
        if usual > LONGEST_USUAL_SESSION:
            raise what_it_holds(draft, column, "minutes", "hours", UNREAD)
        if 0 < hours.max() < 1:
            raise what_it_holds(draft, column, "days", "hours")
        hundredths = np.round(hours[is_bare & (hours % 1 > 0)] % 1 * 100)
        if np.isin(hundredths, (15, 30, 45)).sum() > max(1, len(hundredths) / 2):
            raise what_it_holds(draft, column, "hours_minutes", "hours")
    if unit == "hours_minutes":
        hours = np.where(is_bare, hours // 1 + hours % 1 / 0.6, hours)
    if (is_faulty := (hours < 0) | (hours > LONGEST_SESSION)).any():
        text = _('"{cell}" is not the length of a session, so that game has no hours')
        odd, hours = is_faulty, np.where(is_faulty, 0, hours)
    else:
        text = _('"{cell}" is read as hours; if it is a time such as 6:00, type it as 6')
        odd = is_bare & (hours > 0) & (hours < SHORTEST_SESSION) & (unit == "hours" and usual > 1)
    if not odd.any():
        return hours, []
    index = int(odd.argmax())
    message = Message.at(cells.where(index), text.format(cell=as_text(cells.cells[index])[:40]))
    return hours, draft.table.recipe.oddity("hours", message)


def _length(cell: Cell, hours_in_unit: float) -> float:
    """In hours; -1 for what is no length."""
    if isinstance(cell, timedelta):
        return cell.total_seconds() / 3600
    text = as_text(cell)[:40].lower()
    if clock := _LENGTH.fullmatch(text):
        return int(clock[1]) + int(clock[2] or 0) / 60
    found = _WITH_UNIT.fullmatch(text)
    if not (found and (numeral := numerals.parse(found[1]))):
        return 0 if means_nothing(text) else -1
    smaller = min(reading for reading in numeral[:2] if isinstance(reading, float))
    return smaller * (1 / 60 if found["minutes"] else 1 if found["hours"] else hours_in_unit)


def _time_of_day(cell: Cell) -> float | None:
    """In hours. None for a date that has no time."""
    if isinstance(cell, timedelta):
        return cell.total_seconds() / 3600
    text = as_text(cell).lower()
    if re.fullmatch(r"0[.,]\d+", text):  # a spreadsheet's part of a day
        return float(text.replace(",", ".")) * 24
    if (clock := _CLOCK.fullmatch(text)) and not text.isdigit():
        hour = int(clock[1]) % 12 + 12 * (clock[3] == "p") if clock[3] else int(clock[1])
        return hour + int(clock[2] or 0) / 60
    moment = next(filter(None, dates.parse(cell)), None)
    return moment.hour + moment.minute / 60 if moment and ":" in text else None


def _whole_numbers(cell: Cell) -> list[int]:
    """Those of `3rd`, or of `12/340`."""
    spans = (places.parse(part) for part in re.split(r" ?/ ?| (?:out )?of | de ", as_text(cell)))
    return [span.first if span else 0 for span in spans]


def read_places(draft: Draft) -> list[tuple[int | None, int | None]]:
    """Each game's place and its number of entrants. They change no sum, so a slip is a blank."""
    finishes, fields = (_each(draft, draft.first(r), _whole_numbers) for r in ("place", "entrants"))
    found = []
    for finish, field in zip(finishes, fields, strict=True):
        place, *rest = finish or [0]
        entrants = (field or rest or [0])[0]
        found.append((place or None, entrants if entrants >= max(place, 2) else None))
    return found
