"""Amounts as players type them in a log, brought into a form that tables can read."""

import re
from dataclasses import replace

from xlfuncs import numerals
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.formats.sheet import Sheet
from xlfuncs.tables.headers import key
from xlfuncs.tables.table import Table

IN_A_CURRENCY = (
    *("buy_in", "total_cost", "cash_out", "profit", "loss", "fee", "rebuy_cost", "add_on"),
    *("rebuy_price", "expenses", "bounty", "bounties_won", "rakeback", "deposit", "withdrawal"),
)
_NO_MONEY = re.compile(r"free(roll)?|gratis|gratuit[oa]?|kostenlos|bust(ed)?|nothing|nada|nil")
_TIMES = re.compile(r"(\d\d?) ?[x×*] ?(.+)")


def tidy_amounts(table: Table) -> Sheet:
    """Returns a copy of the sheet that still has every sign, for the currencies."""
    for role in ("buy_in", "cash_out"):
        if role in table.roles:
            columns.rewrite(table, role, _as_one_amount)
    with_signs = replace(table.sheet, columns=table.sheet.columns.copy())
    for role in (*IN_A_CURRENCY, "result", "amount"):
        if role in table.roles:
            _take_off_mixed_signs(table.sheet, table.column(role))
    return with_signs


def _as_one_amount(text: str) -> str:
    """`$22` for `$20 + $2`, `100` for `2x50`, and `0` for `Freeroll` or `bust`."""
    if _NO_MONEY.fullmatch(key(text)):
        return "0"
    if "+" not in text[1:] and not _TIMES.fullmatch(text):
        return text
    total, signs = 0.0, set()
    for part in map(str.strip, text.split("+")):
        times = _TIMES.fullmatch(part)
        numeral = numerals.parse(times[2] if times else part)
        if numeral is None or numeral.only_value is None:
            return text
        total += numeral.only_value * (int(times[1]) if times else 1)
        signs.add(numeral.currency)
    if len(signs - {""}) > 1:
        return text
    mark = "," if "," in text and "." not in text else "."
    return "".join(signs) + f"{total:.2f}".removesuffix(".00").replace(".", mark)


def _take_off_mixed_signs(sheet: Sheet, column: int) -> None:
    """So that a column may hold both €100 and $100."""
    cells = sheet.columns[column]
    read = {row: numerals.parse(cell) for row, cell in cells.items() if isinstance(cell, str)}
    signed = {row: numeral for row, numeral in read.items() if numeral and numeral.currency}
    if len({numeral.currency for numeral in signed.values()}) > 1:
        bare = {row: n.only_value for row, n in signed.items() if n.only_value is not None}
        sheet.columns[column] = cells | bare
