"""Random seasons, as the inputs of the league workbook by their defined names."""

import datetime
import random

from xlfuncs.league.live.layout import RESULT_COLUMNS

RULES = ("Linear", "Table", "Square root", "Logarithm", "None")
ODD_NAMES = ("Jo Ann", "J*", "J?", "Áine", "007", "=Max", "O'Neil", "A~B", ">5", "João")
AS_ON_A_PHONE = {"O'Neil": "O\u2019Neil", "Áine": "Aine", "João": "Joa\u0303o"}


def as_columns(rows):
    """Rows of the Results sheet, which may be short, as its inputs."""
    padded = [[*row, *[None] * (len(RESULT_COLUMNS) - len(row))] for row in rows]
    return {name: [row[index] for row in padded] for index, name in enumerate(RESULT_COLUMNS)}


def _places(chance, count):
    places = [chance.choice((n, n, f"{n}º", f"{n}th")) for n in range(1, count + 1)]
    if count > 3 and chance.random() < 0.4:
        first, size = chance.randrange(count - 2), chance.choice((2, 3))
        places[first : first + size] = [chance.choice(("T{}", "{}=")).format(first + 1)] * size
    elif count > 6 and chance.random() < 0.3:
        places[-2:] = None, None
    return places


def _night(chance, date, players, has_typed_prizes):
    """Its knockouts are true. Typed prizes do not balance, and are left to be shared out."""

    def seldom(*values):
        return chance.choice(values) if chance.random() < 0.15 else None

    rows = []
    for player, place in zip(players, _places(chance, len(players)), strict=True):
        counts = [chance.choice((None, None, 1, 2)), chance.choice((None, 1, "x")), None]
        exceptions = [seldom(1.5, -2), seldom(35, 22.5), None]
        money = [seldom("x", 20, -5), seldom(32, 10), seldom(4, -1)]
        rows.append([date, player, place, *counts, None, *exceptions, *money])
    winners = sum(str(row[2]).strip("Tthº=") == "1" for row in rows)
    for _ in range(len(rows) - winners + sum(row[3] or 0 for row in rows)):
        for row in chance.choices(rows[:4], k=2):  # a knockout may be shared
            row[5] = (row[5] or 0) + 0.5
    if has_typed_prizes:
        rows[0][6], rows[1][6] = 14 * len(rows), 7.5 * len(rows)
    return rows


def random_season(seed, players=12, nights=7, most_seated=12):
    chance = random.Random(seed)

    def maybe(*values):
        return chance.choice((None, *values))

    names = [*chance.sample(ODD_NAMES, 4), *(f"Player {n}" for n in range(players - 4))]
    chance.shuffle(names)
    dates = [datetime.date(2026, 1, 2) + datetime.timedelta(days=4 * n) for n in range(nights)]
    rule, has_typed_prizes = RULES[seed % len(RULES)], seed % 3 == 0
    tie_breaks = chance.sample(("Wins", "Knockouts", "Best finish", "None", None), 3)
    rules = {
        "PointsRule": rule,
        "PointsTable": [10, 6, 4, 4, 1] if rule == "Table" else [],
        "AttendancePoints": maybe(1),
        "KnockoutPoints": maybe(0.5),
        chance.choice(("BestNights", "DropNights")): maybe(1, 3),
        "DoubleNights": chance.sample(dates[:-1], chance.randrange(3)),
        "BuyInPrice": 20,
        "RebuyPrice": maybe(15),
        "AddOnPrice": maybe(10),
        "BountyPrice": maybe(2.5, 1.25),
        "LaterDates": [dates[2], dates[4] - datetime.timedelta(days=1)],
        "LaterBuyIns": [maybe(25), maybe(30)],
        "LaterRebuys": [None, maybe(12)],
        "LaterBounties": [maybe(5), None],
        "PrizeShares": chance.choice(([50, 30, 20], [0.65, 0.35], [33, 33, 33], [40, 30, 20, 10])),
        "FinalShares": maybe([60, 40]) or [],
        "RoundPrizes": maybe(5, 10, 0.5),
        "SeasonPotShare": maybe(0.1, 0.07),
        "PotPerPlayer": maybe(2),
        "PotPerNight": maybe(None, 5),
        "PotAtStart": maybe(40),
        "PotKeeper": maybe(names[0], "Grandma"),
        "CostsShare": maybe(None, 0.025),
        "CostsPerPlayer": maybe(None, 1),
        "CostsPerNight": maybe(15),
        "CostsPayee": maybe(names[1], "The pub"),
        "Banker": maybe(None, names[2], "Grandma"),
        "BankerRule": maybe("As few as possible"),
        "ShareOutUpTo": 100_000 if has_typed_prizes else None,
        "RankBy": chance.choice(("Points", "Points", "Profit", "Winnings", "Average")),
        **dict(zip(("TieBreakFirst", "TieBreakSecond", "TieBreakThird"), tie_breaks, strict=True)),
        "MinGames": maybe(3),
        "FinalPlayers": maybe(4),
        "FinalBase": 5000,
        "FinalPerPoint": 75,
        "FinalChip": maybe(100),
        "FinalNight": maybe(dates[-1], dates[-1], datetime.date(2026, 12, 25)),
        "ChosenNight": maybe(None, str(dates[1]), dates[2]),
    }

    rows = []
    for date in chance.sample(dates, nights):  # typed in any order
        seated = chance.sample(names, chance.randint(most_seated // 2, most_seated))
        night = _night(chance, date, seated, has_typed_prizes)
        chance.shuffle(night)
        for row in night[1:]:
            row[0] = maybe(date)
            row[1] = chance.choice((AS_ON_A_PHONE.get(row[1], row[1]), f" {row[1].upper()}"))
        rows += night
    guests = [maybe(*[None] * 5, "x") for _ in names]
    return rules | {"PlayerNames": names, "PlayerGuests": guests} | as_columns(rows)
