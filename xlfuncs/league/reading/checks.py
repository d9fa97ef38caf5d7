"""Warnings of nights whose places or money do not add up."""

import math
from collections.abc import Iterator
from statistics import median

import numpy as np

from xlfuncs.errors import Message, Setting
from xlfuncs.league.night import Night, Result
from xlfuncs.league.reading import balance
from xlfuncs.league.reading.layouts.view import is_most
from xlfuncs.tables.places import ordinal

ODD_PLACES, UNBALANCED = "odd-places", "unbalanced"
# One night cannot show that its cut is steady, so it must be round and no more than this.
_LARGEST_LONE_SHARE = 0.3


def _accept(oddity: str) -> Message:
    return Message("; check it, or if it is right give ", Setting("accept", oddity))


def _placed(night: Night) -> list[Result]:
    return sorted((r for r in night.results if r.place > 0), key=lambda result: result.place)


def _field(night: Night) -> int:
    return max(night.entrants, len(night.results))


def _is_whole(night: Night) -> bool:
    """Not if only some are listed, or if players still have chips."""
    is_still_on = any(result.icm_value > 0 and not result.place > 0 for result in night.results)
    return night.entrants <= len(night.results) and not is_still_on


def check_places(nights: list[Night]) -> Iterator[Message]:
    """Places rank the players who were there. Some leagues leave out their guests every night."""
    placed = [(night, results) for night in nights if (results := _placed(night))]
    beyond = [results[-1].place > _field(night) for night, results in placed]
    gaps_are_usual = sum(beyond) > 1 and is_most(beyond)
    usual_last = median(results[-1].place for _, results in placed) if placed else 0
    for night, results in placed:
        last, limit = results[-1], 3 * usual_last if gaps_are_usual else _field(night)
        if last.place > max(limit, _field(night)):
            yield Message.at(
                last.place_at or last.where,
                f"place {last.place:.0f} is beyond the {_field(night):,} players of "
                f'"{night.name}", and makes the field as large',
                _accept(ODD_PLACES),
            )
        elif not gaps_are_usual and _is_whole(night):
            for place, result in enumerate(results, 1):
                if result.place > place and (place == 1 or len(results) == len(night.results)):
                    said = f'nobody came {ordinal(place)} in "{night.name}"'
                    yield Message.at(result.place_at or result.where, said, _accept(ODD_PLACES))
                    break


def _pot(night: Night) -> tuple[float, float] | None:
    """What was paid in and paid out. Where only profits are known, the losses and the wins."""
    profits = [result.profit for result in night.results]
    if any(map(math.isnan, profits)) or night.entrants > len(night.results):
        return None
    paid_in = math.fsum(result.spend for result in night.results)
    if math.isnan(paid_in):
        paid_in = -math.fsum(profit for profit in profits if profit < 0)
    return paid_in, paid_in + math.fsum(profits)


def _unbalanced(night: Night, paid_in: float, paid_out: float, usual: str) -> Message:
    if night.results[0].player_id:
        said = f"the ledger adds up to {paid_out - paid_in:,.2f}, not 0"
    elif math.isnan(night.results[0].spend):
        said = f'the profits of "{night.name}" add up to {paid_out - paid_in:,.2f}'
    else:
        said = f'"{night.name}" pays out {paid_out:,.2f} of {paid_in:,.2f} paid in'
    usually = f", where other nights keep back {usual}" if usual else ""
    return Message.at(night.results[0].where, said, usually, _accept(UNBALANCED))


def check_money(nights: list[Night]) -> tuple[list[Message], str]:
    """The warnings, and the steady cut that was allowed for, in words."""
    pots = [(night, pot) for night in nights if (pot := _pot(night))]
    if not pots:
        return [], ""
    nights = [night for night, _ in pots]
    paid_in, paid_out = np.array([pot for _, pot in pots]).T
    players = np.array(
        [len({result.player for result in night.results}) for night in nights], float
    )
    rebuys = np.array([np.nansum([result.rebuys for result in night.results]) for night in nights])
    is_even = balance.is_exact(paid_in, paid_out) | (paid_in == 0) & (paid_out > 0) & ~np.isnan(
        [n.results[0].spend for n in nights]
    )
    cut = balance.steadiest_cut(paid_in, paid_out, {"player": players, "entry": players + rebuys})
    is_ledger = np.array([bool(night.results[0].player_id) for night in nights])
    fits = cut.fits & ~is_ledger
    kept = paid_in - paid_out
    if cut.description and fits.sum() == 1:
        is_tournament = any(result.place > 0 for result in nights[int(fits.argmax())].results)
        is_small = (kept <= _LARGEST_LONE_SHARE * paid_in)[fits].all()
        fits &= len(nights) == 1 and cut.is_round and is_small and is_tournament
    # The season pot is paid out in the end.
    is_final = (kept < 0) & (np.abs(kept + kept[fits].sum()) < 1) & fits.any()
    usual = cut.description if fits.any() else ""
    odd = np.flatnonzero(~(is_even | fits | is_final)).tolist()
    return [_unbalanced(nights[n], paid_in[n], paid_out[n], usual) for n in odd], usual
