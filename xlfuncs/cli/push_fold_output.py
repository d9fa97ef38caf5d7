"""What xlfuncs push-fold prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.translation import _

if TYPE_CHECKING:
    from xlfuncs.cli.running import Outcome
    from xlfuncs.jobs.push_fold.figures import PushFoldFigures
    from xlfuncs.tournaments.push_fold.charts import Chart

_MOST_GRIDS = 2


def _print_seats(figures: "PushFoldFigures") -> None:
    solved, players = figures.solved, figures.players
    columns = {
        _("Chips"): [output.figure(each["chips"], ",.12g") for each in players],
        _("Big blinds"): [output.figure(each["big_blinds"], ",.1f") for each in players],
        _("Posts"): [output.figure(each["blind"] + each["ante"], ",.12g") for each in players],
    }
    if any(solved.spot.bounties):
        columns[_("Bounty")] = [output.figure(each["bounty"]) for each in players]
    money = f",.{solved.money_decimals}f"
    columns[_("Value")] = [output.figure(each["value"], money) for each in players]
    labels = map(solved.table.label, range(len(players)))
    output.print_table([_("Player"), *columns], list(zip(labels, *columns.values(), strict=True)))
    for note in figures.notes:
        output.print_line(note)


def _print_grid(chart: "Chart") -> None:
    """Hands that fold are dots, so that the grid reads without colour too."""
    for row in chart.grid():
        cells = []
        for hand, weight, _gain in row:
            if weight == 1:
                cells.append(click.style(f"{hand:<4}", fg="black", bg="green"))
            elif weight:
                cells.append(click.style(f"{hand + '*':<4}", fg="black", bg="yellow"))
            else:
                cells.append(click.style(" .  ", dim=True))
        click.echo("    " + "".join(cells))


def _print_ranges(charts: Sequence["Chart"], with_grids: bool) -> None:
    for chart in charts:
        output.print_line(f"{chart.heading}: {chart.text}")
        if with_grids:
            _print_grid(chart)
    if with_grids:
        click.echo(
            _("Suited hands are above the diagonal. A hand with * is played some of the time.")
        )


def _print_verdicts(figures: "PushFoldFigures", charts: Sequence["Chart"], hand: int) -> None:
    from xlfuncs.tournaments.push_fold.charts import verdict_word

    signed = f"+,.{figures.solved.money_decimals}f"
    rows = [
        [
            chart.player,
            chart.situation,
            verdict_word(chart.verdict(hand)),
            output.figure(chart.gains[hand], signed),
        ]
        for chart in charts
    ]
    title = _("With {hand}").format(hand=figures.hand_name)
    output.print_table([title, _("When"), _("Verdict"), _("Gain")], rows, left=3)
    click.echo(_("Gain: how much more the hand is worth all-in than folded, in the unit of Value."))


def show(outcome: "Outcome[PushFoldFigures]") -> None:
    figures, request = outcome.figures, outcome.request
    account = [figures.summary] if figures.summary else []
    if request.flag("explain") and outcome.result.reading:
        account = [line for reading in outcome.result.reading for line in reading.lines()]
    for line in (*account, "") if account else ():
        output.print_line(line)
    _print_seats(figures)
    if outcome.written and figures.hand is None:
        return
    click.echo()
    charts = figures.charts if request.flag("all") else figures.shown
    if figures.verdict:
        output.print_line(figures.verdict)
        _print_ranges(charts, with_grids=False)
    elif figures.hand is not None:
        _print_verdicts(figures, charts, figures.hand)
    else:
        _print_ranges(charts, with_grids=request.flag("all") or len(charts) <= _MOST_GRIDS)
    if more := len(figures.charts) - len(charts):
        hint = _("For the other {count} decisions, add --hero, --pusher or --all.")
        click.echo(hint.format(count=more))


def as_json(outcome: "Outcome[PushFoldFigures]") -> dict[str, Any]:
    warnings = outcome.result.messages("warning")
    return outcome.figures.as_json() | outcome.first_written() | {"warnings": warnings}
