"""Tables whose titles say that they are standings."""

from collections.abc import Iterator

from xlfuncs.errors import Message, Setting
from xlfuncs.league.night import Night
from xlfuncs.league.reading.nights import TableNights
from xlfuncs.league.reading.source import ResultSource
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.headers import key
from xlfuncs.tables.labelling import name_key


def _top_points(nights: list[Night]) -> float:
    return max((r.points for night in nights for r in night.results if r.points > 0), default=0)


def _could_sum_up(summary: list[Night], nights: list[Night]) -> bool:
    """Whether its scorers all played, and its leader has more than any one night gives."""
    players = {name_key(result.player) for night in nights for result in night.results}
    scorers = {name_key(r.player) for night in summary for r in night.results if r.points > 0}
    is_one_night = len(summary) == 1 < len(nights) and 0 < _top_points(summary) <= _top_points(
        nights
    )
    return 2 * len(scorers - players) <= len(scorers) and not is_one_night


def set_aside(sources: list[ResultSource], options: LeagueOptions) -> Iterator[Message]:
    """Unless they hold more nights than the rest, and so are the record of the season."""
    kept = set(map(key, options.reading.keep))
    summaries = [source for source in sources if source.is_summary and key(source.name) not in kept]
    nights = [night for s in sources if s not in summaries for night in s.found.nights]
    for source in summaries:
        if nights and len(source.found.nights) <= len(nights):
            if not _could_sum_up(source.found.nights, nights):
                yield Message.at(
                    source.part.sheet.title,
                    f'"{source.name}" is left out as standings, but is unlike the sum; give ',
                    Setting("keep", source.name),
                    " to count it, or ",
                    Setting("ignore", source.name),
                )
            source.found, source.why_unused = TableNights(), "standings"
