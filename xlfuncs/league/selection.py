"""The order of a league's nights, and finding one that the user names."""

import datetime
from contextlib import suppress

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.night import Night
from xlfuncs.league.stated import says
from xlfuncs.reading.labelling import name_key

ALL_NIGHTS, LAST_NIGHT = "all", "last"


def in_order(nights: list[Night]) -> list[Night]:
    """By date if every night has one, and otherwise as they were read."""
    if all(night.date for night in nights):
        return sorted(nights, key=lambda night: str(night.date))
    return nights


def find_nights(nights: list[Night], text: str) -> set[int] | None:
    """The positions of the nights with this name, date or number.

    Empty for a night that is still to come, and None if there is no such night.
    """
    text = text.strip()
    if named := {i for i, night in enumerate(nights) if name_key(night.name) == name_key(text)}:
        return named
    if text.isdecimal() and len(text) <= 3 and int(text) > 0:
        return {int(text) - 1} & set(range(len(nights)))
    days = {i: night.date.date() for i, night in enumerate(nights) if night.date}
    with suppress(ValueError):
        wanted = datetime.datetime.fromisoformat(text).date()
        if days and (wanted in days.values() or wanted > max(days.values())):
            return {i for i, day in days.items() if day == wanted}
    return None


def unknown_night(setting: str, text: str, nights: list[Night]) -> XlfuncsError:
    mend = f'no night is called "{text}"; give its name, date or number, such as '
    return XlfuncsError.at(Setting(setting), mend, Setting(setting, nights[-1].name))


def final_among(nights: list[Night], named: str) -> Night | None:
    """The final, if it has been played. It ends the season."""
    if not (named and nights):
        return None
    found = {len(nights) - 1} if says(named, LAST_NIGHT) else find_nights(nights, named)
    if found is None:
        raise unknown_night("final_night", named, nights)
    if found and max(found) < len(nights) - 1:
        late = nights[max(found) + 1]
        raise XlfuncsError.at(
            late.source,
            f'"{late.name}" comes after the final; check its date, or start a new season',
        )
    return nights[-1] if found else None
