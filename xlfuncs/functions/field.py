"""The players at the other tables: as an argument, and as a guess from the lobby's figures."""

from statistics import NormalDist

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Range, read_number, read_positive, read_range, read_whole
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, declare
from xlfuncs.functions.tournament import MAX_PLAYERS

# The median of 223 real fields of 27 or more players is 0.67.
USUAL_SPREAD = 0.7
_MOST_SPREAD = 2
# No two tables of one tournament are further apart than this.
_MOST_RATIO = 1e9


def _stacks_above_0(stacks: object, name: str) -> Floats:
    listed = np.array([] if stacks is None else read_range(stacks, name), float)
    return listed[listed > 0]


def read_others(others: object, table: Floats) -> Floats:
    """The stacks at the other tables, smallest first. `table` holds those at this one."""
    stacks = np.sort(_stacks_above_0(others, "others"))
    if len(stacks) + len(table) > MAX_PLAYERS:
        raise XlfuncsError(
            f"stacks and others hold {len(stacks) + len(table):,} players, and the limit is "
            f"{MAX_PLAYERS:,}; give fewer"
        )
    if len(stacks) and not stacks[-1] / _MOST_RATIO < table.max() < stacks[-1] * _MOST_RATIO:
        raise XlfuncsError("others is nowhere near stacks in size; give both in the same unit")
    return stacks


@declare(
    takes={
        "players": Kind.NUMBER,
        "average": Kind.NUMBER,
        "table": Kind.LIST | Kind.OPTIONAL,
        "spread": Kind.NUMBER | Kind.OPTIONAL,
    },
    gives=Shape.COLUMN,
    examples=[
        ExampleCall(
            "Five players who average 100", (5, 100), [204.49, 120.36, 83.38, 57.76, 34.00], 0.005
        ),
        ExampleCall(
            "The four who are not at this table",
            (7, 10000, [12000, 9000, 3000]),
            [21738.34, 12144.55, 7774.01, 4343.10],
            0.005,
        ),
    ],
)
def field_stacks(
    players: int, average: float, table: Range | None = None, spread: float | None = None
) -> Floats:
    """Likely stacks for the players at the other tables, from the two figures in the lobby.

    Give the result as `others`. The stacks follow a log-normal curve, as real fields nearly do.

    Args:
        players: How many are left in the tournament, up to 100,000, with those at this table.
        average: Their average stack.
        table: The stacks at this table, which are taken out of those totals.
        spread: How uneven the stacks are, from 0 (all equal) to 2: the standard deviation of their
            logarithms. The default of 0.7 is that of real fields.

    Returns:
        A column with a stack for each of the other players, largest first.
    """
    everyone = read_whole(players, "players", 1, MAX_PLAYERS)
    all_chips = everyone * read_positive(average, "average")
    seated = _stacks_above_0(table, "table").tolist()
    unevenness = read_number(spread, "spread", USUAL_SPREAD)
    if unevenness > _MOST_SPREAD:
        raise XlfuncsError(f"spread is {unevenness:g}; give 0 to {_MOST_SPREAD}, or leave it out")
    if all_chips > 1e300:
        raise XlfuncsError("average is too large to add up; use smaller units")
    if everyone <= len(seated):
        raise XlfuncsError(
            f"players is {everyone:,} and table holds {len(seated):,}, so nobody is at another "
            "table; count everyone left in the tournament"
        )
    if all_chips <= sum(seated) * (1 + 1e-12):
        raise XlfuncsError(
            f"table holds {sum(seated):,.12g} chips, and players times average is only "
            f"{all_chips:,.12g}; check the average and its unit"
        )
    count, quantile = everyone - len(seated), NormalDist().inv_cdf
    sizes = np.exp([-unevenness * quantile((rank + 0.5) / count) for rank in range(count)])
    stacks: Floats = sizes / sizes.sum() * (all_chips - sum(seated))
    return stacks
