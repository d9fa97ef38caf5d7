"""Which columns give each game's result: a buy-in and a cash-out, a profit, or a bankroll."""

from itertools import permutations

import numpy as np

from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log.asking import what_it_holds, what_they_hold
from xlfuncs.bankroll.own_log.draft import Draft, agrees
from xlfuncs.bankroll.own_log.headers import (
    AMOUNTS,
    BALANCES,
    COSTS,
    DESCRIBES,
    UNKNOWN,
    UNREAD,
)
from xlfuncs.engine.arrays import Floats
from xlfuncs.reading.column import LARGEST_COUNT
from xlfuncs.translation import _

# With fewer games, one column passes for the running total of another by chance.
FEWEST_RUNNING = 3
_MOST_COLUMNS_COMPARED = 12
_OPEN = ("result", "amount", UNKNOWN, DESCRIBES)


def with_results(draft: Draft, *, kinds_are_known: bool) -> Draft | None:
    """None if no column could hold them."""
    draft = _by_three_columns(_by_running_totals(_without_lone_figures(draft)))
    draft = _one_of_each(_by_signs(draft, kinds_are_known))
    draft = _by_other_names(draft)
    has_cost, cash_out = draft.first(*COSTS), draft.first("cash_out")
    if draft.first("profit") or (cash_out and (has_cost or draft.first("loss"))):
        _ask_if_odd(draft)
        return draft
    balance, candidates = draft.first("balance", "running_profit"), _candidates(draft)
    is_plain = not (has_cost or cash_out or any(map(draft.is_signed, candidates)))
    is_overdrawn = draft.claims.get(balance) == "balance" and draft.is_signed(balance)
    if balance and (draft.is_stated(balance) or (is_plain and not is_overdrawn)):
        return draft.given({cash_out: UNREAD} if cash_out else {})
    if readings := _readings(draft, candidates):
        raise what_they_hold(draft, readings)
    return None


def _in_use(draft: Draft, *claims: str) -> list[int]:
    return [column for column in draft.columns(*claims) if draft.of_games(column).any()]


def _candidates(draft: Draft) -> list[int]:
    columns = _in_use(draft, *_OPEN)
    return [column for column in columns if draft.table[column].holds != "serial"]


def are_counts(values: Floats) -> bool:
    return bool(np.isin(np.nan_to_num(values), range(LARGEST_COUNT + 1)).all())


def _without_lone_figures(draft: Draft) -> Draft:
    """`Total profit`, with one figure under it, is a box beside the log."""
    lone = [
        column
        for column in draft.columns(*AMOUNTS, UNKNOWN)
        if draft.says("summary", column) and not draft.is_stated(column)
        if len(filled := np.flatnonzero(draft.table[column].filled)) == 1
        if filled[0] == 0 and len(draft.table.rows) > FEWEST_RUNNING
    ]
    return draft.given(dict.fromkeys(lone, UNREAD))


def _by_running_totals(draft: Draft) -> Draft:
    """A column that only sums up another is not read, and shows that the other is each game's."""
    columns = _in_use(draft, *AMOUNTS, UNKNOWN)[: 2 * _MOST_COLUMNS_COMPARED]
    for total in columns:
        is_balance = draft.claims[total] in BALANCES
        if draft.claims[total] in ("buy_in", "cash_out") and not draft.says("all", total):
            continue
        steps = draft.steps(draft.amounts(total), np.nan if is_balance else 0)
        is_long = np.count_nonzero(np.nan_to_num(steps)) >= FEWEST_RUNNING
        for part in columns:
            values = np.nan_to_num(draft.amounts(part))
            differs = not np.array_equal(draft.of_games(total), draft.of_games(part))
            is_telling = is_balance or is_long or (differs and draft.says("all", total))
            if part == total or not (is_telling and agrees(steps, values)):
                continue
            is_open = draft.claims[part] == UNKNOWN and (is_balance or draft.is_signed(part))
            if not (is_balance or draft.is_stated(total)):
                draft = draft.given({total: UNREAD}, by_sums=True)
            if is_open and not draft.first("profit"):
                draft = draft.given({part: "profit"}, by_sums=True)
    return draft


