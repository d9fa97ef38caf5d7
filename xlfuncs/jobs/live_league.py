"""Moving a league into a new live workbook, and checking that it arrives whole."""

import math
from pathlib import Path

from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.formats.load import parse
from xlfuncs.league.live import reader
from xlfuncs.league.live.moving import contents_of
from xlfuncs.league.live.reader import LiveLeague
from xlfuncs.league.prices import Prices
from xlfuncs.league.standings import Standings, make_standings
from xlfuncs.templates import league as template
from xlfuncs.templates.kit import Tone, speaking
from xlfuncs.templates.league.chat_words import decimal_mark

_COMPARED = ("Rank", "Points", "Games", "Profit")


def _differences(before: Standings, after: Standings, path: Path) -> list[str]:
    moved = {row["Player"]: row for row in after.rows}
    for row in before.rows:
        for header in _COMPARED:
            old, new = row[header], moved[row["Player"]][header]
            if not math.isnan(old) and not math.isclose(old, new, abs_tol=0.005):
                change = f"{row['Player']}'s {header.lower()} is {new:,.10g} there, not {old:,.10g}"
                return [Message.at(Location.of(path), f"{change}; check its Rules sheet")]
    return []


def build_live(
    standings: Standings, prices: Prices, earlier: LiveLeague | None, language: str, path: Path
) -> tuple[bytes, list[str]]:
    """The workbook's bytes, and warnings. `earlier` is a league workbook among the files read."""
    with speaking(language):
        contents = contents_of(standings, prices, earlier, decimal_comma=decimal_mark() == ",")
        content = template.build(contents)
    document = parse(content, path)
    message, tone = template.stored_message(document)
    league = None if tone == Tone.BAD else reader.read_league(document, Prices())
    if league is None:
        raise XlfuncsError.at(Setting("live"), f'the workbook cannot hold this league: "{message}"')
    warnings = _differences(standings, make_standings(league.nights, league.rules), path)
    if tone == Tone.WARNING:
        warnings.append(Message.at(Location.of(path), f'it will open with "{message}"'))
    return content, warnings
