"""Builds the extension (an .oxt file) from the declared functions."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from xlfuncs import __version__
from xlfuncs.functions import FUNCTIONS, Function
from xlfuncs.functions.declaration import Shape
from xlfuncs.hosts import why
from xlfuncs.hosts.libreoffice import bridge
from xlfuncs.hosts.libreoffice.formula_text import NO_ROOM, SERVICE

IDENTIFIER = "org.xlfuncs"

# These are copied into the extension. LibreOffice brings its own Python, as old as 3.8 and without
# NumPy, so they use only the standard library and each other.
MODULES = ("component", "bridge", "formula_text", "reasons", "spilling", "watching")

_NO_ROOM_SUMMARY = (
    "Put around a formula whose results have no room, and taken away as soon as they have."
)
_NO_ROOM_HELPS = {"reason": "What is in the way.", "formula": "The formula as it was typed."}

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'

_MEDIA_TYPES = {
    "functions.idl": "application/vnd.sun.star.uno-typelibrary;type=RDB",
    "functions.components": "application/vnd.sun.star.uno-components",
    "CalcAddIns.xcu": "application/vnd.sun.star.configuration-data",
}

_DESCRIPTION = f"""{_XML}<description xmlns="http://openoffice.org/extensions/description/2006">
<identifier value="{IDENTIFIER}"/>
<version value="{__version__}"/>
<display-name><name lang="en">xlfuncs: ICM, deals, Kelly and ruin in Calc</name></display-name>
</description>"""

_COMPONENTS = f"""{_XML}<components xmlns="http://openoffice.org/2010/uno-components">
<component loader="com.sun.star.loader.Python" uri="./functions.py">
<implementation name="{SERVICE}">
<service name="{SERVICE}"/><service name="com.sun.star.sheet.AddIn"/>
</implementation></component></components>"""


def _manifest() -> str:
    entries = "".join(
        f'<m:file-entry m:full-path="{path}" m:media-type="{kind}"/>'
        for path, kind in _MEDIA_TYPES.items()
    )
    return f'{_XML}<m:manifest xmlns:m="http://openoffice.org/2001/manifest">{entries}</m:manifest>'


def _idl_name(argument: str) -> str:
    """IDL allows an underscore only in a name that starts with a capital."""
    return argument.upper()


def _idl_method(function: Function) -> str:
    # Always `any`: a range declared as numbers would turn text into 0.
    parameters = ", ".join(f"[in] any {_idl_name(a.name)}" for a in function.arguments)
    return f"sequence< sequence< any > > {function.name}({parameters});\n"


def _idl() -> str:
    *modules, name = bridge.INTERFACE.split(".")
    methods = "".join(map(_idl_method, FUNCTIONS.values()))
    # Calc passes the document by itself, and does not show that argument.
    methods += (
        f"string {why.NAME}([in] ::com::sun::star::beans::XPropertySet DOCUMENT, "
        f"[in] ::com::sun::star::table::XCellRange {_idl_name(why.ARGUMENT)});\n"
        f"sequence< sequence< any > > {NO_ROOM}([in] any REASON, [in] any FORMULA);\n"
    )
    source = f"interface {name} {{\n{methods}}};\n"
    for module in reversed(modules):
        source = f"module {module} {{\n{source}}};\n"
    return source


def _node(name: str, content: str) -> str:
    return f'<node oor:name="{name}" oor:op="replace">{content}</node>\n'


def _text(name: str, text: str) -> str:
    return f'<prop oor:name="{name}"><value xml:lang="en-US">{escape(text)}</value></prop>'


def _wizard_entry(name: str, description: str, helps: dict[str, str]) -> str:
    parameters = "".join(
        _node(_idl_name(argument), _text("DisplayName", argument) + _text("Description", text))
        for argument, text in helps.items()
    )
    return _node(
        name,
        _text("DisplayName", name)
        + _text("Description", description)
        + '<prop oor:name="Category"><value>Add-In</value></prop>'
        + _text("CompatibilityName", name)  # the name in .xlsx files
        + f'<node oor:name="Parameters">{parameters}</node>',
    )


def _wizard() -> str:
    entries = _wizard_entry(why.NAME, why.SUMMARY, {why.ARGUMENT: why.ARGUMENT_HELP})
    entries += _wizard_entry(NO_ROOM, _NO_ROOM_SUMMARY, _NO_ROOM_HELPS)
    for name, function in FUNCTIONS.items():
        helps = {argument.name: argument.help for argument in function.arguments}
        entries += _wizard_entry(name, function.summary, helps)
    add_in = _node(SERVICE, f'<node oor:name="AddInFunctions">{entries}</node>')
    return (
        f'{_XML}<oor:component-data xmlns:oor="http://openoffice.org/2001/registry" '
        'oor:name="CalcAddIns" oor:package="org.openoffice.Office">'
        f'<node oor:name="AddInInfo">{add_in}</node></oor:component-data>'
    )


def engine_command(python: str) -> list[str]:
    # -P: a stray numpy.py in the folder that LibreOffice was started from is not imported.
    return [python, "-P", "-m", "xlfuncs.hosts.libreoffice.server"]


def build(python: str) -> bytes:
    """An extension that computes with the xlfuncs installed for this Python interpreter."""
    spilling = [name for name, function in FUNCTIONS.items() if function.shapes != {Shape.VALUE}]
    component = (
        "from xlfuncs_calc.component import implementation\n"
        f"command, names, spilling = {engine_command(python)!a}, {[*FUNCTIONS]!a}, {spilling!a}\n"
        "g_ImplementationHelper = implementation(command, names, spilling)\n"
    )
    parts = {
        "META-INF/manifest.xml": _manifest(),
        "description.xml": _DESCRIPTION,
        "functions.idl": _idl(),
        "functions.components": _COMPONENTS,
        "functions.py": component,
        "CalcAddIns.xcu": _wizard(),
        "pythonpath/xlfuncs_calc/__init__.py": "",
    }
    for module in MODULES:
        source = Path(__file__).with_name(f"{module}.py")
        parts[f"pythonpath/xlfuncs_calc/{source.name}"] = source.read_text("utf-8")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()
