"""What the grid calls each role of a column, and the colour that it gives it."""

from xlfuncs.reading.recipe import role_name
from xlfuncs.translation import N_, _

_WHO = {"player": N_("Player"), "player_id": N_("Player id")}
_WHEN = {"date": N_("Date"), "event": N_("Event")}
_RESULT = {"place": N_("Place"), "points": N_("Points"), "chips": N_("Chips")}
_MONEY = {"buy_in": N_("Buy-in"), "prize": N_("Prize"), "profit": N_("Profit")}
_BY_COLOUR = {"who": _WHO, "when": _WHEN, "outcome": _RESULT, "money": _MONEY}
LABELS = _WHO | _WHEN | _RESULT | _MONEY


def role_label(role: str) -> str:
    return _(LABELS[role]) if role in LABELS else role_name(role)


def colour_of(role: str) -> str:
    return next((colour for colour, roles in _BY_COLOUR.items() if role in roles), "other")
