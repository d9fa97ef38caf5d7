"""Which rows of a log are games or transfers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import compress

import numpy as np

from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log.days import could_be_day, day_cells, is_day, read_days
from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import (
    BALANCES,
    COSTS,
    DESCRIBES,
    LABELS,
    MOVED,
    NO_MONEY,
    RESULTS,
    UNKNOWN,
)
from xlfuncs.engine.arrays import Bools
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, Finding, FindingError
from xlfuncs.formats.sheet import Unreadable, as_text
from xlfuncs.reading import body, selection
from xlfuncs.reading.cells import Kind, kind_of, means_nothing
from xlfuncs.reading.recipe import skipping
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import NOTE, TOTAL
from xlfuncs.reading.vocabulary import common, words
from xlfuncs.translation import N_, _

NO_AMOUNTS = N_("no amounts")
# Freerolls are seldom this many of a player's games. A calendar's days off are.
SHARE_OF_ZEROS = 0.25
_LONGEST_BLOCK = 2000


def with_own_rows(draft: Draft) -> tuple[Draft, list[datetime]]:
    """Without titles, totals, notes and the rows that were not chosen; and the day of each row."""
    table, cells = draft.table, day_cells(draft)
    body.refuse_split_numbers(table)
    is_a_day = {cell: could_be_day(cell) for cell in set(cells)}
    is_dated = np.array([is_a_day[cell] for cell in cells], bool)
    main = draft.columns(*COSTS, *RESULTS)
    if not (draft.first("profit", *BALANCES) or (draft.first(*COSTS) and draft.first(*RESULTS))):
        main += draft.columns(UNKNOWN, DESCRIBES, "fee", "entries")
    has_amount = _filled(draft, main + draft.columns(*MOVED, "rakeback", "expenses"), zeros=False)
    # A profit of 0 beside no buy-in and no cash-out is a formula that was filled down.
    has_figure = _filled(draft, draft.columns(*COSTS, "cash_out") or main, zeros=True)
    has_balance = _filled(draft, draft.columns(*BALANCES), zeros=True)
    if not draft.first("date"):
        is_dated = ~_labelled(draft, np.flatnonzero(has_amount).tolist()) & has_amount
        is_dated[np.flatnonzero(is_dated)[-1:]] = False  # the last may be a total

    for index in np.flatnonzero(is_dated & ~has_amount).tolist():  # such as 00/00/00
        is_dated[index] = is_day(cells[index])
    is_own = has_amount | (is_dated & (has_figure | has_balance))
    if is_dated.any():  # a balance above the first day is where the bankroll started
        is_own[: is_dated.argmax()] |= (has_balance & ~has_amount)[: is_dated.argmax()]
    why = dict.fromkeys(compress(table.rows, ~is_own), NO_AMOUNTS)
    why |= _totals_and_notes(draft, main, is_dated, has_amount)
    table = replace(table, findings=tuple(_check_totals(draft, main, is_own, why)))
    if (is_empty := is_dated & ~is_own).any() and is_own[is_empty.argmax() :].any():
        where = table.where(draft.first("date"), int(is_empty.argmax()))
        text = _("this row is left out, as it has a date and no amounts")
        findings = table.recipe.oddity("empty-rows", Message.at(where, text))
        table = replace(table, findings=(*table.findings, *findings))
    _ask_of_zeros(draft, is_own, is_dated & has_figure & ~has_amount)

    day_of, last = {}, next(compress(cells, is_dated), None)
    for row, cell, has_own in zip(table.rows, cells, is_dated.tolist(), strict=True):
        day_of[row] = last = cell if has_own else last
    table = selection.chosen_rows(table.without_rows(why), has_blocks=False)
    draft = draft.with_table(table)
    days = read_days(draft, day_of)
    return replace(draft, is_newest_first=bool(days) and days[0] > days[-1]), days


def _filled(draft: Draft, numbers: Sequence[int], *, zeros: bool) -> Bools:
    """Whether each row has a figure, or a slip for one, in any of these columns."""
    filled = np.zeros(len(draft.table.rows), bool)
    for number in numbers:
        column, values = draft.table[number], draft.numbers(number)
        filled |= ~np.isnan(values) if zeros else np.nan_to_num(values) != 0
        for index in np.flatnonzero(column.filled & np.isnan(values)).tolist():
            text = as_text(cell := column.cells[index])
            is_slip = not means_nothing(text) if zeros else re.search(r"\d", text)
            filled[index] |= bool(is_slip) and not isinstance(cell, Unreadable)
            filled[index] |= zeros and isinstance(cell, Unreadable)
    return filled


def _words_in(draft: Draft, index: int) -> list[str]:
    """Up to the last column of results, since a box of totals may stand beside the log."""
    last = max(draft.columns(*COSTS, *RESULTS), default=max(draft.claims))
    cells = (draft.table[column].cells[index] for column in sorted(draft.claims) if column <= last)
    return [cell for cell in cells if type(cell) is str and kind_of(cell) is Kind.TEXT]


def _labelled(draft: Draft, indexes: Sequence[int]) -> Bools:
    """Whether a word in each of these rows may label a figure of the whole log."""
    labelled = np.zeros(len(draft.table.rows), bool)
    for index in indexes:
        labelled[index] = any(WORDS.says("summary", text) for text in _words_in(draft, index))
    return labelled


def _totals_and_notes(
    draft: Draft, main: Sequence[int], is_dated: Bools, has_amount: Bools
) -> dict[int, str]:
    """Any other row with amounts and no date has the date above, if that is the log's habit."""
    table, why, doubtful = draft.table, dict[int, str](), []
    undated = np.flatnonzero(has_amount & ~is_dated).tolist()
    labelled, dated = _labelled(draft, undated), np.flatnonzero(is_dated)
    ends_a_day = np.append(is_dated[1:] | ~has_amount[1:], True)
    is_game, is_habit = has_amount.copy(), not draft.first("date")
    for index in sorted({*undated, *_dated_totals(draft, is_dated)}):
        row, texts = table.rows[index], _words_in(draft, index)
        label = as_text(table[draft.first("date")].cells[index]).strip('"')
        sums = _sums_in(draft, main, is_game, index)
        is_sum = bool(sums) and all(sums)
        is_inside = len(dated) > 0 and dated[0] < index < dated[-1]
        follows = index > 0 and table.rows[index - 1] == row - 1 and is_game[index - 1]
        says_total = any(body.says_total(text, table.subject) for text in texts)
        is_apart = not (is_inside or follows or re.search(r"\d", label))
        if is_dated[index]:
            reason = TOTAL * is_sum
        elif says_total or (is_sum and (label or (len(sums) > 1 and not texts))):
            reason = TOTAL
        elif (labelled[index] and label) or (is_apart and (labelled[index] or label)):
            reason = NOTE
        else:
            is_like_total = ends_a_day[index] and (
                is_sum or (any(sums) and not (texts or is_habit))
            )
            is_plain, reason = not (label or labelled[index] or is_like_total), ""
            is_habit |= is_plain and is_inside
            if not (is_plain and (is_inside or (follows and is_habit))):
                doubtful.append(index)
        if reason:
            why[row], is_game[index] = reason, False
    if doubtful and len(table.rows) > 1 and "undated-rows" not in table.recipe.accept:
        text = _("This row has amounts and no date. Is it a game?")
        counted = _("Count such rows, with the date above")
        raise question_of_rows(draft, "undated-rows", text, doubtful, counted)
    return why


