"""xlfuncs bankroll import: add results to a tracker."""

import os
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.bankroll.options import files_options
from xlfuncs.cli.options import JobCommand, job_options, request_of

if TYPE_CHECKING:
    from xlfuncs.cli.running import Outcome
    from xlfuncs.jobs.bankroll.importing import Imported

_USUAL = (
    *("--into", "--bankroll", "--dry-run", "--currency", "--rate", "--default-kind", "--only"),
    *("--deleted", "--explain", "--json"),
)


@click.command("import", cls=JobCommand, usual=_USUAL)
@click.argument("files", nargs=-1)
@click.option(
    "--into",
    required=True,
    type=click.Path(readable=False),
    metavar="TRACKER.xlsx",
    help="The tracker. It is created if it is missing.",
)
@click.option(
    "--bankroll", metavar="AMOUNT", help="The money you have to play with now, after these games."
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
@files_options
@job_options
def import_(files: tuple[str, ...], **given: Any) -> int:
    """Add results to a tracker, leaving out those it has.

    FILES are files, folders or zips: your own log, another tracker, or the exports of PokerStars,
    GGPoker, WPN, Winamax, 888poker, Bodog, CoinPoker, PokerTracker, SharkScope or Poker Bankroll
    Tracker. All that you typed in the tracker is kept.
    """
    from xlfuncs.bankroll.reading import SUFFIXES
    from xlfuncs.cli.running import read_files, run_job
    from xlfuncs.disk.inputs import expand
    from xlfuncs.errors import Location, XlfuncsError
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.bankroll.importing import run

    if not files and given["bankroll"] is None:
        raise click.UsageError("Missing argument 'FILES...'.", click.get_current_context())
    tracker = typed_path(given["into"])
    inputs = expand(files, [tracker], suffixes=SUFFIXES, subfolders=True)
    if files and not inputs:
        problem = "a tracker cannot be imported into itself; name an export"
        inputs = [XlfuncsError.at(Location.of(tracker), problem)]
    exists = os.path.exists(tracker)  # noqa: PTH110 (pathlib raises for a faulty name)
    named = read_files(named={"into": tracker if exists else None}).named
    return run_job(
        lambda request, read: run(request, replace(read, named=named)),
        request_of(given | {"into": tracker}),
        read_files(inputs),
        command="bankroll import",
        show=_show,
        as_json=_as_json,
    )


def _is_unsaved(outcome: "Outcome[Imported]") -> bool:
    return bool(outcome.result.outputs) and not outcome.written


def _as_json(outcome: "Outcome[Imported]") -> dict[str, Any]:
    if _is_unsaved(outcome):
        return {}
    return outcome.figures.as_json() | {
        "reading": [account.as_json() for account in outcome.result.reading],
        "notes": outcome.result.messages("note"),
        "warnings": outcome.result.messages("warning"),
    }


def _show(outcome: "Outcome[Imported]") -> None:
    if _is_unsaved(outcome):
        return
    if outcome.request.flag("explain"):
        lines = [line for account in outcome.result.reading for line in account.lines()]
    else:
        lines = [each.message for each in outcome.result.findings if each.code == "read"]
    for line in (*lines, *outcome.figures.sentences(is_dry_run=outcome.request.flag("dry_run"))):
        output.print_line(line)
    if outcome.figures.deleted:
        output.print_line("To bring deleted rows back, add --deleted restore")
