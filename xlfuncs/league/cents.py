"""Dividing money in whole cents, as the league workbook's formulas do."""

from collections.abc import Sequence

from xlfuncs.league.formula import round_half_up


def in_cents(amount: float) -> int:
    return int(round_half_up(100 * amount))


def equal_parts(cents: int, count: int) -> list[int]:
    """The first parts take the odd cents."""
    return [(cents + count - position) // count for position in range(1, count + 1)]


def ladder_prizes(pool: float, shares: Sequence[float], step: float) -> list[float]:
    """The lower prizes are rounded to the nearest step, and first place takes the rest.

    They are rounded down where first place would otherwise get less than second.
    """
    whole, unit = in_cents(max(0, pool)), in_cents(step)
    steps = [round(whole * share / sum(shares) / unit, 6) for share in shares[1:]]
    lower = [unit * int(count + 0.5) for count in steps]
    if lower and whole - sum(lower) < lower[0]:
        lower = [unit * int(count) for count in steps]
    return [cents / 100 for cents in (whole - sum(lower), *lower)]
