"""Amounts of money within the sentences of a tournament summary."""

import math
import re

from xlfuncs import numerals
from xlfuncs.bankroll import currencies
from xlfuncs.bankroll.importers.shared.summary_text import SummaryText
from xlfuncs.translation import _

_CODES = (
    "USDT USD EUR GBP CAD AUD NZD SGD HKD MXN ARS CLP COP PEN BRL INR CNY JPY KRW PHP THB VND "
    "CHF DKK NOK SEK PLN CZK HUF RON RUB UAH"
)
_CURRENCY = rf"(?:\b[A-Z]{{1,2}})?\$|[€£¥₹₩฿₫₱₮₽]|\b(?:{'|'.join(_CODES.split())})\b"
_NUMBER = r"\d{1,12}(?:[.,'](?=\d)\d{1,12}| \d{3}(?!\d)){0,5}"
_AMOUNT = re.compile(
    rf"(?:(?P<before>{_CURRENCY})\s?)?(?P<number>{_NUMBER})(?P<scale>[kKM]\b)?"
    rf"(?:\s?(?P<after>{_CURRENCY})(?!\d))?"
)
# An amount above 0, or a count of something that costs or brings money.
MONEY_MATTER = re.compile(
    rf"(?:{_CURRENCY}) ?[0.,]{{0,5}}[1-9]|[1-9][\d.,]{{0,12}} ?(?:{_CURRENCY})"
    r"|(?i:\b[1-9]\d{0,5} (?:re-?buy|add-?on|re-?entr|bount|knock-?out)"
    r"|\b(?:re-?buys?|add-?ons?|re-?entr(?:y|ies|ered)|bount(?:y|ies)|won)\W{1,3}[1-9])"
)
# On poker sites the sign that yen shares is always yuan, and T$ and C$ are dollars to play with.
_SITES_SIGNS = {"¥": "CNY", "₩": "KRW", "฿": "THB", "₽": "RUB", "T$": "$", "C$": "$", "W$": "$"}
_POINTS = r"(?:FPP|FTP|SC|StarsCoins?|points?|pts|miles?)\b"
_NO_MONEY = re.compile(rf"(?<![\d.,])\d[\d.,]{{0,15}} ?(?:%|chips\b|{_POINTS})", re.IGNORECASE)
_TICKET = re.compile(r"ticket|qualified|seat|package|entry|token", re.IGNORECASE)


def _has_currency(amount: re.Match[str]) -> bool:
    return bool(amount["before"] or amount["after"])


def _is_zero(amount: re.Match[str]) -> bool:
    return not re.search("[1-9]", amount["number"])


def is_ticket(prize: str | None) -> bool:
    return bool(_TICKET.search(prize or ""))


def is_play_money(price: str | None) -> bool:
    """Whether a price is a bare number. Free entry and loyalty points can win real money."""
    amounts = list(_AMOUNT.finditer(price or ""))
    words = re.sub(r"(?i)play money|chips|\bP(?=\d)", "", price or "")
    is_bare = not (any(map(_has_currency, amounts)) or re.search(r"[^\W\d]", words))
    return is_bare and not all(map(_is_zero, amounts))


class Purse:
    """Reads the amounts of one summary, and sees that they are all in one currency."""

    def __init__(self, block: SummaryText) -> None:
        self._block = block
        self.currency = ""

    def total(self, text: str | None) -> float:
        """The sum of the amounts that name a currency. `0 chips` and `Step 2` are no money."""
        amounts = list(_AMOUNT.finditer(_NO_MONEY.sub("", text or "")))
        has_bare_number = any(not (_has_currency(each) or _is_zero(each)) for each in amounts)
        if has_bare_number and not is_ticket(text):
            self._doubt(text or "")
        return math.fsum(map(self._value, filter(_has_currency, amounts)))

    def parts(self, price: str | None) -> list[float]:
        """The parts of a price, of which some may lack their sign: `$10.00/1.00 USD`."""
        amounts = list(_AMOUNT.finditer(_NO_MONEY.sub("", price or "")))
        if any(map(_has_currency, amounts)):
            words = re.findall(r"[^\W\d]+", _AMOUNT.sub("", _NO_MONEY.sub("", price or "")))
            if words and not all(word in _CODES.split() for word in words):
                self._doubt(price or "")
            return list(map(self._value, amounts))
        if all(map(_is_zero, amounts)) or is_ticket(price):
            return []
        problem = _('"{price}" is in no currency that is known here; type this game into your log')
        raise self._block.fault(problem.format(price=(price or "")[:40]))

    def price(self, text: str | None) -> float:
        return math.fsum(self.parts(text))

    def _doubt(self, text: str) -> None:
        self._block.doubts.append(_('"{text}" may be misread').format(text=text.strip()[:60]))

    def _value(self, amount: re.Match[str]) -> float:
        numeral = numerals.parse(amount["number"])
        if numeral is None:
            problem = _('"{text}" is no amount; correct it').format(text=amount[0])
            raise self._block.fault(problem)
        if amount["scale"]:
            self._doubt(amount[0])
        value = numeral.only_value
        if value is None:
            has_point = self._has_decimal_point(amount)
            value = (numeral.with_point if has_point else numeral.with_comma) or 0.0
        if sign := amount["after"] or amount["before"]:
            self._note_currency(sign, is_binding=value > 0)
        return value

    def _has_decimal_point(self, amount: re.Match[str]) -> bool:
        """For `$1.125`, as for `$1,125`. The summary's other amounts decide, or else its sign."""
        if len(self._block.decimal_marks) == 1:
            return self._block.decimal_marks == {"."}
        return bool(amount["before"]) or "," in amount["number"]

    def _note_currency(self, sign: str, *, is_binding: bool) -> None:
        sign = _SITES_SIGNS.get(sign, sign)
        named = currencies.code(sign, self.currency)
        if self.currency in ("", "$") and currencies.code(self.currency, named) in ("", named):
            self.currency = sign if sign == "$" else named
        elif is_binding and named != currencies.code(self.currency):
            problem = _("this tournament is in both {one} and {other}; type it into your log")
            raise self._block.fault(problem.format(one=currencies.code(self.currency), other=named))


def pool_in(block: SummaryText, text: str | None) -> float:
    """0 unless it is one amount of money: a pool may be tickets or points."""
    amount = _AMOUNT.fullmatch(re.sub(r"(?<=\d) [A-Z]{3}$", "", text or ""))
    return Purse(block).total(text) if amount and _has_currency(amount) else 0.0
