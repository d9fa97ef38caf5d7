"""The league workbook, against figures worked out by hand, and its slips."""

import datetime
import html
import re
from itertools import accumulate
from pathlib import Path

import pytest

from tests.support.books import parts, refused_by_excel
from tests.support.league_book import calculated, typed_copy
from tests.support.seasons import as_columns
from xlfuncs.templates.catalog import BUILT

pytestmark = pytest.mark.slow

FIRST, SECOND, THIRD = (datetime.date(2026, 1, day) for day in (9, 16, 23))
PLAYERS = {"PlayerNames": ["Ana", "Ben", "Cy", "Dee", "Eli"]}
# Date, player, place, rebuys, add-on, knockouts and prize.
ROWS = [
    (FIRST, "Ana", "1st", None, None, 2, 45),
    (None, "Ben", 2, 1, None, 2, 20),
    (None, "Cy", "3º"),
    (None, "Dee", 4),
    (SECOND, "Eli", 1, None, "x", 3, 46),  # this prize holds the winner's own bounty
    (None, "Cy", "T2", None, None, None, 10),
    (None, "Ben", "2=", None, None, None, 10),
    (None, "Ana", 4),
]
SEASON = as_columns(ROWS)
MONEY = {"BuyInPrice": 20, "AddOnPrice": 10, "BountyPrice": 5, "SeasonPotShare": 0.1}
# Each of these is in Excel 2016, Google Sheets, Numbers and LibreOffice.
SHARED_FUNCTIONS = {
    *("ABS", "AND", "CHAR", "CHOOSE", "COUNT", "COUNTIF", "COUNTIFS", "DAY", "FIND", "FIXED", "IF"),
    *("IFERROR", "INDEX", "INT", "ISBLANK", "ISERROR", "ISNUMBER", "LARGE", "LEFT", "LOG10"),
    *("LOWER", "MATCH", "MAX", "MID", "MIN", "MOD", "MONTH", "NOT", "OR", "RIGHT", "ROUND", "ROW"),
    *("ROWS", "SIGN", "SMALL", "SQRT", "SUBSTITUTE", "SUM", "SUMIF", "SUMIFS", "SUMPRODUCT"),
    *("TRIM", "VALUE", "YEAR"),
}


def agreed(run, inputs, name="league"):
    """The workbook's results, once the commands have given the same texts."""
    book, path = calculated(inputs, name), typed_copy(inputs, Path("league.xlsx"), name)
    for command, cell in (("league", "ChatText"), ("settle", "PaymentsText")):
        text = run(command, path, "--text", "--strict").out
        # A cell's decimal mark is that of the program's country.
        assert re.sub(r"(?<=\d),(?=\d)", ".", text) == book[cell] + "\n"
    return book


def test_a_season_worked_out_by_hand(run):
    rules = {"PointsRule": "Table", "PointsTable": [10, 6, 4], "KnockoutPoints": 1}
    league = {"LeagueName": "Fridays", "PlayerGuests": [None] * 3 + ["x"], "PotKeeper": "Ben"}
    final = {"FinalPlayers": 2, "FinalBase": 5000, "FinalPerPoint": 100, "FinalChip": 500}
    book = agreed(
        run, PLAYERS | SEASON | MONEY | rules | league | final | {"DoubleNights": [SECOND]}
    )

    assert book["StandingsTable"][:6] == [
        ["Rank", None, "Player", "Points", "Games", "Wins", "Profit", "KOs", "Final stack"],
        [1, None, "Eli", 26, 1, 1, 31, 3, 7500],
        [2, None, "Ben", 18, 2, 0, -20, 2, 7000],
        [3, None, "Cy", 14, 2, 0, -30, 0, None],
        [4, "▼3", "Ana", 12, 2, 1, 20, 2, None],
        [None] * 9,
    ]
    assert [row[:3] for row in book["ByNight"][:2]] == [["-", 26, None], [8, 10, None]]
    assert book["ChatText"].splitlines() == [
        "Fridays",
        "After 2 nights, by points",
        *("1. Eli: 26", "2. Ben: 18", "3. Cy: 14", "4. Ana: 12 ▼3"),
        "Season pot: 19.00",
    ]
    assert book["PaymentsText"].splitlines() == [
        "Settling up: 2026-01-16",
        *("Ana pays Eli 20.00", "Cy pays Eli 10.00", "Ben pays Eli 1.00"),
        "Ben keeps 9.00 for the pot",
    ]


def one_night(*rows):
    return as_columns([(FIRST, *rows[0]), *((None, *row) for row in rows[1:])])


