"""A clock's log that tells each happening in a sentence, put into columns."""

import re
from collections import defaultdict
from dataclasses import replace

from xlfuncs.formats.sheet import Sheet, as_text
from xlfuncs.league.reading import words
from xlfuncs.league.reading.layouts.view import has_currency

_SENTENCE = re.compile(
    r"(?P<player>[^\W\d].{0,40}?):? (?:(?:was|is|has|foi|fue|a été|est|wurde|ist|è stat[oa]) )?"
    r"(?P<action>(?:bought|buys|re-?b|re-?ent|add|purchas|regist|join|bust(?:ed|s)|knocked|[eé]limin"
    r"|wins|won|entrou|recompr|inscri|iscri|recav|ausgeschieden|angemeldet).*?)"
    r"(?: (?:by|por|par|von|durch|da) (?P<by>[^\W\d][^(]*?))?(?: \(.*\))?\.?",
    re.IGNORECASE,
)
_HEADERS = ("Action", "Player", "By", "Amount")
_LONGEST = 200


def in_columns(sheet: Sheet) -> Sheet | None:
    """The sheet with an action, a player and so on in place of `Bo busted out by Al`."""
    for column, cells in sheet.columns.items():
        texts = {row: as_text(cell)[:_LONGEST] for row, cell in cells.items() if type(cell) is str}
        found = {row: told for row, text in texts.items() if (told := _SENTENCE.fullmatch(text))}
        actions = [words.ideas(told["action"]) for told in found.values()]
        if sum("entry" in action for action in actions) < 2 or min(found) == 1:
            continue
        parted = replace(sheet, columns=defaultdict(dict))
        for offset, header in enumerate(_HEADERS):
            parted.columns[column + offset][min(found) - 1] = header
        for row, told in found.items():
            amounts = re.findall(r"\S+ ?[€$£]|\S*[€$£] ?\S+", told["action"])
            amount = next(filter(has_currency, amounts), None)
            for offset, text in enumerate((told["action"], told["player"], told["by"], amount)):
                if text:
                    parted.columns[column + offset][row] = text
        return parted
    return None