def _check_totals(
    draft: Draft, main: Sequence[int], is_own: Bools, why: Mapping[int, str]
) -> list[Finding]:
    """A last total that the rows do not reach shows a miscount, or a row that was lost."""
    rows = draft.table.rows
    totals = [row for row in sorted(why) if why[row] == TOTAL]
    if len(totals) != 1 or draft.first("kind", "currency") or draft.table.left_out:
        return []  # it may be of some of the rows alone
    index, is_game = rows.index(totals[0]), is_own & ~np.isin(rows, list(why))
    sums = _sums_in(draft, main, is_game, index)
    if all(sums) or is_game[:index].sum() < 2 or _says_average(_words_in(draft, index)):
        return []
    text = _("this row is left out as a total, but the rows above do not add up to it")
    where = draft.table.where(draft.first("date"), index)
    return draft.table.recipe.oddity("totals", Message.at(where, text))


def _says_average(texts: Sequence[str]) -> bool:
    return not common("average").isdisjoint(words(" ".join(texts)))


def _dated_totals(draft: Draft, is_dated: Bools) -> list[int]:
    """A total may have the date of its week, but a tournament may be called Total too."""
    found = []
    for column in draft.columns(*LABELS):
        cells = draft.table[column].cells
        texts = body.like_totals([cell for cell in set(cells) if type(cell) is str])
        if labels := {text for text in texts if body.says_total(text, draft.table.subject)}:
            found += [i for i, cell in enumerate(cells) if cell in labels and is_dated[i]]
    return found


def _sums_in(draft: Draft, main: Sequence[int], is_game: Bools, index: int) -> list[bool]:
    """For each figure of the row, whether it is the sum of two or more games right above it."""
    sums = []
    start = 0 if index + _LONGEST_BLOCK > len(is_game) else max(0, index - _LONGEST_BLOCK)
    for values in map(draft.numbers, main):
        if np.nan_to_num(values[index]):
            above = np.nan_to_num(values[start:index][is_game[start:index]])
            sums.append(bool((np.abs(np.cumsum(above[::-1])[1:] - values[index]) < CLOSE).any()))
    return sums


def question_of_rows(
    draft: Draft,
    code: str,
    text: str,
    indexes: Sequence[int],
    counted: str,
    *others: Answer,
    column: int = 0,
) -> FindingError:
    rows = [draft.table.rows[index] for index in indexes]
    answers = [
        Answer(_("Leave such rows out"), (skipping(draft.table.sheet, rows),), is_lasting=False),
        Answer(counted, (Setting("accept", code),)),
    ]
    is_labelled = _labelled(draft, indexes[:1]).any()
    is_like_a_game = not column and _words_in(draft, indexes[0]) and not is_labelled
    likelier_first = answers[::-1] if is_like_a_game else answers
    return draft.question(
        code, column or draft.first("date"), text, [*likelier_first, *others], indexes[0]
    )


def _ask_of_zeros(draft: Draft, is_own: Bools, is_zero: Bools) -> None:
    indexes = [i for i in np.flatnonzero(is_zero).tolist() if not _words_in(draft, i)]
    are_many = len(indexes) > max(1, SHARE_OF_ZEROS * is_own.sum())
    if "zero-rows" in draft.table.recipe.accept:
        return
    play_money = [
        c for c in draft.columns(NO_MONEY) if draft.says("buy_in", c) and draft.says("play", c)
    ]
    if (is_for_fun := is_zero & _filled(draft, play_money, zeros=False)).any():
        text = _("This row's only buy-in is not in money. Is it a game?")
        rows = np.flatnonzero(is_for_fun).tolist()
        raise question_of_rows(
            draft, "zero-rows", text, rows, _("Count them as games"), column=play_money[0]
        )
    if are_many:
        text = _("Many rows like this one hold only zeros. Are they games?")
        raise question_of_rows(draft, "zero-rows", text, indexes, _("Count them as games"))
