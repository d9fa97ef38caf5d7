"""The financial history of the Winning Poker Network: ACR, Black Chip and their kin."""

import re
from dataclasses import replace

from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.importers.shared.ledgers import LedgerImporter
from xlfuncs.bankroll.importers.shared.movements import Movement, Step, step_by_sign
from xlfuncs.bankroll.records import ADJUSTMENT, CASH, SIT_AND_GO, TOURNAMENT, money_in_or_out
from xlfuncs.tables.headers import Vocabulary
from xlfuncs.tables.schema import Schema
from xlfuncs.tables.table import Table

_WORDS = Vocabulary(
    category="payment category",
    method="payment method",
    description="description",
    date="date",
    money_in="money in",
    money_out="money out",
    balance="balance",
)
_TEXTS = ("category", "method", "description")

_TIME_FIRST = re.compile(r"^\s*(\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?),? +(.+)", re.IGNORECASE)
_SIT_AND_GO = re.compile(r"\bsit|\bsng|jackpot")
_TOURNAMENT_METHOD = re.compile(r"buy in|reentry|unregister|bounty")
_SESSION = re.compile(r"(?:TID:\S* \d+ )?(.*?) ?SessionId: ?(\d+)")
_TRANSFER = re.compile(r"^(deposit|payout|withdraw|p2p)")


def _read(table: Table) -> list[Movement]:
    columns.rewrite(table, "date", lambda text: _TIME_FIRST.sub(r"\2 \1", text))
    columns.keep_dated_rows(table)
    # The columns are from the account's side. The methods of these names are from the table's.
    received = columns.add_up(table, "money_in", signed=True)
    amounts = received - abs(columns.add_up(table, "money_out", signed=True))
    rows = zip(
        columns.read_dates(table),
        amounts.tolist(),
        columns.read_money(table, "balance", signed=True).tolist(),
        *map(table.texts, _TEXTS),
        strict=True,
    )
    movements = []
    for date, amount, balance, category, method, description in rows:
        movement = Movement(date, ADJUSTMENT, amount, method or category, balance=balance)
        movements.append(_classified(movement, category.casefold(), method.casefold(), description))
    return movements


def _classified(movement: Movement, category: str, method: str, description: str) -> Movement:
    if re.search("casino|sport|bonus", category) or "convert" in method:
        return movement
    if session := _SESSION.match(description):
        step = Step.ENTRY if method == "money in" else step_by_sign(movement.amount)
        game = f"session {session[2]}"
        return replace(movement, kind=CASH, title=session[1], step=step, game=game)
    number, _, name = description.partition(" ")
    is_sit_and_go = _SIT_AND_GO.search(category)
    is_tournament = "tournament" in category or is_sit_and_go or _TOURNAMENT_METHOD.search(method)
    if is_tournament and number.isdigit():
        return replace(
            movement,
            kind=SIT_AND_GO if is_sit_and_go else TOURNAMENT,
            title=name,
            step=_tournament_step(method, movement.amount),
            game=number,
            is_numbered=True,
        )
    if _TRANSFER.search(category):
        return replace(movement, kind=money_in_or_out(movement.amount))
    return movement


def _tournament_step(method: str, amount: float) -> Step:
    if re.search("unregister|refund|cancel", method):
        return Step.COST if re.search("fee|jackpot", method) else Step.REFUND
    if method in ("buy in", "reentry buy in"):
        return Step.ENTRY
    return step_by_sign(amount)


_SCHEMA = Schema(_WORDS, text_roles=("date", *_TEXTS))
IMPORTER = LedgerImporter("WPN", "a WPN financial history", _SCHEMA, _read)
