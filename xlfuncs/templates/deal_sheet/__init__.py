"""deal-sheet.xlsx: splitting the prizes at a home game, with classic formulas only."""

from xlsxwriter import Workbook

from xlfuncs.templates.deal_sheet import comparison, front_page, layout, reports
from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.messages import Messages
from xlfuncs.templates.deal_sheet.pool import draw_pool_page
from xlfuncs.templates.deal_sheet.split import Split
from xlfuncs.templates.icm_sheet import IcmSheet
from xlfuncs.templates.kit import N_, Page, Styles, Workings, _, add_about_sheet, build_with_results


def method_explanations() -> list[str]:
    return [
        _(
            "ICM, the Independent Chip Model, pays each stack its average winnings. It takes "
            "your chance of winning to be your share of the chips, and fills each later place "
            "in the same way from those who are left."
        ),
        _(
            "Chip chop pays everyone the lowest prize still in play and shares the rest by "
            "chips. It favours big stacks. Capped chop is the same, but stops at first prize."
        ),
        _("Even split pays everyone with chips the same."),
        _(
            "Bounties are optional. Type the whole amount still on each head, and keep it out of "
            "the prize pool. With every method, they are added up and shared by chips."
        ),
    ]


def _about() -> list[tuple[str, list[str]]]:
    using_it = [
        _(
            "On the Deal sheet, type the chips and the payouts, and the whole prize pool if the "
            "payouts are shares. Each player's amount is under Takes now. Print the Agreement "
            "sheet to sign, or copy the text for the group chat."
        ),
        _(
            "To haggle, type other amounts under Agreed. Against ICM is what each player gains "
            "or loses by the deal, counting their chance of the money left for the winner."
        ),
        _(
            "A save pays the first unpaid place, and changes the prizes. The Compare sheet shows "
            "who gains by it."
        ),
        _(
            "List only the players who are still in. Prizes for the places below them count as "
            "already paid. Type 0 for a player who has just busted and is still owed a prize."
        ),
        _(
            "Money left for the winner comes off first prize. Rounding gives the spare notes to "
            "the largest remainders, then to the larger stack, so the total stays exact. It takes "
            "nobody below the lowest prize in play, or past first prize."
        ),
    ]
    limits = [
        _(
            "ICM knows nothing of skill, position or the next blinds. It is a fair start for a "
            "deal, and no more than that."
        ),
        _("There is room for 10 players and 10 payouts. Suggested payouts are a rule of thumb."),
        _("There are no macros. The sheets are protected against slips, with no password."),
    ]
    return [
        (_("Using it"), using_it),
        (_("The methods"), method_explanations()),
        (_("Limits"), limits),
    ]


def _draw(workbook: Workbook) -> None:
    workbook.set_properties({"title": _("Deal sheet")})
    styles = Styles(workbook)
    deal = Page(workbook, styles, layout.DEAL_SHEET, front_page.WIDTHS, landscape=True)
    compare = Page(workbook, styles, N_("Compare"), comparison.WIDTHS)
    pool = Page(workbook, styles, layout.POOL_SHEET, (13, 11, 12, 13))
    agreement = Page(workbook, styles, N_("Agreement"), reports.AGREEMENT_WIDTHS)
    add_about_sheet(workbook, styles, _("About the deal sheet"), _about())

    workings = Workings(workbook, styles)
    game = DealGame(workings)
    (chances,) = IcmSheet(workbook, styles, {_("Now"): game.chips}, game.seated).chances
    split = Split(workings, game, chances)
    messages = Messages(workings, game, split)
    lines = reports.PlayerList(workings, game, messages)

    front_page.FrontPage(deal, game, split, messages).draw()
    comparison.draw_methods(compare, game, split, messages)
    comparison.draw_finishes(compare, game, chances, lines)
    comparison.draw_chart(compare, game, split, lines)
    draw_pool_page(pool, game.builder, messages.pool_status)
    reports.draw_agreement(agreement, game, split, messages, lines)
    for sheet in workbook.worksheets()[workings.page.sheet.index :]:
        sheet.hide()
        sheet.print_area_range = ""  # or Calc prints its heading, hidden as it is


def build() -> bytes:
    return build_with_results(_draw)
