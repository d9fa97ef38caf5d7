"""Showdowns between three hands, from a sampled table.

The table says how often a>b>c, a=b>c, a>b=c and a=b=c for every three classes. Swapping the
players turns those four patterns into all 13 finishing orders. It is stored twice, each time as a
Tucker decomposition: a small core, and a basis that maps classes to the core's axes.

- "chances" is the larger. It is accurate for single classes, and must be unpacked to be used.
- "weighted" has card removal multiplied in, so whole ranges can meet inside its small core. It
  favours the hands that are played most, and serves the solver.
"""

from functools import cache
from itertools import permutations, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from xlfuncs.engine.arrays import Floats, Ints
from xlfuncs.engine.cards import hands
from xlfuncs.engine.cards.hands import CLASSES

Singles = NDArray[np.float32]

PATH = Path(__file__).with_name("three_way.npz")
# Each player's rank, with 1 for the best hand.
ORDERS = tuple(order for order in product((1, 2, 3), repeat=3) if len(set(order)) == max(order))
# The first player's share of the pot in each order.
POT_SHARES = tuple((order[0] == 1) / order.count(1) for order in ORDERS)
# For each pattern, the swaps of players that leave it as it is.
SYMMETRIES: tuple[list[tuple[int, ...]], ...] = (
    [(0, 1, 2)],
    [(0, 1, 2), (1, 0, 2)],
    [(0, 1, 2), (0, 2, 1)],
    list(permutations(range(3))),
)
FULL_RANK = 64  # of the "weighted" table
# Each player's two opponents.
_OTHERS = ((1, 2), (0, 2), (0, 1))
# For each player: which order is meant by each of `ORDERS`, if that player is listed third.
_AS_THIRD = np.array(
    [[ORDERS.index((*order[:at], order[2], *order[at:2])) for order in ORDERS] for at in range(3)]
)
# The least share of deals to divide by, for hands that can hardly be dealt at all.
_RARE = 1e-3


def in_every_order(patterns: np.ndarray) -> list[np.ndarray]:
    """For each of `ORDERS`, the table whose three axes are the first, second and third player."""
    tables = []
    for order in ORDERS:
        best, middle, worst = sorted(order)
        pattern = patterns[(best == middle) + 2 * (middle == worst)]
        tables.append(pattern.transpose(np.argsort(np.argsort(order, kind="stable"))))
    return tables


