"""The built call-or-fold workbook, recalculated and compared with the Python engine."""

import random
import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pytest

import xlfuncs
from tests.support.cards import GRID_NAMES
from tests.support.recalculation import recalculate, stored_results
from xlfuncs.engine.all_in import outcomes
from xlfuncs.templates.call_or_fold.spots import SPOTS
from xlfuncs.templates.catalog import TEMPLATES

pytestmark = pytest.mark.slow

WORKBOOK = TEMPLATES["call-or-fold"].path
FOUR = [12000, 12000, 9000, 3000]
PRACTICE_TOPS = np.cumsum([3, *(len(spot.table.stacks) + 5 for spot in SPOTS)]).tolist()
ANSWER_CELLS = [f"Practice!F{top - 2}" for top in PRACTICE_TOPS[1:]]
FEEDBACK_CELLS = [f"Practice!B{top - 1}" for top in PRACTICE_TOPS[1:]]


class Hand(NamedTuple):
    stacks: list
    payouts: tuple = (50, 30, 20)
    hero: int = 1
    villain: int = 2
    blinds: tuple = ()
    antes: tuple = ()
    chance: float | None = 0.55
    bounties: tuple = ()
    pool: float | None = None
    cash_share: float | None = None
    cards: str | int | None = None
    pushes: float | str = 0.25  # a percentage, or a range to mark

    @property
    def inputs(self):
        names = "Stacks Payouts Hero Villain Blinds Antes WinChance Bounties PrizePool CashShare"
        inputs = dict(zip([*names.split(), "HeroHand"], self, strict=False))
        if not isinstance(self.pushes, str):
            return inputs | {"PushShare": self.pushes}
        weights = xlfuncs.range_grid(self.pushes).ravel().tolist()
        return inputs | {"RangeMarks": [{0: None, 1: " X"}.get(w, w) for w in weights]}

    def per_seat(self, amounts):
        return [*amounts, *[0] * (len(self.stacks) - len(amounts))]

    @property
    def spot(self):
        posted = {key: self.per_seat(getattr(self, key)) for key in ("blinds", "antes", "bounties")}
        money = {"prize_pool": self.pool, "payouts": self.payouts, "cash_share": self.cash_share}
        return {"stacks": self.stacks, **money, **posted}


def random_hand(seed):
    rng = random.Random(seed)
    stacks = [rng.choice([None, 0, 150, *rng.sample(range(25, 9000, 25), 6)]) for _ in range(9)]
    hero, villain = rng.sample(range(9), 2)
    stacks[hero], stacks[villain] = (rng.choice([100, 250, 4000, 7525]) for _ in range(2))
    antes = [min(stack or 0, rng.choice([0, 25, 200])) for stack in stacks]
    blinds = [
        min((s or 0) - a, rng.choice([0, 0, 400])) for s, a in zip(stacks, antes, strict=True)
    ]
    payouts = sorted(rng.sample(range(1, 500), rng.randint(1, 9)), reverse=True)
    bounties = [rng.choice([0, 20, 150]) if stack and seed % 2 else 0 for stack in stacks]
    return Hand(stacks, payouts, hero + 1, villain + 1, blinds, antes, rng.random(), bounties)


TYPED = {
    "from the big blind": Hand(FOUR, hero=3, villain=1, blinds=(0, 0, 1000, 500), cards="AA"),
    "big-blind ante": Hand(FOUR, hero=3, villain=4, blinds=(0, 0, 1000), antes=(0, 0, 1000)),
    "full table": Hand(
        [41, 9, 17.5, 63, 5, 28, 12, 33, 21], (30, 20, 14, 10, 8, 6, 5, 4, 3), 9, 4, (0.5, 1)
    ),
    "blind covers villain": Hand([5000, 300, 4000], blinds=(1000, 0, 500)),
    "lopsided satellite": Hand([500, 3, 1, 1, 1, 1, 1, 1, 1], (1,) * 8),
    "bounties": Hand(FOUR, hero=3, villain=4, bounties=(100, 50, 200, 50), pool=1000),
    "bounties alone at stake": Hand([30, 10], (50, 50), bounties=(10, 10), cash_share=1),
    "hero has only part of an ante": Hand([10, 900, 500], antes=(10, 50, 50), blinds=(0, 0, 99)),
    "villain has only part of one": Hand(
        [900, 10, 500], antes=(50, 10, 50), blinds=(99,), bounties=(5, 9, 7), pool=100
    ),
    **{f"random {seed}": random_hand(seed) for seed in range(100, 104)},
}

