"""The kind of each row, and whether the rows are one player's games at all."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime

import numpy as np

from xlfuncs.bankroll import kinds
from xlfuncs.bankroll.kinds import WORDS, standard_kind
from xlfuncs.bankroll.own_log.draft import Draft
from xlfuncs.bankroll.own_log.headers import COSTS, LABELS, RESULTS, UNREAD
from xlfuncs.bankroll.own_log.money import Money
from xlfuncs.bankroll.records import ADJUSTMENT, GAME_KINDS, TRANSFERS
from xlfuncs.bankroll.sources import listed
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Setting
from xlfuncs.findings import Answer
from xlfuncs.reading.table import typed_name
from xlfuncs.translation import _

# Of the money that changed hands in a night, a house may keep this much.
LARGEST_CUT = 0.2
_PLAYERS_OFFERED = 30
# A longer text tells of a game, and does not name its row.
MOST_WORDS_IN_LABEL = 4


def _strength(text: str) -> int:
    kind = standard_kind(text)
    return 2 if kind in TRANSFERS else int(kind in GAME_KINDS)


def read_kinds(draft: Draft) -> tuple[Draft, list[str]]:
    """Each row's own word. Of Type and Game, the one that has a known kind wins."""
    table = draft.table
    unnamed = [c for c in draft.columns("words") if table[c].holds != "nothing"]
    by_cells = [c for c in unnamed if all(map(_strength, table[c].labels[1]))]
    if "kind" not in table.recipe.columns:
        draft = draft.given(dict.fromkeys(by_cells, "kind"))
    found = table[draft.first("kind")].texts
    for column in draft.columns("kind")[1:]:
        pairs = zip(found, table[column].texts, strict=True)
        found = [new if _strength(new) > _strength(old) else old for old, new in pairs]
    found = _with_transfers_in_remarks(draft, list(found))
    first = -1 if draft.is_newest_first else 0
    if draft.first("cash_out", "profit") and not (
        found[first] or _amounts_in_each_row(draft)[first]
    ):
        # A first row of zeros only says where the bankroll started.
        found[first] = ADJUSTMENT if draft.amounts(draft.first("balance"))[first] > 0 else ""
    if "kinds" not in table.recipe.accept:
        _ask_of_other_rows(draft, found)
    return draft, found


def _amounts_in_each_row(draft: Draft) -> Floats:
    counted = draft.columns(*COSTS)[:1] + (draft.columns("cash_out") or draft.columns(*RESULTS))[:1]
    filled = (np.nan_to_num(draft.numbers(column)) != 0 for column in counted)
    return sum(filled, np.zeros(len(draft.table.rows)))


def _transfer_in(remark: str) -> str | None:
    """A site may have a `Deposit Special` among its tournaments."""
    kind = kinds.transfer_named_first(remark)
    return None if kind and _names_a_game(remark.partition(" ")[2].strip("$€£")) else kind


def _names_a_game(text: str) -> bool:
    return WORDS.says("in_title", text) or standard_kind(text) in GAME_KINDS


def _with_transfers_in_remarks(draft: Draft, found: list[str]) -> list[str]:
    """A row with one amount, and `Deposit` where its tournament or its note would be."""
    amounts, paid = _amounts_in_each_row(draft), draft.of_games(draft.first(*COSTS))
    has_both = ~np.isnan(
        draft.numbers(draft.first(*COSTS)) + draft.numbers(draft.first("cash_out"))
    )
    for column in draft.columns("title", "name", "site", "notes", "words"):
        texts = draft.table[column].texts
        named = {text: kind for text in set(texts) if (kind := _transfer_in(text))}
        if draft.claims[column] in ("title", "name"):  # a bonus, which had no buy-in
            named |= {text: text for text in set(texts) if kinds.adjustment_sign(text) > 0}
        for index, text in enumerate(texts if named else ()):
            # `Deposit freeroll`, with a buy-in of 0, is a game.
            is_game = amounts[index] > 1 or (has_both[index] and " " in text)
            is_game = is_game or (named.get(text) == text and text not in TRANSFERS and paid[index])
            if text in named and not is_game and not _strength(found[index]):
                found[index] = named[text]
    return found


