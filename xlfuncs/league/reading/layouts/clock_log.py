"""A tournament clock's log: a row for each buy-in, rebuy and elimination, as they happened."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePath

import numpy as np

from xlfuncs.errors import Setting
from xlfuncs.formats.sheet import Cell
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.logged_game import ACTIONS, LoggedGame
from xlfuncs.league.reading.layouts.reshaped import Reshaped
from xlfuncs.league.reading.layouts.view import PlacedCell, View, is_most
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.labelling import name_key
from xlfuncs.tables.table import Table

_LINES_SAMPLED = 500
_SHARED_WIN, _LOG_ORDER = "shared-win", "log-order"
_TIME = re.compile(r"(\d\d?)[:h](\d\d)(?::\d\d)? ?([ap]m)?", re.IGNORECASE)
_EACH = re.compile(r"\s*\b(each|ea|cada|c/u|chacun|je|pro \w+|ciascuno|cad)\b\.?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class _Columns:
    action: int
    player: int
    by: int
    amount: int
    night: int
    time: int


def _minutes(spot: PlacedCell) -> int:
    """Since midnight; -1 for a cell with no time of day."""
    found = _TIME.search(spot.text)
    if not found:
        return -1
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return 60 * hour + int(found[2])


def _action(cell: Cell | None) -> str:
    if not isinstance(cell, str):
        return ""
    found = words.ideas(cell)
    if re.search(r"\b(paid|cash|pay) ?out\b", words.plain(cell)):
        return "prize"
    return next((action for action in ACTIONS if action in found), "")


def _actions(view: View, lines: list[int], action: int, player: int) -> dict[int, str]:
    """By line. In unknown words, players begin with an entry, and all but one end with an exit."""
    named = [line for line in lines if view.cell(line, player) is not None]
    found = {line: _action(view.cell(line, action)) for line in named}
    if "entry" not in found.values() and named and not found[named[0]]:
        first = view.cell(named[0], action)
        found |= {line: "entry" for line in named if view.cell(line, action) == first is not None}
    if "entry" in found.values() and not {"exit", "prize"} & set(found.values()):
        last = {view.cell(line, player): view.cell(line, action) for line in named}
        ((leaving, count),) = Counter(last.values()).most_common(1)
        if count == len(last) - 1 and isinstance(leaving, str) and not _action(leaving):
            found |= {line: "exit" for line in named if view.cell(line, action) == leaving}
    return {line: what for line, what in found.items() if what}


def _is_log(view: View, lines: list[int], action: int, player: int) -> bool:
    """Whether players enter and then go out or cash out; or go out among other happenings."""
    actions = _actions(view, lines, action, player)
    counts = Counter(actions.values())
    is_told = {_action(view.cell(line, action)) for line in actions}
    if "entry" in is_told:
        return counts["exit"] + counts["prize"] > 0
    entered = {view.cell(line, player) for line, what in actions.items() if what == "entry"}
    gone = {view.cell(line, player) for line, what in actions.items() if what == "exit"}
    has_happenings = any(view.cell(n, action) and not view.cell(n, player) for n in lines)
    return (
        "exit" in is_told
        and counts["exit"] > 1
        and (has_happenings or (gone < entered and counts["entry"] == len(entered)))
    )


def _columns(view: View, header: int) -> _Columns | None:
    heads = {at: words.ideas(spot.text) for at, spot in view.labels(header).items()}
    player = next((at for at in heads if labels.heads_players(view.cell(header, at))), 0)
    if not player:
        return None
    lines = view.after(header)
    sample = (
        lines
        if len(lines) < 2 * _LINES_SAMPLED
        else lines[:_LINES_SAMPLED] + lines[-_LINES_SAMPLED:]
    )
    del heads[player]
    action = next((at for at in heads if _is_log(view, sample, at, player)), 0)
    if not action:
        return None
    del heads[action]

    def first(*wanted: str) -> int:
        return next((at for at, found in heads.items() if found & set(wanted)), 0)

    nights = [at for at in heads if labels.heads_nights(view.cell(header, at))]
    night = next((at for at in nights if "date" not in heads[at]), 0) or first("date")
    times = (at for at in heads if is_most(_minutes(view.spot(n, at)) >= 0 for n in sample))
    amount = first("money", "buy_in", "prize")
    return _Columns(action, player, first("by"), amount, night, next(times, 0))


def _amounts(view: View, header: int, column: int, options: LeagueOptions) -> dict[int, float]:
    """By row. A clock writes `$15.00 each` where it logs several players at once."""
    cells = {
        row: _EACH.sub("", cell) if isinstance(cell, str) else cell
        for row, cell in view.sheet.columns.get(column, {}).items()
        if row > header
    }
    if not cells:
        return {}
    sheet = replace(view.sheet, columns=defaultdict(dict, {column: cells}))
    headers = {column: view.spot(header, column).text}
    table = Table(sheet, header, headers, {}, options.reading, rows=sorted(cells))
    amounts = np.abs(np.nan_to_num(table.money(column, signed=True)))
    return dict(zip(table.rows, amounts.tolist(), strict=True))


def _names(spot: PlacedCell, known: set[str]) -> list[PlacedCell]:
    """Several in one cell, unless the cell is one name, such as `Diaz, Ana`."""
    parts = [part for part in labels.SEPARATOR.split(spot.text) if part]
    if len(parts) > 2 or any(name_key(part) in known for part in parts):
        return [spot.holding(part) for part in parts]
    return [spot] if parts else []


def _day(view: View, line: int, columns: _Columns) -> PlacedCell:
    """The night's label, without any time of day."""
    spot = view.spot(line, columns.night)
    return spot.holding(re.sub(r"[ T,]*\d\d?:\d\d.*", "", spot.text) or None)


