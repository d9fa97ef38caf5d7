"""Whether a grid holds places, points or money. Points read as places turn a league over."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations
from statistics import fmean

from xlfuncs import numerals
from xlfuncs.errors import Message, Setting
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import (
    PlacedCell,
    View,
    figure,
    has_currency,
    is_blank,
    is_most,
    is_ranking,
    without_points,
)
from xlfuncs.league.reading_options import LeagueOptions

_STATED = {"places": "Place", "points": "Points", "profits": "Profit"}
# What a grid's title may say that it holds, beside those.
_TITLED = {
    "prize": "Prize",
    "buy_in": "Buy-in",
    "rebuy": "Rebuys",
    "add_on": "Add-ons",
    "knockouts": "Knockouts",
    "bounty": "Bounties",
}
IN_WORDS = {header: name for name, header in _STATED.items()} | {"Prize": "prizes"}
# This many players do not stand in order of their sums by chance.
_FEWEST_SORTED = 4
_MOST_OTHERS = 8
_CLOSE = 0.011


@dataclass
class GridFigures:
    view: View
    names: int  # the position of the names
    players: list[int]  # lines
    captions: dict[int, PlacedCell]  # by position
    nights: list[int]  # positions
    buy_ins: int = 0  # the line of each night's buy-in

    def down(self, at: int) -> list[float]:
        """A number for each player, with 0 for a blank."""
        return [figure(self.view.cell(line, at)) or 0.0 for line in self.players]

    def figures(self, at: int) -> list[float]:
        return list(filter(None, self.down(at)))

    def cells(self) -> set[object]:
        return {self.view.cell(line, at) for line in self.players for at in self.nights}

    def has_blanks(self) -> bool:
        return any(is_blank(self.view.cell(n, at)) for n in self.players for at in self.nights)

    def sums(self, positions: Sequence[int], best: int | None = None) -> list[float]:
        rows = zip(*map(self.down, positions), strict=True)
        return [math.fsum(sorted(row, reverse=True)[:best]) for row in rows]

    def is_row_sum(self, at: int, positions: Sequence[int], best: int | None = None) -> bool:
        """For nearly every player, since totals are often added up by hand."""
        totals = self.down(at)
        if len(positions) < 2 or not any(totals):
            return False
        pairs = zip(totals, self.sums(positions, best), strict=True)
        return sum(abs(total - added) > _CLOSE for total, added in pairs) <= len(totals) // 4

    def others(self) -> list[int]:
        return [at for at in self.captions if at not in self.nights and self.figures(at)]

    def bonus(self) -> int:
        """The position of the points that a total adds to those of the nights, or 0."""
        others = self.others()[:_MOST_OTHERS]
        if not any(self.is_row_sum(total, self.nights) for total in others):
            for total, extra in permutations(others, 2):
                if self.is_row_sum(total, [*self.nights, extra]):
                    return extra
        return 0

    def summed_with(self, unnamed: list[int]) -> list[int]:
        """The nights, if a total shows that the unnamed columns are among them."""
        for total in self.others() if unnamed else ():
            parts = sorted({*self.nights, *unnamed} - {total})
            if self.is_row_sum(total, parts) and not self.is_row_sum(total, self.nights):
                return parts
        return []


def _title_role(grid: GridFigures, header: int) -> str:
    """What the sheet's name, a title above the grid or its corner says that it holds."""
    view = grid.view
    first_row = min(view.spot(line, at).row for line in grid.players[:1] for at in grid.nights[:1])
    rows = (view.sheet.row(row) for row in range(first_row - 1, max(0, first_row - 5), -1))
    titles = [str(*cells.values()) for cells in rows if len(cells) == 1]
    corners = [view.spot(header, at).text for at in view.lines[header] if at not in grid.captions]
    for text in (*corners, *titles, view.sheet.name):
        is_caption = len(text.split()) <= 4 and not any(map(str.isdigit, text))
        role = words.suggested_role(text)
        if role == "points" or (role and is_caption and "result" not in words.plain(text)):
            return role
    return ""


def _falls(numbers: Sequence[float]) -> bool:
    return numbers[0] > numbers[-1] and all(a >= b for a, b in pairwise(numbers))


def _either(first: str, second: str) -> Message:
    return Message(
        "give ", Setting("grid", first), " if that is right, or ", Setting("grid", second)
    )


def _by_total(long: Reshaped, grid: GridFigures, are_rankings: bool) -> str | None:
    """Nobody adds up places, unless the lowest sum leads."""
    total = next((at for at in grid.others() if grid.is_row_sum(at, grid.nights)), None)
    if total is None:
        return "Points" if grid.bonus() else _by_best_nights(long, grid)
    caption, sums = grid.captions[total], grid.down(total)
    role = words.suggested_role(caption.text)
    if role == "prize":
        return "Prize"
    if are_rankings and not grid.has_blanks() and not _falls(sums):
        if _falls(sums[::-1]) and len(sums) > 2:
            said = f'the cells count as places, as the lowest "{caption.text}" leads; '
            long.warn(caption, said, _either("places", "points"))
            return "Place"
        if role != "points":
            said = f'the cells count as points, as they add up to "{caption.text}"; '
            long.warn(caption, said, _either("points", "places"))
    long.notes.append(f'the nights add up to "{caption.text}"')
    return "Points"


