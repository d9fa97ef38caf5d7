"""xlfuncs league."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.league_reading import league_reading_options, print_reading, read_season
from xlfuncs.cli.options import option_group
from xlfuncs.cli.reading import files_read
from xlfuncs.errors import XlfuncsError
from xlfuncs.translation import LANGUAGES

if TYPE_CHECKING:
    from xlfuncs.jobs.standings import StandingsJob
    from xlfuncs.league.standings import Standings

# Each is named as the keyword of make_rules that takes it.
_RULE_OPTIONS = {
    "points": click.option(
        "--points",
        metavar="RULE",
        help="A table such as 10/6/4/3/2; linear, sqrt or log; or a formula such as "
        '"field - place + 1 + 2*knockouts".',
    ),
    "attendance_points": click.option(
        "--attendance-points", metavar="POINTS", help="Points for playing a night."
    ),
    "knockout_points": click.option(
        "--knockout-points", metavar="POINTS", help="Points for each knockout."
    ),
    "double": click.option(
        "--double",
        multiple=True,
        metavar="NIGHT",
        help="A night whose points count double: its name, date or number.",
    ),
    "best": click.option(
        "--best", type=int, metavar="N", help="Count each player's best N nights' points."
    ),
    "drop": click.option(
        "--drop",
        type=int,
        metavar="N",
        help="Drop each player's worst N nights, missed ones first.",
    ),
    "guests": click.option(
        "--guest",
        "--guests",
        "guests",
        multiple=True,
        metavar="NAME",
        help="Someone who plays but does not score.",
    ),
    "season_pot": click.option(
        "--season-pot", metavar="SHARE", help="The share of each night held back, such as 10%."
    ),
    "rank_by": click.option(
        "--rank-by",
        metavar="FIGURE",
        help="points, profit, winnings or average (points per game).",
    ),
    "tie_break": click.option(
        "--tie-break",
        multiple=True,
        metavar="LIST",
        help="What parts level players, in order: any of wins,knockouts,best-finish.",
    ),
    "min_games": click.option(
        "--min-games", type=int, metavar="N", help="The games that a player needs for a rank."
    ),
}
_FINAL_OPTIONS = {
    "base": click.option(
        "--final-base", metavar="CHIPS", help="A season final's stack before points."
    ),
    "per_point": click.option(
        "--final-per-point", metavar="CHIPS", help="The final's chips for each point."
    ),
    "players": click.option(
        "--final-players", type=int, metavar="N", help="How many leaders play the final."
    ),
    "payouts": click.option(
        "--final-payouts", metavar="LADDER", help="The final's ladder, for ICM values."
    ),
    "pool": click.option("--final-pool", metavar="AMOUNT", help="The final's prize pool."),
}

alias_options = option_group(
    (
        click.option(
            "--alias", multiple=True, metavar="OTHER=NAME", help="Two names for one player."
        ),
        click.option(
            "--aliases",
            type=click.Path(path_type=Path),
            help="A file with OTHER=NAME on each line.",
        ),
    )
)
text_option = click.option("--text", is_flag=True, help="Print plain text for a group chat.")


def _pop_job(files: tuple[str, ...], given: dict[str, Any]) -> "StandingsJob":
    """Take out of `given` all but the options for reading."""
    from xlfuncs.disk import inputs
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.league import read_aliases
    from xlfuncs.jobs.standings import StandingsJob

    also_read = [*files_read(given["payouts"], given["final_payouts"]), given["aliases"]]
    aliases = read_aliases(given.pop("alias"), given.pop("aliases"))
    target = given.pop("output")
    return StandingsJob(
        items=inputs.expand(files),
        rules={name: given.pop(name) for name in _RULE_OPTIONS} | {"aliases": aliases},
        final={name: given.pop(f"final_{name}") for name in _FINAL_OPTIONS},
        output=None if target is None else typed_path(target),
        live=given.pop("live"),
        language=given.pop("language"),
        also_read=[path for path in also_read if path],
    )


def _print_standings(standings: "Standings") -> None:
    columns = standings.shown_columns()
    rows = [
        [
            output.figure(row[header], formats.python) if formats.python else row[header]
            for header, formats in columns.items()
        ]
        for row in standings.rows
    ]
    click.echo()
    output.print_table(list(columns), rows, left=2)
    click.echo()
    for note in standings.notes:
        output.print_line(note)


def check_one_format(text: bool, as_json: bool) -> None:
    if text and as_json:
        raise click.UsageError("--text and --json both say what to print; keep one.")


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--output", type=click.Path(), help="Write a workbook, such as standings.xlsx.")
@click.option(
    "--live", is_flag=True, help="Make that a league workbook, in which to type the coming nights."
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="Of the league workbook and the chat text; pt is Brazilian Portuguese.",
)
@text_option
@option_group(list(_RULE_OPTIONS.values()))
@alias_options
@option_group(list(_FINAL_OPTIONS.values()))
@league_reading_options
def league(files: tuple[str, ...], strict: bool, as_json: bool, text: bool, **given: Any) -> int:
    """Make a league's standings from its results.

    FILES are workbooks, CSV files, folders or wildcards. They may have a row per player and night,
    a column per night, or money alone, as PokerNow's ledgers do. The workbook of `xlfuncs new
    league` brings its own rules, which options override.
    """
    check_one_format(text, as_json)
    job = _pop_job(files, given)
    job.check()
    season = read_season(job.items, given)
    outcome = job.run(season, strict=strict)

    if as_json:
        output.print_json(outcome.as_json() | {"reading": season.account()})
    else:
        if outcome.standings and text:
            for line in job.chat_lines(outcome.standings, season):
                output.print_line(line)
        elif outcome.standings:
            print_reading(season)
            _print_standings(outcome.standings)
        output.print_warnings(outcome.warnings)
        if outcome.written and (outcome.backup or not text):
            output.print_written(outcome.written, outcome.backup)
    if strict and outcome.warnings:
        raise XlfuncsError("nothing was written; mend the warnings, or drop --strict")
    return output.BAD_INPUT if season.errors else 0
