"""The printable charts of one solved table. They hold no formulas."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from xlsxwriter import Workbook

from xlfuncs.engine.cards.hands import NAMES, SIDE
from xlfuncs.templates import hand_grid
from xlfuncs.templates.hand_grid import HandGrid
from xlfuncs.templates.kit import N_, Page, Styles, _, build_as_drawn, ordinal
from xlfuncs.tournaments.push_fold.charts import Chart, SolvedTable

# By how many are all-in already.
_SHEETS = (N_("Pushes"), N_("Calls"), N_("Overcalls"))
_ACROSS, _DOWN = 2, 3  # charts on a printed page
_CHART_ROWS = SIDE + 2
_LETTERS_A_LINE = 72
_STEPS_AT_EACH_END = 10


def _draw_seats(page: Page, solved: SolvedTable) -> int:
    """Returns the next free row."""
    styles, spot = page.styles, solved.spot
    chips, money = styles("cell", "chips"), styles("cell", "money")
    value = styles("result", "right", num_format="#,##0." + "0" * solved.money_decimals)
    in_blinds = [round(stack / solved.level.big_blind, 1) for stack in spot.stacks]
    blinds, antes = solved.posts
    columns = [
        (_("Chips"), spot.stacks, chips),
        (_("Big blinds"), in_blinds, styles("cell", "right", num_format="0.0")),
        (_("Blind"), blinds, chips),
        (_("Ante"), antes, chips),
        *([(_("Bounty"), spot.bounties, money)] if any(spot.bounties) else []),
        (_("Value"), solved.solution.values, value),
    ]
    page.section(2, "BCDEFGH"[: len(columns) + 1], _("In order of action"))
    page.headers(3, {"B": _("Player")})
    for seat in range(solved.table.players):
        page.text(f"B{4 + seat}", solved.table.label(seat), styles("cell"))
    for letter, (heading, numbers, look) in zip("CDEFGH", columns, strict=False):
        page.headers(3, {letter: heading})
        page.sheet.write_column(f"{letter}4", numbers, look)
    return 4 + solved.table.players


def _draw_table_page(page: Page, solved: SolvedTable, facts: Sequence[str]) -> None:
    styles = page.styles
    page.title(_("Push or fold"))
    row = _draw_seats(page, solved)
    page.section(row, "BC", _("Prizes"))
    paid = enumerate(filter(None, solved.spot.prizes), 1)
    steps = [list(step) for _prize, step in groupby(paid, key=lambda place: place[1])]
    # Of a long ladder, the top and the bottom say the most.
    if len(steps) > 2 * _STEPS_AT_EACH_END:
        del steps[_STEPS_AT_EACH_END:-_STEPS_AT_EACH_END]
    for step in steps:
        row += 1
        (first, prize), (last, _prize) = step[0], step[-1]
        places = ordinal(first) if first == last else f"{ordinal(first)} to {ordinal(last)}"
        page.put(f"B{row}", places, styles("cell"))
        page.put(f"C{row}", prize, styles("cell", "money"))
    notes = (
        " ".join(facts),
        _(
            "Go all-in with the dark hands, and fold the pale ones. Amber hands are played some of "
            "the time. Suited hands are above the diagonal."
        ),
        _(
            "The charts hold for these stacks, blinds and prizes only, and assume that the others "
            "follow them too. Limps and small raises are left out."
        ),
    )
    for offset, note in enumerate(notes, 2):
        page.paragraph(f"B{row + offset}:G{row + offset}", note, styles("note", "wrap"))


def _draw_charts(page: Page, charts: Sequence[Chart]) -> None:
    styles = page.styles
    tops = range(0, _CHART_ROWS * math.ceil(len(charts) / _ACROSS), _CHART_ROWS)
    longest = max(len(chart.text.replace(",", ", ")) for chart in charts)
    for top in tops:
        page.height(top + 1, 32)
        page.height(top + 2, 4 + 12 * math.ceil(longest / _LETTERS_A_LINE))
        for row in range(top + 3, top + 3 + SIDE):
            page.height(row, 17)
    for number, chart in enumerate(charts):
        down, across = divmod(number, _ACROSS)
        grid = HandGrid(tops[down] + 2, across * (SIDE + 1))
        page.text(grid.line(-2), chart.heading, styles("section", text_wrap=True))
        text = chart.text.replace(",", ", ")
        page.text(grid.line(-1), text, styles("note", "wrap", font_size=9))
        for hand, weight in enumerate(chart.weights):
            look = hand_grid.ALWAYS if weight == 1 else hand_grid.SOMETIMES if weight else {}
            page.text(grid.cell(hand), NAMES[hand], hand_grid.cell_style(styles, hand, **look))
    page.sheet.set_h_pagebreaks(list(tops[_DOWN::_DOWN]))
    page.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _draw_list(page: Page, charts: Sequence[Chart]) -> None:
    page.title(_(page.name))
    look = page.styles("cell", text_wrap=True)
    for row, chart in enumerate(charts, 2):
        page.paragraph(f"C{row}", chart.text.replace(",", ", "), look)
        page.text(f"B{row}", chart.heading, look)


def _draw(
    solved: SolvedTable, charts: Sequence[Chart], facts: Sequence[str], workbook: Workbook
) -> None:
    workbook.set_properties({"title": _("Push or fold")})
    styles = Styles(workbook)
    new_page = partial(Page, workbook, styles, protect=False)
    _draw_table_page(new_page(N_("Table"), (26, *[12] * 6)), solved, facts)
    for all_in, name in enumerate(_SHEETS):
        alike = [chart for chart in charts if len(chart.decision.facing) == all_in]
        # A full table has 84 overcalls, nearly all of a few top hands.
        if all_in == 2 and len(alike) > 2 * _ACROSS * _DOWN:
            _draw_list(new_page(name, (64, 44), one_page=False), alike)
        elif alike:
            widths = [*[hand_grid.COLUMN_WIDTH] * SIDE, 3] * _ACROSS
            page = new_page(name, widths, margin=False, one_page=False)
            page.print_only(f"A1:AA{_CHART_ROWS * math.ceil(len(alike) / _ACROSS)}")
            _draw_charts(page, alike)


def build(solved: SolvedTable, charts: Sequence[Chart], facts: Sequence[str]) -> bytes:
    """`facts` are sentences on what was solved for."""
    return build_as_drawn(partial(_draw, solved, charts, facts))
