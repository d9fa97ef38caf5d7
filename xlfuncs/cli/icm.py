"""xlfuncs icm."""

import math
from typing import Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.reading import bounties_option, pop_tournament_settings, tournament_options
from xlfuncs.errors import Setting, XlfuncsError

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


@click.command()
@click.argument("stacks", nargs=-1, required=True)
@click.option("--reserve", default="0", metavar="AMOUNT", help="Left in a deal for the winner.")
@click.option(
    "--round-to", default="0.01", metavar="AMOUNT", help="Pay a deal in multiples of this."
)
@bounties_option
@click.option("--text", "as_text", is_flag=True, help="Print one deal as text for a group chat.")
@click.option(
    "--method",
    type=click.Choice([name.removeprefix("deal_") for name in _DEALS]),
    default="icm",
    help="The deal that --text prints.",
)
@tournament_options
def icm(stacks: tuple[str, ...], as_text: bool, as_json: bool, **given: Any) -> None:
    """Value one table's stacks, and compare the ways to make a deal.

    STACKS are chip counts, with names if you like: 12000 9k Ana=3000. They may also be a pasted
    list in quotes, a file, or - for standard input.
    """
    from xlfuncs.jobs.icm import read_table
    from xlfuncs.tables import typed
    from xlfuncs.tournaments.stacks import one_table

    if as_text and as_json:
        raise XlfuncsError("--text and --json both say how to print; keep one")
    settings = pop_tournament_settings(given)
    reserve = typed.amount(given["reserve"], Setting("reserve"), settings.reading.decimal)
    unit = typed.amount(given["round_to"], Setting("round_to"))
    read = read_table(stacks, settings, given["bounties"])
    if given["strict"] and read.warnings:
        output.print_warnings(read.warnings)
        raise XlfuncsError("nothing was valued; mend the warnings, or drop --strict")

    figures = one_table.figures(read.table, reserve, unit)
    players = [
        {"player": name or str(seat + 1)} | {key: float(v[seat]) for key, v in figures.items()}
        for seat, name in enumerate(read.table.names)
    ]
    if as_json:
        report = {"players": players, "reserve": reserve, "warnings": read.warnings}
        output.print_json(report | {"reading": [read.account.as_json()]})
        return
    if as_text:
        amounts = figures[f"deal_{given['method']}"]
        for line in one_table.chat_text(read.table, given["method"], amounts, reserve):
            output.print_line(line)
    else:
        for line in () if read.was_typed else (*read.account.lines(), ""):
            output.print_line(line)
        _print(players, reserve)
    output.print_warnings(read.warnings)
