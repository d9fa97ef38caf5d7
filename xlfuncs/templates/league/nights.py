"""The workings for each night, in order of date."""

from xlfuncs.league.chat import NUMBERED_NIGHT
from xlfuncs.templates.kit import Cells, Workings, _, phrase
from xlfuncs.templates.league.layout import LAST_NIGHT_NUMBER, MINUTES_A_DAY, MOST_NIGHTS
from xlfuncs.templates.league.results import KEY_ROOM, ResultRows, key
from xlfuncs.templates.league.settings import Settings


def _two_digits(number: str) -> str:
    return f'RIGHT("0"&{number},2)'


def night_label(minutes: object) -> str:
    """Spelled out by hand, since TEXT's codes for a date depend on the country."""
    day, minute = f"INT({minutes}/{MINUTES_A_DAY})", f"MOD({minutes},{MINUTES_A_DAY})"
    date = f'YEAR({day})&"-"&{_two_digits(f"MONTH({day})")}&"-"&{_two_digits(f"DAY({day})")}'
    time = f'" "&{_two_digits(f"INT({minute}/60)")}&":"&{_two_digits(f"MOD({minute},60)")}'
    numbered = phrase(_(NUMBERED_NIGHT), number=day)
    return f'IF({day}<={LAST_NIGHT_NUMBER},{numbered},{date}&IF({minute}=0,"",{time}))'


class Nights:
    """Nights and results refer to each other, so the columns are filled in three stages."""

    def __init__(self, workings: Workings) -> None:
        workings.section(_("Nights"))
        self.table = workings.table(_("Night"), range(1, MOST_NIGHTS + 1))
        self.time = self.table.reserve(_("Date in minutes"))
        self.count = workings.value(_("Nights"), f"COUNT({self.time.all})")
        self.label = self.table.column(_("Name"), f'IF({self.time}="","",{night_label(self.time)})')

    def count_players(self, results: ResultRows) -> None:
        table, number = self.table, self.table.position
        so_far = table.reserve(_("Results so far"))
        earlier = f"SUM({so_far.above})"
        dates = results.dated.all
        table.fill(self.time, f'IF({earlier}<COUNT({dates}),SMALL({dates},{earlier}+1),"")')
        table.fill(so_far, f'IF({self.time}="",{earlier},COUNTIF({dates},"<="&{self.time}))')
        self.has_overflowed = f"{so_far[-1]}<COUNT({dates})"
        self.players = table.column(_("Players"), f"{so_far}-{earlier}")
        stated = f"SMALL({results.field_key.all},{so_far})-{key(number, 0)}"
        self.entrants = self._figure(_("Entrants"), f"MAX({self.players},{stated})")

        places = results.place_key.all
        placed_so_far = self._figure(
            _("Places so far"), f'COUNTIF({places},"<"&{key(number, KEY_ROOM)})'
        )
        last_key = self._figure(
            _("Night and last place"),
            f"IF({placed_so_far}>SUM({placed_so_far.above}),SMALL({places},{placed_so_far}),0)",
        )
        last_filled = f"MOD({last_key},{KEY_ROOM})+COUNTIF({places},{last_key})-1"
        field = self._figure(_("Field"), f"MAX({self.entrants},{last_filled})")
        results.table.fill(results.field, results.if_counted(field.at(results.night)))
        self.lacks_winner = self._figure(
            _("No winner"), f"IF(AND({last_key}>0,COUNTIF({places},{key(number, 1)})=0),1,0)"
        )

    def weigh(self, settings: Settings) -> None:
        """A date on the list doubles every game of that day."""
        listed = settings.double_nights.all
        midnight = f"{self.time}-MOD({self.time},{MINUTES_A_DAY})"
        is_double = f"COUNTIF({listed},{self.time})+COUNTIF({listed},{midnight})>0"
        self.weight = self._figure(_("Counts double"), f"IF({is_double},2,1)")

    def add_up(
        self, results: ResultRows, spend: Cells, winnings: Cells, settings: Settings
    ) -> None:
        def total(cells: Cells) -> str:
            return f"SUMIF({results.night.all},{self.table.position},{cells.all})"

        self.paid_in = self._figure(_("Paid in"), total(spend))
        self.bounties = self._figure(
            _("Bounties"), f"{total(results.knockouts)}*{settings['BountyPrice']}"
        )
        self.prizes = self._figure(_("Prizes"), f"ROUND({total(winnings)}-{self.bounties},6)")
        self.held = self._figure(
            _("Season pot"), f"ROUND(ROUND({self.paid_in}*{settings['SeasonPotShare']},9),2)"
        )
        self.left_over = self._figure(
            _("Left over"), f"ROUND({self.paid_in}-{self.held}-{self.bounties}-{self.prizes},2)"
        )
        # Only a night with buy-ins, prizes and all its players can be expected to balance.
        can_balance = f"{self.paid_in}>0,{self.prizes}>0,{self.players}={self.entrants}"
        self.is_unbalanced = self._figure(
            _("Does not balance"), f"IF(AND({can_balance},{self.left_over}<>0),1,0)"
        )

    def _figure(self, heading: str, formula: str) -> Cells:
        return self.table.column(heading, f'IF({self.time}="",0,{formula})')
