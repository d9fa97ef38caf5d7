"""Tables in plain text, whose columns are lined up with spaces."""

import re
from collections.abc import Mapping

from xlfuncs.formats.sheet import Sheet
from xlfuncs.league.reading import labels

_FIELD = re.compile(r"\S+(?: \S+)*")


def lined_up(sheet: Sheet, lines: Mapping[int, str]) -> Sheet | None:
    """The cells of text in which two spaces or more part the columns, if a line is a header."""
    own, starts = Sheet(sheet.file, sheet.name, delimiter=","), []
    for row, line in lines.items():
        fields = list(_FIELD.finditer(line.expandtabs())) if re.search(r"\w", line) else []
        if len(fields) > 1 and any(labels.heads_players(found[0]) for found in fields):
            starts = [found.span() for found in fields]
        for index, found in enumerate(fields):
            # Where a cell is blank, each goes under the nearest header.
            if 1 < len(fields) < len(starts):
                index = min(
                    range(len(starts)), key=lambda n: abs(sum(starts[n]) - sum(found.span()))
                )
            own.columns[index + 1][row] = found[0]
    return own if starts else None
