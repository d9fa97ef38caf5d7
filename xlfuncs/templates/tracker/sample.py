"""Workings for the games that risk is judged from: their win rate, and whether stakes moved."""

from dataclasses import dataclass

from xlfuncs.bankroll.figures import stakes
from xlfuncs.bankroll.figures.sample import DIGITS, FEWEST_GAMES, SMALL_SAMPLE, Verdict
from xlfuncs.bankroll.tracker.layout import (
    EARLIEST_DAY,
    LATEST_DAY,
    RISK_KIND,
    RISK_SINCE,
)
from xlfuncs.templates.kit import Cells, InputCheck, Workings, _, define_names, literal, ratio
from xlfuncs.templates.tracker.addresses import GAME_KIND_COUNT, KEYS_PER_DAY, ROW
from xlfuncs.templates.tracker.sentences import verdict_sentence
from xlfuncs.templates.tracker.settings import LAST_GAMES, RISK_INPUTS, TRIAL_BANKROLL
from xlfuncs.templates.tracker.summary import WholeLog


@dataclass(frozen=True)
class Judged:
    first_code: Cells
    last_code: Cells
    since_key: Cells
    first_key: Cells  # a row is judged if its chosen key is at least this
    problem: Cells
    games: Cells
    is_enough: Cells
    mean: Cells
    variance: Cells
    error: Cells
    margin: Cells
    lowest: Cells
    is_steady: Cells
    staked: Cells
    average_stake: Cells
    at_risk: Cells
    is_funded: Cells
    is_proven: Cells
    verdict: Cells
    recent_games: Cells  # 0 unless stakes have moved
    stakes_ratio: Cells


def work_out(workings: Workings, whole_log: WholeLog) -> Judged:
    workings.section(_("The games that risk is judged from"))
    value = workings.value
    choice = value(
        _("Place of the chosen kind in its list"),
        f'IFERROR(IF(TRIM({RISK_KIND})="",1,MATCH(TRIM({RISK_KIND}),{whole_log.risk_menu.all},0)),0)',
    )
    problem = _problem(workings, choice)
    first_code = value(_("First kind counted"), f"MAX(1,{choice}-1)")
    last_code = value(_("Last kind counted"), f"IF({choice}=1,{GAME_KIND_COUNT},{choice}-1)")
    since_key = value(
        _("Key of the first day"), f"IF(ISNUMBER({RISK_SINCE}),INT({RISK_SINCE})*{KEYS_PER_DAY},0)"
    )
    chosen = value(_("Games of that kind and those dates"), f'COUNTIF({ROW.chosen_key.all},">0")')
    last = f"IF(ISNUMBER({LAST_GAMES.name}),MIN({LAST_GAMES.name},{chosen}),{chosen})"
    games = value(_("Games"), f'IF(AND({whole_log.is_ready},{problem}=""),{last},0)')
    first_key = value(
        _("Key of the first game"),
        f"IF({games}>0,LARGE({ROW.chosen_key.all},{games}),{LATEST_DAY * KEYS_PER_DAY})",
    )
    is_enough = value(_("Enough games to judge?"), f"{games}>={FEWEST_GAMES}")

    mean = value(_("Average result"), f"IF({games}>0,AVERAGE({ROW.result.all}),0)")
    variance = value(_("Variance"), f"IF({games}>1,VAR({ROW.result.all}),0)")
    error = value(_("Standard error of the average"), f"SQRT({variance}/MAX(1,{games}))")
    margin = value(
        _("Half the 95% interval (Student's t)"), f"IF({games}>1,TINV(0.05,{games}-1)*{error},0)"
    )
    lowest = value(_("Worst result"), f"MIN({ROW.result.all})")
    priced = f'{ROW.chosen_key.all},">="&{first_key},{ROW.stake.all},">=0"'
    staked = value(_("Own stakes"), f"SUMIFS({ROW.stake.all},{priced})")
    known = f"IF({whole_log.has_bankroll},{whole_log.bankroll},0)"
    at_risk = value(
        _("Bankroll at risk"), f"IF(ISNUMBER({TRIAL_BANKROLL.name}),{TRIAL_BANKROLL.name},{known})"
    )
    verdicts: dict[Verdict, str] = {
        "too_few": f"NOT({is_enough})",
        "losing": f"ROUND({mean},{DIGITS})<=0",
        "no_losses": f"{lowest}>=0",
        "small_sample": f"{games}<{SMALL_SAMPLE}",
        "unproven": f"{mean}<={margin}",
    }
    verdict = literal(verdict_sentence("winning"))
    for name, test in reversed(verdicts.items()):
        verdict = f"IF({test},{literal(verdict_sentence(name))},{verdict})"
    recent_games, stakes_ratio = _stakes_move(workings, games)

    workings.section(_("Those games, continued"))
    return Judged(
        first_code=first_code,
        last_code=last_code,
        since_key=since_key,
        first_key=first_key,
        problem=problem,
        games=games,
        is_enough=is_enough,
        mean=mean,
        variance=variance,
        error=error,
        margin=margin,
        lowest=lowest,
        is_steady=value(_("Are all results the same?"), f"ROUND(SQRT({variance}),{DIGITS})=0"),
        staked=staked,
        average_stake=value(_("Average stake"), f"{staked}/MAX(1,COUNTIFS({priced}))"),
        at_risk=at_risk,
        is_funded=value(_("Enough games, and a bankroll?"), f"AND({is_enough},{at_risk}>0)"),
        is_proven=value(_("Winning beyond doubt?"), f"NOT(OR({','.join(verdicts.values())}))"),
        verdict=value(_("Verdict"), verdict),
        recent_games=recent_games,
        stakes_ratio=stakes_ratio,
    )