# Hero is in the big blind and villain acts first, so the solver can be asked the same question.
_BLINDS = {"hero": 4, "villain": 1, "blinds": (0, 0, 500, 1000), "chance": None}
WITH_CARDS = {
    "a percentage": Hand(FOUR[::-1], **_BLINDS, cards=77, pushes=0.3),
    "ties decide": Hand(FOUR, **_BLINDS, antes=(0, 0, 0, 1000), cards=" ako", pushes="AK,AQs:0.5"),
    "a knockout": Hand(
        FOUR[::-1],
        **_BLINDS,
        bounties=(300, 0, 20, 50),
        pool=1000,
        cards="J3o",
        pushes="22+,Ax,KQ:0.5",
    ),
}

# As the solver writes them, and as people do.
PASTED = {
    "JJ-88,55:0.5,A2s+,K9s-K5s,KTo+,Q8o:0.35,J9o-J8o:0.05,32s": ("AhKd", "AKo"),
    " 22+; ak, 5As-A2s  77:0.25,AKo:0.5 ": ("10♠ J♠", "JTs"),
    "any": ("7c7d", "77"),
}

PROBLEMS = {
    "the same card twice": ({"HeroHand": "AhAh"}, "Fix: choose hero's hand"),
    "a run of connectors": ({"RangeText": "22+,T9s-65s"}, 'Fix: the pasted range has "t9s-65s"'),
    "a decimal comma": ({"RangeText": "A5s:0,55"}, 'Fix: the pasted range has "a5s:0"'),
    "too many items": ({"RangeText": "AA," * 81}, "Fix: the pasted range has over 80"),
    "two ranges": ({"RangeText": "AA", "RangeMarks": ["x"]}, "Fix: the Range sheet has a pasted"),
    "empty": (
        dict.fromkeys([*Hand([]).inputs, "RangeMarks"]),
        "Type the chips of everyone",
    ),
    "text stack": ({"Stacks": [5000, "5k", 5000]}, "Fix: the chip count in seat 2"),
    "no such seat": ({"Hero": 2.5}, "Fix: choose a seat from 1 to 9 for hero"),
    "empty seat": ({"Villain": 7}, "Fix: villain is in seat 7, which has no chips"),
    "same seat": ({"Villain": 3}, "Fix: hero and villain are in the same seat"),
    "blind above the stack": ({"Blinds": [0, 0, 0, 3001]}, "Fix: seat 4 posts more"),
    "55 for 55%": ({"WinChance": 55}, "Fix: type the winning chance"),
    "40 for 40%": ({"PushShare": 40}, "Fix: type villain's share"),
    "no such hand": ({"HeroHand": "A*"}, "Fix: choose hero's hand"),
    "a bad mark": ({"RangeMarks": ["x", "no"]}, "Fix: on the Range sheet, mark AKs"),
    "stray bounty": ({"Bounties": [1] * 5}, "Fix: seat 5 has a bounty but no chips"),
    "50 for 50%": ({"CashShare": 50}, "Fix: type 50% for progressive"),
    "unclear pool": ({"Payouts": [5, 4, 3, 2, 1], "PrizePool": 90}, "Fix: more places are paid"),
    "no payouts": ({"Payouts": []}, "Fix: type the payouts"),
    "equal prizes": ({"Payouts": [5, 5, 5, 5, 1]}, "Fix: all these players get the same prize"),
    "a crumb at stake": (
        Hand([1e12, 1, 1e12, 1e12], (1,)).inputs,
        "Fix: this all-in changes hero's value too little",
    ),
}

