"""Spreadsheet formulas that read the league's own points formula from its text.

No function that the programs share can evaluate text. So the text is split into words once, and
its operations are put in order as numbered steps, which formula_steps.py works out for each result.
"""

from xlfuncs.league.formula import VARIABLES
from xlfuncs.templates.kit import Cells, Workings, WorkingsTable, _, literal, phrase
from xlfuncs.templates.league.formula_steps import (
    EMPTY_COLUMN,
    Operand,
    Operation,
    Program,
)
from xlfuncs.templates.league.formula_words import FormulaWords, WordKind, spaced_out
from xlfuncs.templates.league.layout import MOST_STEPS
from xlfuncs.templates.league.settings import Settings, Slips


def _letter(word_number: object) -> str:
    """One character that stands for a word."""
    return f"CHAR(64+{word_number})"


def _word_number(letter: str) -> str:
    return f"(CODE({letter})-64)"


def _plan(
    workings: Workings, words: FormulaWords, steps: WorkingsTable, is_sound: str
) -> tuple[Program, str]:
    """Spell the values and operations with a letter each, and let each step swallow its values.

    Returns the program, and a test for faults that show only now: a stray comma leaves two letters.
    """
    table = words.table
    step_count = workings.value(_("Steps"), f"IF({is_sound},COUNT({words.urgency.all}),0)")
    letters = table.reserve(_("Letters so far"))
    is_spelled = f"OR({words.kind}={WordKind.VALUE},{words.operation}>0)"
    own_letter = f'IF({is_spelled},{_letter(table.position)},"")'
    table.fill(letters, f'IF({table.position}=1,"",{letters.above})&{own_letter}')
    step_column = f"{EMPTY_COLUMN + len(VARIABLES)}+RANK({words.urgency},{words.urgency.all})"
    column = table.column(_("Column"), f"IF({words.operation}>0,{step_column},{words.detail})")
    constant = table.column(_("Constant"), f"SUM({words.number})")

    most_urgent = f"MATCH(LARGE({words.urgency.all},{steps.position}),{words.urgency.all},0)"
    word = steps.column(_("Word"), f"IF({steps.position}>{step_count},0,{most_urgent})")

    def of_word(heading: str, formula: str) -> Cells:
        return steps.column(heading, f"IF({word}=0,0,{formula})")

    operation = of_word(_("Operation"), words.operation.at(word))
    detail = of_word(_("Detail"), words.detail.at(word))
    values = of_word(_("Values taken"), words.values.at(word))
    on_left = of_word(_("Values on its left"), f"IF({words.kind.at(word)}={WordKind.BETWEEN},1,0)")
    after = steps.reserve(_("Letters after"))
    before = steps.column(
        _("Letters before"), f"IF({steps.position}=1,{letters[-1]},{after.above})"
    )
    at = of_word(_("Position"), f"FIND({_letter(word)},{before})")
    start = f"LEFT({before},{at}-1-{on_left})"
    end = f"MID({before},{at}+1+{values}-{on_left},99)"
    steps.fill(after, f"IF({word}=0,{before},{start}&{_letter(word)}&{end})")
    second = of_word(_("Constant"), words.second.at(word))

    operands, operand_words = [], []
    for number, offset in enumerate((f"1-2*{on_left}", f"2-{on_left}", "3"), 1):
        found = _word_number(f"MID({before},{at}+{offset},1)")
        heading = _("Value {number}").format(number=number)
        taken = steps.column(heading, f"IF({values}<{number},0,{found})")
        operand_words.append(taken)
        operands.append(
            Operand(
                steps.column(_("Column"), f"IF({taken}=0,{EMPTY_COLUMN},{column.at(taken)})"),
                steps.column(_("Constant"), f"IF({taken}=0,{second},{constant.at(taken)})"),
            )
        )
    first = operand_words[0]
    own, inner = words.urgency.at(word), words.urgency.at(first)
    same_level = f"IF(ISNUMBER({inner}),INT({inner}/100)=INT({own}/100),FALSE)"
    is_chained = f"AND({operation}={Operation.COMPARE},{same_level})"
    chained = of_word(_("Out of place"), f"IF({is_chained},1,0)")

    last = _word_number(after[-1])
    outcome = Operand(
        workings.value(_("Column"), f"IF({is_sound},{column.at(last)},{EMPTY_COLUMN})"),
        workings.value(_("Constant"), f"IF({is_sound},{constant.at(last)},0)"),
    )
    has_stray = f"OR(LEN({after[-1]})>1,SUM({chained.all})>0)"
    return Program(operation, detail, operands, outcome), has_stray


def read_formula(
    workings: Workings, steps: WorkingsTable, settings: Settings, slips: Slips
) -> Program:
    """`steps` is a table with a numbered row for each step."""
    workings.section(_("Own formula"))
    typed, is_chosen = settings["PointsFormula"], settings.scores_by("formula")
    words = FormulaWords(workings, spaced_out(workings, typed))
    misplaced = words.find_misplaced()
    operations = f"COUNT({words.urgency.all})"
    is_long = f"OR({words.kind[-1]}<>{WordKind.END},{operations}>{MOST_STEPS})"
    is_sound = f"AND({is_chosen},SUM({misplaced.all})=0,NOT({is_long}))"
    program, has_stray = _plan(workings, words, steps, is_sound)

    first_wrong = words.word.at(f"MATCH(1,{misplaced.all},0)")
    stops_short = _("Fix: the own formula on the Rules sheet is empty or unfinished.")
    goes_wrong = _(
        'Fix: the own formula goes wrong at "{word}". The About sheet lists what it may use.'
    )
    too_long = _("Fix: the own formula is too long. It may have {steps} operations.")
    stray = _("Fix: the own formula has a stray comma, or two comparisons in a row.")
    slips.fix(
        _("Too long"), f"AND({is_chosen},{is_long})", literal(too_long.format(steps=MOST_STEPS))
    )
    slips.fix(
        _("Out of place"),
        f"AND({is_chosen},SUM({misplaced.all})>0)",
        f'IF({first_wrong}="",{literal(stops_short)},{phrase(goes_wrong, word=first_wrong)})',
    )
    slips.fix(_("Left over"), f"AND({is_chosen},{has_stray})", literal(stray))
    slips.check(
        _("Own formula"),
        f'AND(NOT({is_chosen}),{typed}<>"")',
        literal(_("Check: the own formula is not used. On the Rules sheet, pick it or clear it.")),
    )
    return program