def _problem(workings: Workings, choice: Cells) -> Cells:
    out_of_range = f"OR({RISK_SINCE}<{EARLIEST_DAY},{RISK_SINCE}>={LATEST_DAY})"
    checks = [
        InputCheck(
            _("The kind is unknown"),
            f"{choice}=0",
            literal(_("Choose a kind of game from the list.")),
        ),
        InputCheck(
            _("The first day is no date"),
            f"IF(ISNUMBER({RISK_SINCE}),{out_of_range},NOT(ISBLANK({RISK_SINCE})))",
            literal(_("Type the first day as a date, like 2026-03-31, or leave it empty.")),
        ),
        *(number.check for number in (LAST_GAMES, *RISK_INPUTS)),
    ]
    return workings.first_message(_("What is wrong with the choices"), checks)


def _stakes_move(workings: Workings, games: Cells) -> tuple[Cells, Cells]:
    """The test of bankroll.figures.stakes: how many recent games differ, and by what ratio."""
    count = workings.value(_("Games whose stakes are known"), f"COUNT({ROW.size.all})")
    total = workings.value(_("Sum of their logarithms"), f"SUM({ROW.size.all})")
    spread = workings.value(_("Their spread"), f"IF({count}>1,SQRT(VAR({ROW.size.all})),0)")
    table = workings.table(_("Recent games"), stakes.RECENT_WEEKS)
    is_tested = f"AND(2*{table.position}<={games},{spread}>=0.000001)"
    key = table.column(
        _("Key of the first"), f"IF({is_tested},LARGE({ROW.chosen_key.all},{table.position}),0)"
    )
    recent = f'{ROW.chosen_key.all},">="&{key}'
    known = table.column(
        _("With known stakes"), f'IF({key}>0,COUNTIFS({recent},{ROW.size.all},">-1000"),0)'
    )
    its_sum = table.column(_("Their sum"), f"IF({key}>0,SUMIFS({ROW.size.all},{recent}),0)")
    earlier = f"({count}-{known})"
    rise = table.column(
        _("Rise over the earlier games"),
        f"IF({known}*{earlier}>0,{its_sum}/{known}-{ratio(f'({total}-{its_sum})', earlier)},0)",
    )
    score = table.column(
        _("In standard errors, if large enough"),
        f"IF(ABS({rise})>=LN({stakes.LEAST_RATIO}),"
        f"ABS({rise})/{spread}/SQRT(1/{known}+1/{earlier}),0)",
    )
    clearest = workings.value(_("The clearest"), f"MATCH(MAX({score.all}),{score.all},0)")
    has_moved = f"MAX({score.all})>={stakes.LEAST_STANDARD_ERRORS}"
    recent_games = workings.value(
        _("Recent games at other stakes"), f"IF({has_moved},{table.position.at(clearest)},0)"
    )
    stakes_ratio = workings.value(
        _("Their stakes over the earlier ones"), f"IF({has_moved},EXP({rise.at(clearest)}),1)"
    )
    define_names(workings.page.workbook, {"StakesRatio": stakes_ratio})
    return recent_games, stakes_ratio
