"""The other words that the log takes for its kinds, such as MTT: those that an import takes."""

from xlfuncs.bankroll import kinds
from xlfuncs.bankroll.records import GAME_KINDS, TRANSFERS
from xlfuncs.templates.kit import Cells, Workings, _
from xlfuncs.templates.tracker.addresses import DEPOSIT_CODE, UNKNOWN_KIND

IGNORED_MARKS = " -&'"
# The columns after the word. Each gives a code.
WITH_BUY_IN, WITHOUT_BUY_IN, AMONG_OTHER_WORDS = 2, 3, 4

_CODES = {
    **{kind: code for code, kind in enumerate(GAME_KINDS, 1)},
    **{kind: code for code, kind in enumerate(TRANSFERS, DEPOSIT_CODE)},
}
# These keep "Cash out" from being read as a cash game.
_NO_GAME = ("out", "payout", "transfer")


def _codes(word: str, kind: str) -> tuple[int, int, int]:
    """A bonus under Buy-in would count as a cost, so it is a fault, as is a cost that pays."""
    code, sign = _CODES[kind], kinds.adjustment_sign(word)
    return (
        UNKNOWN_KIND if sign > 0 else code,
        UNKNOWN_KIND if sign < 0 else code,
        code if kind in GAME_KINDS else UNKNOWN_KIND,
    )


def work_out(workings: Workings) -> tuple[Cells, str]:
    """The words, and the whole table. Of two words in a cell, the one listed first counts."""
    listed = {
        word.translate(dict.fromkeys(map(ord, IGNORED_MARKS))): _codes(word, kind)
        for word, kind in kinds.words_for_kinds().items()
    }
    listed |= {word: (UNKNOWN_KIND,) * 3 for word in _NO_GAME if word not in listed}
    words = sorted(listed, key=lambda word: listed[word][-1] != UNKNOWN_KIND)
    table = workings.table(_("Word for a kind"), words)
    headings = (_("Code, with a buy-in"), _("Code, without one"), _("Code, among other words"))
    columns = [
        table.constants(heading, [listed[word][index] for word in words])
        for index, heading in enumerate(headings)
    ]
    return table.position, table.position.through(columns[-1])
