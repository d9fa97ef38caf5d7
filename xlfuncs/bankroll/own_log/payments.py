"""A log with a row for each buy-in and another for each cash-out, made into a row for each game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import numpy as np

from xlfuncs.bankroll.kinds import WORDS, standard_kind, transfer_named_first
from xlfuncs.bankroll.own_log.draft import CELLS_SAMPLED, Draft
from xlfuncs.bankroll.own_log.headers import BALANCES, COSTS, LABELS, UNKNOWN
from xlfuncs.bankroll.own_log.rows import question_of_rows
from xlfuncs.bankroll.records import TRANSFERS
from xlfuncs.engine.arrays import Bools
from xlfuncs.translation import _

# What a row's label may say, in the order that decides: `Bounty prize`, `Extra buy-in`.
_STEPS = {
    "rebuys": "more",
    "add_on": "more",
    "cash_out": "return",
    "buy_in": "entry",
    "bounty": "return",
    "fee": "more",
}


def with_games_joined(draft: Draft, days: Sequence[datetime]) -> tuple[Draft, list[datetime]]:
    if draft.first(*COSTS) and draft.first("cash_out"):
        is_part = _continues_a_game(draft)
    else:
        draft, is_part = _in_two_columns(draft)
    leads = _leads(draft, is_part) if is_part.any() else {}
    if not leads:
        return draft, list(days)
    for column in draft.columns(*COSTS, "cash_out", "profit", *BALANCES):
        values = draft.table[column].numbers(signed=True)
        for part, lead in leads.items():
            if not np.isnan(values[part]):
                so_far = 0 if draft.claims[column] in BALANCES else np.nan_to_num(values[lead])
                values[lead] = so_far + values[part]
        draft = draft.with_numbers(column, values)
    parts = {draft.table.rows[part]: "part of another row's game" for part in leads}
    kept = [day for index, day in enumerate(days) if index not in leads]
    return draft.with_table(draft.table.without_rows(parts)), kept


def _continues_a_game(draft: Draft) -> Bools:
    """An undated row that says Rebuy does. Whether a lone cash-out does, only the user knows."""
    table = draft.table
    is_part = np.zeros(len(table.rows), bool)
    if draft.first("date"):
        for index in np.flatnonzero(~table[draft.first("date")].filled).tolist():
            labels = (table[column].texts[index] for column in draft.columns(*LABELS))
            is_part[index] = any(WORDS.says_only("rebuys", label) for label in labels)
    if "split-rows" in table.recipe.accept:
        is_part |= ~table[draft.first(*COSTS)].filled & table[draft.first("cash_out")].filled
    return is_part


def _step(label: str) -> str:
    said = WORDS.ideas(label)
    return next((step for idea, step in _STEPS.items() if idea in said), "")


def _lists_payments(labels: Sequence[str]) -> bool:
    steps = list(map(_step, labels[:CELLS_SAMPLED]))
    return "entry" in steps and 2 * steps.count("") < len(steps)


def _in_two_columns(draft: Draft) -> tuple[Draft, Bools]:
    """One Amount, beside a label that says which way it went. Also gives which rows are parts."""
    table, amount = draft.table, draft.first("amount", "result", UNKNOWN)
    is_open = amount and not draft.first(*COSTS, "cash_out", "profit")
    labelled = (c for c in draft.columns(*LABELS) if _lists_payments(table[c].texts))
    label = next(labelled, 0) if is_open else 0
    if not label:
        return draft, np.zeros(len(table.rows), bool)
    steps = np.array(list(map(_step, table[label].texts)))
    values = table[amount].numbers(signed=True)
    if (values < 0).any():  # `Card top-up` is no rebuy, as it brings money in
        steps[np.where(steps == "return", values < 0, values > 0)] = ""
    _ask_of_other_payments(draft, label, steps == "")
    is_paid = np.isin(steps, ("entry", "more")) | ((steps == "") & (values < 0))
    returns = max(table.sheet.columns) + 1  # a column that the file does not have
    draft = draft.with_table(
        replace(table, headers={**table.headers, returns: table.headers[amount]})
    )
    draft = draft.with_numbers(amount, np.where(is_paid, np.abs(values), np.nan))
    draft = draft.with_numbers(returns, np.where(is_paid, np.nan, np.abs(values)))
    # The labels that are left are those of deposits and the like.
    cells = zip(table[label].cells, steps, strict=True)
    draft = draft.with_cells(label, [None if step else cell for cell, step in cells])
    return draft.given({amount: "buy_in", returns: "cash_out"}), np.isin(steps, ("more", "return"))


def _ask_of_other_payments(draft: Draft, label: int, is_other: Bools) -> None:
    texts = draft.table[label].texts
    unknown = [
        index
        for index in np.flatnonzero(is_other).tolist()
        if standard_kind(texts[index]) not in TRANSFERS and not transfer_named_first(texts[index])
    ]
    if unknown and "kinds" not in draft.table.recipe.accept:
        text = _("This payment is no buy-in, cash-out or deposit. Is it a game?")
        raise question_of_rows(
            draft, "kinds", text, unknown, _("Count them as games"), column=label
        )


def _leads(draft: Draft, is_part: Bools) -> dict[int, int]:
    """Each part belongs to the last game before it, at its site and of its name if it has them."""
    sites, titles = (draft.table[draft.first(role)].texts for role in ("site", "title"))
    is_entry = ~is_part & draft.table[draft.first(*COSTS)].filled
    last, leads = dict[tuple[str, str], int](), {}
    for index in range(len(is_part))[:: -1 if draft.is_newest_first else 1]:
        site, title = sites[index], titles[index]
        if is_entry[index]:
            last |= dict.fromkeys(((site, title), (site, ""), ("", title), ("", "")), index)
        elif is_part[index] and (site, title) in last:
            leads[index] = last[site, title]
    return leads
