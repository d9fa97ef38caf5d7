"""`--settings FILE`: a command's options, read from a TOML file."""

from collections.abc import Callable, Iterator, Mapping
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import click
from click.core import ParameterSource

from xlfuncs.errors import Location, XlfuncsError

_Command = TypeVar("_Command", bound=Callable[..., Any])

# Options whose value is a file only if there is such a file.
_MAY_BE_FILES = ("LADDER",)


def settings_option(command: _Command) -> _Command:
    """Let the command take any of its options from a file. Those that are typed come first."""

    @wraps(command)
    def with_settings(**given: Any) -> Any:
        return command(**_with_repeated_options(click.get_current_context(), given))

    option = click.option(
        "--settings",
        type=click.Path(path_type=Path),
        is_eager=True,
        expose_value=False,
        callback=_load,
        help="A TOML file that holds any of these options.",
    )
    return cast(_Command, option(with_settings))


def _load(context: click.Context, _option: click.Parameter, path: Path | None) -> None:
    if path is None:
        return
    parameters = _parameters_by_key(context.command)
    defaults = {}
    for key, value in _entries(read_settings(path), context):
        parameter = parameters.get(key.replace("_", "-"))
        where = Location(str(path), cell=f'"{key}"', unit="key")
        if parameter is None:
            raise XlfuncsError.at(where, _unknown_key(key, context, list(parameters)))
        typed = _as_typed(value, parameter, path.parent, where)
        try:
            parameter.type_cast_value(context, typed)
        except click.BadParameter as error:
            raise XlfuncsError.at(where, error.message) from None
        defaults[str(parameter.name)] = typed
    context.default_map = defaults
    context.meta[__name__] = path


def file_in_use() -> Path | None:
    """The running command's settings file, which it must not write over."""
    path: Path | None = click.get_current_context().meta.get(__name__)
    return path


def read_settings(path: Path) -> dict[str, Any]:
    import tomllib

    from xlfuncs import files
    from xlfuncs.formats.text import read_text

    try:
        return tomllib.loads(read_text(path, files.read_bytes(path))[0].lstrip("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise XlfuncsError.at(
            Location.of(path), f'this is not valid TOML: {error}; write each line as key = "value"'
        ) from None


def command_path(context: click.Context) -> list[str]:
    """Such as ["bankroll", "import"], which is the command's section in a settings file."""
    return [*command_path(context.parent), str(context.info_name)] if context.parent else []


def _parameters_by_key(command: click.Command) -> dict[str, click.Parameter]:
    """An option goes by its long name, and the files by `files`."""
    return {
        name.removeprefix("--"): parameter
        for parameter in command.params
        for name in parameter.opts
        if parameter.expose_value and (name.startswith("--") or not name.startswith("-"))
    }


def _entries(settings: Mapping[str, Any], context: click.Context) -> Iterator[tuple[str, Any]]:
    """The keys for every command, then those under `[bankroll]` and `[bankroll.report]`."""
    contexts = [context]
    while contexts[0].parent:
        contexts.insert(0, contexts[0].parent)
    for level, below in zip(contexts, [*contexts[1:], None], strict=True):
        group = level.command
        commands = group.list_commands(level) if isinstance(group, click.Group) else []
        sections = {k: v for k, v in settings.items() if k in commands and isinstance(v, dict)}
        yield from ((key, value) for key, value in settings.items() if key not in sections)
        settings = sections.get(str(below.info_name), {}) if below else {}


def _unknown_key(key: str, context: click.Context, known: list[str]) -> str:
    import difflib

    problem = f"{context.command_path} has no such option; "
    if close := difflib.get_close_matches(key, known, 1):
        return problem + f'did you mean "{close[0]}"?'
    return problem + "remove it, or put it under its own command's name, such as [league]"


def _as_typed(value: Any, parameter: click.Parameter, folder: Path, where: Location) -> Any:
    """The value as it would have come from the command line."""
    if isinstance(parameter, click.Option) and parameter.is_flag:
        if not isinstance(value, bool):
            raise XlfuncsError.at(where, "it must be true or false, without quotes")
        return value
    if isinstance(value, dict):
        items = [f"{key}={_text(item, where)}" for key, v in value.items() for item in _items(v)]
    else:
        items = [_text(item, where) for item in _items(value)]
    items = [_beside_settings(item, parameter, folder) for item in items]
    if parameter.multiple or parameter.nargs == -1:
        return items
    if isinstance(value, list) and all(type(item) in (int, float) for item in value):
        return "/".join(items)  # a ladder or a table of points
    if len(items) != 1:
        raise XlfuncsError.at(where, "it takes one value")
    return items[0]


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any, where: Location) -> str:
    if isinstance(value, bool | dict | list):
        raise XlfuncsError.at(where, "it must be a number, or text in quotes")
    has_three_decimals = isinstance(value, float) and len(str(value).partition(".")[2]) == 3
    return str(value) + "0" * has_three_decimals  # as text, 1.085 could be a thousand and more


def _beside_settings(text: str, parameter: click.Parameter, folder: Path) -> str:
    """A path counts from the settings file's folder, so that it works from anywhere."""
    import os

    is_path = isinstance(parameter.type, click.Path) or parameter.name == "files"
    beside = folder / text
    may_be_file = parameter.metavar in _MAY_BE_FILES and os.path.isfile(beside)  # noqa: PTH113
    return str(beside) if (is_path or may_be_file) and not text.startswith("~") else text


def _with_repeated_options(context: click.Context, given: dict[str, Any]) -> dict[str, Any]:
    """An option that may be repeated adds to the file's, except where both give one KEY=."""
    merged = dict(given)
    for parameter in context.command.params:
        name = str(parameter.name)
        stored = (context.default_map or {}).get(name)
        is_typed = context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        if stored and is_typed and parameter.multiple:
            typed_keys = {_key(item) for item in given[name]} if name != "ignore" else set()
            kept = [item for item in stored if _key(item) not in typed_keys]
            merged[name] = (*parameter.type_cast_value(context, kept), *given[name])
    return merged


def _key(item: object) -> str:
    return str(item).partition("=")[0].casefold().replace("_", "-")
