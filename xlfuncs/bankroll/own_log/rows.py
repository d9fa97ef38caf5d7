"""Which rows of a log count, and the date and kind of each."""

import re
from datetime import datetime
from functools import lru_cache

import numpy as np

from xlfuncs import numerals
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.kinds import sounds_like_transfer, standard_kind, transfer_named_first
from xlfuncs.bankroll.own_log.words import SCHEMA, WORDS
from xlfuncs.bankroll.records import GAME_KINDS, TRANSFERS
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.sheet import Cell, Unreadable, as_text
from xlfuncs.numerals import counted
from xlfuncs.tables import dates, totals
from xlfuncs.tables.table import Break, Table
from xlfuncs.tables.ticks import means_nothing

_AT_THE_TABLE = ("buy_in", "total_cost", "cash_out", "loss")
_RESULTS = ("profit", "result", "amount")
_BALANCES = ("balance", "running_profit")
_BESIDE_THE_GAMES = ("deposit", "withdrawal", "rakeback")
_LONGEST_BLOCK = 2000


def choose_rows(table: Table) -> None:
    """Leave out what is no game or transfer, and give every other row a date."""
    _join_day_month_and_year(table)
    columns.keep_dated_rows(table)
    _leave_out_rows_without_money(table)
    _leave_out_totals(table)
    _leave_out_closing_figures(table)
    _carry_dates_down(table)


def _join_day_month_and_year(table: Table) -> None:
    if not {"month", "year"} <= table.roles.keys():
        return
    cells = table.sheet.columns[table.column("date")]
    for row, day, month, year in zip(
        table.rows, *map(table.texts, ("date", "month", "year")), strict=True
    ):
        if re.fullmatch(r"\d\d?", day) and month and year:
            cells[row] = f"{year}-{month}-{day}"


@lru_cache(maxsize=4096)
def _is_date(cell: Cell | None) -> bool:
    """An error cell counts, so that it is refused and not passed over."""
    return cell is not None and (isinstance(cell, Unreadable) or any(dates.parse(cell)))


def _is_zero(cell: Cell | None) -> bool:
    numeral = numerals.parse(as_text(cell))
    return cell is None or (numeral is not None and numeral.only_value == 0)


def _is_filled(cell: Cell | None) -> bool:
    return cell is not None and not means_nothing(as_text(cell))


def _is_amount(cell: Cell | None) -> bool:
    """Or a faulty one. A word, such as a unit under the header, is none."""
    if isinstance(cell, Unreadable):
        return True
    return any(letter.isdigit() for letter in as_text(cell)) and not _is_zero(cell)


def _filled(table: Table, roles: tuple[str, ...], *, zeros: bool) -> list[bool]:
    """Whether each row has a figure in any of these columns."""
    firsts = [table.column(role) for role in roles if role in table.roles]
    filled = [False] * len(table.rows)
    for column in (part for first in firsts for part in (first, *table.joined.get(first, ()))):
        cells = table.cells(column)
        counts = {c: _is_filled(c) if zeros else _is_amount(c) for c in set(cells)}
        filled = [before or counts[cell] for before, cell in zip(filled, cells, strict=True)]
    return filled


def _leave_out_rows_without_money(table: Table) -> None:
    """Such as a footnote, a game still to come, or a formula that is filled down."""
    has_table_money = not table.roles.keys().isdisjoint(_AT_THE_TABLE)
    has_games = has_table_money or not table.roles.keys().isdisjoint(_RESULTS)
    main = _AT_THE_TABLE if has_table_money else _RESULTS if has_games else _BALANCES
    has_figure = _filled(table, main, zeros=True)
    has_amount = _filled(table, (*main, *_RESULTS, *_BESIDE_THE_GAMES), zeros=False)
    has_balance = _filled(table, _BALANCES, zeros=True)
    kinds = table.texts("kind")
    empty = []
    for index, date in enumerate(table.cells("date")):
        is_dated = _is_date(date)
        if has_amount[index] or (has_figure[index] and is_dated):
            continue
        if is_dated and has_balance[index] and standard_kind(kinds[index]) in TRANSFERS:
            continue  # the balance shows its amount
        empty.append(table.rows[index])
        # A dated balance alone is where the bankroll started, or a day off.
        if is_dated and not has_balance[index]:
            where = table.where("date", index)
            table.warn_of_oddity("empty-rows", where, "left out, as it has no amounts; fill it in")
    table.leave_out(empty, "no amounts")


def _leave_out_totals(table: Table) -> None:
    """Rows that add up those above, and have no date or say that they are totals."""
    amounts = [
        table.try_numbers(role) for role in (*_AT_THE_TABLE, *_RESULTS) if role in table.roles
    ]
    figures = [np.nan_to_num(values) for values in amounts if values is not None]
    last_column = max(table.roles.values())
    words = [rows for c in table.headers if c <= last_column and (rows := _total_labels(table, c))]
    is_game = np.ones(len(table.rows), bool)
    last = len(table.rows) - 1
    for index, date in enumerate(table.cells("date")):
        is_labelled = any(table.rows[index] in rows for rows in words)
        if _is_date(date) and not is_labelled:
            continue
        filled = [values for values in figures if values[index]]
        # One column can match a few rows above by chance.
        is_telling = is_labelled or index == last or len(filled) > 1
        if filled and is_telling and all(_is_sum(values, is_game, index) for values in filled):
            is_game[index] = False
    table.add_breaks(Break(table.rows[i], is_total=True) for i in np.flatnonzero(~is_game))


