"""Where a tracker keeps what its owner types. Trackers in use depend on all of this.

From format 2 on it is read through defined names alone, so that its words may be in any language.
"""

from typing import NamedTuple

FORMAT = 3
FORMAT_NAME = "TrackerFormat"

HEADER_ROW = 3
FIRST_ROW = HEADER_ROW + 1
FRESH_ROOM, MOST_ROOM = 3_000, 60_000  # in rows
# Sorting by formula takes time with the square of the rows, so a longer log must be in order.
MOST_UNSORTED_ROWS = 10_000

# A field of the log, from column A on -> the name of its heading's cell.
LOG_FIELDS = {
    "date": "LogDate",
    "kind": "LogKind",
    "buy_in": "LogBuyIn",
    "cash_out": "LogCashOut",
    "hours": "LogHours",
    "site": "LogSite",
    "entries": "LogEntries",
    "sold": "LogSold",
    "markup": "LogMarkup",
    "rakeback": "LogRakeback",
    "notes": "LogNotes",
    "profit": "LogProfit",
    "title": "LogName",
    "start": "LogStart",
    "place": "LogPlace",
    "entrants": "LogEntrants",
    "bounty": "LogBounty",
    "bought": "LogBought",
    "import_id": "LogImportId",
}
NEW_IN_FORMAT_3 = ("title", "start", "place", "entrants", "bounty", "bought")
# The tracker's words for all games, the kinds of game and the transfers, in that order.
KIND_WORDS = "KindWords"
# Its word for an example row, then the examples' sites.
EXAMPLE_WORDS = "ExampleWords"
# A cell on the sheet that has a row of workings for each row of the log.
ROW_WORKINGS = "RowWorkings"
# The last row that has workings. Counting them would not do: an import calculates without most.
LAST_ROW_WITH_ROOM = "LastRowWithRoom"
# A cell on each sheet that has many formulas and nothing to read.
UNREAD_SHEET_MARKS = (ROW_WORKINGS, "StakesRatio", "ByMonth")
# A cell on each sheet that the tracker came with.
SHEET_MARKS = (
    *UNREAD_SHEET_MARKS,
    *("Bankroll", "LogDate", "Currency", "BetOdds", "StdDev", FORMAT_NAME),
)

OWN_KINDS = 3
# Day numbers of 1950-01-01 and 2100-01-01. Anything outside is a slip of the hand.
EARLIEST_DAY, LATEST_DAY = 18_264, 73_051
MOST_MONEY, MOST_HOURS = 10**12, 10_000


class NumberSetting(NamedTuple):
    """A named cell, and the numbers that it takes."""

    name: str
    least: float
    most: float
    whole: bool = False
    may_be_empty: bool = False

    def accepts(self, value: float) -> bool:
        return self.least <= value <= self.most and not (self.whole and value % 1)

    @property
    def wanted(self) -> str:
        if self.most < 1:
            return f"from {100 * self.least:g}% to {100 * self.most:g}%"
        return f"a {'whole ' * self.whole}number from {self.least:,} to {self.most:,}"


STARTING_BANKROLL = NumberSetting("StartingBankroll", 0, MOST_MONEY, may_be_empty=True)
TRIAL_BANKROLL = NumberSetting("TrialBankroll", 0, MOST_MONEY, may_be_empty=True)
# A field of Plan -> its cell.
PLAN_SETTINGS = {
    "withdrawal": NumberSetting("RegularWithdrawal", 0, MOST_MONEY, may_be_empty=True),
    "risk": NumberSetting("AcceptedRisk", 0.0001, 0.99),
    "kelly": NumberSetting("KellyMultiplier", 0.01, 1),
    "horizon": NumberSetting("GamesAhead", 1, 10**6, whole=True),
    "confidence": NumberSetting("VarConfidence", 0.5, 0.9999),
    "last": NumberSetting("RiskLastGames", 1, 10**6, whole=True, may_be_empty=True),
}
# A cell for each kind of game but Cash, and then for each of the owner's kinds.
USUAL_ENTRANTS = NumberSetting("UsualEntrants", 0, 10**6, whole=True, may_be_empty=True)
RISK_KIND, RISK_SINCE = "RiskKind", "RiskSince"
CURRENCY, OWN_KIND_NAMES = "Currency", "OwnKinds"
