"""Reading the league workbook: its results, and its own rules.

Only what the host typed is read. What the workbook says to fix is an error here, and what it says
to check is a warning. Rows beyond the workbook's room are read too, so that they can be moved.
"""

import datetime
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from xlfuncs.errors import Location, Message
from xlfuncs.findings import Finding
from xlfuncs.formats.sheet import Document
from xlfuncs.league import names
from xlfuncs.league.live import layout, rules_sheet
from xlfuncs.league.live.inputs import Input, TaggedInputs
from xlfuncs.league.live.price_list import PriceList, at_the_final
from xlfuncs.league.night import Night, Result, or_zero
from xlfuncs.league.prices import Prices, charge
from xlfuncs.league.rules import HouseRules
from xlfuncs.reading.labelling import name_key
from xlfuncs.translation import _


@dataclass
class LiveLeague:
    source: Location
    nights: list[Night]  # in the order in which they were typed
    rules: HouseRules
    price_list: PriceList
    roster: list[str]  # as on the Players sheet
    guests: list[str]
    name: str
    language: str
    chosen_night: str  # on the Night sheet; empty for the latest
    findings: list[Finding]

    @property
    def prices(self) -> Prices:
        """As they are now."""
        return self.price_list.on(None)

    def charge(self, price_list: PriceList, rules: HouseRules, final: Night | None) -> None:
        """Work out the nights' money, once. A league with none is spared columns of zeros."""
        results = [result for night in self.nights for result in night.results]
        has_money = (
            price_list != PriceList()
            or any(not (math.isnan(r.prize) and math.isnan(r.buy_in)) for r in results)
            or rules.rank_by in ("profit", "winnings")
            or rules.moves_money
            or (rules.points is not None and rules.points.uses("buy_in"))
        )
        for night in self.nights if has_money else ():
            prices = price_list.on(night.date)
            charge(night, at_the_final(prices) if night is final else prices)
            for result in night.results:
                if result.is_marked_paid:
                    result.paid, result.is_marked_paid = result.spend, False


def _read_roster(inputs: TaggedInputs) -> tuple[list[str], list[str]]:
    """The players, and the guests among them."""
    roster: dict[str, str] = {}
    guests = []
    for row in inputs.rows("PlayerNames", "PlayerGuests"):
        cell, mark = row.values()
        name = names.printable(cell.text)
        if mark.text and not mark.is_ticked:
            raise mark.error(f"type {layout.TICK} for a guest, or leave it blank")
        if name_key(name) in roster:
            raise cell.error(f"{name} is listed twice; clear one, or add an initial")
        if name:
            roster[name_key(name)] = name
            guests += [name] if mark.text else []
    return list(roster.values()), guests


def _read_place(cell: Input) -> tuple[float, bool]:
    """The place, and whether it is typed as a tie."""
    text = digits = cell.text.lower() or "0"
    for mark in layout.PLACE_MARKS:
        digits = digits.replace(mark, "")
    if not (digits.isdecimal() and float(digits) <= layout.MOST_PLACES):
        raise cell.error(
            f'"{cell.text}" will not do; type a place up to {layout.MOST_PLACES}, '
            "such as 2 or 2nd, or a tie such as T2"
        )
    return float(digits) or math.nan, text.startswith(layout.TIE_LETTERS) or "=" in text


def _night_name(date: datetime.datetime) -> str:
    number = (date - layout.DAY_ZERO).days
    if number <= layout.LAST_NIGHT_NUMBER:
        return f"Night {number}"
    return f"{date:%Y-%m-%d %H:%M}".removesuffix(" 00:00")


