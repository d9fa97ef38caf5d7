"""A league's nights and rules, as the inputs of a new league workbook."""

import datetime
import math
from collections import Counter
from collections.abc import Sequence

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.live import layout
from xlfuncs.league.live.layout import DAY_ZERO, Contents
from xlfuncs.league.live.reader import LiveLeague
from xlfuncs.league.night import Night, Result
from xlfuncs.league.points import or_zero
from xlfuncs.league.prices import Prices
from xlfuncs.league.rules import MEASURES, TIE_BREAKS
from xlfuncs.league.season_points import doubled_nights
from xlfuncs.league.standings import Standings

_LIVE = Setting("live")
NightKey = datetime.datetime | int


def _refuse_too_much(standings: Standings, players: Sequence[str]) -> None:
    table = standings.scoring.table if standings.scoring else ()
    formula = standings.scoring.formula if standings.scoring else None
    sizes = {
        "players": (len(players), layout.MOST_PLAYERS),
        "nights": (len(standings.nights), layout.MOST_NIGHTS),
        "results": (sum(len(n.results) for n in standings.nights), layout.MOST_RESULTS),
        "places with points": (len(table), layout.MOST_PLAYERS),
        "operations in its formula": (formula.operations if formula else 0, layout.MOST_STEPS),
    }
    for what, (size, room) in sizes.items():
        if size > room:
            raise XlfuncsError.at(
                _LIVE,
                f"the league has {size:,} {what}, and the workbook has room for {room:,}; "
                "give it fewer, or write the standings alone",
            )


def _is_real(date: datetime.datetime | None) -> bool:
    return date is not None and layout.FIRST_DAY <= (date - DAY_ZERO).days < layout.LAST_DAY


def _night_keys(nights: list[Night]) -> list[NightKey]:
    """Dates if every night has one, and otherwise numbers. Games on one day get minutes."""
    days = [
        n.date.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
        for n in nights
        if n.date and _is_real(n.date)
    ]
    if len(days) < len(nights):
        return list(range(1, len(nights) + 1))
    return [
        day + datetime.timedelta(minutes=days[: index + 1].count(day) if days.count(day) > 1 else 0)
        for index, day in enumerate(days)
    ]


def _money(result: Result, prices: Prices) -> tuple[float, float]:
    """The buy-in and the prize that give this result's money under the prices."""
    spend, winnings = result.spend, result.winnings
    if math.isnan(spend) and not math.isnan(result.profit):
        # With nothing but a profit, a loss stands as the buy-in and a gain as the prize.
        winnings = max(0, result.profit) if math.isnan(winnings) else winnings
        spend = winnings - result.profit
    entries, priced = 1.0, 0.0
    for count, price in ((result.rebuys, prices.rebuy), (result.add_ons, prices.add_on)):
        if price is None:
            entries += or_zero(count)
        else:
            priced += or_zero(count) * price
    bounties = or_zero(result.knockouts) * (prices.knockout or 0)
    return round(or_zero((spend - priced) / entries), 9), round(or_zero(winnings - bounties), 9)


def _usual_buy_in(nights: list[Night], prices: Prices) -> float | None:
    """The stated price, or else the one that most results paid."""
    paid = Counter(_money(result, prices)[0] for night in nights for result in night.results)
    amount, count = paid.most_common(1)[0]
    is_usual = amount > 0 and 2 * count >= paid.total()
    return prices.buy_in if prices.buy_in is not None else amount if is_usual else None


def _listed_points(result: Result, standings: Standings, is_doubled: bool) -> float:
    """What the files gave, before the house rules that the workbook will apply again."""
    rules = standings.rules
    if standings.scoring:
        return result.extra_points
    bonus = rules.attendance_points + rules.knockout_points * or_zero(result.knockouts)
    return round(result.points / (2 if is_doubled else 1) - bonus, 9)


def _typed(number: float | None) -> float | str:
    """A cell is left blank for 0 or an unknown."""
    return or_zero(number or 0) or ""


