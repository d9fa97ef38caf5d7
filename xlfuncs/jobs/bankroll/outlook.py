"""xlfuncs bankroll outlook: what one tournament, or a weekly mix, may bring."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from xlfuncs.bankroll.outlook.forecast import Forecast, fan, forecast
from xlfuncs.bankroll.outlook.planned import Planned
from xlfuncs.disk.outputs import write_output
from xlfuncs.engine.outlook.schedule import Schedule, Tournament
from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.functions.outlook import MAX_OUTLOOK_GAMES
from xlfuncs.jobs.bankroll.weekly_mix import read_mix
from xlfuncs.tables.account import Account
from xlfuncs.tables.settings import ReadingSettings

USUAL_GAMES, USUAL_WEEKS = 1000, 52


@dataclass(frozen=True)
class OutlookJob:
    stated: Planned
    mix: Path | None = None
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    games: int | None = None
    weeks: int | None = None
    bankroll: float | None = None
    depths: Sequence[float] = ()
    output: Path | None = None
    also_read: Sequence[Path] = ()


@dataclass(frozen=True)
class Outlook:
    tournaments: dict[Planned, Tournament]
    weeks: int | None
    figures: Forecast
    account: Account | None
    warnings: list[str]
    backup: Path | None


def make_outlook(job: OutlookJob) -> Outlook:
    if job.output and job.output.suffix.lower() != ".xlsx":
        raise XlfuncsError.at(Location.of(job.output), "a workbook's name must end in .xlsx")
    if job.mix:
        rows, account, warnings = read_mix(job.mix, job.stated, job.reading)
        tournaments = {planned: planned.tournament(where) for planned, where in rows.items()}
    else:
        tournaments, account, warnings = {job.stated: job.stated.tournament()}, None, []
    per_round = sum(tournament.per_round for tournament in tournaments.values())
    schedule = Schedule(list(tournaments.values()), _rounds(job, per_round))
    figures = forecast(schedule, job.bankroll, job.depths)

    backup = None
    if job.output:
        from xlfuncs.templates import outlook_workbook

        content = outlook_workbook.build(tournaments, figures, fan(schedule))
        reads = [*job.also_read, *filter(None, [job.mix])]
        backup = write_output(job.output, "outlook", lambda stream: stream.write(content), reads)
    weeks = schedule.rounds if job.mix or job.stated.per_week else None
    return Outlook(tournaments, weeks, figures, account, warnings, backup)


def _rounds(job: OutlookJob, per_round: int) -> int:
    """Games, or whole weeks where the games of a week are known."""
    is_weekly = bool(job.mix or job.stated.per_week)
    if job.games and job.weeks:
        raise XlfuncsError(
            Message("give ", Setting("games"), " or ", Setting("weeks"), ", not both")
        )
    if job.weeks and not is_weekly:
        mend = Message(" needs a file with a weekly mix, or ", Setting("per_week"))
        raise XlfuncsError(Message(Setting("weeks"), mend))
    if job.games:
        rounds = max(1, round(job.games / per_round))
    else:
        rounds = (job.weeks or USUAL_WEEKS) if is_weekly else USUAL_GAMES
    if rounds * per_round > MAX_OUTLOOK_GAMES:
        raise XlfuncsError(
            f"that is {rounds * per_round:,} games, and the limit is {MAX_OUTLOOK_GAMES:,}; "
            "look less far ahead"
        )
    return rounds
