"""Which columns give each game's result: a buy-in and a cash-out, a profit, or a bankroll."""

from itertools import permutations

import numpy as np

from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log import oddities
from xlfuncs.bankroll.own_log.asking import what_it_holds, what_they_hold
from xlfuncs.bankroll.own_log.draft import FEWEST_RUNNING, Draft, agrees, are_counts
from xlfuncs.bankroll.own_log.headers import AMOUNTS, BALANCES, COSTS, UNKNOWN, UNREAD
from xlfuncs.reading.column import LARGEST_COUNT

_MOST_COLUMNS_COMPARED = 12


def with_results(draft: Draft, *, kinds_are_known: bool) -> Draft | None:
    """None if no column could hold them."""
    draft = _by_three_columns(_by_running_totals(_without_lone_figures(draft)))
    draft = _one_of_each(_by_signs(_with_outcome(draft), kinds_are_known))
    draft = _by_other_names(oddities.with_price(oddities.with_first_prizes(draft)))
    has_cost, cash_out = draft.first(*COSTS), draft.first("cash_out")
    if draft.first("profit") or (cash_out and (has_cost or draft.first("loss"))):
        oddities.ask_if_odd(draft)
        return draft
    balance, candidates = draft.first("balance", "running_profit"), draft.candidates
    is_plain = not (has_cost or cash_out or any(map(draft.is_signed, candidates)))
    is_overdrawn = draft.claims.get(balance) == "balance" and draft.is_signed(balance)
    if balance and (draft.is_stated(balance) or (is_plain and not is_overdrawn)):
        return draft.given({cash_out: UNREAD} if cash_out else {})
    if readings := _readings(draft, candidates):
        raise what_they_hold(draft, readings)
    return None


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
    columns = draft.in_use(*AMOUNTS, UNKNOWN)[: 2 * _MOST_COLUMNS_COMPARED]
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
    columns = [*filter(None, known), *draft.candidates, *draft.in_use("balance")]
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


def _with_outcome(draft: Draft) -> Draft:
    """A column of Win and Loss, or one headed Won of Yes and No."""
    for column in draft.columns("words", "kind", "outcome"):
        cells = draft.table[column]
        if draft.says("win", column) and cells.ticks is not None:
            draft = draft.with_cells(column, ("win" if t == 1 else "loss" for t in cells.ticks))
        said = [WORDS.ideas(text) for text in draft.table[column].labels[1][:LARGEST_COUNT]]
        has_losses = any("lose" in ideas for ideas in said)
        if has_losses and all(ideas & {"win", "lose", "even"} for ideas in said):
            draft = draft.given({column: "outcome"})
    return draft


def _by_signs(draft: Draft, kinds_are_known: bool) -> Draft:
    """Only a profit has minus signs, or a word beside it that says whether it was won."""
    has_cost = draft.first(*COSTS)
    for column in draft.in_use("cash_out", "result", "amount"):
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
        if len(claimed) < 2:
            continue
        if any(map(draft.is_stated, claimed)):
            draft = draft.given({c: UNREAD for c in claimed if not draft.is_stated(c)})
            continue
        first, *others = draft.in_use(role) or claimed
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
        role, columns = "buy_in", draft.in_use("fee", "amount", "deposit", "expenses")
    else:
        role, columns = "cash_out", draft.in_use("withdrawal")
        for column in draft.in_use("result", "amount"):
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
    if signed and len(candidates) == 2 and not (cash_out or draft.first(*COSTS)):
        readings.append(dict.fromkeys(candidates, "profit"))  # such as Live and Online
    if cash_out:
        paid = [*draft.in_use("fee", "deposit", "expenses", "entries"), *candidates]
        readings += [{c: "buy_in"} for c in paid] + [{cash_out: "profit"}]
    elif draft.first(*COSTS):
        readings += [{c: role} for role in ("cash_out", "profit") for c in unsigned]
        readings += [{c: "cash_out"} for c in draft.in_use("bounty", "bounties_won", "balance")]
    else:
        # A buy-in is seldom 0.
        unsigned.sort(key=lambda column: -np.count_nonzero(draft.of_games(column)))
        readings += [{a: "buy_in", b: "cash_out"} for a, b in permutations(unsigned[:3], 2)]
        readings += [{c: role} for role in ("profit", "balance") for c in unsigned]
    deposit, withdrawal = draft.first("deposit"), draft.first("withdrawal")
    has_both = (draft.of_games(deposit) * draft.of_games(withdrawal)).any()
    if has_both and not draft.is_stated(deposit):  # as one who puts money on the table
        readings += [{deposit: "buy_in", withdrawal: "cash_out"}, {deposit: "deposit"}]
    if balance:
        roles = (
            ("profit", "running_profit") if draft.is_signed(balance) else (draft.claims[balance],)
        )
        readings += [{balance: role} for role in roles]
    return readings + [{column: "running_profit"} for column in signed]
