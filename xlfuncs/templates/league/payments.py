"""The workings for one night's payments.

Debts and credits are each laid end to end, group by group and largest first, and a payment runs
to the next place where either changes hands.
"""

from typing import NamedTuple

from xlfuncs.templates.kit import Cells, Notice, Tone, _, literal, phrase
from xlfuncs.templates.league.dues import Dues
from xlfuncs.templates.league.groups import find_groups
from xlfuncs.templates.league.night_slips import imbalance, too_many_knockouts
from xlfuncs.templates.league.ranking import in_order
from xlfuncs.templates.league.results import key
from xlfuncs.templates.league.season import SeasonWorkings


class Payments(NamedTuple):
    message: Cells
    tone: Cells
    is_settled: Cells
    payer: Cells  # empty text below the last payment
    payee: Cells
    amount: Cells


def _notice(season: SeasonWorkings, dues: Dues, must_fix: Cells) -> Notice:
    label, nights, money = dues.label, season.nights, season.money
    awaits = nights.figure(_("Not over"), f"IF(OR({money.has_prizes},{nights.winners}>0),0,1)")
    balances = phrase(_("{night} balances: what was paid in is all accounted for."), night=label)
    not_over = phrase(_("{night} is not over. Type its places for the payments."), night=label)
    no_night = literal(_("Pick a night from the list, or clear the cell for the latest."))
    return (
        Notice(balances, Tone.GOOD)
        .unless(f"{dues.left_over}<>0", imbalance(label, dues.left_over), Tone.WARNING)
        .unless(f"{dues.left_over}*{dues.of_night(awaits)}>0", not_over)
        .unless(f"{dues.night}=0", no_night, Tone.WARNING)
        .unless(f"{nights.count}=0", literal(_("No night has results yet.")))
        .unless(f'{must_fix}<>""', must_fix, Tone.BAD)
    )


def _fewest(dues: Dues, order: str, is_settled: Cells) -> tuple[Cells, Cells, Cells]:
    """The positions of who pays and of who is paid, or 0 below the last; and the cents."""
    table, due = dues.table, dues.due
    sides = []
    for sign in "-+":
        keys = table.column(_("Order"), f'IF(0{sign}{due}>0,{order},"")')
        party, end = in_order(table, _("Player"), keys), table.reserve(_("Total so far"))
        table.fill(end, f"SUM({end.above})+IF({party}=0,0,ABS({due.at(party)}))")
        sides.append((party, end))
    paid = table.reserve(_("Paid so far"))
    before = f"SUM({paid.above})"
    is_needed = f"AND({is_settled}=1,{before}<{sides[0][1][-1]})"
    turns = [f'COUNTIF({end.all},"<="&{before})+1' for _party, end in sides]
    ends = ",".join(end.at(turn) for (_party, end), turn in zip(sides, turns, strict=True))
    table.fill(paid, f"IF({is_needed},MIN({ends}),{before})")
    cents = table.column(_("Cents"), f"{paid}-{before}")
    payer, payee = (
        table.column(_("Player"), f"IF({cents}=0,0,{party.at(turn)})")
        for (party, _end), turn in zip(sides, turns, strict=True)
    )
    return payer, payee, cents


def settle_night(season: SeasonWorkings, dues: Dues, must_fix: Cells) -> Payments:
    """Those who owe the most come first. A banker collects, and then pays out."""
    workings, settings, table, due = season.workings, season.settings, dues.table, dues.due
    notice = _notice(season, dues, must_fix)
    is_settled = workings.value(_("Balances"), f"IF({notice.tone}={Tone.GOOD},1,0)")
    # Bounties that cannot have been won come out of the prizes, so the night still balances.
    nights, bounty = season.nights, dues.of_night(season.money.bounty)
    excess = f"({dues.of_night(nights.knockouts)}-{dues.of_night(nights.entries)})"
    doubt = too_many_knockouts(nights, dues.night)
    notice = notice.unless(f"{is_settled}*{bounty}*{excess}>0", doubt, Tone.WARNING)
    message = workings.value(_("Message"), str(notice.text))
    tone = workings.value(_("Tone"), str(notice.tone))

    turn = table.column(_("Equals so far"), f"IF({due}=0,0,COUNTIF({due.so_far},{due}))")
    owed = f'{due.count}+COUNTIF({due.all},">"&{due})'
    rank = table.column(
        _("Rank"), f'IF({due}=0,0,{turn}+IF({due}<0,COUNTIF({due.all},"<"&{due}),{owed}))'
    )
    group = find_groups(workings, table, due, turn)
    payer, payee, cents = _fewest(dues, key(group, rank), is_settled)

    has_banker = f'AND({settings["Banker"]}<>"",{settings["BankerRule"]}=1)'
    deals = f"AND({is_settled}=1,{due}<>0,{table.position}<>{dues.bank.position})"
    directly = f'IF({cents}=0,"",{key(rank.at(payer), table.position)})'
    keys = table.column(_("Order"), f'IF({has_banker},IF({deals},{rank},""),{directly})')
    row = in_order(table, _("Row"), keys)

    def shown(heading: str, with_banker: str, without: str) -> Cells:
        return table.column(heading, f'IF({row}=0,"",IF({has_banker},{with_banker},{without}))')

    owes, name, banker = f"{due.at(row)}<0", dues.name.at(row), dues.bank.name
    return Payments(
        message,
        tone,
        is_settled,
        shown(_("Who pays"), f"IF({owes},{name},{banker})", dues.name.at(payer.at(row))),
        shown(_("To whom"), f"IF({owes},{banker},{name})", dues.name.at(payee.at(row))),
        shown(_("Amount"), f"ABS({due.at(row)})/100", f"{cents.at(row)}/100"),
    )
