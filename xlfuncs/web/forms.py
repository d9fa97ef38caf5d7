"""What a tool's screens are made of: views of a job's result, fields, and downloads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from xlfuncs.errors import Setting
from xlfuncs.jobs.job import Job

# A comma parts a list only before a space, since "Tom=32,50" is one amount.
_BETWEEN_ITEMS = re.compile(r"[;\n]|,\s")


@dataclass(frozen=True)
class Field:
    """A box that stands for one of the command's options."""

    setting: str
    label: str
    example: str = ""
    kind: Literal["text", "number", "list", "tick"] = "text"
    choices: Mapping[str, str] = field(default_factory=dict)  # value -> label
    key: str | None = None  # of a KEY=VALUE option

    @property
    def name(self) -> str:
        return f"{self.setting}-{self.key}" if self.key else self.setting

    def stands_for(self, setting: Setting) -> bool:
        is_its_key = not self.key or setting.typed.startswith(f"{self.key}=")
        return setting.name == self.setting and is_its_key

    def holding(self, setting: Setting, typed: Mapping[str, str]) -> str:
        """What the box holds once the setting is put into it."""
        value = setting.typed.removeprefix(f"{self.key}=") or "on"
        earlier = typed.get(self.name) if self.kind == "list" else None
        return f"{earlier}; {value}" if earlier else value

    def settings(self, typed: str) -> Iterator[Setting]:
        items = _BETWEEN_ITEMS.split(typed) if self.kind == "list" else [typed]
        for item in filter(None, map(str.strip, items)):
            yield Setting(self.setting, None if self.kind == "tick" else item, self.key)


@dataclass(frozen=True)
class Download:
    """The file that a job writes when it is given these settings."""

    label: str
    settings: tuple[Setting, ...] = ()


@dataclass(frozen=True)
class View:
    """One tab. Its template, in views/, is given the figures of its job."""

    name: str
    title: str
    command: tuple[str, ...]  # that runs the same job, such as ("bankroll", "report")
    job: Job[Any]
    fields: Sequence[Field] = ()
    downloads: Mapping[str, Download] = field(default_factory=dict)


@dataclass(frozen=True)
class Tool:
    name: str
    title: str
    purpose: str
    takes: str  # what to drop or paste
    views: Sequence[View]
    fields_title: str
    fields: Sequence[Field]  # for every view
    rare_fields: Sequence[Field] = ()
    roles: Sequence[str] = ()  # the usual ones for its columns
    is_typed: bool = False  # its input is more often typed than dropped
    shows_fields: bool = False  # at once, since it gives nothing without them
    sample: str = ""  # shown in the empty box for typing

    def fields_of(self, view: View) -> list[Field]:
        return [*self.fields, *self.rare_fields, *view.fields]
