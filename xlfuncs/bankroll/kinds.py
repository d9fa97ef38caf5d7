"""The words that players and apps use for the kinds of games and transfers."""

import re
from collections.abc import Sequence
from functools import lru_cache

from xlfuncs.bankroll.records import (
    ADJUSTMENT,
    CASH,
    DEPOSIT,
    SIT_AND_GO,
    TOURNAMENT,
    TRANSFERS,
    WITHDRAWAL,
)
from xlfuncs.tables.headers import Vocabulary, words

_GAMES = Vocabulary(
    **{
        SIT_AND_GO: "sit & go, sit and go, sit n go, sng, sngs, stt, spin, spins, spin & go, "
        "spin and go, expresso, spin & gold, sit & gos, twister, husng",
        TOURNAMENT: "tournament, tournaments, tourney, tourn, mtt, mtts, torneio, torneios, "
        "torneo, torneos, tornei, turnier, turniere, tournoi, tournois, freeroll, satellite",
        CASH: "cash, cash game, cash games, ring, ring game, ring games, zoom",
    }
)
# They name a tournament unless another word says more, as in `Turbo SNG`.
_FORMATS = Vocabulary(
    **{
        TOURNAMENT: "pko, ko, knockout, bounty, mystery bounty, turbo, hyper, hyper turbo, "
        "freezeout, deepstack, re-entry, rebuy, shootout"
    }
)
_TRANSFERS = Vocabulary(
    **{
        DEPOSIT: "deposit, deposits, depósito, einzahlung, dépôt, versamento, ricarica, aporte, "
        "initial deposit, starting bankroll, initial bankroll, starting balance, opening balance, "
        "banca inicial, saldo inicial, startkapital, solde initial, saldo iniziale",
        WITHDRAWAL: "withdrawal, withdrawals, withdraw, saque, retiro, retirada, auszahlung, "
        "abhebung, retrait, prelievo, levantamento",
    }
)
_ADJUSTMENTS = Vocabulary(
    gain="bonus, bono, jackpot, jackpot/bonus, rakeback, cashback, promo, promotion",
    cost="expense, expenses, costs, travel, hotel, despesa, despesas, gasto, gastos, spesen, "
    "ausgaben, frais, dépenses, spese",
    either="adjustment, correction, ajuste, korrektur, ajustement, rettifica, casino games, "
    "sports, sports bet",
)
_LIKE_A_TRANSFER = re.compile(
    r"deposit|withdr|transfer|top.?up|payout|cash.?out|überweis|virement|bonifico", re.IGNORECASE
)
_SIGNS = {"gain": 1, "cost": -1}


@lru_cache(maxsize=4096)
def standard_kind(text: str) -> str:
    """The tracker's name for a kind, also among other words as in `Live cash`; or else the text."""
    if _ADJUSTMENTS.role(text):
        return ADJUSTMENT
    if kind := _TRANSFERS.role(text) or _GAMES.role(text):
        return kind
    if _LIKE_A_TRANSFER.search(text):
        return text
    return _GAMES.hint(text) or _FORMATS.hint(text) or text


def words_for_kinds() -> dict[str, str]:
    """Each word that is by itself the name of a kind, with the tracker's name for that kind."""
    known = (_GAMES, _FORMATS, _TRANSFERS, _ADJUSTMENTS)
    lists = [words for vocabulary in known for words in vocabulary.roles.values()]
    return {word.strip(): standard_kind(word) for words in lists for word in words.split(",")}


def transfer_named_first(text: str) -> str | None:
    """Deposit or Withdrawal, for a remark such as `Deposit by card`."""
    return _TRANSFERS.role(text) or _TRANSFERS.role(next(iter(words(text[:40])), ""))


def adjustment_sign(text: str) -> int:
    """1 for money that can only come, -1 for money that can only go, and otherwise 0."""
    return _SIGNS.get(_ADJUSTMENTS.role(text) or "", 0)


def sounds_like_transfer(kind: str) -> bool:
    return kind not in TRANSFERS and _LIKE_A_TRANSFER.search(kind) is not None


def find_kind(text: str, kinds: Sequence[str]) -> str | None:
    """The log's own spelling of a kind."""
    for spelling in (text, standard_kind(text)):
        for kind in kinds:
            if kind.casefold() == spelling.casefold():
                return kind
    return None
