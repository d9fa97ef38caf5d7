"""xlfuncs icm."""

import math
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import job_options
from xlfuncs.cli.reading import bounties_option, stacks_options
from xlfuncs.cli.running import Outcome, run_job
from xlfuncs.cli.stacks import PayoutsCommand, table_request

if TYPE_CHECKING:
    from xlfuncs.jobs.icm import TableFigures

# Figure -> its header and format.
_Layout = dict[str, tuple[str, str]]

_VALUES: _Layout = {
    "chips": ("Chips", ",.12g"),
    "chip_share": ("Chip %", ".2%"),
    "icm_value": ("ICM Value", ",.2f"),
    "money_share": ("Money %", ".2%"),
    "points": ("Points", "+.2f"),
    "chip_worth": ("Chip worth", ".2f"),
}
_BOUNTIES: _Layout = {
    "bounty": ("On head", ",.2f"),
    "bounty_ev": ("Bounty EV", ",.2f"),
    "bounty_value": ("ICM + Bounties", ",.2f"),
}
_DEALS: _Layout = {
    "deal_icm": ("ICM", ",.2f"),
    "deal_chips": ("Chips", ",.2f"),
    "deal_capped": ("Capped", ",.2f"),
    "deal_even": ("Even", ",.2f"),
}


def _print_table(title: str, layout: _Layout, players: list[dict[str, Any]]) -> None:
    total = {name: sum(player[name] for player in players) for name in layout}
    total |= {"player": "Total", "points": math.nan, "chip_worth": math.nan}
    rows = [
        [row["player"], *(output.figure(row[name], form) for name, (_, form) in layout.items())]
        for row in (*players, total)
    ]
    output.print_table([title, *(header for header, _ in layout.values())], rows)


def _print(players: list[dict[str, Any]], reserve: float) -> None:
    _print_table("Player", _VALUES, players)
    click.echo("\nPoints: Money % minus Chip %. Chip worth: one chip against the average chip.\n")
    if "bounty" in players[0]:
        _print_table("Bounties", _BOUNTIES, players)
        click.echo("\nBounty EV: Chip % of all the bounties. Each deal includes it.\n")
    _print_table("Deal", _DEALS, players)
    if reserve:
        click.echo(f"\nThe winner also takes the {reserve:,.2f} left to play for.")


def _show(outcome: "Outcome[TableFigures]") -> None:
    figures = outcome.figures
    if outcome.request.flag("text"):
        for line in figures.chat_text():
            output.print_line(line)
        return
    account = [figures.summary] if figures.summary else []
    if outcome.request.flag("explain"):
        account = [line for reading in outcome.result.reading for line in reading.lines()]
    for line in (*account, "") if account else ():
        output.print_line(line)
    _print(figures.players, figures.reserve)


def _as_json(outcome: "Outcome[TableFigures]") -> dict[str, Any]:
    return outcome.figures.as_json() | {
        "warnings": outcome.result.messages("warning"),
        "reading": [reading.as_json() for reading in outcome.result.reading],
    }


_USUAL = ("--payouts", "--pool", "--reserve", "--round-to", "--bounties", "--text", "--method")


@click.command(cls=PayoutsCommand, usual=(*_USUAL, "--explain", "--json"))
@click.argument("stacks", nargs=-1, required=True)
@click.option("--reserve", metavar="AMOUNT", help="Left in a deal for the winner.")
@click.option("--round-to", metavar="AMOUNT", help="Pay a deal in multiples of this.")
@bounties_option
@click.option("--text", is_flag=True, help="Print one deal as text for a group chat.")
@click.option(
    "--method",
    type=click.Choice([name.removeprefix("deal_") for name in _DEALS]),
    help="The deal that --text prints.",
)
@stacks_options
@job_options
def icm(stacks: tuple[str, ...], **given: Any) -> int:
    """Value one table's stacks, and compare the ways to make a deal.

    STACKS are chip counts, with names if you like: 12000 9k Ana=3000. They may also be a pasted
    list in quotes, a file, or - for standard input.
    """
    from xlfuncs.jobs.icm import run

    request, files = table_request(given, stacks)
    return run_job(run, request, files, command="icm", show=_show, as_json=_as_json)
