"""xlfuncs settle."""

from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.league import alias_options, check_one_format, text_option
from xlfuncs.cli.league_reading import league_reading_options, print_reading, read_season
from xlfuncs.errors import XlfuncsError
from xlfuncs.numerals import counted

if TYPE_CHECKING:
    from xlfuncs.league.settlement import Settlement


def _print_settlement(settlement: "Settlement") -> None:
    click.echo()
    nets = [(name, output.figure(net, "+,.2f")) for name, net in settlement.nets.items()]
    output.print_table(("Player", "Net"), nets)
    click.echo()
    if settlement.payments:
        rows = [
            (payer, payee, output.figure(amount)) for payer, payee, amount in settlement.payments
        ]
        output.print_table(("Who pays", "To whom", "Amount"), rows, left=2)
        click.echo()
    output.print_line(f"{counted(len(settlement.payments), 'payment')} for {settlement.title}.")
    if len(settlement.nights) > 1:
        output.print_line("These settle all the nights together; for one, give --night last.")
    if settlement.kept:
        output.print_line(f"{settlement.keeper} keeps {settlement.kept:,.2f} for the season pot.")
    if settlement.house_cut:
        output.print_line(f"The payments include {settlement.house_cut:,.2f} for the house.")


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--night", metavar="NIGHT", help="last, all, or a night's name, date or number.")
@click.option("--season-pot", metavar="SHARE", help="The share that is held back, such as 10%.")
@click.option(
    "--keeper", metavar="NAME", help="The player who holds that share; else the biggest winner."
)
@click.option("--house", metavar="NAME", help="Who takes any money that is left over.")
@alias_options
@text_option
@league_reading_options
def settle(files: tuple[str, ...], strict: bool, as_json: bool, text: bool, **given: Any) -> int:
    """Say who pays whom, in as few payments as possible.

    FILES are ledgers, or any files of `xlfuncs league` that hold money. All their nights are
    settled together. Of a league workbook, the night on its Night sheet is.
    """
    from xlfuncs.disk import inputs
    from xlfuncs.jobs import settle as settling
    from xlfuncs.jobs.league import read_aliases

    check_one_format(text, as_json)
    aliases = read_aliases(given.pop("alias"), given.pop("aliases"))
    terms = {name: given.pop(name) for name in ("night", "season_pot", "keeper", "house")}
    season = read_season(inputs.expand(files), given)
    if season.errors:  # payments without one of the games would be wrong for everyone
        return output.BAD_INPUT
    settlement = settling.settle_season(season, aliases, **terms)
    warnings = season.warnings + settlement.warnings
    if strict and warnings:
        output.print_warnings(warnings)
        raise XlfuncsError("nothing was settled; mend the warnings, or drop --strict")

    if as_json:
        extras = {"warnings": warnings, "reading": season.account()}
        output.print_json(settling.as_json(settlement) | extras)
        return 0
    if text:
        for line in settling.chat_lines(settlement, season):
            output.print_line(line)
    else:
        print_reading(season)
        _print_settlement(settlement)
    output.print_warnings(warnings)
    return 0
