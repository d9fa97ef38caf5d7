"""A block of columns under each night or each player's name, or a block of rows beside each."""

from math import isclose

from xlfuncs.league.reading.layouts import axes, labels
from xlfuncs.league.reading.layouts.block_headers import (
    LabelledBlock,
    by_compound_headers,
    by_gaps,
    by_repeated_headers,
)
from xlfuncs.league.reading.layouts.reshaped import Line, Reshaped
from xlfuncs.league.reading.layouts.view import PlacedCell, View, figure, is_blank
from xlfuncs.league.reading_options import LeagueOptions


def _label_position(view: View, header: int, first: int) -> int:
    """Of the column that says whose, or which night's, each line is."""
    lines = view.after(header)

    def likeness(at: int) -> int:
        found = {line: view.spot(line, at) for line in lines if at in view.lines[line]}
        names = {label.text for label in found.values() if labels.is_name(label.cell)}
        nights = sum(labels.is_night(label.cell) for label in found.values())
        return 3 * nights + 2 * len(names) + len(labels.nights_among(found))

    before = sorted({at for line in lines for at in view.lines[line] if at < first})
    return max(before, key=likeness, default=0)


def _figures(view: View, line: int, block: LabelledBlock) -> dict[str, PlacedCell]:
    """Nothing for a player who was absent."""
    spots = {header: view.spot(line, at) for header, at in block.positions.items()}
    was_there = any(not is_blank(s.cell) and figure(s.cell) != 0 for s in spots.values())
    return {h: s.holding(None) if is_blank(s.cell) else s for h, s in spots.items() if was_there}


def _nights_across(
    view: View, header: int, at: int, blocks: list[LabelledBlock], options: LeagueOptions
) -> Reshaped | None:
    everywhere = [position for block in blocks for position in block.positions.values()]
    blocks = [block for block in blocks if not labels.is_summary(block.label.text)]
    starts = [min(block.positions.values()) for block in blocks]
    of_nights = [position for block in blocks for position in block.positions.values()]
    lines = axes.player_lines(view, header, at, of_nights, options)
    if not lines.players:
        return None
    long = Reshaped.of(
        view.sheet,
        "a block of rows for each night" if view.flipped else "a block of columns under each night",
    )
    for block, start in zip(blocks, starts, strict=True):
        facts = {fact: view.spot(line, start) for fact, line in lines.facts.items()}
        found = ((line, _figures(view, line, block)) for line in lines.players)
        long.add_night(block.label, [(view.spot(n, at), facts | own) for n, own in found if own])
    axes.warn_of_others(long, view, lines, at, starts)
    for position, caption in view.labels(header).items():
        if position > at and position not in everywhere:
            long.pass_over(caption, [view.cell(line, position) for line in lines.players])
    return long


def _night_lines(view: View, header: int, at: int) -> list[int]:
    """Without the figures that are often worked out underneath."""
    captions = {line: view.spot(line, at) for line in view.after(header)}
    named = labels.nights_among({line: c for line, c in captions.items() if c.cell is not None})
    nights: list[int] = []
    for line, caption in captions.items():
        follows_on = not named or line < named[-1] or line - 1 in nights[-1:]
        is_figure = labels.labels_figure(caption.text) or labels.is_summary(caption.text)
        if not view.is_ignored(caption) and (line in named or (follows_on and not is_figure)):
            nights.append(line)
    return nights


def _players_across(view: View, header: int, at: int, blocks: list[LabelledBlock]) -> Reshaped:
    nights = _night_lines(view, header, at)
    taken = {at, *(position for block in blocks for position in block.positions.values())}
    captions = view.labels(header - 1) | view.labels(header)
    long = Reshaped.of(
        view.sheet,
        "a block of rows for each player" if view.flipped else "a block of columns under each name",
    )
    facts = {}
    for position, caption in captions.items():
        cells = [view.cell(line, position) for line in nights]
        if position in taken:
            continue
        if carried := labels.carried_header(caption.text, cells):
            facts[carried] = position
        else:
            long.pass_over(caption, cells)
    players = [block for block in blocks if labels.may_be_player(block.label.text)]
    players = [block for block in players if not _adds_up_others(view, nights, block, players)]
    for line in nights:
        shared = {fact: view.spot(line, position) for fact, position in facts.items()}
        found = ((block.label, _figures(view, line, block)) for block in players)
        results: list[Line] = [(name, shared | own) for name, own in found if own]
        long.add_night(view.spot(line, at), results)
    return long


def _adds_up_others(
    view: View, lines: list[int], block: LabelledBlock, blocks: list[LabelledBlock]
) -> bool:
    """For a block whose name may also be a word for a total, such as Soma."""

    def total(other: LabelledBlock) -> float:
        at = min(other.positions.values())
        return sum(figure(view.cell(line, at)) or 0 for line in lines)

    return labels.labels_figure(block.label.text) and isclose(
        2 * total(block), sum(map(total, blocks))
    )


def reshape(view: View, options: LeagueOptions) -> Reshaped | None:
    ways = (by_repeated_headers, by_compound_headers, by_gaps)
    for find in ways[:1] if view.flipped else ways:
        for header in view.first_lines:
            blocks = [block for block in find(view, header) if not view.is_ignored(block.label)]
            first = min((min(block.positions.values()) for block in blocks), default=0)
            if len(blocks) < 2 or not (at := _label_position(view, header, first)):
                continue
            below = [view.cell(line, at) for line in view.after(header)]
            heads_nights = any(labels.heads_nights(view.cell(n, at)) for n in (header, header - 1))
            nights = labels.nights_among(dict(enumerate(block.label for block in blocks)))
            are_nights = 2 * len(nights) > len(blocks)
            if are_nights or (labels.holds_names(below[:3]) and not heads_nights):
                return _nights_across(view, header, at, blocks, options)
            return _players_across(view, header, at, blocks)
    return None
