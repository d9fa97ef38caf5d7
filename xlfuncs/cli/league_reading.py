"""The options that say how to read a league's files."""

import click

from xlfuncs.cli.options import option_group
from xlfuncs.cli.reading import ScopedChoice, stacks_options

season_options = option_group(
    (
        click.option(
            "--price",
            multiple=True,
            metavar="WHAT=AMOUNT",
            help="The price of a buy-in, rebuy, add-on or knockout, such as buy-in=20.",
        ),
        click.option(
            "--shape",
            multiple=True,
            type=ScopedChoice(["long", "night-columns", "night-rows", "podium", "log", "list"]),
            help="How the results are laid out.",
        ),
        click.option(
            "--grid",
            multiple=True,
            type=ScopedChoice(["places", "points", "profits", "prizes", "buy-ins", "knockouts"]),
            help="What a grid of players and nights holds.",
        ),
        click.option(
            "--running",
            multiple=True,
            type=ScopedChoice(["yes", "no"]),
            help="Whether points or profits are running totals.",
        ),
        click.option(
            "--rebuys",
            multiple=True,
            type=ScopedChoice(["count", "cost"]),
            help="What rebuy and add-on columns hold.",
        ),
        click.option(
            "--unplaced",
            multiple=True,
            type=ScopedChoice(["played", "absent"]),
            help="What it means when a player is listed with no result.",
        ),
        click.option(
            "--blank", multiple=True, metavar="WORD", help="This word among figures is a blank."
        ),
        click.option(
            "--table",
            multiple=True,
            metavar="TITLE",
            help="Read this table alone: its title, or its first cell as in Results!A12.",
        ),
        stacks_options,
    )
)
