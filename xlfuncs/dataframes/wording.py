"""Errors and warnings, worded for a caller in Python."""

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from xlfuncs.errors import Message, Setting, XlfuncsError

# Options that are repeated on the command line, and are one dict with a plural name here.
_PLURALS = {"column": "columns", "alias": "aliases", "price": "prices", "rate": "rates"}
_LISTS = ("ignore", "keep", "accept")
_NUMBERS = ("price", "rate", "pool", "best", "places", "bounty")
_FLAGS = ("cents", "strict")
_DECIMAL_MARKS = {"point": ".", "comma": ","}


def _literal(text: object) -> str:
    return json.dumps(text, ensure_ascii=False)


def as_keyword(setting: Setting) -> str:
    """`--pool-is whole` is `pool_is="whole"` here."""
    name, key, text = setting.name.replace("-", "_"), setting.key, setting.value
    keyword = _PLURALS.get(name, name)
    if text is None:
        return f"{keyword}=True" if name in _FLAGS else keyword
    if name == "decimal":
        text = _DECIMAL_MARKS.get(text, text)
    if name in _LISTS:
        return f"{keyword}=[{_literal(text if key is None else f'{key}={text}')}]"
    is_number = name in _NUMBERS and text.replace(".", "", 1).isdigit()
    value = text if is_number else _literal(text)
    return f"{keyword}={value}" if key is None else f"{keyword}={{{_literal(key)}: {value}}}"


def _worded(message: str) -> str:
    """The settings of one answer stand side by side, and become the arguments of one call."""
    text = ""
    answer: list[Setting] = []
    for part in (*Message(message).parts, ""):
        if isinstance(part, Setting):
            answer.append(part)
        elif not (answer and part == " "):
            text += _as_arguments(answer) + str(part)
            answer = []
    return text


def _as_arguments(settings: list[Setting]) -> str:
    """Each keyword once, since a call can have it no more often."""
    arguments = []
    for name in dict.fromkeys(setting.name for setting in settings):
        same = [setting for setting in settings if setting.name == name]
        if len(same) == 1:
            arguments.append(as_keyword(same[0]))
        elif name in _LISTS or same[0].key is None:
            arguments.append(f"{name}={_literal([setting.typed for setting in same])}")
        else:
            keys = dict.fromkeys(setting.key for setting in same)
            lists = {key: [s.value for s in same if s.key == key] for key in keys}
            given = {key: each[0] if len(each) == 1 else each for key, each in lists.items()}
            arguments.append(f"{_PLURALS.get(name, name)}={_literal(given)}")
    return ", ".join(arguments)


@contextmanager
def reporting(strict: bool) -> Iterator[list[str]]:
    """Words errors for Python, and raises or issues the warnings put in the list."""
    found: list[str] = []
    try:
        yield found
        if strict and found:
            raise XlfuncsError(found[0])
    except XlfuncsError as error:
        error.args = (_worded(error.message),)
        raise error.with_traceback(None) from None
    for message in found:
        warnings.warn(_worded(message), stacklevel=4)
