"""Write the formulas at the end of docs/google-sheets.md."""

from pathlib import Path

from xlfuncs.functions import FUNCTIONS
from xlfuncs.templates.google_sheets.definitions import DEFINITIONS
from xlfuncs.templates.google_sheets.formulas import cell_formula, named_function

PAGE = Path(__file__).resolve().parents[1] / "docs" / "google-sheets.md"
_HEADING = "## The formulas\n"


def _code(formula: str) -> str:
    return f"```text\n{formula}\n```"


def _folded(title: str, formula: str) -> str:
    return f"<details><summary>{title}</summary>\n\n{_code(formula)}\n\n</details>"


def _section(name: str) -> list[str]:
    named = named_function(name)
    placeholders = ", ".join(named.placeholders)
    return [
        f"### {name}",
        f"{FUNCTIONS[name].summary} This stands for `{named.use}`:",
        _code(cell_formula(name)),
        _folded("With semicolons", cell_formula(name, semicolons=True)),
        _folded(f"Named function, with the placeholders {placeholders}", named.definition),
        _folded("Named function, with semicolons", named_function(name, (), True).definition),
    ]


def current_page() -> str:
    """The page's written part as it is, and then the formulas."""
    written, _, _ = PAGE.read_text("utf-8").partition(_HEADING)
    blocks = [block for name in DEFINITIONS for block in _section(name)]
    return f"{written}{_HEADING}\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8", newline="\n")
