"""xlfuncs push-fold."""

from dataclasses import replace
from typing import Any

import click

from xlfuncs.cli import push_fold_output
from xlfuncs.cli.options import job_options, language_option, option_group
from xlfuncs.cli.reading import bounties_option, stacks_options
from xlfuncs.cli.running import read_files, run_job
from xlfuncs.cli.stacks import PayoutsCommand, table_request

stakes_options = option_group(
    (
        click.option("--chip-ev", is_flag=True, help="Count chips alone, in place of --payouts."),
        click.option(
            "--knockout",
            type=click.Choice(["progressive", "plain"]),
            help="Whether half of a bounty is paid in cash (the default), or all of it.",
        ),
        click.option(
            "--shown-bounties",
            type=click.Choice(["whole", "half", "none"]),
            help="How much of each bounty a hand history shows. With none, they are left out.",
        ),
    )
)
_USUAL = (
    *("--blinds", "--ante", "--bb-ante", "--payouts", "--chip-ev", "--left", "--average"),
    *("--hero", "--hand", "--pusher", "--output"),
)


@click.command("push-fold", cls=PayoutsCommand, usual=_USUAL)
@click.argument("stacks", nargs=-1, required=True)
@click.option("--blinds", metavar="SB/BB", help="Such as 500/1000, or 0.5/1.")
@click.option("--ante", "--antes", metavar="CHIPS", help="The ante from each player.")
@click.option("--bb-ante", metavar="CHIPS", help="A big-blind ante, paid for all.")
@click.option("--button", metavar="WHO", help="Who has it, if the stacks go round the table.")
@click.option("--left", metavar="PLAYERS", help="How many are left, at all the tables.")
@click.option("--average", metavar="CHIPS", help="With --left: the lobby's average stack.")
@click.option("--others", metavar="STACKS", help="Those at the other tables: 9k/22k, or a file.")
@click.option("--future", metavar="HANDS", help="Play out this many later hands, at a small table.")
@click.option("--hand", metavar="HAND", help="One hand's verdict and value: A5s, 77 or AsKd.")
@click.option("--hero", metavar="WHO", help="Only this player's decisions: a name, or BTN, SB...")
@click.option("--pusher", metavar="WHO", help="Only the replies to this player's all-in.")
@click.option("--caller", metavar="WHO", help="With --pusher: after this player has called.")
@click.option(
    "--range",
    multiple=True,
    metavar="WHO=RANGE",
    help="Fix a push (Ana=20%), or a call of Ana's push (Ben/Ana=TT+). May be repeated.",
)
@click.option("--all", is_flag=True, help="Print every decision, each with its grid.")
@click.option("-o", "--output", metavar="FILE", help="Write charts to print, as .xlsx.")
@bounties_option
@stakes_options
@language_option
@stacks_options
@job_options
def push_fold(stacks: tuple[str, ...], **given: Any) -> int:
    """Solve which hands to push and call with.

    STACKS are the chips at the table from the start of the hand, in order of action with the big
    blind last: 12000, Ana=12k or 12bb. They may also be a pasted list, a file, or a hand history
    from PokerStars, GGPoker or Winamax.

    \b
    xlfuncs push-fold Ana=10k Ben=15k Cy=8k --blinds 500/1000 --payouts 500/300/200
    xlfuncs push-fold hand.txt --payouts 500/300/200
    """
    from xlfuncs.disk.inputs import file_named
    from xlfuncs.disk.outputs import refuse_if_read
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.push_fold import run

    if given["output"]:
        given["output"] = typed_path(given["output"])
        refuse_if_read(given["output"], map(typed_path, stacks) if len(stacks) == 1 else ())
    request, files = table_request(given, stacks)
    others = read_files((), {"others": file_named(given["others"])}).named
    files = replace(files, named={**files.named, **others})
    show, as_json = push_fold_output.show, push_fold_output.as_json
    return run_job(run, request, files, command="push-fold", show=show, as_json=as_json)
