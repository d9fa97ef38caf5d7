"""xlfuncs bankroll report: the dashboard's figures from exports, a tracker, or both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xlfuncs.bankroll.currencies import LeftOut
from xlfuncs.bankroll.figures import totals
from xlfuncs.bankroll.figures.plan import ALL_GAMES, Plan, games_by_date, judged_games
from xlfuncs.bankroll.figures.risk import Risk, risk
from xlfuncs.bankroll.figures.sample import FEWEST_GAMES, Sample, sample
from xlfuncs.bankroll.figures.stakes import StakesMove, stakes_move
from xlfuncs.bankroll.figures.totals import Totals
from xlfuncs.bankroll.kinds import find_kind
from xlfuncs.bankroll.records import ADJUSTMENT, DEPOSIT, WITHDRAWAL, Record
from xlfuncs.bankroll.sources import ResultsOptions
from xlfuncs.bankroll.tracker.layout import PLAN_SETTINGS, TRIAL_BANKROLL
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.jobs.bankroll.results import Results, read_results
from xlfuncs.numerals import counted


@dataclass(frozen=True)
class Report:
    """Its fields are the keys of the JSON."""

    currency: str
    bankroll: float | None  # None if nothing says what it is
    deposits: float
    withdrawals: float
    adjustments: float
    total: Totals
    by_kind: dict[str, Totals]
    by_month: dict[str, Totals]
    by_year: dict[str, Totals]
    by_site: dict[str, Totals]
    by_buy_in: dict[str, Totals]
    left_out: dict[str, LeftOut]
    plan: Plan
    sample: Sample
    stakes_move: StakesMove | None
    outlook: Risk
    outlook_with_withdrawal: Risk | None
    reading: list[dict[str, Any]]
    notes: list[str]
    warnings: list[str]


def make_report(
    names: Sequence[str],
    options: ResultsOptions,
    bankroll: float | None,
    choices: Mapping[str, Any],
) -> Report:
    """`choices` are fields of Plan. They and `bankroll` overrule the first tracker's own."""
    _check(bankroll, choices)
    results = read_results(names, options)
    plan = _plan(results, choices)
    games = games_by_date(results.records)
    judged = judged_games(games, plan)
    if bankroll is None:
        bankroll = _bankroll_in(results)
    move = stakes_move(judged)

    notes, warnings = list(results.notes), list(results.warnings)
    if move:
        warnings.append(_warning_of(move))
    if bankroll is None and (len(judged) >= FEWEST_GAMES or (results.tracker and games)):
        missing = "no bankroll is known, and profit is not one; for the risk of ruin, give "
        warnings.append(Message(missing, Setting("bankroll", "AMOUNT")))
    unpriced = sum(game.buy_in is None for game in games)
    if 0 < unpriced < len(games):
        notes.append(f"ROI leaves out {counted(unpriced, 'game')} with no buy-in")

    money = bankroll or 0.0
    after_withdrawal = risk(judged, money, plan, plan.withdrawal) if plan.withdrawal else None
    return Report(
        currency=results.currency,
        bankroll=bankroll,
        deposits=_moved_by(DEPOSIT, results.records),
        withdrawals=abs(_moved_by(WITHDRAWAL, results.records)),
        adjustments=_moved_by(ADJUSTMENT, results.records),
        total=totals.totals(games),
        by_kind=totals.by_kind(games, results.kinds),
        by_month=totals.by_month(games),
        by_year=totals.by_year(games),
        by_site=totals.by_site([record for record in results.records if record.is_game]),
        by_buy_in=totals.by_buy_in(games),
        left_out=results.left_out,
        plan=plan,
        sample=sample(judged),
        stakes_move=move,
        outlook=risk(judged, money, plan),
        outlook_with_withdrawal=after_withdrawal,
        reading=results.reading,
        notes=notes,
        warnings=warnings,
    )


def _check(bankroll: float | None, choices: Mapping[str, Any]) -> None:
    """The limits are those of the workbook's cells."""
    cells = {**PLAN_SETTINGS, "bankroll": TRIAL_BANKROLL}
    for name, value in {**choices, "bankroll": bankroll}.items():
        if name in cells and value is not None and not cells[name].accepts(value):
            fault = f" is {value:g}; it must be {cells[name].wanted}"
            raise XlfuncsError(Message(Setting(name), fault))


def _plan(results: Results, choices: Mapping[str, Any]) -> Plan:
    plan = results.tracker.plan if results.tracker else Plan()
    if choices.keys() & {"since", "last"}:  # either one replaces the tracker's period
        plan = replace(plan, since=None, last=None)
    plan = replace(plan, **choices)
    kinds = (ALL_GAMES, *results.kinds)
    kind = ALL_GAMES if plan.kind.casefold() == "all" else find_kind(plan.kind, kinds)
    if kind is None:
        unknown = f'there is no kind "{plan.kind}"; give '
        raise XlfuncsError(Message(unknown, Setting("kind"), f" one of {', '.join(kinds)}"))
    return replace(plan, kind=kind)


def _moved_by(kind: str, records: Sequence[Record]) -> float:
    return totals.total(record.change for record in records if record.kind == kind)


def _bankroll_in(results: Results) -> float | None:
    """Profit alone is no bankroll: it takes a starting amount or a deposit."""
    tracker = results.tracker
    if tracker and tracker.trial_bankroll is not None:
        return tracker.trial_bankroll
    start = tracker.starting_bankroll if tracker else results.opening_balance
    if start is None and not _moved_by(DEPOSIT, results.records):
        return None
    return totals.total([start or 0.0, *(record.change for record in results.records)])


def _warning_of(move: StakesMove) -> Message:
    way, effect = ("risen", "understate") if move.ratio > 1 else ("fallen", "overstate")
    return Message(
        f"your stakes have {way}: in the last {move.games:,} games they are "
        f"{round(move.ratio, 2):g} times those before, so these figures may {effect} your risk; "
        "judge your present stakes with ",
        Setting("last", str(move.games)),
        " or ",
        Setting("since", move.since.isoformat()),
    )
