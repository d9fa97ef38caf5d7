"""From one table of a player's own log to its games and transfers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from enum import IntEnum
from itertools import compress
from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll import columns
from xlfuncs.bankroll.kinds import WORDS, standard_kind
from xlfuncs.bankroll.own_log import details, headers, payments, rates, rows, transfers, whose
from xlfuncs.bankroll.own_log.days import with_date_column
from xlfuncs.bankroll.own_log.draft import CELLS_SAMPLED, Draft, first_draft
from xlfuncs.bankroll.own_log.extras import options_of_extras
from xlfuncs.bankroll.own_log.headers import BALANCES, COSTS, MONEY, ROLES
from xlfuncs.bankroll.own_log.proof import Games, read_games
from xlfuncs.bankroll.own_log.recording import Rows, records_of
from xlfuncs.bankroll.own_log.results import with_results
from xlfuncs.bankroll.records import (
    ADJUSTMENT,
    CASH,
    GAME_KINDS,
    TRANSFERS,
    tidy,
)
from xlfuncs.bankroll.sources import OpeningBalance, ResultsSource, Trust
from xlfuncs.engine.arrays import Floats
from xlfuncs.reading.account import TableAccount
from xlfuncs.reading.table import Table
from xlfuncs.translation import _


class Log(NamedTuple):
    source: ResultsSource
    account: TableAccount


class Fullness(IntEnum):
    """What a table's headers promise."""

    NOTHING = 0
    UNDATED = 1
    FIGURES = 2
    BALANCES = 3
    RESULTS = 4
    COSTS = 5  # as well as results


def fullness(table: Table) -> Fullness:
    sample = table.part(range(min(len(table.rows), CELLS_SAMPLED)))
    draft = with_date_column(first_draft(sample))
    has_result = draft.first("cash_out", "profit", "loss", "result")
    if not draft.first("date"):
        is_signed = any(map(draft.is_signed, draft.columns(headers.UNKNOWN)))
        return Fullness.UNDATED if has_result or is_signed else Fullness.NOTHING
    if has_result:
        return Fullness.COSTS if draft.first(*COSTS) else Fullness.RESULTS
    if draft.first(*BALANCES):
        return Fullness.BALANCES
    has_figures = draft.first(*headers.AMOUNTS, headers.UNKNOWN, headers.DESCRIBES)
    return Fullness.FIGURES if has_figures else Fullness.NOTHING


def read_log(table: Table) -> Log | None:
    """None if it holds no results."""
    draft, days = rows.with_own_rows(with_date_column(first_draft(table)))
    source = ResultsSource(str(table.sheet.title), _("your own log"), Trust.OWN_LOG)
    if not days:
        return Log(source, _account(draft, table, source.layout))
    draft, days = payments.with_games_joined(_in_whole_units(draft), days)
    draft, own_kinds = whose.read_kinds(draft)
    kinds = list(map(standard_kind, own_kinds))
    not_games = [index for index, kind in enumerate(kinds) if kind in TRANSFERS]
    draft = rates.with_converted_profit(replace(draft, not_games=not_games))
    if len(not_games) < len(days):
        settled = with_results(draft, kinds_are_known=set(kinds) <= {*GAME_KINDS, *TRANSFERS})
        if settled is None and (draft.first(*COSTS) or not draft.first(*headers.MOVED)):
            return None
        draft = settled or draft
    steps = transfers.read_steps(draft)
    moved = transfers.read_transfers(draft, own_kinds, steps)
    options = options_of_extras(draft, np.array(kinds) == CASH)
    games = read_games(draft, options, steps - sum(moved.values()))
    draft, money, is_played = games.draft, games.money, games.is_played
    # Rakeback and costs on a day without play are no game's.
    moved[ADJUSTMENT] += np.where(is_played, 0, money.rakeback - money.expenses)
    profits = np.where(is_played, money.profit, 0)
    whose.ask_whose_log(draft, days, money)

    times, signs = details.read_times(draft, days), _currencies(draft, table)
    known = Rows(days, own_kinds, signs, rates.read_rates(draft, signs, profits), times)
    source.records += records_of(games, moved, known)
    source.findings += [*draft.table.findings, *times.findings]
    if len(set(signs)) == 1:
        _check_balance(source, games, sum(moved.values(), 0 * profits), days, signs[0])
    is_idle = ~(is_played | np.any(list(moved.values()), axis=0))
    idle = dict.fromkeys(compress(draft.table.rows, is_idle), "no result")
    draft = times.draft.with_table(draft.table.without_rows(idle))
    return Log(source, _account(draft, table, source.layout))


def _in_whole_units(draft: Draft) -> Draft:
    """As under `Profit (k)`."""
    for column in draft.columns(*headers.AMOUNTS):
        header = draft.table.headers[column]
        if any(WORDS.says_only("thousands", unit) for unit in re.findall(r"\((.*?)\)", header)):
            draft = draft.with_numbers(column, 1000 * draft.table[column].numbers(signed=True))
    return draft


def _currencies(draft: Draft, as_found: Table) -> list[str]:
    """From the cells as they were typed, since the draft's may have lost their signs."""
    table = replace(draft.table, sheet=as_found.sheet, roles={})
    table = table.with_role("currency", draft.columns("currency")[:1], "header")
    money = draft.columns(*(role for role in MONEY if role not in BALANCES), "amount")
    return columns.read_currencies(table, money or draft.columns(*BALANCES))


def _check_balance(
    source: ResultsSource, games: Games, moved: Floats, days: Sequence[datetime], currency: str
) -> None:
    """A running total may be of the results at the table, and may leave out the transfers."""
    money = games.money
    own, gross = (
        np.where(games.is_played, p, 0) for p in (money.profit, money.returned - money.cost)
    )
    opening, findings = transfers.check_balance(games.draft, own + moved, gross + moved, own, gross)
    source.findings += findings
    if opening > 0:
        source.opening_balances.append(OpeningBalance(min(days), "", currency, tidy(opening)))


def _account(draft: Draft, as_found: Table, layout: str) -> TableAccount:
    draft = draft.given(dict.fromkeys(draft.columns("title", "name")[:1], "title"))
    uses = {c: role for c, role in draft.claims.items() if role in (*ROLES, rates.CONVERTED)}
    uses = {c: role for c, role in uses.items() if role != "player" or draft.is_stated(c)}
    uses = {c: role for c, role in uses.items() if c in as_found.headers}
    table = replace(draft.table, sheet=as_found.sheet, headers=as_found.headers)
    evidence = {column: draft.evidence(column) for column in uses}
    return TableAccount.of(table, layout, uses=uses, evidence=evidence, roles=ROLES)
