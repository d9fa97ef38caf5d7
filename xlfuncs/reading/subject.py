"""What a league, a log or a table of stacks tells the reader about itself."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from xlfuncs.reading.vocabulary import Vocabulary


def _is_numbered(text: str) -> bool:
    """`Week 2` or `March 2026`."""
    return re.fullmatch(r"[^\W\d]+ ?#?\d+", text) is not None


def _never(_text: str) -> bool:
    return False


@dataclass(frozen=True)
class Subject:
    """All but `words` may be left out."""

    words: Vocabulary
    # Whether a row with these roles, each with its column, heads the table that is wanted.
    is_enough: Callable[[Mapping[str, int]], bool] = bool
    # The roles that hold no numbers. A header that only its words match must fit its cells.
    text_roles: tuple[str, ...] = ("date",)
    # Says what each row is about, and holds the label of a total.
    name_role: str = ""
    # Names a run of rows, and so may stand alone in a row.
    group_role: str = ""
    # A row that has a place or a date here is no total, though a word in it may say so.
    anchor_role: str = ""
    # The figures that matter most: a total must fit them, and a second such column is a question.
    main_role: str = ""
    # Columns of a list of their own beside the table, which runs past titles and totals.
    side_roles: tuple[str, ...] = ()
    # Whether a text that is alone in the column of names is a title.
    is_title: Callable[[str], bool] = _is_numbered
    # Whether a title heads a part of one event, as `Table 2` does.
    names_part: Callable[[str], bool] = _never
    # Whether a name is the label of a single figure that is written under the table.
    labels_figure: Callable[[str], bool] = _never
    # Other words that the label of a total may hold: the `week` of `Week 2 total`.
    beside_total: frozenset[str] = frozenset()

    @property
    def label_roles(self) -> tuple[str, ...]:
        """The roles whose cells are never added up."""
        return (self.name_role, self.group_role, self.anchor_role, *self.text_roles)
