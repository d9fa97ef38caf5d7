"""The words that players and apps use for the kinds of games and transfers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from xlfuncs.bankroll.records import ADJUSTMENT, CASH, DEPOSIT, SIT_AND_GO, TOURNAMENT, WITHDRAWAL
from xlfuncs.reading.vocabulary import Vocabulary, key, phrases_in, words

_FOLDER = Path(__file__).parent / "words"
WORDS = Vocabulary.load(_FOLDER)

# Each is an idea among the words. The first that a text suggests decides: `Turbo SNG`.
_GAMES = {"sit_and_go": SIT_AND_GO, "tournament": TOURNAMENT, "cash": CASH, "format": TOURNAMENT}
_TRANSFERS = {"money_in": DEPOSIT, "money_out": WITHDRAWAL}
_SIGNS = {"other_gain": 1, "other_cost": -1, "other_money": 0}
_KINDS = dict.fromkeys(_SIGNS, ADJUSTMENT) | _TRANSFERS | _GAMES
_PHRASES = phrases_in(_FOLDER, "ideas")
_TRANSFERS_START_WITH = {words(phrase)[0] for idea in _TRANSFERS for phrase in _PHRASES[idea]}


@lru_cache(maxsize=4096)
def standard_kind(text: str) -> str:
    """The tracker's name for a kind, also among other words as in `Live cash`; or else the text."""
    for idea, kind in _KINDS.items():
        if WORDS.says_only(idea, text):
            return kind
    if WORDS.says("like_transfer", text):
        return text
    return next((kind for idea, kind in _GAMES.items() if WORDS.says(idea, text)), text)


def words_for_kinds() -> dict[str, str]:
    """Each word that is by itself the name of a kind, with the tracker's name for that kind."""
    return {word: standard_kind(word) for idea in _KINDS for word in _PHRASES[idea]}


def transfer_named_first(text: str) -> str | None:
    """Deposit or Withdrawal, for a remark such as `Deposit by card`."""
    first = key(text.partition(" ")[0])
    if first not in _TRANSFERS_START_WITH:
        verbs = {"deposited": DEPOSIT, "withdrew": WITHDRAWAL}
        return next((kind for idea, kind in verbs.items() if WORDS.says_only(idea, first)), None)
    named = (standard_kind(phrase) for phrase in (text, first))
    return next((kind for kind in named if kind in _TRANSFERS.values()), None)


def adjustment_sign(text: str) -> int:
    """1 for money that can only come, -1 for money that can only go, and otherwise 0."""
    return next((sign for idea, sign in _SIGNS.items() if WORDS.says_only(idea, text)), 0)


def find_kind(text: str, kinds: Sequence[str]) -> str | None:
    """The log's own spelling of a kind."""
    for spelling in (text, standard_kind(text)):
        for kind in kinds:
            if kind.casefold() == spelling.casefold():
                return kind
    return None
