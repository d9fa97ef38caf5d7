"""The workings for each row of the Results sheet: whose it is, which night, and its money.

A row that cannot be read belongs to night 0, and counts for nothing. Excel 2016 has no MAXIFS, so
the largest of a group is found with keys: numbers whose leading digits name the group.
"""

from enum import IntEnum

from xlfuncs.templates.kit import Cells, WorkingsTable, _
from xlfuncs.templates.league import layout
from xlfuncs.templates.league.entry_pages import ResultColumns
from xlfuncs.templates.league.settings import Roster, Settings
from xlfuncs.templates.league.tags import is_outside, night_in_minutes

# A key of a night and a place, or of a player and a night, has this much room for the second.
KEY_ROOM = 1000


class Fault(IntEnum):
    """Why a row cannot be read. The later columns of RESULT_COLUMNS follow, each by its number."""

    DATE = 1
    PLAYER = 2
    PLACE = 3


def key(group: object, member: object) -> str:
    return f"({group}*{KEY_ROOM}+{member})"


class ResultRows:
    """`night_times` holds each night's date in minutes, and is filled from `dated`."""

    def __init__(
        self,
        table: WorkingsTable,
        typed: ResultColumns,
        header_row: Cells,
        roster: Roster,
        night_times: Cells,
    ) -> None:
        self.table, self._typed, self._header_row = table, typed, header_row
        self.time = table.reserve(_("Date in minutes"))
        date = night_in_minutes(self.typed("ResultDates"), if_blank=f"SUM({self.time.above})")
        table.fill(self.time, date)
        name = self.typed("ResultPlayers")
        self.player = table.column(_("Player"), f"IF(ISBLANK({name}),0,{roster.number_of(name)})")
        self.place_typed = table.column(_("Place as typed"), self._read_place())
        self.fault = table.column(_("Fault"), self._find_fault())
        self.dated = table.column(_("Date, if it counts"), f'IF({self.fault}=0,{self.time},"")')
        self.night = table.column(
            _("Night"), f'IF({self.dated}="",0,IFERROR(MATCH({self.dated},{night_times.all},0),0))'
        )

        self.player_key = self._key(_("Player and night"), key(self.player, self.night))
        self.field_key = self._key(
            _("Night and field"), key(self.night, self.number("ResultFields"))
        )
        place = self.place_typed
        self.place_key = self._key(
            _("Night and place"), f'IF({place}=0,"",{key(self.night, place)})'
        )
        finish = key(key(self.player, place), self.night)
        self.finish_key = self._key(_("Player, place and night"), f'IF({place}=0,"",{finish})')
        self.tied = table.column(
            _("Players in this place"),
            f'IF({self.place_key}="",0,COUNTIF({self.place_key.all},{self.place_key}))',
        )

        # What a points formula reads: an empty column, and its variables in their order.
        self.empty = table.reserve(_("Empty"))
        self.place = self._figure(_("Place"), str(place))
        self.field = table.reserve(_("Field"))
        self.knockouts = self._figure(_("Knockouts"), self.number("ResultKnockouts"))
        self.rebuys = self._figure(_("Rebuys"), self.number("ResultRebuys"))
        self.buy_in = table.reserve(_("Buy-in"))
        self.variables = (self.place, self.field, self.knockouts, self.rebuys, self.buy_in)

    def typed(self, name: str, position: object = None) -> str:
        """A cell of the Results sheet: in this row, or in the one at a position."""
        return self._typed.cell(name, self.sheet_row(position or self.table.position))

    def sheet_row(self, position: object) -> str:
        return f"{position}+{self._header_row}"

    def number(self, name: str) -> str:
        return f"SUM({self.typed(name)})"

    def if_counted(self, formula: str) -> str:
        return f"IF({self.night}=0,0,{formula})"

    def position_of(self, player: object, night: object) -> str:
        """Where a player's result of a night is, or an error if there is none."""
        return f"MATCH({key(player, night)},{self.player_key.all},0)"

    def add_money(self, settings: Settings) -> tuple[Cells, Cells]:
        """What each row spent and won."""
        own_buy_in = self.typed("ResultBuyIns")
        buy_in = f"IF(ISNUMBER({own_buy_in}),{own_buy_in},{settings['BuyInPrice']})"
        self.table.fill(self.buy_in, self.if_counted(buy_in))

        def price(name: str) -> str:
            return f"IF({settings.is_stated(name)},{settings[name]},{self.buy_in})"

        rebuys = f"{self.rebuys}*{price('RebuyPrice')}"
        add_ons = f"{self.number('ResultAddOns')}*{price('AddOnPrice')}"
        bounties = f"{self.knockouts}*{settings['BountyPrice']}"
        return (
            self._figure(_("Paid in"), f"{self.buy_in}+{rebuys}+{add_ons}"),
            self._figure(_("Winnings"), f"{self.number('ResultPrizes')}+{bounties}"),
        )

    def _figure(self, heading: str, formula: str) -> Cells:
        return self.table.column(heading, self.if_counted(formula))

    def _key(self, heading: str, formula: str) -> Cells:
        return self.table.column(heading, f'IF({self.night}=0,"",{formula})')

    def _read_place(self) -> str:
        """0 for a blank, and -1 for text that is not a tie such as T2."""
        cell = self.typed("ResultPlaces")
        text = f"TRIM({cell})"
        marks = (f'UPPER(LEFT({text},1))="{mark}"' for mark in layout.TIE_MARKS)
        is_tie = f"OR({','.join(marks)})"
        from_text = f'IF({text}="",0,IF({is_tie},VALUE(MID({text},2,9)),-1))'
        return f"IFERROR(IF(ISNUMBER({cell}),{cell},{from_text}),-1)"

    def _find_fault(self) -> str:
        """Empty text for an empty row, and 0 for a sound one."""
        faults = [
            f"{self.time}<=0",
            f"{self.player}=0",
            is_outside(self.place_typed, layout.PLACE_LIMITS),
            *(is_outside(self.typed(n), limits) for n, limits in layout.RESULT_LIMITS.items()),
        ]
        first_fault = "0"
        for number, fault in reversed(list(enumerate(faults, 1))):
            first_fault = f"IF({fault},{number},{first_fault})"
        everything = "&".join(self.typed(name) for name in layout.RESULT_COLUMNS[1:])
        return f'IF(IFERROR(TRIM({everything})="",FALSE),"",{first_fault})'
