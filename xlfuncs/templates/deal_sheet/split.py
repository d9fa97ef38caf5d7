"""The workings that split the money, by the rules of `xlfuncs.engine.deals`."""

from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.layout import METHOD_NAMES, Method
from xlfuncs.templates.deal_sheet.rounding import round_shares, without_noise
from xlfuncs.templates.icm_sheet import Chances
from xlfuncs.templates.kit import Cells, Workings, _, ratio


class Split:
    """What each player would take by each method, and what they do take."""

    def __init__(self, workings: Workings, game: DealGame, chances: Chances) -> None:
        self._workings, self._game = workings, game
        self._value_stacks(chances)
        workings.section(_("Bounties, shared by chips"))
        self.bounty_value = game.seats.column(
            _("Share of the bounties"), f"{game.share}*{game.total_bounties}"
        )
        bounty_part = round_shares(workings, game, self.bounty_value, game.total_bounties)
        seat = game.seats.position
        prize_parts = self._deal_prizes()
        self.of_method = {
            method: game.seats.column(
                _(METHOD_NAMES[method]), f"{part.at(seat)}+{bounty_part.at(seat)}"
            )
            for method, part in prize_parts.items()
        }
        self.chop = prize_parts[Method.CHIP_CHOP]
        self._settle()

    def _column(self, heading: str, if_alive: str) -> Cells:
        """A column of money in which a busted player keeps the last prize."""
        game = self._game
        formula = f"IF({game.chips}>0,{if_alive},{game.seated}*{self.busted_prize})"
        return game.seats.column(heading, formula)

    def _value_stacks(self, chances: Chances) -> None:
        workings, game = self._workings, self._game
        workings.section(_("The methods"))
        place, prizes = game.places.position.all, game.in_play.all
        self.contested = workings.value(
            _("Prizes for those with chips"), f'SUMIF({place},"<="&{game.alive},{prizes})'
        )
        self.busted_prize = workings.value(
            _("Prize for each busted player"),
            ratio(f'SUMIF({place},">"&{game.alive},{prizes})', f"({game.players}-{game.alive})"),
        )

        def valued(heading: str, ladder: Cells) -> Cells:
            values = [f"SUMPRODUCT({seat.all},{ladder.all})" for seat in chances.of_seat]
            return game.seats.column_of(heading, values)

        self.icm = valued(_("ICM value"), game.in_play)
        before_save = valued(_("ICM value before any save"), game.prize_before_save)
        gain = f"{self.icm}-{before_save}-IF({game.chips}>0,{game.each_puts_in},0)"
        self.save_gain = game.seats.column(_("Gain from the save"), without_noise(gain, game.pool))

    def _chops(self, money: object, floor: object, cap: object) -> dict[Method, str]:
        """A player's formula for each method but ICM, when those with chips share `money`."""
        workings, game = self._workings, self._game
        by_chips = workings.value(_("Money shared by chips"), f"{money}-{game.alive}*{floor}")
        # Too few or too many capped stacks both understate the rate, so the highest is right.
        rates = game.seats.column(
            _("Rate a chip if all larger stacks are capped"),
            f"IF({game.chips}>0,({by_chips}-({game.rank}-1)*({cap}-{floor}))/"
            f'SUMIF({game.rank.all},">="&{game.rank},{game.chips.all}),0)',
        )
        rate = workings.value(_("Rate a chip in a capped chop"), f"MAX({rates.all})")
        return {
            Method.CHIP_CHOP: f"{floor}+{game.share}*{by_chips}",
            Method.CAPPED_CHOP: f"MIN({cap},{floor}+{game.chips}*{rate})",
            Method.EVEN_SPLIT: f"{money}/{game.alive}",
        }

    def _deal_prizes(self) -> dict[Method, Cells]:
        workings, game = self._workings, self._game
        first_prize, reserve = game.in_play[0], game.reserve
        workings.section(_("The deal"))
        self.prizes_taken = workings.value(_("Prizes taken now"), f"{game.total_in_play}-{reserve}")
        money = workings.value(_("Taken by those with chips"), f"{self.contested}-{reserve}")
        cap = workings.value(
            _("First prize, less what is left for the winner"), f"{first_prize}-{reserve}"
        )
        lowest = game.in_play.at(f"MAX(1,{game.alive})")
        floor = workings.value(_("Lowest prize in the deal"), f"MIN({lowest},{cap})")
        # Equal stacks read one ICM value, so that rounding error cannot break their tie.
        icm = self.icm.at(f"MATCH({game.rank},{game.rank.all},0)")
        methods = {Method.ICM: f"{icm}-{game.share}*{reserve}", **self._chops(money, floor, cap)}
        rounded = {}
        for method, formula in methods.items():
            workings.section(_(METHOD_NAMES[method]))
            exact = self._column(_("Deal before rounding"), f"MAX(0,{formula})")
            rounded[method] = round_shares(workings, game, exact, money, floor, (cap, first_prize))
        return rounded

    def _settle(self) -> None:
        workings, game = self._workings, self._game
        by_method = game.by_method({method: str(part) for method, part in self.of_method.items()})
        self.amount = game.seats.column(
            _("Takes now"), f"IF({game.agreed.is_ok},{game.agreed.number},{by_method})"
        )
        # Under ICM, the chance of winning what is left is the share of the chips.
        worth = f"{self.amount}+{game.share}*{game.reserve}"
        self.against_icm = game.seats.column(
            _("Against ICM"), f"ROUND({worth}-{self.icm}-{self.bounty_value},2)"
        )
        self.due = workings.value(_("To be paid now"), f"{self.prizes_taken}+{game.total_bounties}")
        self.overpaid = workings.value(
            _("Agreed, less what is to be paid"),
            f"IF({game.agreed_count}>0,ROUND(SUM({self.amount.all})-{self.due},2),0)",
        )
