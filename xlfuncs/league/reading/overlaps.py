"""Tables that tell of the same games: standings that add up nights, and views of one season."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

import numpy as np

from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.league.night import Night, or_zero
from xlfuncs.league.reading import labels, running
from xlfuncs.league.reading.regions import Region
from xlfuncs.league.reading.results import Part
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import Recipe
from xlfuncs.reading.sums import CLOSE
from xlfuncs.translation import N_, _

STANDINGS, SUM, REPEAT = N_("standings"), N_("the sum of other nights"), N_("the same nights again")
MEASURES = ("points", "profit", "winnings")
_FIELDS = (
    "place",
    "points",
    "profit",
    "prize",
    "winnings",
    "buy_in",
    "spend",
    "knockouts",
    "rebuys",
)
# With more nights than this, only those whose names suggest it are tried as sums.
_MOST_TRIED = 200
# With fewer players, one night is the sum of two others by chance too easily.
FEWEST_PLAYERS = 3
# A final may score double. A table whose leader has more than that is in doubt.
FAR_AHEAD = 2
_TABLES_OFFERED = 6


def totals(nights: Iterable[Night], measure: str) -> Counter[str]:
    """By player. Nobody who lacks the figure is in it."""
    sums: Counter[str] = Counter()
    for result in (result for night in nights for result in night.results):
        if not math.isnan(figure := getattr(result, measure)):
            sums[name_key(result.player)] += figure
    return sums


def _are_equal(one: Counter[str], other: Counter[str]) -> bool:
    return any(one.values()) and all(abs(one[p] - other[p]) < CLOSE for p in one.keys() | other)


def _is_sum(night: Night, before: Sequence[Night], after: Sequence[Night]) -> bool:
    """Of all the others, or of two or more that come just before it or just after it."""

    def plus(sums: Counter[str], more: Counter[str]) -> Counter[str]:
        sums.update(more)
        return sums

    for measure in MEASURES:
        own = totals([night], measure)
        for run in (before[::-1], after, [*before, *after]) if any(own.values()) else ():
            sums = accumulate((totals([other], measure) for other in run), plus)
            if any(_are_equal(own, so_far) for count, so_far in enumerate(sums, 1) if count > 1):
                return True
    return False


def _is_nearly_sum(night: Night, others: Sequence[Night]) -> bool:
    """For half of its players, each over several nights. The rest may have a bonus or a slip."""
    played = Counter(player for other in others for player in _players(other))
    for measure in ("points", "profit"):
        own, sums = totals([night], measure), totals(others, measure)
        same = [p for p in own if own[p] and played[p] > 1 and abs(own[p] - sums[p]) < CLOSE]
        if len(same) > 1 and 2 * len(same) >= len(own):
            return True
    return False


def is_named_night(night: Night) -> bool:
    name = night.name
    return bool(night.date or labels.may_name_night(name) or labels.names_month(name))


def _is_standings(part: Part, night: Night) -> bool:
    if len(part.nights) > 1:
        return not night.date and labels.names_standings(night.name)
    roles = Counter(labels.role_of(header) for header in part.table.headers.values())
    has_statistics = "games" in part.table or (roles["statistic"] > 1 and not is_named_night(night))
    return has_statistics or labels.names_standings(night.name)


def _is_by_period(part: Part, parts: Sequence[Part], why: dict[int, str]) -> bool:
    """It has the totals of the other tables in fewer lines, such as one for each month or year."""
    own = [night for night in part.nights if id(night) not in why]
    if len(own) < 2:
        return False
    rest = [n for other in parts if other is not part for n in other.nights if id(n) not in why]
    return len(own) < len(rest) and any(
        len(sums := totals(own, measure)) >= FEWEST_PLAYERS
        and _are_equal(sums, totals(rest, measure))
        for measure in MEASURES
    )


def summaries(parts: Sequence[Part], recipe: Recipe) -> dict[int, str]:
    """Why each night that adds up others is left out, by its `id`."""
    kept = set(map(name_key, (*recipe.keep, *recipe.headers_for("results"))))
    owners = [(part, night) for part in parts for night in part.nights]
    is_open = (
        [
            not {name_key(night.name), name_key(part.layout.region.handle)} & kept
            for part, night in owners
        ]
        if kept
        else [True] * len(owners)
    )
    titled = {
        id(n) for (p, n), may in zip(owners, is_open, strict=True) if may and _is_standings(p, n)
    }
    rest = [night for _part, night in owners if id(night) not in titled]
    # One other table with no night's name may as well be something beside the standings.
    are_nights = len(rest) > 1 or any(
        is_named_night(n) or n.source.file != owners[0][1].source.file for n in rest
    )
    why = dict.fromkeys(titled, STANDINGS) if are_nights else {}
    nights = [night for _part, night in owners]
    for index, night in enumerate(nights if len(nights) <= _MOST_TRIED else ()):
        is_likely = id(night) in titled or len(night.results) >= FEWEST_PLAYERS
        is_numbered = night.date or labels.names_night(night.name) or night.name.isdigit()
        if is_open[index] and is_likely and not is_numbered:
            others = (
                [n for n in run if id(n) not in why]
                for run in (nights[:index], nights[index + 1 :])
            )
            before, after = others
            if _is_sum(night, before, after):
                why.setdefault(id(night), SUM)
            elif len(owners[index][0].nights) == 1 and _is_nearly_sum(night, [*before, *after]):
                why[id(night)] = STANDINGS
    for part in sorted(parts, key=lambda part: len(part.nights)) if len(parts) > 1 else ():
        if name_key(part.layout.region.handle) not in kept and _is_by_period(part, parts, why):
            why |= {id(night): SUM for night in part.nights}
    return why


def _key(night: Night) -> str:
    return f"{night.date:%F}" if night.date else name_key(night.name)


def _players(night: Night) -> set[str]:
    return {name_key(result.player) for result in night.results}


def _clash(one: Night, other: Night) -> bool:
    for measure in _FIELDS:
        own, theirs = totals([one], measure), totals([other], measure)
        if any(abs(own[player] - theirs[player]) > CLOSE for player in own.keys() & theirs):
            return True
    return False


def _join(night: Night, other: Night) -> None:
    """The night gains what the other view of it knows. Whoever that lacks won nothing."""
    results = {name_key(result.player): result for result in night.results}
    for result in other.results:
        own = results.setdefault(name_key(result.player), result)
        for name in _FIELDS:
            if math.isnan(getattr(own, name)):
                setattr(own, name, getattr(result, name))
    night.results = list(results.values())
    has_winnings = any(result.winnings >= 0 for result in night.results)
    for result in night.results if has_winnings else ():
        result.prize, result.winnings = or_zero(result.prize), or_zero(result.winnings)
        if math.isnan(result.profit):
            result.profit = round(result.winnings - result.spend, 9)


def _is_copy(night: Night, other: Night) -> bool:
    return any(_are_equal(totals([night], m), totals([other], m)) for m in (*MEASURES, "place"))


def _is_copied_sheet(night: Night, other: Night) -> bool:
    """`Copy of Game 2` or `Game 2 (2)`, with the results of `Game 2`."""
    short, long = sorted((night.name, other.name), key=len)
    is_named_after = short != long and re.search(rf"(?<!\w){re.escape(short)}(?!\w)", long)
    return bool(is_named_after) and len(night.results) >= FEWEST_PLAYERS and _is_copy(night, other)


def join_views(parts: Sequence[Part], why: dict[int, str], recipe: Recipe) -> dict[int, str]:
    """Of one file. A night that another table has told already adds its figures to that one."""
    kept, joined = set(map(name_key, recipe.keep)), {}
    earlier: list[tuple[Part, Night]] = []
    # The tables that say the most come first, and so keep their nights.
    for part in sorted(parts, key=lambda part: part.layout.shape != "long"):
        own = [night for night in part.nights if id(night) not in why]
        by_key = defaultdict(list)
        for other_part, other in earlier:
            if len(own) > 1 or len(other_part.nights) > 1:
                by_key[_key(other)].append((other_part, other))
        is_kept = name_key(part.layout.region.handle) in kept
        twins = {
            id(n): pair
            for n in own
            for pair in by_key[_key(n)][:1]
            if _players(n) & _players(pair[1])
        }
        if not twins and len(own) > 1 and len(own) * len(earlier) <= _MOST_TRIED**2:
            twins = {id(n): pair for n in own for pair in earlier if _is_copy(n, pair[1])}
            twins = twins if len(twins) == len(own) else {}
        if not twins and len(own) == 1 and len(earlier) <= _MOST_TRIED:
            twins = {id(own[0]): pair for pair in earlier if _is_copied_sheet(own[0], pair[1])}
        for night in own:
            if is_kept or id(night) not in twins:
                earlier.append((part, night))
            elif _clash(night, twins[id(night)][1]):
                raise which_count(
                    [[twins[id(night)][0]], [part]],
                    _("These tables give different results for the same nights. Which count?"),
                )
            else:
                _join(twins[id(night)][1], night)
                joined[id(night)] = REPEAT
    return joined


def _headers(part: Part) -> tuple[str, ...]:
    return tuple(name_key(part.table.headers[n]) for own in part.table.roles.values() for n in own)


def _span(nights: Sequence[Night]) -> tuple[str, str]:
    days = [_key(night) for night in nights]
    return min(days), max(days)


def _kinds(parts: Sequence[Part], why: dict[int, str]) -> Iterator[tuple[object, Part]]:
    """Tables of one kind are parts of one season."""
    counted = [(p, own) for p in parts if (own := [n for n in p.nights if id(n) not in why])]
    headers_of_nights = {
        _headers(p) for p, own in counted if len(p.nights) == 1 and is_named_night(own[0])
    }
    spans = {p: _span(own) for p, own in counted if len(own) > 1 and all(n.date for n in own)}
    for part, own in counted:
        roles = tuple(part.table.roles)
        if all(night.date for night in own):
            # Another layout over the same weeks may add those up, and be out of date.
            first, last = _span(own)
            is_beside = part in spans and any(
                other.layout.shape != part.layout.shape and start < last and first < end
                for other, (start, end) in spans.items()
            )
            yield ("dated", part.layout.shape) if is_beside else "dated", part
        elif len(part.nights) > 1:
            yield (part.layout.shape, frozenset(roles) & labels.OUTCOMES), part
        elif _is_standings(part, own[0]):
            yield id(part), part
        elif is_named_night(own[0]) or _headers(part) in headers_of_nights:
            yield (
                "dated"
                if any(n.date for p, o in counted for n in o if len(p.nights) == 1)
                else "nights",
                part,
            )
        else:
            yield _headers(part), part


def refuse_mixtures(parts: Sequence[Part], why: dict[int, str], recipe: Recipe) -> None:
    """Of one file. Tables of different kinds are seldom different games."""
    kept = set(map(name_key, recipe.keep))
    kinds = defaultdict(list)
    for kind, part in _kinds(parts, why):
        if (
            not {
                name_key(part.layout.region.handle),
                name_key(part.name),
                name_key(part.table.sheet.name),
            }
            & kept
        ):
            kinds[kind].append(part)
    if len(kinds) > 1:
        by_size = sorted(kinds.values(), key=lambda own: -sum(len(part.nights) for part in own))
        raise which_count(by_size, _("These tables may tell of the same games. Which count?"))


def _follows(earlier: Counter[str], later: Counter[str]) -> bool:
    return all(later[player] >= points for player, points in earlier.items()) and later != earlier


def _earlier_balances(parts: Sequence[Part], stated: str | None) -> dict[int, str]:
    """Tables that each give nothing but a Balance may give it as it stood that week."""
    own = [
        part
        for part in parts
        if len(part.nights) == 1 and "buy_in" not in part.table
        if labels.says(part.table["profit"].header, "balance", "total", "running")
    ]
    if len(own) < running.FEWEST_NIGHTS or stated == "no":
        return {}

    def order(part: Part) -> tuple[str, list[int]]:
        night = part.nights[0]
        return str(night.date or ""), list(map(int, re.findall(r"\d{1,9}", night.name)))

    own.sort(key=order)
    if stated:
        return {id(part.nights[0]): STANDINGS for part in own[:-1]}
    balances = pairwise(totals(part.nights, "profit") for part in own)
    pairs = [(new[p], new[p] - old[p]) for old, new in balances for p in new if p in old]
    values, steps = np.array(pairs).reshape(-1, 2).T
    if running.look_running(values, steps, "profit"):
        raise running.asked(own[-1].table.where("profit", None))
    return {}


def among_lone_nights(parts: Sequence[Part], recipe: Recipe) -> dict[int, str]:
    """Tables of one night each may be the standings week by week, or one may be the season's."""
    kept, stated = set(map(name_key, recipe.keep)), recipe.choice("running", ("yes", "no"))
    scored = [(totals(part.nights, "points"), part) for part in parts if len(part.nights) == 1]
    scored = sorted(
        (each for each in scored if len(each[0]) >= FEWEST_PLAYERS),
        key=lambda each: each[0].total(),
    )
    if len(scored) < 2 or stated == "no":
        return _earlier_balances(parts, stated)
    (most, last), others = scored[-1], scored[:-1]
    where = last.table.where("points", None)
    is_worded = labels.says(last.name, "standing") or labels.says(
        last.table["points"].header, "total"
    )
    if len(scored) + is_worded > 2 and all(_follows(a[0], b[0]) for a, b in pairwise(scored)):
        if stated:
            return {id(part.nights[0]): STANDINGS for _points, part in others}
        raise running.asked(where)
    is_far_ahead = max(most.values()) > FAR_AHEAD * max(
        max(points.values()) for points, _part in others
    )
    is_told = (
        labels.names_night(last.name)
        or {name_key(last.name), name_key(last.layout.region.handle)} & kept
    )
    if is_far_ahead and len(others) > 1 and not is_told:
        text = _('"{name}" has far more points than any other night. What is it?').format(
            name=last.name
        )
        answers = [
            Answer(_("Standings: leave it out"), (Setting("ignore", last.layout.region.handle),)),
            Answer(_("A night: count it"), (Setting("keep", last.layout.region.handle),)),
        ]
        raise question("high-points", Message.at(where, text), answers)
    return {}


def called(regions: Sequence[Region]) -> str:
    first, more = regions[0], len(regions) - 1
    text = f'"{first.name}" ({first.area})' if first.titles else str(first.area)
    return text + (" " + _("and {count} more").format(count=more)) * bool(more)


def only(regions: Sequence[Region]) -> Answer:
    settings = tuple(Setting("table", region.handle) for region in regions)
    # Next week's file may have one more table like these, which must not be left out.
    return Answer(_("Only {value}").format(value=called(regions)), settings, len(regions) == 1)


def which_count(groups: Sequence[Sequence[Part]], text: str) -> FindingError:
    regions = [[part.layout.region for part in group] for group in groups]
    every = tuple(Setting("keep", region.handle) for own in regions for region in own)
    answers = [*map(only, regions[:_TABLES_OFFERED]), Answer(_("All of them together"), every)]
    second = regions[1][0]
    where = second.sheet.where(second.area.top, second.area.left)
    return question("which-tables", Message.at(where, text), answers)
