"""Reading players' results in tests, without the figures of a report."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from xlfuncs.bankroll.reading import SUFFIXES
from xlfuncs.cli.running import read_files
from xlfuncs.disk.inputs import expand
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.findings import FindingError
from xlfuncs.jobs.bankroll.results import read_results
from xlfuncs.request import Request

CASES = Path(__file__).parents[1] / "data" / "bankroll"
SITES = CASES / "sites"
_SINGULAR = {"rates": "rate", "columns": "column"}


def request_with(**options):
    """A dict is KEY=VALUE, a list is a repeated option, and True is a flag."""
    settings = []
    for plural, given in options.items():
        name = _SINGULAR.get(plural, plural)
        if isinstance(given, dict):
            settings += [Setting(name, str(value), key) for key, value in given.items()]
        elif given is True:
            settings.append(Setting(name))
        elif given:
            settings += [Setting(name, v) for v in ([given] if isinstance(given, str) else given)]
    return Request(tuple(settings))


def files_at(*paths):
    return read_files(expand(map(str, paths), suffixes=SUFFIXES, subfolders=True))


def read(*files, **options):
    return _read_with_messages(request_with(**options), files)


def _read_with_messages(request, files):
    results = read_results(request, files_at(*files))
    said = {
        f"{level}s": [finding.message for finding in results.findings if finding.level == level]
        for level in ("note", "warning")
    }
    return SimpleNamespace(**vars(results), **said, reading=results.accounts)


def asked(*files, **options):
    """The question on which the reading stops."""
    with pytest.raises(FindingError) as caught:
        read(*files, **options)
    assert caught.value.finding.level == "question"
    return caught.value.finding


def outcomes(*files, **options):
    """The number of games and their profit under each answer to that question."""
    request = request_with(**options)
    answers = asked(*files, **options).answers
    return [net(read_results(request.adding(a.settings), files_at(*files))) for a in answers]


def endings(*files, request=None, questions=2):
    """The results that answers lead to, within some questions. Every answer must run."""
    request = request or Request()
    try:
        return [_read_with_messages(request, files)]
    except FindingError as error:
        assert error.finding.level == "question"
        assert error.finding.answers
        answered = [request.adding(answer.settings) for answer in error.finding.answers]
    further = (endings(*files, request=each, questions=questions - 1) for each in answered)
    return [results for found in further for results in found] if questions else []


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
