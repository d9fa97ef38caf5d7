"""xlwings' real DLL and COM server, called as the add-in's VBA calls them. It needs no Excel."""

import ctypes
import sys
import sysconfig

import pytest

from tests.support.newer_arguments import lay_out_with_them
from xlfuncs.functions import grids
from xlfuncs.hosts import checks
from xlfuncs.hosts.excel import add_in, installer

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sysconfig.get_platform() != "win-amd64", reason="needs 64-bit Windows"),
]

START_IF_STOPPED, STOP = 1, -1
VT_DISPATCH = 9


class Variant(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_ushort),
        ("reserved", ctypes.c_ushort * 3),
        ("pointer", ctypes.c_void_p),
        ("record", ctypes.c_void_p),
    )


@pytest.fixture(scope="module")
def call():
    import pythoncom

    activate = ctypes.WinDLL(str(installer.find_dll(sys.executable))).XLPyDLLActivateAuto
    # VBA passes text to a DLL in the machine's code page.
    command, result = add_in.command(sys.executable).encode("mbcs"), Variant()
    failed = activate(ctypes.byref(result), command, START_IF_STOPPED)
    assert not failed, ctypes.wstring_at(result.pointer)
    assert result.kind == VT_DISPATCH
    server = pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch)
    method = server.GetIDsOfNames("CallUDF")

    def call(name, *arguments):
        given = [pythoncom.ArgNotFound if grid is None else as_cells(grid) for grid in arguments]
        return server.Invoke(
            method, 0, pythoncom.DISPATCH_METHOD, True, "xlfuncs.udfs", name, given
        )

    yield call
    activate(ctypes.byref(Variant()), command, STOP)


def as_cells(grid):
    """Excel has no integers: an int would be read as an error code."""
    return [[float(cell) if type(cell) is int else cell for cell in row] for row in grid]


def as_grid(reply):
    if not isinstance(reply, tuple):
        return [[reply]]
    return list(map(list, reply)) if isinstance(reply[0], tuple) else [list(reply)]


def test_every_example(call):
    examples, results = lay_out_with_them(), []
    for check in examples:
        arguments, _ = grids.example_grids(check.function, check.example)
        left_out = [None] * (len(check.function.arguments) - len(arguments))
        results.append(as_grid(call(check.function.name, *arguments, *left_out)))
    assert checks.faults(examples, results) == []
    print(checks.proof(examples, results))


def test_a_refusal_starts_with_the_name_of_its_error(call):
    assert call("KELLY_FRACTION", [[55]], None, None).startswith("#NUM! win_prob is 55")


def test_names_in_any_script_come_back_whole(call):
    reply = call("SETTLE_UP", [["José"], ["Иван"]], [[-5], [5]])
    assert as_grid(reply) == [["José", "Иван", 5]]
