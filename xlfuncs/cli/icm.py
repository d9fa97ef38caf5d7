"""xlfuncs icm."""

import math
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import job_options, language_option
from xlfuncs.cli.reading import bounties_option, stacks_options
from xlfuncs.cli.running import Outcome, reading_json, run_job
from xlfuncs.cli.stacks import PayoutsCommand, table_request
from xlfuncs.translation import N_, _

if TYPE_CHECKING:
    from xlfuncs.jobs.icm import TableFigures

# Figure -> its header and format.
_Layout = dict[str, tuple[str, str]]

_VALUES: _Layout = {
    "chips": (N_("Chips"), ",.12g"),
    "chip_share": (N_("Chip %"), ".2%"),
    "icm_value": (N_("ICM Value"), ",.2f"),
    "money_share": (N_("Money %"), ".2%"),
    "points": (N_("Points"), "+.2f"),
    "chip_worth": (N_("Chip worth"), ".2f"),
    "save_gain": (N_("Gain from the save"), "+,.2f"),
}
_BOUNTIES: _Layout = {
    "bounty": (N_("On head"), ",.2f"),
    "bounty_ev": (N_("Bounty EV"), ",.2f"),
    "bounty_value": (N_("ICM + Bounties"), ",.2f"),
}
_DEALS: _Layout = {
    "deal_icm": (N_("ICM"), ",.2f"),
    "deal_chips": (N_("Chips"), ",.2f"),
    "deal_capped": (N_("Capped"), ",.2f"),
    "deal_even": (N_("Even"), ",.2f"),
}
_AGREED: _Layout = {
    "takes_now": (N_("Agreed"), ",.2f"),
    "against_icm": (N_("Against ICM"), "+,.2f"),
}
_NOT_ADDED_UP = ("points", "chip_worth", "save_gain", "against_icm")


def _print_table(title: str, layout: _Layout, players: list[dict[str, Any]]) -> None:
    """Of the figures in the layout, those that somebody has."""
    shown = [key for key in layout if any(not math.isnan(p.get(key, math.nan)) for p in players)]
    total = {key: sum(player[key] for player in players) for key in shown}
    total |= dict.fromkeys(_NOT_ADDED_UP, math.nan) | {"player": _("Total")}
    rows = [
        [row["player"], *(output.figure(row[key], layout[key][1]) for key in shown)]
        for row in (*players, total)
    ]
    output.print_table([title, *(_(layout[key][0]) for key in shown)], rows)


def _print_note(text: str) -> None:
    click.echo()
    output.print_line(text)


def _print(figures: "TableFigures") -> None:
    players, deal = figures.players, figures.deal
    _print_table(_("Player"), _VALUES, players)
    _print_note(_("Points: Money % minus Chip %. Chip worth: one chip against the average chip."))
    if deal.terms.save:
        output.print_line(deal.save_sentence())
    if "bounty" in players[0]:
        click.echo()
        _print_table(_("Bounties"), _BOUNTIES, players)
        _print_note(_("Bounty EV: Chip % of all the bounties. Each deal includes it."))
    click.echo()
    _print_table(_("Deal"), _DEALS if deal.terms.agreed is None else _DEALS | _AGREED, players)
    if deal.reserve:
        sentence = _("The winner also takes the {amount} left to play for.")
        _print_note(sentence.format(amount=deal.money(deal.reserve)))


def _show(outcome: "Outcome[TableFigures]") -> None:
    figures = outcome.figures
    if outcome.request.flag("text"):
        for line in figures.deal.chat_text():
            output.print_line(line)
        return
    account = [figures.summary] if figures.summary else []
    if outcome.request.flag("explain"):
        account = [line for reading in outcome.result.reading for line in reading.lines()]
    for line in (*account, "") if account else ():
        output.print_line(line)
    _print(figures)


def _as_json(outcome: "Outcome[TableFigures]") -> dict[str, Any]:
    return outcome.figures.as_json() | reading_json(outcome.result)


_USUAL = (
    *("--payouts", "--pool", "--reserve", "--round-to", "--agreed", "--save", "--bounties"),
    *("--text", "--method", "--language"),
)


@click.command(cls=PayoutsCommand, usual=_USUAL)
@click.argument("stacks", nargs=-1, required=True)
@click.option("--reserve", metavar="AMOUNT", help="Left in a deal for the winner.")
@click.option("--round-to", metavar="AMOUNT", help="Pay a deal in multiples of this.")
@click.option(
    "--agreed",
    metavar="AMOUNTS",
    help="What the players agreed to take now: 110 each, 300/250/90, or Ana=300/Cy=90.",
)
@click.option("--save", metavar="AMOUNT", help="What the first unpaid place is to get.")
@click.option(
    "--save-paid-by",
    type=click.Choice(["first", "all", "pockets"]),
    help="First prize, as is usual; all the prizes; or the players' own pockets.",
)
@click.option("--currency", metavar="SIGN", help="Shown before amounts in the text, such as €.")
@language_option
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
