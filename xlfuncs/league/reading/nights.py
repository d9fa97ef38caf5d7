"""Which rows of a long table are results, and which night each belongs to."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, Finding, FindingError, question
from xlfuncs.league.reading import columns, labels, proofs
from xlfuncs.league.reading.layout import Unfolded, distinct_names
from xlfuncs.reading import dates, events, selection
from xlfuncs.reading.cells import Kind
from xlfuncs.reading.finding import with_own_rows
from xlfuncs.reading.groups import Groups, by_blocks, by_labels
from xlfuncs.reading.recipe import skipping
from xlfuncs.reading.table import NOTE, Table
from xlfuncs.translation import _

# Up to this share of a table's rows may repeat a name in a night, as re-entries do.
RE_ENTRIES = 0.2
_GROUPS_OFFERED = 6
# What a set of nights shows is told from this many.
NIGHTS_SAMPLED = 200


def _is_open(table: Table, role: str) -> bool:
    return role not in table and not columns.is_ruled_out(table, role)


def _with_labels(table: Table) -> Table:
    """The columns that their headers show to hold a date, a night or a player's id."""
    is_single = columns.is_ruled_out(table, "event")
    for column in table.spare:
        header, is_filled = column.header, column.filled.any()
        about = labels.WORDS.ideas(header) - {"count", "aside", "player", "date", "special"}
        is_timed = labels.says(header, "aside", "start") or labels.role_of(header) == "statistic"
        is_date = labels.says(header, "date") and not is_timed and not about - {"event"}
        is_event = about == {"event"} and labels.is_label(header) and column.holds != "times"
        is_event &= not (
            labels.says(header, "aside")
            and column.holds in ("amounts", "dates")
            and "id" not in header.casefold()
        )
        is_named = labels.WORDS.role(header) == "player_id"
        role = (
            "player_id"
            if is_named
            else "date"
            if is_date or (column.holds == "dates" and (is_event or not header))
            else "event" * is_event
        )
        if role and is_filled and _is_open(table, role) and not (is_single and not is_named):
            table = table.with_role(role, [column.number], "header")
    return table


def _without_unused_rows(table: Table) -> Table:
    """Those at the end that are ready for later results: nameless, and all the same."""
    named = np.flatnonzero(table["player"].filled)
    rest = table.rows[named[-1] + 1 :] if len(named) else []
    forms = {str(table.sheet.row(row)) for row in rest[-NIGHTS_SAMPLED:]}
    return (
        table.without_rows(dict.fromkeys(rest, "no result"))
        if len(rest) > len(forms) == 1
        else table
    )


def own_rows(table: Table) -> Table:
    """Without its titles, its totals and its rows of money that is nobody's."""
    table = _with_labels(table)
    if isinstance(table.sheet, Unfolded):
        return selection.chosen_rows(table)
    marked = table
    worded = {c.number: labels.role_of(c.header) for c in table.spare}
    worded = {n: role for n, role in worded.items() if role not in ("", "aside", "statistic")}
    if "place" not in table:
        places = [number for number, role in worded.items() if role == "place"][:1]
        marked = marked.with_role("place", places, "header")
    figures = [n for n in worded if n != marked.number("place") and table[n].is_mostly(Kind.NUMBER)]
    marked = with_own_rows(_without_unused_rows(marked).with_role("figures", figures, "header"))
    codes, names = marked["player"].labels
    kept = {name.casefold() for name in table.recipe.keep}
    are_labels = [
        labels.is_label(n) and not n[-1].isdigit() and n.casefold() not in kept
        for n in names[:5000]
    ]
    notes = np.isin(codes, np.flatnonzero(are_labels)) & ~marked["place"].filled
    marked = marked.without_rows({marked.rows[i]: NOTE for i in np.flatnonzero(notes).tolist()})
    return replace(marked, roles=table.roles, evidence=table.evidence)


def _heads_leagues(header: str) -> bool:
    return labels.says(header, "club", "season") and labels.role_of(header) in ("", "aside")


def _repeats(table: Table, nights: Groups) -> Ints:
    return nights.repeats(table["player"].labels[0])


def _splitting_column(table: Table, nights: Groups) -> int:
    """The column that parts the rows into the fewest nights in which nobody is listed twice."""
    before, fitting = len(_repeats(table, nights)), []
    for column in table.spare if before else ():
        if labels.role_of(column.header) not in ("", "aside") or column.holds in (
            "nothing",
            "ticks",
        ):
            continue
        split = nights.split_by(by_labels(table, column.number)[0])
        sizes = np.bincount(split.codes)
        if len(_repeats(table, split)) <= RE_ENTRIES * before and 2 * (sizes > 1).sum() > len(
            sizes
        ):
            is_worded = labels.says(column.header, "club", "season", "event")
            fitting.append((len(_repeats(table, split)), not is_worded, len(sizes), column.number))
    return min(fitting)[-1] if fitting else 0


