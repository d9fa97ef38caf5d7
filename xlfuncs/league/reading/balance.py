"""Whether nights pay out what was paid in, less a steady cut for the house or a season pot."""

from dataclasses import dataclass

import numpy as np

from xlfuncs.engine.arrays import Bools, Floats

CLOSE = 0.011
_LARGEST_SHARE = 0.5
# Hosts round a share of the pot to a coin or a note.
_ROUNDINGS = (1.0, 5.0, 10.0)
_CUTS_TRIED = 12


@dataclass(frozen=True)
class Cut:
    description: str  # empty for none
    fits: Bools  # for each night, whether it keeps back just that
    is_round: bool = True


def is_exact(paid_in: Floats, paid_out: Floats) -> Bools:
    """Prizes may each have been rounded to the cent."""
    exact: Bools = np.abs(paid_in - paid_out) < 3 * CLOSE
    return exact


def _share_fits(kept: Floats, paid_in: Floats, share: float) -> Bools:
    miss = np.abs(kept - share * paid_in)
    fits: Bools = miss < 3 * CLOSE
    for unit in _ROUNDINGS:
        is_rounded = (np.abs(kept % unit) < CLOSE) | (np.abs((paid_in - kept) % unit) < CLOSE)
        fits |= is_rounded & (miss < unit) & (miss <= 0.03 * paid_in)
    return fits


def _is_multiple(amount: float, unit: float) -> bool:
    return abs(amount / unit - round(amount / unit)) < 1e-6


def steadiest_cut(paid_in: Floats, paid_out: Floats, heads: dict[str, Floats]) -> Cut:
    """The cut that most nights share. `heads` counts each night's players, or its entries."""
    kept = paid_in - paid_out
    is_cut = (kept >= 3 * CLOSE) & (kept <= _LARGEST_SHARE * paid_in + CLOSE)
    cuts = [Cut("", is_exact(paid_in, paid_out))]
    for night in np.flatnonzero(is_cut)[:_CUTS_TRIED].tolist():
        share = round(kept[night] / paid_in[night], 4)
        for unit, counts in {**heads, "night": np.ones(len(kept))}.items():
            each = kept[night] / counts[night]
            fits = is_cut & (np.abs(kept - each * counts) < 3 * CLOSE)
            cuts.append(
                Cut(
                    f"{each:,.2f} for each {unit}",
                    fits,
                    _is_multiple(each, 5 if unit == "night" else 0.5),
                )
            )
        for tried in dict.fromkeys((share, round(share * 20) / 20, round(share, 2))):
            fits = is_cut & _share_fits(kept, paid_in, tried)
            cuts.append(Cut(f"{100 * tried:.4g}%", fits, _is_multiple(tried, 0.05)))
    return max(
        cuts,
        key=lambda cut: (cut.fits.sum(), not cut.description, cut.is_round, "%" in cut.description),
    )
