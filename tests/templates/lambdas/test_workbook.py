"""functions.xlsx as a file: what Excel demands of it and IronCalc would let pass."""

import re
import zipfile
from xml.etree import ElementTree

import ironcalc
import openpyxl
import pytest
from openpyxl.formula.tokenizer import Token, Tokenizer

from tests.support.recalculation import recalculate, stored_results
from xlfuncs.functions import FUNCTIONS
from xlfuncs.templates.catalog import TEMPLATES
from xlfuncs.templates.lambdas.names import stored_form

PATH = TEMPLATES["functions"].path
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
ALL_RIGHT = "All 31 checks are right."
NOT_RIGHT = "These functions do not work properly in this program. Do not rely on them here."
PUBLIC = {"ICM_VALUE", "ICM_PLACE_PROB", "ICM_SAVE", "LAST_LONGER", "KELLY_FRACTION", "RUIN_PROB"}


def part(name):
    with zipfile.ZipFile(PATH) as archive:
        return archive.read(name).decode()


@pytest.fixture(scope="module")
def names():
    root = ElementTree.fromstring(part("xl/workbook.xml"))
    return {name.get("name"): name for name in root.iter(f"{MAIN}definedName")}


def test_stored_form_is_the_one_that_excel_saves():
    source = 'LAMBDA(one, [two], // a comment\n IF(ISOMITTED(two), "a [b] // c", MINE(one, 1E-9)))'
    assert stored_form(source, {"MINE"}) == (
        '_xlfn.LAMBDA(_xlpm.one,_xlop.two,IF(_xlfn.ISOMITTED(_xlpm.two),"a [b] // c",'
        "MINE(_xlpm.one,1E-9)))"
    )


@pytest.mark.parametrize("source", ["FILTER(one, two)", "SUM(A1)", "one1%", "Mixed"])
def test_a_source_may_use_only_what_has_a_known_stored_form(source):
    with pytest.raises(ValueError, match="not known"):
        stored_form(source)


def test_prefixes_agree_with_xlsxwriters_list_of_new_functions(names):
    from xlsxwriter.worksheet import Worksheet

    sheet = Worksheet()
    sheet.use_future_functions = True
    for name in names.values():
        assert sheet._prepare_formula(name.text.replace("_xlfn.", "")) == name.text


def test_arguments_are_the_declared_ones(names):
    assert {name for name in names if not name.startswith("XLFUNCS_")} == PUBLIC
    for name in PUBLIC:
        wanted, optional = [], False
        for argument in FUNCTIONS[name].arguments:
            # Excel refuses a required parameter after an optional one.
            optional |= argument.optional
            wanted.append(("_xlop." if optional else "_xlpm.") + argument.name)
        assert names[name].text.startswith(f"_xlfn.LAMBDA({','.join(wanted)},_xlfn.LET(")


def test_names_are_within_excels_limits(names):
    for name in names.values():
        assert len(name.text) <= 2084  # the most that the Name Manager can edit
        assert 0 < len(name.get("comment")) <= 255
        assert name.get("localSheetId") is None
        # Short names and names with digits can read as an address, in some language.
        for local in re.findall(r"_xl(?:pm|op)\.([\w.]+)", name.text):
            assert re.fullmatch("[a-z_]{3,}", local)


def _calls(tokens):
    """Tokens as a list, in which a call is (function, [argument, ...]). Stops after one call."""
    arguments = [[]]
    for token in tokens:
        if token.type == Token.FUNC and token.subtype == Token.CLOSE:
            break
        if token.type == Token.FUNC:
            arguments[-1].append((token.value, _calls(tokens)))
        elif token.type == Token.SEP:
            arguments.append([])
        else:
            arguments[-1].append(token.value)
    return arguments


def _check_scopes(expression, bound):
    for item in expression:
        if isinstance(item, str):
            assert not item.startswith("_xl") or item in bound, f"{item} is not bound"
            continue
        function, arguments = item
        inner = set(bound)
        step = {"_xlfn.LET(": 2, "_xlfn.LAMBDA(": 1}.get(function)
        for at in range(0, len(arguments) - 1, step) if step else ():
            for value in arguments[at + 1 : at + step]:
                _check_scopes(value, inner)
            (local,) = arguments[at]
            local = local.replace("_xlop.", "_xlpm.")
            assert local not in inner, f"{local} is bound twice"
            inner.add(local)
        for argument in arguments[-1:] if step else arguments:
            _check_scopes(argument, inner)


def test_every_local_name_is_bound_once_before_it_is_used(names):
    for name in names.values():
        (expression,) = _calls(iter(Tokenizer(f"={name.text}").items))
        _check_scopes(expression, set())
    (unbound,) = _calls(iter(Tokenizer("=_xlfn.LET(_xlpm.one,_xlpm.one,1)").items))
    with pytest.raises(AssertionError, match="not bound"):
        _check_scopes(unbound, set())


def test_every_call_is_a_dynamic_array_formula():
    assert 'fDynamic="1"' in part("xl/metadata.xml")
    for number in (1, 2):
        cells = ElementTree.fromstring(part(f"xl/worksheets/sheet{number}.xml")).iter(f"{MAIN}c")
        calls = [c for c in cells if any(name in c.findtext(f"{MAIN}f", "") for name in PUBLIC)]
        assert len(calls) >= len(PUBLIC)
        for cell in calls:
            assert (cell.get("cm"), cell.find(f"{MAIN}f").get("t")) == ("1", "array")


def test_the_sheet_to_copy_uses_them_all_and_no_other_sheet():
    formulas = re.findall(r"<f[^>]*>([^<]*)", part("xl/worksheets/sheet1.xml"))
    assert {formula.split("(")[0] for formula in formulas} == PUBLIC
    assert not any("!" in formula for formula in formulas)


def test_it_opens_on_stored_results():
    assert openpyxl.load_workbook(PATH).active.title == "Functions"
    book = stored_results(PATH)
    assert book["Functions!E7:E10"] == pytest.approx([310.14, 310.14, 269.16, 110.56], abs=0.005)
    assert book["Checks!B2"] == ALL_RIGHT
    assert not book.errors


def test_results_follow_the_inputs(tmp_path):
    cases = {"bust": {"Functions!B7:B10": [50, None, 50, 0], "Functions!C7": 100}}
    book = recalculate(PATH, cases, "ironcalc", tmp_path)["bust"]
    assert book["Functions!E7:E10"] == pytest.approx([40, None, 40, 20])
    assert book["Checks!B2"] == ALL_RIGHT
    assert not book.errors  # such as #SPILL!, from a stored result that is taken for typed text


@pytest.mark.parametrize("stand_in", ["0.1", "NA()"])
def test_the_checks_notice_a_wrong_function(stand_in):
    model = ironcalc.load_from_xlsx(str(PATH))
    model.delete_defined_name("XLFUNCS_DECAY", None)
    model.new_defined_name("XLFUNCS_DECAY", None, f"=LAMBDA(one,two,{stand_in})")
    model.evaluate()
    assert model.get_cell_value_by_ref("Checks!B2") == NOT_RIGHT
