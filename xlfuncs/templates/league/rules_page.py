"""The Rules sheet."""

import datetime
from dataclasses import dataclass, field

from xlsxwriter.format import Format

from xlfuncs.league import formula
from xlfuncs.league.chat import decimal_mark
from xlfuncs.templates.kit import (
    Cells,
    Page,
    Rule,
    _,
    length_rule,
    list_rule,
    pgettext,
)
from xlfuncs.templates.league import layout
from xlfuncs.templates.league.entry_pages import night_rule
from xlfuncs.templates.league.layout import Contents
from xlfuncs.templates.league.tags import UNSEEN, head_list, limits_rule, put_tag

WIDTHS = (23, 25, 44)
MESSAGE = "B2:C2"


def measure_names() -> list[str]:
    """In the order of MEASURES."""
    return [_("Points"), _("Profit"), _("Winnings"), _("Average")]


def language() -> str:
    return pgettext("language code", "en")


@dataclass
class RuleCells:
    """Each by the input's name."""

    cells: dict[str, Cells] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    choices: dict[str, list[str]] = field(default_factory=dict)


class _Form:
    """Rules from the top down: a tag, a label, the input and a note in each row."""

    def __init__(self, page: Page, contents: Contents) -> None:
        self.page, self._contents = page, contents
        self.found = RuleCells()
        self.row = 3

    def section(self, heading: str) -> None:
        self.page.section(self.row, "BCD", heading)
        self.row += 1

    def text(self, name: str, label: str, note: str, rule: Rule) -> None:
        look = self.page.styles("input", "text", "left", text_wrap=True)
        self._add(name, label, note, self._stated(name), look, rule)

    def number(self, name: str, label: str, note: str, number_format: str = "General") -> None:
        rule = limits_rule(layout.RULE_LIMITS[name])
        look = self.page.styles("input", "left", num_format=number_format)
        self._add(name, label, note, self._stated(name), look, rule)

    def choice(self, name: str, label: str, note: str, choices: list[str]) -> None:
        first = layout.CHOICES_DISTANCE
        listed = [self.page.cells(first + index, self.row) for index in range(len(choices))]
        for cell, choice in zip(listed, choices, strict=True):
            self.page.text(cell.local, choice, self.page.styles(num_format=UNSEEN))
        self.found.choices[name] = choices
        rule = list_rule(listed[0].through(listed[-1]), _("Pick one from the list."))
        chosen = choices[int(str(self._stated(name) or 0))]
        self._add(name, label, note, chosen, self.page.styles("input", "left"), rule)

    def unseen(self, name: str, value: object) -> None:
        put_tag(self.page, f"A{self.row}", name)
        self.page.put(f"C{self.row}", value, self.page.styles(), name)
        self.page.sheet.set_row(self.row - 1, None, None, {"hidden": True})
        self.row += 1

    def _stated(self, name: str) -> object:
        return next(iter(self._contents.get(name, ())), "")

    def _add(
        self, name: str, label: str, note: str, value: object, look: Format, rule: Rule
    ) -> None:
        page, row = self.page, self.row
        put_tag(page, f"A{row}", name)
        page.text(f"B{row}", label, page.styles("cell"))
        page.paragraph(f"D{row}", note, page.styles("note", text_wrap=True, indent=1))
        page.inputs(page.cells("C", row), [value], look, rule, name)
        self.found.cells[name], self.found.labels[name] = page.cells("C", row), label
        self.row += 1


def _points(form: _Form) -> None:
    form.section(_("Points"))
    form.choice(
        "PointsRule",
        _("Points for a place"),
        _(
            "Linear gives 1 for last place and 1 more for each place above. "
            "The About sheet explains the others."
        ),
        [_("Linear"), _("Table"), _("Square root"), _("Logarithm"), _("Own formula"), _("None")],
    )
    form.text(
        "PointsFormula",
        _("Own formula"),
        _(
            "Such as: field - place + 1 + 2*knockouts. It may also use rebuys, buy_in and "
            "functions such as sqrt. Type it without a leading =."
        ),
        length_rule(_("This is too long."), formula.LONGEST),
    )
    form.number("AttendancePoints", _("Points for attending"), _("On top of the place's points."))
    form.number("KnockoutPoints", _("Points for a knockout"), _("On top of the place's points."))
    form.number("BestNights", _("Count only the best"), _("How many nights. Blank: all count."))
    form.number("DropNights", _("Or drop the worst"), _("How many nights. Missed ones go first."))