def _total_labels(table: Table, column: int) -> set[int]:
    cells = table.sheet.columns[column]
    texts = {cell for cell in cells.values() if isinstance(cell, str)}
    labels = {text for text in texts if totals.may_hold_total(text) and SCHEMA.is_total(text)}
    return {row for row, cell in cells.items() if cell in labels} if labels else set()


def _is_sum(values: Floats, is_game: Bools, index: int) -> bool:
    start = max(0, index - _LONGEST_BLOCK)
    blocks = np.cumsum(values[start:index][is_game[start:index]][::-1])[1:]
    if index == len(values) - 1 and index > 1:
        blocks = np.append(blocks, values[:index][is_game[:index]].sum())
    return bool((np.abs(blocks - values[index]) < 0.011).any())


def _leave_out_closing_figures(table: Table) -> None:
    """Rows under the last game that have a word for a date, such as `Best night`."""
    labels = table.texts("date")
    end = len(labels)
    while end and re.fullmatch(r"\D*[^\W\d]{3}\D*", labels[end - 1]):
        end -= 1
    if end:
        table.add_breaks(Break(row) for row in table.rows[end:])


def _carry_dates_down(table: Table) -> None:
    """Where a date is written once for all of its day's games, as gaps between dates show."""
    cells = table.sheet.columns[table.column("date")]
    dated = [row for row in table.rows if as_text(cells.get(row)) not in ("", '"')]
    undated = sorted(set(table.rows) - set(dated))
    if not (dated and undated and dated[0] < undated[0] < dated[-1]):
        return
    is_dated, date = set(dated), cells[dated[0]]
    for row in table.rows:
        if row in is_dated:
            date = cells[row]
        elif not isinstance(cells.get(row), Unreadable):
            cells[row] = date
    table.notes.append(f"gave {counted(len(undated), 'row')} with no date the one above")


def in_order_of_time(days: list[datetime]) -> list[int]:
    """The rows' indices, oldest first, also within a day of a log that has its newest first."""
    indices = list(range(len(days)))
    if days and days[0] > days[-1]:
        indices.reverse()
    return sorted(indices, key=days.__getitem__)


def read_kinds(table: Table) -> list[str]:
    """Each row's own word for its kind. Of Type and Game, the one that has a known kind wins."""
    kinds = table.texts("kind")
    others = [c for c in table.spare() if WORDS.role(table.headers[c]) == "kind"]
    for column in others + [c for c in table.spare() if c not in others and _holds_kinds(table, c)]:
        for index, text in enumerate(table.texts(column)):
            if _strength(text) > _strength(kinds[index]):
                kinds[index] = text
                table.use(column, "kind")
    _find_transfers_in_remarks(table, kinds)
    for index, kind in enumerate(kinds):
        if sounds_like_transfer(standard_kind(kind)):
            raise XlfuncsError.at(
                table.where("kind", index),
                f'"{kind[:40]}" may not be a game; write Deposit, Withdrawal, Cash or Tournament, '
                "or leave such rows out with ",
                table.setting_to_ignore("kind", kind),
            )
    return kinds


def _strength(text: str) -> int:
    kind = standard_kind(text)
    return 2 if kind in TRANSFERS else int(kind in GAME_KINDS)


def _holds_kinds(table: Table, column: int) -> bool:
    """Whatever its header says."""
    cells = {cell for cell in table.cells(column) if cell is not None}
    return bool(cells) and all(isinstance(cell, str) and _strength(cell) for cell in cells)


def _find_transfers_in_remarks(table: Table, kinds: list[str]) -> None:
    """A row with one amount, and `Deposit` where its tournament or its note would be."""
    roles = [table.column(role) for role in ("title", "site", "notes") if role in table.roles]
    both = zip(table.texts("buy_in"), table.texts("cash_out"), strict=True)
    amounts = [[t for t in pair if t and not means_nothing(t)] for pair in both]
    for column in (*roles, *table.spare()):
        cells = table.cells(column)
        named = {cell: transfer_named_first(cell) for cell in set(cells) if isinstance(cell, str)}
        for index, cell in enumerate(cells if any(named.values()) else ()):
            kind = named.get(cell) if isinstance(cell, str) else None
            if kind and not _strength(kinds[index]) and _has_one_amount(amounts[index], cell):
                kinds[index] = kind


def _has_one_amount(amounts: list[str], remark: Cell | None) -> bool:
    """A zero beside the amount counts for nothing, unless the remark could name a freeroll."""
    is_one_word = len(as_text(remark).split()) == 1
    return len([text for text in amounts if not (is_one_word and _is_zero(text))]) < 2
