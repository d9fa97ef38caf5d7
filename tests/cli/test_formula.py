import pytest


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["icm_value"], "stacks,A2:A11,prize_pool,B2,payouts,C2:C11,"),
        (["ICM_VALUE", "$B$1:$G$1", "-", "H2:H4"], "stacks,$B$1:$G$1,payouts,H2:H4,"),
        (["ICM_VALUE", "A2:A5,", "B2,", "C2:C4"], "stacks,A2:A5,prize_pool,B2,payouts,C2:C4,"),
        (["=ICM_VALUE(A2:A5, ,'a,b'!C2:C4)"], "stacks,A2:A5,payouts,'a,b'!C2:C4,"),
        (["=kelly_fraction(0,55;B1)"], "win_prob;0,55;odds;B1;"),
        (["=KELLY_FRACTION(0,525;1,909)"], "win_prob;0,525;odds;1,909;"),
        (
            ['=ICM_SAVE(A2:A5,,C2:C4,50,"All")'],
            'stacks,A2:A5,payouts,C2:C4,amount,50,paid_by,"all",',
        ),
        (["KELLY_FRACTION", "55%", "1.5"], "win_prob,55%,odds,1.5,"),
        (["KELLY_FRACTION", "0.55", "1,5", "--semicolons"], "win_prob;0,55;odds;1,5;"),
        (
            ["ICM_PLACE_PROB", "'Jan. 9, late'!A2:A9", "--semicolons"],
            "stacks;'Jan. 9, late'!A2:A9;",
        ),
    ],
)
def test_the_formula_is_one_line_that_starts_with_the_users_cells(run, arguments, start):
    code, printed, error = run("formula", *arguments)
    assert (code, error, printed.count("\n")) == (0, "", 1)
    assert printed.startswith(f"=ARRAYFORMULA(LET({start}")


@pytest.mark.parametrize(
    ("cells", "direction"),
    [("$b$1:G1", "row"), ("'Week 1:2'!A7:D7", "row"), ("A1:A11", "column"), ("b2:B3", "column")],
)
def test_the_formula_is_written_for_the_direction_of_its_range(run, cells, direction):
    assert f"Give stacks as one {direction}" in run("formula", "ICM_PLACE_PROB", cells).out


def test_a_named_function_comes_with_its_placeholders_and_a_use(run):
    printed = run("formula", "ICM_VALUE", "A2:A5", "B2", "C2:C4", "--named").out
    assert "Argument placeholders: stacks, prize_pool, payouts\n" in printed
    assert printed.endswith("Then type: =ICM_VALUE(A2:A5,B2,C2:C4)\n")
    assert printed.count("A2:A5") == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["ICM_SAVE", "A2:A5", "-", "C2:C4", "50", "host"], "first or all or pockets"),
        (["ICM_DEAL"], "choose one of ICM_VALUE"),
        (["ICM_VALUE", "A2:A5", "C2:C4"], "payouts is missing"),
        (["ICM_VALUE", "A:A", "B2", "C2:C4"], "stacks: 'A:A' is not a cell"),
        (["ICM_VALUE", "A2:A5,B2,C2:C4"], "with a space between arguments"),
        (["KELLY_FRACTION", "0.55", "1,500"], "odds: '1,500' could be thousands"),
        (["=RUIN_PROB(0,55;1.000;50)"], "bankroll: '1.000' could be thousands"),
        (["KELLY_FRACTION", "A1", "A2", "A3", "A4"], "too many cells"),
    ],
)
def test_bad_input_is_one_line(run, arguments, words):
    code, printed, error = run("formula", *arguments)
    assert (code, printed, error.count("\n")) == (2, "", 1)
    assert words in error
