"""A tournament as the player describes it, in options or in a row of a weekly mix."""

from dataclasses import dataclass, replace

import numpy as np

from xlfuncs.bankroll.outlook.forecast import Played
from xlfuncs.bankroll.outlook.multipliers import SPIN_ENTRANTS, Multipliers
from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.outlook.ladders import places_paid, usual_ladder
from xlfuncs.engine.outlook.schedule import Tournament
from xlfuncs.errors import Part, XlfuncsError
from xlfuncs.functions.cells import read_whole
from xlfuncs.functions.outlook import limit_roi, read_tournament
from xlfuncs.functions.tournament import MAX_PLAYERS


@dataclass(frozen=True, eq=False)
class Planned:
    """None is what has not been said."""

    name: str = ""
    entrants: float | None = None
    buy_in: float | None = None
    fee: float | None = None
    roi: float | None = None
    final_roi: float | None = None
    # The first of these three that is given says what is paid.
    multipliers: Multipliers | None = None
    payouts: Floats | None = None
    paid: float | None = None  # places, or below 1 the share of the field
    per_week: float | None = None

    @property
    def field(self) -> int:
        is_spin = self.multipliers and self.entrants is None
        return SPIN_ENTRANTS if is_spin else read_whole(self.entrants, "entrants", 2, MAX_PLAYERS)

    def tournament(self, where: Part | None = None) -> Tournament:
        try:
            per_week = read_whole(self.per_week, "per week", 1, 10_000, default=1)
            found = self._spin(self.multipliers) if self.multipliers else self._with_ladder()
        except XlfuncsError as error:
            raise XlfuncsError.at(where, error.message) if where else error from None
        return replace(found, per_round=per_week)

    def as_played(self, tournament: Tournament, *, is_weekly: bool) -> Played:
        return Played(
            name=self.name or None,
            entrants=self.field,
            cost=tournament.cost,
            roi=tournament.roi,
            final_roi=tournament.final_roi,
            cash_chance=tournament.cash_chance(0.5),
            per_week=tournament.per_round if is_weekly else None,
            paid=1 if self.multipliers else len(tournament.prizes),
            first_prize=float(tournament.prizes[0]),
            payouts_assumed=not self.multipliers and (self.payouts is None),
        )

    def _paying(self, payouts: Floats) -> Tournament:
        fee = self.fee or 0
        return read_tournament(self.field, self.buy_in, fee, payouts, self.roi, self.final_roi)

    def _with_ladder(self) -> Tournament:
        if self.payouts is not None:
            return self._paying(self.payouts)
        paid = self.paid
        if paid is not None:
            places = places_paid(self.field, paid) if 0 < paid < 1 else paid
            paid = read_whole(places, "paid", 1, self.field)
        ladder = usual_ladder(self.field, paid)
        return self._paying(ladder / ladder.sum())

    def _spin(self, multipliers: Multipliers) -> Tournament:
        """The winner takes the multiplier times the whole price, as the sites count it."""
        multipliers.refuse_if_unlike(self.field)
        fixed = self._paying(np.ones(1))
        prizes = multipliers.multiples * fixed.cost
        spin = replace(fixed, prizes=prizes, frequencies=multipliers.frequencies)
        limit_roi(spin)
        return spin
