"""xlfuncs bankroll outlook: what the next games may bring."""

from pathlib import Path
from typing import Any

import click

from xlfuncs.cli.bankroll.options import files_options
from xlfuncs.cli.bankroll.report import judging_options
from xlfuncs.cli.options import JobCommand, job_options, request_of


@click.command(
    cls=JobCommand,
    usual=[
        *("--buy-in", "--entrants", "--fee", "--roi", "--payouts", "--multipliers", "--games"),
        *("--bankroll", "--kind", "--output"),
    ],
)
@click.argument("files", nargs=-1)
@click.option(
    "--entrants",
    multiple=True,
    metavar="NUMBER",
    help="How many enter the tournament. For your own games, those that state no field.",
)
@click.option(
    "--buy-in",
    metavar="AMOUNT",
    help="The price before any --fee. For your own games, the average; cash games beside "
    "tournaments stay as they are.",
)
@click.option("--fee", metavar="AMOUNT", help="The rake on top of that.  [default: 0]")
@click.option("--roi", metavar="PERCENT", help="Your ROI on buy-in plus fee, such as 10%.")
@click.option("--final-roi", metavar="PERCENT", help="Your ROI by the end, if it changes.")
@click.option(
    "--payouts", metavar="LADDER", help="Such as 50/30/20, or a file.  [default: typical]"
)
@click.option("--paid", metavar="PLACES", help="For typical payouts: such as 27, or 15%.")
@click.option(
    "--multipliers", metavar="TABLE", help="For spins: such as 2=75%/3=20%/10=5%, or a file."
)
@click.option("--games", metavar="NUMBER", help="How many you will play.  [default: 1000]")
@click.option("--per-week", metavar="GAMES", help="How many you play in a week.")
@click.option("--weeks", metavar="NUMBER", help="How many weeks you will play.  [a mix: 52]")
@click.option(
    "--bankroll", metavar="AMOUNT", help="The money you start with.  [default: a tracker's own]"
)
@click.option(
    "--downswing", multiple=True, metavar="AMOUNT", help="A depth to ask about. May be repeated."
)
@judging_options
@click.option("--sold", metavar="PERCENT", help="The share you will sell.  [default: as so far]")
@click.option("--markup", metavar="NUMBER", help="What backers pay for it.  [default: 1]")
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE.xlsx",
    help="Write a workbook with a fan chart.",
)
@files_options
@job_options
def outlook(files: tuple[str, ...], **given: Any) -> int:
    """Show what the next games may bring, or whether you can move up.

    Name your tracker, or other results, and perhaps a new --buy-in. Or describe one tournament with
    --entrants, --buy-in and --roi. Or name a weekly mix: a table with the columns Name, Entrants,
    Buy-in, Fee, ROI and Per week, whose empty cells the options fill.
    """
    from xlfuncs.bankroll.reading import SUFFIXES
    from xlfuncs.cli.bankroll.printed_outlook import outlook_json, print_outlook
    from xlfuncs.cli.running import read_files, run_job
    from xlfuncs.disk.inputs import expand, file_named
    from xlfuncs.disk.outputs import refuse_if_read
    from xlfuncs.jobs.bankroll.outlook import run

    paths = expand(files, suffixes=SUFFIXES, subfolders=True)
    if given["output"]:
        refuse_if_read(Path(given["output"]), (path for path in paths if isinstance(path, Path)))
    named = {name: file_named(given[name]) for name in ("payouts", "multipliers")}
    return run_job(
        run,
        request_of(given),
        read_files(paths, named),
        command="outlook",
        show=print_outlook,
        as_json=outlook_json,
    )