def _results(standings: Standings, keys: list[NightKey], prices: Prices) -> Contents:
    doubled = doubled_nights(standings.nights, standings.rules)[0]
    rows = []
    for index, night in enumerate(standings.nights):
        sharing = Counter(result.place for result in night.results)
        field = night.entrants if night.entrants > len(night.results) else 0
        for result in sorted(night.results, key=lambda r: r.place if r.place > 0 else math.inf):
            is_tie = result.place > 0 and sharing[result.place] > 1
            buy_in, prize = _money(result, prices)
            counts = (result.rebuys, result.add_ons, result.knockouts)
            rows.append(
                (
                    keys[index],
                    result.player,
                    f"T{result.place:g}" if is_tie else _typed(result.place),
                    *map(
                        _typed,
                        (*counts, prize, _listed_points(result, standings, index in doubled)),
                    ),
                    "" if buy_in == (prices.buy_in or 0) else buy_in,
                    _typed(field),
                )
            )
    return dict(zip(layout.RESULT_COLUMNS, zip(*rows, strict=True), strict=True))


def _double_nights(standings: Standings, keys: list[NightKey]) -> list[NightKey]:
    """Those played, and the dates still to come."""
    found = [keys[index] for index in sorted(doubled_nights(standings.nights, standings.rules)[0])]
    latest = standings.nights[-1].date or datetime.datetime.max
    for text in standings.rules.double:
        try:
            date = datetime.datetime.fromisoformat(text.strip()).replace(tzinfo=None)
        except ValueError:
            continue
        if _is_real(date) and date.date() > latest.date():
            found.append(date)
    return found[: layout.MOST_NIGHTS]


def _rules(standings: Standings, prices: Prices, decimal_comma: bool) -> Contents:
    rules, scoring, final = standings.rules, standings.scoring, standings.rules.final
    rule, formula = "table" if scoring and scoring.table else "none", ""
    if scoring and scoring.formula:
        rule = scoring.built_in or "formula"
        if not scoring.built_in:
            formula = scoring.formula.in_spreadsheet_style(decimal_comma=decimal_comma)
    headers = list(MEASURES.values())
    stated = {
        "PointsRule": layout.POINTS_RULES.index(rule),
        "PointsFormula": formula,
        "AttendancePoints": _typed(rules.attendance_points),
        "KnockoutPoints": _typed(rules.knockout_points),
        "BestNights": _typed(rules.best),
        "DropNights": _typed(rules.drop),
        "BuyInPrice": prices.buy_in,
        "RebuyPrice": prices.rebuy,
        "AddOnPrice": prices.add_on,
        "BountyPrice": prices.knockout,
        "SeasonPotShare": _typed(rules.season_pot),
        "RankBy": headers.index(standings.ranked_by) if standings.ranked_by in headers else 0,
        "MinGames": _typed(rules.min_games),
        "FinalPlayers": final and final.players,
        "FinalBase": final and final.base,
        "FinalPerPoint": final and final.per_point,
    }
    for name, tie_break in zip(layout.TIE_BREAK_NAMES, rules.tie_break, strict=False):
        stated[name] = 1 + list(TIE_BREAKS).index(tie_break)
    single = {name: [value] for name, value in stated.items() if value is not None}
    return {**single, "PointsTable": scoring.table if scoring else ()}


def contents_of(
    standings: Standings, prices: Prices, earlier: LiveLeague | None, *, decimal_comma: bool
) -> Contents:
    """An `earlier` workbook hands on its name, its prices and its list of players."""
    roster, guests, carried = [], standings.guests, {}
    if earlier:
        roster, guests, prices = earlier.roster, guests | set(earlier.guests), earlier.prices
        carried = {"LeagueName": [earlier.name], "PotKeeper": [earlier.pot_keeper]}
    played = {result.player for night in standings.nights for result in night.results}
    players = [*roster, *sorted(played - set(roster))]
    _refuse_too_much(standings, players)
    prices = Prices(buy_in=_usual_buy_in(standings.nights, prices)).over(prices)
    keys = _night_keys(standings.nights)
    return {
        "PlayerNames": players,
        "PlayerGuests": [layout.GUEST_MARK * (name in guests) for name in players],
        "DoubleNights": _double_nights(standings, keys),
        **carried,
        **_rules(standings, prices, decimal_comma),
        **_results(standings, keys, prices),
    }
