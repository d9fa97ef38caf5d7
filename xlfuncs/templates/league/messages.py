"""The slips among the results, in words, and the one message that the sheets show."""

from enum import IntEnum
from typing import NamedTuple

from xlfuncs.league.live import layout
from xlfuncs.templates.kit import Cells, Notice, Tone, _, literal, phrase
from xlfuncs.templates.league.entry_pages import result_headings
from xlfuncs.templates.league.night_slips import check_nights
from xlfuncs.templates.league.results import is_typed_as_tie
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.settings import Slips
from xlfuncs.templates.league.tags import is_outside, wanted

# A slip is one number, so that the smallest is the first to tell: how minor, its row, its kind.
_KINDS = 100
_MINOR = 1_000_000


class _Slip(IntEnum):
    """The later columns of the Results sheet follow the place, each by its number."""

    DATE = 1
    PLAYER = 2
    PLACE = 3
    REPEATED = len(layout.RESULT_COLUMNS) + 1
    BEYOND_FIELD = REPEATED + 1  # this one and the later ones are minor
    SHARED = BEYOND_FIELD + 1
    OVERLAP = SHARED + 1


class Banner(NamedTuple):
    text: Cells
    tone: Cells
    must_fix: Cells  # the text, if the figures cannot be trusted
    faulty_row: Cells  # of the Results sheet, or 0


def _slip_of_each_row(season: SeasonWorkings) -> Cells:
    results, position = season.results, season.results.table.position
    night, place, tied = results.night, results.place, results.tied
    tests: dict[int, str] = {
        _Slip.DATE: f"{results.time}=0",
        _Slip.PLAYER: f"{results.player}=0",
        _Slip.PLACE: f"{place}<0",
        **{
            kind: is_outside(results.typed(name), limits)
            for kind, (name, limits) in enumerate(layout.RESULT_LIMITS.items(), _Slip.PLACE + 1)
        },
        _Slip.REPEATED: f"{results.position_of(results.player, night)}<{position}",
        _Slip.BEYOND_FIELD: f"{place}>{season.nights.entrants.at(night)}",
        _Slip.SHARED: f"AND({tied}>1,NOT({is_typed_as_tie(results.typed('ResultPlaces'))}))",
        _Slip.OVERLAP: f"IF({tied}>1,COUNTIFS({results.in_place(night, f'{place}+1')})>0,FALSE)",
    }
    found = '""'
    for kind, test in reversed(tests.items()):
        start = kind + _MINOR * (kind >= _Slip.BEYOND_FIELD)
        found = f"IF({test},{start}+{position}*{_KINDS},{found})"
        if kind == _Slip.REPEATED:  # a night for which there is no room has a message of its own
            found = f'IF({night}=0,"",{found})'
    everything = "&".join(results.typed(name) for name in layout.RESULT_COLUMNS[1:])
    is_empty = f'IFERROR(TRIM({everything})="",{position}>{results.count})'
    return results.table.column(_("Slip"), f'IF({is_empty},"",{found})')


