"""xlfuncs fill."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.reading import (
    bounties_option,
    files_read,
    pop_tournament_settings,
    tournament_options,
)
from xlfuncs.errors import XlfuncsError

if TYPE_CHECKING:
    from xlfuncs.jobs.fill import Filled, FillJob
    from xlfuncs.tournaments.icm_columns import Valuation


def _table_as_json(valuation: "Valuation") -> dict[str, Any]:
    entrants, table = valuation.entrants, valuation.entrants.table
    fields = {
        "row": table.rows,
        "event": [entrants.events.names[code] or None for code in entrants.events.codes],
        "player": [entrants.name(index) or None for index in range(len(table.rows))],
        "chips": entrants.chips.tolist(),
    } | {column.header: column.values.tolist() for column in valuation.columns}
    return {
        "sheet": table.sheet.name or None,
        "columns": {role: table.headers[column] for role, column in table.roles.items()},
        "payouts": valuation.payouts_source,
        "rows": [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)],
    }


def _print(filled: "Filled", status: str) -> None:
    from xlfuncs.numerals import counted

    for line in filled.account.lines():
        output.print_line(line)
    valued = sum(valuation.events_valued for valuation in filled.valuations)
    events = sum(len(valuation.entrants.events.names) for valuation in filled.valuations)
    output.print_line(f"  valued {valued:,} of {counted(events, 'event')}")
    output.print_warnings(filled.warnings)
    if filled.written:
        output.print_written(filled.written, filled.backup)
    elif status == "stale":
        output.print_line(f"{filled.stale}; run xlfuncs fill")
    elif status == "current":
        output.print_line(f"{filled.path}: the ICM columns are up to date")


def _fill_one(
    job: "FillJob", item: Path | XlfuncsError, step: str, as_json: bool
) -> dict[str, Any]:
    report: dict[str, Any] = {"file": str(item) if isinstance(item, Path) else None}
    report |= {"status": "error", "message": None, "output": None, "backup": None}
    report |= {"warnings": [], "tables": [], "reading": []}
    try:
        if isinstance(item, XlfuncsError):
            raise item
        with output.progress(f"{step}{item}"):
            filled = job.run(item)
        report |= {"warnings": filled.warnings, "message": filled.stale}
        if not (job.strict and filled.warnings):
            report["status"] = (
                "filled" if filled.written else "stale" if filled.stale else "current"
            )
        if as_json:
            report["output"] = str(filled.written) if filled.written else None
            report["backup"] = str(filled.backup) if filled.backup else None
            report["reading"] = [filled.account.as_json()]
            report["tables"] = [_table_as_json(valuation) for valuation in filled.valuations]
        else:
            _print(filled, report["status"])
        if report["status"] == "error":
            raise XlfuncsError(f"{item}: nothing was written; mend the warnings, or drop --strict")
    except XlfuncsError as error:
        report["message"] = str(error)
        output.print_error(str(error))
    return report


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("-o", "--output", "out", type=click.Path(), help="The file or folder to write to.")
@click.option("--in-place", is_flag=True, help="Update the file itself.")
@click.option(
    "--check", is_flag=True, help="Write nothing; exit 1 if columns are missing or stale."
)
@click.option(
    "--places",
    type=click.IntRange(0, 100),
    default=0,
    metavar="N",
    help="Add the chances of the top N places.",
)
@bounties_option
@tournament_options
def fill(
    files: tuple[str, ...],
    out: str | None,
    in_place: bool,
    check: bool,
    places: int,
    strict: bool,
    as_json: bool,
    **given: Any,
) -> int:
    """Add ICM columns to tournament and league files.

    FILES are workbooks, CSV files, pasted lists, folders or wildcards. Each is written as
    NAME.icm.EXT beside the original, with everything else in it kept. Columns are found by their
    headers; give "none" to ignore one.
    """
    from xlfuncs.disk import inputs
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.fill import FillJob

    if out and in_place:
        raise XlfuncsError("-o and --in-place both say where to write; keep one")
    items = inputs.expand(files)
    target = typed_path(out) if out else None
    if target and not target.is_dir() and len(items) > 1:
        raise XlfuncsError(f"-o {out}: with several files it must be a folder; create it first")
    also_read = files_read(given["payouts"])
    settings = pop_tournament_settings(given)
    job = FillJob(settings, places, target, in_place, check, strict, also_read, given["bounties"])
    job.reserve(item for item in items if isinstance(item, Path))
    reports = [
        _fill_one(job, item, f"{number} of {len(items)}: " * (len(items) > 1), as_json)
        for number, item in enumerate(items, 1)
    ]
    if as_json:
        accounts = [account for report in reports for account in report.pop("reading")]
        output.print_json({"files": reports, "reading": accounts})
    statuses = {report["status"] for report in reports}
    return output.BAD_INPUT if "error" in statuses else output.CHECK_FAILED * ("stale" in statuses)
