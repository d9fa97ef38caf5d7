"""What comes off the top of a night's money, for the season pot or for costs."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from xlfuncs import numerals
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, question
from xlfuncs.league.formula import round_half_up
from xlfuncs.league.stated import read_amount, says
from xlfuncs.translation import _, number

_FIXED = re.compile(r"(?P<amount>.+?)(?:/| per | a | each | por )(?P<unit>\D+)", re.I)


@dataclass(frozen=True)
class Cut:
    share: float = 0  # of all that is paid in
    each_player: float = 0
    each_night: float = 0

    def __bool__(self) -> bool:
        return self != Cut()

    def of(self, paid_in: float, players: int) -> float:
        return round_half_up(self.share * paid_in + self.each_player * players + self.each_night, 2)


def read_cut(texts: Iterable[str], name: str) -> Cut:
    """From any of `10%`, `2/player` and `15/night`. `name` is the setting's.

    Parts that are joined by + add up. A later text replaces the same kind of cut in an earlier one.
    """
    listed = [[part.strip() for part in text.split("+")] for text in texts]
    all_parts = [part for parts in listed for part in parts]
    stated: dict[str, float] = {}
    for parts in listed:
        sums: defaultdict[str, float] = defaultdict(float)
        for part in parts:
            if not _is_explained(part, all_parts):
                kind, amount = _read_part(part, name)
                sums[kind] += amount
        stated |= sums
    return Cut(**stated)


def _read_part(part: str, name: str) -> tuple[str, float]:
    """A field of `Cut`, and its value."""
    fixed = _FIXED.fullmatch(part)
    for unit in ("night", "player"):
        if fixed and says(fixed["unit"], unit):
            return f"each_{unit}", read_amount(fixed["amount"], Setting(name, part))
    return "share", _read_share(part, name)


def _is_explained(part: str, parts: list[str]) -> bool:
    """Whether a bare amount has been given again with its unit, as an answer does."""
    return any(f"{part}{unit}" in parts for unit in ("%", "/player", "/night"))


def _read_share(text: str, name: str) -> float:
    numeral = numerals.parse(text)
    share = numeral and (numeral.with_comma if numeral.with_point is None else numeral.with_point)
    if numeral and share and share >= 1 and not numeral.percent:
        answers = [
            Answer(_("For each night"), (Setting(name, f"{text}/night"),)),
            Answer(_("For each player"), (Setting(name, f"{text}/player"),)),
        ]
        if share < 100 and numeral.plain:
            answers.append(Answer(_("A percentage"), (Setting(name, f"{text}%"),)))
        asked = _("is {amount} for each night, for each player, or a percentage?")
        message = Message.at(Setting(name), asked.format(amount=number(share, "g")))
        raise question("cut-unit", message, answers)
    if share is None or not 0 <= share < 1:
        problem = f'"{text}" will not do; give 2/player, 15/night, or a share such as '
        raise XlfuncsError.at(Setting(name), problem, Setting(name, "10%"))
    return share
