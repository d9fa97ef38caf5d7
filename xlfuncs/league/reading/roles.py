"""Keeping a table's roles in step with what its figures turn out to be."""

from collections.abc import Iterator

import numpy as np

from xlfuncs.league.reading import words
from xlfuncs.league.reading.figures import Figures, read_figures, with_role
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.money_sums import COUNTS, MoneySums
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events
from xlfuncs.tournaments.settings import TournamentSettings

# The role that the user would give for each meaning, and the account's words for the others.
_ROLE_OF = {"rebuys": "rebuy", "add_ons": "add_on", "score": "points"}
_USES = {
    "part": "part of a total",
    "total": "total",
    "fee": "fee on top of the buy-in",
    "rake": "fee within the buy-in",
}


def _figures(table: Table, role: str) -> Figures | None:
    """Unless the user has stated the role."""
    values = table.try_numbers(role) if role in table.roles else None
    if values is None or role in table.settings.columns:
        return None
    return Figures(table.roles[role], table.headers[table.roles[role]], values, role)


def loosen(table: Table, events: Events) -> None:
    """Take back the roles that a header gave and the cells belie."""
    roles = table.roles
    if (pool := _figures(table, "pool")) and not pool.is_fixed_within(events.codes):
        roles.setdefault("prize", roles.pop("pool"))  # "Total prize" of each player
    profit = _figures(table, "profit")
    if profit and profit.header.casefold() in ("pl", "pl.") and not (profit.values < 0).any():
        roles.setdefault("place", roles.pop("profit"))  # short for Platz, not for P/L
    if (prize := _figures(table, "prize")) and (prize.values < 0).any():
        del roles["prize"]
    for role in {"prize", "payout"} & roles.keys() - table.settings.columns.keys():
        if table.ticks(role) is not None and table.try_numbers(role) is None:
            del roles[role]
    if "payout" in roles and not roles.keys() & {"chips", "pool"}:
        payout = _figures(table, "payout")
        if payout and not table.shows_percent("payout") and "place" not in roles:
            del roles["payout"]  # with no stacks to value, it is what each player was paid


def stacks_that_may_be_cash(table: Table, settings: TournamentSettings) -> list[Figures]:
    """Chips with no places or payouts beside them are a cash game's, if they balance."""
    is_tournament = table.roles.keys() & {"prize", "place", "payout", "pool", "buy_out"}
    if is_tournament or settings.ladders or not (chips := _figures(table, "chips")):
        return []
    chips.scale = 0.01 if table.settings.cents else 1.0
    return [chips]


def leave_out_funds(table: Table) -> None:
    """A row such as `Season pot` has a share of the money, but no place."""
    if table.has_values("place"):
        cells = zip(table.rows, table.texts("player"), table.cells("place"), strict=True)
        unplaced = [(row, name) for row, name, place in cells if place is None]
        funds = {name for _, name in unplaced if words.ideas(name) & {"pool", "fee"}}
        funds = {
            name for name in funds if labels.labels_figure(name) and not words.may_be_name(name)
        }
        table.leave_out((row for row, name in unplaced if name in funds), "no player")


def follow_entrants(table: Table, figures: list[Figures]) -> list[Figures]:
    """Reading the entrants tells a column of prizes from a ladder, whatever its header."""
    ladder = {table.column("payout"), table.column("payout_place")}
    figures = [column for column in figures if column.column not in ladder]
    if "prize" in table.roles and all(f.column != table.roles["prize"] for f in figures):
        return [*with_role(read_figures(table), "prize")[:1], *figures]
    return figures


def mark_figures_of_nights(figures: list[Figures], events: Events) -> None:
    """`Entries` or `Total rebuys` may be the whole night's, written on each of its rows."""
    listed = np.bincount(events.codes)[events.codes]
    for column in figures:
        is_entries = column.header.casefold() == "entries" and column.role == "buy_in"
        if (is_entries or column.role == "field") and not column.is_stated:
            is_field = column.is_fixed_within(events.codes) and (column.values >= listed).any()
            column.role = "field" if is_field else "buy_in" if is_entries else ""
        has_twin = column.role in ("rebuy", "add_on") and len(with_role(figures, column.role)) > 1
        if has_twin and "total" in column.ideas and column.is_fixed_within(events.codes):
            column.role = "total"


def _role_read_in(column: Figures, sums: MoneySums) -> str:
    """As the user would state it, or else in words; nothing for a column that is not read."""
    if column not in sums.meanings and column.role not in ("score", "profit", "field", *_USES):
        return ""
    meaning = sums.meanings.get(column, column.role)
    if meaning == "cost":
        return column.role if column.role in ("rebuy", "add_on") else "extra spend"
    return _ROLE_OF.get(meaning, meaning)


def _notes(table: Table, column: Figures, sums: MoneySums) -> Iterator[str]:
    meaning = sums.meanings.get(column, column.role)
    is_priced = (sums.has("buy_in") or sums.prices.buy_in) and not sums.has("total_spend")
    if meaning in ("rebuys", "add_ons") and column.filled.any() and is_priced:
        price = sums.prices.rebuy if meaning == "rebuys" else sums.prices.add_on
        each = "the buy-in" if price is None else f"{price:,.2f}"
        yield f'"{column.header}" is how many, each at {each}'
    if column.scale != 1 and meaning not in (*COUNTS, "score", "field"):
        yield f"{table.describe(column.column)} is in cents"


def record(table: Table, figures: list[Figures], sums: MoneySums) -> None:
    """Give the table the roles that its columns were read in, for the account and for messages."""
    columns = {column.column for column in figures}
    table.roles = {role: column for role, column in table.roles.items() if column not in columns}
    for column in figures:
        role = _role_read_in(column, sums)
        if not role or (role == "profit" and role in table.roles):
            continue
        if role in _USES or role in table.roles:
            table.use(column.column, _USES.get(role, role))
        else:
            table.roles[role] = column.column
        table.notes += [note for note in _notes(table, column, sums) if note not in table.notes]
