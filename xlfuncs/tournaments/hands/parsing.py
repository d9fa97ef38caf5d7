"""Reading hand histories. The three sites share one layout, apart from their first lines."""

import re
from typing import cast

from xlfuncs.errors import Location
from xlfuncs.functions.spots import MAX_PLAYERS
from xlfuncs.tournaments.hands.history import Action, Hand, Player, Verb

_LONGEST_LINE = 500
_FIGURE = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d\d?)?"
_AMOUNT = rf"({_FIGURE})"
_MONEY = rf"[$€£]?{_AMOUNT}[$€£]?"

# The first line, as far as the hand's number. A file that was cut short and then added to has one
# in the middle of a line. Some other sites copy the layout, and their balance shows how well.
_FIRST_LINE = re.compile(
    r"(?:PokerStars (?:\w+ ){0,2}|^[\w ]{1,30} )(?:Hand|Game) #(\w+)"
    r"|^Winamax Poker - .*HandId: #([\d-]+)"
)
_GAME = re.compile(r"tournament .*(?<!6\+ )hold['’]?em no limit", re.IGNORECASE)
# (100/200), GGPoker's (100/200(25)), or Winamax's (25/100/200), whose ante comes first.
_BLINDS = re.compile(rf"\((?:{_FIGURE}/)?{_AMOUNT}/{_AMOUNT}[()]")
_BUY_IN = re.compile(r"[$€£₹][\d.,]*\d(?:\+[$€£₹][\d.,]*\d)*|[\d.,]+€(?: \+ [\d.,]+€)+")
# PokerStars gives a knockout's buy-in in three parts.
_KNOCKOUT = re.compile(r"(?i:bounty|knockout)|\bP?KO\b|\d\+\D?[\d.]+\+")
_TIME = re.compile(r"(\d{4}/\d\d/\d\d)(?: -)? (\d?\d:\d\d:\d\d)")
# Winamax gives the tournament's number in the table's name.
_TOURNAMENT = re.compile(r"Tournament #(\d+)|^Table: '.*\((\d+)\)#")
_BUTTON = re.compile(r"Seat #(\d\d?) is the button")
_SEAT = re.compile(
    rf"Seat (\d\d?): (.+) \({_AMOUNT}(?: in chips)?(?:, {_MONEY} bounty)?\)"
    r"( is sitting out| out of hand.*| \[hero\])?"
)
_DEALT = re.compile(r"Dealt to (.+) \[([AKQJT2-9][shdc] [AKQJT2-9][shdc])\]")
_RETURNED = re.compile(rf"Uncalled bet \({_AMOUNT}\) returned to (.+)")

# What may follow a player's name.
_POSTS = re.compile(rf":? posts (?:the )?(ante|small blind|big blind|\D+) {_AMOUNT}")
_ACTS = re.compile(rf":? (folds|checks|calls|bets|raises)(?: {_AMOUNT})?(?: to {_AMOUNT})?(?: |$)")
_COLLECTS = re.compile(rf" collected {_AMOUNT} from ")
_LIKE_A_POST = re.compile(r':? (?:posts|antes?|straddles?)\b[^"]*\d')
_FINISHES = re.compile(r" finished the tournament in (\d{1,7})")


def _amount(figure: str | None) -> float:
    return float(figure.replace(",", "")) if figure else 0.0


