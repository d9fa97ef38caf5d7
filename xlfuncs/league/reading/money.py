"""A long table's money: its columns, the prices that it needs, and what is left in doubt."""

import re
from dataclasses import replace

import numpy as np

from xlfuncs import numerals
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.league.prices import Prices
from xlfuncs.league.reading import balance, money_columns
from xlfuncs.league.reading.figures import CLOSE, Figures, with_role
from xlfuncs.league.reading.money_sums import Meaning, MoneySums
from xlfuncs.league.reading_options import LeagueOptions
from xlfuncs.tables.settings import role_name
from xlfuncs.tables.table import Table
from xlfuncs.tournaments.events import Events

_PRICED: dict[str, Meaning] = {"rebuy": "rebuys", "add_on": "add_ons"}
_PRICE_IN_HEADER = re.compile(
    r"[(@]\s*([^()]*\d[^()]*?)\s*(?:each)?\)?$|(R?[$€£] ?\d\S*|\d\S* ?[$€£])$"
)


def _prices_in_headers(figures: list[Figures]) -> Prices:
    """`Rebuys ($10)` over counts or ticks."""
    found = {}
    for column in with_role(figures, "buy_in", "rebuy", "add_on", "bounty", "knockouts"):
        written = _PRICE_IN_HEADER.search(column.header)
        numeral = numerals.parse(written[1] or written[2]) if written else None
        is_price = numeral and (numeral.currency or "@" in column.header)
        if numeral and numeral.only_value and is_price and column.could_be_counts:
            name = "knockout" if column.role in ("bounty", "knockouts") else column.role
            found[name] = numeral.only_value
    return Prices(**found)


def _solve_prices(sums: MoneySums) -> dict[str, float]:
    """The prices of rebuys and add-ons with which every night balances, if there are such."""
    counts = {"rebuy": sums.rebuys(), "add_on": sums.of("add_ons")}
    counts = {
        name: sums.by_night(values)
        for name, values in counts.items()
        if np.nansum(values) and getattr(sums.prices, name) is None
    }
    if not counts or not sums.has("prize") or np.isnan(sums.buy_ins()).all():
        return {}
    free = replace(sums, prices=Prices(**dict.fromkeys(counts, 0.0)).over(sums.prices))
    missing = sums.by_night(sums.winnings()) - free.paid_in()
    matrix = np.column_stack(list(counts.values()))
    prices, _, rank, _ = np.linalg.lstsq(matrix, missing, rcond=None)
    prices = prices.round(2)
    if rank < len(counts) or (prices <= 0).any() or (prices * 4 % 1).any():
        return {}
    balances = balance.is_exact(matrix @ prices, missing).all()
    return dict(zip(counts, prices.tolist(), strict=True)) if balances else {}


def _price_setting(name: str, price: float | None) -> Setting:
    return Setting("price", "AMOUNT" if price is None else f"{price:g}", key=role_name(name))


def _settle_counts(
    table: Table, sums: MoneySums, profit: Floats | None, options: LeagueOptions
) -> MoneySums:
    """Where the money does not bear out rebuys at the buy-in, find their price or ask for it."""
    agrees, balanced_nights, is_steady = sums.fit(profit)
    if options.rebuys or sums.has("total_spend") or agrees or balanced_nights:
        return sums
    solved = _solve_prices(sums)
    if solved and len(sums.paid_in()) > len(solved):
        said = " and ".join(
            f"{price:,.2f} for each {role_name(name)}" for name, price in solved.items()
        )
        table.notes.append(f"the nights balance at {said}")
        return replace(sums, prices=Prices(**solved).over(sums.prices))
    for column, meaning in () if is_steady else sums.meanings.items():
        is_priced = getattr(sums.prices, column.role, None) is not None
        is_clear = column.are_ticks or is_priced or "count" in column.ideas
        few = (column.filled > 0) & (column.filled < sums.buy_ins()) & (column.filled <= 3)
        if _PRICED.get(column.role) == meaning and not is_clear and few.any():
            doubt = Message.at(
                table.where(column.column, int(few.argmax())),
                "this could be how many there were, or what they cost; give ",
                Setting("rebuys", "count"),
                " (each at the buy-in), ",
                Setting("rebuys", "cost"),
                " or ",
                _price_setting(column.role, solved.get(column.role)),
            )
            # Headers that only hint at money should not stop standings by places.
            if table.column(column.role) == column.column and "buy_in" in table.roles:
                raise XlfuncsError(doubt)
            table.warnings.append(doubt)
    return sums


