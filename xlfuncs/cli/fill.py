"""xlfuncs fill."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.options import job_options, request_of
from xlfuncs.cli.reading import bounties_option, stacks_options
from xlfuncs.cli.running import Outcome, read_files, run_job
from xlfuncs.cli.stacks import PayoutsCommand
from xlfuncs.errors import Setting, XlfuncsError

if TYPE_CHECKING:
    from xlfuncs.jobs.fill import FilledFile

_USUAL = (
    *("--payouts", "--pool", "--bounties", "--places", "--output", "--in-place", "--check"),
    *("--sheet", "--column", "--explain"),
)


def _show(outcome: "Outcome[list[FilledFile]]") -> None:
    from xlfuncs.reading.account import Account, account_lines

    explain = outcome.request.flag("explain")
    accounts = [account for account in outcome.result.reading if isinstance(account, Account)]
    stopped = {filled.file for filled in outcome.figures if not (filled.tables or explain)}
    for line in account_lines([a for a in accounts if a.file not in stopped], explain=explain):
        output.print_line(line)
    for filled in outcome.figures:
        is_alone = len(outcome.figures) == 1
        if filled.status in ("stale", "current") or (filled.status == "filled" and is_alone):
            output.print_line(filled.verdict)


def _file_as_json(filled: "FilledFile", outcome: "Outcome[list[FilledFile]]") -> dict[str, Any]:
    report = filled.as_json() | {"backup": outcome.written.get(filled.output or "")}
    if filled.output and filled.output not in outcome.written:
        errors = outcome.result.messages("error")
        message = next((error for error in errors if filled.output in error), errors[0])
        report |= {"status": "error", "message": message, "output": None}
    return report


def _as_json(outcome: "Outcome[list[FilledFile]]") -> dict[str, Any]:
    return {
        "files": [_file_as_json(filled, outcome) for filled in outcome.figures],
        "reading": [account.as_json() for account in outcome.result.reading],
    }


@click.command(cls=PayoutsCommand, usual=_USUAL)
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--output", "out", type=click.Path(), help="The file or folder to write to.")
@click.option("--in-place", is_flag=True, help="Update the file itself.")
@click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 if columns are missing or stale."
)
@click.option(
    "--places",
    type=click.IntRange(0, 100),
    metavar="N",
    help="Add the chances of the top N places.",
)
@bounties_option
@stacks_options
@job_options
def fill(files: tuple[str, ...], out: str | None, **given: Any) -> int:
    """Add each player's ICM value to your files of chip counts.

    FILES are workbooks, CSV files, pasted lists, folders or wildcards. Each is written as
    NAME.icm.EXT beside the original, with everything else in it kept.
    """
    from xlfuncs.disk import inputs
    from xlfuncs.jobs.fill import FilledFile, run
    from xlfuncs.jobs.job import Result
    from xlfuncs.request import Files, Request

    items, request = inputs.expand(files), request_of(given)
    named = {"payouts": inputs.file_named(given["payouts"])}
    if out:
        setting, copies = _where_to_write(out, items)
        request = request.adding([setting])
        named |= {str(copy): copy for copy in copies if given["check"]}
    statuses: set[str] = set()

    def noting_statuses(request: Request, files: Files) -> Result[list[FilledFile]]:
        result = run(request, files)
        statuses.update(filled.status for filled in result.figures or ())
        return result

    read = read_files(items, named)
    code = run_job(noting_statuses, request, read, command="fill", show=_show, as_json=_as_json)
    return code or output.CHECK_FAILED * ("stale" in statuses)


def _where_to_write(out: str, items: list[Path | XlfuncsError]) -> tuple[Setting, list[Path]]:
    """And the filled copies that are there already."""
    import os

    from xlfuncs.files import identity, typed_path
    from xlfuncs.formats.save import is_filled_copy

    target = typed_path(out)
    # The job knows a file by its name alone, so one that it reads must go by the same name.
    paths = [item for item in items if isinstance(item, Path)]
    known = (*paths, *(path.parent for path in paths))
    target = next((path for path in known if identity(path) == identity(target)), target)
    if os.path.isdir(target):  # noqa: PTH112
        copies = [path for path in target.iterdir() if is_filled_copy(path) and path.is_file()]
        return Setting("output_folder", str(target)), copies
    if len(items) > 1:
        problem = "with several files it must be a folder; create it first"
        raise XlfuncsError.at(Setting("output", out), problem)
    return Setting("output", str(target)), [target] * os.path.isfile(target)  # noqa: PTH113
