"""A league's nights and rules, as the inputs of a new league workbook."""

import datetime
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.live import layout
from xlfuncs.league.live.layout import DAY_ZERO, Contents
from xlfuncs.league.live.price_list import PriceList, at_the_final
from xlfuncs.league.night import Night, Result, or_zero
from xlfuncs.league.night_money import NightMoney
from xlfuncs.league.prices import Prices
from xlfuncs.league.rules import MEASURES, TIE_BREAKS, HouseRules
from xlfuncs.league.season_points import doubled_nights
from xlfuncs.league.selection import find_nights
from xlfuncs.league.standings import Standings

NightKey = datetime.datetime | int


@dataclass(frozen=True)
class League:
    """All of a league but its results."""

    name: str
    players: Sequence[str]
    guests: set[str]
    rules: HouseRules
    price_list: PriceList


def _is_real(date: datetime.datetime | None) -> bool:
    return date is not None and layout.FIRST_DAY <= (date - DAY_ZERO).days < layout.LAST_DAY


def _night_keys(nights: Sequence[Night]) -> list[NightKey]:
    """Dates if every night has one, and otherwise numbers. Games on one day get times."""
    dates = [n.date.replace(second=0, microsecond=0, tzinfo=None) for n in nights if n.date]
    if len(dates) < len(nights) or not all(map(_is_real, dates)):
        return list(range(1, len(nights) + 1))
    games = Counter(date.date() for date in dates)
    keys: list[datetime.datetime] = []
    for date in dates:
        key = date if games[date.date()] > 1 else date.replace(hour=0, minute=0)
        if games[date.date()] > 1 and key.time() == datetime.time():
            key += datetime.timedelta(minutes=1)  # a bare date would stand for all of them
        keys.append(max(key, keys[-1] + datetime.timedelta(minutes=1)) if keys else key)
    return list(keys)


def _buy_in_and_prize(result: Result, prices: Prices) -> tuple[float, float]:
    """Those that give this result's money under the prices."""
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
    bounties = or_zero(result.knockouts) * (prices.knockout or 0) + result.own_bounty
    return round(or_zero((spend - priced) / entries), 9), round(or_zero(winnings - bounties), 9)


def _usual_buy_in(nights: Sequence[Night], prices: Prices) -> float | None:
    """The one that at least half of these results paid. A loss alone is no sign of a price."""
    results = (result for night in nights for result in night.results)
    paid = Counter(0 if math.isnan(r.spend) else _buy_in_and_prize(r, prices)[0] for r in results)
    amount, count = paid.most_common(1)[0]
    return amount if amount > 0 and 2 * count >= paid.total() else None


def _prices_by_night(standings: Standings, price_list: PriceList) -> list[Prices]:
    """A league with no stated buy-in gets its usual one, and a new one if its last nights have."""
    nights = standings.scored_nights
    prices = [price_list.on(night.date) for night in nights]
    if all(each.buy_in is None for each in prices):
        own = [_usual_buy_in([night], each) for night, each in zip(nights, prices, strict=True)]
        change = max((i for i in range(1, len(own)) if own[i] != own[i - 1]), default=0)
        if not (own[-1] and len(own) - change > 1):
            change = 0
        for run in (range(change), range(change, len(nights))):
            usual = _usual_buy_in(nights[run.start : run.stop], prices[0]) if run else None
            prices[run.start : run.stop] = [replace(prices[i], buy_in=usual) for i in run]
    return prices + [prices[-1]] * (standings.final is not None)


def _price_inputs(steps: Iterable[tuple[NightKey, Prices]]) -> Contents:
    """From the prices on each of some nights, in order."""
    (_start, first), *later = steps
    changes, before = [], first
    for key, prices in later:
        if prices != before:
            pairs = zip(astuple(prices), astuple(before), strict=True)
            changes.append((key, *("" if new in (old, None) else new for new, old in pairs)))
        before = prices
    columns = ("LaterDates", *(name for _rule, name, _field in layout.PRICES))
    stated = {rule: getattr(first, field) for rule, _later, field in layout.PRICES}
    return {
        **{rule: [price] for rule, price in stated.items() if price is not None},
        **dict(zip(columns, zip(*changes, strict=True), strict=False)),
    }


def _typed(number: float | None) -> float | str:
    """A cell is left blank for 0 or an unknown."""
    return or_zero(number or 0) or ""


def _extra_points(result: Result, standings: Standings, is_doubled: bool) -> float:
    """Points that the files gave come before the house rules, which the workbook applies again."""
    rules = standings.rules
    if standings.scoring:
        return result.extra_points
    bonus = rules.attendance_points + rules.knockout_points * or_zero(result.knockouts)
    return round(result.points / (2 if is_doubled else 1) - bonus, 9)


def _result_rows(
    standings: Standings, money: NightMoney, key: NightKey, prices: Prices, is_doubled: bool
) -> Iterator[dict[str, object]]:
    night = money.night
    prices = at_the_final(prices) if night is standings.final else prices
    sharing = Counter(result.place for result in night.results)
    for result in sorted(night.results, key=lambda r: r.place if r.place > 0 else math.inf):
        is_tie = result.place > 0 and sharing[result.place] > 1
        buy_in, prize = _buy_in_and_prize(result, prices)
        figures = {
            "ResultRebuys": result.rebuys,
            "ResultAddOns": result.add_ons,
            "ResultKnockouts": result.knockouts,
            "ResultPrizes": 0 if money.is_paid_by_ladder else prize,
            "ResultExtraPoints": _extra_points(result, standings, is_doubled),
            "ResultFields": night.entrants if night.entrants > len(night.results) else 0,
            "ResultPaid": result.paid,
            "ResultShared": result.shared_cost,
            "ResultCosts": result.pool_cost,
        }
        yield {
            "ResultDates": key,
            "ResultPlayers": result.player,
            "ResultPlaces": f"T{result.place:g}" if is_tie else _typed(result.place),
            "ResultBuyIns": "" if buy_in == (prices.buy_in or 0) else buy_in,
            **{name: _typed(figure) for name, figure in figures.items()},
        }


