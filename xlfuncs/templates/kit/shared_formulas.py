"""Storing a filled-down formula once, as spreadsheet programs do and XlsxWriter cannot.

A long table is then quick to build, and leaves a third as much XML to read when it is opened.
"""

from collections.abc import Iterator, Mapping

from xlfuncs.formats.xlsx.shared_formulas import moves_with_its_row, names_a_sheet

SHORTEST_RUN = 50

_COPY = "\ue002"  # no real formula starts with this


def can_be_shared(formula: str, first_copy: str) -> bool:
    """For a formula to fill down, and the way that it reads in the first row.

    An address that is spelled out, such as A1, must stay put, and sharing would move it.
    """
    return not (moves_with_its_row(formula) or names_a_sheet(first_copy))


def copy_of(row: int) -> str:
    """What to write in place of a formula that is filled down from that row."""
    return f"{_COPY}{row}"


def filled_runs(formulas: Mapping[int, str]) -> Iterator[range]:
    """The rows of each formula and its copies, from a column's {row: formula}."""
    last_copies = {
        int(formula.removeprefix(_COPY)): row
        for row, formula in sorted(formulas.items())
        if formula.startswith(_COPY)
    }
    for first, last in last_copies.items():
        if any(formulas.get(row) != copy_of(first) for row in range(first + 1, last)):
            raise ValueError(f"a cell was overwritten between the filled rows {first} and {last}")
        yield range(first, last + 1)