CASES = {
    **{name: hand.inputs for name, hand in (TYPED | WITH_CARDS).items()},
    **{name: inputs for name, (inputs, _) in PROBLEMS.items()},
    **{text: {"RangeText": text, "HeroHand": cards} for text, (cards, _) in PASTED.items()},
    "one table of several": {"Payouts": [5, 4, 3, 2, 1]},
    "no hand": {"HeroHand": None, ANSWER_CELLS[0]: "maybe", ANSWER_CELLS[1]: " call "},
    "break-even": Hand([100, 100], chance=0.5).inputs,
}
# Each case reloads the workbook, so the practice answers ride along with another.
CASES["a knockout"] |= dict.fromkeys(ANSWER_CELLS, "Fold")
IN_LIBREOFFICE = ("a knockout", "lopsided satellite", "empty", *list(PASTED)[:2])


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    return recalculate(WORKBOOK, CASES, "ironcalc", tmp_path_factory.mktemp("call"))


def test_libreoffice_arrives_at_the_same_results(books, tmp_path):
    cases = {name: CASES[name] for name in IN_LIBREOFFICE}
    for name, book in recalculate(WORKBOOK, cases, "libreoffice", tmp_path).items():
        assert book.errors == {}, name
        for sheet in "Hand", "Range", "Practice":
            assert book.values[sheet] == pytest.approx(books[name].values[sheet]), (name, sheet)


@pytest.mark.parametrize("name", TYPED)
def test_a_typed_chance_agrees_with_the_engine(books, name):
    book, hand = books[name], TYPED[name]
    needed = xlfuncs.bounty_call_equity(**hand.spot, hero=hand.hero, villain=hand.villain)
    assert book["CallEquity"] == pytest.approx(needed, abs=1e-6)
    assert book["Verdict"] == ("Call" if hand.chance > needed else "Fold")

    live = [seat for seat, stack in enumerate(hand.stacks) if stack]
    chips, blinds, antes = (
        np.array(hand.spot[key], float)[live] for key in ("stacks", "blinds", "antes")
    )
    hero = live.index(hand.hero - 1)
    after = outcomes(chips, hero, live.index(hand.villain - 1), blinds, antes)
    shown = [book["ChipEquity"], book["RiskPremium"]]
    assert shown == pytest.approx([after.pot_odds, needed - after.pot_odds], abs=1e-6)
    if not any(hand.bounties):
        lose, fold, win = (xlfuncs.icm_value(s, None, hand.payouts)[hero] for s in after.tables)
        shown = [book[name] for name in ("FoldValue", "WinValue", "LoseValue", "CallValue")]
        average = lose + hand.chance * (win - lose)
        assert shown == pytest.approx([fold, win, lose, average], abs=1e-9)


def test_worked_figures(books):
    shown = [
        books[name]["CallEquity"] for name in ("from the big blind", "big-blind ante", "bounties")
    ]
    assert shown == pytest.approx([0.6731, 0.3191, 0.4810], abs=5e-5)


def named_in(grid):
    return [cell != "·" for row in grid for cell in row]


@pytest.mark.parametrize("name", WITH_CARDS)
def test_cards_agree_with_the_solver(books, name):
    book, hand = books[name], WITH_CARDS[name]
    assert named_in(book["RangeInUse"]) == (xlfuncs.range_grid(hand.pushes).ravel() > 0).tolist()
    equities = xlfuncs.range_equity("any", hand.pushes, "grid")
    assert np.array(book["HandEquities"]) == pytest.approx(equities, abs=1e-12)
    assert book["Equity"] == pytest.approx(xlfuncs.range_equity(hand.cards, hand.pushes))

    asked = hand.spot | {"given": [[1, None, None, hand.pushes]], "player": 4, "pusher": 1}
    gains = xlfuncs.push_fold_hand(**asked)
    assert named_in(book["CallHands"]) == (gains.ravel() > 0).tolist()
    assert {cell for row in book["CallHands"] for cell in row} <= {"·", *GRID_NAMES}
    gain = xlfuncs.push_fold_hand(**asked, hand=hand.cards)
    assert book["CallValue"] - book["FoldValue"] == pytest.approx(gain, abs=1e-6)
    assert book["Verdict"] == ("Call" if gain > 0 else "Fold")
    assert (book["Equity"] > book["EquityNeeded"]) == (gain > 0)


@pytest.mark.parametrize("text", PASTED)
def test_a_pasted_range_and_cards_with_suits(books, text):
    equities = xlfuncs.range_equity("any", text, "grid")
    assert np.array(books[text]["HandEquities"]) == pytest.approx(equities, abs=1e-12)
    assert books[text]["Equity"] == pytest.approx(xlfuncs.range_equity(PASTED[text][1], text))


