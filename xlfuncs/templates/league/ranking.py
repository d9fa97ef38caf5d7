"""The workings for the standings: each player's figures and rank, now and a night ago."""

from dataclasses import dataclass

from xlfuncs.league.ranking import DECIMALS_RANKED
from xlfuncs.templates.kit import Cells, WorkingsTable, _
from xlfuncs.templates.league.layout import MOST_NIGHTS, MOST_PLAYERS, TIE_BREAK_NAMES
from xlfuncs.templates.league.results import KEY_ROOM, key
from xlfuncs.templates.league.season import SeasonWorkings

# Stands for a missed night among scores, and is below any that can be had.
ABSENT = "-1000000000"
_NO_PLACE = KEY_ROOM


def score_of(season: SeasonWorkings, player: object, night: object) -> str:
    found = season.points.at(season.results.position_of(player, night))
    return f"IFERROR({found}+0,{ABSENT})"


def best_total(scores: str, count: object, lowest: object) -> str:
    """The sum of the best `count` scores, given the lowest of them."""
    return f"{count}*{lowest}+SUMPRODUCT(({scores}>{lowest})*({scores}-{lowest}))"


def money_so_far(season: SeasonWorkings, amounts: Cells, player: object, night: object) -> str:
    results = season.results
    return f'SUMIFS({amounts.all},{results.player.all},{player},{results.night.all},"<="&{night})'


class PlayerFigures:
    """The figures of each player who is not a guest, up to and with a night.

    `scores` is a range along the player's row, with a cell for each of those nights.
    """

    def __init__(self, season: SeasonWorkings, scores: str, night: str) -> None:
        self._season, self._night = season, night
        self._table = table = season.roster.table
        results, player = season.results, table.position
        self.games = table.column(_("Games"), f'COUNTIF({scores},">"&{ABSENT})')
        counted = self._figure(
            _("Nights that count"), f"MIN({self.games},{season.settings.nights_that_count(night)})"
        )
        lowest = self._figure(_("Lowest that counts"), f"LARGE({scores},{counted})")
        self.points = self._figure(_("Points"), best_total(scores, counted, lowest))
        winnings = self._figure(_("Winnings"), money_so_far(season, season.winnings, player, night))
        spend = money_so_far(season, season.spend, player, night)
        profit = self._figure(_("Profit"), f"{winnings}-{spend}")
        average = self._figure(_("Average"), f"{self.points}/{counted}")
        self.measures = (self.points, profit, winnings, average)
        chosen = f"CHOOSE({season.settings['RankBy']},{','.join(map(str, self.measures))})"
        self.measure = self._figure(_("Ranked by"), f"ROUND({chosen},{DECIMALS_RANKED})")

        finishes, won = results.finish_key.all, key(player, 1)
        self.wins = self._figure(
            _("Wins"),
            f'COUNTIFS({finishes},">"&{key(won, 0)},{finishes},"<="&{key(won, night)})',
        )
        knockouts = money_so_far(season, results.knockouts, player, night)
        self.knockouts = self._figure(_("Knockouts"), f"ROUND({knockouts},{DECIMALS_RANKED})")
        self._best_finish = self._find_best_finish()
        self.merit = self._weigh_merit()
        has_rank = f"{self.games}>=MAX(1,{season.settings['MinGames']})"
        ahead = f"SUMPRODUCT(({self.games.all}>0)*({self.merit.all}<{self.merit}))"
        self.rank = table.column(_("Rank"), f'IF({has_rank},1+{ahead},"")')

    def then_by(self, order: object, figure: Cells) -> str:
        """A number that sorts as `order` does, and among equals puts the highest figure first."""
        better = f"SUMPRODUCT(({self.games.all}>0)*({figure.all}>{figure}))"
        return f"({order})*{MOST_PLAYERS}+{better}"

    def _figure(self, heading: str, formula: str) -> Cells:
        return self._table.column(heading, f"IF({self.games}=0,0,{formula})")

    def _find_best_finish(self) -> Cells:
        """The player's smallest key, or the next if that one is from the night left out."""
        finishes, player = self._season.results.finish_key.all, self._table.position
        start = key(key(player, 0), 0)
        skipped = self._figure(_("Earlier keys"), f'COUNTIF({finishes},"<"&{start})')
        first, second = (f"IFERROR(SMALL({finishes},{skipped}+{n})-{start},-1)" for n in (1, 2))
        smallest = self._figure(_("Smallest key"), first)
        found = self._figure(
            _("Best key"), f"IF(MOD({smallest},{KEY_ROOM})<={self._night},{smallest},{second})"
        )
        place = f"IF({found}<0,{_NO_PLACE},MIN({_NO_PLACE},INT({found}/{KEY_ROOM})))"
        return self._figure(_("Best finish"), place)

    def _weigh_merit(self) -> Cells:
        """Lowest for the best, and equal for players who share a rank."""
        settings = self._season.settings
        merit = self.then_by(f"IF({self.games}<{settings['MinGames']},1,0)", self.measure)
        for name in TIE_BREAK_NAMES:
            choices = f"0,{self.wins},{self.knockouts},-{self._best_finish}"
            figure = self._figure(_("Tie-break"), f"CHOOSE({settings[name]},{choices})")
            merit = self.then_by(merit, figure)
        return self._figure(_("Merit"), merit)


