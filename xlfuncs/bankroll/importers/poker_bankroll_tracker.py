"""The CSV that the Poker Bankroll Tracker app exports."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.importers.shared.exports import ExportImporter
from xlfuncs.bankroll.kinds import standard_kind
from xlfuncs.bankroll.records import HALF_A_CENT, TRANSFERS, Record, money_in_or_out, tidy, transfer
from xlfuncs.numerals import counted
from xlfuncs.tables.headers import Vocabulary, key
from xlfuncs.tables.schema import Schema
from xlfuncs.tables.table import Table

_WORDS = Vocabulary(
    date="starttime",
    kind="variant",
    minutes="playingminutes",
    site="location",
    title="mttname",
    currency="currency",
    buy_in="buyin",
    cash_out="cashout",
    profit="netprofit",
    rebuy_cost="rebuycosts",
    add_on="addoncosts",
    bounty_cost="bountycosts",
)
_TEXTS = ("kind", "site", "title")


def _is_enough(roles: Mapping[str, int]) -> bool:
    return {"date", "kind", "buy_in", "profit"} <= roles.keys()


def _read(table: Table) -> list[Record]:
    columns.keep_dated_rows(table)
    profits = columns.read_profits(table, "profit")
    extras = columns.add_up(table, "rebuy_cost", "add_on", "bounty_cost")
    costs = columns.add_up(table, "buy_in") + extras
    rows = zip(
        columns.read_dates(table),
        np.maximum(costs, -profits).tolist(),
        profits.tolist(),
        np.nan_to_num(table.numbers("minutes")).tolist(),
        columns.read_currencies(table, ("buy_in", "cash_out", "profit")),
        *map(table.texts, _TEXTS),
        strict=True,
    )
    records = []
    for date, cost, profit, minutes, currency, variant, site, title in rows:
        is_either_way = key(variant) == "depositpayout"
        kind = money_in_or_out(profit) if is_either_way else standard_kind(variant)
        if kind in TRANSFERS:
            record = replace(transfer(date, kind, profit), notes=title or variant)
        else:
            record = Record(
                date, kind, tidy(cost), tidy(cost + profit), minutes / 60 or None, title
            )
        # The id column is empty in some exports, so it cannot tell a game.
        import_id = f"pbt {import_ids.moment(date)} {key(variant)}"
        records.append(replace(record, currency=currency, import_id=import_id, site=site))

    games = np.array([record.is_game for record in records], bool)
    if count := int((games & (extras > 0)).sum()):
        table.notes.append(f"added rebuys and add-ons to {counted(count, 'buy-in')}")
    at_the_table = columns.add_up(table, "cash_out", signed=True) - costs
    if count := int((games & (np.abs(profits - at_the_table) > HALF_A_CENT)).sum()):
        table.notes.append(
            f"counted shares and expenses in {counted(count, 'result')}, as netprofit does"
        )
    return records


_SCHEMA = Schema(_WORDS, text_roles=("date", "currency", *_TEXTS))
IMPORTER = ExportImporter("Poker Bankroll Tracker", _SCHEMA, _is_enough, _read)
