"""Where a line chart's marks go. The template draws them, in percent, so that it fits any width."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from xlfuncs.translation import number

_MOST_STEPS = 6


class Chart(NamedTuple):
    lines: dict[str, str]  # name -> the points of an SVG polyline
    bands: list[str]  # the points of polygons
    levels: list[tuple[float, str, bool]]  # (percent from the top, label, whether it is zero)


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(span / _MOST_STEPS))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit * _MOST_STEPS >= span)


def _label(level: float, step: float) -> str:
    for size, letter in ((1e6, "M"), (1e3, "k")):
        if step >= size and level:
            return number(level / size, ",.0f") + letter
    return number(level, ",.0f" if step >= 1 else ".2f")


def line_chart(
    along: Sequence[float],
    lines: Mapping[str, Sequence[float]],
    bands: Sequence[tuple[Sequence[float], Sequence[float]]] = (),
) -> Chart:
    """Each line, and each edge of a band, has a figure for each of `along`, which rises."""
    edges = [edge for band in bands for edge in band]
    figures = [0.0, *(figure for line in (*lines.values(), *edges) for figure in line)]
    lowest, highest = min(figures), max(max(figures), min(figures) + 0.05)
    step = _round_step(highest - lowest)
    levels = [n * step for n in range(math.ceil(lowest / step), math.floor(highest / step) + 1)]
    width = (along[-1] - along[0]) or 1

    def from_top(figure: float) -> float:
        return round(100 * (highest - figure) / (highest - lowest), 2)

    def points(line: Sequence[float]) -> list[str]:
        pairs = zip(along, line, strict=True)
        return [f"{100 * (x - along[0]) / width:.2f},{from_top(y)}" for x, y in pairs]

    return Chart(
        {name: " ".join(points(line)) for name, line in lines.items()},
        [" ".join([*points(low), *reversed(points(high))]) for low, high in bands],
        [(from_top(level), _label(level, step), level == 0) for level in levels],
    )
