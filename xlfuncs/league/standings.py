"""The season's table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.league import names, ranking, season_points
from xlfuncs.league.final import seat_final
from xlfuncs.league.night import Night
from xlfuncs.league.points import Scoring
from xlfuncs.league.ranking import Row
from xlfuncs.league.rules import MEASURES, TIE_BREAKS, HouseRules
from xlfuncs.league.season_points import is_recorded
from xlfuncs.league.season_pot import held_back
from xlfuncs.league.selection import in_order
from xlfuncs.numerals import counted
from xlfuncs.tables.labelling import name_key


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
    nights: list[Night]
    rules: HouseRules
    scoring: Scoring | None
    guests: set[str]
    ranked_by: str  # a header
    season_pot: float
    notes: list[str]  # how the figures were made
    warnings: list[str]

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
        earlier = ranking.ranked_rows(self.nights[:-1], self.guests, self.ranked_by, self.rules)
        before = {row["Player"]: row["Rank"] for row in earlier}
        gains = {r["Player"]: before.get(r["Player"], math.nan) - r["Rank"] for r in self.rows}
        return {player: int(gain) for player, gain in gains.items() if not math.isnan(gain)}


def _warn_of_copies(nights: list[Night]) -> list[str]:
    sources: dict[str, Night] = {}
    warnings: list[str] = []
    for night in nights:
        outcome = str(sorted((r.player, r.place, r.profit) for r in night.results))
        first = sources.setdefault(outcome, night)
        # A few players can finish the same way twice by chance.
        is_unlikely = len(night.results) > 3 or first.name == night.name
        if first.source != night.source and (is_unlikely or night.results[0].player_id):
            same = f'"{night.name}" has the same results as "{first.name}" in '
            mend = ", and both count; leave one out if it is a copy"
            warnings.append(Message.at(night.source, same, first.source, mend))
    return warnings


def _find_guests(nights: list[Night], rules: HouseRules) -> tuple[set[str], list[str]]:
    """The guests as the results spell them, and warnings."""
    players = {name_key(r.player): r.player for night in nights for r in night.results}
    for alias, name in rules.aliases.items():
        if name_key(name) in players:
            players[name_key(alias)] = players[name_key(name)]
    guests = {players[name_key(name)] for name in rules.guests if name_key(name) in players}
    return guests, [
        Message.at(Setting("guests"), f'nobody is called "{name}"; check its spelling')
        for name in rules.guests
        if name_key(name) not in players
    ]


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
    nights, rules = standings.nights, standings.rules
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
    if rules.season_pot:
        share = f"{100 * rules.season_pot:.6g}% of each night's money"
        notes.append(f"Season pot: {standings.season_pot:,.2f}, from {share}.")
    if rules.final:
        notes.append(f"Final: {rules.final.description}.")
    return notes


def _season_pot(nights: list[Night], share: float) -> float:
    if share and not is_recorded(nights, "spend"):
        raise XlfuncsError.at(
            Setting("season_pot"),
            "the results do not tell what was paid in; add a Buy-in column, or give ",
            Setting("price", "20", "buy-in"),
        )
    return round(sum(held_back(night, share) for night in nights), 2)


def make_standings(nights: list[Night], rules: HouseRules, roster: Sequence[str] = ()) -> Standings:
    """`roster` is the league's own list of players, whose spellings are not in doubt."""
    if not nights:
        raise XlfuncsError("no night has a result yet; add places or money")
    nights = in_order(nights)
    warnings: list[str] = [*names.unify(nights, rules.aliases)]
    if not {result.player for night in nights for result in night.results} <= set(roster):
        warnings += names.near_misses(nights)
    warnings += _warn_of_copies(nights)
    guests, unknown_guests = _find_guests(nights, rules)
    scoring = season_points.scoring_for(nights, rules)
    warnings += unknown_guests + season_points.score(nights, scoring, rules)

    ranked_by = _measure(nights, rules)
    rows = ranking.ranked_rows(nights, guests, ranked_by, rules, roster)
    if rules.final:
        warnings += seat_final(rows, rules.final)
    headers = _headers(rows, ranked_by, rules)
    standings = Standings(
        rows=[{header: row[header] for header in headers} for row in rows],
        headers=headers,
        nights=nights,
        rules=rules,
        scoring=scoring,
        guests=guests,
        ranked_by=ranked_by,
        season_pot=_season_pot(nights, rules.season_pot),
        notes=[],
        warnings=warnings,
    )
    standings.notes = _notes(standings)
    return standings
