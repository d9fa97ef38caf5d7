"""How a file writes its numbers: what `1.234` and `1,234` mean, from all the evidence in it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from xlfuncs import numerals
from xlfuncs.formats.sheet import Sheet
from xlfuncs.reading.recipe import Mark, Recipe

_HAS_MARK = re.compile(r"\d[.,]|[.,]\d")


def marks_in(cells: Iterable[object]) -> set[Mark]:
    """The decimal marks that some text among the cells cannot be read without."""
    marks: set[Mark] = set()
    texts = [cell for cell in cells if type(cell) is str and ("." in cell or "," in cell)]
    for text in filter(_HAS_MARK.search, set(texts)):
        if numeral := numerals.parse(text):
            if numeral.with_comma is None:
                marks.add(".")
            elif numeral.with_point is None:
                marks.add(",")
    return marks


def _grouping_mark(text: str) -> Mark:
    """The decimal mark under which an ambiguous `12,000` is twelve thousand."""
    return "." if "," in text else ","


@dataclass(frozen=True, eq=False)
class Notation:
    sheet: Sheet
    recipe: Recipe = field(default_factory=Recipe)
    label_columns: Collection[int] = ()  # in which `1.2` is a name
    is_typed: bool = False  # in an option or a list, rather than in a table

    @cached_property
    def marks(self) -> set[Mark]:
        columns = (cells for c, cells in self.sheet.columns.items() if c not in self.label_columns)
        return set().union(*(marks_in(cells.values()) for cells in columns))

    def settle(
        self, ambiguous: list[str], marks: set[Mark], *, has_others: bool, ratios: bool
    ) -> Mark | None:
        """The mark of a column's ambiguous texts. `marks` are those of its other numbers."""
        grouping = set(map(_grouping_mark, ambiguous))
        if len(grouping) > 1:
            return None
        if ratios and not has_others:
            return grouping.pop()
        marks = marks or self.marks
        if len(marks) == 1:
            (mark,) = marks
            # Nobody writes twelve as `12.000` beside numbers that have no three decimals.
            is_padded = any(re.search(rf"[{mark}]\d\d0(?!\d)", text) for text in ambiguous)
            return None if has_others and is_padded else mark
        if marks:
            return None
        if self.sheet.delimiter == "," and grouping == {"."}:
            return "."  # where commas separate fields, they are not decimal marks
        # Beside a plain 900, `12.000` is not twelve. Where it was typed, nor is `1.500` 1.5.
        ending = r"[.,]\d\d0(?!\d)" if self.is_typed else r"[.,]000(?!\d)"
        are_thousands = has_others and any(re.search(ending, text) for text in ambiguous)
        return grouping.pop() if are_thousands else None

    def written_mark(self, figures: Iterable[object]) -> Mark:
        """The decimal mark for numbers that are added to a text file, beside these cells."""
        if stated := self.recipe.decimal:
            return stated
        if len(self.marks) == 1:
            return next(iter(self.marks))
        marked = (cell for cell in figures if type(cell) is str and ("." in cell or "," in cell))
        grouping = set(map(_grouping_mark, marked))
        if len(grouping) == 1 and self.sheet.delimiter != ",":
            return grouping.pop()
        return "," if self.sheet.delimiter == ";" else "."
