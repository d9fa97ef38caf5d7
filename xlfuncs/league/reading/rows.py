"""Which rows of a long table are results, and which of its columns label them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.league.reading import columns, labels
from xlfuncs.league.reading.layout import Shape
from xlfuncs.league.reading.regions import Region
from xlfuncs.reading import selection
from xlfuncs.reading.cells import Kind
from xlfuncs.reading.column import Column
from xlfuncs.reading.finding import ROWS_SEARCHED, with_own_rows
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import NOTE, Table, named_column
from xlfuncs.translation import N_, _

_OF_PLAYERS = ("place", "points", "profit", "prize", "buy_in")
NO_RESULT = N_("no result")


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
        # Notes beside the table may stand under such a word too, but label no first row.
        fits = column.filled[:1].any() or column.holds in ("dates", "groups")
        if is_wanted and columns.is_open(table, role) and column.filled.any() and fits:
            table = table.with_role(role, [column.number], "header")
    return table


def _without_unused_rows(table: Table) -> Table:
    """Those at the end that are ready for later results: nameless, and all the same."""
    named = np.flatnonzero(table["player"].filled)
    rest = table.rows[named[-1] + 1 :] if len(named) else []
    forms = {str(table.sheet.row(row)) for row in rest[-ROWS_SEARCHED:]}
    return table.without_rows(dict.fromkeys(rest if len(rest) > len(forms) == 1 else (), NO_RESULT))


def _asked_if_player(table: Table, code: int) -> FindingError:
    codes, names = table["player"].labels
    answers = [
        Answer(_("No, leave out"), (table.setting_to_ignore("player", names[code]),)),
        Answer(_("Yes, a player"), (Setting("keep", names[code]),)),
    ]
    where = table.where("player", int((codes == code).argmax()))
    text = _("Is {names} a player?").format(names=f'"{names[code]}"')
    return question("label-or-name", Message.at(where, text), answers)


def _figures_by_role(table: Table) -> dict[str, Floats]:
    """By the headers alone, as the roles are not settled yet."""
    found: dict[str, Floats] = {}
    for number, header in table.headers.items():
        role = labels.role_of(header)
        if role in _OF_PLAYERS and (values := columns.figures(table, number)) is not None:
            found.setdefault(role, np.nan_to_num(values))
    return found


def _is_needed(own: Bools, others: Bools, figures: Mapping[str, Floats]) -> bool:
    """Whether these rows hold places that follow on, or the money balances only with them."""
    nothing = np.zeros(len(own))
    profits = figures.get("profit", figures.get("prize", nothing) - figures.get("buy_in", nothing))
    if abs(profits[own | others].sum()) < CLOSE < abs(profits[others].sum()):
        return True
    places = figures.get("place", nothing)
    held = Counter(places[own | others].tolist())
    follow_on = all(p == 1 or (p > 1 and held[p] <= held[p - 1]) for p in places[own].tolist())
    # A total may be numbered like the rows above it, but has more than any of them.
    has_most = (
        ((values >= values[others].max(initial=0)) & (values > 0) & (places > 1))[own].all()
        for role, values in figures.items()
        if role in ("points", "prize")
    )
    return follow_on and not any(has_most)


def _with_worded_players(table: Table) -> Table:
    """Somebody may be called Total or Rank. The figures prove it, or else it asks."""
    codes, names = table["player"].labels
    settled = {name_key(name.rpartition("=")[2]) for name in table.recipe.ignore}
    settled |= {name_key(name) for name in (*table.recipe.keep, table["player"].header)}
    worded = [code for code, name in enumerate(names) if labels.is_label(name)]
    unsettled = [code for code in worded if name_key(names[code]) not in settled]
    if not unsettled:
        return table
    figures, others = _figures_by_role(table), (codes >= 0) & ~np.isin(codes, worded)
    possible = [code for code in unsettled if labels.may_be_nickname(names[code])]
    for code in (code for code in unsettled if code not in possible):
        # A row of differences would make the money balance too.
        is_worked_out = labels.says(names[code], "statistic") and "place" not in figures
        if is_worked_out and _is_needed(codes == code, others, figures):
            raise _asked_if_player(table, code)
    are_all_needed = _is_needed(np.isin(codes, possible), others, figures)
    kept = [c for c in possible if are_all_needed or _is_needed(codes == c, others, figures)]
    for code in (code for code in possible if code not in kept):
        for values in (values for values in figures.values() if (values >= 0).all()):
            above = np.append(values[1:2].sum(), (values * others)[:-1])
            is_less = ((values > 0) & (values < above))[codes == code].any()
            if is_less and labels.says(names[code], "total"):
                raise _asked_if_player(table, code)
    return replace(table, recipe=table.recipe.adding(Setting("keep", names[c]) for c in kept))


def _without_notes(table: Table) -> Table:
    """A row with no place, and with a figure's label for a name, such as `Season pot`.

    Any label but that of a sum or a fund may be a nickname, and is asked about.
    """
    codes, names = table["player"].labels
    is_unplaced = ~table["place"].filled & (codes >= 0)
    kept, notes = set(map(name_key, table.recipe.keep)), []
    for code in np.unique(codes[is_unplaced]).tolist():
        name = names[code]
        player, _space, last_word = name.rpartition(" ")
        if labels.says(last_word, "total") and player in names and name_key(name) not in kept:
            notes.append(code)  # as Excel's subtotals are labelled
        if (
            labels.role_of(name) in ("", "aside")
            or not labels.is_label(name)
            or name_key(name) in kept
        ):
            continue
        if labels.may_be_nickname(name) and not labels.says(name, "total"):
            raise _asked_if_player(table, code)
        notes.append(code)
    indexes = np.flatnonzero(np.isin(codes, notes) & is_unplaced).tolist()
    return table.without_rows({table.rows[index]: NOTE for index in indexes})


def ask_of_house(table: Table, region: Region) -> None:
    """A row called House or Kitty is a player's only if it has a place, points or a buy-in."""
    codes, names = table["player"].labels
    stated = (named_column(region.headers, name) for name in region.recipe.headers_for("results"))
    kept = set(
        map(name_key, (*table.recipe.keep, *(region.headers.get(n, "") for n in stated if n)))
    )

    def figures(code: int, *roles: str) -> Floats:
        found = (columns.figures(table, n) for role in roles for n in table.roles.get(role, ()))
        return np.nan_to_num([own[codes == code] for own in found if own is not None])

    for code, name in enumerate(names):
        if not labels.may_be_house(name) or name_key(name) in kept:
            continue
        has_played = figures(code, "place", "exit_order", "points", "buy_in", "entries").any()
        amounts = figures(code, "profit", "prize")
        has_lost = labels.may_be_name(name) and (amounts < 0).any()
        if amounts.any() and not (has_played or has_lost):
            raise _asked_if_player(table, code)


def own_rows(table: Table, shape: Shape) -> Table:
    """Without its titles, its totals and its rows of money that is nobody's."""
    table = _with_labels(table)
    if shape != "long":
        table = selection.chosen_rows(table)
        return _without_notes(_with_worded_players(table)) if shape == "list" else table
    table = _with_worded_players(table)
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
