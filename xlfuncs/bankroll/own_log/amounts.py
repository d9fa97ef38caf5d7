"""Amounts as people type them: `20+2`, `2x50`, `Freeroll` or `$109 ticket`."""

import re

from xlfuncs import numerals
from xlfuncs.bankroll.columns import currency_sign
from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log.headers import COSTS
from xlfuncs.formats.sheet import Cell
from xlfuncs.reading.cells import is_number, means_nothing

_COUNT_FIRST = re.compile(r"(?P<count>\d\d?) ?[x×*] ?(?P<price>.+)")
_COUNT_LAST = re.compile(r"(?P<price>.+?) ?\(?[x×*] ?(?P<count>\d\d?)\)?")
_AMONG_WORDS = re.compile(r"(?:[^\d$€£-]*?([$€£]?\d(?:[\d.,]*\d)?)(?![kK]\b))?\D*")


def rewritten(cells: set[Cell], claim: str, *, drops_words: bool) -> dict[Cell, Cell]:
    """Each text of a column of money, as one amount where it can be."""
    texts = [cell for cell in cells if type(cell) is str and cell.strip("0123456789.,-")]
    new: dict[Cell, Cell] = {text: _as_one_amount(text) for text in texts}
    if claim in (*COSTS, "cash_out") and any(map(is_number, cells)):
        new |= {text: "0" for text in texts if _is_no_money(text)}
        if drops_words:
            new = {old: without_words(text) or text for old, text in new.items()}
    if len(set(map(currency_sign, new.values())) - {""}) > 1:  # each row has its own
        new = {old: _without_sign(text) for old, text in new.items()}
    return new


def without_words(cell: Cell | None) -> str | None:
    """`$109` for `$109 ticket`, and `0` for words alone. None for any other cell."""
    if type(cell) is not str or is_number(cell) or means_nothing(cell):
        return None
    found = _AMONG_WORDS.fullmatch(cell[:80]) if re.search(r"[^\W\d]{3}", cell) else None
    return (found[1] or "0") if found else None


def _without_sign(cell: Cell) -> Cell:
    numeral = numerals.parse(str(cell))
    return cell if numeral is None or numeral.only_value is None else numeral.only_value


def _is_no_money(text: str) -> bool:
    """`Freeroll`, `bust` or `500 FPP`."""
    unit = re.sub(r"^[\d.,]+ ?", "", text)
    return WORDS.says_only("free", text) or (unit != text and WORDS.says_only("points", unit))


def _as_product(text: str) -> re.Match[str] | None:
    return _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)


def _as_one_amount(text: str) -> str:
    """`$22` for `$20 + $2`, and `100` for `2x50`."""
    if "+" not in text[1:] and not _as_product(text):
        return text
    total, signs = 0.0, set()
    for part in map(str.strip, text.split("+")):
        product = _as_product(part)
        numeral = numerals.parse(product["price"] if product else part)
        # In `20+2 x2`, the count may be of the fee or of the whole price.
        is_unclear = total and product and (product.re is _COUNT_LAST or len(product["price"]) == 1)
        if numeral is None or numeral.only_value is None or is_unclear:
            return text
        total += numeral.only_value * (int(product["count"]) if product else 1)
        signs.add(numeral.currency)
    if len(signs - {""}) > 1:
        return text
    mark = "," if "," in text and "." not in text else "."
    return "".join(signs) + f"{total:.2f}".removesuffix(".00").replace(".", mark)
