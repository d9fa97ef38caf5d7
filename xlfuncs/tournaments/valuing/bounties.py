"""The bounties on the heads of the players who have chips."""

import re
from collections.abc import Iterable, Mapping

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.functions.cells import read_number
from xlfuncs.numerals import counted
from xlfuncs.reading import typed
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import Mark
from xlfuncs.tournaments.valuing.entrants import Entrants

# One amount for every head, an amount for each row, or names with their amounts.
Bounties = str | float | Iterable[float] | Mapping[str, float]

_OPTION = Setting("bounties")


def _amounts(given: Iterable[object], decimal: Mark | None) -> Floats:
    texts = [x if isinstance(x, str) else f"{read_number(x, 'bounties', 0):f}" for x in given]
    are_typed = isinstance(given, list) and all(isinstance(item, str) for item in given)
    return typed.numbers(texts, _OPTION, decimal if are_typed else ".")


def on_heads(entrants: Entrants, stated: Bounties, decimal: Mark | None) -> Floats:
    """For each row, with 0 for no bounty."""
    has_chips = entrants.chips > 0
    if isinstance(stated, Mapping):
        return _by_name(entrants, list(map(str, stated)), _amounts(list(stated.values()), decimal))
    if isinstance(stated, str) and "=" in stated:
        pairs = [item.rpartition("=") for item in re.split(r"[/;]|,\s*(?=[^\W\d])", stated)]
        amounts = _amounts([text for _, _, text in pairs], decimal)
        return _by_name(entrants, [name for name, _, _ in pairs], amounts)
    if isinstance(stated, str):
        amounts = _amounts(typed.split(stated, _OPTION), decimal)
    else:
        amounts = _amounts(list(stated) if isinstance(stated, Iterable) else [stated], decimal)

    heads = np.zeros(len(has_chips))
    if len(amounts) in (1, np.count_nonzero(has_chips)):
        heads[has_chips] = amounts
    elif len(amounts) == len(heads):
        heads = amounts
    else:
        raise XlfuncsError.at(
            _OPTION,
            f"it lists {counted(len(amounts), 'amount')} for "
            f"{counted(int(has_chips.sum()), 'player')} with chips; "
            "give one for each, or one for all",
        )
    return _on_live_heads(entrants, heads)


def _by_name(entrants: Entrants, names: list[str], given: Floats) -> Floats:
    code_of = {name_key(name): code for code, name in enumerate(entrants.names)}
    amounts = np.zeros(len(entrants.names) + 1)  # the last is for rows with no name
    for name, amount in zip(names, given, strict=True):
        if name_key(name) not in code_of:
            raise XlfuncsError.at(_OPTION, f'no player is called "{name.strip()}"; check the name')
        amounts[code_of[name_key(name)]] = amount
    return _on_live_heads(entrants, amounts[entrants.players])


def _on_live_heads(entrants: Entrants, heads: Floats) -> Floats:
    stranded = (heads > 0) & ~(entrants.chips > 0)
    if stranded.any() and len(entrants.events.names) == 1:
        index = int(stranded.argmax())
        raise XlfuncsError.at(
            _OPTION,
            f"{entrants.name(index) or f'player {index + 1}'} has no chips, so that bounty has "
            "been won; give 0 for it",
        )
    return np.where(stranded, 0, heads)
