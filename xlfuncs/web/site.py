"""The files of the app's page, which are the same on a local server and on a static site."""

import json
from pathlib import Path

from xlfuncs import __version__
from xlfuncs.templates import pages
from xlfuncs.templates.catalog import TEMPLATES
from xlfuncs.translation import ENGLISH, LANGUAGES, N_, _, speaking
from xlfuncs.web.examples import examples
from xlfuncs.web.tools import TOOLS

FOLDER = Path(__file__).parent
# All the files of one tool together. A phone holds several copies of them while it works.
MOST_BYTES = 30_000_000
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "connect-src 'self'; worker-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'none'"
)

_PAGES = {ENGLISH: "index.html", "pt": "pt.html"}
_LANGUAGE_NAMES = {ENGLISH: "English", "pt": "Português"}
# What the script says, by the names that it uses.
_WORDS = {
    "remove": N_("Remove {name}"),
    "tooLarge": N_("{name} was not added: files may come to {limit} MB in all here."),
    "unreadable": N_("{name} could not be opened. If it is a folder, choose the files in it."),
    "dropped": N_("What should be done with {name}? Choose below."),
    "pastedText": N_("the pasted text"),
    "working": N_("Working it out"),
    "loading": N_("Loading the calculator, just this once"),
    "starting": N_("Starting the calculator"),
    "cancelled": N_("Cancelled."),
    "done": N_("Done."),
    "serverGone": N_("xlfuncs has stopped. Run xlfuncs web again, and reload this page."),
    "notLoaded": N_("The calculator could not start. Check the connection, and try again."),
    "copied": N_("Copied. Paste it into the chat."),
    "notCopied": N_("This browser does not allow copying. Select the text instead."),
}


def _page(language: str, runs_in_browser: bool) -> bytes:
    setup = {
        "language": language,
        "pages": _PAGES,
        "runsInBrowser": runs_in_browser,
        "mostBytes": MOST_BYTES,
        "words": {name: _(text) for name, text in _WORDS.items()},
        "examples": examples(),
    }
    return pages.render(
        FOLDER / "page.html",
        policy=POLICY,
        setup=json.dumps(setup, ensure_ascii=False),
        tools=TOOLS.values(),
        deal_page=TEMPLATES["deal-page"].in_language(language).path.name,
        other_languages={
            other: (_PAGES[other], name)
            for other, name in _LANGUAGE_NAMES.items()
            if other != language
        },
        version=__version__,
    ).encode()


def site_files(*, runs_in_browser: bool) -> dict[str, bytes]:
    """By name. A static site adds Pyodide, and the packages that it runs."""
    files = {path.name: path.read_bytes() for path in sorted(FOLDER.glob("static/*.js"))}
    styles = (pages.STYLE, pages.REPORT_STYLE, FOLDER / "static" / "app.css")
    files["app.css"] = b"\n".join(path.read_bytes() for path in styles)
    for language in LANGUAGES:
        deal_page = TEMPLATES["deal-page"].in_language(language)
        files[deal_page.path.name] = deal_page.path.read_bytes()
        with speaking(language):
            files[_PAGES[language]] = _page(language, runs_in_browser)
    return files
