"""The first sheet. Every input, the answer and the chat text fit one screen of a laptop."""

from xlfuncs.templates.deal_sheet import layout
from xlfuncs.templates.deal_sheet.currency import show_sign
from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.messages import Messages
from xlfuncs.templates.deal_sheet.split import Split
from xlfuncs.templates.kit import (
    Cells,
    Notice,
    Page,
    Tone,
    _,
    length_rule,
    list_rule,
    literal,
    number_rule,
    ordinal,
    phrase,
)

# The players, the payouts and the chat text, with gaps between them.
WIDTHS = (18, 12, 9, 10, 12, 10, 2, 16, 13, 11, 2, 36)

_LONGEST_NAME = 24
_LONGEST_SIGN = 4


class FrontPage:
    def __init__(self, page: Page, game: DealGame, split: Split, messages: Messages) -> None:
        self._page, self._styles = page, page.styles
        self._game, self._split, self._messages = game, split, messages
        self._ready = f"{messages.ready}=1"

    def draw(self) -> None:
        page, messages = self._page, self._messages
        page.title(_("Deal sheet"))
        page.put("E1:G1", _("Type in the yellow cells"), self._styles("note", "right", font_size=9))
        page.height(2, 54)
        page.message("B2:G2", *messages.problem_doubt_or(messages.terms), name="Message")
        page.freeze(2)
        page.height(3, 8)
        page.height(4, 32)
        self._draw_players()
        self._draw_amounts()
        self._draw_terms()
        self._draw_chip_check()
        self._draw_payouts()
        self._draw_save()
        self._draw_chat_text()
        show_sign(page, self._game, "A4", ["D5:F15", "K5:K15"])
        page.sheet.set_selection(f"C{layout.STACKS.first_row}")

    def _draw_players(self) -> None:
        page, styles, game = self._page, self._styles, self._game
        page.headers(4, {"B": _("Player"), "C": _("Chips"), "D": _("Bounty, if any")})
        advice = _("Keep the name to {count} letters, so that it fits on the agreement.")
        rule = length_rule(advice.format(count=_LONGEST_NAME), _LONGEST_NAME)
        examples = [_("Ana"), _("Ben"), _("Cleo"), _("Dev")]
        page.inputs(layout.PLAYERS, examples, styles("input", shrink=True), rule, "Players")
        rule = number_rule(_("Type the chips as a number: 0 for a player who has just busted."))
        stacks = [12000, 12000, 9000, 3000]
        page.inputs(layout.STACKS, stacks, styles("input", "chips"), rule, "Stacks")
        rule = number_rule(_("Type the whole amount on this player's head, or leave it blank."))
        page.inputs(layout.BOUNTIES, [], styles("input", "money", shrink=True), rule, "Bounties")

        row = layout.TOTAL_ROW
        page.put(f"B{row}", _("Total"), styles("total"))
        chips = f'=IF(OR({game.total_chips}=0,{game.stack.any_bad}),"",{game.total_chips})'
        page.put(f"C{row}", chips, styles("total", "chips"))
        bounties = f'=IF(AND({self._ready},{game.total_bounties}>0),{game.total_bounties},"")'
        page.put(f"D{row}", bounties, styles("total", "money", shrink=True))

    def _draw_amounts(self) -> None:
        page, styles, split, shown = self._page, self._styles, self._split, self._messages.shown
        page.headers(4, {"E": _("Agreed, if other"), "F": _("Takes now"), "G": _("Against ICM")})
        rule = number_rule(_("Type what this player is to take now, or leave it blank."))
        page.inputs(layout.AGREED, [], styles("input", "money", shrink=True), rule, "Agreed")
        page.results(layout.AMOUNTS, split.amount, shown, styles("result", "money", shrink=True))
        page.define("DealAmounts", layout.AMOUNTS.local)
        page.results(layout.AGAINST_ICM, split.against_icm, shown, styles("cell", "signed"))
        page.define("AgainstIcm", layout.AGAINST_ICM.local)
        total = f'=IF({self._ready},SUM({layout.AMOUNTS.local}),"")'
        for column, content in zip("EFG", ("", total, ""), strict=True):
            page.put(f"{column}{layout.TOTAL_ROW}", content, styles("total", "money", shrink=True))

    def _label(self, term: Cells, label: str, hint: object) -> None:
        """The words on either side of an input. The hint is a formula."""
        row = term.first_row
        self._page.put(f"B{row}", label, self._styles("cell"))
        look = self._styles("cell", "note", "left", font_size=9, indent=1)
        self._page.put(f"D{row}:G{row}", f"={hint}", look)

    def _draw_choice(self, cell: Cells, names: list[str], defined_name: str) -> None:
        rule = list_rule(names, _("Choose one of: {list}.").format(list=", ".join(names)))
        look = self._styles("input", "right", shrink=True)
        self._page.inputs(cell, names[:1], look, rule, defined_name)

    def _draw_terms(self) -> None:
        page = self._page
        money, plain = self._styles("input", "money"), self._styles("input", "right")
        page.section(layout.TOTAL_ROW + 1, "BCDEFG", _("The deal"))

        self._draw_choice(layout.METHOD, [_(n) for n in layout.METHOD_NAMES.values()], "Method")
        self._label(layout.METHOD, _("Split by"), literal(_("pick from the list")))

        rule = number_rule(_("Type an amount, or leave it blank."))
        page.inputs(layout.RESERVE, [], money, rule, "Reserve")
        self._label(layout.RESERVE, _("Left for the winner"), literal(_("to play on for")))

        rule = number_rule(_("Type the smallest note or coin, such as 5. Type 0 for no rounding."))
        page.inputs(layout.ROUND_TO, [0.01], plain, rule, "RoundTo")
        self._label(layout.ROUND_TO, _("Round to"), literal(_("5 for notes of 5")))

        hint = _("such as $ or €")
        rule = length_rule(hint, _LONGEST_SIGN)
        page.inputs(layout.CURRENCY, [], self._styles("input", "text", "right"), rule, "Currency")
        self._label(layout.CURRENCY, _("Currency sign"), literal(hint))

    def _draw_chip_check(self) -> None:
        page, game = self._page, self._game
        row, extra = layout.CHIPS_ISSUED.first_row, game.extra_chips
        rule = number_rule(_("Type all the chips in play."))
        page.inputs(layout.CHIPS_ISSUED, [], self._styles("input", "chips"), rule, "ChipsIssued")
        count = f"FIXED(ABS({extra}),0)"
        unchecked = f"OR({game.issued}=0,{self._messages.ready}=0)"
        verdict = (
            Notice(literal(_("count is right")), Tone.GOOD)
            .unless(f"{extra}>0", phrase(_("{count} over"), count=count), Tone.WARNING)
            .unless(f"{extra}<0", phrase(_("{count} short"), count=count), Tone.WARNING)
            .unless(unchecked, literal(_("to check the count")))
        )
        self._label(layout.CHIPS_ISSUED, _("Chips issued"), verdict.text)
        page.colour(f"D{row}:G{row}", verdict.tone, f"A{row}")

    def _draw_payouts(self) -> None:
        page, styles, game = self._page, self._styles, self._game
        is_suggested = f"AND({game.typed_total}=0,{game.payout_total}>0)"
        suggested, typed = literal(_("as suggested")), literal(_("% or amount"))
        how = f"=IF({is_suggested},{suggested},{typed})"
        page.headers(4, {"I": _("Payouts"), "J": how, "K": _("Prize")}, left="I")
        rule = number_rule(_("Type a percentage or an amount, from first place down."))
        page.inputs(layout.PAYOUTS, [50, 30, 20], styles("input", "right"), rule, "Payouts")
        for place, row in enumerate(layout.PAYOUTS.rows):
            label, prize = ordinal(place + 1), game.prize[place]
            paid = literal(_("{place}, already paid").format(place=label))
            is_paid = f"AND({self._ready},{game.paid[place]}>0)"
            page.put(f"I{row}", f"=IF({is_paid},{paid},{literal(label)})", styles("cell"))
            shown = f'=IF(AND({self._ready},{prize}>0),{prize},"")'
            page.put(f"K{row}", shown, styles("cell", "money", shrink=True))
        page.define("Prizes", layout.PAYOUTS.beside("K").local)

        row = layout.TOTAL_ROW
        page.put(f"I{row}", _("Whole prize pool"), styles("total", shrink=True))
        rule = number_rule(_("Type the whole pool as a number, with any prizes already paid."))
        page.inputs(layout.PRIZE_POOL, [1000], styles("input", "money"), rule, "PrizePool")
        total = f'=IF({self._ready},SUM({game.prize.all}),"")'
        page.put(f"K{row}", total, styles("total", "money", shrink=True))

    def _draw_save(self) -> None:
        page, styles = self._page, self._styles
        page.section(layout.TOTAL_ROW + 1, "IJK", _("A save for the bubble"))
        rule = number_rule(_("Type what the first unpaid place is to get, or leave it blank."))
        page.inputs(layout.SAVE, [], styles("input", "money"), rule, "SaveAmount")
        payers = [_(name) for name in layout.PAYER_NAMES.values()]
        self._draw_choice(layout.SAVE_PAID_BY, payers, "SavePaidBy")
        for cell, label in ((layout.SAVE, _("Amount")), (layout.SAVE_PAID_BY, _("Paid from"))):
            page.put(f"I{cell.first_row}", label, styles("cell"))
            page.put(f"K{cell.first_row}", "", styles("cell"))

    def _draw_chat_text(self) -> None:
        page = self._page
        page.headers(4, {"M": _("For the group chat: copy the cell below")}, left="M")
        look = self._styles("message", valign="top")
        page.put(f"M5:M{layout.LAST_ROW}", f"={self._messages.chat_text}", look, "ChatText")
