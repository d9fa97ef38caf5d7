"""Which lines of a grid are players and which are nights. The rest add up or describe those."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.formats.sheet import column_letters
from xlfuncs.league.reading import labels, layout, proofs
from xlfuncs.league.reading.layout import Spot
from xlfuncs.league.reading.regions import Region
from xlfuncs.league.reading.shapes.lines import PLAIN, Line
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import name_of, skipping
from xlfuncs.reading.sums import CLOSE, agree
from xlfuncs.translation import _

# A line whose figures are this many times those of the nights is something else.
FAR_BEYOND = 3
# No more lines than this at an edge are tried as totals.
_EDGE = 4
# An average may be shown as a whole number.
_ROUNDED = 0.51
_LABELS_NAMED = 5
_OF_SUMS = ("total", "profit", "running", "season")
# Hardly any player is up on this many nights out of as many.
LONGEST_STREAK = 10
# Fewer players than this may all get back to 0 by chance.
FEWEST_SETTLED = 4


@dataclass(frozen=True, eq=False)
class Grid:
    region: Region
    players: Sequence[Line]
    nights: Sequence[Line]
    has_night_rows: bool

    def spot(self, night: Line, player: Line, measure: str = PLAIN) -> Spot | None:
        """Where two lines cross. None if neither has that measure."""
        own = [line.at.get(measure if line.is_block else PLAIN) for line in (night, player)]
        row, column = own if self.has_night_rows else own[::-1]
        return Spot(self.region.sheet.cell(row, column), row, column) if row and column else None

    @cached_property
    def measures(self) -> list[str]:
        named = (m for line in (*self.players, *self.nights) if line.is_block for m in line.at)
        return list(dict.fromkeys(named)) or [PLAIN]

    def figures(self, night: Line, player: Line) -> Iterator[float]:
        for measure in self.measures:
            spot = self.spot(night, player, measure)
            yield labels.loose_figure(spot.cell if spot else None)

    def of_night(self, night: Line) -> Floats:
        """Each player's first figure."""
        return np.array([next(self.figures(night, player)) for player in self.players])

    def of_player(self, player: Line) -> Floats:
        return np.array([next(self.figures(night, player)) for night in self.nights])

    @cached_property
    def matrix(self) -> Floats:
        """A row for each night."""
        rows = [self.of_night(night) for night in self.nights]
        return np.array(rows, float).reshape(len(self.nights), len(self.players))

    def with_figures(self) -> "Grid":
        """Without the lines that hold no figure, or only zeros. Among blanks, a 0 is a result."""

        def has_figure(night: Line, player: Line) -> bool:
            return any(figure and figure == figure for figure in self.figures(night, player))

        def has_played(player: Line) -> bool:
            blanks = {math.isnan(next(self.figures(night, player))) for night in nights}
            return len(blanks) > 1 or any(has_figure(night, player) for night in nights)

        nights = [n for n in self.nights if any(has_figure(n, p) for p in self.players)]
        return replace(self, players=list(filter(has_played, self.players)), nights=nights)


def _is_row(grid: Grid, line: Line) -> bool:
    return line.row != grid.region.header_row and line.row in grid.region.rows


def _called(grid: Grid, line: Line) -> str:
    """What --keep calls it. One with no label goes by its cell."""
    return line.label or f"{name_of(grid.region.sheet)}!{column_letters(line.column)}{line.row}"


def _is_kept(grid: Grid, line: Line) -> bool:
    region = grid.region
    is_stated = not _is_row(grid, line) and line.first in layout.stated_columns(region, "results")
    return is_stated or any(
        name_key(_called(grid, line)) == name_key(n) for n in region.recipe.keep
    )


