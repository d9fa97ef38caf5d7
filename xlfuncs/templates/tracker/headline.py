"""Workings for one risk, one bankroll and one stake, as in bankroll.figures.risk and wording."""

import math
from typing import NamedTuple

from xlfuncs.bankroll.figures import wording
from xlfuncs.bankroll.figures.risk import LARGEST_BANKROLL
from xlfuncs.bankroll.figures.sample import DIGITS
from xlfuncs.templates.kit import Cells, Workings, _, literal
from xlfuncs.templates.tracker.sample import Judged
from xlfuncs.templates.tracker.settings import ACCEPTED_RISK

# The bankroll's pull is twice the bankroll over the standard error of the whole profit.
# Its logarithm is sought by halving steps.
_LARGEST_LOG, _SPAN, _STEPS = math.log(2 * LARGEST_BANKROLL), 48, 40


class Headline(NamedTuple):
    """The last three are a figure, or words that say why there is none."""

    is_losing: Cells
    doubt: Cells  # the chance of not winning if that is why no bankroll is enough, or else 0
    chance: Cells  # of ruin
    ruin: Cells
    needed: Cells
    stake: Cells


def in_words(is_losing: Cells, if_losing: str) -> str:
    return f"IF({is_losing},{literal(_(if_losing))},{literal(_(wording.CANNOT_TELL))})"


def _ruin(score: Cells, tilted: Cells) -> str:
    """The normal formula, averaged over a normal uncertainty in the win rate."""
    # Far out, the normal tail is too small for a cell; a continued fraction gives its ratio.
    fraction = f"{tilted}+1/({tilted}+2/({tilted}+3/({tilted}+4/({tilted}+5/{tilted}))))"
    winner_goes_broke = (
        f"IF({tilted}>-6,EXP(MAX(-700,({tilted}-{score})*({tilted}+{score})/2))*NORMSDIST({tilted}),"
        f"EXP(-MIN(700,{score}^2/2))/SQRT(2*PI())/-({fraction}))"
    )
    return f"MIN(1,NORMSDIST(-{score})+{winner_goes_broke})"


def _pull_needed(workings: Workings, score: Cells) -> Cells:
    """0 if no bankroll brings ruin down to the risk that is accepted."""
    table = workings.table(_("Step"), range(_STEPS + 1))
    tried, ruin = table.reserve(_("Logarithm of the pull")), table.reserve(_("Ruin"))
    tilted = table.column(_("Win rate less the pull"), f"{score}-EXP({tried})")
    table.fill(ruin, _ruin(score, tilted))
    step = f"IF({ruin.above}>{ACCEPTED_RISK.name},1,-1)*{_SPAN}/2^{table.position}"
    table.fill(tried, f"IF({table.position}=0,{_LARGEST_LOG:.9f},{tried.above}+{step})")
    is_hopeless = f"{ruin[0]}>{ACCEPTED_RISK.name}"
    return workings.value(_("Pull needed"), f"IFERROR(IF({is_hopeless},0,EXP({tried[-1]})),0)")


def work_out(
    workings: Workings, judged: Judged, rate: Cells, is_losing: Cells, ruin_if_steady: Cells
) -> Headline:
    value, is_steady = workings.value, judged.is_steady
    unit = value(_("Bankroll whose pull is 1"), f"{judged.games}*{judged.error}/2")
    score = value(_("Win rate, in standard errors"), f"IF({is_steady},0,{rate}/{judged.error})")
    tilted = value(
        _("The same, less the bankroll's pull"),
        f"IF({is_steady},0,{score}-MAX(0,{judged.at_risk})/{unit})",
    )
    chance = value(
        _("Ruin, with an uncertain win rate"),
        f"IF({is_steady},{ruin_if_steady},{_ruin(score, tilted)})",
    )
    pull = _pull_needed(workings, score)
    is_ahead = value(_("Ahead?"), f"ROUND({rate},{DIGITS})>0")
    is_known = value(_("Is some bankroll enough?"), f"AND({is_ahead},{pull}*{unit}>0)")
    needed = f"IF({is_known},{pull}*{unit},{in_words(is_losing, wording.NONE_IS_ENOUGH)})"
    stake = f"{judged.average_stake}*{judged.at_risk}/({pull}*{unit})"
    stake = f"IF({is_known},{stake},{in_words(is_losing, wording.NO_STAKE)})"
    is_for_doubt = f"AND({judged.is_enough},{is_ahead},NOT({is_steady}),NOT({is_known}))"
    return Headline(
        is_losing=is_losing,
        doubt=value(
            _("Doubt that outweighs the risk"), f"IF({is_for_doubt},NORMSDIST(-{score}),0)"
        ),
        chance=chance,
        ruin=value(
            _("Risk of ruin"),
            f"IF(OR({is_ahead},{is_losing}),{chance},{literal(_(wording.CANNOT_TELL))})",
        ),
        needed=value(_("Bankroll needed"), needed),
        stake=value(_("Stake"), f'IF({judged.average_stake}>0,{stake},"")'),
    )