def _by_best_nights(long: Reshaped, grid: GridFigures) -> str | None:
    for at in grid.others():
        if (
            words.ideas(grid.captions[at].text) & {"total", "points", "statistic"}
            and len(grid.players) > 2
        ):
            for best in range(2, len(grid.nights)):
                if grid.is_row_sum(at, grid.nights, best):
                    long.notes.append(
                        Message(
                            f'"{grid.captions[at].text}" counts the best {best} nights, as does ',
                            Setting("best", str(best)),
                        )
                    )
                    return "Points"
    return None


def _is_like_places(night: list[float]) -> bool:
    """With a few left out, as guests may be."""
    is_whole = all(place % 1 == 0 for place in night)
    return is_whole and night.count(1) == 1 and max(night) <= 2 * len(night)


def _of_rankings(long: Reshaped, grid: GridFigures, titled: str) -> str:
    """One point for each player beaten looks just like places. The order of the rows may tell."""
    rows = [list(filter(None, row)) for row in zip(*map(grid.down, grid.nights), strict=True)]
    rows = list(filter(None, rows))
    is_sorted = (
        _falls(list(map(sum, rows))) and fmean(rows[0]) > fmean(rows[-1]) and len(grid.nights) > 1
    )
    names = [grid.view.spot(line, grid.names).text.casefold() for line in grid.players]
    is_sorted &= names != sorted(names)
    if titled == "points":
        held, why = "points", "as the title says"
    elif is_sorted and len(rows) > _FEWEST_SORTED:
        held, why = "points", "as the highest sums come first"
    elif is_sorted and len(rows) == _FEWEST_SORTED:
        held, why = "places", "though the highest sums come first"
    elif 0 in map(figure, grid.cells()) and len({len(grid.figures(at)) for at in grid.nights}) == 1:
        held, why = "places", "though they could be points for the leaders"
    else:
        return "Place"
    other = "places" if held == "points" else "points"
    long.warn(
        grid.captions[grid.nights[0]], f"the cells count as {held}, {why}; ", _either(held, other)
    )
    return _STATED[held]


def _by_shape(long: Reshaped, grid: GridFigures) -> str:
    first = grid.captions[grid.nights[0]]
    nights = [sorted(grid.figures(at)) for at in grid.nights]
    # A table of points gives the same to the leaders every night; gaps in places move about.
    leaders = Counter(tuple(night[-2:]) for night in nights)
    is_table = len(nights) > 1 and 2 * max(leaders.values()) > len(nights)
    if len(nights) > 2 and len(leaders) == 1:
        return "Points"
    if is_most(map(_is_like_places, nights)):
        said = "points" if is_table else "places"
        other = "places" if is_table else "points"
        long.warn(first, f"the cells count as {said}, but could be {other}; ", _either(said, other))
        return _STATED[said]
    if (
        not is_table
        and all(len(set(night)) == len(night) for night in nights)
        and 1 in map(min, nights)
    ):
        long.warn(first, "the cells count as points; ", _either("points", "places"))
    return "Points"


def choose_header(long: Reshaped, grid: GridFigures, header: int, options: LeagueOptions) -> str:
    """The header that the grid's figures get in the long table."""
    if not grid.nights:
        return "Place"
    titled = _title_role(grid, header)
    nights = [grid.figures(at) for at in grid.nights]
    has_losses = min(map(min, nights)) < 0
    if titled in _TITLED and not has_losses and (titled != "prize" or not options.grid):
        return _TITLED[titled]
    if options.grid:
        return _STATED[options.grid]
    cells = [cell for cell in grid.cells() if isinstance(cell, str)]
    if any(cell != without_points(cell) for cell in cells):
        return "Points"
    if any(figure(cell) and not numerals.parse(cell) for cell in cells):  # 1st, 2nd
        return "Place"
    if has_losses:
        return "Profit" if _is_money(grid, titled) else "Points"
    if any(map(has_currency, cells)) or _is_formatted_as_money(grid) or _pays_out_buy_ins(grid):
        return "Prize"
    if titled == "place" and is_most(map(_is_like_places, nights)):
        return "Place"
    are_rankings = is_most(is_ranking(night) or night == [1] for night in nights)
    if by_total := _by_total(long, grid, are_rankings):
        return by_total
    if are_rankings:
        return _of_rankings(long, grid, titled)
    return "Points" if titled == "points" else _by_shape(long, grid)


def _is_money(grid: GridFigures, titled: str) -> bool:
    """Points may be negative too, but then their nights do not come near to balancing."""
    roles = {titled, *(words.suggested_role(grid.captions[at].text) for at in grid.others())}
    balances = is_most(abs(sum(grid.figures(at))) < _CLOSE for at in grid.nights)
    return balances or "points" not in roles


def _pays_out_buy_ins(grid: GridFigures) -> bool:
    """Whether a line gives each night's buy-in, and the cells add up to what was paid."""
    if not grid.buy_ins:
        return False
    fits = []
    for at in grid.nights:
        present = sum(not is_blank(grid.view.cell(line, at)) for line in grid.players)
        paid_in = present * (figure(grid.view.cell(grid.buy_ins, at)) or 0)
        fits.append(abs(sum(grid.figures(at)) - paid_in) < _CLOSE)
    return is_most(fits)


def _is_formatted_as_money(grid: GridFigures) -> bool:
    column = grid.view.spot(grid.players[0], grid.nights[0]).column
    shown = grid.view.sheet.number_formats.get(column, "").replace("[$-", "")
    return any(sign in shown for sign in "$€£")
