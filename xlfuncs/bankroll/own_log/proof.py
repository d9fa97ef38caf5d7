"""Settling the further columns by the log's own sums or by a question, and each game's money."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll import columns
from xlfuncs.bankroll.kinds import WORDS
from xlfuncs.bankroll.own_log.asking import what_it_holds, what_they_hold
from xlfuncs.bankroll.own_log.draft import FEWEST_RUNNING, Draft, agrees
from xlfuncs.bankroll.own_log.extras import Options
from xlfuncs.bankroll.own_log.headers import COSTS, COUNTS, MONEY, SHARES, UNKNOWN, UNREAD, claim_of
from xlfuncs.bankroll.own_log.money import Money, Roles, figures_as, refuse_slips, work_out
from xlfuncs.bankroll.own_log.rows import question_of_rows
from xlfuncs.bankroll.records import HALF_A_CENT
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.findings import Answer
from xlfuncs.reading.column import added
from xlfuncs.reading.sums import CLOSE
from xlfuncs.translation import _, number

# A log's own profit is often the result at the table, before these. They count all the same.
_BEYOND_THE_TABLE = ("rakeback", *SHARES)
_MOST_READINGS_TRIED = 3000
_ROWS_SAMPLED = 60
# A profit that is shown without its cents misses by up to this.
_ROUNDED = 0.51


class Games(NamedTuple):
    draft: Draft  # in which every column that is used has its role
    money: Money
    has_cost: Bools
    is_played: Bools


def read_games(draft: Draft, options: Mapping[int, Options], steps: Floats) -> Games:
    """`steps` are the changes in the log's balance that its transfers leave unexplained."""
    log = _Log(draft, options)
    has_cost, has_cash_out = log.filled(*COSTS), log.filled("cash_out")
    profit = np.where(draft.games, _stated_profit(draft), np.nan)
    has_parts = bool(draft.first("cash_out") and draft.first(*COSTS))
    if has_parts:  # some apps write 0 for both, where only a profit was typed
        first = log.money(log.roles)
        is_bare = (first.cost == 0) & (first.returned == 0) & (np.nan_to_num(profit) != 0)
        has_cost, has_cash_out = has_cost & ~is_bare, has_cash_out & ~is_bare
    proof = log.proof(np.where(has_cost, profit, np.nan), steps) if has_parts else None
    if proof and proof.column in draft.columns("profit") and proof.role != "profit":
        profit[:] = np.nan
    roles = log.settled(proof)
    checked = {c: UNREAD if role in _BEYOND_THE_TABLE else role for c, role in roles.items()}
    checked |= {c: role for c, role in (proof.roles if proof else {}).items() if role == roles[c]}
    if not has_parts:
        checked = {c: UNREAD if role == "expenses" else role for c, role in checked.items()}
    draft = log.draft.given(roles)
    for column, role in draft.claims.items():
        is_source = role in ("profit", "loss") and not has_parts
        if is_source or (role in (*MONEY, *COUNTS, *SHARES) and column in log.roles):
            refuse_slips(draft, column, role)

    money = log.money(checked)
    if has_parts:
        is_whole = has_cost & has_cash_out
        _ask_of_blanks(draft, has_cost, has_cash_out, profit)
        takes_profit = ~np.isnan(profit) & ~is_whole
        is_off = is_whole & (np.abs(money.profit - profit) > _tolerance(profit))
        if is_off.any() and _believes_profit(draft, is_off, money.profit, profit):
            takes_profit |= is_off
        for column in draft.columns("profit"):  # where it is all that a row has
            draft.table[column].part(np.flatnonzero(~has_cost & ~has_cash_out).tolist()).numbers(
                signed=True
            )
        has_cost, by_cost = has_cost | has_cash_out, ~has_cost & has_cash_out
        is_played = has_cost | takes_profit
    else:
        if not draft.first("profit", "loss"):  # a day on which the bankroll stood still was free
            has_moved = has_cost | (np.abs(steps) > HALF_A_CENT)
            profit = np.where(draft.games & has_moved, steps, np.nan)
        elif (missing := has_cost & np.isnan(profit)).any():
            _ask_of_unfinished(draft, missing, draft.first("profit", "loss"))
            profit = np.where(missing, money.profit, profit)
        takes_profit = is_played = ~np.isnan(profit)
        by_cost = np.zeros(len(profit), bool)
        if (profit[has_cost & (money.cost == 0)] < 0).any():  # nobody loses a freeroll
            has_cost &= money.cost > 0
    shortfall = np.where(takes_profit, profit - money.profit, 0)
    by_cost &= shortfall < 0
    share = np.where(money.own_share > 0, money.own_share, 1)
    cost = money.cost - np.where(by_cost, shortfall, 0)
    returned = money.returned + np.where(by_cost, 0, shortfall / share)
    return Games(
        draft, replace(log.money(roles), cost=cost, returned=returned), has_cost, is_played
    )


