"""xlfuncs bankroll report: profit, win rate and risk."""

from typing import Any

import click

from xlfuncs.cli.bankroll.options import files_options
from xlfuncs.cli.options import JobCommand, job_options, language_option, option_group, request_of

# The games that risk is judged from, and how much of it is accepted.
judging_options = option_group(
    (
        click.option("--kind", metavar="KIND", help="Count one kind of game, such as Cash."),
        click.option("--since", metavar="DATE", help="Judge risk from this day on."),
        click.option("--last", metavar="GAMES", help="Judge risk from the last so many games."),
        click.option("--risk", metavar="PERCENT", help="The risk you accept.  [default: 5%]"),
    )
)


@click.command(
    cls=JobCommand,
    usual=[
        *("--bankroll", "--by", "--kind", "--since", "--last", "--risk", "--entrants"),
        *("--details", "--rate", "--output", "--json"),
    ],
)
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--bankroll",
    metavar="AMOUNT",
    help="The money you have to play with now.  [default: a tracker's own]",
)
@click.option(
    "--by",
    multiple=True,
    type=click.Choice(["kind", "month", "year", "site", "venue", "buy-in"], case_sensitive=False),
    help="How to break the results down. May be repeated.  [default: kind]",
)
@judging_options
@click.option(
    "--entrants",
    multiple=True,
    metavar="KIND=NUMBER",
    help="The usual field of games that state none, such as Tournament=2000. May be repeated.",
)
@click.option("-o", "--output", type=click.Path(), help="Also write a page, such as report.html.")
@language_option
@click.option("--details", is_flag=True, help="Also show the figures of other models of risk.")
@click.option("--withdrawal", metavar="AMOUNT", help="An amount taken out after every game.")
@click.option("--horizon", metavar="GAMES", help="How far the details look ahead.  [default: 100]")
@click.option("--kelly", metavar="NUMBER", help="The Kelly multiplier.  [default: 0.5]")
@click.option("--confidence", metavar="NUMBER", help="For value at risk.  [default: 95%]")
@files_options
@job_options
def report(files: tuple[str, ...], **given: Any) -> int:
    """Print profit, win rate and risk of ruin.

    FILES are trackers, or anything that import takes. None of them is changed. A tracker's own
    choices replace the defaults below.
    """
    from xlfuncs.bankroll.reading import SUFFIXES
    from xlfuncs.cli.bankroll.printed_report import print_report
    from xlfuncs.cli.bankroll.printing import reading_json
    from xlfuncs.cli.running import read_files, run_job
    from xlfuncs.disk.inputs import expand
    from xlfuncs.jobs.bankroll.report import run

    return run_job(
        run,
        request_of(given),
        read_files(expand(files, suffixes=SUFFIXES, subfolders=True)),
        command="bankroll report",
        show=print_report,
        as_json=lambda outcome: (
            outcome.figures.as_json() | reading_json(outcome) | outcome.first_written()
        ),
    )
