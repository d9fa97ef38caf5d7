"""The steps of each formula, for the arguments that are given.

Habits that keep Sheets, LibreOffice and IronCalc in step:
- No LAMBDA, TOCOL or nested LET, which LibreOffice lacks, and no ISNUMBER or ROUND over a range,
  which IronCalc does not spread.
- No IF chooses between results of two shapes, since Sheets may stretch one to fit the other. So
  a formula is written for ranges of a known direction.
- No decimal point and no array constant, since countries write them differently.
- Every step is worked out even for input that is refused, so none may grow without limit.
- No step is named like a function or a cell.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from xlfuncs.engine.side_deals import SAVE_PAYERS

MOST_PLAYERS = 10
MOST_CELLS = 100

_ROOT_SEARCHES = 4  # each finds three more digits


class Let(NamedTuple):
    name: str
    formula: str


class Refuse(NamedTuple):
    condition: str
    reason: str


# The last step gives the result.
Steps = Iterator[Let | Refuse]
# The arguments that are given -> whether each is a row of cells.
Given = Mapping[str, bool]


def _one_number_each(*names: str) -> Refuse:
    cells = f"SUM(1+0*({'+'.join(names)}))"
    are_numbers = ",".join(f"ISNUMBER({name})" for name in names)
    return Refuse(
        f"IFERROR(NOT(AND({cells}=1,{are_numbers})),TRUE)",
        f"Give one number for {' and for '.join(names)}",
    )


def _optional_number(argument: str, name: str) -> Steps:
    """An argument for which a blank, like 0, means the same as leaving it out."""
    yield Let(name, f'IF({argument}="",0,{argument})')
    yield _one_number_each(name)._replace(reason=f"Give one number for {argument}")


def _position(argument: str, name: str, last: str) -> Steps:
    yield from _optional_number(argument, name)
    yield Refuse(f"OR({name}<0,{name}>{last},{name}<>INT({name}))", f"There is no such {argument}")


def _turned(is_row: bool, formula: str) -> str:
    """From a user's row to the column that the steps work on, and back."""
    return f"TRANSPOSE({formula})" if is_row else formula


def _amounts(given: Given, argument: str, name: str) -> Steps:
    """A range of amounts, as a column with 0 for a blank."""
    is_row, unfit = given[argument], f"{argument}_unfit"
    along, across = ("COLUMNS", "ROWS") if is_row else ("ROWS", "COLUMNS")
    yield Let(unfit, f"OR({across}({argument})>1,{along}({argument})>{MOST_CELLS})")
    direction = "row" if is_row else "column"
    yield Refuse(unfit, f"Give {argument} as one {direction} of up to {MOST_CELLS} cells")
    yield Refuse(
        f'IFERROR(OR(COUNT({argument})<>SUM(1*({argument}<>"")),MIN({argument})<0,'
        f"MAX({argument})=0),TRUE)",
        f"Give {argument} as numbers of 0 or more with at least one above 0",
    )
    column = _turned(is_row, f'IF({argument}="",0,{argument})')
    yield Let(name, f"IF({unfit},0,{column})")


def _has_a_stack(given: Given) -> str:
    taken = _turned(given["stacks"], '1*(stacks<>"")')
    return f"IF(stacks_unfit,0,{taken})"


def _seated(seated: str) -> Steps:
    yield Let("seated", seated)
    yield Let("players", "SUM(seated)")
    yield Refuse(f"players>{MOST_PLAYERS}", f"This formula takes up to {MOST_PLAYERS} players")


def _players(given: Given) -> Steps:
    yield from _amounts(given, "stacks", "chips")
    yield from _seated(_has_a_stack(given))


def _ladder() -> Steps:
    """From `prizes`, as they are listed, to `in_play`, which has a row for each player."""
    yield Let("places", "SEQUENCE(1,ROWS(prizes))")
    yield Refuse(
        "SUM((TRANSPOSE(places)>places)*(prizes>TRANSPOSE(prizes)))>0",
        "List the payouts from first place down with no gaps",
    )
    yield Let("in_play", "MMULT(1*(SEQUENCE(players)=places),prizes)")


def _pool() -> Steps:
    yield _one_number_each("prize_pool")
    yield Refuse("prize_pool<=0", "The prize_pool must be above 0")


def _chances() -> Steps:
    """The chance of each place (across) for each seat (down).

    A player finishes ahead of all the others in a group with the chance chips / the group's
    chips. By inclusion and exclusion, the chance of finishing ahead of exactly `behind` players
    is the sum of that over the player's groups, times (-1)^(others - behind) C(others, behind).
    """
    yield Let("has_chips", "SIGN(chips)")
    yield Let("alive", f"MIN(SUM(has_chips),{MOST_PLAYERS})")
    yield Let("seats", "SEQUENCE(ROWS(chips))")
    yield Let("alive_above", "MMULT(1*(seats>TRANSPOSE(seats)),has_chips)")
    # A column for each group: the binary digits of its number say who is in it.
    yield Let("halved", "INT(SEQUENCE(1,2^alive-1)/2^alive_above)")
    yield Let("member", "has_chips*(halved-2*INT(halved/2))")
    yield Let("others", "MMULT(TRANSPOSE(member),has_chips)-1")
    yield Let("behind", "alive-SEQUENCE(1,players)")
    yield Let("spare", "ABS(others-behind)")
    yield Let(
        "weight",
        "(behind>=0)*(others>=behind)*(-1)^spare*FACT(others)/FACT(ABS(behind))/FACT(spare)",
    )
    yield Let("contested", "MMULT(member*chips/MMULT(TRANSPOSE(chips),member),weight)")
    # Rounding can leave a chance just below 0. Players on 0 share the last places.
    yield Let(
        "chances", "contested*(contested>0)+(seated-has_chips)*(behind<0)/MAX(1,players-alive)"
    )


