"""A league's house rules, as the user states them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.cuts import Cut, read_cut
from xlfuncs.league.final import Final
from xlfuncs.league.points import Scoring, make_scoring
from xlfuncs.league.stated import read_amount, read_count, read_step
from xlfuncs.reading import typed
from xlfuncs.translation import _

# What the user types -> the column of the standings. The league workbook lists them in this order.
MEASURES = {"points": "Points", "profit": "Profit", "winnings": "Winnings", "average": "Avg Points"}
TIE_BREAKS = {"wins": "Wins", "knockouts": "Knockouts", "best-finish": "Best Finish"}
# A ladder's percentages may miss 100 by this much, as 33/33/33 does.
PERCENT_SLACK = 1


@dataclass(frozen=True)
class HouseRules:
    points: Scoring | None = None  # None: the files' own points, or else linear
    attendance_points: float = 0
    knockout_points: float = 0
    double: tuple[str, ...] = ()  # each a night's name, date or number
    best: int | None = None
    drop: int | None = None
    guests: tuple[str, ...] = ()
    rank_by: str | None = None  # a key of MEASURES
    tie_break: tuple[str, ...] = ()  # keys of TIE_BREAKS
    min_games: int = 0
    aliases: Mapping[str, str] = field(default_factory=dict)

    season_pot: Cut = field(default_factory=Cut)
    pot_at_start: float = 0
    costs: Cut = field(default_factory=Cut)
    prizes: tuple[float, ...] = ()  # percentages, from first place down
    round_prizes: float = 0.01
    share_out_up_to: float = 0  # a night that is out by no more is shared by its players

    keeper: str = ""  # holds the season pot
    costs_to: str = ""
    banker: str = ""  # holds what is already paid
    fewest: bool = False  # settle in the fewest payments, even with a banker

    final: Final | None = None  # its stacks
    final_night: str = ""  # its name, date or number
    final_prizes: tuple[float, ...] = ()  # the usual ladder, if there is none

    def nights_that_count(self, nights_played: int) -> int:
        """How many of a player's best nights count, once the league has played so many."""
        return self.best or max(1, nights_played - (self.drop or 0))

    @property
    def moves_money(self) -> bool:
        """Whether the prizes are anything but what is paid in."""
        return bool(self.season_pot or self.costs or self.prizes or self.final_night)


def _texts(given: object) -> tuple[str, ...]:
    """One value or several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(str, given))
    return (str(given),)


def _choice(given: str, setting: Setting, choices: Iterable[str]) -> str:
    chosen = "-".join(str(given).lower().replace("_", " ").split())
    if chosen not in choices:
        raise XlfuncsError.at(setting, f'"{given}" is unknown; give one of {", ".join(choices)}')
    return chosen


def _tie_breaks(given: object, setting: Setting) -> tuple[str, ...]:
    names = [name for text in _texts(given) for name in text.replace("/", ",").split(",")]
    return tuple(dict.fromkeys(_choice(name, setting, TIE_BREAKS) for name in names))


def percentages(shares: Iterable[float]) -> tuple[float, ...] | None:
    """A ladder typed as 50, 30, 20 or as 0.5, 0.3, 0.2. None if it does not add up."""
    shares = [share for share in shares if share]
    scale = 100 if sum(shares) < 2 else 1
    if abs(round(scale * sum(shares), 6) - 100) > PERCENT_SLACK:
        return None
    return tuple(round(scale * share, 9) for share in shares)


def _ladder(given: str | Iterable[float], setting: Setting) -> tuple[float, ...]:
    items = typed.split(given, setting) if isinstance(given, str) else list(_texts(given))
    shares = [read_amount(item.replace("%", ""), setting) for item in items]
    ladder = percentages(shares)
    if ladder is None or shares != sorted(shares, reverse=True):
        mend = _("give percentages that add up to 100, from first place down, as in ")
        raise XlfuncsError.at(setting, mend, Setting(setting.name, "50/30/20"))
    return ladder


def _name(given: object, _setting: Setting) -> str:
    return " ".join(str(given).split())


# Each rule, and how to read it from what was typed or passed.
_READERS: dict[str, Callable[[Any, Setting], object]] = {
    "points": lambda given, _setting: make_scoring(given),
    "attendance_points": read_amount,
    "knockout_points": read_amount,
    "double": lambda given, _setting: _texts(given),
    "best": partial(read_count, least=1),
    "drop": read_count,
    "guests": lambda given, _setting: _texts(given),
    "rank_by": partial(_choice, choices=MEASURES),
    "tie_break": _tie_breaks,
    "min_games": read_count,
    "aliases": lambda given, _setting: given,
    "season_pot": lambda given, setting: read_cut(_texts(given), setting.name),
    "pot_at_start": read_amount,
    "costs": lambda given, setting: read_cut(_texts(given), setting.name),
    "prizes": _ladder,
    "round_prizes": read_step,
    "share_out_up_to": read_amount,
    "keeper": _name,
    "costs_to": _name,
    "banker": _name,
    "fewest": lambda given, _setting: bool(given),
    "final": lambda given, _setting: given,
    "final_night": _name,
    "final_prizes": _ladder,
}


def make_rules(usual: HouseRules | None = None, **stated: Any) -> HouseRules:
    """Rules from values as they were typed or passed, each by its name in `HouseRules`.

    A rule that is left out, or is None, stays as in `usual`.
    """
    read: dict[str, Any] = {
        name: _READERS[name](given, Setting(name))
        for name, given in stated.items()
        if given is not None
    }
    if "best" in read and "drop" in read:
        raise XlfuncsError.at(
            Setting("best"), "it and ", Setting("drop"), " both say which nights count; keep one"
        )
    if "best" in read or "drop" in read:
        read = {"best": None, "drop": None} | read
    return replace(usual or HouseRules(), **read)