def test_a_night_with_a_ladder_pizza_and_a_banker(run):
    night = one_night(("Ana", 1, 0, 0, 3), ("Ben", 2, 1, 0, 1), ("Cy", 3), ("Dee", 4))
    night |= {"ResultPaid": [None, "x", 5], "ResultShared": [None, None, None, 32]}
    rules = {"BuyInPrice": 20, "BountyPrice": 2, "PrizeShares": [60, 40], "RoundPrizes": 5}
    rules |= {"PotPerPlayer": 2, "PotKeeper": "Eli", "CostsPerNight": 10, "Banker": "ana"}
    book = agreed(run, PLAYERS | night | rules)
    # 100 comes in. Five bounties take 10, the pot 8 and the costs 10. 40% of 72 is nearly 30.
    figures = [book[f"Night{name}"] for name in ("PaidIn", "Bounties", "Held", "Costs", "Pool")]
    assert figures == [100, 10, 8, 10, 72]
    assert book["NightLadder"].split() == ["1st", "42.00", "2nd", "30.00"]
    # Each bears 8 of the pizza. Ben has paid his 40, and is due 30 + 2 - 8.
    assert book["PaymentsText"].splitlines()[1:] == [
        *("Cy pays Ana 23.00", "Ana pays Ben 24.00", "Ana pays Eli 8.00", "Ana pays Dee 4.00"),
        *("Eli keeps 8.00 for the pot", "Ana gets 10.00 for costs"),
    ]


def test_prizes_show_before_a_night_is_over():
    rules = {"BuyInPrice": 20, "PrizeShares": [0.7, 0.3]}
    book = calculated(PLAYERS | rules | one_night(("Ana",), ("Ben",), ("Cy", 3)))
    assert book["NightLadder"].split() == ["1st", "42.00", "2nd", "18.00"]
    assert book["NightMessage"].startswith("2026-01-09 is not over")


def test_the_final_pays_out_the_pot_and_scores_nothing(run):
    season = as_columns([*ROWS, (THIRD, "Cy", 1), (None, "Ben", 2), (None, "Ana", 3)])
    rules = {"FinalNight": THIRD, "FinalShares": [75, 25], "PotAtStart": 21, "PotKeeper": "Eli"}
    book = agreed(run, PLAYERS | season | MONEY | rules | {"DropNights": 1})
    assert book["ChatText"].splitlines()[1:] == [
        "After 2 nights, by points",
        *("1. Eli: 4", "1. Ana: 4", "3. Ben: 3 ▼1", "4. Cy: 2.5 ▼1", "5. Dee: 1 ▼1"),
        "Season pot: 40.00, paid out at the final",
    ]
    assert [row[:2] for row in book["ByNight"][1:4]] == [[4, "(1)"], [3, "(2.5)"], ["(2)", 2.5]]
    assert book["PaymentsText"].splitlines()[1:] == [
        *("Eli pays Cy 30.00", "Eli pays Ben 10.00", "Eli pays out the pot of 40.00")
    ]


def test_portuguese_choices_and_names_as_a_phone_types_them(run):
    players = {"PlayerNames": ["Ana", "Ben", "Cy", "Dee", "Eli", "José", "D'Ávila"]}
    season = as_columns([*ROWS, (THIRD, "jose", 1), (None, "D\u2019Avila", "2o")])
    rules = {"RankBy": "Média", "MinGames": 2, "TieBreakFirst": "Eliminações", "ResultPrizes": []}
    rules |= {"BuyInPrice": 10, "PrizeShares": [100]}
    assert agreed(run, players | season | rules, "league-pt")["ChatText"].splitlines() == [
        "Classificação da liga",
        "Após 3 etapas, por média",
        *("1. Ben: 2.75", "2. Ana: 2.5", "3. Cy: 2.25"),
        *("- Eli: 4", "- José: 2", "- D'Ávila: 1", "- Dee: 1"),
    ]


HEADS_UP = one_night(("Ana", 1), ("Ben", 2))
WEEKLY = [(FIRST, "Ana", 1), (datetime.date(2027, 1, 16), "Ana", 1), (THIRD, "Ana", 1)]


