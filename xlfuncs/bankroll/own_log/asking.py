"""Questions about what columns hold, in a player's words."""

from collections.abc import Mapping, Sequence

from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import UNREAD
from xlfuncs.bankroll.sources import listed
from xlfuncs.findings import Answer, FindingError
from xlfuncs.formats.sheet import column_letters
from xlfuncs.translation import _

_MOST_ANSWERS = 30


def _meanings() -> dict[str, str]:
    return {
        UNREAD: _("Leave out {column}"),
        "buy_in": _("{column} is the buy-in"),
        "cash_out": _("{column} is all that I got back"),
        "first_prize": _("{column} is paid only when I win"),
        "profit": _("{column} is each game's profit"),
        "loss": _("{column} is what I lost"),
        "deposit": _("{column} only moves my bankroll"),
        "running_profit": _("{column} is the profit so far"),
        "balance": _("{column} is my bankroll"),
        "place": _("{column} is my place"),
        "entrants": _("{column} is the size of the field"),
        "entries": _("{column} is how many buy-ins I paid"),
        "rebuy_count": _("{column} counts rebuys at the price of the buy-in"),
        "rebuy_price": _("{column} is the price of each rebuy"),
        "rebuy_cost": _("{column} is all that I paid for rebuys"),
        "add_on": _("{column} was paid on top of the buy-in"),
        "fee": _("{column} was paid on top of each buy-in"),
        "bounty_cost": _("{column} was paid on top of each buy-in"),
        "expenses": _("{column} is a further cost"),
        "bounties_won": _("{column} was won on top of the prize"),
        "bounties_included": _("{column} is part of the prize"),
        "rakeback": _("{column} is further money that I got"),
        "sold": _("{column} is the share that backers take"),
        "kept": _("{column} is the share that I keep"),
        "bought": _("{column} is the share that I bought"),
        "hours": _("{column} is in hours"),
        "minutes": _("{column} is in minutes"),
        "hours_minutes": _("{column} is hours and minutes, so 2.30 is two and a half hours"),
        "days": _("{column} is in days, so 0.25 is six hours"),
        "start": _("{column} is the time of day"),
        "rate": _("Multiply the amounts by {column}"),
        "inverse_rate": _("Divide the amounts by {column}"),
    }


def what_they_hold(
    draft: Draft,
    readings: Sequence[Mapping[int, str]],
    hint: str = "",
    first_answers: Sequence[Answer] = (),
) -> FindingError:
    """Each reading gives roles to some columns. List the likelier first."""
    table, meanings = draft.table, _meanings()

    def named(column: int) -> str:
        return table.describe(column) if table.headers[column] else column_letters(column)

    answers = list(first_answers)
    for reading in readings[:_MOST_ANSWERS]:
        told = {c: role for c, role in reading.items() if role != UNREAD}
        parts = [meanings[role].format(column=named(c)) for c, role in told.items()]
        unread = meanings[UNREAD].format(column=listed(list(map(named, reading))))
        settings = tuple(draft.setting(column, role) for column, role in reading.items())
        answers.append(Answer(", ".join(parts) or unread, settings))
    asked = list(dict.fromkeys(c for reading in readings[:_MOST_ANSWERS] for c in reading))
    text = _("What is in {columns}?").format(columns=listed(list(map(named, asked))))
    return draft.question("column-holds", asked[0], f"{text} {hint}".strip(), answers)


def what_it_holds(draft: Draft, column: int, *roles: str) -> FindingError:
    return what_they_hold(draft, [{column: role} for role in roles])