@dataclass
class Leaders:
    """The standings in their order, with empty text below the last player."""

    table: WorkingsTable
    now: PlayerFigures
    player: Cells  # a position in the roster, or 0
    name: Cells
    rank: Cells
    move: Cells  # such as ▲2

    def own(self, figure: Cells) -> str:
        return _own(self.player, figure)


def _own(player: Cells, figure: Cells) -> str:
    return f'IF({player}=0,"",{figure.at(player)})'


def _scores(season: SeasonWorkings) -> tuple[str, str]:
    """A column for each night but the latest, and then the latest. Returns both ranges."""
    roster, latest = season.roster, season.nights.count
    player = roster.table.position
    plays = roster.table.column(_("Scores"), f'IF({roster.name}="",0,1-{roster.is_guest})')
    earlier = [
        roster.table.column(
            _("Night {number}").format(number=night),
            f"IF({plays}*{latest}>{night},{score_of(season, player, night)},{ABSENT})",
        )
        for night in range(1, MOST_NIGHTS)
    ]
    last = roster.table.column(
        _("Latest night"), f"IF({plays}=1,{score_of(season, player, latest)},{ABSENT})"
    )
    return f"{earlier[0]}:{earlier[-1]}", f"{earlier[0]}:{last}"


def _listing_order(season: SeasonWorkings, now: PlayerFigures) -> Cells:
    """Level players are listed by wins, then by average finish, then as on the Players sheet."""
    table, results = season.roster.table, season.results
    own_places = f'{results.player.all},{table.position},{results.place.all},">0"'
    mean = f"SUMIFS({results.place.all},{own_places})/COUNTIFS({own_places})"
    negated = f"-IFERROR(ROUND({mean},{DECIMALS_RANKED}),{_NO_PLACE})"
    finish = table.column(_("Average finish"), f"IF({now.games}=0,0,{negated})")
    order = now.then_by(now.then_by(now.merit, now.wins), finish)
    return table.column(
        _("Order"), f'IF({now.games}=0,"",({order})*{MOST_PLAYERS}+{table.position})'
    )


def rank_players(season: SeasonWorkings) -> Leaders:
    earlier_scores, all_scores = _scores(season)
    before = PlayerFigures(season, earlier_scores, f"({season.nights.count}-1)")
    now = PlayerFigures(season, all_scores, str(season.nights.count))
    order = _listing_order(season, now).all

    season.workings.section(_("Standings"))
    table = season.workings.table(_("Position"), range(1, MOST_PLAYERS + 1))
    found = f"MATCH(SMALL({order},{table.position}),{order},0)"
    player = table.column(_("Player"), f"IF({table.position}>COUNT({order}),0,{found})")
    name = table.column(_("Name"), _own(player, season.roster.name))
    rank = table.column(_("Rank"), _own(player, now.rank))
    earlier_rank = table.column(_("Rank before"), _own(player, before.rank))
    gain = table.column(
        _("Ranks gained"), f'IF(OR({rank}="",{earlier_rank}=""),0,{earlier_rank}-{rank})'
    )
    move = table.column(_("Move"), f'IF({gain}=0,"",IF({gain}>0,"▲","▼")&ABS({gain}))')
    return Leaders(table, now, player, name, rank, move)
