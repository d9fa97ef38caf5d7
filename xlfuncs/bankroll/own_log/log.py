"""From the table of a player's own log to its games and transfers."""

from dataclasses import replace

import numpy as np

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.kinds import standard_kind
from xlfuncs.bankroll.own_log import balances, cells, main_columns, people, rows, spare
from xlfuncs.bankroll.own_log.arithmetic import agrees
from xlfuncs.bankroll.own_log.former_ids import former_ids
from xlfuncs.bankroll.own_log.guessing import guess_buy_in
from xlfuncs.bankroll.own_log.hours import read_hours
from xlfuncs.bankroll.own_log.rates import read_rates, set_aside_converted_profit
from xlfuncs.bankroll.own_log.results import read_game_results
from xlfuncs.bankroll.own_log.transfers import read_transfers
from xlfuncs.bankroll.records import (
    ADJUSTMENT,
    GAME_KINDS,
    TRANSFERS,
    Record,
    split_into_entries,
    tidy,
    transfer,
)
from xlfuncs.bankroll.sources import OpeningBalance, ResultsSource, Trust
from xlfuncs.engine.arrays import Floats
from xlfuncs.formats.sheet import Sheet
from xlfuncs.tables import unused
from xlfuncs.tables.table import Table


def read_log(table: Table) -> ResultsSource:
    source = ResultsSource(str(table.sheet.title), "a plain table", Trust.OWN_LOG)
    with_signs = cells.tidy_amounts(table)
    main_columns.settle_before_rows(table)
    rows.choose_rows(table)
    if table.rows:
        guess_buy_in(table)
        log = _OwnLog(table, with_signs)
        log.check_other_columns()
        source.opening_balances = log.check_balance()
        source.records = log.records()
    source.take_from(table)
    return source


class _OwnLog:
    """Each list and array has an item for each of the table's rows."""

    def __init__(self, table: Table, with_signs: Sheet) -> None:
        self.table = table
        self.days = columns.read_dates(table)
        self.order = rows.in_order_of_time(self.days)
        self.own_kinds = rows.read_kinds(table)
        self.kinds = [standard_kind(kind) for kind in self.own_kinds]
        games = np.array([kind not in TRANSFERS for kind in self.kinds], bool)
        kinds_are_known = set(self.kinds) <= {*GAME_KINDS, *TRANSFERS}
        main_columns.settle_result(table, games, kinds_are_known=kinds_are_known)

        converted = set_aside_converted_profit(table)
        money = [role for role in cells.IN_A_CURRENCY if role in table.roles] or ["balance"]
        self.currencies = columns.read_currencies(replace(table, sheet=with_signs), money)
        self.rates = read_rates(table, self.currencies, converted)

        self.steps = balances.read_steps(table, self.days, self.order)
        changes = self.steps.changes if self.steps else np.full(len(games), np.nan)
        self.transfers = read_transfers(table, self.own_kinds, changes)
        self.results = read_game_results(table, games, self.order, changes - self._transferred())
        # Rakeback on a day without play is no game's.
        rakeback = self.results.money.rakeback
        self.transfers[ADJUSTMENT] += rakeback - self._of_games(rakeback)
        self.hours = read_hours(table)

    def _transferred(self) -> Floats:
        return sum(self.transfers.values(), np.zeros(len(self.days)))

    def _of_games(self, amounts: Floats) -> Floats:
        return np.where(self.results.is_played, amounts, 0)

    def check_other_columns(self) -> None:
        money, spares = self.results.money, unused.spare_columns(self.table)
        profits = self._of_games(money.profit)
        people.check_whose_log(self.table, spares, self.days, profits, money.cost)
        spare.warn_of_spare_columns(self.table, spares, self.results, self.order)

    def check_balance(self) -> list[OpeningBalance]:
        if self.steps is None or len(set(self.currencies)) > 1:
            return []
        profits = self._of_games(self.results.money.profit)
        # A running total may be of the results at the table, before backers and rakeback.
        gross = self._of_games(self.results.before_backers)
        if agrees(self.steps.changes, gross) and not agrees(self.steps.changes, profits):
            profits = gross
        opening = balances.check(self.table, self.steps, profits + self._transferred(), self.order)
        return [OpeningBalance(min(self.days), "", self.currencies[0], opening)] * (opening > 0)

    def records(self) -> list[Record]:
        table = self.table
        formers = former_ids(table, self.days, self.kinds, self.currencies)
        sites, titles, notes = map(table.texts, ("site", "title", "notes"))
        records, idle = [], []
        for index, row in enumerate(table.rows):
            found = self._bare_records(index)
            if not found:
                idle.append(row)
            label = self.own_kinds[index] if self.kinds[index] == ADJUSTMENT else ""
            for bare in found:
                record = replace(
                    bare,
                    notes=": ".join(filter(None, (label, titles[index], notes[index]))),
                    currency=self.currencies[index],
                    site=sites[index],
                    own_rate=self.rates[index],
                    former_id=formers[index] if bare is found[-1] else None,
                )
                records.append(replace(record, import_id=import_ids.by_amounts(record)))
        table.leave_out(idle, "no result")
        return records

    def _bare_records(self, index: int) -> list[Record]:
        """A row may hold a deposit and a withdrawal as well as its game, which comes last."""
        found = [
            transfer(self.days[index], kind, float(amounts[index]))
            for kind, amounts in self.transfers.items()
            if amounts[index]
        ]
        return [*found, self._game(index)] if self.results.is_played[index] else found

    def _game(self, index: int) -> Record:
        money, day, kind = self.results.money, self.days[index], self.own_kinds[index]
        hours, rakeback = self.hours[index], tidy(float(money.rakeback[index]))
        if not self.results.has_buy_in[index]:
            profit = tidy(float(money.profit[index]) - rakeback)
            return Record(day, kind, None, profit, hours, rakeback=rakeback)

        cost, returned = float(money.cost[index]), float(money.returned[index])
        sold, markup = tidy(float(money.sold[index])), tidy(float(money.markup[index]))
        if returned < 0:  # a loss beyond the buy-in was a cost too
            cost, returned = cost - returned, 0.0
        if expenses := float(money.expenses[index]):
            # They are the player's alone, so the backers' part is settled first.
            own = Record(day, kind, cost, returned, sold=sold, markup=markup).flattened()
            cost, returned, sold, markup = (own.buy_in or 0) + expenses, own.cash_out, 0.0, 1.0
        buy_in, entries = split_into_entries(cost, float(money.entries[index]))
        return Record(
            day,
            kind,
            buy_in,
            tidy(returned),
            hours,
            entries=entries,
            sold=sold,
            markup=markup,
            rakeback=rakeback,
        )
