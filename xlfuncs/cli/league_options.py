"""The options that `league` and `settle` share: the rules for money, and who is who."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import language_option, option_group

if TYPE_CHECKING:
    from xlfuncs.cli.running import Outcome
    from xlfuncs.request import Files

shared_options = option_group(
    (
        click.option("--text", is_flag=True, help="Print plain text for a group chat."),
        language_option,
        click.option(
            "--prizes",
            metavar="LADDER",
            help="Percentages such as 50/30/20, for nights whose prizes are not given.",
        ),
        click.option("--round-prizes", metavar="AMOUNT", help="Pay those in multiples of this."),
        click.option(
            "--season-pot",
            multiple=True,
            metavar="CUT",
            help="Held back each night: 10%, 2/player or 15/night.",
        ),
        click.option("--pot-at-start", metavar="AMOUNT", help="In the season pot already."),
        click.option("--keeper", metavar="NAME", help="Who holds the season pot."),
        click.option(
            "--costs",
            multiple=True,
            metavar="CUT",
            help="Taken for costs each night: 5%, 2/player or 15/night.",
        ),
        click.option("--costs-to", metavar="NAME", help="Who is paid those costs."),
        click.option("--banker", metavar="NAME", help="Everyone settles with this person."),
        click.option(
            "--fewest", is_flag=True, help="Make the fewest payments, though there is a banker."
        ),
        click.option(
            "--share-out-up-to",
            metavar="AMOUNT",
            help="A night that is out by no more than this is shared by its players.",
        ),
        click.option(
            "--final-night",
            metavar="NIGHT",
            help="The final, which pays out the pot and scores no points: last, or its date.",
        ),
        click.option("--final-prizes", metavar="LADDER", help="Its percentages, if they differ."),
        click.option(
            "--guest",
            "--guests",
            multiple=True,
            metavar="NAME",
            help="Someone who plays but neither scores nor holds the pot.",
        ),
        click.option(
            "--alias", multiple=True, metavar="OTHER=NAME", help="Two names for one player."
        ),
        click.option("--aliases", type=click.Path(), help="A file with OTHER=NAME on each line."),
    )
)


def league_files(arguments: Iterable[str], given: Mapping[str, Any]) -> "Files":
    from xlfuncs.cli.running import read_files
    from xlfuncs.disk.inputs import expand, file_named
    from xlfuncs.files import typed_path

    named: dict[str, Path | None] = {
        name: file_named(given.get(name)) for name in ("payouts", "final_payouts")
    }
    named["aliases"] = typed_path(given["aliases"]) if given["aliases"] else None
    return read_files(expand(arguments), named)


def print_reading(outcome: "Outcome[Any]") -> None:
    from xlfuncs.reading.account import Account, account_lines

    accounts = [each for each in outcome.result.reading if isinstance(each, Account)]
    for line in account_lines(accounts, explain=outcome.request.flag("explain")):
        output.print_line(line)
