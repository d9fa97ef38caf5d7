"""Runs the xlfuncs command as if on Windows, with real xlwings over the stand-in Excel.

Call `run` in a process where `xlwings_harness.load_windows_xlwings` has run.
"""

import io
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from types import SimpleNamespace
from typing import NamedTuple
from unittest import mock

from tests.support import fake_excel
from tests.support.few_examples import few_examples
from xlfuncs.cli import main


class Result(NamedTuple):
    code: int
    out: str
    err: str
    started: int  # Excel processes
    running: int
    formulas: list
    ended_other_excels: bool


def run(
    arguments,
    python,
    startup_folder,
    *,
    excel="closed",
    timeout=60,
    base="",
    build="win-amd64",
    every_example=False,
    **behaviour,
):
    """`excel` is "closed", "open", "absent" or "no pywin32". `behaviour` is the stand-in's."""
    import pywintypes
    import xlwings
    from xlwings import _xlwindows

    started, sweep = [], mock.Mock()

    def dispatch(program):
        assert program == "Excel.Application"
        if excel == "absent":
            raise pywintypes.com_error(-2147221005, "Invalid class string", None, None)
        started.append(fake_excel.Application(startup_folder, **behaviour))
        return started[-1]

    def terminate(pid, code):
        assert pid == fake_excel.EXCEL_PID
        started[-1].ended.set()

    windows = {
        "DispatchEx": dispatch,
        "CDispatch": fake_excel.ComObject,
        "CoClassBaseClass": fake_excel.ComObject,
        "get_excel_hwnds": lambda: [7] if excel == "open" else [],
        "win32process": SimpleNamespace(
            GetWindowThreadProcessId=lambda window: (0, fake_excel.EXCEL_PID)
        ),
        "win32api": SimpleNamespace(
            OpenProcess=lambda access, inherit, pid: pid,
            TerminateProcess=terminate,
            CloseHandle=lambda handle: None,
        ),
    }
    patches = [
        mock.patch.multiple(_xlwindows, **windows),
        mock.patch.object(_xlwindows.Apps, "cleanup", sweep),  # it would end real Excel processes
        mock.patch("sysconfig.get_platform", return_value=build),
        mock.patch("platform.system", return_value="Windows"),
        mock.patch("locale.getencoding", return_value="cp1252"),
        mock.patch.multiple(sys, executable=str(python), base_prefix=base or sys.base_prefix),
        mock.patch("xlfuncs.hosts.excel.automation.TIMEOUT", timeout),
        mock.patch("xlfuncs.hosts.libreoffice.office.find", return_value=None),
    ]
    if not every_example:
        patches.append(few_examples())
    if excel == "no pywin32":
        patches.append(mock.patch.object(xlwings.engines, "active", None))
    out, err = io.StringIO(), io.StringIO()
    with ExitStack() as stack:
        for context in (*patches, redirect_stdout(out), redirect_stderr(err)):
            stack.enter_context(context)
        try:
            main(arguments)
        except SystemExit as stop:
            code = stop.code
        _xlwindows.cleanup()  # as when Python ends
    running = sum(not app.ended.is_set() for app in started)
    formulas = [formula for app in started for formula in app.formulas]
    printed = out.getvalue(), err.getvalue()
    return Result(code, *printed, len(started), running, formulas, sweep.called)
