"""The workbook's formulas and the Python code, on the same random seasons."""

import math

import pytest
from xlfuncs.templates.league.chat_words import standings_text

from tests.support.league_book import as_saved, calculated, typed_copy
from tests.support.libreoffice import convert
from tests.support.recalculation import with_inputs
from tests.support.seasons import random_season
from xlfuncs.formats.load import load
from xlfuncs.league.live import reader
from xlfuncs.league.prices import Prices
from xlfuncs.league.settlement import SettlingTerms, settle
from xlfuncs.league.standings import make_standings
from xlfuncs.templates.catalog import BUILT

HEADERS = {"KOs": "Knockouts", "Average": "Avg Points"}


def filled(values):
    return [value for value in values if value is not None]


def assert_same_standings(book, league):
    standings = make_standings(league.nights, league.rules, league.roster)
    headers, *rows = book["StandingsTable"]
    shown = [dict(zip(headers, row, strict=True)) for row in rows if row[2] is not None]
    assert [row["Player"] for row in shown] == [row["Player"] for row in standings.rows]
    for in_workbook, row in zip(shown, standings.rows, strict=True):
        assert in_workbook.pop("Rank") == (None if math.isnan(row["Rank"]) else row["Rank"])
        for header, figure in in_workbook.items():
            if (name := HEADERS.get(header, header)) in row:
                assert figure == pytest.approx(row[name]), (row["Player"], header)
    stacks = [row["Final Stack"] for row in standings.rows]
    assert filled(book["FinalStacks"]) == [stack for stack in stacks if not math.isnan(stack)]
    assert book["SeasonPot"] == pytest.approx(standings.season_pot)
    assert book["ChatText"].splitlines() == standings_text(standings)
    return standings


def assert_payments_settle(book, league):
    terms = SettlingTerms(league.chosen_night or "last", league.rules.season_pot, league.pot_keeper)
    fewest = settle(league.nights, terms, {})
    left = dict(fewest.nets)
    left[fewest.keeper] += fewest.kept
    columns = (filled(book[name]) for name in ("Payers", "Payees", "PaymentAmounts"))
    payments = list(zip(*columns, strict=True))
    for payer, payee, amount in payments:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    assert list(left.values()) == pytest.approx([0] * len(left), abs=1e-9)
    assert len(fewest.payments) <= len(payments) < len(left)


def assert_same(book, document):
    league = reader.read_league(document, Prices())
    assert not book.errors
    assert not league.warnings
    assert book["Message"].startswith("After")
    assert_same_standings(book, league)
    assert_payments_settle(book, league)


@pytest.mark.parametrize("seed", range(10))
def test_random_seasons_in_ironcalc(seed, tmp_path):
    season = random_season(seed)
    assert_same(calculated(season), load(typed_copy(season, tmp_path / "league.xlsx")))


def test_a_full_season_recalculated_and_saved_by_libreoffice(tmp_path):
    season = random_season(3, players=60, nights=52, most_seated=49)
    assert len(season["ResultPlayers"]) > 1_900
    typed = with_inputs(BUILT["league"].path, season, tmp_path / "league.xlsx")
    (saved,) = convert([typed], tmp_path / "saved")
    document = load(saved)
    assert_same(as_saved(document), document)
