"""xlfuncs bankroll upgrade: an older tracker's rows and settings in a new one."""

from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import json_option, request_of

if TYPE_CHECKING:
    from xlfuncs.cli.running import Outcome
    from xlfuncs.jobs.bankroll.upgrade import Upgraded


@click.command()
@click.argument("tracker")
@click.option(
    "-o", "--output", metavar="FILE.xlsx", help="The new tracker.  [default: NAME-v3.xlsx]"
)
@json_option
def upgrade(tracker: str, **given: Any) -> int:
    """Move an older tracker's rows and settings to a new file.

    TRACKER is left as it is. Anything of yours that cannot be carried is named. A tracker
    of the present format that is nearly full gets more room.
    """
    from xlfuncs.cli.running import read_files, run_job
    from xlfuncs.disk.outputs import refuse_if_read
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.bankroll.upgrade import run

    if given["output"]:
        refuse_if_read(typed_path(given["output"]), [typed_path(tracker)])
    files = read_files([typed_path(tracker)])
    return run_job(
        run, request_of(given), files, command="bankroll upgrade", show=_show, as_json=_as_json
    )


def _show(outcome: "Outcome[Upgraded]") -> None:
    if outcome.written:
        output.print_line(" ".join(outcome.figures.sentences()))


def _as_json(outcome: "Outcome[Upgraded]") -> dict[str, Any]:
    written = outcome.first_written()
    return outcome.figures.as_json() | {
        "written": written["output"],
        "backup": written["backup"],
        "warnings": outcome.result.messages("warning"),
    }
