"""Who is who: one name for each player, and the names that may be slips."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from xlfuncs.errors import Location, Message, Setting
from xlfuncs.findings import Answer, Finding
from xlfuncs.league.night import Night, Result, add_known
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.vocabulary import key
from xlfuncs.translation import _

_SUMMED = (
    *("points", "extra_points", "rebuys", "add_ons", "knockouts"),
    *("prize", "spend", "winnings", "profit", "icm_value", "won_vs_icm"),
    *("paid", "shared_cost", "pool_cost", "games"),
)
# More names than this that are all alike follow a scheme, such as "Seat A", "Seat B".
_MOST_ALIKE = 6
APOSTROPHES = "\u2019\u2018\u00b4`"  # as phones and other keyboards type them
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(name: str) -> str:
    return _CONTROL.sub("", name) or name


def plain_key(name: str) -> str:
    """Like `name_key`, and the same without accents or with another apostrophe."""
    straight = re.sub(f"[{APOSTROPHES}]", "'", name)
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name_key(straight)))


def find(name: str, among: Iterable[str]) -> str | None:
    """The name as it is spelled among others, unless two of them fit it equally well."""
    others = list(among)
    for key_of in (name_key, plain_key):
        wanted = key_of(name)
        if fitting := {other for other in others if key_of(other) == wanted}:
            return fitting.pop() if len(fitting) == 1 else None
    return None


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


def _apply_aliases(results: list[Result], aliases: Mapping[str, str]) -> list[Finding]:
    renamed = {name_key(alias): " ".join(name.split()) for alias, name in aliases.items()}
    typed = {result.player for result in results}
    seen = set(map(name_key, typed | set(renamed.values())))
    new_names = {}
    for name in typed:
        new_name = printable(name)
        for _alias in renamed:  # an alias of an alias
            new_name = renamed.get(name_key(new_name), new_name)
        new_names[name] = new_name
    name_of_id: dict[str, str] = {}
    for result in results:
        if result.player_id:
            result.player = name_of_id.setdefault(result.player_id, result.player)
        result.player = new_names[result.player]
    return [nobody_called("alias", alias) for alias in aliases if name_key(alias) not in seen]


def nobody_called(setting: str, name: str) -> Finding:
    problem = _('nobody is called "{name}"; check its spelling').format(name=name)
    return Finding("warning", "unknown-name", Message.at(Setting(setting), problem))


def _spellings(nights: list[Night], roster: Sequence[str]) -> dict[str, str]:
    """The one spelling of each name. José and Jose are two if they met, or are both listed."""
    counts = Counter(result.player for night in nights for result in night.results)

    def preference(name: str) -> tuple[bool, bool, int]:
        return name.islower() or name.isupper(), name.isascii(), -counts[name]

    by_key: dict[str, str] = {}
    for name in (*roster, *sorted(counts, key=preference)):
        by_key.setdefault(name_key(name), name)
    spelling = {name: by_key[name_key(name)] for name in counts}
    alike = defaultdict(list)
    for name in by_key.values():
        alike[plain_key(name)].append(name)
    for first, *others in alike.values():
        if not others or set(others) & set(roster):
            continue
        group = {first, *others}
        tables = ({spelling[result.player] for result in night.results} for night in nights)
        if all(len(group & table) < 2 for table in tables):
            spelling = {typed: first if name in group else name for typed, name in spelling.items()}
    return spelling


def unify(
    nights: list[Night], aliases: Mapping[str, str], roster: Sequence[str] = ()
) -> list[Finding]:
    """Give each player one spelling, which is the roster's, and one result a night."""
    results = [result for night in nights for result in night.results]
    findings = _apply_aliases(results, aliases)
    spelling = _spellings(nights, roster)
    for result in results:
        result.player = spelling[result.player]
    for night in nights:
        _merge_repeats(night)
    return findings


def _likenesses(name: str) -> Iterator[str]:
    """Two names share one of these if they differ by accents, a letter, or a surname."""
    plain, digits = key(name)[:40], re.sub(r"\D", "", name)
    yield f"{plain} {digits}"
    if len(plain) > 3:
        yield from (f"{plain[:i]}{plain[i + 1 :]} {digits}" for i in range(len(plain)))
    if len(parts := name.split()) > 1 and len(parts[0]) > 2:
        yield f"{key(parts[0])} {digits}"


def near_misses(nights: list[Night], roster: Sequence[str] = ()) -> list[Finding]:
    """A warning for each pair of similar names that never sat in the same game.

    The spellings on a league's own list of players are not in doubt.
    """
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
    findings = []
    for pair in pairs:
        usual, rare = sorted(pair, key=lambda name: name not in roster)
        if rare in roster or played[usual] & played[rare] or _are_namesakes(usual, rare):
            continue
        doubt = _('"{rare}" may be "{usual}"').format(rare=rare, usual=usual)
        joined = Answer(_("They are one player"), (Setting("alias", usual, rare),))
        findings.append(
            Finding("warning", "similar-names", Message.at(where[rare], doubt), (joined,))
        )
    return findings


def _are_namesakes(one: str, other: str) -> bool:
    """Ben Adams and Ben Young share a first name and no more."""
    surnames = [key("".join(name.split()[1:]))[:1] for name in (one, other)]
    return all(surnames) and surnames[0] != surnames[1]
