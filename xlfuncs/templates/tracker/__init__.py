"""bankroll-tracker.xlsx: a log of results, and a dashboard of profit and risk."""

from xlsxwriter import Workbook

from xlfuncs.bankroll.tracker.layout import FIRST_ROW, FRESH_ROOM, HEADER_ROW
from xlfuncs.formats.xlsx import filled_down
from xlfuncs.formats.xlsx.draft import Draft
from xlfuncs.formats.xlsx.package import Package
from xlfuncs.templates.kit import Styles, Workings, _, build_with_results
from xlfuncs.templates.tracker import (
    about,
    breakdown,
    calculator,
    dashboard,
    details,
    groups,
    kind_words,
    log,
    risk,
    risk_panel,
    rows,
    sample,
    settings,
    stakes,
    summary,
)
from xlfuncs.templates.tracker.addresses import DRAWN_ROWS, LOG, ROWS


def build() -> bytes:
    """A short tracker is drawn, and then grown in the way that an import grows one."""
    draft = Draft(Package(build_with_results(_draw), "the tracker"))
    drawn, last = HEADER_ROW + DRAWN_ROWS, HEADER_ROW + FRESH_ROOM
    filled_down.lengthen(draft, _(ROWS), last)
    filled_down.fill(draft, _(LOG), drawn, range(FIRST_ROW + DRAWN_ROWS, last + 1))
    return draft.packed()


def _draw(workbook: Workbook) -> None:
    workbook.set_properties({"title": _("Bankroll tracker")})
    styles = Styles(workbook)
    pages = {
        module: module.add_page(workbook, styles)
        for module in (dashboard, log, breakdown, details, settings, calculator)
    }
    workings = Workings(workbook, styles)

    whole_log = summary.work_out(workings)
    judged = sample.work_out(workings, whole_log)
    risks = risk.work_out(workings, judged)
    move = stakes.work_out(workings, whole_log, judged)
    words = kind_words.work_out(workings)
    tables = groups.work_out(workings, whole_log)

    dashboard.draw(pages[dashboard], workings, whole_log, tables.kinds)
    risk_panel.draw(pages[dashboard], whole_log, judged, risks[0], move)
    details.draw(pages[details], judged, risks)
    log.draw(pages[log], whole_log)
    breakdown.draw(pages[breakdown], tables, whole_log.risk_menu)
    settings.draw(pages[settings])
    calculator.draw(pages[calculator], workings)
    rows.draw(workbook, styles, whole_log, words, judged)
    about.draw(workbook, styles)
