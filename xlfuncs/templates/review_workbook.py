"""A review of hand histories, with the costliest decision first. It holds no formulas."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from xlfuncs.templates.kit import Page, Styles, build_as_drawn
from xlfuncs.templates.kit.style import BAD, BAD_TINT
from xlfuncs.tournaments.hands.review import DEEPEST, Review, Row, mark_word

_HEADER_ROW = 4


class _Column(NamedTuple):
    heading: str
    width: float
    value: Callable[[Row], str | float | None]
    number_format: str = ""  # empty for text


_HAND = (
    _Column("Hand", 21, lambda row: row.number),
    _Column("Time", 19, lambda row: row.time),
    _Column("Players", 10, lambda row: row.players, "0"),
    _Column("Big blinds", 12, lambda row: row.big_blinds, "0.0"),
    _Column("Seat", 9, lambda row: row.position),
    _Column("Cards", 9, lambda row: row.cards),
)
_ACTION = _Column("You", 9, lambda row: row.action)


def _draw_rows(page: Page, columns: Sequence[_Column], rows: Sequence[Row]) -> None:
    for index, column in enumerate(columns, 1):
        letter = xl_col_to_name(index)
        side = "right" if column.number_format else "left"
        # The indent keeps a heading clear of its filter's button.
        heading = page.styles("header", side, indent=2 if column.number_format else 1)
        page.put(f"{letter}{_HEADER_ROW}", column.heading, heading)
        if column.number_format:
            look = page.styles("cell", side, indent=2, num_format=column.number_format)
        else:
            look = page.styles("cell", side, indent=1)
        for number, row in enumerate(rows, _HEADER_ROW + 1):
            value = column.value(row)
            if isinstance(value, str):
                page.text(f"{letter}{number}", value, look)
            else:
                page.put(f"{letter}{number}", "" if value is None else value, look)
    page.freeze(_HEADER_ROW)
    page.sheet.autofilter(_HEADER_ROW - 1, 1, _HEADER_ROW - 1 + len(rows), len(columns))
    page.sheet.ignore_errors({"number_stored_as_text": "B1:B1048576"})


def _draw(review: Review, workbook: Workbook) -> None:
    workbook.set_properties({"title": "Push or fold review"})
    styles = Styles(workbook)

    def new_page(name: str, columns: Sequence[_Column], rows: Sequence[Row]) -> Page:
        widths = [column.width for column in columns]
        page = Page(workbook, styles, name, widths, landscape=True, one_page=False, protect=False)
        page.title(name)
        _draw_rows(page, columns, rows)
        return page

    figure = "#,##0." + "0" * review.decimals
    judged = (
        *_HAND,
        _Column("When", 23, lambda row: row.situation),
        _ACTION,
        _Column("Verdict", 11, lambda row: mark_word(row.mark)),
        _Column("Gain", 12, lambda row: row.gain, f"+{figure};-{figure};{figure}"),
        _Column("All-in with", 14, lambda row: row.share, "0%"),
        _Column("That range", 110, lambda row: row.range),
    )
    page = new_page("Decisions", judged, review.judged)
    page.text("B2", review.verdict, styles(bold=True))
    page.print_only(f"A1:L{_HEADER_ROW + len(review.judged)}")
    meaning = "Gain: how much more your choice was worth than the other."
    page.paragraph("B3:L3", f"{meaning} {review.assumption}", styles("note", "wrap"))
    for number, row in enumerate(review.judged, _HEADER_ROW + 1):
        if row.mark == "mistake":
            bad = styles("cell", "left", indent=1, bold=True, font_color=BAD, bg_color=BAD_TINT)
            page.text(f"J{number}", mark_word(row.mark), bad)

    others = (
        *_HAND,
        _ACTION,
        _Column("Why not", 66, lambda row: row.why_not),
        _Column(
            "Found in", 50, lambda row: str(replace(row.where, file=PurePath(row.where.file).name))
        ),
    )
    page = new_page("Not judged", others, review.not_judged)
    rule = f"Hero and all before must have folded or gone all-in, for up to {DEEPEST} big blinds."
    page.text("B2", rule, styles("note"))


def build(review: Review) -> bytes:
    return build_as_drawn(partial(_draw, review))
