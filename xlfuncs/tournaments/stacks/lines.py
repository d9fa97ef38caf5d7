"""One player's name and chips, as people type them: `Ana - 12,000`, `3. Ben 9k (22 bb)`."""

import re
from collections import Counter
from functools import lru_cache
from unicodedata import category

from xlfuncs import numerals
from xlfuncs.reading import places
from xlfuncs.tournaments.stacks.listed import Stack

_LONGEST_LINE = 150
# Among a row's figures, the chips are many times the big blinds or the rank, and not few.
_STANDS_OUT, _FEWEST_CHIPS = 20, 100
_CHIPS = r"(?:in |em |en |de |di )?(?:chips?|fichas|jetons|fiches|gettoni|pts|points|puntos)"
_BLINDS = r"[\d.,]+ ?(?:bbs?|big blinds|blinds|blindes|ciegas|bui)"
_BOUNTY = r"(?:bounty|ko|kopfgeld|taglia|prime|recompensa)"
_AMOUNT = r"(?:R?[$€£] ?)?\d[\d.,]*(?: ?[$€£])?"
_BOUNTY_NOTES = (
    re.compile(rf"[\s,;(\[+-]+{_BOUNTY}:? ?(?P<amount>{_AMOUNT})[)\]]?", re.IGNORECASE),
    re.compile(rf"[\s,;(\[+-]+(?P<amount>{_AMOUNT}) {_BOUNTY}\b[)\]]?", re.IGNORECASE),
)
_SIZE_NOTE = re.compile(rf"[\s,/(\[-]+{_BLINDS}[)\]]?$", re.IGNORECASE)
_SEAT = r"(?:seat|assento|asiento|siège|sitz|platz|posto) ?\d\d? ?[:.)-] ?"
# A chat's time stamp, a bullet, a place in the list or a seat.
_LEAD_IN = re.compile(
    r"(?:\[[^\]]*\d:\d[^\]]*\] ?)?(?:[-•·>@] ?)*"
    rf"(?:{_SEAT}"
    rf"|#?\d\d?(?:(?:{places.ENDING})?[.):]|{places.ENDING}\b)(?: ?[-–:])? ?(?=[^\W\d]))?",
    re.IGNORECASE,
)
_UNIT = r"(?: ?(?:k|m|mil|mila|mio)\b\.?)?"
_COUNT = rf"(?:[A-Z]?[$€£])?\d(?:[\d.,'’]*\d)?{_UNIT}"
_SPACED_COUNT = r"[1-9]\d{0,2}(?: \d{3})+"
_MARK = r"\s*(?:[=:;|\t(→–—]|,(?= |\d{4})|(?<!\d),|-+>|\.{2,})\s*|\s+-\s+|(?<=[^\W\d])-\s*"
_END = rf"(?: ?{_CHIPS})?\)?[.,;!]?"
_NAME = r"(?P<name>.*?[^\W\d].*?)"
_MARKED = re.compile(rf"{_NAME}(?:{_MARK})(?P<count>-?{_COUNT}|{_SPACED_COUNT}){_END}", re.I)
_SPACED = re.compile(rf"{_NAME} (?P<count>{_SPACED_COUNT}){_END}", re.I)
_PLAIN = re.compile(rf"{_NAME} (?P<count>-?{_COUNT}){_END}", re.I)
_COUNT_FIRST = re.compile(
    rf"(?P<count>{_SPACED_COUNT}|{_COUNT})(?: ?{_CHIPS})?(?:{_MARK}| )(?P<name>[^\W\d]\D*)", re.I
)
# As in a hand history, where a name may be anything: `Seat 7: 4730 (9,690 in chips) DEALER`.
_SEATED = re.compile(rf"{_SEAT}(?P<name>.+) \((?P<count>{_COUNT})(?: {_CHIPS})?\)\D*", re.I)
_NEXT_NUMBER = re.compile(r" (?=\d\d?[.)] [^\W\d])")
_NEXT_PLAYER = re.compile(r"(?<=[\dk)])(?:\s*[,;/|]\s*| (?:and|e|y|et|und) )(?=[^\W\d])", re.I)
_TWO_FIGURES = re.compile(r"(.*[^\W\d].*) (\d[\d.,]{2,}) (?!\d{3}(?!\d))([\d.,]+)")
_MORE_COLUMNS = re.compile(r"[;\t|=]|,\S|(?: [-–—]|:) ?\d")
_PICTURES = ("So", "Sk", "Cf")
_UNIT_LETTERS = {"mil": "k", "mila": "k", "mio": "m"}


