"""What the user may state about a tournament file, over what would be guessed."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.request import Files, Request
from xlfuncs.tables import typed
from xlfuncs.tables.settings import NO_COLUMN, ReadingSettings, check_choice, reading_from
from xlfuncs.tournaments.events import Blocks
from xlfuncs.tournaments.payouts.sources import Ladders, from_option
from xlfuncs.tournaments.payouts.sources import Payouts as Payouts

PoolIs = Literal["whole", "remaining"]


@dataclass(frozen=True)
class TournamentSettings:
    reading: ReadingSettings = field(default_factory=ReadingSettings)
    ladders: Ladders | None = None
    pool: float | None = None
    pool_is: PoolIs | None = None
    blocks: Blocks | None = None
    payouts_sheet: str | None = None


def make_tournament_settings(
    reading: ReadingSettings | None = None,
    payouts: Payouts | None = None,
    pool: float | str | None = None,
    *,
    pool_is: PoolIs | None = None,
    blocks: Blocks | None = None,
    payouts_sheet: str | None = None,
    structure: str | None = None,
) -> TournamentSettings:
    """From values as they were typed or passed; None leaves a thing to be guessed."""
    check_choice("pool_is", pool_is, PoolIs)
    check_choice("blocks", blocks, Blocks)
    reading = reading or ReadingSettings()
    if "event" in reading.columns and not reading.headers_for("event"):
        # A single event is not split by date either.
        reading = replace(reading, columns={"date": (NO_COLUMN,), **reading.columns})
    amount = None if pool is None else typed.amount(pool, Setting("pool"), reading.decimal)
    if amount == 0:
        raise XlfuncsError.at(Setting("pool"), "it is 0; give the prize pool, or leave it out")
    ladders = None if payouts is None else from_option(payouts, reading.decimal, structure)
    return TournamentSettings(reading, ladders, amount, pool_is, blocks, payouts_sheet)


def tournament_settings_from(request: Request, files: Files) -> TournamentSettings:
    payouts = files.file_or_text(request, "payouts")
    if payouts is not None and request.text("payouts_sheet"):
        raise XlfuncsError(
            Message(
                Setting("payouts"),
                " and ",
                Setting("payouts_sheet"),
                " both give the ladder; keep one",
            )
        )
    names = ("pool", "pool_is", "blocks", "payouts_sheet", "structure")
    stated: dict[str, Any] = {name: request.text(name) for name in names}
    reading = reading_from(request, ("player", "chips", "event", "place", "prize"))
    return make_tournament_settings(reading, payouts, **stated)