def _steps_back(view: View, lines: list[int], columns: _Columns) -> int:
    """How often a line is a few hours earlier than the one before, on a clock of twelve hours."""
    times = [time for line in lines if (time := _minutes(view.spot(line, columns.time))) >= 0]
    return sum((later - time) % 720 > 480 for time, later in pairwise(times))


def _in_order(view: View, actions: dict[int, str], columns: _Columns) -> list[int]:
    """The lines as they happened. Many clocks put the newest first."""
    lines = list(actions)
    in_play = [action for action in actions.values() if action in ("entry", "exit", "prize")]
    if "entry" in in_play:
        is_newest_first = in_play[0] != "entry" and in_play[-1] == "entry"
    else:
        back, forward = (_steps_back(view, way, columns) for way in (lines, lines[::-1]))
        is_newest_first = back > forward or actions[lines[0]] == "winner"
    return lines[::-1] if is_newest_first else lines


def _games(view: View, header: int, columns: _Columns, options: LeagueOptions) -> list[LoggedGame]:
    actions = _actions(view, view.after(header), columns.action, columns.player)
    lines = _in_order(view, actions, columns)
    known = {name_key(view.spot(line, columns.player).text) for line in lines}
    amounts = _amounts(view, header, columns.amount, options)
    kinds = set(actions.values())
    games: list[LoggedGame] = []
    for line in lines:
        action, day = actions[line], _day(view, line, columns)

        is_new_day = bool(games and day.text) and day.text != games[-1].label.text
        has_ended = bool(games) and games[-1].has_ended(is_new_day=is_new_day)
        has_entries = "entry" in kinds
        if not games or (has_ended and (action == "entry" or (is_new_day and not has_entries))):
            games.append(LoggedGame(day))
        if action == "exit":
            games[-1].exit_lines.append(line)
        hitmen = _names(view.spot(line, columns.by), known)
        for name in _names(view.spot(line, columns.player), known):
            if action == "undo":
                found = words.ideas(view.spot(line, columns.action).text)
                games[-1].undo(next((a for a in ACTIONS[1:] if a in found), ""), name)
            else:
                games[-1].log(action, name, hitmen, amounts.get(line, 0.0))
    return games


def reshape(view: View, options: LeagueOptions) -> Reshaped | None:
    found = ((header, _columns(view, header)) for header in view.first_lines)
    header, columns = next(((h, c) for h, c in found if c), (0, None))
    if columns is None:
        return None
    long = Reshaped.of(view.sheet, "a log of buy-ins, eliminations and payouts")
    long.source_header = header
    long.source_uses = {
        columns.action: "action",
        columns.player: "player",
        columns.by: "eliminated by",
        columns.amount: "amount",
        columns.night: "event",
    }
    default = view.sheet.name or PurePath(view.sheet.file).stem
    for game in _games(view, header, columns, options):
        label = (
            game.label if game.label.text else view.spot(header, columns.action).holding(default)
        )
        if not (game.out or game.has_paid_out):
            continue
        if (
            game.out
            and len(left := game.still_in()) > 1
            and _SHARED_WIN not in options.reading.accept
        ):
            long.warn(
                left[0].name,
                f"{', '.join(player.name.text for player in left)} never go out, so they share 1st "
                "place; log the missing eliminations, or if it is right give ",
                Setting("accept", _SHARED_WIN),
            )
        if _steps_back(view, game.exit_lines, columns) and _LOG_ORDER not in options.reading.accept:
            long.warn(
                view.spot(header, columns.time),
                "the eliminations are not in order of time, and count in the order of their rows; "
                "sort them, or if it is right give ",
                Setting("accept", _LOG_ORDER),
            )
        long.add_night(label, game.results(with_knockouts=bool(columns.by)))
    return long
