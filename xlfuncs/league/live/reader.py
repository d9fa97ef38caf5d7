"""Reading the league workbook: its results, and its own rules.

Only what the host typed is read. What the workbook says to fix is an error here, and what it says
to check is a warning.
"""

import datetime
import math
import re
from collections import Counter
from dataclasses import dataclass, replace

from xlfuncs.errors import Location, Message, XlfuncsError
from xlfuncs.formats.sheet import Document
from xlfuncs.league.live import layout, rules_sheet
from xlfuncs.league.live.inputs import Input, TaggedInputs
from xlfuncs.league.live.layout import DAY_ZERO, MINUTES_A_DAY
from xlfuncs.league.night import Night, Result
from xlfuncs.league.points import or_zero
from xlfuncs.league.prices import Prices, work_out_money
from xlfuncs.league.rules import HouseRules
from xlfuncs.league.season_pot import held_back, paid_in
from xlfuncs.tables.labelling import name_key

_TIE = re.compile(rf"[{layout.TIE_MARKS}] ?(\d{{1,3}})", re.IGNORECASE)


@dataclass
class LiveLeague:
    source: Location
    nights: list[Night]
    rules: HouseRules
    prices: Prices
    roster: list[str]  # as on the Players sheet
    guests: list[str]
    name: str
    language: str
    pot_keeper: str
    chosen_night: str  # on the Night sheet; empty for the latest
    warnings: list[str]


def _check_version(inputs: TaggedInputs) -> None:
    version = inputs.rule(layout.VERSION_NAME)
    if version.text != str(layout.VERSION):
        raise XlfuncsError.at(
            version.sheet.title,
            f"the league workbook is of format {version.text or 'unknown'}, and this xlfuncs reads "
            f"format {layout.VERSION}; upgrade xlfuncs",
        )


def _read_roster(inputs: TaggedInputs) -> tuple[dict[str, str], list[str]]:
    """Each name by its key, and the guests."""
    names, marks = (inputs.listed(n, layout.MOST_PLAYERS) for n in ("PlayerNames", "PlayerGuests"))
    roster: dict[str, str] = {}
    guests = []
    for name, mark in zip(names, marks, strict=True):
        if mark.text.lower() not in ("", layout.GUEST_MARK):
            raise mark.error(f"type {layout.GUEST_MARK} for a guest, or leave it blank")
        if name_key(name.text) in roster:
            raise name.error(f"{name.text} is listed twice; clear one, or add an initial")
        if name.text:
            roster[name_key(name.text)] = name.text
            guests += [name.text] if mark.text else []
    return roster, guests


def _read_place(cell: Input) -> float:
    tie = _TIE.fullmatch(cell.text)
    place = float(tie[1]) if tie else cell.number(layout.PLACE_LIMITS)
    if place > layout.MOST_PLACES:
        raise cell.error(f"the workbook has room for {layout.MOST_PLACES} places; check it")
    return place or math.nan


def _new_night(minutes: int, source: Location) -> Night:
    """A numbered night gets an early date too, which keeps it in its order."""
    date = DAY_ZERO + datetime.timedelta(minutes=minutes)
    if minutes <= layout.LAST_NIGHT_NUMBER * MINUTES_A_DAY:
        return Night(f"Night {minutes // MINUTES_A_DAY}", source, date=date)
    return Night(f"{date:%Y-%m-%d %H:%M}".removesuffix(" 00:00"), source, date=date)


