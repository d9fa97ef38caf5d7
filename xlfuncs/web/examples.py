"""Something to try in each tool. Every name and figure is invented."""

import csv
import datetime
import io
import random
from collections.abc import Iterable, Sequence
from typing import Any

from xlfuncs.translation import _

_NAMES = ("Ana", "Ben", "Cleo", "Dev", "Elif", "Femi", "Gus", "Hana")
_FIRST_DAY = datetime.date(2026, 1, 9)


def _csv(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([headers, *rows])
    return text.getvalue()


def _league() -> str:
    dice, rows = random.Random(7), []
    for week in range(10):
        day = _FIRST_DAY + datetime.timedelta(weeks=week)
        players = dice.sample(_NAMES, dice.randint(6, 8))
        prizes = [share * len(players) for share in (10, 6, 4)] + [0] * 5
        rows += [(day, name, at + 1, 20, prizes[at]) for at, name in enumerate(players)]
    return _csv((_("Date"), _("Player"), _("Place"), _("Buy-in"), _("Prize")), rows)


def _bankroll() -> str:
    """Nine-handed tournaments, played a little better than the others play them."""
    dice, rows = random.Random(3), []
    for game in range(900):
        day = _FIRST_DAY + datetime.timedelta(days=game // 4)
        buy_in = dice.choice((10, 10, 20))
        (place,) = dice.choices(range(1, 10), (13, 12, 13, 11, 11, 10, 10, 10, 10))
        prize = buy_in * {1: 4.2, 2: 2.5, 3: 1.6}.get(place, 0)
        rows.append((day, "Sit & Go", buy_in, 9, place, f"{prize:.0f}"))
    headers = (_("Date"), _("Type"), _("Buy-in"), _("Entrants"), _("Place"), _("Prize"))
    return _csv(headers, rows)


def _stacks() -> str:
    chips = (84500, 61000, 41000, 36500, 22500, 9500)
    return _csv((_("Player"), _("Chips")), zip(_NAMES, chips, strict=False))


def examples() -> dict[str, Any]:
    """By tool: a file's name and text, or what is typed, and the boxes that are filled in."""
    name = _("example") + ".csv"
    table = "Ana 18bb\nBen 11bb\nCleo 7bb\nDev 24bb"
    return {
        "league": {"name": name, "text": _league(), "fields": {"points": "10/7/5/3/2/1"}},
        "bankroll": {"name": name, "text": _bankroll(), "fields": {"bankroll": "800"}},
        "fill": {"name": name, "text": _stacks(), "fields": {"payouts": "500/300/200"}},
        "push-fold": {"name": "", "text": table, "fields": {"payouts": "500/300/200"}},
    }
