"""Valuing one table's stacks, and the ways to make a deal."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.deals import METHODS
from xlfuncs.engine.side_deals import SAVE_PAYERS
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.jobs.job import Result, job, refusal_if_strict
from xlfuncs.jobs.one_table import read_table
from xlfuncs.reading import typed
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import Files, Request
from xlfuncs.tournaments.deal import Deal, DealTerms
from xlfuncs.tournaments.final_table import FinalTable
from xlfuncs.translation import _

_AGREED = Setting("agreed")


@dataclass(frozen=True)
class TableFigures:
    deal: Deal
    summary: str  # one line on how the stacks were read, if they were not typed

    @property
    def players(self) -> list[dict[str, Any]]:
        figures = self.deal.figures()
        return [
            {"player": name or str(seat + 1)}
            | {key: float(values[seat]) for key, values in figures.items()}
            for seat, name in enumerate(self.deal.table.names)
        ]

    def as_json(self) -> dict[str, Any]:
        deal = self.deal
        return {"players": self.players, "reserve": deal.reserve, "prizes": deal.prizes.tolist()}


def _choice(request: Request, name: str, choices: Collection[str]) -> str:
    """The first choice is the usual one."""
    chosen = request.text(name) or next(iter(choices))
    if chosen not in choices:
        raise XlfuncsError.at(Setting(name, chosen), f"choose from {', '.join(choices)}")
    return chosen


def _agreed_amounts(request: Request, table: FinalTable) -> Floats | None:
    """One amount for everyone with chips, one for each seat, or names with their amounts."""
    text, decimal = request.text("agreed"), Recipe(request).decimal
    if text is None:
        return None
    agreed = np.full(len(table.names), np.nan)
    if "=" in text:
        seat_of = {name_key(name): seat for seat, name in enumerate(table.names) if name}
        for pair in re.split(r"[/;]|,\s*(?=[^\W\d])", text):
            name, _equals, amount = pair.rpartition("=")
            if name_key(name) not in seat_of:
                problem = _('no player is called "{name}"; check the name')
                raise XlfuncsError.at(_AGREED, problem.format(name=name.strip()))
            agreed[seat_of[name_key(name)]] = typed.amount(amount, _AGREED, decimal)
        return agreed
    amounts = typed.numbers(typed.split(text, _AGREED), _AGREED, decimal)
    if len(amounts) == len(agreed):
        return amounts
    if len(amounts) not in (1, np.count_nonzero(table.stacks)):
        problem = _(
            "it lists {amounts} amounts for {players} players; give one each, or one for all"
        )
        raise XlfuncsError.at(_AGREED, problem.format(amounts=len(amounts), players=len(agreed)))
    agreed[table.stacks > 0] = amounts
    return agreed


def _terms(request: Request, table: FinalTable) -> DealTerms:
    round_to = typed.stated_amount(request, "round_to")
    return DealTerms(
        method=_choice(request, "method", METHODS),
        reserve=typed.stated_amount(request, "reserve") or 0.0,
        round_to=DealTerms.round_to if round_to is None else round_to,
        save=typed.stated_amount(request, "save") or 0.0,
        save_paid_by=_choice(request, "save_paid_by", SAVE_PAYERS),
        agreed=_agreed_amounts(request, table),
        currency=(request.text("currency") or "").strip(),
    )


@job
def run(request: Request, files: Files) -> Result[TableFigures]:
    if request.flag("text") and request.flag("json"):
        both = Message(Setting("text"), " and ", Setting("json"))
        raise XlfuncsError(Message(both, " both say how to print; keep one"))
    read = read_table(request, files)
    if refusal := refusal_if_strict(request, read.findings):
        return Result(None, read.reading, read.findings + refusal)
    deal = Deal(read.table, _terms(request, read.table))
    return Result(TableFigures(deal, read.summary), read.reading, read.findings)
