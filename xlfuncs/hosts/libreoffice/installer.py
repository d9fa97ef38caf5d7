"""Installs, removes and examines the LibreOffice extension."""

import os
import re
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from xlfuncs import __version__
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.grids import Grid
from xlfuncs.hosts import checks
from xlfuncs.hosts.libreoffice import extension, office, trial
from xlfuncs.hosts.libreoffice.office import Office
from xlfuncs.hosts.outcomes import InstallReport, Route

_READS_XLSX_FROM = (25, 2)
_INSTALL = "run: xlfuncs install libreoffice"
_NOT_FOUND = (
    "LibreOffice was not found; install it from libreoffice.org or your system's packages "
    "(the Flatpak and Snap editions cannot be used), or add its program folder to PATH"
)
_NO_PYTHON_SUPPORT = (
    "check that LibreOffice has its Python support (the package python3-uno or "
    f"libreoffice-pyuno on Linux), close it, and {_INSTALL}"
)
_TOO_OLD = (
    "a LibreOffice older than 25.2 may show the functions as #NAME? when it opens an .xlsx file; "
    "save your work as .ods, or upgrade"
)


def _is_root() -> bool:
    """unopkg lets root install for all users only."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _mend_for_unopkg(said: str) -> str:
    if "python" in said.lower():
        return _NO_PYTHON_SUPPORT
    return "mend that, make sure that LibreOffice is closed, and try again"


def _unopkg(program: Office, command: str, *arguments: str, shared: bool) -> str:
    options = ["--shared"] if shared else []
    code, output = office.run(program.unopkg, command, *options, *arguments)
    if code:
        said = " ".join(output.split())[:300]
        raise XlfuncsError(
            f"LibreOffice's extension manager failed ({said}); {_mend_for_unopkg(said)}"
        )
    return output


def _installed_version(program: Office, *, shared: bool) -> str | None:
    listing = _unopkg(program, "list", shared=shared)
    found = re.search(rf"Identifier: {re.escape(extension.IDENTIFIER)}\s+Version: (\S+)", listing)
    return found[1] if found else None


def _is_open() -> bool:
    return (office.profile_folder() / ".lock").exists()


def _closed_office() -> Office:
    program = office.find()
    if program is None:
        raise XlfuncsError(_NOT_FOUND)
    if _is_open():
        raise XlfuncsError(
            "LibreOffice is open; close all its windows and try again "
            f"(if it is closed, delete {office.profile_folder() / '.lock'})"
        )
    return program


def _calculate(program: Office, examples: Sequence[checks.SheetExample]) -> list[Grid]:
    # Under sudo, the usual profile may be another user's.
    return trial.calculate(program.soffice, examples, own_profile=_is_root())


def _mend(results: Sequence[Grid]) -> str:
    """What the pattern of wrong results points to."""
    firsts = [result[0][0] for result in results]
    if firsts[0] == "#N/A":
        return f"the extension cannot start the Python that it was installed from; {_INSTALL}"
    if not isinstance(firsts[0], int | float):
        return _NO_PYTHON_SUPPORT
    if "#NAME?" in firsts or "#MACRO?" in firsts:
        return f"the extension is older than some of the functions; {_INSTALL}"
    return "please report this, with the output of: xlfuncs doctor"


def _warnings(program: Office, version: tuple[int, ...]) -> list[str]:
    warnings = [_TOO_OLD] if () < version < _READS_XLSX_FROM else []
    if python := program.clashing_python():
        warnings.append(
            f"do not start LibreOffice from this terminal: with {python} first on PATH, the "
            "extension makes Calc fail on every workbook; start it from the menu, or with: "
            "PATH=/usr/bin:$PATH soffice"
        )
    return warnings


def _name(version: tuple[int, ...]) -> str:
    return f"LibreOffice {'.'.join(map(str, version))}".strip()


def install() -> InstallReport:
    """Add or replace the extension, then prove it with every example."""
    program, shared = _closed_office(), _is_root()
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "xlfuncs.oxt")
        package.write_bytes(extension.build(sys.executable))
        _unopkg(program, "add", "--force", str(package), shared=shared)
    version, examples = program.version(), checks.lay_out()
    results = _calculate(program, examples)
    if faults := checks.faults(examples, results):
        raise XlfuncsError(f"the extension is installed, but {faults[0]}; {_mend(results)}")
    lines = [
        f"Installed in {_name(version)} for {'all users' if shared else 'this user'}.",
        checks.proof(examples, results),
        f"It calculates with {sys.executable}; install again after you upgrade or move xlfuncs.",
    ]
    return InstallReport(lines, _warnings(program, version))


def uninstall() -> InstallReport:
    program, shared = _closed_office(), _is_root()
    report = InstallReport(["The extension is not installed, so nothing changed."])
    if _installed_version(program, shared=shared):
        _unopkg(program, "remove", extension.IDENTIFIER, shared=shared)
        report = InstallReport(["Removed the extension from LibreOffice."])
    if not shared and _installed_version(program, shared=True):
        report.warnings.append("a copy for all users remains; run this as root to remove it")
    return report


def examine() -> Route:
    """Whether the extension is there, and whether it gets the examples right."""
    route = Route("libreoffice", available=False, installed=False, note=_NOT_FOUND)
    program = office.find()
    if program is None:
        return route
    route.available, route.note = True, str(program.soffice)
    try:
        _examine(program, route)
    except XlfuncsError as error:
        route.faults.append(str(error))
    return route


def _examine(program: Office, route: Route) -> None:
    version = program.version()
    route.note = f"{_name(version)} at {program.soffice}"
    own = None if _is_root() else _installed_version(program, shared=False)
    installed = own or _installed_version(program, shared=True)
    if not installed:
        route.note += f"; to add the functions, {_INSTALL}"
        return
    route.installed = True
    route.note += f", extension {installed} for {'this user' if own else 'all users'}"
    if installed != __version__:
        route.note += f"; to bring it up to {__version__}, {_INSTALL}"
    examples = checks.lay_out()
    results = _calculate(program, examples)
    route.warnings = _warnings(program, version)
    route.judge(examples, results)
    if route.faults:
        route.note += f"; {_mend(results)}"
