"""Seeded seasons, written out in each layout, must come back whole and with no warning."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from tests.support.leagues import csv_of, request_of, season_of
from xlfuncs.jobs.league import read_season
from xlfuncs.reading.places import ordinal
from xlfuncs.request import Files

NAMES = ["Ana", "Nick", "Costa", "Dee", "Max", "Soma", "Jan", "Kitty", "Noel", "Spencer", "May"]
NAMES += ["Dia", "Marco", "Chip", "Player 1", "Tom2", "Won", "Cy", "Big Al", "Mary Day", "Ev"]
VENUES = ["Room 1", "Dave's", "The Crown", "Table 2", "2nd floor"]
NOTES = ["", "", "1 rebuy", "late", "won last week", "3rd time", "paid 20"]
TITLES = [[], [["Friday poker"]], [["League 2026"], []], [["Season 3"], ["Buy-in", "20"], []]]
SEASONS = 12


class Played(NamedTuple):
    player: str
    place: int
    buy_in: int
    rebuys: int
    prize: float

    @property
    def spend(self):
        return self.buy_in * (1 + self.rebuys)

    @property
    def profit(self):
        return round(self.prize - self.spend, 2)

    @property
    def points(self):
        return max(26 - 5 * self.place, 2)


def make_season(chance, cut=0.0):
    """Night -> its results."""
    players = chance.sample(NAMES, chance.randint(4, 9))
    style = chance.choice(["Week {}", "2026-03-{:02}", "Etapa {}", "{}.03.2026"])
    buy_in, season = chance.choice([1, 5, 10, 20, 50]), {}
    for number in range(1, chance.randint(3, 8) + 1):
        present = chance.sample(players, chance.randint(3, len(players)))
        rebuys = [chance.choice([0, 0, 0, 1, 2]) for _ in present]
        pot = buy_in * (len(present) + sum(rebuys)) * (1 - cut)
        prizes = [round(pot * 0.7, 2), round(pot * 0.3, 2)] + [0] * len(present)
        season[style.format(number)] = [
            Played(player, place, buy_in, rebuys[place - 1], prizes[place - 1])
            for place, player in enumerate(present, 1)
        ]
    return season


def players_of(season):
    return sorted({result.player for results in season.values() for result in results})


def figure(results, player, name):
    return next((getattr(result, name) for result in results if result.player == player), "")


def flipped(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def long(season):
    headers = ["Game", "Player", "Place", "Buy-in", "Rebuys", "Prize"]
    return [headers] + [[night, *result] for night in season for result in season[night]]


def long_with_remarks(season):
    chance, rows = random.Random(len(season)), [["Date", "Venue", "Player", "Place", "Notes"]]
    for night, results in season.items():
        venue = chance.choice(VENUES)
        rows += [[night, venue, r.player, ordinal(r.place), chance.choice(NOTES)] for r in results]
    return rows


def chat(season, line):
    lines = (text for night in season for text in (night, *map(line, season[night]), ""))
    return "|".join(lines)


def placed_line(r):
    prize = f" ${r.prize:g}" * bool(r.prize)
    return f"{r.place}. {r.player}{prize}" + f" ({r.rebuys} rebuy)" * bool(r.rebuys)


def long_in_unknown_words(season):
    rows = [["Kväll", "Player", "Place", "Insats", "Vinst"]]
    return rows + [[n, r.player, r.place, r.spend, r.prize] for n in season for r in season[n]]


def grid(season, name):
    rows = [[p, *(figure(season[n], p, name) for n in season)] for p in players_of(season)]
    return [["Player", *season], *rows]


def night_rows(season, name):
    return flipped([["Game", *season], *grid(season, name)[1:]])


def podium(season):
    width = max(map(len, season.values()))
    rows = [[n, *(r.player for r in season[n]), *[""] * (width - len(season[n]))] for n in season]
    return [["Game", *(f"{place}º" for place in range(1, width + 1))], *rows]


def blocks_under_nights(season):
    names = ("place", "spend", "prize")
    rows = [
        [p, *(figure(season[n], p, name) for n in season for name in names)]
        for p in players_of(season)
    ]
    nights = ["", *(cell for night in season for cell in (night, "", ""))]
    return [nights, ["", *("Place", "Spent", "Won") * len(season)], *rows]


def blocks_under_names(season):
    players = players_of(season)
    rows = [
        [n, *(figure(season[n], p, name) for p in players for name in ("spend", "prize"))]
        for n in season
    ]
    names = ["", *(cell for player in players for cell in (player, ""))]
    return [names, ["Game", *("In", "Out") * len(players)], *rows]


def blocks_with_their_sum(season):
    rows, totals = [], Counter()
    for night, results in season.items():
        rows += [[night], ["Place", "Player", "Points"]]
        rows += [[r.place, r.player, r.points] for r in results] + [[]]
        totals.update({result.player: result.points for result in results})
    leaders = [[rank, *pair] for rank, pair in enumerate(totals.most_common(), 1)]
    return [*rows, ["How it stands"], ["Place", "Player", "Points"], *leaders]


def clock_log(season):
    rows = [["Game", "Action", "Player", "Amount"]]
    for night, results in season.items():
        rows += [[night, "Buy-in", r.player, r.buy_in] for r in sorted(results)]
        rows += [[night, "Rebuy", r.player, r.buy_in] for r in results for _ in range(r.rebuys)]
        rows += [[night, "Eliminated", r.player] for r in results[:0:-1]]
        rows += [[night, "Payout", r.player, r.prize] for r in results[:2]]
    return rows


LAYOUTS = {
    "long": (long, ("place", "profit")),
    "long with remarks": (long_with_remarks, ("place",)),
    "chat of places": (lambda season: chat(season, placed_line), ("place", "prize")),
    "chat of profits": (lambda s: chat(s, lambda r: f"{r.player} {r.profit:+g}"), ("profit",)),
    "unknown words": (long_in_unknown_words, ("place", "profit")),
    "grid of places": (lambda season: grid(season, "place"), ("place",)),
    "grid of points": (lambda season: grid(season, "points"), ("points",)),
    "grid of profits": (lambda season: grid(season, "profit"), ("profit",)),
    "rows of places": (lambda season: night_rows(season, "place"), ("place",)),
    "rows of points": (lambda season: night_rows(season, "points"), ("points",)),
    "rows of profits": (lambda season: night_rows(season, "profit"), ("profit",)),
    "podium": (podium, ("place",)),
    "podium downwards": (lambda season: flipped(podium(season)), ("place",)),
    "blocks under nights": (blocks_under_nights, ("place", "profit")),
    "blocks under names": (blocks_under_names, ("profit",)),
    "blocks and their sum": (blocks_with_their_sum, ("place", "points")),
    "clock log": (clock_log, ("place", "profit")),
}


def summary(nights, names):
    return [
        sorted((r.player, *(round(getattr(r, name), 2) for name in names)) for r in results)
        for results in nights
    ]


def is_whole(rows, season, names, settings=(), questions=2):
    """Whether it comes back with no help, or after some answers. It is never read wrongly."""
    read = read_season(request_of([]).adding(settings), Files([csv_of(rows)]))
    asked = [finding for finding in read.findings if finding.level == "question"]
    if asked:
        answers = asked[0].answers if questions else ()
        later = ((*settings, *answer.settings) for answer in answers)
        return any(is_whole(rows, season, names, more, questions - 1) for more in later)
    found = summary((night.results for night in read.nights), names)
    return found == summary(season.values(), names) and not read.findings


def titled(rows, seed):
    return rows if isinstance(rows, str) else [*TITLES[seed % len(TITLES)], *rows]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_season_comes_back_whole(layout):
    lay_out, names = LAYOUTS[layout]
    # Bare places could be points, sparse points prizes, and steady profits running totals.
    questions = 2 * layout.startswith(("grid", "rows", "unknown"))
    for seed in range(SEASONS):
        season = make_season(random.Random(seed))
        assert is_whole(titled(lay_out(season), seed), season, names, (), questions), seed


@pytest.mark.parametrize("cut", [0.1, 0.25])
def test_a_steady_cut_is_no_fault_but_a_slip_beside_it_is(cut):
    for seed in range(SEASONS):
        season = make_season(random.Random(seed), cut)
        assert season_of(long(season), "--rebuys", "count").findings == []
        night = next(iter(season))
        season[night][0] = season[night][0]._replace(prize=season[night][0].prize * 10)
        (warning,) = season_of(long(season), "--rebuys", "count").findings
        assert f'"{night}" pays out' in warning.message