@pytest.mark.parametrize(
    ("inputs", "words", "said"),
    [
        (one_night(("Ana", 1), ("Benn", 2)), "row 6 of Results: Benn is not on", "C6"),
        (one_night(("Ana", 1), ("B*", 2)), "B* is not on", "C6"),
        (one_night(("Ana", 1), ("ana", 2)), "ana is listed twice on 2026-01-09", "C6"),
        (one_night(("Ana", 1), ("Ben", "second")), "the place must be", "D6"),
        (one_night(("Ana", 1, 1.5), ("Ben", 2)), '"Rebuys" must be a whole number', "E5"),
        (one_night(("Ana", 1, 0, 0, 0, "#N/A")), '"Prize" must be a number', "H5"),
        (as_columns([("9 Jan", "Ana", 1)]), "is not a date", "B5"),
        (HEADS_UP | {"Results!C2005": "Ana"}, "room for 2000 rows", "C2005"),
        (as_columns([(n + 1, "Ana", 1) for n in range(55)]), "54 nights", None),
        (HEADS_UP | {"PlayerNames": ["Ana", "Ben", "ANA"]}, "ANA is on the Players sheet", "B7"),
        (HEADS_UP | {"PlayerNames": ["Aná", "Anà", "Ben"]}, "Ana is not on", "C5"),
        (HEADS_UP | {"BuyInPrice": "$20"}, '"Buy-in" must be a number', "will not do"),
        (HEADS_UP | {"BestNights": 2, "DropNights": 1}, "not both", "clear one"),
        (HEADS_UP | {"PointsRule": "Table", "PointsTable": [5, 6]}, "place 2 needs", "gets more"),
        (HEADS_UP | {"PrizeShares": [50, 30]}, "add up to 100", "add up to 100"),
        (HEADS_UP | {"LaterBuyIns": [25]}, "with a date", "need the date"),
        (SEASON | {"FinalNight": FIRST}, "after the final", "after the final"),
        (HEADS_UP | {"PointsRule": "Own formula"}, "fill it down", "--points"),
    ],
)
def test_what_must_be_fixed_is_named_and_refused(run, inputs, words, said):
    book = calculated(PLAYERS | inputs)
    assert book["Message"].startswith("Fix")
    assert words in book["Message"]
    assert book["ChatText"] == book["PaymentsText"] == book["Message"]
    assert all(cell.startswith("Results!") for cell in book.errors)
    if said:  # the command reads beyond the workbook's room
        result = run("league", typed_copy(PLAYERS | inputs, Path("league.xlsx")))
        assert (result.code, said in result.err) == (2, True)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        (one_night(("Ana", 1), ("Ben", 1), ("Cy", 3)), "2026-01-09"),
        (one_night(("Ana", 1), ("Ben", 2), ("Cy", 33), ("Dee", 4), ("Eli", 5)), "Cy has place 33"),
        (one_night(("Ana", "T1"), ("Ben", "T1"), ("Cy", 2)), "Ana shares place 1"),
        (one_night(("Ana", None), ("Ben", 2)), "nobody has place 1 on 2026-01-09"),
        (one_night(("Ana", 1, 0, 0, 0, 400), ("Ben", 2)) | {"BuyInPrice": 20}, "360.00 more"),
        (one_night(("Ana", 1, 0, 0, 3), ("Ben", 2, 1)), "2026-01-09 has 3 knockouts"),
        (as_columns(WEEKLY), "2027-01-16 is far from"),
        (HEADS_UP | {"PointsTable": [10, 6]}, "table is not used"),
        (HEADS_UP | {"DoubleNights": [datetime.date(2026, 1, 8)]}, "has no results"),
    ],
)
def test_what_is_doubtful_is_named_and_counted(run, inputs, words):
    book = calculated(PLAYERS | inputs)
    assert book["Message"].startswith("Check")
    assert words in book["Message"]
    result = run("league", typed_copy(PLAYERS | inputs, Path("league.xlsx")), "--text")
    assert words in result.err
    assert result.out == book["ChatText"] + "\n"


@pytest.mark.parametrize("name", ["league", "league-pt"])
def test_formulas_are_those_that_the_programs_share(name):
    assert not refused_by_excel(BUILT[name].path)
    sheets = {n: xml.decode() for n, xml in parts(BUILT[name].path).items() if "sheets/sheet" in n}
    xml = "".join(sheets.values())
    assert 't="array"' not in xml
    formulas = {html.unescape(found) for found in re.findall("<f(?: [^>]*[^/])?>([^<]*)</f>", xml)}
    assert max(map(len, formulas)) <= 8192
    assert max(map(len, re.findall('"([^"]*)"', "\n".join(formulas)))) <= 255
    code = re.sub('"[^"]*"', "", "\n".join(formulas))
    assert set(re.findall(r"([\w.]+)\(", code)) <= SHARED_FUNCTIONS
    assert max(accumulate(1 if sign == "(" else -1 for sign in re.findall("[()]", code))) <= 64
    # Google Sheets keeps a conditional format to its own sheet.
    assert "!" not in "".join(re.findall("<cfRule.*?</cfRule>", xml))
    # The workings read whole columns of Results, so a formula in one of them would be a circle.
    assert not re.search(r'<c r="[B-N]\d+"[^>]*><f', sheets["xl/worksheets/sheet3.xml"])


def test_the_hidden_workings_have_no_print_area_which_calc_would_print():
    book = parts(BUILT["league"].path)["xl/workbook.xml"].decode()
    printed = re.findall(r'Print_Area"[^>]*>([^!]+)!', book)
    assert "Standings" in printed
    assert "Workings" not in printed


@pytest.mark.parametrize(("knockouts", "start"), [(2, "2026-01-09 balances"), (3, "Check: ")])
def test_the_night_doubts_payments_that_rest_on_too_many_knockouts(knockouts, start):
    rows = as_columns([(FIRST, "Ana", 1, None, None, knockouts), (None, "Ben", 2)])
    book = calculated(PLAYERS | rows | {"BuyInPrice": 20, "BountyPrice": 5, "PrizeShares": [100]})
    assert book["NightMessage"].startswith(start)
    assert book["PaymentsText"].endswith("Ben pays Ana 20.00")
