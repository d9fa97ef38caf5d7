"""The bridge and the server, with real child processes and no LibreOffice."""

import ast
import json
import struct
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from xlfuncs.functions import FUNCTIONS
from xlfuncs.hosts.libreoffice import bridge, extension, server

STACKS = ((1000.0,), (2500.0,), (1500.0,))
LADDER = ((50.0, 30.0, 20.0),)
NO_ENGINE = {"error": "#N/A"}


@pytest.fixture(scope="module")
def engine():
    engine = bridge.Engine(extension.engine_command(sys.executable))
    yield engine
    engine.stop()


@pytest.fixture
def scripted(tmp_path):
    """An engine whose child runs some code. `starts` counts its children."""
    engines, log = [], tmp_path / "starts"

    def make(code, **options):
        program = f"import json, os, sys, time\nwith open({str(log)!r}, 'a') as f: f.write('x')\n"
        engines.append(bridge.Engine([sys.executable, "-S", "-u", "-c", program + code], **options))
        return engines[-1]

    make.starts = lambda: len(log.read_text())
    yield make
    for engine in engines:
        engine.stop()


def error_code(result):
    ((value,),) = result
    assert value != value
    return struct.unpack("<Q", struct.pack("<d", value))[0] & 0xFFFF


def test_a_blank_keeps_its_seat(engine):
    result = bridge.call(engine, "CHIP_EV", (((1000.0, "", 3000.0),), 100.0, None))
    assert result == ((25, "", 75),)


@pytest.mark.parametrize("cell", [float("nan"), None, "Ann"])
def test_an_error_or_text_in_a_range_is_never_an_empty_seat(engine, cell):
    assert error_code(bridge.call(engine, "CHIP_EV", (((1.0, cell, 3.0),), 100.0, None))) == 519


def test_an_impossible_value_is_num(engine):
    assert error_code(bridge.call(engine, "KELLY_FRACTION", (55.0, None, None))) == 503


def test_a_function_that_this_version_lacks_leaves_the_engine_working(engine):
    assert error_code(bridge.call(engine, "FROM_THE_FUTURE", ())) == 32767
    assert bridge.call(engine, "KELLY_FRACTION", (0.75,)) == ((0.5,),)


def test_the_extension_of_the_first_release_still_gets_answers(samples):
    with zipfile.ZipFile(samples.with_name("frozen") / "extension-v1.oxt") as package:
        old = {}
        exec(package.read("pythonpath/xlfuncs_bridge.py"), old)
        started = package.read("functions.py").decode().partition("= implementation")[2]
    (_, *options), names = ast.literal_eval(started)
    engine = old["Engine"]([sys.executable, *options])
    try:
        assert set(names) <= set(FUNCTIONS)
        assert old["call"](engine, "CHIP_EV", (((1.0, "", 3.0),), 100.0, None)) == ((25, "", 75),)
        assert error_code(old["call"](engine, "KELLY_FRACTION", (55.0, None, None))) == 503
    finally:
        engine.stop()


def test_threads_get_their_own_answers(engine):
    def first_share(pool):
        return bridge.call(engine, "CHIP_EV", (STACKS, float(pool), 1.0))[0][0]

    pools = range(5, 1005, 5)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(first_share, pools)) == pytest.approx([p / 5 for p in pools])


def test_a_field_larger_than_a_pipe_holds(engine):
    result = bridge.call(engine, "ICM_VALUE", (((7.0,),) * 20_000, 40_000.0, LADDER, None))
    assert [value for (value,) in result] == pytest.approx([2] * 20_000)


def test_libreoffices_python_settings_and_folder_do_not_reach_the_child(monkeypatch, tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    engine = bridge.Engine(extension.engine_command(sys.executable))
    try:
        assert bridge.call(engine, "KELLY_FRACTION", (0.75,)) == ((0.5,),)
    finally:
        engine.stop()


def test_a_child_that_ends_is_replaced_and_its_chatter_ignored(scripted):
    engine = scripted("print('Welcome!'); print(json.dumps({'grid': json.loads(input())}))")
    assert [engine.ask(n) for n in range(3)] == [{"grid": 0}, {"grid": 1}, {"grid": 2}]
    assert scripted.starts() == 3


def test_a_child_that_hangs_without_reading_is_ended(scripted):
    engine = scripted("time.sleep(600)", timeout=0.3)
    assert engine.ask("x" * 1_000_000) == NO_ENGINE


def test_a_late_answer_never_goes_to_the_next_cell(scripted):
    code = "for line in sys.stdin: time.sleep(int(line)); print(json.dumps({'grid': int(line)}))"
    engine = scripted(code, timeout=2, pause=0)
    assert engine.ask(3) == NO_ENGINE
    assert engine.ask(0) == {"grid": 0}


def test_a_broken_engine_is_not_started_again_for_every_cell(scripted):
    engine = scripted("sys.exit(1)", pause=600)
    assert [engine.ask(n) for n in range(50)] == [NO_ENGINE] * 50
    assert scripted.starts() == 2


@pytest.mark.parametrize("line", [b"", b"{", b"[]", b'{"function": "ICM_VALUE"}'])
def test_the_server_answers_nonsense_with_an_error(line):
    assert json.loads(server.answer(line))["error"] == "#N/A"


@pytest.mark.parametrize("module", extension.MODULES)
def test_the_extension_needs_only_an_old_python_and_its_standard_library(module):
    source = Path(extension.__file__).with_name(f"{module}.py").read_text("utf-8")
    tree = ast.parse(source, feature_version=(3, 8))
    imported = {
        node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    assert {name.split(".")[0] for name in imported} <= {
        *sys.stdlib_module_names,
        *extension.MODULES,
    }


def test_every_name_has_the_underscore_by_which_the_extension_finds_it():
    assert all("_" in name for name in FUNCTIONS)
