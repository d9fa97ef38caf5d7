import re

import numpy as np
import pandas as pd
import pokerkit
import pytest

import xlfuncs


def test_season_in_a_pipe(samples):
    frame = pd.read_csv(samples / "season.csv").set_axis(["same"] * 14)
    before = frame.copy()
    with pytest.warns(UserWarning, match="column 'Chips', index same: \"Week 2\""):
        result = frame.pipe(xlfuncs.add_icm)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(result[frame.columns], before)
    assert result["ICM Value"].dropna().round(2).tolist() == [94.45, 78.22, 56.4, 20.93, 105, 95]
    with pytest.raises(xlfuncs.XlfuncsError, match="Week 2"):
        xlfuncs.add_icm(frame, strict=True)


@pytest.mark.parametrize("dtype", ["int64", "Int64", "float32", "object", "str"])
def test_shuffled_events_of_many_sizes_match_pokerkit(dtype):
    random = np.random.default_rng(5)
    events = random.permutation(np.repeat(np.arange(40), random.integers(3, 15, 40)))
    chips = random.integers(1, 9000, len(events))
    frame = pd.DataFrame({"g": pd.Categorical(events), "s": pd.Series(chips).astype(dtype)})
    result = xlfuncs.add_icm(frame, [50, 30, 20], 1000, event="g", chips="s", places=2)
    for event in range(40):
        stacks, rows = chips[events == event].tolist(), result[events == event]
        assert rows["ICM Value"].tolist() == pytest.approx(
            pokerkit.calculate_icm([500, 300, 200], stacks)
        )
        assert rows["P(2nd)"].tolist() == pytest.approx(pokerkit.calculate_icm([0, 1], stacks))
    again = xlfuncs.add_icm(result, "50/30/20", 1000, event="g", chips="s")
    pd.testing.assert_frame_equal(again, result)


def test_messages_name_keywords():
    frame = pd.DataFrame({"Player": ["Ana", "Ben"], "Chips": [60, 40]})
    with pytest.raises(xlfuncs.XlfuncsError, match=r'(?s)420.00.*pool_is="whole"') as asked:
        xlfuncs.add_icm(frame, [50, 30, 20], 1000)
    assert asked.value.finding.answers[1].options == ["--pool-is", "remaining"]
    with pytest.raises(xlfuncs.XlfuncsError, match="pool_is must be"):
        xlfuncs.add_icm(frame, [50, 30, 20], 1000, pool_is="all")
    with pytest.raises(xlfuncs.XlfuncsError, match=r"column 'Chips', index 1: .* negative"):
        xlfuncs.add_icm(frame.assign(Chips=[1, -1]), [70, 30])
    with pytest.raises(xlfuncs.XlfuncsError, match="no chips column"):
        xlfuncs.add_icm(frame[["Player"]], [70, 30])


def test_reading_keywords_and_the_account():
    frame = pd.DataFrame(
        {"Club": list("AABB"), "Player": list("wxyz"), "N": [3, 1, 1, 1], "Pot": [10_000] * 4}
    )
    with pytest.raises(xlfuncs.XlfuncsError, match=r'columns={"event": "Club"}\n.* ignore='):
        xlfuncs.add_icm(frame, [70, 30], chips="N")
    result = xlfuncs.add_icm(
        frame, [70, 30], columns={"chips": "N"}, only={"Club": "A"}, cents=True, strict=True
    )
    assert result["ICM Value"].fillna(-1).tolist() == pytest.approx([60, 40, -1, -1])
    (table,) = result.attrs["reading"]["tables"]
    assert table["unused_rows"] == [{"why": "not chosen", "rows": [4, 5]}]


@pytest.mark.parametrize(
    "columns",
    [
        {"Club": list("AABB"), "Game": 1, "Player": list("wxyz"), "Chips": [3, 1, 1, 1]},
        {"Player": ["Ana", "Ben", "Ana"], "Chips": [2, 3, 1]},
        {"Player": ["Ana", "Ben", None], "Chips": [3, 1, 2]},
        {"Chips": [3, 1, 4]},
        {"Chips": ["1.500", "500"]},
        {"Chips": [30, 10], "Bounties": [20, 40]},
    ],
)
def test_the_keywords_of_each_answer_run(columns):
    frame = pd.DataFrame(columns)
    with pytest.raises(xlfuncs.XlfuncsError) as asked:
        xlfuncs.add_icm(frame, [70, 30])
    answers = re.findall(r"\d players: (.*)", str(asked.value))
    results = [xlfuncs.add_icm(frame, [70, 30], **eval(f"dict({each})")) for each in answers]
    assert len(results) == 2
    assert not results[0].equals(results[1])


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_pool_is_a_number_whatever_the_decimal_mark(decimal):
    result = xlfuncs.add_icm(pd.DataFrame({"Chips": [3, 1]}), [70, 30], 1.125, decimal=decimal)
    assert result["ICM Value"].tolist() == pytest.approx([0.675, 0.45])


def test_a_ladder_beside_each_event_is_checked():
    frame = pd.DataFrame({"Event": list("ABAB"), "Chips": [3, 1, 1, 1], "Payout": [70, 8, 30, 2]})
    assert xlfuncs.add_icm(frame)["ICM Value"].tolist() == pytest.approx([60, 5, 40, 5])
    with pytest.raises(xlfuncs.XlfuncsError, match="index 3: 2nd place pays more"):
        xlfuncs.add_icm(frame.assign(Payout=[70, 8, 30, 9]))
