"""The words of a workbook, put inside formulas."""

from string import Formatter

from xlfuncs.translation import _

_LONGEST_LITERAL = 250  # Excel refuses a formula that holds a text of over 255 characters


def ordinal(place: int) -> str:
    """The label of a place from 1 to 20."""
    first_three = {1: _("1st"), 2: _("2nd"), 3: _("3rd")}
    return first_three.get(place) or _("{place}th").format(place=place)


def literal(text: str) -> str:
    """A formula that gives this text."""
    starts = range(0, max(1, len(text)), _LONGEST_LITERAL)
    pieces = (text[start : start + _LONGEST_LITERAL] for start in starts)
    return "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)


def phrase(sentence: str, /, **formulas: object) -> str:
    """A formula that gives the sentence, with a formula's result in place of each {name}."""
    parts = []
    for text, name, _format, _conversion in Formatter().parse(sentence):
        if text:
            parts.append(literal(text))
        if name:
            parts.append(str(formulas[name]))
    return "&".join(parts) or '""'


def money_text(amount: object) -> str:
    """A formula that words an amount, with the separators of the reader's country."""
    return f"FIXED({amount},2)"