class _ResultsReader:
    def __init__(self, inputs: TaggedInputs, roster: list[str]) -> None:
        self._listed_as = cache(lambda typed: names.find(names.printable(typed), roster))
        self._by_date: dict[datetime.datetime, Night] = {}
        # By night, the cell of each place that is not typed as a tie.
        self._plain_places: defaultdict[str, dict[float, Input]] = defaultdict(dict)
        date = None
        for row in inputs.rows(*layout.RESULT_COLUMNS):
            date = row["ResultDates"].night() or date
            # A formula for points may be filled down below the last result.
            others = (row[name] for name in row.keys() - {"ResultDates", "ResultExtraPoints"})
            if any(cell.content is not None for cell in others):
                if date is None:
                    raise row["ResultDates"].error(_("the date is missing; type it in this row"))
                self._add(date, row)
        self.nights = list(self._by_date.values())
        self.findings = [finding for night in self.nights for finding in self._odd_places(night)]
        # The workbook breaks ties for odd cents and between equal debts in this order.
        positions = {name: position for position, name in enumerate(roster)}
        for night in self.nights:
            night.results.sort(key=lambda result: positions[result.player])

    def _add(self, date: datetime.datetime, row: dict[str, Input]) -> None:
        name = row["ResultPlayers"]
        if not name.text:
            raise name.error(_("this result has no name; add the player's"))
        player = self._listed_as(name.text)
        if player is None:
            raise name.error(
                _(
                    "{name} is not on the list of players; correct the spelling, or add the name"
                ).format(name=name.text)
            )
        night = self._by_date.setdefault(
            date, Night(_night_name(date), name.sheet.title, date=date)
        )
        if any(result.player == player for result in night.results):
            raise name.error(
                _("{name} is listed twice on {night}; count a re-entry as a rebuy").format(
                    name=player, night=night.name
                )
            )

        place, is_tie = _read_place(row["ResultPlaces"])
        if place > 0 and not is_tie:
            self._plain_places[night.name][place] = row["ResultPlaces"]
        typed = {
            column: row[column].number(limits) for column, limits in layout.RESULT_LIMITS.items()
        }
        night.entrants = max(night.entrants, int(or_zero(typed["ResultFields"])))
        night.results.append(
            Result(
                player,
                name.where,
                place=place,
                rebuys=or_zero(typed["ResultRebuys"]),
                add_ons=or_zero(typed["ResultAddOns"]),
                knockouts=or_zero(typed["ResultKnockouts"]),
                extra_points=or_zero(typed["ResultExtraPoints"]),
                buy_in=typed["ResultBuyIns"],
                prize=typed["ResultPrizes"],
                paid=math.nan if row["ResultPaid"].is_ticked else typed["ResultPaid"],
                is_marked_paid=row["ResultPaid"].is_ticked,
                shared_cost=typed["ResultShared"],
                pool_cost=typed["ResultCosts"],
            )
        )

    def _odd_places(self, night: Night) -> Iterator[Finding]:
        def odd(where: Location, sentence: str, **facts: object) -> Finding:
            problem = sentence.format(night=night.name, **facts)
            return Finding("warning", "odd-places", Message.at(where, problem))

        placed = [result for result in night.results if result.place > 0]
        sharing = Counter(result.place for result in placed)
        count = max(len(night.results), night.entrants)
        beyond = _("{player} has place {place:g}, but {night} has {count} players; check the place")
        for result in placed:
            if result.place > count:
                yield odd(
                    result.where, beyond, player=result.player, place=result.place, count=count
                )
        shared = _(
            "{count} players have place {place:g} on {night}; "
            "correct one, or type T{place:g} for each"
        )
        for place, cell in self._plain_places[night.name].items():
            if sharing[place] > 1:
                yield odd(cell.where, shared, count=sharing[place], place=place)
        if placed and not sharing[1]:
            yield odd(placed[0].where, _("nobody has place 1 on {night}; check the places"))


def _chosen_night(cell: Input) -> str:
    """A numbered night's label is in the workbook's language, and ends in its number."""
    if not isinstance(cell.content, str):
        date = cell.night()
        return "" if date is None else _night_name(date)
    numbered = re.fullmatch(r"\D+ (\d{1,3})", cell.text)
    return f"Night {numbered[1]}" if numbered else cell.text


def read_league(document: Document) -> LiveLeague | None:
    """None if it is not a league workbook. Its nights have no money until they are charged."""
    inputs = TaggedInputs(document) if len(document.sheets) > 1 else None
    if not inputs or not inputs.version:
        return None
    roster, guests = _read_roster(inputs)
    results = _ResultsReader(inputs, roster)
    rules, findings = rules_sheet.read_rules(inputs, results.nights)
    players = {result.player for night in results.nights for result in night.results}
    return LiveLeague(
        source=Location.of(document.path),
        nights=results.nights,
        rules=replace(rules, guests=tuple(guest for guest in guests if guest in players)),
        price_list=rules_sheet.read_prices(inputs),
        roster=roster,
        guests=guests,
        name=inputs.rule("LeagueName").text,
        language=inputs.rule("Language").text,
        chosen_night=_chosen_night(inputs.rule("ChosenNight")),
        findings=findings + results.findings,
    )
