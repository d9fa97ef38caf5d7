"""A definition's two forms: a formula to paste into a cell, and a named function."""

import re
from collections.abc import Mapping, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from xlfuncs.engine.side_deals import SAVE_PAYERS
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions import FUNCTIONS
from xlfuncs.templates.google_sheets.definitions import DEFINITIONS, Let, Refuse

LEFT_OUT = "-"

_CELL = r"\$?[A-Za-z]{1,3}\$?[1-9]\d*"
_SHEET = r"(?:\w+|'(?:[^'\r\n]|'')+')!"
_REFERENCE = re.compile(rf"(?:{_SHEET})?{_CELL}(?::{_CELL})?")
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?%?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")


class NamedFunction(NamedTuple):
    """What Sheets asks for under Data > Named functions, and a formula that then works."""

    name: str
    placeholders: list[str]
    definition: str
    use: str


class Request(NamedTuple):
    name: str
    cells: Sequence[str]
    semicolons: bool


def read_request(function: str, cells: Sequence[str], semicolons: bool) -> Request:
    """Read a function's name and its cells, or a whole call such as =RUIN_PROB(A2;B2;C2)."""
    name, bracket, inside = function.strip().removeprefix("=").partition("(")
    if name.upper() not in DEFINITIONS:
        raise XlfuncsError(
            f"there is no formula for '{name}'; choose one of {', '.join(DEFINITIONS)}"
        )
    if bracket:
        inside = " ".join([inside, *cells]).removesuffix(")")
        semicolons = semicolons or ";" in inside
        separator = ";" if semicolons else ","
        # A separator with an odd number of quotes after it is part of a sheet's name.
        cells = re.split(f"{separator}(?=(?:[^']*'[^']*')*[^']*$)", inside) if inside else ()
    return Request(name.upper(), cells, semicolons)


def cell_formula(name: str, cells: Sequence[str] = (), semicolons: bool = False) -> str:
    """The formula for these cells, which follow the order of the function's arguments."""
    given = _given(name, cells, semicolons)
    # The cells come first, where they are easy to change.
    inputs = [Let(argument, cell) for argument, cell in given.items()]
    return _formula([*inputs, *_steps(name, given)], semicolons)


def named_function(name: str, cells: Sequence[str] = (), semicolons: bool = False) -> NamedFunction:
    """Sheets has no optional arguments, so the function takes just those that have cells."""
    given = _given(name, cells, semicolons)
    definition = _formula(_steps(name, given), semicolons)
    use = _in_country(f"={name}({','.join(given.values())})", semicolons)
    return NamedFunction(name, list(given), definition, use)


def _steps(name: str, given: Mapping[str, str]) -> list[Let | Refuse]:
    return list(DEFINITIONS[name].steps({argument: _is_row(at) for argument, at in given.items()}))


def _is_row(cells: str) -> bool:
    corners = cells.rpartition("!")[2].replace("$", "").upper().split(":")
    return len({corner.lstrip(ascii_uppercase) for corner in corners}) == 1


def _given(name: str, cells: Sequence[str], semicolons: bool) -> Mapping[str, str]:
    function = FUNCTIONS[name]
    cells = cells or DEFINITIONS[name].usual_cells
    if len(cells) > len(function.arguments):
        raise XlfuncsError(f"too many cells for {function.signature}; give one for each argument")
    given = {
        argument.name: _checked(argument.name, cell.strip(" ,;"), semicolons)
        for argument, cell in zip(function.arguments, cells, strict=False)
        if cell.strip() not in ("", LEFT_OUT)
    }
    for argument in function.arguments:
        if not argument.optional and argument.name not in given:
            raise XlfuncsError(f"{argument.name} is missing; give cells for {function.signature}")
    return given


def _checked(argument: str, cell: str, semicolons: bool) -> str:
    if _REFERENCE.fullmatch(cell):
        return cell
    if argument == "paid_by":
        word = cell.strip('"').lower()
        if word not in SAVE_PAYERS:
            raise XlfuncsError(f"paid_by is '{cell}'; give a cell, or {' or '.join(SAVE_PAYERS)}")
        return f'"{word}"'
    unclear = _THOUSANDS_OR_DECIMALS.fullmatch(cell)
    if unclear and unclear[1] != ("," if semicolons else "."):
        raise XlfuncsError(
            f"{argument}: '{cell}' could be thousands or decimals; "
            "type it without a thousands separator"
        )
    if _NUMBER.fullmatch(cell):
        return cell.replace(",", ".")
    raise XlfuncsError(
        f"{argument}: '{cell}' is not a cell, a range or a number; "
        "write it like B2, A2:A11, Night!A2:A11 or 0.55, with a space between arguments"
    )


def _formula(steps: Sequence[Let | Refuse], semicolons: bool) -> str:
    """One LET of all the steps, whose result is the first refusal that applies or the last step."""
    *working, last = (step for step in steps if isinstance(step, Let))
    result = last.formula
    for step in reversed(steps):
        if isinstance(step, Refuse):
            # VALUE fails on words, and Sheets quotes them when the pointer rests on the error.
            result = f'IF({step.condition},VALUE("{step.reason}"),{result})'
    named = "".join(f"{step.name},{step.formula}," for step in working)
    formula = f"=ARRAYFORMULA(LET({named}{result}))" if named else f"=ARRAYFORMULA({result})"
    return _in_country(formula, semicolons)


def _in_country(formula: str, semicolons: bool) -> str:
    """Where the decimal mark is a comma, arguments are separated by semicolons."""
    if not semicolons:
        return formula
    marks = {",": ";", ".": ","}
    return re.sub(r"'[^']*'|[,.]", lambda found: marks.get(found[0], found[0]), formula)
