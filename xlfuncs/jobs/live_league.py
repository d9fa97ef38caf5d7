"""Moving a league into a new league workbook, and checking that it arrives whole."""

import math
from dataclasses import replace

from xlfuncs import progress
from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding
from xlfuncs.jobs.league_season import LeagueRead
from xlfuncs.league.live import layout, reader
from xlfuncs.league.live.moving import League, contents_of
from xlfuncs.league.live.price_list import PriceList
from xlfuncs.league.live.reader import LiveLeague
from xlfuncs.league.points import built_in_scoring
from xlfuncs.league.prices import Prices
from xlfuncs.league.rules import MEASURES
from xlfuncs.league.selection import final_among, in_order
from xlfuncs.league.standings import Standings, make_standings
from xlfuncs.request import Request
from xlfuncs.templates import league as template
from xlfuncs.templates.kit import Tone
from xlfuncs.translation import _, number, speaking

_COMPARED = ("Rank", "Points", "Games", "Profit")


def _league_of(read: LeagueRead, standings: Standings | None) -> League:
    rules, guests = read.rules, set(read.live.guests if read.live else ())
    played = {result.player for night in read.nights for result in night.results}
    if standings:
        guests |= standings.guests
        rank_by = {header: name for name, header in MEASURES.items()}.get(standings.ranked_by)
        rules = replace(rules, points=standings.scoring, rank_by=rank_by)
    players = [*read.roster, *sorted(played - set(read.roster))]
    return League(read.live.name if read.live else "", players, guests, rules, read.price_list)


def _next_season(league: League, standings: Standings, pot: float) -> League:
    """The same players and rules, at the latest prices, and with no dates."""
    contents = contents_of(league, standings)
    latest = {}
    for rule, later, field in layout.PRICES:
        prices = [*contents.get(rule, ()), *contents.get(later, ())]
        latest[field] = next((float(str(p)) for p in reversed(prices) if p != ""), None)
    rules = replace(league.rules, double=(), final_night="", pot_at_start=pot)
    if rules.points is None and rules.rank_by in ("points", "average"):
        rules = replace(rules, points=built_in_scoring("linear"))
    return replace(league, rules=rules, price_list=PriceList(Prices(**latest)))


def _pot_carried(request: Request, standings: Standings) -> tuple[float, list[Finding]]:
    if request.flag("pot_at_start"):
        return standings.rules.pot_at_start, []
    if standings.final or not standings.season_pot:
        return 0, []
    carried = _("no final has paid out the pot of {amount}, so the new season starts with it")
    message = Message.at(Setting("new_season"), carried.format(amount=number(standings.season_pot)))
    paid = Answer(_("It has been paid out"), (Setting("pot_at_start", "0"),), is_lasting=False)
    return standings.season_pot, [Finding("warning", "pot-carried", message, (paid,))]


def _differences(before: Standings, moved: LiveLeague) -> list[Finding]:
    moved.charge(
        moved.price_list, moved.rules, final_among(in_order(moved.nights), moved.rules.final_night)
    )
    after = {
        row["Player"]: row for row in make_standings(moved.nights, moved.rules, moved.roster).rows
    }
    for row in before.rows:
        for header in _COMPARED:
            old, new = row[header], after[row["Player"]][header]
            if not math.isnan(old) and not math.isclose(old, new, abs_tol=0.005):
                change = _("{column} for {player} is {new} there, not {old}; check its Rules sheet")
                old, new = (number(figure, ",.10g") for figure in (old, new))
                change = change.format(column=header, player=row["Player"], new=new, old=old)
                return [Finding("warning", "moved-differently", Message.at(moved.source, change))]
    return []


def _built(league: League, standings: Standings | None, name: str) -> tuple[bytes, list[Finding]]:
    scoring = league.rules.points
    if scoring and scoring.refusal:
        raise scoring.refusal
    own_formula = scoring.formula if scoring and not scoring.built_in else None
    content = template.build(contents_of(league, standings), own_formula)
    document = template.read_back(content, name)
    message, tone = template.stored_message(document)
    moved = None if tone == Tone.BAD else reader.read_league(document)
    if moved is None:
        raise XlfuncsError.at(Setting("live"), f'the workbook cannot hold this league: "{message}"')
    if own_formula:
        moved.rules = replace(moved.rules, points=scoring)
    findings = _differences(standings, moved) if standings else []
    if tone == Tone.WARNING:
        opening = _('it will open with "{message}"').format(message=message)
        findings.append(Finding("warning", "opens-with-check", Message.at(Location(name), opening)))
    return content, findings


def build_live(
    request: Request, read: LeagueRead, standings: Standings | None, name: str
) -> tuple[bytes, list[Finding]]:
    """The workbook's bytes, and warnings. `standings` is None for a league with no results yet."""
    progress.report(_("Building the league workbook"))
    league, findings = _league_of(read, standings), list[Finding]()
    if standings and request.flag("new_season"):
        pot, findings = _pot_carried(request, standings)
        league, standings = _next_season(league, standings, pot), None
    elif any(result.is_marked_paid for night in read.nights for result in night.results):
        lost = _("the marks of who has paid are left behind; type them in Results")
        findings.append(Finding("warning", "paid-marks-left", Message.at(Location(name), lost)))
    with speaking(read.language):
        content, found = _built(league, standings, name)
    return content, findings + found
