"""Names under their places, with a row for each night; or beside them, with a column for each."""

import re

from xlfuncs.errors import Setting
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import PlacedCell, View, is_blank, is_most
from xlfuncs.tables.places import with_numbers

_BESIDE_NAMES = ("prize", "points", "bounty", "knockouts", "rebuy", "add_on", "profit")


def _place(label: PlacedCell) -> int:
    """From `2nd`, `Platz 2`, `2nd prize` or `Runner-up`; 0 for any other label."""
    if labels.is_night(label.cell, short=False):
        return 0
    numbers = re.findall(r"\d+", with_numbers(label.text))
    if len(numbers) == 1 and len(numbers[0]) < 4:
        return int(numbers[0])
    return words.named_place(label.text)


def _places_across(view: View, header: int) -> dict[int, int]:
    """The place at each position that has names under it, if they run 1, 2, 3 and so on."""
    below = view.after(header)[:20]
    found = {
        position: place
        for position, label in view.labels(header).items()
        if (place := _place(label))
        and any(labels.is_name(view.cell(line, position)) for line in below)
    }
    run = sorted(found.values())
    return found if len(run) > 1 and run == list(range(1, len(run) + 1)) else {}


def _figures_beside(view: View, header: int, places: dict[int, int]) -> dict[int, dict[str, int]]:
    """For each place's position, those of its figures, as in `1st, Prize, 2nd, Prize`."""
    position_of = {place: position for position, place in places.items()}
    spare = {at: label for at, label in view.labels(header).items() if at not in places}
    roles = {at: words.suggested_role(label.text) for at, label in spare.items()}
    beside: dict[int, dict[str, int]] = {position: {} for position in places}
    for at, label in spare.items():
        owner = position_of.get(_place(label))
        role = roles[at] or ("prize" if "money" in words.ideas(label.text) else "")
        if not owner and at > min(places) and (at < max(places) or role in beside[min(places)]):
            owner = max(position for position in places if position < at)
        if owner and (role in _BESIDE_NAMES or _place(label)):
            beside[owner][
                role if role in _BESIDE_NAMES else re.sub(r"[\d#]", "", label.text).strip()
            ] = at
    return beside


def _lines_of_figures(
    view: View, header: int, nights: list[int], at: int
) -> dict[int, dict[str, int]]:
    """For each night's line, those of its figures: one that follows it, or one for all nights."""
    found: dict[int, dict[str, int]] = {night: {} for night in nights}
    for line in set(view.after(header)).difference(nights):
        role = words.suggested_role(view.spot(line, at).text)
        before = [night for night in nights if night < line]
        if role in _BESIDE_NAMES:
            for night in before[-1:] or nights:
                found[night][role] = line
    return found


def _sharers(name: PlacedCell, known: set[str]) -> list[PlacedCell]:
    """`Ana / Ben` shares a place, if both are players on other nights."""
    parts = labels.SEPARATOR.split(name.text)
    is_shared = len(parts) > 1 and all(part.casefold() in known for part in parts)
    return [name.holding(part) for part in parts] if is_shared else [name]


def _label_position(view: View, nights: list[int], places: dict[int, int]) -> int:
    """Where each night's date or name stands."""
    before = sorted({at for line in nights for at in view.lines[line] if at < min(places)})
    after = {at for line in nights for at in view.lines[line] if at > max(places)}
    dated = [
        at for at in sorted(after) if is_most(labels.is_night(view.cell(n, at)) for n in nights)
    ]
    counts = {
        at: len(labels.nights_among({line: view.spot(line, at) for line in nights}))
        + sum(view.cell(line, at) is not None for line in nights)
        for at in before or dated
    }
    return max(counts, key=counts.__getitem__, default=0)


def _facts(view: View, header: int, nights: list[int], taken: set[int]) -> dict[str, int]:
    """The positions of what holds for a whole night."""
    facts = {}
    for at, label in view.labels(header).items():
        carried = labels.carried_header(label.text, (view.cell(line, at) for line in nights))
        if at not in taken and carried:
            facts[carried] = at
    if "Entrants" in facts:  # those who are not listed paid too, so there is no telling profit
        return {name: at for name, at in facts.items() if words.suggested_role(name) != "buy_in"}
    return facts


