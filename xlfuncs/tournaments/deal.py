"""A deal at one table: ICM against chips, each method's amounts, and what the players agreed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlfuncs.engine import bounties, deals, icm, side_deals
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, FindingError
from xlfuncs.functions.side_deals import in_whole_cents, is_too_large_a_save
from xlfuncs.tournaments.deal_words import SAVES, TITLES
from xlfuncs.tournaments.final_table import FinalTable
from xlfuncs.translation import _, number


@dataclass(frozen=True)
class DealTerms:
    method: str = "icm"
    reserve: float = 0  # left for the winner
    round_to: float = 0.01
    save: float = 0  # for the first unpaid place
    save_paid_by: str = "first"
    agreed: Floats | None = None  # for each seat; NaN keeps the method's amount
    currency: str = ""


class Deal:
    """Each array has an item for each seat. Any bounties are shared by chips in every method."""

    def __init__(self, table: FinalTable, terms: DealTerms) -> None:
        self.table, self.terms = table, terms
        self._share = icm.chip_shares(table.stacks)
        self._ladder = [float(prize) for prize in table.prizes if prize > 0]
        self.prizes = self._prizes_with_save()
        self.values = icm.values(table.stacks, self.prizes)
        heads = np.zeros(len(table.stacks)) if table.heads is None else table.heads
        self._bounty_total = float(heads.sum())
        self._bounty_value = bounties.expected(table.stacks, heads)

        most_reserve = float(self.prizes[0] - self.prizes[1:2].sum())
        # Past this, first prize would fall below second, and only an even split has a meaning.
        self._reserve_fits = terms.reserve <= most_reserve + 1e-12 * self.prizes[0]
        self.reserve = min(terms.reserve, most_reserve) if self._reserve_fits else terms.reserve
        self._check_reserve(most_reserve)
        self.by_method = {method: self._split(method) for method in deals.METHODS}
        self.amounts = self.by_method[terms.method]
        if terms.agreed is not None:
            self.amounts = np.where(np.isnan(terms.agreed), self.amounts, terms.agreed)
            self._check_total()

    def money(self, amount: float) -> str:
        return self.terms.currency + number(amount)

    def _prizes_with_save(self) -> Floats:
        save, paid_by = self.terms.save, self.terms.save_paid_by
        if not save:
            return np.array(self._ladder)
        if len(self._ladder) >= len(self.table.stacks):
            problem = _("every player is paid already, so there is no bubble; leave it out")
            raise XlfuncsError.at(Setting("save"), problem)
        if is_too_large_a_save(self._ladder, save, paid_by):
            most = self.money(in_whole_cents(side_deals.largest_save(self._ladder, paid_by)))
            problem = _("a place would pay more than the one above it; save at most {amount}")
            raise XlfuncsError.at(Setting("save"), problem.format(amount=most))
        return np.array(side_deals.with_save(self._ladder, save, paid_by))

    def _check_reserve(self, most: float) -> None:
        agreed = self.terms.agreed
        needs_method = agreed is None or np.isnan(agreed).any()
        if not self._reserve_fits and needs_method and self.terms.method != "even":
            problem = _(
                "leave at most {amount}, which is first prize minus second; "
                "to play for more, give {even}, or every amount with {agreed}"
            )
            raise XlfuncsError.at(
                Setting("reserve"),
                problem.format(
                    amount=self.money(in_whole_cents(most)),
                    even=Setting("method", "even"),
                    agreed=Setting("agreed"),
                ),
            )
        contested = float(self.prizes[: np.count_nonzero(self.table.stacks)].sum())
        if self.reserve > contested * (1 + 1e-12):
            problem = _("only {amount} is still to be won; leave less for the winner")
            raise XlfuncsError.at(Setting("reserve"), problem.format(amount=self.money(contested)))

    @cached_property
    def _bounties_paid(self) -> Floats:
        if not (self.terms.round_to and self._bounty_total):
            return self._bounty_value
        as_one_prize = np.array([self._bounty_total])
        stacks, unit = self.table.stacks, self.terms.round_to
        return deals.rounded(self._bounty_value, stacks, as_one_prize, 0, unit)

    def _split(self, method: str) -> Floats:
        stacks = self.table.stacks
        if not self._reserve_fits and method != "even":
            return np.full(len(stacks), np.nan)
        amounts = np.maximum(deals.split(stacks, self.prizes, method, self.reserve), 0)
        if self.terms.round_to:
            amounts = deals.rounded(amounts, stacks, self.prizes, self.reserve, self.terms.round_to)
        return (amounts + self._bounties_paid).round(10) if self._bounty_total else amounts

    def _check_total(self) -> None:
        due = float(self.prizes.sum()) + self._bounty_total - self.reserve
        gap = round(float(self.amounts.sum()) - due, 2)
        if not gap:
            return
        figures = {"gap": self.money(abs(gap)), "due": self.money(due)}
        too_much = _("the amounts come to {gap} more than the {due} that is to be paid now")
        too_little = _("the amounts come to {gap} less than the {due} that is to be paid now")
        problem = (too_much if gap > 0 else too_little).format(**figures)
        answers: tuple[Answer, ...] = ()
        reserve = round(self.reserve - gap, 2)
        is_all_agreed = self.terms.agreed is not None and not np.isnan(self.terms.agreed).any()
        if is_all_agreed and 0 <= reserve <= self.prizes[: np.count_nonzero(self._share)].sum():
            label = _("Leave {amount} for the winner").format(amount=self.money(reserve))
            answers = (Answer(label, (Setting("reserve", f"{reserve:.2f}"),), is_lasting=False),)
        message = Message.at(Setting("agreed"), problem)
        raise FindingError(Finding("question" if answers else "error", "agreed", message, answers))

    @cached_property
    def against_icm(self) -> Floats:
        """Under ICM, the chance of winning what is left is the share of the chips."""
        worth = self.amounts + self._share * self.reserve
        return worth - self.values - self._bounty_value

    def figures(self) -> dict[str, Floats]:
        """By their names in the JSON."""
        stacks, values, pool = self.table.stacks, self.values, float(self.prizes.sum())
        by_chips = self._share * pool
        found = {
            "chips": stacks,
            "chip_share": self._share,
            "icm_value": values,
            "money_share": values / pool,
            "points": 100 * (values - by_chips) / pool,
            "chip_worth": values / np.where(by_chips > 0, by_chips, np.nan),
        }
        if self.table.heads is not None:
            found["bounty"] = self.table.heads
            found["bounty_ev"] = self._bounty_value
            found["bounty_value"] = values + self._bounty_value
        if self.terms.save:
            save, paid_by = self.terms.save, self.terms.save_paid_by
            found["save_gain"] = side_deals.save_gains(stacks.tolist(), self._ladder, save, paid_by)
        found |= {f"deal_{method}": amounts for method, amounts in self.by_method.items()}
        return found | {"takes_now": self.amounts, "against_icm": self.against_icm}

    def save_sentence(self) -> str:
        share = self.terms.save / np.count_nonzero(self.table.stacks)
        return _(SAVES[self.terms.save_paid_by]).format(
            place=len(self.prizes), amount=self.money(self.terms.save), share=self.money(share)
        )

    def chat_text(self) -> list[str]:
        """Lines that fit a phone, the same as the deal sheet's."""
        is_agreed = self.terms.agreed is not None
        title = _("Deal as agreed") if is_agreed else _(TITLES[self.terms.method])
        lines = [", ".join([title, _("with bounties")]) if self._bounty_total else title]
        for seat, name in enumerate(self.table.names):
            player = name or _("Seat {number}").format(number=seat + 1)
            line = f"{player}: {self.money(self.amounts[seat])}"
            if is_agreed:
                gain = round(float(self.against_icm[seat]), 2)
                signed = ("-" if gain < 0 else "+") + self.money(abs(gain))
                line += " " + _("({gain} against ICM)").format(gain=signed)
            lines.append(line)
        lines.append(_("Total: {amount}").format(amount=self.money(self.amounts.sum())))
        if self.reserve:
            lines.append(_("Left for the winner: {amount}").format(amount=self.money(self.reserve)))
        if self.terms.save:
            lines.append(self.save_sentence())
        return lines
