"""A league's house rules, as the user states them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from xlfuncs import numerals
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.league.final import Final
from xlfuncs.league.points import Scoring, make_scoring
from xlfuncs.league.stated import read_count
from xlfuncs.tables import typed
from xlfuncs.tables.headers import key

# What the user types -> the column of the standings. The league workbook lists them in this order.
MEASURES = {"points": "Points", "profit": "Profit", "winnings": "Winnings", "average": "Avg Points"}
TIE_BREAKS = {"wins": "Wins", "knockouts": "Knockouts", "best-finish": "Best Finish"}


@dataclass(frozen=True)
class HouseRules:
    points: Scoring | None = None  # None: the files' own points, or else linear
    attendance_points: float = 0
    knockout_points: float = 0
    double: tuple[str, ...] = ()  # each a night's name, date or number
    best: int | None = None
    drop: int | None = None
    guests: tuple[str, ...] = ()
    season_pot: float = 0  # the share of each night's money that is held back
    rank_by: str | None = None  # a key of MEASURES
    tie_break: tuple[str, ...] = ()  # keys of TIE_BREAKS
    min_games: int = 0
    aliases: Mapping[str, str] = field(default_factory=dict)
    final: Final | None = None

    def nights_that_count(self, nights_played: int) -> int:
        """How many of a player's best nights count, once the league has played so many."""
        return self.best or max(1, nights_played - (self.drop or 0))


def make_rules(
    usual: HouseRules | None = None,
    *,
    points: str | Iterable[float] | None = None,
    attendance_points: float | str | None = None,
    knockout_points: float | str | None = None,
    double: Iterable[object] | str | None = None,
    best: int | None = None,
    drop: int | None = None,
    guests: Iterable[str] | str | None = None,
    season_pot: float | str | None = None,
    rank_by: str | None = None,
    tie_break: Iterable[str] | str | None = None,
    min_games: int | None = None,
    aliases: Mapping[str, str] | None = None,
    final: Final | None = None,
) -> HouseRules:
    """Rules from values as they were typed or passed. What is not stated stays as in `usual`."""
    usual = usual or HouseRules()
    if best is not None and drop is not None:
        raise XlfuncsError.at(
            Setting("best"), "it and ", Setting("drop"), " both say which nights count; keep one"
        )
    if best is None and drop is None:
        best, drop = usual.best, usual.drop
    return HouseRules(
        points=usual.points if points is None else make_scoring(points),
        attendance_points=_points(attendance_points, "attendance_points", usual.attendance_points),
        knockout_points=_points(knockout_points, "knockout_points", usual.knockout_points),
        double=_texts(double) or usual.double,
        best=None if best is None else read_count(best, Setting("best"), least=1),
        drop=None if drop is None else read_count(drop, Setting("drop")),
        guests=_texts(guests) or usual.guests,
        season_pot=usual.season_pot if season_pot is None else read_share(season_pot),
        rank_by=usual.rank_by if rank_by is None else _choice(rank_by, MEASURES, "rank_by"),
        tie_break=_tie_breaks(tie_break) or usual.tie_break,
        min_games=usual.min_games
        if min_games is None
        else read_count(min_games, Setting("min_games")),
        aliases=aliases or {},
        final=final or usual.final,
    )


def read_share(given: float | str) -> float:
    """The season pot's share, from `10%` or 0.1."""
    numeral = numerals.parse(str(given))
    share = numeral and (
        numeral.with_point if numeral.with_point is not None else numeral.with_comma
    )
    if share is None or not 0 <= share < 1:
        raise XlfuncsError.at(
            Setting("season_pot"),
            f'"{given}" is not a share below 100%; give it as in ',
            Setting("season_pot", "10%"),
        )
    return share


def _points(given: float | str | None, name: str, usual: float) -> float:
    return usual if given is None else typed.amount(given, Setting(name))


def _texts(given: Iterable[object] | object) -> tuple[str, ...]:
    """One value or several."""
    if given is None:
        return ()
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(map(str, given)) if several else (str(given),)  # type: ignore[call-overload]


def _choice(given: str, choices: Iterable[str], name: str) -> str:
    for choice in choices:
        if key(choice) == key(str(given)):
            return choice
    raise XlfuncsError.at(Setting(name), f'"{given}" is unknown; give one of {", ".join(choices)}')


def _tie_breaks(given: Iterable[str] | str | None) -> tuple[str, ...]:
    names = [name for text in _texts(given) for name in text.replace("/", ",").split(",")]
    return tuple(dict.fromkeys(_choice(name.strip(), TIE_BREAKS, "tie_break") for name in names))
