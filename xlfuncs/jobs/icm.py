"""Valuing one table's stacks, and the ways to make a deal."""

from dataclasses import dataclass
from typing import Any

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.deals import METHODS
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.jobs import one_table
from xlfuncs.jobs.job import Result, job, refusal_if_strict
from xlfuncs.jobs.table_on_disk import TableRead as TableRead
from xlfuncs.jobs.table_on_disk import read_table as read_table
from xlfuncs.request import Files, Request
from xlfuncs.tournaments import deal_figures
from xlfuncs.tournaments.final_table import FinalTable


@dataclass(frozen=True)
class TableFigures:
    table: FinalTable
    figures: dict[str, Floats]  # by name, each with an item for each seat
    reserve: float
    method: str  # of the deal in the chat text
    summary: str  # one line on how the stacks were read, if they were not typed

    @property
    def players(self) -> list[dict[str, Any]]:
        return [
            {"player": name or str(seat + 1)}
            | {key: float(values[seat]) for key, values in self.figures.items()}
            for seat, name in enumerate(self.table.names)
        ]

    def chat_text(self) -> list[str]:
        amounts = self.figures[f"deal_{self.method}"]
        return deal_figures.chat_text(self.table, self.method, amounts, self.reserve)

    def as_json(self) -> dict[str, Any]:
        return {"players": self.players, "reserve": self.reserve}


@job
def run(request: Request, files: Files) -> Result[TableFigures]:
    if request.flag("text") and request.flag("json"):
        both = Message(Setting("text"), " and ", Setting("json"))
        raise XlfuncsError(Message(both, " both say how to print; keep one"))
    method = request.text("method") or "icm"
    if method not in METHODS:
        raise XlfuncsError.at(Setting("method", method), f"choose from {', '.join(METHODS)}")
    reserve = one_table.stated_amount(request, "reserve") or 0.0
    round_to = one_table.stated_amount(request, "round_to")
    read = one_table.read_table(request, files)
    if refusal := refusal_if_strict(request, read.findings):
        return Result(None, read.reading, read.findings + refusal)
    figures = deal_figures.figures(read.table, reserve, 0.01 if round_to is None else round_to)
    found = TableFigures(read.table, figures, reserve, method, read.summary)
    return Result(found, read.reading, read.findings)
