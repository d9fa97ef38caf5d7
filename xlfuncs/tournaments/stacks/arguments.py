"""Stacks as the arguments of a command.

The readers of looser text are imported only when they are needed, as they are slow to start.
"""

import re
from collections.abc import Sequence

from xlfuncs import numerals
from xlfuncs.errors import XlfuncsError
from xlfuncs.reading.recipe import Recipe
from xlfuncs.tournaments.stacks.listed import ListSheet, Stack, StackList
from xlfuncs.tournaments.stacks.reader import Found
from xlfuncs.translation import _

_SOURCE = "stacks"


def find_stacks(arguments: Sequence[str], recipe: Recipe) -> Found:
    """Each is a count, `Ana=3000` or the like, a word of one without quotes, or a pasted list."""
    if any("\n" in argument for argument in arguments):
        from xlfuncs.tournaments.stacks import pasted

        numbered = dict(enumerate("\n".join(arguments).splitlines(), 1))
        return pasted.found_in(pasted.read(numbered, ListSheet(_SOURCE), recipe), recipe)
    listed = StackList(ListSheet(_SOURCE, unit="item"))
    words: list[str] = []
    for number, argument in enumerate(arguments, 1):
        words.append(argument)
        if re.search(r"\d", argument) or number == len(arguments):
            _add(listed, number - len(words) + 1, words, arguments)
            words = []
    _refuse_loose_counts(listed, any(not re.search(r"\d", argument) for argument in arguments))
    return Found(listed.table(recipe.on(listed.sheet)), is_typed=True)


def _add(listed: StackList, number: int, words: list[str], arguments: Sequence[str]) -> None:
    text = " ".join(words)
    name, _equals, count = text.rpartition("=")
    if "=" not in name.strip("=") and numerals.parse(count):
        listed.stacks[listed.add_row(number, text)] = Stack(name.strip(), count)
        return
    from xlfuncs.tournaments.stacks import lines

    spaced = len(words) == 1 and lines.may_space_thousands(tuple(arguments))
    for piece in lines.pieces(text):
        row, stack = listed.add_row(number, piece), lines.parse(piece, spaced_thousands=spaced)
        if stack is None:
            problem = _('"{text}" is not a number; type each as 12000 or Ana=12000')
            raise XlfuncsError.at(listed.where(row), problem.format(text=piece[:40]))
        listed.stacks[row] = stack


def _refuse_loose_counts(listed: StackList, has_loose_words: bool) -> None:
    """Without quotes, `Ana 12 000` would be two players, and so would `Player 1 500`."""
    for row, stack in listed.stacks.items():
        if not stack.name and (has_loose_words or stack.chips == "000"):
            problem = _(
                '"{text}" has no name, and may be part of another stack; '
                "type each as 12000 or Ana=12000"
            )
            raise XlfuncsError.at(listed.where(row), problem.format(text=stack.chips))