def _ask_of_unfinished(draft: Draft, unfinished: Bools, column: int = 0) -> None:
    if "unfinished-rows" not in draft.table.recipe.accept:
        text = _("This row has a buy-in and no result. Is the game over?")
        rows, lost = np.flatnonzero(unfinished).tolist(), _("Count them as lost")
        raise question_of_rows(draft, "unfinished-rows", text, rows, lost, column=column)


def _ask_of_blanks(draft: Draft, has_cost: Bools, has_cash_out: Bools, profit: Floats) -> None:
    """An empty cash-out is 0, unless the log gives every other game a profit, and this one none."""
    accepted, lacks_profit = draft.table.recipe.accept, np.isnan(profit)
    unfinished = has_cost & ~has_cash_out & lacks_profit
    if 0 < unfinished.sum() <= (~lacks_profit).sum():
        _ask_of_unfinished(draft, unfinished)
    unpaid = np.flatnonzero(has_cash_out & ~has_cost & lacks_profit).tolist()
    if unpaid and "free-rows" not in accepted:
        text = _("This row has a cash-out and no buy-in. Was the game free?")
        joined = Answer(_("They end the game before"), (Setting("accept", "split-rows"),))
        others = [joined] if (has_cost & ~has_cash_out).any() else []
        free = _("Count them as free games")
        raise question_of_rows(draft, "free-rows", text, unpaid, free, *others)


def _tolerance(profit: Floats) -> float:
    return CLOSE if (np.nan_to_num(profit) % 1).any() else _ROUNDED


def _sum_of(draft: Draft, *roles: str) -> Floats:
    """NaN where all are blank."""
    return added([draft.amounts(column) for column in draft.columns(*roles) or [0]])


def _stated_profit(draft: Draft) -> Floats:
    profit = _sum_of(draft, "profit")
    is_apart = draft.first("loss") and not (profit < 0).any()
    if is_apart and (draft.first("profit") or not draft.first(*COSTS)):
        won = profit if draft.first("profit") else _sum_of(draft, "cash_out")
        lost = np.abs(_sum_of(draft, "loss"))
        for column in draft.columns("cash_out"):
            columns.read_money(draft.table[column])
        return np.where(np.isnan(won), -lost, won - np.nan_to_num(lost))
    if draft.first("outcome") and not (profit < 0).any():
        outcomes = draft.table[draft.first("outcome")]
        said = [WORDS.ideas(text) for text in outcomes.texts]
        for index, ideas in enumerate(said):
            if profit[index] > 0 and draft.games[index] and not ideas & {"win", "lose"}:
                raise XlfuncsError.at(outcomes.where(index), "this says neither Win nor Loss")
        return np.where(["lose" in ideas for ideas in said], -profit, profit)
    return profit


def _believes_profit(draft: Draft, is_off: Bools, worked_out: Floats, profit: Floats) -> bool:
    believed = draft.table.recipe.choice("believe", ("profit", "amounts"))
    column, index = draft.first("profit"), int(is_off.argmax())
    if believed is None and draft.is_stated(column) == draft.is_stated(draft.first("cash_out")):
        text = _(
            "The profit is {stated} here, but the other amounts make it {worked_out} "
            "(rows like it: {count}). Which is right?"
        ).format(
            stated=number(profit[index], "+,.2f"),
            worked_out=number(worked_out[index], "+,.2f"),
            count=int(is_off.sum()),
        )
        answers = [
            Answer(_("The buy-in and cash-out"), (Setting("believe", "amounts"),), False),
            Answer(_("The profit"), (Setting("believe", "profit"),), False),
        ]
        raise draft.question("profit-differs", column, text, answers, index)
    return believed == "profit" if believed else draft.is_stated(column)


class _Proof(NamedTuple):
    roles: Roles
    column: int  # that bears them out
    role: str  # of that column
    rows: Bools  # in which it does


