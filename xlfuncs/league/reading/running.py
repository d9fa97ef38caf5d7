"""Figures that are running totals, and not each night's own."""

from collections.abc import Mapping

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Location, Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.league.reading import labels
from xlfuncs.league.reading.layout import Layout
from xlfuncs.league.reading.nights import days_of
from xlfuncs.reading.groups import Groups
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.table import Table
from xlfuncs.translation import _

# Fewer nights than this rise one after another by chance too easily.
FEWEST_NIGHTS = 3
# From night to night, results change by more than their own size. Running totals change by less
# than this share of it.
SMALL_STEPS = 0.6


def _steps(table: Table, nights: Groups, values: Floats) -> tuple[Floats, Floats]:
    """Each figure less its player's last one, and 1 where there was a last one."""
    players = table["player"].labels[0]
    rows = np.flatnonzero(~np.isnan(values))
    days = days_of(table, nights, nights.names)
    order = np.array(days, "datetime64[s]") if all(days) else np.arange(len(days))
    rows = rows[np.lexsort((nights.codes[rows], order[nights.codes[rows]], players[rows]))]
    follows = np.append(False, np.diff(players[rows]) == 0)[: len(rows)]
    steps, later = values.copy(), np.zeros(len(values))
    steps[rows[follows]] = np.round(np.diff(values[rows])[follows[1:]], 9)
    later[rows[follows]] = 1
    return steps, later


def look_running(values: Floats, steps: Floats, role: str) -> bool:
    if role == "points" and not (values < 0).any():
        return bool((steps >= 0).all() and 2 * (steps > 0).sum() > len(steps))
    return bool(steps.any() and (steps**2).sum() < SMALL_STEPS * (values**2).sum())


def asked(where: Location) -> FindingError:
    answers = [
        Answer(_("Running totals"), (Setting("running", "yes"),)),
        Answer(_("Each night's own"), (Setting("running", "no"),)),
    ]
    text = _("Are these each night's own figures, or running totals?")
    return question("running", Message.at(where, text), answers)


def night_by_night(
    layout: Layout, table: Table, nights: Groups, fields: Mapping[str, Floats]
) -> dict[str, Floats]:
    """The points or profits anew, if they are running totals. It asks if they look so."""
    stated, changed = table.recipe.choice("running", ("yes", "no")), {}
    for role in ("points", "profit"):
        header = table[role].header
        is_said = any(labels.says(text, "running") for text in (header, *layout.region.titles[:1]))
        is_open = (
            layout.shape.startswith("night")
            or labels.says(header, "total", "balance")
            or (role == "points" and "place" not in table)
        )
        if (
            role not in table
            or stated == "no"
            or not (stated or is_said or is_open)
            or "prize" in table
        ):
            continue
        steps, later = _steps(table, nights, fields[role])
        sums = Groups(table["player"].labels[0], table["player"].labels[1])
        own = [t.by_player for t in layout.own_totals if t.measure == role]

        def fits(values: Floats, sums: Groups = sums, own: list[Mapping[str, float]] = own) -> bool:
            totals = dict(zip(sums.names, sums.add_up(values).tolist(), strict=True))
            return any(all(abs(t.get(p, 0) - v) < CLOSE for p, v in totals.items()) for t in own)

        if not stated and (not later.any() or (own and fits(fields[role]))):
            continue
        is_likely = len(nights.names) >= FEWEST_NIGHTS and look_running(
            fields[role][later > 0], steps[later > 0], role
        )
        if stated or labels.says(header, "running") or (own and fits(steps)):
            changed[role] = steps
            unknown = np.full(len(steps), np.nan)  # any money beside them runs too
            changed |= dict.fromkeys(("buy_in", "spend", "winnings"), unknown)
        elif is_said or is_likely:
            raise asked(table.where(role, 0))
    return changed
