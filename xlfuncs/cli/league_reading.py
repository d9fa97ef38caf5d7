"""The options of the commands that read a league's files, and what they say of the reading."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import option_group
from xlfuncs.cli.reading import pop_tournament_settings, stacks_options, tournament_options
from xlfuncs.errors import XlfuncsError

if TYPE_CHECKING:
    from xlfuncs.league.reading.season import Season


_own_options = option_group(
    (
        click.option(
            "--grid",
            type=click.Choice(["places", "points", "profits"]),
            help="What a grid of players and nights holds.",
        ),
        click.option(
            "--price",
            multiple=True,
            metavar="WHAT=AMOUNT",
            help="The price of a buy-in, rebuy, add-on or knockout, such as buy-in=20.",
        ),
        click.option(
            "--rebuys",
            type=click.Choice(["count", "cost"]),
            help="What rebuy and add-on columns hold.",
        ),
        click.option(
            "--unplaced",
            type=click.Choice(["played", "absent"]),
            help="What it means when a player is listed with no result.",
        ),
    )
)
season_options = option_group((_own_options, stacks_options))
league_reading_options = option_group((_own_options, tournament_options))


def read_season(items: Sequence[Path | XlfuncsError], given: dict[str, Any]) -> "Season":
    """`given` holds the values of `league_reading_options`, but `strict` and `as_json`.

    A file that cannot be read is reported and left out.
    """
    from xlfuncs.jobs.league import add_file
    from xlfuncs.league.reading.season import Season
    from xlfuncs.league.reading_options import make_league_options

    stated = {name: given.pop(name) for name in ("grid", "rebuys", "unplaced")}
    prices = dict(text.partition("=")[::2] for text in given.pop("price"))
    season = Season(make_league_options(pop_tournament_settings(given), prices=prices, **stated))
    for number, item in enumerate(items, 1):
        with output.progress(f"{number} of {len(items)}: {item}"):
            error = add_file(season, item)
        if error:
            output.print_error(error)
    season.finish()
    return season


def print_reading(season: "Season") -> None:
    for account in season.accounts:
        for line in account.lines():
            output.print_line(line)
