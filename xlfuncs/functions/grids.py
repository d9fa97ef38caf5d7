"""Calls from a sheet: grids of cells in, a grid out. Every host goes through `call`."""

import pickle
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Grid, is_given, read_cell, read_whole
from xlfuncs.functions.declaration import ExampleCall, Function, Shape, When

__all__ = ["Grid", "call", "example_grids", "example_tolerances"]

# Each argument by name: None if it is left out, and a grid even for a single value.
_Arguments = dict[str, Grid | None]

_DIMENSIONS = {Shape.VALUE: 0, Shape.PER_PLAYER: 1, Shape.ROW: 1, Shape.COLUMN: 1, Shape.MATRIX: 2}
_FIELDS_KEPT = 8
_fields: OrderedDict[bytes, Any] = OrderedDict()


def _whole_field(function: Function, arguments: _Arguments) -> Any:
    # Pickled, since TRUE and 1 are equal as keys but not as cells.
    key = pickle.dumps((function.name, arguments))
    if key not in _fields:
        _fields[key] = function.twin(**arguments)
        if len(_fields) > _FIELDS_KEPT:
            _fields.popitem(last=False)
    _fields.move_to_end(key)
    return _fields[key]


def _evaluate(function: Function, arguments: _Arguments) -> Any:
    """A column of cells that each ask for one player computes their field once."""
    picker = function.picks_seat
    if picker and arguments[picker] is not None:
        with suppress(XlfuncsError):  # the plain call below words the fault, or lifts the limit
            field = _whole_field(function, {**arguments, picker: None})
            position = read_whole(arguments[picker], picker, 0, len(field))
            return field[position - 1] if position else field
    return function.twin(**arguments)


def _applies(case: When, arguments: _Arguments) -> bool:
    if not all(is_given(arguments[name]) for name in case.arguments):
        return False
    if case.equals is None:
        return True
    words = (str(read_cell(arguments[name], name)) for name in case.arguments)
    return all(word.strip().lower() == case.equals for word in words)


def _shape(function: Function, arguments: _Arguments) -> Shape:
    fitting = (case.shape for case in function.other_shapes if _applies(case, arguments))
    return next(fitting, function.shape)


def _laid_out(result: Any, function: Function, arguments: _Arguments) -> Grid:
    """A result in the rows and columns that its declared shape calls for."""
    shape = _shape(function, arguments)
    if shape is Shape.TABLE:
        return [list(row) for row in result] or [[None]]
    if np.ndim(result) != _DIMENSIONS[shape]:
        raise TypeError(f"{function.name} is declared to give {shape.value}, and did not")
    cells = result.tolist() if isinstance(result, np.ndarray) else result
    if shape is Shape.VALUE:
        return [[cells]]
    if shape is Shape.MATRIX:
        return [list(row) for row in cells]
    seats_run_down = shape is Shape.PER_PLAYER and len(arguments[function.seats or ""] or ()) > 1
    if shape is Shape.COLUMN or seats_run_down:
        return [[cell] for cell in cells]
    return [list(cells)]


def _plain(cell: Any) -> str | float | None:
    """One of the three things that every host can show."""
    if cell is None or cell != cell or cell == "":
        return None
    return str(cell) if isinstance(cell, str) else float(cell)


def _named(function: Function, arguments: Sequence[Grid | None]) -> _Arguments:
    names = [argument.name for argument in function.arguments]
    return {**dict.fromkeys(names), **dict(zip(names, arguments, strict=False))}


def call(function: Function, arguments: Sequence[Grid | None]) -> Grid:
    """Run a function. An argument is None if left out, and a grid even for a single value."""
    named = _named(function, arguments)
    grid = _laid_out(_evaluate(function, named), function, named)
    return [[_plain(cell) for cell in row] for row in grid]


def _typed_in(value: Any) -> Grid | None:
    """An example's argument as a sheet holds it, with a list as a column."""
    if value is None:
        return None
    if not isinstance(value, list):
        return [[value]]
    return [list(item) if isinstance(item, list | tuple) else [item] for item in value]


def example_grids(function: Function, example: ExampleCall) -> tuple[list[Grid | None], Grid]:
    """An example as a sheet holds it: its arguments, and its result."""
    arguments = [_typed_in(value) for value in example.arguments]
    return arguments, _laid_out(example.expected, function, _named(function, arguments))


def example_tolerances(function: Function, example: ExampleCall) -> Grid:
    """How far off each cell of an example's result may be."""
    arguments, expected = example_grids(function, example)
    if isinstance(example.tolerance, Sequence):
        return _laid_out(example.tolerance, function, _named(function, arguments))
    return [[example.tolerance] * len(row) for row in expected]
