"""The About sheet's words."""

from xlfuncs.league.live.layout import MOST_NIGHTS, MOST_PLAYERS
from xlfuncs.templates.kit import _


def about_sections(results: int) -> list[tuple[str, list[str]]]:
    room = _("There is room for {players} players, {nights} nights and {results} results.")
    each_week = [
        _(
            "On the Results sheet, type a row for each player. The date is needed only in the "
            "night's first row, unless you sort the rows. For a second game on one day, add its "
            "time to the date."
        ),
        _(
            "Type places as 1, 2, 3, 4 or 1st, 2nd, 3rd, 4th, and a tie as T2 or 2= for each "
            "player. Tied players share the points and prizes of the places that they fill."
        ),
        _(
            "Rebuys, Add-on and KOs are how many; x is one add-on. Leave the prizes blank to pay "
            "the percentages on Rules. A typed prize leaves out bounties, which come from the KOs."
        ),
        room.format(players=MOST_PLAYERS, nights=MOST_NIGHTS, results=results),
    ]
    money = [
        _("Already paid: what a player has handed the banker. Type x for all that they spent."),
        _("Laid out for everyone: such as for pizza. The night's players share it equally."),
        _("Takes from the pool: a cost that is repaid before the prizes."),
    ]
    points = [
        _("Linear: field - place + 1, where the field is the number of players."),
        _("Square root: 10 * sqrt(field / place)"),
        _("Logarithm: 100 * log((field + 1) / place)"),
        _("Table: the points at the foot of the Rules sheet, and 0 below them."),
        _(
            "Own formula: unhide the Workings sheet, type an ordinary formula in its yellow "
            "column, and fill it down. It may use the place, field, knockouts, rebuys and buy-in."
        ),
    ]
    standings = [
        _("An arrow shows the ranks gained or lost on the latest night."),
        _("A guest counts in the field and in the payments, and is left out of the standings."),
        _("Best and worst nights apply to points and their average. Money always counts in full."),
        _(
            "For a new season, save a copy. Clear its Results, and on Rules the dates and the "
            "later prices, after setting today's prices."
        ),
    ]
    return [
        (_("Each week"), each_week),
        (_("Settling up"), money),
        (_("Points"), points),
        (_("Standings"), standings),
    ]
