"""An exchange rate on each row of a log."""

from collections.abc import Sequence

import numpy as np

from xlfuncs.bankroll import columns, currencies
from xlfuncs.bankroll.own_log.asking import what_it_holds
from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import UNREAD
from xlfuncs.bankroll.records import OwnRate
from xlfuncs.engine.arrays import Floats

CONVERTED = "converted profit"


def _currency_of(draft: Draft, column: int) -> str:
    return currencies.code(columns.currency_in_header(draft.table.headers[column]))


def with_converted_profit(draft: Draft) -> Draft:
    """A column may give in one currency the profits of rows that are in several."""
    currency = draft.first("currency")
    if len(draft.table[currency].labels[1]) < 2:
        return draft
    profits = draft.columns("profit", "result")
    converted = next((column for column in profits if _currency_of(draft, column)), 0)
    if converted and (len(profits) > 1 or draft.first("cash_out")):
        return draft.given({converted: CONVERTED})
    return draft.given({currency: UNREAD}) if converted else draft


def read_rates(draft: Draft, signs: Sequence[str], profits: Floats) -> list[OwnRate | None]:
    """`signs` are the rows' currencies. Without them, a Rate is more likely an hourly one."""
    codes = list(map(currencies.code, signs))
    column, converted = draft.first("rate", "inverse_rate"), draft.first(CONVERTED)
    is_stated = draft.is_stated(column)
    if converted and not is_stated:
        implied = np.nan_to_num(draft.amounts(converted)) / np.where(profits, profits, np.inf)
        # A row that broke even implies none, and takes another's of its currency.
        usual = {code: rate for code, rate in zip(codes, implied.tolist(), strict=True) if rate > 0}
        worths = [
            r if r > 0 else usual.get(c) for c, r in zip(codes, implied.tolist(), strict=True)
        ]
        return [OwnRate(_currency_of(draft, converted), w) if w else None for w in worths]
    if not (column and (any(codes) or is_stated)):
        return [None] * len(codes)
    # A comma in a rate is its decimal mark, even before three digits.
    texts = (text if "." in text else text.replace(",", ".") for text in draft.table[column].texts)
    worths = list(map(currencies.parse_rate, texts))
    at_par = {code for code, worth in zip(codes, worths, strict=True) if worth in (1, None)}
    into = _currency_of(draft, column) or (at_par.pop() if len(at_par) == 1 else "")
    worths = [None if code == into else worth for code, worth in zip(codes, worths, strict=True)]
    if not any(worths) or not (into or is_stated or len(set(codes)) > 1):
        return [None] * len(codes)
    is_inverse = draft.claims[column] == "inverse_rate" if is_stated else draft.says("per", column)
    if not (is_stated or is_inverse or draft.says("into", column)):
        raise what_it_holds(draft, column, "rate", "inverse_rate")
    return [OwnRate(into, 1 / w if is_inverse else w) if w else None for w in worths]
