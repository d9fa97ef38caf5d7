"""The text of a tournament summary, which knows what of it has been read."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from xlfuncs.errors import Location, XlfuncsError
from xlfuncs.formats.text import BYTE_ORDER_MARK
from xlfuncs.translation import _

# Summaries pass through mail and word processors, and their files are run together.
_PLAINLY = {BYTE_ORDER_MARK: "\n", "\u00a0": " ", "\u202f": " ", "–": "-", "—": "-"}
_STRAY = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b-\u200f\ud800-\udfff]|ï»¿")
_MAIL_BREAK = re.compile(r"(?<!=)=\n|=20(?=\n)")
_MAIL_LETTER = re.compile(r"=[C-F][0-9A-F](?:=[89AB][0-9A-F])+")
_DECIMALS = re.compile(r"[$€£¥₹][\d,.]*([.,])\d\d?(?![\d,]|\.\d)|\d([.,])\d\d? ?[$€£]")
_LONGEST_LINE = 500  # only a list of blinds is longer, or JSON


def as_plain_lines(text: str) -> str:
    """What importers' patterns are written for: plain spaces and dashes, and no indents."""
    for fancy, plain in _PLAINLY.items():
        text = text.replace(fancy, plain)
    lines = (line.strip() for line in _STRAY.sub("", text).splitlines())
    text = "\n".join(line if line.startswith("{") else line[:_LONGEST_LINE] for line in lines)
    return _MAIL_LETTER.sub(_unescaped, _MAIL_BREAK.sub("", text))


def _unescaped(escapes: re.Match[str]) -> str:
    """Mail writes the euro sign as =E2=82=AC."""
    return bytes.fromhex(escapes[0].replace("=", "")).decode("utf-8", "replace")


@dataclass
class SummaryText:
    """From a summary's heading to the next. Patterns match in any case, with ^ and $ for lines."""

    where: Location
    heading: re.Match[str]
    text: str
    doubts: list[str] = field(default_factory=list)  # why its amounts may be misread
    _read_spans: list[tuple[int, int]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._read_spans.append((0, len(self.heading[0])))

    @cached_property
    def decimal_marks(self) -> set[str]:
        """Those that its amounts of money cannot be read without."""
        return {before or after for before, after in _DECIMALS.findall(self.text, 0, 2000)}

    def find_all(self, pattern: str) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.text, re.MULTILINE | re.IGNORECASE))
        self._read_spans += (each.span() for each in found)
        return found

    def find(self, pattern: str) -> str | None:
        """The first group of the first match. Any later match stays unread."""
        found = re.search(pattern, self.text, re.MULTILINE | re.IGNORECASE)
        if not found:
            return None
        self._read_spans.append(found.span())
        return found[1].strip()

    def require(self, pattern: str, example: str) -> str:
        if (found := self.find(pattern)) is None:
            problem = _('this summary has no line like "{example}"; save it again, in English')
            raise self.fault(problem.format(example=example))
        return found

    def count(self, pattern: str) -> int:
        return int(re.sub(r"\D", "", self.find(pattern) or "")[:9] or 0)

    def time(self, label: str) -> datetime:
        """The first `2026/03/31 20:15:00` after the label."""
        digits = re.findall(r"\d+", self.require(f"{label}(.*)", f"{label} 2026/03/31 20:15"))
        try:
            year, month, day, hour, minute = map(int, digits[:5])
            return datetime(year, month, day, hour, minute)
        except (ValueError, OverflowError):
            raise self.fault(_("its start time is not like 2026/03/31 20:15; correct it")) from None

    def unread_line(self, pattern: re.Pattern[str]) -> str | None:
        """The first line in which the pattern matches something that was not read."""
        start = 0
        for end, next_start in sorted([*self._read_spans, (len(self.text), 0)]):
            if found := pattern.search(self.text, start, end):
                line_start = self.text.rfind("\n", 0, found.start()) + 1
                return self.text[line_start:].partition("\n")[0]
            start = max(start, next_start)
        return None

    def fault(self, problem: str) -> XlfuncsError:
        return XlfuncsError.at(self.where, problem)
