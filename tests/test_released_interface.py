"""Whatever was written against a release keeps working. New things may be added freely."""

import json
import runpy
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support import interface

FROZEN = Path(__file__).parent / "data" / "frozen"
RELEASES = [json.loads(path.read_text()) for path in sorted(FROZEN.glob("interface-*.json"))]
# Sentences for people, which may be worded better.
PROSE = {"warnings", "notes", "message", "errors"}

# docs/whats-new.md gives the upgrade step for each of these.
REDESIGNED = {".reading", ".files[].tables[].columns", ".files[].tables[].payouts"}
# These keep their keys, and now allow for the swings that tournaments' fields imply.
CORRECTED = {f".sample.{key}" for key in ("std_dev", "win_rate_low", "win_rate_high")}


def released(section):
    items = [item for release in RELEASES for item in release[section].items()]
    return pytest.mark.parametrize(("name", "old"), items, ids=[name for name, _ in items])


def assert_holds(new, old, path):
    """Every key and figure of the old JSON is in the new."""
    if isinstance(old, dict):
        old = {key: old[key] for key in old if f"{path}.{key}" not in REDESIGNED}
        assert old.keys() <= new.keys(), path
        for key in old.keys() - PROSE:
            assert_holds(new[key], old[key], f"{path}.{key}")
        for key in old.keys() & PROSE:
            assert type(new[key]) is type(old[key]), f"{path}.{key}"
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for items in zip(new, old, strict=True):
            assert_holds(*items, f"{path}[]")
    elif path not in CORRECTED:
        assert new == (pytest.approx(old, rel=1e-9, abs=1e-9) if type(old) is float else old), path


@released("python")
def test_python_names_keep_their_arguments(name, old):
    new = interface.python_names()[name]
    positional = [argument for argument in old if argument["kind"] != "KEYWORD_ONLY"]
    assert new[: len(positional)] == positional
    assert all(argument in new for argument in old)
    assert all(argument["default"] for argument in new if argument not in old)


@released("worksheet")
def test_worksheet_functions_keep_their_arguments(name, old):
    assert interface.worksheet_functions()[name][: len(old)] == old


@released("options")
def test_commands_keep_their_options(name, old):
    new = interface.options()[name]
    for option, was in old.items():
        now = new[option]
        assert now["is_flag"] == was["is_flag"], option
        assert now["repeats"] or not was["repeats"], option
        assert not now["choices"] or (was["choices"] and {*was["choices"]} <= {*now["choices"]})
    assert all(old[option]["required"] for option, now in new.items() if now["required"])


@released("json")
def test_the_samples_keep_their_keys_and_figures(name, old):
    assert_holds(interface.printed_json(name), old, "")


@released("defined_names")
def test_workbooks_keep_their_defined_names(name, old):
    assert set(old) - set(interface.defined_names(name)) == set()


@released("frame_columns")
def test_frames_keep_their_columns_in_order(name, old):
    assert [column for column in interface.frame_columns()[name] if column in old] == old


def test_the_modules_that_installed_add_ins_start_are_in_place(monkeypatch, capsys):
    assert find_spec("xlfuncs.udfs")
    assert find_spec("xlfuncs.hosts.libreoffice.server")
    monkeypatch.setattr("sys.argv", ["xlfuncs", "--version"])
    with pytest.raises(SystemExit):
        runpy.run_module("xlfuncs", run_name="__main__")
    assert "version" in capsys.readouterr().out
