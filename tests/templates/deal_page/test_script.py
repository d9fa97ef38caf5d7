"""The deal page's modules in Chromium, against the Python engine and against what people type."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from xlfuncs import XlfuncsError
from xlfuncs.templates import deal_page
from xlfuncs.tournaments.deal import Deal, DealTerms
from xlfuncs.tournaments.final_table import FinalTable

pytestmark = pytest.mark.slow

FOLDER = Path(deal_page.__file__).parent


@pytest.fixture(scope="module")
def call(browser):
    """Calls a module's function on each item. A problem comes back as its name."""
    page = browser.new_page()

    def serve(route):
        name = route.request.url.rpartition("/")[2]
        route.fulfill(path=FOLDER / name) if name else route.fulfill(
            body="", content_type="text/html"
        )

    page.route("**/*", serve)
    page.goto("http://localhost/")
    script = """async ([module, name, items]) => {
        const exported = await import(`./${module}.js`);
        return JSON.stringify(JSON.parse(items).map((item) => {
            try { return exported[name](item); }
            catch (error) { return error.reason ?? `${error}`; }
        }), (_key, value) => Number.isNaN(value) ? "NaN" : value);
    }"""
    return lambda module, name, items: json.loads(
        page.evaluate(script, [module, name, json.dumps(items)])
    )


def random_terms(seed):
    rng = random.Random(seed)
    players = 16 if seed % 500 == 0 else rng.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 11])
    # Few sizes of stack make for many ties.
    sizes = [rng.randint(1, 400) * 25 for _ in range(rng.choice([1, 2, 4, 30]))]
    sizes += rng.choice([[], [], [0], [0.5, 1e12]])
    stacks = [sizes[0], *(rng.choice(sizes) for _ in range(players - 1))]
    rng.shuffle(stacks)
    shares = sorted(rng.randint(1, rng.choice([3, 60])) for _ in range(rng.randint(1, players)))
    pool = rng.choice([sum(shares) * 10, 85, 1000, 1234.56, 250_000, 0.07, 5e9])
    prizes = [share / sum(shares) * pool for share in reversed(shares)]
    most_reserve = prizes[0] - sum(prizes[1:2])
    reserves = [
        0,
        0,
        most_reserve,
        round(rng.random() * most_reserve, 2),
        round(pool * rng.random()),
    ]
    has_bounties = rng.random() < 0.3
    return {
        "stacks": stacks,
        "prizes": prizes,
        "bounties": [rng.choice([0, 5, 12.5]) * bool(chips and has_bounties) for chips in stacks],
        "agreed": [None] * players,
        "method": rng.choice(["icm", "chips", "capped", "even"]),
        "reserve": rng.choice(reserves),
        "roundTo": rng.choice([0, 0.01, 0.01, 0.25, 1, 5, 20, 50]),
        "save": rng.choice([0, 0, 0, round(rng.random() * prizes[-1], 2)]),
        "savePaidBy": rng.choice(["first", "all", "pockets"]),
    }


def python_deal(terms):
    arrays = (np.array(terms[name], float) for name in ("stacks", "prizes", "bounties"))
    stated = [terms[name] for name in ("method", "reserve", "roundTo", "save", "savePaidBy")]
    agreed = np.array(terms["agreed"], float)
    table = FinalTable([""] * len(agreed), *arrays)
    return Deal(table, DealTerms(*stated, None if np.isnan(agreed).all() else agreed))


def with_a_haggle(terms):
    """The first player passes a tenth of their amount to the last."""
    try:
        amounts = python_deal(terms).amounts.tolist()
    except XlfuncsError:
        return terms
    moved = round(amounts[0] / 10, 2)
    amounts[0] -= moved
    amounts[-1] += moved
    return terms | {"agreed": amounts}


def test_thousands_of_random_deals_agree_with_the_engine(call):
    cases = [random_terms(seed) for seed in range(4000)]
    cases += map(with_a_haggle, cases[:400])
    refused = 0
    for terms, found in zip(cases, call("deal", "makeDeal", cases), strict=True):
        try:
            figures = python_deal(terms).figures()
        except XlfuncsError as error:
            is_of_save = error.message.settings[0].name == "save"
            assert found in (
                ("noBubble", "largeSave") if is_of_save else ("largeReserve", "reserveOverAll")
            )
            refused += 1
            continue
        shown = {f"deal_{method}": amounts for method, amounts in found["byMethod"].items()}
        shown |= {"takes_now": found["amounts"], "against_icm": found["againstIcm"]}
        if terms["save"]:
            shown["save_gain"] = found["saveGains"]
        assert ("deal_icm" in shown) != np.isnan(figures["deal_icm"][0])
        assert found["overpaid"] == 0, terms
        for name, amounts in shown.items():
            error = np.abs(figures[name] - amounts).max()
            assert error <= 1e-10 + 1e-12 * sum(terms["prizes"]), (name, terms)
    assert 200 < refused < 1500


NUMBERS = {
    "84.5k": 84500,
    "84,5 K": 84500,
    "17.500": 17500,
    "17,500": 17500,
    "1 200": 1200,
    "1.234,50": 1234.5,
    "1,234.50": 1234.5,
    "1.234.567": 1234567,
    "12.5": 12.5,
    "0,125": 0.125,
    "1.250k": 1250,
    "1.1m": 1100000,
    "17 mil": 17000,
    "R$ 1.000": 1000,
    "50€": 50,
    "50%": 50,
    "12.": 12,
    ".5": 0.5,
    "１２": 12,
    "0": 0,
    " ": None,
    **dict.fromkeys(
        ["-5", "1,2,3", "12,34.5", "1.234.5", "abc", "1e5", "2 5", "9" * 13, "k"], "NaN"
    ),
}


def test_numbers_as_people_type_them(call):
    assert dict(zip(NUMBERS, call("typed", "readNumber", list(NUMBERS)), strict=True)) == NUMBERS


LISTS = {
    "1. Ana - 12,000\n2. Tom2: 8.5k\n\nTotal 20500": [("Ana", "12,000"), ("Tom2", "8.5k")],
    "Seat 1: Dia (900 in chips)\r\nSeat 4: Chip (70 in chips)": [("Dia", "900"), ("Chip", "70")],
    "Player 1\t500\nPlayer 2 6000\n900 Marco": [
        ("Player 1", "500"),
        ("Player 2", "6000"),
        ("Marco", "900"),
    ],
    "Ana 12k, Ben 9k; Cy=3,000": [("Ana", "12k"), ("Ben", "9k"), ("Cy", "3,000")],
    "12000, 9000, 3000": [("", "12000"), ("", "9000"), ("", "3000")],
    "Player,Chips\nAna,100\nBen,50\nTotal,150": [("Ana", "100"), ("Ben", "50")],
    "Kim 5 k\nMilo 7": [("Kim", "5 k"), ("Milo", "7")],
}
UNCLEAR = [
    "Final table",
    "Player 1 500",
    "Ana 12 000",
    "Ana 2 rebuys",
    "Prize pool: 1000",
    "Ante 100",
    "Ben 9000 (12bb)",
    "Cy 2 9000 5",
]


def test_pasted_lists(call):
    for expected, found in zip(
        LISTS.values(), call("typed", "readPlayers", list(LISTS)), strict=True
    ):
        assert [(player["name"], player["chips"]) for player in found] == expected


def test_a_line_that_could_mean_two_things_is_kept_without_chips(call):
    (found,) = call("typed", "readPlayers", ["\n".join(UNCLEAR)])
    assert found == [{"name": line, "chips": ""} for line in UNCLEAR]
