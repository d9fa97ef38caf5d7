"""PokerNow's ledger: each sitting of one game. Its `stack` is cash that is still on the table."""

import numpy as np

from xlfuncs.league.night import Night, Result
from xlfuncs.league.reading.figures import CLOSE
from xlfuncs.tables.headers import key
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events


def is_ledger(table: Table) -> bool:
    return "buy_out" in table.roles and "player_id" in table.roles


def read_sittings(table: Table, events: Events, nights: list[Night]) -> None:
    """Give each night a result for each of its sittings."""
    spend, bought_out, stack = (
        np.nan_to_num(table.money(r)) for r in ("buy_in", "buy_out", "chips")
    )
    stated, winnings = table.money("profit", signed=True), bought_out + stack
    start_column = next((c for c, h in table.headers.items() if key(h) == "sessionstartat"), 0)
    names, ids, starts = (table.texts(column) for column in ("player", "player_id", start_column))
    # The first sitting comes first, and so names its player.
    for index in sorted(range(len(names)), key=lambda index: starts[index] or "~"):
        paid, won = float(spend[index]), float(winnings[index])
        if abs(won - paid - stated[index]) > CLOSE:
            mend = table.setting_to_ignore("profit")
            table.warn(
                "profit",
                index,
                "buy_out + stack - buy_in differs, and is used; check it, or give ",
                mend,
            )
        if paid or won:
            where = table.where("player", index)
            result = Result(names[index], where, ids[index], prize=won, spend=paid)
            result.winnings, result.profit = won, won - paid
            nights[events.codes[index]].results.append(result)
