"""Reading a whole number that the user stated as an option or keyword."""

import numbers

from xlfuncs.errors import Setting, XlfuncsError

_MOST = 1_000_000


def read_count(given: object, setting: Setting, least: int = 0) -> int:
    if isinstance(given, str) and given.strip().isdecimal():
        given = int(given)
    if isinstance(given, numbers.Real) and not isinstance(given, bool):
        number = float(given)
        if least <= number <= _MOST and number.is_integer():
            return int(number)
    raise XlfuncsError.at(setting, f"{given} will not do; give a whole number from {least} up")
