"""The options that the commands which read files share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli.options import option_group
from xlfuncs.cli.settings_file import file_in_use, settings_option
from xlfuncs.errors import Setting, XlfuncsError

if TYPE_CHECKING:
    from xlfuncs.tables.settings import ReadingSettings
    from xlfuncs.tournaments.settings import TournamentSettings


# The roles that have an option of their own.
_COLUMNS = {
    "player": "players' names",
    "chips": "chip counts",
    "event": "event names",
    "place": "finishing places",
    "prize": "prizes won",
}
DECIMAL_MARKS = {"point": ".", ".": ".", "comma": ",", ",": ","}


class ScopedChoice(click.Choice[str]):
    """Its value may end in @ and the name of a sheet or a file."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        choice, at, scope = str(value).partition("@")
        return super().convert(choice, param, ctx) + at + scope


decimal_option = click.option(
    "--decimal",
    multiple=True,
    type=ScopedChoice(list(DECIMAL_MARKS)),
    metavar="point|comma",
    help="The decimal mark, where a number such as 1.234 leaves it open.",
)
pool_is_option = click.option(
    "--pool-is",
    multiple=True,
    type=ScopedChoice(["whole", "remaining"]),
    help="Whether the pool still includes prizes paid to players who are out.",
)
structure_option = click.option(
    "--structure", metavar="NAME", help="Which structure to read from an HRC file of payouts."
)
bounties_option = click.option(
    "--bounties",
    metavar="AMOUNTS",
    help="The whole bounty on each head: one amount for all, 100/50/200, or Ana=100/Ben=50.",
)

reading_options = option_group(
    (
        click.option(
            "--column",
            multiple=True,
            metavar="ROLE=HEADER",
            help="Say what a column holds, such as prize=Won. May be repeated.",
        ),
        click.option(
            "--ignore",
            multiple=True,
            metavar="HEADER",
            help="Leave out a column, a sheet, or the rows with HEADER=VALUE.",
        ),
        click.option(
            "--only", multiple=True, metavar="HEADER=VALUE", help="Read only the rows that match."
        ),
        click.option(
            "--keep", multiple=True, metavar="NAME", help="Count a row that looks like a total."
        ),
        click.option(
            "--accept",
            multiple=True,
            metavar="ODDITY",
            help="Do not warn of it; the warning names it.",
        ),
        click.option("--cents", is_flag=True, help="The file's money is in cents."),
        click.option(
            "--units",
            multiple=True,
            metavar="whole|cents",
            help="The units of money. For one file or sheet, add its name: cents@online.csv.",
        ),
        click.option(
            "--rows", multiple=True, metavar="ROWS", help="Read these rows alone, such as 3-40."
        ),
        click.option(
            "--skip-rows", multiple=True, metavar="ROWS", help="Leave out rows, such as 7,9-12."
        ),
        click.option("--sheet", metavar="NAME", help="Read this sheet alone."),
        decimal_option,
        click.option(
            "--dates",
            multiple=True,
            type=ScopedChoice(["dmy", "mdy"]),
            help="The order of day and month, if it is in doubt.",
        ),
        click.option("--encoding", metavar="NAME", help="A CSV's encoding, such as cp1250."),
    )
)

stacks_options = option_group(
    (
        click.option("--payouts", metavar="LADDER", help="Such as 50/30/20, or a file of payouts."),
        click.option("--pool", metavar="AMOUNT", help="The prize pool of each event."),
        pool_is_option,
        click.option("--payouts-sheet", metavar="NAME", help="The sheet that lists the payouts."),
        structure_option,
        click.option(
            "--blocks",
            multiple=True,
            type=ScopedChoice(["events", "one"]),
            help="Whether blocks of rows between titles are an event each, or one event.",
        ),
        *(
            click.option(f"--{role}", metavar="COLUMN", help=f"The header or letter of the {what}.")
            for role, what in _COLUMNS.items()
        ),
        reading_options,
    )
)

table_options = option_group((reading_options, settings_option))
tournament_options = option_group(
    (
        stacks_options,
        settings_option,
        click.option("--strict", is_flag=True, help="Fail, and write nothing, on any warning."),
        click.option("--json", "as_json", is_flag=True, help="Print the results as JSON."),
    )
)


def _pairs(name: str, items: Iterable[str], example: Setting) -> dict[str, list[str]]:
    pairs: dict[str, list[str]] = {}
    for item in items:
        key, equals, value = item.partition("=")
        if not (key.strip() and equals):
            raise XlfuncsError.at(Setting(name, item), "it needs an = sign, as in ", example)
        pairs.setdefault(key.strip(), []).append(value.strip())
    return pairs


def pop_reading(given: dict[str, Any]) -> "ReadingSettings":
    """Take the values of `table_options` out of a command's arguments."""
    from xlfuncs.tables.settings import make_reading

    columns = _pairs("column", given.pop("column"), Setting("column", "Won", key="prize"))
    only = _pairs("only", given.pop("only"), Setting("only", "Dockside", key="Club"))
    for name in ("units", "rows", "skip_rows"):
        del given[name]
    given["decimal"] = DECIMAL_MARKS.get(next(reversed(given["decimal"]), ""))
    given["dates"] = next(reversed(given["dates"]), None)
    names = ("ignore", "keep", "accept", "cents", "sheet", "decimal", "dates", "encoding")
    return make_reading(columns, only=only, **{name: given.pop(name) for name in names})


def pop_tournament_settings(given: dict[str, Any]) -> "TournamentSettings":
    """Likewise for `tournament_options`, apart from `strict` and `as_json`."""
    from xlfuncs.tournaments.settings import make_tournament_settings

    if given["payouts"] is not None and given["payouts_sheet"]:
        raise XlfuncsError("--payouts and --payouts-sheet both give the ladder; keep one")
    given |= {name: next(reversed(given[name]), None) for name in ("pool_is", "blocks")}
    for role in _COLUMNS:
        if (header := given.pop(role)) is not None:
            others = (item for item in given["column"] if item.partition("=")[0] != role)
            given["column"] = (*others, f"{role}={header}")
    names = ("payouts", "pool", "pool_is", "blocks", "payouts_sheet", "structure")
    return make_tournament_settings(pop_reading(given), **{name: given.pop(name) for name in names})


def files_read(*ladders: str | None) -> list[Path]:
    """The files among these payouts options, and the settings file. No output may replace them."""
    from xlfuncs.tournaments.payouts.sources import file_named

    return list(filter(None, (*map(file_named, ladders), file_in_use())))
