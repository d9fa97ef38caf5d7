"""The options of the commands that read a league's files."""

import click

from xlfuncs.cli.options import option_group
from xlfuncs.cli.reading import stacks_options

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
