"""Watching open spreadsheets for formulas whose results do not fit their cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .bridge import Answers
from .formula_text import why_no_room
from .spilling import ONE_CELL, Formula

_ANY_RESULT = 1 | 2 | 4  # com.sun.star.sheet.FormulaResult
_FORMULAS = 16  # com.sun.star.sheet.CellFlags
# These changes touch only the cells that they name.
_LOCAL_CHANGES = ("cell-change", "delete-content")

LISTENS_AS = (
    "com.sun.star.document.XUndoManagerListener",
    "com.sun.star.util.XChangesListener",
    "com.sun.star.awt.XCallback",
)


class Watch:
    """Listens to one spreadsheet. UNO chooses the names in mixed case.

    It acts only after a new step of the user's. Undo and Redo bring back formulas that fitted
    already, and an edit in the middle of either crashes Calc.
    """

    def __init__(self, document: Any, answers: Answers, when_idle: Any) -> None:
        self._document, self._answers, self._when_idle = document, answers, when_idle
        self._is_busy = self._has_new_step = self._waits_for_room = self._has_had_formulas = False
        self._found: list[Any] = []  # where the formulas were at the last look
        self._changed: list[Any] = []
        # Searching a large workbook takes seconds, so it waits for a step that may have put a
        # formula anywhere, and then for one of the functions to be called.
        self._has_lost_track, self._step_is_local = True, False
        document.UndoManager.addUndoManagerListener(self)
        document.addChangesListener(self)

    def undoActionAdded(self, event: Any) -> None:
        if not self._is_busy:
            self._step_is_local = False  # until `changesOccurred` says where it was
        self.leftContext(event)

    def leftContext(self, _event: Any) -> None:
        if not self._is_busy and not self._has_new_step:
            self._has_new_step = True
            self._when_idle.addCallback(self, None)

    def actionUndone(self, _event: Any) -> None:
        self._has_new_step, self._has_lost_track = False, True
        self._waits_for_room = self._has_had_formulas  # it may have brought back one that does

    def _ignore(self, _event: Any) -> None:
        pass

    actionRedone = actionUndone
    enteredContext = enteredHiddenContext = leftHiddenContext = cancelledContext = _ignore
    allActionsCleared = redoActionsCleared = resetAll = _ignore

    def disposing(self, _event: Any) -> None:
        self._has_new_step = False

    def changesOccurred(self, event: Any) -> None:
        """Typing, filling and pasting, which say where they were done."""
        if self._has_new_step and not self._is_busy:
            self._changed += [change.ReplacedElement for change in event.Changes]
            self._step_is_local = all(change.Accessor in _LOCAL_CHANGES for change in event.Changes)
            self._look()

    def notify(self, _data: Any) -> None:
        """Calc is idle after a step."""
        if self._has_new_step:
            self._look()
            self._has_new_step = False

    def _look(self) -> None:
        """Fit the formulas, unless none of them has been calculated since the last look."""
        self._has_lost_track |= not self._step_is_local
        steps = self._document.UndoManager
        if steps.isRedoPossible() or not steps.isUndoPossible():
            return  # a step is under way
        self._found += _calls_in(self._changed, self._answers.functions)
        self._changed = []
        _calculate(self._found)
        if self._waits_for_room or self._answers.has_news:
            self.fit_all()
            self._has_new_step = False

    def fit_all(self) -> None:
        document = self._document
        self._is_busy, self._waits_for_room = True, False
        was_modified, was_rewritten = document.isModified(), False
        try:
            places = document.Sheets if self._has_lost_track else self._found
            self._found = _by_sheet(document, _calls_in(places, self._answers.functions))
            self._has_lost_track = False
            self._has_had_formulas |= bool(self._found)
            _calculate(self._found)
            with _even_if_read_only(document):
                for formula in _formulas_in(document, self._found):
                    if self._may_not_fit(formula):
                        was_rewritten |= self._fit(formula)
            _calculate(self._found)
            if document.isModified() and not (was_modified or was_rewritten):
                document.setModified(False)
        finally:
            self._is_busy = self._answers.has_news = False

    def _gave_several(self, formula: Formula) -> bool:
        return any(self._answers.gave_several.get(form) for form in formula.forms)

    def _may_not_fit(self, formula: Formula) -> bool:
        """Spares measuring each of a thousand formulas that ask for one player."""
        if formula.text != formula.typed or self._gave_several(formula):
            return True
        # A file brings stored results, so a call may never have been made.
        known = self._answers.gave_several
        forms = (form for form in formula.forms if form[0] in self._answers.functions)
        return not all(form in known for form in forms)

    def _fit(self, formula: Formula) -> bool:
        """True if the formula had to be rewritten."""
        size = formula.measure()
        if size == ONE_CELL and formula.is_array and formula.shows_error:
            return False  # it keeps its cells until its input is mended
        if formula.is_array or self._gave_several(formula):
            text = formula.wanted_text(size)
        else:
            text = formula.typed  # any other range in it means what it always has in Calc
        self._waits_for_room |= bool(why_no_room(text))
        if text == formula.text and (size == formula.size or not formula.is_array):
            return False
        with _within_the_last_step(self._document):
            formula.rewrite(text, size)
        return True


def _calls_in(places: Iterable[Any], functions: list[str]) -> Iterator[Any]:
    """The cells that name one of the functions."""
    for place in places:
        formulas = place.queryContentCells(_FORMULAS)
        # Every name has a _, which is found many times faster than a pattern.
        candidates = _matching(formulas, "_", is_pattern=False)
        found = _matching(candidates, f"({'|'.join(functions)})[(]", is_pattern=True)
        if found is not None:
            yield found


def _matching(cells: Any, text: str, *, is_pattern: bool) -> Any:
    if cells is None or not cells.Count:
        return None
    search = cells.createSearchDescriptor()
    search.SearchCaseSensitive, search.SearchRegularExpression = True, is_pattern
    search.SearchString = text
    return cells.findAll(search)


def _by_sheet(document: Any, found: Iterable[Any]) -> list[Any]:
    """Each cell once. Calc keeps these ranges up to date as rows come and go."""
    sheets: dict[int, Any] = {}
    for ranges in found:
        areas = ranges.RangeAddresses
        empty = document.createInstance("com.sun.star.sheet.SheetCellRanges")
        sheets.setdefault(areas[0].Sheet, empty).addRangeAddresses(areas, True)
    return list(sheets.values())


def _calculate(ranges: list[Any]) -> None:
    """Calc puts off calculating a cell until its result is asked for."""
    for cells in ranges:
        cells.queryFormulaCells(_ANY_RESULT)


def _formulas_in(document: Any, found: list[Any]) -> Iterator[Formula]:
    """Each formula once, from the top left, as it stands after those before it were fitted."""
    for ranges in found:
        sheet = ranges.getByIndex(0).Spreadsheet
        places = {
            (row, column)
            for area in ranges.RangeAddresses
            for row in range(area.StartRow, area.EndRow + 1)
            for column in range(area.StartColumn, area.EndColumn + 1)
        }
        for row, column in sorted(places):
            if (row, column) not in places:
                continue
            formula = Formula(document.UndoManager, sheet, row, column)
            if (formula.top, formula.left) == (row, column) and formula.forms:
                yield formula
            places.difference_update(
                (formula.top + down, formula.left + across)
                for down in range(formula.size.rows)
                for across in range(formula.size.columns)
            )


@contextmanager
def _within_the_last_step(document: Any) -> Iterator[None]:
    """One Undo then takes back both what the user did and what followed from it."""
    steps = document.UndoManager
    if not steps.isUndoPossible():  # the file has just been opened
        yield
        steps.clear()
        return
    steps.enterHiddenUndoContext()
    try:
        yield
    finally:
        steps.leaveUndoContext()


@contextmanager
def _even_if_read_only(document: Any) -> Iterator[None]:
    """For what is shown. The file itself stays read-only."""
    before, document.IsChangeReadOnlyEnabled = document.IsChangeReadOnlyEnabled, True
    try:
        yield
    finally:
        document.IsChangeReadOnlyEnabled = before