class _ResultsReader:
    def __init__(self, inputs: TaggedInputs, roster: dict[str, str]) -> None:
        self._roster = roster
        self.nights: dict[int, Night] = {}  # by their minutes
        self.warnings: list[str] = []
        self._plain_places: dict[int, list[Input]] = {}  # those not typed as ties
        count = layout.MOST_RESULTS
        columns = [inputs.listed(name, count) for name in layout.RESULT_COLUMNS]
        self._refuse_overflow(columns[1][-1])
        minutes = None
        for cells in zip(*columns, strict=True):
            minutes = cells[0].night() or minutes
            if any(cell.content is not None for cell in cells[1:]):
                if minutes is None:
                    raise cells[0].error("the date is missing; type it in the night's first row")
                self._add(minutes, dict(zip(layout.RESULT_COLUMNS, cells, strict=True)))
        self.nights = dict(sorted(self.nights.items()))
        for minutes, night in self.nights.items():
            self._check_places(night, self._plain_places.get(minutes, []))

    @staticmethod
    def _refuse_overflow(last: Input) -> None:
        if beyond := [row for row in last.sheet.columns[last.column] if row > last.row]:
            room = f"the workbook has room for {layout.MOST_RESULTS:,} rows"
            raise last._replace(row=min(beyond)).error(f"{room}; start a new one")

    def _add(self, minutes: int, row: dict[str, Input]) -> None:
        name, place = row["ResultPlayers"], row["ResultPlaces"]
        if not name.text:
            raise name.error("this result has no name; add the player's")
        if name_key(name.text) not in self._roster:
            raise name.error(
                f"{name.text} is not on the list of players; correct the spelling, or add the name"
            )
        night = self.nights.setdefault(minutes, _new_night(minutes, name.sheet.title))
        if len(self.nights) > layout.MOST_NIGHTS:
            raise name.error(
                f"the workbook has room for {layout.MOST_NIGHTS} nights; start a new one"
            )
        player = self._roster[name_key(name.text)]
        if any(result.player == player for result in night.results):
            raise name.error(
                f"{player} is listed twice on {night.name}; count a re-entry as a rebuy"
            )

        typed = {
            column: row[column].number(limits) for column, limits in layout.RESULT_LIMITS.items()
        }
        night.entrants = max(night.entrants, int(or_zero(typed["ResultFields"])))
        night.results.append(
            Result(
                player,
                name.where,
                place=_read_place(place),
                rebuys=or_zero(typed["ResultRebuys"]),
                add_ons=or_zero(typed["ResultAddOns"]),
                knockouts=or_zero(typed["ResultKnockouts"]),
                extra_points=or_zero(typed["ResultExtraPoints"]),
                buy_in=typed["ResultBuyIns"],
                prize=typed["ResultPrizes"],
            )
        )
        if isinstance(place.content, float) and place.content:
            self._plain_places.setdefault(minutes, []).append(place)

    def _check_places(self, night: Night, plain_places: list[Input]) -> None:
        placed = [result for result in night.results if result.place > 0]
        sharing = Counter(result.place for result in placed)
        entrants = max(len(night.results), night.entrants)
        for result in placed:
            if result.place > entrants:
                beyond = f"{result.player} has place {result.place:g}, but {night.name} has"
                self._warn(result.where, f"{beyond} {entrants} players; check the place")
        for place, cell in {_read_place(cell): cell for cell in plain_places}.items():
            if sharing[place] > 1:
                shared = f"{sharing[place]} players have place {place:g} on {night.name}"
                self._warn(cell.where, f"{shared}; correct one, or type T{place:g} for each")
        if placed and not sharing[1]:
            self._warn(placed[0].where, f"nobody has place 1 on {night.name}; check the places")

    def _warn(self, where: Location, problem: str) -> None:
        self.warnings.append(Message.at(where, problem))


def _has_money(nights: list[Night], prices: Prices, rules: HouseRules) -> bool:
    """A league that plays for points alone is spared columns of zeros."""
    results = [result for night in nights for result in night.results]
    return (
        prices != Prices()
        or any(not math.isnan(result.prize) or not math.isnan(result.buy_in) for result in results)
        or rules.rank_by in ("profit", "winnings")
        or rules.season_pot > 0
        or (rules.points is not None and rules.points.uses("buy_in"))
    )


def _add_money(night: Night, prices: Prices, share: float) -> list[str]:
    """Returns a warning if the night does not balance."""
    for result in night.results:
        result.prize = or_zero(result.prize)
        work_out_money(result, prices.over(Prices(buy_in=0)))
    paid_out = sum(result.winnings for result in night.results)
    left_over = round(paid_in(night) - held_back(night, share) - paid_out, 2)
    has_both_sides = paid_in(night) > 0 and any(result.prize for result in night.results)
    if not (left_over and has_both_sides and night.entrants <= len(night.results)):
        return []
    problem = f"has {left_over:,.2f} left over"
    if left_over < 0:
        problem = f"pays out {-left_over:,.2f} more than it has"
    return [Message.at(night.results[0].where, f"{night.name} {problem}; check its money")]


def _chosen_night(cell: Input) -> str:
    """A numbered night's label is in the workbook's language, and ends in its number."""
    if not isinstance(cell.content, str):
        minutes = cell.night()
        return "" if minutes is None else _new_night(minutes, cell.where).name
    numbered = re.fullmatch(r"\D+ (\d{1,3})", cell.text)
    return f"Night {numbered[1]}" if numbered else cell.text


def read_league(document: Document, prices: Prices | None = None) -> LiveLeague | None:
    """None if it is not a league workbook. `prices` override the workbook's own."""
    inputs = TaggedInputs(document)
    if not inputs or len(document.sheets) == 1:
        return None
    _check_version(inputs)
    roster, guests = _read_roster(inputs)
    results = _ResultsReader(inputs, roster)
    nights = list(results.nights.values())
    rules, warnings = rules_sheet.read_rules(inputs, results.nights)
    players = {result.player for night in nights for result in night.results}
    rules = replace(rules, guests=tuple(guest for guest in guests if guest in players))
    prices = (prices or Prices()).over(rules_sheet.read_prices(inputs))
    warnings += results.warnings
    if _has_money(nights, prices, rules):
        for night in nights:
            warnings += _add_money(night, prices, rules.season_pot)
    return LiveLeague(
        source=Location.of(document.path),
        nights=nights,
        rules=rules,
        prices=prices,
        roster=list(roster.values()),
        guests=guests,
        name=inputs.rule("LeagueName").text,
        language=inputs.rule("Language").text,
        pot_keeper=inputs.rule("PotKeeper").text,
        chosen_night=_chosen_night(inputs.rule("ChosenNight")),
        warnings=warnings,
    )
