"""Input cells: the rules that apply as they are typed, and the checks that apply afterwards.

Both are needed, since pasting gets past a rule and some programs have no rules.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xlfuncs.templates.kit.cells import Cells
from xlfuncs.templates.kit.words import literal, phrase
from xlfuncs.translation import _

SMALLEST_INPUT = "0.000001"
LARGEST_INPUT = "1000000000000"

Rule = dict[str, Any]  # a data validation, as XlsxWriter takes it


def _between(kind: str, least: float, most: float, advice: str) -> Rule:
    limits = {"criteria": "between", "minimum": least, "maximum": most}
    return {"validate": kind, **limits, "error_message": advice}


def number_rule(
    advice: str, most: float = float(LARGEST_INPUT), least: float = 0, whole: bool = False
) -> Rule:
    return _between("integer" if whole else "decimal", least, most, advice)


def date_rule(advice: str, earliest: float, latest: float) -> Rule:
    """The limits are days as a spreadsheet counts them."""
    return _between("date", earliest, latest, advice)


def length_rule(advice: str, longest: int) -> Rule:
    return {"validate": "length", "criteria": "<=", "value": longest, "error_message": advice}


def list_rule(choices: Sequence[object] | Cells | str, advice: str) -> Rule:
    """A drop-down list of the choices given, or of those in cells, a range or a defined name."""
    if isinstance(choices, Cells):
        choices = choices.all
    if isinstance(choices, str):
        return {"validate": "list", "source": f"={choices}", "error_message": advice}
    if any("," in str(choice) for choice in choices):
        raise ValueError(f"a comma would split one of {choices}; list them in cells")
    return {"validate": "list", "source": list(choices), "error_message": advice}


class InputCheck(NamedTuple):
    """Something that can be wrong: its label in the workings, and two formulas."""

    label: str
    condition: str
    message: str


class NumberInput(NamedTuple):
    """A named setting with limits. Mark `label` and `wanted` with N_."""

    name: str
    label: str
    default: float | None  # None: the cell starts empty and may stay so
    least: float
    most: float
    wanted: str  # ends the sentence "... must be"
    number_format: str = "#,##0.00"
    whole: bool = False

    @property
    def advice(self) -> str:
        return _("{label} must be {wanted}.").format(label=_(self.label), wanted=_(self.wanted))

    @property
    def rule(self) -> Rule:
        return number_rule(self.advice, self.most, self.least, self.whole)

    @property
    def check(self) -> InputCheck:
        tests = [f"{self.name}<{self.least}", f"{self.name}>{self.most}"]
        if self.whole:
            tests.append(f"{self.name}<>INT({self.name})")
        not_a_number = f"NOT(ISBLANK({self.name}))" if self.default is None else "TRUE"
        is_bad = f"IF(ISNUMBER({self.name}),OR({','.join(tests)}),{not_a_number})"
        return InputCheck(_(self.label), is_bad, literal(self.advice))

    def accepts(self, value: float) -> bool:
        return self.least <= value <= self.most and not (self.whole and value % 1)


_BLANK, _OK, _BAD = 0, 1, -1  # the states of a typed cell


class Typed(NamedTuple):
    """Typed amounts, read safely: `number` is 0 unless the cell holds a plain number."""

    state: Cells
    number: Cells

    @property
    def is_blank(self) -> str:
        return f"{self.state}={_BLANK}"

    @property
    def is_ok(self) -> str:
        return f"{self.state}={_OK}"

    @property
    def is_bad(self) -> str:
        return f"{self.state}={_BAD}"

    @property
    def any_bad(self) -> str:
        if self.state.count == 1:  # IronCalc's COUNTIF refuses a single cell
            return self.is_bad
        return f"COUNTIF({self.state.all},{_BAD})>0"

    @property
    def first_bad(self) -> str:
        return f"MATCH({_BAD},{self.state.all},0)"


def state_of(cell: object) -> str:
    """The formula for `Typed.state`."""
    in_range = f"OR({cell}=0,AND({cell}>={SMALLEST_INPUT},{cell}<={LARGEST_INPUT}))"
    return (
        f"IF(ISERROR({cell}),{_BAD},IF(ISNUMBER({cell}),IF({in_range},{_OK},{_BAD}),"
        f'IF(TRIM({cell})="",{_BLANK},{_BAD})))'
    )


def number_if_ok(state: Cells, cell: object) -> str:
    """The formula for `Typed.number`."""
    return f"IF({state}={_OK},{cell},0)"


def not_a_number(what: str) -> str:
    """The message for a bad `Typed`. `what` is a formula that names the input."""
    sentence = _("Fix: {what} must be a plain number from 0 to a trillion. Type it again.")
    return phrase(sentence, what=what)
