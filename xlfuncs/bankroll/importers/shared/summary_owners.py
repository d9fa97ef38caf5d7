"""Whose results they are, where a summary lists every player and marks none."""

import math
import re
from collections.abc import Collection, Sequence

from xlfuncs.bankroll.import_choices import signed
from xlfuncs.bankroll.importers.shared.summaries import Summary
from xlfuncs.errors import Message, Setting
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.reading.labelling import name_key
from xlfuncs.translation import _

_ANONYMOUS_OWNER = "Hero"
_MOST_NAMES_OFFERED = 30
# As a site's client saves them: TournSummary/NAME/. Any other folder has a player's name by chance.
_PLAYERS_FOLDER = re.compile(r"(?:summar(?:y|ies)|history)[/\\]([^/\\]+)(?=[/\\])", re.IGNORECASE)


def owners(summaries: Sequence[Summary], stated: Collection[str]) -> list[str | None]:
    """The owner of each of one site's summaries, or None if they are not among its players."""
    named = {name for each in summaries if each.names_owner for name in each.finishes} - {""}
    in_all = _in_all(summaries)
    found: list[str | None] = []
    for summary in summaries:
        if summary.names_owner:
            found.append(next(iter(summary.finishes)))
            continue
        folders = _PLAYERS_FOLDER.findall(summary.where.file)
        likely = [stated] if stated else [named, folders, [_ANONYMOUS_OWNER], in_all]
        names = {name_key(name): name for name in summary.finishes}
        present = [names.keys() & map(name_key, candidates) for candidates in likely]
        owner = next((names[keys.pop()] for keys in present if len(keys) == 1), None)
        if owner is None and (present[0] or not likely[0]):
            raise _whose(summary, summaries, in_all)
        found.append(owner)
    if stated and all(owner is None for owner in found):
        raise _whose(summaries[0], summaries, in_all)
    return found


def _in_all(summaries: Sequence[Summary]) -> set[str]:
    lists = [set(each.finishes) for each in summaries if "" not in each.finishes]
    return set.intersection(*lists) if lists else set()


def _whose(summary: Summary, summaries: Sequence[Summary], in_all: set[str]) -> FindingError:
    names = [name for name in summary.finishes if name in in_all or len(in_all) < 2]
    if len(names) > _MOST_NAMES_OFFERED:
        # A tracking program knows the places of few but its owner.
        names = [name for name in names if summary.finishes[name].place]
    text = _("this summary does not say which player you are; give ")
    return question(
        "whose-results",
        Message.at(summary.where, text, Setting("only", "NAME", key="Player")),
        [_answer(name, summaries) for name in names] if len(names) <= _MOST_NAMES_OFFERED else [],
    )


def _answer(name: str, summaries: Sequence[Summary]) -> Answer:
    games = {s.import_id: s.record(s.finishes[name]) for s in summaries if name in s.finishes}
    net = signed(math.fsum(game.change for game in games.values()))
    label = _("{name}, net {net}").format(name=name, net=net)
    return Answer(label, (Setting("only", name, key="Player"),))
