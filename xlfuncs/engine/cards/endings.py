"""How an all-in ends: who gets which chips, who is out, and what that leaves everyone worth."""

from typing import NamedTuple

import numpy as np

from xlfuncs.engine import bounties, icm, table_in_field
from xlfuncs.engine.arrays import Bools, Floats, Ints

# A row of `ranks` holds 1 for the best hand, and this for each player who folded.
FOLDED = 9


class Spot(NamedTuple):
    """The start of a hand. Seats are in order of action."""

    stacks: tuple[float, ...]
    prizes: tuple[float, ...]  # one for each player left, at this table and the others
    blinds: tuple[float, ...]  # in full, even if a short stack posts less
    antes: tuple[float, ...]
    bounties: tuple[float, ...]
    cash_share: float
    others: tuple[float, ...] = ()  # the stacks at the other tables
    future_hands: int = 0

    @property
    def unit(self) -> float:
        """Counted in this, chips are whole numbers, and so equal amounts are exactly equal."""
        return float(10.0 ** (np.ceil(np.log10(max(self.stacks))) - 12))

    def in_whole_units(self) -> tuple[Floats, Floats, Floats]:
        """The stacks, and the blinds and antes in full."""
        stacks, blinds, antes = np.array([self.stacks, self.blinds, self.antes])
        return np.round(stacks / self.unit), *(
            np.round(np.minimum(due, stacks.sum()) / self.unit) for due in (blinds, antes)
        )

    def all_in_from_posting(self) -> list[int]:
        stacks, blinds, antes = post(*self.in_whole_units())
        return [int(seat) for seat in np.flatnonzero(stacks == blinds + antes)]


def posted(stacks: Floats, blinds: Floats, antes: Floats) -> tuple[Floats, Floats]:
    """A short stack posts what it has: the ante first, unless the big blind pays the only one."""
    if antes[:-1].any():
        antes = np.minimum(antes, stacks)
        return np.minimum(blinds, stacks - antes), antes
    blinds = np.minimum(blinds, stacks)
    return blinds, np.minimum(antes, stacks - blinds)


def post(stacks: Floats, blinds: Floats, antes: Floats) -> tuple[Floats, Floats, Floats]:
    """The stacks, and the blinds and antes that they post, all in whole units."""
    blinds, antes = posted(stacks, blinds, antes)
    # Thirds of a chip may leave a rounding error of a stack that is all posted.
    return np.where(stacks - blinds - antes <= 2, blinds + antes, stacks), blinds, antes


class Pot(NamedTuple):
    shares: Floats  # that each seat wins
    is_last: Bools  # whether it is the last pot that the seat can win


def settle(stacks: Floats, blinds: Floats, antes: Floats, ranks: Ints) -> tuple[Floats, list[Pot]]:
    """Everyone's chips after a showdown, and its pots. Amounts are as `post` gives them.

    The last axis of each array is the seat, and the other axes are broadcast.
    """
    shows = ranks < FOLDED
    bets = np.where(shows, stacks - antes, blinds)
    # With no pusher the big blind is left in, and stakes only what it posted.
    is_walk = ~(shows & (bets > blinds))[..., :-1].any(axis=-1, keepdims=True)
    bets = np.where(is_walk, blinds, bets)
    after = stacks - antes - bets

    # Bets lie on top of the largest ante. A player who has only an ante reaches no higher than it.
    bets_from = antes.max(axis=-1, keepdims=True)
    reach = np.where(stacks > antes, bets_from + bets, antes)

    # Pots from the main one outward: each ends at the lowest reach of those still in it.
    pots = []
    in_pots = np.zeros_like(bets)
    top = np.zeros_like(bets[..., :1])
    is_in = np.broadcast_to(shows, bets.shape)
    while is_in.any():
        lowest = np.where(is_in, reach, np.inf).min(axis=-1, keepdims=True)
        top = np.where(np.isfinite(lowest), lowest, top)
        below_top = np.minimum(antes, top) + np.clip(top - bets_from, 0, bets)
        wins = is_in & (ranks == np.where(is_in, ranks, FOLDED).min(axis=-1, keepdims=True))
        shares = wins / np.maximum(wins.sum(axis=-1, keepdims=True), 1)
        after += shares * (below_top - in_pots).sum(axis=-1, keepdims=True)
        pots.append(Pot(shares, is_in & (reach == top)))
        in_pots, is_in = below_top, is_in & (reach > top)
    # What nobody matched goes back.
    return after + (antes + bets - in_pots), pots


def prize_values(stacks: Floats, after: Floats, prizes: Floats, others: Floats) -> Floats:
    """ICM values for those left, from a row of `stacks` and of `after` for each outcome.

    Those out rank behind all who are left, by starting stack, and equal stacks share.
    """
    is_out = after == 0
    left = (~is_out).sum(axis=1)

    rivals, own = stacks[:, None, :], stacks[:, :, None]
    first_place = left[:, None] + (is_out[:, None, :] & (rivals > own)).sum(axis=2)
    sharing = (is_out[:, None, :] & (rivals == own)).sum(axis=2)
    paid_above = np.concatenate([[0], np.cumsum(prizes[len(others) :])])
    shared = paid_above[(first_place + sharing) * is_out] - paid_above[first_place * is_out]
    values: Floats = shared / np.maximum(sharing, 1)
    if len(others):
        return values + table_in_field.values(after, others, prizes)

    paid = np.count_nonzero(prizes)
    for players in np.unique(left):
        survives = ~is_out & (left == players)[:, None]
        tables = after[survives].reshape(-1, players)
        ladders = np.tile(prizes[: min(players, paid)], (len(tables), 1))
        values[survives] = icm.values_of_events(tables, ladders).ravel()
    return values


def chips_and_values(spot: Spot, ranks: Ints) -> tuple[Floats, Floats]:
    """Everyone's chips, in the spot's unit, and their worth, after each row of hand ranks."""
    stacks, blinds, antes = post(*spot.in_whole_units())
    after, pots = settle(stacks, blinds, antes, ranks)
    prizes, others = np.array(spot.prizes), np.array(spot.others) / spot.unit
    in_prizes = prize_values(np.broadcast_to(stacks, after.shape), after, prizes, others)

    paid_out = spot.cash_share * np.array(spot.bounties) * (after == 0)
    cash = np.zeros_like(after)
    for shares, is_last in pots:
        cash += shares * (paid_out * is_last).sum(axis=1, keepdims=True)
    still_on_heads = sum(spot.bounties) - cash.sum(axis=1, keepdims=True)
    return after, in_prizes + cash + bounties.expected(after, still_on_heads)
