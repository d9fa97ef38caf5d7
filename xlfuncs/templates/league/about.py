"""The About sheet's words."""

from xlfuncs.templates.kit import _
from xlfuncs.templates.league.layout import (
    MOST_NIGHTS,
    MOST_PLAYERS,
    MOST_RESULTS,
    MOST_STEPS,
)


def about_sections() -> list[tuple[str, list[str]]]:
    room = _("There is room for {players} players, {nights} nights and {results} results.")
    functions = _(
        "It may have {steps} operations: + - * / ^, the comparisons = <> < <= > >=, and the "
        "functions sqrt, ln, log (to base 10), exp, abs, round, floor, ceil, min and max (of two "
        "values), pow and if. For example: if(place = 1, 10, 5) + knockouts / 2"
    )
    each_week = [
        _(
            "On the Results sheet, type a row for each player. The date is needed only in the "
            "night's first row, unless you sort the rows. For a second game on one day, add its "
            "time to the date."
        ),
        _(
            "Type a tie as T2 for each player. They share the points of the places that they "
            "fill. A player without a place counts in the field and gets no points for a place."
        ),
        _(
            "Rebuys, Add-on and KOs are how many. The prize leaves out bounties, which come from "
            "the KOs. The last three columns are for exceptions."
        ),
        _(
            "The Night sheet checks a night's money and says who pays whom, if nobody has paid "
            "yet. The Chat sheet has both texts to share."
        ),
        room.format(players=MOST_PLAYERS, nights=MOST_NIGHTS, results=MOST_RESULTS),
    ]
    points = [
        _("Linear: field - place + 1, where the field is the number of players."),
        _("Square root: 10 * sqrt(field / place)"),
        _("Logarithm: 100 * log((field + 1) / place)"),
        _("Table: the points at the foot of the Rules sheet, and 0 below them."),
        _("An own formula may use place, field, knockouts, rebuys and buy_in."),
        functions.format(steps=MOST_STEPS),
    ]
    standings = [
        _("An arrow shows the ranks gained or lost on the latest night."),
        _("A guest counts in the field and in the payments, and is left out of the standings."),
        _("Best and worst nights apply to points and their average. Money always counts in full."),
    ]
    return [(_("Each week"), each_week), (_("Points"), points), (_("Standings"), standings)]
