"""The doctor: this machine's versions, and the examples run through every route within reach."""

import platform
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata, util
from pathlib import Path

from xlfuncs import __version__
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions import FUNCTIONS, grids
from xlfuncs.functions.grids import Grid
from xlfuncs.hosts import checks
from xlfuncs.hosts.excel import automation
from xlfuncs.hosts.excel import installer as excel
from xlfuncs.hosts.libreoffice import installer as libreoffice
from xlfuncs.hosts.outcomes import Route
from xlfuncs.templates.catalog import TEMPLATES
from xlfuncs.templates.lambdas.names import defined_names

_PACKAGES = (
    *("numpy", "pandas", "ironcalc", "openpyxl", "python-calamine", "xlsxwriter"),
    *("pyopenvba", "xlwings", "pywin32"),
)


def machine() -> dict[str, str]:
    """Versions and places that a bug report needs."""
    packages = []
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            packages.append(f"{name} {metadata.version(name)}")
    return {
        "xlfuncs": __version__,
        "python": f"{platform.python_version()} at {sys.executable}",
        "system": platform.platform(),
        "packages": ", ".join(packages),
    }


def _in_python(check: checks.SheetExample) -> Grid:
    try:
        return grids.call(check.function, grids.example_grids(check.function, check.example)[0])
    except Exception as error:  # a broken installation is what the doctor is for
        return [[repr(error)] * len(row) for row in check.expected]


def _python() -> Route:
    route = Route("python", available=True, installed=True, note="the engine behind the add-ins")
    examples = checks.lay_out()
    route.judge(examples, [_in_python(check) for check in examples])
    return route


def _in_ironcalc(workbook: Path, examples: Sequence[checks.SheetExample]) -> list[Grid]:
    import ironcalc

    model = ironcalc.load_from_xlsx(str(workbook))
    sheet = len(model.get_worksheets_properties())
    model.new_sheet()
    for check in examples:
        for (row, column), value in {**check.inputs, check.first: check.formula}.items():
            model.set_user_input(sheet, row, column, str(value))
    model.evaluate()
    return [check.read(lambda r, c: model.get_cell_value(sheet, r, c)) for check in examples]


def _lambdas(has_excel: bool) -> Route:
    workbook = TEMPLATES["functions"].path
    note = "for Excel 365 or 2024, run: xlfuncs new functions"
    route = Route("lambdas", available=True, installed=workbook.is_file(), note=note)
    examples = checks.lay_out(name for name in defined_names() if name in FUNCTIONS)
    if not route.installed:
        route.faults.append(f"{workbook} is missing; install xlfuncs again")
    elif has_excel:
        _lambdas_in_excel(workbook, examples, route)
    elif util.find_spec("ironcalc"):
        try:
            route.judge(examples, _in_ironcalc(workbook, examples))
            route.note += "; checked in IronCalc"
        except (ImportError, OSError) as error:
            route.faults.append(f"IronCalc cannot load ({error}); install xlfuncs again")
    return route


def _lambdas_in_excel(
    workbook: Path, examples: Sequence[checks.SheetExample], route: Route
) -> None:
    try:
        with automation.hidden_excel() as app:
            results = automation.calculate_in(app, workbook, examples)
    except XlfuncsError as error:
        route.faults.append(str(error))
        return
    if all(result[0][0] == "#NAME?" for result in results):
        route.available, route.note = False, "this Excel has no LAMBDA; it needs Excel 365 or 2024"
    else:
        route.note += "; checked in Excel"
        route.judge(examples, results)


def routes() -> list[Route]:
    add_in = excel.examine()
    return [_python(), add_in, libreoffice.examine(), _lambdas(add_in.available)]
