"""The workings for one night's payments, in whole cents.

Debts and credits are each laid end to end, largest first, and a payment runs to the next place
where either changes hands. So there are always fewer payments than players.
"""

from dataclasses import dataclass

from xlfuncs.templates.kit import Cells, Notice, Tone, WorkingsTable, _, literal, phrase
from xlfuncs.templates.league.layout import MINUTES_A_DAY, MOST_PLAYERS
from xlfuncs.templates.league.messages import imbalance
from xlfuncs.templates.league.season import SeasonWorkings

_SEAT_ROOM = 100  # a key holds an amount, and then the player


@dataclass
class NightPlayers:
    """The night's players, biggest winner first, with empty text below the last."""

    name: Cells
    paid_in: Cells
    won: Cells
    net: Cells


@dataclass
class NightPayments:
    night: Cells  # its number, or 0
    label: Cells
    message: Cells
    tone: Cells
    is_settled: Cells
    held: Cells
    keeper: Cells  # who holds that money
    seats: NightPlayers
    table: WorkingsTable
    payer: Cells  # empty text below the last payment
    payee: Cells
    amount: Cells


def _chosen_night(season: SeasonWorkings, typed: Cells) -> Cells:
    """The latest, unless one is chosen by its name or date."""
    nights = season.nights
    by_date = f"MATCH(ROUND({typed}*{MINUTES_A_DAY},0),{nights.time.all},0)"
    by_name = f'IF(TRIM({typed})="",{nights.count},MATCH(TRIM({typed}),{nights.label.all},0))'
    return season.workings.value(
        _("Night"), f"IFERROR(IF(ISNUMBER({typed}),{by_date},{by_name}),0)"
    )


def _largest_first(table: WorkingsTable, cents: str, is_listed: str) -> tuple[Cells, Cells]:
    """The players for whom `is_listed` holds, in order and then 0; and their amounts."""
    keys = table.column(_("Order"), f'IF({is_listed},{cents}*{_SEAT_ROOM}-{table.position},"")')
    largest = f"LARGE({keys.all},{table.position})"
    player = table.column(
        _("Player"), f"IF({table.position}>COUNT({keys.all}),0,MATCH({largest},{keys.all},0))"
    )
    return player, table.column(_("Cents"), f"IF({player}=0,0,({largest}+{player})/{_SEAT_ROOM})")


def _laid_end_to_end(table: WorkingsTable, cents: str) -> tuple[Cells, Cells]:
    """The players whose amount is above 0, and where the amount of each ends."""
    player, amount = _largest_first(table, cents, f"{cents}>0")
    end = table.reserve(_("Total so far"))
    table.fill(end, f"SUM({end.above})+{amount}")
    return player, end


def _add_payments(
    table: WorkingsTable, due: Cells, names: Cells, is_settled: Cells
) -> tuple[Cells, Cells, Cells]:
    payers, debts = _laid_end_to_end(table, f"(0-{due})")
    payees, credits = _laid_end_to_end(table, str(due))
    paid = table.reserve(_("Paid so far"))
    before = f"SUM({paid.above})"
    is_needed = table.column(_("Needed"), f"IF({before}<{debts[-1]},{is_settled},0)")
    debt, credit = (f'COUNTIF({ends.all},"<="&{before})+1' for ends in (debts, credits))
    table.fill(paid, f"IF({is_needed}=1,MIN({debts.at(debt)},{credits.at(credit)}),{before})")
    return (
        table.column(_("Who pays"), f'IF({is_needed}=1,{names.at(payers.at(debt))},"")'),
        table.column(_("To whom"), f'IF({is_needed}=1,{names.at(payees.at(credit))},"")'),
        table.column(_("Amount"), f'IF({is_needed}=1,({paid}-{before})/100,"")'),
    )


def settle_night(season: SeasonWorkings, typed_night: Cells, must_fix: Cells) -> NightPayments:
    workings, nights, names = season.workings, season.nights, season.roster.name
    workings.section(_("Payments"))
    night = _chosen_night(season, typed_night)
    label = workings.value(_("Name"), f'IF({night}=0,"",{nights.label.at(night)})')
    held = workings.value(_("Season pot"), f"IF({night}=0,0,{nights.held.at(night)})")

    table = workings.table(_("Player"), range(1, MOST_PLAYERS + 1))
    row = table.column(
        _("Result"), f"IFERROR({season.results.position_of(table.position, night)},0)"
    )
    net = f"ROUND(({season.winnings.at(row)}-{season.spend.at(row)})*100,0)"
    cents = table.column(_("Cents"), f"IF({row}=0,0,{net})")
    seated, seated_cents = _largest_first(table, str(cents), f"{row}>0")

    def of_seat(heading: str, formula: str) -> Cells:
        return table.column(heading, f'IF({seated}=0,"",{formula})')

    seats = NightPlayers(
        of_seat(_("Name"), names.at(seated)),
        of_seat(_("Paid in"), season.spend.at(row.at(seated))),
        of_seat(_("Winnings"), season.winnings.at(row.at(seated))),
        of_seat(_("Profit"), f"{seated_cents}/100"),
    )

    # A player holds the season pot's share, so that it takes no payment of its own.
    keeper_name = season.settings["PotKeeper"]
    named = workings.value(_("Who keeps the pot"), season.roster.number_of(keeper_name))
    is_present = f"IF({named}=0,FALSE,{row.at(f'MAX(1,{named})')}>0)"
    keeper = workings.value(_("Player"), f"IF({is_present},{named},{seated[0]})")
    due = table.column(_("Due"), f"{cents}+IF({table.position}={keeper},ROUND({held}*100,0),0)")
    left_over = workings.value(_("Left over"), f"(0-SUM({due.all}))/100")

    no_results = literal(_("No night has results yet."))
    no_night = literal(_("Pick a night from the list, or clear the cell for the latest."))
    balances = phrase(_("{night} balances: what was paid in is all accounted for."), night=label)
    notice = (
        Notice(balances, Tone.GOOD)
        .unless(f"{left_over}<>0", imbalance(label, left_over, season), Tone.WARNING)
        .unless(f"{night}=0", no_night, Tone.WARNING)
        .unless(f"{nights.count}=0", no_results)
        .unless(f'{must_fix}<>""', must_fix, Tone.BAD)
    )
    tone = workings.value(_("Tone"), str(notice.tone))
    is_settled = workings.value(_("Balances"), f"IF({tone}={Tone.GOOD},1,0)")
    return NightPayments(
        night,
        label,
        workings.value(_("Message"), str(notice.text)),
        tone,
        is_settled,
        held,
        workings.value(_("Name"), f'IF({keeper}=0,"",{names.at(keeper)})'),
        seats,
        table,
        *_add_payments(table, due, names, is_settled),
    )
