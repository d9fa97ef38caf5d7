"""The three ways in which headers part a line into blocks."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.view import PlacedCell, View, figure, is_most
from xlfuncs.tables.places import ordinal

_LINES_ABOVE = 5
_RESULT_ROLES = frozenset(("place", "points", "prize", "profit"))


@dataclass
class LabelledBlock:
    label: PlacedCell
    positions: dict[str, int]  # by header


def _header(spot: PlacedCell) -> str:
    """Without the `.1` that pandas adds to a header that repeats."""
    return re.sub(r"\.\d+$", "", spot.text)


def by_repeated_headers(view: View, line: int) -> list[LabelledBlock]:
    """`Place, Points, Place, Points`, with each block's label on a line above."""
    heads = {
        at: _header(spot) for at, spot in view.labels(line).items() if labels.is_name(spot.cell)
    }
    counts = Counter(header.casefold() for header in heads.values())
    repeated = [header for header, count in counts.items() if count > 1]
    known = sum(map(labels.labels_figure, repeated))
    # Down a column, what repeats is most often names.
    if known < 2 and (view.flipped or known + len(repeated) < 2):
        return []
    if view.flipped and known < len(repeated):
        return []
    if any(figure(cell) is not None for cell in view.lines[line].values()):
        return []
    doubled = {header for header, following in pairwise(heads.values()) if header == following}
    if len(doubled) > 1:
        return []  # these are labels, each written over every column of its block
    spelling = {header.casefold(): header for header in reversed(heads.values())}
    groups: list[dict[str, int]] = []
    for at, header in heads.items():
        header = spelling[header.casefold()]
        if header.casefold() in repeated:
            if not groups or header in groups[-1] or header in list(groups[0])[:1]:
                groups.append({})
            groups[-1][header] = at
    return _labelled(view, line, groups)


def _labelled(view: View, line: int, groups: list[dict[str, int]]) -> list[LabelledBlock]:
    """By the line above whose labels are most like nights or names: not by each night's pot."""

    def labels_on(above: int) -> dict[int, PlacedCell]:
        spans = (range(min(group.values()), max(group.values()) + 1) for group in groups)
        found = ([at for at in span if view.cell(above, at) is not None] for span in spans)
        return {n: view.spot(above, ats[0]) for n, ats in enumerate(found) if ats}

    def likeness(above: int) -> tuple[int, int]:
        found = labels_on(above)
        names = sum(labels.is_name(label.cell) for label in found.values())
        return 2 * len(labels.nights_among(found)) + names, len(found)

    best = max(range(line - 1, line - 1 - _LINES_ABOVE, -1), key=likeness)
    found = labels_on(best)
    if 2 * len(found) <= len(groups) - 1 or len(found) < 2:
        return [
            LabelledBlock(view.spot(line, min(group.values())).holding(None), group)
            for group in groups
        ]
    whole = max(map(len, groups))
    return [
        LabelledBlock(found.get(n) or view.spot(best, min(group.values())), group)
        for n, group in enumerate(groups)
        if n in found or len(group) == whole
    ]


def _label_and_header(text: str) -> tuple[str, str] | None:
    """`Week 1` and `place`, from `Week 1 place` or `Place (week 1)`."""
    parts = re.split(r"[\s_]+", text)
    splits = [(parts[:n], parts[n:]) for n in range(1, len(parts))]
    for halves in (*splits, *((right, left) for left, right in reversed(splits))):
        label, header = (" ".join(half).strip(" -:()") for half in halves)
        is_header = words.suggested_role(header) and labels.labels_figure(header)
        is_header = is_header or header in ("$", "€", "£", "R$")
        is_label = labels.is_night(label) or not (
            words.suggested_role(label) or labels.labels_figure(label)
        )
        if is_header and is_label and not re.search(r"\d", header):
            return label, header
    return None


def by_compound_headers(view: View, line: int) -> list[LabelledBlock]:
    """`Week 1 place, Week 1 points`, or `Ana in, Ana out`."""
    blocks: dict[str, LabelledBlock] = {}
    for at, spot in view.labels(line).items():
        if labels.is_name(spot.cell) or labels.is_night(spot.cell, short=False):
            label, header = _label_and_header(spot.text) or ("", "")
            if label:
                blocks.setdefault(label, LabelledBlock(spot.holding(label), {})).positions[
                    header
                ] = at
    found = list(blocks.values())
    if len(found) < 2 or not is_most(
        b.positions.keys() == found[0].positions.keys() for b in found
    ):
        return []
    has_result = not _RESULT_ROLES.isdisjoint(map(words.suggested_role, found[0].positions))
    are_nights = len(labels.nights_among(dict(enumerate(b.label for b in found)))) > 1
    return found if has_result and (are_nights or len(found[0].positions) > 1) else []


def by_gaps(view: View, line: int) -> list[LabelledBlock]:
    """Evenly spaced labels, over columns that have no headers of their own."""
    cells = {
        at: cell for at, cell in view.lines[line].items() if not str(cell).startswith("Unnamed:")
    }
    starts = [
        at for at in cells if at + 1 not in cells and not labels.labels_figure(str(cells[at]))
    ]
    is_first = all(len(view.lines[above]) < 3 for above in view.first_lines if above < line)
    named = labels.nights_among({at: view.spot(line, at) for at in starts}) if is_first else []
    if not all(
        at in named or labels.is_name(cells[at]) or labels.is_night(cells[at]) for at in starts
    ):
        return []
    widths = Counter(later - at for at, later in pairwise(starts))
    if not widths or max(widths.values()) < len(starts) - 2:
        return []
    width = widths.most_common(1)[0][0]
    starts = [at for at in starts if at + width in starts or at - width in starts]
    if not starts or any(starts[0] < at < starts[-1] and at not in starts for at in cells):
        return []
    below = view.after(line)[:30]
    under = [view.cell(below[0], at) for at in starts if below]
    if any(
        labels.is_name(cell) or (figure(cell) is None and labels.is_night(cell)) for cell in under
    ):
        return []  # those are the headers
    offsets = [
        offset
        for offset in range(min(width, 8))
        if any(
            figure(view.cell(other, at + offset)) is not None for other in below for at in starts
        )
    ]
    if len(offsets) < 2:
        return []
    return [
        LabelledBlock(view.spot(line, at), {f"{ordinal(n + 1)} figure": at + n for n in offsets})
        for at in starts
    ]
