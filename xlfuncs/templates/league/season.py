"""The workings that every sheet of figures draws on."""

from xlfuncs.templates.kit import Workings, _
from xlfuncs.templates.league.money import Money
from xlfuncs.templates.league.nights import Nights
from xlfuncs.templates.league.points import add_points
from xlfuncs.templates.league.results import ResultRows
from xlfuncs.templates.league.settings import Roster, Settings, Slips

# Taken off a score for each night, so that of equal scores the later one is dropped.
_NUDGE = "0.000000001"


class SeasonWorkings:
    """`points` and `order` are columns of the results. A player's best night has order 1."""

    def __init__(
        self,
        workings: Workings,
        results: ResultRows,
        settings: Settings,
        roster: Roster,
        slips: Slips,
    ) -> None:
        self.workings, self.results = workings, results
        self.settings, self.roster = settings, roster
        self.nights = Nights(workings, results, roster, settings)
        self.money = Money(workings, results, self.nights, settings)
        self.points = points = add_points(workings, results, self.nights, settings, slips)

        night, player = results.night, results.player
        is_own = f"({player.all}={player})*({night.all}<={self.nights.scored})"
        is_better = f"({points.all}-{night.all}*{_NUDGE}>{points}-{night}*{_NUDGE})"
        counts_all = f"{settings['BestNights']}+{settings['DropNights']}=0"
        self.order = results.figure(
            _("Order"), f"IF({counts_all},1,1+SUMPRODUCT({is_own}*{is_better}))"
        )
        self.ranks_money = f"OR({settings['RankBy']}=2,{settings['RankBy']}=3)"

    def up_to(self, player: object, night: object) -> str:
        """The conditions for COUNTIFS or SUMIFS that pick a player's results so far."""
        return f'{self.results.player.all},{player},{self.results.night.all},"<="&{night}'