def _league_column(table: Table, nights: Groups) -> int:
    """One that says club or season, or whose groups of nights have no player in common."""
    players = table["player"].labels[0]
    for column in table.spare:
        is_worded = _heads_leagues(column.header)
        if (
            not (is_worded or column.holds == "groups")
            or labels.says(column.header, "aside", "table") > is_worded
        ):
            continue
        groups = by_labels(table, column.number)[0]
        count, split = len(groups.names), len(nights.split_by(groups).names)
        memberships = len(np.unique(players * count + groups.codes))
        are_apart = memberships == len(np.unique(players))
        if 1 < count < len(nights.names) == split and (is_worded or are_apart):
            return column.number
    return 0


def _of_leagues(table: Table, number: int, *, is_clash: bool) -> Finding:
    values, header = table[number].labels[1], table.headers[number]
    answers = [
        Answer(
            _("Only {value}").format(value=v),
            (Setting("only", v, key=table.setting_for("league", number).value),),
        )
        for v in values[-_GROUPS_OFFERED:]
    ]
    answers.append(Answer(_("All of them together"), (columns.stating(table, "league", number),)))
    text = _("{column} has {count} values. Which of them count?")
    text = text.format(column=columns.called(table, number), count=len(values))
    is_seasons = labels.says(header, "season") and not is_clash
    level = "warning" if is_seasons else "question"
    return Finding(level, "leagues", Message.at(table.where(number, None), text), tuple(answers))  # type: ignore[arg-type]


def _at_each_repeat(table: Table, nights: Groups) -> Groups:
    """A new night wherever a name comes again, or the places start again."""
    winners = (
        table["place"].figures == 1
        if table["place"].figures is not None
        else np.zeros(len(nights.codes), bool)
    )
    is_in_order = winners[:1].all() and "place" in table
    codes, seen, count = [], set[int](), 0
    for index, (night, player) in enumerate(
        zip(nights.codes.tolist(), table["player"].labels[0].tolist(), strict=True)
    ):
        has_restarted = is_in_order and index and winners[index] and not winners[index - 1]
        if (
            has_restarted
            or (player >= 0 and player in seen)
            or (index and night != nights.codes[index - 1])
        ):
            seen, count = set(), count + 1
        seen.add(player)
        codes.append(count)
    split = Groups.numbered(np.array(codes), nights.name)
    return Groups(split.codes, distinct_names(name or "Night" for name in split.names))


def each_night(nights: Groups, values: Floats) -> Iterator[Floats]:
    """The figures of each of the first nights."""
    rows = np.flatnonzero(nights.codes < NIGHTS_SAMPLED)
    return (values[rows[own]] for own in nights.of_rows(rows).rows_of_each())


def _are_proved(table: Table, nights: Groups) -> bool:
    lists = (
        columns.figures(table, number)
        for number in table.headers
        if number != table.number("event")
    )
    return any(
        proofs.are_rankings(each_night(nights, values))
        or proofs.are_zero_sum(each_night(nights, values))
        for values in lists
        if values is not None
    )


def _without_repeats(table: Table, nights: Groups) -> tuple[Table, Groups]:
    """A name may come twice in a night for a re-entry. Many must be explained."""
    repeats, recipe = _repeats(table, nights), table.recipe
    if not len(repeats) or "repeated-names" in recipe.accept or "player_id" in table:
        return table, nights
    row = int(repeats[0])
    text = _('{player} is listed more than once in "{night}"')
    text = text.format(
        player=table["player"].texts[row], night=nights.name(row) or table.sheet.file
    )
    if len(repeats) > 1:
        text += " " + _("(and {count:,} more like it)").format(count=len(repeats) - 1)
    where = table.where("player", row)
    if (
        len(repeats) <= max(1, RE_ENTRIES * len(table.rows))
        and recipe.request.text("blocks") != "events"
    ):
        warning = recipe.oddity(
            "repeated-names", Message.at(where, text, _("; the rows are added up"))
        )
        return replace(table, findings=(*table.findings, *warning)), nights
    split = _at_each_repeat(table, nights)
    is_proved = (
        not isinstance(table.sheet, Unfolded)
        and _are_proved(table, split)
        and not _are_proved(table, nights)
    )
    if is_proved or recipe.request.text("blocks") == "events":
        return table, split
    answers = [Answer(_("Re-entries: add up the rows"), (Setting("accept", "repeated-names"),))]
    if isinstance(table.sheet, Unfolded):
        later = sorted({table.sheet.origins[table.rows[i], 2].row for i in repeats.tolist()})
        if len(later) > 1 and later[0] > table.sheet.origins[table.rows[0], 2].row:
            rest = [r for r in table.sheet.source.used_rows() if later[0] <= r <= later[-1]]
            answers = [
                Answer(_("Leave out the later rows"), (skipping(table.sheet.source, rest),), False),
                *answers,
            ]
    elif 2 * len(split.names) <= len(table.rows):
        answers.insert(0, Answer(_("A new night starts there"), (Setting("blocks", "events"),)))
    raise question("repeated-names", Message.at(where, text, ". ", _("Why?")), answers)


