"""PokerStars' Playing History Audit, as a web page named .xls or as a CSV."""

import re
from collections import defaultdict, deque
from dataclasses import replace

from xlfuncs.bankroll import currencies, import_ids
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.importers.shared.ledgers import LedgerImporter
from xlfuncs.bankroll.importers.shared.movements import Movement, Step, step_by_sign
from xlfuncs.bankroll.records import ADJUSTMENT, CASH, SIT_AND_GO, TOURNAMENT, money_in_or_out
from xlfuncs.tables.headers import Vocabulary, key
from xlfuncs.tables.schema import Schema
from xlfuncs.tables.table import Table

_WORDS = Vocabulary(
    date="date/time",
    action="action",
    reference="table name / player / tournament #, table name / tournament #",
    game="game",
    currency="account currency, currency",
    amount="amount",
    balance="balance",
)
_TEXTS = ("action", "reference", "game", "currency")

_TOURNAMENT = re.compile(r"tournament|bounty|knockout|sit ?& ?go|spin ?& ?go")
# These hold the number of a ticket or a purchase, which is not a tournament's.
_NO_TOURNAMENT = re.compile(r"ticket(?!.*won)|leader ?board|(tournament|t) ?(money|dollars)")
_TABLE = re.compile(r"\btable\b|\bzoom\b|auto.?rebuy")
_TRANSFER = re.compile(r"^deposit(?!.*bonus)|withdrawal|cashout|transfer (received|sent)")
# The CSV runs a tournament's name on from its number.
_NUMBER = re.compile(r"(\d{1,10})(.*)")


def _token_columns(table: Table) -> list[int]:
    """T Money and W Money buy seats. Each has two columns: the movement, then the balance."""
    first = {key(header): column for column, header in reversed(table.headers.items())}
    found = [first[name] for name in ("tmoney", "wmoney") if name in first]
    for column in found:
        table.use(column, "amount")
    return found


def _read(table: Table) -> list[Movement]:
    columns.keep_dated_rows(table)
    rows = zip(
        columns.read_dates(table),
        columns.add_up(table, "amount", signed=True).tolist(),
        columns.add_up(table, *_token_columns(table), signed=True).tolist(),
        columns.read_money(table, "balance", signed=True).tolist(),
        *map(table.texts, _TEXTS),
        strict=True,
    )
    movements = []
    for date, cash, tokens, balance, action, reference, game, currency in rows:
        movement = Movement(
            date=date,
            kind=ADJUSTMENT,
            amount=cash + tokens,
            title=action.partition(":")[0],
            currency=currencies.code(currency),
            balance=balance,
            outside_balance=tokens,
        )
        movements.append(_classified(movement, action.casefold(), reference, game))
    return movements


def _classified(movement: Movement, action: str, reference: str, game: str) -> Movement:
    if action.startswith(("casino", "sb:", "sports")):
        return movement
    numbered = _NUMBER.match(reference)
    if numbered and _TOURNAMENT.search(action) and not _NO_TOURNAMENT.search(action):
        name = numbered[2] or re.sub(r"^.*Buy-In: \S+|, #Prize.*", "", game)
        return replace(
            movement,
            kind=SIT_AND_GO if "Sit&Go" in game else TOURNAMENT,
            title=name.strip(),
            step=_tournament_step(action, movement.amount),
            game=numbered[1],
            is_numbered=True,
        )
    if _TABLE.search(action):
        step = Step.ENTRY if "buy in" in action else step_by_sign(movement.amount)
        table_name = f"{reference} (Zoom)" if "zoom" in action else reference
        return replace(movement, kind=CASH, title=game, step=step, game=table_name)
    if _TRANSFER.search(action):
        return replace(movement, kind=money_in_or_out(movement.amount))
    return movement


def _tournament_step(action: str, amount: float) -> Step:
    if re.search("unregist|refund|cancel", action):
        return Step.REFUND
    if re.search("regist|re-?entry", action):
        return Step.ENTRY
    return step_by_sign(amount)


def _name_sittings(movements: list[Movement]) -> list[Movement]:
    """A table's name recurs, so a sitting is named by its table and its start as well."""
    seated: defaultdict[str, deque[str]] = defaultdict(deque)
    starts: defaultdict[str, int] = defaultdict(int)
    named = []
    for movement in movements:
        if movement.kind != CASH:
            named.append(movement)
            continue
        # A rebuy may not say that it is at a Zoom table.
        sittings = seated[movement.game.removesuffix(" (Zoom)")]
        if movement.step is Step.ENTRY and not movement.game.endswith("(Zoom)"):
            sittings.clear()  # only Zoom seats a player twice under one name
        if movement.step is Step.ENTRY or not sittings:
            start = f"{movement.game} {import_ids.moment(movement.date)}"
            starts[start] += 1
            sittings.append(f"{start} {starts[start]}")
        sitting = sittings.popleft() if movement.step is Step.RETURN else sittings[-1]
        named.append(replace(movement, game=sitting))
    return named


_SCHEMA = Schema(_WORDS, text_roles=("date", *_TEXTS))
IMPORTER = LedgerImporter(
    "PokerStars",
    "a PokerStars audit",
    _SCHEMA,
    _read,
    _name_sittings,
    optional_roles=("game", "currency", "balance"),
)
