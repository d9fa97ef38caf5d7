"""The words for the kinds of games and transfers."""

import pytest

from xlfuncs.bankroll.kinds import standard_kind, words_for_kinds
from xlfuncs.bankroll.records import GAME_KINDS, TRANSFERS


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("Tournament", "PKO|Bounty|MTT|Turbo|Freezeout|KO|Hyper|Torneio online|Hyper-Turbo PKO"),
        ("Sit & Go", "Spin|Turbo SNG|Hyper Spin & Go|sit'n'go|Expresso"),
        ("Cash", "cash|Live cash|Zoom|Turbo cash"),
        ("Deposit", "Depósito|Starting bankroll"),
        ("Withdrawal", "saque|Withdraw"),
        ("Adjustment", "Bônus|Hotel|Casino games"),
    ],
)
def test_a_kind_goes_by_many_words(kind, texts):
    assert {standard_kind(text) for text in texts.split("|")} == {kind}


@pytest.mark.parametrize("text", ["PLO", "Cash-out", "Kokomo", "Bank transfer"])
def test_other_words_stay_as_they_are(text):
    assert standard_kind(text) == text


def test_the_sheet_is_given_the_same_words():
    words = words_for_kinds()
    assert (words["pko"], words["spin"], words["saque"]) == ("Tournament", "Sit & Go", "Withdrawal")
    assert set(words.values()) <= {*GAME_KINDS, *TRANSFERS}
