import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from xlfuncs.functions import FUNCTIONS

ROOT = Path(__file__).parents[2]


def build_docs(root, *options):
    command = [sys.executable, root / "scripts" / "build_docs.py", *options]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_reference_is_up_to_date():
    outcome = build_docs(ROOT, "--check")
    assert outcome.returncode == 0, outcome.stderr


def test_the_reference_has_every_function():
    page = (ROOT / "docs" / "functions.md").read_text("utf-8")
    assert re.findall(r"^## ([A-Z_]+)$", page, re.MULTILINE) == list(FUNCTIONS)
    assert "`=ICM_VALUE({60,40},,{50,30,20})` | 42, 38 |" in page


@pytest.mark.slow
def test_a_stale_page_is_reported_and_then_rebuilt(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    page = tmp_path / "docs" / "functions.md"
    page.parent.mkdir()
    (tmp_path / "xlfuncs").mkdir()
    page.write_text("old")
    assert build_docs(tmp_path, "--check").returncode == 1
    assert page.read_text() == "old"
    assert build_docs(tmp_path).returncode == 0
    assert build_docs(tmp_path, "--check").returncode == 0
