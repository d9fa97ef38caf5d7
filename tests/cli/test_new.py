import errno
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import load_workbook

from xlfuncs.templates.catalog import BUILT, TEMPLATES


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_workbook_is_written_under_its_usual_name(run, name):
    template = TEMPLATES[name]
    assert run("new", name) == (0, f"Wrote {template.file_name}\n", "")
    assert Path(template.file_name).read_bytes() == template.path.read_bytes()


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("friday.xlsx", "friday.xlsx"),
        ("friday", "friday.xlsx"),
        ("game 3.5.2026", "game 3.5.2026.xlsx"),
        ("games", "games/deal-sheet.xlsx"),
    ],
)
def test_the_path_is_a_file_or_a_folder(run, given, written):
    Path("games").mkdir()
    assert run("new", "deal", given).code == 0
    assert [path for path in Path().rglob("*") if path.is_file()] == [Path(written)]


@pytest.mark.parametrize("given", [".", "deal-sheet", "deal-sheet.xlsx"])
def test_an_existing_file_is_never_overwritten(run, given):
    Path("deal-sheet.xlsx").write_text("mine")
    result = run("new", "deal", given)
    assert result == (2, "", "error: deal-sheet.xlsx: the file already exists; give another name\n")
    assert Path("deal-sheet.xlsx").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["deal", "missing/friday.xlsx"], "create its folder first"),
        (["deal", "missing/"], "create its folder first"),
        (["deal", "x" * 300], "could not be written"),
        (["deal-page", "friday.xlsx"], "name it friday.html"),
        (["deal", "friday.ods"], "name it friday.xlsx"),
        (["addin", "mine.xlsx"], "name it mine.xlam"),
        (["bankroll", "--language", "pt"], "come in that language: deal, deal-page, league"),
        (["deal", "--language", "fr"], "'en', 'pt'"),
        (["poker"], "'call-or-fold'"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(run, arguments, words):
    code, _, error = run("new", *arguments)
    assert (code, error.count("\n")) == (2, 1)
    assert words in error
    assert not list(Path().iterdir())


def test_a_full_disk_leaves_nothing_behind(run, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "free some disk space" in run("new", "deal").err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("arguments", [[], ["--help"]])
def test_the_workbooks_are_listed(run, arguments):
    code, listing, _ = run("new", *arguments)
    assert code == 0
    assert all(template.summary in listing for template in TEMPLATES.values())


@pytest.mark.parametrize("name", ["deal", "league"])
def test_a_language_picks_the_translated_workbook(run, name):
    assert run("new", name, "nosso", "--language", "pt") == (0, "Wrote nosso.xlsx\n", "")
    assert Path("nosso.xlsx").read_bytes() == BUILT[f"{name}-pt"].path.read_bytes()
    assert "Sobre" in load_workbook("nosso.xlsx", read_only=True).sheetnames


@pytest.mark.parametrize(("given", "written"), [("~/friday", "friday"), ("~", "deal-sheet")])
def test_a_leading_tilde_is_the_home_folder(run, monkeypatch, tmp_path, given, written):
    home = tmp_path / "home"
    home.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    assert run("new", "deal", given).code == 0
    assert (home / f"{written}.xlsx").is_file()


@pytest.mark.parametrize(("given", "written"), [(".", "xlfuncs.xlam"), ("mine", "mine.xlam")])
def test_the_add_in_is_written_for_this_python(run, given, written):
    code, printed, _ = run("new", "addin", given)
    assert (code, printed.splitlines()[-1]) == (0, f"Wrote {written}")
    assert sys.executable in printed
    with zipfile.ZipFile(written) as archive:
        assert "xl/vbaProject.bin" in archive.namelist()


@pytest.mark.parametrize(("language", "tag"), [("en", 'lang="en'), ("pt", 'lang="pt')])
def test_the_deal_page_comes_in_each_language(run, language, tag):
    assert run("new", "deal-page", "phone", "--language", language).out == "Wrote phone.html\n"
    assert tag in Path("phone.html").read_text("utf-8")


def test_json_names_the_file_or_the_finding(run):
    first, second = (json.loads(run("new", "deal", "--json").out) for _ in range(2))
    assert (first["output"], first["findings"]) == ("deal-sheet.xlsx", [])
    assert second["output"] is None
    assert [(f["level"], f["file"]) for f in second["findings"]] == [("error", "deal-sheet.xlsx")]
    listing = json.loads(run("new", "--json").out)
    assert [each["name"] for each in listing["workbooks"]] == [*TEMPLATES, "addin"]
    assert listing["findings"] == []


def test_a_run_that_is_killed_half_way_does_not_block_the_next(run):
    die_while_writing = (
        "import os; os.fsync = lambda file: os._exit(9); "
        "from xlfuncs.cli import main; main(['new', 'deal'])"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    killed = subprocess.run([sys.executable, "-c", die_while_writing], env=environment)
    assert killed.returncode == 9
    assert run("new", "deal") == (0, "Wrote deal-sheet.xlsx\n", "")