def _picker(position: str, count: str) -> str:
    """A matrix that keeps one row of `count`, or all of them if the position is 0."""
    return f"1*(SEQUENCE(IF({position}>0,1,{count}),1,MAX(1,{position}))=SEQUENCE(1,{count}))"


def _for_each_seat(given: Given, column: str) -> Steps:
    """The result, beside the stacks. With `player`, that seat's alone."""
    seated = "seated"
    if "player" in given:
        yield Let("picked", _picker("seat", "ROWS(chips)"))
        seated, column = "MMULT(picked,seated)", f"MMULT(picked,{column})"
    yield Let("result", _turned(given["stacks"], f'IF({seated}=1,{column},"")'))


def _icm_value(given: Given) -> Steps:
    yield from _players(given)
    yield from _amounts(given, "payouts", "prizes")
    yield from _ladder()
    scale = ""
    if "prize_pool" in given:
        scale = "/SUM(in_play)*prize_pool"
        yield from _pool()
        yield Refuse(
            "AND(SUM(SIGN(prizes))>players,ABS(SUM(in_play)/prize_pool-1)>1/10^9)",
            "More prizes than players: add a stack of 0 for each player who is out "
            "or list only the payouts still to be won",
        )
    if "player" in given:
        yield from _position("player", "seat", "ROWS(chips)")
    yield from _chances()
    yield from _for_each_seat(given, f"MMULT(chances,in_play){scale}")


def _icm_place_prob(given: Given) -> Steps:
    yield from _players(given)
    if "player" in given:
        yield from _position("player", "seat", "ROWS(chips)")
    yield from _chances()
    if "place" in given:
        # A row of stacks turns one place's result, but not the matrix, so 0 cannot mean all places.
        yield from _position("place", "finish", "players")
        yield Refuse("finish=0", "Give a place from 1 up")
        yield from _for_each_seat(given, "MMULT(chances,1*(SEQUENCE(players)=finish))")
        return
    seated, chances = "seated", "chances"
    if "player" in given:
        yield Let("picked", _picker("seat", "ROWS(chips)"))
        seated, chances = "MMULT(picked,seated)", "MMULT(picked,chances)"
    yield Let("result", f'IF(MMULT({seated},SEQUENCE(1,players))>0,{chances},"")')


def _icm_save(given: Given) -> Steps:
    yield from _players(given)
    yield from _amounts(given, "payouts", "prizes")
    yield from _ladder()
    yield Let("paid", "SUM(SIGN(prizes))")
    yield Refuse("paid>=players", "Every player is paid already so there is no bubble to save")
    if "prize_pool" in given:
        yield from _pool()
    else:
        yield Let("prize_pool", "SUM(in_play)")
    yield _one_number_each("amount")
    yield Refuse("amount<0", "The amount must be 0 or more")
    yield Let("payer", "LOWER(TRIM(paid_by))" if "paid_by" in given else '"first"')
    if "paid_by" in given:
        is_known = ",".join(f'payer="{payer}"' for payer in SAVE_PAYERS)
        yield Refuse(
            f"IFERROR(NOT(AND(SUM(1*(payer=payer))=1,OR({is_known}))),TRUE)",
            "Give paid_by as first or all or pockets",
        )
    yield Let("shares", "in_play/SUM(in_play)")
    yield Let("finish", "SEQUENCE(players)")
    # What each place gains, for a save of 1.
    yield Let("shift", '(finish=paid+1)-(payer="first")*(finish=1)-(payer="all")*shares')
    yield Let("after", "shares+amount/prize_pool*shift")
    yield Refuse(
        "SUM((finish>TRANSPOSE(finish))*(after-TRANSPOSE(after)>MAX(shares)/10^12))>0",
        "Save less: a place would pay more than the one above it",
    )
    yield from _chances()
    from_pockets = '(payer="pockets")*has_chips/alive'
    yield from _for_each_seat(given, f"amount*(MMULT(chances,shift)-{from_pockets})")