class _Log:
    def __init__(self, draft: Draft, options: Mapping[int, Options]) -> None:
        self.draft, self.options, self.rows = draft, options, len(draft.games)
        self.roles = {column: draft.claims[column] for column in draft.columns(*COSTS, "cash_out")}
        self.roles |= {column: each.likely[0] for column, each in options.items()}
        if not draft.first(*COSTS):  # then a cash-out is a win, or says nothing more
            self.roles = {c: role for c, role in self.roles.items() if role != "cash_out"}
        possible = [(c, role) for c, each in options.items() for role in each.possible]
        self.figures = {item: figures_as(draft, *item) for item in {*self.roles.items(), *possible}}

    def filled(self, *roles: str) -> Bools:
        return self.draft.games & ~np.isnan(_sum_of(self.draft, *roles))

    def money(self, roles: Roles) -> Money:
        return work_out(roles, self.figures, self.rows)

    def proof(self, profit: Floats, steps: Floats) -> _Proof | None:
        """The first reading that the log's profit, its balance or an unknown column bears out."""
        for column, role, target in self._targets(profit, steps):
            if roles := self._reading_for(target, column):
                rows = np.abs(self.money(roles).profit - target) < _tolerance(target)
                if column and not self.draft.is_stated(column):
                    self.draft = self.draft.given({column: role}, by_sums=True)
                return _Proof(roles, column, role, rows)
        return None

    def _targets(self, profit: Floats, steps: Floats) -> Iterator[tuple[int, str, Floats]]:
        draft = self.draft
        yield draft.first("profit"), "profit", profit
        yield 0, "", np.where(draft.games, steps, np.nan)
        for column in draft.columns("profit", "balance", "result", "amount", UNKNOWN):
            values = np.where(draft.games, draft.amounts(column), np.nan)
            if draft.is_signed(column) and not draft.first("profit"):
                yield column, "profit", values
            if draft.games.sum() >= FEWEST_RUNNING and not draft.is_stated(column):
                yield column, "running_profit", draft.steps(values, 0)

    def _reading_for(self, target: Floats, column: int) -> Roles | None:
        """Of those that fit the most rows, the one that is nearest to what is likely."""
        stated, tolerance = ~np.isnan(target), _tolerance(target)
        first = self.roles | ({column: UNREAD} if column in self.roles else {})
        is_wrong = np.abs(self.money(first).profit - target) > tolerance
        if not is_wrong.any():
            return first if np.nan_to_num(target).any() else None
        # The rows that are wrong now tell readings apart, however few they are.
        parts = (np.flatnonzero(rows)[:_ROWS_SAMPLED] for rows in (is_wrong, stated & ~is_wrong))
        sample = np.concatenate(list(parts))
        sampled = {item: values[sample] for item, values in self.figures.items()}
        choices = {c: each.possible for c, each in self.options.items() if c != column}

        def merit(roles: Roles) -> tuple[int, int]:
            misses = np.abs(work_out(roles, sampled, len(sample)).profit - target[sample])
            return int((misses < tolerance).sum()), len(roles.items() & first.items())

        combined = islice(product(*choices.values()), _MOST_READINGS_TRIED)
        bare = {c: UNREAD for c, possible in choices.items() if UNREAD in possible}
        readings = [bare, *(dict(zip(choices, roles, strict=True)) for roles in combined)]
        best = max((first | reading for reading in readings), key=merit)
        return best if agrees(self.money(best).profit, target, tolerance) else None

    def settled(self, proof: _Proof | None) -> dict[int, str]:
        """Each column's role. What the sums leave open is asked."""
        draft, roles, unknown = self.draft, dict(self.roles), {}
        for column, (likely, _possible) in self.options.items():
            claim = draft.claims[column]
            if proof and column == proof.column:
                roles[column] = claim
                continue
            if proof and draft.of_games(column)[proof.rows].any():
                role = proof.roles[column]
                is_beyond = role == UNREAD and (claim in _BEYOND_THE_TABLE or claim == "deal")
                if not is_beyond and not (role == UNREAD and self._is_second_profit(column)):
                    is_part = role == UNREAD and "bounties_included" in likely
                    roles[column] = "bounties_included" if is_part else role
                    self.draft = self.draft.given({column: claim}, by_sums=True)
                    continue
            if len(likely) > 1 and claim in (UNKNOWN, "result", "amount", "deal"):
                unknown[column] = likely
            elif len(likely) > 1:
                raise what_it_holds(draft, column, *likely)
        money = self.money(roles)
        unknown = {c: own for c, own in unknown.items() if not self._follows(c, money)}
        if unknown:
            unread = dict.fromkeys(unknown, UNREAD)
            others = [unread | {c: role} for c, likely in unknown.items() for role in likely[1:]]
            if draft.first("profit") and not draft.first("cash_out"):  # as for cash and tournaments
                parts = [column for column in unknown if not draft.says("all", column)]
                others.append(unread | dict.fromkeys((*draft.columns("profit"), *parts), "profit"))
            elif len(claims := self._own_claims(unknown)) > 1:
                are_buy_ins = set(claims.values()) == {"buy_in"}
                others.append(
                    unread | (dict.fromkeys(claims, "rebuy_cost") if are_buy_ins else claims)
                )
            raise what_they_hold(draft, [unread, *others])
        self.roles = {c: role for c, role in roles.items() if not (proof and c == proof.column)}
        return roles

    def _own_claims(self, columns: Iterable[int]) -> dict[int, str]:
        """Of those that are a second buy-in or cash-out, such as Buy-in 2 or My prize."""
        claims = {column: claim_of(self.draft.table.headers[column]) for column in columns}
        return {c: claim for c, claim in claims.items() if claim in ("buy_in", "cash_out")}

    def _is_second_profit(self, column: int) -> bool:
        return self.draft.says("profit", column) and self.draft.is_signed(column)

    def _follows(self, column: int, money: Money) -> bool:
        """Whether the column only shows what can be worked out from those that are read."""
        draft = self.draft
        values = np.where(draft.games, draft.amounts(column), np.nan)
        is_worked_out = ((money.cost != 0) | (money.returned != 0)) & bool(draft.first("cash_out"))
        profit = np.where(is_worked_out, money.profit, _sum_of(draft, "profit"))
        gross = np.where(is_worked_out, money.returned - money.cost, np.nan)
        sums = [profit, gross, gross - money.expenses, money.cost, money.returned]
        is_running = agrees(draft.steps(values), profit)
        return is_running or any(agrees(values, each, _tolerance(values)) for each in sums)
