"""The workings for the chart: each leader's figure after each night."""

from xlfuncs.league.live.layout import MOST_NIGHTS
from xlfuncs.templates.kit import Series, _
from xlfuncs.templates.league.ranking import Leaders
from xlfuncs.templates.league.season import SeasonWorkings

LEADERS_CHARTED = 6
# Stands for a missed night among scores, and is below any that can be had.
_ABSENT = "-1000000000"


def season_lines(season: SeasonWorkings, leaders: Leaders) -> list[Series]:
    """Nights to come repeat the latest, so that a line simply ends there."""
    season.workings.section(_("Chart"))
    table = season.workings.table(_("Night"), range(MOST_NIGHTS + 1))
    number, latest, money = table.position, season.nights.scored, season.money
    night = table.column(_("Night shown"), f"MIN({number},{latest})")
    count = table.column(_("Nights that count"), season.settings.nights_that_count(night))
    lines = []
    for index in range(LEADERS_CHARTED):
        player = leaders.player[index]
        found = season.points.at(season.results.position_of(player, number))
        is_played = f"AND({player}>0,{number}>0,{number}<={latest})"
        score = table.column(_("Points"), f"IF({is_played},IFERROR({found},{_ABSENT}),{_ABSENT})")
        scores = score.so_far
        counted = table.column(
            _("Nights that count"), f'MIN({count},COUNTIF({scores},">{_ABSENT}"))'
        )
        lowest = f"LARGE({scores},{counted})"
        points = f"{counted}*{lowest}+SUMPRODUCT(({scores}>{lowest})*({scores}-{lowest}))"
        winnings = f"SUMIFS({money.winnings.all},{season.up_to(player, night)})"
        profit = f"{winnings}-SUMIFS({money.spend.all},{season.up_to(player, night)})"
        choices = f"{points},{profit},{winnings},({points})/{counted}"
        figure = table.column(
            _("Ranked by"), f"IF({counted}=0,0,CHOOSE({season.settings['RankBy']},{choices}))"
        )
        # A line with an empty name would get one made up, such as "Column G".
        name = season.workings.value(_("Name"), f'{leaders.name[index]}&" "')
        lines.append(Series(name, night, figure))
    return lines
