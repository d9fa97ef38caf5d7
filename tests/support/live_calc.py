"""A live Calc with the extension, in private folders, and scripts that drive it."""

import json
import os
import secrets
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support import libreoffice
from xlfuncs.hosts.libreoffice import extension, office


@contextmanager
def private_folders(folder):
    """Keeps LibreOffice away from the user's own settings and extensions."""
    libreoffice.require("soffice")
    if office.find().version() < (25, 2):
        libreoffice.require("LibreOffice 25.2")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UserInstallation", (folder / "José's profile").as_uri())
        patch.setenv("UNO_SHARED_PACKAGES_CACHE", (folder / "shared").as_uri())
        # Outside the profile, so that `convert` finds it from a profile of its own.
        patch.setenv("UNO_USER_PACKAGES_CACHE", (folder / "own").as_uri())
        patch.setenv("PATH", office.environment()["PATH"])  # as with nothing activated
        yield


def add_extension(folder, python):
    package = folder / "xlfuncs.oxt"
    package.write_bytes(extension.build(str(python)))
    scope = ["--shared"] if os.geteuid() == 0 else []
    code, said = office.run(office.find().unopkg, "add", "--force", *scope, str(package))
    assert code == 0, said


def _python_with_uno():
    folder = office.find().soffice.parent
    for python in (folder / "python", folder.parent / "Resources" / "python"):
        if python.exists():
            return python
    return libreoffice.require("/usr/bin/python3")


class LiveCalc:
    def __enter__(self):
        self._pipe = f"xlfuncs-{secrets.token_hex(6)}"
        options = ["--headless", "--norestore", f"--accept=pipe,name={self._pipe};urp"]
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.process = subprocess.Popen(
            [office.find().soffice, *options],
            start_new_session=True,
            env=office.environment(),
            **quiet,
        )
        return self

    def drive(self, script, *arguments):
        """What a script of this folder prints as JSON. It ends Calc."""
        command = [_python_with_uno(), "-B", Path(__file__).with_name(script), self._pipe]
        seen = json.loads(subprocess.check_output([*command, *map(str, arguments)], timeout=300))
        self.process.wait(60)
        return seen

    def __exit__(self, *_):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
