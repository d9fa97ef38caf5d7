"""A tracker's log: its rows as records, and records as its cells.

A row that the dashboard would refuse is an error.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from xlfuncs.bankroll.records import DEPOSIT, WITHDRAWAL, Record
from xlfuncs.bankroll.tracker.hours import typed_as_times, unlike_a_time
from xlfuncs.bankroll.tracker.layout import EARLIEST_DAY, HEADER_ROW, LATEST_DAY, MOST_MONEY
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.sheet import Cell, Sheet, Unreadable, as_text

EPOCH = datetime(1899, 12, 30)
_EARLIEST, _LATEST = (EPOCH + timedelta(days) for days in (EARLIEST_DAY, LATEST_DAY))
_LONGEST_NOTE = 1000
_LONGEST_SITE = 200  # MATCH finds no text of over 255 characters

LogCells = dict[str, float | str | None]  # by field


@dataclass
class Log:
    sheet: Sheet
    columns: Mapping[str, int]  # by field
    kinds: Mapping[str, str]  # the tracker's word -> the kind that it stands for
    epoch: datetime
    currency: str
    is_format_1: bool

    def cell(self, row: int, field: str) -> Cell | None:
        return self.sheet.cell(row, self.columns[field]) if field in self.columns else None

    @cached_property
    def rows(self) -> list[int]:
        """Those in use."""
        filled = (
            self.sheet.columns[self.columns[f]] for f in ("date", "kind", "buy_in", "cash_out")
        )
        return sorted(row for row in set().union(*filled) if row > HEADER_ROW)

    @cached_property
    def own_formulas(self) -> set[tuple[int, int]]:
        """The row and column of each formula that the owner has added."""
        return {
            (row, column)
            for column, rows in self.sheet.formula_rows.items()
            if column != self.columns.get("profit")
            for row in rows
        }

    @cached_property
    def clock_hours(self) -> dict[int, float]:
        """The hours of the rows in which they were typed as 2:30."""
        cells = {row: cell for row in self.rows if (cell := self.cell(row, "hours")) is not None}
        imported = {row for row in cells if self.is_format_1 and self.cell(row, "import_id")}
        return typed_as_times(cells, imported)

    def record(self, row: int) -> Record:
        date, kind = self._date(row), self._kind(row)
        is_payment = kind in (DEPOSIT, WITHDRAWAL)
        buy_in = self._number(row, "buy_in")
        holds_profit = buy_in is None and not (is_payment or self.is_format_1)
        cash_out = self._number(row, "cash_out", least=-MOST_MONEY if holds_profit else 0)
        if (buy_in is None and cash_out is None) or (is_payment and buy_in and cash_out):
            wanted = "one amount" if is_payment else "a buy-in or a cash-out"
            raise self._fault(row, "buy_in", f"give this row {wanted}")
        entries, markup = self._number(row, "entries"), self._number(row, "markup")
        return Record(
            date=date,
            kind=kind,
            buy_in=None if holds_profit else buy_in or 0.0,
            cash_out=cash_out or 0.0,
            hours=self.clock_hours.get(row) or self._number(row, "hours") or None,
            notes=as_text(self.cell(row, "notes")),
            currency=self.currency,
            import_id=as_text(self.cell(row, "import_id")),
            site=as_text(self.cell(row, "site")),
            entries=1.0 if entries is None or is_payment else entries,
            sold=self._number(row, "sold", most=1) or 0.0,
            markup=1.0 if markup is None else markup,
            rakeback=self._number(row, "rakeback", least=-MOST_MONEY) or 0.0,
        )

    def cells_for(self, record: Record) -> LogCells:
        """Cells that hold their usual value are left empty."""
        if self.is_format_1:
            record = record.flattened()
        elif record.bought:
            flat = record.flattened()
            record = replace(flat, site=record.site, title=record.title, notes=record.notes)
        amounts = {DEPOSIT: (record.change, None), WITHDRAWAL: (None, -record.change)}
        buy_in, cash_out = amounts.get(record.kind, (record.buy_in, record.cash_out))
        return {
            "date": self.day_number(record.date),
            "kind": self.word_for(record.kind),
            "buy_in": buy_in,
            "cash_out": cash_out,
            "hours": unlike_a_time(record.hours) if record.hours else None,
            "site": record.site[:_LONGEST_SITE] or None,
            "entries": None if record.entries == 1 else record.entries,
            "sold": record.sold or None,
            "markup": None if record.markup == 1 else record.markup,
            "rakeback": record.rakeback or None,
            "notes": ": ".join(filter(None, (record.title, record.notes)))[:_LONGEST_NOTE] or None,
            "import_id": record.import_id or None,
        }

    def day_number(self, moment: datetime) -> float:
        return (moment - self.epoch).total_seconds() / 86_400

    def word_for(self, kind: str) -> str:
        return next(word for word, meant in self.kinds.items() if meant == kind)

    def kind_of(self, cell: Cell | None) -> str | None:
        return self._kinds_in_any_case.get(as_text(cell).casefold())

    @cached_property
    def _kinds_in_any_case(self) -> dict[str, str]:
        return {word.casefold(): kind for word, kind in reversed(list(self.kinds.items()))}

    def _kind(self, row: int) -> str:
        if kind := self.kind_of(self.cell(row, "kind")):
            return kind
        raise self._fault(row, "kind", f"choose a kind from {', '.join(self.kinds)}")

    def _date(self, row: int) -> datetime:
        date = self.cell(row, "date")
        if isinstance(date, float) and 0 < date < LATEST_DAY:  # its cell has lost its format
            date = self.epoch + timedelta(seconds=round(date * 86_400))
        if isinstance(date, datetime) and _EARLIEST <= date < _LATEST:
            return date
        raise self._fault(
            row,
            "date",
            f"this row needs a date from {_EARLIEST.year} to {_LATEST.year - 1}; "
            "type one, or clear the row if it is no game",
        )

    def _number(
        self, row: int, field: str, least: float = 0, most: float = MOST_MONEY
    ) -> float | None:
        cell = self.cell(row, field)
        if cell is None or (field == "hours" and row in self.clock_hours):
            return None
        if isinstance(cell, float) and least <= cell <= most:
            return float(cell)
        wanted = "a share from 0% to 100%" if most == 1 else f"a number from {least:,} to {most:,}"
        raise self._fault(row, field, f"this must be {wanted}; type it again")

    def _fault(self, row: int, field: str, advice: str) -> XlfuncsError:
        cell = self.cell(row, field)
        if isinstance(cell, Unreadable):
            advice = f"it {cell.problem}"
        elif isinstance(cell, str) and field != "kind":
            advice = (
                f'"{as_text(cell)[:30]}" is text, which the dashboard cannot count; type it again'
            )
        return XlfuncsError.at(self.sheet.where(row, self.columns[field]), advice)
