"""From a region's long table to its nights, each with the results of those who played."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, Finding, question
from xlfuncs.league.night import Night, Result
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import chips, columns, labels, roles, running
from xlfuncs.league.reading.balancing import read_money
from xlfuncs.league.reading.chips import Payouts
from xlfuncs.league.reading.layout import Layout, NoResultsError, Unfolded
from xlfuncs.league.reading.money import Money
from xlfuncs.league.reading.nights import days_of, find_nights, own_rows
from xlfuncs.reading.column import added
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import skipping
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import Table
from xlfuncs.translation import _

_LARGEST_FIELD = 1_000_000


@dataclass(frozen=True, eq=False)
class Part:
    """One table of a file, read."""

    layout: Layout
    table: Table  # with its roles
    name: str
    nights: list[Night]
    rows: list[list[int]]  # of the table, for each night
    fees: list[float]  # for each night: paid by its players, but not into its pot
    findings: list[Finding]


def _figures(table: Table, role: str) -> Floats:
    if role not in table:
        return np.full(len(table.rows), np.nan)
    own = (columns.checked(table, number) for number in table.roles[role])
    return added([c.numbers(signed=True) if c.ticks is None else c.ticks for c in own])


def _places(table: Table, nights: Groups) -> Floats:
    if "place" in table:
        return columns.checked(table, "place").places()
    exits = _figures(table, "exit_order")
    if "exit_order" not in table:
        return exits
    listed = np.bincount(nights.codes)[nights.codes]
    is_winner = np.isnan(exits) & (nights.count(np.isnan(exits)) == 1)[nights.codes]
    return np.where(is_winner, 1, listed + 1 - exits)


def _any_of(figures: list[Floats]) -> Bools:
    """The rows in which any of them is neither blank nor 0."""
    return np.array(np.nan_to_num(figures).any(axis=0))


def _scores(table: Table, nights: Groups) -> list[Floats]:
    return [_places(table, nights), _figures(table, "points"), _figures(table, "profit")]


def _knockouts(table: Table, nights: Groups, money: Money) -> Floats:
    if money.has("knockouts") or "eliminated_by" not in table:
        return money.of("knockouts")
    codes = nights.codes.tolist()
    counts = Counter(zip(codes, map(name_key, table["eliminated_by"].texts), strict=True))
    players = zip(codes, map(name_key, table["player"].texts), strict=True)
    return np.array([counts.pop(player, 0) for player in players], float)


def _who_played(table: Table, nights: Groups, money: Money, scored: Bools, places: Floats) -> Bools:
    """Whoever scored or paid. Anyone else who is listed did if the last place needs them."""
    paid = np.nan_to_num(
        [money.values[n] for n, meaning in money.meanings.items() if meaning not in ("", "paid")]
        or [np.zeros(len(scored))]
    )
    played: Bools = scored | (paid != 0).any(axis=0)
    is_over = nights.count(scored | (np.nan_to_num(money.winnings) > 0)) > 0
    if is_over.any():  # a night with nothing but buy-ins is still to come
        played &= is_over[nights.codes]
    unclear = ~played & table["player"].filled & (nights.count(played) > 0)[nights.codes]
    if "present" in table:
        return played | (unclear & (_figures(table, "present") > 0))
    if not unclear.any() or "games" in table:
        return played | (unclear & (money.games > 0))
    # Where each player's buy-in is written, whoever has none did not play.
    payers = nights.count(
        table["buy_in"].filled | table["entries"].filled | table["total_spend"].filled
    )
    each_pays = "player_id" in table or bool((payers > 1).any())
    if "place" not in table:
        has_zero = ~np.isnan(_figures(table, "points")) | ~np.isnan(_figures(table, "profit"))
        return played if each_pays else played | (unclear & (has_zero | money.has("prize")))
    unclear &= ~columns.is_marked_absent(table, "place")
    last = np.zeros(len(nights.names))
    np.fmax.at(last, nights.codes, places)
    is_needed = (last > nights.count(played))[nights.codes]
    stated = table.recipe.choice("unplaced", ("played", "absent"))
    if stated is None and each_pays:
        return played | (unclear & is_needed)
    if stated is None and (doubtful := unclear & ~is_needed).any():
        index = int(doubtful.argmax())
        text = _("{player} is listed with no place. Did such players play?")
        text = text.format(player=table["player"].texts[index])
        answers = [
            Answer(_("They were absent"), (Setting("unplaced", "absent"),)),
            Answer(_("They played"), (Setting("unplaced", "played"),)),
        ]
        raise question("unplaced", Message.at(table.where("place", index), text), answers)
    return played if stated == "absent" else played | unclear


def _refuse_nameless(table: Table, played: Bools) -> None:
    nameless = np.flatnonzero(played & ~table["player"].filled).tolist()
    if nameless and not isinstance(table.sheet, Unfolded):
        text = _("This result has no name. Can it be left out?")
        skipped = skipping(table.sheet, [table.rows[index] for index in nameless])
        answer = Answer(_("Yes, leave out"), (skipped,), is_lasting=False)
        raise question("nameless", Message.at(table.where("player", nameless[0]), text), [answer])


def _money_fields(
    table: Table, money: Money, played: Bools
) -> tuple[dict[str, Floats], list[Finding]]:
    """The file's own profit stands, unless its buy-ins and prizes make another."""
    spend, winnings, profits, stated = (
        money.spend,
        money.winnings,
        money.profits,
        money.stated_profit,
    )
    fields = {
        "buy_in": money.buy_ins,
        "prize": money.prizes,
        "spend": spend,
        "winnings": winnings,
        "profit": profits,
    }
    if stated is None:
        return fields, []
    differing = np.flatnonzero(played & (np.abs(profits - stated) > CLOSE))
    if np.isnan(profits).all() or (len(differing) and columns.is_stated(table, "profit")):
        stated = np.where(np.isnan(stated), np.nan_to_num(profits), stated)
        has_winnings = ~np.isnan(winnings)
        return fields | {
            "profit": stated,
            "winnings": np.where(has_winnings, winnings, spend + stated),
        }, []
    if not len(differing):
        return fields, []
    index, number = int(differing[0]), table.number("profit")
    text = _("{player}'s winnings less buy-ins make {profit:,.2f}, and not this. Which is right?")
    text = text.format(player=table["player"].texts[index], profit=profits[index])
    answers = [
        Answer(columns.called(table, number), (columns.stating(table, "profit", number),)),
        Answer(_("Winnings less buy-ins"), (columns.ignoring(table, number),)),
    ]
    raise question("profit-differs", Message.at(table.where(number, index), text), answers)