def _read(view: View, header: int, places: dict[int, int]) -> Reshaped | None:
    nights = [
        line
        for line in view.after(header)
        if labels.holds_names(view.cell(line, position) for position in places)
    ]
    at = _label_position(view, nights, places)
    if view.flipped and not _are_nights(view, nights, at, places):
        return None
    nights = [line for line in nights if not _is_summary(view, view.spot(line, at))]
    nights = [line for line in nights if not _is_remark(view, line, at, places)]
    beside = _figures_beside(view, header, places)
    under = _lines_of_figures(view, header, nights, at)
    taken = {at, *places, *(position for found in beside.values() for position in found.values())}
    facts = _facts(view, header, nights, taken)
    known = {view.spot(line, position).text.casefold() for line in nights for position in places}

    # "Player 1" is no winner.
    are_seats = bool(
        words.ideas(view.spot(header, min(places)).text) & {"player", "aside", "table"}
    )
    side = (
        "a column per night, with names beside"
        if view.flipped
        else "a row per night, with names under"
    )
    long = Reshaped.of(view.sheet, f"{side} their {'seats' if are_seats else 'places'}")
    for line in nights:
        results = []
        for position, place in places.items():
            name = view.spot(line, position)
            figures = {} if are_seats else {"Place": name.holding(float(place))}
            figures |= {role: view.spot(line, other) for role, other in beside[position].items()}
            figures |= {role: view.spot(other, position) for role, other in under[line].items()}
            figures |= {fact: view.spot(line, other) for fact, other in facts.items()}
            if not is_blank(name.cell):
                results += [(player, figures) for player in _sharers(name, known)]
        long.add_night(
            view.spot(line, at) if at else view.spot(line, min(places)).holding(None), results
        )
    for position, label in view.labels(header).items():
        if position not in taken and position not in facts.values():
            long.pass_over(label, [view.cell(line, position) for line in nights])
            if is_most(_names_others(view, line, position, places, known) for line in nights):
                said = f'"{label.text}" names players who have no place, and is not read; give '
                long.warn(label, said, Setting("ignore", label.text))
    return long


def _names_others(view: View, line: int, at: int, places: dict[int, int], known: set[str]) -> bool:
    """Whether the cell names somebody who plays in the league, and has no place that night."""
    placed = {view.spot(line, position).text.casefold() for position in places}
    named = set(labels.SEPARATOR.split(view.spot(line, at).text.casefold()))
    return bool(named & known - placed - {""})


def _is_remark(view: View, line: int, at: int, places: dict[int, int]) -> bool:
    """A column of notes beside the nights, under a header such as Notes or all alike."""
    label = view.spot(line, at)
    texts = [view.spot(line, position).text for position in places]
    is_alike = 2 * len(set(texts)) <= len(list(filter(None, texts)))
    return (
        view.flipped
        and not labels.is_night(label.cell)
        and (is_alike or "aside" in words.ideas(label.text))
    )


def _is_summary(view: View, label: PlacedCell) -> bool:
    return view.is_ignored(label) or labels.is_summary(label.text)


def _are_nights(view: View, lines: list[int], at: int, places: dict[int, int]) -> bool:
    """Numbered rows with text beside them may just as well be one night's players and notes."""
    heads = {line: view.spot(line, at) for line in lines}
    if any(labels.heads_players(head.cell) for head in heads.values()):
        return False
    names = [{view.spot(line, position).text for position in places} - {""} for line in lines]
    recur = is_most(not found.isdisjoint(names[0]) for found in names[1:])
    return recur or 2 * len(labels.nights_among(heads)) > len(lines)


def reshape(view: View) -> Reshaped | None:
    for header in view.first_lines:
        if places := _places_across(view, header):
            return _read(view, header, places)
    return None
