"""What the grid calls each role of a column, and the colour that it gives it."""

from xlfuncs.reading.recipe import role_name
from xlfuncs.translation import N_, _

_WHO = {
    "player": N_("Player"),
    "player_id": N_("Player id"),
    "eliminated_by": N_("Knocked out by"),
    "league": N_("Club or season"),
    "site": N_("Site"),
}
_WHEN = {
    "date": N_("Date"),
    "month": N_("Month"),
    "year": N_("Year"),
    "event": N_("Night or event"),
    "title": N_("Tournament"),
    "start": N_("Start time"),
    "end": N_("End time"),
    "hours": N_("Hours"),
    "minutes": N_("Minutes"),
    "days": N_("Part of a day"),
    "hours_minutes": N_("Hours.minutes"),
    "break": N_("Break"),
}
_OUTCOME = {
    "place": N_("Place"),
    "points": N_("Points"),
    "bonus": N_("Bonus points"),
    "results": N_("One player's results"),
    "exit_order": N_("Order of going out"),
    "knockouts": N_("Knockouts"),
    "present": N_("Attendance"),
    "outcome": N_("Win or loss"),
    "chips": N_("Chips"),
    "payout_place": N_("Place of a payout"),
}
_MONEY = {
    "buy_in": N_("Buy-in"),
    "fee": N_("Fee"),
    "rebuy": N_("Rebuys"),
    "rebuy_cost": N_("Paid for rebuys"),
    "rebuy_price": N_("Price of a rebuy"),
    "add_on": N_("Add-on"),
    "bounty_cost": N_("Paid for the bounty"),
    "total_cost": N_("Total cost"),
    "total_spend": N_("Total cost"),
    "expenses": N_("Expenses"),
    "prize": N_("Prize"),
    "first_prize": N_("Prize if I win"),
    "cash_out": N_("Cash-out"),
    "out": N_("Marks who is out"),
    "buy_out": N_("Cashed out early"),
    "cashed_chips": N_("Chips that are cashed out"),
    "profit": N_("Profit"),
    "loss": N_("Loss"),
    "running_profit": N_("Profit so far"),
    "bounty": N_("Bounties won"),
    "bounties_won": N_("Bounties won"),
    "bounties_included": N_("Bounties within the prize"),
    "head_bounty": N_("Bounty on the head"),
    "rakeback": N_("Rakeback"),
    "pool": N_("Prize pool"),
    "payout": N_("List of payouts"),
    "amount": N_("Amount"),
    "paid": N_("Paid already"),
    "shared_cost": N_("Laid out for all"),
    "balance": N_("Bankroll after"),
    "start_balance": N_("Bankroll before"),
    "deposit": N_("Deposit"),
    "withdrawal": N_("Withdrawal"),
}
_OTHER = {
    "kind": N_("Kind of game"),
    "entrants": N_("Entrants"),
    "field": N_("Entrants"),
    "entries": N_("Number of entries"),
    "rebuy_count": N_("Number of rebuys"),
    "games": N_("Games"),
    "action": N_("What happened"),
    "sold": N_("Action sold"),
    "kept": N_("Action kept"),
    "bought": N_("Action bought"),
    "markup": N_("Markup"),
    "currency": N_("Currency"),
    "rate": N_("Rate to multiply by"),
    "inverse_rate": N_("Rate to divide by"),
    "notes": N_("Notes"),
}
_BY_COLOUR = {"who": _WHO, "when": _WHEN, "outcome": _OUTCOME, "money": _MONEY}
LABELS = _WHO | _WHEN | _OUTCOME | _MONEY | _OTHER


def role_label(role: str) -> str:
    return _(LABELS[role]) if role in LABELS else role_name(role)


def colour_of(role: str) -> str:
    return next((colour for colour, roles in _BY_COLOUR.items() if role in roles), "other")