class _HandReader:
    """Takes a hand's lines one by one, and passes over chat and whatever else moves no chips."""

    def __init__(self, where: Location) -> None:
        self.hand = Hand(where)
        self._street_bets: dict[str, float] = {}
        self._part = "seats"  # then "before flop", "after flop" and "summary"

    def take_first_line(self, number: str, line: str) -> None:
        hand = self.hand
        hand.number, hand.is_our_game = number, bool(_GAME.search(line))
        hand.is_from_pokerstars = "PokerStars" in line
        hand.is_knockout = bool(_KNOCKOUT.search(line))
        hand.buy_in = next(reversed(_BUY_IN.findall(line)), "")
        # A tournament's name may hold brackets too, and it comes first.
        if blinds := _BLINDS.findall(line):
            hand.stated_blinds = _amount(blinds[-1][0]), _amount(blinds[-1][1])
        if time := _TIME.search(line):
            hand.time = f"{time[1].replace('/', '-')} {time[2]:0>8}"
        self._take_heading(line)

    def take(self, line: str) -> None:
        hand = self.hand
        if line.startswith("*** "):
            self._start_part(line.strip("* "))
        elif self._part == "summary":
            return
        elif self._part == "seats" and re.match(r"Seat \d+:", line):
            self._take_seat(line)
        elif (dealt := _DEALT.fullmatch(line)) and dealt[1] in hand.players:
            hand.hero, hand.cards = dealt[1], dealt[2].replace(" ", "")
        elif (returned := _RETURNED.fullmatch(line)) and returned[2] in hand.players:
            hand.players[returned[2]].returned += _amount(returned[1])
        elif not hand.players:
            self._take_heading(line)
        else:
            # One name may be the start of another, so each is tried.
            for name, player in hand.players.items():
                if line.startswith(name):
                    self._take_deed(player, line.removeprefix(name))

    def _take_seat(self, line: str) -> None:
        seat = _SEAT.fullmatch(line)
        if not seat or seat[2] in self.hand.players or len(self.hand.players) == MAX_PLAYERS:
            self.hand.unread = line
            return
        is_dealt_in = "out of hand" not in (seat[5] or "")
        stack, bounty = _amount(seat[3]), _amount(seat[4])
        self.hand.players[seat[2]] = Player(seat[2], int(seat[1]), stack, bounty, is_dealt_in)

    def _take_heading(self, line: str) -> None:
        if tournament := _TOURNAMENT.search(line):
            self.hand.tournament = tournament[1] or tournament[2]
        if button := _BUTTON.search(line):
            self.hand.button = int(button[1])

    def _start_part(self, title: str) -> None:
        if title in ("ANTE/BLINDS", "HOLE CARDS", "PRE-FLOP"):
            self._part = "before flop"
        else:
            self._part = "summary" if title == "SUMMARY" else "after flop"
            self._street_bets = {}

    def _take_deed(self, player: Player, deed: str) -> None:
        if posts := _POSTS.match(deed):
            self._post(player, posts[1], _amount(posts[2]))
        elif acts := _ACTS.match(deed):
            so_far = self._street_bets.get(player.name, 0)
            self._bet(player, _amount(acts[3]) - so_far if acts[3] else _amount(acts[2]))
            if self._part in ("seats", "before flop"):
                self.hand.before_flop.append(Action(player.name, cast(Verb, acts[1]), player.bets))
        elif collects := _COLLECTS.match(deed):
            player.collected += _amount(collects[1])
        elif finishes := _FINISHES.match(deed):
            self.hand.places.append(int(finishes[1]))
        elif _LIKE_A_POST.match(deed):
            self.hand.unread = player.name + deed
        if (posts or acts) and deed.endswith("and is all-in"):
            player.is_all_in = True

    def _post(self, player: Player, what: str, chips: float) -> None:
        if what == "ante":
            player.ante += chips
            return
        player.blind += chips
        self._bet(player, chips)
        if what == "small blind":
            self.hand.small_blind = self.hand.small_blind or player.name
        elif what == "big blind":
            self.hand.big_blind = self.hand.big_blind or player.name

    def _bet(self, player: Player, chips: float) -> None:
        player.bets += chips
        self._street_bets[player.name] = self._street_bets.get(player.name, 0) + chips


def read_hands(text: str, source: str) -> list[Hand]:
    """Each hand that has a first line or seats, whether it balances or not."""
    readers = [_HandReader(Location(source))]
    for line_number, whole_line in enumerate(text.splitlines(), 1):
        line = " ".join(whole_line[:_LONGEST_LINE].strip("\ufeff").split())
        if found := _FIRST_LINE.search(line):
            readers.append(_HandReader(Location(source, cell=str(line_number), unit="line")))
            readers[-1].take_first_line(found[1] or found[2], line)
        else:
            readers[-1].take(line)
    return [reader.hand for reader in readers if reader.hand.number or reader.hand.players]
