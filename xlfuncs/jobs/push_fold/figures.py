"""What push-fold found, and the part of it that answers what was asked."""

from dataclasses import dataclass
from typing import Any

from xlfuncs.engine.cards.hands import NAMES
from xlfuncs.tournaments.push_fold.charts import Chart, SolvedTable
from xlfuncs.translation import _

# As many as a full table has pushes.
_MOST_SHOWN = 10


@dataclass(frozen=True)
class PushFoldFigures:
    solved: SolvedTable
    charts: list[Chart]  # of every decision that fits what was asked: pushes, calls, overcalls
    hand: int | None  # the class of the hand that was asked about
    summary: str  # one line on how the stacks were read, if they were not typed
    solved_for: str  # says how many are left

    @property
    def shown(self) -> list[Chart]:
        """The charts to show first. Of many, the overcalls wait, and then the calls."""
        charts = self.charts
        while len(charts) > _MOST_SHOWN:
            latest = len(charts[-1].decision.facing)
            earlier = [chart for chart in charts if len(chart.decision.facing) < latest]
            if not earlier:
                break
            charts = earlier
        return charts

    @property
    def hand_name(self) -> str | None:
        return None if self.hand is None else NAMES[self.hand]

    @property
    def verdict(self) -> str:
        """One sentence, if one hand was asked about in one decision; otherwise empty."""
        if not self.charts:
            return _("Nobody has a decision to make.")
        if self.hand is None or len(self.charts) > 1:
            return ""
        return self.solved.verdict_sentence(self.charts[0], self.hand)

    @property
    def notes(self) -> list[str]:
        """Sentences to go under the seats."""
        spot, notes = self.solved.spot, [self.solved_for]
        if spot.future_hands:
            notes.append(_("Later hands played out: {count}.").format(count=spot.future_hands))
        posted_all = _("{player} is all-in from posting, and is in every showdown.")
        labels = map(self.solved.table.label, spot.all_in_from_posting())
        return notes + [posted_all.format(player=label) for label in labels]

    @property
    def players(self) -> list[dict[str, Any]]:
        """In order of action."""
        table, spot = self.solved.table, self.solved.spot
        blinds, antes = self.solved.posts
        return [
            {
                "player": table.names[seat] or position,
                "position": position,
                "chips": spot.stacks[seat],
                "big_blinds": spot.stacks[seat] / self.solved.level.big_blind,
                "blind": float(blinds[seat]),
                "ante": float(antes[seat]),
                "bounty": spot.bounties[seat],
                "value": float(self.solved.solution.values[seat]),
            }
            for seat, position in enumerate(table.positions)
        ]

    def as_json(self) -> dict[str, Any]:
        players, decisions = self.players, []
        for chart in self.charts:
            seats = chart.decision.player, *chart.decision.facing
            player, pusher, caller, *_rest = *(players[at]["player"] for at in seats), None, None
            decision = {"player": player, "pusher": pusher, "caller": caller}
            decision |= {"share": chart.share, "range": chart.text, "given": chart.is_given}
            if self.hand is not None:
                gain = float(chart.gains[self.hand])
                decision |= {"verdict": chart.verdict(self.hand), "gain": gain}
            decisions.append(decision)
        return {
            "players": players,
            "left": self.solved.left,
            "hand": self.hand_name,
            "decisions": decisions,
            "gap": self.solved.solution.gap,
        }
