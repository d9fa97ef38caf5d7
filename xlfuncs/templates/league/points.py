"""The workings for each result's points. Tied players share the points of the places they fill."""

from xlfuncs.templates.kit import Cells, Workings, WorkingsTable, _, literal
from xlfuncs.templates.league import formula_steps
from xlfuncs.templates.league.formula_steps import Program
from xlfuncs.templates.league.layout import MOST_PLACES, MOST_PLAYERS, POINTS_RULES
from xlfuncs.templates.league.results import ResultRows
from xlfuncs.templates.league.settings import Settings, Slips

# Under an own formula, a tie of three needs three of these rows for each of its players.
MOST_TIED_PLACES = 300


def _by_rule(settings: Settings, **formulas: object) -> str:
    choices = ",".join(str(formulas.get(rule, 0)) for rule in POINTS_RULES)
    return f"CHOOSE({settings['PointsRule']},{choices})"


def _mean_term(workings: Workings, results: ResultRows, settings: Settings) -> str:
    """The part of a built-in rule that depends on the place, averaged over the places filled."""
    table = workings.table(_("Place"), range(1, MOST_PLACES + MOST_PLAYERS + 1))
    place, listed = table.position, settings.points_table
    term = table.column(
        _("Part of the points"),
        _by_rule(
            settings,
            linear=place,
            table=f"IF({place}>{listed.count},0,{listed.at(place)})",
            sqrt=f"1/SQRT({place})",
            log=f"LOG10({place})",
        ),
    )
    total = table.reserve(_("Total so far"))
    table.fill(total, f"SUM({total.above})+{term}")
    first, last = results.place, f"{results.place}+{results.tied}-1"
    return f"({total.at(last)}-{total.at(first)}+{term.at(first)})/{results.tied}"


def _own_formula(
    program: Program, results: ResultRows, ties: WorkingsTable, settings: Settings, slips: Slips
) -> str:
    """The formula's points, from the row itself or, for a tie, from its rows among `ties`."""
    table, tied = results.table, results.tied
    alone = formula_steps.run(program, table, results.empty, results.buy_in, is_used=tied)

    needed = table.reserve(_("Tied places so far"))
    is_shared = f"AND({settings.scores_by('formula')},{tied}>1)"
    table.fill(needed, f"SUM({needed.above})+IF({is_shared},{tied},0)")
    slips.fix(
        _("Too many ties"),
        f"{needed[-1]}>{MOST_TIED_PLACES}",
        literal(_("Fix: there are too many ties for an own formula. Leave the last places blank.")),
    )

    number = ties.position
    row = ties.column(
        _("Result"), f'IF({number}>{needed[-1]},0,COUNTIF({needed.all},"<"&{number})+1)'
    )
    place = f"{results.place.at(row)}+{needed.at(row)}-{number}"
    headings = (_("Place"), _("Field"), _("Knockouts"), _("Rebuys"), _("Buy-in"))
    formulas = (place, *(variable.at(row) for variable in results.variables[1:]))
    empty = ties.reserve(_("Empty"))
    variables = [
        ties.column(heading, f"IF({row}=0,0,{formula})")
        for heading, formula in zip(headings, formulas, strict=True)
    ]
    outcome = formula_steps.run(program, ties, empty, variables[-1], is_used=row)
    points = ties.column(_("Points"), f"IF({row}=0,0,{outcome})")
    return f"IF({tied}=1,{alone},SUMIF({row.all},{table.position},{points.all})/{tied})"


def add_points(
    workings: Workings,
    results: ResultRows,
    ties: WorkingsTable,
    weights: Cells,
    program: Program,
    settings: Settings,
    slips: Slips,
) -> Cells:
    """Each result's points, or empty text where the own formula gives no number."""
    own = _own_formula(program, results, ties, settings, slips)
    mean, field = _mean_term(workings, results, settings), results.field
    for_place = _by_rule(
        settings,
        linear=f"{field}+1-{mean}",
        table=mean,
        sqrt=f"10*SQRT({field})*{mean}",
        log=f"100*(LOG10({field}+1)-{mean})",
        formula=own,
    )
    parts = (
        f"IF({results.tied}=0,0,{for_place})",
        results.number("ResultExtraPoints"),
        str(settings["AttendancePoints"]),
        f"{settings['KnockoutPoints']}*{results.knockouts}",
    )
    points = f'IFERROR(({"+".join(parts)})*{weights.at(results.night)},"")'
    return results.table.column(_("Points"), results.if_counted(points))
