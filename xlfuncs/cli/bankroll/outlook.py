"""xlfuncs bankroll outlook: what the next tournaments may bring."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from xlfuncs.cli import output
from xlfuncs.cli.bankroll.numbers import SIGNED, chance
from xlfuncs.cli.output import figure
from xlfuncs.cli.reading import files_read, pop_reading, table_options
from xlfuncs.errors import Setting, XlfuncsError

if TYPE_CHECKING:
    from xlfuncs.bankroll.outlook.planned import Planned
    from xlfuncs.jobs.bankroll.outlook import Outlook, OutlookJob

_COUNT = click.IntRange(min=1)


@click.command()
@click.argument("mix", required=False)
@click.option("--entrants", metavar="NUMBER", help="How many enter the tournament.")
@click.option("--buy-in", metavar="AMOUNT", help="The part of the price that goes into the pool.")
@click.option("--fee", metavar="AMOUNT", help="The rake on top of that.  [default: 0]")
@click.option("--roi", metavar="PERCENT", help="Your ROI on buy-in plus fee, such as 10%.")
@click.option("--final-roi", metavar="PERCENT", help="Your ROI by the end, if it changes.")
@click.option(
    "--payouts", metavar="LADDER", help="Such as 50/30/20, or a file.  [default: typical]"
)
@click.option("--paid", metavar="PLACES", help="For typical payouts: such as 27, or 15%.")
@click.option("--games", metavar="NUMBER", help="How many you will play.  [default: 1000]")
@click.option("--per-week", type=_COUNT, metavar="GAMES", help="How many you play in a week.")
@click.option("--weeks", type=_COUNT, metavar="NUMBER", help="For a weekly mix.  [default: 52]")
@click.option(
    "--bankroll", metavar="AMOUNT", help="The money you start with, for the risk of ruin."
)
@click.option(
    "--downswing", multiple=True, metavar="AMOUNT", help="A depth to ask about. May be repeated."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(),
    metavar="FILE.xlsx",
    help="Write a workbook with a fan chart.",
)
@table_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def outlook(as_json: bool, **given: Any) -> int:
    """Show what a run of tournaments may bring.

    Describe one tournament with --entrants, --buy-in and --roi. Or name a weekly MIX: a table with
    the columns Name, Entrants, Buy-in, Fee, ROI and Per week, whose empty cells the options fill.
    """
    from xlfuncs.jobs.bankroll.outlook import make_outlook

    job = _job(given)
    with output.progress("Playing the tournaments"):
        made = make_outlook(job)
    if as_json:
        output.print_json(_as_json(made, job))
        return 0
    for line in made.account.lines() if made.account else ():
        output.print_line(line)
    output.print_warnings(made.warnings)
    _print_tournaments(made)
    _print_figures(made)
    if job.output:
        output.print_written(job.output, made.backup)
    return 0


def _job(given: dict[str, Any]) -> "OutlookJob":
    from xlfuncs.files import typed_path
    from xlfuncs.functions.cells import read_whole
    from xlfuncs.functions.outlook import MAX_OUTLOOK_GAMES
    from xlfuncs.jobs.bankroll.outlook import OutlookJob
    from xlfuncs.tables import typed

    def amount(name: str, text: str | None) -> float | None:
        return None if text is None else typed.amount(text, Setting(name), given["decimal"])

    games = amount("games", given["games"])
    return OutlookJob(
        stated=_stated(given),
        mix=typed_path(given["mix"]) if given["mix"] else None,
        reading=pop_reading(dict(given)),
        games=None if games is None else read_whole(games, "--games", 1, MAX_OUTLOOK_GAMES),
        weeks=given["weeks"],
        bankroll=amount("bankroll", given["bankroll"]),
        depths=[amount("downswing", text) or 0.0 for text in given["downswing"]],
        output=typed_path(given["output"]) if given["output"] else None,
        also_read=files_read(given["payouts"]),
    )


def _stated(given: dict[str, Any]) -> "Planned":
    from xlfuncs.bankroll.outlook.planned import Planned
    from xlfuncs.jobs.bankroll.weekly_mix import read_ladder, refuse_bare_percentage
    from xlfuncs.tables import typed

    missing = [str(Setting(name)) for name in ("entrants", "buy_in", "roi") if given[name] is None]
    if missing and not given["mix"]:
        raise XlfuncsError(f"give {', '.join(missing)}, or name a file with a weekly mix")
    if given["payouts"] and given["paid"]:
        raise XlfuncsError("--payouts and --paid both say how many are paid; keep one")
    decimal, stated = given["decimal"], {"per_week": given["per_week"]}
    for name in ("entrants", "buy_in", "fee"):
        if given[name] is not None:
            stated[name] = typed.amount(given[name], Setting(name), decimal)
    for name in ("roi", "final_roi", "paid"):
        if given[name] is not None:
            table = typed.as_table({1: given[name]}, Setting(name), "", decimal)
            stated[name] = table.numbers(1, signed=name != "paid").item()
            if name != "paid" and "%" not in given[name]:
                refuse_bare_percentage(stated[name], Setting(name))
    if given["payouts"]:
        stated["payouts"] = read_ladder(given["payouts"], decimal, Setting("payouts"))
    return Planned(**stated)


def _as_json(made: "Outlook", job: "OutlookJob") -> dict[str, Any]:
    tournaments = [
        {
            "name": planned.name or None,
            "entrants": int(planned.entrants or 0),
            "cost": played.cost,
            "paid": len(played.prizes),
            "first_prize": float(played.prizes[0]),
            "payouts_assumed": planned.payouts is None,
            "roi": played.roi,
            "final_roi": played.final_roi,
            "cash_chance": played.cash_chance(0.5),
            "per_week": played.per_round if made.weeks else None,
        }
        for planned, played in made.tournaments.items()
    ]
    return asdict(made.figures) | {
        "weeks": made.weeks,
        "tournaments": tournaments,
        "reading": [made.account.as_json()] if made.account else [],
        "warnings": made.warnings,
        "written": str(job.output) if job.output else None,
        "backup": str(made.backup) if made.backup else None,
    }


def _print_tournaments(made: "Outlook") -> None:
    headers = [
        "Tournament",
        "Entrants",
        "Price",
        "Paid",
        "First prize",
        "ROI",
        "In the money",
        "Per week",
    ]
    rows = []
    for planned, played in made.tournaments.items():
        roi = " to ".join(dict.fromkeys(figure(r, "+.1%") for r in (played.roi, played.final_roi)))
        field = [f"{planned.entrants:,.0f}", figure(played.cost), f"{len(played.prizes):,}"]
        results = [figure(float(played.prizes[0])), roi, f"{played.cash_chance(0.5):.1%}"]
        rows.append([planned.name, *field, *results, f"{played.per_round:,}"])
    shown = slice(0 if made.account else 1, None if made.weeks else -1)
    output.print_table(headers[shown], [row[shown] for row in rows], left=int(bool(made.account)))
    if any(planned.payouts is None for planned in made.tournaments):
        mend = "add a column Payouts" if made.account else "give --payouts"
        output.print_line(f"Typical payouts were assumed; for the real ones, {mend}.")


def _print_figures(made: "Outlook") -> None:
    from xlfuncs.numerals import counted

    figures = made.figures
    length = counted(figures.games, "game")
    if made.weeks:
        length += f" in {counted(made.weeks, 'week')}"
    rows = [
        ["Average profit", figure(figures.profit, SIGNED)],
        ["Standard deviation", figure(figures.std_dev)],
        [
            "95% of runs end between",
            f"{figure(figures.low, '+,.0f')} and {figure(figures.high, '+,.0f')}",
        ],
        ["Chance of a loss", chance(figures.loss_prob)],
    ]
    if figures.bankroll and figures.ruin is not None:
        rows.append([f"Chance of ruin with {figure(figures.bankroll)}", chance(figures.ruin)])
    output.print_line("")
    output.print_table([f"After {length}", ""], rows)
    if figures.downswings:
        output.print_line("")
        downswings = [
            [figure(fall.depth), f"{round(fall.buy_ins, 1):,g}", chance(fall.chance)]
            for fall in figures.downswings
        ]
        output.print_table(["A downswing of at least", "Buy-ins", "Chance"], downswings, left=0)
    if figures.ruin is None:
        output.print_line("For the chance of ruin, give a --bankroll above 0.")
