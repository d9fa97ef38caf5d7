"""The catalogues hold every marked text, and agree with each other."""

import runpy
from pathlib import Path
from string import Formatter

import polib
import pytest

from xlfuncs.translation import CATALOGUES, ENGLISH, LANGUAGES, _, speaking, translations

SCRIPT = runpy.run_path(str(Path(__file__).parents[1] / "scripts/update_catalogues.py"))
languages = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {ENGLISH}))


def placeholders(text):
    return {field for _text, field, _format, _conversion in Formatter().parse(text) if field}


@pytest.fixture(scope="module")
def marked():
    return SCRIPT["marked_texts"]()


@languages
@pytest.mark.parametrize("part", SCRIPT["PARTS"])
def test_every_marked_text_is_translated_with_the_same_placeholders(marked, part, language):
    for text in list(marked[part])[1:]:
        translation = translations(language).get((text.context, text.id))
        assert translation, f"run scripts/update_catalogues.py and translate {text.id!r}"
        assert placeholders(translation) == placeholders(text.id), text.id


@languages
def test_a_text_in_two_catalogues_has_one_translation(language):
    for path in (CATALOGUES / language).glob("*.po"):
        for entry in polib.pofile(path.read_text("utf-8")):
            assert entry.msgstr == translations(language)[entry.msgctxt, entry.msgid], path.name


def test_a_language_is_spoken_only_inside_its_block():
    with speaking("pt"):
        assert _("About") == "Sobre"
    assert _("About") == "About"