def _price_that_balances(sums: MoneySums) -> float | None:
    """Of a buy-in, if rebuys and add-ons cost the same. A cut for the house would hide in it."""
    entries = replace(sums, prices=Prices(1.0, 1.0, 1.0)).paid_in()
    each = sums.by_night(sums.winnings()) / entries
    return round(float(each[0]), 2) if len(each) and each[0] > 0 and np.ptp(each) < CLOSE else None


def _warn_of_no_buy_in(table: Table, sums: MoneySums) -> None:
    mend = Message("; give ", _price_setting("buy_in", _price_that_balances(sums)))
    for column, meaning in sums.meanings.items():
        if meaning == "entries":
            said = "is how many buy-ins, not their cost, so there is no spend or profit"
        elif meaning in ("rebuys", "add_ons", "cost") and column.filled.any() and sums.has("prize"):
            said = "cannot be priced or added up without a buy-in, so there is no spend or profit"
        else:
            continue
        table.warn(column.column, None, f'"{column.header}" {said}', mend)
        return
    if sums.has("prize"):
        table.notes.append(Message("there is no profit without the price of a buy-in", mend))


def _warn_of_unpriced_bounties(table: Table, sums: MoneySums) -> None:
    """Bounties that are counted, on nights whose prizes leave money over, were paid in cash."""
    for column, meaning in sums.meanings.items():
        if meaning == "knockouts" and "bounty" in column.ideas and sums.prices.knockout is None:
            left_over = sums.paid_in() - sums.by_night(sums.winnings())
            if sums.has("prize") and not sums.has("bounty") and (left_over > CLOSE).all():
                table.warn(
                    column.column,
                    None,
                    f'"{column.header}" is how many, and no money is counted for them; give ',
                    _price_setting("knockout", None),
                    ", or 0 if they pay nothing",
                )


def _warn_of_thin_evidence(table: Table, sums: MoneySums) -> None:
    """Any two columns of points may have the same sum; one night is too few to call them money."""
    guessed = {meaning: f.column for f, meaning in sums.meanings.items() if not f.role}
    if "buy_in" in guessed and "prize" in guessed and len(sums.paid_in()) < 2:
        table.warn(
            guessed["prize"],
            None,
            "these columns are taken for money only because they balance; if that is right, give ",
            table.setting_for("buy_in", guessed["buy_in"]),
            " ",
            table.setting_for("prize", guessed["prize"]),
        )


def read_money(
    table: Table, figures: list[Figures], events: Events, played: Bools, options: LeagueOptions
) -> tuple[MoneySums, Floats]:
    """The sums, and the profit that the table states."""
    profit_column = money_columns.find_profit(figures, events)
    money_columns.mark_money_totals(figures)
    options = replace(options, prices=options.prices.over(_prices_in_headers(figures)))
    profit = profit_column.amounts if profit_column else None
    sums = MoneySums({}, events, played, options.prices)
    sums = money_columns.best_reading(sums, figures, profit, options)
    sums = _settle_counts(table, sums, profit, options)
    _warn_of_thin_evidence(table, sums)
    if sums.has("buy_in", "total_spend") or sums.prices.buy_in is not None:
        _warn_of_unpriced_bounties(table, sums)
    elif profit is None:
        _warn_of_no_buy_in(table, sums)
    return sums, np.full(len(played), np.nan) if profit is None else profit
