"""Holding a summary's parts against its totals."""

import math
import re

from xlfuncs.bankroll.importers.shared.summaries import BOUNTIES, TICKETS, Finish, Summary
from xlfuncs.translation import _, number

# A spin pays at least a third of its buy-ins, and a knockout puts about a third in its pool.
_LEAST_SHARE_IN_POOL = 0.1
# Fees that are not shown apart take less than this from a pool, and bounties more.
_MOST_FEES = 0.13
_MOST_PLAYERS_IN_A_SPIN = 4
_ROUNDING = 0.01
_LATER_DAY = re.compile(r"\b(?:day|stage) ?[2-9]\b|\bfinal (?:day|stage)\b", re.IGNORECASE)
_SATELLITE = re.compile(r"\bsat|qualif|\bto\b", re.IGNORECASE)


def differ(one: float, other: float) -> bool:
    return abs(one - other) > _ROUNDING * (1 + max(one, other))


def _exceeds(amount: float, limit: float) -> bool:
    return amount > limit and differ(amount, limit)


def doubts_about(summary: Summary, finish: Finish) -> list[str]:
    doubts, pool = list(summary.doubts), summary.pool
    if not pool:
        return doubts
    price = math.fsum(summary.price)
    if pool < _LEAST_SHARE_IN_POOL * price * summary.entrants and not is_later_day(summary):
        text = _("{count} entries of {price} cannot make a prize pool of only {pool}")
        doubts.append(text.format(count=summary.entrants, price=number(price), pool=number(pool)))
    most = pool
    if summary.prize_has_bounties:
        # A mystery bounty may be drawn from the buy-ins of other tournaments.
        most += math.inf if "mystery" in summary.title.casefold() else price * summary.entrants
    prizes = max(summary.prizes_listed, 0 if finish.has_ticket else finish.prize)
    if _exceeds(prizes, most):
        text = _("it has prizes of {prizes}, but a prize pool of only {pool}")
        doubts.append(text.format(prizes=number(prizes), pool=number(pool)))
    return doubts


def what_it_lacks(summary: Summary, finish: Finish) -> str:
    """What the player may have won that the summary gives no amount for."""
    if finish.lacks:
        return finish.lacks
    if finish.has_ticket and not finish.prize:
        return TICKETS
    return BOUNTIES if finish.bounty is None and _hides_bounties(summary) else ""


def _hides_bounties(summary: Summary) -> bool:
    """Whether a price in two parts holds a bounty, as the pool shows by falling short."""
    has_fixed_pool = summary.pool and summary.entrants > _MOST_PLAYERS_IN_A_SPIN
    if len(summary.price) != 2 or summary.prize_has_bounties or not has_fixed_pool:
        return False
    paid_in = summary.price[0] * summary.entrants
    return summary.pool < (1 - _MOST_FEES) * paid_in and not is_later_day(summary)


def is_later_day(summary: Summary) -> bool:
    """Of a tournament that lasts several, and that most players reach without paying again."""
    found = _LATER_DAY.search(summary.title)
    return bool(found and not _SATELLITE.search(summary.title, 0, found.start()))
