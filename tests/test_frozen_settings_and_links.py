"""Answers that were saved, and links that were sent, mean the same in every later release."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FROZEN = ROOT / "tests" / "data" / "frozen"


def test_settings_that_the_command_saved(run, tmp_path):
    grid = "Player,Week 1,Week 2,Week 3\nAna,1,2,9\nBen,2,1,9\nCy,3,3,9\nDov,4,5,9\nEli,5,4,9\n"
    (tmp_path / "club.csv").write_text(grid)
    result = run("league", "club.csv", "--settings", FROZEN / "settings-v2.toml", "--json")
    standings = json.loads(result.out)["standings"]
    # Each night, five pay 20, the pot takes 10, and the prizes are 63 and 27.
    figures = {row["Player"]: (row["Points"], row["Profit"]) for row in standings}
    assert figures == {"Ana": (14, 50), "Ben": (14, 50), "Cy": (4, -40)}


@pytest.mark.slow
def test_a_link_to_a_deal(browser):
    page, fragment = browser.new_page(), (FROZEN / "deal-link-v1.txt").read_text().strip()
    page.goto(f"{(ROOT / 'workbooks' / 'deal-page.html').as_uri()}#{fragment}")
    # The README's 310.14, less a third of the 100 that is left for the winner.
    assert "Zoë: €276.81" in page.inner_text("#chat")
