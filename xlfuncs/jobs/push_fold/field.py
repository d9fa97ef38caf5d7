"""Who else is left in the tournament, and so what the table plays for."""

from typing import NamedTuple

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.engine.cards.future import MOST_HANDS
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, question
from xlfuncs.functions.field import field_stacks
from xlfuncs.functions.tournament import MAX_PLAYERS
from xlfuncs.jobs.one_table import read_table
from xlfuncs.jobs.push_fold import chips
from xlfuncs.jobs.push_fold.seats import Seated
from xlfuncs.request import Files, Request
from xlfuncs.tournaments.push_fold.table import chips_text
from xlfuncs.translation import _

_LEFT, _AVERAGE, _OTHERS, _FUTURE = map(Setting, ("left", "average", "others", "future"))
# In big blinds. With two stacks deeper than this, later hands will not be push or fold.
_DEEP_FOR_FUTURE = 25


class Field(NamedTuple):
    others: Floats  # the stacks at the other tables
    sentence: str  # says how many were solved for


def _ask_how_many(seated: Seated) -> None:
    players, ladder = seated.table.players, seated.ladder
    shows_more = seated.hand is not None and seated.hand.shows_more_players
    if len(ladder) <= players and not shows_more:
        return
    answers = []
    if not shows_more and (ladder[0] > ladder[players - 1] or seated.table.heads.any()):
        label = _("These {count} are everyone left").format(count=players)
        answers.append(Answer(label, (Setting("left", str(players)),), is_lasting=False))
    if players <= len(ladder) < MAX_PLAYERS and not seated.table.heads.any():
        label = _("It is the bubble, with {count} left").format(count=len(ladder) + 1)
        answers.append(Answer(label, (Setting("left", str(len(ladder) + 1)),), is_lasting=False))
    if len(ladder) > players:
        reason = _("{paid} places are paid, and this table has {players} players")
    else:
        reason = _("the hand shows that more are left than the {players} who were dealt in")
    asked = _("; how many are left in the tournament? Give any number with ")
    message = Message(reason.format(paid=len(ladder), players=players), asked, _LEFT)
    raise question("players-left", message, answers)


def _listed_others(request: Request, files: Files, big_blind: float) -> Floats:
    if file := files.named.get("others"):
        kept = [each for each in request.settings if each.name in ("decimal", "encoding")]
        for_chips = Request((*kept, Setting("payouts", "1")))
        stacks = read_table(for_chips, Files([file]), shares_will_do=True).table.stacks
    else:
        stacks = chips.stated_list(request, "others", big_blind)
    return stacks[stacks > 0]


def _guessed_field(request: Request, seated: Seated, left: int) -> Field:
    stacks = seated.table.stacks
    stated = chips.stated_chips(request, "average", seated.level.big_blind)
    average = float(stacks.mean()) if stated is None else stated
    if left * average <= stacks.sum() * (1 + 1e-9):
        problem = _(
            "{left} such stacks are no more than this table's {chips} chips; check the unit"
        )
        raise XlfuncsError.at(_AVERAGE, problem.format(left=left, chips=chips_text(stacks.sum())))
    if stated is None:
        words = _("Solved for {left} players left, taken to average {average}, as this table does.")
    else:
        words = _("Solved for {left} players left, who average {average}.")
    shown = chips_text(round(average, 0 if average > 1000 else 2))
    sentence = words.format(left=chips_text(left), average=shown)
    return Field(field_stacks(left, average, stacks), sentence)


def read_field(request: Request, files: Files, seated: Seated) -> Field:
    players = seated.table.players
    if request.flag("chip_ev"):
        return Field(
            np.empty(0), _("Solved for chips alone, with {left} players.").format(left=players)
        )
    left = request.count("left", players, MAX_PLAYERS)
    if request.text("others") is not None:
        if request.text("average") is not None:
            raise XlfuncsError.at(_AVERAGE, _("give either this or "), _OTHERS)
        others = _listed_others(request, files, seated.level.big_blind)
        if left not in (None, players + len(others)):
            problem = _("this table and the others make {count}; correct it, or leave it out")
            raise XlfuncsError.at(_LEFT, problem.format(count=players + len(others)))
        words = _("Solved for {left} players left, {others} of them at other tables.")
        count = len(others)
        return Field(
            others, words.format(left=chips_text(players + count), others=chips_text(count))
        )
    if left is None and request.text("average") is not None:
        raise XlfuncsError.at(_AVERAGE, _("say how many are left too, with "), _LEFT)
    if left is None:
        _ask_how_many(seated)
    elif left > players:
        return _guessed_field(request, seated, left)
    words = _("Solved for {left} players left, all at this table.")
    return Field(np.empty(0), words.format(left=players))


def read_future(request: Request, seated: Seated, field: Field) -> int:
    """How many later hands to play out. Any doubt goes into the table's findings."""
    table, level = seated.table, seated.level
    hands = request.count("future", 0, max(MOST_HANDS.values())) or 0
    has_bounties = table.heads.any() and not request.flag("chip_ev")
    if has_bounties and len(field.others):
        problem = _("they cannot be valued with other tables in play; leave them out")
        raise XlfuncsError.at(Setting("bounties"), problem)
    if not hands:
        return 0
    if has_bounties or len(field.others):
        raise XlfuncsError.at(_FUTURE, _("it is for a last table with no bounties; leave it out"))
    if hands > (most := MOST_HANDS.get(table.players, 0)):
        problem = _("the limit for {players} players is {most}; give fewer, or leave it out")
        raise XlfuncsError.at(_FUTURE, problem.format(players=table.players, most=most))
    if seated.hand and not level.small_blind:
        raise XlfuncsError.at(
            _FUTURE, _("this hand has no small blind, and later ones will; leave it out")
        )
    if np.sort(table.stacks)[-2] > _DEEP_FOR_FUTURE * level.big_blind:
        advice = _("later hands are played as push or fold too, and these stacks are deep for that")
        seated.findings.append(Finding("warning", "deep-future", Message.at(_FUTURE, advice)))
    return hands
