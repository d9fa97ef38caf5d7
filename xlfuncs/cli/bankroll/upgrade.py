"""xlfuncs bankroll upgrade: an older tracker's rows and settings in a new one."""

from dataclasses import asdict

import click

from xlfuncs.cli import output


@click.command()
@click.argument("tracker")
@click.option(
    "-o",
    "--output",
    "target",
    metavar="FILE.xlsx",
    help="The new tracker.  [default: NAME-v2.xlsx]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def upgrade(tracker: str, target: str | None, as_json: bool) -> int:
    """Move an older tracker's rows and settings to a new file.

    TRACKER is left as it is. Anything of yours that cannot be carried is named.
    """
    from xlfuncs.files import typed_path
    from xlfuncs.jobs.bankroll.upgrade import upgrade_tracker
    from xlfuncs.numerals import counted

    with output.progress(f"Upgrading {tracker}"):
        done = upgrade_tracker(typed_path(tracker), typed_path(target) if target else None)
    if as_json:
        output.print_json(asdict(done))
        return 0
    output.print_warnings(done.warnings)
    output.print_line(
        f"Carried {counted(done.rows, 'row')} and every setting. Colours and other formatting of "
        f"your own stay in {tracker}, which is unchanged."
    )
    output.print_written(done.written, done.backup)
    return 0
