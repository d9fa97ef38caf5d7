"""Knowing a workbook of standings that xlfuncs wrote, which is no part of a league's results."""

from xlfuncs.formats.sheet import Document

AUTHOR = "xlfuncs league"
SHEET_NAMES = ("Standings", "By night", "Chart", "Season", "Results")


def is_standings_workbook(document: Document) -> bool:
    package = document.package
    if package is None:
        return False
    about = package.related("", "core-properties")
    return any(AUTHOR.encode() in package.read(part) for part in about)