def _keys_of(texts: Iterable[str], nights: list[Night], keys: list[NightKey]) -> list[NightKey]:
    """Of the nights that a rule names: those played, and those still to come."""
    found: list[NightKey] = []
    for text in map(str.strip, texts):
        played = find_nights(nights, text)
        if played:
            found += [keys[index] for index in sorted(played)]
        elif text.isdecimal() and all(isinstance(key, int) for key in keys):
            found.append(int(text))
        elif played is not None or not nights:
            with suppress(ValueError):
                found.append(datetime.datetime.fromisoformat(text).replace(tzinfo=None))
    return list(dict.fromkeys(found))


def _refuse_what_does_not_fit(contents: Contents, nights: int) -> None:
    sizes = {
        "players": (len(contents["PlayerNames"]), layout.MOST_PLAYERS),
        "nights": (max(nights, len(contents["DoubleNights"])), layout.MOST_NIGHTS),
        "results": (len(contents["ResultPlayers"]), layout.MOST_RESULTS),
        "places with points": (len(contents["PointsTable"]), layout.PLACES_WITH_POINTS),
        "prizes": (len(contents["PrizeShares"]), layout.PLACES_WITH_PRIZES),
        "prizes at the final": (len(contents["FinalShares"]), layout.PLACES_WITH_PRIZES),
        "changes of price": (len(contents.get("LaterDates", ())), layout.MOST_PRICE_CHANGES),
    }
    for what, (size, room) in sizes.items():
        if size > room:
            problem = f"the league has {size:,} {what}, and the workbook has room for {room:,}"
            raise XlfuncsError.at(Setting("live"), problem)


def _rule_inputs(league: League) -> Contents:
    rules, scoring, final = league.rules, league.rules.points, league.rules.final
    rule = "table" if scoring and scoring.table else "none"
    if scoring and scoring.formula:
        rule = scoring.built_in or "formula"
    numbers = {
        "AttendancePoints": rules.attendance_points,
        "KnockoutPoints": rules.knockout_points,
        "BestNights": rules.best,
        "DropNights": rules.drop,
        "MinGames": rules.min_games,
        **dict(zip(layout.CUTS["season_pot"], astuple(rules.season_pot), strict=True)),
        **dict(zip(layout.CUTS["costs"], astuple(rules.costs), strict=True)),
        "PotAtStart": rules.pot_at_start,
        "RoundPrizes": rules.round_prizes if rules.round_prizes > 0.01 else 0,
        "ShareOutUpTo": rules.share_out_up_to,
        "FinalPlayers": final.players if final else 0,
        "FinalBase": final.base if final else 0,
        "FinalPerPoint": final.per_point if final else 0,
        "FinalChip": final.chip if final and final.chip > 1 else 0,
    }
    single = {
        **{name: _typed(number) for name, number in numbers.items()},
        "LeagueName": league.name,
        "PointsRule": layout.POINTS_RULES.index(rule),
        "RankBy": list(MEASURES).index(rules.rank_by or "points"),
        "PotKeeper": rules.keeper,
        "CostsPayee": rules.costs_to,
        "Banker": rules.banker,
        "BankerRule": int(rules.fewest),
    }
    for name, tie_break in zip(layout.TIE_BREAK_NAMES, rules.tie_break, strict=False):
        single[name] = 1 + list(TIE_BREAKS).index(tie_break)
    return {
        **{name: [value] for name, value in single.items()},
        "PointsTable": scoring.table if scoring else (),
        "PrizeShares": rules.prizes,
        "FinalShares": rules.final_prizes,
        "PlayerNames": league.players,
        "PlayerGuests": [layout.TICK * (name in league.guests) for name in league.players],
    }


def _coming_prices(
    price_list: PriceList, after: datetime.datetime | None, count: int, is_numbered: bool
) -> Iterator[tuple[NightKey, Prices]]:
    """The changes that no night has reached yet."""
    for start, _changed in price_list.changes:
        if after is None or start > after:
            number = count + 1 if _is_real(start) else (start - DAY_ZERO).days
            is_date = _is_real(start) and not is_numbered
            yield start if is_date else number, price_list.on(start)


def contents_of(league: League, standings: Standings | None) -> Contents:
    """With no standings, the workbook has no results."""
    nights = standings.nights if standings else []
    keys, rules, price_list = _night_keys(nights), league.rules, league.price_list
    rows: list[dict[str, object]] = []
    steps: list[tuple[NightKey, Prices]] = [(0, price_list.first)]
    if standings:
        prices = _prices_by_night(standings, price_list)
        doubled = doubled_nights(standings.scored_nights, rules)[0]
        for index, money in enumerate(standings.money):
            rows += _result_rows(standings, money, keys[index], prices[index], index in doubled)
        steps = list(zip(keys, prices, strict=True))
    is_numbered = any(isinstance(key, int) for key in keys)
    steps += _coming_prices(price_list, nights[-1].date if nights else None, len(keys), is_numbered)
    is_final_played = standings is not None and standings.final is not None
    finals = keys if is_final_played else _keys_of(filter(None, [rules.final_night]), nights, keys)
    contents = {
        **_rule_inputs(league),
        **_price_inputs(steps),
        "DoubleNights": _keys_of(rules.double, nights, keys),
        "FinalNight": finals[-1:],
        **{name: [row[name] for row in rows] for name in layout.RESULT_COLUMNS},
    }
    _refuse_what_does_not_fit(contents, len(nights))
    return contents
