import json

import click
import pytest
from openpyxl import load_workbook

import xlfuncs
from tests.support.cards import GRID_NAMES
from xlfuncs.cli.push_fold import push_fold

THREE = ("Ana=10k", "Ben=15k", "Cy=8k", "--blinds", "500/1000", "--payouts", "500/300/200")
SPOT = {"stacks": [10000, 15000, 8000], "payouts": [500, 300, 200], "blinds": [0, 500, 1000]}


@pytest.fixture
def report(run):
    def report(*arguments):
        result = run("push-fold", *arguments, "--json")
        assert (result.code, result.err) == (0, "")
        return json.loads(result.out)

    return report


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ((), {}),
        (("--ante", "100"), {"antes": [100] * 3}),
        (("--bb-ante", "1k", "--pool", "2000"), {"antes": [0, 0, 1000], "prize_pool": 2000}),
        (
            ("--bounties", "Cy=90/Ana=40/Ben=0", "--knockout", "plain"),
            {"bounties": [40, 0, 90], "cash_share": 1},
        ),
        (
            ("--range", "ana=20%", "--range", "BB/1/Ben=QQ+"),
            {"given": [[1, None, None, "20%"], [3, 1, 2, "QQ+"]]},
        ),
    ],
)
def test_options_reach_the_solver(report, options, arguments):
    found = report(*THREE, *options)
    names = {None: None, 1: "Ana", 2: "Ben", 3: "Cy"}
    assert [
        [row[key] for key in ("player", "pusher", "caller", "share", "range")]
        for row in found["decisions"]
    ] == [[*map(names.get, row[:3]), *row[3:]] for row in xlfuncs.push_fold(**SPOT, **arguments)]
    values = xlfuncs.push_fold(**SPOT, **arguments, show="values")
    assert [player["value"] for player in found["players"]] == pytest.approx(values)


@pytest.mark.parametrize(
    ("prizes", "money"), [(["--chip-ev"], 20), (["--payouts", "1"], 100), (["--payouts=100%"], 100)]
)
def test_heads_up_needs_no_pool(report, prizes, money):
    found = report("10", "10", "--blinds", "1", *prizes)
    assert [row["share"] for row in found["decisions"]] == pytest.approx([0.583, 0.374], abs=0.005)
    assert sum(player["value"] for player in found["players"]) == pytest.approx(money)


def test_payouts_that_may_be_shares_are_not_quietly_set_against_bounties(run):
    table = ("10", "10", "--blinds", "1", "--bounties", "20")
    assert "give --pool" in run("push-fold", *table, "--payouts", "65/35").err
    assert run("push-fold", *table, "--payouts", "65%/35%").code == 2


@pytest.mark.parametrize(
    ("stacks", "warning"),
    [
        (("10k", "15k"), "10,000 big blinds"),
        (("BB=10", "Ana=15"), "BB sits as SB"),
        (("9", "8", "--ante", "2"), "same unit"),
    ],
)
def test_a_table_that_was_probably_not_meant_gets_a_warning(run, stacks, warning):
    table = ("push-fold", *stacks, "--blinds", "1", "--chip-ev")
    assert warning in run(*table).err
    assert run(*table, "--strict").code == 2


def test_a_hand_with_no_decision_says_so(run):
    result = run("push-fold", "sb=400", "BB=15k", "--blinds", "1000", "--chip-ev")
    assert result.out.splitlines()[-3:] == [
        "SB is all-in from posting, and is in every showdown.",
        "",
        "Nobody has a decision to make.",
    ]


def test_stacks_may_come_from_a_file_with_a_player_who_is_out(report, tmp_path):
    (tmp_path / "t.csv").write_text("Player,Chips\nAna,10000\nDi,0\nBen,15000\nCy,8000\n")
    assert report("t.csv", *THREE[3:])["decisions"] == report(*THREE)["decisions"]


def test_a_grid_reads_without_colour(run):
    lines = run("push-fold", *THREE, "--hero", "Cy", "--pusher", "btn").out.splitlines()
    text = xlfuncs.push_fold(**SPOT)[3][4]
    (top,) = (at for at, line in enumerate(lines) if line.endswith(text))
    assert lines[top].startswith("Cy (BB) calls")
    cells = [line[at : at + 4].strip() for line in lines[top + 1 :][:13] for at in range(4, 56, 4)]
    weights = xlfuncs.range_grid(text).ravel()
    assert cells == [
        name + "*" * int(weight < 1) if weight else "."
        for name, weight in zip(GRID_NAMES, weights, strict=True)
    ]


