"""What stands between the nights of a typed list: names with no result, and titles."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xlfuncs.errors import Location, Message, Setting
from xlfuncs.findings import Answer, question
from xlfuncs.formats.sheet import Sheet
from xlfuncs.league.reading import labels
from xlfuncs.league.reading.layout import PLACE
from xlfuncs.league.reading.shapes.list_line import FIGURE, PRIZE, PROFIT, Item
from xlfuncs.reading.recipe import Recipe, skipping
from xlfuncs.reading.sums import CLOSE
from xlfuncs.reading.vocabulary import common, header_words, key
from xlfuncs.translation import _

# A line of more words than this, and no figure, is a remark.
LONGEST_NAME = 3
# Names of so few letters, such as Di, are often a word in one of our languages too.
_SHORT_NAME = 3


class Entry(NamedTuple):
    row: int
    text: str
    item: Item | None


def _looks_like_name(text: str) -> bool:
    words = text.split()
    is_plain = re.fullmatch(r"[^\W\d][\w .'’-]*", text) and len(words) <= LONGEST_NAME
    is_ours = labels.is_label(text) or labels.names_night(text) or key(text) in common("in_dates")
    is_ours &= len(text) > _SHORT_NAME
    has_capitals = len(words) == 1 or all(word[0].isupper() for word in words)
    return bool(is_plain and has_capitals and not is_ours)


def bare_names(line: str) -> list[str]:
    """Those of `Di`, `- Di` or `Also played: Di, Ed`. None, if it says anything else."""
    lead, _colon, rest = line.strip("-*• ").rpartition(":")
    names = [name.strip() for name in re.split(r"[,;&]| and ", rest)]
    is_aside = labels.says(lead, "aside", "planned")  # Host: Di
    return names if all(map(_looks_like_name, names)) and not is_aside else []


def names_under(
    nights: Sequence[Sequence[Entry]], entries: Sequence[Entry]
) -> Iterator[list[Entry]]:
    """For each night, the lines of bare names between it and the next night's title."""
    results = {entry.row for night in nights for entry in night}
    others = {e.row: e for e in entries if e.row not in results}
    starts = [night[0].row for night in nights[1:]]
    for night, end in zip(nights, [*starts, 0], strict=True):
        stop = end or entries[-1].row + 1
        gap = [others[row] for row in range(night[0].row, stop) if row in others]
        named = [entry for entry in gap if bare_names(entry.text)]
        if end and named:
            # One name in the last paragraph before a night is that night's title.
            top = gap[-1].row
            while top - 1 in others:
                top -= 1
            heading = [name for e in named if e.row >= top for name in bare_names(e.text)]
            if len(heading) == 1 and named[-1].row - 1 not in results:
                named.pop()
        yield named


def _is_of_a_night(title: str) -> bool:
    is_day = not common("in_dates").isdisjoint(
        w for w in header_words(title) if len(w) > _SHORT_NAME
    )
    is_worded = labels.says(title, "event", "special", "table", "result")
    return is_day or is_worded or labels.may_name_night(title)


def ask_if_played(
    sheet: Sheet,
    nights: Sequence[tuple[str, list[Entry]]],
    entries: Sequence[Entry],
    recipe: Recipe,
) -> None:
    """People number who is coming just as they number who won, so the title must tell."""
    has_titled_nights = any(_is_of_a_night(title) for title, _night in nights)
    for index, (title, night) in enumerate(nights):
        has_figures = any(e.item and e.item.cells.keys() - {PLACE} for e in night)
        is_odd = (index or has_titled_nights) and not (has_figures or _is_of_a_night(title))
        if not title or title in recipe.keep or not (is_odd or labels.says(title, "planned")):
            continue
        top = max(e.row for e in entries if e.row <= night[0].row and title in e.text)
        skipped = skipping(sheet, sorted({top, *(entry.row for entry in night)}))
        answers = [
            Answer(_("No, leave out"), (skipped,), is_lasting=False),
            Answer(_("It is a night: count it too"), (Setting("keep", title),), is_lasting=False),
        ]
        text = _('Is the list under "{title}" the result of a night?').format(title=title[:40])
        where = Location(sheet.file, sheet.name, str(top), "line")
        raise question("list-title", Message.at(where, text), answers)


def _sign_under(heading: str) -> str:
    signs = {"winners": "+", "losers": "-"}
    return next((signs[idea] for idea in signs if labels.WORDS.says_only(idea, heading)), "")


def with_signs(sheet: Sheet, entries: Sequence[Entry], recipe: Recipe) -> list[Entry]:
    """Winners and Losers are halves of one night. Their figures are profits if they balance."""
    headings = {e.row: sign for e in entries if not e.item and (sign := _sign_under(e.text))}
    if len(set(headings.values())) < 2 or any(e.item and PLACE in e.item.cells for e in entries):
        return list(entries)
    signed, sign, total = [], "", 0.0
    for entry in entries:
        item = entry.item
        if not item:
            sign = headings.get(entry.row, "")
        elif sign and len(item.cells) == 1 and item.cells.keys() <= {FIGURE, PRIZE, PROFIT}:
            (figure,) = item.cells.values()
            profit = figure if re.match(r"[-+−–]\S", figure) else sign + figure.lstrip("-– ")
            item = item._replace(cells={PROFIT: profit})
            total += labels.loose_figure(profit)
        if entry.row not in headings:
            signed.append(entry._replace(item=item))
    if not abs(total) < CLOSE and "unbalanced" not in recipe.accept:
        text = _(
            "The winners' and the losers' figures do not balance. Are they profits and losses?"
        )
        answer = Answer(
            _("Profits and losses"), (Setting("accept", "unbalanced"),), is_lasting=False
        )
        where = Location(sheet.file, sheet.name, str(min(headings)), "line")
        raise question("list-halves", Message.at(where, text), [answer])
    return signed
