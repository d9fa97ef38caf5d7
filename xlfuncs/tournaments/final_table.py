"""One table's players, stacks and prizes."""

from dataclasses import dataclass

from xlfuncs.engine.arrays import Floats


@dataclass(frozen=True)
class FinalTable:
    """Each array has an item for each seat, but `prizes`, which has one for each place paid."""

    names: list[str]  # empty for a seat that has none
    stacks: Floats
    prizes: Floats
    heads: Floats | None
    # What the places pay that are below the last of these players.
    lower_prizes: tuple[float, ...] = ()
