"""Putting the league workbook together."""

from functools import partial
from importlib.util import find_spec

from xlsxwriter import Workbook

from xlfuncs.formats.sheet import Document, as_text
from xlfuncs.templates.kit import (
    N_,
    Page,
    Styles,
    Tone,
    Workings,
    _,
    add_about_sheet,
    add_workings_page,
    build_as_drawn,
    build_with_results,
)
from xlfuncs.templates.league import chat, entry_pages, figure_pages, rules_page
from xlfuncs.templates.league.about import about_sections
from xlfuncs.templates.league.chart import season_lines
from xlfuncs.templates.league.layout import Contents
from xlfuncs.templates.league.messages import choose_banner
from xlfuncs.templates.league.payments import settle_night
from xlfuncs.templates.league.ranking import rank_players
from xlfuncs.templates.league.season import work_out_season
from xlfuncs.templates.league.settings import Settings, Slips, read_roster


def _draw(workbook: Workbook, contents: Contents) -> None:
    workbook.set_properties({"title": _("Poker league")})
    styles = Styles(workbook)
    add_page = partial(Page, workbook, styles)
    standings = add_page(
        N_("Standings"), figure_pages.STANDINGS_WIDTHS, landscape=True, one_page=False
    )
    # Unprotected, so that its rows can be sorted and deleted.
    results = add_page(N_("Results"), entry_pages.RESULTS_WIDTHS, one_page=False, protect=False)
    night = add_page(N_("Night"), figure_pages.NIGHT_WIDTHS, one_page=False)
    texts = add_page(N_("Chat"), chat.WIDTHS)
    players = add_page(N_("Players"), entry_pages.PLAYERS_WIDTHS)
    rules = add_page(N_("Rules"), rules_page.WIDTHS, one_page=False)
    pot = add_page(N_("Pot"), figure_pages.POT_WIDTHS)
    final = add_page(N_("Final"), figure_pages.FINAL_WIDTHS)
    add_about_sheet(workbook, styles, _("Poker league"), about_sections())
    workings = Workings(workbook, styles)
    rows_page = add_workings_page(workbook, styles, N_("Row workings"), [13] * 40)

    names, guests = entry_pages.draw_players(players, contents)
    typed_results = entry_pages.draw_results(results, contents, names)
    slips = Slips()
    settings = Settings(workings, rules_page.draw_rules(rules, contents, names), slips)
    roster = read_roster(workings, names, guests, slips)
    season = work_out_season(workings, rows_page, typed_results, settings, roster, slips)
    leaders = rank_players(season)
    title, summary = chat.summarise(season)
    banner = choose_banner(season, slips, summary)
    payments = settle_night(season, figure_pages.draw_night_choice(night, season), banner.must_fix)

    for page, address in (
        (standings, figure_pages.STANDINGS_MESSAGE),
        (players, entry_pages.PLAYERS_MESSAGE),
        (rules, rules_page.MESSAGE),
        (pot, figure_pages.POT_MESSAGE),
        (final, figure_pages.FINAL_MESSAGE),
    ):
        page.height(2, entry_pages.MESSAGE_HEIGHT)
        page.message(address, banner.text, banner.tone)
    standings.define("Message", "B2")
    rules.freeze(2)
    rules.sheet.fit_to_pages(1, 2)
    typed_results.show_message(banner.text, banner.tone, banner.faulty_row)
    figure_pages.draw_standings(standings, season, leaders, title, season_lines(season, leaders))
    figure_pages.draw_night(night, season, payments)
    figure_pages.draw_pot(pot, season)
    figure_pages.draw_final(final, season, leaders)
    standings_text = chat.standings_text(season, leaders, (title, summary), banner.must_fix)
    chat.draw_chat(texts, standings_text, chat.payments_text(payments))


def build(contents: Contents | None = None) -> bytes:
    """An empty league, or one that holds these contents."""
    draw = partial(_draw, contents=contents or {})
    # Windows on Arm has no IronCalc. There the figures appear when Excel opens the file.
    return build_with_results(draw) if find_spec("ironcalc") else build_as_drawn(draw)


def stored_message(document: Document) -> tuple[str, Tone]:
    """What a workbook that was just built shows above its standings."""
    tone, text = (document.sheets[0].cell(2, column) for column in (1, 2))
    return as_text(text), Tone(int(tone)) if isinstance(tone, float) else Tone.PLAIN
