"""Stacks that may be no player's, or no further player's. Each would change everybody's value."""

import re
from collections.abc import Mapping

import numpy as np

from xlfuncs.engine.arrays import Ints
from xlfuncs.errors import Setting
from xlfuncs.findings import Answer, question
from xlfuncs.reading import body
from xlfuncs.reading.cells import Kind, kind_of
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.recipe import skipping
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.subject import WORDS, may_be_name
from xlfuncs.tournaments.valuing.entrants import MISSING_STACK, Entrants, placed_above_chips
from xlfuncs.translation import _

_LAST_ROWS = 20
# A figure this many times under the usual stack may be a level, a price, or in thousands.
TINY = 100
_UNIT = re.compile(r"\d ?(?:k|m|mil|mila|mio)\b", re.IGNORECASE)


def ask_of_rows(table: Table, entrants: Entrants) -> None:
    player, leave_out = _("It is a player"), _("Leave it out")
    doubts = {
        "nameless-stacks": (
            _without_a_name(table, entrants),
            _("These chips have no player's name. Are they a player's?"),
            (player, leave_out),
        ),
        "notes": (
            np.union1d(_like_labels(table, entrants), _small_at_foot(table, entrants)),
            _('Is "{player}" a player and a stack?'),
            (player, _("It is a note")),
        ),
        "totals": (
            _last_if_like_total(table, entrants),
            _("This may be the sum of the stacks above. Is it a total?"),
            (player, _("It is a total")),
        ),
        "repeated-names": (
            _listed_again_below(entrants, is_list=not table.header_row),
            _("{player} has two stacks in {event}. Is that two players?"),
            (_("Two players"), _("One, and the last count holds")),
        ),
    }
    for kind, (rows, text, (keeping, dropping)) in doubts.items():
        if len(rows) and kind not in table.recipe.accept:
            skip = skipping(table.sheet, [table.rows[row] for row in rows])
            answers = [
                Answer(keeping, (Setting("accept", kind),), is_lasting=False),
                Answer(dropping, (skip,), is_lasting=False),
            ]
            role = "player" if "player" in table else "chips"
            raise question(kind, entrants.warning(role, rows, text), answers)


def ask_of_counts(table: Table, entrants: Entrants, lines: Mapping[int, str]) -> None:
    """Counts that only the user can mend. `lines` are those of a pasted list, by row."""
    doubts = {
        "missing-stacks": (placed_above_chips(entrants), _(MISSING_STACK)),
        "small-stacks": (
            _short_of_a_unit(table, entrants, lines),
            _("Is the stack of {player} right? If it is in thousands, type a k after it"),
        ),
    }
    for kind, (rows, text) in doubts.items():
        if len(rows) and kind not in table.recipe.accept:
            answer = Answer(_("It is right"), (Setting("accept", kind),), is_lasting=False)
            raise question(kind, entrants.warning("chips", rows, text), [answer])


def _short_of_a_unit(table: Table, entrants: Entrants, lines: Mapping[int, str]) -> Ints:
    """Beside `30k`, a bare `10` may be short for `10k`."""
    chips = np.nan_to_num(entrants.chips)
    rows = np.flatnonzero((chips > 0) & (chips < chips.max() / TINY))
    if not len(rows):
        return rows
    written = map(lines.get, table.rows) if lines else table["chips"].cells
    has_unit = np.array([type(cell) is str and bool(_UNIT.search(cell)) for cell in written])
    with_units = chips[has_unit & (chips > 0)]
    return rows[chips[rows] < with_units.min() / TINY] if len(with_units) else rows[:0]


def _small_at_foot(table: Table, entrants: Entrants) -> Ints:
    """`Pizza 40`: the last figures, if they are tiny, or the smallest and under an empty row."""
    codes, chips = entrants.events.codes, entrants.chips
    rows = np.flatnonzero((chips > 0) & (codes == codes[-1]))
    for start in range(max(2, len(rows) - _LAST_ROWS), len(rows)):
        above, foot = rows[:start], rows[start:]
        row_above = table.rows[foot[0]] - 1
        is_apart = row_above != table.rows[foot[0] - 1] and not table.sheet.row(row_above)
        limit = chips[above].min() if is_apart else np.median(chips[above]) / TINY
        is_kept = any(entrants.name(row) in table.recipe.keep for row in foot)
        if chips[foot].max() < limit and np.isnan(entrants.places[foot]).all() and not is_kept:
            return foot[: len(foot) * (len(foot) < len(above))]
    return rows[:0]


def _without_a_name(table: Table, entrants: Entrants) -> Ints:
    """A place such as `1st` among names is none either: its figure may be a prize."""
    places = [
        code
        for code, name in enumerate(entrants.names)
        if name[:1].isdigit() and kind_of(name) == Kind.PLACE
    ]
    is_unnamed = np.isin(entrants.players, [-1, *places * (len(places) < len(entrants.names))])
    return np.flatnonzero(is_unnamed & (entrants.chips > 0) & ("player" in table))


def _like_labels(table: Table, entrants: Entrants) -> Ints:
    """`Prize 1` or `Other players`, among the last rows. A list has asked of its own lines."""

    def is_like_label(name: str) -> bool:
        is_known = WORDS.says("figure", name) or WORDS.hint(name) in ("chips", "prize", "payout")
        return is_known and not may_be_name(name) and name not in table.recipe.keep

    rows = np.flatnonzero((entrants.chips > 0) & np.isnan(entrants.places))[-_LAST_ROWS:]
    labelled = (row for row in rows if table.header_row and is_like_label(entrants.name(row)))
    return np.fromiter(labelled, np.intp)


def _last_if_like_total(table: Table, entrants: Entrants) -> Ints:
    """One that has no label but adds up, or that is the largest and is called Soma or the like."""
    rows = np.flatnonzero(entrants.chips > 0)
    if len(rows) <= 2 or not np.isnan(entrants.places[rows[-1]]):
        return rows[:0]
    name, last, others = (
        entrants.name(rows[-1]),
        entrants.chips[rows[-1]],
        entrants.chips[rows[:-1]],
    )
    if "player" not in table:
        is_like_total = last == others.sum()
    else:
        is_like_total = body.may_be_name(name) and last > others.max()
    return rows[-1:] if is_like_total and name not in table.recipe.keep else rows[:0]


def _listed_again_below(entrants: Entrants, *, is_list: bool) -> Ints:
    """In a chat, `Ben now` and `sorry Ben` are Ben."""
    codes = entrants.players
    if is_list:
        code_of = {name: code for code, name in enumerate(entrants.names)}
        bare = (" ".join(w for w in name.split() if not w.islower()) for name in entrants.names)
        codes = np.array([*(code_of.get(name, code) for code, name in enumerate(bare)), -1])[codes]
    backwards = Groups(entrants.events.codes[::-1], entrants.events.names)
    players = np.where(entrants.chips > 0, codes, -1)[::-1]
    return (len(players) - 1 - backwards.repeats(players))[::-1]
