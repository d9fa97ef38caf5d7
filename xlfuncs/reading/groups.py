"""Which rows of a table belong together, as the players of one event do."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats, Ints
from xlfuncs.formats.sheet import as_text
from xlfuncs.reading import dates, labelling
from xlfuncs.reading.table import NOT_CHOSEN, TITLE, Table

# Whether labels are dates is told from the first few.
_LABELS_SAMPLED = 20
_DIGITS_ALIKE = str.maketrans("123456789", "000000000")


@dataclass(frozen=True)
class Groups:
    codes: Ints  # for each row, an index into `names`
    names: list[str]

    @classmethod
    def numbered(cls, keys: Ints, name_from_row: Callable[[int], str]) -> "Groups":
        """A group for each different key, in the order of their first rows."""
        _, first_rows, codes = np.unique(keys, return_index=True, return_inverse=True)
        position = first_rows.argsort().argsort()
        return cls(position[codes], [name_from_row(row) for row in sorted(first_rows.tolist())])

    @classmethod
    def single(cls, rows: int, name: str = "") -> "Groups":
        return cls(np.zeros(rows, np.intp), [name])

    def name(self, row: int) -> str:
        return self.names[int(self.codes[row])]

    def of_rows(self, rows: Ints) -> "Groups":
        """The groups as these rows alone have them."""
        return Groups.numbered(self.codes[rows], lambda row: self.name(rows[row]))

    def split_by(self, others: "Groups") -> "Groups":
        return Groups.numbered(
            self.codes * len(others.names) + others.codes,
            lambda row: f"{self.name(row)} {others.name(row)}".strip(),
        )

    def count(self, rows: Bools) -> Ints:
        return np.bincount(self.codes[rows], minlength=len(self.names))

    def add_up(self, amounts: Floats) -> Floats:
        return np.bincount(self.codes, np.nan_to_num(amounts), len(self.names)).astype(float)

    def first_rows(self) -> Ints:
        first = np.zeros(len(self.names), np.intp)
        first[self.codes[::-1]] = np.arange(len(self.codes))[::-1]
        return first

    def rows_of_each(self) -> list[Ints]:
        sizes = np.bincount(self.codes, minlength=len(self.names))
        return np.split(np.argsort(self.codes, kind="stable"), np.cumsum(sizes)[:-1])

    def repeats(self, labels: Ints) -> Ints:
        """The rows whose label, unless it is -1, came earlier in their group."""
        rows = np.flatnonzero(labels >= 0)
        pairs = self.codes[rows].astype(np.int64) * (int(labels.max(initial=0)) + 1) + labels[rows]
        if (np.diff(np.sort(pairs)) > 0).all():  # far quicker than finding which rows they are
            return rows[:0]
        order = np.argsort(pairs, kind="stable")
        return np.sort(rows[order[1:][np.diff(pairs[order]) == 0]])

    def by_day(self, day_first: bool | None) -> "Groups":
        """One day is one group, however it is written.

        Two times of one day stay apart, as two games may, unless most rows have their own.
        """
        any_time = 2 * len(self.names) > len(self.codes)
        forms = labelling.SEPARATOR.join(self.names).translate(_DIGITS_ALIKE)
        if len(set(forms.split(labelling.SEPARATOR))) == 1 and not any_time:
            return self
        if not any(map(dates.is_date, self.names[:_LABELS_SAMPLED])):
            return self
        readings = dates.with_years(self.names)
        orders = dates.fitting_orders(readings, day_first)
        days = [_day_codes([reading[order] for reading in readings], any_time) for order in orders]
        return (
            Groups.numbered(np.array(min(days, key=max))[self.codes], self.name) if days else self
        )


def _day_codes(moments: list[datetime.datetime | None], any_time: bool) -> list[int]:
    times: dict[datetime.date, set[datetime.time]] = {}
    for moment in filter(None, moments):
        times.setdefault(moment.date(), set()).add(moment.time())

    def identity(index: int, moment: datetime.datetime | None) -> object:
        if moment is None:
            return index
        is_only_game = len(times[moment.date()] - {datetime.time()}) <= 1
        return moment.date() if any_time or is_only_game else moment

    code_of: dict[object, int] = {}
    return [code_of.setdefault(identity(*item), len(code_of)) for item in enumerate(moments)]


def _with_rows_not_chosen(table: Table) -> tuple[list[int], Ints]:
    """All the rows, and where the table's own are among them."""
    others = [row for row, why in table.left_out.items() if why == NOT_CHOSEN]
    rows = sorted([*table.rows, *others]) if others else list(table.rows)
    return rows, np.searchsorted(rows, table.rows) if others else np.arange(len(rows))


def by_labels(table: Table, role: str | int) -> tuple[Groups, Bools]:
    """By a column in which a blank means the same as above, and the rows where that is unclear."""
    codes, names = table[role].labels
    if (codes >= 0).all():
        return Groups(codes, names), np.zeros(len(codes), bool)
    rows, own = _with_rows_not_chosen(table)
    if len(rows) > len(own):  # a label may stand in a row that was not chosen
        codes, names = labelling.encode([table.sheet.cell(r, table.number(role)) for r in rows])
    above, below = labelling.carried_down(codes), labelling.carried_down(codes[::-1])[::-1]
    is_on_every_row = ((codes[1:] >= 0) & (codes[1:] == codes[:-1])).any()
    unclear = (above < 0) | (is_on_every_row & (below != above) & (below >= 0))
    groups = Groups.numbered(above[own], lambda row: [*names, ""][above[own[row]]])
    return groups, unclear[own]


def by_blocks(table: Table) -> Groups:
    """The runs of rows between gaps, titles and totals, each named by its title if it has one.

    The first one's title stands above the header.
    """
    rows, own = _with_rows_not_chosen(table)
    starts = [0, *(np.flatnonzero(np.diff(rows) > 1) + 1).tolist()]
    titles = []
    for start in starts:
        above = range(rows[start - 1] + 1, rows[start]) if start else range(1, rows[0])
        lone = [
            as_text(*cells.values())
            for row in above[-4:]  # a title, a gap, a header and a gap
            if (table.left_out.get(row) == TITLE or row < table.header_row)
            and len(cells := table.sheet.row(row)) == 1
        ]
        titles.append(lone[-1] if lone else "")
    codes = np.searchsorted(starts, own, "right") - 1
    return Groups.numbered(codes, lambda row: titles[codes[row]])