def _question(grid: Grid, text: str, doubtful: Sequence[Line], yes: str) -> FindingError:
    region, first = grid.region, doubtful[0]
    names = [f'"{line.label}"' if line.label else _("one with no name") for line in doubtful]
    off, on = [], []
    for line in doubtful:
        if _is_row(grid, line):
            named = Setting("ignore", line.label)
            off.append(named if line.label else skipping(region.sheet, line.at.values()))
            on.append(Setting("keep", _called(grid, line)))
        else:
            is_headed = line.label and region.headers[line.first] != line.label
            own = layout.setting_to_ignore(region, line.first)
            off.append(Setting("ignore", line.label) if is_headed else own)
            on.append(layout.setting_for(region, "results", line.first))
    answers = [Answer(_("No, leave out"), tuple(off)), Answer(yes, tuple(on))]
    asked = text.format(names=", ".join(names[:_LABELS_NAMED]) + "…" * (len(names) > _LABELS_NAMED))
    where = region.sheet.where(first.row, first.column)
    return question("grid-lines", Message.at(where, asked), answers)


def _is_sum(line: Floats, others: Floats) -> bool:
    """Of two lines or more, which are the rows of `others`."""
    has_figures = np.count_nonzero(np.nan_to_num(line)) > 1 and len(others) > 1
    return bool(has_figures) and agree(line, np.nansum(others, axis=0))


def _is_count(line: Floats, others: Floats) -> bool:
    """Of the lines that have a figure, or that have one other than 0."""
    counts = (~np.isnan(others)).sum(axis=0), np.count_nonzero(np.nan_to_num(others), axis=0)
    return any(agree(line, count * 1.0) for count in counts)


def _is_derived(line: Floats, others: Floats) -> bool:
    """Their sum, their average, how many they are, or the best or the worst of them."""
    if len(others) < 2:
        return False
    total, played = np.nansum(others, axis=0), (~np.isnan(others)).sum(axis=0)
    scored = np.count_nonzero(np.nan_to_num(others), axis=0)
    if _is_sum(line, others) or _is_count(line, others):
        return True
    means = (total / np.maximum(count, 1) for count in (played, scored, len(others)))
    is_rounded = np.abs(np.nan_to_num(line)).max() > len(line)  # places are all near their average
    return any(agree(line, mean, _ROUNDED if is_rounded else proofs.ROUNDING) for mean in means)


def _describes(label: str) -> bool:
    return labels.is_label(label) or (labels.says(label, "total") and not labels.may_be_name(label))


def _is_night_label(label: str) -> bool:
    is_dated = labels.date_within(label) and not labels.says(label, "after", "standing", *_OF_SUMS)
    return bool(is_dated or labels.may_name_night(label)) and not labels.says(label, "total")


def _is_special(label: str) -> bool:
    """Such as Xmas or Final, which may also be the final total."""
    return labels.says(label, "special") and not labels.role_of(label)


def _is_about_nights(label: str) -> bool:
    is_worded = labels.role_of(label) not in ("", "aside") or labels.says(label, "season")
    return (is_worded or labels.is_label(label)) and not (
        _is_night_label(label) or _is_special(label)
    )


def _same_form(lines: Sequence[Line]) -> list[Line]:
    """Beside blocks, a single column is neither a night nor a player."""
    return [line for line in lines if line.is_block] or list(lines)


def _balances(grid: Grid, line: Line) -> bool:
    """`Bob's place` and `Bounty night` have a word of ours, but their figures are a night's."""
    is_sum = labels.says(
        line.label, "total", "profit", "statistic", "running", "season", "standing"
    )
    is_name = not labels.is_label(line.label) or labels.says(line.label, "event")
    return is_name and not is_sum and proofs.is_zero_sum(grid.of_night(line))


def by_labels(grid: Grid) -> Grid:
    """Without the lines that their labels show to be something else."""
    players = {p for p in _same_form(grid.players) if p.label and not _describes(p.label)}
    listed = replace(grid, players=list(players))
    nights = {
        n for n in _same_form(grid.nights) if not _is_about_nights(n.label) or _balances(listed, n)
    }
    return replace(
        grid,
        players=[p for p in grid.players if p in players or _is_kept(grid, p)],
        nights=[n for n in grid.nights if n in nights or _is_kept(grid, n)],
    ).with_figures()


