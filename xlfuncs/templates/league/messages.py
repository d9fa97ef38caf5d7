"""The slips among the results, in words, and the one message that the sheets show."""

from enum import IntEnum
from typing import NamedTuple

from xlfuncs.templates.kit import Cells, Notice, Tone, _, literal, money_text, phrase
from xlfuncs.templates.league import layout
from xlfuncs.templates.league.entry_pages import result_headings
from xlfuncs.templates.league.nights import night_label
from xlfuncs.templates.league.results import Fault
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.settings import Slips
from xlfuncs.templates.league.tags import wanted

# A slip is one number, so that the smallest is the first to tell: how minor, its row, its kind.
_KINDS = 100
_MINOR = 1_000_000


class _Slip(IntEnum):
    """These follow the faults of a row's own cells."""

    REPEATED = len(layout.RESULT_COLUMNS) + 1
    NO_POINTS = REPEATED + 1
    BEYOND_FIELD = NO_POINTS + 1  # this one and the later ones are minor
    SHARED = BEYOND_FIELD + 1
    OVERLAP = SHARED + 1


class Banner(NamedTuple):
    text: Cells
    tone: Cells
    must_fix: Cells  # the text, if the figures cannot be trusted
    faulty_row: Cells  # of the Results sheet, or 0


def _slip_of_each_row(season: SeasonWorkings) -> Cells:
    results, position = season.results, season.results.table.position
    tied, places = results.tied, results.place_key
    tests = {
        _Slip.REPEATED: f"{results.position_of(results.player, results.night)}<{position}",
        _Slip.NO_POINTS: f'{season.points}=""',
        _Slip.BEYOND_FIELD: f"{results.place}>{season.nights.entrants.at(results.night)}",
        _Slip.SHARED: f"AND({tied}>1,ISNUMBER({results.typed('ResultPlaces')}))",
        _Slip.OVERLAP: f"IF({tied}>1,COUNTIF({places.all},{places}+1)>0,FALSE)",
    }
    found = '""'
    for kind, test in reversed(tests.items()):
        start = kind + _MINOR * (kind >= _Slip.BEYOND_FIELD)
        found = f"IF({test},{start}+{position}*{_KINDS},{found})"
    fault = f'IF(SUM({results.fault})>0,{results.fault}+{position}*{_KINDS},"")'
    return results.table.column(_("Slip"), f"IF({results.night}=0,{fault},{found})")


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
    bad_place = _("the place must be a whole number up to {most}, or a tie such as T2.")
    two_winners = _(
        "{night} has {tied} winners. Correct a place, or type T1 for each if they tied."
    )
    shared = _(
        "{tied} players have place {place} on {night}. "
        "Correct one, or type T{place} for each if they tied."
    )
    sentences: dict[int, str] = {
        Fault.DATE: literal(_("the date is missing, or is not a date.")),
        Fault.PLAYER: f'IF({name}="",{literal(nameless)},{say(unknown)})',
        Fault.PLACE: literal(bad_place.format(most=layout.MOST_PLACES)),
        _Slip.REPEATED: say(_("{name} is listed twice on {night}. Count a re-entry as a rebuy.")),
        _Slip.NO_POINTS: say(_("the own formula gives no number for {name}. Does it divide by 0?")),
        _Slip.BEYOND_FIELD: say(_("{name} has place {place}, but {night} has {players} players.")),
        _Slip.SHARED: f"IF({facts['place']}=1,{say(two_winners)},{say(shared)})",
        _Slip.OVERLAP: say(_("{name} shares place {place}, yet the next place is taken too.")),
    }
    headings = result_headings()
    for kind, (column, limits) in enumerate(layout.RESULT_LIMITS.items(), Fault.PLACE + 1):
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
    beyond = (season.results.typed("ResultPlayers", layout.MOST_RESULTS + n) for n in (1, 2, 3))
    full = _("Fix: there is room for {results} rows and {nights} nights. Start a new workbook.")
    slips.fix(
        _("Full"),
        f'OR({season.nights.has_overflowed},IFERROR({"&".join(beyond)}<>"",TRUE))',
        literal(full.format(results=layout.MOST_RESULTS, nights=layout.MOST_NIGHTS)),
    )


def imbalance(night: object, left_over: object, season: SeasonWorkings) -> str:
    """What to say of a night whose money does not balance."""
    facts = {"night": night, "amount": money_text(f"ABS({left_over})")}
    too_much = phrase(_("Check: {night} pays out {amount} more than it has."), **facts)
    too_little = phrase(_("Check: {night} has {amount} left over."), **facts)
    own_bounty = literal(" " + _("If it is the winner's own bounty, add it to their prize."))
    hint = f'IF({left_over}={season.settings["BountyPrice"]},{own_bounty},"")'
    return f"IF({left_over}<0,{too_much},{too_little}&{hint})"


def _check_nights(season: SeasonWorkings, slips: Slips) -> None:
    nights, settings = season.nights, season.settings
    slips.check(
        _("No winner"),
        f"SUM({nights.lacks_winner.all})>0",
        phrase(
            _("Check: nobody has place 1 on {night}."),
            night=nights.label.at(f"MATCH(1,{nights.lacks_winner.all},0)"),
        ),
    )
    listed, times = settings.double_nights, nights.time.all
    on_that_day = f'COUNTIFS({times},">="&{listed},{times},"<"&({listed}+{layout.MINUTES_A_DAY}))'
    is_past = f"AND({listed}>0,{listed}<MAX({times}))"
    unplayed = settings.double_table.column(
        _("Not played"), f"IF({is_past},IF({on_that_day}=0,{listed},0),0)"
    )
    slips.check(
        _("Not played"),
        f"MAX({unplayed.all})>0",
        phrase(
            _("Check: {night} counts double on the Rules sheet, but has no results."),
            night=night_label(f"MAX({unplayed.all})"),
        ),
    )
    first = f"MATCH(1,{nights.is_unbalanced.all},0)"
    slips.check(
        _("Does not balance"),
        f"SUM({nights.is_unbalanced.all})>0",
        imbalance(nights.label.at(first), nights.left_over.at(first), season),
    )


def choose_banner(season: SeasonWorkings, slips: Slips, summary: Cells) -> Banner:
    """The first slip; or else how to start; or else the summary."""
    workings = season.workings
    workings.section(_("Slips"))
    _check_room(season, slips)
    faulty_row = _check_rows(season, slips)
    _check_nights(season, slips)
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
