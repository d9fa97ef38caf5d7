"""The translated workbooks: nothing left in English, and the same names and numbers."""

import html
import re
import zipfile

import pytest

from xlfuncs.templates.catalog import BUILT, WORKBOOKS
from xlfuncs.translation import translations

TRANSLATED = [(name, language) for name in WORKBOOKS for language in BUILT[name].translations]

translated = pytest.mark.parametrize(("name", "language"), TRANSLATED)


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def texts_in(path):
    """Whatever a reader can meet: cells, texts in formulas and formats, tabs, tips and charts."""
    xml = "".join(part for name, part in parts(path).items() if "theme" not in name)
    plain = [
        r"<(?:t|a:t|c:v|dc:title)(?: [^>]*)?>([^<]*)",
        r' (?:error|errorTitle|prompt|promptTitle|descr|display)="([^"]*)"',
        r'<sheet name="([^"]*)"',
    ]
    with_quoted_texts = [r"<(?:f|formula[12]?)(?: [^>]*)?>([^<]*)", r' formatCode="([^"]*)"']
    for pattern in plain:
        yield from map(html.unescape, re.findall(pattern, xml))
    for pattern in with_quoted_texts:
        for code in set(re.findall(pattern, xml)):
            yield from re.findall(r'"([^"]*)"', html.unescape(code))
    for footer in re.findall(r"<oddFooter>([^<]*)", xml):
        yield re.sub(r'&("[^"]*"|\d+|\w)', " ", html.unescape(footer))


def strays(path, language):
    known = words(" ".join(re.sub(r"{\w+}", "", text) for text in translations(language).values()))
    # A tag is an unseen label by which the commands find an input in any language.
    shown = (text for text in texts_in(path) if not text.startswith("xlfuncs:"))
    return {text for text in shown if words(text) - known}


@translated
def test_every_word_in_the_workbook_comes_from_the_catalogue(name, language):
    assert strays(BUILT[f"{name}-{language}"].path, language) == set()


def test_english_would_be_noticed_wherever_it_is():
    assert strays(BUILT["deal"].path, "pt") >= {
        "Type in the yellow cells",
        "type the entries",  # in a formula
        "Check this entry",
        "Workings",  # a tab
        "What each player takes by each method",
    }


@translated
def test_the_defined_names_are_the_same_cells(name, language):
    def defined_names(template):
        workbook = parts(template.path)["xl/workbook.xml"]
        for number, sheet in enumerate(re.findall(r'<sheet name="([^"]*)"', workbook)):
            workbook = re.sub(rf"(?<=[>,])'?{re.escape(sheet)}'?!", f"{number}!", workbook)
        return dict(re.findall(r'<definedName name="([^_][^"]*)"[^>]*>([^<]*)', workbook))

    assert defined_names(BUILT[f"{name}-{language}"]) == defined_names(BUILT[name]) != {}
