"""Who is who: one name for each player, and the names that may be slips."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations

from xlfuncs.errors import Location, Message, Setting
from xlfuncs.league.night import Night, Result, add_known
from xlfuncs.tables.headers import key
from xlfuncs.tables.labelling import name_key

_SUMMED = (
    *("points", "extra_points", "rebuys", "add_ons", "knockouts"),
    *("prize", "spend", "winnings", "profit", "icm_value", "won_vs_icm"),
)
# More names than this that are all alike follow a scheme, such as "Seat A", "Seat B".
_MOST_ALIKE = 6


def _merge_repeats(night: Night) -> None:
    """A re-entry or a second sitting is one game: the best place, and all the money."""
    merged: dict[str, Result] = {}
    for result in night.results:
        first = merged.setdefault(result.player, result)
        if first is not result:
            if not first.place <= result.place and result.place == result.place:
                first.place = result.place
            for name in _SUMMED:
                setattr(first, name, add_known(getattr(first, name), getattr(result, name)))
    night.results = list(merged.values())


def unify(nights: list[Night], aliases: Mapping[str, str]) -> list[str]:
    """Give each player one spelling and one result a night. Returns warnings."""
    results = [result for night in nights for result in night.results]
    renamed = {name_key(alias): " ".join(name.split()) for alias, name in aliases.items()}
    seen = {name_key(result.player) for result in results} | set(map(name_key, renamed.values()))
    name_of_id: dict[str, str] = {}
    for result in results:
        if result.player_id:
            result.player = name_of_id.setdefault(result.player_id, result.player)
        for _ in renamed:  # an alias of an alias
            if name_key(result.player) not in renamed:
                break
            result.player = renamed[name_key(result.player)]
    counts = Counter(result.player for result in results)
    spelling: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (name.islower() or name.isupper(), -counts[name])):
        spelling.setdefault(name_key(name), name)
    for result in results:
        result.player = spelling[name_key(result.player)]
    for night in nights:
        _merge_repeats(night)
    unused = [alias for alias in aliases if name_key(alias) not in seen]
    return [
        Message.at(Setting("alias"), f'nobody is called "{alias}"; check its spelling')
        for alias in unused
    ]


def _likenesses(name: str) -> Iterator[str]:
    """Two names share one of these if they differ by accents, a letter, or a surname."""
    plain, digits = key(name)[:40], re.sub(r"\D", "", name)
    yield f"{plain} {digits}"
    if len(plain) > 3:
        yield from (f"{plain[:i]}{plain[i + 1 :]} {digits}" for i in range(len(plain)))
    if len(parts := name.split()) > 1 and len(parts[0]) > 2:
        yield f"{key(parts[0])} {digits}"


def near_misses(nights: list[Night]) -> list[str]:
    """A warning for each pair of similar names that never sat in the same game."""
    played: dict[str, set[int]] = defaultdict(set)
    where: dict[str, Location] = {}
    for number, night in enumerate(nights):
        for result in night.results:
            played[result.player].add(number)
            where.setdefault(result.player, result.where)
    alike: dict[str, list[str]] = defaultdict(list)
    for name in sorted(played, key=lambda name: -len(played[name])):
        for likeness in dict.fromkeys(_likenesses(name)):
            alike[likeness].append(name)
    groups = (names for names in alike.values() if len(names) <= _MOST_ALIKE)
    pairs = dict.fromkeys(pair for names in groups for pair in combinations(names, 2))
    return [
        Message.at(
            where[rare], f'"{rare}" may be "{usual}"; if so, give ', Setting("alias", usual, rare)
        )
        for usual, rare in pairs
        if played[usual].isdisjoint(played[rare]) and not _are_namesakes(usual, rare)
    ]


def _are_namesakes(one: str, other: str) -> bool:
    """Ben Adams and Ben Young share a first name and no more."""
    surnames = [key("".join(name.split()[1:]))[:1] for name in (one, other)]
    return all(surnames) and surnames[0] != surnames[1]
