import dataclasses
import json
import re
import sys

import pytest

from xlfuncs import __version__
from xlfuncs.functions import FUNCTIONS
from xlfuncs.functions.declaration import DECLARED
from xlfuncs.hosts import diagnosis
from xlfuncs.templates.catalog import TEMPLATES


@pytest.fixture(autouse=True)
def no_spreadsheet_program(monkeypatch, few_examples):
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("xlfuncs.hosts.libreoffice.office.find", lambda: None)


def test_a_healthy_machine(run):
    result = run("doctor")
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith(f"xlfuncs: {__version__}\n")
    for line in (
        r"python +yes +yes +(\d+) of \1 right",
        r"excel +no +no +not run",
        r"libreoffice +no +no +not run",
        r"lambdas +yes +yes +(\d+) of \1 right",
        r"No faults found\.",
    ):
        assert re.search(f"^{line}$", result.out, re.MULTILINE), line


def test_the_json_keys_are_fixed(run):
    report = json.loads(run("doctor", "--json").out)
    assert list(report["machine"]) == ["xlfuncs", "python", "system", "packages"]
    assert [r["name"] for r in report["routes"]] == ["python", "excel", "libreoffice", "lambdas"]
    keys = ["name", "available", "installed", "note", "examples_run", "faults"]
    assert list(report["routes"][0]) == keys
    assert report["findings"] == []


@pytest.mark.parametrize(
    ("twin", "words"),
    [(lambda **_: 0.25, "gave 0.25 in place of 0.1"), (lambda **_: 1 / 0, "ZeroDivisionError")],
)
def test_a_broken_engine_is_reported(run, monkeypatch, twin, words):
    broken = dataclasses.replace(FUNCTIONS["KELLY_FRACTION"], twin=twin)
    monkeypatch.setitem(DECLARED, "KELLY_FRACTION", broken)
    result = run("doctor")
    assert result.code == 1
    assert words in result.out
    assert result.out.endswith("Faults found in: python.\n")


def test_without_ironcalc_the_lambdas_are_not_run(run, monkeypatch):
    monkeypatch.setattr(diagnosis.util, "find_spec", lambda name: None)
    result = run("doctor")
    assert result.code == 0
    assert re.search(r"lambdas +yes +yes +not run", result.out)


def test_an_ironcalc_that_cannot_load_is_a_finding(run, monkeypatch, tmp_path):
    (tmp_path / "ironcalc.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "ironcalc", raising=False)
    code, printed, error = run("doctor", "--json")
    (finding,) = json.loads(printed)["findings"]
    assert (code, error, finding["level"], finding["code"]) == (1, "", "error", "lambdas-fault")
    assert finding["text"].startswith("IronCalc cannot load (DLL load failed)")


def test_a_missing_workbook_is_a_fault(run, monkeypatch):
    monkeypatch.setitem(TEMPLATES, "functions", TEMPLATES["functions"]._replace(file_name="x.xlsx"))
    result = run("doctor")
    assert result.code == 1
    assert "x.xlsx is missing" in result.out
