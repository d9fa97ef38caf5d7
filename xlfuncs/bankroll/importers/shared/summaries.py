"""Tournament summaries: the text that a site's client saves after each tournament."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Self

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll.importers.shared.exports import field_of
from xlfuncs.bankroll.importers.shared.summary_text import SummaryText
from xlfuncs.bankroll.records import TOURNAMENT, Record, split_into_entries, tidy
from xlfuncs.errors import Location
from xlfuncs.translation import N_

PLAY_MONEY = "in play money"
UNFINISHED = "that you were still playing"
WATCHED = "that you did not play"

# What a summary is known to leave out of a result. Each is a kind for --accept.
BOUNTIES, TICKETS, PLACES = "bounties", "tickets", "places"
LACKS = {
    BOUNTIES: N_(
        "this is a knockout, and its summary has no amount for your bounties; add any that you "
        "won in the log, or import the site's account history"
    ),
    TICKETS: N_("the ticket that you won has no value here, so it counts as 0; correct the log"),
    PLACES: N_("this summary does not say where you finished, so a prize may be missing"),
}


@dataclass(frozen=True)
class Finish:
    """What one player paid and won, over all their entries."""

    cost: float
    prize: float
    place: int | None = None  # the best
    entries: int = 1
    bounty: float | None = None  # on top of the prize, where it is given apart
    has_ticket: bool = False  # among the prizes
    lacks: str = ""  # BOUNTIES, TICKETS or PLACES
    left_out: str = ""

    @property
    def won(self) -> float:
        return tidy(self.prize + (self.bounty or 0))

    def with_entry(self, later: Self) -> Self:
        return replace(
            self,
            cost=self.cost + later.cost,
            prize=self.prize + later.prize,
            place=min(filter(None, (self.place, later.place)), default=None),
            entries=self.entries + later.entries,
            bounty=later.bounty if self.bounty is None else self.bounty + (later.bounty or 0),
            has_ticket=self.has_ticket or later.has_ticket,
            lacks=self.lacks or later.lacks,
        )


@dataclass(frozen=True)
class Summary:
    where: Location
    site: str
    number: str
    started: datetime
    title: str = ""
    kind: str = TOURNAMENT
    currency: str = ""
    # Of each player who could be the owner of the file.
    finishes: Mapping[str, Finish] = field(default_factory=dict)
    names_owner: bool = True
    price: Sequence[float] = ()  # its parts, of which the first goes to the prize pool
    pool: float = 0.0  # 0 if it is not stated
    entrants: int = 0
    prizes_listed: float = 0.0  # of all the players
    prize_has_bounties: bool = False
    hours: float | None = None  # from the start of the tournament
    entry: str = ""  # its own number, where each entry has a file
    left_out: str = ""
    doubts: Sequence[str] = ()

    @property
    def import_id(self) -> str:
        return import_ids.of_tournament(self.site, self.number)

    def record(self, finish: Finish) -> Record:
        buy_in, entries = split_into_entries(finish.cost, finish.entries)
        return Record(
            date=self.started,
            kind=self.kind,
            buy_in=buy_in,
            cash_out=finish.won,
            hours=self.hours,
            currency=self.currency,
            import_id=self.import_id,
            site=self.site,
            entries=entries,
            title=self.title,
            place=finish.place,
            entrants=field_of(self.entrants, finish.place),
            bounty=tidy(finish.bounty or 0) or None,
        )


@dataclass(frozen=True)
class SummaryImporter:
    """A site's summaries. `heading` finds the line that starts each one."""

    layout: str
    heading: re.Pattern[str]
    read: Callable[[SummaryText], Summary]
    # For sites that write a summary for each entry into one file.
    joins_entries: bool = False
