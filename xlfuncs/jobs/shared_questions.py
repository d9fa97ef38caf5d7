"""One question for all the files that have the same headers and the same doubt."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from xlfuncs.errors import Message
from xlfuncs.findings import Answer, Finding
from xlfuncs.reading.account import Account
from xlfuncs.reading.recipe import narrow
from xlfuncs.translation import _


class SharedQuestions:
    def __init__(self) -> None:
        self._alike: defaultdict[object, dict[str, Finding]] = defaultdict(dict)  # by file

    def add(self, file: str, question: Finding, accounts: Sequence[Account]) -> None:
        """A doubt about a file's own cells is shared with no other."""
        tables = (table for each in accounts if each.file == file for table in each.tables)
        headers = tuple(tuple(table.headers.values()) for table in tables)
        options = tuple(answer.settings for answer in question.answers)
        is_lasting = all(answer.is_lasting for answer in question.answers)
        self._alike[(question.code, options, headers) if is_lasting else file][file] = question

    def findings(self, files_read: int) -> list[Finding]:
        """Each answer holds for the files that have the doubt, and so changes no other."""
        findings = []
        for by_file in self._alike.values():
            first, *others = by_file.values()
            if len(by_file) < files_read:
                answers = tuple(_for_each(answer, list(by_file)) for answer in first.answers)
                first = replace(first, answers=answers)
            if others:
                more = _("(and in {count:,} more of the files)").format(count=len(others))
                first = replace(first, message=Message(first.message, " ", more))
            findings.append(first)
        return findings


def _for_each(answer: Answer, files: list[str]) -> Answer:
    settings = (setting for file in files for setting in narrow(answer, file).settings)
    return replace(answer, settings=tuple(dict.fromkeys(settings)))
