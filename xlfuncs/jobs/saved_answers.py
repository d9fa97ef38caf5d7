"""Answers as the text of a settings file, so that the next file of that shape needs none."""

from collections.abc import Collection, Iterable, Sequence

import tomlkit

from xlfuncs.errors import Setting


def with_settings(
    toml: str, command: Sequence[str], settings: Iterable[Setting], repeatable: Collection[str]
) -> str:
    """A settings file's text with these added under the command's name, its comments kept.

    `command` is such as ("bankroll", "import"). A `repeatable` setting adds to those of its name.
    """
    document = tomlkit.parse(toml)
    section = document
    for name in command:
        section = section.setdefault(name, tomlkit.table())
    for setting in settings:
        key = setting.name.replace("_", "-")
        stored = section.pop(setting.name, None) or section.pop(key, None)
        if setting.value is None:
            section[key] = True
        elif setting.name in repeatable:
            section[key] = list(dict.fromkeys([*_as_typed(stored), setting.typed]))
        else:
            section[key] = setting.typed
    return tomlkit.dumps(document)


def _as_typed(stored: object) -> list[str]:
    """A settings file may hold one value, a list of them, or a table of KEY = VALUE."""
    if isinstance(stored, dict):
        return [f"{key}={text}" for key, value in stored.items() for text in _as_typed(value)]
    if isinstance(stored, list):
        return [str(item) for item in stored]
    return [] if stored is None else [str(stored)]
