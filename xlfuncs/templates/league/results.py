"""The workings for each row of the Results sheet: whose it is, which night, and what it holds.

A row without a known player or a date belongs to night 0, and counts for nothing.
"""

from xlfuncs.league.live import layout
from xlfuncs.templates.kit import Cells, Workings, WorkingsTable, _
from xlfuncs.templates.league.entry_pages import ResultColumns
from xlfuncs.templates.league.settings import Roster
from xlfuncs.templates.league.tags import is_ticked, night_in_minutes, substituted

# A key of two numbers has this much room for the second.
KEY_ROOM = 1000
# Under an own formula, a tie of three needs three more rows for each of its players.
MOST_TIED_PLACES = 300


def key(group: object, member: object) -> str:
    return f"({group}*{KEY_ROOM}+{member})"


def is_typed_as_tie(cell: object) -> str:
    letters = (f'LOWER(LEFT(TRIM({cell}),1))="{letter}"' for letter in layout.TIE_LETTERS)
    return f'OR({",".join(letters)},ISNUMBER(FIND("=",{cell})))'


class ResultRows:
    """The first table of the workings. Its first columns are those that an own formula reads."""

    def __init__(self, workings: Workings, typed: ResultColumns) -> None:
        rows = workings.table(_("Result"), range(1, typed.room + MOST_TIED_PLACES + 1))
        self.table = table = WorkingsTable(workings.page, rows.position.first_row, typed.room)
        table.reserve(_("Result"))
        headings = (_("Place"), _("Field"), _("Knockouts"), _("Rebuys"), _("Buy-in"))
        self.variables = list(map(table.reserve, headings))
        self.place, self.field, self.knockouts, self.rebuys, self.buy_in = self.variables
        self.own_points = table.reserve(_("Own formula"))
        self.player = table.reserve(_("Player"))
        # Below 0 in a row that does not count, which still hands its date on.
        self.time = table.reserve(_("Date in minutes"))
        self.night = table.reserve(_("Night"))

        self._typed = typed
        self._header_row = workings.value(_("Header row"), typed.header_row)
        # In Google Sheets, deleting rows shortens the sheet.
        self.count = workings.value(_("Rows"), f"ROWS(ResultDatesColumn)-{self._header_row}")

    def read(self, roster: Roster, night_times: Cells) -> None:
        table, name = self.table, self.typed("ResultPlayers")
        table.fill(self.player, f"IF(ISBLANK({name}),0,{roster.number_of(name)})")
        date = night_in_minutes(self.typed("ResultDates"), f"ABS(SUM({self.time.above}))")
        table.fill(self.time, f"MAX(0,{date})*IF({self.player}=0,-1,1)")
        table.fill(
            self.night, f"IF({self.time}>0,IFERROR(MATCH({self.time},{night_times.all},0),0),0)"
        )
        table.fill(self.place, self.if_counted(self._read_place()))
        table.fill(self.knockouts, self.if_counted(self.number("ResultKnockouts")))
        table.fill(self.rebuys, self.if_counted(self.number("ResultRebuys")))
        self.entrants = self.figure(_("Entrants"), self.number("ResultFields"))
        self.prize = self.figure(_("Prize"), self.number("ResultPrizes"))
        self.from_pool = self.figure(_("Takes from the pool"), self.number("ResultCosts"))
        self.key = self.figure(_("Player and night"), key(self.player, self.night))
        sharing = f"COUNTIFS({self.in_place(self.night, self.place)})"
        self.tied = table.column(_("Players in this place"), f"IF({self.place}>0,{sharing},0)")

    def typed(self, name: str, position: object = None) -> str:
        """A cell of the Results sheet: in this row, or in the one at a position."""
        return self._typed.cell(name, self.sheet_row(position or self.table.position))

    def sheet_row(self, position: object) -> str:
        return f"{position}+{self._header_row}"

    def number(self, name: str, position: object = None, tick: object = 1) -> str:
        """0 for anything but a number or, in a column that takes one, a tick."""
        cell = self.typed(name, position)
        if layout.RESULT_LIMITS[name].takes_tick:
            return f"IFERROR(IF({is_ticked(cell)},{tick},SUM({cell})),0)"
        return f"IFERROR(SUM({cell}),0)"

    def if_counted(self, formula: str) -> str:
        return f"IF({self.night}=0,0,{formula})"

    def figure(self, heading: str, formula: str) -> Cells:
        return self.table.column(heading, self.if_counted(formula))

    def in_place(self, night: object, place: object) -> str:
        """The conditions for COUNTIFS."""
        return f"{self.night.all},{night},{self.place.all},{place}"

    def position_of(self, player: object, night: object) -> str:
        """Where a player's result of a night is, or an error if there is none."""
        return f"MATCH({key(player, night)},{self.key.all},0)"

    def _read_place(self) -> str:
        """0 for a blank, and -1 for anything that is no place."""
        cell = self.typed("ResultPlaces")
        digits = substituted(f"LOWER({cell})", dict.fromkeys(layout.PLACE_MARKS, ""))
        number = f'IF(ISNUMBER({cell}),{cell},IF(TRIM({cell})="",0,VALUE({digits})))'
        places = self.table.position
        known = f"{places[0]}:{places[layout.MOST_PLACES - 1]}"
        return f"IFERROR(IF({number}=0,0,MATCH({number},{known},0)),-1)"