def _by_three_columns(draft: Draft) -> Draft:
    """Where one is the second less the first, whatever they are called."""
    wanted = ("buy_in", "cash_out", "profit")
    known = draft.first(*COSTS), draft.first("cash_out"), draft.first("profit")
    if known[0] and known[1]:
        return draft
    columns = [*filter(None, known), *_candidates(draft), *_in_use(draft, "balance")]
    for three in permutations(columns[:_MOST_COLUMNS_COMPARED], 3):
        if any(own not in (0, column) for own, column in zip(known, three, strict=True)):
            continue
        paid, returned, profit = map(draft.of_games, three)
        is_possible = min(paid.min(), returned.min()) >= 0 and (known[2] or profit.min() < 0)
        if is_possible and len(profit) > 1 and agrees(returned - paid, profit):
            before = returned - draft.steps(returned)
            roles = ("start_balance", "balance", "profit") if agrees(before, paid) else wanted
            new = {c: role for c, role in zip(three, roles, strict=True) if c not in known}
            return draft.given(
                {c: r for c, r in new.items() if not draft.is_stated(c)}, by_sums=True
            )
    return draft


def _by_signs(draft: Draft, kinds_are_known: bool) -> Draft:
    """Only a profit has minus signs, or a word beside it that says whether it was won."""
    has_cost = draft.first(*COSTS)
    for column in draft.columns("words", "kind", "outcome"):
        said = [WORDS.ideas(text) for text in draft.table[column].labels[1][:LARGEST_COUNT]]
        has_losses = any("lose" in ideas for ideas in said)
        if has_losses and all(ideas & {"win", "lose", "even"} for ideas in said):
            draft = draft.given({column: "outcome"})
    for column in _in_use(draft, "cash_out", "result", "amount"):
        claim, is_signed = draft.claims[column], draft.is_signed(column)
        if draft.is_stated(column) or not (is_signed or (draft.first("outcome") and not has_cost)):
            continue
        if claim == "cash_out" and has_cost and not draft.first("profit"):
            raise what_it_holds(draft, column, "profit", "cash_out")
        # A site's list of transactions has signed amounts too.
        if claim != "amount" or kinds_are_known or has_cost or not is_signed:
            draft = draft.given({column: "profit"})
    return draft


def _one_of_each(draft: Draft) -> Draft:
    """With Cash-out for cash games and Prize for tournaments, each row has one, and both count."""
    for role in (*COSTS, "cash_out", "profit", "loss", *BALANCES):
        claimed = draft.columns(role)
        if len(claimed) < 2 or draft.is_stated(claimed[0]):
            continue
        first, *others = _in_use(draft, role) or claimed
        claims = dict.fromkeys(claimed, UNREAD) | {first: role}
        for other in others:
            one, two = draft.of_games(first), draft.of_games(other)
            is_total = draft.says("all", other) and role == "cash_out" and (two >= one).all()
            if not (one * two).any() and role not in BALANCES:
                claims[other] = role
            elif is_total:
                claims |= {first: UNREAD, other: role}
                first = other
            elif not np.array_equal(one, two) and not draft.says("all", first):
                claims[other] = UNKNOWN
        draft = draft.given(claims)
    return draft


def _by_other_names(draft: Draft) -> Draft:
    """A lone Fee beside winnings is the buy-in, and a Result with zeros is the prize."""
    if draft.first("profit", "loss") or bool(draft.first(*COSTS)) == bool(draft.first("cash_out")):
        return draft
    if draft.first("cash_out"):
        role, columns = "buy_in", _in_use(draft, "fee", "amount", "deposit", "expenses")
    else:
        role, columns = "cash_out", _in_use(draft, "withdrawal")
        for column in _in_use(draft, "result", "amount"):
            if (draft.numbers(column) == 0).any() and not are_counts(draft.numbers(column)):
                columns.append(column)
    is_only_one = len(columns) == 1 and not draft.is_stated(columns[0])
    return draft.given({columns[0]: role}) if is_only_one else draft


