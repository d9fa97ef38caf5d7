"""Solving a seated table, and picking out the decisions that were asked about."""

from collections.abc import Sequence
from typing import NamedTuple

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards import solver
from xlfuncs.engine.cards.tree import Decision
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.functions.hand_ranges import read_hand_range
from xlfuncs.functions.spots import SpotArguments
from xlfuncs.tournaments.push_fold.charts import Chart, SolvedTable
from xlfuncs.tournaments.push_fold.table import Level, Table
from xlfuncs.translation import _

# The part of a bounty that is paid at once, by the kind of knockout. The first is the usual one.
CASH_SHARES = {"progressive": 0.5, "plain": 1.0}


class Stakes(NamedTuple):
    """What a table plays for."""

    prizes: Floats | None  # from first place down; None if a chip is worth a chip
    cash_share: float = CASH_SHARES["progressive"]
    others: Floats | None = None  # the stacks at the other tables
    future_hands: int = 0


def _given_row(table: Table, typed_range: str, decisions: list[Decision]) -> list[object]:
    """`Ana=20%` or `Ben/Ana=TT+`, as a row of PUSH_FOLD's `given`."""
    source = Setting("range", typed_range[:60])
    who, equals, text = typed_range.rpartition("=")
    if not equals:
        example = Setting("range", "20%", key="BTN")
        raise XlfuncsError.at(source, _("say whose it is, as in "), example)
    player, *facing = (table.find(name, source) for name in who.split("/"))
    if Decision(player, tuple(facing)) not in decisions:
        mend = _("no such decision arises; name the player, then those all-in before: BB/BTN=10%")
        raise XlfuncsError.at(source, mend)
    try:
        read_hand_range(text, "the range")
    except XlfuncsError as error:
        raise XlfuncsError.at(Setting("range"), error.message) from None
    positions = [seat + 1 for seat in (player, *facing)]
    return [*positions, *[None] * (2 - len(facing)), text]


def solve(table: Table, level: Level, stakes: Stakes, ranges: Sequence[str] = ()) -> SolvedTable:
    """`ranges` are those to fix, as they were typed."""
    if stakes.prizes is None:
        prizes, heads = [table.stacks.sum()], None
    else:
        left = table.players + (0 if stakes.others is None else len(stakes.others))
        prizes, heads = stakes.prizes[:left].tolist(), table.heads
    posts = level.due_from(table.players)

    def checked(given: object) -> SpotArguments:
        beyond = stakes.others, stakes.future_hands
        return SpotArguments(
            table.stacks, None, prizes, *posts, heads, stakes.cash_share, given, *beyond
        )

    asked = checked(None)
    if ranges:
        decisions = solver.tree_of(asked.spot).decisions
        asked = checked([_given_row(table, text, decisions) for text in ranges])
    given = frozenset(asked.given)
    return SolvedTable(table, level, asked.spot, asked.solution(), given, stakes.prizes is None)


def pick(solved: SolvedTable, hero: int | None, facing: tuple[int, ...] | None) -> list[Chart]:
    """The charts of this seat, and against just these all-ins. None stands for any."""
    charts = [
        chart
        for chart in solved.charts()
        if hero in (None, chart.decision.player) and facing in (None, chart.decision.facing)
    ]
    if not charts and (hero is not None or facing):
        raise XlfuncsError(
            _(
                "no such decision arises: players act in the order listed, and one who is all-in "
                "from posting has no decision; check the order and the names"
            )
        )
    return charts
