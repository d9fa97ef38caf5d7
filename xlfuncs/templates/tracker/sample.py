"""Workings for the games that risk is judged from: their win rate, and what it proves."""

from dataclasses import dataclass

from xlfuncs.bankroll.figures.sample import DIGITS, FEWEST_GAMES, SMALL_SAMPLE, Verdict
from xlfuncs.bankroll.figures.wording import verdict_sentence
from xlfuncs.bankroll.tracker.layout import (
    EARLIEST_DAY,
    LATEST_DAY,
    RISK_KIND,
    RISK_SINCE,
)
from xlfuncs.templates.kit import Cells, InputCheck, Workings, _, literal
from xlfuncs.templates.tracker import fields
from xlfuncs.templates.tracker.addresses import GAME_KIND_COUNT, KEYS_PER_DAY, ROW
from xlfuncs.templates.tracker.settings import LAST_GAMES, RISK_INPUTS, TRIAL_BANKROLL
from xlfuncs.templates.tracker.summary import WholeLog


@dataclass(frozen=True)
class Judged:
    first_code: Cells
    last_code: Cells
    since_key: Cells
    first_key: Cells  # a row is judged if its chosen key is at least this
    last_day: Cells
    whole_weeks: Cells
    first_week_key: Cells
    fields: fields.Fields
    problem: Cells
    games: Cells
    is_enough: Cells
    mean: Cells
    observed_variance: Cells
    variance: Cells  # never less than the fields imply
    error: Cells
    margin: Cells
    least_rate: Cells  # of the interval
    lowest: Cells
    is_steady: Cells
    staked: Cells
    average_stake: Cells
    at_risk: Cells
    is_funded: Cells
    is_proven: Cells
    verdict: Cells


def work_out(workings: Workings, whole_log: WholeLog) -> Judged:
    workings.section(_("The games that risk is judged from"))
    value = workings.value
    choice = value(
        _("Place of the chosen kind in its list"),
        f'IFERROR(IF(TRIM({RISK_KIND})="",1,MATCH(TRIM({RISK_KIND}),{whole_log.risk_menu.all},0)),0)',
    )
    first_key = workings.reserve(_("Key of the first game"))
    its_fields = fields.work_out(workings, first_key)
    workings.section(_("Those games, continued"))
    problem = _problem(workings, choice, its_fields.check)
    first_code = value(_("First kind counted"), f"MAX(1,{choice}-1)")
    last_code = value(_("Last kind counted"), f"IF({choice}=1,{GAME_KIND_COUNT},{choice}-1)")
    since_key = value(
        _("Key of the first day"), f"IF(ISNUMBER({RISK_SINCE}),INT({RISK_SINCE})*{KEYS_PER_DAY},0)"
    )
    chosen = value(_("Games of that kind and those dates"), f'COUNTIF({ROW.chosen_key.all},">0")')
    last = f"IF(ISNUMBER({LAST_GAMES.name}),MIN({LAST_GAMES.name},{chosen}),{chosen})"
    games = value(_("Games"), f'IF(AND({whole_log.is_ready},{problem}=""),{last},0)')
    no_key = LATEST_DAY * KEYS_PER_DAY
    workings.fill(first_key, f"IF({games}>0,LARGE({ROW.chosen_key.all},{games}),{no_key})")
    last_day = value(_("Last day"), f"INT(MAX({ROW.chosen_key.all})/{KEYS_PER_DAY})")
    whole_weeks = value(_("Whole weeks"), f"INT(({last_day}-INT({first_key}/{KEYS_PER_DAY})+1)/7)")
    is_enough = value(_("Enough games to judge?"), f"{games}>={FEWEST_GAMES}")

    mean = value(_("Average result"), f"IF({games}>0,AVERAGE({ROW.result.all}),0)")
    observed = value(_("Variance so far"), f"IF({games}>1,VAR({ROW.result.all}),0)")
    squares = f"SUMPRODUCT(({ROW.implied.all}>0)*({ROW.change.all}-{mean})^2)"
    part = value(_("The tournaments' part of it"), f"IF({games}>1,{squares}/({games}-1),0)")
    implied = value(_("What their fields imply"), f"IF({games}>1,SUM({ROW.implied.all})/{games},0)")
    variance = value(_("Variance"), f"{observed}+MAX(0,{implied}-{part})")
    error = value(_("Standard error of the average"), f"SQRT({variance}/MAX(1,{games}))")
    margin = value(
        _("Half the 95% interval (Student's t)"), f"IF({games}>1,TINV(0.05,{games}-1)*{error},0)"
    )
    lowest = value(_("Worst result"), f"MIN({ROW.result.all})")
    priced = f'{ROW.chosen_key.all},">="&{first_key},{ROW.stake.all},">=0"'
    staked = value(_("Own stakes"), f"SUMIFS({ROW.stake.all},{priced})")
    with_price = value(_("Games with a buy-in"), f"COUNTIFS({priced})")
    average_stake = value(_("Average stake"), f"{staked}/MAX(1,{with_price})")
    # Nobody loses more than they stake.
    worst_rate = f"IF({with_price}={games},MIN({mean},-{average_stake}),{mean}-{margin})"
    known = f"IF({whole_log.has_bankroll},{whole_log.bankroll},0)"
    at_risk = value(
        _("Bankroll at risk"), f"IF(ISNUMBER({TRIAL_BANKROLL.name}),{TRIAL_BANKROLL.name},{known})"
    )
    is_in_doubt = f"ROUND(ABS({mean})-{margin},{DIGITS})<=0"
    verdicts: dict[Verdict, str] = {
        "too_few": f"NOT({is_enough})",
        "no_losses": f"AND({lowest}>=0,{mean}>0)",
        "small_sample": f"AND({is_in_doubt},{games}<{SMALL_SAMPLE})",
        "unproven": is_in_doubt,
        "losing": f"{mean}<=0",
    }
    verdict = literal(verdict_sentence("winning"))
    for name, test in reversed(verdicts.items()):
        verdict = f"IF({test},{literal(verdict_sentence(name))},{verdict})"
    return Judged(
        first_code=first_code,
        last_code=last_code,
        since_key=since_key,
        first_key=first_key,
        last_day=last_day,
        whole_weeks=whole_weeks,
        first_week_key=value(
            _("Key at which they start"), f"({last_day}+1-7*{whole_weeks})*{KEYS_PER_DAY}"
        ),
        fields=its_fields,
        problem=problem,
        games=games,
        is_enough=is_enough,
        mean=mean,
        observed_variance=observed,
        variance=variance,
        error=error,
        margin=margin,
        least_rate=value(_("Low end of the interval"), f"MAX({mean}-{margin},{worst_rate})"),
        lowest=lowest,
        is_steady=value(_("Are all results the same?"), f"ROUND(SQRT({variance}),{DIGITS})=0"),
        staked=staked,
        average_stake=average_stake,
        at_risk=at_risk,
        is_funded=value(_("Enough games, and a bankroll?"), f"AND({is_enough},{at_risk}>0)"),
        is_proven=value(_("Winning beyond doubt?"), f"NOT(OR({','.join(verdicts.values())}))"),
        verdict=value(_("Verdict"), verdict),
    )


def _problem(workings: Workings, choice: Cells, of_entrants: InputCheck) -> Cells:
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
        of_entrants,
    ]
    return workings.first_message(_("What is wrong with the choices"), checks)
