"""The example of docs/architecture.md, added to a copy of the project and run in every host."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

THROUGH_THE_HOSTS = """
import io, json, pathlib, zipfile

from tests.support import fake_vba, xlwings_harness
xlwings_harness.load_windows_xlwings()

import xlfuncs
from xlfuncs.hosts.excel import add_in
from xlfuncs.hosts.libreoffice import extension, server

assert "pot_odds" in xlfuncs.__all__
assert 'POT_ODDS([in] any POT, [in] any TO_CALL)' in str(
    zipfile.ZipFile(io.BytesIO(extension.build("python"))).read("functions.idl")
)
request = {"function": "POT_ODDS", "arguments": [[[300]], [[100]]]}
path = pathlib.Path(add_in.FILE_NAME)
path.write_bytes(add_in.build())
excel = fake_vba.AddIn(path, fake_vba.Windows(xlwings_harness.call_udf, lambda name: True))
print(
    xlfuncs.pot_odds(300, 100),
    json.loads(server.answer(json.dumps(request)))["grid"][0][0],
    excel.call("POT_ODDS", 300.0, xlwings_harness.cell(100)),
)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("xlfuncs", "scripts", "docs", "tests/support"):
        shutil.copytree(ROOT / folder, copy / folder)
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    modules = re.findall(r"```python\n *# (\S+)\n(.*?) *```", page, re.DOTALL)
    assert [Path(name).parent.name for name, _ in modules] == ["engine", "functions"]
    for name, source in modules:
        (copy / name).write_text(textwrap.dedent(source))
    return copy


def python(project, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(project)}
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, cwd=project, env=environment, text=True)


@pytest.mark.slow
def test_it_answers_in_python_libreoffice_and_excel(project):
    assert python(project, "-c", THROUGH_THE_HOSTS).split() == ["0.25"] * 3


@pytest.mark.slow
def test_it_reaches_the_reference_and_the_type_stub(project):
    python(project, "scripts/build_docs.py")
    assert "`=POT_ODDS(200,100)` | 0.3333333" in (project / "docs/functions.md").read_text("utf-8")
    stub = (project / "xlfuncs/__init__.pyi").read_text()
    assert "from xlfuncs.functions.pot_odds import pot_odds" in stub
