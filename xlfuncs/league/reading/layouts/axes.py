"""Which rows or columns of a grid are its players, and which of them are figures about nights."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import View, figure, is_blank, is_ranking
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.labelling import name_key

# Fewer players than this add up to another too easily.
_FEWEST_SUMMED = 3


@dataclass
class PlayerLines:
    header: int
    players: list[int] = field(default_factory=list)
    facts: dict[str, int] = field(default_factory=dict)  # header -> a line such as the buy-ins
    others: list[int] = field(default_factory=list)


class LineFigures:
    """The numbers of some lines under the nights."""

    def __init__(self, view: View, nights: Sequence[int]) -> None:
        self._view, self._nights = view, nights

    def of(self, line: int) -> list[float]:
        return [figure(self._view.cell(line, night)) or 0.0 for night in self._nights]

    def by_night(self, lines: Sequence[int]) -> list[list[float]]:
        return [list(filter(None, night)) for night in zip(*map(self.of, lines), strict=True)]

    def nights_that_fit(self, lines: Sequence[int]) -> int:
        """How many nights are a ranking, or add up to nothing."""
        found = filter(None, self.by_night(lines))
        return sum(is_ranking(night) or abs(math.fsum(night)) < 0.011 for night in found)

    def sum_up(self, line: int, others: Sequence[int]) -> bool:
        """Whether the line is the others' sum, or counts them, on every night."""
        nights, mine = self.by_night(others), self.of(line)
        if not nights:
            return False
        is_sum = all(abs(sum(n) - own) < 0.011 for n, own in zip(nights, mine, strict=True))
        return is_sum or list(map(len, nights)) == mine

    def is_odd_one_out(self, line: int, players: Sequence[int]) -> bool:
        """Whether it adds up the others, or all the nights make sense without it and none with."""
        rest = [other for other in players if other != line]
        fitting, without = self.nights_that_fit(players), self.nights_that_fit(rest)
        played = sum(map(bool, self.by_night(players)))
        is_total = self.sum_up(line, rest) and without >= fitting
        return is_total or (not fitting and without == played > 2)


def player_lines(
    view: View, header: int, at: int, nights: Sequence[int], options: LeagueOptions
) -> PlayerLines:
    """The lines after `header`, whose labels stand at the position `at`."""
    kept = set(map(name_key, options.reading.keep))
    last = max(view.lines) if view.flipped else 0  # the dates may be in the last column
    players, doubtful, others = [], [], []
    for line in view.lines:
        label, cells = view.spot(line, at), [view.cell(line, night) for night in nights]
        if line == header or all(map(is_blank, cells)) or view.is_ignored(label):
            continue
        is_above = line < header and header != last
        if is_above or labels.holds_names(cells) or labels.is_dates(cells):
            others.append(line)
        elif name_key(label.text) in kept or labels.may_be_player(label.text):
            players.append(line)
        else:
            doubtful.append(line)

    figures = LineFigures(view, nights)
    for line in doubtful:
        is_nameless = view.cell(line, at) is None and players and min(players) < line < max(players)
        is_needed = figures.nights_that_fit([*players, line]) > figures.nights_that_fit(players)
        (players if is_nameless or is_needed else others).append(line)
    for line in _suspects(view, at, players):
        if name_key(view.spot(line, at).text) not in kept and figures.is_odd_one_out(line, players):
            players.remove(line)
            others.append(line)

    found = PlayerLines(header, sorted(players))
    for line in others:
        cells = [view.cell(line, night) for night in nights]
        if carried := labels.carried_header(view.spot(line, at).text, cells):
            found.facts[carried] = line
        else:
            found.others.append(line)
    return found


def _suspects(view: View, at: int, players: list[int]) -> list[int]:
    """Those with a name such as Soma or Kitty and, among enough players, those at either end."""
    ends = (min(players), max(players)) if len(players) > _FEWEST_SUMMED else ()
    return [n for n in players if n in ends or labels.labels_figure(view.spot(n, at).text)]


def warn_of_others(
    long: Reshaped, view: View, lines: PlayerLines, at: int, nights: Sequence[int]
) -> None:
    """Of the lines that are not read."""
    for line in lines.others:
        if (label := view.spot(line, at)).text and line > lines.header:
            long.pass_over(label, [view.cell(line, night) for night in nights])
