"""One game, played again from what its clock logged."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from xlfuncs.league.reading.layouts.reshaped import Line
from xlfuncs.league.reading.layouts.view import PlacedCell
from xlfuncs.tables.labelling import name_key

# An action is the first of these that its words suggest.
ACTIONS = ("undo", "rebuy", "add_on", "winner", "exit", "entry", "bounty", "prize")


@dataclass
class _Player:
    name: PlacedCell
    counts: Counter[str] = field(default_factory=Counter)
    amounts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))


class LoggedGame:
    def __init__(self, label: PlacedCell) -> None:
        self.label = label
        self.players: dict[str, _Player] = {}
        self.out: dict[str, None] = {}  # in the order in which they last went out
        self.exit_lines: list[int] = []
        self.has_paid_out = False
        self._hitmen: dict[str, list[_Player]] = {}

    def player(self, name: PlacedCell) -> _Player:
        return self.players.setdefault(name_key(name.text), _Player(name))

    def has_ended(self, *, is_new_day: bool) -> bool:
        """A new date alone ends no game, since players may enter just before midnight."""
        if is_new_day:
            return bool(self.out) or self.has_paid_out
        return len(self.out) > 1 and len(self.out) >= len(self.players) - 1

    def log(self, action: str, name: PlacedCell, hitmen: list[PlacedCell], amount: float) -> None:
        player, key = self.player(name), name_key(name.text)
        if action == "entry" and player.counts["entry"]:
            action = "rebuy"
        player.counts[action] += 1
        player.amounts[action] += amount
        self.has_paid_out |= action == "prize"
        if action in ("rebuy", "exit", "winner"):
            self.out.pop(key, None)
        if action == "exit":
            self.out[key] = None
            self._hitmen[key] = list(map(self.player, hitmen))
            for hitman in self._hitmen[key]:
                hitman.counts["knockout"] += 1

    def undo(self, action: str, name: PlacedCell) -> None:
        player, key = self.player(name), name_key(name.text)
        if action in ("exit", "") and key in self.out:
            del self.out[key]
            for hitman in self._hitmen.pop(key):
                hitman.counts["knockout"] -= 1
        elif action in ("rebuy", "add_on") and player.counts[action]:
            player.amounts[action] -= player.amounts[action] / player.counts[action]
            player.counts[action] -= 1
        else:
            self.out.pop(key, None)
            del self.players[key]

    def still_in(self) -> list[_Player]:
        return [player for key, player in self.players.items() if key not in self.out]

    def results(self, *, with_knockouts: bool) -> list[Line]:
        """Places run backwards from the order of the eliminations."""
        place_of = {key: len(self.players) - order for order, key in enumerate(self.out)}
        paid = {action: any(p.amounts[action] for p in self.players.values()) for action in ACTIONS}
        lines: list[Line] = []
        for key, player in self.players.items():
            counts, amounts = player.counts, player.amounts
            figures: dict[str, float] = {"Place": place_of.get(key, 1)} if self.out else {}
            figures |= {"Number of rebuys": counts["rebuy"], "Number of add-ons": counts["add_on"]}
            if with_knockouts:
                figures["Knockouts"] = counts["knockout"]
            if paid["entry"]:
                figures["Buy-in"] = amounts["entry"]
                figures["Total spend"] = amounts["entry"] + amounts["rebuy"] + amounts["add_on"]
            if paid["prize"] or paid["winner"]:
                figures["Prize"] = amounts["prize"] + amounts["winner"] + amounts["exit"]
            if paid["bounty"]:
                figures["Bounty won"] = amounts["bounty"]
            spots = {header: player.name.holding(float(n)) for header, n in figures.items()}
            lines.append((player.name, spots))
        return lines
