"""Working out the league's own points formula in each row of a table, a step to a column.

There are some 27,000 of these cells, and LibreOffice saves each in full, so they are kept short.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from xlfuncs.league.formula import DECIMALS_SEEN
from xlfuncs.templates.kit import Cells, WorkingsTable, _
from xlfuncs.templates.league.layout import MOST_STEPS

# A row starts with an empty cell, which stands for 0. The variables follow, and then the steps.
EMPTY_COLUMN = 1


class Operation(IntEnum):
    ADD = 1
    MULTIPLY = 2
    POWER = 3
    LOGARITHM = 4
    EXPONENTIAL = 5
    SIZE = 6
    ROUND = 7
    FLOOR = 8
    LARGER = 9
    COMPARE = 10
    CHOOSE = 11


# Of the values a, b and c. The detail k lets one formula serve several operations: -1 turns adding
# into subtracting, multiplying into dividing, floor into ceil and max into min. A comparison's k
# has a digit each for less, equal and greater.
_FORMULAS = {
    Operation.ADD: "{a}+{k}*{b}",
    Operation.MULTIPLY: "{a}*{b}^{k}",
    Operation.POWER: "{a}^{b}",
    Operation.LOGARITHM: "LN{a}/{k}",
    Operation.EXPONENTIAL: "EXP{a}",
    Operation.SIZE: "ABS{a}",
    Operation.ROUND: "ROUND(ROUND({a},{seen}),{b})",
    Operation.FLOOR: "{k}*INT(ROUND({k}*{a},{seen}))",
    Operation.LARGER: "{k}*MAX({k}*{a},{k}*{b})",
    Operation.COMPARE: "1*MID({k},2+SIGN(ROUND({a}-{b},{seen})),1)",
    Operation.CHOOSE: "IF({a}=0,{c},{b})",
}


class Operand(NamedTuple):
    """A column of the row, plus a constant. One of the two is always empty or 0."""

    column: Cells
    constant: Cells

    def value(self, row_so_far: str, step: int = 0) -> str:
        """With brackets around it."""
        return f"(INDEX({row_so_far},1,{self.column[step]})+{self.constant[step]})"


class Program(NamedTuple):
    """A row for each step. The operation of a step that is not needed is 0."""

    operation: Cells
    detail: Cells
    operands: Sequence[Operand]
    outcome: Operand


def run(program: Program, table: WorkingsTable, empty: Cells, last: Cells, is_used: Cells) -> str:
    """Add the steps to a table that ends in an `empty` column and the variables, up to `last`.

    Returns the formula for a row's points.
    """
    for step in range(MOST_STEPS):
        a, b, c = (operand.value(f"{empty}:{last}", step) for operand in program.operands)
        parts = {"a": a, "b": b, "c": c, "k": program.detail[step], "seen": DECIMALS_SEEN}
        choices = ",".join(_FORMULAS[operation].format(**parts) for operation in Operation)
        operation = program.operation[step]
        formula = f"IF({operation}*{is_used}=0,0,CHOOSE({operation},{choices}))"
        # A formula that is only filled down needs no $ before its columns.
        last = table.column(_("Step {number}").format(number=step + 1), formula.replace("!$", "!"))
    return program.outcome.value(f"{empty}:{last}")
