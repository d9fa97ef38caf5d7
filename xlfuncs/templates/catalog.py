"""The built workbooks and pages: their short names, their files and the modules that build them."""

from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from xlfuncs.errors import XlfuncsError
from xlfuncs.translation import speaking


class Template(NamedTuple):
    file_name: str
    module: str  # in this package; its `build()` returns the file's bytes
    summary: str
    translations: tuple[str, ...] = ()  # each has a catalogue in locale/
    language: str = "en"

    def in_language(self, language: str) -> "Template":
        if language == self.language:
            return self
        file_name = self.file_name.replace(".", f"-{language}.")
        return self._replace(file_name=file_name, language=language, translations=())

    def build(self) -> bytes:
        """Build afresh, with stored results from IronCalc."""
        with speaking(self.language):
            content: bytes = import_module(f"xlfuncs.templates.{self.module}").build()
        return content

    def content(self) -> bytes:
        """The file as it was built for the release."""
        if not self.path.is_file():
            raise XlfuncsError(f"{self.path}: this file is missing; install xlfuncs again")
        return self.path.read_bytes()

    @property
    def path(self) -> Path:
        """The built file: inside the package when installed, beside it in a checkout."""
        package = Path(__file__).resolve().parents[1]
        folder = package if (package / "workbooks").is_dir() else package.parent
        return folder / "workbooks" / self.file_name


TEMPLATES = {
    "deal": Template("deal-sheet.xlsx", "deal_sheet", "split the prizes at a home game", ("pt",)),
    "deal-page": Template("deal-page.html", "deal_page", "the same deal on a phone", ("pt",)),
    "league": Template("league.xlsx", "league", "keep a league's standings and money", ("pt",)),
    "bankroll": Template(
        "bankroll-tracker.xlsx", "tracker", "log results and see your risk of ruin"
    ),
    "call-or-fold": Template(
        "call-or-fold.xlsx", "call_or_fold", "weigh an all-in from the cards, and practise"
    ),
    "functions": Template("functions.xlsx", "lambdas", "six functions with nothing installed"),
    "addin-tour": Template("addin-tour.xlsx", "tour", "every function of the add-in at work"),
    "example-league": Template("example-league.xlsx", "example_league", "a season to try fill on"),
}

# Every file in workbooks/: "deal", "deal-pt" and so on.
BUILT = TEMPLATES | {
    f"{name}-{language}": template.in_language(language)
    for name, template in TEMPLATES.items()
    for language in template.translations
}
WORKBOOKS = {name: each for name, each in BUILT.items() if each.file_name.endswith(".xlsx")}