def _sentences(season: SeasonWorkings, position: Cells) -> list[str]:
    """What to say of the result at a position, for each kind of slip in turn."""
    workings, results = season.workings, season.results
    name = workings.value(
        _("Name"), f'IFERROR(TRIM({results.typed("ResultPlayers", position)}),"")'
    )
    night = results.night.at(position)
    facts = {
        "name": name,
        "night": season.nights.label.at(night),
        "place": results.place.at(position),
        "players": season.nights.entrants.at(night),
        "tied": results.tied.at(position),
    }

    def say(sentence: str) -> str:
        return phrase(sentence, **facts)

    unknown = _("{name} is not on the Players sheet. Correct the spelling, or add the name there.")
    nameless = _("the player's name is missing.")
    bad_place = _("the place must be up to {most}, such as 2 or 2nd, or a tie such as T2.")
    two_winners = _(
        "{night} has {tied} winners. Correct a place, or type T1 for each if they tied."
    )
    shared = _(
        "{tied} players have place {place} on {night}. "
        "Correct one, or type T{place} for each if they tied."
    )
    sentences: dict[int, str] = {
        _Slip.DATE: literal(_("the date is missing, or is not a date.")),
        _Slip.PLAYER: f'IF({name}="",{literal(nameless)},{say(unknown)})',
        _Slip.PLACE: literal(bad_place.format(most=layout.MOST_PLACES)),
        _Slip.REPEATED: say(_("{name} is listed twice on {night}. Count a re-entry as a rebuy.")),
        _Slip.BEYOND_FIELD: say(_("{name} has place {place}, but {night} has {players} players.")),
        _Slip.SHARED: f"IF({facts['place']}=1,{say(two_winners)},{say(shared)})",
        _Slip.OVERLAP: say(_("{name} shares place {place}, yet the next place is taken too.")),
    }
    headings = result_headings()
    for kind, (column, limits) in enumerate(layout.RESULT_LIMITS.items(), _Slip.PLACE + 1):
        sentence = _('"{heading}" must be {wanted}.')
        sentences[kind] = literal(sentence.format(heading=headings[column], wanted=wanted(limits)))
    return [sentences[kind] for kind in sorted(sentences)]


def _check_rows(season: SeasonWorkings, slips: Slips) -> Cells:
    """Returns the row of the first slip."""
    workings = season.workings
    first = workings.value(_("First slip"), f"MIN({_slip_of_each_row(season).all})")
    position = workings.value(_("Result"), f"INT(MOD({first},{_MINOR})/{_KINDS})")
    row = workings.value(_("Row"), f"IF({first}=0,0,{season.results.sheet_row(position)})")
    choices = ",".join(_sentences(season, position))
    slip = workings.value(_("Slip"), f'IF({first}=0,"",CHOOSE(MOD({first},{_KINDS}),{choices}))')
    slips.fix(
        _("Slip"),
        f"AND({first}>0,{first}<{_MINOR})",
        phrase(_("Fix row {row} of Results: {slip}"), row=row, slip=slip),
    )
    slips.check(
        _("Slip"),
        f"{first}>={_MINOR}",
        phrase(_("Check row {row} of Results: {slip}"), row=row, slip=slip),
    )
    return row


def _check_room(season: SeasonWorkings, slips: Slips) -> None:
    room = season.results.table.position.count
    beyond = (season.results.typed("ResultPlayers", room + n) for n in (1, 2, 3))
    full = _("Fix: there is room for {results} rows and {nights} nights. Start a new workbook.")
    slips.fix(
        _("Full"),
        f'OR({season.nights.has_overflowed},IFERROR({"&".join(beyond)}<>"",FALSE))',
        literal(full.format(results=room, nights=layout.MOST_NIGHTS)),
    )


def choose_banner(season: SeasonWorkings, slips: Slips, summary: Cells) -> Banner:
    """The first slip; or else how to start; or else the summary."""
    workings = season.workings
    workings.section(_("Slips"))
    _check_room(season, slips)
    faulty_row = _check_rows(season, slips)
    check_nights(season, slips)
    must_fix = workings.first_message(_("To fix"), slips.to_fix)
    to_check = workings.first_message(_("To check"), slips.to_check)

    add_players = _("To start, type the names on the Players sheet and look over the Rules sheet.")
    add_results = _(
        "On the Results sheet, type a row for each player and night. "
        "A blank date is the same night as the row above."
    )
    has_players = f'SUMPRODUCT(({season.roster.name.all}<>"")*1)>0'
    notice = (
        Notice(summary)
        .unless(f"{season.nights.count}=0", literal(add_results))
        .unless(f"NOT({has_players})", literal(add_players))
        .unless(f'{to_check}<>""', to_check, Tone.WARNING)
        .unless(f'{must_fix}<>""', must_fix, Tone.BAD)
    )
    text = workings.value(_("Message"), str(notice.text))
    return Banner(text, workings.value(_("Tone"), str(notice.tone)), must_fix, faulty_row)