def _could_join(line: Floats, nights: Floats) -> bool:
    """Whether its figures are of the same kind as those of these nights."""
    if proofs.are_rankings(nights):
        return proofs.is_ranking(line)
    if proofs.are_zero_sum(nights):
        return bool((line < 0).any())
    sizes = np.abs(np.nan_to_num(line)).max(), np.abs(np.nan_to_num(nights)).max()
    return bool(sizes[0] <= FAR_BEYOND * sizes[1])


def _named_nights(grid: Grid) -> list[Line]:
    """By their labels. Among dates, a bare 2024 or Q1 shows nothing."""
    named = [n for n in grid.nights if _is_night_label(n.label) or _is_kept(grid, n)]
    plain = [n for n in named if labels.names_night(n.label) or _is_kept(grid, n)]
    if not any(_is_night_label(night.label) for night in named) and any(
        _is_about_nights(night.label) for night in named
    ):
        return []  # keeping one of our words casts no doubt on the other names
    return plain if 2 * len(plain) > len(named) else named


def _with_nights(grid: Grid, totals: Sequence[Floats]) -> Grid:
    figures = dict(zip(grid.nights, grid.matrix, strict=True))
    named = _named_nights(grid)

    def matrix(nights: Sequence[Line]) -> Floats:
        return np.array([figures[night] for night in nights]).reshape(-1, len(grid.players))

    nights = list(grid.nights)
    for line in (*nights[::-1][:_EDGE], *nights[:_EDGE]):
        others = [n for n in nights if n is not line]
        ways = [others, others[:-1], others[1:], others[2:], [n for n in others if n in named]]
        is_open = line in nights and not (labels.names_night(line.label) or _is_kept(grid, line))
        test = _is_sum if line in named or _is_special(line.label) else _is_derived
        if is_open and any(test(figures[line], matrix(way)) for way in ways):
            nights.remove(line)
    named = [night for night in named if night in nights]
    if not named:
        return replace(grid, nights=nights)
    spare = [night for night in nights if night not in named]
    so_far = ([n for n in nights[: nights.index(line)] if n in named] for line in spare)
    if len(spare) > 1 and all(
        agree(figures[line], np.nansum(matrix(before), axis=0))
        for line, before in zip(spare, so_far, strict=True)
    ):
        return replace(grid, nights=named)  # each night is followed by the totals so far
    inside = nights[nights.index(named[0]) : nights.index(named[-1]) + 1]
    for line in [n for n in inside if not labels.names_night(n.label) and not _is_kept(grid, n)]:
        before = inside[: inside.index(line)][::-1][: _EDGE * FAR_BEYOND]
        if any(_is_sum(figures[line], matrix(before[:n])) for n in range(2, len(before) + 1)):
            inside.remove(line)  # a month's subtotal
    sure, doubtful = matrix(inside), []
    for line in (night for night in nights if night not in inside and night not in named):
        if _could_join(figures[line], sure) and not any(_is_sum(total, sure) for total in totals):
            doubtful.append(line)
    everything = [night for night in nights if night in inside or night in doubtful]
    if proofs.are_nights(sure):
        doubtful = [line for line in doubtful if not _is_special(line.label)]
    if doubtful and not any(_is_sum(total, matrix(everything)) for total in totals):
        raise _question(grid, _("Is {names} a night?"), doubtful, _("Yes, count it"))
    return replace(grid, nights=everything)


def _adds_up(grid: Grid, line: Line, players: Sequence[Line]) -> bool:
    return _is_sum(grid.of_player(line), np.array([grid.of_player(player) for player in players]))