def _odd_kinds(draft: Draft, found: Sequence[str]) -> list[str]:
    """`Flight` beside `Cash` may be no game."""
    words = dict.fromkeys(found)
    has_known = any(map(_strength, words)) and not draft.table.recipe.request.text("default_kind")
    return [
        word
        for word in words
        if word and not _strength(word)
        if WORDS.says("like_transfer", word) or (has_known and not WORDS.says("any_game", word))
    ]


def _is_no_game(label: str) -> bool:
    """`Hotel`, `Cancelled` or `Carried over from 2025`."""
    is_short = label.count(" ") < MOST_WORDS_IN_LABEL
    return is_short and (WORDS.says("no_game", label) or WORDS.says_only("no_game_alone", label))


def _ask_of_other_rows(draft: Draft, found: Sequence[str]) -> None:
    table = draft.table
    odd = dict.fromkeys(_odd_kinds(draft, found), draft.first("kind"))  # label -> its column
    is_transfer = {kind: standard_kind(kind) in TRANSFERS for kind in set(found)}
    for column in draft.columns(*LABELS) if draft.first(*RESULTS) else ():
        pairs = zip(table[column].texts, found, strict=True)
        labels = dict.fromkeys(text for text, kind in pairs if not is_transfer[kind])
        odd |= dict.fromkeys(filter(_is_no_game, labels), column)
    if odd:
        leaving_out = tuple(table.setting_to_ignore(column, word) for word, column in odd.items())
        answers = [
            Answer(_("Leave such rows out"), leaving_out),
            Answer(_("Count them as games"), (Setting("accept", "kinds"),)),
        ]
        text = _("These may not be games: {words}. Are they?").format(words=listed(list(odd)))
        word, column = next(iter(odd.items()))
        labels_there = found if word in found else table[column].texts
        raise draft.question("kinds", column, text, answers, labels_there.index(word))


def ask_whose_log(draft: Draft, days: Sequence[datetime], money: Money) -> None:
    """Adding up a whole group's log would give nobody's result."""
    table = draft.table
    if draft.first("bought"):  # the names are those of the players who were backed
        return
    if any(table.recipe.only):
        suspects = draft.columns("player")
    else:
        suspects = draft.columns("player") or _columns_of_people(draft, days, money)
    for column in suspects:
        names, header = table[column].labels[1], typed_name(table.headers, column)
        if len(names) > 1 and header not in table.recipe.only:
            answers = [
                Answer(name, (Setting("only", name, key=header),))
                for name in names[:_PLAYERS_OFFERED]
            ]
            answers.append(Answer(_("The games are all mine"), (draft.setting(column, UNREAD),)))
            text = _('"{header}" seems to hold several players. Which are you?')
            raise draft.question("whose-log", column, text.format(header=header), answers)


def _is_balanced(money: Money, rows: list[int]) -> bool:
    profits = money.profit[rows]
    at_stake = max(np.abs(profits).sum(), money.cost[rows].sum())
    return bool(profits.max() > 0 and abs(profits.sum()) < LARGEST_CUT * at_stake)


def _columns_of_people(draft: Draft, days: Sequence[datetime], money: Money) -> list[int]:
    """Those that differ within each night, where some won what the others lost."""
    candidates = draft.columns("name", "words")
    rows_by_day: defaultdict[date, list[int]] = defaultdict(list)
    for index, day in enumerate(days if candidates else ()):
        rows_by_day[day.date()].append(index)
    nights = [rows for rows in rows_by_day.values() if len(rows) > 1]
    if 2 * sum(map(len, nights)) <= len(days):
        return []
    are_balanced = 2 * sum(_is_balanced(money, rows) for rows in nights) > len(nights)

    def are_people(column: int) -> bool:
        codes, names = draft.table[column].labels
        are_games = any(map(_names_a_game, names[:_PLAYERS_OFFERED]))
        is_named = draft.claims[column] == "name" and not are_games
        return (are_balanced or is_named) and all(len(set(codes[rows])) > 1 for rows in nights)

    return list(filter(are_people, candidates))
