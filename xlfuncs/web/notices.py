"""A finding as a page shows it: each option that it names becomes something to tap."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import click

from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Finding
from xlfuncs.request import Request
from xlfuncs.translation import _
from xlfuncs.web.forms import Field
from xlfuncs.web.taps import Tap


class Words(NamedTuple):
    text: str
    field: str = ""  # the name of the box that they lead to


class Offer(NamedTuple):
    """An option that has no box on the page. Its value may be only an example."""

    setting: str
    label: str
    value: str | None  # None if it takes none


class Notice(NamedTuple):
    level: str
    words: list[Words]
    answers: list[Tap]
    offers: list[Offer]


def _spoken(setting: Setting) -> str:
    return setting.name.replace("_", " ")


def notice(
    finding: Finding, request: Request, fields: Sequence[Field], options: Mapping[str, click.Option]
) -> Notice:
    stated = [(setting.name, setting.typed) for setting in request.settings]
    words, offers = [], []
    for part in Message(finding.message).parts:
        if not isinstance(part, Setting):
            words.append(Words(str(part)))
        elif field := next((each for each in fields if each.stands_for(part)), None):
            words.append(Words(_(field.label), field.name))
            if value := part.typed.removeprefix(f"{field.key}="):
                words.append(Words(f" “{value}”"))
        else:
            words.append(Words(f"“{_spoken(part)} {part.typed}".rstrip() + "”"))
            if part.name in options and (part.name, part.typed) not in stated:
                typed = None if options[part.name].is_flag else part.typed
                offers.append(Offer(part.name, _spoken(part), typed))
    return Notice(finding.level, words, list(map(Tap.of, finding.answers)), offers)
