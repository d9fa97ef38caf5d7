"""The season's table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.league import checks, names, night_money, ranking, season_points
from xlfuncs.league.final import seat_final
from xlfuncs.league.night import Night
from xlfuncs.league.night_money import NightMoney
from xlfuncs.league.points import Scoring
from xlfuncs.league.ranking import Row
from xlfuncs.league.rules import MEASURES, TIE_BREAKS, HouseRules
from xlfuncs.league.season_points import is_recorded
from xlfuncs.league.selection import final_among, in_order
from xlfuncs.numerals import counted


class Formats(NamedTuple):
    python: str
    spreadsheet: str


_WHOLE = Formats(",.0f", "#,##0")
_AMOUNT = Formats(",.2f", "#,##0.00")
_GAIN = Formats(",.2f", "#,##0.00;[Red]-#,##0.00")
COLUMNS = {
    "Rank": Formats(".0f", "0"),
    "Player": Formats("", "@"),
    "Points": _AMOUNT,
    "Avg Points": _AMOUNT,
    "Games": _WHOLE,
    "Wins": _WHOLE,
    "Knockouts": _WHOLE,
    "Cashes": _WHOLE,
    "Best Finish": _WHOLE,
    "Avg Finish": Formats(".2f", "0.00"),
    "Spend": _AMOUNT,
    "Winnings": _AMOUNT,
    "Profit": _GAIN,
    "ROI": Formats(".1%", "0.0%;[Red]-0.0%"),
    "ICM Value": _AMOUNT,
    "Won vs ICM": _GAIN,
    "Final Stack": _WHOLE,
    "Final ICM Value": _AMOUNT,
}
# What a league is ranked by unless it says otherwise: the first that its results have.
USUAL_MEASURES = {
    "Points": "points",
    "Profit": "profit",
    "Winnings": "winnings",
    "ICM Value": "icm_value",
}


@dataclass
class Standings:
    rows: list[Row]
    headers: list[str]  # the keys of each row
    scored_nights: list[Night]
    final: Night | None  # once it is played
    money: list[NightMoney]  # of all those nights
    rules: HouseRules
    scoring: Scoring | None
    guests: set[str]
    ranked_by: str  # a header
    season_pot: float
    notes: list[str]  # how the figures were made
    findings: list[Finding]

    @property
    def nights(self) -> list[Night]:
        return [each.night for each in self.money]

    def shown_columns(self) -> dict[str, Formats]:
        """Those that hold something, with whole points shown whole."""
        shown = {
            header: COLUMNS[header]
            for header in self.headers
            if header in ("Rank", "Player") or any(not math.isnan(row[header]) for row in self.rows)
        }
        if "Points" in shown and not any(row["Points"] % 1 > 0 for row in self.rows):
            shown["Points"] = _WHOLE
        return shown

    def moves(self) -> dict[str, int]:
        """The ranks gained on the last night, by those who had a rank before it and after."""
        nights = self.scored_nights[:-1]
        earlier = ranking.ranked_rows(nights, self.guests, self.ranked_by, self.rules)
        before = {row["Player"]: row["Rank"] for row in earlier}
        gains = {r["Player"]: before.get(r["Player"], math.nan) - r["Rank"] for r in self.rows}
        return {player: int(gain) for player, gain in gains.items() if not math.isnan(gain)}


def _find_guests(nights: list[Night], rules: HouseRules) -> tuple[set[str], list[Finding]]:
    """The guests as the results spell them, and warnings."""
    players = {result.player for night in nights for result in night.results}
    found = {}
    for guest in rules.guests:
        alias = names.find(guest, rules.aliases)
        found[guest] = names.find(rules.aliases[alias] if alias else guest, players)
    unknown = [names.nobody_called("guests", guest) for guest, name in found.items() if not name]
    return set(filter(None, found.values())), unknown


def _measure(nights: list[Night], rules: HouseRules) -> str:
    if rules.rank_by is None:
        known = (header for header, name in USUAL_MEASURES.items() if is_recorded(nights, name))
        return next(known, "Games")
    figure = "points" if rules.rank_by == "average" else rules.rank_by
    if not is_recorded(nights, figure):
        needed = "a Place column" if figure == "points" else "Buy-in and Prize columns"
        raise XlfuncsError.at(
            Setting("rank_by", rules.rank_by), f"the results tell no {figure}; add {needed}"
        )
    return MEASURES[rules.rank_by]


def _headers(rows: list[Row], ranked_by: str, rules: HouseRules) -> list[str]:
    """Three columns are there only for the leagues that use them."""
    used = {ranked_by, *(TIE_BREAKS[name] for name in rules.tie_break)}
    if any(row["Knockouts"] > 0 for row in rows):
        used.add("Knockouts")
    unused = {"Avg Points", "Knockouts", "Best Finish"} - used
    return [header for header in COLUMNS if header not in unused]


def _notes(standings: Standings) -> list[str]:
    nights, rules = standings.scored_nights, standings.rules
    order = ", then ".join([standings.ranked_by, *(TIE_BREAKS[name] for name in rules.tie_break)])
    notes = [f"{counted(len(nights), 'night')}, ranked by {order.lower()}."]
    if is_recorded(nights, "points"):
        notes.append(f"Points: {season_points.describe(nights, standings.scoring, rules)}.")
    if rules.min_games > 1:
        notes.append(f"A rank takes at least {rules.min_games} games.")
    if standings.guests:
        notes.append(f"Guests, who do not score: {', '.join(sorted(standings.guests))}.")
    for figure, title in (("profit", "Profit and ROI cover"), ("icm_value", "ICM covers")):
        known = sum(is_recorded([night], figure) for night in nights)
        if 0 < known < len(nights):
            notes.append(f"{title} {known:,} of the nights; the others lack the figures.")
    if rules.costs:
        costs = sum(each.costs for each in standings.money)
        notes.append(f"Costs: {costs:,.2f}, from {rules.costs.description}.")
    if standings.season_pot:
        source = f", from {rules.season_pot.description}" if rules.season_pot else ""
        paid = f"; paid out on {standings.final.name}" if standings.final else ""
        notes.append(f"Season pot: {standings.season_pot:,.2f}{source}{paid}.")
    if (latest := standings.money[-1]).prizes:
        prizes = " / ".join(f"{prize:,.2f}" for prize in latest.prizes)
        notes.append(f"Prizes on {latest.night.name}: {prizes}.")
    if rules.final:
        notes.append(f"Final: {rules.final.description}.")
    return notes


def make_standings(nights: list[Night], rules: HouseRules, roster: Sequence[str] = ()) -> Standings:
    """`roster` is the league's own list of players, whose spellings are not in doubt."""
    findings = list(checks.stray_year(nights))
    nights = in_order(nights)
    final = final_among(nights, rules.final_night)
    scored = [night for night in nights if night is not final]
    if not scored:
        raise XlfuncsError("no night has a result yet; add places or money")
    findings += names.unify(nights, rules.aliases, roster) + names.near_misses(nights, roster)
    money = night_money.work_out_nights(nights, rules)
    findings += [*checks.copies(nights), *checks.too_many_knockouts(nights)]
    guests, unknown_guests = _find_guests(nights, rules)
    scoring = season_points.scoring_for(scored, rules)
    findings += unknown_guests + season_points.score(scored, scoring, rules)

    ranked_by = _measure(scored, rules)
    rows = ranking.ranked_rows(scored, guests, ranked_by, rules, roster, final)
    if rules.final:
        findings += seat_final(rows, rules.final)
    headers = _headers(rows, ranked_by, rules)
    standings = Standings(
        rows=[{header: row[header] for header in headers} for row in rows],
        headers=headers,
        scored_nights=scored,
        final=final,
        money=money,
        rules=rules,
        scoring=scoring,
        guests=guests,
        ranked_by=ranked_by,
        season_pot=night_money.season_pot(money, rules),
        notes=[],
        findings=findings,
    )
    standings.notes = _notes(standings)
    return standings
