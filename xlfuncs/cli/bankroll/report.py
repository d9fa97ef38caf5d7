"""xlfuncs bankroll report: profit, win rate and risk."""

import re
from dataclasses import asdict
from datetime import date
from typing import Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.bankroll.options import results_options, to_options
from xlfuncs.errors import XlfuncsError


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--bankroll",
    "money",
    metavar="AMOUNT",
    help="The money you have to play with now.  [default: a tracker's own]",
)
@click.option(
    "--by",
    multiple=True,
    default=["kind"],
    type=click.Choice(["kind", "month", "year", "site", "venue", "buy-in"], case_sensitive=False),
    help="How to break the results down. May be repeated.  [default: kind]",
)
@click.option("--since", metavar="DATE", help="Judge risk from this day on, such as 2026-01-31.")
@click.option("--last", type=int, metavar="GAMES", help="Judge risk from the last so many games.")
@click.option("--kind", metavar="KIND", help="Judge risk from one kind of game, such as Cash.")
@click.option("--horizon", type=int, metavar="GAMES", help="How far to look ahead.  [default: 100]")
@click.option("--risk", metavar="NUMBER", help="The risk of ruin you accept.  [default: 5%]")
@click.option("--withdrawal", metavar="AMOUNT", help="An amount taken out after every game.")
@click.option("--kelly", metavar="NUMBER", help="The Kelly multiplier.  [default: 0.5]")
@click.option("--confidence", metavar="NUMBER", help="For value at risk.  [default: 95%]")
@results_options
def report(
    files: tuple[str, ...], money: str | None, by: tuple[str, ...], as_json: bool, **given: Any
) -> int:
    """Print profit, win rate and risk of ruin.

    FILES are trackers, or anything that import takes. Nothing is written. A tracker's own choices
    replace the defaults below.
    """
    from xlfuncs.cli.bankroll.printed_report import print_report
    from xlfuncs.jobs.bankroll.report import make_report
    from xlfuncs.tables import typed

    funds = None if money is None else typed.amount(money, "--bankroll", given["decimal"])
    choices = _choices(given)
    with output.progress("Working out the figures"):
        made = make_report(files, to_options(given), funds, choices)
    if not as_json:
        print_report(made, by)
        return 0
    document = asdict(made)
    document["left_out"] = {name: rest._asdict() for name, rest in made.left_out.items()}
    for dated in (document["plan"], document["stakes_move"]):
        if dated and dated["since"]:
            dated["since"] = dated["since"].isoformat()
    output.print_json(document)
    return 0


def _choices(given: dict[str, Any]) -> dict[str, Any]:
    """The fields of Plan that were typed."""
    from xlfuncs.tables import typed

    choices = {name: given[name] for name in ("kind", "horizon", "last") if given[name] is not None}
    if given["withdrawal"] is not None:
        choices["withdrawal"] = typed.amount(given["withdrawal"], "--withdrawal", given["decimal"])
    for name in ("risk", "kelly", "confidence"):
        if given[name] is not None:
            choices[name] = typed.numbers([given[name]], f"--{name}").item()
    if given["since"] is not None:
        choices["since"] = _first_day(given["since"].strip(), given["dates"])
    return choices


def _first_day(text: str, order: str | None) -> date:
    """A year or a month stands for its first day."""
    from xlfuncs.tables import dates

    if re.fullmatch(r"\d{4}(-\d\d?)?", text):
        text += "-01" * (2 - text.count("-"))
    day_first, month_first = dates.parse(text)
    readings = {"dmy": [day_first], "mdy": [month_first]}.get(order or "", [day_first, month_first])
    days = {reading.date() for reading in readings if reading}
    if len(days) != 1:
        fault = "could be either of two days" if days else "is not a date"
        raise XlfuncsError(f'--since "{text}" {fault}; type it like 2026-01-31')
    return days.pop()
