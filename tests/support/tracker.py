"""Logs for the bankroll tracker, and checking its dashboard against `bankroll report`."""

import math
import random
import re
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import pytest

from xlfuncs.bankroll.figures import wording
from xlfuncs.bankroll.records import Record
from xlfuncs.bankroll.tracker.tracker_file import read_tracker
from xlfuncs.formats.xlsx import filled_down
from xlfuncs.formats.xlsx.draft import Draft
from xlfuncs.formats.xlsx.package import Package
from xlfuncs.jobs.bankroll import report
from xlfuncs.request import File, Files, Request
from xlfuncs.templates.catalog import TEMPLATES

TRACKER = TEMPLATES["bankroll"].path
FORMAT_1 = Path(__file__).parents[1] / "data" / "frozen" / "tracker-v1.xlsx"
FORMAT_2 = FORMAT_1.with_name("tracker-v2.xlsx")
SHORT_ROOM = 160
# Its rows are date, kind, buy-in, cash-out, hours, site, entries, sold, markup and rakeback.
LOG = f"Log!A4:K{3 + SHORT_ROOM}"
# Its rows are start, place, entrants, bounties and share bought.
MORE_OF_LOG = f"Log!N4:R{3 + SHORT_ROOM}"

_OUTLOOK = {
    "WinRate": "win_rate",
    "RuinHistory": "ruin_history",
    "RuinNormal": "ruin_normal",
    "RuinUncertain": "ruin_uncertain",
    "NeededHistory": "bankroll_needed_history",
    "NeededNormal": "bankroll_needed_normal",
    "ValueAtRisk": "value_at_risk_normal",
    "KellyBuyIn": "kelly_buy_in",
    "MoveDownBelow": "move_down_below",
}


def short_tracker(target, source=TRACKER):
    """The built tracker cut off after SHORT_ROOM rows, which is far quicker to calculate."""
    draft = Draft(Package(source.read_bytes(), "tracker"))
    last_row = filled_down.last_formula_row(draft[draft.sheet_parts["Rows"]])
    filled_down.cut(draft, "Rows", 3 + SHORT_ROOM, move_ranges=True)
    filled_down.cut(draft, "Log", 3 + SHORT_ROOM, move_ranges=False)
    log = draft.sheet_parts["Log"]
    draft[log] = draft[log].replace(f'{last_row}"', f'{3 + SHORT_ROOM}"')
    target.write_bytes(draft.packed())
    return target


def random_log(seed, games, kinds=("Cash", "Tournament"), edge=1.25):
    """A deposit, then rows of date, kind, buy-in, cash-out and hours, with a few withdrawals."""
    rng, day = random.Random(seed), datetime(2021, 3, 1)
    rows = [[day, "Deposit", 3000, None, None]]
    for number in range(1, games + 1):
        day += timedelta(hours=rng.choice([0, 3, 8]))
        kind, buy_in = rng.choice(kinds), rng.choice([11, 22.5, 55])
        share = rng.uniform(0, 2) if kind == "Cash" else rng.choice([0] * 7 + [1.5, 2.5, 6])
        cash_out = round(buy_in * share * edge, 2) or rng.choice([0, None])
        rows.append([day, kind, buy_in, cash_out, rng.choice([None, 1.5, 4])])
        if number % 50 == 0:
            rows.append([day, "Withdrawal", *rng.choice([(40, None), (None, 40)]), None])
    return rows


def log_of_results(results, kind="Tournament"):
    start, buy_in = datetime(2026, 1, 1), max(1, -min(results))
    return [[start + timedelta(n), kind, buy_in, buy_in + x, None] for n, x in enumerate(results)]


def as_records(rows):
    fields = ("hours", "site", "entries", "sold", "markup", "rakeback")
    records = []
    for date, kind, buy_in, cash_out, *more in filter(any, rows):
        given = {field: value for field, value in zip(fields, more, strict=False) if value}
        records.append(Record(date, kind, buy_in, cash_out or 0, **given))
    return records


def _agrees(shown, expected):
    """Where Python has no figure, the workbook has a blank or words."""
    if math.isnan(expected):
        return not isinstance(shown, int | float)
    return shown == pytest.approx(expected, rel=1e-7, abs=1e-9)


def _figures(of):
    figures = [of.games, of.profit, of.roi, of.hours or math.nan, of.per_hour, of.in_the_money]
    return figures if of.games else [math.nan] * 6


def report_of(path):
    result = report.run(Request(), Files([File(str(path), Path(path).read_bytes())]))
    assert result.figures, result.findings
    return result


