"""The Settings sheet, and the other numbers that the owner may set."""

from xlsxwriter import Workbook

from xlfuncs.bankroll.figures.plan import USUAL_ENTRANTS, Plan
from xlfuncs.bankroll.records import GAME_KINDS
from xlfuncs.bankroll.tracker import layout
from xlfuncs.bankroll.tracker.layout import OWN_KINDS, PLAN_SETTINGS, NumberSetting
from xlfuncs.templates.kit import N_, Cells, NumberInput, Page, Styles, _, length_rule
from xlfuncs.templates.tracker.looks import MONEY, WHOLE

SETTINGS = N_("Settings")
# In the order of the kinds in bankroll.records.
ALL_GAMES_WORD = N_("All games")
GAME_WORDS = (N_("Cash"), N_("Tournament"), N_("Sit & Go"), N_("Other"))
TRANSFER_WORDS = (N_("Deposit"), N_("Withdrawal"), N_("Adjustment"))
EXAMPLE_MARK, CASH_SITE, TOURNAMENT_SITE = N_("Example"), N_("Card club"), N_("Online")
# Formulas and xlfuncs find these words by their place, in two hidden columns.
_KINDS = (ALL_GAMES_WORD, *GAME_WORDS, *TRANSFER_WORDS)
_OF_EXAMPLES = (EXAMPLE_MARK, CASH_SITE, TOURNAMENT_SITE)
KIND_WORDS = Cells(SETTINGS, "E", 2, len(_KINDS))
EXAMPLE_WORDS = Cells(SETTINGS, "F", 2, len(_OF_EXAMPLES))

_AMOUNT = N_("an amount of 0 or more, or empty")
_SHARE = "0.0#%"


def _input(
    setting: NumberSetting, label: str, default: float | None, wanted: str, pattern: str = MONEY
) -> NumberInput:
    name, least, most, whole, _may_be_empty = setting
    return NumberInput(name, label, default, least, most, wanted, pattern, whole)


STARTING_BANKROLL = _input(layout.STARTING_BANKROLL, N_("Starting bankroll"), None, _AMOUNT)
TRIAL_BANKROLL = _input(layout.TRIAL_BANKROLL, N_("Another bankroll to try"), None, _AMOUNT)
WITHDRAWAL = _input(PLAN_SETTINGS["withdrawal"], N_("Withdrawal per game"), None, _AMOUNT)
ACCEPTED_RISK = _input(
    PLAN_SETTINGS["risk"], N_("Risk of ruin you accept"), Plan.risk, N_("from 0.01% to 99%"), _SHARE
)
KELLY_MULTIPLIER = _input(
    PLAN_SETTINGS["kelly"], N_("Kelly multiplier"), Plan.kelly, N_("from 0.01 to 1"), "0.00"
)
GAMES_AHEAD = _input(
    PLAN_SETTINGS["horizon"],
    N_("Games ahead"),
    Plan.horizon,
    N_("a whole number from 1 to a million"),
    WHOLE,
)
CONFIDENCE = _input(
    PLAN_SETTINGS["confidence"],
    N_("Value-at-risk confidence"),
    Plan.confidence,
    N_("from 50% to 99.99%"),
    _SHARE,
)
LAST_GAMES = _input(
    PLAN_SETTINGS["last"],
    N_("Only the last so many games"),
    None,
    N_("a whole number from 1 to a million, or empty"),
    WHOLE,
)
RISK_INPUTS = (TRIAL_BANKROLL, WITHDRAWAL, ACCEPTED_RISK, KELLY_MULTIPLIER, GAMES_AHEAD, CONFIDENCE)
ENTRANTS = _input(
    layout.USUAL_ENTRANTS,
    N_("The usual entrants on Settings"),
    None,
    N_("whole numbers from 0 to a million, or empty"),
    WHOLE,
)


def add_page(workbook: Workbook, styles: Styles) -> Page:
    return Page(workbook, styles, SETTINGS, [26, 22])


def draw(page: Page) -> None:
    styles = page.styles
    note, typed = styles("note", text_wrap=True), styles("input", "text", "right")
    page.title(_("Settings"))
    page.section(2, "BC", _("Your money"))
    about_money = _(
        "The starting bankroll is what you had before the first row of the log. "
        "Keep the whole log in one currency."
    )
    page.paragraph("B3:C3", about_money, note)
    page.put("B4", _(STARTING_BANKROLL.label), styles("cell"))
    page.number_input("C4", STARTING_BANKROLL)
    page.put("B5", _("Currency, such as EUR"), styles("cell"))
    rule = length_rule(_("Type a short code, such as EUR."), 8)
    page.inputs(page.cells("C", 5), [], typed, rule, layout.CURRENCY)

    page.section(6, "BC", _("Your own kinds of game"))
    about_kinds = _(
        "Name a game or a stake, such as Live 1/2, to choose it in the log and see it by itself "
        "on the dashboard."
    )
    page.paragraph("B7:C7", about_kinds, note)
    own_kinds = page.cells("C", 8, OWN_KINDS)
    for number, row in enumerate(own_kinds.rows, 1):
        page.put(f"B{row}", _("Kind {number}").format(number=number), styles("cell"))
    rule = length_rule(_("Use up to 20 letters."), 20)
    page.inputs(own_kinds, [], typed, rule, layout.OWN_KIND_NAMES)
    _draw_entrants(page, own_kinds)
    page.sheet.set_selection("C4")

    for name, cells, words in (
        (layout.KIND_WORDS, KIND_WORDS, _KINDS),
        (layout.EXAMPLE_WORDS, EXAMPLE_WORDS, _OF_EXAMPLES),
    ):
        page.sheet.write_column(f"{cells.column}{cells.first_row}", map(_, words))
        page.sheet.set_column(f"{cells.column}:{cells.column}", None, None, {"hidden": True})
        page.define(name, cells.local)
    room = f"{KIND_WORDS.column}{KIND_WORDS.rows[-1] + 2}"
    page.put(room, layout.HEADER_ROW + layout.FRESH_ROOM, styles(), layout.LAST_ROW_WITH_ROOM)


def _draw_entrants(page: Page, own_kinds: Cells) -> None:
    top, styles = own_kinds.rows[-1] + 1, page.styles
    page.section(top, "BC", _("Usual entrants"))
    about = _(
        "For games whose row gives no Entrants. Larger fields have larger swings. Type 0 for a "
        "kind that is no tournament. If empty, it counts as Tournament where over three games in "
        "four are losses."
    )
    page.paragraph(f"B{top + 1}:C{top + 1}", about, styles("note", text_wrap=True))
    own = [f"=IF(ISTEXT(C{row}),C{row},B{row})" for row in own_kinds.rows]
    labels = [*map(_, GAME_WORDS[1:]), *own]
    cells = page.cells("C", top + 2, len(labels))
    for row, label in zip(cells.rows, labels, strict=True):
        page.put(f"B{row}", label, styles("cell"))
    usual = [USUAL_ENTRANTS.get(kind, "") for kind in GAME_KINDS[1:]]
    page.inputs(cells, usual, styles("input", "whole"), ENTRANTS.rule, ENTRANTS.name)
