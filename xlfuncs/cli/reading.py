"""The options that the commands which read files share."""

from typing import Any

import click

from xlfuncs.cli.options import option_group

# The roles that have an option of their own.
_COLUMNS = {
    "player": "players' names",
    "chips": "chip counts",
    "event": "event names",
    "place": "finishing places",
    "prize": "prizes won",
}


class ScopedChoice(click.Choice[str]):
    """Its value may end in @ and the name of a sheet or a file."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        choice, at, scope = str(value).partition("@")
        return super().convert(choice, param, ctx) + at + scope


decimal_option = click.option(
    "--decimal",
    multiple=True,
    type=ScopedChoice(["point", ".", "comma", ","]),
    metavar="point|comma",
    help="The decimal mark, where a number such as 1.234 leaves it open.",
)
pool_is_option = click.option(
    "--pool-is",
    multiple=True,
    type=ScopedChoice(["whole", "remaining"]),
    help="Whether the pool still includes prizes paid to players who are out.",
)
structure_option = click.option(
    "--structure", metavar="NAME", help="Which structure to read from an HRC file of payouts."
)
bounties_option = click.option(
    "--bounties",
    metavar="AMOUNTS",
    help="The whole bounty on each head: one amount for all, 100/50/200, or Ana=100/Ben=50.",
)

reading_options = option_group(
    (
        click.option(
            "--column",
            multiple=True,
            metavar="ROLE=HEADER",
            help="Say what a column holds, such as prize=Won. May be repeated.",
        ),
        click.option(
            "--ignore",
            multiple=True,
            metavar="HEADER",
            help="Leave out a column, a sheet, or the rows with HEADER=VALUE.",
        ),
        click.option(
            "--only", multiple=True, metavar="HEADER=VALUE", help="Read only the rows that match."
        ),
        click.option(
            "--keep", multiple=True, metavar="NAME", help="Count a row that looks like a total."
        ),
        click.option(
            "--accept",
            multiple=True,
            metavar="ODDITY",
            help="Do not warn of it; the warning names it.",
        ),
        click.option("--cents", is_flag=True, help="The file's money is in cents."),
        click.option(
            "--units",
            multiple=True,
            metavar="whole|cents",
            help="The units of money. For one file or sheet, add its name: cents@online.csv.",
        ),
        click.option(
            "--rows", multiple=True, metavar="ROWS", help="Read these rows alone, such as 3-40."
        ),
        click.option(
            "--skip-rows", multiple=True, metavar="ROWS", help="Leave out rows, such as 7,9-12."
        ),
        click.option("--sheet", metavar="NAME", help="Read this sheet alone."),
        decimal_option,
        click.option(
            "--dates",
            multiple=True,
            type=ScopedChoice(["dmy", "mdy"]),
            help="The order of day and month, if it is in doubt.",
        ),
        click.option("--encoding", metavar="NAME", help="A CSV's encoding, such as cp1250."),
    )
)

stacks_options = option_group(
    (
        click.option("--payouts", metavar="LADDER", help="Such as 50/30/20, or a file of payouts."),
        click.option("--pool", metavar="AMOUNT", help="The prize pool of each event."),
        pool_is_option,
        click.option("--payouts-sheet", metavar="NAME", help="The sheet that lists the payouts."),
        structure_option,
        click.option(
            "--blocks",
            multiple=True,
            type=ScopedChoice(["events", "one"]),
            help="Whether blocks of rows between titles are an event each, or one event.",
        ),
        *(
            click.option(f"--{role}", metavar="COLUMN", help=f"The header or letter of the {what}.")
            for role, what in _COLUMNS.items()
        ),
        reading_options,
    )
)
