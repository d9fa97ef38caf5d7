"""Chip counts as they are sent in a chat, among titles, notes and perhaps the payouts."""

import re
from collections.abc import Mapping
from statistics import median

from xlfuncs import numerals
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, FindingError, question
from xlfuncs.reading import body, dates, places
from xlfuncs.reading.labelling import name_key
from xlfuncs.reading.recipe import Recipe, skipping
from xlfuncs.reading.table import NOT_CHOSEN, NOTE, TITLE
from xlfuncs.reading.vocabulary import words
from xlfuncs.tournaments.ladders import in_text
from xlfuncs.tournaments.stacks import lines
from xlfuncs.tournaments.stacks.listed import ListSheet, Stack, StackList
from xlfuncs.tournaments.stacks.odd_rows import TINY
from xlfuncs.tournaments.stacks.reader import PAYOUTS, Found
from xlfuncs.tournaments.subject import (
    OUT,
    STACKS,
    WORDS,
    heads_payouts,
    labels_figure,
    may_be_name,
    names_event,
)
from xlfuncs.translation import _

_LONGEST_LINE = 200
_LABELLED = re.compile(r"\W*(?P<label>[^\d:=$€£(]*[^\W\d])(?<!\bR)[\s:=(–-]*(?P<rest>.*?)\)?")
# A stack with a remark after it: `Dee 3000 or so`.
_REMARK = re.compile(r"(?<=[\dk]),? [^\W\d]\D*$")
_MAY_BE_COUNT = re.compile(r"\d{3}|\d ?(?:k|bbs?)\b|[^\W\d](?: [-–—]|[:=\t]) ?\d", re.IGNORECASE)
_LACKS_COUNT = re.compile(r"[\W\d]*[^\W\d]+(?: [^\W\d]+)?(?:[:=]? ?\?+| [-–—].*|[:=] ?\S.*)?")
_YEARS = range(2001, 2050)
# An ante or a price is this many times under the usual stack, as only a short stack is.
_SHORT = 5


def read(numbered: Mapping[int, str], sheet: ListSheet, recipe: Recipe) -> StackList:
    listed, recipe = StackList(sheet), recipe.on(sheet)
    for number, line in numbered.items():
        for piece in lines.pieces(line.strip()) if line.strip() else ():
            listed.add_row(number, piece)
    sheet.columns[1] = dict(listed.texts)
    chosen = recipe.rows_of(sheet)
    listed.left_out = dict.fromkeys(listed.texts.keys() - chosen, NOT_CHOSEN)
    texts = _with_counts_below(_take_money_and_labels(listed, chosen, recipe))
    spaced = lines.may_space_thousands(tuple(texts.values()))
    parsed = {row: lines.parse(text, spaced_thousands=spaced) for row, text in texts.items()}
    stacks = list(filter(None, parsed.values()))
    usual_size = median(lines.size(stack.chips) for stack in stacks) if stacks else 0
    # One player may be called Primo, but "First 500" with "Second 300" may be the prizes.
    like_prizes = [stack for stack in stacks if places.parse(stack.name)]
    like_prizes *= len(like_prizes) > 1
    most_are_marked = 2 * sum(stack.is_marked for stack in stacks) > len(stacks)
    last_player = max((row for row, stack in parsed.items() if stack), default=0)
    for row, stack in parsed.items():
        is_first = not listed.stacks
        if stack is None:
            _pass_over(listed, row, recipe, is_among_players=row < last_player)
        elif _is_settled(stack.name, recipe) or lines.names_seat(texts[row]):
            listed.stacks[row] = stack
        elif _says_total(stack.name) and not is_first:
            listed.stacks[row] = stack  # a total is checked against the stacks, as in any table
        elif _says_total(stack.name) or _is_sentence(stack, usual_size):
            listed.left_out[row] = TITLE if is_first else NOTE
        elif is_first and _is_title(texts[row], stack):
            listed.left_out[row] = TITLE
        elif stack in like_prizes or _is_doubtful(stack, usual_size, is_first and most_are_marked):
            listed.doubts[row] = stack
        else:
            listed.stacks[row] = stack
    return listed


