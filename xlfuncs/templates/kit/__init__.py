"""The one way to lay out a page, name a cell, style it and store its result."""

from xlfuncs.templates.kit.about import add_about_sheet
from xlfuncs.templates.kit.cells import Cells, define_names, sheet_prefix
from xlfuncs.templates.kit.charts import Series, add_chart
from xlfuncs.templates.kit.inputs import (
    LARGEST_INPUT,
    InputCheck,
    NumberInput,
    Rule,
    Typed,
    date_rule,
    length_rule,
    list_rule,
    not_a_number,
    number_rule,
)
from xlfuncs.templates.kit.page import Notice, Page, Tone
from xlfuncs.templates.kit.stored_results import build_as_drawn, build_with_results
from xlfuncs.templates.kit.style import CHIPS_FORMAT, Styles
from xlfuncs.templates.kit.words import literal, money_text, ordinal, phrase
from xlfuncs.templates.kit.workings import (
    Workings,
    WorkingsTable,
    add_workings_page,
    ratio,
    read_payouts,
)
from xlfuncs.translation import N_, _, pgettext, speaking

__all__ = [
    "CHIPS_FORMAT", "LARGEST_INPUT", "N_", "Cells", "InputCheck", "Notice", "NumberInput", "Page",
    "Rule", "Series", "Styles", "Tone", "Typed", "Workings", "WorkingsTable", "_",
    "add_about_sheet", "add_chart", "add_workings_page", "build_as_drawn", "build_with_results",
    "date_rule", "define_names", "length_rule", "list_rule", "literal", "money_text",
    "not_a_number", "number_rule", "ordinal", "pgettext", "phrase", "ratio", "read_payouts",
    "sheet_prefix", "speaking",
]  # fmt: skip
