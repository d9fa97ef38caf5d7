"""From a game's files to who pays whom."""

from collections.abc import Mapping

from xlfuncs.jobs.league import language_of
from xlfuncs.league.reading.season import Season
from xlfuncs.league.rules import read_share
from xlfuncs.league.settlement import (
    ALL_NIGHTS,
    LAST_NIGHT,
    Settlement,
    SettlingTerms,
    settle,
)
from xlfuncs.templates.kit import speaking
from xlfuncs.templates.league.chat_words import settlement_text


def settle_season(
    season: Season,
    aliases: Mapping[str, str],
    *,
    night: str | None,
    season_pot: str | None,
    keeper: str | None,
    house: str | None,
) -> Settlement:
    """A league workbook brings its own night, share and keeper, unless others are stated."""
    usual = SettlingTerms(ALL_NIGHTS)
    if season.live:
        live = season.live[0]
        usual = SettlingTerms(
            live.chosen_night or LAST_NIGHT, live.rules.season_pot, live.pot_keeper
        )
    terms = SettlingTerms(
        night or usual.night,
        usual.season_pot if season_pot is None else read_share(season_pot),
        usual.usual_keeper,
        keeper or "",
        house or "",
    )
    return settle(season.nights, terms, aliases)


def chat_lines(settlement: Settlement, season: Season) -> list[str]:
    with speaking(language_of(season)):
        return settlement_text(settlement)


def as_json(settlement: Settlement) -> dict[str, object]:
    return {
        "payments": [
            {"payer": payer, "payee": payee, "amount": amount}
            for payer, payee, amount in settlement.payments
        ],
        "nets": settlement.nets,
        "nights": [night.name for night in settlement.nights],
        "season_pot": settlement.kept,
        "keeper": settlement.keeper if settlement.kept else None,
        "house_cut": settlement.house_cut,
    }