def _by_finer_label(table: Table) -> Table:
    """A column such as Month, each of whose values has several dates, names no night."""
    if table.roles.keys() >= {"event", "date"} and not columns.is_stated(table, "event"):
        own, days = by_labels(table, "event")[0], by_labels(table, "date")[0]
        is_within = len(own.split_by(days).names) == len(days.names) >= 2 * len(own.names)
        if is_within and len(_repeats(table, own)):
            return table.with_role("event", [], "cells")
    return table


def find_nights(table: Table) -> tuple[Table, Groups]:
    """The table gains the roles of the columns that tell the nights apart."""
    one = Groups.single(len(table.rows))
    places = [
        c.number
        for c in table.spare
        if labels.role_of(c.header) == "place" and c.figures is not None
    ]
    is_unnamed = not table.roles.keys() & {"event", "date"} and _is_open(table, "event")
    if is_unnamed and "player_id" not in table:
        dated = [
            c.number for c in table.spare if c.holds == "dates" and not labels.role_of(c.header)
        ]
        blocks = by_blocks(table)
        is_by_blocks = not len(_repeats(table, blocks)) and len(blocks.names) > 1
        number = 0 if is_by_blocks else _splitting_column(table, one)
        table = table.with_role("event", [number] if number else [], "cells")
        table = table.with_role(
            "date",
            [
                n
                for n in dated[:1]
                if number
                and n != number
                and len(table[n].labels[1]) <= len(table[number].labels[1])
            ],
            "cells",
        )
    table = _by_finer_label(table)
    nights = events.find_events(
        replace(table, roles={r: c for r, c in table.roles.items() if r != "place"})
    )
    if "league" in table:
        nights = by_labels(table, "league")[0].split_by(nights)
    found = []
    if number := 0 if "player_id" in table else _splitting_column(table, nights):
        header = table.headers[number]
        is_second_game = labels.says(header, "event", "count", "table") and not labels.says(
            header, "club", "season"
        )
        if is_second_game or table[number].holds in ("dates", "times"):
            nights = nights.split_by(by_labels(table, number)[0])
            table = table.with_role("event", [*table.roles.get("event", ()), number], "cells")
        else:
            found.append(_of_leagues(table, number, is_clash=True))
    elif "league" not in table and (
        number := _league_column(table, nights) or _parallel_column(table, nights, places)
    ):
        found.append(_of_leagues(table, number, is_clash=False))
    if found and found[0].level == "question":
        raise FindingError(found[0])
    table = replace(table, findings=(*table.findings, *found))
    return _without_repeats(table, nights)


def _parallel_column(table: Table, nights: Groups, places: list[int]) -> int:
    """One that parts games of one date: each part has its own winner, or its own club."""
    values = table[places[0]].figures if places else None
    for column in table.spare:
        is_worded = _heads_leagues(column.header)
        if (
            column.number in places
            or labels.role_of(column.header) not in ("", "aside")
            or not column.filled.any()
        ):
            continue
        has_winners = values is not None and len(nights.repeats(np.where(values == 1, 0, -1)))
        if not (
            is_worded
            or (has_winners and column.figures is None)
            or (has_winners and labels.says(column.header, "table"))
        ):
            continue
        split = nights.split_by(by_labels(table, column.number)[0])
        is_proved = values is None or (
            has_winners and proofs.are_rankings(each_night(split, values))
        )
        if is_proved and len(nights.names) < len(split.names) <= len(table.rows) / 2:
            return column.number
    return 0


def days_of(table: Table, nights: Groups, names: list[str]) -> list[datetime.datetime | None]:
    """Dates only order the nights, so where they are in doubt the file's own order will do."""
    cells = table["date"].cells
    firsts = [cells[index] for index in nights.first_rows().tolist()]
    texts = [
        labels.date_within(name) if cell is None else cell
        for cell, name in zip(firsts, names, strict=True)
    ]
    readings = [dates.parse(text) for text in texts]
    orders = dates.fitting_orders(readings, table.recipe.day_first)
    days = [[reading[order] for reading in readings] for order in orders]
    if len(days) == 2 and days[0] != days[1]:
        days = [own for own in days if own == sorted(own, key=str) and len(own) > 1]
    is_settled = days and all(own == days[0] for own in days)
    return days[0] if is_settled else [None] * len(names)