def change_basis(patterns: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """Multiply each of the three axes by a matrix."""
    old, new = matrix.shape
    changed = np.empty((len(patterns), new, new, new), patterns.dtype)
    for pattern, result in zip(patterns, changed, strict=True):
        first_done = (matrix.T @ pattern.reshape(old, -1)).reshape(new, old, old)
        result[:] = matrix.T @ first_done @ matrix
    return changed


def dealable() -> Singles:
    """For every three classes, the share of their hands that hold six different cards."""
    cards = hands.cards()
    holds = ~hands.apart(np.arange(52)[:, None], cards)
    shares = np.empty((CLASSES,) * 3, np.float32)
    # One first class at a time, since all at once would take over 100 MB.
    for first, left in enumerate(hands.apart(cards[hands.STARTS], cards)):
        counts, card_counts = hands.sum_by_class(left), hands.sum_by_class(left & holds)
        # All pairs of the hands left, less those with a card in common. A hand has two with itself.
        pairs = np.outer(counts, counts) - card_counts.T @ card_counts + np.diag(counts)
        shares[first] = pairs / np.outer(hands.SIZES, hands.SIZES)
    return shares


def _load(name: str) -> tuple[Singles, Singles]:
    """A core and its basis. The file holds whole numbers, and only one of each symmetric entry."""
    with np.load(PATH) as stored:
        core = stored[f"{name}_small"].astype(np.float32)
        core.flat[stored[f"{name}_large_at"]] = stored[f"{name}_large"]
        basis = stored[f"{name}_basis"]
    for pattern, swaps in zip(core, SYMMETRIES, strict=True):
        pattern[:] = sum(pattern.transpose(swap) for swap in swaps)
    return core, basis


@cache
def unpacked() -> Singles:
    """The four patterns for every three classes, times the share that can be dealt."""
    core, basis = _load("chances")
    patterns: Singles = change_basis(core, basis.T)
    patterns *= dealable()
    return patterns


def orders_by_class(second: Floats, third: Floats) -> Floats:
    """(orders, classes): in proportion, how often each class meets two ranges and ends so."""
    counts = [
        (weights / weights.max() * hands.SIZES).astype(np.float32) for weights in (second, third)
    ]
    tables = in_every_order(unpacked())
    found = np.array([np.einsum("abc,c->ab", table, counts[1]) @ counts[0] for table in tables])
    return found.astype(float).clip(min=0)


@cache
def _weighted(rank: int) -> tuple[Singles, Singles]:
    """The basis, and the core with the axes (second player, first player, orders, third player).

    The weightiest axes come first, so a lower rank is a rougher copy.
    """
    if rank < FULL_RANK:
        basis, core = _weighted(FULL_RANK)
        return basis[:, :rank].copy(), core[:rank, :rank, :, :rank].copy()
    patterns, basis = _load("weighted")
    return basis, np.stack([table.swapaxes(0, 1) for table in in_every_order(patterns)], axis=2)


def showdowns(
    ranges: Floats, triples: Ints, values: Floats, rank: int = FULL_RANK
) -> tuple[Floats, Floats]:
    """Many showdowns at once, each between three rows of `ranges`, none of them empty.

    `ranges` is (rows, tables, classes), and `values` is (showdowns, players, tables, orders). The
    results are the relative chance of each order, (showdowns, tables, orders), and the average
    value to each player of holding each class, (showdowns, players, tables, classes).
    """
    if not len(triples):  # heads-up play need not load the table
        return values[:, 0], np.empty((*values.shape[:3], CLASSES))
    basis, core = _weighted(rank)
    dealt = ranges * hands.SIZES.astype(ranges.dtype)
    dealt /= dealt.sum(axis=2, keepdims=True)
    points = (dealt.reshape(-1, CLASSES).astype(np.float32) @ basis).reshape(len(ranges), -1, rank)
    against = _against_pairs(points, triples[:, _OTHERS], core)
    chances = np.einsum("stor,str->sto", against[:, 2], points[triples[:, 2]])

    # Measured from the worst order, so that equal values stay exactly equal in single precision.
    worst = values.min(axis=3, keepdims=True)
    above = np.take_along_axis(values - worst, _AS_THIRD[None, :, None], axis=3)
    weights = np.stack([above, np.ones_like(above)], axis=3).astype(np.float32)
    sums = ((weights @ against).reshape(-1, rank) @ basis.T).reshape(*weights.shape[:4], CLASSES)
    averages = sums[..., 0, :] / np.maximum(sums[..., 1, :], _RARE)
    averages = averages.clip(0, above.max(axis=3, keepdims=True))
    # Ranges that cannot be dealt together, such as aces thrice, must still have an average.
    return chances.astype(values.dtype).clip(min=1e-15), worst + averages


def _against_pairs(points: Singles, pairs: Ints, core: Singles) -> Singles:
    """(showdowns, players, tables, orders, rank): the core with two ranges applied to it.

    Many pairs share their first range, so the costly first step is shared too.
    """
    _, tables, rank = points.shape
    firsts, seconds = pairs[..., 0], pairs[..., 1]
    distinct = np.unique(firsts)
    # A product for each slice of the core, which then stays in the processor's cache. Where NumPy
    # has no BLAS, as in a browser, that is four times quicker than one large product.
    rests = points[distinct].reshape(-1, rank) @ core.reshape(rank, rank, -1)
    rests = rests.reshape(rank, len(distinct), tables, -1).transpose(1, 2, 0, 3)
    against = np.empty((*firsts.shape, tables, len(ORDERS) * rank), np.float32)
    for first, rest in zip(distinct, rests, strict=True):
        rows = firsts == first
        against[rows] = (points[seconds[rows]].swapaxes(0, 1) @ rest).swapaxes(0, 1)
    return against.reshape(*firsts.shape, tables, len(ORDERS), rank)