def parse(line: str, *, spaced_thousands: bool = True) -> Stack | None:
    """Without `spaced_thousands`, `Player 1 500` is Player 1 with 500."""
    if len(line) > _LONGEST_LINE:
        return None
    line = _tidied(line)
    if numerals.parse(line):
        return Stack("", line)
    line, bounty = _without_bounty(line)
    if seated := _SEATED.fullmatch(line):
        return Stack(seated["name"], seated["count"], bounty)
    lead_in = _LEAD_IN.match(line)
    line = line[lead_in.end() if lead_in else 0 :]
    forms = (_MARKED, _SPACED, _PLAIN, _COUNT_FIRST)
    for form in (form for form in forms if spaced_thousands or form is not _SPACED):
        if found := form.fullmatch(_SIZE_NOTE.sub("", line)):
            count = re.sub(r"[a-z]{3,}\.?", _unit_letter, found["count"], flags=re.I).rstrip(".")
            name = re.sub(r"^\d\d?[,;\t] ?", "", found["name"]).strip(" -:\t")
            if not _MORE_COLUMNS.search(name) and not re.match(r"0\d", count):
                return Stack(name, count, bounty, form is _MARKED)
    return None


def _tidied(line: str) -> str:
    """Without emoji, emphasis and quotes, or a remark in brackets at its end."""
    if not line.isascii():
        line = "".join(
            c for c in line.replace("：", ":") if c == "°" or category(c) not in _PICTURES
        )
    line = _with_tabs_between_columns(line.strip())
    line = re.sub(r"[^\S\t]+", " ", line.replace('"', "").replace("*", "")).strip(",;|\t \ufe0f")
    return _main_fields(re.sub(r"(?<=[\dkm]) ?\(\D*\)$", "", line))


def _with_tabs_between_columns(line: str) -> str:
    """Where they are lined up with spaces, or a smaller figure follows the count: `Ana 3000 30`."""
    columns = re.split(r" {2,}", line)
    if sum(bool(numerals.parse(column)) for column in columns) > 1 and len(columns) > 2:
        return "\t".join(columns)
    found = _TWO_FIGURES.fullmatch(line)
    return "\t".join(found.groups()) if found and size(found[2]) > size(found[3]) else line


def _main_fields(line: str) -> str:
    """A row copied from a web page also has a rank, a country or big blinds, all far smaller."""
    fields = [field.strip() for field in line.split("\t")]
    names = [field for field in fields if field and not numerals.parse(field)]
    if len(fields) < 3 or not names:
        return line
    *others, largest = sorted(fields, key=size)
    stands_out = size(largest) >= max(_FEWEST_CHIPS, _STANDS_OUT * size(others[-1]))
    return f"{names[0]}\t{largest}" if stands_out else line


def names_seat(line: str) -> bool:
    return re.match(_SEAT, line, re.IGNORECASE) is not None


def size(text: str) -> float:
    """The most that it could mean, or 0 if it is no number."""
    numeral = numerals.parse(text)
    return max(reading or 0 for reading in numeral[:2]) if numeral else 0


def _without_bounty(line: str) -> tuple[str, str]:
    for form in _BOUNTY_NOTES:
        note = form.search(line)
        # With no count left, the word was part of a name: "Jin Ko 12000".
        if note and re.search(r"\d", rest := line.replace(note[0], "")):
            return rest, note["amount"]
    return line, ""


def _unit_letter(word: re.Match[str]) -> str:
    return _UNIT_LETTERS.get(word[0].lower().rstrip("."), word[0])


def pieces(line: str) -> list[str]:
    """A line may list several players: `Ana 12000, Ben 9000`, or `1. Ana 12000 2. Ben 9000`."""
    numbered = _NEXT_NUMBER.split(line)
    if len(numbered) > 2 and all(map(parse, numbered[1:])):
        return numbered
    found = _NEXT_PLAYER.split(line)
    are_stacks = len(found) > 1 and not re.match(rf"{_BOUNTY}\b", found[-1], re.IGNORECASE)
    return found if are_stacks and all(map(parse, found)) else [line]


@lru_cache(maxsize=1)
def may_space_thousands(lines: tuple[str, ...]) -> bool:
    """Not if another count has none, as 12000 has, or if it would give two players one name."""
    stacks = [stack for line in lines if (stack := parse(line))]
    stems = Counter(stack.name.rstrip(" 0123456789") for stack in stacks if stack.name)
    shares_name = any(stems[stack.name] > 1 for stack in stacks if " " in stack.chips)
    has_other_style = any(re.search(r"\d{4}|\d[.,']\d{3}|[km]$", s.chips, re.I) for s in stacks)
    return not (has_other_style or shares_name)