def _lacking_prices(table: Table, money: Money) -> Iterator[Finding]:
    counted = [
        n
        for n, meaning in money.meanings.items()
        if meaning in ("entries", "rebuys", "add_ons", "rebuy", "add_on")
        and np.nansum(money.values[n])
    ]
    if (
        counted
        and np.isnan(money.spend).all()
        and money.stated_profit is None
        and (money.has("entries", "prize"))
    ):
        text = _("{column} needs the price of a buy-in, so there is no profit; give ")
        price = money.buy_in_that_balances()
        setting = Setting("price", "AMOUNT" if price is None else str(price), "buy-in")
        answers = [Answer(_("A buy-in costs {price}").format(price=price), (setting,))] * bool(
            price
        )
        message = Message.at(
            table.where(counted[0], None),
            text.format(column=columns.called(table, counted[0])),
            setting,
        )
        yield Finding("warning", "no-price", message, tuple(answers))


def _paid_fields(table: Table, money: Money) -> dict[str, Any]:
    fields: dict[str, Any] = {"shared_cost": _figures(table, "shared_cost")}
    if "paid" in table:
        is_ticked = table["paid"].ticks is not None
        fields |= (
            {"is_marked_paid": money.of("paid") > 0}
            if is_ticked
            else {"paid": money.values[table.number("paid")]}
        )
    return fields


