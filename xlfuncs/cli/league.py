"""xlfuncs league."""

from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.league_options import league_files, print_reading, shared_options
from xlfuncs.cli.league_reading import season_options
from xlfuncs.cli.options import JobCommand, job_options, option_group, request_of
from xlfuncs.cli.running import Outcome, reading_json, run_job
from xlfuncs.translation import _

if TYPE_CHECKING:
    from xlfuncs.jobs.job import Result
    from xlfuncs.jobs.standings import LeagueFigures
    from xlfuncs.league.progress import Score
    from xlfuncs.request import Files

_points_options = option_group(
    (
        click.option(
            "--points",
            metavar="RULE",
            help="A table such as 10/6/4/3/2; linear, sqrt or log; or a formula such as "
            '"field - place + 1 + 2*knockouts".',
        ),
        click.option("--attendance-points", metavar="POINTS", help="Points for playing a night."),
        click.option("--knockout-points", metavar="POINTS", help="Points for each knockout."),
        click.option(
            "--double",
            multiple=True,
            metavar="NIGHT",
            help="A night whose points count double: its name, date or number.",
        ),
        click.option("--best", metavar="N", help="Count each player's best N nights' points."),
        click.option("--drop", metavar="N", help="Drop each player's worst N nights."),
        click.option(
            "--rank-by",
            metavar="FIGURE",
            help="points, profit, winnings or average (points per game).",
        ),
        click.option(
            "--tie-break",
            multiple=True,
            metavar="LIST",
            help="What parts level players, in order: any of wins,knockouts,best-finish.",
        ),
        click.option("--min-games", metavar="N", help="The games that a player needs for a rank."),
    )
)
_final_options = option_group(
    (
        click.option("--final-base", metavar="CHIPS", help="A season final's stack before points."),
        click.option("--final-per-point", metavar="CHIPS", help="Its chips for each point."),
        click.option("--final-chip", metavar="CHIPS", help="Round its stacks to this chip."),
        click.option("--final-players", metavar="N", help="How many leaders play the final."),
        click.option("--final-payouts", metavar="LADDER", help="Its ladder, for ICM values."),
        click.option("--final-pool", metavar="AMOUNT", help="Its prize pool, for ICM values."),
    )
)


def _print_standings(figures: "LeagueFigures") -> None:
    columns = figures.standings.shown_columns()
    rows = [
        [
            output.figure(row[header], formats.python) if formats.python else row[header]
            for header, formats in columns.items()
        ]
        for row in figures.standings.rows
    ]
    output.print_table(list(map(_, columns)), rows, left=2)


def _print_by_night(figures: "LeagueFigures") -> None:
    standings = figures.standings
    pattern = standings.shown_columns()[standings.ranked_by].python

    def shown(score: "Score | None") -> str:
        if score is None:
            return "-"
        figure = output.figure(score.figure, ",.2f" if score.figure % 1 else pattern)
        return f"({figure})" if score.is_dropped else figure

    rows = [
        [row["Player"], output.figure(row[standings.ranked_by], pattern), *map(shown, scores)]
        for row, scores in zip(standings.rows, figures.night_by_night.values(), strict=True)
    ]
    nights = [night.name for night in standings.scored_nights]
    output.print_table([_("Player"), _(standings.ranked_by), *nights], rows)
    if standings.rules.best or standings.rules.drop:
        click.echo("\n" + _("Nights in brackets are dropped."))


def _show(outcome: "Outcome[LeagueFigures]") -> None:
    figures = outcome.figures
    if outcome.request.flag("text"):
        for line in figures.chat_text():
            output.print_line(line)
        return
    print_reading(outcome)
    click.echo()
    (_print_by_night if outcome.request.flag("by_night") else _print_standings)(figures)
    click.echo()
    for note in figures.notes(with_money=True):
        output.print_line(note)


def _empty_json(result: "Result[LeagueFigures]") -> dict[str, Any]:
    """The keys that are there even when no standings could be made."""
    return {
        "standings": [],
        "nights": [],
        "notes": [],
        "season_pot": None,
        "output": None,
        "backup": None,
        "errors": result.messages("error") + result.messages("question"),
        **reading_json(result),
    }


def _as_json(outcome: "Outcome[LeagueFigures]") -> dict[str, Any]:
    return _empty_json(outcome.result) | outcome.figures.as_json() | outcome.first_written()


def _output_name(typed: str, files: "Files") -> str:
    """As an input is named, if it is the same file, so that the job sees that it reads it."""
    from pathlib import Path

    from xlfuncs.files import identity, typed_path
    from xlfuncs.request import File

    target = typed_path(typed)
    read = (file.name for file in files.inputs if isinstance(file, File))
    return next((name for name in read if identity(Path(name)) == identity(target)), str(target))


_USUAL = ("--points", "--drop", "--price", "--prizes", "--season-pot", "--by-night", "--text")


@click.command(cls=JobCommand, usual=(*_USUAL, "--output", "--live", "--explain", "--json"))
@click.argument("files", nargs=-1, required=True)
@click.option(
    "-o", "--output", type=click.Path(), help="Write standings.xlsx, or standings.html for a page."
)
@click.option("--with-money", is_flag=True, help="Show profits on that page too.")
@click.option(
    "--live", is_flag=True, help="Make that a league workbook, in which to type the coming nights."
)
@click.option(
    "--new-season", is_flag=True, help="Make it one with these players and rules, and no results."
)
@click.option("--by-night", is_flag=True, help="Show each player's points night by night.")
@_points_options
@shared_options
@_final_options
@season_options
@job_options
def league(files: tuple[str, ...], **given: Any) -> int:
    """Make a league's standings from its results.

    FILES are workbooks, CSV files, folders or wildcards. They may have a row per player and night,
    a column per night, or money alone, as PokerNow's ledgers do. The workbook of `xlfuncs new
    league` brings its own rules, which options override.
    """
    from xlfuncs.jobs.standings import run

    read = league_files(files, given)
    if given["output"] is not None:
        given["output"] = _output_name(given["output"], read)
    command = "league --live" if given["live"] or given["new_season"] else "league"
    return run_job(
        run,
        request_of(given),
        read,
        command=command,
        show=_show,
        as_json=_as_json,
        stopped_json=_empty_json,
    )
