"""xlfuncs push-fold."""

from typing import Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.reading import (
    bounties_option,
    files_read,
    pop_tournament_settings,
    tournament_options,
)
from xlfuncs.errors import XlfuncsError

_CASH_SHARES = {"progressive": 0.5, "plain": 1.0}


@click.command("push-fold")
@click.argument("stacks", nargs=-1, required=True)
@click.option("--blinds", required=True, metavar="SB/BB", help="Such as 500/1000, or 0.5/1.")
@click.option("--ante", "--antes", default="0", metavar="CHIPS", help="The ante from each player.")
@click.option("--bb-ante", default="0", metavar="CHIPS", help="A big-blind ante, paid for all.")
@bounties_option
@click.option(
    "--knockout",
    type=click.Choice(list(_CASH_SHARES)),
    default="progressive",
    help="Whether half of a bounty is paid in cash (the default), or all of it.",
)
@click.option("--chip-ev", is_flag=True, help="Count chips alone, in place of --payouts.")
@click.option("--hand", metavar="HAND", help="One hand's verdict and value: A5s, 77 or AsKd.")
@click.option("--hero", metavar="WHO", help="Only this player's decisions: a name, or BTN, SB...")
@click.option("--pusher", metavar="WHO", help="Only the replies to this player's all-in.")
@click.option("--caller", metavar="WHO", help="With --pusher: after this player has called.")
@click.option(
    "--range",
    "ranges",
    multiple=True,
    metavar="WHO=RANGE",
    help="Fix a push (Ana=20%), or a call of Ana's push (Ben/Ana=TT+). May be repeated.",
)
@click.option("--all", "show_all", is_flag=True, help="Print every decision, each with its grid.")
@click.option("-o", "--output", "target", metavar="FILE", help="Write charts to print, as .xlsx.")
@tournament_options
def push_fold(stacks: tuple[str, ...], target: str | None, as_json: bool, **given: Any) -> None:
    """Solve which hands to push and call with.

    STACKS are the chips of everyone left, from the start of the hand, in order of action with the
    big blind last. They may be named, pasted or in a file, as for the icm command.

    \b
    xlfuncs push-fold Ana=10k Ben=15k Cy=8k --blinds 500/1000 --payouts 500/300/200
    """
    from xlfuncs.cli import push_fold_output
    from xlfuncs.functions.hand_ranges import read_hand
    from xlfuncs.jobs import push_fold as workflow
    from xlfuncs.tournaments.push_fold import solving

    if given["chip_ev"]:
        if given["payouts"] or given["pool"] or given["bounties"]:
            raise XlfuncsError(
                "--chip-ev leaves out all money; drop it, or the prizes and bounties"
            )
        given["payouts"] = "1"
    hand = None if given["hand"] is None else read_hand(given["hand"], "--hand")
    path = None if target is None else workflow.charts_path(target)
    also_read = files_read(given["payouts"])
    settings = pop_tournament_settings(given)
    decimal = settings.reading.decimal
    level = solving.read_level(given["blinds"], given["ante"], given["bb_ante"], decimal)
    read = workflow.read_stacks(stacks, settings, given["bounties"])
    read.warnings.extend(solving.doubts(read.table, level))
    if given["strict"] and read.warnings:
        output.print_warnings(read.warnings)
        raise XlfuncsError("nothing was solved; mend the warnings, or drop --strict")

    cash_share = _CASH_SHARES[given["knockout"]]
    with output.progress("Solving"):
        table = solving.solve(read.table, level, cash_share, given["ranges"], given["chip_ev"])
    charts = solving.pick(table, given["hero"], given["pusher"], given["caller"])
    backup = None if path is None else workflow.write_charts(path, table, charts, stacks, also_read)

    if as_json:
        written = {"output": path and str(path), "backup": backup and str(backup)}
        report = push_fold_output.as_json(table, charts, hand)
        output.print_json(report | written | {"warnings": read.warnings})
        return
    for line in () if read.was_typed else (*read.account.lines(), ""):
        output.print_line(line)
    push_fold_output.print_seats(table)
    in_full = given["show_all"] or len(charts) < len(table.charts())
    if not charts:
        output.print_line("Nobody has a decision to make.")
    elif hand is not None:
        push_fold_output.print_hand(table, charts, hand, in_full)
    elif path is None:
        push_fold_output.print_ranges(table, charts, in_full)
    if path is not None:
        click.echo()
        output.print_written(path, backup)
    output.print_warnings(read.warnings)
