"""What a log's further columns could be: fees, rebuys, bounties, shares, or unknown figures."""

from typing import NamedTuple

import numpy as np

from xlfuncs.bankroll.own_log import headers
from xlfuncs.bankroll.own_log.draft import Draft, agrees, are_counts
from xlfuncs.bankroll.own_log.headers import COSTS, COUNTS, SHARES, UNKNOWN, UNREAD
from xlfuncs.engine.arrays import Bools, Floats
from xlfuncs.reading.column import LARGEST_COUNT

# A figure that is this many times smaller than the buy-in is too little to be a rebuy's price.
SMALL_BESIDE_BUY_IN = 5
# Whole numbers from here on, all different, are a site's numbers for its tournaments.
SMALLEST_ID = 1_000_000
# A tournament's price has a fee or two. With more fees than this to a price, they are a rake.
MOST_FEES_TO_A_PRICE = 3
# Few tournaments allow more add-ons, so a larger figure is money.
MOST_ADD_ONS = 2
_FOR_UNKNOWN = (UNREAD, "expenses", "bounties_won")
# What a column could be, should the log's own sums show it.
_POSSIBLE = {
    "fee": ("fee", "add_on"),
    "rebuys": ("rebuy_cost", "rebuy_count"),
    "rebuy_cost": ("rebuy_cost", "rebuy_price"),
    "add_on": ("add_on", "rebuy_count"),
    "bounty": ("bounties_won", "bounty_cost"),
    "knockouts": ("bounties_won",),
    "games": ("entries",),
    "deal": ("expenses", "bounties_won"),
    UNKNOWN: ("add_on", "bounties_won", "entries", "rebuy_count"),
}
_IN_THE_COST = (
    "fee",
    "bounty_cost",
    "rebuys",
    "rebuy_cost",
    "rebuy_price",
    "rebuy_count",
    "add_on",
)
_EXTRAS = (*headers.FURTHER_COSTS, *headers.FURTHER_GAINS, *COUNTS, *SHARES, *_POSSIBLE)


class Options(NamedTuple):
    likely: tuple[str, ...]  # with more than one, it takes a proof or an answer
    possible: tuple[str, ...]  # the likely ones first


def options_of_extras(draft: Draft, is_cash: Bools) -> dict[int, Options]:
    found = {}
    for column in dict.fromkeys(draft.columns(*_EXTRAS, "result", "amount")):
        claim = draft.claims[column] if draft.claims[column] in _EXTRAS else UNKNOWN
        if draft.is_stated(column):
            found[column] = Options((claim,), (claim,))
        elif np.nan_to_num(draft.numbers(column)).any():
            likely = _Extra(draft, column, claim, is_cash).likely()
            possible = (*likely, UNREAD, *_POSSIBLE.get(claim, (claim,)))
            if claim == UNKNOWN and (likely == (UNREAD,) or _has_both_signs(draft, column)):
                possible = (UNREAD,)
            found[column] = Options(likely, tuple(dict.fromkeys(possible)))
    return found


def _has_both_signs(draft: Draft, column: int) -> bool:
    """As a result has, but no cost and no prize."""
    return draft.is_signed(column) and bool((draft.of_games(column) > 0).any())


