"""Who pays whom after one night or several."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.functions.settling import settle_up
from xlfuncs.league import names
from xlfuncs.league.night import Night
from xlfuncs.league.season_pot import held_back, paid_in
from xlfuncs.league.selection import find_nights, in_order
from xlfuncs.numerals import counted
from xlfuncs.tables.labelling import name_key

ALL_NIGHTS, LAST_NIGHT = "all", "last"


@dataclass(frozen=True)
class SettlingTerms:
    night: str = ALL_NIGHTS  # or LAST_NIGHT, or a night's name, date or number
    season_pot: float = 0  # the share that is held back
    usual_keeper: str = ""  # who holds it, if they play
    keeper: str = ""  # likewise, but they must be playing
    house: str = ""  # who takes whatever else is left over


@dataclass
class Settlement:
    nights: list[Night]
    nets: dict[str, float]  # the biggest winner first
    payments: list[tuple[str, str, float]]  # payer, payee and amount
    kept: float  # for the season pot
    keeper: str
    house_cut: float
    warnings: list[str]

    @property
    def title(self) -> str:
        return self.nights[0].name if len(self.nights) == 1 else counted(len(self.nights), "night")


def _chosen_nights(nights: list[Night], wanted: str) -> list[Night]:
    if wanted.lower() == ALL_NIGHTS:
        return nights
    if wanted.lower() == LAST_NIGHT:
        return nights[-1:]
    if found := find_nights(nights, wanted):
        return [nights[index] for index in sorted(found)]
    raise XlfuncsError.at(
        Setting("night"),
        f'no night is called "{wanted}"; give last, all, or a name, date or number such as ',
        Setting("night", nights[-1].name),
    )


def _nets(nights: list[Night]) -> dict[str, float]:
    profits = defaultdict(list)
    for night in nights:
        for result in night.results:
            if math.isnan(result.profit):
                raise XlfuncsError.at(
                    result.where,
                    f"nothing says what {result.player} won or lost; add a Profit column, "
                    "or a Prize column with a Buy-in column or ",
                    Setting("price", "20", "buy-in"),
                )
            profits[result.player].append(result.profit)
    nets = {player: round(math.fsum(amounts), 9) for player, amounts in profits.items()}
    return dict(sorted(nets.items(), key=lambda item: -item[1]))


def _as_listed(name: str, nets: Mapping[str, float]) -> str | None:
    return next((player for player in nets if name_key(player) == name_key(name)), None)


def _keeper(terms: SettlingTerms, nets: Mapping[str, float]) -> str:
    """A player holds the season pot's share, so that it takes no payment of its own."""
    keeper = _as_listed(terms.keeper or terms.usual_keeper, nets)
    if terms.keeper and keeper is None:
        raise XlfuncsError.at(
            Setting("keeper"),
            f'"{terms.keeper}" did not play; name a player, or give ',
            Setting("house", terms.keeper),
            " in place of a share",
        )
    return keeper or next(iter(nets))


def _imbalance_error(nights: list[Night], left_over: float, share: float) -> XlfuncsError:
    """Name the first night that is out, since that is where the slip is."""
    for night in nights:
        gap = -math.fsum(result.profit for result in night.results) - held_back(night, share)
        if abs(gap) >= 0.005:
            left_over = gap
            break
    problem = f'"{night.name}" does not balance: '
    if left_over < 0:
        problem += f"it pays out {-left_over:,.2f} more than it has; check the amounts"
        return XlfuncsError.at(night.source, problem)
    return XlfuncsError.at(
        night.source,
        f"{problem}{left_over:,.2f} is left over; check the amounts, or give ",
        Setting("house", "NAME"),
        " for whoever takes it, or ",
        Setting(
            "season_pot", f"{100 * left_over / paid_in(night):.3g}%" if paid_in(night) else None
        ),
    )


def settle(nights: list[Night], terms: SettlingTerms, aliases: Mapping[str, str]) -> Settlement:
    if not nights:
        raise XlfuncsError("no night has a result yet; add what each player won or lost")
    nights = in_order(nights)
    warnings: list[str] = [*names.unify(nights, aliases)]
    nights = _chosen_nights(nights, terms.night)
    warnings += names.near_misses(nights)
    nets = _nets(nights)

    due = defaultdict(float, nets)
    kept = round(sum(held_back(night, terms.season_pot) for night in nights), 2)
    keeper = _keeper(terms, nets)
    due[keeper] += kept
    left_over = -math.fsum(due.values())
    house_cut = left_over if terms.house and left_over >= 0.005 else 0.0
    if house_cut:
        due[_as_listed(terms.house, nets) or terms.house] += house_cut
    elif abs(left_over) >= 0.005:
        raise _imbalance_error(nights, left_over, terms.season_pot)

    rows = settle_up(list(due), list(due.values()))
    payments = [(str(payer), str(payee), float(amount)) for payer, payee, amount in rows]
    payments.sort(key=lambda payment: (due[payment[0]], payment[0], -due[payment[1]]))
    return Settlement(nights, nets, payments, kept, keeper, round(house_cut, 2), warnings)
