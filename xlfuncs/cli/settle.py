"""xlfuncs settle."""

import os
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.league_options import league_files, print_reading, shared_options
from xlfuncs.cli.league_reading import season_options
from xlfuncs.cli.options import JobCommand, job_options, request_of
from xlfuncs.cli.running import Outcome, reading_json, run_job
from xlfuncs.translation import _

if TYPE_CHECKING:
    from xlfuncs.jobs.settle import SettleFigures
    from xlfuncs.league.settlement import Settlement


def _print_nets(settlement: "Settlement") -> None:
    """What is due has a column only where it is more than the game."""
    nets, due = settlement.nets, settlement.due
    columns = {_("Net"): nets}
    if any(abs(amount - nets.get(name, 0)) > 0.01 for name, amount in due.items()):
        columns[_("Due")] = due
    rows = [
        [name, *(output.figure(c[name], "+,.2f") if name in c else "" for c in columns.values())]
        for name in nets | due
    ]
    output.print_table((_("Player"), *columns), rows)


def _show(outcome: "Outcome[SettleFigures]") -> None:
    from xlfuncs.league.chat import remarks

    if outcome.request.flag("text"):
        for line in outcome.figures.chat_text():
            output.print_line(line)
        return
    settlement = outcome.figures.settlement
    if outcome.result.reading:
        print_reading(outcome)
        click.echo()
    _print_nets(settlement)
    click.echo()
    if settlement.payments:
        rows = [(*each[:2], output.figure(each.amount)) for each in settlement.payments]
        output.print_table((_("Who pays"), _("To whom"), _("Amount")), rows, left=2)
        click.echo()
    count = len(settlement.payments)
    summary = _("1 payment for {night}.") if count == 1 else _("{count} payments for {night}.")
    output.print_line(summary.format(count=count, night=settlement.title))
    if len(settlement.nights) > 1:
        output.print_line(_("These settle all the nights together; for one, give --night last."))
    elif prizes := settlement.money[0].prizes_shown:
        output.print_line(
            _("Prizes: {prizes}.").format(prizes=" / ".join(map(output.figure, prizes)))
        )
    for line in remarks(settlement):
        output.print_line(f"{line}.")
    if settlement.house_cut:
        output.print_line(
            _("The payments include {amount} for the house.").format(
                amount=output.figure(settlement.house_cut)
            )
        )


def _as_json(outcome: "Outcome[SettleFigures]") -> dict[str, Any]:
    return outcome.figures.as_json() | reading_json(outcome.result)


_USUAL = ("--text", "--banker", "--paid", "--shared", "--difference", "--night", "--season-pot")


@click.command(cls=JobCommand, usual=(*_USUAL, "--costs", "--price", "--cents", "--json"))
@click.argument("files", nargs=-1, required=True)
@click.option("--night", metavar="NIGHT", help="last, all, or a night's name, date or number.")
@click.option(
    "--paid",
    multiple=True,
    metavar="NAME=AMOUNT",
    help="Paid to the banker already; Owen:Marta=20 if Owen has paid Marta.",
)
@click.option(
    "--paid-means",
    type=click.Choice(["buy-in", "settled"]),
    help='What a tick in a column such as "Paid?" means.',
)
@click.option(
    "--shared", multiple=True, metavar="NAME=AMOUNT", help="Laid out for all, such as for pizza."
)
@click.option(
    "--difference",
    metavar="WHO",
    help="Who bears money that is short, or takes what is over: a name, winners or everyone.",
)
@click.option("--house", metavar="NAME", help="Who takes any money that is left over.")
@shared_options
@season_options
@job_options
def settle(files: tuple[str, ...], **given: Any) -> int:
    """Say who pays whom: in as few payments as possible, or through a banker.

    FILES are wins and losses, such as Marta=+45 Tom=-45, or else ledgers or any files of `xlfuncs
    league` that hold money. All their nights are settled together. Of a league workbook, the night
    on its Night sheet is.
    """
    from xlfuncs.jobs.settle import run

    typed = [each for each in files if "=" in each and not os.path.exists(each)]  # noqa: PTH110
    read = league_files([each for each in files if each not in typed], given)
    request = request_of(given, typed)
    return run_job(run, request, read, command="settle", show=_show, as_json=_as_json)
