"""A file of each kind that players have. A new site's sample goes in data/bankroll/cases.json."""

import json
import tomllib

import pytest

from tests.support.results import CASES, asked, bankroll, endings, games_of, net, read, request_with

LISTED = json.loads((CASES / "cases.json").read_text(encoding="utf-8"))
ABROAD = tomllib.loads((CASES / "other-countries.toml").read_text(encoding="utf-8"))["case"]
FIGURES = "games", "net", "currency", "hours", "bankroll", "roi"


def by_id(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["id"])


@by_id(LISTED)
def test_the_report_is_right(case, run, monkeypatch):
    monkeypatch.chdir(CASES)
    command = "bankroll", "report", *case["arguments"], "--json"
    options = case.get("refused_without", ())
    if options:
        refused = run(*command)
        assert refused.code == 2
        assert all(word in refused.err for word in case["must_say"])
    done = run(*command, *options)
    assert done.code == 0, done.err
    report = json.loads(done.out)
    found = report | report["total"] | {"net": report["total"]["profit"]}
    assert {name: found[name] for name in case["expect"]} == pytest.approx(
        case["expect"], abs=0.005
    )
    warnings = [warning for warning in report["warnings"] if "--bankroll" not in warning]
    assert [case["warns"] in warning for warning in warnings] == [True] * ("warns" in case)
    assert report["reading"]


@by_id(ABROAD)
def test_files_from_other_countries(case, tmp_path):
    for name, text in case["files"].items():
        lines = text.replace("\n", "\r\n") if case.get("crlf") else text
        (tmp_path / name).write_bytes(lines.encode(case.get("encoding", "utf-8")))
    request = request_with(rates=case.get("rates"))
    if "must_say" in case:
        with pytest.raises(ValueError, match=case["must_say"]):
            read(tmp_path)
        return
    results = endings(tmp_path, request=request, questions=2 * case.get("asked", 0))
    expected = {name: case[name] for name in FIGURES if name in case}
    right = [each for each in results if figures_of(each).items() >= expected.items()]
    assert right
    assert case.get("may_warn") or not right[0].warnings
    assert not case.get("asked") or asked(tmp_path)


def figures_of(results):
    games = games_of(results)
    hours = sum(game.hours or 0 for game in games)
    has_roi = any(game.buy_in is not None for game in games)
    found = *net(results), results.currency, hours, bankroll(results), has_roi
    return dict(zip(FIGURES, found, strict=True))
