"""A spreadsheet function is declared once: what it takes, what it gives, its help and examples."""

import enum
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from xlfuncs.functions import vba_names

_Twin = TypeVar("_Twin", bound=Callable[..., Any])


class Kind(enum.Flag):
    """What an argument takes. Kinds combine, as in `Kind.TEXT | Kind.BLOCK`."""

    NUMBER = enum.auto()
    TEXT = enum.auto()
    LIST = enum.auto()  # one row or one column
    BLOCK = enum.auto()  # rows and columns
    OPTIONAL = enum.auto()  # it may be left out


class Shape(enum.Enum):
    """How a result fills cells. In any of them, None and NaN are empty cells."""

    VALUE = "one number or text"
    PER_PLAYER = "a number for each seat, running the same way as the seats"
    ROW = "a row of numbers"
    COLUMN = "a column of numbers"
    MATRIX = "rows of numbers"
    TABLE = "rows of text and numbers"


class When:
    """Another shape, for calls that give all these arguments, or give one that `equals` a word.

    An argument that is 0 or a blank cell is not given.
    """

    def __init__(self, *arguments: str, equals: str | None = None, gives: Shape) -> None:
        self.arguments, self.equals, self.shape = arguments, equals, gives


@dataclass(frozen=True)
class Argument:
    name: str
    help: str
    kind: Kind
    optional: bool


@dataclass(frozen=True)
class ExampleCall:
    """A call, with None for an argument left out, and its result from an outside source.

    In `expected`, None is an empty cell and `...` is a cell that may hold anything. `tolerance` is
    one number, or one for each cell. A `simulated` result only comes close to the true figure.
    """

    title: str
    arguments: tuple[Any, ...]
    expected: Any
    tolerance: float | Sequence[Any] = 0
    simulated: bool = False


@dataclass(frozen=True)
class Function:
    name: str
    summary: str
    details: str
    arguments: tuple[Argument, ...]
    returns: str
    shape: Shape
    other_shapes: tuple[When, ...]
    seats: str | None
    picks_seat: str | None
    examples: tuple[ExampleCall, ...]
    twin: Callable[..., Any]
    module: str

    @property
    def shapes(self) -> set[Shape]:
        return {self.shape, *(case.shape for case in self.other_shapes)}

    @property
    def leading_required(self) -> int:
        """How many arguments come before any optional one. VBA can insist on no others."""
        optional = [argument.optional for argument in self.arguments]
        return optional.index(True) if any(optional) else len(optional)

    @property
    def signature(self) -> str:
        """As Excel writes it: `ICM_VALUE(stacks, [prize_pool], payouts, [player])`."""
        names = (f"[{a.name}]" if a.optional else a.name for a in self.arguments)
        return f"{self.name}({', '.join(names)})"


# Those whose modules have been imported so far. `functions.FUNCTIONS` has them all.
DECLARED: dict[str, Function] = {}


class _Docstring:
    """A summary, any further paragraphs, `Args:` and `Returns:`, each on one line."""

    def __init__(self, twin: Callable[..., Any]) -> None:
        text = inspect.getdoc(twin) or "Args:\nReturns:"  # python -OO drops docstrings
        prose, args, returns = re.split(r"^(?:Args|Returns):", text, flags=re.MULTILINE)
        self.summary, *paragraphs = map(_one_line, prose.split("\n\n"))
        self.details = "\n\n".join(paragraphs).strip()
        entries = re.split(r"^    (\w+): ", args, flags=re.MULTILINE)
        self.helps = dict(zip(entries[1::2], map(_one_line, entries[2::2]), strict=True))
        self.returns = _one_line(returns)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _argument(name: str, kind: Kind, docstring: _Docstring) -> Argument:
    optional = Kind.OPTIONAL in kind
    text = ("Optional. " if optional else "") + docstring.helps.get(name, "")
    return Argument(name, text, kind & ~Kind.OPTIONAL, optional)


def _fault(function: Function) -> str | None:
    """What would keep a declaration from working in some host."""
    names = [argument.name for argument in function.arguments]
    for name in (function.name, *names):
        if fault := vba_names.fault(name):
            return fault
    if function.name.lower() in names:
        return "VBA lets no argument have its function's name"
    if names != list(inspect.signature(function.twin).parameters):
        return "`takes` must list its parameters, in order"
    named = {name for case in function.other_shapes for name in case.arguments}
    named |= {name for name in (function.seats, function.picks_seat) if name}
    if unknown := named.difference(names):
        return f"it has no argument {min(unknown)}"
    if Shape.PER_PLAYER in function.shapes and not function.seats:
        return "a result for each player needs `seats`"
    if DECLARED.get(function.name, function).module != function.module:
        return f"{DECLARED[function.name].module} declares that name too"
    return None


def declare(
    *,
    takes: Mapping[str, Kind],
    gives: Shape,
    unless: Sequence[When] = (),
    seats: str | None = None,
    picks_seat: str | None = None,
    examples: Sequence[ExampleCall],
) -> Callable[[_Twin], _Twin]:
    """Offer a Python function in every host, under its name in capitals.

    Its docstring is its help. A host passes each argument as rows of cells, or as None if it is
    left out, so the function reads them with `functions.cells`.

    Args:
        takes: The kind of each argument, in order.
        gives: The shape of the result.
        unless: Calls that give another shape. The first that fits counts.
        seats: The argument whose direction a result for each player follows.
        picks_seat: The argument that only picks one seat's part of the whole result. The whole is
            then computed once for a column of such formulas.
        examples: They go into the reference and the tour, and prove an installation.
    """

    def register(twin: _Twin) -> _Twin:
        docstring = _Docstring(twin)
        function = Function(
            name=twin.__name__.upper(),
            summary=docstring.summary,
            details=docstring.details,
            arguments=tuple(_argument(name, kind, docstring) for name, kind in takes.items()),
            returns=docstring.returns,
            shape=gives,
            other_shapes=tuple(unless),
            seats=seats,
            picks_seat=picks_seat,
            examples=tuple(examples),
            twin=twin,
            module=twin.__module__,
        )
        if fault := _fault(function):
            raise TypeError(f"{function.name} cannot be declared: {fault}")
        DECLARED[function.name] = function
        return twin

    return register
