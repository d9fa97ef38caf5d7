"""xlwings' own UDF machinery, run without Excel.

Away from Windows, xlwings' decorators do nothing. A child process therefore loads its Windows code
over stand-ins for pywin32. COM marshalling and VBA compilation are all that is left out.

    with Xlwings() as xlwings:
        xlwings.call("ICM_VALUE", column(60, 40), OMITTED, row(70, 30))  # [[54.0], [46.0]]
"""

import atexit
import ctypes
import datetime
import pickle
import subprocess
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest import mock

MODULE = "xlfuncs.udfs"

# What COM passes for an argument that is left out, and for error cells.
OMITTED = -2147352572
ERRORS = {
    "#NULL!": -2146826288,
    "#DIV/0!": -2146826281,
    "#VALUE!": -2146826273,
    "#REF!": -2146826265,
    "#NAME?": -2146826259,
    "#NUM!": -2146826252,
    "#N/A": -2146826246,
    "#SPILL!": -2146826243,
    "#CALC!": -2146826238,
}

_RANGE_INTERFACE = "{00020846-0000-0000-C000-000000000046}"
_PYWIN32 = """pythoncom pywintypes win32api win32con win32event win32gui win32process win32timezone
win32com win32com.client win32com.server win32com.server.dispatcher win32com.server.policy
win32com.server.util""".split()  # noqa: SIM905


class Reference:
    """Cells of a sheet, as Excel passes them to a UDF. A blank is None."""

    def __init__(self, rows, *, address="A1", formula="", areas=1):
        self.address, self.formula, self.areas = address, formula, areas
        # Excel has no integers: an int would be read as an error code.
        cells = tuple(
            tuple(float(c) if type(c) is int and c not in ERRORS.values() else c for c in cells)
            for cells in rows
        )
        self.Value = cells[0][0] if len(cells) == len(cells[0]) == 1 else cells
        self.Rows = SimpleNamespace(Count=len(cells))
        self.Columns = SimpleNamespace(Count=len(cells[0]))
        self.Count = len(cells) * len(cells[0])
        self.Row = self.Column = 1
        excel = SimpleNamespace(Hwnd=1)
        self.Worksheet = SimpleNamespace(Parent=SimpleNamespace(Application=excel))

    @property
    def _oleobj_(self):
        attributes = SimpleNamespace(iid=_RANGE_INTERFACE)
        return SimpleNamespace(GetTypeInfo=lambda: SimpleNamespace(GetTypeAttr=lambda: attributes))


def cell(value):
    return Reference([[value]])


def row(*values):
    return Reference([values])


def column(*values):
    return Reference([[value] for value in values])


class Imported(NamedTuple):
    """What `xlwings.import_udfs` handed to Excel."""

    vba: str
    # By function name: Description, Category, ArgumentDescriptions and so on.
    options: dict


class Xlwings:
    """The child process. An exception in it is raised here as an AssertionError."""

    def __enter__(self):
        self._child = subprocess.Popen(
            [sys.executable, "-c", "from tests.support.xlwings_harness import serve; serve()"],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        return self

    def __exit__(self, *_):
        self._child.communicate(timeout=60)

    def _ask(self, action, *arguments):
        pickle.dump((action, arguments), self._child.stdin)
        self._child.stdin.flush()
        failure, result = pickle.load(self._child.stdout)
        assert not failure, failure
        return result

    def call(self, name, *arguments):
        """What VBA gets back: one value, a flat list for a row, or a list of rows.

        Like the VBA wrapper, this passes OMITTED for the arguments after the last one given.
        """
        return self._ask(_call, name, arguments)

    def call_udf(self, *arguments):
        """The server's CallUDF, with exactly these arguments."""
        return self._ask(call_udf, *arguments)

    def would_end_other_excels(self):
        """If this Python, having served a call, were to end now."""
        return self._ask(_would_end_other_excels)

    def import_udfs(self, workbook_name="xlfuncs.xlam"):
        return self._ask(_import_udfs, workbook_name)


def _stand_ins():
    modules = {name: mock.MagicMock(name=name) for name in _PYWIN32}
    for name, module in modules.items():
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(modules[parent], child, module)
    modules["pywintypes"].com_error = type("com_error", (Exception,), {})
    modules["pywintypes"].TimeType = type("TimeType", (datetime.datetime,), {})
    modules["pywintypes"].IID = str
    modules["pythoncom"].__file__ = "pythoncom.dll"
    client = modules["win32com.client"]
    client.CDispatch = type("CDispatch", (), {})
    client.DispatchBaseClass = type("DispatchBaseClass", (), {})
    client.Dispatch = lambda com_object: com_object
    modules["win32com.server.util"].unwrap.side_effect = ValueError("not a wrapped Python object")
    return modules


def load_windows_xlwings():
    """Make this process's xlwings the one that Windows has. It cannot be undone."""
    import pandas  # noqa: F401  (it must see the real ctypes)

    sys.modules.update(_stand_ins())
    libraries = {name: mock.MagicMock() for name in ("oledll", "windll", "PyDLL")}
    with mock.patch.multiple(ctypes, create=True, **libraries):
        import xlwings
        from xlwings import _xlwindows, udfs
    # The hook would end Excel processes that have no window.
    atexit.unregister(_xlwindows.cleanup)
    xlwings.engines.add(xlwings.Engine(impl=_xlwindows.engine))
    xlwings.engines.active = xlwings.engines["excel"]
    xlwings.func, xlwings.arg, xlwings.ret = udfs.xlfunc, udfs.xlarg, udfs.xlret
    xlwings.import_udfs = udfs.import_udfs
    udfs.__pro__ = False


def call_udf(*arguments):
    from xlwings import com_server

    return com_server.XLPython().CallUDF(*arguments)


def _call(name, arguments):
    from xlwings import udfs

    declared = getattr(udfs.get_udf_module(MODULE, None), name).__xlfunc__["args"]
    padded = (*arguments, *[OMITTED] * (len(declared) - len(arguments)))
    return call_udf(MODULE, name, padded, None, cell(None))


def _would_end_other_excels():
    from xlwings import _xlwindows

    with mock.patch.object(_xlwindows, "subprocess") as programs:
        programs.run.side_effect = OSError  # it gets no further than listing them
        _xlwindows.cleanup()
    return programs.run.called


def _import_udfs(workbook_name):
    import xlwings

    workbook, modules = mock.MagicMock(Name=workbook_name), []
    workbook.Application.Version = "16.0"
    # xlwings writes the module in the machine's own code page, so ASCII alone is safe.
    workbook.VBProject.VBComponents.Import = lambda path: modules.append(
        Path(path).read_text("ascii")
    )
    xlwings.import_udfs(MODULE, workbook)
    calls = workbook.Application.MacroOptions.call_args_list
    return Imported(modules[0], {call.args[0].split("!")[1]: call.kwargs for call in calls})


def serve():
    """The child's loop: pickled requests in, pickled answers out."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    load_windows_xlwings()
    while sys.stdin.buffer.peek(1):
        action, arguments = pickle.load(sys.stdin.buffer)
        try:
            answer = None, action(*arguments)
        except Exception:
            answer = traceback.format_exc(), None
        pickle.dump(answer, answers)
        answers.flush()
