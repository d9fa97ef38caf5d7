"""A row per night, with all its players in one cell, in the order in which they finished."""

from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts import labels
from xlfuncs.league.reading.layouts.reshaped import Line, Reshaped
from xlfuncs.league.reading.layouts.view import PlacedCell, View, is_most

# Two words with a comma between them may be one name.
_FEWEST_NAMES = 3


def _names(spot: PlacedCell) -> list[PlacedCell]:
    parts = labels.SEPARATOR.split(spot.text.replace(">", ","))
    return [spot.holding(part) for part in parts if labels.is_name(part)]


def _results(cell: PlacedCell, role: str) -> list[Line]:
    names = _names(cell)[:: -1 if role == "exit_order" else 1]
    return [(name, {"Place": name.holding(float(n))}) for n, name in enumerate(names, 1)]


def reshape(view: View) -> Reshaped | None:
    for header in view.first_lines:
        captions = view.labels(header)
        night = next((at for at, c in captions.items() if labels.heads_nights(c.cell)), 0)
        for at, caption in captions.items() if night else ():
            role = words.suggested_role(caption.text)
            if role not in ("place", "exit_order"):
                continue
            lines = [line for line in view.after(header) if at in view.lines[line]]
            if is_most(len(_names(view.spot(line, at))) >= _FEWEST_NAMES for line in lines[:40]):
                long = Reshaped.of(view.sheet, "a row per night, with its players in order")
                for line in lines:
                    long.add_night(view.spot(line, night), _results(view.spot(line, at), role))
                return long
    return None
