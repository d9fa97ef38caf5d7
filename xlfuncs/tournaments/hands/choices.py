"""What the hero of a hand faced and did, in the terms of push or fold."""

from typing import NamedTuple

from xlfuncs.engine.cards.tree import MOST_ALL_IN, Decision
from xlfuncs.tournaments.hands.history import Action, Hand, Player
from xlfuncs.translation import _

# Players often keep a chip back, and a bet of this share of a stack can hardly be folded.
_AS_GOOD_AS_ALL = 0.9


class Choice(NamedTuple):
    decision: Decision | None  # None if the hand was not push or fold when it came to hero
    why_not: str  # in that case
    action: Action | None  # hero's first, if the hand goes so far
    is_all_in: bool
    at_risk: float  # the most that hero could lose to those who had not folded


def _behind(player: Player) -> float:
    return player.stack - player.ante


def _is_all_in(action: Action, player: Player, rivals: list[Player]) -> bool:
    """Covering all who are still in will do, but not calling a tiny all-in with more behind."""
    most = min(_behind(player), max(map(_behind, rivals), default=0))
    return action.verb not in ("folds", "checks") and action.bet >= _AS_GOOD_AS_ALL * most


def choice_of(hand: Hand, hero: str) -> Choice:
    """The hand must show its order of action."""
    players = hand.in_order()
    first_actions = {action.player: action for action in reversed(hand.before_flop)}
    seat = [player.name for player in players].index(hero)
    still_in, facing, from_posting, why_not = list(players), [], 0, ""

    def rivals_of(player: Player) -> list[Player]:
        return [rival for rival in still_in if rival is not player]

    for at, player in enumerate(players):
        action = first_actions.get(player.name)
        if _behind(player) <= player.blind:
            from_posting += 1
        elif at >= seat:
            continue
        elif action is None:
            why_not = _("the hand stops before hero's turn")
        elif action.verb == "folds":
            still_in.remove(player)
        elif _is_all_in(action, player, rivals_of(player)):
            facing.append(at)
        else:
            why_not = why_not or _("someone before hero called or raised, and was not all-in")

    if len(facing) + from_posting >= MOST_ALL_IN or from_posting > 1:
        why_not = why_not or _("too many were all-in already")
    own, action = players[seat], first_actions.get(hero)
    if _behind(own) <= own.blind or (seat == len(players) - 1 and not facing):
        why_not = why_not or _("hero had no decision")
    return Choice(
        None if why_not else Decision(seat, tuple(facing)),
        why_not,
        action,
        action is not None and _is_all_in(action, own, rivals_of(own)),
        min(own.stack, max((rival.stack for rival in rivals_of(own)), default=0)),
    )
