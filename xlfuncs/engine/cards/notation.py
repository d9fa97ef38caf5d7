"""Ranges as players write them: `22+,A2s+,KTo+`."""

import re
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, two_way
from xlfuncs.engine.cards.hands import CLASSES, NAMES, RANKS, SIDE, SUITS
from xlfuncs.errors import XlfuncsError

_RANK = "[akqjt2-9]"
_HAND = rf"({_RANK})({_RANK}|x)([so]?)"
_NUMBER = r"(\d+\.?\d*|\.\d+)"
_LONGEST = 32_767  # as much as a cell holds
_LONGEST_ITEM = 60
_SPELLINGS = str.maketrans("♠♥♦♣♤♡♢♧–—−", "shdcshdc---", "\ufe0f")


class _BadItemError(Exception):
    """Why an item cannot be read, and the mend."""


_NOT_A_HAND = "is not a hand or range; write it like 77+, A5s, KTo+, A5s-A2s or 15%"


def read_cards(text: str) -> tuple[int, int] | None:
    """The two cards of a text such as `AsKs`, or None if it is something else."""
    typed = re.sub(r"[\s,]", "", text.lower().translate(_SPELLINGS)).replace("10", "t")
    if not re.fullmatch(f"({_RANK}[{SUITS}]){{2}}", typed):
        return None
    first, second = (4 * _rank(typed[at]) + SUITS.index(typed[at + 1]) for at in (0, 2))
    return first, second


def read(text: str, name: str) -> Floats:
    """The weight of each class. `name` is what an error calls the text."""
    weights = np.zeros(CLASSES)
    for item in _items(text, name):
        classes, colon, weight = item.lower().translate(_SPELLINGS).partition(":")
        try:
            weights[_classes(classes)] = _weight(weight) if colon else 1
        except _BadItemError as fault:
            raise XlfuncsError(f'{name} has "{item[:30]}", which {fault}', "#VALUE!") from None
    return weights


def _items(text: str, name: str) -> list[str]:
    if len(text) > _LONGEST:
        raise XlfuncsError(
            f"{name} has {len(text):,} characters, and the limit is {_LONGEST:,}; "
            "merge its items, as in 22+,A2s+",
            "#VALUE!",
        )
    for word in text.split():
        if len(item := max(re.split("[,;]", word), key=len)) > _LONGEST_ITEM:
            raise XlfuncsError(f'{name} has "{item[:30]}", which {_NOT_A_HAND}', "#VALUE!")
    # Split at its comma, "A5s:0,55" would quietly add a pair of fives.
    if found := re.search(r"[^\s,;]*(:0,\d+(?![^\s,;])|(?<![\w.:])\d+,\d%)", text):
        raise XlfuncsError(
            f'{name} has "{found[0][-30:]}", whose comma may be a decimal mark; '
            "use a point for decimals, or put a space after the comma",
            "#VALUE!",
        )
    text = re.sub(r"(?i)\b(any) two\b|\btop ", r"\1", " ".join(text.split()))
    text = re.sub(r" ?([-–—−:]) ?| ([+%])", r"\1\2", text)
    items = re.findall(r"[^\s,;]+", text)
    if not items:
        raise XlfuncsError(f"{name} is blank; give a range such as 22+,A2s+ or 15%", "#VALUE!")
    return items


def _weight(text: str) -> float:
    if found := re.fullmatch(f"{_NUMBER}(%?)", text):
        weight = float(found[1]) / (100 if found[2] else 1)
        if weight <= 1:
            return weight
    raise _BadItemError("needs a weight from 0 to 1 after the colon, as in A5s:0.5")


def _rank(letter: str) -> int:
    return RANKS.index(letter.upper())


def _classes(item: str) -> list[int]:
    if item in ("any", "random"):
        return list(range(CLASSES))
    if item == "none":
        return []
    if found := re.fullmatch(f"{_NUMBER}%", item):
        if float(found[1]) > 100:
            raise _BadItemError("is more than all the hands; give up to 100%")
        return [int(best) for best in np.flatnonzero(two_way.best_hands(float(found[1]) / 100))]
    if read_cards(item):
        raise _BadItemError("names suits; in a range, write AKs for suited or AKo for offsuit")

    item = item.replace("10", "t")
    if found := re.fullmatch(rf"{_HAND}(\+?)", item):
        first, second, suits, plus = found.groups()
        ranks = _with_kickers(first, bool(plus)) if second == "x" else _upward(first, second, plus)
    elif (found := re.fullmatch(f"{_HAND}-{_HAND}", item)) and "x" not in item:
        suits = found[3]
        if found[6] != suits:
            raise _BadItemError("has ends of different kinds; write it like A5s-A2s")
        ranks = _run(_ranks(found[1], found[2]), _ranks(found[4], found[5]))
    else:
        raise _BadItemError(_NOT_A_HAND)
    if not ranks or (suits and ranks[0][0] == ranks[0][1]):
        raise _BadItemError(_NOT_A_HAND)
    kinds = {"s": [True], "o": [False], "": [True, False]}[suits]
    return [hands.class_of(high, low, suited) for high, low in ranks for suited in kinds]


def _ranks(first: str, second: str) -> tuple[int, int]:
    high, low = sorted((_rank(first), _rank(second)))
    return high, low


def _with_kickers(letter: str, and_better: bool) -> list[tuple[int, int]]:
    """`Kx`, or `Tx+`."""
    highs = range(_rank(letter) + 1) if and_better else [_rank(letter)]
    return [(high, low) for high in highs for low in range(high + 1, SIDE)]


def _upward(first: str, second: str, plus: str) -> list[tuple[int, int]]:
    """One hand; with a plus, the better pairs or the better kickers too."""
    high, low = _ranks(first, second)
    if not plus:
        return [(high, low)]
    if high == low:
        return [(rank, rank) for rank in range(high + 1)]
    return [(high, kicker) for kicker in range(high + 1, low + 1)]


def _run(one_end: tuple[int, int], other_end: tuple[int, int]) -> list[tuple[int, int]]:
    """`JJ-88` and `T9s-65s` step both cards down, and `A5s-A2s` the kicker alone."""
    (high, low), (last_high, last_low) = sorted((one_end, other_end))
    if low - high == last_low - last_high:
        return [(high + step, low + step) for step in range(last_high - high + 1)]
    if high == last_high and low != high:
        return [(high, kicker) for kicker in range(low, last_low + 1)]
    raise _BadItemError("has ends that do not match; write it like JJ-88 or A5s-A2s")


def write(weights: Floats) -> str:
    """Pairs, then suited hands, then offsuit ones, each from the top."""
    rounded: list[float] = weights.round(12).tolist()
    if min(rounded) == 1:
        return "any"
    lines = [[hands.class_of(rank, rank, False) for rank in range(SIDE)]]
    for suited in True, False:
        for high in range(SIDE - 1):
            lines.append([hands.class_of(high, low, suited) for low in range(high + 1, SIDE)])
    return ",".join(item for line in lines for item in _runs(line, rounded)) or "none"


def _runs(line: list[int], weights: list[float]) -> Iterator[str]:
    """An item for each stretch of equal weight in a line of classes."""
    for weight, group in groupby(line, weights.__getitem__):
        if not weight:
            continue
        run = list(group)
        if len(run) == 1:
            item = NAMES[run[0]]
        elif run[0] == line[0]:
            item = f"{NAMES[run[-1]]}+"
        else:
            item = f"{NAMES[run[0]]}-{NAMES[run[-1]]}"
        yield item if weight == 1 else f"{item}:{np.format_float_positional(weight)}"
