"""What merging asks where it cannot know, and the warnings that it gives."""

import math
from collections.abc import Mapping, Sequence

from xlfuncs.bankroll.currencies import LeftOut, rate_setting
from xlfuncs.bankroll.import_choices import and_others, answer, named, signed
from xlfuncs.bankroll.merging.matching import Basis, Incoming
from xlfuncs.bankroll.merging.mending import Difference
from xlfuncs.errors import Location, Message, Setting
from xlfuncs.findings import Finding, FindingError, question
from xlfuncs.translation import _


def _net(games: Sequence[Incoming]) -> str:
    return signed(math.fsum((game.converted or game.record).change for game in games))


def same_or_different(where: Location, games: Sequence[Incoming]) -> FindingError:
    corrected = [game for game in games if game.basis is Basis.OCCASION]
    first = (corrected or games)[0]
    if corrected and first.known and first.known.row:
        text = _("{game} comes to {net}, and an earlier file has a game then that comes to {other}")
        text = text.format(
            game=named(first.record), net=_net([first]), other=signed(first.known.row.change)
        )
        same = _("The same games: take this file's amounts")
    else:
        text = _("{game} has the day and amounts of a game that is there already")
        if first.basis is Basis.MOVED:
            text = _("{game} has the amounts of an earlier game that this file no longer has")
        text, same = text.format(game=named(first.record)), _("The same games: count them once")
    different = _("Different games: add them, net {net}").format(net=_net(games))
    return question(
        "alike-games",
        Message.at(where, and_others(text, games), ". ", _("Are they the same games?")),
        [answer(same, "alike", "same"), answer(different, "alike", "different")],
    )


def deleted_or_new(where: Location, games: Sequence[Incoming]) -> FindingError:
    text = _("the tracker lacks {game}, though it has later games from this file")
    text = and_others(text.format(game=named(games[0].record)), games)
    add = _("No: add them, net {net}").format(net=_net(games))
    return question(
        "deleted-games",
        Message.at(where, text, ". ", _("Did you delete them?")),
        [answer(_("Yes: leave them out"), "deleted", "skip"), answer(add, "deleted", "restore")],
    )


def _disagreement(differences: Sequence[Difference]) -> str:
    first = differences[0]
    if first.mended:
        text = _("{game} comes to {net} here, but to {other} in the log")
    else:
        text = _("{game} was refunded or in play money, but comes to {other} in the log")
    other, net = first.row.change, first.row.change + first.gain
    return and_others(
        text.format(game=named(first.row), net=signed(net), other=signed(other)), differences
    )


def file_or_tracker(where: Location, differences: Sequence[Difference]) -> FindingError:
    gain = signed(math.fsum(each.gain for each in differences))
    mend = _("The file: mend the tracker, by {gain}").format(gain=gain)
    return question(
        "amounts-differ",
        Message.at(where, _disagreement(differences), ". ", _("Which is right?")),
        [
            answer(mend, "differences", "file"),
            answer(_("The tracker: keep it as it is"), "differences", "tracker"),
        ],
    )


def outranked(where: Location, differences: Sequence[Difference]) -> Finding:
    stays = _("; what was there first stays, and if that is right, give ")
    message = Message.at(where, _disagreement(differences), stays, Setting("accept", "differences"))
    weight = math.fsum(abs(each.gain) for each in differences)
    return Finding("warning", "sources-differ", message, weight=weight)


def currencies_left_out(left_out: Mapping[str, LeftOut], home: str) -> list[Finding]:
    text = _(
        "left out {count} of the rows, which are in {code} (net {net}); to count them, give the "
        "worth of one {code} in {home} with "
    )
    findings = []
    for code, rows in left_out.items():
        words = text.format(count=rows.rows, code=code, net=signed(rows.profit), home=home)
        findings.append(Finding("warning", "other-currency", Message(words, rate_setting(code))))
    return findings


def rate_needed(left_out: Mapping[str, LeftOut], home: str) -> FindingError:
    """An import must not pass for whole when it is not."""
    code, rows = next(iter(left_out.items()))
    text = _(
        "the rows in {code} (net {net}) cannot be added to {home}, so nothing was imported; give "
        "the worth of one {code} in {home} with "
    )
    words = text.format(code=code, net=signed(rows.profit), home=home)
    without = _("Import only the rows in {home}").format(home=home)
    return question(
        "rate-needed", Message(words, rate_setting(code)), [answer(without, "currency", home)]
    )
