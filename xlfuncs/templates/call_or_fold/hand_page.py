"""The first sheet's left pane, one phone wide, which holds the verdict and every input."""

from xlsxwriter.format import Format

from xlfuncs.engine.cards.hands import SIDE
from xlfuncs.templates import hand_grid
from xlfuncs.templates.call_or_fold import layout
from xlfuncs.templates.call_or_fold.cards import Cards
from xlfuncs.templates.call_or_fold.decision import CallDecision
from xlfuncs.templates.call_or_fold.hand import Hand
from xlfuncs.templates.kit import (
    Cells,
    Page,
    Rule,
    _,
    list_rule,
    literal,
    number_rule,
    ordinal,
    style,
)

WIDTHS = (10, 10, 8, 8, 9, 2, *[hand_grid.COLUMN_WIDTH] * SIDE)


def draw_hand_page(page: Page, hand: Hand, cards: Cards, decision: CallDecision) -> None:
    styles = page.styles
    page.title(_("Call or fold"))
    page.put("D1:F1", _("Type in the yellow cells"), styles("note", "right"))
    page.height(2, 38)
    waiting = styles("headline", "left", indent=1, font_color=style.MUTED, bg_color=style.PANEL)
    page.put("B2:F2", f"={decision.headline.text}", waiting, "Verdict")
    page.colour("B2:F2", decision.headline.tone, "A2")
    page.height(3, 56)
    page.message("B3:F3", *decision.message, name="Message")
    page.height(4, 2)
    _draw_all_in(page, cards)
    _draw_seats(page, hand)
    _draw_money(page)
    page.sheet.set_selection(layout.HERO_HAND.local)


def _ask(
    page: Page, cell: Cells, name: str, label: str, value: object, look: Format, rule: Rule
) -> None:
    page.put(f"B{cell.first_row}:E{cell.first_row}", label, page.styles("cell"))
    page.inputs(cell, [value], look, rule, name)


def _draw_all_in(page: Page, cards: Cards) -> None:
    styles = page.styles
    page.section(5, "BCDEF", _("The all-in"))
    advice = _("Choose a seat from 1 to {seats}.").format(seats=layout.SEATS)
    seat = styles("input", "right"), list_rule(range(1, layout.SEATS + 1), advice)
    _ask(page, layout.HERO, "Hero", _("Seat of hero, who may call"), 3, *seat)
    _ask(page, layout.VILLAIN, "Villain", _("Seat of villain, who is all-in"), 1, *seat)

    # The list holds no suits, so it must let other text through.
    hand = styles("input", "text", "right"), list_rule(cards.choices, "") | {"show_error": False}
    _ask(page, layout.HERO_HAND, "HeroHand", _("Hero's hand, such as AhKd or AKo"), "AQo", *hand)

    advice = _("Type a percentage from 0% to 100%, with the % sign.")
    share = styles("input", "percent"), number_rule(advice, most=1)
    unused = literal(_("Not used: see the Range sheet"))
    label = f"=IF({cards.is_own}=1,{unused},{literal(_('Share of hands that villain pushes'))})"
    _ask(page, layout.PUSH_SHARE, "PushShare", label, 0.4, *share)
    _ask(page, layout.WIN_CHANCE, "WinChance", _("Or type hero's chance of winning"), "", *share)


def _draw_seats(page: Page, hand: Hand) -> None:
    styles = page.styles
    top = layout.STACKS.first_row
    page.section(top - 2, "BCDEF", _("Last table only, as the hand began"))
    headings = _("Seat"), _("Chips"), _("Blind"), _("Ante"), _("Bounty")
    page.headers(top - 1, dict(zip("BCDEF", headings, strict=True)))
    for seat, row in enumerate(layout.STACKS.rows, 1):
        hero, villain = (literal(f"{seat}  {role}") for role in (_("Hero"), _("Villain")))
        label = (
            f"=IF({hand.typed_hero.number}={seat},{hero},"
            f'IF({hand.typed_villain.number}={seat},{villain},"{seat}"))'
        )
        page.put(f"B{row}", label, styles("cell"))
    chips = styles("input", "chips")
    rule = number_rule(_("Type a number of chips, or leave the cell blank."))
    page.inputs(layout.STACKS, [12000, 12000, 9000, 3000], chips, rule, "Stacks")
    page.inputs(layout.BLINDS, ["", 500, 1000], chips, rule, "Blinds")
    page.inputs(layout.ANTES, [], chips, rule, "Antes")
    rule = number_rule(_("Type the whole amount on this player's head, or leave the cell blank."))
    page.inputs(layout.BOUNTIES, [], styles("input", "right"), rule, "Bounties")


def _draw_money(page: Page) -> None:
    styles = page.styles
    plain = styles("input", "right")
    heading = layout.PAYOUTS.first_row - 1
    page.section(heading, "BCDEF", _("Payouts"))
    page.put(f"C{heading}:D{heading}", _("% or amount"), styles("section", "note", bold=False))
    for place, row in enumerate(layout.PAYOUTS.rows, 1):
        page.put(f"B{row}", ordinal(place), styles("cell"))
    rule = number_rule(_("Type a percentage or an amount, from first place down."))
    page.inputs(layout.PAYOUTS, [50, 30, 20], plain, rule, "Payouts")

    # The grid of calls shares these rows, so the heading keeps the usual height.
    heading = layout.PRIZE_POOL.first_row - 1
    page.put(f"B{heading}:F{heading}", _("If there are bounties"), styles("section"))
    rule = number_rule(_("Type the prize money still to be shared, without the bounties."))
    _ask(
        page,
        layout.PRIZE_POOL,
        "PrizePool",
        _("Prize money left, if payouts are %"),
        "",
        plain,
        rule,
    )
    rule = number_rule(_("Type 50% for progressive bounties, or 100% for plain ones."), most=1)
    look = styles("input", "right", num_format="0%")
    _ask(page, layout.CASH_SHARE, "CashShare", _("Part of a bounty paid in cash"), 0.5, look, rule)
