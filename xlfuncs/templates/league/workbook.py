"""Putting the league workbook together."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from xlsxwriter import Workbook

from xlfuncs.formats.sheet import Document, as_text
from xlfuncs.formats.xlsx import reader
from xlfuncs.formats.xlsx.package import Package
from xlfuncs.league.formula import PointsFormula
from xlfuncs.league.live.layout import Contents, room_for_results
from xlfuncs.templates.kit import (
    N_,
    Page,
    Styles,
    Tone,
    Workings,
    _,
    add_about_sheet,
    build_as_drawn,
    build_with_results,
)
from xlfuncs.templates.league import chat, entry_pages, figure_pages, night_page, rules_page
from xlfuncs.templates.league.about import about_sections
from xlfuncs.templates.league.chart import season_lines
from xlfuncs.templates.league.dues import Dues
from xlfuncs.templates.league.messages import choose_banner
from xlfuncs.templates.league.payments import settle_night
from xlfuncs.templates.league.points import draw_own_formula
from xlfuncs.templates.league.ranking import rank_players
from xlfuncs.templates.league.results import ResultRows
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.settings import Settings, Slips, read_roster


def _draw(workbook: Workbook, contents: Contents, own_formula: PointsFormula | None) -> None:
    workbook.set_properties({"title": _("Poker league")})
    styles = Styles(workbook)
    add_page = partial(Page, workbook, styles)
    standings = add_page(N_("Standings"), figure_pages.STANDINGS_WIDTHS, one_page=False)
    by_night = add_page(N_("By night"), figure_pages.BY_NIGHT_WIDTHS, landscape=True)
    # Unprotected, so that its rows can be sorted and deleted.
    results = add_page(N_("Results"), entry_pages.RESULTS_WIDTHS, one_page=False, protect=False)
    night = add_page(N_("Night"), night_page.WIDTHS)
    players = add_page(N_("Players"), entry_pages.PLAYERS_WIDTHS)
    rules = add_page(N_("Rules"), rules_page.WIDTHS, one_page=False)
    add_about_sheet(workbook, styles, _("Poker league"), about_sections(room_for_results(contents)))
    workings = Workings(workbook, styles)

    names, guests = entry_pages.draw_players(players, contents)
    typed_results = entry_pages.draw_results(results, contents, names)
    rows, slips = ResultRows(workings, typed_results), Slips()
    draw_own_formula(workings, rows, own_formula)
    settings = Settings(workings, rules_page.draw_rules(rules, contents, names), slips)
    roster = read_roster(workings, names, guests, slips)
    season = SeasonWorkings(workings, rows, settings, roster, slips)
    leaders = rank_players(season)
    title, summary = chat.summarise(season)
    banner = choose_banner(season, slips, summary)
    dues = Dues(season, night_page.draw_night_choice(night, season))
    payments = settle_night(season, dues, banner.must_fix)

    for page, address in (
        (standings, figure_pages.STANDINGS_MESSAGE),
        (by_night, figure_pages.BY_NIGHT_MESSAGE),
        (players, entry_pages.PLAYERS_MESSAGE),
        (rules, rules_page.MESSAGE),
    ):
        page.height(2, entry_pages.MESSAGE_HEIGHT)
        page.message(address, banner.text, banner.tone)
    standings.define("Message", "B2")
    rules.freeze(2)
    rules.sheet.fit_to_pages(1, 3)
    typed_results.show_message(banner.text, banner.tone, banner.faulty_row)

    printed, played = entry_pages.printed_rows(contents), len(set(contents.get("ResultDates", ())))
    standings.height(1, 32)
    standings.put("B1:J1", f"={title}", styles("title"))
    figure_pages.draw_standings(standings, season, leaders, season_lines(season, leaders), printed)
    text = chat.standings_text(season, leaders, (title, summary), banner.must_fix)
    figure_pages.show_chat_text(standings, "L17:O17", "L18:O29", text, "ChatText")
    figure_pages.draw_by_night(by_night, season, leaders, printed, played)
    night_page.draw_night(night, season, dues, payments, printed)


def build(contents: Contents | None = None, own_formula: PointsFormula | None = None) -> bytes:
    """An empty league, or one that holds these contents."""
    draw = partial(_draw, contents=contents or {}, own_formula=own_formula)
    # Windows on Arm has no IronCalc. There the figures appear when Excel opens the file.
    return build_with_results(draw) if find_spec("ironcalc") else build_as_drawn(draw)


def read_back(content: bytes, name: str) -> Document:
    """A workbook that was just built, without its workings, which are slow to read."""
    package = Package(content, name)
    return Document(Path(name), content, "xlsx", reader.read(package, [package.sheets[-1].name]))


def stored_message(document: Document) -> tuple[str, Tone]:
    """What a workbook that was just built shows above its standings."""
    tone, text = (document.sheets[0].cell(2, column) for column in (1, 2))
    return as_text(text), Tone(int(tone)) if isinstance(tone, float) else Tone.PLAIN
