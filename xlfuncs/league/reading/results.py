"""From a long table's rows to results, once its nights are known."""

import math
from collections import Counter

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.league.night import Night, Result
from xlfuncs.league.prices import work_out_money
from xlfuncs.league.reading import (
    place_column,
    roles,
    unused,
    words,
)
from xlfuncs.league.reading.attendance import who_played
from xlfuncs.league.reading.figures import (
    CLOSE,
    Figures,
    mark_season_totals,
    read_figures,
    with_role,
)
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.money import read_money
from xlfuncs.league.reading.money_sums import MoneySums
from xlfuncs.league.reading.score import read_score
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.labelling import name_key
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.entrants import Entrants, read_entrants
from xlfuncs.tournaments.events import Events
from xlfuncs.tournaments.icm_columns import ICM_VALUE, WON_VS_ICM, value_table
from xlfuncs.tournaments.payouts.sources import Ladders
from xlfuncs.tournaments.pools import stated_pools, warn_of_missed_pools
from xlfuncs.tournaments.prizes import NoPayoutsError


def _icm_fields(
    entrants: Entrants, options: LeagueOptions, ladders: Ladders | None
) -> dict[str, Floats]:
    settings = options.tournament
    if not (entrants.chips > 0).any():
        # Where bounties or a cut come out of the pot, the prizes alone fall short of it.
        if not entrants.table.roles.keys() & {"bounty", "buy_in"} or settings.pool is not None:
            warn_of_missed_pools(entrants, stated_pools(entrants, settings))
        return {}
    try:
        valuation = value_table(entrants, settings, ladders, chips_expected=False)
    except NoPayoutsError as error:
        entrants.table.warnings.append(Message(error.message, ", to get ICM totals"))
        return {}
    return {"icm_value": valuation.values(ICM_VALUE), "won_vs_icm": valuation.values(WON_VS_ICM)}


def _knockouts_by_name(table: Table, events: Events) -> Floats | None:
    """From a column that says who put each player out."""
    players = [name_key(name) for name in table.texts("player")]
    for column in table.spare():
        if "by" in words.ideas(table.headers[column]) and labels.holds_names(table.cells(column)):
            codes = events.codes.tolist()
            counts = Counter(zip(codes, map(name_key, table.texts(column)), strict=True))
            found = [counts.pop(player, 0) for player in zip(codes, players, strict=True)]
            if 2 * sum(found) > sum(cell is not None for cell in table.cells(column)):
                table.use(column, "eliminated by")
                return np.array(found, float)
    return None


def _add_money(table: Table, results: dict[int, Result], sums: MoneySums) -> None:
    """`results` are by the index of their row."""
    buy_ins, extras, bounties = sums.buy_ins(), sums.extras_paid(), sums.of("bounty")
    prizes, spend = sums.of("prize"), sums.of("total_spend")
    needs_buy_in = not np.isnan(buy_ins).all() and not sums.has("total_spend")
    for index, result in results.items():
        result.buy_in, result.spend = float(buy_ins[index]), float(spend[index])
        result.prize = float(prizes[index])
        if needs_buy_in and math.isnan(result.buy_in):
            mend = Setting("price", "AMOUNT", key="buy-in")
            table.warn(
                "buy_in",
                index,
                f"{result.player} has no buy-in, so it counts as 0; fill it in, or give ",
                mend,
            )
            result.buy_in = 0.0
        stated = result.profit
        work_out_money(
            result,
            sums.prices,
            extras_paid=float(extras[index]),
            bounties_won=float(bounties[index]),
        )
        if abs(result.profit - stated) > CLOSE:
            table.warn(
                "profit",
                index,
                f"winnings less spend make {result.profit:,.2f}, which is used instead; "
                "check the row, or give ",
                table.setting_to_ignore("profit"),
            )


def _results(table: Table, played: Bools, fields: dict[str, Floats]) -> dict[int, Result]:
    names = table.texts("player")
    columns = {name: values.tolist() for name, values in fields.items()}
    results = {}
    for index in np.flatnonzero(played).tolist():
        known = {name: values[index] for name, values in columns.items()}
        results[index] = Result(names[index], table.where("player", index), **known)
        if "place" in table.roles:
            results[index].place_at = table.where("place", index)
    return results


def _state_fields(nights: list[Night], figures: list[Figures], events: Events) -> None:
    for column in with_role(figures, "field")[:1]:
        for night, rows in zip(nights, events.rows_of_each(), strict=True):
            night.entrants = int(min(column.filled[rows].max(initial=0), 1_000_000))


def read_results(
    table: Table,
    events: Events,
    nights: list[Night],
    options: LeagueOptions,
    ladders: Ladders | None,
    *,
    guess: bool,
) -> None:
    """Give each night its results. Each step settles some columns, and leaves the rest."""
    roles.loosen(table, events)
    figures = read_figures(table)
    place_column.find_places(table, events, figures, guess=guess)
    figures = [f for f in figures if f.column not in map(table.column, ("place", "exit_order"))]
    entrants = read_entrants(table, options.tournament)
    figures = roles.follow_entrants(table, figures)
    figures += roles.stacks_that_may_be_cash(table, options.tournament)
    places = entrants.places
    if "exit_order" in table.roles and "place" not in table.roles:
        places = place_column.places_from_exits(table, events)

    roles.mark_figures_of_nights(figures, events)
    mark_season_totals(figures, entrants.players)
    points = read_score(figures, places, events)
    played = who_played(entrants, places, figures, options)
    sums, profit = read_money(table, figures, events, played.rows, options)
    roles.record(table, figures, sums)
    fields = {"place": places, "points": points, "profit": profit, "rebuys": sums.rebuys()}
    fields |= {"add_ons": sums.of("add_ons"), "knockouts": sums.of("knockouts")}
    if not sums.has("knockouts") and (knockouts := _knockouts_by_name(table, events)) is not None:
        fields["knockouts"] = knockouts
    if "chips" in table.roles or not (entrants.chips > 0).any():
        fields |= _icm_fields(entrants, options, ladders)
    if np.isnan([places, points, profit, sums.of("prize"), entrants.chips]).all():
        return

    results = _results(table, played.rows, fields)
    _add_money(table, results, sums)
    for index, result in results.items():
        nights[events.codes[index]].results.append(result)
    _state_fields(nights, figures, events)
    table.warnings += played.warnings
    unused.warn_of_figures(table, figures, places, events)
    unused.warn_of_labels(table, events)
