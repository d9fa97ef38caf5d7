"""Plain text: a list pasted from a chat, or tables that are lined up with spaces."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from xlfuncs import numerals
from xlfuncs.errors import Location, Message
from xlfuncs.findings import Answer, question
from xlfuncs.formats.sheet import Sheet
from xlfuncs.league.reading import labels, layout
from xlfuncs.league.reading.layout import NIGHT, PLACE, PLAYER, Layout, Record, Spot
from xlfuncs.league.reading.regions import Region
from xlfuncs.reading import places
from xlfuncs.reading.recipe import Recipe, skipping
from xlfuncs.translation import _

_PLACED = re.compile(
    rf"((?:t-?|=|#)?\d{{1,3}}(?:{places.ENDING}\b|[ºª°])?=?)(?: {places.WORD})?"
    r"(?:[.):]+ ?| [-–—:] | )(.+)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_COUNTED = re.compile(r"(?<![\w$£€.,+-])(\d+) ?x? ?([^\W\d][\w-]*)")
_FIGURE = re.compile(
    r"(?:^|[\s:=,])((?:[-+−–] ?(?=\S))?(?:R?[$£€] ?)?[-+−]?\d[\d.,]*k?(?: ?[$£€])?)(?=\W*$)"
)
_MONEY = re.compile(r"[-+−]?R?[$£€] ?[-+−]?\d+(?:[.,]\d+)*k?")
# A line of more words than this, and no figure, is a remark.
LONGEST_NAME = 3
_FIELD = re.compile(r"\S+(?: \S+)*")
_COUNTS = {
    "knockouts": "Knockouts",
    "rebuy": "Number of rebuys",
    "add_on": "Number of add-ons",
    "points": "Points",
}


class Item(NamedTuple):
    player: str
    cells: dict[str, str]  # by header


def _amount_header(text: str) -> str:
    numeral = numerals.parse(text)
    if re.search(r"[-+−–]", text):
        return "Profit"
    return "Prize" if numeral and numeral.currency else "Figure"


def _item(line: str) -> Item | None:
    """`1. Ana $70 (2 KOs)` or `Big Tom -60`."""
    line = " ".join(re.sub(r"^\s*[-*•] +|\*", "", line).split())
    first, _space, rest = line.partition(" ")
    is_worded = labels.place_named(first.rstrip(":")) and not first.isalpha()
    if not re.search(r"\d", first) and (is_worded or line.startswith(("🥇", "🥈", "🥉"))):
        first, rest = (first, rest) if is_worded else (line[0], line[1:].lstrip("\ufe0f "))
        line = f"{labels.place_named(first.rstrip(':'))}. " + _PLACED.sub(r"\2", rest)
    cells: dict[str, str] = {}
    if placed := _PLACED.fullmatch(line):
        cells[PLACE], line = placed[1], placed[2]

    def take_count(found: re.Match[str]) -> str:
        header = _COUNTS.get(labels.role_of(found[2]))
        cells.update({header: found[1]} if header else {})
        return "" if header else found[0]

    line = _COUNTED.sub(take_count, line)
    remarks = ["".join(parts) for parts in _REMARK.findall(line)]
    line = _REMARK.sub("", line).rstrip(" ,;-–")
    if PLACE in cells and len(amounts := _MONEY.findall(line)) == 1:
        cells[_amount_header(amounts[0])], line = amounts[0], _MONEY.sub(" - ", line)
    elif found := _FIGURE.search(line):
        # The 1 of `2. Player 1` is part of the name.
        is_name = PLACE in cells and found[1].isdigit() and re.search(r"\w$", line[: found.start()])
        if not (is_name and labels.heads_players(line[: found.start()])):
            figure = found[1].rstrip(".,")
            is_dash = PLACE in cells and re.match(r"[-–] ", figure)  # 1. Ana - $70
            figure = figure[1:].strip() if is_dash else figure
            cells[_amount_header(figure)], line = figure, line[: found.start()]
    for remark in remarks:
        if numerals.parse(remark) and re.search("[-+$£€]", remark) and "%" not in remark:
            cells.setdefault(_amount_header(remark), remark)
    pieces = (piece for piece in re.split(r" [-–—=+] |, ", f" {line} ") if re.search(r"\w", piece))
    name = re.sub(r"^\W+|[^\w.)]+$", "", next(pieces, ""))
    is_name = re.search(r"[^\W\d]", name) and not re.search(r"[$£€]", line)
    return Item(name, cells) if cells and is_name else None


def _is_heading(line: str, item: Item | None) -> bool:
    """`Week 2` and `3 March` have the form of a result."""
    is_dated = labels.names_night(line) or (
        item and labels.names_month(item.player) and len(item.cells) == 1
    )
    has_own_marks = item and (
        {"Prize", "Profit"} & item.cells.keys() or re.match(r"\S*\d[.):º°] ", line)
    )
    return bool(
        is_dated and not has_own_marks and not re.match(r"\d+(st|nd|rd|th) \D+$", line)
    ) or line.endswith(":")


def is_list(lines: Mapping[int, str]) -> bool:
    """Several lines are results by themselves, before any comma, and none is a row of headers."""
    fields = [re.split(r"[,;\t|]|  +", line.strip()) for line in lines.values()]
    if any(sum(labels.is_header(field.strip(' "')) for field in own) > 1 for own in fields):
        return False
    results = rows = 0
    for line in lines.values():
        start, *others = re.split(r"[;\t|]|,(?! )", _MONEY.sub("$1", line))
        item = _item(start)
        is_result = bool(item and not _is_heading(start, item) and not labels.is_label(item.player))
        results, rows = results + is_result, rows + bool(others and not is_result)
    return results > max(1, rows)


def read_list(sheet: Sheet, lines: Mapping[int, str], recipe: Recipe, name: str) -> Layout:
    """A title starts a night, and so does a first place or a name that has come already."""
    own = Sheet(sheet.file, sheet.name, delimiter=",")
    own.columns[1].update(lines)
    rows = recipe.rows_of(own)
    nights: list[tuple[str, list[tuple[int, Item]]]] = []
    title, unclear = "", []
    items = {row: _item(lines[row]) for row in rows}
    results = [item for row, item in items.items() if item and not _is_heading(lines[row], item)]
    if labels.is_most(
        PLACE in item.cells for item in results
    ):  # any other figures are about the game
        items = {row: item if item and PLACE in item.cells else None for row, item in items.items()}
    for row in rows:
        line, item = lines[row], items[row]
        if item is None or _is_heading(line, item):
            is_within = row - 1 in lines and nights and nights[-1][1][-1][0] == row - 1
            if (
                item is None
                and is_within
                and not _is_heading(line, item)
                and re.search(r"\w", line)
                and (re.search(r"\d", line) or len(line.split()) <= LONGEST_NAME)
            ):
                unclear.append(row)
            elif not item or _is_heading(line, item):
                title = (
                    line.strip(":#* ")
                    if re.search(r"\w", line) and not labels.names_night(title)
                    else title
                )
            continue
        last = nights[-1][1] if nights else []
        is_again = any(earlier.player == item.player for _row, earlier in last)
        has_restarted = last and item.cells.get(PLACE) == last[0][1].cells.get(PLACE) != last[-1][
            1
        ].cells.get(PLACE)
        if title or not nights or has_restarted or (is_again and row - 1 not in lines):
            nights.append((title, []))
        nights[-1][1].append((row, item))
        title = ""
    if unclear:
        text = _('"{line}" is not understood as a result. Can it be left out?')
        where = Location(sheet.file, sheet.name, str(unclear[0]), "line")
        answer = Answer(_("Yes, leave out"), (skipping(own, unclear),), is_lasting=False)
        raise question(
            "list-line", Message.at(where, text.format(line=lines[unclear[0]][:40])), [answer]
        )
    titles = (
        t or (name if len(nights) == 1 else f"Night {n}") for n, (t, _items) in enumerate(nights, 1)
    )
    records: list[Record] = []
    for night, (_title, own_items) in zip(layout.distinct_names(titles), nights, strict=True):
        for row, item in own_items:
            cells = {NIGHT: night, PLAYER: item.player, **item.cells}
            if "Figure" in cells and any("Profit" in other.cells for _row, other in own_items):
                cells["Profit"] = cells.pop("Figure")  # a win may be written without its +
            elif (
                "Prize" in cells
                and PLACE not in cells
                and any("Profit" in o.cells for _r, o in own_items)
            ):
                cells["Profit"] = cells.pop("Prize")
            records.append({header: Spot(cell, row, 1) for header, cell in cells.items()})
    region = Region(own, own, recipe.on(own), rows)
    return Layout(
        region,
        "list",
        _("a list of results"),
        layout.unfold(region, records, {"place": PLACE}),
        uses={1: "results"},
    )


def lined_up(sheet: Sheet, lines: Mapping[int, str]) -> Sheet | None:
    """The cells of text in which two spaces or more part the columns, if a line is a header."""
    own, starts = Sheet(sheet.file, sheet.name, delimiter=","), []
    for row, line in lines.items():
        fields = list(_FIELD.finditer(line.expandtabs())) if re.search(r"\w", line) else []
        if len(fields) > 1 and any(labels.heads_players(found[0]) for found in fields):
            starts = [found.span() for found in fields]
        for index, found in enumerate(fields):
            if (
                1 < len(fields) < len(starts)
            ):  # a cell is blank, so each goes under the nearest header
                index = min(
                    range(len(starts)), key=lambda n: abs(sum(starts[n]) - sum(found.span()))
                )
            own.columns[index + 1][row] = found[0]
    return own if starts else None
