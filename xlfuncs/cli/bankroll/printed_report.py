"""Printing a bankroll report."""

import math
from collections.abc import Mapping, Sequence

from xlfuncs.bankroll.figures.plan import ALL_GAMES
from xlfuncs.bankroll.figures.risk import Risk
from xlfuncs.bankroll.figures.totals import Totals
from xlfuncs.cli import output
from xlfuncs.cli.bankroll.numbers import SIGNED, chance
from xlfuncs.cli.output import figure
from xlfuncs.jobs.bankroll.report import Report
from xlfuncs.numerals import counted
from xlfuncs.templates.tracker import sentences


def print_report(report: Report, by: Sequence[str]) -> None:
    for note in report.notes:
        output.print_line(note)
    output.print_warnings(report.warnings)
    if report.notes:
        output.print_line("")
    _print_results(report, by)
    output.print_line("")
    _print_sample(report)
    if report.sample.verdict != "too_few":
        output.print_line("")
        _print_headline(report.outlook)
        output.print_line("")
        _print_risk(report)


def _print_results(report: Report, by: Sequence[str]) -> None:
    tables = {
        "kind": ("Kind", report.by_kind),
        "month": ("Month", report.by_month),
        "year": ("Year", report.by_year),
        "site": ("Site", report.by_site),
        "venue": ("Venue", report.by_site),
        "buy-in": ("Buy-in", report.by_buy_in),
    }
    for number, grouping in enumerate(dict.fromkeys(by)):
        if number:
            output.print_line("")
        _print_totals(report, *tables[grouping])
    money = {
        "Bankroll": report.bankroll,
        "Deposits": report.deposits or None,
        "Withdrawals": report.withdrawals or None,
        "Adjustments": report.adjustments or None,
    }
    if stated := [f"{label} {figure(sum_)}." for label, sum_ in money.items() if sum_ is not None]:
        output.print_line(" ".join(stated))


def _print_totals(report: Report, heading: str, groups: Mapping[str, Totals]) -> None:
    profit = f"Profit {report.currency}".strip()
    headers = [heading, "Games", profit, "ROI", "Hours", "Per hour", "In the money"]
    rows = [
        [
            name,
            f"{totals.games:,}",
            figure(totals.profit, SIGNED),
            figure(totals.roi, "+.1%"),
            figure(totals.hours or math.nan, ",.1f"),
            figure(totals.per_hour, SIGNED),
            figure(totals.in_the_money, ".1%"),
        ]
        for name, totals in (*groups.items(), (ALL_GAMES, report.total))
    ]
    output.print_table(headers, rows)


def _print_sample(report: Report) -> None:
    sample, plan = report.sample, report.plan
    judged = plan.kind
    if plan.since:
        judged += f" since {plan.since}"
    if plan.last:
        judged += f", the last {sample.games:,}"
    elif plan.since:
        judged += f" ({sample.games:,})"
    output.print_line(f"{judged}: {sentences.verdict_sentence(sample.verdict)}")
    if sample.games > 1:
        low, high = figure(sample.win_rate_low, SIGNED), figure(sample.win_rate_high, SIGNED)
        output.print_line(
            f"Win rate {figure(sample.win_rate, SIGNED)} a game, 95% interval {low} to {high}."
        )
        output.print_line(
            f"Standard deviation {figure(sample.std_dev)} a game. "
            f"Largest drawdown {figure(sample.largest_drawdown)}."
        )
    if not math.isnan(sample.winning_chance):
        line = f"Chance that you are a winning player: {chance(sample.winning_chance)}."
        if needed := sample.games_needed:
            count = "over a million" if needed > 10**6 else f"{needed:,}"
            line += f" Games needed to know: {count} in all."
        output.print_line(line)


def _print_headline(risk: Risk) -> None:
    if math.isnan(risk.ruin_uncertain):
        output.print_line("For the risk of ruin and a Kelly stake, give a --bankroll above 0.")
        return
    output.print_line(
        f"Risk of ruin: {chance(risk.ruin_uncertain)}. "
        f"If your win rate is as so far: {chance(risk.ruin_history)}."
    )
    is_lower = round(risk.ruin_history - risk.ruin_uncertain, 3) > 0
    output.print_line(sentences.HEADLINE_IS_LOWER if is_lower else sentences.HEADLINE_IS_HIGHER)


def _column(report: Report, risk: Risk) -> dict[str, str]:
    plan, ahead = report.plan, counted(report.plan.horizon, "game")
    needed = f"Bankroll for {100 * plan.risk:g}% risk"
    at_risk = f"{100 * plan.confidence:g}% value at risk, {ahead}"
    has_edge = not math.isnan(risk.move_down_below)

    def if_winning(value: float, pattern: str, otherwise: str) -> str:
        return figure(value, pattern) if has_edge else otherwise

    return {
        "Win rate per game": figure(risk.win_rate, SIGNED),
        "Risk of ruin, if the win rate is uncertain": chance(risk.ruin_uncertain),
        "Risk of ruin, from your own results": chance(risk.ruin_history),
        "Risk of ruin, by the normal formula": chance(risk.ruin_normal),
        f"Ruin within {ahead}, own results": chance(risk.ruin_history_within_horizon),
        f"Ruin within {ahead}, normal formula": chance(risk.ruin_normal_within_horizon),
        f"{needed}, own results": if_winning(
            risk.bankroll_needed_history, ",.0f", "none is enough"
        ),
        f"{needed}, normal formula": if_winning(
            risk.bankroll_needed_normal, ",.0f", "none is enough"
        ),
        f"{at_risk}, own results": figure(risk.value_at_risk_history, ",.0f"),
        f"{at_risk}, normal formula": figure(risk.value_at_risk_normal, ",.0f"),
        f"{plan.kelly:g} Kelly stake, as an average buy-in": if_winning(
            risk.kelly_buy_in, ",.2f", "no stake"
        ),
        "Move down below a bankroll of": if_winning(risk.move_down_below, ",.0f", "move down now"),
    }


def _print_risk(report: Report) -> None:
    headers, columns = ["If your results go on", "As you play"], [_column(report, report.outlook)]
    if report.outlook_with_withdrawal:
        headers.append(f"Taking out {figure(report.plan.withdrawal)}")
        columns.append(_column(report, report.outlook_with_withdrawal))
    rows = [[label, *(column[label] for column in columns)] for label in columns[0]]
    output.print_table(headers, [row for row in rows if any(row[1:])])
