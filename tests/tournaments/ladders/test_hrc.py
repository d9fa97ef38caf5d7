import json
from pathlib import Path

import pytest

from tests.support.stacks import asked
from xlfuncs import XlfuncsError
from xlfuncs.request import File
from xlfuncs.tournaments.ladders.stated import from_option

TWO = Path(__file__).parents[2] / "data" / "stacks" / "format-structure.json"


def amounts(document):
    return from_option(File("saved.json", json.dumps(document).encode()), None)[""].amounts.tolist()


def test_one_of_several_is_chosen(run):
    command = ("icm", 3, 1, "--payouts", TWO)
    assert asked(run(*command, "--json"), "Friday turbo")[0] == ["--structure", "Friday 20"]
    for choice in ("friday turbo", 2):
        players = json.loads(run(*command, "--structure", choice, "--json").out)["players"]
        assert [player["icm_value"] for player in players] == pytest.approx([60, 40])


def test_places_left_out_pay_as_the_one_above():
    structure = {"name": "Main", "prizes": {"1": 50, "2": 30, "4": 10, "6": 10}}
    document = {"name": "/", "folders": [{"structures": [structure]}], "structures": []}
    assert amounts(document) == [50, 30, 30, 10, 10, 10]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ([1, 2], "no HRC structure"),
        ({"prizes": {}}, "no payouts"),
        ({"prizes": {"2": 5}}, "1st place is missing"),
        ({"prizes": {"1": 5, "2": 9}}, "place 2: 2nd place pays more"),
        ({"prizes": {"1": {"a": 1}}}, "place 1"),
        ({"prizes": {"1": None}}, "place 1"),
        ({"prizes": {"top": 5}}, "not a place"),
    ],
)
def test_refusals(document, message):
    with pytest.raises(XlfuncsError, match=message):
        amounts(document)
