"""Which rows of a long table are results, and which of its columns label them."""

from dataclasses import replace

import numpy as np

from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, question
from xlfuncs.league.reading import columns, labels
from xlfuncs.league.reading.layout import Shape
from xlfuncs.reading import selection
from xlfuncs.reading.cells import Kind
from xlfuncs.reading.column import Column
from xlfuncs.reading.finding import ROWS_SEARCHED, with_own_rows
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.table import NOTE, Table
from xlfuncs.translation import _

NO_RESULT = "no result"


def _label_role(column: Column) -> str:
    """A date, a night or a player's id, by its header. `Session start` is none of them."""
    header = column.header
    if labels.WORDS.role(header) == "player_id":
        return "player_id"
    about = labels.WORDS.ideas(header) - {"count", "player", "special", "id"}
    if "date" in about and about <= {"date", "event"}:
        return "date"
    is_event = about == {"event"} and labels.is_label(header) and column.holds != "times"
    if column.holds == "dates" and (is_event or not header):
        return "date"
    return "event" if is_event else ""


def _with_labels(table: Table) -> Table:
    is_one_night = columns.is_ruled_out(table, "event")
    for column in table.spare:
        role = _label_role(column)
        is_wanted = role == "player_id" or (role and not is_one_night)
        if is_wanted and columns.is_open(table, role) and column.filled.any():
            table = table.with_role(role, [column.number], "header")
    return table


def _without_unused_rows(table: Table) -> Table:
    """Those at the end that are ready for later results: nameless, and all the same."""
    named = np.flatnonzero(table["player"].filled)
    rest = table.rows[named[-1] + 1 :] if len(named) else []
    forms = {str(table.sheet.row(row)) for row in rest[-ROWS_SEARCHED:]}
    return table.without_rows(dict.fromkeys(rest if len(rest) > len(forms) == 1 else (), NO_RESULT))


def _without_notes(table: Table) -> Table:
    """A row with no place, and with a figure's label for a name, such as `Season pot`.

    Any label but that of a sum or a fund may be a nickname, and is asked about.
    """
    codes, names = table["player"].labels
    is_unplaced = ~table["place"].filled & (codes >= 0)
    kept, notes = set(map(name_key, table.recipe.keep)), []
    for code in np.unique(codes[is_unplaced]).tolist():
        name = names[code]
        if (
            labels.role_of(name) in ("", "aside")
            or not labels.is_label(name)
            or name_key(name) in kept
        ):
            continue
        if " " not in name and not labels.says(name, "total", "pool", "fund", "fee", "statistic"):
            answers = [
                Answer(_("No, leave out"), (table.setting_to_ignore("player", name),)),
                Answer(_("Yes, a player"), (Setting("keep", name),)),
            ]
            where = table.where("player", int((codes == code).argmax()))
            text = _("Is {names} a player?").format(names=f'"{name}"')
            raise question("label-or-name", Message.at(where, text), answers)
        notes.append(code)
    indexes = np.flatnonzero(np.isin(codes, notes) & is_unplaced).tolist()
    return table.without_rows({table.rows[index]: NOTE for index in indexes})


def own_rows(table: Table, shape: Shape) -> Table:
    """Without its titles, its totals and its rows of money that is nobody's."""
    table = _with_labels(table)
    if shape != "long":
        table = selection.chosen_rows(table)
        return _without_notes(table) if shape == "list" else table
    # Totals are told by the columns' likely roles, which are settled only afterwards.
    likely = {column.number: labels.role_of(column.header) for column in table.spare}
    places = table.roles.get("place") or [n for n, role in likely.items() if role == "place"][:1]
    figures = [
        number
        for number, role in likely.items()
        if role not in ("", "aside", "statistic", "place") and table[number].is_mostly(Kind.NUMBER)
    ]
    marked = table.with_role("place", places, "header").with_role("figures", figures, "header")
    marked = _without_notes(with_own_rows(_without_unused_rows(marked)))
    return replace(marked, roles=table.roles, evidence=table.evidence)
