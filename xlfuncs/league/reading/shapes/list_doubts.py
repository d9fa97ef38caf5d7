"""What stands between the nights of a typed list: names with no result, and titles."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlfuncs.league.reading import labels
from xlfuncs.league.reading.shapes.list_line import Item
from xlfuncs.reading.vocabulary import common, key

# A line of more words than this, and no figure, is a remark.
LONGEST_NAME = 3
# Names of so few letters, such as Di, are often a word in one of our languages too.
_SHORT_NAME = 3


class Entry(NamedTuple):
    row: int
    text: str
    item: Item | None


def _looks_like_name(text: str) -> bool:
    words = text.split()
    is_plain = re.fullmatch(r"[^\W\d][\w .'’-]*", text) and len(words) <= LONGEST_NAME
    is_ours = labels.is_label(text) or labels.names_night(text) or key(text) in common("in_dates")
    is_ours &= len(text) > _SHORT_NAME
    has_capitals = len(words) == 1 or all(word[0].isupper() for word in words)
    return bool(is_plain and has_capitals and not is_ours)


def bare_names(line: str) -> list[str]:
    """Those of `Di`, `- Di` or `Also played: Di, Ed`. None, if it says anything else."""
    lead, _colon, rest = line.strip("-*• ").rpartition(":")
    names = [name.strip() for name in re.split(r"[,;&]| and ", rest)]
    is_aside = labels.says(lead, "aside")  # Host: Di
    return names if all(map(_looks_like_name, names)) and not is_aside else []


def names_under(
    nights: Sequence[Sequence[Entry]], entries: Sequence[Entry]
) -> Iterator[list[Entry]]:
    """For each night, the lines of bare names between it and the next night's title."""
    results = {entry.row for night in nights for entry in night}
    others = {e.row: e for e in entries if e.row not in results}
    starts = [night[0].row for night in nights[1:]]
    for night, end in zip(nights, [*starts, 0], strict=True):
        stop = end or entries[-1].row + 1
        gap = [others[row] for row in range(night[0].row, stop) if row in others]
        named = [entry for entry in gap if bare_names(entry.text)]
        if end and named:
            # One name in the last paragraph before a night is that night's title.
            top = gap[-1].row
            while top - 1 in others:
                top -= 1
            heading = [name for e in named if e.row >= top for name in bare_names(e.text)]
            if len(heading) == 1 and named[-1].row - 1 not in results:
                named.pop()
        yield named
