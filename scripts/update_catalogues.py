"""Bring each language's catalogues in step with the texts that are marked for translation."""

import io
from collections import defaultdict
from pathlib import Path

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from xlfuncs.translation import CATALOGUES, ENGLISH, LANGUAGES, translations

PACKAGE = CATALOGUES.parent
# Catalogue -> how the paths of its modules start. The first that fits is taken.
PARTS = {
    "deal": ("templates/deal_", "tournaments/deal", "jobs/icm", "cli/icm"),
    "reading": ("reading/", "league/reading/"),
    "league": (
        *("templates/league", "league/", "jobs/league", "jobs/live_league"),
        *("jobs/settle", "jobs/standings", "cli/league", "cli/settle"),
    ),
    "own-logs": ("bankroll/own_log/", "bankroll/reading"),
    "imports": (
        "bankroll/import",
        "bankroll/merging",
        "bankroll/duplicates",
        "jobs/bankroll/importing",
        "cli/bankroll/importing",
    ),
    "bankroll": ("bankroll/", "jobs/bankroll/"),
    "push-fold": (
        "tournaments/push_fold/",
        "tournaments/hands/",
        "jobs/push_fold",
        "jobs/review",
        "engine/cards/",
        "cli/push_fold",
        "cli/review",
    ),
    "stacks": ("tournaments/", "jobs/fill", "jobs/one_table", "jobs/shared_questions"),
    "web": ("web/", "templates/pages/"),
    "common": ("",),
}
# These workbooks come in English alone.
_UNTRANSLATED = (
    *("templates/call_or_fold", "templates/example_", "templates/google_sheets"),
    *("templates/hand_grid", "templates/lambdas", "templates/outlook_", "templates/push_fold"),
    *("templates/review", "templates/standings_", "templates/tour", "templates/tracker"),
)
_HEADER = """# Translated by a model.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


def marked_texts() -> dict[str, Catalog]:
    """By catalogue, every text in _(), N_() or pgettext(). One inside an f-string is not found."""
    texts: defaultdict[str, Catalog] = defaultdict(Catalog)
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")]):
        name = path.relative_to(PACKAGE).as_posix()
        if name.startswith(_UNTRANSLATED):
            continue
        part = next(part for part, starts in PARTS.items() if name.startswith(starts))
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        for _line, text, _notes, context in extract_from_file(method, path):
            texts[part].add(text, context=context)
    return texts


def update(path: Path, texts: Catalog, language: str) -> int:
    """Rewrite a catalogue, and count the texts that still need translating."""
    known = translations(language)
    messages = [message for message in texts if message.id]
    for message in messages:
        message.string = known.get((message.context, str(message.id)), "")
    entries = io.BytesIO()
    write_po(entries, texts, width=100, omit_header=True)
    path.write_bytes(_HEADER.encode() + entries.getvalue())
    return sum(not message.string for message in messages)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Add new texts to these catalogues or to all, untranslated, and drop those no longer used."""
    for part, texts in marked_texts().items():
        for language in sorted(set(LANGUAGES) - {ENGLISH}):
            if part in parts or not parts:
                missing = update(CATALOGUES / language / f"{part}.po", texts, language)
                click.echo(f"{language}/{part}.po: {missing} to translate")


if __name__ == "__main__":
    main()
