"""Workings for whether stakes have moved, as in bankroll.figures.stakes."""

from typing import NamedTuple

from xlfuncs.bankroll.figures import stakes, wording
from xlfuncs.bankroll.figures.sample import FEWEST_GAMES, SMALL_SAMPLE
from xlfuncs.templates.kit import Cells, Workings, _, define_names, phrase
from xlfuncs.templates.tracker.addresses import GAME_KIND_COUNT, KEYS_PER_DAY, ROW
from xlfuncs.templates.tracker.sample import Judged
from xlfuncs.templates.tracker.summary import WholeLog


class Move(NamedTuple):
    is_found: Cells
    sentence: Cells


def work_out(workings: Workings, whole_log: WholeLog, judged: Judged) -> Move:
    codes, sizes = range(1, GAME_KIND_COUNT + 1), ROW.size.all
    kinds = workings.table(_("Code"), codes)
    of_kind = f"{ROW.code.all},{kinds.position}"
    count = kinds.column(_("Games with known stakes"), f'COUNTIFS({of_kind},{sizes},">-1000")')
    is_enough = f"{count}>={2 * FEWEST_GAMES}"
    total = kinds.column(_("Their logarithms"), f"IF({is_enough},SUMIFS({sizes},{of_kind}),0)")
    squares = f"SUMPRODUCT(({ROW.code.all}={kinds.position})*1,{sizes},{sizes})"
    spread = kinds.column(
        _("Their spread"), f"IF({is_enough},SQRT(MAX(0,{squares}-{total}^2/{count})/({count}-1)),0)"
    )

    table = workings.table(_("Recent weeks"), stakes.RECENT_WEEKS * len(codes))
    weeks = table.position
    code = table.constants(_("Code"), [code for code in codes for _weeks in stakes.RECENT_WEEKS])
    is_tested = f"AND(2*{weeks}<={judged.whole_weeks},{spread.at(code)}>0.001)"
    since = f"({judged.last_day}+1-7*{weeks})*{KEYS_PER_DAY}"
    is_recent = f'{ROW.chosen_key.all},">="&{since},{ROW.code.all},{code}'
    recent = table.column(
        _("Recent games"), f'IF({is_tested},COUNTIFS({is_recent},{sizes},">-1000"),0)'
    )
    earlier = table.column(_("Earlier games"), f"{count.at(code)}-{recent}")
    can_compare = f"MIN({recent},{earlier})>={FEWEST_GAMES}"
    its_sum = table.column(
        _("Recent logarithms"), f"IF({can_compare},SUMIFS({sizes},{is_recent}),0)"
    )
    rise = table.column(
        _("Rise over the earlier games"),
        f"IF({can_compare},{its_sum}/{recent}-({total.at(code)}-{its_sum})/{earlier},0)",
    )
    score = table.column(
        _("In standard errors, if large enough"),
        f"IF(ABS({rise})>=LN({stakes.LEAST_RATIO})-{stakes.ROUNDING:.9f},"
        f"ROUND(ABS({rise})/{spread.at(code)}/SQRT(1/{recent}+1/{earlier}),6),0)",
    )

    workings.section(_("A move of stakes"))
    clearest = workings.value(_("The clearest"), f"MATCH(MAX({score.all}),{score.all},0)")
    is_found = workings.value(_("Found?"), f"MAX({score.all})>={stakes.LEAST_STANDARD_ERRORS}")
    ratio = workings.value(
        _("Recent stakes over earlier ones"), f"IF({is_found},EXP({rise.at(clearest)}),1)"
    )
    define_names(workings.page.workbook, {"StakesRatio": ratio})
    games = recent.at(clearest)
    moved = phrase(
        _(wording.STAKES_MOVED),
        kind=whole_log.coded_kinds.at(code.at(clearest)),
        days=f"7*{weeks.at(clearest)}",
        ratio=f"ROUND({ratio},2)",
    )
    too_few = phrase(_(wording.TOO_FEW_AT_NEW_STAKES), games=games)
    advice = phrase(
        _("To judge from those alone, choose that kind and its last {games} games below."),
        games=games,
    )
    sentence = f'IF({is_found}," "&{moved}&" "&IF({games}<{SMALL_SAMPLE},{too_few},{advice}),"")'
    return Move(is_found, workings.value(_("In words"), sentence))
