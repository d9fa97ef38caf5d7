"""Results as they are typed in a chat: a line that names the night, then `1. Ana $70` and so on."""

import re

from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.sheet import as_text
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Line, Reshaped
from xlfuncs.league.reading.layouts.view import (
    PlacedCell,
    View,
    has_currency,
    without_points,
)
from xlfuncs.tables import places

_RESULT = re.compile(
    rf"(?P<place>(?:T-?)?\d{{1,3}}(?:{places.ENDING})?(?: {places.WORD})?)(?:\s*[-–.):]+\s*|\s+)"
    r"(?P<name>[^\W\d][^-–:(]*?(?:-[^\W\d][^-–:(]*?)?)"
    r"(?:[-–:( ]+(?P<figure>\D{0,3}\d[\d.,]*\s?[^\s)]*)\)?)?",
    re.IGNORECASE,
)


def _result(spot: PlacedCell) -> Line | None:
    found = _RESULT.fullmatch(places.with_numbers(spot.text))
    if not found or labels.is_night(spot.cell, short=False):
        return None
    name, figures = found["name"].strip(), {"Place": spot.holding(found["place"])}
    if after := found["figure"]:
        if without_points(after) != after:
            figures["Points"] = spot.holding(without_points(after))
        elif has_currency(after):
            figures["Prize"] = spot.holding(after)
        else:
            figures["Figure after the name"] = spot.holding(after)
    return spot.holding(name), figures


def reshape(view: View) -> Reshaped | None:
    if len(view.sheet.columns) > 2 or sum(
        len(cells) > 1 for cells in view.lines.values()
    ) * 2 > len(view.lines):
        return None
    nights: list[tuple[PlacedCell, list[Line]]] = []
    title = None
    for line, cells in view.lines.items():
        text = view.sheet.delimiter.join(map(as_text, cells.values()))
        spot = view.spot(line, min(cells)).holding(text)
        if (result := _result(spot)) is None:
            title = spot.holding(text.strip("#*_: "))
            continue
        starts_again = places.parse(result[1]["Place"].text) == (1, 1)
        if not nights or (starts_again and (title or len(nights[-1][1]) > 1)):
            nights.append((title or spot.holding(None), []))
        elif title:
            raise XlfuncsError.at(
                title.where,
                f'"{title.text[:40]}" is among the results, but is none; type it as "2. Ana"',
            )
        nights[-1][1].append(result)
        title = None
    if not any(len(results) > 1 for _, results in nights):
        return None
    long = Reshaped.of(view.sheet, "numbered lists of names")
    for label, results in nights:
        long.add_night(label, results)
    return long
