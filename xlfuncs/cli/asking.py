"""Putting a job's question to the person at the terminal, and keeping the answers."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from click.core import ParameterSource

from xlfuncs import files
from xlfuncs.cli import output
from xlfuncs.cli.options import setting_name, settings_of
from xlfuncs.cli.settings_file import command_path, file_in_use, read_settings
from xlfuncs.errors import Setting
from xlfuncs.findings import Answer, Finding
from xlfuncs.request import Files

_USUAL_SETTINGS_FILE = Path("xlfuncs-settings.toml")
# They say what to do with one run's results, and not how to read files or what the rules are.
_NOT_SAVED = ("output", "into", "in_place", "json", "text", "explain", "save_settings")


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: Finding) -> Answer | None:
    """None if no answer fits."""
    output.print_level("question", question.message)
    for number, answer in enumerate(question.answers, 1):
        output.print_aside(f"  {number}. {answer.label}")
    output.print_aside("  0. None of these")
    choices = click.IntRange(0, len(question.answers))
    number = click.prompt("Your answer", type=choices, err=True)
    return question.answers[number - 1] if number else None


def offer_to_save(answers: Sequence[Answer]) -> None:
    settings = [setting for answer in answers if answer.is_lasting for setting in answer.settings]
    path = file_in_use() or _USUAL_SETTINGS_FILE
    if settings and click.confirm(f"Keep these answers in {path} for next time?", err=True):
        save_settings(path, settings)


def typed_settings(read: Files, saved_in: Path) -> list[Setting]:
    """The options on the command line, as a settings file must hold them."""
    context = click.get_current_context()
    settings: list[Setting] = []
    for option in context.command.params:
        source = context.get_parameter_source(str(option.name))
        is_typed = isinstance(option, click.Option) and source is ParameterSource.COMMANDLINE
        if not (is_typed and option.expose_value) or setting_name(option) in _NOT_SAVED:
            continue
        value = context.params[str(option.name)]
        if file := read.named.get(setting_name(option)):
            value = os.path.relpath(file.name, saved_in.parent)
        settings += settings_of(option, value)
    return settings


def save_settings(path: Path, settings: Sequence[Setting]) -> None:
    from xlfuncs.formats.text import read_text
    from xlfuncs.jobs.saved_answers import with_settings

    context = click.get_current_context()
    as_read, old_text = None, ""
    if path.exists():
        read_settings(path)  # it refuses whatever is no settings file
        as_read = files.read_bytes(path)
        old_text = read_text(path, as_read)[0].lstrip("\ufeff")
    repeatable = [setting_name(option) for option in context.command.params if option.multiple]
    text = with_settings(old_text, command_path(context), settings, repeatable)
    with files.updating(path, as_read) as stream:
        stream.write(text.encode())
    output.print_aside(f"Saved. Next time, add {Setting('settings', str(path))}")