def _last_longer(given: Given) -> Steps:
    yield from _amounts(given, "stacks", "held")
    yield from _amounts(given, "stakes", "staked")
    yield Refuse("ROWS(held)<>ROWS(staked)", "Give one cell of stakes for each cell of stacks")
    yield from _seated("SIGN(staked)")
    yield Refuse("players<2", "A bet needs at least two stakes")
    yield Refuse(
        f"SUM(seated*(1-{_has_a_stack(given)}))>0",
        "Type the chips of each player with a stake or 0 for one who is out",
    )
    yield Let("chips", "held*seated")
    yield Refuse("MAX(chips)=0", "Nobody in the bet has chips")
    if "payouts" in given:
        yield from _amounts(given, "payouts", "prizes")
        yield from _ladder()
        yield Refuse("SUM(SIGN(prizes))>players", "More prizes than players in the bet")
    else:
        yield Let("in_play", "1*(SEQUENCE(players)=1)")
    yield from _chances()
    yield from _for_each_seat(given, "MMULT(chances,in_play)/SUM(in_play)*SUM(staked)-staked")


def _bet(given: Given, *, amounts: tuple[str, ...], positive: tuple[str, ...]) -> Steps:
    """Check a bet's numbers. Those that must be positive are 1 when they are left out."""
    stated = [name for name in positive if name in given]
    yield _one_number_each("win_prob", *amounts, *stated)
    yield Refuse("OR(win_prob<0,win_prob>1)", "Give win_prob from 0 to 1: type 55% and not 55")
    for name in amounts:
        yield Refuse(f"{name}<0", f"The {name} must be 0 or more")
    for name in positive:
        if name in given:
            yield Refuse(f"{name}<=0", f"The {name} must be above 0")
        else:
            yield Let(name, "1")


def _kelly_fraction(given: Given) -> Steps:
    yield from _bet(given, amounts=(), positive=("odds", "multiplier"))
    yield Let("result", "MAX(0,win_prob-(1-win_prob)/odds)*multiplier")


def _two_over_fading(power: str) -> str:
    """2 / (1 - EXP(-power)), in a form that keeps its digits next to 0 and never overflows."""
    return f"(1+1/TANH({power}/2))"


def _decay_at_any_odds() -> Steps:
    """Solve (EXP(rise d) - 1) / (1 - EXP(-fall d)) = EXP(tilt) rise / fall for d.

    The left side grows with d, which lies between tilt / odds and tilt. Each search tries a
    thousand points at once, on a logarithmic scale, and keeps the last that falls short.
    """
    yield Let("rise", "IF(edge>0,1,odds)")
    yield Let("fall", "odds/rise")
    low = "tilt/MAX(1,odds)"
    for search in range(1, _ROOT_SEARCHES + 1):
        step, tried = f"EXP(ABS(LN(odds))/1000^{search})", f"tried_{search}"
        yield Let(tried, f"{low}*{step}^SEQUENCE(1000)")
        ratio = f"{_two_over_fading(f'fall*{tried}')}/{_two_over_fading(f'rise*{tried}')}"
        falls_short = f"SUM(1*(rise*{tried}+LN({ratio}*fall/rise)<tilt))"
        name = "decay" if search == _ROOT_SEARCHES else f"low_{search}"
        yield Let(name, f"{low}*{step}^{falls_short}")
        low = name


def _ruin_prob(given: Given) -> Steps:
    """(r^N - r^M) / (1 - r^M), with r or 1 / r written as EXP(-decay)."""
    yield from _bet(given, amounts=("bankroll",), positive=("bet", "odds"))
    if "target" in given:
        yield from _optional_number("target", "goal")
        yield Refuse("goal<0", "The target must be 0 or more")
    # Sure wins and losses are answered at the end. These floors only keep LN and TANH from 0.
    yield Let("edge", "LN(MAX(win_prob,1/10^99)*odds/MAX(1-win_prob,1/10^99))")
    if "odds" in given:
        yield Let("tilt", "ABS(edge)+1/10^99")
        yield from _decay_at_any_odds()
    else:
        yield Let("decay", "ABS(edge)+1/10^99")
    ruin = "IF(edge>0,EXP(-MIN(700,decay*bankroll/bet)),1)"
    if "target" in given:
        whole_way = _two_over_fading("decay*goal/bet")
        rest_of_way = _two_over_fading("decay*(goal-bankroll)/bet")
        unless_reached = f"IF(bankroll>=goal,0,IF(win_prob=0,1,{whole_way}/{rest_of_way}))"
        ruin += f"*IF(goal=0,1,{unless_reached})"
    yield Let("result", f"IF(bankroll=0,1,IF(win_prob=1,0,{ruin}))")


class Definition(NamedTuple):
    steps: Callable[[Given], Steps]
    usual_cells: tuple[str, ...]  # for its first arguments, when the user names none


DEFINITIONS = {
    "ICM_VALUE": Definition(_icm_value, ("A2:A11", "B2", "C2:C11")),
    "ICM_PLACE_PROB": Definition(_icm_place_prob, ("A2:A11",)),
    "ICM_SAVE": Definition(_icm_save, ("A2:A11", "B2", "C2:C11", "B3", "first")),
    "LAST_LONGER": Definition(_last_longer, ("A2:A11", "B2:B11")),
    "KELLY_FRACTION": Definition(_kelly_fraction, ("A2", "B2")),
    "RUIN_PROB": Definition(_ruin_prob, ("A2", "B2", "C2")),
}
