"""Players who are marked as out. Either the mark or the chips beside it may be the later news."""

import re
from collections.abc import Collection, Mapping

import numpy as np

from xlfuncs.engine.arrays import Bools
from xlfuncs.findings import Answer, question
from xlfuncs.formats.sheet import as_text
from xlfuncs.reading.cells import tick
from xlfuncs.reading.column import Column
from xlfuncs.reading.recipe import NO_COLUMN, column_setting, skipping
from xlfuncs.reading.table import Table
from xlfuncs.tournaments.subject import IDEAS, OUT, WORDS
from xlfuncs.tournaments.valuing.columns import is_added
from xlfuncs.tournaments.valuing.entrants import Entrants
from xlfuncs.translation import _


def marked_out(table: Table) -> Bools:
    """By a column that has been given that role."""
    column = table["out"]
    if "out" not in table:
        return column.filled
    is_about_out = not WORDS.says("still_in", column.header)
    return (
        np.equal(column.ticks, 1) if column.ticks is not None and is_about_out else _marks(column)
    )


def ask_of_marks(table: Table, entrants: Entrants, lines: Mapping[int, str]) -> None:
    """`lines` are those of a pasted list, by row."""
    events, has_chips = entrants.events, entrants.chips > 0
    all_are_placed = events.count(has_chips & np.isnan(entrants.places)) == 0
    # Where all have their places and prizes, the count was plainly taken before the end.
    in_doubt = has_chips & ~(all_are_placed & entrants.is_over)[events.codes]
    if "out" in table.recipe.columns or not in_doubt.any():
        return
    marks = {column.number: _marks(column) for column in table.spare if not is_added(column.header)}
    marks[0] = _marked_by_name_or_heading(table, entrants, lines)
    for number, is_marked in marks.items():
        # So it was if all but the winner are marked.
        goes_on = events.count(has_chips & ~is_marked) > all_are_placed
        if rows := np.flatnonzero(is_marked & in_doubt & goes_on[events.codes]).tolist():
            skip = skipping(table.sheet, [table.rows[row] for row in rows])
            out = table.setting_for("out", number) if number else skip
            answers = [
                Answer(_("Out"), (out,), is_lasting=bool(number)),
                Answer(_("Still in at this count"), (column_setting("out", NO_COLUMN),)),
            ]
            text = _("{player} has chips, but seems to be marked as out. Which holds?")
            raise question("marked-out", entrants.warning("chips", np.array(rows), text), answers)


def _saying_out(texts: Collection[str]) -> set[str]:
    joined = "\n".join(texts).casefold()
    may_say_so = any(word in joined for word in IDEAS["out"])  # far quicker than the pattern
    return set(filter(OUT.search, texts)) if may_say_so else set()


def _marks(column: Column) -> Bools:
    """`Eliminated` under any header, a no under `Still in`, or anything under `Out at`."""
    if WORDS.says_only("still_in", column.header) and column.ticks is not None:
        return np.not_equal(column.ticks, 1)
    if OUT.search(column.header) and column.holds != "amounts":
        says_no = [cell is None or cell in (0, "0") or tick(cell) == 0 for cell in column.cells]
        return ~np.array(says_no)
    has_words = column.holds in ("groups", "text", "places")
    saying = _saying_out({cell for cell in column.cells if type(cell) is str} if has_words else ())
    if not saying:
        return np.zeros(len(column.cells), bool)
    return np.array([cell in saying for cell in column.cells])


def _marked_by_name_or_heading(table: Table, entrants: Entrants, lines: Mapping[int, str]) -> Bools:
    """`Dee (busted)`, and those of an event who are listed under a heading such as `Out:`."""
    rows, events = np.array(table.rows), entrants.events.codes
    saying = _saying_out(entrants.names)
    codes = [code for code, name in enumerate(entrants.names) if name in saying]
    is_marked = np.isin(entrants.players, codes)
    headings = {
        row: lines.get(row) or " ".join(map(as_text, table.sheet.row(row).values()))
        for row in (*table.left_out, *rows[is_marked].tolist())
    }
    for row, text in headings.items():
        is_below = rows > row
        if is_below.any() and OUT.fullmatch(re.sub(r"^\W+|\W+$", "", text)):
            is_marked |= is_below & (events == events[is_below.argmax()])
    return is_marked | np.isin(rows, [row for row, line in lines.items() if OUT.search(line)])
