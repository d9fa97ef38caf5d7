"""A currency sign on cells that stay numbers."""

from collections.abc import Sequence

from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.kit import Page

# A number format cannot be read from a cell, so each sign needs a rule. Any sign shows in texts.
_SIGNS = ("$", "€", "£", "R$", "¥", "₹")


def show_sign(page: Page, game: DealGame, spare_cell: str, ranges: Sequence[str]) -> None:
    """The sign is kept unseen in `spare_cell`, as Google Sheets' rules see one sheet only."""
    page.put(spare_cell, f"={game.sign}", page.styles(num_format=";;;"))
    kept = f"${spare_cell[0]}${spare_cell[1:]}"
    for sign in _SIGNS:
        rule = {
            "type": "formula",
            "criteria": f'={kept}="{sign}"',
            "format": page.workbook.add_format({"num_format": f'"{sign}"#,##0.00'}),
            "multi_range": " ".join(ranges),
        }
        page.sheet.conditional_format(ranges[0], rule)
