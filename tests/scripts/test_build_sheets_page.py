import runpy
from pathlib import Path


def test_the_manual_holds_the_current_formulas():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/build_sheets_page.py"))
    page = script["PAGE"].read_text("utf-8")
    assert page == script["current_page"](), "run: python scripts/build_sheets_page.py"
    assert page.count("```text\n=ARRAYFORMULA(") == 6 * 2 * 2  # by separator, row or column
