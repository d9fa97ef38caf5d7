"""The Details sheet: the figures of other models of risk, and the choices behind them."""

from collections.abc import Sequence
from operator import attrgetter

from xlsxwriter import Workbook

from xlfuncs.bankroll.figures.sample import DIGITS, FEWEST_GAMES
from xlfuncs.templates.kit import N_, Page, Styles, _, literal
from xlfuncs.templates.tracker import settings
from xlfuncs.templates.tracker.looks import MONEY, SIGNED, WHOLE, chance_format
from xlfuncs.templates.tracker.risk import RiskCells
from xlfuncs.templates.tracker.sample import Judged


def add_page(workbook: Workbook, styles: Styles) -> Page:
    return Page(workbook, styles, N_("Details"), [46, 16, 17])


def draw(page: Page, judged: Judged, risks: Sequence[RiskCells]) -> None:
    page.title(_("Risk in detail"))
    note = _("For the games that are chosen on the dashboard. Go by the first table.")
    page.put("B2", note, page.styles("note"))
    row = _draw_risks(page, judged, risks)
    row = _draw_swings(page, row, judged)
    page.section(row, "BCD", _("Your choices"))
    hints = {
        settings.WITHDRAWAL: _("optional"),
        settings.KELLY_MULTIPLIER: _("0.5 is half Kelly"),
        settings.GAMES_AHEAD: _("for value at risk"),
        settings.CONFIDENCE: "",
    }
    for its_row, (number, hint) in enumerate(hints.items(), row + 1):
        page.put(f"B{its_row}", _(number.label), page.styles("cell"))
        page.number_input(f"C{its_row}", number)
        page.put(f"D{its_row}", hint, page.styles("note", "cell", "left", indent=1))


def _draw_risks(page: Page, judged: Judged, risks: Sequence[RiskCells]) -> int:
    """Returns the first free row."""
    funded, enough, chance = judged.is_funded, judged.is_enough, chance_format()
    # Label, defined name, field of RiskCells, what it needs, and number format.
    uncertain = (
        (_("Win rate per game so far"), "WinRate", "win_rate", "TRUE", SIGNED),
        (_("Risk of ruin"), "RuinUncertain", "headline.chance", funded, chance),
        (
            _("Bankroll for the risk you accept"),
            "NeededUncertain",
            "headline.needed",
            enough,
            WHOLE,
        ),
        (_("Average stake for that risk"), "StakeUncertain", "headline.stake", funded, MONEY),
    )
    certain = (
        (_("Risk of ruin, from your own results"), "RuinHistory", "ruin_history", funded, chance),
        (_("Risk of ruin, by the normal formula"), "RuinNormal", "ruin_normal", funded, chance),
        (_("Bankroll needed, own results"), "NeededHistory", "needed_history", enough, WHOLE),
        (_("Bankroll needed, normal formula"), "NeededNormal", "needed_normal", enough, WHOLE),
        (_("Value at risk, by the normal formula"), "ValueAtRisk", "value_at_risk", enough, WHOLE),
        (_("Kelly stake, as an average buy-in"), "KellyBuyIn", "kelly", funded, MONEY),
        (_("Move down below a bankroll of"), "MoveDownBelow", "move_down", enough, WHOLE),
    )
    top = 3
    for heading, lines in (
        (_("Allowing that your win rate is uncertain"), uncertain),
        (_("If your win rate so far is the true one"), certain),
    ):
        page.headers(top + 1, {"B": heading, "C": _("As you play"), "D": _("With withdrawal")})
        for row, (label, name, field, needs, pattern) in enumerate(lines, top + 2):
            page.put(f"B{row}", label, page.styles("cell"))
            for column, risk in zip("CD", risks, strict=True):
                shown = f'=IF(AND({risk.is_shown},{needs}),{attrgetter(field)(risk)},"")'
                page.put(f"{column}{row}", shown, page.styles("cell", "right", num_format=pattern))
            page.define(name, f"C{row}:D{row}")
        top += len(lines) + 2
    return top


def _draw_swings(page: Page, top: int, judged: Judged) -> int:
    games, mean = judged.games, judged.mean
    needed = (
        f"MAX(ROUNDUP(NORMSINV(0.975)^2*{judged.variance}/{mean}^2,0),"
        f"IF(ABS({mean})<={judged.margin},{games}+1,{FEWEST_GAMES}))"
    )
    can_tell = f"AND({judged.is_enough},NOT({judged.is_steady}),ROUND({mean},{DIGITS})<>0)"
    so_far, in_use = (f"SQRT({each})" for each in (judged.observed_variance, judged.variance))
    many = f"[>1000000]{literal(_('over a million'))};{WHOLE}"
    lines = (
        (_("Standard deviation per game, so far"), "ObservedStdDev", f"{games}>1", so_far, MONEY),
        (_("The same, at least as your fields imply"), "StdDev", f"{games}>1", in_use, MONEY),
        (_("Games needed to know, at this win rate"), "GamesNeeded", can_tell, needed, many),
    )
    page.section(top, "BCD", _("Swings"))
    for row, (label, name, is_shown, figure, pattern) in enumerate(lines, top + 1):
        page.put(f"B{row}", label, page.styles("cell"))
        style = page.styles("cell", "right", num_format=pattern)
        page.put(f"C{row}", f'=IF({is_shown},{figure},"")', style, name)
        page.put(f"D{row}", "", style)
    return top + len(lines) + 1