def found_in(listed: StackList, recipe: Recipe) -> Found:
    """Unless a line that was not read may be a player."""
    recipe = recipe.on(listed.sheet)
    if not listed.stacks:
        problem = _('no chip counts found; type each player on a line, as "Ana: 12000"')
        raise XlfuncsError.at(listed.sheet.title, problem)
    if listed.doubts:
        raise _question_of_line(listed)
    ladder = None if recipe.request.flag("payouts") else listed.ladder(recipe)
    table = body.own_rows(listed.table(recipe))
    return Found(table, {"": ladder} if ladder else None, listed.pool(recipe), lines=listed.texts)


def _question_of_line(listed: StackList) -> FindingError:
    row, stack = next(iter(listed.doubts.items()))
    line = listed.texts[row][:40]
    if stack:
        rows, text = [row], _('Is "{line}" a player and a stack?').format(line=line)
        answers = [Answer(_("It is a player"), (Setting("keep", stack.name),))]
    else:
        rows, answers = [row for row, stack in listed.doubts.items() if not stack], []
        text = _('"{line}" cannot be read. If it is a player, type it as "Ana: 12000"')
        text = text.format(line=line)
        if len(rows) > 1:
            text += " " + _("(and {count:,} more like it)").format(count=len(rows) - 1)
    answers.append(Answer(_("It is a note"), (skipping(listed.sheet, rows),), is_lasting=False))
    return question("player-or-note", Message.at(listed.where(row), text), answers)


def _is_settled(name: str, recipe: Recipe) -> bool:
    """Whether the user has called it a player, to keep or to leave out."""
    is_kept = name_key(name) in map(name_key, recipe.keep)
    return is_kept or name_key(f"Player={name}") in map(name_key, recipe.ignore)


def _says_total(label: str) -> bool:
    return body.says_total(label, STACKS) and not body.may_be_name(label)


def _take_money_and_labels(listed: StackList, rows: list[int], recipe: Recipe) -> dict[int, str]:
    """Put the payouts, the pool and labelled figures in the list. Returns the other rows."""
    others: dict[int, str] = {}
    is_under_payouts = False
    for row in rows:
        line = listed.texts[row]
        labelled = _LABELLED.fullmatch(line[:_LONGEST_LINE])
        label, rest = (labelled["label"], labelled["rest"]) if labelled else ("", "")
        if may_be_name(label) or _is_settled(label, recipe):
            label = ""
        is_prize = _is_prize(line, is_under_payouts=is_under_payouts)
        is_sum_of_stacks = numerals.parse(rest) and not is_under_payouts
        if is_prize or (is_under_payouts and numerals.parse(line)):
            listed.ladder_lines[row], listed.left_out[row] = line, PAYOUTS
        elif WORDS.role(label) == "pool" and numerals.parse(rest):
            listed.pool_line, listed.left_out[row] = (row, rest), PAYOUTS
        elif heads_payouts(label):
            is_under_payouts, listed.left_out[row] = True, PAYOUTS
            if re.search(r"\d", rest):
                listed.ladder_lines[row] = rest
        elif _is_label(label) or (_says_total(label) and not is_sum_of_stacks):
            listed.left_out[row] = NOTE
        elif _is_numbered_title(line, label):
            listed.left_out[row] = TITLE
            if names_event(line):
                listed.event_titles[row] = line.strip("*:# ")
        else:
            is_under_payouts = False
            leads_in = WORDS.role(label) == "chips" and re.search(r"[^\W\d]{2}", rest)
            others[row] = rest if leads_in else line  # "Stacks: Ana 12000"
    return others


def _is_prize(line: str, *, is_under_payouts: bool) -> bool:
    """`1st: 500`, but not `Player 1: 500`. `Primo: 500` is one only as money or under Payouts."""
    if not (in_text.names_places(line) and in_text.is_prize(line)):
        return False
    stack = lines.parse(line)
    if stack is None or not stack.name or (is_under_payouts and places.parse(stack.name)):
        return True
    if places.parse(stack.name):
        return re.search(r"[$€£%]", line) is not None or not stack.name.isalpha()
    return in_text.names_places(stack.name)  # several prizes in one line


