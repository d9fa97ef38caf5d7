"""A season final, whose starting stacks are a base plus chips for each point."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from xlfuncs.errors import Message, Part, Setting, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.functions.icm import icm_value
from xlfuncs.league.formula import round_half_up
from xlfuncs.league.night import or_zero
from xlfuncs.league.stated import read_amount, read_count
from xlfuncs.tournaments.ladders.stated import Payouts, StatedMoney, from_option, stated_pool
from xlfuncs.tournaments.valuing.prizes import prizes_in_play
from xlfuncs.translation import _


@dataclass(frozen=True)
class Final:
    base: float
    per_point: float
    players: int | None = None
    chip: int = 1  # stacks are rounded to it
    prizes: StatedMoney | None = None


def make_final(
    usual: Final | None = None,
    *,
    base: float | str | None = None,
    per_point: float | str | None = None,
    players: int | str | None = None,
    chip: int | str | None = None,
    payouts: Payouts | None = None,
    pool: float | str | None = None,
) -> Final | None:
    """What is not stated stays as in `usual`."""
    if usual is None and base is None and per_point is None:
        if any(value is not None for value in (players, chip, payouts, pool)):
            raise XlfuncsError(
                Message(
                    "a final needs its stacks; give ",
                    Setting("final_base"),
                    " and ",
                    Setting("final_per_point"),
                )
            )
        return None
    final = usual or Final(0, 0)
    if base is not None:
        final = replace(final, base=read_amount(base, Setting("final_base")))
    if per_point is not None:
        final = replace(final, per_point=read_amount(per_point, Setting("final_per_point")))
    if players is not None:
        final = replace(final, players=read_count(players, Setting("final_players"), least=1))
    if chip is not None:
        final = replace(final, chip=read_count(chip, Setting("final_chip"), least=1))
    if payouts is not None:
        with _about_the_final():
            prizes = StatedMoney(from_option(payouts, None), stated_pool(pool, None), "remaining")
        final = replace(final, prizes=prizes)
    elif pool is not None:
        raise XlfuncsError.at(
            Setting("final_pool"), "it needs a ladder; give ", Setting("final_payouts", "50/30/20")
        )
    return final


def _as_the_finals(message: str) -> Message:
    def renamed(part: Part) -> Part:
        if isinstance(part, Setting) and part.name in ("payouts", "pool"):
            return replace(part, name=f"final_{part.name}")
        return part

    return Message(*map(renamed, Message(message).parts))


@contextmanager
def _about_the_final() -> Iterator[None]:
    """The final's ladder is read like any other, but has settings of its own."""
    try:
        yield
    except XlfuncsError as error:
        raise XlfuncsError(_as_the_finals(error.message), error.kind) from None


def seat_final(rows: list[dict[str, Any]], final: Final) -> list[Finding]:
    """Give the leaders of the standings their stacks. Returns warnings."""
    warnings = []
    seated = [row for row in rows if row["Rank"] <= (final.players or len(rows))]
    if final.players and len(seated) > final.players:
        tie = _("a tie for the last seat makes it {count} players").format(count=len(seated))
        warnings.append(Finding("warning", "final-tie", Message.at(Setting("final_players"), tie)))
    for row in seated:
        earned = final.per_point * max(0, or_zero(row["Points"]))
        row["Final Stack"] = final.chip * round_half_up(
            round((final.base + earned) / final.chip, 6)
        )
    if final.prizes and seated:
        stacks = np.array([row["Final Stack"] for row in seated])
        with _about_the_final():
            prizes, found = prizes_in_play(stacks, final.prizes)
        warnings += [
            replace(each, message=_as_the_finals(each.message), answers=()) for each in found
        ]
        for row, value in zip(seated, icm_value(stacks, None, prizes).tolist(), strict=True):
            row["Final ICM Value"] = value
    return warnings
