"""The workings for prizes and bounties, by the rules of `xlfuncs.engine.bounties`."""

from xlfuncs.templates.call_or_fold import layout
from xlfuncs.templates.call_or_fold.hand import CallOutcome, Hand
from xlfuncs.templates.kit import (
    Cells,
    InputCheck,
    Workings,
    _,
    literal,
    not_a_number,
    phrase,
    ratio,
    read_payouts,
)

# How much of a bounty hero takes, if the player goes out and hero covers them.
_HEROS_PART = {CallOutcome.FOLD: 0, CallOutcome.WIN: 1, CallOutcome.TIE: 0.5, CallOutcome.LOSE: 0}


class Money:
    """`prize` has the money for each place, and `bounty_values` hero's for each outcome."""

    def __init__(self, workings: Workings, hand: Hand) -> None:
        self._hand = hand
        workings.section(_("Prizes"))
        self.places = places = workings.table(_("Place"), range(1, layout.SEATS + 1))
        self._payouts, self._payout_checks = read_payouts(places, layout.PAYOUTS)
        self._pool = workings.typed(_("Prize pool"), layout.PRIZE_POOL)
        in_play = places.column(
            _("Payout in play"), f"IF({places.position}<={hand.players},{self._payouts},0)"
        )
        self._in_play = workings.value(_("Payouts in play"), f"SUM({in_play.all})")
        scale = workings.value(
            _("Money for each unit of the payouts"),
            f"IF({self._pool.is_ok},{ratio(self._pool.number, self._in_play)},1)",
        )
        self.prize = places.column(_("Prize"), f"{in_play}*{scale}")

        workings.section(_("Bounties"))
        self._bounty = hand.seats.typed(_("Bounty"), layout.BOUNTIES)
        self._stray = hand.seats.column(
            _("A bounty but no chips"), f"IF({self._bounty.number}>0,1-{hand.seated},0)"
        )
        self._on_heads = workings.value(_("On all heads"), f"SUM({self._bounty.number.all})")
        self._typed_share = workings.typed(_("Part paid in cash"), layout.CASH_SHARE)
        self.bounty_values = self._value_bounties(workings)

    def _value_bounties(self, workings: Workings) -> dict[CallOutcome, Cells]:
        hand, typed = self._hand, self._typed_share
        share = workings.value(_("Part paid in cash"), f"IF({typed.is_blank},0.5,{typed.number})")
        is_covered = hand.seats.column(
            _("Hero covers this seat"), f"IF({hand.live}<={hand.live.at(hand.hero)},1,0)"
        )
        values = {}
        for outcome, chips in hand.after.items():
            cash = hand.seats.column(
                outcome.heading(_("cash paid for this seat")),
                f"IF({chips}>0,0,{share}*{self._bounty.number})",
            )
            chip_share = ratio(chips.at(hand.hero), f"SUM({chips.all})")
            values[outcome] = workings.value(
                outcome.heading(_("hero's bounty value")),
                f"{_HEROS_PART[outcome]}*SUMPRODUCT({cash.all},{is_covered.all})"
                f"+{chip_share}*({self._on_heads}-SUM({cash.all}))",
            )
        return values

    @property
    def may_mix_units(self) -> str:
        """Whether bounties are being weighed against payouts that look like percentages."""
        total = f"ROUND(SUM({self._payouts.all}),0)"
        return f"AND({self._on_heads}>0,{self._pool.is_blank},OR({total}=100,{total}=1))"

    @property
    def pays_more_places(self) -> str:
        """Than there are players, as it would with other tables in play."""
        return f"SUM({self._payouts.all})>{self._in_play}"

    def checks(self) -> list[InputCheck]:
        pool, share, bounty = self._pool, self._typed_share, self._bounty
        last_prize = self.prize.at(f"MAX(1,{self._hand.players})")
        already_paid = _(
            "Fix: more places are paid than there are players. List only the payouts still to be "
            "won, and the prize money still to be shared."
        )
        all_alike = _(
            "Fix: all these players get the same prize, so nothing is at stake. Check the payouts."
        )
        stray = _("Fix: seat {seat} has a bounty but no chips. Clear it, or type the chips.")
        return [
            *self._payout_checks,
            InputCheck(
                _("No payouts"),
                f"SUM({self._payouts.all})=0",
                literal(_("Fix: type the payouts from first place down, such as 50, 30, 20.")),
            ),
            InputCheck(
                _("The prize pool is wrong"),
                f"AND(NOT({pool.is_blank}),{pool.number}=0)",
                literal(_("Fix: type the prize money left as a number above 0, or clear it.")),
            ),
            InputCheck(
                _("The pool may include prizes already paid"),
                f"AND({pool.is_ok},{self.pays_more_places},"
                f"ROUND({pool.number}-{self._in_play},6)<>0)",
                literal(already_paid),
            ),
            InputCheck(
                _("A bounty is not a number"),
                bounty.any_bad,
                not_a_number(phrase(_("the bounty in seat {seat}"), seat=bounty.first_bad)),
            ),
            InputCheck(
                _("A bounty on an empty seat"),
                f"SUM({self._stray.all})>0",
                phrase(stray, seat=f"MATCH(1,{self._stray.all},0)"),
            ),
            InputCheck(
                _("The part paid in cash is wrong"),
                f"AND(NOT({share.is_blank}),OR({share.number}=0,{share.number}>1))",
                literal(_("Fix: type 50% for progressive bounties, or 100% for plain ones.")),
            ),
            InputCheck(
                _("Nothing at stake"),
                f"AND({self.prize[0]}={last_prize},{self._on_heads}=0)",
                literal(all_alike),
            ),
        ]
