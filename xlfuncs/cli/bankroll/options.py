"""The options of every command that reads a player's results."""

from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli.bankroll.importing_answers import answer_options
from xlfuncs.cli.options import option_group
from xlfuncs.cli.reading import pop_reading, reading_options, table_options

if TYPE_CHECKING:
    from xlfuncs.bankroll.sources import ResultsOptions

_MONEY_OPTIONS = (
    click.option(
        "--currency",
        metavar="CODE",
        help="The currency to count in. Others need --rate, or are left out.",
    ),
    click.option(
        "--rate",
        "rates",
        multiple=True,
        metavar="CODE=RATE",
        help="What one unit of another currency is worth, such as EUR=1.08. May be repeated.",
    ),
    click.option(
        "--default-kind",
        metavar="KIND",
        help="The kind of games that a file gives none for, such as Cash.  [default: Other]",
    ),
)
# For a job. Add `job_options` beside it.
files_options = option_group((*_MONEY_OPTIONS, reading_options, answer_options))
results_options = option_group(
    (
        *_MONEY_OPTIONS,
        table_options,
        click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    )
)


def to_options(given: dict[str, Any]) -> "ResultsOptions":
    from xlfuncs.bankroll import currencies
    from xlfuncs.bankroll.sources import ResultsOptions

    return ResultsOptions(
        currency=currencies.code(given["currency"] or ""),
        rates=currencies.parse_rates(given["rates"]),
        default_kind=given["default_kind"] or "",
        reading=pop_reading(dict(given)),
    )
