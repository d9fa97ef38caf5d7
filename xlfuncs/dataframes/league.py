"""`xlfuncs league` as a DataFrame function."""

from collections.abc import Hashable, Iterable, Mapping

import pandas as pd

from xlfuncs.dataframes.wording import reporting
from xlfuncs.league.final import make_final
from xlfuncs.league.reading.season import Season
from xlfuncs.league.reading_options import Grid, Rebuys, Unplaced, make_league_options
from xlfuncs.league.rules import make_rules
from xlfuncs.league.standings import make_standings
from xlfuncs.tables.frame_sheet import sheet_of
from xlfuncs.tables.settings import DateOrder, Mark, make_reading
from xlfuncs.tournaments.events import Blocks
from xlfuncs.tournaments.settings import Payouts, PoolIs, make_tournament_settings


def league_standings(
    frame: pd.DataFrame,
    points: str | Iterable[float] | None = None,
    best: int | None = None,
    *,
    attendance_points: float | None = None,
    knockout_points: float | None = None,
    double: Iterable[object] | str | None = None,
    drop: int | None = None,
    guests: Iterable[str] | str | None = None,
    season_pot: float | str | None = None,
    rank_by: str | None = None,
    tie_break: Iterable[str] | str | None = None,
    min_games: int | None = None,
    aliases: Mapping[str, str] | None = None,
    final_base: float | None = None,
    final_per_point: float | None = None,
    final_players: int | None = None,
    final_payouts: Payouts | None = None,
    final_pool: float | None = None,
    grid: Grid | None = None,
    prices: Mapping[str, float | str] | None = None,
    rebuys: Rebuys | None = None,
    unplaced: Unplaced | None = None,
    payouts: Payouts | None = None,
    pool: float | None = None,
    pool_is: PoolIs | None = None,
    player: Hashable = None,
    chips: Hashable = None,
    event: Hashable = None,
    place: Hashable = None,
    prize: Hashable = None,
    columns: Mapping[str, object] | None = None,
    ignore: object = None,
    only: Mapping[Hashable, object] | None = None,
    keep: object = None,
    accept: object = None,
    cents: bool = False,
    decimal: Mark | None = None,
    dates: DateOrder | None = None,
    blocks: Blocks | None = None,
    strict: bool = False,
) -> pd.DataFrame:
    """The table of `xlfuncs league`: a row per player, with NaN for what the data cannot tell.

    `attrs["notes"]` says how the figures were made, and `attrs["reading"]` how the frame was read.
    The arguments from `payouts` on are those of `add_icm`.

    Args:
        frame: Results in any layout that `xlfuncs league` reads.
        points: A table such as [10, 6, 4], "linear", "sqrt" or "log", or a formula such as
            "field - place + 1 + 2*knockouts".
        best, drop: Count only each player's best nights, or drop their worst, for points.
        attendance_points, knockout_points: Points for playing a night, and for each knockout.
        double: The nights whose points count double, by name, date or number.
        guests: Those who play but do not score.
        season_pot: The share of each night's money that is held back, such as 0.1. The amount is
            in `attrs["season_pot"]`.
        rank_by: "points", "profit", "winnings" or "average" (points per game).
        tie_break: What parts level players, in order: "wins", "knockouts" or "best-finish".
        min_games: The games that a player needs for a rank.
        aliases: Other name -> the player's name.
        final_base, final_per_point: A season final's starting stacks.
        final_players: How many of the leaders play in it.
        final_payouts, final_pool: Its prizes, for the ICM value of each starting stack.
        grid: What a grid of players and nights holds: "places", "points" or "profits".
        prices: Of a "buy-in", "rebuy", "add-on" or "knockout", such as {"buy-in": 20}.
        rebuys: Whether rebuy and add-on columns hold a "count" or a "cost".
        unplaced: Whether a player who is listed with no result "played" or was "absent".
    """
    with reporting(strict) as found:
        named = {"player": player, "chips": chips, "event": event, "place": place, "prize": prize}
        reading = make_reading(
            {**(columns or {}), **{role: name for role, name in named.items() if name is not None}},
            ignore=ignore,
            only=only,
            keep=keep,
            accept=accept,
            cents=cents,
            decimal=decimal,
            dates=dates,
        )
        settings = make_tournament_settings(reading, payouts, pool, pool_is=pool_is, blocks=blocks)
        season = Season(make_league_options(settings, grid, prices, rebuys, unplaced))
        rules = make_rules(
            points=points,
            attendance_points=attendance_points,
            knockout_points=knockout_points,
            double=double,
            best=best,
            drop=drop,
            guests=guests,
            season_pot=season_pot,
            rank_by=rank_by,
            tie_break=tie_break,
            min_games=min_games,
            aliases=aliases,
            final=make_final(
                base=final_base,
                per_point=final_per_point,
                players=final_players,
                payouts=final_payouts,
                pool=final_pool,
            ),
        )
        season.add_sheets("frame", [sheet_of(frame)])
        season.finish()
        standings = make_standings(season.nights, rules)
        found += season.warnings + standings.warnings
    result = pd.DataFrame(standings.rows, columns=standings.headers)
    result.attrs |= {"notes": standings.notes, "season_pot": standings.season_pot}
    result.attrs["reading"] = season.account()[0]
    return result
