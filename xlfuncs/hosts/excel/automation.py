"""Every call that xlfuncs makes to Excel. xlwings is imported late, since that is slow."""

import io
import shutil
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.grids import Grid
from xlfuncs.hosts import why
from xlfuncs.hosts.checks import SheetExample

TIMEOUT = 240.0

_UDF_MODULE = "xlfuncs.udfs"
# The name that the VBA in xlwings' template looks for. The template has "_" before it.
_SETTINGS_SHEET = "myaddin.conf"
_TRUST = (
    'Excel does not let the add-in be built; in Excel tick "Trust access to the VBA project object '
    'model" (File > Options > Trust Center > Trust Center Settings > Macro Settings), close Excel '
    "and try again; you can untick it afterwards"
)


class NoExcelError(XlfuncsError):
    """Excel cannot be started from here."""


class ExcelFailedError(XlfuncsError):
    """Excel started, but refused a step or hung."""


def _reason(error: Exception) -> str:
    """A COM error holds Excel's own words in its third argument, and Windows' in its second."""
    match error.args:
        case (int(), _, (_, _, str(words), *_), _) | (int(), str(words), _, _):
            return words.strip()
    return str(error) or type(error).__name__


def spare_other_excels() -> None:
    """When it quits an Excel, and when Python ends, xlwings ends every Excel with no open window.

    One of those may be another program's, with work that is not saved.
    """
    if windows_half := sys.modules.get("xlwings._xlwindows"):
        windows_half.Apps.cleanup = lambda: None


def _xlwings() -> Any:
    import xlwings

    spare_other_excels()
    # Without pywin32, xlwings imports quietly and leaves its Windows half out.
    if xlwings.engines.active is None:
        raise NoExcelError(
            "xlwings cannot load pywin32, which it needs to reach Excel; install xlfuncs afresh"
        )
    return xlwings


def dll_name() -> str:
    return f"xlwings64-{_xlwings().__version__}.dll"


def is_open() -> bool:
    return len(_xlwings().apps) > 0


@contextmanager
def hidden_excel() -> Iterator[Any]:
    """An Excel of our own, which is gone afterwards whatever happens."""
    xlwings = _xlwings()
    try:
        app = xlwings.App(visible=False, add_book=False)
    except Exception as error:
        raise NoExcelError(
            f"Excel could not be started ({_reason(error)}); install desktop Excel, "
            "or use the functions with nothing installed: xlfuncs new functions"
        ) from None
    timed_out = threading.Event()

    def kill() -> None:
        with suppress(Exception):  # it has already ended
            app.kill()

    def give_up() -> None:
        timed_out.set()
        kill()

    # xlwings waits for ever on an Excel that shows a question, which nobody can see here.
    watchdog = threading.Timer(TIMEOUT, give_up)
    watchdog.start()
    try:
        app.display_alerts = False
        yield app
    except XlfuncsError:
        raise
    except Exception as error:
        fault = "stopped answering" if timed_out.is_set() else f"failed ({_reason(error)})"
        raise ExcelFailedError(
            f"Excel {fault}; start Excel, answer any question that it asks, close it and try again"
        ) from None
    finally:
        try:
            with suppress(Exception):
                app.quit()
        finally:
            watchdog.cancel()
            kill()


def _settings(python: str) -> list[list[Any]]:
    # A setting that is missing here would be read from a file beside the user's workbook.
    unused = ["PYTHONPATH", "Conda Path", "Conda Env", "LICENSE_KEY"]
    unused += ["ONEDRIVE_CONSUMER_WIN", "ONEDRIVE_COMMERCIAL_WIN", "SHAREPOINT_WIN"]
    return [
        ["Interpreter_Win", python],
        ["UDF Modules", _UDF_MODULE],
        ["ADD_WORKBOOK_TO_PYTHONPATH", False],  # or a .py file beside a workbook could be run
        ["Debug UDFs", False],
        ["Use UDF Server", False],
        ["Show Console", False],
        *([name, None] for name in unused),
    ]


def build_with_xlwings(app: Any, path: Path, python: str) -> None:
    """Make an add-in at `path` from xlwings' template, which needs no other add-in."""
    xlwings = _xlwings()
    shutil.copyfile(Path(xlwings.__file__).with_name("quickstart_addin.xlam"), path)
    book = app.books.open(path)
    # Excel refuses to describe the functions of a hidden workbook.
    book.api.IsAddin = False
    book.api.Windows(1).Visible = True
    book.api.Activate()
    try:
        _ = book.api.VBProject.VBComponents.Count
    except Exception:
        raise XlfuncsError(_TRUST) from None
    sheet = book.sheets[f"_{_SETTINGS_SHEET}"]
    sheet.name = _SETTINGS_SHEET
    sheet.clear_contents()
    sheet.range("A1").value = _settings(python)
    with redirect_stdout(io.StringIO()):
        xlwings.import_udfs(_UDF_MODULE, book.api)
    book.api.IsAddin = True
    book.save()
    book.close()


def _enter(sheet: Any, examples: Sequence[SheetExample]) -> list[Grid]:
    results = []
    for check in examples:
        for position, value in check.inputs.items():
            sheet.range(position).value = value
        cells = sheet.range(check.first, check.last)
        cells.formula_array = check.formula  # unlike formula2, every Excel has this
        results.append(cells.options(ndim=2, err_to_str=True).value)
        if check.fault(results[-1]):
            break  # when xlwings' own add-in cannot start Python, every call takes minutes
    return results


def _reason_for(sheet: Any, failed: SheetExample) -> str:
    row, column = failed.first
    beside = sheet.range((row, column - 1))
    beside.formula_array = f"={why.NAME}({xl_rowcol_to_cell(row - 1, column - 1)})"
    return str(beside.value or "")


def calculate_with_add_in(
    app: Any, add_in: Path, examples: Sequence[SheetExample]
) -> tuple[list[Grid], str]:
    """The results up to the first wrong one, and what the add-in gives as its reason for #N/A."""
    app.books.open(add_in, read_only=True)  # an Excel started this way loads no add-in itself
    book = app.books.add()
    sheet = book.sheets.add()
    results = _enter(sheet, examples)
    reason = _reason_for(sheet, examples[len(results) - 1]) if results[-1][0][0] == "#N/A" else ""
    book.close()
    return results, reason


def calculate_in(app: Any, workbook: Path, examples: Sequence[SheetExample]) -> list[Grid]:
    """Enter the examples on a new sheet of a workbook, which is not saved."""
    book = app.books.open(workbook, read_only=True)
    results = _enter(book.sheets.add(), examples)
    book.close()
    return results
