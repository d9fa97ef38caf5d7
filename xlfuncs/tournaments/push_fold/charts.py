"""A solved table: a chart for each decision, and the words that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import hands, notation
from xlfuncs.engine.cards.endings import Spot, posted
from xlfuncs.engine.cards.hands import CLASSES, NAMES, SIDE
from xlfuncs.engine.cards.solver import Solution
from xlfuncs.engine.cards.tree import Decision
from xlfuncs.tournaments.push_fold.table import Level, Table
from xlfuncs.translation import _, number

Verdict = Literal["push", "call", "fold", "either"]


class GridCell(NamedTuple):
    hand: str  # such as A5s
    weight: float  # how often it goes all-in
    gain: float  # all-in less fold


def verdict_word(verdict: Verdict) -> str:
    return {"push": _("Push"), "call": _("Call"), "fold": _("Fold"), "either": _("Either")}[verdict]


def situation(facing: Sequence[str]) -> str:
    """From the labels of those who are all-in already."""
    words = _("first in"), _("against {0}"), _("against {0} and {1}")
    return words[len(facing)].format(*facing)


@dataclass(frozen=True)
class Chart:
    """One decision's range, and what going all-in gains with each class of hand."""

    decision: Decision
    player: str  # "Ben (SB)"
    situation: str  # "against Ana (BTN)"
    weights: Floats
    gains: Floats
    is_given: bool

    @property
    def action(self) -> Verdict:
        return "call" if self.decision.facing else "push"

    @property
    def share(self) -> float:
        return hands.share(self.weights)

    @property
    def text(self) -> str:
        return notation.write(self.weights)

    @property
    def heading(self) -> str:
        if self.decision.facing:
            words = _("{player} calls {share} {situation}")
        else:
            words = _("{player} pushes {share} {situation}")
        share = number(self.share, ".1%")
        heading = words.format(player=self.player, share=share, situation=self.situation)
        return _("{chart}, as given").format(chart=heading) if self.is_given else heading

    def grid(self) -> list[list[GridCell]]:
        """13 rows of 13, with AA top left and suited hands above the diagonal."""
        cells = list(map(GridCell, NAMES, self.weights.tolist(), self.gains.tolist()))
        return [cells[start : start + SIDE] for start in range(0, CLASSES, SIDE)]

    def verdict(self, hand_class: int) -> Verdict:
        """A borderline hand, which is worth about the same both ways, gets "either"."""
        gains = bool(self.gains[hand_class] > 0)
        if not self.is_given and self.weights[hand_class] != gains:
            return "either"
        return self.action if gains else "fold"


@dataclass(frozen=True)
class SolvedTable:
    table: Table
    level: Level
    spot: Spot
    solution: Solution
    given: frozenset[Decision]
    in_chips: bool  # values and gains are chips, and not prizes

    @property
    def left(self) -> int:
        """In the whole tournament."""
        return self.table.players + len(self.spot.others)

    @property
    def posts(self) -> tuple[Floats, Floats]:
        """Each seat's blind and ante, as far as its stack goes."""
        return posted(self.table.stacks, *self.level.due_from(self.table.players))

    @property
    def money_decimals(self) -> int:
        """Enough to show a hundred-thousandth of what the table is worth."""
        return int(np.clip(5 - np.floor(np.log10(self.solution.worth)), 2, 8))

    def chart(self, decision: Decision) -> Chart:
        solution, label = self.solution, self.table.label
        row = solution.tree.number[decision]
        return Chart(
            decision,
            label(decision.player),
            situation([label(seat) for seat in decision.facing]),
            solution.ranges[row],
            solution.gains[row],
            is_given=decision in self.given,
        )

    def charts(self) -> list[Chart]:
        """Pushes, then calls, then overcalls."""
        return [self.chart(decision) for decision in self.solution.tree.decisions]

    def verdict_sentence(self, chart: Chart, hand_class: int) -> str:
        verdict, gain = chart.verdict(hand_class), float(chart.gains[hand_class])
        amount = number(abs(gain), f",.{self.money_decimals}f")
        unit = _("{amount} in chips") if self.in_chips else _("{amount} in prizes")
        if verdict == "either":
            words = _("{verdict} with {hand} as {player}, {situation}: only {amount} is in it.")
        elif verdict == "fold":
            words = _("{verdict} {hand} as {player}, {situation}: all-in would cost {amount}.")
        else:
            words = _("{verdict} {hand} as {player}, {situation}: it gains {amount} over folding.")
        return words.format(
            verdict=verdict_word(verdict),
            hand=NAMES[hand_class],
            player=chart.player,
            situation=chart.situation,
            amount=unit.format(amount=amount),
        )
