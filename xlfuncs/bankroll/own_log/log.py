"""From one table of a player's own log to its games and transfers."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import compress
from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll import columns, import_ids
from xlfuncs.bankroll.kinds import standard_kind
from xlfuncs.bankroll.own_log import details, headers, rates, rows, transfers, whose
from xlfuncs.bankroll.own_log.draft import Draft, first_draft
from xlfuncs.bankroll.own_log.extras import options_of_extras
from xlfuncs.bankroll.own_log.headers import BALANCES, COSTS, MONEY, RESULTS, ROLES
from xlfuncs.bankroll.own_log.proof import Games, read_games
from xlfuncs.bankroll.own_log.results import with_results
from xlfuncs.bankroll.records import (
    ADJUSTMENT,
    CASH,
    GAME_KINDS,
    MONEY_DIGITS,
    TRANSFERS,
    Record,
    split_into_entries,
    tidy,
    transfer,
)
from xlfuncs.bankroll.sources import OpeningBalance, ResultsSource, Trust
from xlfuncs.engine.arrays import Floats
from xlfuncs.reading.account import TableAccount
from xlfuncs.reading.table import Table
from xlfuncs.translation import _


class Log(NamedTuple):
    source: ResultsSource
    account: TableAccount


def fullness(table: Table) -> int:
    """By its headers: 3 with buy-ins and results, 2 with results, 1 with other figures, or 0.

    Without dates it counts for less than any log that has them.
    """
    draft = rows.with_date_column(first_draft(table.part(range(min(len(table.rows), 50)))))
    has_result = bool(draft.first(*RESULTS[:-1], *BALANCES))
    if not draft.first("date"):
        return -1 if has_result or any(map(draft.is_signed, draft.columns(headers.UNKNOWN))) else 0
    if has_result:
        return 3 if draft.first(*COSTS) else 2
    return int(bool(draft.first(*headers.AMOUNTS, headers.UNKNOWN, headers.DESCRIBES)))


def read_log(table: Table) -> Log | None:
    """None if it holds no results."""
    draft, days = rows.with_own_rows(rows.with_date_column(first_draft(table)))
    source = ResultsSource(str(table.sheet.title), _("your own log"), Trust.OWN_LOG)
    if not days:
        return Log(source, _account(draft, table, source.layout))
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

    draft, starts, hours, findings = details.read_times(draft, days)
    if not draft.first("title"):
        draft = draft.given(dict.fromkeys(draft.columns("name")[:1], "title"))
    signs = _currencies(draft, table)
    own_rates = rates.read_rates(draft, signs, profits)
    sites, titles, notes = (draft.table[draft.first(r)].texts for r in ("site", "title", "notes"))
    finishes, amounts = details.read_places(draft), _amounts(games)
    has_transfer = np.any(list(moved.values()), axis=0).tolist()
    for index, day in enumerate(days):
        shared = {"currency": signs[index], "site": sites[index], "own_rate": own_rates[index]}
        if has_transfer[index]:
            label = own_kinds[index] if kinds[index] == ADJUSTMENT else ""
            remarks = ": ".join(filter(None, (label, titles[index], notes[index])))
            for kind, changes in moved.items():
                if change := float(changes[index]):
                    bare = transfer(day, kind, change)
                    source.records.append(replace(bare, notes=remarks, **shared))  # type: ignore[arg-type]
        if is_played[index]:
            place, entrants = finishes[index]
            game = Record(
                day,
                own_kinds[index],
                hours=hours[index],
                notes=notes[index],
                title=titles[index],
                place=place,
                entrants=entrants,
                start=starts[index],
                **amounts[index],  # type: ignore[arg-type]
                **shared,  # type: ignore[arg-type]
            )
            source.records.append(game)
    source.records = list(map(import_ids.with_id_by_amounts, source.records))
    source.findings += [*draft.table.findings, *findings]
    if len(set(signs)) == 1:
        _check_balance(source, games, sum(moved.values(), 0 * profits), days, signs[0])
    is_idle = ~(is_played | has_transfer)
    idle = dict.fromkeys(compress(draft.table.rows, is_idle), "no result")
    draft = draft.with_table(draft.table.without_rows(idle))
    return Log(source, _account(draft, table, source.layout))


def _currencies(draft: Draft, as_found: Table) -> list[str]:
    """From the cells as they were typed, since the draft's may have lost their signs."""
    table = replace(draft.table, sheet=as_found.sheet, roles={})
    table = table.with_role("currency", draft.columns("currency")[:1], "header")
    money = draft.columns(*(role for role in MONEY if role not in BALANCES), "amount")
    return columns.read_currencies(table, money or draft.columns(*BALANCES))


def _amounts(games: Games) -> list[dict[str, float | None]]:
    """The fields of each row's record that hold its money."""
    money = games.money
    # Expenses are the player's alone, so the backers' part is settled first.
    is_flat = (money.expenses != 0) | ~games.has_cost
    paid = money.returned * money.own_share + money.rakeback - money.profit
    cost = np.where(is_flat, paid, money.cost)
    returned = np.where(is_flat, money.returned * money.own_share, money.returned)
    sold, bought = (np.where(is_flat, 0, share) for share in (money.sold, money.bought))
    markup = np.where(sold + bought > 0, money.markup, 1)
    beyond = np.minimum(np.minimum(returned, cost), 0)  # a loss beyond the buy-in was a cost too
    returned = np.where(games.has_cost, returned - beyond, returned - cost)
    bounty = np.where(is_flat, money.bounty * money.own_share, money.bounty)
    knows_bounty = bool(games.draft.first("bounties_won", "bounties_included"))
    fields = cost - beyond, money.entries, returned, sold, bought, markup, money.rakeback, bounty
    tidied = (np.array(fields).round(MONEY_DIGITS) + 0.0).T.tolist()
    found = []
    for has_cost, row in zip(games.has_cost.tolist(), tidied, strict=True):
        buy_in, entries = split_into_entries(*row[:2]) if has_cost else (None, 1.0)
        named = dict(
            zip(("cash_out", "sold", "bought", "markup", "rakeback"), row[2:], strict=False)
        )
        known = min(row[-1], row[2]) if knows_bounty and has_cost else None
        found.append(named | {"buy_in": buy_in, "entries": entries, "bounty": known})
    return found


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
    uses = {c: role for c, role in draft.claims.items() if role in (*ROLES, rates.CONVERTED)}
    uses = {c: role for c, role in uses.items() if role != "player" or draft.is_stated(c)}
    table = replace(draft.table, sheet=as_found.sheet)
    evidence = {column: draft.evidence(column) for column in uses}
    return TableAccount.of(table, layout, uses=uses, evidence=evidence, roles=ROLES)
