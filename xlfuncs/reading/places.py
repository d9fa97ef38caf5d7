"""Finishing places as people write them."""

import re
from functools import cache
from typing import NamedTuple

from xlfuncs.reading.vocabulary import COMMON_WORDS, key, phrases_in

ENDING = r"\.?\s?(?:st|nd|rd|th|ème|eme|ère|er|re|do|ro|to|te|[ºª°oe])"
WORD = r"(?:places?|lugar(?:es)?|puestos?|platz|plätze|post[oi])"
_NUMBER = rf"([1-9]\d{{0,2}}[,.]\d{{3}}|0*[1-9]\d{{0,6}})(?:[.,]00?)?(?:{ENDING}|\.)?"
# Groups: the two ends of a range.
PATTERN = (
    rf"(?:{WORD}\s?)?(?:t-?\s?|=|#)?{_NUMBER}"
    rf"(?:\s?(?:[-–—]|to|a|ao|al|à|bis)\s?{_NUMBER})?(?:\s?(?:=|t|\(tie\)|\(t\)))?(?:\s{WORD})?"
)
_PLACE = re.compile(PATTERN, re.IGNORECASE)
_MEDALS = {"🥇": 1, "🥈": 2, "🥉": 3}
_NAME = re.compile(r"[🥇🥈🥉]\ufe0f?|[^\W\d]+(?:[- ]up\b|-campe\w+)?", re.IGNORECASE)
_LONGEST_PLACE = 40


class Span(NamedTuple):
    first: int
    last: int


@cache
def _place_named() -> dict[str, int]:
    places = phrases_in(COMMON_WORDS, "places")
    return {key(name): int(place) for place, names in places.items() for name in names}


def with_numbers(text: str) -> str:
    """The text with `first` or a gold medal as `1st`, and so on. A medal beside its place goes."""

    def numbered(name: re.Match[str]) -> str:
        place = _MEDALS.get(name[0][0]) or _place_named().get(key(name[0]))
        return f"{ordinal(place)} " if place else name[0]

    text = re.sub(rf"[🥇🥈🥉]\ufe0f? ?(?=[123](?:{ENDING}|[.:)]?(?: |$)))", "", text)
    return " ".join(_NAME.sub(numbered, text).split())


def parse(text: str) -> Span | None:
    """`3`, `3rd`, `3º`, `T3`, `third`, or a range such as `10th-12th` in either order."""
    if len(text) >= _LONGEST_PLACE:
        return None
    match = _PLACE.fullmatch(text) or _PLACE.fullmatch(with_numbers(text))
    if not match:
        return None
    ends = [int(re.sub("[.,]", "", end)) for end in match.groups() if end]
    return Span(min(ends), max(ends))


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < place % 100 < 14 else place % 10, "th")
    return f"{place}{ending}"
