"""xlfuncs review."""

import sys
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import job_options, language_option, request_of
from xlfuncs.cli.push_fold import stakes_options
from xlfuncs.cli.reading import decimal_option, structure_option
from xlfuncs.cli.running import Outcome, read_files, run_job
from xlfuncs.cli.stacks import PayoutsCommand
from xlfuncs.request import File, Files
from xlfuncs.translation import _

if TYPE_CHECKING:
    from xlfuncs.tournaments.hands.review import Review, Row

_MOST_SHOWN = 10
_USUAL = ("--payouts", "--pool", "--chip-ev", "--bounties", "--knockout", "--all", "--output")


def _print_decisions(review: "Review", rows: list["Row"]) -> None:
    from xlfuncs.tournaments.hands.review import mark_word

    headers = [_("Hand"), _("Cards"), _("Seat"), _("When"), _("You"), _("Verdict")]
    lines = [
        [
            *(row.number, row.cards, row.position, row.situation, row.action, mark_word(row.mark)),
            output.figure(row.big_blinds or 0, ".1f"),
            output.figure(row.gain or 0, f"+,.{review.decimals}f"),
        ]
        for row in rows
    ]
    click.echo()
    output.print_table([*headers, _("Big blinds"), _("Gain")], lines, left=len(headers))
    click.echo(_("Gain: how much more your choice was worth than the other."))


def _show(outcome: "Outcome[Review]") -> None:
    review, show_all = outcome.figures, outcome.request.flag("all")
    output.print_line(review.verdict)
    if rows := review.judged if show_all else review.mistakes[:_MOST_SHOWN]:
        _print_decisions(review, rows)
    if review.judged:
        output.print_line(review.assumption)
    if not review.not_judged:
        return
    click.echo()
    if show_all or outcome.request.flag("explain"):
        lines = [[row.number, row.cards, row.why_not] for row in review.not_judged]
        output.print_table([_("Not judged"), _("Cards"), _("Why not")], lines, left=3)
    else:
        counts = [[reason, output.figure(count, ",.0f")] for reason, count in review.reasons]
        output.print_table([_("Not judged"), _("Hands")], counts)


def _as_json(outcome: "Outcome[Review]") -> dict[str, Any]:
    return outcome.figures.as_json() | outcome.first_written()


@click.command(cls=PayoutsCommand, usual=_USUAL)
@click.argument("histories", nargs=-1, required=True)
@click.option("--payouts", metavar="LADDER", help="Such as 50/30/20, or a file of payouts.")
@click.option("--pool", metavar="AMOUNT", help="The whole prize pool, for payouts that are shares.")
@click.option("--bounties", metavar="AMOUNT", help="The bounty on every head, if hands show none.")
@stakes_options
@click.option(
    "--last-table",
    type=click.Choice(["yes", "no"]),
    help="Whether the table was everyone left, where the hands do not show it.",
)
@click.option("--all", is_flag=True, help="Print every hand, and not only the worst mistakes.")
@click.option("-o", "--output", metavar="FILE", help="Write every hand to a workbook, as .xlsx.")
@structure_option
@decimal_option
@click.option("--encoding", metavar="NAME", help="The files' encoding, such as cp1250.")
@language_option
@job_options
def review(histories: tuple[str, ...], **given: Any) -> int:
    """Rank your all-ins and folds by what they cost.

    HISTORIES are files or folders of tournament hands from PokerStars, GGPoker or Winamax, or - for
    standard input.

    \b
    xlfuncs review hands.txt --payouts 50/30/20 --pool 90 -o review.xlsx
    """
    from xlfuncs.disk.inputs import expand, file_named
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.review import run

    given["output"] = given["output"] and typed_path(given["output"])
    names = [name for name in histories if name != "-"]
    paths = expand(names, suffixes=(".txt",), subfolders=True)
    files = read_files(paths, {"payouts": file_named(given["payouts"])})
    if "-" in histories:
        files = Files([*files.inputs, File("hands", sys.stdin.buffer.read())], files.named)
    return run_job(run, request_of(given), files, command="review", show=_show, as_json=_as_json)