def _money(form: _Form, players: Cells) -> None:
    amount = "#,##0.00"
    form.section(_("Money"))
    form.number("BuyInPrice", _("Buy-in"), _("All that a player pays to sit down."), amount)
    form.number("RebuyPrice", _("Rebuy"), _("Blank: the same as the buy-in."), amount)
    form.number("AddOnPrice", _("Add-on"), _("Blank: the same as the buy-in."), amount)
    form.number("BountyPrice", _("Bounty"), _("Paid for a knockout, out of the buy-ins."), amount)
    form.number(
        "SeasonPotShare", _("Season pot's share"), _("Of all that is paid in on a night."), "0.0%"
    )
    form.text(
        "PotKeeper",
        _("Who keeps the pot"),
        _("If blank or absent: the night's biggest winner."),
        list_rule(players, _("Pick a name from the Players sheet.")),
    )


def _ranking(form: _Form) -> None:
    form.section(_("Ranking"))
    form.choice("RankBy", _("Rank by"), _("Average is points per game."), measure_names())
    labels = (_("First tie-break"), _("Second tie-break"), _("Third tie-break"))
    notes = (_("Players who are still level share a rank."), "", "")
    choices = [_("None"), _("Wins"), _("Knockouts"), _("Best finish")]
    for name, label, note in zip(layout.TIE_BREAK_NAMES, labels, notes, strict=True):
        form.choice(name, label, note, choices)
    form.number("MinGames", _("Games needed"), _("With fewer, a player has no rank yet."))


def _final(form: _Form) -> None:
    form.section(_("Season final"))
    form.number("FinalPlayers", _("Seats"), _("Blank: everyone who has a rank."))
    form.number("FinalBase", _("Chips for everyone"), "", "#,##0")
    form.number("FinalPerPoint", _("Chips for each point"), "")


def _lists(form: _Form, contents: Contents) -> None:
    page, styles = form.page, form.page.styles
    form.section(_("Points table, and nights that count double"))
    heading_row = form.row + 1
    page.put(f"B{heading_row}", _("Place"), styles("header", "left"))
    head_list(page, "C", heading_row, "PointsTable", _("Points"), "left")
    head_list(page, "D", heading_row, "DoubleNights", _("Dates that count double"), "left")

    table = page.cells("C", heading_row + 1, layout.MOST_PLAYERS)
    for place, row in enumerate(table.rows, 1):
        page.put(f"B{row}", place, styles("cell", "left"))
    rule = limits_rule(layout.TABLE_LIMITS)
    page.inputs(
        table, contents.get("PointsTable", ()), styles("input", "left"), rule, "PointsTable"
    )

    doubled = page.cells("D", heading_row + 1, layout.MOST_NIGHTS)
    page.inputs(doubled, (), styles("input", "date"), night_rule(), "DoubleNights")
    for row, night in zip(doubled.rows, contents.get("DoubleNights", ()), strict=False):
        is_date = isinstance(night, datetime.datetime)
        page.put(f"D{row}", night, styles("input", "date" if is_date else "left"))
    form.found.cells |= {"PointsTable": table, "DoubleNights": doubled}
    page.print_only(f"A1:D{table.rows[-1]}")


def draw_rules(page: Page, contents: Contents, players: Cells) -> RuleCells:
    page.title(_("Rules"))
    form = _Form(page, contents)
    form.unseen(layout.VERSION_NAME, layout.VERSION)
    form.unseen("Language", language())
    form.unseen("DecimalMark", decimal_mark())
    form.section(_("League"))
    form.text(
        "LeagueName",
        _("Name"),
        _("It heads the standings and the chat text."),
        length_rule(_("This is too long."), 40),
    )
    _points(form)
    _money(form, players)
    _ranking(form)
    _final(form)
    _lists(form, contents)
    return form.found
