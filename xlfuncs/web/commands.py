"""What the app knows of the command line, so that its answers are the commands' own options."""

from collections.abc import Mapping, Sequence
from functools import cache

import click

from xlfuncs import cli
from xlfuncs.cli.options import setting_name
from xlfuncs.errors import Setting
from xlfuncs.jobs.job import Output

# They concern a terminal or a disk, and a page has neither.
_NOT_ON_A_PAGE = ("json", "text", "explain", "strict", "in_place", "check", "dry_run")


@cache
def options_of(command: tuple[str, ...]) -> dict[str, click.Option]:
    """By the name of their setting."""
    found: click.Command | None = cli.xlfuncs
    for name in command:
        assert isinstance(found, click.Group)
        found = found.get_command(click.Context(found), name)
    assert found
    options = (each for each in found.params if isinstance(each, click.Option))
    return {
        setting_name(option): option
        for option in options
        if not isinstance(option.type, click.Path) and setting_name(option) not in _NOT_ON_A_PAGE
    }


def settings_file(by_command: Mapping[tuple[str, ...], Sequence[Setting]]) -> Output:
    from xlfuncs.jobs.saved_answers import with_settings

    text = ""
    for command, settings in by_command.items():
        repeatable = [name for name, option in options_of(command).items() if option.multiple]
        text = with_settings(text, command, settings, repeatable)
    return Output("xlfuncs-settings.toml", text.encode())
