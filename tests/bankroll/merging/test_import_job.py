"""The import as the web app calls it: bytes in, and a tracker and sentences out."""

import pytest

from tests.support.results import request_with
from xlfuncs import progress
from xlfuncs.jobs.bankroll.importing import Imported, Mended, run
from xlfuncs.request import File, Files
from xlfuncs.translation import speaking

HEADER = "Date,Site,Tournament,Buy-in,Cash-out"
LOG = f"{HEADER}\n2026-03-01,Stars,Big 22,22,0\n2026-03-01,Stars,Hot 22,22,"


def imported(text, tracker=None, **options):
    named = {"into": File("mine.xlsx", tracker)} if tracker else {}
    return run(request_with(**options), Files([File("log.csv", text.encode())], named))


@pytest.mark.slow
def test_a_tracker_is_made_mended_and_left_alone():
    steps = []
    with progress.watching(lambda doing, _finished: steps.append(doing)):
        (made,) = imported(LOG + "0").outputs
    assert {"Reading log.csv", "Looking for new games", "Updating the tracker"} <= set(steps)

    mend = imported(LOG + "340", made.content)
    assert mend.figures.sentences() == [
        "Mended 1 row in mine.xlsx:",
        "  2026-03-01 Hot 22: was -22.00, is +318.00",
        "Skipped 1 row that it has already",
    ]
    mended = mend.outputs[0].content
    again = imported(LOG + "340", mended)
    assert (again.figures.duplicates, again.outputs) == (2, [])
    failed = imported(LOG + "340\n2026-03-02,Stars,Big 22,twenty,0", mended)
    assert (failed.has_failed, failed.outputs) == (True, [])


def test_what_changed_is_told_in_the_players_language():
    mended = [Mended("2026-03-01 Hot 22", 5, None)]
    done = Imported("t.xlsx", False, "BRL", 1200, -1050.5, 1, 0, mended, 2, None, 3)
    assert done.sentences(is_dry_run=True) == [
        "Nothing was written. An import would do this:",
        "Added 1,200 games (net -1,050.50 BRL) and 1 transfer to t.xlsx",
        "Mended 1 row in t.xlsx:",
        "  2026-03-01 Hot 22: was +5.00 BRL, and is taken out",
        "Left out 2 rows that you deleted",
    ]
    with speaking("pt"):
        assert "1.200 jogos (saldo -1.050,50 BRL)" in done.sentences()[0]
