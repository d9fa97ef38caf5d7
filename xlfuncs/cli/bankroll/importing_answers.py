"""The options that answer the questions about sites' exports, and about games that come twice."""

import click

from xlfuncs.cli.options import option_group

answer_options = option_group(
    (
        click.option(
            "--alike",
            metavar="same|different",
            help="Whether games that may be there already are the same games.",
        ),
        click.option(
            "--differences",
            metavar="file|tracker",
            help="Which is right, where you are asked about a game with two amounts.",
        ),
        click.option(
            "--deleted",
            metavar="skip|restore",
            help="Whether games that you deleted from the tracker come back.",
        ),
        click.option(
            "--doubtful",
            metavar="count|skip",
            help="What to do with summaries that do not add up, or cannot be read.",
        ),
        click.option(
            "--later-days",
            metavar="free|paid",
            help="Whether you paid the buy-in that a Day 2 summary shows.",
        ),
    )
)