def _in_doubt(grid: Grid, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The players, and apart from them the lines that their labels and their order leave open.

    Those are a label among the players, whatever follows a total, and one at either end that has
    a word of ours.
    """
    among = lines[lines.index(grid.players[0]) : lines.index(grid.players[-1]) + 1]
    players: list[Line] = []
    doubtful, has_ended = [], False
    for line in among:
        is_worded = bool(labels.role_of(line.label)) and not labels.may_be_name(line.label)
        is_sum = line not in grid.players and labels.says(line.label, "total", "statistic")
        if line in among[-_EDGE:-1] and len(players) > 2 and not has_ended:
            is_sum = is_sum or _adds_up(grid, line, players)
        if _is_kept(grid, line):
            players.append(line)
        elif is_sum:
            has_ended = True
        elif has_ended:
            doubtful += [line] * (line in grid.players and not is_worded)
        elif line not in grid.players or (is_worded and line in (among[0], among[-1])):
            doubtful.append(line)
        else:
            players.append(line)
    return players, doubtful


def is_numbering(figures: Floats) -> bool:
    """Most go up or down by one, as under `No`."""
    steps = np.abs(np.diff(proofs.known(figures)))
    return not len(steps) or labels.is_most((steps == 1).tolist())


def _with_worded_players(grid: Grid, lines: Sequence[Line]) -> Grid:
    """Somebody may be called Total or Rank. Balanced nights prove it, and otherwise it asks."""
    worded = [n for n in lines if n not in grid.players and labels.may_be_nickname(n.label)]
    players, most = list(grid.players), np.nan_to_num(grid.matrix).max(axis=1)
    for line in worded:
        own = grid.of_player(line)
        if labels.says(line.label, "total"):
            is_balanced = np.abs(np.nansum(grid.matrix, axis=1) + np.nan_to_num(own)) < CLOSE
            if is_balanced.all() and np.nan_to_num(own).any():
                players.append(line)
                continue
            is_doubtful = not (grid.matrix < 0).any() and ((own > 0) & (own < most)).any()
        else:  # as a column, it would number or rank the rows
            is_doubtful = _is_row(grid, line) and labels.role_of(line.label) in ("", "place")
            is_doubtful &= labels.says(line.label, "count", "place")
            if labels.role_of(line.label) == "place" and not _is_row(grid, line):
                is_doubtful = not np.isin(own, range(1, len(own) + 1)).all()
            elif labels.says(line.label, "count") and not _is_row(grid, line):
                is_count = is_numbering(own) or (own <= len(lines)).all()
                is_doubtful = line.label.isalpha() and not is_count
            if labels.says(line.label, "statistic"):  # initials, such as BB, among the players
                first, last = (lines.index(grid.players[end]) for end in (0, -1))
                is_doubtful = first < lines.index(line) < last and len(set(own.tolist())) > 1
        if is_doubtful:
            raise _question(grid, _("Is {names} a player?"), [line], _("Yes, a player"))
    return replace(grid, players=[line for line in lines if line in players])


def _with_players(grid: Grid, lines: Sequence[Line]) -> Grid:
    """`lines` are all that have figures along the players' side, labels among them."""
    figures = {line: grid.of_player(line) for line in lines}

    def matrix(some: Sequence[Line]) -> Floats:
        return np.array([figures[line] for line in some]).reshape(-1, len(grid.nights))

    def fit(some: Sequence[Line]) -> bool:
        return proofs.are_nights(matrix(some).T)

    players, doubtful = _in_doubt(grid, lines)
    if not doubtful and not fit(players):  # a label at either end may be somebody's nickname
        labelled = (line for line in lines if line.label and line not in players)
        doubtful = [
            line
            for line in labelled
            if fit([*players, line]) and not labels.says(line.label, "total", "pool", "fund", "fee")
        ][:1]
    if doubtful and fit(players) != fit(players + doubtful):
        if fit(players):
            doubtful = []
        elif not any(labels.says(line.label, "statistic") for line in doubtful):
            players, doubtful = players + doubtful, []  # a row of differences would balance too
    ends = [players[-n:] for n in range(1, _EDGE)] + [players[:n] for n in range(1, _EDGE)]
    for edge in sorted(ends, key=len) if len(grid.nights) > 1 and not fit(players) else ():
        rest = [player for player in players if player not in edge]
        if doubtful or not edge or any(_is_kept(grid, line) for line in edge):
            continue
        if len(edge) == 1 and _is_sum(figures[edge[0]], matrix(rest)):
            players = rest
            break
        is_count = len(edge) == 1 and _is_count(figures[edge[0]], matrix(rest))
        if len(rest) > len(edge) + 1 and (is_count or fit(rest)):
            doubtful = edge
    if doubtful:
        raise _question(grid, _("Is {names} a player?"), doubtful, _("Yes, a player"))
    return replace(grid, players=[line for line in lines if line in players])


def _ask_about_takers(grid: Grid) -> None:
    """The house or the tips balance the nights just as a player would, but never lose."""
    if grid.measures != [PLAIN] or not proofs.are_zero_sum(grid.matrix):
        return
    for line, own in zip(grid.players, grid.matrix.T, strict=True):
        is_worded = labels.says(line.label, "house", "fee", "fund", "pool", "shared_cost")
        is_steady = len(own) > 2 and (own == own[0]).all() and own[0] > 0
        is_unlikely = is_worded or is_steady or (own > 0).sum() >= LONGEST_STREAK
        if is_unlikely and not (own < 0).any() and not _is_kept(grid, line):
            raise _question(grid, _("Is {names} a player?"), [line], _("Yes, a player"))


def _ask_about_worded_nights(grid: Grid, lines: Sequence[Line]) -> None:
    """A night may be called `High stakes`. `lines` are all on the nights' side, in order."""
    nights, matrix = set(grid.nights), grid.matrix
    spare = {line: grid.of_night(line) for line in lines if line not in nights and line.label}
    if grid.measures != [PLAIN] or not nights or any(_is_sum(v, matrix) for v in spare.values()):
        return
    between = set(lines[lines.index(grid.nights[0]) : lines.index(grid.nights[-1])])
    is_money = proofs.are_zero_sum(matrix)
    have_names = not any(_is_night_label(night.label) for night in nights)

    def could_be_night(line: Line, own: Floats) -> bool:
        if " " not in line.label or labels.says(line.label, "paid", "prize", "points", *_OF_SUMS):
            return False
        if not _is_about_nights(line.label) or _is_derived(own, matrix):
            return False
        if is_money:
            return proofs.is_zero_sum(own) and (have_names or line in between)
        return line in between and bool(np.nan_to_num(own).any()) and _could_join(own, matrix)

    if doubtful := [line for line, own in spare.items() if could_be_night(line, own)]:
        raise _question(grid, _("Is {names} a night?"), doubtful, _("Yes, count it"))


def _ask_about_payments(grid: Grid) -> None:
    """A line that brings everybody's balance back to 0 is the settling up of those before it."""
    for step in (1, -1):
        nights, matrix = grid.nights[::step], np.nan_to_num(grid.matrix[::step])
        is_square = (np.abs(matrix.cumsum(axis=0)) < CLOSE).all(axis=1)
        is_square &= np.count_nonzero(matrix, axis=1) >= FEWEST_SETTLED
        squaring = [nights[n] for n in np.flatnonzero(is_square).tolist()]
        if doubtful := [line for line in squaring if not _is_kept(grid, line)]:
            raise _question(grid, _("Is {names} a night?"), doubtful, _("Yes, count it"))
        if squaring:
            return


def settled(whole: Grid) -> Grid:
    """With its players and nights alone. A line that could be either way is asked about."""
    grid = by_labels(whole)
    if not (grid.players and grid.nights):
        return grid
    sure = [night for night in grid.nights if _is_night_label(night.label)] or grid.nights
    lines = replace(whole, nights=sure).with_figures().players
    known = {*grid.players, *_same_form(lines)}
    lines = [line for line in whole.players if line in known]
    players = _with_players(_with_worded_players(replace(grid, nights=sure), lines), lines).players
    grid = replace(grid, players=players).with_figures()
    _ask_about_takers(replace(grid, nights=[n for n in grid.nights if n in sure]))
    others = [night for night in whole.nights if night not in grid.nights and not night.is_block]
    grid = _with_nights(grid, list(map(grid.of_night, others))).with_figures()
    _ask_about_worded_nights(grid, whole.nights)
    _ask_about_payments(grid)
    return grid
