"""An exchange rate on each row of a log."""

import re
from collections.abc import Sequence

from xlfuncs.bankroll import currencies
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.own_log.main_columns import is_stated, look
from xlfuncs.bankroll.own_log.wording import role_of
from xlfuncs.bankroll.own_log.words import WORDS
from xlfuncs.bankroll.records import OwnRate
from xlfuncs.formats.sheet import as_text
from xlfuncs.tables.table import Table

_PER = re.compile(r"\b(per|por|pro|par)\b", re.IGNORECASE)
_INTO = re.compile(r"\b(to|into|in|para|em|a|en|zu|nach|vers)\b", re.IGNORECASE)


def set_aside_converted_profit(table: Table) -> int:
    """The column, if any, that gives in one currency the profits of rows that are in several."""
    if len(table.labels("currency")[1]) < 2:
        return 0
    for column in (table.column("profit"), *table.spare()):
        header = table.headers.get(column, "")
        if WORDS.role(header) not in ("profit", "result") or not columns.currency_in_header(header):
            continue
        if column == table.column("profit"):
            if "cash_out" not in table.roles:  # it is all that there is to read
                table.use(table.roles.pop("currency"), "not needed")
                return 0
            del table.roles["profit"]
        table.use(column, "converted profit")
        return column
    return 0


def _implied_rates(table: Table, codes: Sequence[str], converted: int) -> list[OwnRate | None]:
    """A row that broke even implies none, and takes another's of its currency."""
    into = currencies.code(columns.currency_in_header(table.headers[converted]))
    own = look(table, "cash_out") - look(table, "buy_in")
    if "profit" in table.roles:
        own = look(table, "profit")
    pairs = zip(look(table, converted).tolist(), own.tolist(), strict=True)
    worths = [there / here if there * here > 0 else None for there, here in pairs]
    usual = {code: worth for code, worth in zip(codes, worths, strict=True) if worth}
    found = (worth or usual.get(code) for code, worth in zip(codes, worths, strict=True))
    return [OwnRate(into, worth) if worth else None for worth in found]


def read_rates(table: Table, row_currencies: Sequence[str], converted: int) -> list[OwnRate | None]:
    """Without a column of currencies, a Rate is more likely an hourly one."""
    if converted and not table.settings.columns.keys() & {"rate", "inverse_rate"}:
        table.roles.pop("rate", None)
        return _implied_rates(table, row_currencies, converted)
    role = "inverse_rate" if "inverse_rate" in table.roles else "rate"
    column = table.column(role) or _hinted_column(table)
    if not column or not (any(row_currencies) or is_stated(table, role)):
        table.roles.pop("rate", None)
        return [None] * len(table.rows)
    header = table.headers[column]
    worths = [_worth(table, column, index) for index in range(len(table.rows))]
    codes = [currencies.code(currency) for currency in row_currencies]
    at_par = {code for code, worth in zip(codes, worths, strict=True) if worth in (1, None)}
    into = currencies.code(columns.currency_in_header(header.replace("/", " ")))
    if not into and len(at_par) == 1:
        (into,) = at_par
    is_used = [
        code != into and worth is not None for code, worth in zip(codes, worths, strict=True)
    ]
    if not any(is_used) or (not into and len(set(codes)) == 1 and not is_stated(table, role)):
        table.roles.pop("rate", None)
        return [None] * len(table.rows)

    table.roles[role] = column
    is_inverse = role == "inverse_rate" or (not is_stated(table, role) and _PER.search(header))
    if not (is_stated(table, role) or is_inverse or _INTO.search(header)):
        first = is_used.index(True)
        table.warn(
            column,
            first,
            f"took one {codes[first]} to be worth {worths[first]:g} {into}".rstrip(),
            "; give ",
            table.setting_for("rate", column),
            " if that is right, or else ",
            table.setting_for("inverse_rate", column),
        )
    return [
        OwnRate(into, 1 / worth if is_inverse else worth) if worth and used else None
        for worth, used in zip(worths, is_used, strict=True)
    ]


def _hinted_column(table: Table) -> int:
    """Such as `Rate to USD`."""
    if "rate" in table.settings.columns:
        return 0
    for column in table.spare():
        header = table.headers[column]
        is_in_a_currency = WORDS.hint(_PER.sub(" ", header)) == "rate" and bool(
            columns.currency_in_header(header)
        )
        if is_in_a_currency or role_of(header) == "rate":
            return column
    return 0


def _worth(table: Table, column: int, index: int) -> float | None:
    cell = table.sheet.cell(table.rows[index], column)
    text = as_text(cell)
    # A comma in a rate is its decimal mark, even before three digits.
    return currencies.parse_rate(text if "." in text else text.replace(",", "."))
