"""A sheet of workings, written from the top down: labelled values, tables and checks.

Every formula takes single values or whole ranges. None relies on array evaluation, on which
spreadsheet programs disagree. Formulas are given without their =.
"""

from collections.abc import Sequence

from xlsxwriter import Workbook
from xlsxwriter.format import Format

from xlfuncs.templates.kit.cells import Cells, define_names
from xlfuncs.templates.kit.inputs import InputCheck, Typed, not_a_number, number_if_ok, state_of
from xlfuncs.templates.kit.page import Page
from xlfuncs.templates.kit.style import Styles
from xlfuncs.templates.kit.words import phrase
from xlfuncs.translation import N_, _

_WIDTHS = (42, *[13] * 30)


def ratio(top: object, bottom: object) -> str:
    """A division that gives 0 while the workbook is empty."""
    return f"IF({bottom}>0,{top}/{bottom},0)"


class WorkingsTable:
    """Filled-down columns from A on, under headings in the row above `first_row`."""

    def __init__(self, page: Page, first_row: int, count: int) -> None:
        self._page, self._first_row, self._count = page, first_row, count
        self._columns = 0
        self._style = page.styles("left")
        page.height(first_row - 1, 62)

    @property
    def position(self) -> Cells:
        """The first column."""
        return self._page.cells("A", self._first_row, self._count)

    def reserve(self, heading: str) -> Cells:
        """A column to `fill` later, for a formula that refers to itself or to a later one."""
        cells = self._page.cells(self._columns, self._first_row, self._count)
        self._page.put(f"{cells.column}{self._first_row - 1}", heading, self._page.styles("header"))
        self._columns += 1
        return cells

    def fill(self, cells: Cells, formula: str, style: Format | None = None) -> None:
        self._page.fill(cells, formula, style or self._style)

    def column(self, heading: str, formula: str, style: Format | None = None) -> Cells:
        cells = self.reserve(heading)
        self.fill(cells, formula, style)
        return cells

    def column_of(self, heading: str, formulas: Sequence[str]) -> Cells:
        """A column with a different formula in each row."""
        cells = self.reserve(heading)
        for row, formula in zip(cells.rows, formulas, strict=True):
            self.fill(self._page.cells(cells.column, row), formula)
        return cells

    def constants(self, heading: str, values: Sequence[float | str]) -> Cells:
        cells = self.reserve(heading)
        self._page.sheet.write_column(f"{cells.column}{cells.first_row}", values, self._style)
        return cells

    def typed(self, heading: str, source: Cells) -> Typed:
        """Read a column of amounts. The table's first column must count from 1."""
        # Unlike a direct reference, INDEX survives a cut and paste between the inner cells.
        cell = source.at(self.position)
        state = self.column(_("{input}: state").format(input=heading), state_of(cell))
        as_typed = _("{input}: as typed").format(input=heading)
        return Typed(state, self.column(as_typed, number_if_ok(state, cell)))


def add_workings_page(
    workbook: Workbook, styles: Styles, name: str, widths: Sequence[float] = _WIDTHS
) -> Page:
    """A sheet for workings from row 3 on. Only its heading prints, to save dozens of pages."""
    page = Page(workbook, styles, name, widths, margin=False)
    page.title(_(name))
    page.put("A2", _("Nothing here needs changing or printing."), styles("note"))
    page.print_only("A1:F2")
    return page


class Workings:
    """Each method writes formulas below the last ones and returns where their results are."""

    def __init__(self, workbook: Workbook, styles: Styles, name: str = N_("Workings")) -> None:
        self.page = add_workings_page(workbook, styles, name)
        self._next_row = 3

    def section(self, heading: str, *column_headings: str) -> None:
        row = self._take_rows(2) + 1
        headings = [heading, *(column_headings or [""])]
        self.page.sheet.write_row(f"A{row}", headings, self.page.styles("section"))

    def reserve(self, label: str) -> Cells:
        """A cell to `fill` later, for formulas that need its address first."""
        cell = self.page.cells("B", self._take_rows(1))
        self.page.text(f"A{cell.first_row}", label, self.page.styles())
        return cell

    def fill(self, cells: Cells, formula: str) -> None:
        self.page.fill(cells, formula, self.page.styles("left"))

    def value(self, label: str, formula: str) -> Cells:
        return self.values(label, [formula])[0]

    def values(self, label: str, formulas: Sequence[str]) -> list[Cells]:
        """One figure for several cases, side by side."""
        row = self.reserve(label).first_row
        cells = [self.page.cells(column, row) for column in range(1, len(formulas) + 1)]
        for cell, formula in zip(cells, formulas, strict=True):
            self.fill(cell, formula)
        return cells

    def table(self, heading: str, positions: Sequence[float | str]) -> WorkingsTable:
        """A table with a row for each position. Columns can be added to it at any time."""
        table = WorkingsTable(self.page, self._take_rows(len(positions) + 3) + 2, len(positions))
        table.constants(heading, positions)
        return table

    def typed(self, label: str, source: Cells) -> Typed:
        state = self.value(_("{input}: state").format(input=label), state_of(source))
        as_typed = _("{input}: as typed").format(input=label)
        return Typed(state, self.value(as_typed, number_if_ok(state, source)))

    def choice(
        self, label: str, source: object, choices: Sequence[str], blank: int = 1, name: str = ""
    ) -> Cells:
        """The position, from 1, of what `source` holds among `choices`; 0 if it is none of them.

        An empty cell gives `blank`. `name` names the list, for a program that reads the choice.
        """
        typed = self.value(
            _("{input}: as typed").format(input=label),
            f'IF(ISERROR({source}),"?",LOWER(TRIM({source})))',
        )
        table = self.table(_("Position"), range(1, len(choices) + 1))
        listed = table.constants(label, choices)
        # MATCH would take * and ? as wildcards.
        chosen = table.column(_("Chosen"), f"IF(LOWER({listed})={typed},{table.position},0)")
        if name:
            define_names(self.page.workbook, {name: listed})
        return self.value(label, f'IF({typed}="",{blank},MAX({chosen.all}))')

    def first_message(self, label: str, checks: Sequence[InputCheck]) -> Cells:
        """The message of the first check that applies, or empty text."""
        found = '""'
        for name, condition, message in checks:
            own = f'IF({condition},{message},"")'
            found = str(
                self.value(name, own if found == '""' else f'IF({found}<>"",{found},{own})')
            )
        return self.value(label, found)

    def _take_rows(self, count: int) -> int:
        self._next_row += count
        return self._next_row - count


def read_payouts(places: WorkingsTable, source: Cells) -> tuple[Cells, list[InputCheck]]:
    """A typed ladder's numbers, and the checks that it has to pass."""
    typed = places.typed(_("Payout"), source)
    above = typed.number.at(f"MAX(1,{places.position}-1)")
    rises = places.column(_("More than the place above"), f"IF({typed.number}>{above},1,0)")
    place = f"MATCH(1,{rises.all},0)"
    rising = _(
        "Fix: place {place} pays more than place {above}. "
        "List the payouts from first place down, with no gaps."
    )
    return typed.number, [
        InputCheck(
            _("A payout is not a number"),
            typed.any_bad,
            not_a_number(phrase(_("the payout for place {place}"), place=typed.first_bad)),
        ),
        InputCheck(
            _("The payouts rise"),
            f"SUM({rises.all})>0",
            phrase(rising, place=place, above=f"({place}-1)"),
        ),
    ]
