"""The About sheet."""

from collections.abc import Sequence

from xlsxwriter import Workbook

from xlfuncs.templates.kit.page import Page
from xlfuncs.templates.kit.style import Styles
from xlfuncs.translation import N_, _


def add_about_sheet(
    workbook: Workbook,
    styles: Styles,
    title: str,
    sections: Sequence[tuple[str, Sequence[str]]],
    version: tuple[str, int] | None = None,
) -> Page:
    """Headed paragraphs, narrow enough for a phone. `version` is a defined name and its number."""
    page = Page(workbook, styles, N_("About"), [56])
    page.title(title)
    row = 2
    for heading, paragraphs in sections:
        page.section(row, "B", heading)
        for offset, paragraph in enumerate(paragraphs, 1):
            page.paragraph(f"B{row + offset}", paragraph)
        row += len(paragraphs) + 1
    if version:
        name, number = version
        page.section(row, "B", _("Format version"))
        page.put(f"B{row + 1}", number, styles("left"), name)
    return page
