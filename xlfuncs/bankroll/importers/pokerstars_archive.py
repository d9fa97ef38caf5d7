"""PokerStars' list of all the tournaments that a player has played, as a web page."""

import math
import re

from xlfuncs import numerals
from xlfuncs.bankroll import columns, import_ids
from xlfuncs.bankroll.import_choices import and_others, signed
from xlfuncs.bankroll.importers.shared.exports import Export, ExportImporter, field_of, site_subject
from xlfuncs.bankroll.importers.shared.summaries import LACKS, TICKETS
from xlfuncs.bankroll.records import HALF_A_CENT, TOURNAMENT, Record, tidy
from xlfuncs.formats.sheet import as_text
from xlfuncs.reading.vocabulary import Vocabulary
from xlfuncs.translation import N_, _

_WORDS = Vocabulary(
    date="date/time",
    number="tourney",
    title="game",
    currency="currency",
    buy_in="buy-in",
    extras="rebuys addons",
    fee="rake",
    place="place",
    entrants="entries",
    prize="prize",
    bounty="bounty awarded",
    seat="qualified",
)
_TEXTS = ("number", "title", "currency", "seat")
_POINTS = re.compile(r"[\d,.]+ ?(?:FPP|SC|StarsCoins?)", re.IGNORECASE)


def _read(export: Export) -> list[Record]:
    def money(*roles: str) -> list[float]:
        cash = (export.table[r].tidied(lambda text: _POINTS.sub("0", text)) for r in roles)
        amounts = zip(*(columns.read_money(column).tolist() for column in cash), strict=True)
        return [tidy(math.fsum(a for a in row if not math.isnan(a))) for row in amounts]

    rows = zip(
        export.dates(),
        money("buy_in", "extras", "fee"),
        money("prize", "bounty"),
        money("bounty"),
        export.counts("place"),
        export.counts("entrants"),
        columns.read_currencies(export.table, ("prize",)),
        export.texts("number"),
        export.texts("title"),
        strict=True,
    )
    records = [
        Record(
            date=date,
            kind=TOURNAMENT,
            buy_in=cost,
            cash_out=won,
            currency=currency,
            import_id=import_ids.of_tournament("PokerStars", number),
            site="PokerStars",
            title=title,
            place=place,
            entrants=field_of(entrants, place),
            bounty=bounty or None,
        )
        for date, cost, won, bounty, place, entrants, currency, number, title in rows
    ]
    if seats := [index for index, mark in enumerate(export.texts("seat")) if mark]:
        export.warn(
            TICKETS, export.table.where("seat", seats[0]), and_others(_(LACKS[TICKETS]), seats)
        )
    # The total of several currencies is at rates that the page does not give.
    if len({record.currency for record in records}) == 1:
        _check_net(export, math.fsum(record.change for record in records))
    return records


def _check_net(export: Export, net: float) -> None:
    """The page ends in `Net: $-33.00`."""
    sheet = export.table.sheet
    last_row = sheet.used_rows()[-1]
    cells = ["", *map(as_text, sheet.row(last_row).values())]
    stated = numerals.parse(cells[-1]) if cells[-2].startswith("Net") else None
    if stated and abs((stated.with_point or 0) - net) > HALF_A_CENT:
        text = _("the games come to {net}, not to this total; check that the export is whole")
        where = sheet.where(last_row, max(sheet.row(last_row)))
        export.warn("totals", where, text.format(net=signed(net)))


_SUBJECT = site_subject(_WORDS, _TEXTS, lambda roles: _WORDS.roles.keys() <= roles.keys())
IMPORTER = ExportImporter(N_("a PokerStars tournament list"), _SUBJECT, _read)
