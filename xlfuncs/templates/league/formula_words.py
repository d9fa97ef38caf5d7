"""Spreadsheet formulas that split the league's own points formula into words, and check them."""

import math
from enum import IntEnum
from typing import NamedTuple

from xlfuncs.league.chat import decimal_mark
from xlfuncs.league.formula import VARIABLES
from xlfuncs.templates.kit import Cells, Workings, _
from xlfuncs.templates.league.formula_steps import (
    EMPTY_COLUMN,
    Operation,
)

MOST_WORDS = 60


class WordKind(IntEnum):
    UNKNOWN = 1
    END = 2
    VALUE = 3
    OPEN = 4
    CLOSE = 5
    COMMA = 6
    BETWEEN = 7  # an operation between two values
    BEFORE = 8  # a minus sign before one
    FUNCTION = 9


# Of two operations at the same depth of brackets, the stronger comes first.
_COMPARING, _ADDING, _MULTIPLYING, _RAISING, _CALLING = range(1, 6)


class _Entry(NamedTuple):
    word: str
    kind: WordKind
    strength: int = 0
    operation: int = 0
    detail: float | str = 0  # the operation's, or a value's column
    fewest_values: int = 0
    most_values: int = 0
    second_value: float = 0  # where none is typed


def _sign(word: str, strength: int, operation: Operation, detail: float | str = 0) -> _Entry:
    return _Entry(word, WordKind.BETWEEN, strength, operation, detail, 2, 2)


def _function(word: str, operation: Operation, detail: float = 0, values: int = 1) -> _Entry:
    return _Entry(word, WordKind.FUNCTION, _CALLING, operation, detail, values, values)


# No typed word can match the first four, since it holds no space.
_UNKNOWN, _END, _NUMBER, _NEGATIVE = range(1, 5)
_VOCABULARY = (
    _Entry(" ?", WordKind.UNKNOWN),
    _Entry(" ", WordKind.END),
    _Entry(" 0", WordKind.VALUE, detail=EMPTY_COLUMN),
    _Entry(" -", WordKind.BEFORE, _RAISING, Operation.MULTIPLY, 1, 1, 1, second_value=-1),
    *(_Entry(name, WordKind.VALUE, detail=EMPTY_COLUMN + n) for n, name in enumerate(VARIABLES, 1)),
    _Entry("(", WordKind.OPEN),
    _Entry(")", WordKind.CLOSE),
    _Entry(",", WordKind.COMMA),
    _sign("<", _COMPARING, Operation.COMPARE, "100"),
    _sign("<=", _COMPARING, Operation.COMPARE, "110"),
    _sign("=", _COMPARING, Operation.COMPARE, "010"),
    _sign("<>", _COMPARING, Operation.COMPARE, "101"),
    _sign(">=", _COMPARING, Operation.COMPARE, "011"),
    _sign(">", _COMPARING, Operation.COMPARE, "001"),
    _sign("+", _ADDING, Operation.ADD, 1),
    _sign("-", _ADDING, Operation.ADD, -1),
    _sign("*", _MULTIPLYING, Operation.MULTIPLY, 1),
    _sign("/", _MULTIPLYING, Operation.MULTIPLY, -1),
    _sign("^", _RAISING, Operation.POWER),
    _function("pow", Operation.POWER, values=2),
    _function("sqrt", Operation.POWER)._replace(second_value=0.5),
    _function("ln", Operation.LOGARITHM, 1),
    _function("log", Operation.LOGARITHM, math.log(10)),
    _function("log10", Operation.LOGARITHM, math.log(10)),
    _function("exp", Operation.EXPONENTIAL),
    _function("abs", Operation.SIZE),
    _function("round", Operation.ROUND)._replace(most_values=2),
    _function("floor", Operation.FLOOR, 1),
    _function("ceil", Operation.FLOOR, -1),
    _function("max", Operation.LARGER, 1, values=2),
    _function("min", Operation.LARGER, -1, values=2),
    _function("if", Operation.CHOOSE, values=3),
)
_SIGNS = "(),+-*/^<>=!"
_DOUBLE_SIGNS = {"* *": "^", "< =": "<=", "> =": ">=", "< >": "<>", "! =": "<>", "= =": "="}


def spaced_out(workings: Workings, typed: Cells) -> Cells:
    """The text with one space between each word or sign and the next."""
    text = workings.value(
        _("Without ="), f'LOWER(IF(LEFT({typed},1)="=",MID({typed},2,999),{typed}))'
    )
    with_points = f'SUBSTITUTE(SUBSTITUTE({text},",","."),";",",")'
    if decimal_mark() == ".":
        with_points = f'IF(ISERROR(FIND(";",{text})),{text},{with_points})'
    spaced = str(workings.value(_("With decimal points"), with_points))
    for sign in _SIGNS:
        spaced = f'SUBSTITUTE({spaced},"{sign}"," {sign} ")'
    joined = str(workings.value(_("With spaces"), f"TRIM({spaced})"))
    for pair, sign in _DOUBLE_SIGNS.items():
        joined = f'SUBSTITUTE({joined},"{pair}","{sign}")'
    return workings.value(_("With double signs"), joined)


