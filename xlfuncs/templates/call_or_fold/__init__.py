"""call-or-fold.xlsx: weighing an all-in under ICM, with classic formulas only."""

from xlsxwriter import Workbook

from xlfuncs.templates.call_or_fold import hand_page, layout, practice, range_page
from xlfuncs.templates.call_or_fold.cards import Cards
from xlfuncs.templates.call_or_fold.decision import CallDecision
from xlfuncs.templates.call_or_fold.hand import Hand
from xlfuncs.templates.call_or_fold.money import Money
from xlfuncs.templates.call_or_fold.results import draw_results
from xlfuncs.templates.call_or_fold.stakes import HeroStakes
from xlfuncs.templates.icm_sheet import IcmSheet
from xlfuncs.templates.kit import Page, Styles, Workings, _, add_about_sheet, build_with_results


def _about() -> list[tuple[str, list[str]]]:
    using = [
        _(
            "On the Hand sheet, type everyone's chips from the start of the hand, and the "
            "payouts. Villain is all-in, the others have folded, and hero must call or fold."
        ),
        _(
            "Choose hero's hand, and type the share of hands that villain pushes: 40% means the "
            "best 40%. To name the hands yourself, paste or mark them on the Range sheet. A typed "
            "chance of winning takes the place of the cards."
        ),
        _(
            "Blind is each seat's live bet so far, including a raise. Ante is dead money; put a "
            "big-blind ante in that one seat."
        ),
        _(
            "Bounty is the whole amount on a head. If your site shows only the half that is paid "
            "in cash, double it. Bounties and prizes must be in the same money."
        ),
    ]
    model = [
        _(
            "ICM, the Independent Chip Model, values a stack at its average prize. Chips won are "
            "usually worth less than chips lost, so a call needs more than its pot odds. That "
            "extra is the risk premium."
        ),
        _("The chance needed is (fold − lose) ÷ (win − lose), in those values."),
        _(
            "Equities count every board in hold'em, and allow for the cards that hero holds. "
            "Bounties still on heads are shared by chips."
        ),
    ]
    limits = [
        _("ICM knows nothing of skill, position or the next blinds. A second caller is left out."),
        _(
            "It is for the last table only: everyone left must fit in the 9 seats. With other "
            "tables in play, use xlfuncs push-fold."
        ),
        _(
            "There are no macros. The sheets are protected against slips, with no password. To "
            "see the workings, right-click a sheet's tab and unhide them."
        ),
    ]
    return [(_("Using it"), using), (_("The model"), model), (_("Limits"), limits)]


def _draw(workbook: Workbook) -> None:
    workbook.set_properties({"title": _("Call or fold")})
    styles = Styles(workbook)
    front = Page(workbook, styles, layout.HAND, hand_page.WIDTHS)
    grids = Page(workbook, styles, layout.RANGE, range_page.WIDTHS, landscape=True)
    spots = Page(workbook, styles, layout.PRACTICE, practice.WIDTHS)
    add_about_sheet(workbook, styles, _("About call or fold"), _about())

    shown = len(workbook.worksheets())
    workings = Workings(workbook, styles)
    hand = Hand(workings)
    money = Money(workings, hand)
    tables = {outcome.label: chips for outcome, chips in hand.after.items()}
    chances = IcmSheet(workbook, styles, tables, hand.seated).chances
    stakes = HeroStakes(workings, hand, money, dict(zip(hand.after, chances, strict=True)))
    cards = Cards(workings)
    decision = CallDecision(workings, hand, money, stakes, cards)

    hand_page.draw_hand_page(front, hand, cards, decision)
    draw_results(front, workings, stakes, decision)
    range_page.draw_range_page(grids, cards, decision)
    practice.draw_practice(spots, workings)
    # Each would print as a page of its own.
    for sheet in workbook.worksheets()[shown:]:
        sheet.hide()
        sheet.print_area_range = ""  # with one, LibreOffice prints even a hidden sheet


def build() -> bytes:
    return build_with_results(_draw)
