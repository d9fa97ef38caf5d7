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
from xlfuncs.translation import N_, _


class Formats(NamedTuple):
    python: str
    spreadsheet: str


_WHOLE = Formats(",.0f", "#,##0")
_AMOUNT = Formats(",.2f", "#,##0.00")
_GAIN = Formats(",.2f", "#,##0.00;[Red]-#,##0.00")
COLUMNS = {
    N_("Rank"): Formats(".0f", "0"),
    N_("Player"): Formats("", "@"),
    N_("Points"): _AMOUNT,
    N_("Avg Points"): _AMOUNT,
    N_("Games"): _WHOLE,
    N_("Wins"): _WHOLE,
    N_("Knockouts"): _WHOLE,
    N_("Cashes"): _WHOLE,
    N_("Best Finish"): _WHOLE,
    N_("Avg Finish"): Formats(".2f", "0.00"),
    N_("Spend"): _AMOUNT,
    N_("Winnings"): _AMOUNT,
    N_("Profit"): _GAIN,
    N_("ROI"): Formats(".1%", "0.0%;[Red]-0.0%"),
    N_("ICM Value"): _AMOUNT,
    N_("Won vs ICM"): _GAIN,
    N_("Final Stack"): _WHOLE,
    N_("Final ICM Value"): _AMOUNT,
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


def make_standings(nights: list[Night], rules: HouseRules, roster: Sequence[str] = ()) -> Standings:
    """`roster` is the league's own list of players, whose spellings are not in doubt."""
    findings = list(checks.stray_year(nights))
    nights = in_order(nights)
    final = final_among(nights, rules.final_night)
    scored = [night for night in nights if night is not final]
    if not scored:
        raise XlfuncsError(_("no night has a result yet; add places or money"))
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
    return Standings(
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
        findings=findings,
    )
