"""Made-up hands in the layouts of the three sites."""

# A main pot, a side pot, and a bet that nobody could match.
POKERSTARS = """\
PokerStars Hand #1: Tournament #1, $5.00+$0.50 USD Hold'em No Limit - Level VI (100/200) - \
2026/01/01 20:00:00 ET
Table '1 1' 9-max Seat #1 is the button
Seat 1: Ana (900 in chips)
Seat 2: Ben (4000 in chips)
Seat 3: Cy (2500 in chips)
Ana: posts the ante 25
Ben: posts the ante 25
Cy: posts the ante 25
Ben: posts small blind 100
Cy: posts big blind 200
*** HOLE CARDS ***
Dealt to Cy [Qs Qh]
Ana: raises 675 to 875 and is all-in
Ben: raises 3100 to 3975 and is all-in
Cy: calls 2275 and is all-in
Uncalled bet (1500) returned to Ben
*** FLOP *** [Ad 7c 2s]
*** TURN *** [Ad 7c 2s] [9h]
*** RIVER *** [Ad 7c 2s 9h] [3d]
*** SHOW DOWN ***
Cy collected 3200 from side pot
Ana collected 2700 from main pot
*** SUMMARY ***
"""

GGPOKER = """\
Poker Hand #TM1: Tournament #1, Daily (Turbo) $5.50 Hold'em No Limit - Level6(100/200(25)) - \
2026/01/01 20:00:00
Table '1' 8-max Seat #5 is the button
Seat 2: Cy (2,500 in chips)
Seat 5: Ana (900 in chips)
Seat 8: Ben (4,000 in chips)
Cy: posts the ante 25
Ana: posts the ante 25
Ben: posts the ante 25
Ben: posts small blind 100
Cy: posts big blind 200
*** HOLE CARDS ***
Dealt to Cy [Qs Qh]
Dealt to Ana
Dealt to Ben
Ana: raises 675 to 875 and is all-in
Ben: raises 3,100 to 3,975 and is all-in
Cy: calls 2,275 and is all-in
Uncalled bet (1,500) returned to Ben
*** FLOP *** [Ad 7c 2s]
*** SHOWDOWN ***
Cy collected 3,200 from pot
Ana collected 2,700 from pot
*** SUMMARY ***
Seat 2: Cy (big blind) showed [Qs Qh] and won (3,200)
"""

WINAMAX = """\
Winamax Poker - Tournament "Sit&Go" buyIn: 5€ + 0.50€ level: 6 - HandId: #1-2-3 - \
Holdem no limit (25/100/200) - 2026/01/01 20:00:00 UTC
Table: 'Sit&Go(1)#0' 6-max (real money) Seat #1 is the button
Seat 1: Ana (900)
Seat 2: Ben (4000)
Seat 3: Cy (2500)
*** ANTE/BLINDS ***
Ben posts ante 25
Cy posts ante 25
Ana posts ante 25
Ben posts small blind 100
Cy posts big blind 200
Dealt to Cy [Qs Qh]
*** PRE-FLOP ***
Ana raises 675 to 875 and is all-in
Ben raises 3100 to 3975 and is all-in
Cy calls 2275 and is all-in
*** FLOP *** [Ad 7c 2s]
*** SHOW DOWN ***
Ana collected 2700 from main pot
Cy collected 3200 from side pot 1
Ben collected 1500 from side pot 2
*** SUMMARY ***
"""


def hand(number, stacks, bets, cards="As Kd", *, tournament=1, place=None):
    """A PokerStars hand at blinds of 50/100. `stacks` are by name, in order of action.

    `bets` are the players' whole bets, in turn, with 0 for a fold. The largest takes the pot.
    """
    names = list(stacks)
    put_in = dict.fromkeys(names, 0) | {names[-2]: 50, names[-1]: 100}
    lines = [
        f"PokerStars Hand #{number}: Tournament #{tournament}, ${tournament}+$1 USD Hold'em No "
        f"Limit - Level IV (50/100) - 2026/01/01 9:{number:02}:00 ET",
        *(f"Seat {seat}: {name} ({stacks[name]} in chips)" for seat, name in enumerate(names, 1)),
        f"{names[-2]}: posts small blind 50",
        f"{names[-1]}: posts big blind 100",
        "*** HOLE CARDS ***",
        f"Dealt to Hero [{cards}]",
    ]
    for name, bet in zip(names, bets, strict=False):
        most = max(put_in.values())
        deed = f"raises {bet - most} to {bet}" if bet > most else f"calls {bet - put_in[name]}"
        lines.append(
            f"{name}: {deed if bet else 'folds'}" + " and is all-in" * (bet == stacks[name])
        )
        put_in[name] = max(bet, put_in[name])
    lines.append(f"{max(names, key=put_in.get)} collected {sum(put_in.values())} from pot")
    if place:
        lines.append(f"{names[0]} finished the tournament in {place}th place")
    return "\n".join([*lines, "*** SUMMARY ***", "", ""])
