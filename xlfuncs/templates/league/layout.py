"""What the league workbook holds, for the code that builds it and the code that reads it.

Each input has a name, such as `BuyInPrice`. It is the input's defined name, and also stands in an
unseen tag beside it. Tags are the same in every language, and they outlast moved rows, renamed
sheets and programs that drop defined names.
"""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

# An input's name -> its values from the top down. A choice is its position, counted from 0.
Contents = Mapping[str, Sequence[object]]

VERSION = 1
VERSION_NAME = "LeagueFormat"
TAG = "xlfuncs:"
# A rule stands this far right of its tag, and a list starts this far below its tag.
TAG_DISTANCE = 2
# A rule's choices run along its row from this far right of its tag.
CHOICES_DISTANCE = 4

MOST_PLAYERS = 60
MOST_NIGHTS = 52
MOST_RESULTS = 2_000
MOST_PLACES = 200
MOST_STEPS = 12  # the operations of an own formula

POINTS_RULES = ("linear", "table", "sqrt", "log", "formula", "none")
TIE_BREAK_NAMES = ("TieBreakFirst", "TieBreakSecond", "TieBreakThird")
GUEST_MARK = "x"
TIE_MARKS = "TE"  # as in T2, and E2 for "empate"

# A night is a date, as a spreadsheet counts days, or else a small whole number.
DAY_ZERO = datetime.datetime(1899, 12, 30)
MINUTES_A_DAY = 1440
LAST_NIGHT_NUMBER = 999
FIRST_DAY, LAST_DAY = 32_874, 73_050  # the years 1990 to 2099


class Limits(NamedTuple):
    least: float
    most: float
    whole: bool = False

    def allow(self, number: float) -> bool:
        return self.least <= number <= self.most and not (self.whole and number % 1)


_MONEY = Limits(0, 1_000_000_000)
_POINTS = Limits(0, 1_000_000)
_TIMES = Limits(0, 999, whole=True)

RULE_LIMITS = {
    "AttendancePoints": _POINTS,
    "KnockoutPoints": _POINTS,
    "BestNights": Limits(1, 999, whole=True),
    "DropNights": _TIMES,
    "BuyInPrice": _MONEY,
    "RebuyPrice": _MONEY,
    "AddOnPrice": _MONEY,
    "BountyPrice": _MONEY,
    "SeasonPotShare": Limits(0, 0.99),
    "MinGames": _TIMES,
    "FinalPlayers": Limits(1, 999, whole=True),
    "FinalBase": _MONEY,
    "FinalPerPoint": _MONEY,
}
TABLE_LIMITS = _POINTS
PLACE_LIMITS = Limits(0, MOST_PLACES, whole=True)
# The columns of the Results sheet that follow the date, the player and the place.
RESULT_LIMITS = {
    "ResultRebuys": _TIMES,
    "ResultAddOns": _TIMES,
    "ResultKnockouts": Limits(0, 999),  # a knockout may be shared
    "ResultPrizes": _MONEY,
    "ResultExtraPoints": Limits(-1_000_000, 1_000_000),
    "ResultBuyIns": _MONEY,
    "ResultFields": _TIMES,
}
RESULT_COLUMNS = ("ResultDates", "ResultPlayers", "ResultPlaces", *RESULT_LIMITS)