def _readings(draft: Draft, candidates: list[int]) -> list[dict[int, str]]:
    """Every way to complete the log, the likelier first."""
    cash_out, balance = draft.first("cash_out"), draft.first("balance", "running_profit")
    signed = [column for column in candidates if draft.is_signed(column)]
    unsigned = [column for column in candidates if column not in signed]
    readings = [{column: "profit"} for column in signed]
    if len(signed) > 2:  # a column for each of a group's players
        return [{column: "profit"} for column in candidates]
    if cash_out:
        paid = [*_in_use(draft, "fee", "deposit", "expenses", "entries"), *candidates]
        readings += [{c: "buy_in"} for c in paid] + [{cash_out: "profit"}]
    elif draft.first(*COSTS):
        readings += [{c: role} for role in ("cash_out", "profit") for c in unsigned]
        readings += [{c: "cash_out"} for c in _in_use(draft, "bounty", "bounties_won", "balance")]
    else:
        # A buy-in is seldom 0.
        unsigned.sort(key=lambda column: -np.count_nonzero(draft.of_games(column)))
        readings += [{a: "buy_in", b: "cash_out"} for a, b in permutations(unsigned[:3], 2)]
        readings += [{c: role} for role in ("profit", "balance") for c in unsigned]
    if balance:
        roles = (
            ("profit", "running_profit") if draft.is_signed(balance) else (draft.claims[balance],)
        )
        readings += [{balance: role} for role in roles]
    return readings + [{column: "running_profit"} for column in signed]


def _ask_if_odd(draft: Draft) -> None:
    """Where the headers are clear, but the figures do not look like what they say."""
    buy_in, cash_out, profit = map(draft.first, ("buy_in", "cash_out", "profit"))
    paid, returned = (np.abs(draft.of_games(c)[draft.games]) for c in (buy_in, cash_out))
    if profit and not (cash_out or draft.is_stated(profit) or profit in draft.proved):
        has_losses = draft.is_signed(profit) or draft.first("loss", "outcome")
        if not has_losses and (paid > 0)[draft.of_games(profit)[draft.games] == 0].any():
            raise what_it_holds(draft, profit, "cash_out", "profit")
        if len(paid) >= FEWEST_RUNNING and (draft.says("all", profit) or not has_losses):
            other = "cash_out" if buy_in and not has_losses else "running_profit"
            raise what_it_holds(draft, profit, "profit", other)
    if not (buy_in and cash_out) or profit or any(map(draft.is_stated, (buy_in, cash_out))):
        return
    if draft.first("loss") and draft.says("win", cash_out):
        raise what_it_holds(draft, cash_out, "profit", "cash_out")
    # In a cash book, what comes in is the prize.
    if paid.any() and returned.all() and (paid == 0).sum() > max(1, len(paid) / 3):
        straight = {buy_in: "buy_in", cash_out: "cash_out"}
        raise what_they_hold(draft, [{cash_out: "buy_in", buy_in: "cash_out"}, straight])
    # In a home game, Buy-ins are often how many, at a price that everyone knows.
    is_plural = draft.table.headers[buy_in].lower().endswith("s") and not draft.first("total_cost")
    if is_plural and are_counts(paid) and returned.sum() > LARGEST_COUNT / 3 * paid.sum():
        prices = [{buy_in: "entries", column: "buy_in"} for column in _candidates(draft)]
        hint = _("If it counts buy-ins, the log needs a column with their price.")
        raise what_they_hold(draft, [*prices, {buy_in: "buy_in"}], hint)
