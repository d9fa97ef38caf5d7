"""What the label of a row or column stands for: a night, a player, or a figure about them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from xlfuncs.formats.sheet import Cell, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts.view import PlacedCell, figure, is_blank, is_most
from xlfuncs.league.reading.words import ideas
from xlfuncs.tables.totals import may_be_name

_FIGURE_IDEAS = frozenset(
    {"buy_in", "rebuy", "add_on", "fee", "prize", "profit", "pool", "bounty", "knockout", "points"}
    | {"field", "total", "statistic", "standing", "aside", "date", "night", "group", "table"}
    | {"place", "winner", "bonus", "count", "in", "out", "chips"}
)
_NIGHT_HEADER_IDEAS = frozenset(("night", "date", "count", "aside", "player"))
# Between several names in one cell.
SEPARATOR = re.compile(r"\s*[/&+,;]\s*| (?:and|e|y|et|und) ")
_LONGEST_LINK = 3  # as in "Number of players"


def is_name(cell: Cell | None) -> bool:
    if not isinstance(cell, str) or is_blank(cell) or figure(cell) is not None:
        return False
    return not (re.search(r"\d", cell) and is_night(cell, short=False))


def is_night(cell: Cell | None, *, short: bool = True) -> bool:
    """A date or `Week 2`, and with `short` also `W2`, `#2` or a month."""
    text = as_text(cell)
    if cell is None or ideas(text) & {"total", "statistic"}:
        return False
    if words.is_date(cell) or words.is_numbered_night(text):
        return True
    if not short:
        return False
    is_lettered = "night" in ideas(text) and re.fullmatch(r"\w+ ([A-MO-Z]|[IVX]+)", text)
    return (
        bool(is_lettered)
        or words.names_month(text)
        or re.fullmatch(r"[A-Za-z#]{1,2}[ .]?\d{1,3}", text) is not None
    )


def _series(labels: Mapping[int, PlacedCell]) -> set[int]:
    """`Kolo 1`, `Kolo 2` and so on, or bare numbers, as long as they mostly rise by one."""
    by_stem: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for at, label in labels.items():
        if len(numbers := re.findall(r"\d{1,9}", label.text)) == 1:
            by_stem[words.plain(label.text.replace(numbers[0], " "))][at] = int(numbers[0])
    found: set[int] = set()
    for stem, numbered in by_stem.items():
        steps = [later - number for number, later in pairwise(numbered.values())]
        is_other = words.suggested_role(stem) or ideas(stem) & {"player", "aside", "table", "group"}
        if not is_other and is_most(step == 1 for step in steps) and min(steps) > 0:
            found.update(numbered)
    return found


def nights_among(labels: Mapping[int, PlacedCell]) -> list[int]:
    """The positions of those that name a night."""
    series = _series(labels)
    found = [at for at, label in labels.items() if at in series or is_night(label.cell)]
    months = [at for at in found if labels[at].text.isalpha()]
    others = (labels[at] for at in labels.keys() - found)
    names = sum(is_name(label.cell) and not ideas(label.text) for label in others)
    # Jan and May among other names are people, and Out alone is not October in Portuguese.
    are_months = len(found) - len(months) > 1 or (len(found) > 1 and names < len(months))
    return found if are_months else [at for at in found if at not in months]


def heads_players(cell: Cell | None) -> bool:
    """`Player` or `Nome do jogador`, but not `Player ID`, `Player 8` or `Game name`."""
    if not isinstance(cell, str) or re.search(r"\d| [A-Z]$", cell):
        return False
    found = ideas(cell)
    others = found - {"player", "first_name", "field"}
    return bool(found & {"player", "first_name"}) and not others and len(cell.split()) <= 3


def heads_nights(cell: Cell | None) -> bool:
    """`Date` or `Game #`, but not `Game 2` or `Game points`."""
    if not isinstance(cell, str) or re.search(r"\d| [A-MO-Z]$| [IVX]+$", cell):
        return False
    found = ideas(cell)
    is_plain = all(ideas(word) or len(word) <= _LONGEST_LINK for word in words.plain(cell).split())
    return is_plain and bool(found & {"night", "date"}) and found <= _NIGHT_HEADER_IDEAS


def is_summary(title: str) -> bool:
    """`Standings` or `Points so far`, but not `Game 1 standings`."""
    # Tabelle1 is what a German spreadsheet calls any new sheet.
    if words.is_numbered_night(title) or re.fullmatch(r"Tabelle ?\d{1,2}", title):
        return False
    return bool(ideas(title) & {"total", "standing"}) or "so far" in words.plain(title)


def labels_figure(text: str) -> bool:
    """`Pot` or `Nights played`, but not a player called Phil Best."""
    parts = words.plain(text).split()
    if _FIGURE_IDEAS.isdisjoint(ideas(text)):
        return False
    if not parts:  # a sign such as #
        return True
    if any(words.is_only(idea, text) for idea in ideas(text)):
        return True
    known = [bool(ideas(part)) for part in parts]
    is_linked = all(known[i] or len(part) <= _LONGEST_LINK for i, part in enumerate(parts))
    return is_linked and (sum(known) > 1 or len(parts) == 1 or "count" in ideas(text))


def may_be_player(text: str) -> bool:
    """Any label but that of a figure, unless somebody may be called so."""
    return bool(text) and (may_be_name(text) or words.may_be_name(text) or not labels_figure(text))


def holds_names(cells: Iterable[Cell | None]) -> bool:
    return is_most(is_name(cell) for cell in cells if not is_blank(cell))


def carried_header(label: str, cells: Iterable[Cell | None]) -> str:
    """The header under which a fact about a whole night joins each result; nothing if it cannot."""
    role, found = words.suggested_role(label), ideas(label)
    if role == "buy_in" and not found & {"total", "count"}:
        return label
    if role == "field" and not holds_names(cells):
        return "Entrants"
    if found == {"date"}:
        return "Date"
    return label if "group" in found else ""


def could_matter(label: str, cells: Iterable[Cell | None]) -> bool:
    """Whether a row or column that is not read holds figures that a result might have needed."""
    figures = [figure(cell) for cell in cells if not is_blank(cell)]
    if not (any(figures) and is_most(number is not None for number in figures)):
        return False
    role, found = words.suggested_role(label), ideas(label)
    if role in ("knockouts", "bounty", "bonus", "rebuy", "add_on", "fee"):
        return True
    return not (role or found & {"total", "aside", "count", "table", "night", "date", "group"})


def is_dates(cells: Iterable[Cell | None]) -> bool:
    """Mostly dates, and not amounts such as 10.5 that could be one."""
    filled = (cell for cell in cells if cell is not None)
    return is_most(figure(cell) is None and words.is_date(cell) for cell in filled)
