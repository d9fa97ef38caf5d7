"""xlfuncs bankroll import: add results to a tracker."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.bankroll.options import results_options, to_options

if TYPE_CHECKING:
    from xlfuncs.jobs.bankroll.importing import Imported


@click.command("import")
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
@click.option("--dry-run", is_flag=True, help="Say what would be added, and write nothing.")
@results_options
def import_(
    files: tuple[str, ...],
    into: str,
    bankroll: str | None,
    dry_run: bool,
    as_json: bool,
    **given: Any,
) -> int:
    """Add results to a tracker, leaving out those it has.

    FILES are files, folders or zips: your own log, another tracker, or the exports of PokerStars,
    GGPoker, WPN, Winamax, 888poker, Bodog, CoinPoker, PokerTracker, SharkScope or Poker Bankroll
    Tracker. All that you typed in the tracker is kept.
    """
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.bankroll.importing import import_results
    from xlfuncs.tables import typed

    if not files and bankroll is None:
        raise click.UsageError("Missing argument 'FILES...'.", click.get_current_context())
    tracker, options = typed_path(into), to_options(given)
    funds = None if bankroll is None else typed.amount(bankroll, "--bankroll", given["decimal"])
    with output.progress(f"Updating {tracker}"):
        done = import_results(files, tracker, options, bankroll=funds, dry_run=dry_run)
    if as_json:
        output.print_json(asdict(done))
    else:
        _print(done, dry_run)
    return 0


def _print(done: "Imported", dry_run: bool) -> None:
    from xlfuncs.numerals import counted

    for note in done.notes:
        output.print_line(note)
    output.print_warnings(done.warnings)
    target = f"a new tracker, {done.tracker}" if done.created else done.tracker
    if done.games or done.transfers:
        net = f"{output.figure(done.profit, '+,.2f')} {done.currency}".strip()
        added = f"{counted(done.games, 'game')} (net {net})"
        if done.transfers:
            added += f" and {counted(done.transfers, 'transfer')}"
        output.print_line(f"{'Would add' if dry_run else 'Added'} {added} to {target}")
    elif done.bankroll is None:
        output.print_line(f"Nothing to add to {target}")
    if done.bankroll is not None:
        amount = f"{output.figure(done.bankroll)} {done.currency}".strip()
        verb = "Would set" if dry_run else "Set"
        output.print_line(f"{verb} the bankroll to {amount} in {done.tracker}")
