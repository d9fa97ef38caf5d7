"""Workings for the swings that tournaments' fields imply, as in bankroll.figures.fields."""

from typing import NamedTuple

from xlfuncs.bankroll.figures import fields
from xlfuncs.bankroll.figures.plan import USUAL_ENTRANTS
from xlfuncs.bankroll.records import GAME_KINDS, TOURNAMENT
from xlfuncs.templates.kit import Cells, InputCheck, Workings, _, literal
from xlfuncs.templates.tracker.addresses import CASH_CODE, GAME_KIND_COUNT, ROW
from xlfuncs.templates.tracker.settings import ENTRANTS


class Fields(NamedTuple):
    smallest: Cells  # of each band of fields
    variances: Cells  # by band
    variances_by_kind: Cells  # of the games that state no field
    check: InputCheck


def work_out(workings: Workings, first_key: Cells) -> Fields:
    bands = workings.table(_("Entrants, from"), fields.SMALLEST_IN_BAND)
    variances = bands.constants(
        _("Variance, in buy-ins"), [*map(fields.band_variance, range(bands.position.count))]
    )

    kinds = workings.table(_("Code"), range(1, GAME_KIND_COUNT + 1))
    code, cell = kinds.position, f"INDEX({ENTRANTS.name},{kinds.position}-{CASH_CODE})"
    if_empty = [USUAL_ENTRANTS.get(kind, -1) for kind in GAME_KINDS]
    usual = kinds.constants(
        _("If empty; -1 is by its losses"), if_empty + [-1] * (GAME_KIND_COUNT - len(if_empty))
    )
    is_bad = (
        f"IF(ISNUMBER({cell}),OR({cell}<0,{cell}>{ENTRANTS.most},MOD({cell},1)>0),COUNTA({cell})>0)"
    )
    bad = kinds.column(_("Mistyped?"), f"IF({code}={CASH_CODE},0,IF({is_bad},1,0))")
    setting = kinds.column(
        _("Usual entrants"), f"IF({code}={CASH_CODE},0,IF(ISNUMBER({cell}),{cell},{usual}))"
    )
    of_kind = f'{ROW.code.all},{code},{ROW.chosen_key.all},">="&{first_key}'
    loses_often = (
        f'COUNTIFS({of_kind},{ROW.change.all},"<0")'
        f">{fields.LOSING_SHARE_OF_TOURNAMENTS}*COUNTIFS({of_kind})"
    )
    of_tournaments = setting[GAME_KINDS.index(TOURNAMENT)]
    assumed = kinds.column(
        _("Assumed"), f"MAX(0,IF({setting}>=0,{setting},IF({loses_often},{of_tournaments},0)))"
    )
    by_kind = kinds.column(
        _("Variance, in buy-ins"), variances.at(f"MATCH({assumed},{bands.position.all},1)")
    )
    check = InputCheck(_("Usual entrants"), f"SUM({bad.all})>0", literal(ENTRANTS.advice))
    return Fields(bands.position, variances, by_kind, check)
