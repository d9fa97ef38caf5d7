"""The workings for the chart: each leader's figure after each night."""

from xlfuncs.templates.kit import Series, _
from xlfuncs.templates.league.layout import MOST_NIGHTS
from xlfuncs.templates.league.ranking import ABSENT, Leaders, best_total, money_so_far, score_of
from xlfuncs.templates.league.season import SeasonWorkings

LEADERS_CHARTED = 6


def season_lines(season: SeasonWorkings, leaders: Leaders) -> list[Series]:
    """Nights to come repeat the latest, so that a line simply ends there."""
    season.workings.section(_("Chart"))
    table = season.workings.table(_("Night"), range(MOST_NIGHTS + 1))
    number, latest = table.position, season.nights.count
    night = table.column(_("Night shown"), f"MIN({number},{latest})")
    lines = []
    for index in range(LEADERS_CHARTED):
        player = leaders.player[index]
        score = table.column(
            _("Points"), f"IF({number}>{latest},{ABSENT},{score_of(season, player, number)})"
        )
        games = table.reserve(_("Games"))
        table.fill(games, f"SUM({games.above})+IF({score}>{ABSENT},1,0)")
        counted = table.column(
            _("Nights that count"), f"MIN({games},{season.settings.nights_that_count(night)})"
        )
        lowest = table.column(
            _("Lowest that counts"), f"IF({games}=0,0,LARGE({score.so_far},{counted}))"
        )
        points = best_total(score.so_far, counted, lowest)
        winnings = money_so_far(season, season.winnings, player, night)
        profit = f"{winnings}-{money_so_far(season, season.spend, player, night)}"
        choices = f"{points},{profit},{winnings},({points})/{counted}"
        figure = table.column(
            _("Ranked by"), f"IF({games}=0,0,CHOOSE({season.settings['RankBy']},{choices}))"
        )
        # A line with an empty name would get one made up, such as "Column G".
        name = season.workings.value(_("Name"), f'{leaders.name[index]}&" "')
        lines.append(Series(name, night, figure))
    return lines
