"""What the user may state about a league's files, over what would be guessed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from xlfuncs.league.prices import Prices, make_prices
from xlfuncs.tables.settings import ReadingSettings, check_choice
from xlfuncs.tournaments.settings import TournamentSettings

Grid = Literal["places", "points", "profits"]
Rebuys = Literal["count", "cost"]
Unplaced = Literal["played", "absent"]


@dataclass(frozen=True)
class LeagueOptions:
    tournament: TournamentSettings  # what every command that reads tournaments takes
    grid: Grid | None = None
    prices: Prices = field(default_factory=Prices)
    rebuys: Rebuys | None = None
    unplaced: Unplaced | None = None  # of a player who is listed on a night with no result

    @property
    def reading(self) -> ReadingSettings:
        return self.tournament.reading


def make_league_options(
    tournament: TournamentSettings,
    grid: Grid | None = None,
    prices: Mapping[str, float | str] | None = None,
    rebuys: Rebuys | None = None,
    unplaced: Unplaced | None = None,
) -> LeagueOptions:
    """From values as they were typed or passed; None leaves a thing to be guessed."""
    check_choice("grid", grid, Grid)
    check_choice("rebuys", rebuys, Rebuys)
    check_choice("unplaced", unplaced, Unplaced)
    stated_prices = make_prices(prices, tournament.reading.decimal)
    return LeagueOptions(tournament, grid, stated_prices, rebuys, unplaced)
