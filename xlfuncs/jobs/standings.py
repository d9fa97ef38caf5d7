"""From a league's nights to its standings, and to a workbook of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlfuncs import files
from xlfuncs.disk import outputs
from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.formats.load import load
from xlfuncs.jobs.league import language_of
from xlfuncs.jobs.live_league import build_live
from xlfuncs.league.final import make_final
from xlfuncs.league.reading.season import Season
from xlfuncs.league.rules import HouseRules, make_rules
from xlfuncs.league.standings import Standings, make_standings
from xlfuncs.templates import standings_workbook
from xlfuncs.templates.kit import speaking
from xlfuncs.templates.league.chat_words import standings_text


@dataclass
class StandingsOutcome:
    warnings: list[str]
    errors: list[str]
    standings: Standings | None = None  # None if no file could be read
    written: Path | None = None
    backup: Path | None = None

    def as_json(self) -> dict[str, object]:
        standings = self.standings
        return {
            "standings": standings.rows if standings else [],
            "nights": [night.name for night in standings.nights] if standings else [],
            "notes": standings.notes if standings else [],
            "season_pot": standings.season_pot if standings else None,
            "output": self.written and str(self.written),
            "backup": self.backup and str(self.backup),
            "warnings": self.warnings,
            "errors": self.errors,
        }


@dataclass
class StandingsJob:
    items: Sequence[Path | XlfuncsError]
    rules: Mapping[str, Any]  # keywords of make_rules
    final: Mapping[str, Any]  # keywords of make_final
    output: Path | None = None
    live: bool = False  # write a league workbook, not finished standings
    language: str | None = None  # of that workbook and of the chat text
    also_read: Sequence[Path] = ()  # files of settings, aliases and payouts

    def check(self) -> None:
        """Refuse what is wrong whatever the files hold, before any time goes into them."""
        make_rules(**self.rules)
        if self.output is None:
            if self.live:
                mend = Setting("output", "league.xlsx")
                raise XlfuncsError.at(Setting("live"), "it writes a workbook; give ", mend)
            return
        if self.output.suffix.lower() != ".xlsx":
            where = Location.of(self.output)
            raise XlfuncsError.at(where, "the standings are a workbook; end the name in .xlsx")
        outputs.refuse_if_read(self.output, self._reads(self.output))

    def run(self, season: Season, *, strict: bool) -> StandingsOutcome:
        outcome = StandingsOutcome([*season.warnings], [*season.errors.values()])
        if season.errors and (self.live or not season.nights):
            return outcome
        live = season.live[0] if season.live else None
        if live and not season.nights:
            raise XlfuncsError.at(live.source, "it has no results yet; type them in and save it")
        if live and len(season.live) > 1:
            shared = f"its rules apply to all {len(season.live)} league workbooks; name one alone"
            outcome.warnings.append(Message.at(live.source, shared))
        usual = live.rules if live else HouseRules()
        rules = make_rules(usual, **self.rules, final=make_final(usual.final, **self.final))
        outcome.standings = make_standings(season.nights, rules, live.roster if live else ())
        outcome.warnings += outcome.standings.warnings
        if self.output:
            content, warnings = self._build(outcome.standings, season, self.output)
            outcome.warnings += warnings
            if not (strict and outcome.warnings):
                command = "league --live" if self.live else "league"
                outcome.backup = outputs.write_output(
                    self.output, command, lambda stream: stream.write(content)
                )
                outcome.written = self.output
        return outcome

    def chat_lines(self, standings: Standings, season: Season) -> list[str]:
        with speaking(self.language or language_of(season)):
            return standings_text(standings, season.live[0].name if season.live else "")

    def _build(self, standings: Standings, season: Season, output: Path) -> tuple[bytes, list[str]]:
        if not self.live:
            return standings_workbook.build(standings, list(season.errors)), []
        earlier = season.live[0] if season.live else None
        language = self.language or language_of(season)
        return build_live(standings, season.options.prices, earlier, language, output)

    def _reads(self, output: Path) -> list[Path]:
        """The files that are read. Earlier standings among them are not, and may be replaced."""
        named = [item for item in self.items if isinstance(item, Path)]
        is_named = files.identity(output) in map(files.identity, named)
        if is_named and output.exists() and standings_workbook.is_standings_workbook(load(output)):
            named = []
        return [*named, *self.also_read]