def _breakdown_pairs(book, made):
    pairs = {}
    for name, groups, lines in (
        ("ByMonth", made.by_month, 24),
        ("BySite", made.by_site, 12),
        ("ByBuyIn", dict(made.by_buy_in), 10),
        ("ByKindPlayed", made.by_kind, 7),
    ):
        shown = {row[0]: row[1:] for row in book[name] if row[0]}
        assert sum(row[0] for row in shown.values()) == made.total.games, name
        if "Not known" in groups and len(groups) <= lines + 1:
            groups["Higher, or not known"] = groups.pop("Not known")
        assert shown.keys() == groups.keys() or len(groups) > lines, name
        for label in shown.keys() & groups.keys():
            for n, pair in enumerate(zip(shown[label], _figures(groups[label]), strict=True)):
                pairs[name, label, n] = pair
    groups = {"All games": made.total, **made.by_kind}
    for (kind, *shown), in_the_money in zip(book["ByKind"], book["InTheMoney"], strict=True):
        expected = _figures(groups[kind]) if kind in groups else [math.nan] * 6
        for n, pair in enumerate(zip([*shown, in_the_money], expected, strict=True)):
            pairs[kind, n] = pair
    return pairs


def assert_dashboard(book, path):
    """Every figure and sentence of the book is the one that `report` gives for the tracker."""
    result = report_of(path)
    made, sample = result.figures, result.figures.sample
    pairs = {
        "Profit": made.total.profit,
        "RiskGames": sample.games or math.nan,
        "WinRateLow": sample.win_rate_low,
        "WinRateHigh": sample.win_rate_high,
        "StdDev": sample.std_dev,
        "ObservedStdDev": sample.observed_std_dev,
        "LargestDrawdown": sample.largest_drawdown,
        "WinningChance": sample.winning_chance,
        "GamesNeeded": sample.games_needed or math.nan,
    }
    if book["TrialBankroll"] is None:
        pairs["Bankroll"] = math.nan if made.bankroll is None else made.bankroll
    pairs = {name: (book[name], expected) for name, expected in pairs.items()}
    pairs |= _breakdown_pairs(book, made)
    for column, risk in enumerate(filter(None, (made.outlook, made.outlook_with_withdrawal))):
        for name, field in _OUTLOOK.items():
            pairs[name, column] = book[name][column], getattr(risk, field)
    wrong = {name: pair for name, pair in pairs.items() if not _agrees(*pair)}
    assert not wrong, wrong

    tiles = {"ruin": "RiskOfRuin", "bankroll_needed": "BankrollNeeded", "stake": "SuitedStake"}
    shown = {key: book[name] for key, name in tiles.items() if book[name] is not None}
    assert shown == {
        key: words if value is None else pytest.approx(value, rel=1e-6)
        for key, _label, value, words in made.headline
    }

    why = wording.why_no_bankroll(sample, made.outlook, made.plan.risk)
    moved = [finding.message for finding in result.findings if finding.code == "stakes-moved"]
    assert book["Verdict"].startswith(" ".join(filter(None, (made.verdict, why, *moved))))
    assert ("stakes have moved" in book["Verdict"]) == bool(moved)
    assert ("No bankroll brings" in book["Verdict"]) == bool(why)
    assert not book.errors, book.errors


def chart_points(path):
    """The y values that the dashboard's chart has stored."""
    with zipfile.ZipFile(path) as archive:
        chart = archive.read(min(n for n in archive.namelist() if "charts/chart" in n)).decode()
    return [float(v) for v in re.findall(r"<c:v>(.*?)</c:v>", chart[chart.index("<c:yVal>") :])]


def with_extras(rows, seed=0):
    """The games gain sites, entries, backers and rakeback, and some lose their buy-in."""
    rng, changed = random.Random(seed), []
    for date, kind, buy_in, cash_out, hours in rows:
        if kind in ("Deposit", "Withdrawal"):
            changed.append([date, kind, buy_in, cash_out, hours, "Bank"])
        elif rng.random() < 0.1:
            changed.append([date, kind, None, (cash_out or 0) - buy_in, hours])
        else:
            site = rng.choice(["Dockside", "dockside", "888", "1/2 *?", "Dock", None])
            choices = ([None, None, 2], [None, 0.4], [None, 1.15], [None, 0.35])
            changed.append([date, kind, buy_in, cash_out, hours, site, *map(rng.choice, choices)])
    return changed


def tournament_columns(rows, seed=0):
    """What MORE_OF_LOG may hold beside these rows."""
    rng, columns = random.Random(seed), []
    for row in rows:
        _date, kind, buy_in, cash_out, *_, sold = [*row, None, None, None][:8]
        if kind in (None, "Deposit", "Withdrawal"):
            columns.append([None])
            continue
        start = rng.choice([None, time(18), time(18, 30, 20), time(21, 15), time(23, 50)])
        bounty = rng.choice([None, 1, 0.5]) if buy_in and cash_out else None
        columns.append(
            [
                start and (start.hour * 3600 + start.minute * 60 + start.second) / 86_400,
                rng.choice([None, 12]),
                rng.choice([None, None, 1, 3, 45, 181, 2000, 250_000]),
                bounty and bounty * cash_out,
                None if sold else rng.choice([None, None, 0.1]),
            ]
        )
    return columns


def log_rows(path, columns=range(1, 6)):
    """Some cells of each row of the log that has a date."""
    log = read_tracker(Path(path).read_bytes(), Path(path)).log.sheet
    return [
        [log.cell(row, column) for column in columns] for row in sorted(log.columns[1]) if row > 3
    ]
