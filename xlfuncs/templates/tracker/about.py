"""The About sheet, which also carries the format version."""

from xlsxwriter import Workbook

from xlfuncs.bankroll.tracker.layout import (
    FORMAT,
    FORMAT_NAME,
    FRESH_ROOM,
    MOST_ROOM,
    MOST_UNSORTED_ROWS,
)
from xlfuncs.templates.kit import Styles, _, add_about_sheet
from xlfuncs.templates.tracker.log import example_block


def draw(workbook: Workbook, styles: Styles) -> None:
    using = (
        _(
            "Type one row on the Log for each game, in any order. To clear the examples, select "
            "{block} and press Delete."
        ).format(block=example_block()),
        _(
            "Entries multiplies the buy-in. Sold % is the backers' share, which they pay for at "
            "the Markup. Bought % is your share in someone else's game. Type the whole buy-in and "
            "cash-out, with any bounties: Profit is your own share, plus Rakeback."
        ),
        _(
            "Type hours like 2.5 or 2:30. Games that have a Start and overlap share the time that "
            "they took together."
        ),
        _(
            "Deposits and withdrawals move the bankroll and never count as results. Put the "
            "amount in either money column. An adjustment is a cost (under Buy-in) or a bonus "
            "(under Cash-out) that is no game."
        ),
        _(
            "Yellow cells are yours. The other sheets are protected against slips, with no "
            "password. The Log is open, so that you can sort it and insert columns."
        ),
    )
    figures = (
        _(
            "ROI is profit over what you paid yourself. In the money is the share of games, other "
            "than Cash, that paid more than bounties. The largest drawdown is the deepest fall of "
            "your profit from an earlier peak."
        ),
        _(
            "Risk of ruin is the chance of ever losing the whole bankroll. It allows that your "
            "true win rate may differ from the one so far, and so do the bankroll and the stake "
            "beside it. Where your games cannot tell, the dashboard says so."
        ),
        _(
            "A tournament's swings are never taken as less than its buy-in and entrants imply, "
            "since they look small until a big score arrives."
        ),
        _(
            "On Details, games needed to know is how many it takes, at your present win rate, "
            "until the 95% interval leaves out 0."
        ),
        _(
            "Value at risk is the loss over the games ahead that you stay within, at the chosen "
            "confidence. A negative one is a profit."
        ),
        _(
            "The Kelly stake scales your average buy-in to your bankroll. Your present stakes "
            "suit a bankroll of variance ÷ (multiplier × win rate)."
        ),
    )
    limits = (
        _(
            "Every risk figure assumes that you go on playing the same games, at the same stakes, "
            "as well as before, and that one result does not affect the next."
        ),
        _("A win rate takes hundreds of sessions or thousands of tournaments to pin down."),
        _(
            "There is room for {fresh} rows. An import makes more, up to {most}, and so does "
            "xlfuncs bankroll upgrade. Beyond {unsorted} rows, keep the log in date order."
        ).format(
            fresh=f"{FRESH_ROOM:,}", most=f"{MOST_ROOM:,}", unsorted=f"{MOST_UNSORTED_ROWS:,}"
        ),
        _("The bankroll's chart shows evenly spaced rows. Every figure uses them all."),
    )
    sections = ((_("Using it"), using), (_("The figures"), figures), (_("Limits"), limits))
    add_about_sheet(workbook, styles, _("About this tracker"), sections, (FORMAT_NAME, FORMAT))
