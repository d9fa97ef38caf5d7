"""The workings for each night, in order of date: its name, its field and its weight."""

from xlfuncs.league.chat import NUMBERED_NIGHT
from xlfuncs.league.live.layout import LAST_NIGHT_NUMBER, MINUTES_A_DAY, MOST_NIGHTS
from xlfuncs.templates.kit import Cells, Workings, _, phrase
from xlfuncs.templates.league.results import ResultRows
from xlfuncs.templates.league.settings import Roster, Settings
from xlfuncs.templates.league.tags import largest


def _two_digits(number: str) -> str:
    return f'RIGHT("0"&{number},2)'


def night_label(minutes: object) -> str:
    """Spelled out by hand, since TEXT's codes for a date depend on the country."""
    day, minute = f"INT({minutes}/{MINUTES_A_DAY})", f"MOD({minutes},{MINUTES_A_DAY})"
    date = f'YEAR({day})&"-"&{_two_digits(f"MONTH({day})")}&"-"&{_two_digits(f"DAY({day})")}'
    time = f'" "&{_two_digits(f"INT({minute}/60)")}&":"&{_two_digits(f"MOD({minute},60)")}'
    numbered = phrase(_(NUMBERED_NIGHT), number=day)
    return f'IF({day}<={LAST_NIGHT_NUMBER},{numbered},{date}&IF({minute}=0,"",{time}))'


def _midnight(minutes: object) -> str:
    return f"{minutes}-MOD({minutes},{MINUTES_A_DAY})"


class Nights:
    def __init__(
        self, workings: Workings, results: ResultRows, roster: Roster, settings: Settings
    ) -> None:
        workings.section(_("Nights"))
        self._results = results
        self.table = workings.table(_("Night"), range(1, MOST_NIGHTS + 1))
        self.time = self.table.reserve(_("Date in minutes"))
        results.read(roster, self.time)
        self._find_dates()
        self.count = workings.value(_("Nights"), f"COUNT({self.time.all})")
        self.label = self.table.column(_("Name"), f'IF({self.time}="","",{night_label(self.time)})')
        self._count_players()

        # A date on the Rules sheet stands for every game of that day.
        latest, final = f"MAX({self.time.all})", settings["FinalNight"]
        is_over = f"AND({final}>0,OR({final}={latest},{final}={_midnight(latest)}))"
        self.scored = workings.value(_("Nights that score"), f"{self.count}-IF({is_over},1,0)")
        self.is_final = f"{self.table.position}>{self.scored}"
        listed = settings.double_nights.all
        is_double = f"COUNTIF({listed},{self.time})+COUNTIF({listed},{_midnight(self.time)})>0"
        self.weight = self.figure(_("Counts double"), f"IF({is_double},2,1)")

    def figure(self, heading: str, formula: str) -> Cells:
        return self.table.column(heading, f'IF({self.time}="",0,{formula})')

    def total(self, cells: Cells) -> str:
        """Of a column of the results."""
        return f"SUMIF({self._results.night.all},{self.table.position},{cells.all})"

    def _find_dates(self) -> None:
        dates, before = self._results.time.all, f"SUM({self.time.above})"
        following = f'SMALL({dates},COUNTIF({dates},"<="&{before})+1)'
        has_ended = f'OR({self.time.above}="",{before}>=MAX({dates}))'
        self.table.fill(self.time, f'IF({has_ended},"",{following})')
        self.has_overflowed = f"MAX({self.time.all})<MAX({dates})"

    def _count_players(self) -> None:
        results, number = self._results, self.table.position
        is_own = f"({results.night.all}={number})"
        self.players = self.figure(_("Players"), f"COUNTIF({results.night.all},{number})")
        stated = largest(is_own, results.entrants.all)
        self.entrants = self.figure(_("Entrants"), f"MAX({self.players},{stated})")
        filled = largest(is_own, f"({results.place.all}+{results.tied.all}-1)")
        self.last_place = self.figure(_("Last place"), filled)
        self.winners = self.figure(_("Winners"), f"COUNTIFS({results.in_place(number, 1)})")
        self.entries = self.figure(_("Entries"), f"{self.entrants}+{self.total(results.rebuys)}")
        self.knockouts = self.figure(_("Knockouts"), f"ROUND({self.total(results.knockouts)},6)")
