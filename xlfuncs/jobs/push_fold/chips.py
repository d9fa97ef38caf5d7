"""Amounts of chips, which may be typed in big blinds: 40bb."""

import re
from collections.abc import Sequence

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.reading import typed
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import Request
from xlfuncs.tournaments.push_fold.table import Level
from xlfuncs.translation import _

# In "SB 12 BB 15" and "22bb=900", those letters are part of a name.
_BIG_BLINDS = re.compile(r"(?i)(?<=\d)(?:bbs?| bbs?(?! +\d))\b(?! *[=:])")
IN_BIG_BLINDS = Level(0.5, 1)


def without_units(texts: Sequence[str]) -> tuple[tuple[str, ...], int]:
    """The texts as plain figures, and how many of those were in big blinds."""
    changed = [_BIG_BLINDS.subn("", text) for text in texts]
    return tuple(text for text, _count in changed), sum(count for _text, count in changed)


def refuse_mixed_units(in_big_blinds: int, count: int, source: Setting | str) -> None:
    if 0 < in_big_blinds < count:
        raise XlfuncsError.at(
            source, _("some are in big blinds; write bb after each, or after none")
        )


def stated_list(request: Request, name: str, big_blind: float) -> Floats:
    source = Setting(name)
    (text,), in_big_blinds = without_units([request.text(name) or ""])
    amounts = typed.numbers(typed.split(text, source), source, Recipe(request).decimal)
    refuse_mixed_units(in_big_blinds, len(amounts), source)
    return amounts * (big_blind if in_big_blinds else 1)


def stated_chips(request: Request, name: str, big_blind: float) -> float | None:
    if (stated := request.text(name)) is None:
        return None
    (text,), in_big_blinds = without_units([stated])
    amount = typed.amount(text, Setting(name), Recipe(request).decimal)
    return amount * (big_blind if in_big_blinds else 1)


def _stated_blinds(request: Request) -> tuple[float, float]:
    source, amounts = Setting("blinds"), stated_list(request, "blinds", 1).tolist()
    if len(amounts) > 2:
        mend = _("it takes the two blinds alone; give an ante with ")
        raise XlfuncsError.at(source, mend, Setting("ante"), _(" or "), Setting("bb_ante"))
    small, big = amounts if len(amounts) == 2 else (amounts[0] / 2, amounts[0])
    if not (0 <= small <= big and big):
        mend = _("give the small blind and then the big one, as in 500/1000")
        raise XlfuncsError.at(source, mend)
    return small, big


def read_level(request: Request, known: Level | None) -> Level:
    """What is stated takes the place of what is `known`, as from a pasted hand."""
    if request.text("blinds") is not None:
        known = Level(*_stated_blinds(request), *(known[2:] if known else ()))
    if known is None:
        raise XlfuncsError.at(
            Setting("blinds"),
            _("it is missing; give it, as in 500/1000, or type the stacks in big blinds: 12bb"),
        )
    each, for_all = (stated_chips(request, name, known.big_blind) for name in ("ante", "bb_ante"))
    if each and for_all:
        raise XlfuncsError.at(Setting("ante"), _("give either this or "), Setting("bb_ante"))
    if each is None and for_all is None:
        return known
    return known._replace(ante=each or 0, big_blind_ante=for_all or 0)
