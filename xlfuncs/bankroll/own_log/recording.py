"""The records of a log whose reading is settled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll.kinds import standard_kind
from xlfuncs.bankroll.own_log.details import Times, read_places
from xlfuncs.bankroll.own_log.proof import Games
from xlfuncs.bankroll.records import (
    ADJUSTMENT,
    MONEY_DIGITS,
    OwnRate,
    Record,
    split_into_entries,
    tidy,
    transfer,
)
from xlfuncs.engine.arrays import Floats


class Rows(NamedTuple):
    """What is known of each row, apart from its money."""

    days: Sequence[datetime]
    kinds: Sequence[str]  # in the log's own words
    currencies: Sequence[str]
    rates: Sequence[OwnRate | None]
    times: Times


def records_of(games: Games, moved: Mapping[str, Floats], rows: Rows) -> Iterator[Record]:
    """A row may hold a deposit and a withdrawal as well as its game."""
    draft = rows.times.draft
    sites, notes = (draft.table[draft.first(role)].texts for role in ("site", "notes"))
    titles, finishes = draft.table[draft.first("title", "name")].texts, read_places(draft)
    knows_bounty = bool(draft.first("bounties_won", "bounties_included"))
    has_transfer = np.any(list(moved.values()), axis=0).tolist()
    is_played, has_cost = games.is_played.tolist(), games.has_cost.tolist()
    for index, amounts in enumerate(_amounts(games)):
        day, kind, site = rows.days[index], rows.kinds[index], sites[index]
        currency, rate = rows.currencies[index], rows.rates[index]
        for its_kind, changes in moved.items() if has_transfer[index] else ():
            if changes[index]:
                label = kind if standard_kind(kind) == ADJUSTMENT else ""
                remarks = ": ".join(filter(None, (label, titles[index], notes[index])))
                bare = transfer(day, its_kind, float(changes[index]))
                record = replace(bare, notes=remarks, currency=currency, site=site, own_rate=rate)
                yield replace(record, import_id=import_ids.by_amounts(record))
        if not is_played[index]:
            continue
        cost, entries, cash_out, sold, bought, markup, rakeback, bounty = amounts
        buy_in, entries = split_into_entries(cost, entries) if has_cost[index] else (None, 1.0)
        whole_cost = None if buy_in is None else tidy(buy_in * entries)
        yield Record(
            day,
            kind,
            buy_in,
            cash_out,
            hours=rows.times.hours[index],
            notes=notes[index],
            currency=currency,
            import_id=import_ids.of_own_game(day, whole_cost, cash_out, currency, site),
            site=site,
            entries=entries,
            sold=sold,
            markup=markup,
            rakeback=rakeback,
            own_rate=rate,
            title=titles[index],
            place=finishes[index][0],
            entrants=finishes[index][1],
            start=rows.times.starts[index],
            bounty=min(bounty, cash_out) if knows_bounty and has_cost[index] else None,
            bought=bought,
        )


def _amounts(games: Games) -> list[list[float]]:
    money = games.money
    # Expenses are the player's alone, so the backers' part is settled first.
    is_flat = (money.expenses != 0) | ~games.has_cost
    share = np.where(is_flat, money.own_share, 1)
    returned = money.returned * share
    cost = np.where(is_flat, returned + money.rakeback - money.profit, money.cost)
    sold, bought = (np.where(is_flat, 0, part) for part in (money.sold, money.bought))
    markup = np.where(sold + bought > 0, money.markup, 1)
    beyond = np.minimum(np.minimum(returned, cost), 0)  # a loss beyond the buy-in was a cost too
    cash_out = returned - np.where(games.has_cost, beyond, cost)
    fields = cost - beyond, money.entries, cash_out, sold, bought, markup, money.rakeback
    tidied = np.array([*fields, money.bounty * share]).round(MONEY_DIGITS) + 0.0
    return list(tidied.T.tolist())