def _is_any(kind: object, *kinds: WordKind) -> str:
    return f"OR({','.join(f'{kind}={one}' for one in kinds)})"


def _as_number(word: Cells) -> str:
    """Read from its digits alone, since VALUE's decimal mark depends on the country."""
    digits = f'SUBSTITUTE({word},".","",1)'
    is_digits = f'INT(VALUE("1"&{digits}))&""="1"&{digits}'
    decimals = f'MAX(0,LEN({word})-FIND(".",{word}&"."))'
    return f'IF({digits}="","",IFERROR(IF({is_digits},VALUE({digits})/10^{decimals},""),""))'


class FormulaWords:
    """A row for each word of the text, and what it means."""

    def __init__(self, workings: Workings, text: Cells) -> None:
        known = workings.table(_("Entry"), range(1, len(_VOCABULARY) + 1))
        # The brackets keep a sign such as = from being taken for a formula.
        spelling = known.constants(_("Word"), [f"[{entry.word}]" for entry in _VOCABULARY])
        headings = (
            *(_("Kind"), _("Strength"), _("Operation"), _("Detail")),
            *(_("Fewest"), _("Most"), _("Constant")),
        )
        facts = [
            known.constants(heading, [entry[index] for entry in _VOCABULARY])
            for index, heading in enumerate(headings, 1)
        ]

        self.table = table = workings.table(_("Word"), range(1, MOST_WORDS + 1))
        rest = table.reserve(_("Rest of the text"))
        after_word = f'MID({rest.above},FIND(" ",{rest.above}&" ")+1,999)'
        table.fill(rest, f"IF({table.position}=1,{text},{after_word})")
        self.word = word = table.column(_("Word"), f'LEFT({rest},FIND(" ",{rest}&" ")-1)')
        self.number = table.column(_("Number"), _as_number(word))
        self.ends_value = table.reserve(_("Ends a value"))
        listed = f'MAX({_UNKNOWN},SUMPRODUCT(({spelling.all}="["&{word}&"]")*{known.position.all}))'
        is_negative = f'AND({word}="-",SUM({self.ends_value.above})=0)'
        entry = table.column(
            _("Entry"),
            f'IF({word}="",{_END},IF(ISNUMBER({self.number}),{_NUMBER},'
            f"IF({is_negative},{_NEGATIVE},{listed})))",
        )
        (
            self.kind,
            self.strength,
            self.operation,
            self.detail,
            self.fewest,
            self.most,
            self.second,
        ) = (
            table.column(heading, fact.at(entry))
            for heading, fact in zip(headings, facts, strict=True)
        )
        ends = _is_any(self.kind, WordKind.VALUE, WordKind.CLOSE, WordKind.END)
        table.fill(self.ends_value, f"IF({ends},1,0)")
        self.depth = table.reserve(_("Open brackets"))
        change = f"IF({self.kind}={WordKind.OPEN},1,IF({self.kind}={WordKind.CLOSE},-1,0))"
        table.fill(self.depth, f"SUM({self.depth.above})+{change}")
        self.values = self._count_values()
        self.urgency = self._order()

    def _count_values(self) -> Cells:
        """How many values an operation takes: for a function, one more than its commas."""
        table, kind, depth = self.table, self.kind, self.depth
        so_far = f"({table.position.all}<={table.position})"
        opened = f"SUMPRODUCT(({kind.all}={WordKind.OPEN})*({depth.all}={depth})*{so_far})"
        bracket = table.column(_("Inside bracket"), f"{depth}*100+{opened}")
        its_bracket = bracket.at(f"MIN({table.position}+1,{MOST_WORDS})")
        commas = f"SUMPRODUCT(({kind.all}={WordKind.COMMA})*({bracket.all}={its_bracket}))"
        return table.column(
            _("Values taken"), f"IF({kind}={WordKind.FUNCTION},1+{commas},{self.most})"
        )

    def _order(self) -> Cells:
        """The most urgent operation is the deepest, then the strongest, then the leftmost."""
        position = self.table.position
        # Powers and minus signs go from right to left, as in 2^-place.
        side = f"IF({self.strength}={_RAISING},{position},99-{position})"
        urgency = f"({self.depth}*10+{self.strength})*100+{side}"
        return self.table.column(_("Urgency"), f'IF({self.operation}=0,"",{urgency})')

    def find_misplaced(self) -> Cells:
        """A value must start exactly where none has just ended."""
        kind = self.kind
        starts = _is_any(kind, WordKind.VALUE, WordKind.OPEN, WordKind.BEFORE, WordKind.FUNCTION)
        faults = (
            f"{kind}={WordKind.UNKNOWN}",
            f"IF({starts},1,0)=SUM({self.ends_value.above})",
            f"AND(SUM({kind.above})={WordKind.FUNCTION},{kind}<>{WordKind.OPEN})",
            f"{self.depth}<0",
            f"AND({kind}={WordKind.END},{self.depth}>0)",
            f"{self.values}<{self.fewest}",
            f"{self.values}>{self.most}",
        )
        return self.table.column(_("Out of place"), f"IF(OR({','.join(faults)}),1,0)")
