import pytest

HEADER = "Player,Chips,Chip %,Chip EV,ICM Value,ICM vs Chips\n"


@pytest.mark.parametrize(
    ("share", "value", "code"),
    [
        ("66.67%", "56.67", 0),
        ("66.6666%", "56.6620", 0),
        ("66.67%", "56.66", 1),
        ("66.67%", "56.68", 1),
        ("66.66%", "56.67", 1),
        ("66.68%", "56.67", 1),
    ],
)
def test_a_check_allows_rounding_and_not_a_cent_more(run, tmp_path, share, value, code):
    # Two thirds of the chips are worth 2/3 of 70 and 1/3 of 30, which is 56.666...
    rows = f"Ana,2,{share},66.67,{value},-10.00\nBen,1,33.33%,33.33,43.33,10.00\n"
    (tmp_path / "a.csv").write_text(HEADER + rows)
    assert run("fill", "a.csv", "--payouts", "70/30", "--pool", 100, "--check").code == code
