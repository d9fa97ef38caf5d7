"""Solving a table as it was typed, and picking out the decisions that were asked about."""

from collections.abc import Sequence
from typing import NamedTuple

from xlfuncs.engine.cards import solver
from xlfuncs.engine.cards.tree import Decision
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.functions.hand_ranges import read_hand_range
from xlfuncs.functions.spots import MAX_PLAYERS, SpotArguments
from xlfuncs.tables import typed
from xlfuncs.tables.settings import Mark
from xlfuncs.tournaments.final_table import FinalTable
from xlfuncs.tournaments.push_fold.charts import Chart, SolvedTable, position_names

# In big blinds. With every stack deeper than this, nobody plays only all-in or fold.
_DEEP = 40


class Level(NamedTuple):
    small_blind: float
    big_blind: float
    ante: float  # from every player
    big_blind_ante: float


def read_level(blinds: str, ante: str, big_blind_ante: str, decimal: Mark | None) -> Level:
    source = Setting("blinds")
    amounts = typed.numbers(typed.split(blinds, source), source, decimal).tolist()
    if len(amounts) > 2:
        raise XlfuncsError.at(
            source,
            "it takes the two blinds alone; give an ante with ",
            *(Setting("ante"), " or ", Setting("bb_ante")),
        )
    small, big = amounts if len(amounts) == 2 else (amounts[0] / 2, amounts[0])
    if not (0 <= small <= big and big):
        raise XlfuncsError.at(source, "give the small blind and then the big one, as in 500/1000")
    each = typed.amount(ante, Setting("ante"), decimal)
    for_all = typed.amount(big_blind_ante, Setting("bb_ante"), decimal)
    if each and for_all:
        raise XlfuncsError.at(Setting("ante"), "give either this or ", Setting("bb_ante"))
    return Level(small, big, each, for_all)


def doubts(table: FinalTable, level: Level) -> list[Message]:
    """Signs that the table is not the one that was meant."""
    found = []
    is_in = table.stacks > 0
    shortest = table.stacks[is_in].min() / level.big_blind
    if shortest > _DEEP:
        advice = (
            f"the shortest stack is {shortest:,.0f} big blinds, and push or fold suits short "
            "stacks; check that stacks and blinds are in the same unit"
        )
        found.append(Message.at(Setting("blinds"), advice))
    names = [name.upper() for name, stays in zip(table.names, is_in, strict=True) if stays]
    as_positions = set(names) & set(position_names(MAX_PLAYERS))
    if len(as_positions) > 1 and "BB" in names[:-1]:
        advice = "BB is not last; list the players in order of action, with the big blind last"
        found.append(Message.at("stacks", advice))
    return found


def _find_seat(names: Sequence[str], typed_name: str, source: Setting) -> int:
    """A seat by its player's name, its position or its number."""
    positions = position_names(len(names))
    for labels in names, positions, [str(seat + 1) for seat in range(len(names))]:
        wanted = typed_name.strip().casefold()
        found = [seat for seat, label in enumerate(labels) if label and label.casefold() == wanted]
        if len(found) == 1:
            return found[0]
    raise XlfuncsError.at(
        source, f'"{typed_name}" is not one player here; give a name, or {", ".join(positions)}'
    )


def _given_row(names: Sequence[str], typed_range: str, decisions: list[Decision]) -> list[object]:
    """`Ana=20%` or `Ben/Ana=TT+`, as a row of PUSH_FOLD's `given`."""
    source = Setting("range", typed_range)
    who, equals, text = typed_range.rpartition("=")
    if not equals:
        raise XlfuncsError.at(source, "say whose it is, as in ", Setting("range", "20%", key="BTN"))
    player, *facing = (_find_seat(names, name, source) for name in who.split("/"))
    if Decision(player, tuple(facing)) not in decisions:
        raise XlfuncsError.at(
            source, "no such decision arises; name the player, then those all-in before: BB/BTN=10%"
        )
    try:
        read_hand_range(text, "the range")
    except XlfuncsError as error:
        raise XlfuncsError.at(Setting("range"), error.message) from None
    positions = [seat + 1 for seat in (player, *facing)]
    return [*positions, *[None] * (2 - len(facing)), text]


def solve(
    table: FinalTable, level: Level, cash_share: float, ranges: Sequence[str], in_chips: bool
) -> SolvedTable:
    """With `in_chips`, the table's prizes are left out, and a chip is worth a chip."""
    is_in = table.stacks > 0
    names = [name for name, stays in zip(table.names, is_in, strict=True) if stays]
    stacks, players = table.stacks[is_in], len(names)
    if not 2 <= players <= MAX_PLAYERS:
        raise XlfuncsError(
            f"push or fold takes 2 to {MAX_PLAYERS} stacks, not {players:,}; "
            "list everyone left, in order of action, with the big blind last"
        )
    heads = None if table.heads is None or in_chips else table.heads[is_in]
    prizes = [stacks.sum()] if in_chips else table.prizes[:players]
    blinds = [*[0.0] * (players - 2), level.small_blind, level.big_blind]
    antes = [*[level.ante] * (players - 1), level.ante + level.big_blind_ante]

    arguments = stacks, None, prizes, blinds, antes, heads, cash_share
    decisions = solver.tree_of(SpotArguments(*arguments, None, None, None).spot).decisions
    asked = SpotArguments(
        *arguments, [_given_row(names, text, decisions) for text in ranges], None, None
    )
    return SolvedTable(names, level[:2], asked.spot, asked.solution(), frozenset(asked.given))


def pick(
    table: SolvedTable, hero: str | None, pusher: str | None, caller: str | None
) -> list[Chart]:
    """The charts that fit the players named. A pusher alone means that nobody else has called."""
    charts = table.charts()
    if hero is not None:
        seat = _find_seat(table.names, hero, Setting("hero"))
        charts = [chart for chart in charts if chart.decision.player == seat]
    if pusher is not None:
        facing: tuple[int, ...] = (_find_seat(table.names, pusher, Setting("pusher")),)
        if caller is not None:
            facing += (_find_seat(table.names, caller, Setting("caller")),)
        charts = [chart for chart in charts if chart.decision.facing == facing]
    elif caller is not None:
        raise XlfuncsError.at(Setting("caller"), "say who pushed too, with ", Setting("pusher"))
    if not charts and (hero or pusher):
        raise XlfuncsError(
            "no such decision arises: players act in the order listed, and one who is all-in from "
            "posting has no decision; check the order and the names"
        )
    return charts
