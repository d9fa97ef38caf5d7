"""Choosing between readings, or asking.

A reader never breaks a tie. Where it cannot prove a reading it raises a `question`, whose answers
are settings. `choose` then reads the file under each answer: if they all give the same result there
is nothing to ask, and otherwise the user is offered those that work, each with what it would mean.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from xlfuncs import progress
from xlfuncs.errors import Message, XlfuncsError
from xlfuncs.findings import Answer, Finding, FindingError
from xlfuncs.reading.recipe import Recipe
from xlfuncs.translation import _

Read = TypeVar("Read")

# Bounds the work on a file that is doubtful in many ways. Past it, answers go untried.
_MOST_QUESTIONS = 8
# Likewise for showing that a question makes no difference. Past it, the question is asked.
_MOST_READINGS = 32


def _question_in(error: XlfuncsError) -> Finding | None:
    is_question = isinstance(error, FindingError) and error.finding.level == "question"
    return error.finding if isinstance(error, FindingError) and is_question else None


def _open_answers(question: Finding, recipe: Recipe) -> list[Answer]:
    """An answer that has been given and did not settle the question is none."""
    given = {(setting.name, setting.typed) for setting in recipe.request.settings}
    return [a for a in question.answers if any((s.name, s.typed) not in given for s in a.settings)]


def _tried(read: Callable[[Recipe], Read], recipe: Recipe) -> Read | XlfuncsError:
    """The result if each further question gets its first answer, or else why there is none."""
    for _question in range(_MOST_QUESTIONS):
        progress.report(_("Trying each reading"))
        try:
            return read(recipe)
        except XlfuncsError as error:
            last = error
            question = _question_in(error)
            if not (question and (answers := _open_answers(question, recipe))):
                break
            recipe = recipe.adding(answers[0].settings)
    return last


def _first_loses_nothing(
    read: Callable[[Recipe], Read],
    recipe: Recipe,
    answers: list[Answer],
    outcome: Callable[[Read], object],
) -> bool:
    """Whether every result that later questions could lead to can still follow the first answer."""
    reachable: list[list[object]] = [[] for _answer in answers]
    waiting = [(index, recipe.adding(answer.settings)) for index, answer in enumerate(answers)]
    for _reading in range(_MOST_READINGS):
        if not waiting:
            return all(each in reachable[0] for own in reachable[1:] for each in own)
        index, tried = waiting.pop()
        try:
            reachable[index].append(outcome(read(tried)))
        except XlfuncsError as error:
            question = _question_in(error)
            later = _open_answers(question, tried) if question else []
            waiting += [(index, tried.adding(answer.settings)) for answer in later]
    return False


def choose(
    read: Callable[[Recipe], Read],
    recipe: Recipe,
    *,
    outcome: Callable[[Read], object],
    meaning: Callable[[Read], str],
) -> Read:
    """`read(recipe)`, with each of its questions settled or asked. List likelier answers first.

    `outcome` is what must be equal for two results to be the same (mind that NaN never is), and
    `meaning` tells a result in a few words, such as "Dov leads with 13".
    """
    while True:
        try:
            return read(recipe)
        except FindingError as error:
            question = _question_in(error)
            if question is None or not (answers := _open_answers(question, recipe)):
                raise
        trials = {answer: _tried(read, recipe.adding(answer.settings)) for answer in answers}
        results = {a: r for a, r in trials.items() if not isinstance(r, XlfuncsError)}
        failures = {a: r for a, r in trials.items() if isinstance(r, XlfuncsError)}
        untried = [answer for answer, failure in failures.items() if _question_in(failure)]
        if not (results or untried):
            raise failures[answers[0]]
        outcomes = list(map(outcome, results.values()))
        are_equal = not failures and len(outcomes) > 1 and all(o == outcomes[0] for o in outcomes)
        if are_equal and _first_loses_nothing(read, recipe, answers, outcome):
            recipe = recipe.adding(answers[0].settings)
            continue
        offered = [_explained(answer, meaning(result)) for answer, result in results.items()]
        message = question.message
        if len(offered + untried) == 1 and len(failures) > len(untried):
            # The answer that fails may be the true one, in a file that has a slip.
            answer, failure = next(item for item in failures.items() if item[0] not in untried)
            message = Message(message, f" ({answer.label}: ", failure.message, ")")
        raise FindingError(replace(question, message=message, answers=(*offered, *untried)))


def _explained(answer: Answer, meaning: str) -> Answer:
    return replace(answer, label=f"{answer.label}: {meaning}") if meaning else answer
