"""What all commands' options share: a short --help, and their values as a request."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import click

from xlfuncs.cli.settings_file import settings_option
from xlfuncs.errors import Setting
from xlfuncs.request import Request
from xlfuncs.translation import LANGUAGES

_Function = TypeVar("_Function", bound=Callable[..., Any])


class JobCommand(click.Command):
    """Its --help lists the options named in `usual`, and --help-all lists every one."""

    def __init__(self, *arguments: Any, usual: Sequence[str] = (), **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.usual = usual
        if usual:
            self.params.append(
                click.Option(
                    ["--help-all"],
                    is_flag=True,
                    is_eager=True,
                    expose_value=False,
                    callback=_show_all_help,
                    help="Show every option.",
                )
            )

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        by_name = {name: option for option in options for name in option.opts}
        first = [by_name[name] for name in (*self.usual, "--help-all")] if self.usual else options
        sections = {"Options": first}
        if ctx.meta.get(__name__):
            sections["More options"] = [option for option in options if option not in first]
        for title, listed in sections.items():
            with formatter.section(title):
                formatter.write_dl(list(filter(None, (o.get_help_record(ctx) for o in listed))))


def _show_all_help(context: click.Context, _option: click.Parameter, is_given: bool) -> None:
    if is_given:
        context.meta[__name__] = True
        click.echo(context.get_help())
        context.exit()


def option_group(options: Sequence[Callable[[Any], Any]]) -> Callable[[_Function], _Function]:
    """One decorator that adds these options, in this order."""

    def add(command: _Function) -> _Function:
        for option in reversed(options):
            command = option(command)
        return command

    return add


json_option = click.option("--json", is_flag=True, help="Print the results as JSON.")
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="pt is Brazilian Portuguese.",
)
# For every command that reads users' files.
job_options = option_group(
    (
        click.option("--explain", is_flag=True, help="Show how each file was read, in full."),
        click.option("--strict", is_flag=True, help="Fail, and write nothing, on any warning."),
        json_option,
        settings_option,
        click.option(
            "--save-settings",
            type=click.Path(),
            metavar="FILE",
            help="Keep the options that were typed in this settings file, for next time.",
        ),
    )
)


def setting_name(option: click.Parameter) -> str:
    """`--pool-is` is "pool_is". An option with several long names goes by its first."""
    return next(name for name in option.opts if name.startswith("--"))[2:].replace("-", "_")


def settings_of(option: click.Parameter, value: Any) -> Iterator[Setting]:
    for item in value if option.multiple else [value]:
        if item is not None and item is not False:
            yield Setting(setting_name(option), None if item is True else str(item))


def request_of(given: Mapping[str, Any], arguments: Sequence[str] = ()) -> Request:
    """`given` is all that click passed to the running command."""
    parameters = click.get_current_context().command.params
    options = [p for p in parameters if isinstance(p, click.Option) and p.name in given]
    settings = [each for option in options for each in settings_of(option, given[str(option.name)])]
    return Request(tuple(settings), tuple(arguments))
