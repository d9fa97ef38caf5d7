"""The slips that concern a whole night, in words."""

from collections.abc import Callable

from xlfuncs.league.checks import ABOUT_A_YEAR, YEARLY
from xlfuncs.league.live import layout
from xlfuncs.templates.kit import _, literal, money_text, phrase
from xlfuncs.templates.league.nights import Nights, night_label
from xlfuncs.templates.league.ranking import in_order
from xlfuncs.templates.league.season import SeasonWorkings
from xlfuncs.templates.league.settings import Slips


def imbalance(night: object, left_over: object) -> str:
    """What to say of a night whose money does not balance."""
    facts = {"night": night, "amount": money_text(f"ABS({left_over})")}
    too_much = _(
        "Check: {night} pays out {amount} more than it has. If that is right, type -{amount} under "
        '"Takes from the pool" for whoever bears it, or share it out on Rules.'
    )
    too_little = _(
        "Check: {night} has {amount} left over. If that is right, type it under "
        '"Takes from the pool" for whoever gets it, or share it out on Rules.'
    )
    return f"IF({left_over}<0,{phrase(too_much, **facts)},{phrase(too_little, **facts)})"


def too_many_knockouts(nights: Nights, night: object) -> str:
    return phrase(
        _("Check: {night} has {claimed} knockouts, but its players and rebuys allow {most}."),
        night=nights.label.at(night),
        claimed=nights.knockouts.at(night),
        most=f"({nights.entries.at(night)}-1)",
    )


def _check_results(season: SeasonWorkings, slips: Slips) -> None:
    nights, money = season.nights, season.money

    def check(label: str, condition: str, say: Callable[[str], str]) -> None:
        """`say` words it for the first night that fails, given a formula for its number."""
        fails = nights.figure(label, f"IF({condition},1,0)").all
        slips.check(label, f"SUM({fails})>0", say(f"MATCH(1,{fails},0)"))

    check(
        _("No winner"),
        f"AND({nights.last_place}>0,{nights.winners}=0)",
        lambda n: phrase(_("Check: nobody has place 1 on {night}."), night=nights.label.at(n)),
    )
    # The winner's own bounty may count as a knockout, if there are bounties or it always does.
    excess = nights.figure(
        _("Knockouts"), f'IF({nights.knockouts}>0,{nights.knockouts}-{nights.entries}+1,"")'
    )
    counted = f'COUNTIF({nights.knockouts.all},">0")'
    is_custom = f"AND({counted}>1,COUNTIF({excess.all},1)={counted})"
    check(
        _("Too many knockouts"),
        f"SUM({excess})>IF(OR({money.bounty}>0,{is_custom}),1,0)",
        lambda n: too_many_knockouts(nights, n),
    )
    # Only a night with money in, prizes and all its players can be expected to balance.
    is_whole = f"{money.paid_in}-MIN(0,{money.kept})>0,{nights.players}={nights.entrants}"
    is_out = f"ABS({money.left_over})>{season.settings['ShareOutUpTo']}"
    check(
        _("Does not balance"),
        f"AND({is_whole},{money.has_prizes},{is_out})",
        lambda n: imbalance(nights.label.at(n), money.left_over.at(n)),
    )


def _check_years(season: SeasonWorkings, slips: Slips) -> None:
    """As league/checks.py does, with the nights in the order in which they were typed."""
    nights, table = season.nights, season.nights.table
    first_row = f"MATCH({table.position},{season.results.night.all},0)"
    night = in_order(table, _("Night"), table.column(_("Row"), f'IFERROR({first_row},"")'))
    day = nights.figure(_("Date"), f"{nights.time.at(night)}/{layout.MINUTES_A_DAY}")
    is_first, is_last = f"{table.position}=1", f"{table.position}={nights.count}"
    back = f"IF({is_first},0,{day.above}-{day})"
    on = f"IF({is_last},0,ABS({day.at(f'{table.position}+1')}-{day}))"
    is_far = f"AND(OR({is_first},ABS({back})>{ABOUT_A_YEAR}),OR({is_last},{on}>{ABOUT_A_YEAR}))"
    gaps = nights.figure(
        _("Wrong year"), f"IF(OR({back}>{ABOUT_A_YEAR},{is_far}),ABS({back})+{on},0)"
    ).all
    span = f"(MAX({nights.time.all})-MIN({nights.time.all}))/{layout.MINUTES_A_DAY}"
    stray = nights.label.at(night.at(f"MATCH(MAX({gaps}),{gaps},0)"))
    slips.check(
        _("Wrong year"),
        f"AND({nights.count}>2,{span}<{YEARLY}*({nights.count}-1),MAX({gaps})>0)",
        phrase(
            _("Check: {night} is far from the nights typed next to it. Is its year right?"),
            night=stray,
        ),
    )


def _check_named_nights(season: SeasonWorkings, slips: Slips) -> None:
    """The nights that the Rules sheet names, if they are past."""
    nights, settings = season.nights, season.settings
    times, final = nights.time.all, settings["FinalNight"]

    def games_on(listed: object) -> str:
        return f'COUNTIFS({times},">="&{listed},{times},"<"&({listed}+{layout.MINUTES_A_DAY}))'

    def if_unplayed(listed: object) -> str:
        return f"IF(AND({listed}>0,{listed}<MAX({times})),IF({games_on(listed)}=0,{listed},0),0)"

    doubled = settings.double_table.column(_("Not played"), if_unplayed(settings.double_nights))
    unplayed = season.workings.value(_("Not played"), f"MAX({doubled.all},{if_unplayed(final)})")
    slips.check(
        _("Not played"),
        f"{unplayed}>0",
        phrase(
            _("Check: the Rules sheet names {night}, which has no results."),
            night=night_label(unplayed),
        ),
    )
    slips.fix(
        _("Season final"),
        f"AND({final}>0,{games_on(final)}>0,{nights.scored}={nights.count})",
        literal(_("Fix: a night comes after the final. Check its date, or start a new season.")),
    )


def check_nights(season: SeasonWorkings, slips: Slips) -> None:
    _check_years(season, slips)
    _check_named_nights(season, slips)
    _check_results(season, slips)
