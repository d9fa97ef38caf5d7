"""Reading a number or a word that the user stated as an option or keyword."""

import numbers

from xlfuncs import numerals
from xlfuncs.errors import Part, Setting, XlfuncsError
from xlfuncs.reading import typed
from xlfuncs.reading.vocabulary import words

_MOST = 1_000_000
# The words that settings take, as they are typed in Portuguese, without accents.
_PORTUGUESE = {
    "last": ("ultima", "ultimo"),
    "all": ("todas", "todos", "tudo"),
    "everyone": ("todos", "todas"),
    "winners": ("ganhadores", "vencedores"),
    "night": ("noite", "etapa"),
    "player": ("jogador", "pessoa"),
}


def says(text: str, word: str) -> bool:
    """Whether the text is this word, in either language. An article may come first."""
    typed_words = [each for each in words(text) if each not in ("the", "a", "o", "as", "os")]
    return " ".join(typed_words) in (word, *_PORTUGUESE[word])


def read_count(given: object, setting: Setting, least: int = 0) -> int:
    if isinstance(given, str) and given.strip().isdecimal() and len(given) < 20:
        given = int(given)
    if isinstance(given, numbers.Real) and not isinstance(given, bool):
        number = float(given)
        if least <= number <= _MOST and number.is_integer():
            return int(number)
    raise XlfuncsError.at(setting, f"{given} will not do; give a whole number from {least} up")


def read_amount(given: float | str, setting: Setting) -> float:
    return typed.amount(given, setting)


def read_step(given: float | str, setting: Setting) -> float:
    """What money or chips are rounded to."""
    step = read_amount(given, setting)
    if step < 0.01 or round(step, 2) != step:
        raise XlfuncsError.at(setting, f"{given} will not do; give an amount such as 0.50 or 25")
    return step


def read_signed(text: str, setting: Part, decimal: str | None = None) -> float:
    """An amount that may be below 0. `decimal` is the mark's name, if the user stated it."""
    numeral = numerals.parse(text)
    if numeral is None or numeral.percent:
        raise XlfuncsError.at(setting, f'"{text}" is not an amount; type one such as 45 or -12.50')
    amount = numeral.only_value
    if amount is None and decimal:
        amount = numeral.with_comma if decimal in ("comma", ",") else numeral.with_point
    if amount is None:
        raise XlfuncsError.at(setting, f'"{text}" can be read in two ways; leave out the separator')
    return amount
