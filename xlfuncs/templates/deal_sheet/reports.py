"""The agreement to sign, and the list of players without empty seats that it needs."""

from xlfuncs.templates.deal_sheet import layout
from xlfuncs.templates.deal_sheet.currency import show_sign
from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.messages import Messages
from xlfuncs.templates.deal_sheet.split import Split
from xlfuncs.templates.kit import Cells, Page, Workings, _, literal, phrase

AGREEMENT_WIDTHS = (24, 12, 14, 12, 2, 26)


class PlayerList:
    """`seat` is the seat on each line of a list of the players, or 0 past its end."""

    def __init__(self, workings: Workings, game: DealGame, messages: Messages) -> None:
        workings.section(_("The players in a list"))
        self.table = workings.table(_("Line"), range(1, layout.SEATS + 1))
        line = self.table.position
        self.seat = self.table.column(
            _("Seat"),
            f"IF({line}<={game.players}*{messages.ready},MATCH({line},{game.listed.all},0),0)",
        )

    def show(self, line: int, source: Cells, wanted: object = 1) -> str:
        """A formula for the value of the player on a line, counted from 0, while `wanted` is 1."""
        return f'=IF({self.seat[line]}*{wanted}>0,{source.at(self.seat[line])},"")'


def _agreement_text(game: DealGame, messages: Messages) -> str:
    agreed = phrase(_("We agree to share the prizes as below. {terms}"), terms=messages.terms)
    rounding = phrase(
        _("Amounts are rounded to units of {unit} where the total and the prizes allow."),
        unit=game.unit,
    )
    no_deal = literal(_("There is no deal to sign yet."))
    is_rounded = f"AND({game.unit}>0.01,{game.agreed_count}=0)"
    return f'=IF({messages.settled}=1,{agreed}&IF({is_rounded}," "&{rounding},""),{no_deal})'


def draw_agreement(
    page: Page, game: DealGame, split: Split, messages: Messages, lines: PlayerList
) -> None:
    styles = page.styles
    page.title(_("Deal agreement"))
    for row, label in ((2, _("Game")), (3, _("Date"))):
        page.height(row, 22)
        page.put(f"B{row}", label, styles("cell"))
        page.put(f"C{row}:G{row}", "", styles("input", "text", "left"))
    page.height(4, 76)
    page.put("B4:G4", _agreement_text(game, messages), styles(text_wrap=True))
    headings = {"B": _("Player"), "C": _("Chips"), "D": _("Takes now"), "E": _("Against ICM")}
    page.headers(5, headings | {"F": "", "G": _("Signed")}, left="BG")
    columns = {
        "B": (game.name, styles("cell", shrink=True)),
        "C": (game.chips, styles("cell", "chips")),
        "D": (split.amount, styles("cell", "money", bold=True)),
        "E": (split.against_icm, styles("cell", "signed")),
    }
    for line in range(layout.SEATS):
        row = 6 + line
        page.height(row, 30)
        for column, (source, look) in columns.items():
            page.put(f"{column}{row}", lines.show(line, source, messages.settled), look)
        page.sheet.write_row(f"F{row}", ["", ""], styles("cell"))
    _draw_account(page, game, split, messages)
    show_sign(page, game, "A4", ["D6:D15", "D17:D21"])
    page.height(23, 32)
    advice = _("Count every stack before signing. A deal needs the consent of every player in it.")
    page.message("B23:G23", *messages.problem_doubt_or(literal(advice)))


def _draw_account(page: Page, game: DealGame, split: Split, messages: Messages) -> None:
    """Five lines that account for all the money."""
    page.section(16, "BCD", _("Where the money goes"))
    whole_pool = f"{game.pool}+{game.from_pockets}"
    lines = {
        _("Prizes taken now"): split.prizes_taken,
        _("Left for the winner"): game.reserve,
        _("Already paid to players who are out"): game.total_paid,
        _("Whole prize pool"): whole_pool,
        _("Bounties taken now, on top of the pool"): game.total_bounties,
    }
    for row, (label, amount) in enumerate(lines.items(), 17):
        role = "total" if amount == whole_pool else "cell"
        page.put(f"B{row}:C{row}", label, page.styles(role))
        name = "AlreadyPaid" if amount == game.total_paid else ""
        page.put(
            f"D{row}", f'=IF({messages.settled}=1,{amount},"")', page.styles(role, "money"), name
        )
