"""A player's all-ins and folds, judged against the solver's ranges."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal

from xlfuncs.engine.cards.tree import Decision
from xlfuncs.errors import Location, XlfuncsError
from xlfuncs.functions.hand_ranges import read_hand
from xlfuncs.tournaments.hands.choices import choice_of
from xlfuncs.tournaments.hands.history import Hand
from xlfuncs.tournaments.push_fold import solving
from xlfuncs.tournaments.push_fold.charts import situation, verdict_word
from xlfuncs.tournaments.push_fold.table import Level, Table
from xlfuncs.translation import _, number, pgettext

# In big blinds. Deeper than this, there are better choices than all-in or fold.
DEEPEST = 20

Mark = Literal["right", "close", "mistake", "not judged"]


@dataclass(frozen=True)
class Row:
    """One hand. All that follows `why_not` is empty as far as the hand does not show it."""

    where: Location
    number: str
    tournament: str
    time: str
    cards: str
    why_not: str = ""  # it is not judged
    position: str = ""
    players: int | None = None
    big_blinds: float | None = None  # that hero had at risk
    situation: str = ""
    action: str = ""
    mark: Mark = "not judged"
    gain: float | None = None  # of what hero did, over the other choice
    range: str = ""  # that goes all-in there
    share: float | None = None  # of all hands, in that range

    @property
    def cost(self) -> float:
        return -(self.gain or 0) if self.mark == "mistake" else 0

    def as_json(self) -> dict[str, Any]:
        return {
            "file": self.where.file,
            "line": int(self.where.cell or 1),
            "hand": self.number,
            **{key: getattr(self, key) for key in ("tournament", "time", "cards", "position")},
            **{key: getattr(self, key) for key in ("players", "big_blinds", "situation", "action")},
            "gain": self.gain,
            "cost": self.cost,
            "verdict": self.mark,
            "range": self.range or None,
            "reason": self.why_not or None,
        }


@dataclass(frozen=True)
class Case:
    """A decision that fits push or fold, and is still to be solved."""

    row: Row
    table: Table
    level: Level
    decision: Decision
    went_all_in: bool

    def judged(self, stakes: solving.Stakes) -> Row:
        """Without prizes, the gain is in big blinds, so that levels can be compared."""
        try:
            chart = solving.solve(self.table, self.level, stakes).chart(self.decision)
        except XlfuncsError as error:
            return replace(self.row, why_not=str(error).partition(";")[0])
        hand_class = read_hand(self.row.cards, "cards")
        gain = float(chart.gains[hand_class]) * (1 if self.went_all_in else -1)
        if stakes.prizes is None:
            gain /= self.level.big_blind
        is_close = chart.verdict(hand_class) == "either"
        mark: Mark = "close" if is_close else "mistake" if gain < 0 else "right"
        return replace(self.row, mark=mark, gain=gain, range=chart.text, share=chart.share)


def fault_of(hand: Hand) -> str:
    """Like `Hand.fault`, for a hand that has to be whole."""
    is_whole = hand.is_finished and hand.shows_posts
    return hand.fault() or hand.imbalance() or ("" if is_whole else _("it is cut short"))


def prepared(hand: Hand) -> Case | Row:
    """A row if there is nothing to solve."""
    row = Row(hand.where, hand.number, hand.tournament, hand.time, hand.cards, fault_of(hand))
    table, level = hand.table(), hand.level()
    if row.why_not or level is None:
        return row
    if hand.hero not in table.names or hand.cards[:2] == hand.cards[2:]:
        return replace(row, why_not=_("it does not show hero's cards"))
    choice = choice_of(hand, hand.hero)
    row = replace(
        row,
        position=table.positions[table.names.index(hand.hero)],
        players=table.players,
    )
    if choice.action is None:
        return replace(row, why_not=_("hero had no decision"))
    verbs = {"folds": _("Fold"), "checks": pgettext("poker", "Check"), "calls": _("Call")}
    row = replace(
        row,
        action=verbs.get(choice.action.verb, _("Raise")),
        big_blinds=choice.at_risk / level.big_blind,
    )
    if choice.at_risk > DEEPEST * level.big_blind:
        too_deep = _("over {most} big blinds were at stake").format(most=DEEPEST)
        return replace(row, why_not=too_deep)
    if choice.decision is None:
        return replace(row, why_not=choice.why_not)
    facing = choice.decision.facing
    row = replace(row, situation=situation([table.positions[seat] for seat in facing]))
    if choice.is_all_in:
        row = replace(row, action=verdict_word("call" if facing else "push"))
    elif choice.action.verb != "folds":
        return replace(row, why_not=_("hero neither folded nor went all-in"))
    return Case(row, table, level, choice.decision, choice.is_all_in)


def mark_word(mark: Mark) -> str:
    words = {
        "right": pgettext("poker", "Right"),
        "close": pgettext("poker", "Close"),
        "mistake": _("Mistake"),
    }
    return words.get(mark) or _("Not judged")


@dataclass(frozen=True)
class Review:
    rows: list[Row]  # one for each hand, oldest first
    in_big_blinds: bool  # gains and costs are, and not in prizes

    @property
    def judged(self) -> list[Row]:
        """The costliest first."""
        return sorted((row for row in self.rows if not row.why_not), key=lambda row: row.gain or 0)

    @property
    def mistakes(self) -> list[Row]:
        return [row for row in self.judged if row.mark == "mistake"]

    @property
    def not_judged(self) -> list[Row]:
        return [row for row in self.rows if row.why_not]

    @property
    def reasons(self) -> list[tuple[str, int]]:
        """Why hands were not judged, with how many, the commonest first."""
        return Counter(row.why_not.partition(":")[0] for row in self.not_judged).most_common()

    @property
    def cost(self) -> float:
        return sum(row.cost for row in self.rows)

    @property
    def decimals(self) -> int:
        """Small stakes need more than cents."""
        return 2 if all(row.cost >= 0.01 for row in self.mistakes) else 4

    @property
    def verdict(self) -> str:
        if not self.judged:
            words = _("Hands read: {hands}. None of them could be judged.")
        elif not self.mistakes:
            words = _("Hands read: {hands}. Judged: {judged}, with no mistake.")
        else:
            words = _(
                "Hands read: {hands}. Judged: {judged}. Mistakes: {mistakes}, costing {cost}."
            )
        unit = _("{amount} big blinds") if self.in_big_blinds else _("{amount} in prizes")
        return words.format(
            hands=number(len(self.rows), ",.0f"),
            judged=number(len(self.judged), ",.0f"),
            mistakes=number(len(self.mistakes), ",.0f"),
            cost=unit.format(amount=number(self.cost, f",.{self.decimals}f")),
        )

    @property
    def assumption(self) -> str:
        opponents = _("The figures assume that the others push and call as the solver does.")
        if self.in_big_blinds:
            return opponents
        return opponents + " " + _("The players at the table are taken to be everyone left.")

    def as_json(self) -> dict[str, Any]:
        return {
            "unit": "big blinds" if self.in_big_blinds else "prizes",
            "hands": len(self.rows),
            "cost": self.cost,
            "decisions": [row.as_json() for row in self.judged],
            "not_judged": [row.as_json() for row in self.not_judged],
        }
