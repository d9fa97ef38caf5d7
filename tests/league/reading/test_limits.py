import pytest

from xlfuncs.league.reading.shapes import grid

GRID = "Date,Ana,Ben\n2026-01-09,15,-15\n2026-01-16,-20,20\n2026-01-23,35,-35\n"


@pytest.mark.parametrize(("most", "code"), [(3, 0), (2, 2)])
def test_a_grid_with_too_many_nights_is_refused(run, tmp_path, monkeypatch, most, code):
    monkeypatch.setattr(grid, "MOST_NIGHTS", most)
    (tmp_path / "grid.csv").write_text(GRID)
    result = run("league", "grid.csv")
    assert result.code == code
    assert "30.00" in result.out or "2 nights at most" in result.err
