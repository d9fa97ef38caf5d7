"""The workings for the standings: each player's figures and rank, now and a night ago."""

from dataclasses import dataclass

from xlfuncs.league.live.layout import MOST_PLAYERS, TIE_BREAK_NAMES
from xlfuncs.league.ranking import DECIMALS_RANKED
from xlfuncs.templates.kit import Cells, WorkingsTable, _
from xlfuncs.templates.league.results import KEY_ROOM
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.tags import largest

_NO_PLACE = KEY_ROOM


class PlayerFigures:
    """The figures of each player who is not a guest, now or before the latest night that scores."""

    def __init__(self, season: SeasonWorkings, *, is_now: bool) -> None:
        self._season, self._table = season, season.roster.table
        roster, results, money = season.roster, season.results, season.money
        player, latest = self._table.position, season.nights.scored
        self._night = night = str(latest) if is_now else f"({latest}-1)"
        own = season.up_to(player, night)
        is_out = f'OR({roster.name}="",{roster.is_guest}=1)'
        self.games = self._table.column(_("Games"), f"IF({is_out},0,COUNTIFS({own}))")

        count = season.settings.nights_that_count(night)
        worst = count
        if not is_now:  # the latest night may be among the best, and has to be passed over
            order = season.order.at(results.position_of(player, latest))
            worst = f"({count}+IFERROR(IF({order}<={count},1,0),0))"
        best = f'{own},{season.order.all},"<="&{worst}'
        self.points = self._figure(_("Points"), f"SUMIFS({season.points.all},{best})")

        # The final changes no rank, so its money is left out where money ranks the league.
        paid = season.up_to(player, f"IF({season.ranks_money},{night},{season.nights.count})")
        winnings = f"SUMIFS({money.winnings.all},{paid})"
        self.profit = self._figure(_("Profit"), f"{winnings}-SUMIFS({money.spend.all},{paid})")
        measures = f"{self.points},{self.profit},{winnings},{self.points}/MIN({self.games},{count})"
        chosen = f"CHOOSE({season.settings['RankBy']},{measures})"
        self.measure = self._figure(_("Ranked by"), f"ROUND({chosen},{DECIMALS_RANKED})")
        self.wins = self._figure(_("Wins"), f"COUNTIFS({own},{results.place.all},1)")
        knockouts = f"SUMIFS({results.knockouts.all},{own})"
        self.knockouts = self._figure(_("Knockouts"), f"ROUND({knockouts},{DECIMALS_RANKED})")

        merit = self._weigh_merit()
        self.ahead = f"SUMPRODUCT(({self.games.all}>0)*({merit.all}<{merit}))"
        has_rank = f"{self.games}>=MAX(1,{season.settings['MinGames']})"
        self.rank = self._table.column(_("Rank"), f'IF({has_rank},1+{self.ahead},"")')

    def then_by(self, order: object, figure: Cells) -> str:
        """A number that sorts as `order` does, and among equals puts the highest figure first."""
        better = f"SUMPRODUCT(({self.games.all}>0)*({figure.all}>{figure}))"
        return f"({order})*{MOST_PLAYERS}+{better}"

    def _figure(self, heading: str, formula: str) -> Cells:
        return self._table.column(heading, f"IF({self.games}=0,0,{formula})")

    def _weigh_merit(self) -> Cells:
        """Lowest for the best, and equal for players who share a rank."""
        settings, results = self._season.settings, self._season.results
        is_own = (
            f"({results.player.all}={self._table.position})*({results.night.all}<={self._night})"
        )
        places = results.place.all
        best_finish = largest(f"{is_own}*({places}>0)", f"({_NO_PLACE}-{places})")
        merit = self.then_by(f"IF({self.games}<{settings['MinGames']},1,0)", self.measure)
        for name in TIE_BREAK_NAMES:
            choices = f"0,{self.wins},{self.knockouts},{best_finish}"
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


def _listing_order(season: SeasonWorkings, now: PlayerFigures) -> Cells:
    """Level players are listed by wins, then by average finish, then as on the Players sheet."""
    table, places = season.roster.table, season.results.place.all
    own_places = f'{season.up_to(table.position, season.nights.scored)},{places},">0"'
    mean = f"SUMIFS({places},{own_places})/COUNTIFS({own_places})"
    negated = f"-IFERROR(ROUND({mean},{DECIMALS_RANKED}),{_NO_PLACE})"
    finish = table.column(_("Average finish"), f"IF({now.games}=0,0,{negated})")
    order = now.then_by(now.then_by(now.ahead, now.wins), finish)
    return table.column(
        _("Order"), f'IF({now.games}=0,"",({order})*{MOST_PLAYERS}+{table.position})'
    )


def in_order(table: WorkingsTable, heading: str, keys: Cells) -> Cells:
    """The positions of the keys from the smallest up, and then 0."""
    found = f"MATCH(SMALL({keys.all},{table.position}),{keys.all},0)"
    return table.column(heading, f"IF({table.position}>COUNT({keys.all}),0,{found})")


def rank_players(season: SeasonWorkings) -> Leaders:
    before, now = PlayerFigures(season, is_now=False), PlayerFigures(season, is_now=True)
    season.workings.section(_("Standings"))
    table = season.workings.table(_("Position"), range(1, MOST_PLAYERS + 1))
    player = in_order(table, _("Player"), _listing_order(season, now))
    name = table.column(_("Name"), _own(player, season.roster.name))
    rank = table.column(_("Rank"), _own(player, now.rank))
    earlier = before.rank.at(player)
    gain = table.column(_("Ranks gained"), f'IF({rank}="",0,IF({earlier}="",0,{earlier}-{rank}))')
    move = table.column(_("Move"), f'IF({gain}=0,"",IF({gain}>0,"▲","▼")&ABS({gain}))')
    return Leaders(table, now, player, name, rank, move)
