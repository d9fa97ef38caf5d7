"""Finding a long table in a sheet, and its columns' roles, by their headers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from xlfuncs.errors import Location, Message, XlfuncsError
from xlfuncs.findings import Answer, question
from xlfuncs.formats.sheet import Document, Sheet, as_text
from xlfuncs.reading import body, selection
from xlfuncs.reading.cells import Kind, is_number
from xlfuncs.reading.recipe import Recipe, column_setting, role_name
from xlfuncs.reading.subject import Subject
from xlfuncs.reading.table import NOT_CHOSEN, Evidence, Table, named_column
from xlfuncs.reading.vocabulary import Fit, Match
from xlfuncs.translation import _

# A header is looked for among this many of a sheet's used rows.
ROWS_SEARCHED = 200
# Whether the cells fit a header is told from this many rows under it.
_ROWS_SAMPLED = 20

# Role -> each column whose header claims it, best first.
_Claims = dict[str, list[tuple[Match, int]]]


class NoTableError(XlfuncsError):
    """No row has the headers that are needed."""


def headers_in(sheet: Sheet, row: int) -> dict[int, str]:
    return {column: as_text(cell) for column, cell in sheet.row(row).items()}


def stated_roles(headers: Mapping[int, str], recipe: Recipe) -> dict[str, tuple[int, ...]]:
    """The roles that the user gave to columns among these."""
    stated = {
        role: tuple(filter(None, (named_column(headers, n) for n in recipe.headers_for(role))))
        for role in recipe.columns
    }
    return {role: tuple(dict.fromkeys(columns)) for role, columns in stated.items() if columns}


def bare_table(sheet: Sheet, subject: Subject, recipe: Recipe, header_row: int) -> Table:
    """All that is under a row of headers, with no roles but the stated ones.

    Give it the others with `with_role`, and then pass it to `with_own_rows`.
    """
    headers = headers_in(sheet, header_row)
    used = set().union(*(sheet.columns[column] for column in headers))
    chosen = used.intersection(recipe.rows_of(sheet))
    rows = sorted(row for row in chosen if row > header_row)
    skipped = {row: NOT_CHOSEN for row in sorted(used - chosen) if row > header_row}
    return replace(_headed(sheet, subject, recipe.on(sheet), header_row, rows), left_out=skipped)


def _headed(sheet: Sheet, subject: Subject, recipe: Recipe, row: int, rows: Sequence[int]) -> Table:
    headers = headers_in(sheet, row)
    roles = stated_roles(headers, recipe)
    evidence: dict[str, Evidence] = dict.fromkeys(roles, "stated")
    return Table(sheet, subject, recipe, row, headers, rows, roles, evidence)


def with_own_rows(table: Table) -> Table:
    """Without titles, totals and repeated headers, and without the rows that were not chosen."""
    return selection.chosen_rows(body.own_rows(table))


def find_table(
    sheet: Sheet,
    subject: Subject,
    recipe: Recipe,
    *,
    header_row: int | None = None,
    guess: bool = False,
) -> Table | None:
    """The table under the first row whose roles are enough, without its titles and totals.

    With `guess`, a header may hold unknown words beside a known one, if the table needs its role.
    """
    rows, own = recipe.rows_of(sheet), recipe.on(sheet)
    best: tuple[tuple[bool, int, bool], Table, _Claims] | None = None
    for index, row in enumerate(rows[:ROWS_SEARCHED]):
        if header_row not in (None, row):
            continue
        sample = _headed(sheet, subject, own, row, rows[index + 1 : index + 1 + _ROWS_SAMPLED])
        claims = _claims(sample, guess=guess)
        if claims is not None:
            merit = _merit(sample, claims)
            if best is None or merit > best[0]:
                best = merit, sample, claims
            if merit == (True, 2, True):
                break
    if best is None:
        return None
    _merit_of_best, sample, claims = best
    table = bare_table(sheet, subject, recipe, sample.header_row)
    for role, column in _without_rivals(sample, claims).items():
        table = table.with_role(role, [column], "header")
    return with_own_rows(table)


def _firsts(table: Table, claims: _Claims) -> dict[str, int]:
    stated = {role: columns[0] for role, columns in table.roles.items()}
    return stated | {role: ranked[0][1] for role, ranked in claims.items()}


def _claims(table: Table, *, guess: bool) -> _Claims | None:
    """None unless the row has every column that the user named, and enough roles."""
    recipe, subject = table.recipe, table.subject
    for role in recipe.columns:
        if not all(named_column(table.headers, name) for name in recipe.headers_for(role)):
            return None
    taken = table.ignored.union(*table.roles.values())
    free = {column: header for column, header in table.headers.items() if column not in taken}
    claims: _Claims = {}

    def claim(column: int, match: Match | None) -> None:
        is_open = match is not None and match.role not in recipe.columns
        if (
            match
            and is_open
            and (match.fit < Fit.BY_WORDS or _cells_fit(table, column, match.role))
        ):
            claims[match.role] = sorted([*claims.get(match.role, []), (match, column)])

    for column, header in free.items():
        claim(column, subject.words.match(header))
    known = _firsts(table, claims)
    if guess and len(table.headers) > 1 and not subject.is_enough(known):
        for column, header in free.items():
            if (hint := subject.words.hint(header)) and hint not in known:
                claim(column, Match(hint, Fit.IN_PART, 0))
        for role in reversed([role for role in claims if role not in known]):
            if _does_without(table, claims, role):
                del claims[role]
    roles = _firsts(table, claims)
    return claims if roles and subject.is_enough(roles) else None


def _does_without(table: Table, claims: _Claims, role: str) -> bool:
    return table.subject.is_enough({r: c for r, c in _firsts(table, claims).items() if r != role})


def _cells_fit(table: Table, number: int, role: str) -> bool:
    subject, column = table.subject, table[number]
    if role in (subject.group_role, *subject.text_roles) or column.holds in ("nothing", "ticks"):
        return True
    if role == subject.name_role:
        return column.is_mostly(Kind.TEXT, Kind.DATE)
    return column.is_mostly(Kind.NUMBER, Kind.PLACE)


def _merit(table: Table, claims: _Claims) -> tuple[bool, int, bool]:
    """Whether it labels no figures beside it, its roles up to two, and whether it is no title."""
    roles, headers = _firsts(table, claims), table.headers
    # "Players | 9 | Chips | 36000" above the table is no header.
    labels_figures = any(
        is_number(headers.get(column + 1)) and not is_number(headers.get(column + 2))
        for column in roles.values()
    )
    is_loose = any(ranked[0][0].fit >= Fit.BY_WORDS for ranked in claims.values())
    return not labels_figures, min(len(roles), 2), not (len(headers) == 1 and is_loose)


def _without_rivals(table: Table, claims: _Claims) -> dict[str, int]:
    """Two columns with the same claim to a role are a question, unless it is a weak one."""
    roles = {}
    for role, ((best, column), *others) in claims.items():
        is_weak = best.fit >= Fit.BY_WORDS
        rank_decides = not (is_weak or role == table.subject.main_role)
        rivals = [c for m, c in others if m == best or (m.fit == best.fit and not rank_decides)]
        if not rivals:
            roles[role] = column
        elif not (is_weak and _does_without(table, claims, role)):
            text = _("Which is the {role} column?").format(role=role_name(role))
            answers = [
                Answer(table.describe(each), (table.setting_for(role, each),))
                for each in (column, *rivals)
            ]
            raise question("which-column", Message.at(table.where(rivals[0], None), text), answers)
    return roles


def find_tables(document: Document, subject: Subject, recipe: Recipe, mend: str) -> list[Table]:
    """One from each sheet that has one. `mend` says what to do if none has."""
    sheets = recipe.sheets_of(document)
    for guess in (False, True):
        found = [find_table(sheet, subject, recipe, guess=guess) for sheet in sheets]
        if tables := [table for table in found if table]:
            selection.refuse_empty_selection(tables)
            # A sheet that has been made ready for later has no rows.
            return [table for table in tables if table.rows] or tables[:1]
    raise missing_table(document.path, sheets, recipe, mend)


def missing_table(file: object, sheets: Sequence[Sheet], recipe: Recipe, mend: str) -> XlfuncsError:
    """Why no table was found."""
    rows = [headers_in(sheet, row) for sheet in sheets for row in sheet.used_rows()[:ROWS_SEARCHED]]
    widest = max(rows, key=lambda cells: sum(not is_number(c) for c in cells.values()), default={})
    seen = ", ".join(text[:20] for text in list(widest.values())[:10]) or "nothing"
    own = recipe.on(sheets[0]) if sheets else recipe
    for role in own.columns:
        for name in own.headers_for(role):
            if not any(named_column(row, name) for row in rows):
                stated = column_setting(role, name)
                mend = Message(
                    stated, " ", _("matches no column; give a header or a column letter")
                )
    found = _("(found: {headers})").format(headers=seen)
    return NoTableError.at(Location(str(file)), mend, " ", found)
