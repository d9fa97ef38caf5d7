"""What an all-in risks and gains in ICM value. Players are counted from 0."""

from typing import NamedTuple

import numpy as np

from xlfuncs.engine import all_in_rows, icm, table_in_field, tails
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError

# A difference must be this many times its possible error to be used.
_MARGIN = 1e6
TOO_LITTLE_AT_STAKE = (
    "hero's value changes too little in this all-in to be measured; "
    "choose a hero and villain with more at stake"
)


class Outcomes(NamedTuple):
    """Everyone's chips after hero loses, folds and wins."""

    lose: Floats
    fold: Floats
    win: Floats
    # The winning chance at which a call breaks even in chips.
    pot_odds: float

    @property
    def tables(self) -> tuple[Floats, Floats, Floats]:
        return self.lose, self.fold, self.win


def outcomes(stacks: Floats, hero: int, villain: int, blinds: Floats, antes: Floats) -> Outcomes:
    """Play out villain's all-in. Everyone but hero folds."""
    live = stacks - antes
    # A player who has only an ante wins no more than that much of each other ante.
    heros_antes, villains_antes = (
        antes if live[player] else np.minimum(antes, antes[player]) for player in (hero, villain)
    )
    contested = np.minimum(heros_antes, villains_antes).sum()
    sure = live + (antes - np.maximum(heros_antes, villains_antes))
    sure[hero] += heros_antes.sum() - contested
    sure[villain] += villains_antes.sum() - contested
    bets = np.minimum(blinds, live[villain])  # villain cannot win a bet that he cannot match
    bets[villain] = 0

    def villain_takes(lost: Floats) -> Floats:
        after = sure - lost
        after[villain] += lost.sum() + contested
        return after

    fold = villain_takes(bets)
    at_risk = min(live[hero], live[villain])
    to_call = at_risk - bets[hero]
    bets[hero] = at_risk
    lose = villain_takes(bets)
    bets[hero] = 0
    main_pot = np.minimum(bets, at_risk)
    win = sure - bets
    winnings = at_risk + main_pot.sum() + contested
    win[hero] += winnings
    win[villain] += (bets - main_pot).sum() - at_risk
    return Outcomes(lose, fold, win, float(to_call / (at_risk + winnings)))


def _noise(values: Floats) -> Floats:
    """The possible error of ICM values, where first prize is 1."""
    return 1e-12 * values + 1e-15


class Stakes:
    """Compares outcomes under one ladder."""

    def __init__(self, players: int, prizes: Floats) -> None:
        ladder = np.pad(prizes[:players], (0, max(0, players - len(prizes))))
        # What everyone is sure of cancels out of every difference.
        at_stake = np.trim_zeros(ladder - ladder[-1], "b")
        self._ladder: Floats = at_stake / at_stake[:1]
        jumps = -np.diff(self._ladder, append=0)
        self._jump_places = np.flatnonzero(jumps) + 1
        self._jumps = jumps[jumps != 0]

    @property
    def matter(self) -> bool:
        return len(self._ladder) > 0

    def loss_and_gain(self, hero: int, after: Outcomes) -> tuple[float, float]:
        """Hero's value lost by losing and gained by winning, against folding, in any one unit."""
        needed = np.array([after.pot_odds > 0, True])
        values = np.array([icm.values(stacks, self._ladder)[hero] for stacks in after.tables])
        steps = np.diff(values)
        if (steps[needed] < _MARGIN * _noise(values.max())).any():
            steps, noises = self._steps_from_tails(hero, after)
            if (np.abs(steps) <= _MARGIN * noises)[needed].any():
                raise XlfuncsError(TOO_LITTLE_AT_STAKE)
        return float(steps[0]), float(steps[1])

    def _steps_from_tails(self, hero: int, after: Outcomes) -> tuple[Floats, Floats]:
        chances = []
        for stacks in after.tables:
            pair = tails.reach_and_miss(stacks, hero, self._jump_places)
            if pair is None:
                return np.zeros(2), np.ones(2)
            chances.append(pair)
        reach, miss = np.array(chances).transpose(1, 0, 2)
        return self._steps(reach, miss)

    def _steps(self, reach: Floats, miss: Floats) -> tuple[Floats, Floats]:
        """The two differences and their errors, each pay jump from its smaller tail.

        The first axis of the chances is the outcome, and the last is the pay jump.
        """
        safe = miss[:-1] < reach[1:]
        changes = np.where(safe, -np.diff(miss, axis=0), np.diff(reach, axis=0))
        errors = np.minimum(miss[:-1], reach[1:]) * tails.RELATIVE_ERROR + tails.SMALLEST
        return changes @ self._jumps, errors @ self._jumps

    def bubble_factors(self, stacks: Floats, hero: int) -> Floats:
        """Against every player of a small field; NaN for hero, and where too little is at stake."""
        chances = all_in_rows.place_chances(stacks, hero)
        reach = np.cumsum(chances, axis=-1)[..., self._jump_places - 1]
        miss = np.cumsum(chances[..., ::-1], axis=-1)[..., ::-1][..., self._jump_places]
        steps, noises = self._steps(reach, miss)
        loss, gain = np.where(np.abs(steps) > _MARGIN * noises, steps, np.nan)
        factors: Floats = np.insert(loss / gain, hero, np.nan)
        return factors

    def bubble_factors_in_field(self, table: Floats, others: Floats) -> Floats:
        """A row for each hero at the table; NaN on the diagonal, and where digits would be lost."""
        seats = np.arange(len(table))
        at_risk, is_seat = np.minimum.outer(table, table), np.eye(len(table))
        # (winner, loser, seat)
        after = table + at_risk[..., None] * (is_seat[:, None] - is_seat)
        values = table_in_field.values(after.reshape(-1, len(table)), others, self._ladder)
        values = values.reshape(after.shape)
        before = values[0, 0][:, None]
        won, lost = values[seats, :, seats], values[:, seats, seats].T
        is_measured = np.minimum(before - lost, won - before) >= _MARGIN * _noise(won)
        factors: Floats = (before - lost) / np.where(is_measured, won - before, np.nan)
        return factors

    def bubble_factor(self, stacks: Floats, hero: int, villain: int) -> float:
        nothing = np.zeros(len(stacks))
        loss, gain = self.loss_and_gain(hero, outcomes(stacks, hero, villain, nothing, nothing))
        return loss / gain

    def call_equity(self, hero: int, after: Outcomes) -> float:
        loss, gain = self.loss_and_gain(hero, after)
        return loss / (loss + gain)