def _is_label(label: str) -> bool:
    return labels_figure(label) or WORDS.role(label) in ("buy_in", "rebuy", "add_on")


def _is_numbered_title(line: str, label: str) -> bool:
    is_numbered = re.fullmatch(r"\D*\d{1,2}\D*", line) or (any(dates.parse(line)) and not label)
    return bool(is_numbered) and STACKS.is_title(line)


def _with_counts_below(texts: dict[int, str]) -> dict[int, str]:
    """Where every count stands alone under its name, join the two lines."""
    rows = list(texts)
    counts = [index for index, row in enumerate(rows) if numerals.parse(texts[row])]
    names = {index - 1 for index in counts}
    if len(counts) < 2 or min(names) < 0 or not names.isdisjoint(counts):
        return texts
    return {
        row: f"{texts[row]}: {texts[rows[index + 1]]}" if index in names else texts[row]
        for index, row in enumerate(rows)
        if index - 1 not in names
    }


def _is_tiny(stack: Stack, usual_size: float) -> bool:
    return 0 < lines.size(stack.chips) < min(TINY, usual_size / TINY)


def _has_known_word(text: str) -> bool:
    is_header = any(labels_figure(word) or WORDS.match(word) for word in words(text))
    return is_header or WORDS.says("title", text) or WORDS.says("table", text)


def _is_sentence(stack: Stack, usual_size: float) -> bool:
    """`Chips after level 12`."""
    return _is_tiny(stack, usual_size) and _has_known_word(stack.name) and stack.name[-1:].isalpha()


def _ends_in_year(stack: Stack) -> bool:
    return stack.chips.isdigit() and lines.size(stack.chips) in _YEARS


def _is_title(text: str, stack: Stack) -> bool:
    """`Final table 2026` and `Friday 9 January 2026` read like players."""
    is_wordy = " " in stack.name and (_has_known_word(stack.name) or any(dates.parse(text)))
    return _ends_in_year(stack) and is_wordy


def _is_doubtful(stack: Stack, usual_size: float, heads_marked_list: bool) -> bool:
    """A label or a phrase, whose figure or form is unlike the others'."""
    is_phrase = " " in stack.name and not stack.is_marked
    is_small = lines.size(stack.chips) < usual_size / _SHORT
    is_money = bool((numeral := numerals.parse(stack.chips)) and numeral.currency)
    if is_small and (may_be_name(stack.name) or is_money):
        return True
    if (is_phrase and heads_marked_list) or (" " in stack.name and _is_tiny(stack, usual_size)):
        return True
    has_label = WORDS.says("figure", stack.name) and not may_be_name(stack.name)
    return has_label or (_ends_in_year(stack) and (is_phrase or is_small))


def _pass_over(listed: StackList, row: int, recipe: Recipe, *, is_among_players: bool) -> None:
    """A line that is not a name and a count."""
    text, is_first = listed.texts[row], not listed.stacks
    stack = lines.parse(_REMARK.sub("", text[:_LONGEST_LINE]))
    if stack and stack.name and _is_settled(stack.name, recipe):
        listed.stacks[row] = stack
        return
    is_title = any(dates.parse(text)) or (is_first and _has_known_word(re.split(r"\d", text)[0]))
    lacks_count = is_among_players and not is_first and _LACKS_COUNT.fullmatch(text[:_LONGEST_LINE])
    may_be_player = _MAY_BE_COUNT.search(text) or (lacks_count and not OUT.search(text))
    if may_be_player and not is_title and "notes" not in recipe.accept:
        listed.doubts[row] = stack if stack and stack.name else None
        return
    listed.left_out[row] = TITLE if is_first else NOTE
    # A name whose count is missing may have a dash or a word such as "out" after it.
    is_like_player = re.search(r"\w" if is_among_players else r"\d|\w(?: [-–—]|[:=] ?\S)", text)
    if is_like_player and not (is_first or listed.findings or OUT.search(text)):
        problem = _('"{line}" is not read; type a player as "Ana: 12000"').format(line=text[:40])
        listed.findings += recipe.oddity("notes", Message.at(listed.where(row), problem))
