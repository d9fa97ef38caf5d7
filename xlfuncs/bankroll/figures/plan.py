"""The player's choices behind the risk figures, and the games that they select."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from xlfuncs.bankroll.records import SIT_AND_GO, TOURNAMENT, Record

ALL_GAMES = "All games"
USUAL_ENTRANTS = {TOURNAMENT: 500, SIT_AND_GO: 9}


@dataclass(frozen=True)
class Plan:
    kind: str = ALL_GAMES
    risk: float = 0.05
    withdrawal: float = 0.0
    kelly: float = 0.5
    horizon: int = 100
    confidence: float = 0.95
    since: date | None = None
    last: int | None = None
    # By kind, the field of a game that does not state its own. 0 is for what is no tournament.
    entrants: Mapping[str, int] = field(default_factory=USUAL_ENTRANTS.copy)


def minute_of(record: Record) -> datetime:
    """What a log is in order by."""
    return (record.started or record.date).replace(second=0, microsecond=0)


def games_by_date(records: Iterable[Record]) -> list[Record]:
    """By their start to the minute, and then as they are listed."""
    return sorted((record for record in records if record.is_game), key=minute_of)


def judged_games(games: list[Record], plan: Plan) -> list[Record]:
    """Those of the chosen kind, from the chosen day on; and of them, the last so many."""
    chosen = [
        game
        for game in games
        if plan.kind in (ALL_GAMES, game.kind) and game.date.date() >= (plan.since or date.min)
    ]
    return chosen[-plan.last :] if plan.last else chosen
