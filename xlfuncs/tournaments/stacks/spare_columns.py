"""The columns whose headers give them no role. Each that could change a value is a question."""

from itertools import islice
from typing import NoReturn

import numpy as np

from xlfuncs.engine.arrays import Ints
from xlfuncs.errors import Message, XlfuncsError
from xlfuncs.findings import Answer, question
from xlfuncs.reading import labelling
from xlfuncs.reading.column import Column
from xlfuncs.reading.events import clashes
from xlfuncs.reading.finding import ROWS_SEARCHED
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.subject import WORDS
from xlfuncs.tournaments.valuing.columns import is_added
from xlfuncs.translation import N_, _

_QUESTIONS = {
    "prize": N_('Does "{header}" hold the prizes?'),
    "payout": N_('Does "{header}" hold the prizes?'),
    "pool": N_('Does "{header}" hold the prize pool?'),
    "head_bounty": N_('Does "{header}" hold the bounty on each head?'),
}


def _spares(table: Table) -> list[Column]:
    return [c for c in table.spare if not is_added(c.header) and c.holds != "nothing"]


def _labels(column: Column) -> tuple[Ints, list[str]]:
    """An error cell does no harm in a column that is not read."""
    try:
        return column.labels
    except XlfuncsError:
        return labelling.encode(column.cells)


def with_proven_roles(table: Table) -> Table:
    """With a role for each spare column whose cells show it."""
    for column in _spares(table):
        if _may_be_on_heads(table, column) and WORDS.says("bounty", column.header):
            if column.holds == "amounts" or len(_labels(column)[1]) == 1:
                table = table.with_role("head_bounty", [column.number], "cells")
        elif _names_events(table, column):
            table = table.with_role("event", [column.number], "cells")
    return table


def _is_open(table: Table, *roles: str) -> bool:
    return not any(role in table or role in table.recipe.columns for role in roles)


def _may_be_on_heads(table: Table, column: Column) -> bool:
    """Everyone with chips has a bounty on their head, while some would have won none."""
    ideas = WORDS.ideas(column.header)
    if ideas.isdisjoint(("bounty", "bounties")) or "won" in ideas:
        return False
    amounts, chips = column.figures, table["chips"].figures
    if amounts is None or chips is None or not _is_open(table, "head_bounty"):
        return False
    return bool((amounts[chips > 0] > 0).all())


def _names_events(table: Table, column: Column) -> bool:
    """Whether players who are listed more than once are listed once under each of its labels."""
    if not _is_open(table, "event", "date") or table.recipe.request.flag("blocks"):
        return False
    if column.holds in ("ticks", "serial", "text"):
        return False
    groups = Groups(*_labels(column))
    if groups.codes.min() < 0 or np.bincount(groups.codes).min() < 2:
        return False
    return clashes(table, Groups.single(len(table.rows))) > 1 and not clashes(table, groups)


def ask_of_figures(table: Table, *, has_ladder: bool, has_pool: bool, has_bounties: bool) -> None:
    """A second count of chips, or money of a kind that nothing else has given."""
    for column in _spares(table):
        if column.holds not in ("amounts", "counts"):
            continue
        role = WORDS.hint(column.header)
        lacks_prizes = not has_ladder and _is_open(table, "prize", "payout")
        if _may_be_on_heads(table, column) and not has_bounties:
            _ask(table, column, "head_bounty")
        if role == "chips" and role not in table.recipe.columns:
            _ask_which_chips(table, column)
        if role == "pool" and not has_pool and _is_open(table, "pool"):
            _ask(table, column, "pool")
        if lacks_prizes and (role in ("prize", "payout") or (column.currency and not role)):
            _ask(table, column, role or "prize")


def _ask(table: Table, column: Column, role: str) -> NoReturn:
    answers = [
        Answer(_("Yes"), (table.setting_for(role, column.number),)),
        Answer(_("No"), (table.setting_to_ignore(column.number),)),
    ]
    text = _(_QUESTIONS[role]).format(header=column.header)
    raise question("unread-column", Message.at(column.where(None), text), answers)


def _ask_which_chips(table: Table, column: Column) -> None:
    if WORDS.says("other_unit", column.header):
        return
    answers = [
        Answer(table.describe(number), (table.setting_for("chips", number),))
        for number in (table.number("chips"), column.number)
    ]
    text = _("Two columns hold chip counts. Which is to be valued?")
    raise question("which-column", Message.at(column.where(None), text), answers)


def ask_if_they_part_events(table: Table, events: Groups) -> None:
    if "event" in table.recipe.columns:
        return
    for column in _spares(table):
        if _may_part(table, events, column):
            first, second = _labels(column)[1][:2]
            text = _('Do "{first}" and "{second}" under "{header}" play for the same prizes?')
            text = text.format(first=first, second=second, header=column.header)
            naming = (column.number, *(table.roles.get("event") or table.roles.get("date", ())))
            answers = [
                Answer(_("An event each"), tuple(table.setting_for("event", n) for n in naming)),
                Answer(_("The same prizes"), (table.setting_to_ignore(column.number),)),
            ]
            raise question("unread-column", Message.at(column.where(None), text), answers)


def _may_part(table: Table, events: Groups, column: Column) -> bool:
    """Whether its labels cut an event into sets of two or more players."""
    if WORDS.says("within_event", column.header):
        return False
    hint = WORDS.hint(column.header)
    is_written_once = column.filled[0] and 2 * column.filled.sum() <= len(column.cells)
    is_label = column.holds in ("groups", "dates") or (column.holds == "text" and is_written_once)
    is_number = column.holds in ("counts", "amounts") and not (hint or column.currency)
    # The first cells rule out most columns of figures, which would be slow to sort.
    first, *next_cells = islice(column.cells, ROWS_SEARCHED)
    may_be_id = is_number and first in next_cells and {0, "0"}.isdisjoint((first, *next_cells))
    if not (is_label or may_be_id or hint in ("event", "date")):
        return False
    codes, labels = _labels(column)
    codes = labelling.carried_down(codes) if is_written_once else codes
    if codes.min() < 0:
        return False
    sets = events.codes * len(labels) + codes
    sizes = np.unique(sets, return_counts=True)[1]
    if len(sizes) == len(events.names) or sizes.min() < 2:
        return False
    runs_in_blocks = np.count_nonzero(np.diff(sets)) + 1 == len(sizes)
    # Places that run through the whole event show that its players met.
    has_one_order = table["place"].filled.all() and not clashes(table, events)
    return bool(runs_in_blocks or not has_one_order)
