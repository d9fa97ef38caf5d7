"""The reader, on a subject that has nothing to do with poker."""

from pathlib import Path

import pytest

from tests.support.books import make_workbook
from xlfuncs import XlfuncsError
from xlfuncs.findings import FindingError
from xlfuncs.formats import load
from xlfuncs.reading.account import Account, TableAccount
from xlfuncs.reading.finding import find_tables
from xlfuncs.reading.recipe import Recipe
from xlfuncs.reading.subject import Subject
from xlfuncs.reading.vocabulary import Vocabulary

WORDS = Vocabulary(guest="guest", paid="paid", owed="owed")
SUBJECT = Subject(WORDS, lambda roles: "paid" in roles, name_role="guest")
HOTELS = "Hotel,Guest,Paid|Sea,Ana,1|Sea,Ben,2|Hill,Cy,4"


def tables_of(document, **stated):
    return find_tables(document, SUBJECT, Recipe.stating(**stated), "")


def read(text, **stated):
    content = text.replace("|", "\n").encode()
    return tables_of(load.parse(content, Path("a.csv"), WORDS.match), **stated)[0]


@pytest.mark.parametrize(
    ("text", "stated", "paid"),
    [
        (HOTELS, {"only": {"hotel": "sea"}}, [1, 2]),
        (HOTELS, {"only": {"A": ["Sea", "Hill"], "Guest": "Cy"}}, [4]),
        (HOTELS, {"ignore": "Guest=Ben"}, [1, 4]),
        (HOTELS, {"cents": True}, [0.01, 0.02, 0.04]),
        ("Hotel,Guest,Paid|Sea,Ana,1|,Ben,2|Hill,Cy,4", {"only": {"Hotel": "Sea"}}, [1, 2]),
        ("Day,Paid|17/03/2026,1|18/03/2026,2", {"only": {"Day": "2026-03-18"}}, [2]),
        ("Guest,Paid (cents)|Ana,150", {"cents": True}, [1.5]),
        ("Guest,Paid,Total paid|Ana,1,5", {"ignore": "Paid"}, [5]),
        ("Guest,Cash,Card|Ana,1,5|Ben,,2", {"columns": {"paid": ["Cash", "C"]}}, [6, 2]),
        ("Guest,Paid at the door|Ana,7", {}, [7]),
        (HOTELS, {"rows": "1-3"}, [1, 2]),
        (HOTELS, {"skip_rows": "2,4@a.csv"}, [2]),
        (HOTELS, {"skip_rows": "2@b.csv"}, [1, 2, 4]),
        (HOTELS, {"units": "cents@a.csv"}, [0.01, 0.02, 0.04]),
        (HOTELS, {"cents": True, "units": "whole@a.csv"}, [1, 2, 4]),
        ("Guest,Paid|Ana,$1.50", {"cents": True}, [1.5]),
    ],
)
def test_what_the_user_states(text, stated, paid):
    assert read(text, **stated)["paid"].money().tolist() == paid


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ({"only": {"Hotel": "See"}}, "--only Hotel=See; the column holds Sea, Hill"),
        ({"only": {"Inn": "Sea"}}, "--only Inn=Sea matches no column"),
        ({"columns": {"paid": "Payed"}}, "--column paid=Payed matches no column"),
    ],
)
def test_a_slip_in_a_setting_is_refused(stated, message):
    with pytest.raises(XlfuncsError, match=message):
        read(HOTELS, **stated)


def test_a_header_that_matches_by_its_words_must_fit_its_cells():
    assert "owed" not in read("Guest,Paid,Amount owed|Ana,1,ask Ben|Ben,2,soon").roles


@pytest.mark.parametrize(
    ("rows", "guests"),
    [
        ("Ana,50,20|Ben,50,30|Soma,50,100", "Ana Ben Soma"),
        ("Ana,-20|Ben,-30|Soma,50", "Ana Ben Soma"),
        ("Soma,9,9|Ana,50,20|Ben,50,30", "Soma Ana Ben"),
        ("Ana,50,20|Soma,90,9|Ben,50,30", "Ana Soma Ben"),
        ("Ana,50|Soma,50|Ben,50", "Ana Soma Ben"),
        ("Ana,50|Ben,50|Soma,50", "Ana Ben Soma"),
        ("Ana,50,20|Ben,50,30|Soma,100,50", "Ana Ben"),
        ("Ana,1,2|Ben,2,4|Cy,4,8|Yhteensä,7,14", "Ana Ben Cy"),
        ("Ana,1|Ben,2|Cy,3", "Ana Ben Cy"),
    ],
)
def test_arithmetic_tells_a_total(rows, guests):
    table = read(f"Guest,Paid,Owed|{rows}")
    assert table["guest"].texts == guests.split()


@pytest.mark.parametrize("rows", ["Ana,50,20|Ben,50,30|Soma,100,51", "A,1|B,2|C,4|Yhteensä,7"])
def test_what_may_be_a_total_is_a_question(rows):
    with pytest.raises(FindingError) as raised:
        read(f"Guest,Paid,Owed|{rows}")
    counts = []
    for answer in raised.value.finding.answers:
        (setting,) = answer.settings
        counts.append(len(read(f"Guest,Paid,Owed|{rows}", **{setting.name: setting.typed}).rows))
    assert counts == [rows.count("|"), rows.count("|") + 1]


def test_what_spare_columns_hold():
    table = read(
        "Paid,No,Nights,Tip,Late,Day,Hotel,Note,Fax|"
        "1,1,2,2.50,Y,2026-01-01,Sea,a,-|2,2,1,,N,2026-01-01,Sea,b,|"
        "4,3,2,30,,2026-01-02,Hill,#N/A,|9,4,0,,x,2026-01-02,Hill,c,"
    )
    holds = " ".join(column.holds for column in table.spare)
    assert holds == "serial counts amounts ticks dates groups text nothing"


def test_the_account_leaves_nothing_out(tmp_path):
    rows = [["Guest", "Paid", "Tip"], ["Ana", 1, 5, "late"], ["Ben", 2], ["Cy", 4], ["Total", 7]]
    sheets = {"May": rows, "Notes": [["Call Ana"]], "Old": rows, "Empty": []}
    document = load.parse(make_workbook(tmp_path / "a.xlsx", sheets).read_bytes(), Path("a.xlsx"))
    (found,) = tables_of(document, ignore=["Old", "Guest=Ben"])
    account = Account.of(document, [TableAccount.of(found, "a list")], found.recipe)
    assert account.summary() == "a.xlsx: a list; not used: sheet 'Notes', sheet 'Old', \"Tip\""
    assert account.lines()[1:] == [
        '  columns: guest "Guest" (A), paid "Paid" (B)',
        '  columns not used: "Tip" (C), "" (D)',
        "  rows not used: 3 (not chosen); 5 (total)",
        "  sheets not used: 'Notes' (no results found), 'Old' (ignored)",
    ]
    (table,) = account.as_json()["tables"]
    assert table["columns"][1] == {
        "column": "B",
        "header": "Paid",
        "role": "paid",
        "evidence": "header",
    }
    assert table["unused_rows"] == [
        {"why": "not chosen", "rows": [3]},
        {"why": "total", "rows": [5]},
    ]
