"""Finding the extension's calls in a formula, as Calc's API spells it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

# Saved .ods files hold these names, so they can never change.
SERVICE = "org.xlfuncs.Functions"
NO_ROOM = "XLFUNCS_NO_ROOM"

_CALL = re.compile(re.escape(SERVICE) + r"\.(\w+)\(", re.IGNORECASE)
# Text, a quoted sheet name, or any other one character.
_PIECE = re.compile(r"\"[^\"]*\"|'[^']*'|.", re.DOTALL)
_WITHOUT_ROOM = re.compile(
    rf'={re.escape(SERVICE)}\.{NO_ROOM}\("([^"]*)";(.*)\)', re.IGNORECASE | re.DOTALL
)

# A function's name, and the positions of the arguments that are not left out.
if TYPE_CHECKING:
    Form = tuple[str, tuple[int, ...]]


class Call(NamedTuple):
    name: str
    arguments: tuple[str, ...]

    @property
    def form(self) -> Form:
        return self.name, tuple(at for at, text in enumerate(self.arguments) if text)


def calls_in(formula: str) -> list[Call]:
    """From left to right, so a call comes before those inside it."""
    found = _CALL.finditer(formula)
    return [Call(call[1].upper(), _arguments(formula[call.end() :])) for call in found]


def _arguments(text: str) -> tuple[str, ...]:
    """The arguments of a call, from the text that follows its opening bracket."""
    arguments, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("(", "{")) - (piece in (")", "}"))
        if depth < 0:
            break
        if piece == ";" and depth == 0:
            arguments.append("")
        else:
            arguments[-1] += piece
    return tuple(argument.strip() for argument in arguments)


def without_room(formula: str, reason: str) -> str:
    """The formula inside a call that gives an error, and that shows the reason to its reader."""
    return f'={SERVICE.upper()}.{NO_ROOM}("{reason}";{formula[1:]})'


def why_no_room(formula: str) -> str:
    found = _WITHOUT_ROOM.fullmatch(formula)
    return found[1] if found else ""


def as_typed(formula: str) -> str:
    """Without the braces of an array formula, and without what `without_room` added."""
    if formula.startswith("{="):
        formula = formula[1:-1]
    found = _WITHOUT_ROOM.fullmatch(formula)
    return f"={found[2]}" if found else formula