def _in_order_of_sitting(table: Table, played: Bools) -> list[int]:
    """In a ledger the first sitting names its player."""
    indexes: list[int] = np.flatnonzero(played).tolist()
    starts = [c for c in table.spare if labels.says(c.header, "start") and c.holds == "dates"]
    if "player_id" in table and starts:
        indexes.sort(key=lambda index: starts[0].texts[index] or "~")
    return indexes


def _fill(
    nights: list[Night], groups: Groups, table: Table, played: Bools, fields: Mapping[str, Any]
) -> None:
    known = {name: values.tolist() for name, values in fields.items() if (values == values).any()}
    names, codes, ids = table["player"].texts, groups.codes.tolist(), table["player_id"].texts
    where, rows = table.sheet.where, table.rows
    players, places = table.number("player"), table.number("place")
    figures = list(zip(*known.values(), strict=True))
    for index in _in_order_of_sitting(table, played):
        own = dict(zip(known, figures[index], strict=True))
        result = Result(names[index], where(rows[index], players), ids[index], **own)
        result.place_at = where(rows[index], places) if places else None
        nights[codes[index]].results.append(result)


def read_part(layout: Layout, name: str, prices: Prices, payouts: Payouts) -> Part:
    """`name` is for a night that has none of its own."""
    table = own_rows(layout.table)
    if not table["player"].filled.any():
        return Part(layout, table, name, [], [], [], [])
    table, groups = find_nights(table)
    table = roles.with_scores(table, groups)
    scores = _scores(table, groups)
    table, money = read_money(table, groups, prices, _any_of(scores))
    table = chips.with_chips(table)
    if (explained := roles.with_the_rest(table, groups)) is not table:
        scores = _scores(explained, groups)
        table, money = read_money(explained, groups, prices, _any_of(scores))
    places, points = scores[0], scores[1] + np.nan_to_num(_figures(table, "bonus"))
    if "games" in table and table.roles.keys() & {"points", "profit", "prize"}:
        places = np.full(len(places), np.nan)  # a rank in standings is no night's finish
    scored = _any_of([*scores, _figures(table, "chips")])
    played = _who_played(table, groups, money, scored, places)
    _refuse_nameless(table, played)
    if not played.any() and "player_id" not in table and not table.roles.keys() & labels.OUTCOMES:
        raise NoResultsError.at(table.sheet.title, "no results found")
    fields, findings = _money_fields(table, money, played)
    fields |= {"place": places, "points": points, "rebuys": money.rebuys}
    fields |= {
        "add_ons": money.of("add_ons", "add_ons_paid_for"),
        "knockouts": _knockouts(table, groups, money),
    }
    fields |= {"games": _figures(table, "games"), **_paid_fields(table, money)}
    fields |= running.night_by_night(layout, table, groups, fields)
    values, found = chips.values_of(table, groups, places, money.prizes, payouts)
    is_unnamed = groups.names in ([""], [table.sheet.name]) and "event" not in table
    names = [name] if is_unnamed else groups.names
    days = days_of(table, groups, names)
    nights = [
        Night(n, table.sheet.title, date=day, bounty=money.knockout_price)
        for n, day in zip(names, days, strict=True)
    ]
    _fill(nights, groups, table, played, fields | values)
    entrants = np.zeros(len(nights))
    np.fmax.at(entrants, groups.codes, np.minimum(_figures(table, "field"), _LARGEST_FIELD))
    bonuses = dict(layout.bonuses)
    for night, count in zip(nights, entrants.tolist(), strict=True):
        night.entrants = int(count)
        for result in night.results if bonuses else ():
            result.extra_points = bonuses.pop(result.player, np.nan)
    held = [index for index, night in enumerate(nights) if night.results]
    rows, fees = groups.rows_of_each(), money.kept_aside.tolist()
    own = np.array(table.rows)
    findings += [*table.findings, *found]
    findings += _lacking_prices(table, money) if layout.shape != "list" else ()
    return Part(
        layout,
        table,
        name,
        [nights[i] for i in held],
        [own[rows[i]].tolist() for i in held],
        [fees[i] for i in held],
        findings,
    )
