"""The Chat sheet: the standings and a night's payments, each as one cell of text to copy."""

from xlfuncs.league import chat as words
from xlfuncs.templates.kit import Cells, Page, WorkingsTable, _, literal, money_text, phrase
from xlfuncs.templates.league.payments import NightPayments
from xlfuncs.templates.league.ranking import Leaders
from xlfuncs.templates.league.season import SeasonWorkings

WIDTHS = (40, 2, 44)
_NEW_LINE = "CHAR(10)"


def summarise(season: SeasonWorkings) -> tuple[Cells, Cells]:
    """The league's title, and the line that says how far the season has come."""
    workings, settings, count = season.workings, season.settings, season.nights.count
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


def _joined(table: WorkingsTable, condition: str, line: str) -> str:
    """A line for each row of the table. Excel 2016 has no TEXTJOIN."""
    text = table.reserve(_("Text so far"))
    table.fill(text, f'IF({table.position}=1,"",{text.above})&{_line_if(condition, line)}')
    return text[-1]


def standings_text(
    season: SeasonWorkings, leaders: Leaders, heading: tuple[Cells, Cells], must_fix: Cells
) -> str:
    figure = f"ROUND({leaders.now.measure.at(leaders.player)},2)"
    as_money = money_text(figure)
    shown = f"CHOOSE({season.settings['RankBy']},{figure},{as_money},{as_money},{figure})"
    rank = f'IF({leaders.rank}="","{words.NO_RANK}",{leaders.rank}&".")'
    line = f'{rank}&" "&{leaders.name}&": "&{shown}&IF({leaders.move}="",""," "&{leaders.move})'
    pot = f"SUM({season.nights.held.all})"
    parts = (
        f"{heading[0]}&{_NEW_LINE}&{heading[1]}",
        _joined(leaders.table, f"{leaders.player}>0", line),
        _line_if(f"{pot}>0", phrase(_(words.SEASON_POT), amount=money_text(pot))),
    )
    return f'IF({must_fix}<>"",{must_fix},IF({season.nights.count}=0,"",{"&".join(parts)}))'


def payments_text(payments: NightPayments) -> str:
    payment = phrase(
        _(words.PAYMENT),
        payer=payments.payer,
        payee=payments.payee,
        amount=money_text(payments.amount),
    )
    keeps = phrase(_(words.KEEPS), name=payments.keeper, amount=money_text(payments.held))
    parts = (
        phrase(_(words.SETTLING), night=payments.label),
        _joined(payments.table, f'{payments.payer}<>""', payment),
        _line_if(f'{payments.payer[0]}=""', literal(_(words.ALL_SQUARE))),
        _line_if(f"{payments.held}>0", keeps),
    )
    return f"IF({payments.is_settled}=1,{'&'.join(parts)},{payments.message})"


def draw_chat(page: Page, standings: str, payments: str) -> None:
    page.title(_("For the group chat"))
    page.text("B2", _("Copy a cell, and paste it into the chat."), page.styles("note"))
    page.headers(3, {"B": _("Standings"), "D": _("Payments")}, left="BD")
    # No one row can be tall enough for 60 players.
    for row in (4, 5, 6):
        page.height(row, 330)
    look = page.styles("wrap", "left", indent=1)
    page.put("B4:B6", f"={standings}", look, "ChatText")
    page.put("D4:D6", f"={payments}", look, "PaymentsText")
