"""The standings and a night's payments, each as one cell of text to copy into a chat."""

from xlfuncs.league import chat as words
from xlfuncs.templates.kit import Cells, WorkingsTable, _, literal, money_text, phrase
from xlfuncs.templates.league.dues import Dues
from xlfuncs.templates.league.payments import Payments
from xlfuncs.templates.league.ranking import Leaders
from xlfuncs.templates.league.season import SeasonWorkings

_NEW_LINE = "CHAR(10)"


def summarise(season: SeasonWorkings) -> tuple[Cells, Cells]:
    """The league's title, and the line that says how far the season has come."""
    workings, settings, count = season.workings, season.settings, season.nights.scored
    name = settings["LeagueName"]
    title = workings.value(_("Name"), f'IF({name}="",{literal(_(words.USUAL_TITLE))},{name})')
    choices = ",".join(literal(_(figure)) for figure in words.FIGURES.values())
    facts = {"count": count, "figure": f"CHOOSE({settings['RankBy']},{choices})"}
    one, several = (
        phrase(_(line), **facts) for line in (words.AFTER_ONE_NIGHT, words.AFTER_NIGHTS)
    )
    return title, workings.value(_("Message"), f"IF({count}=1,{one},{several})")


def _line_if(condition: str, line: str) -> str:
    return f'IF({condition},{_NEW_LINE}&{line},"")'


def joined(table: WorkingsTable, part: str) -> str:
    """The part from each row of the table. Excel 2016 has no TEXTJOIN."""
    text = table.reserve(_("Text so far"))
    table.fill(text, f'IF({table.position}=1,"",{text.above})&{part}')
    return text[-1]


def standings_text(
    season: SeasonWorkings, leaders: Leaders, heading: tuple[Cells, Cells], must_fix: Cells
) -> str:
    figure = f"ROUND({leaders.now.measure.at(leaders.player)},2)"
    as_money = money_text(figure)
    shown = f"CHOOSE({season.settings['RankBy']},{figure},{as_money},{as_money},{figure})"
    rank = f'IF({leaders.rank}="","{words.NO_RANK}",{leaders.rank}&".")'
    line = f'{rank}&" "&{leaders.name}&": "&{shown}&IF({leaders.move}="",""," "&{leaders.move})'
    nights, pot = season.nights, season.money.season_pot
    paid, held = (
        phrase(_(each), amount=money_text(pot)) for each in (words.POT_PAID_OUT, words.SEASON_POT)
    )
    parts = (
        f"{heading[0]}&{_NEW_LINE}&{heading[1]}",
        joined(leaders.table, _line_if(f"{leaders.player}>0", line)),
        _line_if(f"{pot}>0", f"IF({nights.scored}<{nights.count},{paid},{held})"),
    )
    return f'IF({must_fix}<>"",{must_fix},IF({nights.count}=0,"",{"&".join(parts)}))'


def remarks(dues: Dues) -> str:
    """What the payments include beside wins and losses, each after a new line."""
    lines = (
        (words.KEEPS, dues.keeper.name, dues.kept, ">"),
        (words.PAYS_OUT, dues.keeper.name, dues.kept, "<"),
        (words.GETS_COSTS, dues.payee.name, dues.costs, ">"),
        (words.WAS_OVER, "", dues.shared_out, ">"),
        (words.WAS_SHORT, "", dues.shared_out, "<"),
    )
    return "&".join(
        _line_if(
            f"{amount}{sign}0", phrase(_(line), name=name, amount=money_text(f"ABS({amount})"))
        )
        for line, name, amount, sign in lines
    )


def payments_text(dues: Dues, payments: Payments, remarked: Cells) -> str:
    payment = phrase(
        _(words.PAYMENT),
        payer=payments.payer,
        payee=payments.payee,
        amount=money_text(payments.amount),
    )
    parts = (
        phrase(_(words.SETTLING), night=dues.label),
        joined(dues.table, _line_if(f'{payments.payer}<>""', payment)),
        _line_if(f'{payments.payer[0]}=""', literal(_(words.ALL_SQUARE))),
        str(remarked),
    )
    return f"IF({payments.is_settled}=1,{'&'.join(parts)},{payments.message})"
