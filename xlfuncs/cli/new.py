"""xlfuncs new: a copy of a ready-made workbook, or the Excel add-in."""

import click

from xlfuncs.cli.output import print_line, print_table
from xlfuncs.templates.catalog import TEMPLATES
from xlfuncs.translation import LANGUAGES

_ADD_IN = "addin"
_ROWS = [
    *((name, template.file_name, template.summary) for name, template in TEMPLATES.items()),
    (_ADD_IN, "xlfuncs.xlam", "the Excel for Windows add-in, for this computer"),
]
_LISTING = "\n".join(f"  {name:<16}{summary}" for name, _, summary in _ROWS)


@click.command(epilog=f"\b\nWorkbooks:\n{_LISTING}")
@click.argument(
    "name",
    type=click.Choice([*TEMPLATES, _ADD_IN], case_sensitive=False),
    required=False,
    metavar="[WORKBOOK]",
)
@click.argument("path", default=".")
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="pt is Brazilian Portuguese, for the deal sheet and the league.",
)
def new(name: str | None, path: str, language: str) -> int:
    """Write a ready-made workbook, such as the deal sheet.

    PATH is a file name or a folder; the default is the current folder. An existing file is never
    overwritten. With no WORKBOOK, list them.
    """
    if name is None:
        print_table(("Workbook", "File", "Use"), _ROWS, left=3)
        print_line("To write one: xlfuncs new deal")
        return 0
    from xlfuncs.jobs.new import write_add_in, write_template

    if name == _ADD_IN:
        written, advice = write_add_in(path, language)
    else:
        written, advice = write_template(name, path, language), []
    for line in (f"Wrote {written}", *advice):
        print_line(line)
    return 0
