"""Reading a tracker's rows."""

from datetime import datetime, time

import pytest

from tests.support.recalculation import with_inputs
from tests.support.tracker import LOG, MORE_OF_LOG, short_tracker
from xlfuncs.bankroll.tracker import hours
from xlfuncs.bankroll.tracker.tracker_file import read_tracker
from xlfuncs.errors import XlfuncsError

DAY = datetime(2026, 5, 1)
GAME = [DAY, "MTT", 10, 25, None, None, None, 0.5]


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    return short_tracker(tmp_path_factory.mktemp("tracker") / "short.xlsx")


@pytest.mark.parametrize(
    ("row", "more", "message"),
    [
        (GAME, ["late"], "N4.*is text"),
        (GAME, [18], "N4.*a time of day"),
        (GAME, [None, None, None, 26], "Q4.*more than the cash-out"),
        (GAME, [None, None, None, None, 0.1], "R4.*not both"),
        ([DAY, "MTT", 10, 0, "1/2"], [None], "E4.*like 2.5 or 2:30"),
        ([DAY, "MTT", 10, 0, "2:75"], [None], "E4.*like 2.5 or 2:30"),
        ([DAY, "Cash out", None, 25], [None], "B4.*choose a kind"),
        ([DAY, "Bonus", 25], [None], "B4.*a bonus under Cash-out"),
        ([DAY, "Hotel", None, 25], [None], "B4.*a cost under Buy-in"),
    ],
)
def test_a_row_that_the_dashboard_refuses_is_named(short, tmp_path, row, more, message):
    path = with_inputs(short, {LOG: [row], MORE_OF_LOG: [more]}, tmp_path / "typed.xlsx")
    with pytest.raises(XlfuncsError, match=message):
        read_tracker(path.read_bytes(), path).records()


def test_hours_that_may_be_times():
    cells = {1: time(6), 2: 0.125, 3: 0.25, 4: 0.25, 5: 1 / 3, 6: hours.unlike_a_time(0.25)}
    found = hours.read(cells, imported={4, 5}, in_minutes=True)
    assert found.meant == {1: 6, 2: 3, 3: 0.25, 4: 0.25, 5: 1 / 3, 6: 0.25}
    assert (found.times, found.in_doubt) == ({1, 2}, {3})
    assert hours.read(cells, imported={4, 5}, in_minutes=False).meant[5] == 8