class _Extra:
    """A column to judge, with its figure and the buy-in of each game in which it has one."""

    def __init__(self, draft: Draft, column: int, claim: str, is_cash: Bools) -> None:
        self.draft, self.column, self.claim, self.is_cash = draft, column, claim, is_cash
        self.cells = draft.table[column]
        self.used = draft.of_games(column) != 0
        self.numbers = np.abs(draft.numbers(column))[self.used]
        self.values, self.buy_ins = self._where_used(column), self._where_used(draft.first(*COSTS))
        self.could_be_counts = are_counts(self.numbers) and not self.cells.currency

    def _where_used(self, column: int) -> Floats:
        amounts: Floats = self.draft.of_games(column)[self.used]
        return np.abs(amounts)

    @property
    def looks_like_counts(self) -> bool:
        are_small = np.median(self.buy_ins / self.numbers) > SMALL_BESIDE_BUY_IN
        return self.could_be_counts and (bool(are_small) or self.cells.ticks is not None)

    def likely(self) -> tuple[str, ...]:
        draft, claim = self.draft, self.claim
        if not self.used.any():
            return (claim if claim in ("rakeback", "expenses") else UNREAD,)
        main = (draft.table.headers[column] for column in draft.columns(*COSTS, "cash_out"))
        if any(headers.includes(header, self.cells.header) for header in main):
            return ("bounties_included" if claim in ("bounty", "bounties_won") else UNREAD,)
        if draft.first("total_cost") and claim in (*_IN_THE_COST, "expenses"):
            return self._beside_total_cost()
        judges = {
            "fee": self._fee,
            "rebuys": self._rebuys,
            "rebuy_count": self._rebuys,
            "rebuy_cost": self._rebuy_cost,
            "add_on": self._add_on,
            "entries": self._entries,
            "games": self._games,
            "expenses": self._expenses,
            **dict.fromkeys(("bounty", "bounties_won", "knockouts"), self._bounty),
            **dict.fromkeys(("sold", "kept", "bought"), self._share),
            **dict.fromkeys((UNKNOWN, "deal"), self._unknown),
        }
        likely = judges[claim]() if claim in judges else (claim,)
        # A log's own profit may be before or after these.
        is_unchecked = not draft.first("cash_out") or (
            draft.first("profit") and not draft.first(*COSTS)
        )
        if is_unchecked and likely[0] in ("expenses", "rakeback", "sold", "kept"):
            return (likely[0], UNREAD) if draft.first("profit") else (UNREAD,)
        return likely

    def _beside_total_cost(self) -> tuple[str, ...]:
        total, price = (self._where_used(self.draft.first(role)) for role in COSTS[::-1])
        has_room = self.draft.first("buy_in") and (total > price).all()
        if self.claim == "expenses":
            is_apart = self.draft.first("buy_in") and (total < price + self.values).any()
            return ("expenses",) if is_apart else ("expenses", UNREAD)
        return (UNREAD,) if has_room or self.claim.startswith("rebuy") else (UNREAD, "expenses")

    def _fee(self) -> tuple[str, ...]:
        """A cash game's rake is in its result already, and so is the 1 of a buy-in of 11."""
        rest, whole = self.buy_ins - self.values, self.buy_ins + self.values
        is_inside = np.isclose(rest, 10 * self.values) | ((rest % 5 == 0) & (whole % 5 != 0))
        is_erratic = len(set(self.values)) > MOST_FEES_TO_A_PRICE * len(set(self.buy_ins))
        if self.is_cash[self.used].any() or is_erratic or (is_inside | (rest <= 0)).mean() > 0.5:
            return UNREAD, "fee"
        return ("fee",)

    def _rebuys(self) -> tuple[str, ...]:
        """Beside their cost, a count of rebuys adds nothing."""
        if self.claim == "rebuy_count" or self.looks_like_counts:
            cost = self.draft.first("rebuy_cost")
            if not self._where_used(cost).any():
                is_total, is_price = self._fits_of_buy_in(first_count=0)
                is_in_buy_in = is_total.mean() > 0.5 and (is_total & ~is_price).any()
                is_plain = self.could_be_counts and not is_in_buy_in
                return ("rebuy_count",) if is_plain else (UNREAD, "rebuy_count")
            return ("rebuy_count",) if _is_price(self.draft, cost, self.column) else (UNREAD,)
        are_whole_buy_ins = self.buy_ins.all() and not (self.values % self.buy_ins).any()
        if self.could_be_counts and not (are_whole_buy_ins and self.buy_ins.min() > 2):
            return "rebuy_count", "rebuy_cost"
        is_the_fields = self.used.all() and (self.values % 5).any() and not are_whole_buy_ins
        return ("rebuy_cost", UNREAD) if is_the_fields else ("rebuy_cost",)

    def _rebuy_cost(self) -> tuple[str, ...]:
        """Beside their number, it is of one rebuy or of them all."""
        counted = self.draft.first("rebuy_count", "rebuys")
        counts = self.draft.numbers(counted)[self.used]
        if not (counted and are_counts(counts)):
            return ("rebuy_cost",)
        if _is_price(self.draft, self.column, counted):
            return ("rebuy_price",)
        is_like_a_price = np.isin(self.values[counts > 1], self.values[counts == 1]).any()
        return ("rebuy_cost", "rebuy_price") if is_like_a_price else ("rebuy_cost",)

    def _add_on(self) -> tuple[str, ...]:
        is_count = self.looks_like_counts and self.numbers.max() <= MOST_ADD_ONS
        return ("rebuy_count", "add_on", UNREAD) if is_count else ("add_on",)

    def _expenses(self) -> tuple[str, ...]:
        others = [c for c in self.draft.columns("expenses") if c != self.column]
        parts = sum(map(self._where_used, others), np.zeros(len(self.values)))
        is_total = self.draft.says("all", self.column) and agrees(self.values, parts)
        return (UNREAD,) if is_total else ("expenses",)

    def _entries(self) -> tuple[str, ...]:
        """The player's own, or the size of the field. The buy-in may be for all of them."""
        if self.numbers.min() > LARGEST_COUNT:
            return ("entrants",)
        has_singles = self.numbers.min() == 1 or not self.used[self.draft.games].all()
        if not (has_singles and self.could_be_counts):
            return "entrants", "entries"
        again = self.numbers > 1
        is_total, is_price = (fits[again] for fits in self._fits_of_buy_in(first_count=1))
        # One buy-in that stands beside different counts is a price too.
        repeats = len(set(zip(self.buy_ins, self.numbers, strict=True))) > len(set(self.buy_ins))
        if not again.any() or ((repeats or is_price.any()) and not (is_total & ~is_price).any()):
            return ("entries",)
        return ("entries",) if self.draft.first("total_cost") else ("entries", UNREAD)

    def _fits_of_buy_in(self, first_count: int) -> tuple[Bools, Bools]:
        """Whether each is the cost of all entries, and of one. Games entered once show prices."""
        paid = np.abs(self.draft.of_games(self.draft.first(*COSTS)))
        prices = paid[np.nan_to_num(self.draft.numbers(self.column)) <= first_count]
        each = np.round(self.buy_ins / (self.numbers + 1 - first_count), 2)
        return np.isin(each, prices), np.isin(self.buy_ins, prices)

    def _games(self) -> tuple[str, ...]:
        is_idle = self.cells.holds == "serial" or not self.draft.first("buy_in")
        return (UNREAD,) if is_idle or self.draft.first("total_cost") else (UNREAD, "entries")

    def _bounty(self) -> tuple[str, ...]:
        """Bounties won, a count of them, or the part of the buy-in that is on the player's head."""
        draft, prizes = self.draft, self._where_used(self.draft.first("cash_out"))
        if self.claim != "bounties_won":
            if self.could_be_counts and self.claim == "knockouts":
                return (UNREAD,)
            prices = set(zip(self.buy_ins, self.values, strict=True))
            if len(prices) == len(set(self.buy_ins)) and (self.values <= self.buy_ins).all():
                paid = () if draft.first("total_cost") else ("bounty_cost",)
                return *paid, UNREAD, "bounties_won"
            if self.looks_like_counts:
                return UNREAD, "bounties_won"
        if not draft.first("cash_out") or (self.values > prizes).any():
            return ("bounties_won",)
        if draft.says("all", draft.first("cash_out")):
            return ("bounties_included",)
        return "bounties_won", "bounties_included"

    def _share(self) -> tuple[str, ...]:
        if self.cells.currency or self.numbers.max() > 100 or self.draft.is_signed(self.column):
            return UNREAD, "rakeback", "profit"
        is_plain = self.cells.shows_percent or self.numbers.max() <= 1
        return (self.claim,) if is_plain else (self.claim, "rakeback", UNREAD)

    def _unknown(self) -> tuple[str, ...]:
        draft, numbers = self.draft, self.numbers
        if self.cells.shows_percent:
            is_share = self.claim == "deal" or draft.says("share", self.column)
            return (UNREAD, "sold", "kept", "bought") if is_share else (UNREAD,)
        are_ids = numbers.min() >= SMALLEST_ID and len(set(numbers)) == len(numbers)
        if self.cells.holds == "serial" or (are_ids and self.buy_ins.max() < SMALLEST_ID / 100):
            return (UNREAD,)
        is_whole = not (numbers % 1).any() and not draft.is_signed(self.column)
        is_whole = is_whole and self.used[self.cells.filled].all()
        if draft.claims[self.column] == "result" and draft.first("cash_out") and is_whole:
            return ("place",)  # which is never 0
        own = headers.claim_of(self.cells.header)
        instead = [own] if own in ("buy_in", "cash_out", "profit") else []
        if not draft.first(*COSTS):
            instead.append("buy_in")
        if draft.first("cash_out") or self.claim == "deal":
            if draft.is_signed(self.column):
                is_result = _has_both_signs(draft, self.column)
                return (UNREAD, "profit") if is_result else (UNREAD, "profit", "expenses")
            return *_FOR_UNKNOWN, *instead, *("entries",) * self.could_be_counts
        # Beside a stated profit, only a second profit could matter, such as another game's.
        is_rival = draft.is_signed(self.column) and not draft.is_stated(draft.first("profit"))
        return (UNREAD, "profit") if is_rival and draft.first("profit") else (UNREAD,)


def _is_price(draft: Draft, cost: int, counted: int) -> bool:
    """Whether it is filled in where nobody rebought."""
    is_stated = draft.is_stated(cost)
    return not is_stated and bool(draft.of_games(cost)[draft.of_games(counted) == 0].any())
