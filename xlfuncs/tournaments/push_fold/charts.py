"""A final table solved for push or fold, with names and positions for its seats."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, notation
from xlfuncs.engine.cards.endings import Spot
from xlfuncs.engine.cards.solver import Solution
from xlfuncs.engine.cards.tree import Decision

_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")


def position_names(players: int) -> list[str]:
    """In order of action. From six players on, the first is under the gun."""
    if players < len(_LATE_POSITIONS):
        return list(_LATE_POSITIONS[-players:])
    late = _LATE_POSITIONS[-(players - 1) :]
    return ["UTG", *(f"UTG+{seat}" for seat in range(1, players - len(late))), *late]


@dataclass(frozen=True)
class Chart:
    """One decision's range, and what going all-in gains with each class of hand."""

    decision: Decision
    weights: Floats
    gains: Floats
    is_given: bool

    @property
    def share(self) -> float:
        return hands.share(self.weights)

    @property
    def text(self) -> str:
        return notation.write(self.weights)

    def goes_all_in(self, hand_class: int) -> bool | None:
        """None for a borderline hand, which is worth about the same either way."""
        gains = bool(self.gains[hand_class] > 0)
        return gains if self.is_given or self.weights[hand_class] == gains else None


@dataclass(frozen=True)
class SolvedTable:
    """Seats are counted from 0, in order of action."""

    names: Sequence[str]  # empty for a seat that has none
    blinds: tuple[float, float]  # in full, even if a short stack posts less
    spot: Spot
    solution: Solution
    given: frozenset[Decision]

    @property
    def positions(self) -> list[str]:
        return position_names(len(self.names))

    @property
    def money_decimals(self) -> int:
        """Enough to show a hundred-thousandth of all the money."""
        return int(np.clip(5 - np.floor(np.log10(self.solution.worth)), 2, 8))

    def label(self, seat: int) -> str:
        name, position = self.names[seat], self.positions[seat]
        return position if name.upper() in ("", position) else f"{name} ({position})"

    def charts(self) -> list[Chart]:
        """Pushes, then calls, then overcalls."""
        solution = self.solution
        rows = zip(solution.tree.decisions, solution.ranges, solution.gains, strict=True)
        return [Chart(*row, is_given=row[0] in self.given) for row in rows]