def test_a_terminal_gets_colours(capsys):
    with push_fold.make_context("push-fold", [*THREE, "--hero", "Ana"], color=True) as context:
        push_fold.invoke(context)
    assert click.style("AA  ", fg="black", bg="green") in capsys.readouterr().out


def test_one_hand(run, report):
    gain = xlfuncs.push_fold_hand(**SPOT, player=2, pusher=1, hand="A5s")
    lines = [
        " ".join(line.split())
        for line in run("push-fold", *THREE, "--hand", "5h Ah").out.split("\n")
    ]
    assert f"Ben (SB) against Ana (BTN) Fold {gain:.2f}" in lines
    (row,) = report(*THREE, "--hand", "a5s", "--hero", "SB", "--pusher", "Ana")["decisions"]
    assert (row["verdict"], row["gain"]) == ("fold", pytest.approx(gain))


def test_a_given_range_does_not_sway_the_verdict(report):
    assert (
        report(*THREE, "--range", "Ana=none", "--hand", "AA")["decisions"][0]["verdict"] == "push"
    )


@pytest.mark.slow
def test_positions_and_overcalls_at_a_larger_table(run, report):
    table = (*"567895", "--blinds", "1", "--payouts", "65/35")
    positions = [player["position"] for player in report(*table)["players"]]
    assert positions == ["UTG", "HJ", "CO", "BTN", "SB", "BB"]
    summary = run("push-fold", *table).out
    assert (summary.count(" pushes "), len(summary.splitlines())) == (5, 15)
    assert "For the other 35 decisions" in summary
    assert run("push-fold", *table, "--hero", "BB").out.count(" calls ") == 5
    assert run("push-fold", *table, "--all").out.count(" calls ") == 35

    assert run("push-fold", *table, "-o", "charts.xlsx").code == 0
    assert load_workbook("charts.xlsx")["Overcalls"].max_row == 1 + 20


def test_the_charts_show_the_ranges_and_keep_names_as_text(run, tmp_path):
    (tmp_path / "charts.xlsx").write_text("someone's work")
    result = run("push-fold", "=1+1=10k", *THREE[1:], "-o", "charts.xlsx")
    assert result.out.endswith("Wrote charts.xlsx\n")
    assert (tmp_path / "charts.xlfuncs-backup.xlsx").read_text() == "someone's work"

    workbook = load_workbook("charts.xlsx")
    assert workbook.sheetnames == ["Table", "Pushes", "Calls", "Overcalls"]
    assert not any(c.data_type == "f" for sheet in workbook for row in sheet for c in row)
    *_, share, text = xlfuncs.push_fold(**SPOT)[3]
    assert workbook["Calls"]["O1"].value.endswith(f"{share:.1%} against =1+1 (BTN)")
    cells = [cell for row in workbook["Calls"]["O3:AA15"] for cell in row]
    assert [cell.value for cell in cells] == GRID_NAMES
    assert [cell.font.b for cell in cells] == (xlfuncs.range_grid(text).ravel() > 0).tolist()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--blinds", "1000/500"), "--blinds: give the small blind and then the big"),
        (("--blinds", "500/1000/100"), "--ante or --bb-ante"),
        (("--blinds", "50k/100k"), "same unit"),
        (("--ante", "100", "--bb-ante", "1000"), "either this or --bb-ante"),
        (("--hand", "AK"), "--hand is not one hand"),
        (("--hero", "Di"), '--hero: "Di" is not one player here'),
        (("--hero", "Ana", "--pusher", "Cy"), "no such decision"),
        (("--caller", "Ben"), "--pusher"),
        (("--range", "20%"), "say whose"),
        (("--range", "Cy=20%"), "no such decision"),
        (("--range", "Ana=AKx"), '--range: the range has "AKx"'),
        (("--chip-ev",), "--chip-ev leaves out"),
        (("-o", "charts.pdf"), ".xlsx"),
        (("--hand", "AA", *"12345678"), "2 to 10 stacks, not 11"),
    ],
)
def test_bad_input_gets_one_line(run, options, message):
    result = run("push-fold", *THREE, *options)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err