def test_more_places_than_players_gets_a_warning(books):
    assert "at the last table" in books["one table of several"]["Message"]


def test_no_cell_ever_shows_an_error(books):
    for name, book in books.items():
        assert book.errors == {}, name


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_shows_words_in_place_of_numbers(books, name):
    book = books[name]
    assert book["Message"].startswith(PROBLEMS[name][1])
    assert book["Verdict"] == "No verdict yet"
    assert book["Hand!R6:R10"] == [None] * 5
    assert not any(np.ravel(book["Hand!L13:T18"]))
    assert not any(named_in(book["CallHands"]))


def test_verdicts_without_a_clear_winner(books):
    needed = xlfuncs.icm_call_equity(FOUR, [50, 30, 20], 3, 1, [0, 500, 1000, 0])
    assert books["no hand"]["Verdict"] == f"Call above {needed:.1%}"
    assert books["no hand"]["CallValue"] is None
    assert any(named_in(books["no hand"]["CallHands"]))
    assert books["break-even"]["Verdict"] == "Either"


def test_bounties_against_percentages_get_a_warning(books):
    message = books["bounties alone at stake"]["Message"]
    assert message.startswith("Check: the payouts were taken as money")


def read_spot(book, top, next_top):
    """A spot and its question as the solver's arguments, read off the Practice sheet."""
    facts = {
        line.split()[0]: [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", line)]
        for line in book[f"Practice!B{top + 1}"].splitlines()
    }
    *seats, question = book[f"Practice!B{top + 3}:F{next_top - 2}"]
    actions = [seat[4] for seat in seats]
    small, big, *ante = facts["Blinds"]
    early = [0] * (len(seats) - 2)
    spot = {
        "stacks": [seat[2] for seat in seats],
        "payouts": facts["Prizes"],
        "blinds": [*early, small, big],
        "antes": [*early, 0, sum(ante)],
        "bounties": facts.get("Progressive"),
    }
    return spot, {
        "player": actions.index("You") + 1,
        "pusher": actions.index("All-in") + 1 if "All-in" in actions else None,
        "hand": question[0] + question[1],
    }


def test_practice_marks_each_spot_as_the_solver_does(books):
    book, folds = books["a knockout"], 0
    for tops, cell in zip(pairwise(PRACTICE_TOPS), FEEDBACK_CELLS, strict=True):
        spot, question = read_spot(book, *tops)
        # The answers must not hang on rounding, which differs between processors.
        spot["stacks"] = [stack * (1 + 1e-5 * seat) for seat, stack in enumerate(spot["stacks"])]
        gain, rows = xlfuncs.push_fold_hand(**spot, **question), xlfuncs.push_fold(**spot)
        assert abs(gain) > 2, "too close to be a fair question"
        mark, change = ("Wrong", "gains") if gain > 0 else ("Right", "costs")
        assert re.match(rf"{mark}\. \w+ {change} {abs(gain):.0f} on", book[cell])
        pushed = rows[(question["pusher"] or question["player"]) - 1][3]
        assert f"about {5 * round(20 * pushed)}% of hands" in book[cell]
        for_chips = spot | {"payouts": [1], "bounties": None, "given": rows}
        chip_gain = xlfuncs.push_fold_hand(**for_chips, **question)
        assert ("chips alone gets this one wrong" in book[cell]) == (gain * chip_gain < 0)
        folds += gain < 0
    assert 10 <= folds <= 14
    assert book["PracticeScore"] == f"Practice: {folds} right of 24, 0 to go"


def test_practice_keeps_its_answers_until_one_is_chosen(books):
    assert [books["empty"][cell] for cell in FEEDBACK_CELLS] == [None] * 24
    book = books["no hand"]
    assert book[FEEDBACK_CELLS[0]] == "Fix: choose Call or Fold."
    assert book["PracticeScore"] == "Practice: 1 right of 1, 23 to go"


def test_previews_show_the_example():
    book = stored_results(WORKBOOK)
    assert book["Verdict"] == "Fold"
    assert book["Equity"] == pytest.approx(xlfuncs.range_equity("AQo", "40%"))
