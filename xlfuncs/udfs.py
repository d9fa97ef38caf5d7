"""The module that xlwings imports: every declared function as an Excel UDF."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature
from typing import Any, get_args

import xlwings as xw

from xlfuncs.errors import ErrorKind, XlfuncsError
from xlfuncs.functions import FUNCTIONS, Function, grids, vba_names
from xlfuncs.hosts import why
from xlfuncs.hosts.excel.automation import spare_other_excels

# One longer text in an array turns all of the array into #VALUE!.
_MAX_TEXT = 255
_TOO_LONG = f"#VALUE! this text is over {_MAX_TEXT} characters, which Excel allows in no array"
# xlwings has no names for the newer errors, such as #SPILL!, and passes their COM codes on.
_COM_ERRORS = range(-2146826288, -2146826199)


def _with_errors_named(grid: grids.Grid | None) -> grids.Grid | None:
    if grid is None:
        return None
    return [
        ["#ERROR" if type(cell) is int and cell in _COM_ERRORS else cell for cell in row]
        for row in grid
    ]


def _fitted(cell: Any) -> Any:
    return _TOO_LONG if isinstance(cell, str) and len(cell) > _MAX_TEXT else cell


def _answer(function: Function, arguments: Sequence[grids.Grid | None]) -> Any:
    try:
        result = grids.call(function, [_with_errors_named(grid) for grid in arguments])
    except XlfuncsError as error:
        # xlwings cannot return an error value. Our own add-in makes one of this text.
        return f"{error.kind} {error}"[:_MAX_TEXT]
    if len(result) == len(result[0]) == 1:
        return result[0][0]
    return [[_fitted(cell) for cell in row] for row in result]


def _udf(function: Function) -> Callable[..., Any]:
    def udf(*arguments: grids.Grid | None) -> Any:
        return _answer(function, arguments)

    names = [vba_names.parameter(argument.name) for argument in function.arguments]
    parameters = []
    for position, name in enumerate(names):
        default = Parameter.empty if position < function.leading_required else None
        parameters.append(Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=default))
    udf.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    helps = {name: argument.help for name, argument in zip(names, function.arguments, strict=True)}
    return _exposed(udf, function.name, function.summary, helps)


def _exposed(
    udf: Callable[..., Any], name: str, summary: str, helps: dict[str, str]
) -> Callable[..., Any]:
    udf.__annotations__ = {}  # xlwings would read them as converters
    udf.__name__ = udf.__qualname__ = name
    udf.__doc__ = summary
    for parameter, text in helps.items():
        udf = xw.arg(parameter, ndim=2, err_to_str=True, doc=text)(udf)
    exposed: Callable[..., Any] = xw.func(category="xlfuncs")(udf)
    return exposed


def _why_udf() -> Callable[..., Any]:
    """For the add-in that xlwings builds, in which a refusal is text that holds its reason."""

    def udf(cell: grids.Grid) -> str:
        kind, _, reason = str(cell[0][0]).partition(" ")
        return reason if kind in get_args(ErrorKind) else ""

    return _exposed(udf, why.NAME, why.SUMMARY, {why.ARGUMENT: why.ARGUMENT_HELP})


spare_other_excels()  # the Python that serves Excel ends when Excel does
_UDFS = {name: _udf(function) for name, function in FUNCTIONS.items()} | {why.NAME: _why_udf()}
globals().update(_UDFS)
__all__ = list(_UDFS)
