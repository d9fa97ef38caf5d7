"""Standings that a league keeps among its results, which would count every night twice."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from xlfuncs.errors import Message, Setting
from xlfuncs.league.night import Night
from xlfuncs.league.reading import words
from xlfuncs.league.reading.figures import CLOSE
from xlfuncs.league.reading.layouts import labels
from xlfuncs.tables.labelling import name_key

HIGH_POINTS = "high-points"
_MEASURES = ("points", "profit", "winnings")
# With fewer players, one night is the sum of two others by chance.
_FEWEST_PLAYERS = 3
# A night whose best score is this many times any other night's may be no night.
_TOWERING = 1.75

Sums = dict[str, float]


_name_key = lru_cache(maxsize=4096)(name_key)


def _by_player(night: Night, measure: str) -> Sums:
    sums: Sums = {}
    for result in night.results:
        if not math.isnan(amount := getattr(result, measure)):
            player = _name_key(result.player)
            sums[player] = sums.get(player, 0) + amount
    return sums


def _is_named_as_night(night: Night) -> bool:
    return labels.is_night(night.name, short=False) or night.name.isdigit()


def _matches(night: Night, own: Sums, sums: Sums, times: int = 1) -> bool:
    """A total that is added up by hand may have a slip in it."""
    counted = {player: amount for player, amount in own.items() if amount}
    right = sum(
        abs(times * amount - sums.get(p, 0)) < times * CLOSE for p, amount in counted.items()
    )
    return right >= 0.75 * len(counted) and right >= _FEWEST_PLAYERS + _is_named_as_night(night)


def _add(sums: Sums, more: Sums) -> None:
    for player, amount in more.items():
        sums[player] = sums.get(player, 0) + amount


def _sums_of(nights: list[Night], measure: str) -> Iterator[int]:
    """The nights that add up those before them, or those since the last such, or all the rest."""
    own = {n: found for n, night in enumerate(nights) if (found := _by_player(night, measure))}
    so_far: Sums = {}
    since: Sums = {}
    kept: list[int] = []
    last_total = 0
    for n, amounts in own.items():
        spans = ((so_far, len(kept)), (since, len(kept) - last_total))
        if any(count > 1 and _matches(nights[n], amounts, sums) for sums, count in spans):
            yield n
            since, last_total = {}, len(kept)
        else:
            kept.append(n)
            _add(so_far, amounts)
            _add(since, amounts)
    if len(kept) > 2:
        yield from [n for n in kept if _matches(nights[n], own[n], so_far, times=2)][:1]


def _is_copy(night: Night, other: Night) -> bool:
    """Whether it tells of the same game, and of nothing that the other does not."""
    if {name_key(r.player) for r in night.results} != {name_key(r.player) for r in other.results}:
        return False
    pairs = ((_by_player(night, m), _by_player(other, m)) for m in ("place", *_MEASURES))
    return all(not own or own == theirs for own, theirs in pairs)


def find_summaries(nights: list[Night], tables: list[int]) -> dict[int, str]:
    """Why each of some nights is none, by index. `tables` numbers the table of each night."""
    found = {n: "the sum of other nights" for m in _MEASURES for n in _sums_of(nights, m)}
    sizes = Counter(tables)
    titled = [
        n
        for n, night in enumerate(nights)
        if sizes[tables[n]] > 1
        and labels.is_summary(night.name)
        and "special" not in words.ideas(night.name)
    ]
    if len(titled) < len(nights) / 2 or len(titled) == 1 < len(nights):
        found = dict.fromkeys(titled, "standings") | found
    first_named: dict[tuple[str, str], int] = {}
    for n, night in enumerate(nights):
        first = first_named.setdefault((night.source.file, name_key(night.name)), n)
        if tables[first] != tables[n] and not found.keys() & {first, n}:
            if _is_copy(night, nights[first]):
                found[n] = "a copy of another night"
            elif _is_copy(nights[first], night):
                found[first] = "a copy of another night"
    return found


def warn_of_likely_summaries(nights: list[Night]) -> Iterator[Message]:
    """Points that tower over every other night's, or that only ever grow."""
    scored = [(night, points) for night in nights if (points := _by_player(night, "points"))]
    if len(scored) < 3:
        return
    if_right = Message(", or if it is right ", Setting("accept", HIGH_POINTS))
    *others, (night, points) = sorted(scored, key=lambda pair: max(pair[1].values()))
    everybody = set().union(*(found for _, found in others))
    is_towering = max(points.values()) > _TOWERING * max(others[-1][1].values()) > 0
    is_special = _is_named_as_night(night) or "special" in words.ideas(night.name)
    if is_towering and not is_special and len(everybody & points.keys()) >= 0.75 * len(everybody):
        said = f'"{night.name}" counts as a night, but may be standings; give '
        yield Message.at(night.results[0].where, said, Setting("ignore", night.name), if_right)
    steps = list(
        zip((found for _, found in scored), (found for _, found in scored[1:]), strict=False)
    )
    grows = all(
        later != before
        and all(later.get(player, -1) >= amount for player, amount in before.items())
        for before, later in steps
    )
    if grows and len(everybody) >= _FEWEST_PLAYERS:
        last = scored[-1][0]
        said = "everybody's points only grow, and are added up; for running totals give "
        only_last = Setting("only", last.name, key="Event")
        yield Message.at(last.results[0].where, said, only_last, if_right)
