"""Reading players' results in tests, without the figures of a report."""

from pathlib import Path

import pytest

from xlfuncs.bankroll.sources import ResultsOptions
from xlfuncs.errors import XlfuncsError
from xlfuncs.jobs.bankroll.results import read_results
from xlfuncs.tables.settings import make_reading

CASES = Path(__file__).parents[1] / "data" / "bankroll"
SITES = CASES / "sites"


def read(*files, currency="", rates=None, **reading):
    options = ResultsOptions(currency, rates or {}, reading=make_reading(**reading))
    return read_results([str(file) for file in files], options)


def refusal(*files, **options):
    with pytest.raises(XlfuncsError) as caught:
        read(*files, **options)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def write(folder, *lines, name="games.csv"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def games_of(results):
    return [record for record in results.records if record.is_game]


def net(results):
    """The number of games and their profit."""
    games = games_of(results)
    return len(games), round(sum(game.change for game in games), 2)


def bankroll(results):
    changes = sum(record.change for record in results.records)
    return round((results.opening_balance or 0) + changes, 2)
